//! A free-form world, seen from above.

use beltwork::free::{Handle, Part, World};
use beltwork::{PowerGroup, VisibleArm3};

use super::buildings::{Readings, casing, facade, power_sign};
use super::levels::LAYER;
use super::{ARM_MARGIN, Brush, Painter, game_seconds, inserters};
use crate::camera::Camera;
use crate::colour::{INK, VIOLET};
use crate::looks::{Looks, item_size};
use crate::scene::{Scene, Spot};
use crate::sprites::Sprite;

/// The side of a building and of a connector, in tiles. Belts end under their centres.
const BUILDING: f32 = 1.7;
const CONNECTOR: f32 = 1.3;

impl Painter {
    /// Adds what a camera sees of a free-form world to a scene, a `fraction` of the way from the
    /// last tick to this one. From far away, it has only belts and parts.
    pub fn paint_free(
        &mut self,
        scene: &mut Scene,
        world: &World,
        looks: &Looks,
        camera: &Camera,
        fraction: f32,
    ) {
        let (config, mut handles, mut arms) = (world.config(), Vec::new(), Vec::new());
        self.items.clear();
        self.raised_items.clear();
        world.near(camera.bounds(2.0), &mut handles);
        if camera.shows_items(config) {
            world.view(camera.bounds(0.5), fraction, &mut self.raised_items);
            world.view_arms(camera.bounds(ARM_MARGIN), fraction, &mut arms);
        }
        let seconds = game_seconds(world.tick(), fraction, config);
        let brush = &mut Brush { scene, world, looks, camera, seconds, opacity: 1.0 };
        for handle in handles {
            if let Some(belt) = world.belt(handle) {
                let drive = (belt.get_speed(), level(world, belt.power_group()));
                self.levels.belt(brush, &belt.get_path().flattened(), config, drive);
            } else if let Some(([x, y, z], part)) = world.part(handle) {
                let at = Spot::new(camera.pixel([x, y]), camera.scale as f32);
                self.levels
                    .at(z as f32 + 4.0 * LAYER, brush, |it| paint_part(it, handle, part, at));
            }
        }
        self.levels.items(brush, &mut self.raised_items, config);
        arms.sort_unstable_by_key(|arm| arm.inserter);
        for arm in &arms {
            self.levels
                .at(arm.base[2].max(arm.position[2]) + 5.0 * LAYER, brush, |it| paint_arm(it, arm));
        }
        self.levels.flatten(brush.scene);
    }
}

fn level(world: &World, group: Option<PowerGroup>) -> f64 {
    group.map_or(1.0, |group| world.power(group))
}

fn paint_part(brush: &mut Brush<World>, handle: Handle, part: &Part, at: Spot) {
    let world = brush.world;
    let Some(on_grid) = part.on_grid() else {
        casing(brush, at, [CONNECTOR; 2], VIOLET);
        return brush.scene.sprite(at, Sprite::Ring, 0.6, INK);
    };
    let power = level(world, on_grid.power_group()) as f32;
    if let Part::Inserter(inserter) = part {
        let ends = world.point(handle).zip(world.aim(handle)[1].and_then(|drop| world.point(drop)));
        let angle = ends.map_or(0.0, |(from, to)| (to[1] - from[1]).atan2(to[0] - from[0]));
        inserters::stand(brush, inserter, at.turned(angle as f32));
    } else {
        let (store, activity, assembler) =
            (world.store(handle), world.activity(handle), world.machine(handle));
        facade(brush, &on_grid, &Readings { store, activity, assembler, power }, at, [BUILDING; 2]);
    }
    power_sign(brush, power, at);
}

fn paint_arm(brush: &mut Brush<World>, arm: &VisibleArm3) {
    let Some((_, Part::Inserter(inserter))) = brush.world.part(arm.inserter) else { return };
    let (scale, [east, south]) =
        (brush.camera.scale as f32, [0, 1].map(|axis| arm.position[axis] - arm.base[axis]));
    let pivot =
        Spot::new([arm.base[0] * scale, arm.base[1] * scale], scale).turned(south.atan2(east));
    // An arm may be of any length, and a sprite may not.
    let reach = east.hypot(south).min(16.0);
    inserters::limb(
        brush,
        inserter,
        (pivot, reach),
        (arm.kind, arm.count),
        item_size(brush.world.config()),
    );
}
