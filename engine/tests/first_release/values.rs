//! The small types, and what can be done with them in a constant.

use beltwork::*;

use crate::{COAL, MAINS, ORE};

#[test]
fn tiles_and_directions_make_a_grid_whose_y_grows_south() {
    const TILE: Tile = Tile::new(3, -4).neighbour(Direction::South);
    const TURNED: [Direction; 2] =
        [Direction::clockwise(Direction::North), Direction::opposite(Direction::North)];
    const STEP: (i32, i32) = Direction::offset(Direction::West);

    let Tile { x, y } = TILE;
    assert_eq!((x, y, STEP), (3, -3, (-1, 0)));
    assert_eq!(Tile::from((3, -3)), Tile { x, y });
    assert_eq!(TILE.to_string(), "(3, -3)");
    assert!(Tile::new(9, 0) < Tile::new(0, 1));
    assert_eq!(TURNED, [Direction::East, Direction::South]);
    assert_eq!((Tile::LIMIT, UNITS_PER_TILE), (2_000_000_000_i32, 57_600_i32));
}

#[test]
fn the_closed_enums_need_no_other_arm() {
    let letters: [char; 4] = Direction::ALL.map(|direction| match direction {
        Direction::North => 'N',
        Direction::East => 'E',
        Direction::South => 'S',
        Direction::West => 'W',
    });
    let lanes = [Lane::default(), Lane::Right].map(|lane| match lane {
        Lane::Left => 0,
        Lane::Right => 1,
    });
    let halves = [Half::Left, Half::Right].map(|half| match half {
        Half::Left => 0,
        Half::Right => 1,
    });
    assert_eq!((letters, lanes, halves), (['N', 'E', 'S', 'W'], [0, 1], [0, 1]));
}

#[test]
fn an_item_is_a_kind_and_a_payload() {
    const ITEM: Item = Item::new(COAL).with_payload(u64::MAX);
    const PARTS: (Kind, u64) = (Item::kind(ITEM), Item::payload(ITEM));

    assert_eq!(PARTS, (Kind(1), u64::MAX));
    assert_eq!(Item::from(ORE), Item::default());
    assert_eq!((COAL.0, MAINS.0), (1_u16, 1_u32));
}

#[test]
fn sides_are_a_set() {
    const NORTH: Sides = Sides::only(Direction::North);
    const ASKED: [bool; 2] = [Sides::contains(NORTH, Direction::North), Sides::is_empty(NORTH)];

    let across = Sides::from_iter([Direction::West, Direction::East]);
    let sides = across | NORTH;
    assert_eq!(ASKED, [true, false]);
    assert!(sides.iter().clone().eq([Direction::North, Direction::East, Direction::West]));
    assert_eq!((sides - NORTH, across & NORTH), (across, Sides::default()));
    assert_eq!(bytemuck::cast::<Sides, u8>(sides), 1 + 2 + 8);
}

#[test]
fn exits_are_a_set() {
    const ODD: Exits = Exits::from_bits(0b1010);
    const ASKED: (u64, bool) = (Exits::bits(Exits::only(2)), Exits::contains(Exits::ANY, 1000));

    let mut exits = Exits::only(1);
    exits |= Exits::only(3);
    assert_eq!((exits, Exits::only(3) | Exits::only(1), ASKED), (ODD, ODD, (4, true)));
}

#[test]
fn topics_are_a_set() {
    const HAS_JAMS: bool = Topics::contains(Topics::ALL, Topics::JAMS);

    let mut topics = Topics::SOLD | Topics::CRAFTED;
    topics |= Topics::ARRIVED;
    assert_eq!((HAS_JAMS, topics.contains(Topics::JAMS)), (true, false));
    assert_eq!(topics - Topics::SOLD, Topics::CRAFTED | Topics::ARRIVED);
    assert_eq!(Topics::default(), Topics::NONE);
}

#[test]
fn transforms_are_a_short_list() {
    let transforms = Transforms::from([Transform::Wait(0.5), Transform::Destroy]);
    assert_eq!(transforms.as_slice(), [Transform::Wait(0.5), Transform::Destroy]);
    assert_eq!(Transforms::from_iter([]), Transforms::default());

    let transforms: Transforms = std::iter::repeat(Transform::Store).collect();
    assert_eq!(transforms.as_slice().len(), Transforms::MAX);
    assert!(transforms.as_slice().len() >= 8);
}
