//! What a world tells of its layout, its totals and its own workings.

use beltwork::Direction::{East, North, South, West};
use beltwork::*;

use crate::{ORE, at, belt, row, row_with, two_lanes};

#[test]
fn a_chain_tells_its_tiles_its_ends_and_its_items() {
    let mut world = row([Source::new(East, ORE).count(1).into(), belt(), belt()]);
    world.step_by(120);
    let (chain, index): (Chain<'_>, u64) = world.chain_at(at(2)).unwrap();
    assert_eq!((chain.tiles(), chain.first_tile(), index), (vec![at(1), at(2)], at(1), 1));
    assert_eq!((chain.enters_by(), chain.heading(), chain.lane()), (Some(West), East, None));
    assert_eq!((chain.start(), chain.end()), (ChainEnd::Part(at(0)), ChainEnd::Open));
    assert_eq!(chain.length(), 2 * i64::from(UNITS_PER_TILE));
    assert_eq!(chain.items(), [(chain.length(), ORE.into())]);
}

#[test]
fn a_ring_of_two_lanes_is_two_chains() {
    let mut world = row_with(two_lanes(), [belt(), Belt::new(South).into()]);
    world.build((1, 1), Belt::new(West)).unwrap();
    world.build((0, 1), Belt::new(North)).unwrap();
    assert_eq!(world.chains().len(), 2);
    assert!(world.chains().all(|chain| chain.is_ring() && chain.end() == ChainEnd::Ring));
    let lanes = Vec::from_iter(world.chains_at(at(0)).iter().map(|(chain, _)| chain.lane()));
    assert_eq!(lanes, [Some(Lane::Left), Some(Lane::Right)]);
}

#[test]
fn odd_layouts_are_listed() {
    let mut world = row([belt(), Belt::new(West).into(), Belt::new(North).into()]);
    world.build(at(3), Tunnel::entrance(East)).unwrap();
    let found =
        world.diagnostics().into_iter().map(|Diagnostic { tile, oddity, .. }| (tile, oddity));
    let oddities = [Oddity::FacesBack, Oddity::FacesBack, Oddity::PointsNowhere, Oddity::Unpaired];
    assert_eq!(Vec::from_iter(found), Vec::from_iter((0..).map(at).zip(oddities)));
}

#[test]
fn the_totals_account_for_every_item() {
    let shop = Station::new(Transformer::new([Transform::Sell(7)]));
    let mut world = row([Source::new(East, ORE).count(3).into(), belt(), shop.into()]);
    world.step_by(120);
    world.apply(&[Command::Put(at(1), ORE.into())]).unwrap();
    let Stats { chains, connectors, hand_overs, created, consumed, removed, live, sold, .. } =
        world.stats();
    assert_eq!([chains, connectors, hand_overs], [1_u64, 0, 3]);
    assert_eq!([created, consumed, removed, live, sold], [4_u64, 3, 0, 1, 21]);
    assert_eq!(world.validate(), Ok(()));
    assert!(world.memory_bytes() > 0_usize);
}

#[test]
fn kernels_and_threads_change_no_result() {
    let start = row([Source::new(East, ORE).into(), belt(), belt()]);
    let mut usual = start.clone();
    usual.step_by(60);
    assert_eq!(usual.kernel(), Kernel::fastest());

    for kernel in [Kernel::Scalar, Kernel::Wide, Kernel::Avx2, Kernel::Avx512] {
        let mut world = start.clone();
        assert!(Kernel::ALL.contains(&kernel));
        match world.set_kernel(kernel) {
            Ok(()) => assert_eq!((kernel.is_available(), world.kernel()), (true, kernel)),
            Err(error) => assert_eq!(error.problem(), Problem::Unsupported),
        }
        world.set_parallel_threshold(0);
        (0..60).for_each(|_| world.step());
        assert_eq!((world.tick(), world.state_hash()), (60_u64, usual.state_hash()));
        assert_eq!(world.parallel_threshold(), 0_u64);
        assert!(world.parallel_ticks() <= world.tick());
    }
}
