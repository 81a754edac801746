//! A picture of each tool, drawn from the part that it builds.

use beltwork::{Command, Config, Tile, World};
use beltwork_art::{Camera, Looks, Painter, Scene, Style};

use crate::editor::{Settings, Tool};

/// The tiles from one tool's part to the next.
const PITCH: i32 = 8;

/// The time at which a belt of the first tier has its marks in the middle of its halves.
const MOMENT: f64 = 0.125;

/// A world that has each tool's part in it, in a row.
#[derive(Debug)]
pub struct Icons {
    settings: Settings,
    world: World,
    painter: Painter,
}

impl Icons {
    /// Builds the parts with some settings.
    pub fn new(settings: Settings) -> Self {
        let mut world = World::new(Config::default()).expect("the default is in range");
        let build = |tool: Tool| Command::Build(corner(tool), tool.part(&settings, world.config()));
        let mut commands = Vec::from(Tool::ALL.map(build));
        // A belt looks best with no open ends.
        let (belt, way) = (Tool::Belt.part(&settings, world.config()), settings.facing);
        let ends = [way, way.opposite()].map(|side| corner(Tool::Belt).neighbour(side));
        commands.extend(ends.map(|tile| Command::Build(tile, belt.clone())));
        world.apply(&commands).expect("every tool suits the default");
        Self { settings, world, painter: Painter::default() }
    }

    /// The settings that it was built with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Adds a tool's icon to a scene, so many pixels across and about a pixel.
    pub fn draw(&mut self, scene: &mut Scene, looks: &Looks, tool: Tool, at: [f32; 2], side: f32) {
        let Tile { x: left, .. } = corner(tool);
        let (width, height) = self.world.part(corner(tool)).map_or((1, 1), |it| it.1.size());
        let scale = f64::from(side) / f64::from(width.max(height));
        let middle = [f64::from(left) + f64::from(width) / 2.0, f64::from(height) / 2.0];
        let origin = [0, 1].map(|axis| middle[axis] - f64::from(at[axis]) / scale);
        let tile = |n| Tile::new(left + (n % width) as i32, (n / width) as i32);
        self.painter.look_at(&self.world, &Vec::from_iter((0..width * height).map(tile)), MOMENT);
        let camera = Camera { origin, scale, size: at.map(|it| it + side) };
        self.painter.paint(scene, &self.world, looks, &camera, Style::default());
    }
}

fn corner(tool: Tool) -> Tile {
    Tile::new(tool as i32 * PITCH, 0)
}
