//! The C declarations of the parts, and which field holds each of the engine's settings.

use beltwork::{Direction, DropLane, Half, Tile};
use bytemuck::{Pod, Zeroable};

use crate::boundary::{Code, Growable, Outcome, codes};
use crate::describe::{
    BwDirection, BwHas, BwItem, BwJoin, BwLane, BwMachine, BwPoint3, BwRoute, BwStack, BwTile,
    none_left,
};

/// Which part a `BwPart` is. Each names the fields that it uses, and any may have `power`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwPartType(pub u32);

impl BwPartType {
    /// Carries items: `facing`, `speed`, `join`.
    pub const BELT: Self = Self(1);
    /// Merges, splits and sorts: `outputs`, `speed`, `prefer_in`, `prefer_out`, `filters`,
    /// `routes`, `overflow`, `then_prefer_in`, `then_prefer_out`.
    pub const CONNECTOR: Self = Self(2);
    /// Makes items: `facing`, `items`, `rate`, `lane`, `count`, `delay`, `stack`, `tag`,
    /// `first_lane`.
    pub const SOURCE: Self = Self(3);
    /// Consumes items: `width`, `height`, `rate`, `lane`, `tag`.
    pub const SINK: Self = Self(4);
    /// A belt with a machine at its centre: `facing`, `speed`, `machine`, `tag`.
    pub const PROCESSOR: Self = Self(5);
    /// A machine on a rectangle: `width`, `height`, `machine`, `facing`, `exits`, `stock`,
    /// `inputs`, `independent_exits`, `tag`.
    pub const STATION: Self = Self(6);
    /// Deals two belts to two others: `facing`, `speed`, `prefer_in`, `prefer_out`, `filters`,
    /// `routes`, `overflow`.
    pub const SPLITTER: Self = Self(7);
    /// Takes items under ground: `facing`, `speed`, `reach`.
    pub const TUNNEL_ENTRANCE: Self = Self(8);
    /// Brings them up: `facing`, `speed`, `reach`.
    pub const TUNNEL_EXIT: Self = Self(9);
    /// Lets two flows cross: `speed`.
    pub const CROSSING: Self = Self(10);
    /// Moves items from behind it to ahead of it: `facing`, `rate`, `only`, `reach`, and all the
    /// fields from `swing` to `drop_at`.
    pub const INSERTER: Self = Self(11);
    /// Takes items into a belt of any length, whose other end may be on any tile: `facing`,
    /// `speed`, `other_end`, `length`, `points`, `is_spline`.
    pub const LINK_ENTRANCE: Self = Self(12);
    /// The end that gives them: `facing`, `speed`, `other_end`.
    pub const LINK_EXIT: Self = Self(13);
}

/// The engine's keyword for each type.
pub(super) const KEYWORDS: &[(BwPartType, &str)] = &[
    (BwPartType::BELT, "belt"),
    (BwPartType::CONNECTOR, "connector"),
    (BwPartType::SOURCE, "source"),
    (BwPartType::SINK, "sink"),
    (BwPartType::PROCESSOR, "processor"),
    (BwPartType::STATION, "station"),
    (BwPartType::SPLITTER, "splitter"),
    (BwPartType::TUNNEL_ENTRANCE, "tunnel-in"),
    (BwPartType::TUNNEL_EXIT, "tunnel-out"),
    (BwPartType::CROSSING, "crossing"),
    (BwPartType::INSERTER, "inserter"),
    (BwPartType::LINK_ENTRANCE, "link-in"),
    (BwPartType::LINK_EXIT, "link-out"),
];

/// What to draw on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwFigure(pub u8);

impl BwFigure {
    /// A belt from one side to the opposite one.
    pub const STRAIGHT: Self = Self(0);
    /// A belt that turns left.
    pub const CURVE_LEFT: Self = Self(1);
    /// A belt that turns right.
    pub const CURVE_RIGHT: Self = Self(2);
    /// A belt that joins or splits.
    pub const JUNCTION: Self = Self(3);
    /// A connector.
    pub const CONNECTOR: Self = Self(4);
    /// A processor.
    pub const PROCESSOR: Self = Self(5);
    /// A source.
    pub const SOURCE: Self = Self(6);
    /// A tile of a sink.
    pub const SINK: Self = Self(7);
    /// A tile of a station.
    pub const STATION: Self = Self(8);
    /// A half of a splitter.
    pub const SPLITTER: Self = Self(9);
    /// The end of a tunnel at which items go down.
    pub const TUNNEL_ENTRANCE: Self = Self(10);
    /// The end at which they come up.
    pub const TUNNEL_EXIT: Self = Self(11);
    /// A crossing.
    pub const CROSSING: Self = Self(12);
    /// An inserter. Its output is the way that it faces.
    pub const INSERTER: Self = Self(13);
    /// The end of a link that takes items in.
    pub const LINK_ENTRANCE: Self = Self(14);
    /// The end that gives them.
    pub const LINK_EXIT: Self = Self(15);
}

/// One of a splitter's two tiles, as seen facing the way that it does. No `BwDirection` has the
/// same number, so one cannot be given for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwHalf(pub u32);

impl BwHalf {
    /// Neither.
    pub const NONE: Self = Self(0);
    /// The north one, of a splitter that faces east.
    pub const LEFT: Self = Self(16);
    /// The other.
    pub const RIGHT: Self = Self(32);
}

codes!(BwHalf => Option<Half> {
    NONE => None,
    LEFT => Some(Half::Left),
    RIGHT => Some(Half::Right),
});

/// The lane that an inserter drops on, in a world with two lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwDropLane(pub u32);

impl BwDropLane {
    /// The one further from the inserter. If the belt runs towards it or away, the right one.
    pub const FAR: Self = Self(0);
    /// The other one.
    pub const NEAR: Self = Self(1);
    /// The left one, as seen along the belt.
    pub const LEFT: Self = Self(2);
    /// The right one.
    pub const RIGHT: Self = Self(3);
}

codes!(BwDropLane => DropLane {
    FAR => DropLane::Far,
    NEAR => DropLane::Near,
    LEFT => DropLane::Left,
    RIGHT => DropLane::Right,
});

/// Binds a kind to an output: it leaves by no other, and that output gets only such kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BwFilter {
    /// The kind.
    pub kind: u16,
    /// Ignored.
    pub padding: u16,
    /// A connector's `BwDirection`, or a splitter's `BwHalf`.
    pub output: u32,
}

/// A way out of a station, or into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BwExit {
    /// One of its tiles, counted from the north-west one.
    pub tile: BwTile,
    /// An outer side of that tile.
    pub side: BwDirection,
}

/// Anything that can be built. A field that is zero has its default, and those that its type does
/// not name must be zero. The lists are copied by the call that is given them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwPart {
    /// The size of this struct.
    pub size: u32,
    /// Which part it is.
    pub r#type: BwPartType,
    /// The way that items go. In the edge model a belt, source or processor needs none. A station
    /// gets an exit for each tile along this side, numbered clockwise and before its `exits`.
    pub facing: BwDirection,
    /// The sides by which items leave, as a set of `BwDirection`s.
    pub outputs: u32,
    /// How many tiles it covers from west to east, up to 256. The default is 1.
    pub width: u32,
    /// Likewise, from north to south.
    pub height: u32,
    /// How it merges its feeders.
    pub join: BwJoin,
    /// The lane that it serves.
    pub lane: BwLane,
    /// The input that wins every tie: a connector's `BwDirection`, or a splitter's `BwHalf`.
    pub prefer_in: u32,
    /// The output that is filled first, likewise.
    pub prefer_out: u32,
    /// Up to 64 tiles: between a tunnel's ends, 5 by default, or each way from an inserter, 1.
    pub reach: u32,
    /// Which of the fields that need a flag are given.
    pub has: BwHas,
    /// The group whose power level scales its speed or rate.
    pub power: u32,
    /// The one kind that it moves.
    pub only: u16,
    /// Zero.
    pub reserved: u16,
    /// What it does with items.
    pub machine: *const BwMachine,
    /// The items that it goes through, again and again.
    pub items: *const BwItem,
    /// The kinds that are bound to outputs.
    pub filters: *const BwFilter,
    /// Its ways out, in the order of their numbers.
    pub exits: *const BwExit,
    /// What is in its store when it is built.
    pub stock: *const BwStack,
    /// How many `items` there are.
    pub item_count: u32,
    /// How many `filters` there are.
    pub filter_count: u32,
    /// How many `exits` there are.
    pub exit_count: u32,
    /// How many entries `stock` has.
    pub stock_count: u32,
    /// Tiles a second. The default is the world's.
    pub speed: f64,
    /// The most items a second. The default is no limit, or for an inserter 1.
    pub rate: f64,
    /// The seconds from when it is built to when it starts.
    pub delay: f64,
    /// How many items it gives in all.
    pub count: u64,
    /// The seconds that an inserter's arm takes to swing out and back, and at least two ticks. The
    /// default is an instant inserter. One that swings cannot have another `rate` than the default.
    pub swing: f64,
    /// The kinds that it moves.
    pub any_of: *const u16,
    /// The kinds that it leaves.
    pub except: *const u16,
    /// How many kinds `any_of` has.
    pub any_of_count: u32,
    /// How many kinds `except` has.
    pub except_count: u32,
    /// How many items a swinging inserter carries, up to 255. The default is 1.
    pub hand: u32,
    /// The largest stack that it or a source puts on a belt, up to 255. The default is 1.
    pub stack: u32,
    /// 1 if it waits at its pickup until its hand is full.
    pub full_hand: u32,
    /// The lane that it drops on.
    pub drop_lane: BwDropLane,
    /// The tile that it takes from, counted from its own. The default is `reach` tiles behind.
    pub pickup_at: BwTile,
    /// The tile that it drops on, likewise. The default is `reach` tiles ahead.
    pub drop_at: BwTile,
    /// The outputs that take the items which pass a test.
    pub routes: *const BwRoute,
    /// The only places at which a station takes from belts, in the order of their numbers.
    pub inputs: *const BwExit,
    /// The inputs that a connector prefers after `prefer_in`, from the most preferred.
    pub then_prefer_in: *const BwDirection,
    /// Likewise the outputs after `prefer_out`.
    pub then_prefer_out: *const BwDirection,
    /// How many `routes` there are, up to 256.
    pub route_count: u32,
    /// How many `inputs` there are.
    pub input_count: u32,
    /// How many sides `then_prefer_in` has.
    pub then_prefer_in_count: u32,
    /// How many sides `then_prefer_out` has.
    pub then_prefer_out_count: u32,
    /// The output that takes what the others cannot: a `BwDirection`, or a splitter's `BwHalf`.
    pub overflow: u32,
    /// Lets a station's items pass those whose exits are blocked. It goes on taking items while no
    /// more than this many wait to leave, which may be up to 10,000.
    pub independent_exits: u32,
    /// The number under which its production counts, up to 65,535.
    pub tag: u32,
    /// The lane that gets only the first of a source's two `items`. The other gets the second.
    pub first_lane: BwLane,
    /// The tile of a link's other end, counted from its own. Ends that name each other are a pair.
    pub other_end: BwTile,
    /// The tiles from the back of a link's entrance to the front of its exit. The default is 1.
    pub length: f64,
    /// The path along which its items are drawn, counted from the entrance's centre.
    pub points: *const BwPoint3,
    /// How many `points` there are. With none, its items are not drawn between its ends.
    pub point_count: u32,
    /// 1 if the path is a smooth curve through the points, and 0 for straight lines.
    pub is_spline: u32,
}

// SAFETY: it starts with its size, and has only numbers and raw pointers.
unsafe impl Growable for BwPart {
    const FIRST_SIZE: usize = 144;
}

impl BwPart {
    /// The field for a setting that is a decimal number.
    pub(super) fn number(&mut self, setting: &str) -> &mut f64 {
        match setting {
            "speed" => &mut self.speed,
            "rate" => &mut self.rate,
            "swing" => &mut self.swing,
            "delay" => &mut self.delay,
            "length" => &mut self.length,
            _ => panic!("`{setting}` has no field in C"),
        }
    }

    /// The field for a setting that is a whole number, a code or a set of sides.
    pub(super) fn whole(&mut self, setting: &str) -> &mut u32 {
        match setting {
            "facing" => &mut self.facing.0,
            "outputs" => &mut self.outputs,
            "join" => &mut self.join.0,
            "lane" => &mut self.lane.0,
            "first_lane" => &mut self.first_lane.0,
            "prefer_in" => &mut self.prefer_in,
            "prefer_out" => &mut self.prefer_out,
            "reach" => &mut self.reach,
            "hand" => &mut self.hand,
            "stack" => &mut self.stack,
            "full_hand" => &mut self.full_hand,
            "drop_lane" => &mut self.drop_lane.0,
            "overflow" => &mut self.overflow,
            _ => panic!("`{setting}` has no field in C"),
        }
    }

    /// The field for a setting that is a tile, counted from the part's own.
    pub(super) fn offset(&mut self, setting: &str) -> &mut BwTile {
        match setting {
            "pickup_at" => &mut self.pickup_at,
            "drop_at" => &mut self.drop_at,
            "other_end" => &mut self.other_end,
            _ => panic!("`{setting}` has no field in C"),
        }
    }

    /// The fields for a setting that is a list of sides.
    pub(super) fn order(&mut self, setting: &str) -> (&mut *const BwDirection, &mut u32) {
        match setting {
            "then_prefer_in" => (&mut self.then_prefer_in, &mut self.then_prefer_in_count),
            "then_prefer_out" => (&mut self.then_prefer_out, &mut self.then_prefer_out_count),
            _ => panic!("`{setting}` has no field in C"),
        }
    }

    /// Fails if a field is still set, once the part's settings have been taken from it.
    pub(super) fn finish(self) -> Outcome {
        none_left!(self, BwPart {
            facing, outputs, width, height, join, lane, prefer_in, prefer_out, reach, has, power,
            only, reserved, machine, items, filters, exits, stock, item_count, filter_count,
            exit_count, stock_count, speed, rate, delay, count, swing, any_of, except,
            any_of_count, except_count, hand, stack, full_hand, drop_lane, pickup_at, drop_at,
            routes, inputs, then_prefer_in, then_prefer_out, route_count, input_count,
            then_prefer_in_count, then_prefer_out_count, overflow, independent_exits, tag,
            first_lane, other_end, length, points, point_count, is_spline
        } but size, r#type)
    }
}

impl BwExit {
    pub(super) fn parse(&self) -> Outcome<(Tile, Direction)> {
        Ok((self.tile.into(), self.side.needed("side")?))
    }

    pub(super) fn describe(&(tile, side): &(Tile, Direction)) -> Self {
        Self { tile: tile.into(), side: Code::of(side) }
    }
}
