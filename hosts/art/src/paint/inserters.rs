//! Inserters: a base that stays, and an arm that swings with what it holds.

use beltwork::{Inserter, Kind, Part, VisibleArm, VisibleTile};

use super::buildings::power_sign;
use super::{Brush, routing};
use crate::colour::{Colour, GREEN, RED, YELLOW};
use crate::looks::item_size;
use crate::scene::Spot;
use crate::sprites::Sprite;

/// The hand stops this many tiles short of the centre of its tile, so that what it is about to take
/// can be seen.
const SHORT: f32 = 0.2;

/// Draws the base of the inserter on a tile, if there is one. An instant inserter is drawn whole,
/// as an arrow that stands still.
pub fn base(brush: &mut Brush, tile: &VisibleTile) {
    let Some((_, Part::Inserter(inserter))) = brush.world.part(tile.tile) else { return };
    let [_, drop] = inserter.ends();
    stand(brush, inserter, brush.on(tile.tile).turned((drop.y as f32).atan2(drop.x as f32)));
}

/// The base, at a spot that faces the drop.
pub fn stand<W>(brush: &mut Brush<W>, inserter: &Inserter, at: Spot) {
    match inserter.get_swing() {
        Some(_) => brush.scene.sprite(at, Sprite::Turntable, 1.0, tint(inserter)),
        None => brush.scene.sprite(at, Sprite::Arm, 1.4, tint(inserter)),
    }
}

/// Draws a swinging inserter's arm, and the items in its hand.
pub fn arm(brush: &mut Brush, arm: &VisibleArm) {
    let Some((_, Part::Inserter(inserter))) = brush.world.part(arm.tile) else { return };
    let (pivot, size) = (brush.on(arm.tile).turned(arm.angle), item_size(brush.world.config()));
    limb(brush, inserter, (pivot, arm.reach), (arm.kind, arm.count), size);
}

/// The arm, from a pivot that faces its hand. `size` is that of the items that it holds.
pub fn limb<W>(
    brush: &mut Brush<W>,
    inserter: &Inserter,
    (pivot, reach): (Spot, f32),
    (kind, count): (Kind, u8),
    size: f32,
) {
    if inserter.get_swing().is_none() {
        return;
    }
    let length = reach - SHORT;
    let (hand, tint) = (pivot.moved(length, 0.0), tint(inserter));
    let rod = (length - 0.2).max(0.0);
    brush.scene.stretched(pivot.moved(rod / 2.0, 0.0), Sprite::Rod, [rod, 0.2], tint);
    brush.looks.of(kind).draw_pile(brush.scene, hand, size, count.into());
    brush.scene.sprite(hand, Sprite::Claw, 0.56, tint);
    brush.scene.sprite(pivot, Sprite::Pivot, 0.32, tint);
}

/// Draws what must not be hidden by an arm: the first kind that is allowed, and a lack of power.
pub fn signs(brush: &mut Brush, tile: &VisibleTile) {
    let Some((_, Part::Inserter(inserter))) = brush.world.part(tile.tile) else { return };
    let at = brush.on(tile.tile);
    let listed = || inserter.get_any_of().and_then(<[Kind]>::first).copied();
    if let Some(kind) = inserter.get_only().or_else(listed) {
        routing::window(brush, at, kind, 0.48);
    }
    power_sign(brush, tile.power, at);
}

/// Green for a hand of several items, red for a long arm, and otherwise yellow.
fn tint(inserter: &Inserter) -> Colour {
    let is_long = inserter.ends().iter().any(|end| end.x.abs().max(end.y.abs()) > 1);
    match (inserter.get_hand(), is_long) {
        (2.., _) => GREEN,
        (_, true) => RED,
        (_, false) => YELLOW,
    }
}
