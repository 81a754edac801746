//! Arguments, files and output on `wasm32-unknown-unknown`, which `node/run.js` lends.

#![allow(unsafe_code)]

use anyhow::{Result, bail};

// A call that answers leaves its answer with Node, until `take_answer` copies it in. One that
// returns `false` has failed, and its answer is the reason.
#[link(wasm_import_module = "node")]
unsafe extern "C" {
    safe fn argument(index: usize) -> bool;
    fn read_file(path: *const u8, path_len: usize) -> bool;
    fn write_file(path: *const u8, path_len: usize, bytes: *const u8, len: usize) -> bool;
    fn write_line(descriptor: u32, text: *const u8, len: usize);
    safe fn answer_len() -> usize;
    fn take_answer(into: *mut u8);
}

/// Returns the program's arguments, and has a panic say why before it traps.
pub fn start() -> Vec<String> {
    std::panic::set_hook(Box::new(|panic| complain(&panic.to_string())));
    (0..).map_while(|index| argument(index).then(answer_text)).collect()
}

pub fn read(path: &str) -> Result<Vec<u8>> {
    // SAFETY: Node reads only the bytes of `path`.
    outcome(unsafe { read_file(path.as_ptr(), path.len()) }).map(|()| answer())
}

pub fn write(path: &str, bytes: &[u8]) -> Result<()> {
    // SAFETY: Node reads only the bytes of `path` and `bytes`.
    outcome(unsafe { write_file(path.as_ptr(), path.len(), bytes.as_ptr(), bytes.len()) })
}

pub fn print(line: &str) {
    line_to(1, line);
}

pub fn complain(line: &str) {
    line_to(2, line);
}

fn line_to(descriptor: u32, line: &str) {
    // SAFETY: Node reads only the bytes of `line`.
    unsafe { write_line(descriptor, line.as_ptr(), line.len()) }
}

fn outcome(succeeded: bool) -> Result<()> {
    if succeeded { Ok(()) } else { bail!(answer_text()) }
}

fn answer() -> Vec<u8> {
    let mut bytes = vec![0; answer_len()];
    // SAFETY: Node writes as many bytes as `answer_len` said.
    unsafe { take_answer(bytes.as_mut_ptr()) };
    bytes
}

fn answer_text() -> String {
    String::from_utf8_lossy(&answer()).into_owned()
}
