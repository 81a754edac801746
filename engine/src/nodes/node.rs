//! What can be asked of a node of any sort.

use super::machines::{Processor, Station};
use super::ports::Border;
use super::{Connector, Sink, Source};
use crate::digest::Digest;
use crate::geometry::Direction;
use crate::ids::{Port, Role, RunAddress};
use crate::item::Item;
use crate::ledger::Ledger;
use crate::machine::Works;
use crate::memory::HeapSize;
use crate::units::PowerLevel;

/// How a run meets a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    In,
    Out,
    /// It ends at a processor's centre, and its chain goes on.
    Through,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Connector(Connector),
    Source(Source),
    Sink(Sink),
    Station(Station),
    Processor(Processor),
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

    pub fn role(&self) -> Role {
        match self {
            Self::Source(source) if source.is_plain() => Role::Source,
            Self::Sink(sink) if sink.is_plain() => Role::Sink,
            Self::Connector(connector) if connector.outputs().has_several() => Role::Split,
            Self::Connector(_) => Role::Join,
            _ => Role::Other,
        }
    }

    /// Tells a source, sink or station which ports it has.
    pub fn set_border(&mut self, border: &Border) {
        match self {
            Self::Source(source) => source.set_border(border),
            Self::Sink(sink) => sink.set_border(border),
            Self::Station(Station { works, inputs, outputs }) => {
                works.set_exits(border.exits);
                inputs.renew(border.inputs.iter().map(|&port| (port, 0)), border.is_new);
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

    pub fn plug(&mut self, port: Port, run: RunAddress) {
        match self {
            Self::Connector(connector) => connector.ports.0[usize::from(port.0)] = run,
            Self::Source(source) => source.plug(port, run),
            Self::Sink(sink) => sink.plug(port, run),
            Self::Station(it) => {
                [&mut it.inputs, &mut it.outputs].into_iter().for_each(|it| it.plug(port, run))
            }
            Self::Processor(processor) => processor.run = run,
        }
    }

    /// The runs at the node. In mid-edit some are stale.
    pub fn runs(&self) -> Vec<(Flow, RunAddress)> {
        let tagged = |flow, runs: Vec<RunAddress>| runs.into_iter().map(move |run| (flow, run));
        let (inputs, outputs) = match self {
            Self::Connector(it) => {
                let run = |side: Direction| it.ports[side];
                (it.inputs().iter().map(run).collect(), it.outputs().iter().map(run).collect())
            }
            Self::Source(source) => (Vec::new(), source.runs()),
            Self::Sink(sink) => (sink.runs(), Vec::new()),
            Self::Station(it) => (it.inputs.runs().collect(), it.outputs.runs().collect()),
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

    /// Notes that its [`Self::offer`] was taken.
    pub fn gave(&mut self, tick: u64, ledger: &mut Ledger) {
        match self {
            Self::Source(source) => source.gave(tick, ledger),
            Self::Station(Station { works, .. }) => {
                works.run_timers(tick);
                works.sent();
                *ledger += works.take_ledger();
            }
            _ => {}
        }
    }

    /// Takes an item that comes by no belt, if it will.
    pub fn receive(&mut self, item: Item, tick: u64, ledger: &mut Ledger) -> bool {
        match self {
            Self::Sink(sink) if sink.wait(tick) == Some(0) => sink.took(item.kind(), tick, ledger),
            Self::Station(Station { works, .. }) if works.is_free() && works.accepts(item) => {
                works.run_timers(tick);
                let fate = works.begin_job(item);
                works.queue(fate);
                *ledger += works.take_ledger();
            }
            _ => return false,
        }
        true
    }

    /// The state that decides what the node does after `tick`.
    pub fn digest(&self, tick: u64) -> Digest {
        match self {
            Self::Connector(connector) => connector.digest(),
            Self::Source(source) => source.digest(tick),
            Self::Sink(sink) => sink.digest(tick),
            Self::Station(it) => {
                it.works.digest(tick).and(it.inputs.digest()).and(it.outputs.digest())
            }
            Self::Processor(processor) => processor.works.digest(tick),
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
