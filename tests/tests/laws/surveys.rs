//! The tiles in view, the summaries of chunks and picking agree with the model and the view.

use std::collections::BTreeMap;

use beltwork::{ChunkSummary, Direction, Item, Rect, Sides, Tile, VisibleItem, World};
use beltwork_tests::model::{FULL_POWER, Stage, TILE};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Pair, Part};

use crate::laws::sight::{tiles, view};

/// Calls `look` at the end of every act.
fn watch(cases: u32, look: impl Fn(&Pair, &mut Dice)) {
    check(cases, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut pair = Pair::new(&script.config);
        for act in &script.acts {
            pair.apply(&act.edits);
            pair.run(act.ticks.min(20));
            look(&pair, &mut dice);
        }
    });
}

#[test]
fn the_tiles_in_view_have_the_models_shapes_and_speeds() {
    watch(100, |Pair { world, model, .. }, _| {
        let (layout, shown) = (model.layout(), tiles(world, Rect::EVERYWHERE));
        assert!(shown.iter().map(|it| it.tile).eq(layout.tiles()), "{shown:?}");
        let list = |sides: Sides| sides.iter().collect::<Vec<Direction>>();
        for it in &shown {
            let (at, part) = layout.part(it.tile).unwrap();
            let pair = |[x, y]: [u16; 2]| (i32::from(x), i32::from(y));
            assert_eq!(it.figure(), layout.figure(it.tile), "{it:?}");
            assert_eq!(pair(it.size), part.size(), "{it:?}");
            assert_eq!(pair(it.offset), (it.tile.x - at.x, it.tile.y - at.y), "{it:?}");
            assert_eq!(it.power, (layout.level_at(at) as f64 / FULL_POWER as f64) as f32, "{it:?}");

            let mut linked =
                [layout.linked_inputs(it.tile), layout.linked_outputs(it.tile)].concat();
            linked.sort();
            assert_eq!(list(it.linked), linked, "{it:?}");
            let sides = match (part, layout.course(it.tile)) {
                (Part::Inserter(it), _) => (vec![], vec![it.facing]),
                (_, Some((from, to))) => (vec![from], vec![to]),
                (_, None) => (layout.inputs(it.tile), layout.outputs(it.tile)),
            };
            assert_eq!(list(it.inputs), sides.0, "{it:?}");
            assert!(sides.1.iter().all(|&side| it.outputs.contains(side)), "{it:?}");
            assert!(layout.is_terminal(at) || list(it.outputs) == sides.1, "{it:?}");
        }
        let rate = f64::from(world.config().tick_rate);
        for piece in model.chains().iter().flat_map(|chain| &chain.pieces) {
            let it = shown[shown.partition_point(|it| it.tile < piece.tile)];
            assert_eq!(it.speed, (piece.speed as f64 * rate / TILE as f64) as f32, "{it:?}");
        }
    });
}

#[test]
fn a_rectangle_shows_the_tiles_that_it_overlaps() {
    watch(60, |Pair { world, model, .. }, dice| {
        let Some(near) = dice.choose(model.layout().tiles()) else { return };
        let mut margin = || dice.pick(&[0.25, 1.0, 2.5, 40.0]);
        let (x, y) = (f64::from(near.x), f64::from(near.y));
        let (x0, y0, x1, y1) = (x - margin(), y - margin(), x + margin(), y + margin());
        let overlaps = |tile: &Tile| {
            let (x, y) = (f64::from(tile.x), f64::from(tile.y));
            x + 1.0 > x0 && x < x1 && y + 1.0 > y0 && y < y1
        };
        let shown = tiles(world, Rect::new(x0, y0, x1, y1).unwrap());
        let expected: Vec<Tile> = model.layout().tiles().filter(overlaps).collect();
        assert_eq!(shown.iter().map(|it| it.tile).collect::<Vec<_>>(), expected);
    });
}

#[test]
fn a_summary_counts_the_tiles_and_items_of_its_chunk() {
    watch(100, |Pair { world, model, .. }, _| {
        let start = |at: i32| at - at.rem_euclid(ChunkSummary::SIDE);
        let corner = |tile: Tile| Tile::new(start(tile.x), start(tile.y));
        let mut chunks = BTreeMap::<Tile, (u16, Vec<_>)>::new();
        model.layout().tiles().for_each(|tile| chunks.entry(corner(tile)).or_default().0 += 1);
        for chain in model.chains() {
            for rider in &chain.items {
                chunks.get_mut(&corner(chain.piece_at(rider.at).tile)).unwrap().1.push(*rider);
            }
        }
        let mut summaries = Vec::new();
        world.summarise(Rect::EVERYWHERE, &mut summaries);
        summaries.sort_unstable_by_key(|it| it.corner);
        assert!(summaries.iter().map(|it| &it.corner).eq(chunks.keys()), "{summaries:?}");
        for (summary, (tiles, riders)) in summaries.iter().zip(chunks.values()) {
            let items = riders.iter().map(|it| it.count).sum();
            assert_eq!((summary.tiles, summary.items as usize), (*tiles, items));
            let held = riders.iter().filter(|it| it.stage != Stage::Riding).count().min(1) as u32;
            assert!((held..=summary.items).contains(&summary.queued), "{summary:?}");
            let has_kind = riders.iter().any(|it| it.item.kind() == summary.kind);
            assert!(has_kind || (riders.is_empty() && summary.kind.0 == 0), "{summary:?}");
        }
    });
}

#[test]
fn picking_finds_the_nearest_item_in_view_within_the_radius_and_can_take_it() {
    watch(60, |Pair { world, .. }, dice| {
        let fraction = dice.fraction() as f32;
        let all = view(world, Rect::EVERYWHERE, fraction);
        for _ in 0..5 {
            let Some(near) = dice.choose(&all) else { return };
            let aside = dice.pick(&[0.0, 0.3, 2.0]);
            let [x, y] = near.position().map(|at| at + aside * (dice.fraction() - 0.5));
            let radius = dice.pick(&[0.0, 0.1, 0.5, 50.0]);
            let square = |it: &VisibleItem| {
                let [east, south] = it.position();
                (east - x) * (east - x) + (south - y) * (south - y)
            };
            let nearest = all.iter().map(square).min_by(f64::total_cmp);
            let picked = world.pick([x, y], radius, fraction);
            if let Some(picked) = picked {
                let (mut world, VisibleItem { kind, payload, .. }) = (world.clone(), picked.drawn);
                let item = Item::new(kind).with_payload(payload);
                assert_eq!(world.items_on(picked.tile)[picked.index as usize], item);
                let before = items_in_view(&world, fraction);
                let taken = world.apply(&[picked.take()]).unwrap().displaced;
                assert_eq!(taken.iter().map(|it| it.item).collect::<Vec<_>>(), [item]);
                assert_eq!(items_in_view(&world, fraction), before - 1);
                world.step_by(3);
            }
            let picked = picked.map(|it| it.drawn);
            assert_eq!(picked.as_ref().map(square), nearest.filter(|&it| it <= radius * radius));
            assert!(picked.is_none_or(|it| all.contains(&it)), "{picked:?} is not in view");
        }
    });
}

fn items_in_view(world: &World, fraction: f32) -> u32 {
    let mut stacks = Vec::new();
    world.view_stacks(Rect::EVERYWHERE, fraction, &mut stacks);
    stacks.iter().map(|it| u32::from(it.count)).sum()
}
