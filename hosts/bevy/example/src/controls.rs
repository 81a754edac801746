//! Turns the mouse and the keyboard into actions.

use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_beltwork::TileGrid;
use bevy_beltwork::beltwork::{Direction, Tile};

use crate::hud;
use crate::level::{self, Tool};

/// What the player has asked the editor to do.
#[derive(Message, Clone, Copy)]
pub enum Action {
    Choose(Tool),
    Build(Tile),
    /// The pointer left this tile in this direction, with the left button down.
    Drag(Tile, Direction),
    Remove(Tile),
    Rotate(Tile),
    /// A button was released, which ends what one undo takes back.
    EndStroke,
    Undo,
}

#[derive(Resource, Default)]
pub struct Pointer {
    pub tile: Tile,
    held: Option<MouseButton>,
}

/// Reads the window's events in order, because a quick drag can have several in one frame.
pub fn read_input(
    mut commands: Commands,
    mut events: MessageReader<WindowEvent>,
    mut actions: MessageWriter<Action>,
    mut pointer: ResMut<Pointer>,
    mut time: ResMut<Time<Virtual>>,
    camera: Single<(&Camera, &GlobalTransform)>,
    grid: Res<TileGrid>,
) {
    let (camera, camera_transform) = *camera;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                if let Ok(point) = camera.viewport_to_world_2d(camera_transform, moved.position) {
                    pointer.move_to(grid.tile_at(point), &mut actions);
                }
            }
            WindowEvent::MouseButtonInput(input) => {
                pointer.held = input.state.is_pressed().then_some(input.button);
                actions.write(pointer.action());
            }
            WindowEvent::KeyboardInput(key) if key.state == ButtonState::Pressed && !key.repeat => {
                match key.key_code {
                    KeyCode::Space if time.is_paused() => time.unpause(),
                    KeyCode::Space => time.pause(),
                    KeyCode::KeyN => {
                        time.unpause();
                        commands.run_system_cached(level::start);
                    }
                    code => _ = actions.write_batch(action_of_key(code, pointer.tile)),
                }
            }
            _ => {}
        }
    }
}

fn action_of_key(code: KeyCode, tile: Tile) -> Option<Action> {
    Some(match code {
        KeyCode::Digit1 => Action::Choose(Tool::Belt),
        KeyCode::Digit2 => Action::Choose(Tool::Splitter),
        KeyCode::Digit3 => Action::Choose(Tool::Furnace),
        KeyCode::Digit4 => Action::Choose(Tool::Workshop),
        KeyCode::KeyR => Action::Rotate(tile),
        KeyCode::KeyZ => Action::Undo,
        _ => return None,
    })
}

impl Pointer {
    /// The action for the button that was just pressed or released.
    fn action(&self) -> Action {
        match self.held {
            Some(MouseButton::Left) => {
                hud::tool_at(self.tile).map_or(Action::Build(self.tile), Action::Choose)
            }
            Some(MouseButton::Right) => Action::Remove(self.tile),
            Some(MouseButton::Middle) => Action::Rotate(self.tile),
            _ => Action::EndStroke,
        }
    }

    /// Moves a tile at a time, so that a drag leaves no gaps.
    fn move_to(&mut self, target: Tile, actions: &mut MessageWriter<Action>) {
        while self.tile != target {
            let (dx, dy) = (target.x - self.tile.x, target.y - self.tile.y);
            let direction = match dx.abs() >= dy.abs() {
                true if dx > 0 => Direction::East,
                true => Direction::West,
                false if dy > 0 => Direction::South,
                false => Direction::North,
            };
            let from = self.tile;
            self.tile = from.neighbour(direction);
            actions.write_batch(match self.held {
                Some(MouseButton::Left) => Some(Action::Drag(from, direction)),
                Some(MouseButton::Right) => Some(Action::Remove(self.tile)),
                _ => None,
            });
        }
    }
}
