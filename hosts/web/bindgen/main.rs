//! `beltwork-bindgen WASM FOLDER` does the work of wasm-bindgen's own command.
//!
//! That command must have exactly the version of the library. As a dependency here, Cargo.lock
//! keeps the two alike, and nothing has to be installed.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: beltwork-bindgen WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        // The package finds the file itself, in the way that suits a browser or Node.
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
