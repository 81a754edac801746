//! A world that is run through C, beside one that is run in Rust.

use beltwork::Direction::{East, South};
use beltwork::*;
use bytemuck::cast_slice;

use super::*;

const EVERYWHERE: BwRect = BwRect { x0: -1e18, y0: -1e18, x1: 1e18, y1: 1e18 };

/// ```text
/// A>>v
///    MZ
/// ```
fn smelter(machine: impl Machine) -> World {
    let mut world = World::new(Config::default()).unwrap();
    world.subscribe(Topics::ALL);
    let batch = [
        Command::build((0, 0), Source::new(East, Item::new(ORE).with_payload(9))),
        Command::build((1, 0), Belt::new(East)),
        Command::build((2, 0), Belt::new(East)),
        Command::build((3, 0), Belt::new(South)),
        Command::build((3, 1), Processor::new(East, machine)),
        Command::build((4, 1), Sink::new()),
    ];
    world.apply(&batch).unwrap();
    world
}

fn twins_after(ticks: u64) -> (Box<BwWorld>, World) {
    let smelt = [Transform::Wait(0.3), Transform::Become(GEAR.into())];
    let (mut twin, mut save) = (smelter(Transformer::selective().rule(ORE, .., smelt)), Vec::new());
    twin.save(&mut save);
    // SAFETY: the save has so many bytes.
    let mut world =
        answer(|out| unsafe { bw_world_load(save.as_ptr(), save.len() as u64, None, out) });
    ok(bw_world_set_threads(Some(&mut world), 2));
    ok(bw_world_step(Some(&mut world), ticks));
    twin.step_by(ticks);
    (world, twin)
}

#[test]
fn a_save_from_c_opens_in_rust_with_the_default_registry() {
    let (world, twin) = twins_after(200);
    // SAFETY: there are three extra bytes.
    let save = list(|bytes| unsafe { bw_world_save(Some(&world), b"own".as_ptr(), 3, bytes) });
    let (loaded, extra) = World::load_with(&save, &Registry::default()).unwrap();
    assert_eq!((loaded.state_hash(), extra), (twin.state_hash(), &b"own"[..]));
    assert_eq!(answer(|hash| bw_world_state_hash(Some(&world), hash)), twin.state_hash());
}

#[test]
fn a_save_with_a_machine_in_rust_is_refused() {
    #[derive(Clone)]
    struct Own;

    impl Machine for Own {
        const NAME: &str = "test/own";

        fn progress(&mut self, _: Item) -> Transforms {
            Transforms::default()
        }

        fn save(&self, _: &mut Vec<u8>) {}

        fn load(_: &[u8], _: u32) -> Option<Self> {
            Some(Self)
        }
    }

    let (mut save, world) = (Vec::new(), &mut MaybeUninit::uninit());
    smelter(Own).save(&mut save);
    // SAFETY: the save has so many bytes.
    let status = unsafe { bw_world_load(save.as_ptr(), save.len() as u64, None, Some(world)) };
    assert_eq!(status, BwStatus::UNKNOWN_MACHINE);
}

#[test]
fn several_threads_get_the_engines_own_view_at_once() {
    let (world, twin) = twins_after(200);
    let look = |fraction| {
        let mut wanted = Vec::new();
        twin.view(Rect::EVERYWHERE, fraction, &mut wanted);
        assert!(wanted.len() > 10);
        for _ in 0..100 {
            let items = list(|out| bw_world_view(Some(&world), Some(&EVERYWHERE), fraction, out));
            assert_eq!(cast_slice::<BwVisibleItem, VisibleItem>(&items), wanted);
        }
    };
    std::thread::scope(|scope| {
        for fraction in [0.0, 0.5, 1.0] {
            scope.spawn(move || look(fraction));
        }
    });
}

#[test]
fn events_outlast_a_buffer_that_is_too_small() {
    let (mut world, mut twin) = twins_after(300);
    let mut wanted = Vec::new();
    twin.take_events(&mut wanted);
    let events: Vec<BwEvent> = list(|out| bw_world_take_events(Some(&mut world), out));
    assert!(events.len() > 10);
    let places = events.iter().map(|it| (it.tick, Tile::from(it.tile)));
    assert!(places.eq(wanted.iter().map(|it| (it.tick, it.tile))));
    assert_eq!((events[0].what, events[0].item), (BwHappening::CRAFTED, item(GEAR, 0)));
    assert_eq!(list::<BwEvent>(|out| bw_world_take_events(Some(&mut world), out)), []);
}

#[test]
fn figures_have_the_engines_numbers() {
    for (figure, twin) in [
        (BwFigure::STRAIGHT, Figure::Straight),
        (BwFigure::CURVE_LEFT, Figure::CurveLeft),
        (BwFigure::CURVE_RIGHT, Figure::CurveRight),
        (BwFigure::JUNCTION, Figure::Junction),
        (BwFigure::CONNECTOR, Figure::Connector),
        (BwFigure::PROCESSOR, Figure::Processor),
        (BwFigure::SOURCE, Figure::Source),
        (BwFigure::SINK, Figure::Sink),
        (BwFigure::STATION, Figure::Station),
        (BwFigure::SPLITTER, Figure::Splitter),
        (BwFigure::TUNNEL_ENTRANCE, Figure::TunnelEntrance),
        (BwFigure::TUNNEL_EXIT, Figure::TunnelExit),
        (BwFigure::CROSSING, Figure::Crossing),
        (BwFigure::INSERTER, Figure::Inserter),
    ] {
        assert_eq!(figure.0, twin as u8);
    }
}
