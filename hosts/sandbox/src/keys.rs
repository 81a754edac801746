//! What the keys do. They have the names that browsers give them, with letters in upper case.

use crate::editor::Tool;
use crate::input::Action;

/// The keys that move the camera for as long as they are held. Each has the pixels a second that
/// the world slides east and south, and the notches a second that it zooms in.
pub const STEERING: &[(&[&str], [f32; 2], f32)] = &[
    (&["A", "ArrowLeft"], [900.0, 0.0], 0.0),
    (&["D", "ArrowRight"], [-900.0, 0.0], 0.0),
    (&["W", "ArrowUp"], [0.0, 900.0], 0.0),
    (&["S", "ArrowDown"], [0.0, -900.0], 0.0),
    (&["Z"], [0.0; 2], 9.0),
    (&["X"], [0.0; 2], -9.0),
];

/// Each key that acts when it is pressed. Where an action has several, the usual one is first.
pub const BINDINGS: &[(&str, Action)] = &[
    ("1", Action::Take(Tool::Belt)),
    ("2", Action::Take(Tool::Tunnel)),
    ("3", Action::Take(Tool::Splitter)),
    ("4", Action::Take(Tool::Connector)),
    ("5", Action::Take(Tool::Crossing)),
    ("6", Action::Take(Tool::Inserter)),
    ("7", Action::Take(Tool::Source)),
    ("8", Action::Take(Tool::Sink)),
    ("9", Action::Take(Tool::Machine)),
    ("0", Action::Take(Tool::Market)),
    ("B", Action::Take(Tool::Storage)),
    ("N", Action::Take(Tool::Assembler)),
    ("E", Action::Erase),
    ("R", Action::Rotate(1)),
    ("Shift+R", Action::Rotate(3)),
    ("M", Action::Mirror),
    ("Q", Action::Pick),
    ("Escape", Action::Cancel),
    ("Tab", Action::NextItem),
    ("F", Action::NextFilter),
    ("T", Action::NextTier),
    (" ", Action::Pause),
    (".", Action::Step),
    ("+", Action::Faster),
    ("=", Action::Faster),
    ("-", Action::Slower),
    ("P", Action::Power),
    ("O", Action::Overlay),
    ("G", Action::Graph),
    ("H", Action::Keys),
    ("F1", Action::Keys),
    ("Home", Action::Fit),
    ("Ctrl+Z", Action::Undo),
    ("Ctrl+Y", Action::Redo),
    ("Ctrl+Shift+Z", Action::Redo),
    ("Ctrl+C", Action::Copy),
    ("Ctrl+X", Action::Cut),
    ("Ctrl+V", Action::Paste),
    ("Ctrl+S", Action::Save),
    ("Ctrl+O", Action::Load),
    ("Ctrl+Q", Action::Quit),
];

/// The keys as they are listed for the player, in groups. A host adds its own, such as for
/// quitting.
pub const LIST: &[&[(&str, &str)]] = &[
    &[
        ("1 to 0, B, N", "take a part"),
        ("Left drag", "build"),
        ("Right drag, E", "remove"),
        ("R, Shift+R", "rotate"),
        ("Q", "copy one part"),
        ("Esc", "empty the hand"),
        ("Ctrl+Z, Y", "undo, redo"),
        ("Ctrl+C, X, V", "copy, cut, paste"),
    ],
    &[
        ("WASD, drag", "pan"),
        ("Wheel, Z, X", "zoom"),
        ("Home", "show it all"),
        ("O, G", "overlay, graph"),
    ],
    &[("Space", "pause"), ("Full stop", "one tick"), ("+, -", "faster, slower"), ("P", "power")],
];

/// What a key does. Shift counts only for a key that has a binding with it.
pub fn action(key: &str, ctrl: bool, shift: bool) -> Option<Action> {
    let find = |shift: &str| {
        let chord = format!("{}{shift}{key}", if ctrl { "Ctrl+" } else { "" });
        BINDINGS.iter().find(|it| it.0 == chord).map(|it| it.1)
    };
    find(if shift { "Shift+" } else { "" }).or_else(|| find(""))
}

/// The usual key for an action, which is empty if it has none.
pub fn key_for(action: Action) -> &'static str {
    BINDINGS.iter().find(|it| it.1 == action).map_or("", |it| it.0)
}

/// Whether a key that is held down does it again. A held key must not answer its own question, or
/// flick a switch to and fro.
pub fn repeats(action: Action) -> bool {
    matches!(action, Action::Step | Action::Undo | Action::Redo)
}
