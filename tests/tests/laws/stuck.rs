//! What the engine gives as the cause of a queue is true, and every queue has one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Lane, Reason, Stuck, Tile};
use beltwork_tests::model::{Chain, End, Start};
use beltwork_tests::random::{Scripts, Theme, check};
use beltwork_tests::{Model, Pair, Part, Program, Script, Sink, Snapshot};

/// Calls `look` at the end of every act, and once more when the world has had time to back up.
fn watch(cases: u32, look: impl Fn(&Pair)) {
    check(cases, Scripts(Theme::MIX), |script| {
        let mut pair = Pair::new(&script.config);
        for act in without_rogues(script).acts {
            pair.apply(&act.edits);
            pair.run(act.ticks.min(40));
            look(&pair);
        }
        pair.run(100);
        look(&pair);
    });
}

/// No one can tell what a machine that rolls dice is waiting for.
fn without_rogues(mut script: Script) -> Script {
    for edit in script.acts.iter_mut().flat_map(|act| &mut act.edits) {
        let Some(part) = edit.part_mut() else { continue };
        let program = match part {
            Part::Processor(it) => &mut it.program,
            Part::Station(it) => &mut it.program,
            _ => continue,
        };
        if matches!(program, Program::Rogue(_)) {
            *program = Program::Storage(2);
        }
    }
    script
}

/// Whether a tile is such as a reason says.
fn is_so(model: &Model, Stuck { tile, reason, .. }: Stuck) -> bool {
    let layout = model.layout();
    let Some((at, part)) = layout.part(tile) else { return false };
    let chains = || model.chains().iter();
    let pieces = || chains().flat_map(|it| &it.pieces).filter(|it| it.tile == tile);
    let ends_here = |it: &&Chain| matches!(it.end, End::Connector((at, _), _) if at == tile);
    let lanes = chains().filter(ends_here).map(|it| it.end).filter_map(|end| match end {
        End::Connector((_, lane), _) => Some(lane),
        _ => None,
    });
    let merges =
        [Lane::Left, Lane::Right].map(|lane| lanes.clone().filter(|&it| it == lane).count());
    let merges = merges.iter().any(|&inputs| inputs > 1);
    let drops_on = |chain: &Chain| match part {
        Part::Inserter(it) => {
            let target = it.drop(tile);
            let before_centre = matches!(
                layout.part(target),
                Some((_, Part::Connector(_) | Part::Splitter(_) | Part::Processor(_)))
            );
            chain.pieces.iter().any(|it| it.tile == target && it.to.is_none() == before_centre)
        }
        _ => false,
    };
    let is_rated = matches!(part, Part::Inserter(_) | Part::Sink(Sink { rate: Some(_), .. }));
    match reason {
        Reason::DeadEnd => match part {
            Part::Sink(_) | Part::Station(_) => part.is_port() && tile == at,
            Part::Inserter(it) => {
                let target = layout.part(it.drop(tile));
                !chains().any(drops_on)
                    && target.is_none_or(|(_, it)| {
                        !matches!(it, Part::Sink(_) | Part::Station(_) | Part::Processor(_))
                    })
            }
            Part::Source(_) => {
                !chains().any(|it| matches!(it.start, Start::Terminal((from, _)) if from == tile))
                    && model.contacts().iter().all(|it| it.giver != tile)
            }
            _ => {
                let is_last = |it: &Chain| it.pieces.last().is_some_and(|it| it.tile == tile);
                layout.outputs(tile).is_empty()
                    || chains().any(|it| it.end == End::Dead && is_last(it))
            }
        },
        Reason::NoPower => {
            layout.level_at(tile) <= i64::from(is_rated) || pieces().any(|it| it.speed == 0)
        }
        _ if at != tile && reason != Reason::LockedLoop => false,
        Reason::MachineFull | Reason::Unwanted => part.program().is_some(),
        Reason::Filter => match part {
            Part::Connector(it) => !it.filter.is_empty() || !it.routes.is_empty(),
            Part::Splitter(it) => !it.filter.is_empty() || !it.routes.is_empty(),
            _ => false,
        },
        Reason::LockedLoop => is_on_cycle(model, at),
        Reason::FullLoop => {
            let mut looped = model.loops().iter().flat_map(|it| &it.chains);
            let starts_here =
                |it: &Chain| matches!(it.start, Start::Connector((at, _), _) if at == tile);
            looped.any(|&index| {
                let chain = &model.chains()[index];
                drops_on(chain) || (merges && starts_here(chain))
            })
        }
        Reason::Busy => part.program().is_some() || is_rated,
        Reason::GivesWay => merges || chains().any(drops_on),
        Reason::NoItem => matches!(part, Part::Inserter(it) if it.arm.is_some()),
        unknown => panic!("this test does not know {unknown:?}"),
    }
}

/// Whether links and inserters lead from a part back to it.
fn is_on_cycle(model: &Model, start: Tile) -> bool {
    let layout = model.layout();
    let corner = |tile| layout.part(tile).map(|(at, _)| at);
    let mut ways = Vec::new();
    for (&at, part) in layout.parts() {
        if let Part::Inserter(it) = part {
            let [from, to] = [it.pickup(at), it.drop(at)].map(corner);
            ways.extend([(from, Some(at)), (Some(at), to)]);
        }
        for [_, children] in part.tiles(at).map(|tile| layout.relatives(tile)) {
            ways.extend(children.into_iter().map(|child| (Some(at), corner(child))));
        }
    }
    let (mut seen, mut to_do) = (BTreeSet::new(), vec![start]);
    while let Some(at) = to_do.pop() {
        let onward = ways.iter().filter(|way| way.0 == Some(at)).filter_map(|way| way.1);
        to_do.extend(onward.filter(|&part| seen.insert(part)));
    }
    seen.contains(&start)
}

#[test]
fn the_tile_that_is_blamed_is_as_the_reason_says() {
    let reasons = RefCell::new(BTreeSet::new());
    watch(120, |Pair { world, model, .. }| {
        let mut checked = Vec::new();
        for tile in model.layout().tiles() {
            let Some(stuck) = world.why_stuck(tile).filter(|it| !checked.contains(it)) else {
                continue;
            };
            checked.push(stuck);
            assert!(is_so(model, stuck), "{tile:?} blames {stuck:?} at tick {}", world.tick());
            reasons.borrow_mut().insert(format!("{:?}", stuck.reason));
        }
    });
    assert_eq!(reasons.borrow().len(), 10, "only {reasons:?} were given");
}

#[test]
fn in_a_world_at_a_standstill_every_item_on_a_belt_has_a_reason() {
    watch(200, |Pair { world, model, .. }| {
        let (mut later, now) = (world.clone(), Snapshot::of_engine(world));
        later.step_by(3);
        if (Snapshot { tick: now.tick, ..Snapshot::of_engine(&later) }) != now {
            return;
        }
        // A ring of like items may have turned by just a spacing.
        for chain in model.chains().iter().filter(|it| it.end != End::Ring) {
            for tile in chain.items.iter().map(|it| chain.piece_at(it.at).tile) {
                let reason = world.why_stuck(tile).map(|it| it.reason);
                assert!(
                    reason.is_some_and(|it| it != Reason::GivesWay),
                    "{tile:?} has {reason:?} at tick {}",
                    now.tick
                );
            }
        }
    });
}

#[test]
fn an_item_that_waits_for_a_dead_end_power_a_filter_or_a_locked_loop_stays_where_it_is() {
    use Reason::{DeadEnd, Filter, LockedLoop, NoPower};
    watch(120, |Pair { world, model, .. }| {
        // The answer for a tile with several belts is about the first item on one of them.
        let mut waiting = BTreeMap::<Tile, Vec<(usize, i64)>>::new();
        for (index, chain) in model.chains().iter().enumerate() {
            for piece in &chain.pieces {
                let first = chain.items.iter().find(|it| piece.has(it.at));
                waiting.entry(piece.tile).or_default().extend(first.map(|it| (index, it.at)));
            }
        }
        waiting.retain(|&tile, firsts| {
            let is_for_good =
                |it: Stuck| matches!(it.reason, DeadEnd | NoPower | Filter | LockedLoop);
            !firsts.is_empty()
                && !model.machines().any(|site| site.0 == tile)
                && world.why_stuck(tile).is_some_and(is_for_good)
        });
        let mut later = model.clone();
        for _ in 0..10 {
            later.step();
            for (&tile, firsts) in &mut waiting {
                firsts.retain(|&(chain, at)| {
                    later.chains()[chain].items.iter().any(|it| it.at == at && it.moved == Some(0))
                });
                assert!(
                    !firsts.is_empty(),
                    "{tile:?} moves despite {:?} at tick {}",
                    world.why_stuck(tile),
                    world.tick()
                );
            }
        }
    });
}

#[test]
fn asking_about_many_tiles_in_any_order_gives_what_asking_about_each_does() {
    watch(120, |Pair { world, model, .. }| {
        let (mut tiles, mut causes) = (Vec::from_iter(model.layout().tiles()), Vec::new());
        let mut expected = Vec::from_iter(tiles.iter().map(|&tile| world.why_stuck(tile)));
        for _ in 0..2 {
            world.why_each_stuck(&tiles, &mut causes);
            assert_eq!(causes, expected, "at tick {}", world.tick());
            tiles.reverse();
            expected.reverse();
        }
    });
}
