//! How long things take, steadied so that it can be read.

use std::fmt;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Timings {
    pub tick: Mean,
    /// Of the engine's views, or of a map.
    pub view: Mean,
    pub frame: Mean,
}

/// Until when an answer that is dear to work out is kept.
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

/// A mean in which later times count for more.
#[derive(Default)]
pub struct Mean {
    seconds: Option<f64>,
}

impl Mean {
    pub fn note(&mut self, time: Option<Duration>) {
        if let Some(new) = time.map(|it| it.as_secs_f64()) {
            self.seconds = Some(self.seconds.map_or(new, |old| old + (new - old) / 8.0));
        }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            None => f.write_str("-"),
            Some(seconds @ ..0.000_999) => write!(f, "{:.0} µs", seconds * 1e6),
            Some(seconds) => write!(f, "{:.1} ms", seconds * 1e3),
        }
    }
}
