//! From what is in hand and where the pointer has been, to batches of commands.

mod belts;
mod edges;
mod ghost;
mod plan;
mod tools;
mod trail;

use beltwork::{Command, Model, Stamp, Tile, World};
use beltwork_scenarios::Scenario;

pub use self::ghost::Ghost;
pub use self::plan::Plan;
pub use self::tools::{Settings, Tool};
use self::trail::Trail;
use crate::input::{Action, Button};

/// A copy of more tiles than this is previewed as an outline alone.
const LARGEST_PREVIEW: u64 = 100 * 100;

#[derive(Clone, Debug, Default)]
enum Hand {
    #[default]
    Empty,
    Tool(Tool),
    Eraser,
    /// About to choose a rectangle.
    Frame {
        cuts: bool,
    },
    Stamp(Stamp),
}

#[derive(Clone, Debug)]
struct Drag {
    trail: Trail,
    button: Button,
    removes: bool,
}

/// The player's hand. It reads a world, and never changes one.
#[derive(Clone, Debug)]
pub struct Editor {
    pub(crate) settings: Settings,
    hand: Hand,
    drag: Option<Drag>,
    clipboard: Option<Stamp>,
    /// Where the pointer is, in tiles, and the tile that it is on.
    point: [f64; 2],
    tile: Tile,
}

impl Editor {
    pub(crate) fn new(settings: Settings) -> Self {
        let (point, tile) = ([0.5; 2], Tile::default());
        Self { settings, hand: Hand::Empty, drag: None, clipboard: None, point, tile }
    }

    /// What the tools build with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The tool in hand.
    pub fn tool(&self) -> Option<Tool> {
        if let Hand::Tool(tool) = self.hand { Some(tool) } else { None }
    }

    /// What is in hand or what to do with it, and each action that changes it with what that says
    /// now. `None` if the hand is empty.
    pub fn describe(&self, scenario: &Scenario) -> Option<(String, Vec<(Action, String)>)> {
        let plain = |text: &str| (text.to_owned(), Vec::new());
        Some(match self.hand {
            Hand::Empty => return None,
            Hand::Tool(tool) => tool.describe(&self.settings, scenario),
            Hand::Eraser => plain("Drag over the parts to remove"),
            Hand::Frame { cuts: false } => plain("Drag over the parts to copy"),
            Hand::Frame { cuts: true } => plain("Drag over the parts to cut"),
            Hand::Stamp(_) => (
                "Click to paste".to_owned(),
                vec![(Action::Rotate(1), "rotate".into()), (Action::Mirror, "mirror".into())],
            ),
        })
    }

    /// The north-west and south-east tiles of the rectangle that is being chosen or pasted.
    pub fn outline(&self) -> Option<[Tile; 2]> {
        match (&self.hand, &self.drag) {
            (_, Some(Drag { removes: true, .. })) => None,
            (Hand::Frame { .. }, drag) => {
                let (a, b) = (drag.as_ref().map_or(self.tile, |it| it.trail.tiles()[0]), self.tile);
                Some([i32::min, i32::max].map(|pick| Tile::new(pick(a.x, b.x), pick(a.y, b.y))))
            }
            (Hand::Stamp(stamp), _) => Some(self.about_pointer(stamp.size())),
            _ => None,
        }
    }

    /// What a click would do, or letting go of a drag, unless that is too much to show.
    pub(crate) fn preview(&self, world: &World) -> Plan {
        match &self.hand {
            Hand::Stamp(stamp)
                if area(stamp) > LARGEST_PREVIEW && self.drag_removes() != Some(true) =>
            {
                Plan::default()
            }
            _ => self.plan(world),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.hand, Hand::Empty)
    }

    pub(crate) fn is_framing(&self) -> bool {
        matches!(self.hand, Hand::Frame { .. })
    }

    pub(crate) fn is_erasing(&self) -> bool {
        matches!(self.hand, Hand::Eraser)
    }

    /// The button that is held, if a drag is under way.
    pub(crate) fn drag_button(&self) -> Option<Button> {
        self.drag.as_ref().map(|drag| drag.button)
    }

    /// If a drag is under way, whether it removes.
    fn drag_removes(&self) -> Option<bool> {
        self.drag.as_ref().map(|drag| drag.removes)
    }

    pub(crate) fn take(&mut self, tool: Tool) {
        self.hold(if self.tool() == Some(tool) { Hand::Empty } else { Hand::Tool(tool) });
    }

    pub(crate) fn erase(&mut self) {
        self.hold(if self.is_erasing() { Hand::Empty } else { Hand::Eraser });
    }

    pub(crate) fn frame(&mut self, cuts: bool) {
        self.hold(Hand::Frame { cuts });
    }

    pub(crate) fn paste(&mut self) -> Result<(), &'static str> {
        let stamp = self.clipboard.clone().ok_or("nothing has been copied yet")?;
        self.hold(Hand::Stamp(stamp));
        Ok(())
    }

    pub(crate) fn pick(&mut self, world: &World) {
        let copy = world.part(self.tile).filter(|_| self.is_empty()).and_then(|(corner, part)| {
            Some(Hand::Stamp(world.copy(corner, plan::tiles(corner, part).last()?)))
        });
        self.hold(copy.unwrap_or_default());
    }

    pub(crate) fn cancel(&mut self) {
        if self.drag.take().is_none() {
            self.hand = Hand::Empty;
        }
    }

    pub(crate) fn drop_drag(&mut self) {
        self.drag = None;
    }

    /// Turns what is in hand. With nothing there, returns the batch that turns the part pointed at.
    pub(crate) fn rotate(&mut self, world: &World, quarters: u8) -> Plan {
        let mut commands = Vec::new();
        for _ in 0..quarters {
            match &mut self.hand {
                Hand::Stamp(stamp) => *stamp = stamp.rotated(),
                Hand::Tool(_) => self.settings.facing = self.settings.facing.clockwise(),
                _ => commands.extend(world.part(self.tile).map(|(at, _)| Command::Rotate(at))),
            }
        }
        commands.into()
    }

    pub(crate) fn mirror(&mut self) {
        if let Hand::Stamp(stamp) = &mut self.hand {
            *stamp = stamp.mirrored();
        }
    }

    pub(crate) fn point_at(&mut self, point: [f64; 2], tile: Tile) {
        let has_moved = std::mem::replace(&mut self.tile, tile) != tile;
        self.point = point;
        if let Some(Drag { trail, removes, .. }) = self.drag.as_mut().filter(|_| has_moved) {
            trail.follow(tile);
            if matches!(self.hand, Hand::Tool(Tool::Belt)) && !*removes {
                self.settings.facing = trail.heading().unwrap_or(self.settings.facing);
            }
        }
    }

    pub(crate) fn press(&mut self, button: Button) {
        let removes = button == Button::Right || self.is_erasing();
        self.drag = Some(Drag { trail: Trail::new(self.tile), button, removes });
    }

    /// Ends a drag, and returns what it is to do.
    pub(crate) fn release(&mut self, world: &World) -> Plan {
        let plan = match (&self.hand, self.outline()) {
            (&Hand::Frame { cuts }, Some(corners)) => self.copy(world, corners, cuts),
            _ => self.plan(world),
        };
        self.drag = None;
        plan
    }

    fn copy(&mut self, world: &World, [first, last]: [Tile; 2], cuts: bool) -> Plan {
        let stamp = world.copy(first, last);
        let corner = |command| if let Command::Build(at, _) = command { Some(at) } else { None };
        let corners =
            Vec::from_iter(stamp.commands(first, Model::Tiles).into_iter().filter_map(corner));
        if corners.is_empty() {
            let obstacle = Some("no part lies wholly in that rectangle".to_owned());
            return Plan { obstacle, ..Plan::default() };
        }
        (self.clipboard, self.hand) = (Some(stamp.clone()), Hand::Stamp(stamp));
        if cuts { Plan::removal(world, &corners) } else { Plan::default() }
    }

    fn plan(&self, world: &World) -> Plan {
        let (settings, config, click) = (&self.settings, world.config(), Trail::new(self.tile));
        let trail = self.drag.as_ref().map_or(&click, |drag| &drag.trail);
        if self.drag_removes() == Some(true) {
            return Plan::removal(world, trail.tiles());
        }
        match self.hand {
            Hand::Empty | Hand::Frame { .. } => Plan::default(),
            Hand::Eraser => Plan::removal(world, trail.tiles()),
            Hand::Stamp(ref stamp) => {
                let [corner, _] = self.about_pointer(stamp.size());
                Plan::careful(world, stamp.commands(corner, config.model))
            }
            Hand::Tool(Tool::Belt) => match (config.model, trail.tiles()) {
                (Model::Tiles, _) => belts::lay(world, trail, settings).into(),
                (_, &[tile]) => {
                    Vec::from_iter(edges::cycle(world, tile, self.point, settings)).into()
                }
                _ => edges::lay(world, trail, settings).into(),
            },
            Hand::Tool(Tool::Tunnel) => Plan::tunnel(world, trail.tiles()[0], self.tile, settings),
            Hand::Tool(tool) => {
                let part = tool.part(settings, config);
                let [corner, _] = self.about_pointer(part.size());
                Plan::careful(world, vec![Command::Build(corner, part)])
            }
        }
    }

    /// The corners of a rectangle whose middle is as near to the pointer as can be.
    fn about_pointer(&self, (width, height): (u32, u32)) -> [Tile; 2] {
        let span = |middle: f64, tiles: u32| {
            let first = (middle + 0.5 - f64::from(tiles) / 2.0).floor() as i32;
            [first, first.saturating_add_unsigned(tiles - 1)]
        };
        let (across, down) = (span(self.point[0], width), span(self.point[1], height));
        [0, 1].map(|end| Tile::new(across[end], down[end]))
    }

    fn hold(&mut self, hand: Hand) {
        (self.hand, self.drag) = (hand, None);
    }
}

fn area(stamp: &Stamp) -> u64 {
    let (width, height) = stamp.size();
    u64::from(width) * u64::from(height)
}
