//! Every part and machine, with each of its settings and with none.

use beltwork::Direction::{East, North, South, West};
use beltwork::*;

use super::*;

#[track_caller]
fn twins(part: BwPart, twin: impl Into<Part>) {
    let command = sized!(BwCommand { r#type: BwCommandType::BUILD, part: &part });
    assert_twins(command, Command::build((0, 0), twin));
}

/// A part that faces west, with the fields that are named.
macro_rules! part {
    ($type:ident $(, $field:ident: $value:expr)*) => {
        BwPart {
            $($field: $value,)*
            ..sized!(BwPart { r#type: BwPartType::$type, facing: BwDirection::WEST })
        }
    };
}

const NO_WAY: BwDirection = BwDirection::NONE;

#[test]
fn belts_tunnels_and_crossings() {
    twins(part!(BELT, facing: NO_WAY), Belt::default());
    twins(part!(BELT, has: BwHas::POWER), Belt::new(West).power(PowerGroup(0)));
    twins(
        part!(BELT, speed: 3.0, join: BwJoin::SIDE_LOAD, has: BwHas::POWER, power: 9),
        Belt::new(West).speed(3.0).join(Join::SideLoad).power(PowerGroup(9)),
    );
    twins(part!(TUNNEL_ENTRANCE), Tunnel::entrance(West));
    twins(part!(TUNNEL_EXIT, speed: 4.0, reach: 9), Tunnel::exit(West).speed(4.0).reach(9));
    twins(part!(CROSSING, facing: NO_WAY, speed: 1.5), Crossing::new().speed(1.5));
}

#[test]
fn connectors_and_splitters() {
    let filter = BwFilter { kind: ORE.0, padding: 0, output: BwDirection::EAST.0 };
    twins(part!(CONNECTOR, facing: NO_WAY), Connector::new([]));
    twins(
        part!(CONNECTOR, facing: NO_WAY, outputs: 2 | 4, speed: 3.0, prefer_in: 1, prefer_out: 4,
            filters: &filter, filter_count: 1),
        Connector::new([East, South])
            .speed(3.0)
            .prefer_in(North)
            .prefer_out(South)
            .filter(ORE, East),
    );

    let (left, right) = (BwHalf::LEFT.0, BwHalf::RIGHT.0);
    let splitter = Splitter::new(West).speed(5.0).prefer_in(Half::Left).prefer_out(Half::Right);
    twins(part!(SPLITTER), Splitter::new(West));
    twins(
        part!(SPLITTER, speed: 5.0, prefer_in: left, prefer_out: right,
            filters: &BwFilter { output: left, ..filter }, filter_count: 1),
        splitter.filter(ORE, Half::Left),
    );
}

#[test]
fn sources_sinks_and_inserters() {
    let items = [item(ORE, 0), item(GEAR, 7)];
    let source = Source::cycling(West, [ORE.into(), Item::new(GEAR).with_payload(7)]);
    twins(part!(SOURCE, items: items.as_ptr(), item_count: 1), Source::new(West, ORE));
    twins(
        part!(SOURCE, items: items.as_ptr(), item_count: 2, rate: 2.5, lane: BwLane::RIGHT,
            has: BwHas::COUNT, count: 11, delay: 0.5),
        source.rate(2.5).lane(Lane::Right).count(11).delay(0.5),
    );
    twins(part!(SINK, facing: NO_WAY), Sink::new());
    twins(
        part!(SINK, facing: NO_WAY, width: 2, height: 3, rate: 1.5, lane: BwLane::LEFT),
        Sink::new().size(2, 3).rate(1.5).lane(Lane::Left),
    );
    twins(part!(INSERTER), Inserter::new(West));
    twins(
        part!(INSERTER, rate: 0.5, has: BwHas::ONLY, only: GEAR.0, reach: 2),
        Inserter::new(West).rate(0.5).only(GEAR).reach(2),
    );
    let kinds = [GEAR.0, ORE.0];
    twins(
        part!(INSERTER, swing: 0.4, hand: 12, stack: 4, full_hand: 1, except: kinds.as_ptr(), except_count: 2),
        Inserter::new(West).swing(0.4).hand(12).stack(4).full_hand(true).except([GEAR, ORE]),
    );
    twins(
        part!(INSERTER, has: BwHas::ANY_OF, any_of: kinds.as_ptr(), any_of_count: 2, drop_lane: BwDropLane::NEAR),
        Inserter::new(West).any_of([GEAR, ORE]).drop_lane(beltwork::DropLane::Near),
    );
    twins(
        part!(INSERTER, has: BwHas::ANY_OF, pickup_at: BwTile { x: 1, y: 2 }, drop_at: BwTile { x: -3, y: 0 }),
        Inserter::new(West).any_of([]).pickup_at((1, 2)).drop_at((-3, 0)),
    );
    twins(
        part!(SOURCE, items: items.as_ptr(), item_count: 1, stack: 4),
        Source::new(West, ORE).stack(4),
    );
}

#[test]
fn stations_and_their_machines() {
    let storage = sized!(BwMachine { r#type: BwMachineType::STORAGE, capacity: 40 });
    let exit = BwExit { tile: BwTile { x: 1, y: 2 }, side: BwDirection::SOUTH };
    let stack = BwStack { item: item(GEAR, 0), count: 6 };
    twins(
        part!(STATION, machine: &storage, width: 2, height: 3, exits: &exit, exit_count: 1,
            stock: &stack, stock_count: 1),
        Station::sized(2, 3, Storage::new(40)).facing(West).exit((1, 2), South).stock(GEAR, 6),
    );

    let tally = BwTally { kind: ORE.0, padding: [0; 3], count: 2 };
    let recipe = sized!(BwMachine {
        r#type: BwMachineType::ASSEMBLER,
        seconds: 1.5,
        needs: &tally,
        need_count: 1,
        makes: &stack,
        make_count: 1,
    });
    let assembler = Assembler::new(1.5).needs(ORE, 2).makes(GEAR, 6);
    twins(part!(STATION, facing: NO_WAY, machine: &recipe), Station::new(assembler));

    let r#type = BwMachineType::PORT;
    let port =
        sized!(BwMachine { r#type: r#type, credit: &tally, credit_count: 1, credit_for_any: 4 });
    let twin = Port::new().with_credit(ORE, 2).with_credit(None, 4);
    twins(part!(STATION, machine: &port), Station::new(twin).facing(West));
}

#[test]
fn processors_and_their_rules() {
    use {BwTransformType as Type, Transform::*};
    let of = |r#type| BwTransform { r#type, ..BwTransform::default() };
    let (described, all): (Vec<_>, Vec<_>) = [
        (of(Type::MOVE_ON), MoveOn(Exits::ANY)),
        (BwTransform { exits: 2, ..of(Type::MOVE_ON) }, MoveOn(Exits::only(1))),
        (BwTransform { seconds: 0.4, ..of(Type::WAIT) }, Wait(0.4)),
        (BwTransform { item: item(GEAR, 0), ..of(Type::BECOME) }, Become(GEAR.into())),
        (of(Type::STORE), Store),
        (BwTransform { price: 12, ..of(Type::SELL) }, Sell(12)),
        (of(Type::DESTROY), Destroy),
        (of(Type::DELIVER), Deliver),
    ]
    .into_iter()
    .unzip();
    let (transforms, any) = (described.as_ptr(), BwRule { kind: GEAR.0, ..BwRule::default() });
    let rules = [
        BwRule { transforms, transform_count: 3, payloads_from: 5, payloads_below: 9, ..any },
        any,
    ];
    let with_rules = |it: Transformer| it.rule(GEAR, 5..9, all[..3].to_vec()).rule(GEAR, .., []);

    let r#type = BwMachineType::SELECTIVE_TRANSFORMER;
    let selective = sized!(BwMachine { r#type: r#type, rules: rules.as_ptr(), rule_count: 2 });
    twins(
        part!(PROCESSOR, facing: NO_WAY, machine: &selective),
        Processor::new(None, with_rules(Transformer::selective())),
    );
    let r#type = BwMachineType::TRANSFORMER;
    twins(
        part!(PROCESSOR, speed: 3.0,
            machine: &BwMachine { r#type, transforms, transform_count: 8, ..selective }),
        Processor::new(West, with_rules(Transformer::new(all.clone()))).speed(3.0),
    );
}

#[test]
fn routes_orders_and_overflows() {
    let (kinds, west, east) = ([ORE.0, GEAR.0], BwDirection::WEST, BwDirection::EAST);
    let route =
        BwRoute { output: east.0, kinds: kinds.as_ptr(), kind_count: 2, ..Default::default() };
    twins(
        part!(CONNECTOR, facing: NO_WAY, routes: &route, route_count: 1, overflow: 4,
            prefer_in: 1, then_prefer_in: &west, then_prefer_in_count: 1,
            prefer_out: 8, then_prefer_out: &east, then_prefer_out_count: 1),
        Connector::new([])
            .route(East, Filter::only([ORE, GEAR]))
            .overflow(South)
            .input_order([North, West])
            .output_order([West, East]),
    );
    let (output, overflow) = (BwHalf::LEFT.0, BwHalf::RIGHT.0);
    let route =
        BwRoute { output, is_except: 1, mask: 15, payloads_from: 2, payloads_below: 6, ..route };
    let filter = Filter::except([ORE, GEAR]).payloads(2..=5).mask(15);
    twins(
        part!(SPLITTER, routes: &route, route_count: 1, overflow: overflow),
        Splitter::new(West).route(Half::Left, filter).overflow(Half::Right),
    );
}

#[test]
fn a_furnace_with_every_setting() {
    let ore = BwTally { kind: ORE.0, padding: [0; 3], count: 2 };
    let gear = BwStack { item: item(GEAR, 0), count: 1 };
    let plain = BwRecipe { needs: &ore, need_count: 1, seconds: 2.0, ..Default::default() };
    let chances = &BwChance { product: gear, probability: 0.25 };
    let recipes = [
        BwRecipe { makes: &gear, make_count: 1, has_carries: 1, carries: ORE.0, ..plain },
        BwRecipe { chances, chance_count: 1, ..plain },
    ];
    let furnace = sized!(BwMachine {
        r#type: BwMachineType::ASSEMBLER,
        recipes: recipes.as_ptr(),
        recipe_count: 2,
        fuels: &BwFuel { kind: 9, padding: [0; 3], seconds: 4.0 },
        fuel_count: 1,
        speed: 2.0,
        productivity: 0.5,
        seed: 7,
        input_limit: 5,
        has: BwHas::OUTPUT_LIMIT,
    });
    let plain = Recipe::new(2.0).needs(ORE, 2);
    let twin = Assembler::from(plain.clone().makes(GEAR, 1).carries(ORE))
        .or(plain.makes_by_chance(GEAR, 1, 0.25))
        .fuel(Kind(9), 4.0)
        .speed(2.0)
        .productivity(0.5)
        .seed(7)
        .input_limit(5)
        .output_limit(0);
    let input = BwExit { tile: BwTile::default(), side: BwDirection::NORTH };
    let has = BwHas(BwHas::INPUTS.0 | BwHas::INDEPENDENT_EXITS.0);
    twins(
        part!(STATION, machine: &furnace, has: has, inputs: &input, input_count: 1,
            independent_exits: 12, tag: 3),
        Station::new(twin).facing(West).fed_from(North).independent_exits(12).tag(Tag(3)),
    );
}
