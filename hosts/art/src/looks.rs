//! What each kind of item looks like.

use std::borrow::Cow;

use beltwork::{Config, Direction, Kind};
use beltwork_scenarios::{FreeScenario, Scenario};

use crate::colour::{ASSORTED, Colour, GREEN, STEEL, WHITE};
use crate::scene::{Scene, Spot};
use crate::sprites::Sprite;

/// The first of these words that is in an item's name decides its look.
const KNOWN: &[(&[&str], Sprite, Colour)] = &[
    (&["gear", "cog"], Sprite::Gear, STEEL),
    (&["wire", "cable"], Sprite::Coil, Colour::hex(0xf2a65a)),
    (&["circuit", "chip"], Sprite::Chip, GREEN),
    (&["nail", "screw"], Sprite::Nail, STEEL),
    (&["plank", "board"], Sprite::Plank, WHITE),
    (&["chair"], Sprite::Chair, Colour::hex(0xf07a62)),
    (&["crate", "box"], Sprite::Crate, Colour::hex(0xe8b06a)),
    (&["log", "wood"], Sprite::Log, WHITE),
    (&["iron", "steel"], Sprite::Ingot, Colour::hex(0xa9c4e0)),
    (&["copper"], Sprite::Ingot, Colour::hex(0xf08a54)),
    (&["gold"], Sprite::Ingot, Colour::hex(0xffd45c)),
    (&["coal"], Sprite::Lump, Colour::hex(0x7c8096)),
    (&["stone", "ore", "rock"], Sprite::Lump, Colour::hex(0xc2bcae)),
];

/// For all other items. They are coprime in number with the colours, so 30 kinds look unlike.
const PLAIN: [Sprite; 3] = [Sprite::Ball, Sprite::Gem, Sprite::Crate];

/// An item's shape and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Its shape.
    pub sprite: Sprite,
    /// What that is tinted with.
    pub tint: Colour,
}

impl Look {
    /// Adds it to a scene. One that is not drawn from above stays upright.
    pub fn draw(self, scene: &mut Scene, at: Spot, size: f32) {
        let at = if self.sprite == Sprite::Chair { at.facing(Direction::East) } else { at };
        scene.sprite(at, self.sprite, size, self.tint);
    }

    /// Adds a pile of so many, each a little north-east of the one below. At most four are shown.
    pub fn draw_pile(self, scene: &mut Scene, at: Spot, size: f32, count: u16) {
        let shown = count.min(4);
        for level in 0..shown {
            let rise = f32::from(level) - f32::from(shown - 1) / 2.0;
            self.draw(scene, at.nudged(0.12 * size * rise, -0.16 * size * rise), size);
        }
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let is_in_name = |known: &&str| {
            let mut words = name.split(|it: char| !it.is_alphabetic());
            words.any(|word| word.strip_suffix('s').unwrap_or(word) == *known)
        };
        let found = KNOWN.iter().find(|(words, ..)| words.iter().any(is_in_name));
        found.map(|&(_, sprite, tint)| Self { sprite, tint })
    }

    fn numbered(Kind(number): Kind) -> Self {
        let number = usize::from(number);
        Self { sprite: PLAIN[number % PLAIN.len()], tint: ASSORTED[number % ASSORTED.len()] }
    }
}

/// The looks of a scenario's items.
#[derive(Clone, Debug, Default)]
pub struct Looks(Vec<Look>);

impl Looks {
    /// Goes by the scenario's names. Of several that would look alike, the later are recoloured.
    pub fn new(scenario: &Scenario) -> Self {
        Self::of_names(scenario.kinds().map(|kind| (kind, scenario.name_of(kind))))
    }

    /// Likewise, for a free-form scenario.
    pub fn of_free(scenario: &FreeScenario) -> Self {
        Self::of_names(scenario.kinds().map(|kind| (kind, scenario.name_of(kind))))
    }

    fn of_names<'a>(names: impl Iterator<Item = (Kind, Cow<'a, str>)>) -> Self {
        let (mut looks, mut taken) = (Vec::new(), Vec::new());
        for (kind, name) in names {
            let plain = Look::numbered(kind);
            looks.push(match Look::named(&name) {
                Some(look) if taken.contains(&look) => Look { tint: plain.tint, ..look },
                Some(look) => {
                    taken.push(look);
                    look
                }
                None => plain,
            });
        }
        Self(looks)
    }

    /// The look of a kind.
    pub fn of(&self, kind: Kind) -> Look {
        self.0.get(usize::from(kind.0)).copied().unwrap_or_else(|| Look::numbered(kind))
    }
}

/// The side of an item's sprite in tiles: less than its lane's width, and less still if they crowd.
pub(crate) fn item_size(config: &Config) -> f32 {
    let crowding = (4.0 / config.items_per_tile as f32).sqrt().clamp(0.25, 1.0);
    crowding * if config.lanes == 1 { 0.62 } else { 0.44 }
}

#[cfg(test)]
#[test]
fn items_look_as_they_are_called_and_unlike_each_other() {
    let names = ["Logs", "iron-gear-wheel", "catalogue", "iron ore", "iron plate"];
    let looks = Looks::new(&Scenario::empty(Config::default(), &names).unwrap());
    let [log, gear, catalogue, ore, plate, nameless] =
        [0, 1, 2, 3, 4, 9].map(|it| looks.of(Kind(it)));
    assert_eq!([log.sprite, gear.sprite, ore.sprite], [Sprite::Log, Sprite::Gear, Sprite::Ingot]);
    assert!(PLAIN.contains(&catalogue.sprite) && PLAIN.contains(&nameless.sprite));
    assert_ne!(ore, plate);
}
