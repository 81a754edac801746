//! The header is what cbindgen makes of the source, and the C# declarations are what
//! [`csharp`](crate::csharp) makes of the header.

use std::fs;
use std::path::{Path, PathBuf};

use crate::csharp;

/// Each generated file, with what it should hold.
fn generate() -> [(PathBuf, String); 2] {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap();
    [
        (
            root.join("../csharp/package/Runtime/Interop/Generated.cs"),
            csharp::declarations(&header),
        ),
        (root.join("include/beltwork.h"), header),
    ]
}

#[test]
fn the_generated_files_are_not_stale() {
    for (path, expected) in generate() {
        let is_fresh = fs::read_to_string(&path).unwrap().lines().eq(expected.lines());
        assert!(is_fresh, "{path:?} is stale: run `cargo test -p beltwork-c -- --ignored`");
    }
}

#[test]
#[ignore = "writes the files"]
fn write_the_generated_files() {
    generate().into_iter().for_each(|(path, text)| fs::write(path, text).unwrap());
}
