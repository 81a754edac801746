//! The world, as a close-up or as a map, and the marks that are made on it.

use std::time::Instant;

use beltwork::{Command, Diagnostic, Rect, Tile};
use beltwork_art::colour::{BLUE, GROUND, RED, WHITE, YELLOW};
use beltwork_art::{Camera, Colour, Map, Painter, Scene, Spot, Sprite, Style};
use beltwork_viewer::{Action, Ghost, Hover, Plan, Sandbox};
use macroquad::prelude as mq;

use super::batch::color;
use super::screen;
use super::timings::{Lease, Timings};

#[derive(Default)]
pub struct Stage {
    painter: Painter,
    map: Map,
    chart: Option<Chart>,
    /// Of the layout that the fields below are about.
    revision: u64,
    oddities: Option<Vec<Diagnostic>>,
    plan: Plan,
    ghost: Option<Ghost>,
}

/// The map on the graphics card.
struct Chart {
    texture: Option<mq::Texture2D>,
    rect: Rect,
    cell: i64,
    lease: Lease,
}

impl Stage {
    /// Returns how many items are in the scene, or `None` if a map stands in for them.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        sandbox: &Sandbox,
        hover: Option<&Hover>,
        timings: &mut Timings,
    ) -> Option<usize> {
        if self.revision != sandbox.revision() {
            *self = Self { revision: sandbox.revision(), ..Self::default() };
        }
        let camera = sandbox.camera();
        mq::clear_background(color(GROUND));
        if let Some(free) = sandbox.free() {
            let (start, fraction) = (Instant::now(), sandbox.clock().fraction());
            self.painter.paint_free(scene, free.world(), sandbox.looks(), camera, fraction);
            timings.view.note(Some(start.elapsed()));
            return Some(self.painter.items());
        }
        let drawn = if camera.shows_items(sandbox.world().config()) {
            self.chart = None;
            Some(self.close_up(scene, sandbox, timings))
        } else {
            self.map(sandbox, timings);
            None
        };
        hover.into_iter().for_each(|hover| highlight(scene, sandbox, hover));
        self.preview(scene, sandbox);
        if let Some(corners) = sandbox.editor().outline().filter(|_| sandbox.is_pointing()) {
            shade(scene, camera, corners, BLUE);
        }
        drawn
    }

    fn close_up(&mut self, scene: &mut Scene, sandbox: &Sandbox, timings: &mut Timings) -> usize {
        let (world, camera, start) = (sandbox.world(), sandbox.camera(), Instant::now());
        self.painter.look(world, camera, sandbox.clock().fraction());
        timings.view.note(Some(start.elapsed()));
        let overlay = sandbox
            .is_on(Action::Overlay)
            .then(|| self.oddities.get_or_insert_with(|| world.diagnostics()).as_slice());
        Painter::grid(scene, camera);
        self.painter.paint(scene, world, sandbox.looks(), camera, Style { overlay, opacity: 1.0 });
        self.painter.items()
    }

    fn map(&mut self, sandbox: &Sandbox, timings: &mut Timings) {
        let camera = sandbox.camera();
        let (cell, [x0, y0, x1, y1]) = (Map::cell_for(camera), camera.rect(0.0).edges());
        let serves = |chart: &Chart| {
            let [west, north, east, south] = chart.rect.edges();
            let covers = west <= x0 && north <= y0 && east >= x1 && south >= y1;
            covers && chart.cell == cell && !chart.lease.is_over()
        };
        let chart = self.chart.take().filter(serves).unwrap_or_else(|| {
            // The margin lets the camera move a little before another is needed.
            let (rect, start) = (camera.rect(200.0 / camera.scale), Instant::now());
            self.map.survey(sandbox.world(), rect, cell);
            timings.view.note(Some(start.elapsed()));
            let ([width, height], bytes) = (self.map.size(), self.map.pixels().as_flattened());
            let upload = || mq::Texture2D::from_rgba8(width as u16, height as u16, bytes);
            Chart {
                texture: (width > 0).then(upload),
                rect,
                cell,
                lease: Lease::for_work_since(start),
            }
        });
        if let Some(texture) = &chart.texture {
            let ([x, y], pixels) = self.map.placement(camera);
            let is_coarse = pixels * screen::density() > 3.0;
            texture.set_filter(if is_coarse {
                mq::FilterMode::Nearest
            } else {
                mq::FilterMode::Linear
            });
            let size = mq::DrawTextureParams {
                dest_size: Some(texture.size() * pixels),
                ..Default::default()
            };
            mq::draw_texture_ex(texture, x, y, mq::WHITE, size);
        }
        self.chart = Some(chart);
    }

    fn preview(&mut self, scene: &mut Scene, sandbox: &Sandbox) {
        let (world, camera, plan) = (sandbox.world(), sandbox.camera(), sandbox.preview());
        if plan != self.plan {
            (self.ghost, self.plan) = (Ghost::new(world, &plan.commands).ok(), plan);
        }
        if let Some(ghost) = &self.ghost {
            self.painter.look_at(&ghost.world, &ghost.tiles, mq::get_time());
            let style = Style { opacity: 0.75, overlay: None };
            self.painter.paint(scene, &ghost.world, sandbox.looks(), camera, style);
        }
        let colour = if self.ghost.is_none() || self.plan.obstacle.is_some() { RED } else { BLUE };
        for command in &self.plan.commands {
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
                Command::Disconnect(tile, way) if self.plan.commands.len() == 1 => {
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
    if let Some((corner, part)) = hover.cause.and_then(|tile| sandbox.world().part(tile)) {
        let (at, size) = footprint(camera, corner, part.size());
        scene.frame(at, size.map(|tiles| tiles + 0.16), 2.0, RED);
    }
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
