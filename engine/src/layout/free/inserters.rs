//! The step of lowering that aims the inserters of a free-form layout.
//!
//! On a belt an inserter works as it would on a tile whose middle is at its target. That tile is
//! cut short at the belt's ends.

use smallvec::SmallVec;

use super::Layout;
use super::entity::{Placed, Target};
use crate::base::geometry::Lane;
use crate::base::ids::SegmentId;
use crate::base::units::HALF_TILE;
use crate::graph::Graph;
use crate::network::{self, Rewiring};
use crate::parts::part::{DropLane, InserterSpec, PartType};
use crate::sim::segments::Grip;

type Grips = SmallVec<[Grip<SegmentId>; 2]>;

impl Layout {
    /// Aims all the inserters that the edit has made loose.
    pub(super) fn aim_inserters(&self, edit: &mut Rewiring) {
        for key in Vec::from_iter(edit.loose_inserters()) {
            let placed = self.part(self.keys[&key]).expect("the key is a part's");
            let Some(PartType::Inserter(spec)) =
                placed.design.checked.spec().map(|it| &it.part_type)
            else {
                continue;
            };
            let (graph, [pickup, drop]) = (&edit.network.graph, placed.aim());
            let targets = [
                self.aim_at(pickup, |it| self.pickups(placed, it, graph)),
                self.aim_at(drop, |it| self.drop_point(placed, spec, it, graph)),
            ];
            edit.aim(key, targets);
        }
    }

    fn aim_at(&self, target: Option<Target>, grips: impl Fn(Target) -> Grips) -> network::Target {
        match target.and_then(|it| self.part(it.handle)) {
            Some(part) => network::Target::Part(part.key()),
            None => network::Target::Belts(target.map(grips).unwrap_or_default()),
        }
    }

    /// The lane further from an inserter, as seen from above. If it stands on the belt's own line,
    /// that is the right one.
    pub(super) fn far_lane(&self, inserter: &Placed, target: Target) -> Lane {
        let belt = self.belt(target.handle).filter(|_| self.config.lanes == 2);
        let is_on_right =
            belt.is_some_and(|it| it.course.has_on_right(target.distance, inserter.position));
        if is_on_right { Lane::Left } else { Lane::Right }
    }

    /// The grips that an inserter takes from: the near lane first, and each from front to back.
    fn pickups(&self, inserter: &Placed, target: Target, graph: &Graph) -> Grips {
        let far = self.far_lane(inserter, target);
        let mut grips = SmallVec::<[_; 2]>::new();
        for (piece, segment, start) in graph.on_tile(target.handle.key()) {
            let [from, to] = [-HALF_TILE, HALF_TILE].map(|it| start + target.distance + it);
            let end = to.min(graph.path(segment).length());
            if end > from.max(0) {
                // An item that waits before a chain's start counts as being on its first tile.
                let from = if from > 0 { from } else { Grip::<SegmentId>::FROM_START };
                grips.push(((piece.lane == Some(far), start), Grip::new(segment, from, end)));
            }
        }
        grips.sort_unstable_by_key(|it| it.0);
        grips.into_iter().map(|it| it.1).collect()
    }

    /// The grip that puts an item's centre at the target.
    fn drop_point(
        &self,
        inserter: &Placed,
        spec: &InserterSpec,
        target: Target,
        graph: &Graph,
    ) -> Grips {
        let lane = match spec.drop_lane {
            DropLane::Far => self.far_lane(inserter, target),
            DropLane::Near => self.far_lane(inserter, target).other(),
            DropLane::Left => Lane::Left,
            DropLane::Right => Lane::Right,
        };
        let span = target.handle.span((self.config.lanes == 2).then_some(lane));
        let edge = (target.distance + self.config.spacing() / 2).min(graph.span_length(span));
        let (segment, start) = graph.locate_piece(span, edge);
        let grip = Grip::new(segment, (start + target.distance - HALF_TILE).max(0), start + edge);
        [Grip { squeezes: spec.swing.is_some(), ..grip }].into_iter().collect()
    }
}
