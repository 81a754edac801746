//! A chain in the middle of a tick: its reaches, its offers and its room.

use std::cmp::Reverse;

use beltwork::Item;

use super::chain::{Chain, End, Rider, Stage};
use super::numbers::TILE;
use super::piece::Piece;

pub struct Flow<'a> {
    pub spacing: i64,
    pub room: i64,
    /// How many offers are gone.
    taken: usize,
    /// How many single items have been taken, with those off a stack that is still there.
    pub handed_over: usize,
    chain: &'a Chain,
    reaches: Vec<Rider>,
    newcomers: Vec<Rider>,
}

impl<'a> Flow<'a> {
    /// `barriers` are the distances that inserters let no item pass in this tick.
    pub fn reach(chain: &'a Chain, spacing: i64, barriers: impl Iterator<Item = i64>) -> Self {
        let advance = |(index, &rider)| Rider { at: free_reach(chain, index), ..rider };
        let mut reaches: Vec<Rider> = chain.items.iter().enumerate().map(advance).collect();
        for barrier in barriers {
            if let Some((index, at)) = chain.laps().find(|&(_, at)| at <= barrier) {
                reaches[index].at = reaches[index].at.min(chain.items[index].at + barrier - at);
            }
        }
        let limit = if chain.end == End::Dead { chain.length() } else { i64::MAX };
        hold_back(&mut reaches, limit, spacing);

        // In a ring the front item follows the last, a lap further on.
        while chain.end == End::Ring
            && let [front, .., last] = reaches[..]
            && front.at > last.at + chain.length() - spacing
        {
            hold_back(&mut reaches, last.at + chain.length() - spacing, spacing);
        }

        let room = reaches.last().map_or(TILE, |last| last.at - spacing);
        Self { chain, spacing, room, reaches, taken: 0, handed_over: 0, newcomers: Vec::new() }
    }

    pub fn first_speed(&self) -> i64 {
        self.chain.pieces[0].speed
    }

    /// Whether it is open to a source or station.
    pub fn is_open(&self) -> bool {
        self.room > 0 && self.first_speed() > 0
    }

    /// The first offer that has not been taken, with its overshoot.
    pub fn offer(&self) -> Option<(i64, Item)> {
        let reach = self.reaches.get(self.taken)?;
        let overshoot = reach.at - self.chain.length();
        (overshoot > 0).then_some((overshoot, reach.item))
    }

    /// Takes the first offer, which has by then moved as far as the chain's end.
    pub fn take(&mut self) -> Rider {
        let (_, item) = self.offer().expect("only offers are taken");
        let was = self.chain.drawn_at(self.chain.items[self.taken].at);
        let count = self.reaches[self.taken].count;
        (self.taken, self.handed_over) = (self.taken + 1, self.handed_over + count);
        Rider { count, moved: Some(self.chain.length() - was), ..Rider::new(0, item) }
    }

    /// Takes a single item of the first offer.
    pub fn take_one(&mut self) -> Item {
        let first = &mut self.reaches[self.taken];
        if first.count == 1 {
            return self.take().item;
        }
        (first.count, self.handed_over) = (first.count - 1, self.handed_over + 1);
        first.item
    }

    pub fn enter(&mut self, overshoot: i64, rider: Rider) {
        let distance = overshoot.min(self.room);
        self.newcomers.push(Rider { at: distance, ..rider });
        self.room = distance - self.spacing;
    }

    pub fn enter_from_terminal(&mut self, item: Item, count: usize) {
        self.enter(self.first_speed(), Rider { count, moved: None, ..Rider::new(0, item) });
    }

    /// Returns the chain's items, and a piece for each time that an item passed the end of one.
    pub fn settle(self) -> (Vec<Rider>, Vec<Piece>) {
        let (chain, length) = (self.chain, self.chain.length());
        let mut items = [&self.reaches[self.taken..], &self.newcomers].concat();
        if chain.end != End::Ring {
            hold_back(&mut items, length, self.spacing);
        }
        // No piece is shorter than a move onto it, so an item passes no piece's end but its own.
        let mut passed = vec![chain.pieces[chain.pieces.len() - 1]; self.handed_over];
        let (stayers, newcomers) = items.split_at_mut(chain.items.len() - self.taken);
        for (rider, was) in stayers.iter_mut().zip(&chain.items[self.taken..]) {
            rider.moved = Some(chain.drawn_at(rider.at) - chain.drawn_at(was.at));
            let piece = chain.piece_at(was.at);
            if piece.leads_to_machine() && rider.at > piece.ends() {
                rider.stage = Stage::Due;
            } else if rider.at > piece.ends() {
                passed.extend(rider.singles().map(|_| *piece));
            }
        }
        for rider in newcomers {
            rider.moved = rider.moved.map(|before| before + chain.drawn_at(rider.at));
        }
        if chain.end == End::Ring {
            items.iter_mut().filter(|it| it.at > length).for_each(|it| it.at -= length);
            items.sort_by_key(|it| Reverse(it.at));
        }
        (items, passed)
    }
}

/// How far an item would get with no other in its way, and no dead end.
fn free_reach(chain: &Chain, index: usize) -> i64 {
    let Rider { at, stage, .. } = chain.items[index];
    let piece = chain.piece_at(at);
    if stage != Stage::Riding && chain.held_at(piece.begins) == Some(index) {
        return at;
    }
    let reach = at + piece.speed;
    let onto = match reach - chain.length() {
        ..=0 => reach,
        beyond if chain.end == End::Ring => beyond,
        _ => return reach,
    };
    if chain.piece_at(onto).speed == 0 { reach.min(piece.ends()) } else { reach }
}

/// Keeps the front item from passing a limit, and each other a spacing behind the one ahead.
fn hold_back(items: &mut [Rider], mut limit: i64, spacing: i64) {
    for rider in items {
        rider.at = limit.min(rider.at);
        limit = rider.at - spacing;
    }
}
