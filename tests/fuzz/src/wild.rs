//! Settings, parts and commands from bytes. Most values are usual ones on a small plot, so that
//! parts meet, and about one in thirty is extreme.

use arbitrary::{Arbitrary, Unstructured};
use beltwork::{
    Assembler, Belt, Command, Config, Connector, Crossing, Curve, Direction, DropLane, Exits, Fill,
    Filter, Half, Inserter, Item, Join, Kind, Lane, Link, Machine, Model, Part, Port, PowerGroup,
    Processor, Recipe, Sink, Source, Splitter, Station, Storage, Tile, Transform, Transformer,
    Tunnel,
};
use beltwork_tests::random::Dice;
use beltwork_tests::{Rogue, Sorter};

/// The bytes that are left. Once they run out, every choice is the first.
pub struct Wild<'a>(pub Unstructured<'a>);

impl<'a> Wild<'a> {
    /// Any value of a type.
    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    /// A number from zero to just below `bound`.
    pub fn below(&mut self, bound: u8) -> u8 {
        self.any::<u8>() % bound
    }

    /// One of some options.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[usize::from(self.any::<u8>()) % options.len()]
    }

    fn mostly<T: Copy + Arbitrary<'a> + Default>(&mut self, usual: &[T], extreme: &[T]) -> T {
        match self.any::<u8>() {
            0xff => self.any(),
            0xf8.. => self.pick(extreme),
            byte => usual[usize::from(byte) % usual.len()],
        }
    }

    /// Applies a builder's method one time in four.
    fn with<P, T>(&mut self, part: P, value: fn(&mut Self) -> T, set: fn(P, T) -> P) -> P {
        if self.below(4) == 3 { set(part, value(self)) } else { part }
    }

    /// Applies a builder's method up to three times.
    fn several<P>(&mut self, part: P, add: impl Fn(P, &mut Self) -> P) -> P {
        (0..self.below(4)).fold(part, |part, _| add(part, self))
    }

    /// A speed, a rate, a time or a distance.
    pub fn number(&mut self) -> f64 {
        let extreme = [0.0, -0.0, -1.0, 1e-9, 0.002, 1e6, 1e9, 1e300, f64::NAN, f64::INFINITY];
        self.mostly(&[1.0, 0.5, 2.0, 0.1, 3.7, 7.5, 15.0, 0.25], &extreme)
    }

    fn count(&mut self) -> u32 {
        self.mostly(&[1, 2, 3, 5], &[0, 64, 65, 256, 257, 1_000_001, u32::MAX])
    }

    fn total(&mut self) -> u64 {
        self.mostly(&[1, 2, 3, 20, 0], &[1 << 32, 1 << 63, u64::MAX])
    }

    /// A tile near the origin, where four chunks meet, or else near some limit.
    pub fn tile(&mut self) -> Tile {
        let (limit, near) = (Tile::LIMIT, [0, 1, 2, 3, -1, -2, 4, 5]);
        let far = [127, 128, limit - 1, limit, limit + 1, -limit, 1 - limit, i32::MIN, i32::MAX];
        Tile::new(self.mostly(&near, &far), self.mostly(&near, &far))
    }

    /// Any of the four.
    pub fn direction(&mut self) -> Direction {
        self.pick(&Direction::ALL)
    }

    fn facing(&mut self) -> Option<Direction> {
        (self.below(32) < 31).then(|| self.direction())
    }

    fn half(&mut self) -> Half {
        self.pick(&[Half::Left, Half::Right])
    }

    fn lane(&mut self) -> Lane {
        self.pick(&[Lane::Left, Lane::Right])
    }

    fn join(&mut self) -> Join {
        self.pick(&[Join::Fair, Join::SideLoad])
    }

    fn kind(&mut self) -> Kind {
        Kind(self.mostly(&[0, 1, 2], &[u16::MAX]))
    }

    fn some_kind(&mut self) -> Option<Kind> {
        self.any::<bool>().then(|| self.kind())
    }

    fn item(&mut self) -> Item {
        Item::new(self.kind()).with_payload(self.mostly(&[0, 0, 0, 7], &[u64::MAX]))
    }

    fn group(&mut self) -> PowerGroup {
        PowerGroup(self.mostly(&[0, 1], &[u32::MAX]))
    }

    fn exits(&mut self) -> Exits {
        Exits::from_bits(self.mostly(&[u64::MAX, 1, 2, 3], &[0, 1 << 63]))
    }

    /// A world's settings, which may be out of range.
    pub fn config(&mut self) -> Config {
        let mut config = Config::default();
        config.tick_rate = self.mostly(&[60, 30, 144, 16, 4], &[0, 1, 10_000, 10_001]);
        config.items_per_tile = self.mostly(&[4, 1, 2, 3, 7, 8], &[0, 100, 256, 257]);
        config.lanes = self.mostly(&[1, 2], &[0, 3]);
        (config.speed, config.join) = (self.number(), self.join());
        config.model = self.pick(&[Model::Tiles, Model::Tiles, Model::Edges]);
        config
    }

    /// A command of any sort.
    pub fn command(&mut self) -> Command {
        let tile = self.tile();
        match self.below(29) {
            0..8 => Command::Build(tile, self.part()),
            8 => Command::Remove(tile),
            9 => Command::Rotate(tile),
            10 => Command::Reconfigure(tile, self.part()),
            11 | 12 => Command::Connect(tile, self.direction()),
            13 => Command::Disconnect(tile, self.direction()),
            14 => {
                let level = self.mostly(&[0.0, 1.0, 0.5, 0.013], &[1e-6, -0.1, 1.1, f64::NAN]);
                Command::SetPower(self.group(), level)
            }
            15 | 16 => {
                let fill = Fill::new(self.item());
                let fill = self.with(fill, Self::tile, Fill::through);
                let fill = self.with(fill, Self::number, Fill::pitch);
                self.with(fill, Self::number, Fill::setback).into()
            }
            17 => Command::Put(tile, self.item()),
            18 => Command::Take(tile),
            19 => Command::TakeNth(tile, self.count().wrapping_sub(1)),
            20 => Command::Clear(tile),
            21 => {
                let items = self.mostly(&[1, 5, 100, -2], &[i64::MIN, i64::MAX]);
                Command::Grant(tile, self.some_kind(), items)
            }
            22 => Command::Send(tile, self.item(), self.count(), self.exits()),
            23 | 24 => Command::Adjust(tile, self.part()),
            25 => Command::message(tile, self.any::<[u8; 2]>()),
            26 => Command::Replace(tile, self.count().wrapping_sub(1), self.item()),
            27 => Command::PutAt(tile, self.lane(), self.number(), self.item()),
            _ => Command::Meter(tile, self.any()),
        }
    }

    /// A part of any sort.
    pub fn part(&mut self) -> Part {
        let part: Part = match self.below(16) {
            0..4 => {
                let belt = self.facing().map(Belt::new).unwrap_or_default();
                let belt = self.with(belt, Self::number, Belt::speed);
                self.with(belt, Self::join, Belt::join).into()
            }
            4 => self.connector().into(),
            5 | 6 => self.source().into(),
            7 => {
                let size = |it: &mut Self| (it.count(), it.count());
                let sink = self.with(Sink::new(), size, |sink, (x, y)| sink.size(x, y));
                let sink = self.with(sink, Self::number, Sink::rate);
                self.with(sink, Self::lane, Sink::lane).into()
            }
            8 => self.splitter().into(),
            9 => {
                let end =
                    self.pick::<fn(_) -> _>(&[Tunnel::entrance, Tunnel::exit])(self.direction());
                let end = self.with(end, Self::count, Tunnel::reach);
                self.with(end, Self::number, Tunnel::speed).into()
            }
            10 => self.with(Crossing::new(), Self::number, Crossing::speed).into(),
            11 => self.inserter().into(),
            12 => {
                let (facing, other_end) =
                    (self.direction(), self.pick(&[(1, 0), (-1, 0), (i32::MIN, i32::MAX)]));
                let end =
                    self.pick::<fn(_, _) -> _>(&[Link::entrance, Link::exit])(facing, other_end);
                let path =
                    |it: &mut Self| Curve::spline([(); 3].map(|()| [(); 3].map(|()| it.number())));
                let end = self.with(end, Self::number, Link::length);
                self.with(end, path, Link::path).into()
            }
            _ => self.machine(),
        };
        self.with(part, Self::group, Part::power)
    }

    fn inserter(&mut self) -> Inserter {
        let it = Inserter::new(self.direction());
        let it = if self.any() { it.swing(self.number()) } else { it.rate(self.number()) };
        let it = self.with(it, Self::count, Inserter::hand);
        let it = self.with(it, Self::count, Inserter::stack);
        let it = self.with(it, Self::any, Inserter::full_hand);
        let it = self.with(it, Self::kind, Inserter::only);
        let it = self.with(it, Self::kinds, Inserter::any_of);
        let it = self.with(it, Self::kinds, Inserter::except);
        let lanes = [DropLane::Far, DropLane::Near, DropLane::Left, DropLane::Right];
        let it = it.drop_lane(self.pick(&lanes));
        let it = self.with(it, Self::tile, Inserter::pickup_at);
        let it = self.with(it, Self::tile, Inserter::drop_at);
        self.with(it, Self::count, Inserter::reach)
    }

    fn kinds(&mut self) -> Vec<Kind> {
        (0..self.below(4)).map(|_| self.kind()).collect()
    }

    fn filter(&mut self) -> Filter {
        let it = if self.any() { Filter::only(self.kinds()) } else { Filter::except(self.kinds()) };
        let it = self.with(it, Self::total, Filter::mask);
        self.with(it, |wild| wild.total()..=wild.total(), Filter::payloads)
    }

    fn recipe(&mut self) -> Recipe {
        let it = Recipe::new(self.number());
        let it = self.several(it, |it, wild| it.needs(wild.kind(), wild.count()));
        let it = self.several(it, |it, wild| match wild.below(4) {
            3 => it.makes_by_chance(wild.item(), wild.count(), wild.number()),
            _ => it.makes(wild.item(), wild.count()),
        });
        self.with(it, Self::kind, Recipe::carries)
    }

    fn assembler(&mut self) -> Assembler {
        let it = Assembler::from(self.recipe());
        let it = self.with(it, Self::recipe, Assembler::or);
        let it = self.with(it, Self::number, Assembler::speed);
        let it = self.with(it, Self::number, Assembler::productivity);
        let it = self.with(it, Self::count, Assembler::input_limit);
        let it = self.with(it, Self::count, Assembler::output_limit);
        self.with(it, |wild| (wild.kind(), wild.number()), |it, (a, b)| it.fuel(a, b))
    }

    fn connector(&mut self) -> Connector {
        let outputs: Vec<_> = (0..self.below(5)).map(|_| self.direction()).collect();
        let it = self.with(Connector::new(outputs), Self::number, Connector::speed);
        let it = self.with(it, Self::direction, Connector::overflow);
        let sides = |wild: &mut Self| Vec::from_iter((0..=wild.below(3)).map(|_| wild.direction()));
        let it = self.with(it, sides, Connector::input_order);
        let it = self.with(it, sides, Connector::output_order);
        let it =
            self.with(it, |wild| (wild.direction(), wild.filter()), |it, (a, b)| it.route(a, b));
        self.with(it, |wild| (wild.kind(), wild.direction()), |it, (a, b)| it.filter(a, b))
    }

    fn splitter(&mut self) -> Splitter {
        let it = Splitter::new(self.direction());
        let it = self.with(it, Self::number, Splitter::speed);
        let it = self.with(it, Self::half, Splitter::prefer_in);
        let it = self.with(it, Self::half, Splitter::prefer_out);
        let it = self.with(it, Self::half, Splitter::overflow);
        let it = self.with(it, |wild| (wild.half(), wild.filter()), |it, (a, b)| it.route(a, b));
        self.with(it, |wild| (wild.kind(), wild.half()), |it, (a, b)| it.filter(a, b))
    }

    fn source(&mut self) -> Source {
        let items: Vec<_> = (0..self.pick(&[1, 1, 1, 2, 3, 0])).map(|_| self.item()).collect();
        let it = Source::cycling(self.facing(), items);
        let it = self.with(it, Self::number, Source::rate);
        let it = self.with(it, Self::total, Source::count);
        let it = self.with(it, Self::number, Source::delay);
        let it = self.with(it, Self::count, Source::stack);
        let it = self.with(it, Self::lane, Source::first_lane);
        self.with(it, Self::lane, Source::lane)
    }

    fn machine(&mut self) -> Part {
        match self.below(7) {
            0 | 1 => {
                let is_selective = self.below(4) == 3;
                let table = match is_selective {
                    true => Transformer::selective(),
                    false => Transformer::new(self.transforms()),
                };
                let table = self.several(table, |it, wild| {
                    it.rule(wild.kind(), wild.total() / 2.., wild.transforms())
                });
                self.housed(table)
            }
            2 => {
                let storage = Storage::new(self.total());
                self.housed(storage)
            }
            3 => {
                let assembler = self.assembler();
                self.housed(assembler)
            }
            4 => {
                let grant =
                    |it: Port, wild: &mut Self| it.with_credit(wild.some_kind(), wild.total());
                let port = self.several(Port::new(), grant);
                self.housed(port)
            }
            5 => self.housed(Sorter::new(1, 0.1, 0.3)),
            _ => {
                let dice = Dice::new(self.any::<u8>().into());
                let rogue = Rogue { dice, tick: 0.02, is_restless: self.below(8) == 7 };
                self.housed(rogue)
            }
        }
    }

    fn housed(&mut self, machine: impl Machine) -> Part {
        let station = match self.below(4) {
            0 | 1 => {
                let processor = Processor::new(self.facing(), machine);
                return self.with(processor, Self::number, Processor::speed).into();
            }
            2 => Station::new(machine),
            _ => Station::sized(self.count(), self.count(), machine),
        };
        let station = self.several(station, |it, wild| match wild.below(7) {
            4 => it.fed_from(wild.direction()),
            5 => it.input(wild.tile(), wild.direction()),
            6 => it.independent_exits(wild.count()),
            0 | 1 => it.facing(wild.direction()),
            2 => it.exit(wild.tile(), wild.direction()),
            _ => it.stock(wild.item(), wild.count()),
        });
        station.into()
    }

    fn transforms(&mut self) -> Vec<Transform> {
        let length = self.mostly(&[1u8, 2, 3, 0], &[8, 9]).min(9);
        let transform = |_| match self.below(8) {
            0 | 1 => Transform::Wait(self.number()),
            2 => Transform::Become(self.item()),
            3 => Transform::MoveOn(self.exits()),
            4 => Transform::Sell(self.total()),
            _ => self.pick(&[Transform::Store, Transform::Destroy, Transform::Deliver]),
        };
        (0..length).map(transform).collect()
    }
}
