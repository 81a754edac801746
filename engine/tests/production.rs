//! Adjusting running parts, recipes, routes and reports, as a game uses them.

use beltwork::Direction::{East, North, South, West};
use beltwork::{
    Assembler, Belt, Command, Config, Connector, Exits, Filter, Half, Happening, Inserter, Item,
    Kind, Lane, Log, Machine, MachineStatus, Part, PowerGroup, Recipe, Registry, Sink, Source,
    Splitter, Station, Storage, Store, Tag, Tile, Topics, Transform, Transforms, World,
};

const ORE: Kind = Kind(0);
const PLATE: Kind = Kind(1);
const COAL: Kind = Kind(2);

/// A world with parts of one tile each, eastwards from the origin.
fn row(parts: impl IntoIterator<Item = Part>) -> World {
    let mut world = World::new(Config::default()).unwrap();
    world
        .apply(&Vec::from_iter(
            parts.into_iter().zip(0..).map(|(it, x)| Command::build((x, 0), it)),
        ))
        .unwrap();
    world
}

fn got(world: &World, sink: (i32, i32), kind: Kind) -> u64 {
    world.delivered(sink).unwrap().iter().filter(|it| it.0 == kind).map(|it| it.1).sum()
}

fn smelter(seconds: f64) -> Assembler {
    Assembler::new(seconds).needs(ORE, 1).makes(PLATE, 1)
}

fn status(world: &World) -> MachineStatus {
    world.activity((1, 0)).unwrap().status
}

#[test]
fn adjusting_an_inserter_every_tick_gains_nothing() {
    for inserter in [Inserter::new(East).rate(0.5), Inserter::new(East).swing(2.0)] {
        let mut world =
            row([Source::new(North, ORE).into(), inserter.clone().into(), Sink::new().into()]);
        let mut untouched = world.clone();
        for _ in 0..3600 {
            world.apply(&[Command::adjust((1, 0), inserter.clone().only(ORE))]).unwrap();
            world.step();
        }
        untouched.step_by(3600);
        assert_eq!([&world, &untouched].map(|it| got(it, (2, 0), ORE)), [30, 30]);
    }
}

#[test]
fn a_craft_that_is_adjusted_as_it_ends_gains_no_bonus_and_saves_no_fuel() {
    let slow = smelter(1.0).fuel(COAL, 1.0);
    let station = |it: Assembler| Station::new(it).facing(East).stock(ORE, 2).stock(COAL, 2);
    let mut world = row([station(slow.clone()).into(), Sink::new().into()]);
    world.step_by(59);
    let better = slow.speed(10.0).productivity(1.0);
    world.apply(&[Command::adjust((0, 0), station(better))]).unwrap();
    world.step_by(3);
    assert_eq!((got(&world, (1, 0), PLATE), world.store((0, 0)).unwrap().count(COAL)), (1, 1));
    assert_eq!(world.machine::<Assembler>((0, 0)).unwrap().fuel_left(), 0.0);
    world.step_by(60);
    assert_eq!(got(&world, (1, 0), PLATE), 3);
}

#[test]
fn a_craft_does_not_go_on_towards_other_products() {
    let station = |it: Assembler| Station::new(it).facing(East).stock(ORE, 1);
    let mut world = row([station(smelter(1.0)).into(), Sink::new().into()]);
    world.step_by(59);
    let dearer = Assembler::new(10.0).needs(ORE, 1).makes(COAL, 1);
    world.apply(&[Command::adjust((0, 0), station(dearer))]).unwrap();
    world.step_by(590);
    assert_eq!(got(&world, (1, 0), COAL), 0);
    world.step_by(20);
    assert_eq!(got(&world, (1, 0), COAL), 1);
}

#[test]
fn a_source_keeps_each_of_two_items_on_its_own_lane_when_one_lane_backs_up() {
    let mut config = Config::default();
    config.lanes = 2;
    let mut world = World::new(config).unwrap();
    let source = Source::cycling(East, [ORE, COAL]).first_lane(Lane::Right);
    world.build((0, 0), source.clone()).unwrap();
    world.build((1, 0), Belt::new(East)).unwrap();
    world.build((2, 0), Sink::new().lane(Lane::Right)).unwrap();
    world.step_by(630);
    assert_eq!(world.delivered((2, 0)), Some(vec![(ORE, 80)]));

    let error = world.build((0, 0), source.lane(Lane::Left)).unwrap_err();
    assert_eq!(error.setting(), "first_lane");
    let error = world.build((0, 0), Source::new(East, ORE).first_lane(Lane::Left)).unwrap_err();
    assert_eq!(error.setting(), "first_lane");
}

#[test]
fn a_new_recipe_hands_back_the_old_ingredients_and_can_be_undone() {
    let mut world = row([Source::new(East, ORE).into(), Station::new(smelter(10.0)).into()]);
    world.step_by(300);
    let other = Station::new(Assembler::new(1.0).needs(COAL, 1));
    let applied = world.apply(&[Command::adjust((1, 0), other)]).unwrap();
    assert_eq!(Vec::from_iter(applied.displaced.iter().map(|it| it.item.kind())), [ORE, ORE]);
    assert_eq!(world.items_on((1, 0)), []);
    assert!(matches!(applied.inverse[..], [Command::Adjust(..)]));
    world.apply(&applied.inverse).unwrap();
    assert_eq!(world.machine::<Assembler>((1, 0)).unwrap().get_needs(), [(ORE, 1)]);
}

/// Cuts as many items as its blade lasts for. A message gives it a new blade.
#[derive(Clone)]
struct Saw(u8);

impl Machine for Saw {
    const NAME: &str = "test/saw";

    fn accepts(&self, _: Item, _: &Store) -> bool {
        self.0 > 0
    }

    fn progress(&mut self, _: Item) -> Transforms {
        self.0 -= 1;
        [Transform::Become(PLATE.into())].into()
    }

    fn receive(&mut self, message: &[u8], _: &mut Store) {
        self.0 = message[0];
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.0);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        bytes.first().copied().map(Self)
    }
}

#[test]
fn a_message_changes_a_games_machine_and_replays_from_a_log() {
    let saw = Station::new(Saw(2)).facing(East);
    let mut world = row([Source::new(East, ORE).into(), saw.into(), Sink::new().into()]);
    let (mut log, mut bytes) = (Log::default(), Vec::new());
    log.record(50, 0, [Command::message((1, 0), [3])]);
    log.save(&mut bytes);
    let log = Log::load(&bytes, &Registry::default()).unwrap();
    assert_eq!(log.replay(&mut world, 100), Ok(Vec::new()));
    assert_eq!(got(&world, (2, 0), PLATE), 5);
    assert_eq!(world.apply(&[Command::message((9, 9), [1])]).unwrap().no_target, [0]);
}

/// Sends items by its two exits in turn.
#[derive(Clone)]
struct Dealer(u8);

impl Machine for Dealer {
    const NAME: &str = "test/dealer";

    fn progress(&mut self, _: Item) -> Transforms {
        self.0 ^= 1;
        [Transform::MoveOn(Exits::only(self.0.into()))].into()
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.0);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        bytes.first().copied().map(Self)
    }
}

#[test]
fn a_blocked_exit_stops_no_other_if_they_are_independent() {
    let dealer = Station::new(Dealer(0)).facing(East).facing(South);
    let flows = [dealer.clone(), dealer.independent_exits(100)].map(|dealer| {
        let mut world =
            row([Source::new(East, ORE).count(200).into(), dealer.into(), Sink::new().into()]);
        world.build((1, 1), Belt::new(South)).unwrap();
        world.step_by(6000);
        got(&world, (2, 0), ORE)
    });
    assert_eq!(flows, [4, 100]);
}

#[test]
fn a_status_tells_a_starved_machine_from_a_working_a_full_and_an_unpowered_one() {
    let furnace = Station::new(smelter(1.0).fuel(COAL, 60.0)).power(PowerGroup(1));
    let mut world = row([Sink::new().into(), furnace.into()]);
    let mut after = |item: Kind, ticks| {
        world.apply(&[Command::Put(Tile::new(1, 0), item.into())]).unwrap();
        world.step_by(ticks);
        status(&world)
    };
    assert_eq!(after(ORE, 5), MachineStatus::ShortOf(COAL));
    assert_eq!(after(COAL, 5), MachineStatus::Working);
    assert_eq!(after(ORE, 200), MachineStatus::OutputFull);
    world.apply(&[Command::SetPower(PowerGroup(1), 0.0)]).unwrap();
    assert_eq!(status(&world), MachineStatus::NoPower);
}

#[test]
fn a_chance_follows_its_seed_and_a_payload_is_carried_through() {
    let run = |seed| {
        let recipe = Recipe::new(0.05).needs(ORE, 1).makes_by_chance(PLATE, 1, 0.25).carries(ORE);
        let machine = Station::new(Assembler::from(recipe).seed(seed)).facing(East);
        let source = Source::new(East, Item::new(ORE).with_payload(42)).count(2000);
        let mut world =
            row([source.into(), machine.into(), Station::new(Storage::new(2000)).into()]);
        world.step_by(7000);
        assert!(world.items_on((2, 0)).iter().all(|it| it.payload() == 42));
        world.store((2, 0)).unwrap().held_of(PLATE)
    };
    let [one, again, other] = [1, 1, 2].map(run);
    assert!(one == again && one != other, "{one}, {again}, {other}");
    assert!(one.abs_diff(500) < 60 && other.abs_diff(500) < 60, "{one}, {other}");
}

#[test]
fn every_item_that_ends_is_reported_and_counted_under_its_tag() {
    let ore = Item::new(ORE).with_payload(7);
    let machine = Station::new(smelter(0.1)).facing(East).tag(Tag(3));
    let mut world =
        row([Source::new(East, ore).count(4).into(), machine.into(), Sink::new().into()]);
    world.subscribe(Topics::ENDED | Topics::PRODUCTION);
    world.step_by(100);
    let ended = |wanted: Item| -> u64 {
        let count = |what| match what {
            Happening::Ended { item, count, .. } if item == wanted => count,
            _ => 0,
        };
        world.events().iter().map(|it| count(it.what)).sum()
    };
    assert_eq!([ore, PLATE.into()].map(ended), [4, 4]);
    let counts = |tag: Option<Tag>| {
        let mut production = Vec::new();
        world.production(tag, &mut production);
        Vec::from_iter(production.iter().map(|it| (it.kind, it.made, it.used)))
    };
    assert_eq!(counts(Some(Tag(3))), [(ORE, 0, 4), (PLATE, 4, 0)]);
    assert_eq!(counts(None), [(ORE, 4, 4), (PLATE, 4, 4)]);
}

#[test]
fn an_item_is_changed_in_its_place_or_put_at_a_position() {
    let mut world = row([Source::new(East, ORE).into(), Belt::new(East).into()]);
    world.step_by(100);
    let applied = world.apply(&[Command::Replace(Tile::new(1, 0), 2, COAL.into())]).unwrap();
    assert_eq!(applied.replaced[0].item, ORE.into());
    assert_eq!(world.items_on((1, 0)), [ORE, ORE, COAL, ORE].map(Item::from));

    let mut world = row([Belt::new(East).into()]);
    let put = |across, kind: Kind| Command::PutAt(Tile::default(), Lane::Left, across, kind.into());
    let applied = world.apply(&[put(0.3, ORE), put(0.9, COAL), put(0.7, PLATE)]).unwrap();
    assert_eq!(applied.no_room, [2]);
    assert_eq!(world.items_on((0, 0)), [COAL, ORE].map(Item::from));
}

#[test]
fn an_edit_lists_the_parts_that_it_removed() {
    let mut world = row([Station::sized(3, 3, smelter(1.0)).into()]);
    let applied = world.apply(&[Command::build((2, 2), Belt::new(East))]).unwrap();
    let [(corner, part)] = &applied.removed[..] else { panic!("{:?}", applied.removed) };
    assert_eq!((*corner, part.size()), (Tile::default(), (3, 3)));
}

#[test]
fn settings_that_contradict_each_other_are_refused_with_the_cause() {
    let station = |machine: Assembler| Part::from(Station::new(machine));
    let connector = || Connector::new([East, South]);
    let cases = [
        (station(smelter(1.0).fuel(ORE, 1.0)), "fuel"),
        (station(smelter(1.0).speed(0.0)), "speed"),
        (station(smelter(1.0).productivity(-0.1)), "productivity"),
        (station(Recipe::new(1.0).carries(ORE).into()), "carries"),
        (station(Recipe::new(1.0).makes_by_chance(ORE, 1, 1.5).into()), "chance"),
        (Station::new(smelter(1.0)).facing(East).fed_from(East).into(), "inputs"),
        (connector().overflow(West).into(), "overflow"),
        (connector().overflow(East).prefer_out(East).into(), "overflow"),
        (connector().route(North, Filter::any()).into(), "routes"),
        (connector().output_order([East, East]).into(), "prefer_out"),
        (connector().route(East, Filter::any().mask(1).payloads(2..=3)).into(), "payloads"),
    ];
    let mut world = row([Belt::new(East).into()]);
    let hash = world.state_hash();
    for (part, setting) in cases {
        assert_eq!(world.build((0, 0), part).unwrap_err().setting(), setting);
        assert_eq!(world.state_hash(), hash);
    }
}

/// What two sources deliver in a minute through a splitter, as the preferred one's and the other's.
fn through_a_splitter(
    speeds: [f64; 3],
    lengths: [i32; 2],
    rate: Option<f64>,
    prefers: bool,
) -> [u64; 2] {
    let [before, own, after] = speeds;
    let mut config = Config::default();
    config.lanes = 2;
    let mut world = World::new(config).unwrap();
    for (y, kind) in [(0, ORE), (1, COAL)] {
        world.build((-lengths[0] - 1, y), Source::new(East, kind)).unwrap();
        for x in (-lengths[0]..0).chain(1..=lengths[1]) {
            world.build((x, y), Belt::new(East).speed(if x < 0 { before } else { after })).unwrap();
        }
        world.build((lengths[1] + 1, y), rate.into_iter().fold(Sink::new(), Sink::rate)).unwrap();
    }
    let splitter = Splitter::new(East).speed(own);
    world.build((0, 0), if prefers { splitter.prefer_in(Half::Left) } else { splitter }).unwrap();
    let mut totals_after = |ticks| {
        world.step_by(ticks);
        [ORE, COAL].map(|kind| (0..2).map(|y| got(&world, (lengths[1] + 1, y), kind)).sum::<u64>())
    };
    let (start, end) = (totals_after(3600), totals_after(3600));
    [end[0] - start[0], end[1] - start[1]]
}

#[test]
fn a_preferred_input_that_can_supply_the_outputs_gets_all_of_the_flow() {
    const SPEEDS: [f64; 5] = [0.9, 1.875, 3.75, 5.625, 7.5];
    let mut cases = 0;
    for (fast, slow) in SPEEDS.into_iter().flat_map(|fast| SPEEDS.map(|slow| (fast, slow))) {
        for rate in [None, Some(1.7), Some(3.0 * fast), Some(4.0 * fast)] {
            let demand = 2.0 * f64::min(8.0 * slow, rate.unwrap_or(f64::MAX));
            for lengths in [[0, 0], [1, 1], [3, 2], [2, 5]] {
                let has_belts = lengths[1] > 0;
                if demand > 8.0 * fast || (!has_belts && rate.is_none_or(|it| it > 4.0 * fast)) {
                    continue;
                }
                let speeds = [fast, fast, slow];
                let [preferred, other] = through_a_splitter(speeds, lengths, rate, true);
                let fair: u64 = through_a_splitter(speeds, lengths, rate, false).iter().sum();
                let case = format!("{speeds:?} {lengths:?} {rate:?}: {preferred}, {other}, {fair}");
                assert!(100 * other <= preferred + other, "{case}");
                assert!(preferred + other + 4 >= fair, "{case}");
                cases += 1;
            }
        }
    }
    assert!(cases > 200, "{cases}");
}

#[test]
fn an_overflow_leaves_a_slower_main_belt_packed() {
    for speed in [1.99, 1.875, 1.5, 1.0] {
        let mut world = World::new(Config::default()).unwrap();
        let gate = Connector::new([East, North]).overflow(North);
        let commands = [
            Command::build((0, 1), Source::new(East, ORE)),
            Command::build((1, 1), Belt::new(East).speed(2.0)),
            Command::build((2, 1), gate.speed(2.0)),
            Command::build((2, 0), Sink::new()),
            Command::build((3, 1), Belt::new(East).speed(speed)),
            Command::build((4, 1), Sink::new()),
        ];
        world.apply(&commands).unwrap();
        world.step_by(36_000);
        let ahead = world.delivered((4, 1)).unwrap()[0].1 as f64;
        assert!(ahead > 0.99 * speed * 4.0 * 600.0, "{speed}: {ahead}");
        assert!(world.stats().consumed > 4780, "{speed}");
    }
}

#[test]
fn fuel_lasts_for_all_the_crafts_that_its_seconds_cover() {
    let (coal, plate) = (Kind(8), Kind(9));
    let recipe = Recipe::new(2.0).needs(ORE, 1).makes(plate, 1);
    let furnace = Assembler::from(recipe).fuel(coal, 2.0).speed(3.0).output_limit(9);
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), Station::new(furnace).stock(ORE, 5).stock(coal, 1)).unwrap();
    world.step_by(600);
    assert_eq!(world.store((0, 0)).unwrap().held_of(plate), 3);
}

#[test]
fn a_job_that_a_storage_has_taken_over_counts_what_it_becomes() {
    let mut world = World::new(Config::default()).unwrap();
    world.subscribe(Topics::PRODUCTION);
    let smelt = beltwork::Transformer::new([Transform::Wait(0.5), Transform::Become(PLATE.into())]);
    world.build((0, 0), Source::new(East, ORE).count(1)).unwrap();
    world.build((1, 0), Station::new(smelt)).unwrap();
    world.step_by(10);
    let storage = Station::new(Storage::new(5)).into();
    world.apply(&[Command::Reconfigure(Tile::new(1, 0), storage)]).unwrap();
    world.step_by(60);
    let mut production = Vec::new();
    world.production(None, &mut production);
    let counts = Vec::from_iter(production.iter().map(|it| (it.kind, it.made, it.used)));
    assert_eq!(counts, [(ORE, 1, 1), (PLATE, 1, 0)]);
}
