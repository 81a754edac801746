use bytemuck::Zeroable;

use super::*;
use crate::base::digest::Digest;

fn twins() -> Vec<Kernels> {
    Kernel::ALL.iter().copied().filter_map(Kernels::new).collect()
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
    Kernels::new(Kernel::Scalar).unwrap().clamp(&[-50, -105, -125, -200], terms, &mut distances);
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
            assert_eq!(
                clamped_by(&twin),
                clamped_by(&Kernels::new(Kernel::Scalar).unwrap()),
                "{}",
                twin.kernel
            );
        }
    }
}

#[test]
fn the_scalar_write_back_keeps_where_items_stand_and_how_far_they_moved() {
    // A queue that moved up by 2, an item that joined it, and one that flows at the belt's 5.
    let mut blocks = [ItemBlock { stored: [90, 80, -19, -50, 7, 7, 7, 7], ..Zeroable::zeroed() }];
    let terms = WriteBack {
        clamp: Clamp { odometer: 0, front: 0, spacing: 10 },
        former_front: -2,
        step: 5,
        least_drawn: i32::MIN,
        start: 1,
        end: 4,
        recorded: 4,
    };
    Kernels::new(Kernel::Scalar).unwrap().write_back(&mut blocks, &terms);
    assert_eq!(blocks[0].stored, [90, -10, -20, -50, 7, 7, 7, 7]);
    assert_eq!(blocks[0].moved, [0, 2, 4, 5, 0, 0, 0, 0]);
}

#[test]
fn every_kernel_writes_back_as_the_scalar_one_does() {
    for seed in 0..300 {
        let mut roll = dice(seed);
        let (odometer, spacing) = (roll(i32::MAX).wrapping_mul(3), 1 + roll(20_000));
        let (front, step, mut free) = (roll(100_000), roll(28_800), roll(300_000));
        let mut blocks = vec![ItemBlock::zeroed(); 1 + roll(6) as usize];
        for (block, lane) in (0..blocks.len()).flat_map(|it| (0..8).map(move |lane| (it, lane))) {
            free -= spacing + roll(2) * roll(40_000);
            blocks[block].stored[lane] = free.wrapping_sub(odometer);
            blocks[block].moved[lane] = roll(57_601) as u16;
        }
        let end = 8 * blocks.len() as i32 - roll(8);
        let terms = WriteBack {
            clamp: Clamp { odometer, front, spacing },
            former_front: front - roll(step + 1),
            step,
            least_drawn: [0, i32::MIN][roll(2) as usize],
            start: roll(8).min(end),
            end,
            recorded: roll(end + 1),
        };
        let written_by = |kernels: &Kernels| {
            let mut blocks = blocks.clone();
            kernels.write_back(&mut blocks, &terms);
            blocks
        };
        for twin in twins() {
            assert_eq!(
                written_by(&twin),
                written_by(&Kernels::new(Kernel::Scalar).unwrap()),
                "{}",
                twin.kernel
            );
        }
    }
}

#[test]
fn every_kernel_finds_the_timers_that_are_due() {
    for sides in [1, 2, 9, 300] {
        let mut roll = dice(sides as u64);
        let timers = [(); 5].map(|()| TimerBlock(std::array::from_fn(|_| !(roll(sides) as u16))));
        let all = timers.iter().flat_map(|block| block.0).zip(0..);
        let expected: Vec<u32> = all.filter(|it| it.0 == u16::MAX).map(|it| it.1).collect();
        for twin in twins() {
            let mut found = vec![0; 5 * BLOCK_TIMERS + SPARE_INDICES];
            let count = twin.find_due(&timers, u16::MAX, &mut found);
            assert_eq!(found[..count], expected, "{}", twin.kernel);
        }
    }
}
