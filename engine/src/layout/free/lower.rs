//! Lowering: brings the network up to date with a free-form layout after an edit.
//!
//! Each lane of a belt is one span, and each part has its nodes. The belts that changed are laid
//! anew, with those at the ports of the parts that changed. So an edit costs what those belts and
//! their items do, however large the world is.

use std::collections::BTreeMap;

use super::entity::{Attachment, End, Entity, Laid, Placed};
use super::reinsert::Detached;
use super::{Applied, Handle, Layout, Port};
use crate::base::geometry::{Direction, Lane, Site};
use crate::base::ids::{Socket, Sockets};
use crate::base::runs::Run;
use crate::base::units::Speed;
use crate::graph::{Form, Joint, Piece};
use crate::layout::renewal::{Change, Renewal, add_node};
use crate::network::{Network, Rewiring};
use crate::parts::free::{Checked, Part};
use crate::parts::machine::Inlet;
use crate::parts::part::PartType;
use crate::sim::clocks::{Drive, RateClockKey};
use crate::sim::kernel::Kernels;
use crate::sim::nodes::{Border, Connector, Node};

type Before = BTreeMap<Handle, (Option<Entity>, Change)>;

impl Handle {
    /// The span that is one lane of this belt. It needs a heading, and any would do.
    pub(crate) fn span(self, lane: Option<Lane>) -> Piece {
        let (from, to) = (Some(Direction::West), Some(Direction::East));
        Piece { tile: self.key(), from, to, lane, form: Form::Span, underground: 0 }
    }
}

impl Layout {
    /// Lowers all the edits since the last time, and adds to `applied` what they changed and
    /// displaced.
    pub fn lower(&mut self, network: &mut Network, kernels: &Kernels, applied: &mut Applied) {
        if self.pending.before.is_empty() {
            return;
        }
        applied.changed.extend(self.pending.before.keys());
        let parts = self.pending.before.keys().filter_map(|&handle| self.part(handle));
        let neighbours: Vec<_> = parts.flat_map(|it| &it.belts).map(|it| it.belt).collect();
        for belt in neighbours {
            if !self.pending.before.contains_key(&belt) {
                self.change(belt, Change::Neighbour, |_| {});
            }
        }
        let pending = std::mem::take(&mut self.pending);
        self.reindex(&pending.before);

        let mut edit = Rewiring::new(network, kernels);
        let mut items = self.dissolve_belts(&pending.before, &mut edit, kernels);
        pending.moves.iter().for_each(|&it| items.follow(it));
        // All old nodes go first, as a new part may stand where another stood.
        self.remove_parts(&pending.before, &mut edit, applied);
        for (&handle, (before, change)) in &pending.before {
            let Some(placed) = self.part(handle) else { continue };
            let lost = self.renew_part(placed, before.as_ref(), *change, &mut edit);
            lost.into_iter().for_each(|run| applied.hand_back(handle, run));
        }
        self.lay_belts(&pending.before, &mut edit);
        edit.assemble();
        self.aim_inserters(&mut edit);
        edit.place();
        items.reinsert(edit.network, kernels, &mut applied.displaced);
        edit.finish();
    }

    pub(super) fn lanes(&self) -> impl Iterator<Item = Option<Lane>> + Clone + use<> {
        self.config.each_lane().iter().copied()
    }

    pub(super) fn drive(&self, laid: &Laid) -> Drive {
        let usual = || Speed::new(self.config.speed, self.config.tick_rate).unwrap_or(Speed::ZERO);
        Drive { speed: laid.speed.unwrap_or_else(usual), power: laid.power }
    }

    fn reindex(&mut self, before: &Before) {
        for (&handle, (old, change)) in before {
            let new = self.slots.get(&handle).map(|&slot| &self.entities[slot as usize]);
            match (old, new) {
                (Some(Entity::Belt(old)), Some(Entity::Belt(new))) if old.course == new.course => {
                    continue;
                }
                (Some(Entity::Part(_)), _) if *change != Change::Rebuilt => continue,
                (Some(Entity::Belt(old)), _) => {
                    self.belt_index.remove(handle, [0.0; 3], &old.course)
                }
                (Some(Entity::Part(old)), _) => {
                    self.part_index.remove_point(handle, old.position.tiles())
                }
                (None, _) => {}
            }
            match new {
                Some(Entity::Belt(new)) => self.belt_index.add(handle, [0.0; 3], &new.course),
                Some(Entity::Part(new)) => self.part_index.add_point(handle, new.position.tiles()),
                None => {}
            }
        }
    }

    /// Dissolves the segments of the belts that have changed, and returns their items.
    fn dissolve_belts(&self, before: &Before, edit: &mut Rewiring, kernels: &Kernels) -> Detached {
        let (mut items, mut segments) = (Detached::default(), Vec::new());
        for (&handle, (old, change)) in
            before.iter().filter(|it| matches!(it.1.0, Some(Entity::Belt(_))))
        {
            for (piece, segment, start) in edit.network.graph.on_tile(handle.key()) {
                items.gather(handle, piece.lane, (segment, start), edit.network, kernels);
                segments.push(segment);
            }
            let keeps_meter =
                self.belt(handle).is_some_and(|it| it.is_metered) && *change != Change::Rebuilt;
            if matches!(old, Some(Entity::Belt(Laid { is_metered: true, .. }))) && !keeps_meter {
                edit.network.state.taps.meters.remove(&handle.key());
            }
        }
        segments.into_iter().for_each(|segment| edit.dissolve(segment));
        items
    }

    fn remove_parts(&self, before: &Before, edit: &mut Rewiring, applied: &mut Applied) {
        for (&handle, old) in before {
            let (Some(Entity::Part(old)), Change::Rebuilt) = old else { continue };
            let mut renewal = Renewal::new(edit, self.config.tick_rate, Change::Rebuilt);
            Site::both(old.key())
                .into_iter()
                .for_each(|site| drop(renewal.take(edit, site, false)));
            let held = edit.remove_inserter(old.key()).into_iter().map(|item| (item, 1));
            renewal.lost.into_iter().chain(held).for_each(|run| applied.hand_back(handle, run));
        }
    }

    /// Gives a part its nodes, or its inserter. Returns the items that no longer fit in it.
    fn renew_part(
        &self,
        placed: &Placed,
        before: Option<&Entity>,
        change: Change,
        edit: &mut Rewiring,
    ) -> Vec<Run> {
        let ports = |it: &Placed| Vec::from_iter(it.belts.iter().map(|it| (it.port, it.end)));
        let is_new = change == Change::Rebuilt
            || !matches!(before, Some(Entity::Part(old)) if ports(old) == ports(placed));
        let (key, mut renewal) = (placed.key(), Renewal::new(edit, self.config.tick_rate, change));
        match &placed.design.checked {
            Checked::Connector(policy) => {
                let at = |end| {
                    placed
                        .belts
                        .iter()
                        .filter(move |it| it.end == end)
                        .map(|it| Socket(it.port.into()))
                };
                let [inputs, outputs] =
                    [End::Finish, End::Start].map(|end| Sockets::from_iter(at(end)));
                for site in self.lanes().map(|lane| Site::new(key, lane)) {
                    let new = Connector::new(inputs, outputs, policy.clone());
                    let new = match renewal.take(edit, site, true) {
                        Some(Node::Connector(old)) if !is_new => new.succeed(&old),
                        _ => new,
                    };
                    edit.add_node(site, Node::Connector(new), RateClockKey::default());
                }
            }
            Checked::Other(part, spec) => {
                if let PartType::Inserter(inserter) = &spec.part_type {
                    let held = edit.set_inserter(key, inserter, spec.power, change.of_inserter());
                    return held.into_iter().map(|item| (item, 1)).collect();
                }
                let old = renewal.take(edit, key.into(), true);
                let mut node =
                    renewal.terminal(part, spec, old).expect("it is a source, sink or station");
                let mut border = Border { exits: Part::PORTS.into(), is_new, ..Border::default() };
                for &Attachment { port, end, .. } in &placed.belts {
                    for lane in self.lanes().filter(|&lane| spec.serves(lane)) {
                        let socket = Socket::new(port.into(), lane);
                        match end {
                            End::Finish => border.inputs.push((socket, Inlet::of_port(port, lane))),
                            End::Start => border.outputs.push((socket, port.into())),
                        }
                    }
                }
                node.state().set_border(&border);
                add_node(edit, key.into(), node, part, spec);
            }
        }
        renewal.lost
    }

    fn lay_belts(&self, before: &Before, edit: &mut Rewiring) {
        let mut spans = Vec::new();
        for (handle, laid) in before.keys().filter_map(|&it| Some((it, self.belt(it)?))) {
            if laid.is_metered {
                edit.network.state.taps.meters.entry(handle.key()).or_default();
            }
            for lane in self.lanes() {
                let ends = edit.lay_span(handle.span(lane), laid.course.length(), self.drive(laid));
                spans.push((laid, lane, ends));
            }
        }
        for (Laid { ends: [behind, ahead], .. }, lane, [first, last]) in spans {
            edit.connect(self.joint(*behind, lane, i32::MAX, edit.network), first);
            edit.connect(last, self.joint(*ahead, lane, 0, edit.network));
        }
    }

    /// What a lane meets at a port. If that is another belt, it meets the segment at `offset`.
    fn joint(
        &self,
        port: Option<Port>,
        lane: Option<Lane>,
        offset: i32,
        network: &Network,
    ) -> Joint {
        let Some(Port { handle, number }) = port else { return Joint::None };
        let Some(placed) = self.part(handle) else {
            return Joint::Segment(network.graph.locate_piece(handle.span(lane), offset).0);
        };
        match placed.design.checked.spec() {
            None => Joint::at_node(Site::new(placed.key(), lane), Socket(number.into())),
            Some(spec) if spec.serves(lane) => {
                Joint::at_node(placed.key().into(), Socket::new(number.into(), lane))
            }
            Some(_) => Joint::None,
        }
    }
}
