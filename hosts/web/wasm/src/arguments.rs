//! Checks the numbers that JavaScript gives.

use std::ops::RangeInclusive;

use beltwork::free::Handle;
use beltwork::{Bounds, Rect, Tile};
use wasm_bindgen::JsError;

use crate::Result;

/// The greatest whole number up to which JavaScript has all.
pub const SAFE: i64 = (1 << 53) - 1;

pub fn whole(name: &str, value: f64, range: RangeInclusive<i64>) -> Result<i64> {
    if value.fract() == 0.0 && range.contains(&(value as i64)) {
        return Ok(value as i64);
    }
    let (least, most) = range.into_inner();
    let why = format!("`{name}` must be a whole number from {least} to {most}, but is {value}");
    Err(JsError::new(&why))
}

pub fn numbers<const N: usize>(name: &str, values: &[f64], form: &str) -> Result<[f64; N]> {
    let numbers = <[f64; N]>::try_from(values).ok().filter(|all| !all.iter().any(|it| it.is_nan()));
    numbers.ok_or_else(|| JsError::new(&format!("`{name}` must be {form}, but is {values:?}")))
}

pub fn rect(edges: &[f64]) -> Result<Rect> {
    let [x0, y0, x1, y1] = numbers("rect", edges, "[x0, y0, x1, y1]")?;
    Ok(Rect::new(x0, y0, x1, y1)?)
}

pub fn bounds(edges: &[f64], origin: &[f64]) -> Result<Bounds> {
    let [x0, y0, z0, x1, y1, z1] = numbers("box", edges, "[x0, y0, z0, x1, y1, z1]")?;
    Ok(Bounds::new([x0, y0, z0], [x1, y1, z1])?.relative_to(numbers(
        "origin",
        origin,
        "[x, y, z]",
    )?))
}

pub fn fraction(value: f64) -> Result<f32> {
    let why = || JsError::new(&format!("`fraction` must be from 0 to 1, but is {value}"));
    (0.0..=1.0).contains(&value).then_some(value as f32).ok_or_else(why)
}

/// Where a part is: a tile on a grid, or a handle in a free-form world.
pub trait Place: Copy + PartialEq {
    fn read(numbers: &[f64]) -> Result<Self>;

    fn json(self) -> serde_json::Value;
}

impl Place for Tile {
    fn read(values: &[f64]) -> Result<Self> {
        let [x, y] = numbers("at", values, "a tile in this world, written as [x, y]")?;
        let range = i32::MIN.into()..=i32::MAX.into();
        Ok(Self::new(whole("x", x, range.clone())? as i32, whole("y", y, range)? as i32))
    }

    fn json(self) -> serde_json::Value {
        [self.x, self.y].into()
    }
}

impl Place for Handle {
    fn read(values: &[f64]) -> Result<Self> {
        let [number] = numbers("at", values, "a handle in this world, which is one number")?;
        Ok(Self(whole("at", number, 0..=u32::MAX.into())? as u32))
    }

    fn json(self) -> serde_json::Value {
        self.0.into()
    }
}
