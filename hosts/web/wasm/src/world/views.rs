//! Views, as rows of floats. `hosts/web/package/views.ts` names their columns.

use beltwork::{Sides, Tile};
use beltwork_scenarios::AnyScenario;
use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

use super::World;
use crate::Result;
use crate::arguments::{bounds, fraction, numbers, rect};

#[wasm_bindgen]
impl World {
    pub fn view(&mut self, edges: &[f64], origin: &[f64], share: f64) -> Result<usize> {
        let (from, mut stacks) = (relative_to(origin)?, std::mem::take(&mut self.stacks));
        self.grid()?.view_stacks(rect(edges)?, fraction(share)?, &mut stacks);
        let count = self.keep(&stacks, |it| {
            let [x, y] = from(it.tile, it.offset);
            [x, y, it.heading, it.kind.0.into(), it.count.into(), low_bits(it.payload)]
        });
        self.stacks = stacks;
        Ok(count)
    }

    pub fn view_tiles(&mut self, edges: &[f64], origin: &[f64]) -> Result<usize> {
        let (from, mut tiles) = (relative_to(origin)?, Vec::new());
        self.grid()?.view_tiles(rect(edges)?, &mut tiles);
        Ok(self.keep(&tiles, |it| {
            let ([x, y], figure) = (from(it.tile, [0.5; 2]), f32::from(it.figure() as u8));
            let [inputs, outputs, linked] = [it.inputs, it.outputs, it.linked].map(bits);
            let [[width, height], [east, south]] = [it.size, it.offset].map(|it| it.map(f32::from));
            [x, y, figure, inputs, outputs, linked, width, height, east, south, it.speed, it.power]
        }))
    }

    pub fn view_arms(&mut self, edges: &[f64], origin: &[f64], share: f64) -> Result<usize> {
        let (from, mut arms) = (relative_to(origin)?, Vec::new());
        self.grid()?.view_arms(rect(edges)?, fraction(share)?, &mut arms);
        Ok(self.keep(&arms, |it| {
            let ([x, y], payload) = (from(it.tile, [0.5; 2]), low_bits(it.payload));
            [x, y, it.angle, it.reach, it.progress, it.kind.0.into(), it.count.into(), payload]
        }))
    }

    pub fn view_3d(&mut self, edges: &[f64], origin: &[f64], share: f64) -> Result<usize> {
        let (bounds, share, mut items) = (bounds(edges, origin)?, fraction(share)?, Vec::new());
        match &self.scenario {
            AnyScenario::Grid(it) => it.world().view_links(bounds, share, &mut items),
            AnyScenario::Free(it) => it.world().view(bounds, share, &mut items),
        }
        Ok(self.keep(&items, |it| {
            let ([x, y, z], [east, south, up]) = (it.position, it.direction);
            [x, y, z, east, south, up, it.kind.0.into(), it.count.into(), low_bits(it.payload)]
        }))
    }

    pub fn view_arms_3d(&mut self, edges: &[f64], origin: &[f64], share: f64) -> Result<usize> {
        let mut arms = Vec::new();
        self.free_form()?.view_arms(bounds(edges, origin)?, fraction(share)?, &mut arms);
        Ok(self.keep(&arms, |it| {
            let ([x, y, z], [hand_x, hand_y, hand_z]) = (it.base, it.position);
            let (kind, count, payload) = (it.kind.0.into(), it.count.into(), low_bits(it.payload));
            [x, y, z, hand_x, hand_y, hand_z, it.progress, kind, count, payload]
        }))
    }

    /// Copies the last view into an array of its length. An array that looked into wasm's own
    /// memory would be emptied whenever that grows.
    pub fn copy_view(&self, into: &Float32Array) {
        into.copy_from(&self.floats);
    }
}

impl World {
    /// Keeps a row for each record, and returns how many floats they come to.
    fn keep<T, const N: usize>(&mut self, records: &[T], row: impl Fn(&T) -> [f32; N]) -> usize {
        self.floats.clear();
        self.floats.extend(records.iter().flat_map(row));
        self.floats.len()
    }
}

/// Gives a point on a tile as seen from an origin. Only that difference is rounded to `f32`.
fn relative_to(origin: &[f64]) -> Result<impl Fn(Tile, [f32; 2]) -> [f32; 2] + use<>> {
    let [x, y] = numbers("origin", origin, "[x, y]")?;
    Ok(move |tile: Tile, [east, south]: [f32; 2]| {
        [(f64::from(tile.x) - x) as f32 + east, (f64::from(tile.y) - y) as f32 + south]
    })
}

/// As many of a payload's bits as an `f32` holds exactly.
fn low_bits(payload: u64) -> f32 {
    (payload as u32 & 0xff_ffff) as f32
}

fn bits(sides: Sides) -> f32 {
    sides.iter().map(|side| 1 << side as u8).sum::<u8>().into()
}
