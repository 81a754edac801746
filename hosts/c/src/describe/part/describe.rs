//! From the engine's part to a description that would build it again.

use beltwork::{Filter, Kind, Part, Setting};

use super::fields::{BwDropLane, BwExit, BwFilter, BwHalf, BwPart, KEYWORDS};
use crate::boundary::{Arena, Code};
use crate::describe::space::describe_curve;
use crate::describe::{BwDirection, BwHas, BwItem, BwJoin, BwLane, BwMachine, BwRoute, BwStack};

impl BwPart {
    pub(crate) fn describe(part: &Part, arena: &mut Arena) -> Self {
        let row = KEYWORDS.iter().find(|it| it.1 == part.keyword());
        let r#type = row.unwrap_or_else(|| panic!("{part:?} has no form in C")).0;
        let mut out = Self { size: size_of::<Self>() as u32, r#type, ..Self::default() };
        if let Some(machine) = BwMachine::describe(part, arena) {
            out.machine = arena.one(machine);
        }
        part.clone().visit_settings(|name, setting| out.put_setting(name, setting, arena));
        out
    }

    fn put_setting(&mut self, name: &str, setting: Setting, arena: &mut Arena) {
        match setting {
            Setting::Number(it) => *self.number(name) = *it,
            Setting::OptionalNumber(it) => *self.number(name) = it.unwrap_or(0.0),
            // Left at zero, a default keeps the part readable through the first header.
            Setting::Whole(1, _) if ["hand", "stack"].contains(&name) => {}
            Setting::Flag(it) => *self.whole(name) = (*it).into(),
            Setting::Offset(it) => *self.offset(name) = it.unwrap_or_default().into(),
            Setting::DropLane(it) => *self.whole(name) = BwDropLane::of(*it).0,
            Setting::Kinds(it) => {
                (self.except, self.except_count) = arena.list(it.iter().map(|it| it.0))
            }
            Setting::OptionalKinds(it) => {
                let kinds = self.has.note(BwHas::ANY_OF, it.as_deref());
                (self.any_of, self.any_of_count) = arena.list(kinds.iter().map(|it| it.0));
            }
            Setting::Whole(it, _) => *self.whole(name) = *it,
            Setting::Count(it) => self.count = self.has.note(BwHas::COUNT, *it),
            Setting::Size { width, height } => (self.width, self.height) = (*width, *height),
            Setting::Direction(it) => *self.whole(name) = BwDirection::of(*it).0,
            Setting::OptionalDirection(it) => *self.whole(name) = BwDirection::of(*it).0,
            Setting::Sides(it) => {
                *self.whole(name) = it.iter().map(|it| BwDirection::of(it).0).sum()
            }
            Setting::Half(it) => *self.whole(name) = BwHalf::of(*it).0,
            Setting::Lane(it) => *self.whole(name) = BwLane::of(*it).0,
            Setting::Join(it) => *self.whole(name) = BwJoin::of(*it).0,
            Setting::Power(it) => self.power = self.has.note(BwHas::POWER, it.map(|group| group.0)),
            Setting::Kind(it) => self.only = self.has.note(BwHas::ONLY, it.map(|kind| kind.0)),
            Setting::Items(it) => {
                (self.items, self.item_count) = arena.list(it.iter().copied().map(BwItem::from));
            }
            Setting::Stock(it) => {
                (self.stock, self.stock_count) = arena.list(it.iter().map(BwStack::describe));
            }
            Setting::Exits(it) => {
                (self.exits, self.exit_count) = arena.list(it.iter().map(BwExit::describe));
            }
            Setting::Inputs(it) => {
                let inputs = self.has.note(BwHas::INPUTS, it.as_deref());
                (self.inputs, self.input_count) = arena.list(inputs.iter().map(BwExit::describe));
            }
            Setting::Tag(it) => self.tag = it.0.into(),
            Setting::Backlog(it) => {
                self.independent_exits = self.has.note(BwHas::INDEPENDENT_EXITS, *it);
            }
            Setting::Order(it) => {
                let (first, count) = self.order(name);
                (*first, *count) = arena.list(it.iter().map(|&side| BwDirection::of(side)));
            }
            Setting::SideRoutes(it) => self.put_routes(it, |side| BwDirection::of(side).0, arena),
            Setting::HalfRoutes(it) => self.put_routes(it, |half| BwHalf::of(half).0, arena),
            Setting::SideFilter(it) => {
                let bound = it.iter().map(|(&kind, &side)| filter(kind, BwDirection::of(side).0));
                (self.filters, self.filter_count) = arena.list(bound);
            }
            Setting::HalfFilter(it) => {
                let bound = it.iter().map(|(&kind, &half)| filter(kind, BwHalf::of(half).0));
                (self.filters, self.filter_count) = arena.list(bound);
            }
            Setting::Path(Some(it)) => {
                ((self.points, self.point_count), self.is_spline) = describe_curve(it, arena)
            }
            Setting::Fixed | Setting::Path(None) => {}
        }
    }

    fn put_routes<T: Copy>(
        &mut self,
        routes: &[(T, Filter)],
        code: fn(T) -> u32,
        arena: &mut Arena,
    ) {
        let routes = routes.iter().map(|(to, filter)| BwRoute::describe(code(*to), filter, arena));
        let routes = Vec::from_iter(routes);
        (self.routes, self.route_count) = arena.list(routes);
    }
}

fn filter(kind: Kind, output: u32) -> BwFilter {
    BwFilter { kind: kind.0, padding: 0, output }
}
