//! Arguments, files and output, where there is an operating system.

use anyhow::Result;

/// Returns the program's arguments.
pub fn start() -> Vec<String> {
    std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect()
}

pub fn read(path: &str) -> Result<Vec<u8>> {
    Ok(std::fs::read(path)?)
}

pub fn write(path: &str, bytes: &[u8]) -> Result<()> {
    Ok(std::fs::write(path, bytes)?)
}

pub fn print(line: &str) {
    println!("{line}");
}

pub fn complain(line: &str) {
    eprintln!("{line}");
}
