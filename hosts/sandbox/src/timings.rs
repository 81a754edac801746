//! How long things take, steadied so that it can be read.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

/// A mean is renewed this often.
const WINDOW: Duration = Duration::from_millis(500);

/// The times that a host shows.
#[derive(Debug, Default)]
pub struct Timings {
    /// Of one tick.
    pub tick: Mean,
    /// Of the engine's views for one frame, or of a map.
    pub view: Mean,
    /// From one frame to the next.
    pub frame: Mean,
}

/// Until when an answer that is dear to work out is kept.
#[derive(Debug)]
pub struct Lease(Instant);

impl Lease {
    /// For work that began at `start` and has just ended. However large the world is, renewing the
    /// answer then takes a small share of the time.
    pub fn for_work_since(start: Instant) -> Self {
        Self(Instant::now() + (20 * start.elapsed()).max(Duration::from_millis(250)))
    }

    pub fn is_over(&self) -> bool {
        Instant::now() > self.0
    }
}

/// The mean of the times that were noted in the last half second. A browser's clock is coarser than
/// a small world's tick, so one reading says little.
#[derive(Debug, Default)]
pub struct Mean {
    shown: Option<Duration>,
    /// When the readings for the next mean began, with their sum and their number.
    window: Option<(Instant, Duration, u32)>,
}

impl Mean {
    /// Adds a reading, if there is one.
    pub fn note(&mut self, time: Option<Duration>) {
        let Some(time) = time else { return };
        let (start, sum, count) = self.window.get_or_insert((Instant::now(), Duration::ZERO, 0));
        (*sum, *count) = (*sum + time, *count + 1);
        if start.elapsed() >= WINDOW || self.shown.is_none() {
            (self.shown, self.window) = (Some(*sum / *count), None);
        }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shown.map(|it| it.as_secs_f64()) {
            None => f.write_str("-"),
            Some(seconds @ ..0.000_999) => write!(f, "{:.0} µs", seconds * 1e6),
            Some(seconds) => write!(f, "{:.1} ms", seconds * 1e3),
        }
    }
}
