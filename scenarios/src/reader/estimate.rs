//! Estimating the memory of the world that a map draws.
//!
//! A belt costs little within a chain, and much where a chain starts or two join. So this first
//! finds which tiles point at which.

use beltwork::{Config, Direction, Model, Part};

use super::legend::{Legend, arrow};
use super::map::Mark;
use crate::limits::Copies;
use crate::memory::{Degree, Estimate};

/// Adds a map's tiles, which are in reading order, and its edges. A character that has no meaning
/// is skipped, and left for the reader to report.
///
/// Fails at a tile that takes the map past a limit, since no amount of memory would open that.
pub(super) fn estimate<'a>(
    tiles: &[Mark<'a>],
    edges: &[Mark],
    legend: &Legend,
    config: &Config,
    is_filled: bool,
) -> Result<Estimate, (Mark<'a>, String)> {
    let (mut sum, mut copies) = (Estimate::new(config, is_filled), Copies::new(config));
    let part = |mark: &Mark| Some(&legend.get(mark.symbol)??.part);
    let beside = |mark: &Mark, side: Direction| {
        tiles.binary_search_by_key(&mark.at.neighbour(side), |it| it.at).ok()
    };
    // For each tile, the sides by which items are brought to it, and by which they leave.
    let (mut inputs, mut outputs) = (vec![0; tiles.len()], vec![0; tiles.len()]);
    let mut flow = |from: Option<usize>, way: Direction, to: Option<usize>| {
        from.into_iter().for_each(|it| outputs[it] |= bit(way));
        to.into_iter().for_each(|it| inputs[it] |= bit(way.opposite()));
    };
    if legend.model == Model::Tiles {
        for (index, mark) in tiles.iter().enumerate() {
            let ways = part(mark).map_or(0, gives_by);
            for way in Direction::ALL.into_iter().filter(|&it| ways & bit(it) != 0) {
                flow(Some(index), way, beside(mark, way));
            }
        }
    }
    for (mark, way) in edges.iter().filter_map(|it| Some((it, arrow(it.symbol)?))) {
        flow(beside(mark, way.opposite()), way, beside(mark, way));
        sum.add_edge();
    }
    for ((mark, inputs), outputs) in tiles.iter().zip(inputs).zip(outputs) {
        let Some(part) = part(mark) else { continue };
        if part.size() == (1, 1) {
            copies.count(part).map_err(|why| (*mark, why))?;
        }
        // Two parts that face each other are not linked.
        let [inputs, outputs] = [inputs & !outputs, outputs].map(u8::count_ones);
        sum.add_tile(part, Degree { inputs, outputs });
    }
    Ok(sum)
}

/// The sides by which a part's belts lead on to the next tile, a bit for each.
fn gives_by(part: &Part) -> u8 {
    match part {
        Part::Source(_) | Part::Station(_) | Part::Inserter(_) => 0,
        Part::Tunnel(end) if !end.is_exit() => 0,
        Part::Connector(it) => it.get_outputs().iter().map(bit).sum(),
        Part::Crossing(_) => Direction::ALL.map(bit).into_iter().sum(),
        _ => part.facing().map_or(0, bit),
    }
}

fn bit(side: Direction) -> u8 {
    1 << side as u8
}
