//! The chains at a source, sink or station, and whose turn it is.

use super::Lender;
use crate::digest::Digest;
use crate::ids::{RunAddress, Socket};
use crate::item::Item;
use crate::kernel::prefetch;
use crate::machine::Exits;
use crate::memory::{HeapSize, clone_in_place};
use crate::runs::Floor;
use crate::wire::{Read, Reader, Wire, require};

/// Where chains meet a part, as its layout has it. Both lists are in clockwise order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Border {
    pub inputs: Vec<Socket>,
    /// Each with the number of its exit.
    pub outputs: Vec<(Socket, u32)>,
    /// How many exits there are, linked or not.
    pub exits: u32,
    /// It touches another such part, or an inserter handles it.
    pub has_contacts: bool,
    /// Whose turn it is, is to be forgotten.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug)]
struct Berth {
    socket: Socket,
    exit: u32,
    run: RunAddress,
}

/// A part's inputs or its outputs, from the one served longest ago to the one served last.
#[derive(Debug, Default)]
pub(crate) struct Berths(Vec<Berth>);

clone_in_place!(Berths { 0 });

impl Berths {
    /// One chain.
    pub fn of(socket: Socket, run: RunAddress) -> Self {
        Self(vec![Berth { socket, exit: 0, run }])
    }

    /// The one chain, if there are no more.
    pub fn only(&self) -> Option<(Socket, RunAddress)> {
        match self.0[..] {
            [only] => Some((only.socket, only.run)),
            _ => None,
        }
    }

    /// Changes the sockets. Those that remain keep their runs. The turns are kept only if all
    /// remain and none is added, and not with `forget`.
    pub fn renew(&mut self, sockets: impl Iterator<Item = (Socket, u32)>, forget: bool) {
        let place = |socket| self.0.iter().position(|old| old.socket == socket);
        let run = |socket| place(socket).map(|place| self.0[place].run).unwrap_or_default();
        let mut berths: Vec<Berth> =
            sockets.map(|(socket, exit)| Berth { socket, exit, run: run(socket) }).collect();
        let is_same =
            berths.len() == self.0.len() && berths.iter().all(|it| place(it.socket).is_some());
        if is_same && !forget {
            berths.sort_by_key(|berth| place(berth.socket));
        }
        self.0 = berths;
    }

    pub fn plug(&mut self, socket: Socket, run: RunAddress) {
        self.0.iter_mut().filter(|berth| berth.socket == socket).for_each(|berth| berth.run = run);
    }

    pub fn runs(&self) -> impl Iterator<Item = RunAddress> {
        self.0.iter().map(|berth| berth.run)
    }

    /// The runs at some exits, in clockwise order.
    pub fn runs_by(&self, exits: Exits) -> Vec<RunAddress> {
        let mut berths: Vec<_> = self.0.iter().filter(|berth| exits.contains(berth.exit)).collect();
        berths.sort_unstable_by_key(|berth| berth.socket.0);
        berths.iter().map(|berth| berth.run).collect()
    }

    pub fn prefetch(&self) {
        prefetch(&self.0, 0);
    }

    /// Takes the first offer that is `wanted`.
    pub fn take(
        &mut self,
        lender: &mut impl Lender,
        wanted: impl Fn(Item) -> bool,
    ) -> Option<Item> {
        let place = self.runs().position(|RunAddress { shard, slot }| {
            let runs = lender.runs(shard);
            runs.offer(slot) > 0 && wanted(runs.first_item(slot))
        })?;
        let RunAddress { shard, slot } = self.serve(place);
        Some(lender.runs(shard).take(slot).item)
    }

    /// Gives an item to the first open chain at one of some exits, and returns whether there was
    /// one.
    pub fn give(&mut self, lender: &mut impl Lender, item: Item, exits: Exits) -> bool {
        for place in 0..self.0.len() {
            let Berth { exit, run: RunAddress { shard, slot }, .. } = self.0[place];
            let runs = lender.runs(shard);
            let room = if exits.contains(exit) { runs.intake(slot) } else { 0 };
            if room > 0 {
                let mut entry = runs.get_mut(slot);
                entry.give(room.min(entry.speed().units()), item);
                self.serve(place);
                return true;
            }
        }
        false
    }

    /// Has the part called when a chain at one of some exits may have opened.
    pub fn await_room(&self, lender: &mut impl Lender, exits: Exits) {
        for Berth { run, .. } in self.0.iter().filter(|berth| exits.contains(berth.exit)) {
            let runs = lender.runs(run.shard);
            let room = runs.intake(run.slot);
            runs.get_mut(run.slot).await_room(room, Floor::Zero);
        }
    }

    /// The order of the turns, if there is a choice.
    pub fn digest(&self) -> Digest {
        let turns = self.0.iter().filter(|_| self.0.len() > 1);
        turns.fold(Digest::default(), |digest, berth| digest.and(berth.socket.0))
    }

    /// Writes the order of the turns, if there is a choice.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.0.iter().filter(|_| self.0.len() > 1).for_each(|berth| berth.socket.0.put(bytes));
    }

    pub fn load(&mut self, reader: &mut Reader) -> Read<()> {
        let choices = if self.0.len() > 1 { self.0.len() } else { 0 };
        for place in 0..choices {
            let socket = Socket(reader.get()?);
            let found = self.0[place..].iter().position(|berth| berth.socket == socket);
            require(found.is_some(), "an order of turns")?;
            self.0.swap(place, place + found.unwrap_or(0));
        }
        Ok(())
    }

    fn serve(&mut self, place: usize) -> RunAddress {
        let run = self.0[place].run;
        self.0[place..].rotate_left(1);
        run
    }
}

impl HeapSize for Berths {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}
