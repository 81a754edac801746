//! Steps from a piece of belt to whatever lies ahead of it or behind it.
//!
//! Lowering follows these steps to trace segments. A step crosses either a tile's side, to a linked
//! tile, or its centre, to a connector or a processor's other half. This module also builds each
//! connector, since a connector's sides must match the sockets that the steps lead to.

use super::Grid;
use super::shape::{Plan, Shape};
use crate::base::geometry::{Direction, Lane, Sides, Site};
use crate::base::ids::Socket;
use crate::graph::Piece;
use crate::parts::part::Half;
use crate::parts::part::{PartType, Policy};
use crate::sim::nodes::Connector;

/// What lies beyond one end of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) enum Beyond {
    Nothing,
    Piece(Piece),
    Node(Site, Socket),
}

impl Grid {
    pub(super) fn ahead_of(&self, piece: Piece) -> Beyond {
        let beyond = match piece.to {
            Some(side) => {
                self.across(piece, side, self.links(piece.tile).outputs(), Plan::entering)
            }
            None => self.through_centre(piece),
        };
        beyond.unwrap_or(Beyond::Nothing)
    }

    pub(super) fn behind(&self, piece: Piece) -> Beyond {
        let beyond = match piece.from {
            Some(side) => self.across(piece, side, self.links(piece.tile).inputs(), Plan::leaving),
            None => self.through_centre(piece),
        };
        beyond.unwrap_or(Beyond::Nothing)
    }

    fn through_centre(&self, half: Piece) -> Option<Beyond> {
        let (plan, side) = (self.plan(half.tile)?, half.side());
        let (lane, socket) = match plan.shape {
            Shape::Processor { to, .. } if half.to.is_none() => {
                return plan.leaving(to, half.lane).map(Beyond::Piece);
            }
            Shape::Processor { from, .. } => {
                return plan.entering(from, half.lane).map(Beyond::Piece);
            }
            Shape::Splitter { to, twin, .. } => {
                let own = Half::beside(twin, to);
                (half.lane, if side == to { own.output() } else { own.input() })
            }
            // Both lanes of a feeder end at the near lane's connector, and need a socket each. The
            // one that meets it further downstream borrows the socket of the far side.
            Shape::SideLoad { to, .. } => match Lane::towards(side, to) {
                near @ Some(_) => (near, if half.lane == near { side.opposite() } else { side }),
                None => (half.lane, side),
            },
            _ => (half.lane, side),
        };
        Some(Beyond::Node(Site::new(plan.corner, lane), Socket(socket as u16)))
    }

    #[inline]
    fn across<'a>(
        &'a self,
        Piece { tile, lane, .. }: Piece,
        side: Direction,
        linked: Sides,
        piece: impl Fn(&Plan<'a>, Direction, Option<Lane>) -> Option<Piece>,
    ) -> Option<Beyond> {
        let (other, met) = self.linked_side(tile, side, linked)?;
        let plan = self.plan(other)?;
        let Shape::Terminal = plan.shape else {
            return piece(&plan, met, lane).map(Beyond::Piece);
        };
        let place = plan.spec.size.place(plan.tile.minus(plan.corner), met)?;
        plan.spec.serves(lane).then(|| Beyond::Node(plan.corner.into(), Socket::new(place, lane)))
    }

    /// A new connector for a site, if it should have one.
    pub(super) fn connector(&self, Site { tile, lane }: Site) -> Option<Connector> {
        let plan = self.plan(tile).filter(|plan| plan.corner == tile)?;
        Some(match (plan.shape, &plan.spec.part_type) {
            (Shape::Connector { inputs, outputs }, PartType::Connector(policy)) => {
                Connector::new(inputs, outputs, policy.clone())
            }
            (Shape::Connector { inputs, outputs }, &PartType::Belt(join)) => {
                Connector::new(inputs, outputs, Policy::of_belt(join, outputs))
            }
            (Shape::Connector { inputs, outputs }, _) => {
                Connector::new(inputs, outputs, Policy::of_belt(self.config.join, outputs))
            }
            (Shape::SideLoad { inputs, to }, _) if inputs.contains(lane.side(to)) => {
                let (back, near) = (to.opposite(), lane.side(to));
                let mut sockets = inputs & Sides::only(back);
                sockets.set(near, plan.loads(lane.other(), lane));
                sockets.set(near.opposite(), plan.loads(lane, lane));
                Connector::ranked(sockets, [back, near, near.opposite(), to])
            }
            (Shape::Splitter { to, twin, is_fed }, PartType::Splitter(policy)) => {
                let mut inputs = Sides::NONE;
                let twin_is_fed = matches!(
                    self.shape(tile.neighbour(twin)),
                    Some(Shape::Splitter { is_fed: true, .. })
                );
                inputs.set(Half::beside(twin, to).input(), is_fed);
                inputs.set(Half::beside(twin.opposite(), to).input(), twin_is_fed);
                let outputs: Sides =
                    [Half::Left, Half::Right].map(Half::output).into_iter().collect();
                Connector::new(inputs, outputs, policy.clone())
            }
            _ => return None,
        })
    }
}
