//! Fixed-point units for distance, speed, rate and power.
//!
//! A game gives its settings as floats, in tiles and seconds. The constructors here check each
//! value's range and round it to an integer, so a tick moves items with exact arithmetic and gives
//! the same result on every platform.

use crate::base::error::Error;

/// How many units of distance make a tile.
///
/// The usual speeds, spacings and tick rates (30, 50, 60 and 144 Hz) all divide it, and so does
/// 256.
pub const UNITS_PER_TILE: i32 = 57_600;

pub(crate) const TILE: i32 = UNITS_PER_TILE;
pub(crate) const HALF_TILE: i32 = TILE / 2;

/// The lengths of a curve's two lanes.
pub(crate) const INSIDE_CURVE: i32 = 106 * TILE / 256;
pub(crate) const OUTSIDE_CURVE: i32 = 295 * TILE / 256;

/// Units of distance a tick: at most half a tile. No segment is shorter than the speed that leads
/// into it, so no item skips one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Speed(u16);

impl Speed {
    pub const ZERO: Self = Self(0);

    pub fn new(tiles_per_second: f64, tick_rate: u32) -> Result<Self, Error> {
        let unit = f64::from(tick_rate) / f64::from(TILE);
        Error::check_range("speed", tiles_per_second, unit, f64::from(tick_rate) / 2.0)?;
        Ok(Self((tiles_per_second / unit).round() as u16))
    }

    pub fn of_units(units: u16) -> Option<Self> {
        (1..=HALF_TILE).contains(&units.into()).then_some(Self(units))
    }

    pub const fn units(self) -> i32 {
        self.0 as i32
    }

    pub fn at(self, level: PowerLevel) -> Self {
        Self(level.scale(2 * u64::from(self.0)).div_ceil(2) as u16)
    }
}

/// Items a tick, as an exact fraction: each tick earns `per_tick`, and an item costs `per_item`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rate {
    pub per_tick: u64,
    pub per_item: u64,
}

impl Rate {
    /// Rates are exact to nine decimal places.
    const SCALE: u64 = 1_000_000_000;

    /// The range, in items a second.
    pub const LEAST: f64 = 1e-9;
    pub const MOST: f64 = 1e6;

    pub fn new(items_per_second: f64, tick_rate: u32) -> Result<Self, Error> {
        Error::check_range("rate", items_per_second, Self::LEAST, Self::MOST)?;
        Ok(Self {
            per_tick: (items_per_second * Self::SCALE as f64).round() as u64,
            per_item: Self::SCALE * u64::from(tick_rate),
        })
    }

    #[inline]
    pub fn at(self, level: PowerLevel) -> Self {
        Self { per_tick: level.scale(self.per_tick), ..self }
    }
}

/// A power level, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PowerLevel(pub u32);

impl PowerLevel {
    pub const FULL: Self = Self(1_000_000);

    pub fn new(level: f64) -> Result<Self, Error> {
        Error::check_range("level", level, 0.0, 1.0)?;
        Ok(Self((level * f64::from(Self::FULL.0)).round() as u32))
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::FULL.0)
    }

    pub fn is_on(self) -> bool {
        self.0 > 0
    }

    /// Multiplies `amount` by this level, and rounds down.
    #[inline]
    pub fn scale(self, amount: u64) -> u64 {
        let (level, full) = (u64::from(self.0), u64::from(Self::FULL.0));
        if self == Self::FULL {
            amount
        } else {
            amount / full * level + amount % full * level / full
        }
    }
}

/// Converts seconds to the nearest whole number of ticks. `setting` names the value in an error.
pub(crate) fn ticks(setting: &'static str, seconds: f64, tick_rate: u32) -> Result<u64, Error> {
    Error::check_range(setting, seconds, 0.0, 1e9)?;
    Ok((seconds * f64::from(tick_rate)).round() as u64)
}

/// Converts tiles to the nearest whole number of units, and refuses fewer than `least` tiles.
pub(crate) fn distance(setting: &'static str, tiles: f64, least: f64) -> Result<i64, Error> {
    Error::check_range(setting, tiles, least, 1e9)?;
    Ok((tiles * f64::from(TILE)).round() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_speeds_are_exact() {
        for (tiles_per_second, tick_rate, units) in
            [(1.875, 60, 1800), (2.0, 50, 2304), (6.0, 144, 2400), (15.0, 30, HALF_TILE)]
        {
            assert_eq!(Speed::new(tiles_per_second, tick_rate).map(Speed::units), Ok(units));
        }
    }

    #[test]
    fn a_speed_that_no_belt_can_have_is_refused() {
        for tiles_per_second in [0.0, -1.0, 0.0001, 30.001, f64::NAN, f64::INFINITY] {
            assert!(Speed::new(tiles_per_second, 60).is_err(), "{tiles_per_second}");
        }
    }

    #[test]
    fn a_decimal_rate_is_an_exact_fraction() {
        let rate = Rate::new(19.19, 60).unwrap();
        assert_eq!(rate.per_tick * 6000, rate.per_item * 1919);
    }
}
