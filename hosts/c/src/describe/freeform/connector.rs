//! The connector of a free-form world.

use beltwork::free::Connector;

use crate::boundary::{Arena, Growable, Outcome, read};
use crate::describe::{BwHas, BwRoute, With, narrow, none_left, take_list};

/// A point that takes items from the belts that end at its ports, and deals them to those that
/// start there. Its ports are numbered from 0 to 7. With all fields zero, it serves them in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwFreeformConnector {
    /// The size of this struct.
    pub size: u32,
    /// Which of the fields that need a flag are given.
    pub has: BwHas,
    /// The inputs that it prefers, from the most preferred.
    pub prefer_in: *const u8,
    /// Likewise the outputs.
    pub prefer_out: *const u8,
    /// The outputs that take the items which pass a test.
    pub routes: *const BwRoute,
    /// How many ports `prefer_in` has.
    pub prefer_in_count: u32,
    /// How many ports `prefer_out` has.
    pub prefer_out_count: u32,
    /// How many `routes` there are.
    pub route_count: u32,
    /// The output that takes what the others cannot.
    pub overflow: u32,
}

// SAFETY: it starts with its size, and has only numbers and raw pointers.
unsafe impl Growable for BwFreeformConnector {}

impl BwFreeformConnector {
    /// # Safety
    /// `from` is null or points to a connector, whose own pointers are null or as their counts say.
    pub(super) unsafe fn parse(from: *const Self) -> Outcome<Connector> {
        // SAFETY: each call here follows a pointer for which the caller vouches.
        unsafe {
            let mut it = read(from, "connector")?;
            let inputs = take_list(&mut it.prefer_in, &mut it.prefer_in_count, "prefer_in")?;
            let outputs = take_list(&mut it.prefer_out, &mut it.prefer_out_count, "prefer_out")?;
            let mut connector = Connector::new()
                .input_order(inputs.iter().copied())
                .output_order(outputs.iter().copied());
            for route in take_list(&mut it.routes, &mut it.route_count, "routes")? {
                connector = connector.route(narrow(route.output, "output")?, route.parse()?);
            }
            let overflow = it.has.take(BwHas::OVERFLOW, &mut it.overflow, "overflow")?;
            let overflow = overflow.map(|port| narrow(port, "overflow")).transpose()?;
            none_left!(it, BwFreeformConnector {
                has, prefer_in, prefer_out, routes, prefer_in_count, prefer_out_count, route_count,
                overflow
            } but size)?;
            Ok(connector.with(overflow, Connector::overflow))
        }
    }

    pub(super) fn describe(connector: &Connector, arena: &mut Arena) -> Self {
        let mut it = Self { size: size_of::<Self>() as u32, ..Self::default() };
        (it.prefer_in, it.prefer_in_count) =
            arena.list(connector.get_input_order().iter().copied());
        (it.prefer_out, it.prefer_out_count) =
            arena.list(connector.get_output_order().iter().copied());
        let routes = connector.get_routes().iter();
        let routes = Vec::from_iter(
            routes.map(|(port, filter)| BwRoute::describe((*port).into(), filter, arena)),
        );
        (it.routes, it.route_count) = arena.list(routes);
        it.overflow = it.has.note(BwHas::OVERFLOW, connector.get_overflow().map(u32::from));
        it
    }
}
