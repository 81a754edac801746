//! Inserters. Each is tried in every tick.

use std::collections::BTreeMap;

use beltwork::{Config, Direction, DropLane, Item, Kind, Lane, Tile};

use super::Model;
use super::arms::{ArmState, half_swing};
use super::chain::{Rider, Stage};
use super::contacts::Allowances;
use super::credit::Credit;
use super::piece::{Piece, flank};
use crate::machines::Way;
use crate::part::{Inserter, Part};
use crate::reports::Happening;

#[derive(Clone, Debug)]
pub struct InserterState {
    credit: Credit,
    pub arm: ArmState,
    pub last_move: Option<u64>,
}

impl InserterState {
    pub fn new(inserter: &Inserter, config: &Config) -> Self {
        Self {
            credit: Credit::new(Some(inserter.rate), config),
            arm: ArmState::default(),
            last_move: None,
        }
    }

    /// Takes other settings, and returns the items that no longer fit in its hand.
    pub fn adjust(&mut self, old: &Inserter, new: &Inserter, config: &Config) -> Vec<Item> {
        match (old.arm, new.arm) {
            (None, None) => _ = self.credit.adjust(Some(new.rate), config),
            (Some(was), Some(arm)) => {
                self.arm.rescale([was, arm].map(|it| half_swing(it, config)));
                let is_allowed = self.arm.hand.iter().all(|item| new.kinds.has(item.kind()));
                return self.arm.hand.split_off(self.arm.hand.len().min(if is_allowed {
                    arm.hand
                } else {
                    0
                }));
            }
            _ => return std::mem::replace(self, Self::new(new, config)).arm.hand,
        }
        Vec::new()
    }

    pub fn pass_time(&mut self, level: i64) {
        self.credit.earn(level);
        self.arm.pass_time(level);
    }
}

/// Where an inserter finds an item, or leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// The chain with this index, at a distance.
    Belt(usize, i64),
    /// The source, sink or station that stands on a tile.
    Part(Tile),
    /// Its own hand.
    Hand,
}

/// Why an inserter moves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hitch {
    /// It lacks power or credit, is swinging, or has used a belt in this tick.
    Rests,
    /// There is no item that it wants and that would be taken.
    NoItem,
    /// There is nothing to drop on, or no room there.
    NoRoom,
    /// The loop that it drops on has no free place.
    FullLoop,
}

/// What an inserter moves, and from where to where.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The item.
    pub item: Item,
    /// How many of it.
    pub count: usize,
    /// Where it is taken.
    pub from: Spot,
    /// Where it is dropped.
    pub to: Spot,
    /// How far back in a station's outgoing queue it is.
    pub place: usize,
}

/// What an inserter did in a tick.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Where it stands.
    pub tile: Tile,
    /// Whether it could move an item before any inserter had.
    pub was_ready: bool,
    /// Its moves, in order.
    pub moves: Vec<Move>,
    /// What kept it from one more.
    pub hitch: Hitch,
}

impl Model {
    /// What each inserter did in the last tick.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(super) fn run_inserters(&mut self, allowances: &mut Allowances) {
        self.turns.clear();
        let mut ready = Vec::new();
        for tile in Vec::from_iter(self.inserters.keys().copied()) {
            self.arrive(tile);
            let next = self.next_move(tile, allowances);
            self.squeeze(tile, next.err() == Some(Hitch::NoRoom));
            match next {
                Ok(_) => ready.push((self.inserters[&tile].last_move, tile)),
                Err(hitch) => {
                    self.leave_if_done(tile);
                    self.turns.push(Turn { tile, was_ready: false, moves: vec![], hitch })
                }
            }
        }
        ready.sort_unstable();
        for &(_, tile) in &ready {
            let mut moves = Vec::new();
            let hitch = loop {
                match self.next_move(tile, allowances) {
                    Ok(next) => moves.push(self.make_move(tile, next, allowances)),
                    Err(hitch) => break hitch,
                }
            };
            self.leave_if_done(tile);
            self.report(tile, &moves);
            self.turns.push(Turn { tile, was_ready: true, moves, hitch });
        }
        if !ready.is_empty() {
            let riders = self.chains.iter_mut().flat_map(|chain| &mut chain.items);
            riders.for_each(|rider| rider.is_dropped = false);
        }
    }

    fn report(&mut self, tile: Tile, moves: &[Move]) {
        let (mut taken, mut dropped) = (BTreeMap::<Item, u32>::new(), BTreeMap::<Item, u32>::new());
        for &Move { item, count, from, to, .. } in moves {
            for (counts, spot) in [(&mut taken, from), (&mut dropped, to)] {
                if spot != Spot::Hand {
                    *counts.entry(item).or_default() += count as u32;
                }
            }
        }
        self.news.extend(taken.into_iter().map(|(item, n)| (tile, Happening::PickedUp(item, n))));
        self.news.extend(dropped.into_iter().map(|(item, n)| (tile, Happening::Dropped(item, n))));
    }

    pub(super) fn inserter(&self, tile: Tile) -> &Inserter {
        let Part::Inserter(it) = &self.layout.parts[&tile] else { unreachable!("it has state") };
        it
    }

    /// The source, sink or station that covers a tile.
    pub(super) fn terminal(&self, tile: Tile) -> Option<Tile> {
        self.layout.cover.get(&tile).copied().filter(|at| self.docks.contains_key(at))
    }

    fn next_move(&self, tile: Tile, allowances: &Allowances) -> Result<Move, Hitch> {
        let inserter = self.inserter(tile);
        match inserter.arm {
            _ if self.layout.level_at(tile) == 0 => return Err(Hitch::Rests),
            Some(arm) => return self.next_move_of_arm(tile, arm, allowances),
            None if !self.inserters[&tile].credit.can_pay() => return Err(Hitch::Rests),
            None => {}
        }
        let taker = self.terminal(inserter.drop(tile));
        let is_taken =
            |item| taker.is_none_or(|taker| self.would_take(taker, item, Way::default()));
        let found = self.pick(tile, allowances, is_taken)?;
        let to = taker.map_or_else(|| self.gap(tile), |it| Ok(Spot::Part(it)))?;
        Ok(Move { count: 1, to, ..found })
    }

    /// The first item or stack at an inserter's pickup that its kinds and a test allow, as a move
    /// into its hand.
    pub(super) fn pick(
        &self,
        tile: Tile,
        allowances: &Allowances,
        test: impl Fn(Item) -> bool,
    ) -> Result<Move, Hitch> {
        let inserter = self.inserter(tile);
        let wants = |item: Item| inserter.kinds.has(item.kind()) && test(item);
        let (pickup, to) = (inserter.pickup(tile), Spot::Hand);
        match self.terminal(pickup) {
            Some(giver) => self.offered(giver, allowances, wants).map(|(place, item)| Move {
                item,
                count: 1,
                from: Spot::Part(giver),
                to,
                place,
            }),
            None => self
                .within_reach(pickup, looking(tile, pickup, inserter.facing).opposite())
                .find(|(_, rider)| wants(rider.item))
                .map(|(chain, &Rider { at, item, count, .. })| Move {
                    item,
                    count,
                    from: Spot::Belt(chain, at),
                    to,
                    place: 0,
                }),
        }
        .ok_or(Hitch::NoItem)
    }

    /// The kinds of the items that a source or station has for an inserter, whatever its credit.
    pub(super) fn kinds_in(&self, giver: Tile) -> Vec<Kind> {
        if let Some(source) = self.sources.get(&giver) {
            return Vec::from_iter(source.coming().map(Item::kind));
        }
        let stores = self.machines.get(&(giver, Lane::Left)).map(|it| &it.store).into_iter();
        let unbound =
            stores.flat_map(|store| store.outgoing.iter().filter(|it| store.is_unbound(it)));
        unbound.map(|it| it.item.kind()).collect()
    }

    /// The first wanted item of a source or station, and its place in the queue.
    fn offered(
        &self,
        giver: Tile,
        allowances: &Allowances,
        wants: impl Fn(Item) -> bool,
    ) -> Option<(usize, Item)> {
        if self.layout.level_at(giver) == 0 {
            return None;
        }
        if let Some(source) = self.sources.get(&giver) {
            return source.next().filter(|&item| wants(item)).map(|item| (0, item));
        }
        let store = &self.machines.get(&(giver, Lane::Left))?.store;
        let mut queue = store.outgoing.iter().take(allowances[&giver]).enumerate();
        queue.find(|(_, it)| store.is_unbound(it) && wants(it.item)).map(|(at, it)| (at, it.item))
    }

    /// A tile's belts, each with the index of its chain: clockwise from a side, left lane first.
    fn in_turn(&self, tile: Tile, first: Direction) -> Vec<(usize, Piece)> {
        let mut belts = self.belt.get(&tile).cloned().unwrap_or_default();
        let clockwise = || std::iter::successors(Some(first), |side| Some(side.clockwise()));
        belts.sort_by_key(|(_, it)| (clockwise().position(|side| side == it.side()), it.lane));
        belts
    }

    /// The items that an inserter could take from a tile, in order, each with its chain.
    fn within_reach(&self, tile: Tile, facing: Direction) -> impl Iterator<Item = (usize, &Rider)> {
        let mut belts = self.in_turn(tile, facing);
        belts.sort_by_key(|(_, it)| (is_far(it, facing.opposite()), it.to.is_none()));
        belts.into_iter().filter(|(_, it)| it.speed > 0).flat_map(|(chain, piece)| {
            let can_take = move |it: &&Rider| {
                let is_above_ground = piece.has(it.at) && it.at <= piece.begins + piece.span;
                is_above_ground && it.stage == Stage::Riding && !it.is_dropped
            };
            self.chains[chain].items.iter().filter(can_take).map(move |rider| (chain, rider))
        })
    }

    /// The belt that the inserter on a tile drops on, with the index of its chain.
    pub(super) fn drop_belt(&self, tile: Tile) -> Option<(usize, Piece)> {
        let inserter = self.inserter(tile);
        let target = inserter.drop(tile);
        let way = looking(tile, target, inserter.facing);
        let mut belts = self.in_turn(target, way);
        belts.retain(|(_, piece)| {
            piece.lane.is_none_or(|lane| match inserter.drop_lane {
                DropLane::Left => lane == Lane::Left,
                DropLane::Right => lane == Lane::Right,
                near_or_far => is_far(piece, way) == (near_or_far == DropLane::Far),
            })
        });
        let before_centre = matches!(
            self.layout.part(target),
            Some((_, Part::Connector(_) | Part::Splitter(_) | Part::Processor(_)))
        );
        belts.into_iter().find(|(_, piece)| piece.to.is_none() == before_centre)
    }

    /// Where the inserter on a tile would drop an item on a belt.
    pub(super) fn gap(&self, tile: Tile) -> Result<Spot, Hitch> {
        let (index, piece) = self.drop_belt(tile).ok_or(Hitch::NoRoom)?;
        if self.loops.iter().any(|it| it.chains.contains(&index) && it.free_places(self) <= 0) {
            return Err(Hitch::FullLoop);
        }

        let (chain, spacing) = (&self.chains[index], self.spacing());
        let point = piece.aim(spacing);
        let behind_items =
            |short: i64| chain.laps().filter(move |it| it.1 > short).map(|it| it.1 - spacing);
        let (short, places) = match self.inserter(tile).arm {
            None => {
                let short = piece.begins.max(point - piece.speed);
                (short, vec![behind_items(short).fold(point, i64::min)])
            }
            Some(_) => {
                let short = piece.begins.max(point - spacing - piece.speed);
                (
                    short,
                    [point]
                        .into_iter()
                        .chain(behind_items(short).filter(|&at| at < point))
                        .collect(),
                )
            }
        };
        let has_room = |&at: &i64| at > short && piece.speed > 0 && chain.has_room(at, spacing);
        places.into_iter().find(has_room).map(|at| Spot::Belt(index, at)).ok_or(Hitch::NoRoom)
    }

    fn make_move(&mut self, tile: Tile, next: Move, allowances: &mut Allowances) -> Move {
        let Move { item, count, .. } = next;
        if let Spot::Part(taker) = next.to {
            self.deliver(taker, item, Way::default());
        }
        match next.from {
            Spot::Belt(chain, at) => {
                let index = self.chains[chain].items.iter().position(|rider| rider.at == at);
                self.chains[chain].take_off(index.expect("it has just been found"), count);
            }
            Spot::Part(giver) => self.give(giver, next.place, allowances),
            Spot::Hand => _ = self.arm_mut(tile).hand.drain(..count),
        }
        match next.to {
            Spot::Belt(chain, at) => {
                self.chains[chain].insert(Rider {
                    count,
                    is_dropped: true,
                    ..Rider::new(at, item)
                });
            }
            Spot::Part(_) => {}
            Spot::Hand => self.fill_hand(tile, item, count),
        }
        let state = self.inserters.get_mut(&tile).expect("it has just had its turn");
        state.credit.pay();
        state.last_move = Some(self.tick);
        next
    }
}

/// Whether a belt is the far lane, for an inserter that looks at it this way.
fn is_far(piece: &Piece, looking: Direction) -> bool {
    let is_left = flank(Lane::Left, piece.last_heading()) == looking;
    piece.lane.is_none_or(|lane| (lane == Lane::Left) == is_left)
}

/// The way that an inserter looks at a tile: along the axis on which that is further away.
fn looking(from: Tile, at: Tile, facing: Direction) -> Direction {
    let (east, south) = (at.x - from.x, at.y - from.y);
    let faces_across = matches!(facing, Direction::East | Direction::West);
    match east.abs() > south.abs() || (east.abs() == south.abs() && faces_across) {
        true if east > 0 => Direction::East,
        true => Direction::West,
        false if south > 0 => Direction::South,
        false => Direction::North,
    }
}
