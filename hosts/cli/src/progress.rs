//! A progress bar on standard error, for long jobs on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A job that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);

/// How often the bar is told, which is far less often than a small world ticks.
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    next_update: Instant,
}

impl Progress {
    pub fn new(verb: &str, unit: &str) -> Self {
        let template =
            format!("{verb} {{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is well formed");
        // indicatif draws nothing on a stream that is no terminal.
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        Self { bar: bar.with_style(style), next_update: Instant::now() + QUIET }
    }

    pub fn update(&mut self, done: u64, total: u64, now: Instant) {
        if now >= self.next_update {
            self.bar.set_length(total);
            self.bar.set_position(done);
            self.next_update = now + INTERVAL;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
