//! What the mouse or a finger does.

use super::Sandbox;
use super::actions::ONLY_WATCHED;
use crate::input::Button;
use crate::navigation;

const TOO_FAR: &str = "Zoom in to build or remove";

impl Sandbox {
    pub(super) fn move_pointer(&mut self, pixel: [f32; 2]) {
        if let Some([x, y]) = self.pointer.replace(pixel).filter(|_| self.is_panning) {
            navigation::pan(&mut self.camera, [pixel[0] - x, pixel[1] - y]);
        }
    }

    pub(super) fn press(&mut self, button: Button) {
        if button == Button::Middle {
            self.is_panning = self.pointer.is_some();
        } else if self.is_dragging() {
            self.editor.cancel();
        } else if !self.is_pointing() {
            // The host has a control there.
        } else if button == Button::Left && self.editor.is_empty() {
            self.is_panning = true;
        } else if self.free.is_some() {
            self.complain(ONLY_WATCHED);
        } else if self.can_drag(button) {
            self.editor.press(button);
        } else {
            self.complain(TOO_FAR);
        }
    }

    pub(super) fn release(&mut self, button: Button) {
        self.is_panning &= button == Button::Right;
        if self.editor.drag_button() == Some(button) {
            if !self.can_drag(button) {
                self.editor.cancel();
                return self.complain(TOO_FAR);
            }
            let plan = self.editor.release(self.scenario.world());
            self.carry_out(plan);
        }
    }

    /// On a map there is no preview, so only a rectangle can be chosen there.
    fn can_drag(&self, button: Button) -> bool {
        self.is_close() || button == Button::Left && self.editor.is_framing()
    }
}
