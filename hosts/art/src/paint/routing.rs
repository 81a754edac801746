//! What stands over the belts of connectors, splitters, tunnels, links and crossings.

use beltwork::{Direction, Figure, Half, Kind, Part, VisibleTile};

use super::buildings::casing;
use super::{Brush, belts, footprint};
use crate::colour::{INK, RAIL, STEEL, VIOLET, WHITE, YELLOW};
use crate::scene::Spot;
use crate::sprites::Sprite;

/// The side on which an end of a tunnel or a link goes out of sight.
pub fn buried_side(tile: &VisibleTile) -> Option<Direction> {
    match tile.figure() {
        Figure::TunnelEntrance | Figure::LinkEntrance => tile.outputs.iter().next(),
        Figure::TunnelExit | Figure::LinkExit => {
            tile.outputs.iter().next().map(Direction::opposite)
        }
        _ => None,
    }
}

pub fn cover(brush: &mut Brush, tile: &VisibleTile) {
    let (at, _) = footprint(brush, tile);
    match (tile.figure(), tile.outputs.iter().next()) {
        (Figure::Connector, _) => connector(brush, tile, at),
        (Figure::Splitter, Some(way)) => splitter(brush, tile, at.facing(way)),
        (Figure::Crossing, _) => {
            casing(brush, at, [0.88; 2], RAIL);
            for size in [[0.52, 0.06], [0.06, 0.52]] {
                brush.scene.slab(at, size, 0.0, STEEL);
            }
            arrows(brush, tile, at, 0.25);
        }
        (Figure::TunnelEntrance | Figure::TunnelExit, Some(way)) => {
            let hood = at.facing(buried_side(tile).unwrap_or(way));
            brush.scene.sprite(hood, Sprite::Hood, 1.0, belts::tier(brush, tile));
            brush.scene.sprite(hood.moved(0.14, 0.0).facing(way), Sprite::Arrow, 0.36, INK);
        }
        _ => {}
    }
}

/// An end of a link is a tower, which also covers the end of its bridge.
pub fn link_end(brush: &mut Brush, tile: &VisibleTile) {
    let is_link = matches!(tile.figure(), Figure::LinkEntrance | Figure::LinkExit);
    if let Some(way) = tile.outputs.iter().next().filter(|_| is_link) {
        let (at, colour) = (brush.on(tile.tile), belts::tier(brush, tile));
        casing(brush, at, [0.92; 2], colour);
        let is_entrance = tile.figure() == Figure::LinkEntrance;
        brush.scene.sprite(at, if is_entrance { Sprite::Disc } else { Sprite::Ring }, 0.68, INK);
        brush.scene.sprite(
            at.facing(way),
            Sprite::Arrow,
            0.32,
            if is_entrance { colour } else { INK },
        );
    }
}

fn connector(brush: &mut Brush, tile: &VisibleTile, at: Spot) {
    casing(brush, at, [0.88; 2], VIOLET);
    arrows(brush, tile, at, 0.29);
    if let Some((_, Part::Connector(connector))) = brush.world.part(tile.tile)
        && let Some((kind, side)) = connector.get_filter().next()
    {
        window(brush, at.facing(side).moved(-0.04, 0.0), kind, 0.46);
    }
}

fn splitter(brush: &mut Brush, tile: &VisibleTile, at: Spot) {
    let Some((_, Part::Splitter(splitter))) = brush.world.part(tile.tile) else { return };
    casing(brush, at, [0.82, 1.96], VIOLET);
    brush.scene.slab(at, [0.5, 0.07], 0.03, INK.faded(0.4));
    for (half, right) in [(Half::Left, -0.5), (Half::Right, 0.5)] {
        let centre = at.moved(0.0, right);
        if let Some((kind, _)) = splitter.get_filter().find(|&(_, output)| output == half) {
            window(brush, centre, kind, 0.58);
        } else {
            let tint = if splitter.get_prefer_out() == Some(half) { YELLOW } else { WHITE };
            brush.scene.sprite(centre, Sprite::Arrow, 0.4, tint);
        }
    }
}

/// Shows the kind that a filter is for.
pub fn window<W>(brush: &mut Brush<W>, at: Spot, kind: Kind, size: f32) {
    brush.scene.sprite(at, Sprite::Disc, size, INK);
    brush.looks.of(kind).draw(brush.scene, at.facing(Direction::East), size * 0.85);
}

fn arrows(brush: &mut Brush, tile: &VisibleTile, at: Spot, distance: f32) {
    for side in tile.outputs.iter() {
        brush.scene.sprite(at.facing(side).moved(distance, 0.0), Sprite::Arrow, 0.22, WHITE);
    }
}
