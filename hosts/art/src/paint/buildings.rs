//! Sources, sinks and machines.

use std::f32::consts::TAU;

use beltwork::{
    Activity, Assembler, Direction, Figure, Kind, MachineStatus, Part, Storage, Store, Transform,
    Transformer, VisibleTile,
};

use super::belts::Course;
use super::{Brush, footprint};
use crate::colour::{BLUE, Colour, GREEN, INK, ORANGE, PINK, RED, STEEL, TEAL, WHITE, YELLOW};
use crate::scene::Spot;
use crate::sprites::Sprite;

/// The part on a tile and its colour, if it is a building.
fn building_on<'a>(brush: &Brush<'a>, tile: &VisibleTile) -> Option<(&'a Part, Colour)> {
    let figures = [Figure::Source, Figure::Sink, Figure::Station, Figure::Processor];
    let (_, part) = figures.contains(&tile.figure()).then(|| brush.world.part(tile.tile))??;
    Some((part, colour_of(part)))
}

fn colour_of(part: &Part) -> Colour {
    match part {
        Part::Source(_) => GREEN,
        Part::Sink(_) => RED,
        _ if part.machine::<Transformer>().is_some() => ORANGE,
        _ if part.machine::<Storage>().is_some() => TEAL,
        _ if part.machine::<Assembler>().is_some() => BLUE,
        _ => PINK,
    }
}

/// What a building shows of the way that it stands now.
pub struct Readings<'a> {
    pub store: Option<&'a Store>,
    pub activity: Option<Activity>,
    pub assembler: Option<&'a Assembler>,
    pub power: f32,
}

/// Items come and go at a building's edge, so the belts there are roofed over.
pub fn chutes(brush: &mut Brush, tile: &VisibleTile) {
    let Some((_, colour)) = building_on(brush, tile) else { return };
    if Course::of(tile).is_none() {
        for side in tile.linked.iter() {
            let mouth = brush.on(tile.tile).facing(side).moved(0.5, 0.0);
            brush.scene.sprite(mouth, Sprite::Chute, 1.0, colour);
        }
    }
}

pub fn building(brush: &mut Brush, tile: &VisibleTile) {
    let Some((part, _)) = building_on(brush, tile) else { return };
    let ((centre, size), world) = (footprint(brush, tile), brush.world);
    let (store, activity, assembler) =
        (world.store(tile.tile), world.activity(tile.tile), world.machine(tile.tile));
    facade(brush, part, &Readings { store, activity, assembler, power: tile.power }, centre, size);
    if brush.is_fine() {
        exits(brush, tile, part);
        power_sign(brush, tile.power, centre);
    }
}

/// A building's casing and its face.
pub fn facade<W>(
    brush: &mut Brush<W>,
    part: &Part,
    readings: &Readings,
    centre: Spot,
    size: [f32; 2],
) {
    let colour = colour_of(part);
    casing(brush, centre, size.map(|tiles| tiles - 0.03), colour);
    if !brush.is_fine() {
        return;
    }
    // From here on, lengths are shares of the face.
    let face = centre.scaled((size[0].min(size[1]) * 0.8 - 0.1).min(4.0));
    brush.scene.slab(face, [1.0; 2], 0.18, INK.mixed(colour, 0.16));
    match part {
        Part::Source(source) => {
            let kinds = source.get_items().iter().map(|item| item.kind());
            display(brush, face, kinds, 0.85);
        }
        Part::Sink(_) => brush.scene.sprite(face, Sprite::Tray, 0.66, RED.mixed(WHITE, 0.55)),
        _ => machine(brush, readings, part, face),
    }
}

/// A box that stands on the ground, lit from above.
pub fn casing<W>(brush: &mut Brush<W>, at: Spot, size: [f32; 2], colour: Colour) {
    if !brush.is_fine() {
        return brush.scene.slab(at, size, 0.0, colour);
    }
    let inset = |by: f32| size.map(|tiles| tiles - 2.0 * by);
    brush.scene.slab(at.nudged(0.05, 0.08), size, 0.18, INK.faded(0.4));
    brush.scene.slab(at, size, 0.16, INK);
    brush.scene.slab(at, inset(0.025), 0.14, colour.mixed(INK, 0.3));
    brush.scene.slab(at.nudged(-0.012, -0.018), inset(0.045), 0.12, colour);
}

pub fn power_sign<W>(brush: &mut Brush<W>, power: f32, at: Spot) {
    if power == 0.0 {
        brush.scene.sprite(at.facing(Direction::East), Sprite::Bolt, 0.55, WHITE);
    }
}

fn machine<W>(brush: &mut Brush<W>, readings: &Readings, part: &Part, face: Spot) {
    let Readings { store, activity, power, .. } = *readings;
    let spun = |turns_a_second: f32| face.turned(TAU * brush.phase(turns_a_second * power));
    if let Some(transformer) = part.machine::<Transformer>() {
        let does = |what: fn(&Transform) -> bool| transformer.get_transforms().iter().any(what);
        let (at, sprite, size) = if does(|it| matches!(it, Transform::Sell(_))) {
            (face, Sprite::Coin, 0.8)
        } else if does(|it| matches!(it, Transform::Destroy)) {
            (face, Sprite::Cancel, 0.7)
        } else {
            (spun(0.75), Sprite::Saw, 0.92)
        };
        brush.scene.sprite(at, sprite, size, WHITE);
    } else if let Some(assembler) = part.machine::<Assembler>() {
        let at = if store.is_some_and(Store::alarm_is_set) { spun(0.25) } else { face };
        brush.scene.sprite(at, Sprite::Cog, 0.94, BLUE.mixed(WHITE, 0.45));
        let recipe = readings.assembler.unwrap_or(assembler).current_recipe();
        display(brush, face, recipe.get_makes().iter().map(|(item, _)| item.kind()), 0.5);
        gauge(brush, activity, face);
    } else if let Some((storage, store)) = part.machine::<Storage>().zip(store) {
        shelves(brush, face, store.held() as f64 / storage.get_capacity() as f64);
    } else {
        brush.scene.sprite(face, Sprite::Ring, 0.7, STEEL);
        brush.scene.sprite(face, Sprite::Disc, 0.26, PINK);
        gauge(brush, activity, face);
    }
}

/// A bar along the bottom of a machine's face. It is green and grows during a craft, red while the
/// machine is short of something, and yellow while its output is full.
fn gauge<W>(brush: &mut Brush<W>, activity: Option<Activity>, face: Spot) {
    let Some(activity) = activity else { return };
    let (share, colour) = match activity.status {
        MachineStatus::Working => (activity.progress, GREEN),
        MachineStatus::NoPower => (activity.progress, STEEL),
        MachineStatus::ShortOf(_) => (1.0, RED),
        MachineStatus::OutputFull => (1.0, YELLOW),
        _ => return,
    };
    let bar = face.moved(0.0, 0.47);
    brush.scene.slab(bar, [0.92, 0.15], 0.0, INK);
    brush.scene.slab(bar.moved(0.43 * (share - 1.0), 0.0), [0.86 * share, 0.09], 0.0, colour);
}

/// Nine boxes, which light up from the bottom as a storage fills.
fn shelves<W>(brush: &mut Brush<W>, face: Spot, fullness: f64) {
    for place in 0..9u8 {
        let [column, row] = [place % 3, place / 3].map(|it| (f32::from(it) - 1.0) * 0.28);
        let is_lit = f64::from(place) < fullness * 9.0;
        let colour = if is_lit { TEAL.mixed(WHITE, 0.5) } else { TEAL.mixed(INK, 0.62) };
        brush.scene.slab(face.moved(column, -row), [0.22; 2], 0.04, colour);
    }
}

/// The first two kinds that differ.
fn display<W>(brush: &mut Brush<W>, face: Spot, mut kinds: impl Iterator<Item = Kind>, size: f32) {
    let Some(first) = kinds.next() else { return };
    let mut draw = |kind, across: f32, share: f32| {
        brush.looks.of(kind).draw(brush.scene, face.moved(across * size, 0.0), size * share);
    };
    match kinds.take(16).find(|&kind| kind != first) {
        Some(second) => {
            draw(first, -0.24, 0.8);
            draw(second, 0.22, 0.8);
        }
        None => draw(first, 0.0, 1.0),
    }
}

/// Arrows at the ways out, which show a part's facing before it has any belts.
fn exits(brush: &mut Brush, tile: &VisibleTile, part: &Part) {
    let [east, south] = tile.offset.map(|it| -f32::from(it));
    let corner = brush.on(tile.tile).moved(east, south);
    let mut mark = |at: Spot, side| {
        brush.scene.sprite(at.facing(side).moved(0.43, 0.0), Sprite::Arrow, 0.19, WHITE);
    };
    match part {
        Part::Station(station) => {
            for &(offset, side) in station.get_exits() {
                mark(corner.moved(offset.x as f32, offset.y as f32), side);
            }
        }
        _ => tile.outputs.iter().for_each(|side| mark(corner, side)),
    }
}
