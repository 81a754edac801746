//! Machines that could jam, and must not.

use beltwork::Direction::{East, South};
use beltwork::{
    Assembler, Belt, Command, Config, Exits, Item, Kind, Lane, Machine, Misbehaviour, Model,
    Processor, Sink, Source, Station, Storage, Tile, Transform, Transformer, World,
};

const LOG: Kind = Kind(0);

/// What the sink of `A>M>>Z` takes in the second minute.
fn flow_through(machine: impl Machine, items_per_tile: u32) -> u64 {
    let mut config = Config::default();
    config.items_per_tile = items_per_tile;
    let mut world = World::new(config).unwrap();
    world.apply(&[1, 3, 4].map(|x| Command::build((x, 0), Belt::new(East)))).unwrap();
    world.build((0, 0), Source::new(East, LOG)).unwrap();
    world.build((2, 0), Processor::new(East, machine)).unwrap();
    world.build((5, 0), Sink::new()).unwrap();
    let [first, second] = [(); 2].map(|()| {
        (0..3600).for_each(|_| world.step());
        world.delivered((5, 0)).unwrap().iter().map(|&(_, count)| count).sum::<u64>()
    });
    second - first
}

#[test]
fn a_processor_empties_its_store_onto_a_packed_belt() {
    for items_per_tile in [1, 2, 4] {
        assert_eq!(flow_through(Storage::new(5), items_per_tile), 120 * u64::from(items_per_tile));
    }
}

#[test]
fn a_processor_gives_its_products_while_it_holds_an_item_back() {
    assert_eq!(flow_through(Assembler::new(0.5).needs(LOG, 1).makes(Kind(1), 1), 4), 120);
}

#[test]
fn an_item_whose_exit_is_removed_takes_another() {
    let mut config = Config::default();
    config.model = Model::Edges;
    let mut world = World::new(config).unwrap();
    // A>M>Z   Exit 1 is a dead end, and fills up.
    //   v
    //   o
    let southwards = Transformer::new([Transform::MoveOn(Exits::only(1))]);
    let batch = [
        Command::build((0, 0), Source::new(None, LOG).count(10)),
        Command::build((1, 0), Station::new(southwards)),
        Command::build((2, 0), Sink::new()),
        Command::build((1, 1), Belt::default()),
        Command::Connect(Tile::new(0, 0), East),
        Command::Connect(Tile::new(1, 0), East),
        Command::Connect(Tile::new(1, 0), South),
    ];
    world.apply(&batch).unwrap();
    (0..300).for_each(|_| world.step());
    assert_eq!(world.remove((1, 1)).unwrap().displaced.len(), 4);
    (0..300).for_each(|_| world.step());
    assert_eq!(world.delivered((2, 0)), Some(vec![(LOG, 6)]));
    assert_eq!(world.faults()[0].first, Misbehaviour::NoSuchExit);
}

#[test]
fn any_item_can_be_taken_out_of_a_chest() {
    let [coal, gear] = [Kind(1), Kind(2)].map(Item::new);
    let chest = Station::new(Storage::new(9)).stock(LOG, 2).stock(coal, 1).stock(gear, 1);
    let (mut world, tile) = (World::new(Config::default()).unwrap(), Tile::new(0, 0));
    world.build(tile, chest).unwrap();
    world.step();
    let applied = world.apply(&[Command::TakeNth(tile, 2), Command::TakeNth(tile, 3)]).unwrap();
    assert!(applied.displaced.iter().map(|it| it.item).eq([coal]));
    assert!(world.store(tile).unwrap().outgoing_items().eq([LOG.into(), LOG.into(), gear]));
}

#[test]
fn each_lane_of_a_processor_has_a_store() {
    let mut config = Config::default();
    config.lanes = 2;
    let mut world = World::new(config).unwrap();
    world.build((0, 0), Source::new(East, LOG).lane(Lane::Right).count(5)).unwrap();
    world.build((1, 0), Processor::new(East, Transformer::new([Transform::Store]))).unwrap();
    world.step_by(300);
    let stored = [Lane::Left, Lane::Right].map(|it| world.store_on((1, 0), it).unwrap().stored());
    assert_eq!(stored, [0, 5]);
}
