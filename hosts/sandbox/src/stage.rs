//! The world, as a close-up or as a map, and the marks that are made on it.

use beltwork::{Command, Diagnostic, Rect, Tile};
use beltwork_art::colour::{BLUE, RED, WHITE, YELLOW};
use beltwork_art::{Camera, Colour, Map, Painter, Scene, Spot, Sprite, Style};
use web_time::Instant;

use crate::editor::{Ghost, Plan};
use crate::hover::Hover;
use crate::input::Action;
use crate::sandbox::Sandbox;
use crate::timings::{Lease, Timings};

/// Draws one sandbox. It keeps what is dear to work out from frame to frame.
#[derive(Debug, Default)]
pub struct Stage {
    painter: Painter,
    /// How many items the world has. Counting them visits every chain.
    census: Option<(u64, Lease)>,
    /// The marks on a previewed belt move with real time since this, even while the world is
    /// paused.
    start: Option<Instant>,
    cache: Cache,
}

/// What holds until the layout changes.
#[derive(Debug, Default)]
struct Cache {
    revision: u64,
    map: Map,
    survey: Option<Survey>,
    oddities: Option<Vec<Diagnostic>>,
    plan: Plan,
    ghost: Option<Ghost>,
}

/// What the map was last made of.
#[derive(Debug)]
struct Survey {
    rect: Rect,
    cell: i64,
    lease: Lease,
}

/// How a frame shows the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawn {
    /// The scene has the parts, and so many items.
    CloseUp(usize),
    /// The host draws [`Stage::map`] under the scene.
    Map {
        /// Whether its pixels have changed since the last frame.
        is_new: bool,
    },
}

impl Stage {
    /// Adds a frame to a scene, which is to be drawn on the colour of the ground.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        sandbox: &Sandbox,
        hover: Option<&Hover>,
        timings: &mut Timings,
    ) -> Drawn {
        if self.cache.revision != sandbox.revision() {
            self.cache = Cache { revision: sandbox.revision(), ..Cache::default() };
        }
        let camera = sandbox.camera();
        if let Some(free) = sandbox.free() {
            let (start, fraction) = (Instant::now(), sandbox.clock().fraction());
            self.painter.paint_free(scene, free.world(), sandbox.looks(), camera, fraction);
            timings.view.note(Some(start.elapsed()));
            return Drawn::CloseUp(self.painter.items());
        }
        let drawn = match camera.shows_items(sandbox.world().config()) {
            true => self.close_up(scene, sandbox, timings),
            false => self.survey(sandbox, timings),
        };
        hover.into_iter().for_each(|hover| highlight(scene, sandbox, hover));
        self.preview(scene, sandbox);
        if let Some(corners) = sandbox.editor().outline().filter(|_| sandbox.is_pointing()) {
            shade(scene, camera, corners, BLUE);
        }
        drawn
    }

    /// The map that stands in for items that are too small to see.
    pub fn map(&self) -> &Map {
        &self.cache.map
    }

    /// How many items the world has, which is counted up to four times a second.
    pub fn items(&mut self, sandbox: &Sandbox) -> u64 {
        self.census.take_if(|(_, lease)| lease.is_over());
        let count = || {
            let start = Instant::now();
            let stats =
                sandbox.free().map_or_else(|| sandbox.world().stats(), |it| it.world().stats());
            (stats.live, Lease::for_work_since(start))
        };
        self.census.get_or_insert_with(count).0
    }

    /// Draws a frame round the part that covers a tile, if one does.
    pub fn mark(scene: &mut Scene, sandbox: &Sandbox, tile: Tile, colour: Colour) {
        if let Some((corner, part)) = sandbox.world().part(tile) {
            let (at, size) = footprint(sandbox.camera(), corner, part.size());
            scene.frame(at, size.map(|tiles| tiles + 0.16), 2.0, colour);
        }
    }

    fn close_up(&mut self, scene: &mut Scene, sandbox: &Sandbox, timings: &mut Timings) -> Drawn {
        self.cache.survey = None;
        let (world, camera, start) = (sandbox.world(), sandbox.camera(), Instant::now());
        self.painter.look(world, camera, sandbox.clock().fraction());
        timings.view.note(Some(start.elapsed()));
        let overlay = sandbox
            .is_on(Action::Overlay)
            .then(|| self.cache.oddities.get_or_insert_with(|| world.diagnostics()).as_slice());
        Painter::grid(scene, camera);
        self.painter.paint(scene, world, sandbox.looks(), camera, Style { overlay, opacity: 1.0 });
        Drawn::CloseUp(self.painter.items())
    }

    fn survey(&mut self, sandbox: &Sandbox, timings: &mut Timings) -> Drawn {
        let camera = sandbox.camera();
        let (cell, [x0, y0, x1, y1]) = (Map::cell_for(camera), camera.rect(0.0).edges());
        let is_new = self.cache.survey.as_ref().is_none_or(|last| {
            let [west, north, east, south] = last.rect.edges();
            let covers = west <= x0 && north <= y0 && east >= x1 && south >= y1;
            !covers || last.cell != cell || last.lease.is_over()
        });
        if is_new {
            // The margin lets the camera move a little before another is needed.
            let (rect, start) = (camera.rect(200.0 / camera.scale), Instant::now());
            self.cache.map.survey(sandbox.world(), rect, cell);
            timings.view.note(Some(start.elapsed()));
            self.cache.survey = Some(Survey { rect, cell, lease: Lease::for_work_since(start) });
        }
        Drawn::Map { is_new }
    }

    fn preview(&mut self, scene: &mut Scene, sandbox: &Sandbox) {
        let (world, camera, plan) = (sandbox.world(), sandbox.camera(), sandbox.preview());
        if plan != self.cache.plan {
            (self.cache.ghost, self.cache.plan) = (Ghost::new(world, &plan.commands).ok(), plan);
        }
        let Cache { plan, ghost, .. } = &self.cache;
        if let Some(ghost) = ghost {
            let seconds = self.start.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
            self.painter.look_at(&ghost.world, &ghost.tiles, seconds);
            let style = Style { opacity: 0.75, overlay: None };
            self.painter.paint(scene, &ghost.world, sandbox.looks(), camera, style);
        }
        let colour = if ghost.is_none() || plan.obstacle.is_some() { RED } else { BLUE };
        for command in &plan.commands {
            match *command {
                Command::Build(corner, ref part) => {
                    let (at, size) = footprint(camera, corner, part.size());
                    scene.slab(at, size, 0.0, colour.faded(0.28));
                }
                Command::Remove(corner) => {
                    let size = world.part(corner).map_or((1, 1), |(_, part)| part.size());
                    let (at, size) = footprint(camera, corner, size);
                    scene.slab(at, size, 0.0, RED.faded(0.4));
                    scene.sprite(at, Sprite::Cancel, 0.5, WHITE);
                }
                Command::Connect(tile, way) => {
                    let edge = Spot::on(tile, camera).facing(way).moved(0.5, 0.0);
                    scene.sprite(edge, Sprite::Arrow, 0.35, WHITE);
                }
                // A paste clears all its inner edges before it sets some.
                Command::Disconnect(tile, way) if plan.commands.len() == 1 => {
                    let edge = Spot::on(tile, camera).facing(way).moved(0.5, 0.0);
                    scene.sprite(edge, Sprite::Cancel, 0.35, RED);
                }
                _ => {}
            }
        }
    }
}

fn highlight(scene: &mut Scene, sandbox: &Sandbox, hover: &Hover) {
    let camera = sandbox.camera();
    let [first, last] = [[0.0; 2], camera.size].map(|pixel| camera.tile(pixel));
    let is_in_view =
        |it: &&Tile| (first.x..=last.x).contains(&it.x) && (first.y..=last.y).contains(&it.y);
    for &tile in hover.chains.iter().filter(is_in_view) {
        scene.slab(Spot::on(tile, camera), [1.0; 2], 0.0, WHITE.faded(0.09));
    }
    scene.frame(Spot::on(hover.tile, camera), [1.0; 2], 2.0, YELLOW);
    hover.cause.into_iter().for_each(|tile| Stage::mark(scene, sandbox, tile, RED));
}

/// A rectangle of tiles, cut off just outside the window so that its pixels stay exact.
fn shade(scene: &mut Scene, camera: &Camera, [first, last]: [Tile; 2], colour: Colour) {
    let [[x0, y0], [x1, y1]] = [(first, 0.0), (last, 1.0)].map(|(tile, past)| {
        let pixel = camera.pixel([tile.x, tile.y].map(|it| f64::from(it) + past));
        [0, 1].map(|axis| pixel[axis].clamp(-4.0, camera.size[axis] + 4.0))
    });
    let (at, size) = (Spot::new([x0.midpoint(x1), y0.midpoint(y1)], 1.0), [x1 - x0, y1 - y0]);
    scene.slab(at, size, 0.0, colour.faded(0.12));
    scene.frame(at, size, 2.0, colour);
}

fn footprint(camera: &Camera, corner: Tile, (width, height): (u32, u32)) -> (Spot, [f32; 2]) {
    let [width, height] = [width as f32, height as f32];
    (Spot::on(corner, camera).moved((width - 1.0) / 2.0, (height - 1.0) / 2.0), [width, height])
}
