//! Where the panels and the things to click on are.

use beltwork_sandbox::{Action, Margins, Tool};

/// The height of the status line, which runs along the top of the window.
pub const STATUS_HEIGHT: f32 = 36.0;

/// The width of the card for a tile, which stands at the right of the window.
const CARD_WIDTH: f32 = 330.0;

/// The least window that has room for all panels.
const LEAST_WINDOW: [f32; 2] = [1000.0, 620.0];

const SLOT: [f32; 2] = [68.0, 76.0];
const GAP: f32 = 6.0;

/// From the bottom of the window to the top of the toolbar.
const TOOLBAR_RISE: f32 = SLOT[1] + 2.0 * GAP + 10.0;

/// The switches at the right of the status line, and their widths.
const SWITCHES: [(Action, f32); 10] = [
    (Action::Pause, 58.0),
    (Action::Step, 48.0),
    (Action::Slower, 26.0),
    (Action::Faster, 26.0),
    (Action::Power, 82.0),
    (Action::Overlay, 68.0),
    (Action::Graph, 56.0),
    (Action::Save, 48.0),
    (Action::Load, 48.0),
    (Action::Keys, 48.0),
];

/// The size that a window is laid out for. That of a small one is larger than it is, and all that
/// is in it is drawn smaller to fit.
pub fn layout_size(window: [f32; 2]) -> [f32; 2] {
    let window = window.map(|it| it.max(1.0));
    let growth = (LEAST_WINDOW[0] / window[0]).max(LEAST_WINDOW[1] / window[1]).max(1.0);
    window.map(|it| it * growth)
}

/// What the panels take up, with some room to spare.
pub(crate) fn margins(shows_keys: bool) -> Margins {
    let left = if shows_keys { Area::KEYS.end()[0] } else { 0.0 };
    Margins { start: [left + 24.0, STATUS_HEIGHT + 24.0], end: [24.0, TOOLBAR_RISE + 48.0] }
}

/// A rectangle of the window, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Its top left corner.
    pub corner: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
}

impl Area {
    /// Its middle.
    pub fn centre(self) -> [f32; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] / 2.0)
    }

    /// Whether a pixel is in it.
    pub fn contains(self, pixel: [f32; 2]) -> bool {
        (0..2).all(|axis| (0.0..self.size[axis]).contains(&(pixel[axis] - self.corner[axis])))
    }

    /// The panel that the tools stand on, at the bottom of a window.
    pub fn toolbar([width, height]: [f32; 2]) -> Self {
        let size = [(SLOT[0] + GAP) * Tool::ALL.len() as f32 + GAP, SLOT[1] + 2.0 * GAP];
        Self { corner: [((width - size[0]) / 2.0).round(), height - TOOLBAR_RISE], size }
    }

    /// The panel that lists the keys, at the left of a window.
    pub const KEYS: Self = Self { corner: [10.0, STATUS_HEIGHT + 10.0], size: [226.0, 474.0] };

    /// The column that the card for a tile stands in, at the right of a window.
    pub fn cards(window: [f32; 2]) -> Self {
        Self::above_toolbar(window, window[0] - CARD_WIDTH - 10.0, CARD_WIDTH)
    }

    /// The column that messages stand in, between the keys and the cards.
    pub fn messages(window: [f32; 2]) -> Self {
        let left = Self::KEYS.corner[0] + Self::KEYS.size[0] + 10.0;
        Self::above_toolbar(window, left, Self::cards(window).corner[0] - 10.0 - left)
    }

    /// Its bottom right corner.
    pub fn end(self) -> [f32; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis])
    }

    fn above_toolbar(window: [f32; 2], left: f32, width: f32) -> Self {
        let (top, bottom) = (STATUS_HEIGHT + 10.0, Self::toolbar(window).corner[1] - 10.0);
        Self { corner: [left, top], size: [width, bottom - top] }
    }
}

/// A tool's slot or a switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// Where it is.
    pub area: Area,
    /// What a click on it does.
    pub action: Action,
}

impl Control {
    /// All that a window of this size has.
    pub fn all(window: [f32; 2]) -> impl Iterator<Item = Self> {
        let [left, top] = Area::toolbar(window).corner.map(|it| it + GAP);
        let slots = (0u8..).zip(Tool::ALL).map(move |(place, tool)| {
            let corner = [left + f32::from(place) * (SLOT[0] + GAP), top];
            Self { area: Area { corner, size: SLOT }, action: Action::Take(tool) }
        });
        let switches = SWITCHES.into_iter().rev().scan(window[0], |x, (action, width)| {
            *x -= width + GAP;
            let size = [width, STATUS_HEIGHT - 2.0 * GAP];
            Some(Self { area: Area { corner: [*x, GAP], size }, action })
        });
        slots.chain(switches)
    }
}
