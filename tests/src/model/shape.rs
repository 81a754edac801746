//! The belt and the connectors that a tile's part and links give it.

use beltwork::Direction::{self, East, North, South, West};
use beltwork::{Figure, Half, Join, Kind, Lane, Tile};

use super::connector::Policy;
use super::layout::Layout;
use super::numbers::{self, TILE};
use super::piece::{LinkEnd, Piece, Site, flank};
use crate::part::{Filter, Part};

const OUTSIDE: i64 = TILE / 256 * 295;
const INSIDE: i64 = TILE / 256 * 106;

impl Layout {
    /// The lanes that a belt has.
    pub fn lanes(&self) -> &'static [Option<Lane>] {
        if self.config.lanes == 2 { &[Some(Lane::Left), Some(Lane::Right)] } else { &[None] }
    }

    /// The sides that a plain belt, a plain end of a tunnel, an end of a link or a processor in a
    /// chain runs from and to.
    pub fn course(&self, tile: Tile) -> Option<(Direction, Direction)> {
        let inputs = || self.linked_inputs(tile);
        match self.parts.get(&tile)? {
            Part::Belt(_) | Part::Processor(_) => match (&inputs()[..], &self.outputs(tile)[..]) {
                ([], []) => Some((West, East)),
                (&[from], []) => Some((from, from.opposite())),
                ([], &[to]) => Some((to.opposite(), to)),
                (&[from], &[to]) => Some((from, to)),
                _ => None,
            },
            Part::Tunnel(it) => {
                let back = it.facing.opposite();
                inputs().iter().all(|&side| side == back).then_some((back, it.facing))
            }
            Part::Link(it) => Some((it.facing.opposite(), it.facing)),
            _ => None,
        }
    }

    /// How a view describes a covered tile.
    pub fn figure(&self, tile: Tile) -> Figure {
        match (self.part(tile).expect("the tile is covered").1, self.course(tile)) {
            (Part::Belt(_), None) => Figure::Junction,
            (Part::Belt(_), Some((from, to))) if to == from.opposite() => Figure::Straight,
            (Part::Belt(_), Some((from, to))) if to == from.clockwise() => Figure::CurveLeft,
            (Part::Belt(_), _) => Figure::CurveRight,
            (Part::Connector(_), _) => Figure::Connector,
            (Part::Processor(_), _) => Figure::Processor,
            (Part::Source(_), _) => Figure::Source,
            (Part::Sink(_), _) => Figure::Sink,
            (Part::Station(_), _) => Figure::Station,
            (Part::Splitter(_), _) => Figure::Splitter,
            (Part::Tunnel(it), _) if it.is_exit => Figure::TunnelExit,
            (Part::Tunnel(_), _) => Figure::TunnelEntrance,
            (Part::Link(it), _) if it.is_exit => Figure::LinkExit,
            (Part::Link(_), _) => Figure::LinkEntrance,
            (Part::Crossing(_), _) => Figure::Crossing,
            (Part::Inserter(_), _) => Figure::Inserter,
        }
    }

    /// The output of a join in a world with two lanes, if it has just one.
    pub fn side_load(&self, tile: Tile) -> Option<Direction> {
        let is_join = self.config.lanes == 2
            && matches!(self.parts.get(&tile)?, Part::Belt(_) | Part::Tunnel(_))
            && self.course(tile).is_none();
        let [to] = is_join.then(|| self.outputs(tile))?[..] else { return None };
        Some(to)
    }

    /// The sides from which belt leads to a connector: the linked inputs, an exit's back, and one
    /// that is there for an inserter to drop on.
    pub fn inputs(&self, tile: Tile) -> Vec<Direction> {
        let back = match self.parts.get(&tile) {
            Some(Part::Tunnel(it)) if it.is_exit => Some(it.facing.opposite()),
            _ => self.unfed_side(tile).filter(|_| self.is_dropped_on(tile)),
        };
        let is_input = |&side: &_| Some(side) == back || self.backward((tile, side)).is_some();
        Direction::ALL.into_iter().filter(is_input).collect()
    }

    /// Where a connector part or a splitter's tile that is not fed could have an input.
    pub(super) fn unfed_side(&self, tile: Tile) -> Option<Direction> {
        let side = match self.part(tile)?.1 {
            Part::Splitter(it) => it.facing.opposite(),
            Part::Connector(_) => {
                Direction::ALL.into_iter().find(|it| !self.outputs(tile).contains(it))?
            }
            _ => return None,
        };
        self.linked_inputs(tile).is_empty().then_some(side)
    }

    pub(super) fn is_dropped_on(&self, tile: Tile) -> bool {
        let drops =
            |(&at, part): (&Tile, &Part)| matches!(part, Part::Inserter(it) if it.drop(at) == tile);
        self.parts.iter().any(drops)
    }

    /// The belt on a tile.
    pub(super) fn pieces(&self, tile: Tile) -> Vec<Piece> {
        let (_, part) = self.part(tile).expect("the tile is covered");
        let is_processor = matches!(part, Part::Processor(_));
        let is_crossing = matches!(part, Part::Crossing(_));
        let link_end = match part {
            Part::Link(it) => Some(if it.is_exit { LinkEnd::Exit } else { LinkEnd::Entrance }),
            _ => None,
        };
        let is_plain = !is_processor && link_end.is_none() && self.course(tile).is_some();
        let depth = match (part, self.partner(tile)) {
            (Part::Tunnel(it), Some(exit)) if !it.is_exit => {
                i64::from((exit.x - tile.x).abs() + (exit.y - tile.y).abs() - 1) * TILE
            }
            (Part::Link(it), Some(_)) => numbers::distance(it.length) - TILE,
            _ => 0,
        };
        let piece = |(lane, from, to): (Option<Lane>, Option<Direction>, Option<Direction>)| {
            let course = from.zip(to).filter(|_| link_end.is_none());
            let span = course.map_or(TILE / 2, |course| self.span(tile, lane, course));
            let (speed, depth) = (self.speed(tile), if to.is_some() { depth } else { 0 });
            Piece {
                tile,
                lane,
                from,
                to,
                speed,
                begins: 0,
                span,
                depth,
                is_processor,
                is_plain,
                link_end,
            }
        };

        if let Some(to) = self.side_load(tile) {
            let both = [Lane::Left, Lane::Right].into_iter();
            return both.flat_map(|lane| self.loaded_lane(tile, lane, to)).map(piece).collect();
        }
        let outward = self.outputs(tile).into_iter();
        let belts: Vec<_> = match self.course(tile) {
            Some((from, to)) if is_processor => vec![(Some(from), None), (None, Some(to))],
            Some((from, to)) => vec![(Some(from), Some(to))],
            None if is_crossing => outward.map(|to| (Some(to.opposite()), Some(to))).collect(),
            None if self.is_terminal(tile) => Vec::new(),
            None => {
                let inward = self.inputs(tile).into_iter().map(|from| (Some(from), None));
                inward.chain(outward.map(|to| (None, Some(to)))).collect()
            }
        };
        let doubled = |&lane| belts.iter().map(move |&(from, to)| piece((lane, from, to)));
        self.lanes().iter().flat_map(doubled).collect()
    }

    /// The belts that make up one lane of a side-load, each with its own lane and its ends.
    fn loaded_lane(
        &self,
        tile: Tile,
        lane: Lane,
        to: Direction,
    ) -> Vec<(Option<Lane>, Option<Direction>, Option<Direction>)> {
        let (inputs, back, side) = (self.inputs(tile), to.opposite(), flank(lane, to));
        if !inputs.contains(&side) {
            return vec![(Some(lane), Some(back), Some(to))];
        }
        let upstream = if lane == Lane::Left { Lane::Right } else { Lane::Left };
        let feeders = match &self.parts[&tile] {
            Part::Tunnel(it) if it.is_exit => vec![lane],
            Part::Tunnel(_) => vec![upstream],
            _ => vec![upstream, lane],
        };
        let behind = inputs.contains(&back).then_some((Some(lane), Some(back), None));
        let feeders = feeders.into_iter().map(|feeder| (Some(feeder), Some(side), None));
        behind.into_iter().chain(feeders).chain([(Some(lane), None, Some(to))]).collect()
    }

    /// The length of a lane from side to side.
    fn span(&self, tile: Tile, lane: Option<Lane>, (from, to): (Direction, Direction)) -> i64 {
        let Some(lane) = lane.filter(|_| from != to.opposite()) else { return TILE };
        if flank(lane, from.opposite()) != to {
            return OUTSIDE;
        }
        let feeder = self.backward((tile, from)).map(|it| it.0).filter(|&it| !self.is_source(it));
        let speeds = feeder.into_iter().chain([tile]).map(|tile| self.full_speed(tile));
        let least = speeds.fold(numbers::spacing(&self.config), i64::max);
        [INSIDE, TILE / 2].into_iter().find(|&span| span >= least).unwrap_or(TILE)
    }

    /// Whether a tile is of a part that gives items and has no speed.
    fn is_source(&self, tile: Tile) -> bool {
        matches!(self.part(tile), Some((_, Part::Source(_) | Part::Station(_))))
    }

    /// The connector that a half meets, and the name by which that knows it. A name is the half's
    /// own side, unless another half of the connector has that too.
    pub(super) fn socket(&self, half: &Piece) -> (Site, Direction) {
        let (at, part) = self.part(half.tile).expect("the tile is covered");
        let (lane, side) = (half.site().1, half.side());
        if let Part::Splitter(it) = part {
            let right = half.tile.neighbour(flank(Lane::Right, it.facing));
            let own = if self.cover.get(&right) == Some(&at) { Half::Left } else { Half::Right };
            return ((at, lane), if half.to.is_some() { outlet(own) } else { inlet(own) });
        }
        let loaded = self.side_load(at).and_then(|to| {
            [Lane::Left, Lane::Right].into_iter().find(|&lane| flank(lane, to) == side)
        });
        match loaded {
            Some(loaded) if loaded == lane => ((at, loaded), side.opposite()),
            Some(loaded) => ((at, loaded), side),
            None => ((at, lane), side),
        }
    }

    /// How the connector at a site chooses, if there is one.
    pub(super) fn policy(&self, (tile, lane): Site) -> Option<Policy> {
        if let Some(to) = self.side_load(tile) {
            let side = flank(lane, to);
            let prefer_in = vec![to.opposite(), side, side.opposite()];
            let policy = Policy { prefer_in, is_side_load: true, ..Policy::default() };
            return self.inputs(tile).contains(&side).then_some(policy);
        }
        let join = match &self.parts[&tile] {
            Part::Connector(it) => {
                let bound = it.filter.iter().map(|&(kind, side)| (side, only(kind)));
                return Some(Policy {
                    prefer_in: it.input_order(),
                    prefer_out: it.output_order(),
                    routes: bound.chain(it.routes.clone()).collect(),
                    overflow: it.overflow,
                    is_side_load: false,
                });
            }
            Part::Splitter(it) => {
                let bound = it.filter.iter().map(|&(kind, half)| (half, only(kind)));
                return Some(Policy {
                    prefer_in: it.prefer_in.map(inlet).into_iter().collect(),
                    prefer_out: it.prefer_out.map(outlet).into_iter().collect(),
                    routes: bound
                        .chain(it.routes.clone())
                        .map(|(half, it)| (outlet(half), it))
                        .collect(),
                    overflow: it.overflow.map(outlet),
                    is_side_load: false,
                });
            }
            Part::Belt(it) if self.course(tile).is_none() => it.join.unwrap_or(self.config.join),
            Part::Tunnel(_) if self.course(tile).is_none() => self.config.join,
            _ => return None,
        };
        let outputs = self.outputs(tile);
        let prefer_in =
            (join == Join::SideLoad && outputs.len() == 1).then(|| outputs[0].opposite());
        Some(Policy { prefer_in: prefer_in.into_iter().collect(), ..Policy::default() })
    }
}

fn only(kind: Kind) -> Filter {
    Filter { kinds: vec![kind], is_except: false, payload: None }
}

/// The name of a splitter's input. Clockwise from north, left ones come before right ones.
fn inlet(half: Half) -> Direction {
    if half == Half::Left { North } else { West }
}

fn outlet(half: Half) -> Direction {
    if half == Half::Left { East } else { South }
}
