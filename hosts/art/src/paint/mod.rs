//! From a world to a scene.

mod belts;
mod buildings;
mod free;
mod inserters;
mod levels;
mod overlay;
mod routing;

use std::collections::HashMap;

use beltwork::{
    Config, Curve, Diagnostic, Direction, Figure, Part, Rect, Tile, VisibleArm, VisibleItem3,
    VisibleStack, VisibleTile, World,
};

use self::levels::Levels;
use crate::camera::Camera;
use crate::colour::GRID;
use crate::looks::{Looks, item_size};
use crate::scene::{Scene, Spot};

/// Below this many pixels to a tile, fine marks would be noise, and are left out.
const FINE: f32 = 10.0;

/// An arm is drawn if its inserter is within this many tiles of the picture.
const ARM_MARGIN: f64 = 4.0;

/// Draws worlds close up. It keeps its buffers from frame to frame.
///
/// A frame is [`Painter::look`], which is all that asks the engine for views, and then
/// [`Painter::paint`].
#[derive(Debug, Default)]
pub struct Painter {
    tiles: Vec<VisibleTile>,
    items: Vec<VisibleStack>,
    arms: Vec<VisibleArm>,
    /// The entrances of the links whose paths are in view.
    bridges: Vec<Tile>,
    /// The items on those paths, or in a free-form world.
    raised_items: Vec<VisibleItem3>,
    levels: Levels,
    /// The game time that they were seen at, in seconds.
    seconds: f64,
}

/// What the drawing of every part in a frame shares.
struct Brush<'a, W = World> {
    scene: &'a mut Scene,
    world: &'a W,
    looks: &'a Looks,
    camera: &'a Camera,
    seconds: f64,
    opacity: f32,
}

impl<W> Brush<'_, W> {
    fn on(&self, tile: Tile) -> Spot {
        Spot::on(tile, self.camera).faded(self.opacity)
    }

    fn is_fine(&self) -> bool {
        self.camera.scale as f32 >= FINE
    }

    /// How far something that cycles so many times a second is through its cycle.
    fn phase(&self, cycles_a_second: f32) -> f32 {
        (self.seconds * f64::from(cycles_a_second)).rem_euclid(1.0) as f32
    }
}

impl Painter {
    /// Finds what a camera sees, a `fraction` of the way from the last tick to this one.
    pub fn look(&mut self, world: &World, camera: &Camera, fraction: f32) {
        // Chutes and inserters reach into the next tile.
        world.view_tiles(camera.rect(1.0), &mut self.tiles);
        world.view_stacks(camera.rect(0.5), fraction, &mut self.items);
        world.view_arms(camera.rect(ARM_MARGIN), fraction, &mut self.arms);
        world.links_near(camera.bounds(1.0), &mut self.bridges);
        world.view_links(camera.bounds(0.5), fraction, &mut self.raised_items);
        self.seconds = game_seconds(world.tick(), fraction, world.config());
    }

    /// Takes just these tiles, and no items, as for a preview.
    pub fn look_at(&mut self, world: &World, tiles: &[Tile], seconds: f64) {
        world.view_each_tile(tiles, &mut self.tiles);
        self.items.clear();
        self.bridges.clear();
        self.raised_items.clear();
        self.arms.clear();
        let mut on_tile = Vec::new();
        for tile in self.tiles.iter().filter(|it| it.figure() == Figure::Inserter) {
            let [x, y] = [tile.tile.x, tile.tile.y].map(f64::from);
            let rect = Rect::new(x, y, x + 1.0, y + 1.0).expect("a tile's corners are finite");
            world.view_arms(rect, 1.0, &mut on_tile);
            self.arms.append(&mut on_tile);
        }
        self.seconds = seconds;
    }

    /// How many items were seen, with a stack as one.
    pub fn items(&self) -> usize {
        self.items.len() + self.raised_items.len()
    }

    /// Adds the lines between tiles, if the camera is close.
    pub fn grid(scene: &mut Scene, camera: &Camera) {
        if (camera.scale as f32) < FINE {
            return;
        }
        let [width, height] = camera.size;
        let [columns, rows] = [0, 1].map(|axis| {
            let first = camera.origin[axis].ceil();
            let lines = (0..).map(move |n| camera.pixel([first + f64::from(n); 2])[axis].round());
            lines.take_while(move |&pixel| pixel < camera.size[axis])
        });
        columns.for_each(|x| scene.fill([x, 0.0], [x + 1.0, height], GRID));
        rows.for_each(|y| scene.fill([0.0, y], [width, y + 1.0], GRID));
    }

    /// Adds what was seen to a scene.
    pub fn paint(
        &mut self,
        scene: &mut Scene,
        world: &World,
        looks: &Looks,
        camera: &Camera,
        style: Style,
    ) {
        let (seconds, opacity) = (self.seconds, style.opacity);
        let brush = &mut Brush { scene, world, looks, camera, seconds, opacity };
        self.tiles.sort_unstable_by_key(|it| it.tile);
        self.arms.sort_unstable_by_key(|it| it.tile);
        // Tiny items are many to sort, and their overlaps cannot be seen.
        if brush.is_fine() {
            self.sort_items();
        }

        self.tiles.iter().for_each(|tile| belts::surface(brush, tile));
        if style.overlay.is_some() {
            self.tiles.iter().for_each(|tile| overlay::chains(brush, tile));
        }
        if brush.is_fine() {
            self.tiles.iter().for_each(|tile| belts::marks(brush, tile));
        }
        // Under the overlay, items are small enough to show the colour of a packed chain.
        self.paint_items(brush, if style.overlay.is_some() { 0.6 } else { 1.0 });
        self.tiles.iter().for_each(|tile| buildings::chutes(brush, tile));
        for tile in self.tiles.iter().filter(|tile| is_first_in_view(tile, &self.tiles)) {
            routing::cover(brush, tile);
            buildings::building(brush, tile);
        }
        let bases = || self.tiles.iter().filter(|tile| tile.figure() == Figure::Inserter);
        bases().for_each(|tile| inserters::base(brush, tile));
        self.arms.iter().for_each(|arm| inserters::arm(brush, arm));
        bases().for_each(|tile| inserters::signs(brush, tile));
        self.paint_bridges(brush);
        self.tiles.iter().for_each(|tile| routing::link_end(brush, tile));
        if let Some(oddities) = style.overlay {
            self.tiles.iter().for_each(|tile| overlay::signs(brush, tile, oddities));
        }
    }

    /// Views come in no set order, and overlapping items would flicker if theirs changed.
    pub(crate) fn sort_items(&mut self) {
        self.items.sort_unstable_by_key(|it| (it.tile, it.offset.map(f32::to_bits), it.kind));
    }

    fn paint_bridges(&mut self, brush: &mut Brush) {
        let world = brush.world;
        for &entrance in &self.bridges {
            let Some((_, part @ Part::Link(link))) = world.part(entrance) else { continue };
            let [x, y] = [entrance.x, entrance.y].map(|it| f64::from(it) + 0.5);
            let points = link.get_path().map(Curve::flattened).unwrap_or_default();
            let points = Vec::from_iter(points.iter().map(|it| [x + it[0], y + it[1], it[2]]));
            let level = part.power_group().map_or(1.0, |group| world.power(group));
            self.levels.belt(brush, &points, world.config(), (link.get_speed(), level));
        }
        self.levels.items(brush, &mut self.raised_items, world.config());
        self.levels.flatten(brush.scene);
    }

    fn paint_items(&self, brush: &mut Brush, share: f32) {
        let hoods: HashMap<Tile, Direction> =
            self.tiles.iter().filter_map(|it| Some((it.tile, routing::buried_side(it)?))).collect();
        let size = share * item_size(brush.world.config());
        for item in &self.items {
            // The engine draws an item up to the edge of this tile, where half would stick out.
            if hoods.get(&item.tile).is_some_and(|&side| towards(item, side) > 0.15) {
                continue;
            }
            let at =
                Spot::new(brush.camera.pixel(item.item().position()), brush.camera.scale as f32);
            brush.looks.of(item.kind).draw_pile(
                brush.scene,
                at.turned(item.heading),
                size,
                item.count,
            );
        }
    }
}

/// How a world is painted.
#[derive(Clone, Copy, Debug)]
pub struct Style<'a> {
    /// From 0 to 1.
    pub opacity: f32,
    /// With the world's [diagnostics](World::diagnostics), chains are coloured, and connectors and
    /// oddities are marked.
    pub overlay: Option<&'a [Diagnostic]>,
}

impl Default for Style<'_> {
    fn default() -> Self {
        Self { opacity: 1.0, overlay: None }
    }
}

fn game_seconds(tick: u64, fraction: f32, config: &Config) -> f64 {
    (tick as f64 + f64::from(fraction) - 1.0) / f64::from(config.tick_rate)
}

/// A part is drawn once, even if its north-west tile is out of view. `tiles` is in reading order.
fn is_first_in_view(tile: &VisibleTile, tiles: &[VisibleTile]) -> bool {
    let mut sides = tile.offset.into_iter().zip([Direction::West, Direction::North]);
    sides.all(|(offset, side)| {
        offset == 0 || tiles.binary_search_by_key(&tile.tile.neighbour(side), |it| it.tile).is_err()
    })
}

/// The centre of the part that a tile is of, and its size.
fn footprint(brush: &Brush, tile: &VisibleTile) -> (Spot, [f32; 2]) {
    let size = tile.size.map(f32::from);
    let [east, south] = [0, 1].map(|axis| (size[axis] - 1.0) / 2.0 - f32::from(tile.offset[axis]));
    (brush.on(tile.tile).moved(east, south), size)
}

/// How far an item is from its tile's centre, towards one side.
fn towards(item: &VisibleStack, side: Direction) -> f32 {
    let ((x, y), [east, south]) = (side.offset(), item.offset);
    x as f32 * (east - 0.5) + y as f32 * (south - 0.5)
}
