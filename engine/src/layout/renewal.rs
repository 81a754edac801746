//! Renews a node after an edit, for either sort of layout.
//!
//! The [`Change`] decides how much of the old node's state is kept. For example, a reconfigured
//! station keeps its items, while a rebuilt one hands them back.

use crate::base::geometry::Site;
use crate::base::item::Item;
use crate::base::runs::Run;
use crate::network::{Renewed, Rewiring};
use crate::parts::machine::{Inlet, MACHINE_TIME, MachineState, Prototype};
use crate::parts::part::{Part, PartType};
use crate::parts::spec::Spec;
use crate::sim::clocks::RateClockKey;
use crate::sim::nodes::{Node, Processor, Source, Station};

/// The biggest change to a tile or a part since it was last lowered. The variants go from least to
/// greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    #[default]
    None,
    /// Something that it is or was linked to has changed.
    Neighbour,
    /// A run of adjustments is lowered by itself, so this never mixes with the changes below.
    Adjusted,
    Rotated,
    Reconfigured,
    /// Built on, or cleared.
    Rebuilt,
}

impl Change {
    pub fn of_inserter(self) -> Renewed {
        match self {
            Self::Adjusted => Renewed::Adjusted,
            Self::Reconfigured | Self::Rebuilt => Renewed::Afresh,
            _ => Renewed::Unchanged,
        }
    }
}

/// The renewal of one part's nodes.
pub(super) struct Renewal {
    tick: u64,
    tick_rate: u32,
    change: Change,
    /// Whether the old node ran by a rate.
    had_rate: bool,
    /// The items that no longer have a place.
    pub lost: Vec<Run>,
}

impl Renewal {
    pub fn new(edit: &Rewiring, tick_rate: u32, change: Change) -> Self {
        let tick = edit.network.state.shards.tick();
        Self { tick, tick_rate, change, had_rate: false, lost: Vec::new() }
    }

    /// Takes the node off a site. If its part is rebuilt or has no more use for it, the node is
    /// dropped and its items are lost.
    pub fn take(&mut self, edit: &mut Rewiring, site: Site, is_needed: bool) -> Option<Node> {
        let (mut old, old_clock) = edit.take_node(site).unzip();
        self.had_rate = old_clock.is_some_and(|it| it.rate.is_some());
        if let Some(mut old) = old.take_if(|_| !is_needed || self.change == Change::Rebuilt) {
            let machine = old.state().machine();
            self.lost.extend(machine.into_iter().flat_map(|(it, with_job)| it.items(with_job)));
        }
        old
    }

    /// The node of a source, a sink, or a machine at which chains end. `old` is the node that the
    /// same part had before.
    pub fn terminal(&mut self, part: &Part, spec: &Spec, old: Option<Node>) -> Option<Node> {
        let (is_same, is_adjusted) =
            (self.change < Change::Reconfigured, self.change == Change::Adjusted);
        Some(match (&spec.part_type, old) {
            (PartType::Source(spec), Some(Node::Source(mut old))) if is_adjusted => {
                old.adjust(spec.clone(), self.tick);
                Node::Source(old)
            }
            // Without a rate, a sink has no credit, and the order of its inputs is no part of its
            // state.
            (PartType::Sink(rate), Some(Node::Sink(old)))
                if is_adjusted && !(self.had_rate && rate.is_some()) =>
            {
                Node::Sink(old.reconfigured().into())
            }
            (PartType::Source(_) | PartType::Sink(_), Some(old)) if is_same => old,
            (PartType::Source(source), _) => {
                Node::Source(Source::new(source.clone(), self.tick).into())
            }
            (PartType::Sink(_), Some(Node::Sink(old))) => Node::Sink(old.reconfigured().into()),
            (PartType::Sink(_), _) => Node::Sink(Box::default()),
            (_, old) => {
                let stock = if let Part::Station(it) = part { it.get_stock() } else { &[] };
                self.station(old, part.prototype()?, stock)
            }
        })
    }

    pub fn processor(&mut self, old: Option<Node>, machine: &Prototype, inlet: Inlet) -> Node {
        let was_station = matches!(old, Some(Node::Station(_)));
        let mut state = self.state(old, machine, &[]);
        self.lost.extend(was_station.then(|| state.drop_job()).flatten().map(|item| (item, 1)));
        Node::Processor(Processor::new(state, inlet).into())
    }

    fn station(&mut self, old: Option<Node>, machine: &Prototype, stock: &[(Item, u32)]) -> Node {
        match old {
            Some(Node::Station(mut station)) => {
                self.reconfigure(&mut station.machine.state, machine);
                Node::Station(station)
            }
            // A processor's belt is gone, and with it the item of its job unless that was peeled.
            old => {
                let mut state = self.state(old, machine, stock);
                state.drop_job_on_belt();
                state.set_peeled(false);
                Node::Station(Station::new(state).into())
            }
        }
    }

    fn state(
        &mut self,
        old: Option<Node>,
        machine: &Prototype,
        stock: &[(Item, u32)],
    ) -> MachineState {
        let mut state = match old {
            Some(Node::Station(it)) => it.machine.state,
            Some(Node::Processor(it)) => it.machine.state,
            _ => return MachineState::new(machine, stock, self.tick_rate),
        };
        self.reconfigure(&mut state, machine);
        state
    }

    fn reconfigure(&mut self, state: &mut MachineState, machine: &Prototype) {
        match self.change {
            Change::Reconfigured => state.reconfigure(machine),
            Change::Adjusted => self.lost.extend(state.adjust(machine)),
            _ => {}
        }
    }
}

/// Puts a part's node on its site, with those of the part's settings that a node keeps a copy of.
pub(super) fn add_node(edit: &mut Rewiring, site: Site, mut node: Node, part: &Part, spec: &Spec) {
    if let Node::Sink(sink) = &mut node {
        sink.intake.tag = part.tag();
    } else if let Some((machine, _)) = node.state().machine_mut() {
        let backlog = if let PartType::Station(it) = &spec.part_type { it.backlog } else { None };
        machine.set_part(part.tag(), backlog);
    }
    let rate = match &spec.part_type {
        PartType::Source(source) => source.rate,
        &PartType::Sink(rate) => rate,
        _ => Some(MACHINE_TIME),
    };
    edit.add_node(site, node, RateClockKey { power: spec.power, rate });
}
