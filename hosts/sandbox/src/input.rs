//! What a player does, in words that need no window.

use serde::{Deserialize, Serialize};

use crate::editor::Tool;

/// One thing that the player did. Places are in pixels from the window's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Input {
    /// The pointer is now here.
    Moved([f32; 2]),
    /// Whether the pointer is now on one of the host's panels, or has left the window.
    Covered(bool),
    /// The drag that is under way is given up, as when a second finger touches the screen.
    Interrupted,
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// A finger has left the screen where it came down. With nothing in hand the pointer stays
    /// there, which keeps that tile's card open.
    Tapped,
    /// The wheel was turned so many notches, which zoom in if they are positive.
    Scrolled(f32),
    /// Two fingers are now so many times as far apart.
    Pinched(f32),
    /// The world is to slide by so many pixels.
    Panned([f32; 2]),
    /// The window now has this size.
    Resized([f32; 2]),
    /// A key was pressed.
    Key(Action),
}

/// A button of the mouse. A finger is the left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Button {
    /// Builds, or with nothing in hand, pans.
    Left,
    /// Pans.
    Middle,
    /// Removes.
    Right,
}

/// What a key or a control does. The last four are for the host, and a sandbox ignores them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Takes a tool in hand.
    Take(Tool),
    /// Takes the eraser in hand, with which the left button removes too.
    Erase,
    /// Takes a copy of the part under the pointer in hand, or else empties the hand.
    Pick,
    /// Gives up a drag, or else empties the hand.
    Cancel,
    /// Turns what is in hand, or else the part under the pointer, so many quarters clockwise.
    Rotate(u8),
    /// Mirrors the copy that is in hand.
    Mirror,
    /// Chooses the next item for new parts to make.
    NextItem,
    /// Chooses the next item for new parts to take.
    NextFilter,
    /// Chooses the next speed for new parts.
    NextTier,
    /// Starts to choose a rectangle to copy.
    Copy,
    /// Starts to choose a rectangle to copy and remove.
    Cut,
    /// Takes the last copy in hand.
    Paste,
    /// Undoes the last edit.
    Undo,
    /// Makes the last edit that was undone again.
    Redo,
    /// Stops time, or starts it.
    Pause,
    /// Stops time, and runs one tick.
    Step,
    /// Doubles the speed of time.
    Faster,
    /// Halves it.
    Slower,
    /// Throws the power switch.
    Power,
    /// Shows or hides the overlay.
    Overlay,
    /// Shows or hides the production graph.
    Graph,
    /// Shows the whole world.
    Fit,
    /// Shows or hides the list of keys.
    Keys,
    /// Writes the save file.
    Save,
    /// Reads it.
    Load,
    /// Asks to leave.
    Quit,
}
