//! Swinging inserters at crowded belts, where they hold items back to widen narrow gaps.

use std::cell::Cell;

use beltwork::Direction::{self, East, North, South, West};
use beltwork::{Config, Item, Kind, PowerGroup, Registry, Tile, Transform, World};
use beltwork_tests::random::{Dice, check};
use beltwork_tests::{
    Arm, Belt, Edit, Fill, Inserter, Pair, Processor, Program, Sink, Source, ahead,
};

const GROUP: PowerGroup = PowerGroup(0);

/// The tiles of a ring, clockwise, each with the way that it faces.
fn ring(width: i32) -> Vec<(Tile, Direction)> {
    let sides = [(East, width), (South, 2), (West, width), (North, 2)];
    let ways = sides.into_iter().flat_map(|(way, tiles)| (0..tiles).map(move |_| way));
    ways.scan(Tile::default(), |at, way| Some((std::mem::replace(at, at.neighbour(way)), way)))
        .collect()
}

/// A ring, or a line that is cut from one, with inserters along its outside.
fn crowded(dice: &mut Dice, config: &Config) -> (Vec<Edit>, Vec<Tile>) {
    let (mut path, mut edits) = (ring(dice.roll(2..=7)), Vec::new());
    let ticks = f64::from(config.tick_rate);
    if dice.percent(60) {
        let ((first, way), (last, _)) = (path.remove(0), path.pop().expect("it is a ring"));
        let rate =
            |dice: &mut Dice| dice.maybe(70, |dice| dice.fraction() * config.speed * 4.0 + 0.1);
        let stack = dice.pick(&[1, 1, 3]);
        edits.push(Edit::build(
            first,
            Source { rate: rate(dice), stack, ..Source::new(way, Kind(0)) },
        ));
        edits.extend(
            dice.maybe(75, |dice| Edit::build(last, Sink { rate: rate(dice), ..Sink::default() })),
        );
    }
    for &(tile, way) in &path {
        let speed = dice.maybe(12, |dice| ticks * dice.pick(&[0.02, 0.07, 0.13, 0.31]));
        let power = dice.maybe(8, |_| GROUP);
        let wait = Program::Transformer(vec![Transform::Wait(dice.below(4) as f64 / ticks)]);
        edits.push(match dice.percent(5) {
            true => Edit::build(tile, Processor::new(way, wait)),
            false => Edit::build(tile, Belt { speed, power, ..Belt::new(way) }),
        });
        edits.extend(dice.maybe(10, |_| Edit::Meter(tile, true)));
        if matches!(way, East | West) && dice.percent(65) {
            let (inward, drops) = (way.clockwise(), dice.percent(80));
            let swing = (2.0 + 20.0 * dice.fraction()) / ticks;
            let (hand, stack) = (dice.pick(&[1, 1, 3]), dice.pick(&[1, 1, 2]));
            let facing = if drops { inward } else { inward.opposite() };
            let arm = dice.maybe(90, |_| Arm { swing, hand, stack, full_hand: false });
            let inserter =
                Inserter { arm, power: dice.maybe(20, |_| GROUP), ..Inserter::new(facing, 1.0) };
            edits.push(Edit::build(ahead(tile, inward, -1), inserter));
            edits.push(match drops {
                true => Edit::build(ahead(tile, inward, -2), Source::new(inward, Kind(1))),
                false => Edit::build(ahead(tile, inward, -2), Sink::default()),
            });
        }
    }
    let pitch = Some((1.0 + dice.fraction()) / f64::from(config.items_per_tile));
    edits.push(Edit::Fill(Fill { item: Item::new(Kind(2)), through: None, pitch, setback: 0.0 }));
    (edits, path.into_iter().map(|it| it.0).collect())
}

#[test]
fn inserters_that_widen_gaps_follow_the_model_and_survive_a_save() {
    let holds = Cell::new(0);
    check(1600, Dice::any(), |mut dice| {
        let mut config = Config::default();
        (config.lanes, config.items_per_tile) =
            (dice.pick(&[1, 2]), dice.pick(&[1, 2, 4, 4, 4, 5, 9]));
        config.speed = dice.pick(&[1.875, 2.0, 3.75, 5.625, 7.5, 17.0]);
        let (edits, path) = crowded(&mut dice, &config);
        let mut pair = Pair::new(&config);
        assert_eq!(pair.apply(&edits).refused, None);
        for _ in 0..12 {
            for _ in 0..dice.roll(1..=40) {
                pair.run(1);
                holds.update(|it| {
                    it + pair.model.arms().filter(|it| it.1.barrier.is_some()).count()
                });
            }
            let tile = dice.pick(&path);
            let edit = match dice.below(6) {
                0 => Edit::SetPower(GROUP, dice.pick(&[0.0, 0.3, 1.0, 1.0])),
                1 => Edit::Put(tile, Item::new(Kind(3))),
                2 => Edit::Clear(tile),
                3 => Edit::Meter(tile, dice.percent(50)),
                4 => Edit::Take(tile),
                _ => {
                    let (mut bytes, hash) = (Vec::new(), pair.world.state_hash());
                    pair.world.save(&mut bytes);
                    pair.world = World::load(&bytes, &Registry::default()).unwrap();
                    assert_eq!(pair.world.state_hash(), hash);
                    continue;
                }
            };
            pair.apply(&[edit]);
        }
    });
    assert!(holds.get() > 1000, "only {} items were held back", holds.get());
}
