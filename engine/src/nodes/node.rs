//! What can be asked of a node of any sort.

use super::berths::Border;
use super::machines::{Processor, Station};
use super::{Connector, Sink, Source};
use crate::digest::Digest;
use crate::geometry::Direction;
use crate::ids::{Role, RunAddress, Socket};
use crate::item::Item;
use crate::ledger::Ledger;
use crate::machine::{Catalogue, Exits, Table, Works};
use crate::memory::HeapSize;
use crate::units::PowerLevel;
use crate::wire::{Read, Reader};

/// How a run meets a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    In,
    Out,
    /// It ends at a processor's centre, and its chain goes on.
    Through,
}

#[derive(Debug)]
pub(crate) enum Node {
    Connector(Connector),
    Source(Source),
    Sink(Sink),
    Station(Station),
    Processor(Processor),
}

impl Clone for Node {
    fn clone(&self) -> Self {
        match self {
            Self::Connector(it) => Self::Connector(it.clone()),
            Self::Source(it) => Self::Source(it.clone()),
            Self::Sink(it) => Self::Sink(it.clone()),
            Self::Station(it) => Self::Station(it.clone()),
            Self::Processor(it) => Self::Processor(it.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Source(it), Self::Source(source)) => it.clone_from(source),
            (Self::Sink(it), Self::Sink(source)) => it.clone_from(source),
            (Self::Station(it), Self::Station(source)) => it.clone_from(source),
            (Self::Processor(it), Self::Processor(source)) => it.clone_from(source),
            (it, _) => *it = source.clone(),
        }
    }
}

impl Node {
    pub fn as_connector(&self) -> Option<&Connector> {
        match self {
            Self::Connector(connector) => Some(connector),
            _ => None,
        }
    }

    /// A machine's works, and whether the item of its job is in them and not on a belt.
    pub fn works(&self) -> Option<(&Works, bool)> {
        match self {
            Self::Station(station) => Some((&station.works, true)),
            Self::Processor(processor) => Some((&processor.works, false)),
            _ => None,
        }
    }

    pub fn works_mut(&mut self) -> Option<(&mut Works, bool)> {
        match self {
            Self::Station(station) => Some((&mut station.works, true)),
            Self::Processor(processor) => Some((&mut processor.works, false)),
            _ => None,
        }
    }

    /// Whether it has power. A connector's is that of its belts.
    pub fn is_on(&self) -> bool {
        match self {
            Self::Source(source) => source.is_on(),
            Self::Sink(sink) => sink.wait(0).is_some(),
            _ => self.works().is_none_or(|(works, _)| works.is_on()),
        }
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Source(source) if source.is_plain() => Role::Source,
            Self::Sink(sink) if sink.is_plain() => Role::Sink,
            Self::Connector(connector) if connector.outputs().has_several() => Role::Split,
            Self::Connector(_) => Role::Join,
            _ => Role::Other,
        }
    }

    /// Tells a source, sink or station which sockets it has.
    pub fn set_border(&mut self, border: &Border) {
        match self {
            Self::Source(source) => source.set_border(border),
            Self::Sink(sink) => sink.set_border(border),
            Self::Station(Station { works, inputs, outputs }) => {
                works.set_exits(border.exits);
                inputs.renew(border.inputs.iter().map(|&socket| (socket, 0)), border.is_new);
                outputs.renew(border.outputs.iter().copied(), border.is_new);
            }
            Self::Connector(_) | Self::Processor(_) => {}
        }
    }

    /// Changes the power level once `tick` ticks have run. A connector's is that of its belts.
    pub fn set_level(&mut self, level: PowerLevel, tick: u64) {
        match self {
            Self::Source(source) => source.set_level(level, tick),
            Self::Sink(sink) => sink.set_level(level, tick),
            _ => self.works_mut().into_iter().for_each(|(works, _)| works.set_level(level, tick)),
        }
    }

    pub fn plug(&mut self, socket: Socket, run: RunAddress) {
        match self {
            Self::Connector(connector) => connector.sockets.0[usize::from(socket.0)] = run,
            Self::Source(source) => source.plug(socket, run),
            Self::Sink(sink) => sink.plug(socket, run),
            Self::Station(it) => {
                [&mut it.inputs, &mut it.outputs].into_iter().for_each(|it| it.plug(socket, run))
            }
            Self::Processor(processor) => processor.run = run,
        }
    }

    /// The runs at the node. In mid-edit some are stale.
    pub fn runs(&self) -> Vec<(Flow, RunAddress)> {
        self.runs_by(Exits::ANY)
    }

    /// As [`Self::runs`], without a station's other exits.
    pub fn runs_by(&self, exits: Exits) -> Vec<(Flow, RunAddress)> {
        let tagged = |flow, runs: Vec<RunAddress>| runs.into_iter().map(move |run| (flow, run));
        let (inputs, outputs) = match self {
            Self::Connector(it) => {
                let run = |side: Direction| it.sockets[side];
                (it.inputs().iter().map(run).collect(), it.outputs().iter().map(run).collect())
            }
            Self::Source(source) => (Vec::new(), source.runs()),
            Self::Sink(sink) => (sink.runs(), Vec::new()),
            Self::Station(it) => (it.inputs.runs().collect(), it.outputs.runs_by(exits)),
            Self::Processor(processor) => return vec![(Flow::Through, processor.run)],
        };
        tagged(Flow::In, inputs).chain(tagged(Flow::Out, outputs)).collect()
    }

    /// The item that it would give across a contact at an exit.
    pub fn offer(&self, exit: u32, tick: u64) -> Option<Item> {
        match self {
            Self::Source(source) => (source.wait(tick) == Some(0)).then(|| source.item()),
            Self::Station(it) => {
                it.works.outgoing().filter(|it| it.1.contains(exit)).map(|it| it.0)
            }
            _ => None,
        }
    }

    /// The first item that it would give an inserter that wants it, with its place in the queue.
    pub fn find_offer(&self, tick: u64, wanted: impl Fn(Item) -> bool) -> Option<(u64, Item)> {
        match self {
            Self::Station(station) => station.works.find_outgoing(wanted),
            _ => self.offer(0, tick).filter(|&item| wanted(item)).map(|item| (0, item)),
        }
    }

    /// Notes that the item at a place in its queue was taken.
    pub fn gave(&mut self, place: u64, tick: u64, ledger: &mut Ledger) {
        match self {
            Self::Source(source) => source.gave(tick, ledger),
            Self::Station(Station { works, .. }) => {
                works.run_timers(tick);
                works.sent(place);
                *ledger += works.take_ledger();
            }
            _ => {}
        }
    }

    /// Whether it would take an item that comes by no belt.
    pub fn would_take(&self, item: Item, tick: u64) -> bool {
        match self {
            Self::Sink(sink) => sink.wait(tick) == Some(0),
            Self::Station(Station { works, .. }) => works.is_free() && works.accepts(item),
            _ => false,
        }
    }

    /// Takes such an item, if it will.
    pub fn receive(&mut self, item: Item, tick: u64, ledger: &mut Ledger) -> bool {
        let takes = self.would_take(item, tick);
        match self {
            Self::Sink(sink) if takes => sink.took(item.kind(), tick, ledger),
            Self::Station(Station { works, .. }) if takes => {
                works.run_timers(tick);
                let fate = works.begin_job(item);
                works.queue(fate);
                *ledger += works.take_ledger();
            }
            _ => {}
        }
        takes
    }

    /// The state that decides what the node does after `tick`.
    pub fn digest(&self, tick: u64, scratch: &mut Vec<u8>) -> Digest {
        match self {
            Self::Connector(connector) => connector.digest(),
            Self::Source(source) => source.digest(tick),
            Self::Sink(sink) => sink.digest(tick),
            Self::Station(it) => {
                it.works.digest(tick, scratch).and(it.inputs.digest()).and(it.outputs.digest())
            }
            Self::Processor(processor) => processor.works.digest(tick, scratch),
        }
    }

    /// Writes that state, and a sink's [counts](Sink::counts).
    pub fn save(&self, tick: u64, drained: u64, catalogue: &mut Catalogue, bytes: &mut Vec<u8>) {
        match self {
            Self::Connector(connector) => connector.save(bytes),
            Self::Source(source) => source.save(tick, bytes),
            Self::Sink(sink) => sink.save(tick, drained, bytes),
            Self::Station(Station { works, inputs, outputs }) => {
                works.save(tick, catalogue, bytes);
                inputs.save(bytes);
                outputs.save(bytes);
            }
            Self::Processor(processor) => processor.works.save(tick, catalogue, bytes),
        }
    }

    /// Takes on a saved state, in a node that has just been built.
    pub fn load(&mut self, reader: &mut Reader, tick: u64, machines: &Table) -> Read<()> {
        match self {
            Self::Connector(connector) => connector.load(reader),
            Self::Source(source) => source.load(reader, tick),
            Self::Sink(sink) => sink.load(reader, tick),
            Self::Station(Station { works, inputs, outputs }) => {
                works.load(reader, machines)?;
                inputs.load(reader)?;
                outputs.load(reader)
            }
            Self::Processor(processor) => processor.works.load(reader, machines),
        }
    }
}

impl HeapSize for Node {
    fn heap_size(&self) -> usize {
        let works = self.works().map_or(0, |(works, _)| size_of::<Works>() + works.heap_size());
        works
            + match self {
                Self::Source(source) => source.heap_size(),
                Self::Sink(sink) => sink.heap_size(),
                Self::Station(station) => station.inputs.heap_size() + station.outputs.heap_size(),
                Self::Connector(_) | Self::Processor(_) => 0,
            }
    }
}
