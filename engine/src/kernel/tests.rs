use super::*;
use crate::digest::Digest;

fn twins() -> Vec<Kernels> {
    let available = Kernel::ALL.iter().copied().filter_map(Kernels::new);
    #[cfg(target_arch = "x86_64")]
    let available = available.chain([x86::PLAIN]);
    available.collect()
}

/// A seeded stream of numbers below a bound.
fn dice(seed: u64) -> impl FnMut(i32) -> i32 {
    let mut state = Digest::default();
    move |sides| {
        state = state.and(seed);
        (u64::from(state) % sides as u64) as i32
    }
}

#[test]
fn the_scalar_clamp_queues_items_behind_the_front() {
    let mut distances = [0; 4];
    let terms = Clamp { odometer: 100, front: 0, spacing: 10 };
    Kernels::SCALAR.clamp(&[-50, -105, -125, -200], terms, &mut distances);
    assert_eq!(distances, [0, -10, -25, -100]);
}

#[test]
fn every_kernel_clamps_as_the_scalar_one_does() {
    for len in 0..200 {
        let mut roll = dice(len);
        let terms = Clamp {
            odometer: roll(i32::MAX).wrapping_mul(3),
            front: -roll(100_000),
            spacing: 1 + roll(20_000),
        };
        let mut free = roll(1_000_000);
        let stored: Vec<i32> = (0..len)
            .map(|_| {
                free -= terms.spacing + roll(2) * roll(40_000);
                free.wrapping_sub(terms.odometer)
            })
            .collect();
        let clamped_by = |kernels: &Kernels| {
            let mut distances = vec![0; stored.len()];
            kernels.clamp(&stored, terms, &mut distances);
            distances
        };
        for twin in twins() {
            assert_eq!(clamped_by(&twin), clamped_by(&Kernels::SCALAR), "{}", twin.kernel);
        }
    }
}

#[test]
fn every_kernel_advances_as_the_scalar_one_does_until_the_block_rests() {
    for twin in twins() {
        for seed in 0..50 {
            let mut roll = dice(seed);
            let mut block = Block {
                front: std::array::from_fn(|_| roll(60) - 50),
                stop: std::array::from_fn(|_| (roll(40) - 20) * roll(2)),
                speed: std::array::from_fn(|_| roll(9) as u16),
                entry_timer: std::array::from_fn(|_| (roll(256) * roll(2)) as u8),
                exit_timer: std::array::from_fn(|_| roll(40) as u8),
            };
            let mut oracle = block;
            let mut restless = true;
            while restless {
                let alarms = Kernels::SCALAR.advance(&mut oracle);
                assert_eq!((twin.advance(&mut block), block), (alarms, oracle), "{}", twin.kernel);
                restless = alarms.restless;
            }
            assert_eq!((twin.advance(&mut block), block), (Alarms::default(), oracle));
        }
    }
}
