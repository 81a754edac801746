//! Batches of edits, and what becomes of the parts' state.

use std::collections::BTreeSet;
use std::{iter, mem};

use beltwork::{Item, Lane, Tile};

use super::inserters::InserterState;
use super::machine::MachineState;
use super::sink::SinkState;
use super::source::SourceState;
use super::{Model, Site, reseat, sites};
use crate::machines::Program;
use crate::part::Part;
use crate::script::{Edit, Outcome};

impl Model {
    /// Applies a batch, unless it is refused.
    pub fn apply(&mut self, edits: &[Edit]) -> Outcome {
        let mut outcome = Outcome { refused: self.first_bad(edits), ..Outcome::default() };
        if outcome.refused.is_some() {
            return outcome;
        }
        let mut index = 0;
        let run = |edit: &Edit| edit.is_of_layout().then_some(matches!(edit, Edit::Adjust(..)));
        for together in edits.chunk_by(|one, next| run(one).is_some() && run(one) == run(next)) {
            match together[0] {
                Edit::Fill(ref fill) => self.fill(fill),
                Edit::Put(tile, item) => {
                    outcome.no_room.extend((!self.put(tile, item)).then_some(index));
                    self.publish();
                }
                Edit::PutAt(tile, lane, across, item) => {
                    outcome
                        .no_room
                        .extend((!self.put_at(tile, lane, across, item)).then_some(index));
                }
                Edit::Replace(tile, nth, item) => match self.replace(tile, nth as usize, item) {
                    Some(old) => outcome.replaced.extend(old.into_iter().map(|it| (tile, it))),
                    None => outcome.no_target.push(index),
                },
                Edit::Message(tile, ref bytes) => match self.layout.part(tile) {
                    Some((at, part)) if part.program().is_some() => {
                        self.machines.range_mut(sites(at)).for_each(|(_, it)| it.receive(bytes));
                        self.publish();
                    }
                    _ => outcome.no_target.push(index),
                },
                Edit::Take(tile) => outcome.displaced.extend(self.take(tile, 0)),
                Edit::TakeNth(tile, nth) => outcome.displaced.extend(self.take(tile, nth as usize)),
                Edit::Clear(tile) => {
                    outcome.displaced.extend(iter::from_fn(|| self.take(tile, 0)));
                }
                Edit::Grant(tile, ..) | Edit::Send(tile, ..) if !self.layout.is_port(tile) => {
                    outcome.no_port.push(index)
                }
                Edit::Grant(tile, kind, items) => {
                    if let Program::Port(credits) = &mut self.port(tile).program {
                        credits.grant(kind, items);
                    }
                }
                Edit::Send(tile, item, count, exits) => {
                    self.port(tile).store.create(item, count, exits);
                }
                ref power @ Edit::SetPower(..) => {
                    self.layout.change(power);
                    let pieces = self.chains.iter_mut().flat_map(|chain| &mut chain.pieces);
                    let copies = self.belt.values_mut().flatten().map(|(_, piece)| piece);
                    pieces.chain(copies).for_each(|it| it.speed = self.layout.speed(it.tile));
                }
                _ => self.rebuild(together, &mut outcome),
            }
            index += together.len();
        }
        self.ledger.removed += outcome.displaced.len() as u64;
        outcome.displaced.sort();
        outcome.removed.sort();
        outcome.reshaped.sort();
        outcome.reshaped.dedup();
        outcome
    }

    fn port(&mut self, tile: Tile) -> &mut MachineState {
        let site = (self.layout.cover[&tile], Lane::Left);
        self.machines.get_mut(&site).expect("it is a port")
    }

    fn first_bad(&self, edits: &[Edit]) -> Option<usize> {
        let mut layout = self.layout.clone();
        edits.iter().position(|edit| {
            let is_bad = !layout.allows(edit);
            if !is_bad {
                layout.change(edit);
            }
            is_bad
        })
    }

    /// Makes changes to the layout, all at once.
    fn rebuild(&mut self, edits: &[Edit], outcome: &mut Outcome) {
        let before = self.layout.clone();
        for edit in edits {
            for victim in self.layout.victims(edit) {
                outcome.removed.push(victim);
                outcome.displaced.extend(self.retire(victim).into_iter().map(|it| (victim, it)));
            }
            match (edit, edit.tile().and_then(|tile| self.layout.part(tile))) {
                (Edit::Rotate(_), Some((at, _))) => self.forget_turns(at),
                (Edit::Reconfigure(_, part), Some((at, _))) => {
                    outcome.displaced.extend(self.drop_inserter(at).into_iter().map(|it| (at, it)));
                    self.reconfigure(at, part);
                }
                (&Edit::Meter(tile, true), _) => _ = self.meters.entry(tile).or_default(),
                (&Edit::Meter(tile, false), _) => _ = self.meters.remove(&tile),
                _ => {}
            }
            outcome.reshaped.extend(self.layout.change(edit));
        }
        let adjustments = edits.iter().filter(|edit| matches!(edit, Edit::Adjust(..)));
        for at in BTreeSet::from_iter(adjustments.filter_map(|it| Some(before.part(it.tile()?)?.0)))
        {
            outcome
                .displaced
                .extend(self.adjust(at, &before.parts[&at]).into_iter().map(|it| (at, it)));
        }
        let is_relinked = |&tile: &Tile| {
            self.layout.relatives(tile) != before.relatives(tile)
                || self.layout.partner(tile) != before.partner(tile)
                || (self.layout.unfed_side(tile).is_some()
                    && self.layout.is_dropped_on(tile) != before.is_dropped_on(tile))
        };
        let relinked: BTreeSet<Tile> = self.layout.tiles().filter(is_relinked).collect();
        for tile in &relinked {
            self.forget_turns(self.layout.cover[tile]);
        }
        outcome.reshaped.extend(&relinked);

        let is_spare = |&(at, lane): &Site| lane == Lane::Right && self.layout.is_terminal(at);
        for site in self.machines().filter(is_spare).collect::<Vec<_>>() {
            outcome.displaced.extend(self.scrap(site).into_iter().map(|it| (site.0, it)));
        }
        self.start_new_parts();
        let old_chains = mem::replace(&mut self.chains, self.layout.chains());
        self.wire();
        let spacing = self.spacing();
        let lost = reseat::reseat(&old_chains, &mut self.chains, &self.belt, &relinked, spacing);
        outcome.displaced.extend(lost);
        outcome.displaced.extend(self.match_jobs_to_items());
    }

    /// Drops the state of a part, and returns the items in it.
    fn retire(&mut self, at: Tile) -> Vec<Item> {
        self.forget_turns(at);
        self.sources.remove(&at);
        self.sinks.remove(&at);
        let held = self.drop_inserter(at);
        [Lane::Left, Lane::Right]
            .into_iter()
            .flat_map(|lane| self.scrap((at, lane)))
            .chain(held)
            .collect()
    }

    /// Drops an inserter's state, and returns what its hand held.
    fn drop_inserter(&mut self, at: Tile) -> Vec<Item> {
        self.inserters.remove(&at).map(|it| it.arm.hand).unwrap_or_default()
    }

    /// Drops a machine, and returns its items.
    fn scrap(&mut self, site: Site) -> Vec<Item> {
        let Some(machine) = self.machines.remove(&site) else { return Vec::new() };
        self.ledger = self.ledger + machine.store.ledger;
        machine.items()
    }

    fn forget_turns(&mut self, at: Tile) {
        self.connectors.retain(|site, _| site.0 != at);
        self.docks.remove(&at);
        self.contacts.retain(|contact| contact.giver != at && contact.taker != at);
    }

    fn reconfigure(&mut self, at: Tile, part: &Part) {
        self.forget_turns(at);
        self.sources.remove(&at);
        let config = &self.layout.config;
        if let (Part::Sink(sink), Some(state)) = (part, self.sinks.get_mut(&at)) {
            state.reconfigure(sink, config);
        }
        for (_, state) in self.machines.range_mut(sites(at)) {
            let program = part.program().expect("it is of the same sort");
            state.reconfigure(program.clone(), config.tick_rate);
        }
    }

    /// Fits a part's state to the settings that it now has. Returns the items that no longer fit.
    fn adjust(&mut self, at: Tile, old: &Part) -> Vec<Item> {
        let (config, new) = (&self.layout.config, &self.layout.parts[&at]);
        for site in [(at, Lane::Left), (at, Lane::Right)] {
            match (self.connectors.get_mut(&site), self.layout.policy(site)) {
                (Some(connector), Some(policy)) => connector.adjust(policy),
                _ => _ = self.connectors.remove(&site),
            }
        }
        let mut lost = Vec::new();
        match (old, new, new.program()) {
            (_, Part::Source(it), _) => {
                _ = self.sources.entry(at).and_modify(|state| state.adjust(it, config))
            }
            (_, Part::Sink(it), _) => {
                let keeps_dock = self.sinks.get_mut(&at).is_none_or(|sink| sink.adjust(it, config));
                if !keeps_dock {
                    self.docks.remove(&at);
                }
            }
            (Part::Inserter(old), Part::Inserter(it), _) => {
                self.inserters.entry(at).and_modify(|state| lost = state.adjust(old, it, config));
            }
            (.., Some(program)) => {
                for (_, state) in self.machines.range_mut(sites(at)) {
                    lost.extend(state.adjust(program, config.tick_rate));
                }
            }
            _ => {}
        }
        lost
    }

    fn start_new_parts(&mut self) {
        let config = &self.layout.config;
        for (&at, part) in &self.layout.parts {
            let (program, stock) = match part {
                Part::Inserter(it) => {
                    self.inserters.entry(at).or_insert_with(|| InserterState::new(it, config));
                    continue;
                }
                Part::Source(it) => {
                    self.sources.entry(at).or_insert_with(|| SourceState::new(it, config));
                    continue;
                }
                Part::Sink(it) => {
                    self.sinks.entry(at).or_insert_with(|| SinkState::new(it, config));
                    continue;
                }
                Part::Processor(it) => (&it.program, &[][..]),
                Part::Station(it) => (&it.program, &it.stock[..]),
                _ => continue,
            };
            let new = || MachineState::new(program.clone(), stock, config.tick_rate);
            self.machines.entry((at, Lane::Left)).or_insert_with(new);
            if config.lanes == 2 && !self.layout.is_terminal(at) {
                self.machines.entry((at, Lane::Right)).or_insert_with(new);
            }
        }
    }
}
