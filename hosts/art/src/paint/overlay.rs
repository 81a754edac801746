//! What the engine makes of a layout: its chains, its connectors and its oddities.

use beltwork::{Chain, Diagnostic, Figure, Lane, VisibleTile};

use super::belts::Course;
use super::{Brush, footprint};
use crate::colour::{ASSORTED, Colour, RUBBER, WHITE};
use crate::sprites::{BED, Sprite};

pub fn chains(brush: &mut Brush, tile: &VisibleTile) {
    let (Some(course), at) = (Course::of(tile), brush.on(tile.tile)) else { return };
    for (chain, _) in brush.world.chains_at(tile.tile) {
        let colour = RUBBER.mixed(colour_of(&chain), 0.7);
        match (course, chain.lane()) {
            (Course::Curve(way), lane) => {
                let inner =
                    if tile.figure() == Figure::CurveRight { Lane::Right } else { Lane::Left };
                let half = |lane| if lane == inner { Sprite::InnerBend } else { Sprite::OuterBend };
                brush.scene.sprite(at.facing(way), lane.map_or(Sprite::Bend, half), 1.0, colour);
            }
            (_, lane) => {
                let Some(way) = tile.outputs.iter().next() else { return };
                let (right, width) = match lane {
                    None => (0.0, 2.0 * BED),
                    Some(Lane::Left) => (-BED / 2.0, BED),
                    Some(Lane::Right) => (BED / 2.0, BED),
                };
                brush.scene.slab(at.facing(way).moved(0.0, right), [1.0, width], 0.0, colour);
            }
        }
    }
}

/// `oddities` is in reading order.
pub fn signs(brush: &mut Brush, tile: &VisibleTile, oddities: &[Diagnostic]) {
    let is_tunnel = matches!(tile.figure(), Figure::TunnelEntrance | Figure::TunnelExit);
    let is_connector =
        matches!(tile.figure(), Figure::Junction | Figure::Connector | Figure::Splitter)
            || is_tunnel && matches!(Course::of(tile), Some(Course::Deck));
    if is_connector && tile.offset == [0, 0] {
        let (centre, _) = footprint(brush, tile);
        brush.scene.sprite(centre, Sprite::Ring, 1.0, WHITE);
    }
    if oddities.binary_search_by_key(&tile.tile, |it| it.tile).is_ok() {
        // It stays large enough to find when tiles are not.
        let size = (14.0 / brush.camera.scale as f32).max(0.7);
        brush.scene.sprite(brush.on(tile.tile), Sprite::Warning, size, WHITE);
    }
}

/// By where it starts, so that an edit elsewhere does not recolour it. The weights keep the lanes
/// of a belt, and the chains that start round one connector, unlike.
fn colour_of(chain: &Chain) -> Colour {
    let (start, lane) = (chain.first_tile(), i64::from(chain.lane() == Some(Lane::Right)));
    let mix = i64::from(start.x) * 3 + i64::from(start.y) * 7 + chain.heading() as i64 + lane * 5;
    ASSORTED[mix.rem_euclid(ASSORTED.len() as i64) as usize]
}
