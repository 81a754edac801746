//! What the viewer adds to a sandbox: its panels, saving, loading and quitting.

use std::ops::Deref;
use std::time::Duration;

use beltwork::Rect;
use beltwork_sandbox::{Action, Button, Input, Sandbox};
use beltwork_scenarios::AnyScenario;

use crate::controls::{self, Area, Control, STATUS_HEIGHT};
use crate::files::SaveFile;

/// A sandbox in the viewer's window. All that can be read of the sandbox can be read of this.
#[derive(Debug)]
pub struct Viewer {
    sandbox: Sandbox,
    file: SaveFile,
    /// How many edits had been made at the last save.
    saved_edits: u64,
    /// An action that would lose something, and the question about it. It is carried out if it is
    /// asked for again while that is still shown.
    asked: Option<(Action, String)>,
    shows_keys: bool,
    has_quit: bool,
}

impl Deref for Viewer {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Viewer {
    /// Shows the whole of a scenario in a window of this size.
    pub fn new(scenario: impl Into<AnyScenario>, file: SaveFile, size: [f32; 2]) -> Self {
        let sandbox = Sandbox::new(scenario, size, controls::margins(true));
        Self { sandbox, file, saved_edits: 0, asked: None, shows_keys: true, has_quit: false }
    }

    /// See [`Sandbox::show`].
    pub fn show(&mut self, rect: Rect) {
        self.sandbox.show(rect);
    }

    /// See [`Sandbox::advance`].
    pub fn advance(&mut self, seconds: f64, budget: Duration) -> Option<Duration> {
        self.sandbox.advance(seconds, budget)
    }

    /// Acts on what the player did.
    pub fn handle(&mut self, input: Input) {
        match (input, self.control()) {
            (Input::Key(action), _) | (Input::Pressed(Button::Left), Some(action)) => {
                self.act(action);
            }
            _ => self.sandbox.handle(input),
        }
        let is_covered = self.pointer().is_some_and(|pixel| self.has_panel_at(pixel));
        self.sandbox.handle(Input::Covered(is_covered));
    }

    /// As [`Sandbox::is_on`], and also whether the keys are shown and the player has quit.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Keys => self.shows_keys,
            Action::Quit => self.has_quit,
            _ => self.sandbox.is_on(action),
        }
    }

    fn has_panel_at(&self, pixel: [f32; 2]) -> bool {
        pixel[1] < STATUS_HEIGHT
            || self.free().is_none() && Area::toolbar(self.camera().size).contains(pixel)
            || self.shows_keys && Area::KEYS.contains(pixel)
    }

    /// What the control under the pointer does.
    fn control(&self) -> Option<Action> {
        let pixel = self.pointer().filter(|_| !self.is_pointing() && !self.is_dragging())?;
        Control::all(self.camera().size).find(|it| it.area.contains(pixel)).map(|it| it.action)
    }

    fn act(&mut self, action: Action) {
        let is_confirmed = self.asked.take().is_some_and(|(asked, question)| {
            asked == action && self.notice().is_some_and(|it| it.text == question)
        });
        let would_lose_edits = self.edits() != self.saved_edits && !is_confirmed;
        match action {
            Action::Keys => {
                self.shows_keys = !self.shows_keys;
                self.sandbox.set_margins(controls::margins(self.shows_keys));
            }
            Action::Save => self.save(is_confirmed),
            Action::Load => self.load(would_lose_edits),
            Action::Quit if would_lose_edits => {
                self.ask(action, "There are unsaved edits. Save them, or quit again to lose them");
            }
            Action::Quit => self.has_quit = true,
            _ => self.sandbox.handle(Input::Key(action)),
        }
    }

    fn save(&mut self, is_confirmed: bool) {
        let name = self.file.path().display().to_string();
        if self.file.is_a_strangers() && !is_confirmed {
            return self.ask(Action::Save, &format!("{name} exists. Save again to replace it"));
        }
        match self.file.write(&self.sandbox.save()) {
            Ok(()) => {
                self.saved_edits = self.edits();
                self.sandbox.tell(format!("Saved {name}"));
            }
            Err(why) => self.sandbox.complain(format!("Not saved: {why:#}")),
        }
    }

    fn load(&mut self, would_lose_edits: bool) {
        match self.file.read() {
            Err(why) => self.sandbox.complain(format!("Not loaded: {why:#}")),
            Ok(_) if would_lose_edits => {
                self.ask(Action::Load, "There are unsaved edits. Load again to lose them");
            }
            Ok(scenario) => {
                self.file.claim();
                self.sandbox.load(scenario);
                self.saved_edits = self.edits();
                self.sandbox.tell(format!("Loaded {}", self.file.path().display()));
            }
        }
    }

    fn ask(&mut self, action: Action, question: &str) {
        self.sandbox.complain(question);
        self.asked = Some((action, question.to_owned()));
    }
}
