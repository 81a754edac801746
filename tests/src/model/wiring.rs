//! Telling parts their chains, contacts and exits, once the chains have been traced anew.

use std::collections::BTreeMap;

use beltwork::{Item, Lane, Tile};

use super::chain::{End, Stage, Start};
use super::connector::ConnectorState;
use super::contacts::Contact;
use super::layout::across;
use super::{Model, loops};
use crate::part::Part;

impl Model {
    pub(super) fn wire(&mut self) {
        let lanes = self.layout.lanes().iter().map(|lane| lane.unwrap_or(Lane::Left));
        for site in self.layout.parts.keys().flat_map(|&at| lanes.clone().map(move |it| (at, it))) {
            if let Some(policy) = self.layout.policy(site) {
                self.connectors.entry(site).or_insert_with(|| ConnectorState::new(policy));
            }
        }
        self.belt.clear();
        let (mut starting, mut ending) = (BTreeMap::new(), BTreeMap::new());
        for (index, chain) in self.chains.iter().enumerate() {
            for &piece in &chain.pieces {
                self.belt.entry(piece.tile).or_default().push((index, piece));
            }
            let lane = chain.pieces[0].lane;
            match chain.start {
                Start::Connector(site, side) => {
                    self.connectors.entry(site).and_modify(|it| _ = it.outputs.insert(side, index));
                }
                Start::Terminal(port) => _ = starting.insert((port, lane), index),
                Start::Nothing => {}
            }
            match chain.end {
                End::Connector(site, side) => {
                    self.connectors.entry(site).and_modify(|it| _ = it.inputs.insert(side, index));
                }
                End::Terminal(port) => _ = ending.insert((port, lane), index),
                End::Dead | End::Ring => {}
            }
        }
        for (&at, part) in self.layout.parts.iter().filter(|it| self.layout.is_terminal(*it.0)) {
            let [outputs, inputs] = [&starting, &ending].map(|chains| {
                let lanes = self.layout.lanes().iter();
                let berths =
                    part.border(at).flat_map(|port| lanes.clone().map(move |&it| (port, it)));
                berths.filter_map(|berth| Some((berth, *chains.get(&berth)?))).collect()
            });
            self.docks.entry(at).or_default().set_chains(inputs, outputs);
        }
        for (&(at, _), machine) in &mut self.machines {
            machine.store.exits = self.layout.exits(at);
            machine.store.backlog =
                if let Part::Station(it) = &self.layout.parts[&at] { it.backlog } else { None };
            machine.store.ease();
        }
        self.add_contacts();
        self.loops = loops::find(self);
    }

    fn add_contacts(&mut self) {
        for &giver in self.docks.keys() {
            for port in self.layout.parts[&giver].border(giver) {
                let (next, _) = across(port);
                let is_new = self.contacts.iter().all(|contact| contact.port != port);
                if is_new && self.layout.feeds(port) && self.layout.is_terminal(next) {
                    let taker = self.layout.cover[&next];
                    self.contacts.push(Contact { port, giver, taker, last_used: None });
                }
            }
        }
    }

    /// Drops the jobs whose items have not stayed, and returns those of stations that now lie in
    /// a chain. The item of a job whose machine was built over is due again.
    pub(super) fn match_jobs_to_items(&mut self) -> Vec<(Tile, Item)> {
        let mut handed_back = Vec::new();
        for (&site @ (at, _), machine) in &mut self.machines {
            let belt =
                self.belt.get(&at).and_then(|halves| halves.iter().find(|it| it.1.site() == site));
            let held = belt.and_then(|(chain, first_half)| {
                let chain = &mut self.chains[*chain];
                chain.held_at(first_half.ends()).map(|index| &mut chain.items[index])
            });
            match held.filter(|rider| rider.stage == Stage::InJob) {
                Some(rider) if machine.job.is_none() => rider.stage = Stage::Due,
                Some(_) => {}
                None if machine.is_peeled => {}
                None if machine.is_in_chain => machine.job = None,
                None if belt.is_some() => {
                    handed_back.extend(machine.job.take().map(|job| (at, job.item)));
                }
                None => {}
            }
            machine.is_in_chain = belt.is_some();
            machine.is_peeled &= machine.is_in_chain;
            machine.owes_item &= !machine.is_in_chain;
            machine.owes_place &= !machine.is_in_chain;
        }
        handed_back
    }
}
