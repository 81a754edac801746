//! The keys, and the passing on of all input in the order that it came.

use std::collections::HashSet;

use beltwork_viewer::{Action, Button, Input, Sandbox, Tool};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::*;

use super::screen;

/// As they are listed on screen. An empty row parts two groups.
pub const LIST: &[(&str, &str)] = &[
    ("1 to 0, B, N", "take a part"),
    ("Left drag", "build"),
    ("Right drag", "remove"),
    ("R, Shift+R", "rotate"),
    ("Q", "copy one part"),
    ("Esc", "empty the hand"),
    ("Ctrl+Z, Y", "undo, redo"),
    ("Ctrl+C, X, V", "copy, cut, paste"),
    ("", ""),
    ("WASD, drag", "pan"),
    ("Wheel, Z, X", "zoom"),
    ("Home", "show it all"),
    ("O, G", "overlay, graph"),
    ("", ""),
    ("Space", "pause"),
    ("Full stop", "one tick"),
    ("+, -", "faster, slower"),
    ("P", "power"),
    ("", ""),
    ("Ctrl+S, O", "save, load"),
    ("Ctrl+Q", "quit"),
    ("H", "hide these keys"),
];

/// The key of each tool, in the order of the toolbar.
pub const TOOLS: [(KeyCode, &str); Tool::ALL.len()] = [
    (KeyCode::Key1, "1"),
    (KeyCode::Key2, "2"),
    (KeyCode::Key3, "3"),
    (KeyCode::Key4, "4"),
    (KeyCode::Key5, "5"),
    (KeyCode::Key6, "6"),
    (KeyCode::Key7, "7"),
    (KeyCode::Key8, "8"),
    (KeyCode::Key9, "9"),
    (KeyCode::Key0, "0"),
    (KeyCode::B, "B"),
    (KeyCode::N, "N"),
];

/// While a key is held: pixels a second to pan by, and notches a second to zoom by.
const PAN_SPEED: f32 = 900.0;
const ZOOM_SPEED: f32 = 9.0;

/// How much the system reports for a notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// Polling once a frame would cut the corners of a quick drag, so this replays the events.
#[derive(Default)]
pub struct Listener {
    subscriber: usize,
    inputs: Vec<Input>,
    /// The keys whose last press was without Ctrl. The Z of Ctrl+Z must not zoom if Ctrl is let go
    /// first.
    plain: HashSet<KeyCode>,
}

impl Listener {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), ..Self::default() }
    }

    pub fn report(&mut self, sandbox: &mut Sandbox) {
        let size = screen::size();
        self.inputs.extend((size != sandbox.camera().size).then_some(Input::Resized(size)));
        repeat_all_miniquad_input(self, self.subscriber);
        self.inputs.extend(is_quit_requested().then_some(Input::Key(Action::Quit)));

        use KeyCode::{A, D, Down, Left, Right, S, Up, W, X, Z};
        let is_held = |key: &KeyCode| self.plain.contains(key) && is_key_down(*key);
        let held = |keys: &[KeyCode]| f32::from(keys.iter().any(is_held));
        let seconds = get_frame_time().min(0.1);
        let pan = [held(&[A, Left]) - held(&[D, Right]), held(&[W, Up]) - held(&[S, Down])];
        let zoom = (held(&[Z]) - held(&[X])) * seconds * ZOOM_SPEED;
        self.inputs.push(Input::Panned(pan.map(|it| it * seconds * PAN_SPEED)));
        self.inputs.extend((zoom != 0.0).then_some(Input::Scrolled(zoom)));
        self.inputs.drain(..).for_each(|input| sandbox.handle(input));
    }

    fn click(&mut self, input: fn(Button) -> Input, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.inputs.push(input(match button {
            MouseButton::Left => Button::Left,
            MouseButton::Middle => Button::Middle,
            MouseButton::Right => Button::Right,
            MouseButton::Unknown => return,
        }));
    }
}

impl EventHandler for Listener {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inputs.push(Input::Moved([x, y].map(|it| it / screen::density())));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.inputs.push(Input::Scrolled((y / NOTCH).clamp(-3.0, 3.0)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(Input::Pressed, button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(Input::Released, button, x, y);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        if modifiers.ctrl || modifiers.logo {
            self.plain.remove(&key);
        } else if !is_repeat {
            self.plain.insert(key);
        }
        // A held key must not answer its own question, or flick a switch to and fro.
        let repeats = |it: &Action| matches!(it, Action::Step | Action::Undo | Action::Redo);
        let action = action(key, modifiers).filter(|it| !is_repeat || repeats(it));
        self.inputs.extend(action.map(Input::Key));
    }
}

fn action(key: KeyCode, KeyMods { ctrl, logo, shift, .. }: KeyMods) -> Option<Action> {
    use KeyCode as K;
    Some(match (ctrl || logo, key) {
        (true, K::Z) if !shift => Action::Undo,
        (true, K::Z | K::Y) => Action::Redo,
        (true, K::C) => Action::Copy,
        (true, K::X) => Action::Cut,
        (true, K::V) => Action::Paste,
        (true, K::S) => Action::Save,
        (true, K::O) => Action::Load,
        (true, K::Q) => Action::Quit,
        (true, _) => return None,
        (_, K::R) => Action::Rotate(if shift { 3 } else { 1 }),
        (_, K::M) => Action::Mirror,
        (_, K::Q) => Action::Pick,
        (_, K::Escape) => Action::Cancel,
        (_, K::Tab) => Action::NextItem,
        (_, K::F) => Action::NextFilter,
        (_, K::T) => Action::NextTier,
        (_, K::Space) => Action::Pause,
        (_, K::Period) => Action::Step,
        (_, K::Equal | K::KpAdd) => Action::Faster,
        (_, K::Minus | K::KpSubtract) => Action::Slower,
        (_, K::P) => Action::Power,
        (_, K::O) => Action::Overlay,
        (_, K::G) => Action::Graph,
        (_, K::H | K::F1) => Action::Keys,
        (_, K::Home) => Action::Fit,
        _ => Action::Take(Tool::ALL[TOOLS.iter().position(|&(it, _)| it == key)?]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_of_a_shortcut_does_not_steer_until_it_is_pressed_again() {
        let mut listener = Listener::default();
        let presses = [(false, false), (true, false), (false, true), (false, false)];
        let steers = presses.map(|(ctrl, is_repeat)| {
            listener.key_down_event(KeyCode::Z, KeyMods { ctrl, ..KeyMods::default() }, is_repeat);
            listener.plain.contains(&KeyCode::Z)
        });
        assert_eq!(steers, [true, false, false, true]);
    }
}
