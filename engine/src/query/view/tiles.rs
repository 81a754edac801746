//! Describes the built tiles in a rectangle, so that a game can choose their sprites.
//!
//! Each tile's figure and sides come from the same [`Shape`] that lowering uses, so the picture
//! matches the way that items travel.

use bytemuck::{Pod, Zeroable};

use super::Rect;
use crate::base::geometry::{Sides, Tile};
use crate::base::units::{PowerLevel, TILE};
use crate::layout::tiles::{Figure, Grid, Plan, Shape};
use crate::network::Network;
use crate::parts::part::PartType;

/// A tile in view that has a part on it, laid out to be copied into an instance buffer.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleTile {
    /// Where it is.
    pub tile: Tile,
    /// The tiles a second at which its belt runs with the power that it has, or 0 if it has no
    /// belt.
    pub speed: f32,
    /// Its part's power level, from 0 to 1.
    pub power: f32,
    /// How many tiles its part covers: from west to east, and from north to south.
    pub size: [u16; 2],
    /// How many tiles east and south of its part's north-west one it is.
    pub offset: [u16; 2],
    /// The sides that items come in by. A plain belt has one, whether or not it is fed.
    pub inputs: Sides,
    /// The sides by which it leads away, whether or not anything is there.
    pub outputs: Sides,
    /// Those of either sort that are linked to a neighbour, or to the other end of a tunnel or a
    /// link.
    /// The others are open ends.
    pub linked: Sides,
    figure: u8,
}

impl VisibleTile {
    /// What to draw. The record's last byte holds its number.
    pub fn figure(&self) -> Figure {
        Figure::BY_NUMBER.get(usize::from(self.figure)).copied().unwrap_or(Figure::Straight)
    }
}

pub(crate) fn view_tiles(grid: &Grid, network: &Network, rect: Rect, out: &mut Vec<VisibleTile>) {
    out.clear();
    if !rect.is_empty() {
        let (min, max) = rect.tiles(0);
        grid.visit_tiles(min, max, |tile| out.extend(describe(grid, network, tile)));
    }
}

pub(crate) fn describe(grid: &Grid, network: &Network, tile: Tile) -> Option<VisibleTile> {
    let (plan @ Plan { corner, spec, shape, .. }, links) = (grid.plan(tile)?, grid.links(tile));
    let (inputs, outputs) = match shape {
        Shape::Belt { from, to } | Shape::Processor { from, to } => {
            (Sides::only(from), Sides::only(to))
        }
        Shape::Connector { inputs, outputs } => (inputs, outputs),
        Shape::Splitter { to, is_fed, .. } => {
            (Sides::of(is_fed.then_some(to.opposite())), Sides::only(to))
        }
        Shape::SideLoad { inputs, to } => (inputs, Sides::only(to)),
        Shape::Inserter => (Sides::NONE, spec.outputs(Tile::default())),
        _ => (links.inputs(), grid.leads(tile) | links.outputs()),
    };
    let mut linked = links.inputs() | links.outputs();
    if let PartType::Tunnel(_) | PartType::Link(_) = spec.part_type
        && let Some(side) = grid.buried_side(tile)
    {
        linked.set(side, grid.partner(tile).is_some());
    }
    let level = spec.power.map_or(PowerLevel::FULL, |group| network.state.level(group));
    let units = spec.speed.map_or(0, |speed| speed.at(level).units());
    let offset = tile.minus(corner);
    Some(VisibleTile {
        tile,
        speed: (f64::from(units) * f64::from(grid.config.tick_rate) / f64::from(TILE)) as f32,
        power: level.fraction() as f32,
        size: [spec.size.width as u16, spec.size.height as u16],
        offset: [offset.x as u16, offset.y as u16],
        inputs,
        outputs,
        linked,
        figure: plan.figure() as u8,
    })
}
