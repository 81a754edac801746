//! Flamegraphs, by pprof, which works on Unix alone.
//!
//! In a build with debug information, each sample counts towards the inlined functions that it fell
//! in. Without it, their time counts towards the function that they were inlined into.

#[cfg(unix)]
mod inlining;
#[cfg(all(test, unix))]
mod tests;

use std::path::Path;

use anyhow::Result;

/// A sampling of all threads, from when it starts until it is written.
pub struct Profile(#[cfg(unix)] pprof::ProfilerGuard<'static>);

#[cfg(unix)]
impl Profile {
    /// Starts sampling.
    ///
    /// # Errors
    /// If the platform has no profiler, or one is running.
    pub fn start() -> Result<Self> {
        // Unwinding from within these libraries can deadlock or crash, so pprof drops samples that
        // fall in them. The frequency is a prime, so that samples keep in step with nothing.
        Self::sample(997, &["libc", "libgcc", "ld-linux", "pthread", "vdso"])
    }

    fn sample(hertz: i32, except: &[&str]) -> Result<Self> {
        Ok(Self(pprof::ProfilerGuardBuilder::default().frequency(hertz).blocklist(except).build()?))
    }

    /// Writes the flamegraph as SVG.
    ///
    /// # Errors
    /// If there are no samples, or the file cannot be written.
    pub fn write(self, path: &Path) -> Result<()> {
        use anyhow::Context;

        let report = self.report()?;
        anyhow::ensure!(!report.data.is_empty(), "the run was too short to be sampled");
        let mut svg = Vec::new();
        report.flamegraph(&mut svg)?;
        std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
    }

    /// The stacks sampled so far, as the flamegraph shows them.
    fn report(&self) -> pprof::Result<pprof::Report> {
        let simplify = |stack: &mut pprof::Frames| {
            inlining::drop_if_unreliable(stack);
            keep_own_frames(stack);
        };
        self.0.report().frames_post_processor(simplify).build()
    }
}

/// Drops the frames of the standard library, rayon and libc, which would bury the engine's. Their
/// time counts towards their caller. A stack with none of our frames, as an idle worker has, stays.
#[cfg(unix)]
fn keep_own_frames(stack: &mut pprof::Frames) {
    let is_own =
        |symbol: &pprof::Symbol| symbol.name().trim_start_matches('<').starts_with("beltwork");
    if stack.frames.iter().flatten().any(is_own) {
        stack.frames.iter_mut().for_each(|inlined| inlined.retain(is_own));
        stack.frames.retain(|inlined| !inlined.is_empty());
        // A recursion shows as one frame, since its depth says nothing. The innermost call stays,
        // since it holds the inlined functions that were running.
        stack.frames.dedup_by_key(|inlined| inlined.last().map(pprof::Symbol::name));
    }
    (stack.thread_name, stack.thread_id) = ("all threads".to_owned(), 0);
}

#[cfg(not(unix))]
impl Profile {
    /// Fails, since this platform has no profiler.
    pub fn start() -> Result<Self> {
        anyhow::bail!("flamegraphs need Linux or macOS")
    }

    /// Is never reached.
    pub fn write(self, _: &Path) -> Result<()> {
        Ok(())
    }
}
