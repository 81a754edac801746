//! A world, and all that the player has in hand and in view.

mod actions;
mod history;
mod pointer;

use std::time::Duration;

use beltwork::{PowerGroup, Rect, Tile, World};
use beltwork_art::{Camera, Looks, footprint};
use beltwork_scenarios::{AnyScenario, FreeScenario, Scenario};
use web_time::Instant;

use self::history::History;
use crate::clock::Clock;
use crate::editor::{Editor, Plan, Settings};
use crate::hover::Hover;
use crate::input::{Action, Input};
use crate::navigation::{self, Margins};
use crate::power::Switch;
use crate::probe::Probe;
use crate::production::{Curve, ProductionHistory};

/// How many seconds a notice is shown for. An error gets three times as many.
const NOTICE_SECONDS: f64 = 3.0;

/// A message for the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether something was not done.
    pub is_error: bool,
    seconds_left: f64,
}

/// The state of the sandbox.
#[derive(Debug)]
pub struct Sandbox {
    scenario: Scenario,
    /// A free-form world, which can be watched but not edited. `scenario` is then empty.
    free: Option<FreeScenario>,
    looks: Looks,
    camera: Camera,
    margins: Margins,
    /// The camera as it was last fitted, and to what, where `None` is the whole world.
    fitted: Option<(Camera, Option<Rect>)>,
    clock: Clock,
    editor: Editor,
    history: History,
    switch: Switch,
    probe: Probe,
    /// `None` while the graph is hidden.
    production: Option<ProductionHistory>,
    /// `None` until the pointer first moves.
    pointer: Option<[f32; 2]>,
    /// Whether it is on one of the host's panels.
    is_covered: bool,
    is_panning: bool,
    revision: u64,
    notice: Option<Notice>,
    shows_overlay: bool,
}

impl Sandbox {
    /// Shows the whole of a scenario in a window of this size.
    pub fn new(scenario: impl Into<AnyScenario>, size: [f32; 2], margins: Margins) -> Self {
        let (scenario, free, looks, switch) = unpack(scenario.into());
        let mut sandbox = Self {
            editor: Editor::new(Settings::new(&scenario, switch.mains())),
            camera: Camera { origin: [0.0; 2], scale: 1.0, size },
            fitted: None,
            clock: Clock::default(),
            history: History::default(),
            probe: Probe::default(),
            production: None,
            pointer: None,
            is_covered: false,
            is_panning: false,
            revision: 0,
            notice: None,
            shows_overlay: false,
            scenario,
            free,
            looks,
            margins,
            switch,
        };
        sandbox.fit();
        sandbox
    }

    /// Fills the window with a rectangle.
    pub fn show(&mut self, rect: Rect) {
        navigation::fit(&mut self.camera, rect, Margins::default(), f64::INFINITY);
        self.fitted = Some((self.camera, Some(rect)));
    }

    /// Shows a rectangle clear of the host's panels, with tiles of no more than the usual size.
    pub fn focus(&mut self, rect: Rect) {
        navigation::fit(&mut self.camera, rect, self.margins, 64.0);
    }

    /// Sets what the host's panels take up. The view stays as it is until it is next fitted.
    pub fn set_margins(&mut self, margins: Margins) {
        self.margins = margins;
    }

    /// The world as a save, with no trace of the pointer or the graph.
    pub fn save(&mut self) -> Vec<u8> {
        self.probe.watch(self.scenario.world_mut(), None);
        self.production.iter_mut().for_each(|it| it.unsubscribe(self.scenario.world_mut()));
        let mut bytes = Vec::new();
        match &self.free {
            Some(free) => free.save(&mut bytes),
            None => self.scenario.save(&mut bytes),
        }
        bytes
    }

    /// Puts another world in place of this one. The view and the hand stay, and undo starts anew.
    pub fn load(&mut self, scenario: AnyScenario) {
        (self.scenario, self.free, self.looks, self.switch) = unpack(scenario);
        let settings = Settings::new(&self.scenario, self.switch.mains());
        if self.free.is_some() {
            (self.editor, self.production) = (Editor::new(settings), None);
        }
        self.editor.settings = settings;
        self.editor.cancel();
        (self.history, self.probe) = (History::default(), Probe::default());
        self.production = self.production.as_ref().map(|_| ProductionHistory::default());
        self.revision += 1;
    }

    /// Acts on what the player did.
    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Moved(pixel) => self.move_pointer(pixel),
            Input::Covered(is_covered) => self.is_covered = is_covered,
            Input::Interrupted => {
                self.editor.drop_drag();
                self.is_panning = false;
            }
            Input::Pressed(button) => self.press(button),
            Input::Released(button) => self.release(button),
            Input::Tapped => self.is_covered = !self.editor.is_empty(),
            Input::Scrolled(notches) => self.zoom(navigation::NOTCH.powf(notches.into())),
            Input::Pinched(factor) => self.zoom(factor.into()),
            Input::Panned(pixels) => navigation::pan(&mut self.camera, pixels),
            Input::Resized(size) => self.resize(size),
            Input::Key(action) => self.act(action),
        }
        // The world may have moved under a pointer that stood still.
        if let Some(pixel) = self.pointer {
            self.editor.point_at(self.camera.point(pixel), self.camera.tile(pixel));
        }
    }

    /// Lets some real seconds go by, and returns the mean time of the ticks that ran, if any did.
    /// Those that do not fit in the `budget` are dropped, so a world that is too slow only lags.
    pub fn advance(&mut self, seconds: f64, budget: Duration) -> Option<Duration> {
        let (start, mut ticks) = (Instant::now(), 0);
        for _ in 0..self.clock.advance(seconds, self.world().config().tick_rate) {
            self.step();
            ticks += 1;
            if start.elapsed() > budget {
                break;
            }
        }
        let mean = start.elapsed().checked_div(ticks);

        let watched = self.pointed_at().filter(|&tile| self.world().part(tile).is_some());
        self.probe.watch(self.scenario.world_mut(), watched);
        if let Some(notice) = &mut self.notice {
            notice.seconds_left -= seconds.min(1.0);
            if notice.seconds_left <= 0.0 {
                self.notice = None;
            }
        }
        let warnings = self.free.as_mut().map(FreeScenario::take_warnings);
        if let Some(warning) = warnings.unwrap_or_else(|| self.scenario.take_warnings()).pop() {
            self.complain(warning);
        }
        mean
    }

    /// The world, with its names.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.scenario.world()
    }

    /// The free-form world that is shown in place of that one, if any is.
    pub fn free(&self) -> Option<&FreeScenario> {
        self.free.as_ref()
    }

    /// How many ticks the world that is shown has run.
    pub fn tick(&self) -> u64 {
        self.free().map_or(self.world().tick(), |it| it.world().tick())
    }

    /// What its items look like.
    pub fn looks(&self) -> &Looks {
        &self.looks
    }

    /// What is in view.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// How time runs.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// What is in hand.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Changes whenever the layout may have, for those that keep anything about it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many edits the player has made in this world. An undo counts as one more.
    pub fn edits(&self) -> u64 {
        self.history.edits
    }

    /// Where the pointer is, once it has moved.
    pub fn pointer(&self) -> Option<[f32; 2]> {
        self.pointer
    }

    /// Whether a drag is building or removing.
    pub fn is_dragging(&self) -> bool {
        self.editor.drag_button().is_some()
    }

    /// The message that is being shown.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Whether the switch for an action is on, its tool is in hand, or it has a step to undo or
    /// redo.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Take(tool) => self.editor.tool() == Some(tool),
            Action::Erase => self.editor.is_erasing(),
            Action::Undo | Action::Redo => self.history.can_travel(action == Action::Undo),
            Action::Pause => self.clock.is_paused(),
            Action::Power => self.switch.is_on(|group| power(&self.scenario, self.free(), group)),
            Action::Overlay => self.shows_overlay,
            Action::Graph => self.production.is_some(),
            _ => false,
        }
    }

    /// Whether the pointer is on the world, and not on a panel.
    pub fn is_pointing(&self) -> bool {
        self.pointer.is_some() && !self.is_covered
    }

    /// What a click would do, or letting go of a drag.
    pub fn preview(&self) -> Plan {
        let is_aiming = self.is_pointing() || self.is_dragging();
        if is_aiming && self.is_close() {
            self.editor.preview(self.world())
        } else {
            Plan::default()
        }
    }

    /// The card for the part under the pointer.
    pub fn hover(&self) -> Option<Hover> {
        let tile = self.pointed_at()?;
        match &self.free {
            Some(free) => Hover::of_free(free, tile, self.camera.point(self.pointer?)),
            None => Hover::new(&self.scenario, tile, self.probe.flow(self.world())),
        }
    }

    /// The curves of the production graph, if it is shown.
    pub fn graph(&self) -> Option<Vec<Curve>> {
        self.production.as_ref().map(ProductionHistory::curves)
    }

    /// Whether tiles are large enough to point at.
    fn is_close(&self) -> bool {
        self.camera.shows_items(self.world().config())
    }

    fn pointed_at(&self) -> Option<Tile> {
        let is_idle = !self.is_dragging() && !self.is_panning;
        let pixel = self.pointer.filter(|_| is_idle && self.is_pointing() && self.is_close())?;
        Some(self.camera.tile(pixel))
    }

    /// Arrivals and events are left unread, for the game whose save this may be.
    fn step(&mut self) {
        if let Some(free) = &mut self.free {
            return free.step();
        }
        let pending = self.scenario.pending_events();
        self.production.iter_mut().for_each(|it| it.subscribe(self.scenario.world_mut()));
        self.scenario.step();
        self.production.iter_mut().for_each(|it| it.read(self.scenario.world()));
        self.revision += u64::from(self.scenario.pending_events() != pending);
    }

    fn fit(&mut self) {
        let ground = || Rect::new(0.0, 0.0, 24.0, 12.0).expect("they are numbers");
        let bounds = self.free().map_or(self.world().bounds(), |it| footprint(it.world()));
        self.focus(bounds.unwrap_or_else(ground));
        self.fitted = Some((self.camera, None));
    }

    fn zoom(&mut self, factor: f64) {
        let pixel = self.pointer.filter(|_| !self.is_covered);
        let pixel = pixel.unwrap_or(self.camera.size.map(|it| it / 2.0));
        navigation::zoom(&mut self.camera, pixel, factor);
    }

    /// A view that the player has not moved is fitted again, as a window may not open at the size
    /// that was asked for.
    fn resize(&mut self, size: [f32; 2]) {
        let fitted = self.fitted.filter(|&(camera, _)| camera == self.camera);
        navigation::resize(&mut self.camera, size);
        match fitted {
            Some((_, Some(rect))) => self.show(rect),
            Some((_, None)) => self.fit(),
            None => {}
        }
    }

    /// Shows a message for a few seconds.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice =
            Some(Notice { text: text.into(), is_error: false, seconds_left: NOTICE_SECONDS });
    }

    /// Shows why something was not done.
    pub fn complain(&mut self, text: impl Into<String>) {
        let seconds_left = 3.0 * NOTICE_SECONDS;
        self.notice = Some(Notice { text: text.into(), is_error: true, seconds_left });
    }
}

/// The parts of a sandbox that come from its world.
fn unpack(scenario: AnyScenario) -> (Scenario, Option<FreeScenario>, Looks, Switch) {
    match scenario {
        AnyScenario::Grid(mut scenario) => {
            let (looks, switch) = (Looks::new(&scenario), Switch::new(&mut scenario));
            (*scenario, None, looks, switch)
        }
        AnyScenario::Free(free) => {
            let empty = Scenario::empty(free.world().config().clone(), &[])
                .expect("a world has these settings");
            let (looks, switch) = (Looks::of_free(&free), Switch::of_free(free.world()));
            (empty, Some(*free), looks, switch)
        }
    }
}

fn power(scenario: &Scenario, free: Option<&FreeScenario>, group: PowerGroup) -> f64 {
    free.map_or(scenario.world().power(group), |it| it.world().power(group))
}
