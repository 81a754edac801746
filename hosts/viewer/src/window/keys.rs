//! Passes on all input, in the order that it came.

use std::collections::HashSet;

use beltwork_sandbox::{Action, Button, Input, keys};
use beltwork_viewer::Viewer;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::*;

use super::screen;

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

    pub fn report(&mut self, viewer: &mut Viewer) {
        let size = screen::size();
        self.inputs.extend((size != viewer.camera().size).then_some(Input::Resized(size)));
        repeat_all_miniquad_input(self, self.subscriber);
        self.inputs.extend(is_quit_requested().then_some(Input::Key(Action::Quit)));

        let seconds = get_frame_time().min(0.1);
        let held = Vec::from_iter(self.plain.iter().filter(|&&it| is_key_down(it)).map(name));
        for &(names, pan, zoom) in keys::STEERING {
            if held.iter().any(|it| names.contains(&it.as_str())) {
                self.inputs.push(Input::Panned(pan.map(|it| it * seconds)));
                self.inputs.push(Input::Scrolled(zoom * seconds));
            }
        }
        self.inputs.drain(..).for_each(|input| viewer.handle(input));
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
        let action = keys::action(&name(&key), modifiers.ctrl || modifiers.logo, modifiers.shift);
        self.inputs.extend(action.filter(|&it| !is_repeat || keys::repeats(it)).map(Input::Key));
    }
}

/// What a browser calls it.
fn name(key: &KeyCode) -> String {
    use KeyCode as K;
    match key {
        K::Space => " ".to_owned(),
        K::Period => ".".to_owned(),
        K::Equal | K::KpAdd => "+".to_owned(),
        K::Minus | K::KpSubtract => "-".to_owned(),
        K::Left | K::Right | K::Up | K::Down => format!("Arrow{key:?}"),
        _ => format!("{key:?}").trim_start_matches("Key").to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use beltwork_sandbox::Tool;

    use super::*;

    #[test]
    fn the_windows_keys_have_the_sandboxs_bindings() {
        use KeyCode as K;
        let presses = [(K::Key3, false), (K::R, true), (K::Equal, true), (K::Escape, false)];
        let actions = presses.map(|(key, shift)| keys::action(&name(&key), false, shift).unwrap());
        assert_eq!(
            actions,
            [Action::Take(Tool::Splitter), Action::Rotate(3), Action::Faster, Action::Cancel]
        );
        assert!(keys::STEERING[0].0.contains(&name(&K::Left).as_str()));
    }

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
