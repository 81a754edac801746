//! What the benchmarks share: the baselines, the work to time, a fair way to time it, and the
//! profiler.

mod baseline;
mod churn;
pub mod cliffs;
mod extreme;
mod files;
mod profile;
mod race;
mod twin;
pub mod workload;

pub use baseline::{Baseline, ConnectedGapList, Method, gap_list};
pub use churn::Churn;
pub use extreme::Extreme;
pub use files::BlueprintOptions;
pub use profile::Profile;
pub use race::{Contender, Timing, microseconds, race};
pub use twin::free_twin;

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
