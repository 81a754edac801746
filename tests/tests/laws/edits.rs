//! A world that was edited into a layout behaves as one built in it, a batch's inverse restores
//! the layout, and a refused batch changes nothing.

use std::cell::Cell;
use std::collections::BTreeSet;

use beltwork::{Command, Tile, World};
use beltwork_tests::model::Layout;
use beltwork_tests::random::{Dice, Palette, Scripts, Theme, check};
use beltwork_tests::{Belt, Edit, Pair, Part, Snapshot, apply, assert_has_layout};

use crate::laws::worlds::{built, follow, machines_items, played, surroundings};

#[test]
fn an_edited_world_emptied_of_its_history_behaves_as_one_newly_built() {
    check(200, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let Pair { world: mut edited, model, .. } = played(&script);
        let layout = model.layout();
        assert_eq!(apply(&mut edited, &amnesia(layout)).refused, None);
        // Machines are told the tick, so the new world starts on the same one.
        let mut new = World::new(script.config.clone()).unwrap();
        new.step_by(edited.tick());
        assert_eq!(apply(&mut new, &layout.to_edits()).refused, None);

        let fill = [Edit::Fill(Palette::with_config(script.config).fill(&mut dice, None))];
        assert_eq!(apply(&mut edited, &fill), apply(&mut new, &fill));
        let consumed = edited.stats().consumed;
        for _ in 0..80 {
            assert_eq!(Snapshot::of_engine(&edited).chains, Snapshot::of_engine(&new).chains);
            assert_eq!(machines_items(&edited, layout), machines_items(&new, layout));
            assert_eq!(edited.stats().consumed - consumed, new.stats().consumed);
            edited.step();
            new.step();
        }
    });
}

/// Clears every tile and starts every part with state afresh, without touching a plain belt.
fn amnesia(layout: &Layout) -> Vec<Edit> {
    let is_plain = |at, part: &Part| matches!(part, Part::Belt(_)) && layout.course(at).is_some();
    let others = layout.parts().iter().filter(|(at, part)| !is_plain(**at, part));
    let rebuilds = others.map(|(&at, part)| Edit::Build(at, part.clone()));
    layout.tiles().map(Edit::Clear).chain(rebuilds).collect()
}

#[test]
fn edits_before_any_tick_or_item_leave_no_trace_in_the_hash() {
    check(200, Scripts(Theme::MIX), |script| {
        let config = script.config.clone();
        let (mut world, mut layout) =
            (World::new(config.clone()).unwrap(), Layout::new(config.clone()));
        for mut act in script.without_stock().acts {
            // An adjustment keeps state on purpose, such as a source's delay.
            act.edits
                .retain(|it| !it.creates() && !matches!(it, Edit::Grant(..) | Edit::Adjust(..)));
            follow(&mut layout, &act.edits);
            apply(&mut world, &act.edits);
            assert_eq!(world.state_hash(), built(&config, &layout).state_hash());
        }
    });
}

#[test]
fn a_batchs_inverse_restores_the_layout_and_its_inverse_the_batch() {
    check(150, Scripts(Theme::MIX), |script| {
        let mut world = World::new(script.config.clone()).unwrap();
        let mut layout = Layout::new(script.config.clone());
        for act in script.without_stock().acts {
            let before = layout.clone();
            follow(&mut layout, &act.edits);
            let Some(undo) = inverse_of(&mut world, &act.edits) else { continue };
            let tiles = &surroundings(&before) | &surroundings(&layout);

            let mut undone = world.clone();
            let redo = undone.apply(&undo).expect("an inverse is not refused").inverse;
            assert_is_laid_out(&undone, &before, &tiles);
            undone.apply(&redo).expect("an inverse is not refused");
            assert_is_laid_out(&undone, &layout, &tiles);
            (0..act.ticks.min(10)).for_each(|_| world.step());
        }
    });
}

#[test]
fn an_inverse_creates_no_item() {
    check(150, Scripts(&[Theme::Factory, Theme::Huddle]), |script| {
        let mut world = World::new(script.config).unwrap();
        for act in script.acts {
            let Some(undo) = inverse_of(&mut world, &act.edits) else { continue };
            let mut undone = world.clone();
            undone.apply(&undo).expect("an inverse is not refused");
            assert_eq!(undone.stats().created, world.stats().created);
        }
    });
}

/// Applies a batch, and returns its inverse unless it is refused.
fn inverse_of(world: &mut World, edits: &[Edit]) -> Option<Vec<Command>> {
    let commands: Vec<Command> = edits.iter().map(Edit::to_engine).collect();
    world.apply(&commands).ok().map(|applied| applied.inverse)
}

/// An edge into a source or out of a sink links nothing, so belts are built over them to show it.
#[track_caller]
fn assert_is_laid_out(world: &World, layout: &Layout, tiles: &BTreeSet<Tile>) {
    assert_has_layout(world, layout, tiles.iter().copied());
    if layout.has_edges() {
        let (mut world, mut layout) = (world.clone(), layout.clone());
        let hides =
            |part: &Part| matches!(part, Part::Source(_) | Part::Sink(_)) && part.size() == (1, 1);
        let hiding = layout.parts().iter().filter(|(_, part)| hides(part));
        let belts: Vec<Edit> = hiding.map(|(&at, _)| Edit::build(at, Belt::default())).collect();
        follow(&mut layout, &belts);
        apply(&mut world, &belts);
        assert_has_layout(&world, &layout, []);
    }
}

#[test]
fn a_refused_batch_changes_nothing() {
    let refusals = Cell::new(0);
    check(300, Scripts(Theme::MIX), |script| {
        let mut world = World::new(script.config.clone()).unwrap();
        let mut layout = Layout::new(script.config);
        for act in script.acts {
            let hash = world.state_hash();
            let is_refused = apply(&mut world, &act.edits).refused.is_some();
            assert_ne!(is_refused, follow(&mut layout, &act.edits));
            if is_refused {
                assert_eq!(world.state_hash(), hash);
                assert_has_layout(&world, &layout, act.edits.iter().filter_map(Edit::tile));
                refusals.update(|count| count + 1);
            }
            (0..act.ticks.min(20)).for_each(|_| world.step());
        }
    });
    assert!(refusals.get() > 0, "no batch was refused");
}
