//! From the engine's part to a description that would build it again.

use beltwork::{Kind, Part};

use super::{BwExit, BwFilter, BwHalf, BwHas, BwPart, BwPartType};
use crate::boundary::{Arena, Code};
use crate::describe::{BwDirection, BwItem, BwJoin, BwLane, BwMachine, BwStack};

impl BwPart {
    pub(crate) fn describe(part: &Part, arena: &mut Arena) -> Self {
        let mut out = Self { size: size_of::<Self>() as u32, ..Self::default() };
        out.facing = BwDirection::of(part.facing());
        out.power = out.note(BwHas::POWER, part.power_group().map(|group| group.0));
        if let Some(machine) = BwMachine::describe(part, arena) {
            out.machine = arena.one(machine);
        }
        out.r#type = match part {
            Part::Belt(it) => {
                (out.speed, out.join) = (or_zero(it.get_speed()), BwJoin::of(it.get_join()));
                BwPartType::BELT
            }
            Part::Connector(it) => {
                out.speed = or_zero(it.get_speed());
                out.outputs = it.get_outputs().iter().map(|side| BwDirection::of(side).0).sum();
                out.prefer_in = BwDirection::of(it.get_prefer_in()).0;
                out.prefer_out = BwDirection::of(it.get_prefer_out()).0;
                (out.filters, out.filter_count) =
                    arena.list(it.get_filter().map(|it| filter(it.0, BwDirection::of(it.1).0)));
                BwPartType::CONNECTOR
            }
            Part::Source(it) => {
                (out.items, out.item_count) =
                    arena.list(it.get_items().iter().copied().map(BwItem::from));
                (out.rate, out.lane) = (or_zero(it.get_rate()), BwLane::of(it.get_lane()));
                (out.count, out.delay) = (out.note(BwHas::COUNT, it.get_count()), it.get_delay());
                BwPartType::SOURCE
            }
            Part::Sink(it) => {
                (out.width, out.height) = part.size();
                (out.rate, out.lane) = (or_zero(it.get_rate()), BwLane::of(it.get_lane()));
                BwPartType::SINK
            }
            Part::Processor(it) => {
                out.speed = or_zero(it.get_speed());
                BwPartType::PROCESSOR
            }
            Part::Station(it) => {
                (out.width, out.height) = part.size();
                let exits = it.get_exits().iter();
                (out.exits, out.exit_count) = arena.list(
                    exits.map(|&(tile, side)| BwExit { tile: tile.into(), side: Code::of(side) }),
                );
                (out.stock, out.stock_count) =
                    arena.list(it.get_stock().iter().map(BwStack::describe));
                BwPartType::STATION
            }
            Part::Splitter(it) => {
                out.speed = or_zero(it.get_speed());
                out.prefer_in = BwHalf::of(it.get_prefer_in()).0;
                out.prefer_out = BwHalf::of(it.get_prefer_out()).0;
                (out.filters, out.filter_count) =
                    arena.list(it.get_filter().map(|it| filter(it.0, BwHalf::of(it.1).0)));
                BwPartType::SPLITTER
            }
            Part::Tunnel(it) => {
                (out.speed, out.reach) = (or_zero(it.get_speed()), it.get_reach());
                if it.is_exit() { BwPartType::TUNNEL_EXIT } else { BwPartType::TUNNEL_ENTRANCE }
            }
            Part::Crossing(it) => {
                out.speed = or_zero(it.get_speed());
                BwPartType::CROSSING
            }
            Part::Inserter(it) => {
                (out.rate, out.reach) = (it.get_rate(), it.get_reach());
                out.only = out.note(BwHas::ONLY, it.get_only().map(|kind| kind.0));
                BwPartType::INSERTER
            }
            other => panic!("{other:?} has no form in C"),
        };
        out
    }

    /// Notes whether a field is given, and returns its value.
    fn note<T: Default>(&mut self, field: BwHas, value: Option<T>) -> T {
        if value.is_some() {
            self.has.0 |= field.0;
        }
        value.unwrap_or_default()
    }
}

fn or_zero(setting: Option<f64>) -> f64 {
    setting.unwrap_or(0.0)
}

fn filter(kind: Kind, output: u32) -> BwFilter {
    BwFilter { kind: kind.0, padding: 0, output }
}
