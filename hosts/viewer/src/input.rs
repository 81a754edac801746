//! What a player does, in words that need no window.

use crate::editor::Tool;

/// One thing that the player did. Places are in pixels from the window's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The pointer is now here.
    Moved([f32; 2]),
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The wheel was turned so many notches, which zoom in if they are positive.
    Scrolled(f32),
    /// The world is to slide by so many pixels.
    Panned([f32; 2]),
    /// The window now has this size.
    Resized([f32; 2]),
    /// A key was pressed.
    Key(Action),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Builds, or with nothing in hand, pans.
    Left,
    /// Pans.
    Middle,
    /// Removes.
    Right,
}

/// What a key or a control does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Takes a tool in hand.
    Take(Tool),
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
    /// Shows or hides the list of keys.
    Keys,
    /// Shows the whole world.
    Fit,
    /// Writes the save file.
    Save,
    /// Reads it.
    Load,
    /// Asks to leave.
    Quit,
}
