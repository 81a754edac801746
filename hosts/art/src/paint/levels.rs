//! Belts that follow paths in 3D, seen from above.
//!
//! Everything is given a height, and is drawn from the lowest up. A belt is made of short strips.
//! Its shadow and its rails count as a little lower than its surface, and its items as a little
//! higher, so that a strip does not cover its neighbours on a slope.

use beltwork::{Config, VisibleItem3};

use super::Brush;
use super::belts::{MARK, tier_of};
use crate::colour::{INK, RAIL, RUBBER, STEEL};
use crate::looks::item_size;
use crate::scene::{Quad, Scene, Spot};
use crate::sprites::{BED, STRIP, Sprite};

/// How many tiles the layers of a belt are taken to be apart.
pub const LAYER: f32 = 0.3;

/// The most tiles that a strip is long, and the tiles from one mark to the next.
const PITCH: f64 = 0.5;

/// The width of a belt with its rails.
const WIDTH: f32 = 0.94;

/// Quads, each with its height.
#[derive(Debug, Default)]
pub struct Levels(Vec<(f32, Quad)>);

impl Levels {
    /// Puts what `draw` adds to the scene at a height.
    pub(super) fn at<W>(
        &mut self,
        height: f32,
        brush: &mut Brush<W>,
        draw: impl FnOnce(&mut Brush<W>),
    ) {
        let before = brush.scene.quads.len();
        draw(brush);
        self.0.extend(brush.scene.quads.drain(before..).map(|quad| (height, quad)));
    }

    /// Adds all to a scene. Quads of one height stay in their order.
    pub fn flatten(&mut self, scene: &mut Scene) {
        self.0.sort_by(|one, other| one.0.total_cmp(&other.0));
        scene.quads.extend(self.0.drain(..).map(|it| it.1));
    }

    /// A belt along a polyline, with its own speed, if any, and its power level.
    pub(super) fn belt<W>(
        &mut self,
        brush: &mut Brush<W>,
        points: &[[f64; 3]],
        config: &Config,
        (speed, level): (Option<f64>, f64),
    ) {
        let speed = speed.unwrap_or(config.speed);
        let tint = tier_of((speed / config.speed) as f32).faded(0.3);
        let [x0, y0, x1, y1] = brush.camera.rect(1.0).edges();
        let is_seen = |[x, y, _]: [f64; 3]| (x0..x1).contains(&x) && (y0..y1).contains(&y);
        // The tiles from the start of the edge to its first mark.
        let mut next_mark = PITCH * f64::from(brush.phase((speed * level / PITCH) as f32));
        for (index, pair) in points.windows(2).enumerate() {
            let run = [0, 1, 2].map(|axis| pair[1][axis] - pair[0][axis]);
            let (across, angle) = (run[0].hypot(run[1]), run[1].atan2(run[0]) as f32);
            let point = |share: f64| [0, 1, 2].map(|axis| pair[0][axis] + run[axis] * share);
            let spot = |brush: &Brush<W>, [x, y, _]: [f64; 3]| {
                Spot::new(brush.camera.pixel([x, y]), brush.camera.scale as f32)
                    .faded(brush.opacity)
                    .turned(angle)
            };
            if !brush.is_fine() {
                let (at, height) = (spot(brush, point(0.5)), point(0.5)[2] as f32);
                let size = [across as f32, WIDTH.max(1.5 / brush.camera.scale as f32)];
                self.at(height - LAYER, brush, |it| {
                    it.scene.stretched(at, Sprite::Solid, size, RAIL)
                });
                continue;
            }
            let length = across.hypot(run[2]);
            let strips = (length / PITCH).ceil().max(1.0);
            let middles = (0..strips as u32).map(|nth| point((f64::from(nth) + 0.5) / strips));
            for middle in middles.filter(|&it| is_seen(it)) {
                self.strip(
                    brush,
                    spot(brush, middle),
                    middle[2] as f32,
                    Some((across / strips) as f32),
                );
            }
            // A disc rounds each bend and each end.
            for corner in pair.iter().skip(usize::from(index > 0)).filter(|&&it| is_seen(it)) {
                self.strip(brush, spot(brush, *corner), corner[2] as f32, None);
            }
            while next_mark < length {
                let mark = point(next_mark / length);
                if is_seen(mark) {
                    let at = spot(brush, mark);
                    self.at(mark[2] as f32 + LAYER, brush, |it| {
                        it.scene.sprite(at, Sprite::Chevron, MARK, tint)
                    });
                }
                next_mark += PITCH;
            }
            next_mark -= length;
        }
    }

    /// A strip of some length, or with `None` a disc. Higher belts have paler rails.
    fn strip<W>(&mut self, brush: &mut Brush<W>, at: Spot, height: f32, length: Option<f32>) {
        let rise = height.clamp(0.0, 8.0);
        if let Some(length) = length.filter(|_| rise > 0.05) {
            let shadow = at.nudged(0.06 * rise, 0.09 * rise);
            self.at(height - 2.0 * LAYER, brush, |it| {
                it.scene.stretched(shadow, Sprite::Strip, [length, WIDTH / STRIP], INK.faded(0.3));
            });
        }
        let rail = RAIL.mixed(STEEL, (2.0 * rise).round() / 20.0);
        for (height, width, colour) in [(height - LAYER, WIDTH, rail), (height, 2.0 * BED, RUBBER)]
        {
            self.at(height, brush, |it| match length {
                // Strips overlap a little, so that no seam shows.
                Some(length) => {
                    it.scene.stretched(at, Sprite::Strip, [length + 0.04, width / STRIP], colour)
                }
                None => it.scene.sprite(at, Sprite::Disc, width, colour),
            });
        }
    }

    /// The items of a view of [the camera's bounds](crate::Camera::bounds).
    pub(super) fn items<W>(
        &mut self,
        brush: &mut Brush<W>,
        items: &mut [VisibleItem3],
        config: &Config,
    ) {
        // Views come in no set order, and overlapping items would flicker if theirs changed.
        items.sort_unstable_by_key(|it| (it.position.map(f32::to_bits), it.kind));
        let (scale, size) = (brush.camera.scale as f32, item_size(config));
        for &VisibleItem3 { position: [x, y, z], direction, kind, count, .. } in &*items {
            let at =
                Spot::new([x * scale, y * scale], scale).turned(direction[1].atan2(direction[0]));
            self.at(z + 2.0 * LAYER, brush, |it| {
                it.looks.of(kind).draw_pile(it.scene, at, size, count)
            });
        }
    }
}
