//! Commands, what they hand back, and why they are refused.

use beltwork::Direction::{East, North, South, West};
use beltwork::*;

use crate::{COAL, MAINS, ORE, at, belt, row};

#[test]
fn a_world_has_the_settings_that_it_was_made_with() {
    let mut config = Config::default();
    let Config { tick_rate, items_per_tile, lanes, speed, join, model, .. } = config;
    assert_eq!((tick_rate, items_per_tile, lanes, speed), (60_u32, 4_u32, 1_u32, 2_f64));
    assert_eq!((join, model), (Join::Fair, Model::Tiles));

    (config.tick_rate, config.model) = (30, Model::Edges);
    let world = World::new(config.clone()).unwrap();
    assert_eq!(world.config(), &config);
}

#[test]
fn the_inverse_of_a_batch_undoes_it() {
    let mut world = row([belt(), belt(), belt()]);
    let faster = Part::from(Belt::new(East).speed(4.0));
    let applied = world.apply(&[
        Command::Build(at(3), Sink::new().into()),
        Command::Reconfigure(at(0), faster.clone()),
        Command::Rotate(at(1)),
        Command::Remove(at(2)),
        Command::SetPower(MAINS, 0.5),
    ]);
    let applied: Applied = applied.unwrap();
    assert_eq!(applied.reshaped, [0, 1, 2, 3].map(at));
    assert_eq!(world.part(at(0)), Some((at(0), &faster)));
    assert_eq!((world.outputs(at(1)), world.power(MAINS)), (vec![South], 0.5));

    world.apply(&applied.inverse).unwrap();
    let belt = belt();
    assert_eq!(world.parts(), [0, 1, 2].map(|x| (at(x), &belt)));
    assert_eq!(world.power(MAINS), 1.0);
}

#[test]
fn one_part_is_built_turned_and_removed() {
    let mut world = row([]);
    world.build((0, 0), Belt::new(North)).unwrap();
    world.rotate((0, 0)).unwrap();
    assert_eq!(world.outputs((0, 0)), [East]);
    world.remove((0, 0)).unwrap();
    assert_eq!(world.part((0, 0)), None);
}

#[test]
fn items_are_put_on_belts_and_taken_off() {
    let mut world = row([belt(), belt()]);
    let put = Command::Put(at(0), COAL.into());
    let applied = world.apply(&[put.clone(), put]).unwrap();
    assert_eq!(applied.no_room, [1_usize]);
    let applied = world.apply(&[Command::Take(at(0))]).unwrap();
    let displaced: Displaced = applied.displaced[0];
    assert_eq!((displaced.tile, displaced.item), (at(0), COAL.into()));

    world.apply(&[Command::Fill(Fill::new(ORE))]).unwrap();
    let applied = world.apply(&[Command::TakeNth(at(0), 3), Command::Clear(at(1))]).unwrap();
    assert_eq!(applied.displaced.len(), 5);
    assert_eq!(world.items_on(at(0)), [Item::new(ORE); 3]);
}

#[test]
fn a_fill_lays_items_at_its_pitch() {
    let fill = Fill::new(ORE).through((1, 0)).pitch(1.0).setback(0.5);
    assert_eq!((fill.get_item(), fill.get_through()), (ORE.into(), Some(at(1))));
    assert_eq!((fill.get_pitch(), fill.get_setback()), (Some(1.0), 0.5));

    let mut world = row([belt(), belt(), belt()]);
    world.apply(&[fill.into()]).unwrap();
    assert_eq!([0, 1, 2].map(|x| world.items_on(at(x)).len()), [1; 3]);
}

#[test]
fn edges_are_set_in_the_edge_model() {
    let world = row([belt(), belt()]);
    let mut world = world.to_edge_model();
    assert!(world.flows_out(at(0), East));
    world.apply(&[Command::Disconnect(at(1), West)]).unwrap();
    assert!(!world.flows_out(at(0), East));
    world.apply(&[Command::Connect(at(1), West)]).unwrap();
    assert_eq!((world.children(at(1)), world.parents(at(0))), (vec![at(0)], vec![at(1)]));
}

#[test]
fn a_stamp_is_turned_and_pasted() {
    let mut world = row([belt(), belt()]);
    let stamp: Stamp = world.copy((0, 0), (1, 0));
    assert_eq!((stamp.size(), stamp.rotated().size()), ((2_u32, 1_u32), (1, 2)));
    assert_eq!(stamp.commands((5, 0), Model::Tiles), [5, 6].map(|x| Command::build(at(x), belt())));
    assert_eq!((world.fits(&stamp, (1, 0)), world.fits(&stamp, (2, 0))), (false, true));

    world.paste(&stamp.mirrored(), (0, 5)).unwrap();
    assert_eq!(world.outputs((1, 5)), [West]);
}

#[test]
fn an_error_names_the_command_and_the_setting() {
    let mut world = row([belt()]);
    let error: Error =
        world.apply(&[Command::Remove(at(0)), Command::SetPower(MAINS, 2.0)]).unwrap_err();
    let Problem::OutOfRange { value, min, max, .. } = error.problem() else { panic!("{error}") };
    assert_eq!((error.command(), value, min, max), (Some(1_usize), 2_f64, 0_f64, 1_f64));
    assert!(error.to_string().contains(error.setting()));
    assert_eq!(world.parts().len(), 1);
}

#[test]
fn each_bad_command_has_its_problem() {
    let mut world = row([Splitter::new(East).into(), belt()]);
    let mut problem = |command| world.apply(&[command]).unwrap_err().problem();
    assert_eq!(problem(Command::Rotate(at(0))), Problem::Occupied);
    assert_eq!(problem(Command::Reconfigure(at(9), belt())), Problem::NoPart);
    assert_eq!(problem(Command::Reconfigure(at(0), belt())), Problem::Mismatch);
    assert_eq!(problem(Command::Connect(at(0), East)), Problem::WrongModel);
}

#[test]
fn each_bad_part_has_its_problem() {
    fn problem(part: impl Into<Part>) -> Problem {
        Config::default().check_part(&part.into()).unwrap_err().problem()
    }
    assert_eq!(problem(Belt::default()), Problem::Missing);
    assert_eq!(problem(Source::cycling(East, Vec::<Item>::new())), Problem::Empty);
    assert_eq!(problem(Station::new(Port::new()).exit((1, 1), East)), Problem::BadExit);
    assert_eq!(problem(Connector::new([East]).prefer_out(West)), Problem::NotAnOutput);
    assert_eq!(problem(Connector::new([East]).prefer_in(East)), Problem::NotAnInput);

    let endless = Transformer::new(std::iter::repeat(Transform::Wait(1.0)));
    let too_many = problem(Station::new(endless));
    assert!(matches!(too_many, Problem::TooMany { max, .. } if max == Transforms::MAX));
}
