//! The map, the items and the parts that the player can build.

use bevy::prelude::*;
use bevy_beltwork::BeltWorld;
use bevy_beltwork::beltwork::{
    self, Assembler, Belt, Config, Connector, Direction, Kind, Part, Recipe, Sink, Source, Station,
    Tile, Topics,
};

use crate::editor::Editor;
use crate::score::Score;

pub const IRON_ORE: Kind = Kind(0);
pub const COPPER_ORE: Kind = Kind(1);
pub const IRON_BAR: Kind = Kind(2);
pub const COPPER_BAR: Kind = Kind(3);
pub const GEAR: Kind = Kind(4);

/// `I` and `C` are the iron and copper mines, `D` is the depot, and `#` is a rock.
const MAP: [&str; 11] = [
    "........#.......##..",
    "...............#....",
    ".I..................",
    "........##..........",
    "....#....##.....#...",
    "...##.....#.......D.",
    ".........##.........",
    "........#......#....",
    ".C.............##...",
    "....................",
    "......##.........#..",
];

/// Each tile of the map, with its symbol.
pub fn tiles() -> impl Iterator<Item = (Tile, char)> {
    (0..)
        .zip(MAP)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (Tile::new(x, y), c)))
}

/// Whether the player may build on a tile.
pub fn is_open(tile: Tile) -> bool {
    tiles().any(|entry| entry == (tile, '.'))
}

/// What the player can build.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Belt,
    Splitter,
    Furnace,
    Workshop,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Belt, Self::Splitter, Self::Furnace, Self::Workshop];

    pub fn part(self, facing: Direction) -> Part {
        let smelt = |ore, bar| Recipe::new(1.0).needs(ore, 1).makes(bar, 1);
        let machine = match self {
            Self::Belt => return Belt::new(facing).into(),
            Self::Splitter => return Connector::new([facing, facing.clockwise()]).into(),
            Self::Furnace => {
                Assembler::from(smelt(IRON_ORE, IRON_BAR)).or(smelt(COPPER_ORE, COPPER_BAR))
            }
            Self::Workshop => {
                Assembler::new(0.5).needs(IRON_BAR, 1).needs(COPPER_BAR, 1).makes(GEAR, 1)
            }
        };
        Station::new(machine).facing(facing).into()
    }

    /// The tool that built a part, if any did.
    pub fn of(part: &Part) -> Option<Self> {
        let is_same = |tool: &Self| {
            let built = tool.part(Direction::East);
            std::mem::discriminant(&built) == std::mem::discriminant(part)
                && built.machine::<Assembler>() == part.machine::<Assembler>()
        };
        Self::ALL.into_iter().find(is_same)
    }
}

/// Starts a new game, in place of any that is running.
pub fn start(mut commands: Commands) -> Result {
    let mut config = Config::default();
    config.items_per_tile = 2;
    config.speed = 3.0;
    let mut world = beltwork::World::new(config)?;
    world.subscribe(Topics::ARRIVED);
    for (tile, symbol) in tiles() {
        let mine = |ore| Source::new(Direction::East, ore).rate(2.0);
        match symbol {
            'I' => world.build(tile, mine(IRON_ORE))?,
            'C' => world.build(tile, mine(COPPER_ORE))?,
            'D' => world.build(tile, Sink::new())?,
            _ => continue,
        };
    }
    // Without the removal, Bevy would not count the new world as added.
    commands.remove_resource::<BeltWorld>();
    commands.insert_resource(BeltWorld(world));
    commands.insert_resource(Score::default());
    commands.insert_resource(Editor::default());
    Ok(())
}
