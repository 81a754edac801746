//! What the benchmarks share: the baseline, a fair way to time contenders, and the profiler.

mod gap_list;
mod profile;
mod race;

pub use gap_list::GapList;
pub use profile::Profile;
pub use race::{Contender, Timing, race};

/// A rayon pool of its own.
///
/// # Errors
/// If the threads cannot be started.
pub fn pool(threads: usize) -> anyhow::Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?)
}

/// Prints a command's error, if it had one, and gives its exit status.
pub fn exit_status(outcome: anyhow::Result<()>) -> std::process::ExitCode {
    outcome.inspect_err(|error| eprintln!("error: {error:#}")).map_or(2, |()| 0).into()
}
