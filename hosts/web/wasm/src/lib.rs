//! The wasm half of the npm package. Its only caller is the TypeScript in `hosts/web/package`,
//! which has the API that games see and its documentation.
//!
//! Commands come in as TOML, so that the scenario reader checks them. Results go out as JSON, and
//! views as rows of floats. Every number comes in as an `f64` and is checked here, since
//! wasm-bindgen would turn 1.5 or `NaN` into an integer in silence.

mod arguments;
mod blueprint;
mod playground;
mod progress;
mod world;

use serde::Serialize;
use wasm_bindgen::prelude::*;

/// An error becomes an exception.
type Result<T> = std::result::Result<T, JsError>;

/// Without this, a panic is an exception that says only "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

fn to_json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is text")
}
