//! The belt of a free-form world.

use crate::base::error::Error;
use crate::base::geometry::{Course, Curve};
use crate::base::units::{self, HALF_TILE, TILE};
use crate::base::wire::wire_fields;
use crate::parts::config::Config;
use crate::parts::part::PowerGroup;

/// A belt along a path. Items go from the path's first point to its last.
#[derive(Clone, Debug, PartialEq)]
pub struct Belt {
    pub(crate) path: Curve,
    pub(crate) length: Option<f64>,
    pub(crate) speed: Option<f64>,
    pub(crate) power: Option<PowerGroup>,
}

wire_fields!(Belt { path, length, speed, power });

impl Belt {
    /// A belt that is as long as its path, and has the world's speed.
    pub fn new(path: Curve) -> Self {
        Self { path, length: None, speed: None, power: None }
    }

    /// Gives it another length than its path's, in tiles. Its items are spread along the path.
    #[must_use]
    pub fn length(self, tiles: f64) -> Self {
        Self { length: Some(tiles), ..self }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Has a group's power level scale its speed.
    #[must_use]
    pub fn power(self, group: PowerGroup) -> Self {
        Self { power: Some(group), ..self }
    }

    /// The line that it follows.
    pub fn get_path(&self) -> &Curve {
        &self.path
    }

    /// Its length in tiles, or `None` for its path's. A belt that a world gives back always has
    /// one.
    pub fn get_length(&self) -> Option<f64> {
        self.length
    }

    /// Its speed in tiles a second, or `None` for the world's.
    pub fn get_speed(&self) -> Option<f64> {
        self.speed
    }

    /// The group that it draws power from, if any.
    pub fn power_group(&self) -> Option<PowerGroup> {
        self.power
    }

    pub(crate) fn course(&self, config: &Config) -> Result<Course, Error> {
        let length = self.length.map(|tiles| check_length("length", tiles, config)).transpose()?;
        let course = self.path.course(length)?;
        check_length("length", f64::from(course.length()) / f64::from(TILE), config).map(|_| course)
    }
}

/// Converts a belt's length to units. A belt must hold an item, and no item may skip it in a tick.
pub(crate) fn check_length(
    setting: &'static str,
    tiles: f64,
    config: &Config,
) -> Result<i32, Error> {
    let least = f64::from(config.spacing().max(HALF_TILE)) / f64::from(TILE);
    Error::check_range(setting, tiles, least, Course::LONGEST)?;
    Ok(units::distance(setting, tiles, least)? as i32)
}
