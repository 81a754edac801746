//! Nodes: the parts at which chains end and start, and the processors within chains.
//!
//! A node has a turn when its timer is due. It moves all that it can, and then works out the
//! soonest tick at which it could move more. An extra turn therefore changes nothing.
//!
//! Each sort has a table of its own, so that a tick runs one sort's code over many small records.
//! Edits and queries, which do not care about the sort, go through [`NodeState`].

mod arm_turns;
mod clocked;
mod connector;
mod exchange;
mod ports;
mod processor;
mod round_robin;
mod route;
mod sink;
mod source;
mod state;
mod station;
mod wide;

use super::table::Table;
use crate::base::geometry::Site;
use crate::base::ids::{Handle, Role, Slot};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::parts::machine::MachineState;

pub(crate) use arm_turns::ArmTurn;
pub(crate) use connector::{Connector, LoopMembership};
pub(crate) use ports::{Border, Flow, PortList, SegmentAccess, SegmentRef};
pub(crate) use processor::Processor;
pub(crate) use route::LoopTraffic;
pub(crate) use sink::Sink;
pub(crate) use source::Source;
pub(crate) use state::{NodeState, Watchers};
pub(crate) use station::Station;

/// A node that is in no shard, as it is during an edit. The large ones are boxed, since a batch may
/// build millions of the small ones.
#[derive(Debug)]
pub(crate) enum Node {
    Connector(Connector),
    Source(Box<Source>),
    Sink(Box<Sink>),
    Station(Box<Station>),
    Processor(Box<Processor>),
}

impl Node {
    pub fn role(&self) -> Role {
        match self {
            Self::Connector(_) => Role::Connector,
            Self::Source(_) => Role::Source,
            Self::Sink(_) => Role::Sink,
            Self::Station(_) => Role::Station,
            Self::Processor(_) => Role::Processor,
        }
    }

    pub fn state(&mut self) -> &mut dyn NodeState {
        match self {
            Self::Connector(it) => it,
            Self::Source(it) => &mut **it,
            Self::Sink(it) => &mut **it,
            Self::Station(it) => &mut **it,
            Self::Processor(it) => &mut **it,
        }
    }
}

/// The nodes of one shard.
#[derive(Default)]
pub(crate) struct Nodes {
    pub connectors: Table<Connector>,
    pub sources: Table<Source>,
    pub sinks: Table<Sink>,
    pub stations: Table<Station>,
    pub processors: Table<Processor>,
}

clone_in_place!(Nodes { connectors, sources, sinks, stations, processors });

/// Evaluates an expression with `$table` bound to the table that a handle is in.
macro_rules! with_table {
    ($nodes:expr, $handle:expr, $table:ident => $body:expr) => {{
        let Nodes { connectors, sources, sinks, stations, processors } = $nodes;
        match $handle.role() {
            Role::Connector => {
                let $table = connectors;
                $body
            }
            Role::Source => {
                let $table = sources;
                $body
            }
            Role::Sink => {
                let $table = sinks;
                $body
            }
            Role::Station => {
                let $table = stations;
                $body
            }
            Role::Processor => {
                let $table = processors;
                $body
            }
            _ => unreachable!("the handle is a node's"),
        }
    }};
}

impl Nodes {
    pub fn len(&self) -> usize {
        let ends = self.sources.len() + self.sinks.len();
        self.connectors.len() + ends + self.stations.len() + self.processors.len()
    }

    pub fn insert(&mut self, site: Site, node: Node) -> Handle {
        match node {
            Node::Connector(it) => Handle::new(Role::Connector, self.connectors.insert(site, it)),
            Node::Source(it) => Handle::new(Role::Source, self.sources.insert(site, *it)),
            Node::Sink(it) => Handle::new(Role::Sink, self.sinks.insert(site, *it)),
            Node::Station(it) => Handle::new(Role::Station, self.stations.insert(site, *it)),
            Node::Processor(it) => Handle::new(Role::Processor, self.processors.insert(site, *it)),
        }
    }

    pub fn remove(&mut self, node: Handle) -> Node {
        let slot = node.slot();
        match node.role() {
            Role::Connector => Node::Connector(self.connectors.remove(slot)),
            Role::Source => Node::Source(self.sources.remove(slot).into()),
            Role::Sink => Node::Sink(self.sinks.remove(slot).into()),
            Role::Station => Node::Station(self.stations.remove(slot).into()),
            _ => Node::Processor(self.processors.remove(slot).into()),
        }
    }

    pub fn contains(&self, node: Handle) -> bool {
        with_table!(self, node, table => table.get(node.slot()).is_some())
    }

    pub fn get(&self, node: Handle) -> &dyn NodeState {
        with_table!(self, node, table => &table[node.slot()])
    }

    pub fn get_mut(&mut self, node: Handle) -> &mut dyn NodeState {
        with_table!(self, node, table => &mut table[node.slot()])
    }

    pub fn site(&self, node: Handle) -> Site {
        with_table!(self, node, table => table.site(node.slot()))
    }

    /// Adds an inserter or a contact to those at a node.
    pub fn watch(&mut self, node: Handle, watcher: Handle) {
        self.get_mut(node).watchers_mut().into_iter().for_each(|all| all.push(watcher));
    }

    pub fn unwatch(&mut self, node: Handle, watcher: Handle) {
        self.get_mut(node)
            .watchers_mut()
            .into_iter()
            .for_each(|all| all.retain(|it| *it != watcher));
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, Site, &dyn NodeState)> {
        fn all<T: NodeState>(
            role: Role,
            table: &Table<T>,
        ) -> impl Iterator<Item = (Handle, Site, &dyn NodeState)> {
            let entry =
                move |(slot, node): (Slot, _)| (Handle::new(role, slot), table.site(slot), node);
            table.iter().map(|(slot, node)| (slot, node as &dyn NodeState)).map(entry)
        }
        all(Role::Connector, &self.connectors)
            .chain(all(Role::Source, &self.sources))
            .chain(all(Role::Sink, &self.sinks))
            .chain(all(Role::Station, &self.stations))
            .chain(all(Role::Processor, &self.processors))
    }

    pub fn machines_mut(&mut self) -> impl Iterator<Item = &mut MachineState> {
        let stations = self.stations.values_mut().map(|it| &mut it.machine.state);
        stations.chain(self.processors.values_mut().map(|it| &mut it.machine.state))
    }
}

impl HeapSize for Nodes {
    fn heap_size(&self) -> usize {
        let ends = self.sources.heap_size() + self.sinks.heap_size();
        self.connectors.heap_size() + ends + self.stations.heap_size() + self.processors.heap_size()
    }
}
