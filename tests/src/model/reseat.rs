//! Where items go when the layout changes under them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Item, Tile};

use super::chain::{Chain, Rider, Stage, Start};
use super::piece::Piece;

/// Moves the items of the old chains to the new ones, and returns those that do not stay.
pub fn reseat(
    old: &[Chain],
    new: &mut [Chain],
    belt: &BTreeMap<Tile, Vec<(usize, Piece)>>,
    relinked: &BTreeSet<Tile>,
    spacing: i64,
) -> Vec<(Tile, Item)> {
    let mut displaced = Vec::new();
    let mut seated = Vec::new();
    for chain in old {
        for &old @ Rider { at: distance, stage, .. } in &chain.items {
            let was = chain.piece_at(distance);
            let belts = belt.get(&was.tile).map_or(&[][..], Vec::as_slice);
            let stays = |&(index, now, _): &(usize, Piece, i64)| {
                distance > 0 || can_wait(was, &now, &new[index])
            };
            let Some((index, now, along)) = seat(was, distance - was.begins, belts).filter(stays)
            else {
                displaced.extend(old.singles().map(|item| (was.tile, item)));
                continue;
            };
            let stage = if now.is_processor { stage } else { Stage::Riding };
            let leaves_connector = |it: &Piece| it.from.is_none() && !it.is_processor;
            let came_by = old.came_by.filter(|_| leaves_connector(was) == leaves_connector(&now));
            let rider = Rider { at: now.begins + along, stage, came_by, ..old };
            let is_unsure = relinked.contains(&was.tile) || ends(was) != ends(&now);
            seated.push((is_unsure, rider, index, was.tile));
        }
    }

    seated.sort_by_key(|&(is_unsure, rider, ..)| (is_unsure, Reverse(rider.at)));
    for (_, rider, index, tile) in seated {
        if new[index].is_clear(rider.at, spacing) {
            new[index].insert(rider);
        } else {
            displaced.extend(rider.singles().map(|item| (tile, item)));
        }
    }
    displaced
}

/// The ends and length of a piece's belt. A processor's half is part of a belt that goes on through
/// the centre.
fn ends(piece: &Piece) -> impl PartialEq + use<> {
    (piece.from, piece.to, piece.is_processor, piece.span + piece.depth)
}

/// Which of its tile's belts an item belongs on, and how far along, given its place on another.
fn seat(was: &Piece, along: i64, belts: &[(usize, Piece)]) -> Option<(usize, Piece, i64)> {
    let find = |suits: &dyn Fn(&Piece) -> bool| {
        let is_alike = |now: &Piece| (now.lane, now.link_end) == (was.lane, was.link_end);
        belts.iter().find(|(_, now)| is_alike(now) && suits(now)).copied()
    };
    if was.link_end.is_some() {
        return find(&|now| along <= now.span + now.depth).map(|(index, now)| (index, now, along));
    }
    if along > was.span {
        let (index, now) = find(&|now| (now.to, now.depth) == (was.to, was.depth))?;
        return Some((index, now, now.span + along - was.span));
    }
    let across = was.inset() + along;
    let is_past_centre = 2 * across > was.width() || was.from.is_none();
    let (index, now) = find(&|now| {
        let same_side = if is_past_centre { now.to == was.to } else { now.from == was.from };
        same_side || (was.is_plain && now.is_plain)
    })?;
    let share = (across * now.width() + was.width() - 1) / was.width();
    Some((index, now, if along > 0 { share - now.inset() } else { along }))
}

/// Whether a chain still starts where an item waited, from a source, station or connector.
fn can_wait(was: &Piece, now: &Piece, chain: &Chain) -> bool {
    now.begins == 0 && now.from == was.from && chain.start != Start::Nothing
}
