//! Views, and the layouts of their records.

use std::mem::offset_of;

use beltwork::Direction::{East, South, West};
use beltwork::*;

use crate::{COAL, at, belt, row};

#[test]
fn an_item_is_viewed_picked_and_summed_up() {
    let mut world = row([belt(), belt()]);
    world.apply(&[Command::Put(at(1), Item::new(COAL).with_payload(7))]).unwrap();
    let (rect, mut items, mut chunks) = (world.bounds().unwrap(), Vec::new(), Vec::new());
    assert_eq!((rect.edges(), Ok(rect)), ([0_f64, 0.0, 2.0, 1.0], Rect::new(2.0, 1.0, 0.0, 0.0)));

    world.view(rect, 1_f32, &mut items);
    let visible_item: VisibleItem = items[0];
    let VisibleItem { tile, offset, payload, heading, kind, .. } = visible_item;
    assert_eq!((tile, offset, payload, heading, kind), (at(1), [0.5_f32; 2], 7_u64, 0_f32, COAL));
    assert_eq!(visible_item.position(), [1.5_f64, 0.5]);
    assert_eq!(visible_item.position_from(at(2)), [-0.5_f32, 0.5]);

    world.summarise(Rect::EVERYWHERE, &mut chunks);
    assert_eq!(chunks, [ChunkSummary { corner: at(0), items: 1, queued: 0, tiles: 2, kind: COAL }]);
    assert_eq!(ChunkSummary::SIDE, 16_i32);

    let picked: Picked = world.pick([1.4, 0.5], 0.25, 1.0).unwrap();
    assert_eq!((picked.drawn, picked.tile, picked.index), (visible_item, at(1), 0_u32));
    assert_eq!(world.apply(&[picked.take()]).unwrap().displaced.len(), 1);
}

#[test]
fn a_tile_tells_how_to_draw_it() {
    let (world, mut tiles) = (row([belt(), belt()]), Vec::new());
    world.view_tiles(Rect::new(1.0, 0.0, 2.0, 1.0).unwrap(), &mut tiles);
    let VisibleTile { tile, speed, power, size, offset, inputs, outputs, linked, .. } = tiles[0];
    assert_eq!((tile, speed, power, size, offset), (at(1), 2_f32, 1_f32, [1_u16; 2], [0_u16; 2]));
    assert_eq!([inputs, outputs, linked], [West, East, West].map(Sides::only));

    let mut world = world;
    let applied = world.build(at(1), Belt::new(South)).unwrap();
    world.view_each_tile(&applied.reshaped, &mut tiles);
    let visible_tile = tiles.iter().find(|it| it.tile == at(1)).unwrap();
    assert_eq!(visible_tile.figure(), Figure::CurveRight);
    assert_eq!(bytemuck::bytes_of(visible_tile)[27], Figure::CurveRight as u8);
}

#[test]
fn figures_have_the_numbers_that_shaders_know() {
    let figures = [
        Figure::Straight,
        Figure::CurveLeft,
        Figure::CurveRight,
        Figure::Junction,
        Figure::Connector,
        Figure::Processor,
        Figure::Source,
        Figure::Sink,
        Figure::Station,
        Figure::Splitter,
        Figure::TunnelEntrance,
        Figure::TunnelExit,
        Figure::Crossing,
        Figure::Inserter,
    ];
    assert!(figures.into_iter().map(|figure| figure as u8).eq(0..14));
}

#[test]
fn records_have_the_layouts_that_shaders_know() {
    macro_rules! layout {
        ($type:ty: $($field:ident),*) => { (size_of::<$type>(), [$(offset_of!($type, $field)),*]) };
    }
    assert_eq!(layout!(Tile: x, y), (8, [0, 4]));
    assert_eq!(
        layout!(VisibleItem: tile, offset, payload, heading, kind),
        (32, [0, 8, 16, 24, 28])
    );
    assert_eq!(layout!(ChunkSummary: corner, items, queued, tiles, kind), (20, [0, 8, 12, 16, 18]));
    assert_eq!(
        layout!(VisibleTile: tile, speed, power, size, offset, inputs, outputs, linked),
        (28, [0, 8, 12, 16, 20, 24, 25, 26])
    );
}
