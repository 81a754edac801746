//! Reach, hand over, settle, act.

use beltwork::Lane;

use super::Model;
use super::flow::Flow;
use super::loops::Places;
use crate::machines::Way;

impl Model {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.tick += 1;
        self.pass_time();
        self.move_items();
        self.run_processors();
        let mut allowances = self.allowances();
        self.run_inserters(&mut allowances);
        self.cross_contacts(&mut allowances);
        self.look_for_jams();
        self.publish();
    }

    fn pass_time(&mut self) {
        let level = |tile: &_| self.layout.level_at(*tile);
        self.sources.iter_mut().for_each(|(tile, it)| it.pass_time(level(tile)));
        self.sinks.iter_mut().for_each(|(tile, it)| it.pass_time(level(tile)));
        self.machines.iter_mut().for_each(|((tile, _), it)| it.pass_time(level(tile)));
        self.inserters.iter_mut().for_each(|(tile, it)| it.pass_time(level(tile)));
    }

    fn move_items(&mut self) {
        let spacing = self.spacing();
        let (barriers, visitors) = (self.take_barriers(), self.visitors());
        let mut places = Places::new(&self.loops, self);
        let on = |chain| barriers.iter().filter(move |it| it.0 == chain).map(|it| it.1);
        let chains = self.chains.iter().enumerate();
        let mut flows: Vec<Flow> =
            chains.map(|(id, it)| Flow::reach(it, spacing, on(id))).collect();

        for (tile, dock) in &mut self.docks {
            if self.layout.level_at(*tile) == 0 {
                continue;
            }
            if let Some(source) = self.sources.get_mut(tile) {
                source.hand_over(dock, &mut flows, &mut self.ledger);
            } else if let Some(sink) = self.sinks.get_mut(tile) {
                sink.hand_over(dock, &mut flows, &mut self.ledger);
            } else if let Some(station) = self.machines.get_mut(&(*tile, Lane::Left)) {
                station.turn_as_station(
                    dock,
                    &mut flows,
                    visitors.get(tile).copied().unwrap_or_default(),
                    (&self.layout, self.tick),
                );
            }
        }
        // The order matters only to connectors that share a loop's free places.
        let mut connectors: Vec<_> = self.connectors.iter_mut().collect();
        connectors.sort_by_key(|(site, connector)| (connector.last_admission, **site));
        for (_, connector) in connectors {
            connector.act(&mut flows, &mut places, self.tick);
        }

        self.ledger.hand_overs += flows.iter().map(|flow| flow.handed_over as u64).sum::<u64>();
        let settled: Vec<_> = flows.into_iter().map(Flow::settle).collect();
        for (index, (items, passed)) in settled.into_iter().enumerate() {
            self.chains[index].items = items;
            passed.iter().for_each(|piece| self.pass(index, piece));
        }
    }

    fn run_processors(&mut self) {
        let spacing = self.spacing();
        for chain in 0..self.chains.len() {
            for index in 0..self.chains[chain].pieces.len() {
                let piece = self.chains[chain].pieces[index];
                if piece.leads_to_machine() && self.layout.level_at(piece.tile) > 0 {
                    let way = Way { side: piece.from, lane: piece.lane, input: None };
                    let machine = self.machines.get_mut(&piece.site()).expect("it is a processor");
                    let passed = machine.turn_in_chain(
                        &mut self.chains[chain],
                        piece.ends(),
                        spacing,
                        (way, self.tick),
                    );
                    passed.iter().for_each(|piece| self.pass(chain, piece));
                }
            }
        }
    }
}
