//! Timing contenders against each other on a noisy machine.

use std::time::{Duration, Instant};

use rayon::ThreadPool;
use serde::Serialize;

/// Something to time, and the threads that it runs in.
pub struct Contender<'a> {
    pool: &'a ThreadPool,
    ticks: usize,
    step: Box<dyn FnMut() + Send + 'a>,
}

impl<'a> Contender<'a> {
    /// One whose block is `ticks` calls of `step`. A slow contender can have fewer than the others.
    pub fn new(pool: &'a ThreadPool, ticks: usize, step: impl FnMut() + Send + 'a) -> Self {
        Self { pool, ticks, step: Box::new(step) }
    }
}

/// Microseconds a tick, over every tick that was timed.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timing {
    /// The mean.
    pub mean: f64,
    /// The 99th percentile.
    pub p99: f64,
}

impl Timing {
    fn of(times: Vec<f64>) -> Self {
        Self { mean: times.iter().sum::<f64>() / times.len() as f64, p99: quantile(times, 0.99) }
    }
}

/// Runs the contenders in turn, a block of ticks at a time, so that a slow spell of the machine
/// falls on them all. One more block of each comes first, to warm up, and is not counted.
pub fn race<'a>(contenders: impl IntoIterator<Item = Contender<'a>>, blocks: usize) -> Vec<Timing> {
    let mut contenders: Vec<_> = contenders.into_iter().collect();
    let mut times = vec![Vec::new(); contenders.len()];
    for block in 0..=blocks {
        for (Contender { pool, ticks, step }, times) in contenders.iter_mut().zip(&mut times) {
            let block_times = pool.install(|| time_block(step, *ticks));
            times.extend(block_times.into_iter().filter(|_| block > 0));
        }
    }
    times.into_iter().map(Timing::of).collect()
}

/// How long a call takes.
pub fn microseconds(call: impl FnOnce()) -> f64 {
    let start = Instant::now();
    call();
    start.elapsed().as_secs_f64() * 1e6
}

fn time_block(step: &mut impl FnMut(), ticks: usize) -> Vec<f64> {
    // A pool's idle threads spin for a while once it is called on, and may share this one's core.
    std::thread::sleep(Duration::from_millis(2));
    // The others have had the caches since its last block.
    (0..ticks.div_ceil(8)).for_each(|_| step());
    (0..ticks).map(|_| microseconds(&mut *step)).collect()
}

/// By nearest rank.
fn quantile(mut values: Vec<f64>, fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * fraction).ceil() as usize).max(1) - 1]
}

#[cfg(test)]
#[test]
fn a_quantile_is_the_least_value_with_that_share_at_or_below_it() {
    assert_eq!(quantile((1..=200).rev().map(f64::from).collect(), 0.99), 198.0);
    assert_eq!(quantile(vec![3.0, 1.0, 2.0], 0.5), 2.0);
}

#[cfg(test)]
#[test]
fn one_slow_tick_in_two_hundred_shows_in_the_mean() {
    let timing = Timing::of([1.0; 199].into_iter().chain([201.0]).collect());
    assert_eq!((timing.mean, timing.p99), (2.0, 1.0));
}

#[cfg(test)]
#[test]
fn contenders_take_turns_at_blocks_of_their_own_length() {
    let (pool, calls) = (crate::pool(1).unwrap(), std::sync::Mutex::new(String::new()));
    let contender = |(name, ticks)| {
        let calls = &calls;
        Contender::new(&pool, ticks, move || calls.lock().unwrap().push(name))
    };
    race([('a', 3), ('b', 1)].map(contender), 2);
    assert_eq!(*calls.lock().unwrap(), "aaaabb".repeat(3));
}
