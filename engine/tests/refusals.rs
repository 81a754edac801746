//! A bad argument is an error that says what is wrong, and changes nothing.

use beltwork::Direction::{East, North, South};
use beltwork::{
    Belt, Command, Config, Connector, Fill, Kernel, Kind, Problem, Rect, Sink, Source, Tile, World,
};

const IRON: Kind = Kind(0);

fn running_world() -> World {
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), Source::new(East, IRON)).unwrap();
    world.build((1, 0), Belt::new(East)).unwrap();
    (0..20).for_each(|_| world.step());
    world
}

#[test]
fn a_batch_with_one_bad_command_changes_nothing() {
    let at = Tile::new(2, 0);
    for (bad, setting) in [
        (Command::build(at, Belt::new(East).speed(0.0)), "speed"),
        (Command::build(at, Connector::new([])), "outputs"),
        (Command::build(at, Connector::new([East]).speed(f64::INFINITY)), "speed"),
        (Command::build(at, Connector::new([East]).prefer_in(East)), "prefer_in"),
        (Command::build(at, Connector::new([East]).prefer_out(North)), "prefer_out"),
        (Command::build(at, Connector::new([East]).filter(IRON, South)), "filter"),
        (Command::build(at, Source::cycling(East, [IRON; 0])), "item"),
        (Command::build(at, Source::new(East, IRON).delay(-1.0)), "delay"),
        (Command::build(at, Sink::new().rate(f64::NAN)), "rate"),
        (Command::build((i32::MAX, 0), Sink::new()), "x"),
        (Command::Remove(Tile::new(0, i32::MIN)), "y"),
        (Command::Rotate(Tile::new(Tile::LIMIT + 1, 0)), "x"),
        (Fill::new(IRON).pitch(0.2).into(), "pitch"),
        (Fill::new(IRON).setback(-0.1).into(), "setback"),
    ] {
        let mut world = running_world();
        let before = (world.state_hash(), world.stats());
        let batch = [Fill::new(IRON).into(), Command::Remove(Tile::new(1, 0)), bad];
        let error = world.apply(&batch).unwrap_err();
        assert_eq!((error.command(), error.setting()), (Some(2), setting), "{error}");
        assert_eq!((world.state_hash(), world.stats()), before);
    }
}

#[test]
fn an_error_reads_as_a_sentence() {
    let error = running_world().build((2, 0), Belt::new(East).speed(45.0)).unwrap_err();
    assert_eq!(error.to_string(), "`speed` must be from 0.001041667 to 30, but is 45");
    assert!(matches!(error.problem(), Problem::OutOfRange { max: 30.0, .. }));
}

#[test]
fn a_world_needs_settings_in_range() {
    let refused = |change: fn(&mut Config)| {
        let mut config = Config::default();
        change(&mut config);
        World::new(config).unwrap_err().setting()
    };
    assert_eq!(refused(|config| config.tick_rate = 0), "tick_rate");
    assert_eq!(refused(|config| config.items_per_tile = 0), "items_per_tile");
    assert_eq!(refused(|config| config.items_per_tile = 257), "items_per_tile");
    assert_eq!(refused(|config| config.speed = -2.0), "speed");
}

#[test]
fn a_rectangle_may_be_infinite_or_upside_down_but_must_be_numbers() {
    let infinite = Rect::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);
    assert_eq!(infinite, Ok(Rect::EVERYWHERE));
    assert_eq!(Rect::new(0.0, 0.0, 1.0, f64::NAN).unwrap_err().setting(), "y1");
}

#[test]
fn a_kernel_is_set_only_if_the_processor_has_it() {
    for &kernel in Kernel::ALL {
        let mut world = running_world();
        assert_eq!(world.set_kernel(kernel).is_ok(), kernel.is_available());
        assert_eq!(world.kernel(), if kernel.is_available() { kernel } else { Kernel::fastest() });
    }
}
