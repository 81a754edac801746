//! The `beltwork` command, and what the viewer shares with it: opening any world, and replacing a
//! file safely.

mod args;
mod balance;
mod blueprints;
mod destination;
mod import;
mod interrupt;
mod measure;
mod open;
mod progress;
mod render;
mod report;
mod run;
mod summary;
mod supplies;
mod terminal;
mod verdicts;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use beltwork_scenarios::either;
use clap::Parser;

use crate::args::{Cli, Subcommand};
pub use crate::args::{WorldOptions, viewport};
pub use crate::destination::Destination;
pub use crate::open::{is_factory, is_save, open};

/// The exit status for bad input, which is clap's too.
pub const BAD_INPUT: u8 = 2;

/// How the writing of a command's results went. Bad input is found before that, and is the error
/// of the result around this one.
type Written = Result<()>;

/// Carries out the command in the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Subcommand::Run(args) => run::run(&args),
        Subcommand::Render(args) => render::render(&args),
        Subcommand::Import(args) => import::import(&args),
        Subcommand::Measure(args) => measure::measure(&args),
        Subcommand::Balance(args) => balance::balance(&args),
    };
    let (error, status) = match outcome {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error, ExitCode::FAILURE),
        Err(error) => (error, ExitCode::from(BAD_INPUT)),
    };
    tell("error", format_args!("{error:#}"));
    status
}

/// Writes to standard output.
fn print(write: impl FnOnce(&mut io::BufWriter<io::StdoutLock>) -> io::Result<()>) -> Written {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` may stop listening.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the report"),
    }
}

fn print_json(report: &impl serde::Serialize) -> Written {
    print(|out| {
        report.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, terminal::Json))?;
        writeln!(out)
    })
}

/// Writes to standard error, where unlike `eprintln!` it does not panic if that is closed.
pub fn tell(severity: &str, message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{severity}: {}", terminal::message(&message.to_string())).ok();
}
