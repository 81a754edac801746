//! Stores that hold more items than memory could list.

use beltwork::{
    Command, Config, Exits, Item, Kind, Log, Machine, Registry, Station, Storage, Store, Tile,
    Transforms, World, free,
};

use crate::Alone;

const ORE: Item = Item::new(Kind(0));
const COAL: Item = Item::new(Kind(1));
const VAST: u64 = 1000 * u32::MAX as u64;
const AT: Tile = Tile::new(0, 0);

/// Makes a vast number of ores, and then two coals, when it gets a message.
#[derive(Clone)]
struct Mine;

impl Machine for Mine {
    const NAME: &str = "test/mine";

    fn receive(&mut self, _: &[u8], store: &mut Store) {
        (0..1000).for_each(|_| store.make(ORE, u32::MAX, Exits::ANY));
        store.make(COAL, 2, Exits::ANY);
    }

    fn progress(&mut self, _: Item) -> Transforms {
        Transforms::default()
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        Some(Self)
    }
}

fn chest(capacity: u64) -> Station {
    Station::new(Storage::new(capacity))
}

/// A world with a vast store, which has come from a short save.
fn loaded() -> World {
    let (mut world, mut bytes) = (World::new(Config::default()).unwrap(), Vec::new());
    world.build(AT, Station::new(Mine)).unwrap();
    let fill = [Command::message(AT, [0]), Command::Reconfigure(AT, chest(u64::MAX).into())];
    world.apply(&fill).unwrap();
    world.save(&mut bytes);
    World::load(&bytes, &Registry::default()).unwrap()
}

#[test]
fn a_command_that_empties_a_vast_store_hands_it_back_in_bulk() {
    let alone = Alone::wait();
    for command in [
        Command::Remove(AT),
        Command::Clear(AT),
        Command::build(AT, chest(1)),
        Command::Adjust(AT, chest(0).into()),
    ] {
        let mut world = loaded();
        let applied = alone.within(1, || world.apply(&[command]).unwrap());
        assert!(applied.displaced.iter().map(|it| it.item).eq([COAL; 2]));
        let in_bulk = applied.displaced_in_bulk.iter().map(|(it, n)| (it.tile, it.item, *n));
        assert!(in_bulk.eq([(AT, ORE, VAST)]));
        assert_eq!((world.stats().removed, world.stats().live), (VAST + 2, 0));
        world.validate().unwrap();
    }
}

#[test]
fn so_does_one_in_a_free_form_world() {
    let alone = Alone::wait();
    for command in [free::Command::Remove, free::Command::Clear] {
        let mut world = free::World::new(Config::default()).unwrap();
        let mine = world.place([0.0; 3], Station::new(Mine)).unwrap();
        let batch = [free::Command::Message(mine, [0].into()), command(mine)];
        let applied = alone.within(1, || world.apply(&batch).unwrap());
        assert!(applied.displaced.iter().map(|it| it.item).eq([COAL; 2]));
        let in_bulk = applied.displaced_in_bulk.iter().map(|(it, n)| (it.handle, it.item, *n));
        assert!(in_bulk.eq([(mine, ORE, VAST)]));
        world.validate().unwrap();
    }
}

#[test]
fn a_short_log_cannot_have_many_large_stores_listed_at_once() {
    let alone = Alone::wait();
    let stocked = Command::build(AT, chest(1).stock(ORE, 10_000_000));
    let (mut world, mut log) = (World::new(Config::default()).unwrap(), Log::default());
    log.record(0, 0, Vec::from_iter((0..500).flat_map(|_| [stocked.clone(), Command::Clear(AT)])));
    assert_eq!(alone.within(256, || log.replay(&mut world, 1)), Ok(Vec::new()));
    assert_eq!(world.stats().removed, 5_000_000_000);
}

#[test]
fn the_list_of_a_vast_store_is_cut_short() {
    let (alone, world) = (Alone::wait(), loaded());
    let items = alone.within(257, || world.items_on(AT));
    assert_eq!((items.len(), items.last()), (1 << 24, Some(&ORE)));
}
