//! A stamp holds the parts of a rectangle and their links, and turns with them.

use beltwork::Direction::{self, East, West};
use beltwork::{Config, Stamp, Tile, World};
use beltwork_tests::model::Layout;
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Edit, Part, Port, apply, assert_has_layout, shifted};

use crate::laws::worlds::{follow, surroundings};

/// What a stamp should hold, with tiles counted from its north-west corner.
#[derive(Clone)]
struct Sketch {
    size: (i32, i32),
    parts: Vec<(Tile, Part)>,
    links: Vec<Port>,
    /// The edges that flow, of which some link nothing.
    edges: Vec<Port>,
}

impl Sketch {
    fn of(layout: &Layout, one: Tile, other: Tile) -> Self {
        let corner = Tile::new(one.x.min(other.x), one.y.min(other.y));
        let size = ((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1);
        let within = |tile: Tile| Tile::new(tile.x - corner.x, tile.y - corner.y);
        let is_inside = |Tile { x, y }| (0..size.0).contains(&x) && (0..size.1).contains(&y);
        let is_copied = |tile| {
            layout.part(tile).is_some_and(|(at, part)| part.tiles(within(at)).all(is_inside))
        };

        let parts = layout.parts().iter().filter(|(at, _)| is_copied(**at));
        let sides = layout.tiles().flat_map(|tile| Direction::ALL.map(|side| (tile, side)));
        let sides =
            sides.filter(|&(tile, side)| is_copied(tile) && is_copied(tile.neighbour(side)));
        let sides: Vec<Port> = sides.collect();
        let those = |test: fn(&Layout, Port) -> bool| {
            let ports = sides.iter().filter(|&&port| test(layout, port));
            ports.map(|&(tile, side)| (within(tile), side)).collect()
        };
        Self {
            size,
            parts: parts.map(|(&at, part)| (within(at), part.clone())).collect(),
            links: those(Layout::feeds),
            edges: those(Layout::has_edge),
        }
    }

    fn rotated(self) -> Self {
        let (width, height) = self.size;
        let moved = |tile: Tile| Tile::new(height - 1 - tile.y, tile.x);
        Self { size: (height, width), ..self.turned(moved, Direction::clockwise, Part::rotate) }
    }

    fn mirrored(self) -> Self {
        let (width, _) = self.size;
        let flip =
            |side: Direction| if matches!(side, East | West) { side.opposite() } else { side };
        self.turned(|tile| Tile::new(width - 1 - tile.x, tile.y), flip, Part::mirror)
    }

    fn turned(
        mut self,
        moved: impl Fn(Tile) -> Tile,
        turn_side: impl Fn(Direction) -> Direction,
        turn_part: impl Fn(&mut Part),
    ) -> Self {
        for (at, part) in &mut self.parts {
            *at = part.tiles(*at).map(&moved).min().expect("a part covers a tile");
            turn_part(part);
        }
        let ports = self.links.iter_mut().chain(&mut self.edges);
        ports.for_each(|port| *port = (moved(port.0), turn_side(port.1)));
        self
    }

    /// Which way a crossing flows also depends on what lies outside the stamp.
    #[track_caller]
    fn assert_is_linked(&self, world: &World, at: Tile) {
        let is_crossing = |tile| matches!(world.part(tile), Some((_, beltwork::Part::Crossing(_))));
        for &(tile, side) in &self.links {
            let [tile, next] = [tile, tile.neighbour(side)].map(|tile| shifted(tile, at));
            let is_linked = world.children(tile).contains(&next);
            assert!(is_linked || is_crossing(tile) || is_crossing(next), "{tile:?} to {side:?}");
        }
    }

    /// Pastes the stamp into an empty world, and compares that with this.
    #[track_caller]
    fn assert_is(&self, stamp: &Stamp, config: &Config, at: Tile) {
        let mut world = World::new(config.clone()).unwrap();
        let mut layout = Layout::new(config.clone());
        let applied = world.paste(stamp, at).unwrap();
        for (tile, part) in &self.parts {
            layout.change(&Edit::Build(shifted(*tile, at), part.clone()));
        }
        for &(tile, side) in &self.edges {
            layout.change(&Edit::Connect(shifted(tile, at), side));
        }
        self.assert_is_linked(&world, at);
        assert_has_layout(&world, &layout, surroundings(&layout));
        assert_eq!(applied.reshaped, layout.tiles().collect::<Vec<_>>());
    }
}

/// A world, and a copy of some of it.
struct Scene {
    config: Config,
    world: World,
    layout: Layout,
    stamp: Stamp,
    sketch: Sketch,
    /// A tile in or near the layout.
    at: Tile,
}

fn with_scenes(test: impl Fn(Scene, &mut Dice)) {
    check(200, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let config = script.config.clone();
        let (mut world, mut layout) =
            (World::new(config.clone()).unwrap(), Layout::new(config.clone()));
        for act in script.acts {
            follow(&mut layout, &act.edits);
            apply(&mut world, &act.edits);
            (0..act.ticks.min(5)).for_each(|_| world.step());
        }
        let [one, other, at] = [(); 3].map(|()| {
            let tile = dice.choose(layout.tiles()).unwrap_or_default();
            shifted(tile, Tile::new(dice.roll(-4..=4), dice.roll(-4..=4)))
        });
        let (stamp, sketch) = (world.copy(one, other), Sketch::of(&layout, one, other));
        test(Scene { config, world, layout, stamp, sketch, at }, &mut dice);
    });
}

#[test]
fn pasting_a_copy_reproduces_its_parts_and_links() {
    with_scenes(|it, _| it.sketch.assert_is(&it.stamp, &it.config, it.at));
}

#[test]
fn four_rotations_or_two_mirrors_change_nothing() {
    with_scenes(|Scene { config, stamp, sketch, at, .. }, _| {
        let stamp = stamp.rotated().rotated().rotated().rotated();
        sketch.assert_is(&stamp, &config, at);
        sketch.assert_is(&stamp.mirrored().mirrored(), &config, at);
    });
}

#[test]
fn a_turned_stamp_has_turned_parts_and_links() {
    with_scenes(|Scene { config, mut stamp, mut sketch, at, .. }, dice| {
        for _ in 0..3 {
            (stamp, sketch) = if dice.percent(60) {
                (stamp.rotated(), sketch.rotated())
            } else {
                (stamp.mirrored(), sketch.mirrored())
            };
            sketch.assert_is(&stamp, &config, at);
        }
    });
}

#[test]
fn a_stamp_fits_where_it_would_build_over_nothing() {
    with_scenes(|Scene { world, layout, stamp, sketch, at, .. }, dice| {
        for _ in 0..10 {
            let at = shifted(at, Tile::new(dice.roll(-8..=8), dice.roll(-8..=8)));
            let mut tiles = sketch.parts.iter().flat_map(|(tile, it)| it.tiles(shifted(*tile, at)));
            assert_eq!(world.fits(&stamp, at), tiles.all(|tile| layout.part(tile).is_none()));
        }
    });
}

#[test]
fn a_stamp_pasted_over_parts_replaces_them_and_has_its_links() {
    with_scenes(|Scene { mut world, stamp, sketch, at, .. }, _| {
        world.paste(&stamp, at).unwrap();
        for (tile, part) in &sketch.parts {
            let (tile, expected) = (shifted(*tile, at), format!("{:?}", part.to_engine()));
            assert_eq!(
                world.part(tile).map(|it| (it.0, format!("{:?}", it.1))),
                Some((tile, expected))
            );
        }
        sketch.assert_is_linked(&world, at);
    });
}
