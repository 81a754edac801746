//! Panels and text over the world. All text is written last, so that it too is one batch.

use beltwork_art::colour::INK;
use beltwork_art::{Colour, Scene, Spot};
use beltwork_sandbox::{Action, Drawn, Hover, Icons, Timings};
use beltwork_viewer::{Area, Viewer};
use macroquad::prelude as mq;

use super::batch::color;
use super::{cards, graph, panels, screen};

pub const TEXT: Colour = Colour::hex(0xf2f5f8);
pub const DIM: Colour = Colour::hex(0xa3b0bd);
pub const PANEL: Colour = Colour([0x14, 0x19, 0x1f, 0xfa]);

/// The height of a line of text, and the size of its font.
pub const LINE: f32 = 20.0;
pub const FONT: u16 = 15;

pub struct Hud {
    font: mq::Font,
    labels: Vec<Label>,
    icons: Option<Icons>,
}

struct Label {
    text: String,
    /// The left end of the middle of its line.
    at: [f32; 2],
    size: u16,
    colour: Colour,
}

/// What panels are drawn with.
pub struct Sheet<'a> {
    pub scene: &'a mut Scene,
    font: &'a mq::Font,
    labels: &'a mut Vec<Label>,
}

impl Hud {
    pub fn new() -> Self {
        let font = mq::load_ttf_font_from_bytes(epaint_default_fonts::UBUNTU_LIGHT);
        let font = font.expect("the font is built in");
        Self { font, labels: Vec::new(), icons: None }
    }

    pub fn compose(
        &mut self,
        scene: &mut Scene,
        sandbox: &Viewer,
        hover: Option<&Hover>,
        (items, drawn): (u64, Drawn),
        timings: &Timings,
    ) {
        let settings = *sandbox.editor().settings();
        self.icons.take_if(|icons| *icons.settings() != settings);
        let icons = self.icons.get_or_insert_with(|| Icons::new(settings));
        let sheet = &mut Sheet { scene, font: &self.font, labels: &mut self.labels };
        panels::status(sheet, sandbox, items, drawn, timings);
        panels::controls(sheet, sandbox, icons);
        if sandbox.is_on(Action::Keys) {
            cards::keys(sheet);
        }
        match (hover, drawn) {
            (Some(hover), _) => cards::hover(sheet, sandbox, hover),
            (_, Drawn::Map { .. }) => cards::legend(sheet, sandbox),
            _ => {}
        }
        if let Some(curves) = sandbox.graph() {
            graph::draw(sheet, sandbox, &curves);
        }
        cards::messages(sheet, sandbox);
    }

    pub fn write(&mut self) {
        let shrinkage = screen::shrinkage();
        for Label { text, at: [x, y], size, colour } in self.labels.drain(..) {
            let (font, (font_size, font_scale)) = (Some(&self.font), lettering(size));
            let style = mq::TextParams {
                font,
                font_size,
                font_scale,
                color: color(colour),
                ..Default::default()
            };
            let baseline = y + 0.35 * f32::from(size);
            let [x, y] = [x, baseline].map(|it| (it * shrinkage).round() / shrinkage);
            mq::draw_text_ex(text, x, y, style);
        }
    }
}

impl Sheet<'_> {
    pub fn panel(&mut self, area: Area, radius: f32, colour: Colour) {
        self.scene.slab(Spot::new(area.centre(), 1.0), area.size, radius, colour);
    }

    /// A panel that floats over the world.
    pub fn card(&mut self, area: Area) {
        let shadow = Spot::new(area.centre(), 1.0).moved(0.0, 2.0);
        self.scene.slab(shadow, area.size.map(|it| it + 4.0), 12.0, INK.faded(0.3));
        self.panel(area, 10.0, PANEL);
    }

    pub fn text(&mut self, text: impl Into<String>, at: [f32; 2], size: u16, colour: Colour) {
        self.labels.push(Label { text: text.into(), at, size, colour });
    }

    pub fn centred(&mut self, text: &str, [x, y]: [f32; 2], size: u16, colour: Colour) {
        self.text(text, [x - self.width(text, size) / 2.0, y], size, colour);
    }

    pub fn width(&self, text: &str, size: u16) -> f32 {
        let (size, scale) = lettering(size);
        mq::measure_text(text, Some(self.font), size, scale).width
    }

    /// Its lines, up to a number that no message needs but a name from a file could pass.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let text = String::from_iter(text.chars().take(600));
        let (size, scale) = lettering(FONT);
        mq::wrap_text(&text, Some(self.font), size, scale, width)
            .lines()
            .map(str::to_owned)
            .collect()
    }
}

/// The size to make a font's letters at, and the scale that puts them on the window's own pixels.
fn lettering(size: u16) -> (u16, f32) {
    let shrinkage = screen::shrinkage();
    ((f32::from(size) * shrinkage).round().max(1.0) as u16, 1.0 / shrinkage)
}
