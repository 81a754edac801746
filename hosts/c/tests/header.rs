//! The header is what cbindgen makes of the source.

use std::fs;
use std::path::Path;

fn generate() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

const HEADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include/beltwork.h");

#[test]
fn the_header_is_not_stale() {
    let header = fs::read_to_string(HEADER).unwrap();
    let advice = "run `cargo test -p beltwork-c --test header -- --ignored`";
    assert!(header.lines().eq(generate().lines()), "the header is stale: {advice}");
}

#[test]
#[ignore = "writes the header"]
fn write_the_header() {
    fs::write(HEADER, generate()).unwrap();
}
