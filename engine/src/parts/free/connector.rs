//! The connector of a free-form world, which has eight numbered ports.

use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::base::ids::{Socket, Sockets};
use crate::base::wire::wire_fields;
use crate::parts::part::{self, Filter, Policy, Routes};

/// Takes items from the belts that end at its ports, and deals them to those that start there.
///
/// It is a point with no belt of its own, so it has no speed and needs no power. Its ports are
/// numbered from 0 to 7. One that uses only those up to 3 takes less time in a tick.
///
/// ```
/// use beltwork::{Filter, Kind, free::Connector};
///
/// // Coal leaves by port 1, and all else by the others. Port 3 takes what they cannot.
/// let sorter = Connector::new().route(1, Filter::only([Kind(3)])).overflow(3);
/// assert_eq!(sorter.get_overflow(), Some(3));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Connector {
    prefer_in: Vec<u8>,
    prefer_out: Vec<u8>,
    routes: Vec<(u8, Filter)>,
    overflow: Option<u8>,
}

wire_fields!(Connector { prefer_in, prefer_out, routes, overflow });

impl Connector {
    /// How many ports it has.
    pub const PORTS: u8 = Sockets::MOST as u8;

    /// A connector that serves its inputs in turn, and its outputs too.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prefers some inputs, each to those after it. Ports that are not listed come last.
    #[must_use]
    pub fn input_order(self, ports: impl IntoIterator<Item = u8>) -> Self {
        Self { prefer_in: ports.into_iter().collect(), ..self }
    }

    /// Likewise prefers some outputs.
    #[must_use]
    pub fn output_order(self, ports: impl IntoIterator<Item = u8>) -> Self {
        Self { prefer_out: ports.into_iter().collect(), ..self }
    }

    /// Has an output take the items that pass a filter, as [on the grid](crate::Connector::route).
    #[must_use]
    pub fn route(mut self, port: u8, filter: Filter) -> Self {
        self.routes.push((port, filter));
        self
    }

    /// Has an output take any item whose own outputs are backed up, or that has none.
    #[must_use]
    pub fn overflow(self, port: u8) -> Self {
        Self { overflow: Some(port), ..self }
    }

    /// Its preferred inputs, from the most preferred.
    pub fn get_input_order(&self) -> &[u8] {
        &self.prefer_in
    }

    /// Its preferred outputs, from the most preferred.
    pub fn get_output_order(&self) -> &[u8] {
        &self.prefer_out
    }

    /// Its filters, each with its output.
    pub fn get_routes(&self) -> &[(u8, Filter)] {
        &self.routes
    }

    /// The output that takes what the others cannot.
    pub fn get_overflow(&self) -> Option<u8> {
        self.overflow
    }

    pub(super) fn of_grid(connector: &part::Connector) -> Self {
        let bound = Direction::ALL.into_iter().filter_map(|side| {
            let kinds = connector.get_filter().filter(|it| it.1 == side).map(|it| it.0);
            Some((side, Filter::only(kinds))).filter(|it| !it.1.get_kinds().is_empty())
        });
        let routes = bound.chain(connector.get_routes().iter().cloned());
        Self {
            prefer_in: connector.get_input_order().map(|side| side as u8).collect(),
            prefer_out: connector.get_output_order().map(|side| side as u8).collect(),
            routes: routes.map(|(side, filter)| (side as u8, filter)).collect(),
            overflow: connector.get_overflow().map(|side| side as u8),
        }
    }

    pub(super) fn check(&self) -> Result<Policy, Error> {
        let highest = [
            ("prefer_in", self.prefer_in.iter().copied().max()),
            ("prefer_out", self.prefer_out.iter().copied().max()),
            ("routes", self.routes.iter().map(|it| it.0).max()),
            ("overflow", self.overflow),
        ];
        for (setting, port) in highest {
            Error::check_range(setting, port.unwrap_or(0).into(), 0.0, (Self::PORTS - 1).into())?;
        }
        let socket = |&port: &u8| Socket(port.into());
        let routes = self.routes.iter().map(|(port, filter)| (socket(port), filter.clone()));
        Policy {
            prefer_in: self.prefer_in.iter().map(socket).collect(),
            prefer_out: self.prefer_out.iter().map(socket).collect(),
            routes: Routes::new(std::iter::empty(), routes, self.overflow.as_ref().map(socket)),
        }
        .checked()
    }
}
