//! The viewer's sandbox and art, for the playground. `hosts/web/package/sandbox.ts` has the types
//! of the JSON.

mod pictures;

use std::time::Duration;

use beltwork::Tile;
use beltwork_art::colour::{GROUND, ORANGE, WHITE};
use beltwork_art::{Atlas, Map, Quad, Scene};
use beltwork_sandbox::{
    Action, Drawn, ITEMS, Icons, Input, Sandbox, Stage, TICK_BUDGET, Timings, Tool, keys,
};
use beltwork_scenarios::AnyScenario;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::arguments::rect;
use crate::{Result, to_json};

/// The actions whose controls can be on.
const SWITCHES: [Action; 7] = [
    Action::Erase,
    Action::Undo,
    Action::Redo,
    Action::Pause,
    Action::Power,
    Action::Overlay,
    Action::Graph,
];

/// The tools, the keys and the colours.
#[wasm_bindgen]
pub fn sandbox_constants() -> String {
    let binding =
        |&(key, action)| json!({ "key": key, "action": action, "repeats": keys::repeats(action) });
    to_json(json!({
        "tools": Tool::ALL,
        "items": ITEMS,
        "bindings": Vec::from_iter(keys::BINDINGS.iter().map(binding)),
        "steering": keys::STEERING,
        "help": keys::LIST,
        "ground": GROUND.0,
        "ramp": Vec::from_iter((0..=6_u8).map(|step| Map::colour(f32::from(step) / 6.0).0)),
    }))
}

#[wasm_bindgen]
pub struct Sprites(Atlas);

#[wasm_bindgen]
impl Sprites {
    pub fn draw() -> Self {
        Self(Atlas::draw())
    }

    pub fn height(&self) -> usize {
        self.0.height()
    }

    pub fn pixels(&self) -> Vec<u8> {
        self.0.bytes().to_vec()
    }
}

#[wasm_bindgen]
pub struct Playground {
    sandbox: Sandbox,
    stage: Stage,
    scene: Scene,
    timings: Timings,
    /// The tiles whose parts are framed.
    marks: Vec<Tile>,
    /// As they were last drawn.
    icons: Option<Icons>,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(save: &[u8], width: f32, height: f32, margins: &str) -> Result<Self> {
        let scenario = AnyScenario::parse("save", save)?;
        let sandbox = Sandbox::new(scenario, [width, height], serde_json::from_str(margins)?);
        let (stage, scene, timings, marks, icons) = Default::default();
        Ok(Self { sandbox, stage, scene, timings, marks, icons })
    }

    /// Returns how many edits the player has now made.
    pub fn handle(&mut self, inputs: &str) -> Result<f64> {
        serde_json::from_str::<Vec<Input>>(inputs)?
            .into_iter()
            .for_each(|it| self.sandbox.handle(it));
        Ok(self.sandbox.edits() as f64)
    }

    pub fn set_margins(&mut self, margins: &str) -> Result<()> {
        self.sandbox.set_margins(serde_json::from_str(margins)?);
        Ok(())
    }

    pub fn focus(&mut self, edges: &[f64]) -> Result<()> {
        self.sandbox.focus(rect(edges)?);
        Ok(())
    }

    pub fn show(&mut self, edges: &[f64]) -> Result<()> {
        self.sandbox.show(rect(edges)?);
        Ok(())
    }

    pub fn mark(&mut self, tiles: &[i32]) {
        self.marks = tiles.as_chunks().0.iter().map(|&[x, y]| Tile::new(x, y)).collect();
    }

    pub fn save(&mut self) -> Vec<u8> {
        self.sandbox.save()
    }

    /// Lets time go by and draws a frame. Returns all that the page shows beside the quads.
    pub fn frame(&mut self, seconds: f64) -> String {
        let Self { sandbox, stage, scene, timings, marks, .. } = self;
        timings.tick.note(sandbox.advance(seconds, TICK_BUDGET));
        timings.frame.note(Duration::try_from_secs_f64(seconds).ok());
        scene.quads.clear();
        let hover = sandbox.hover();
        let drawn = stage.draw(scene, sandbox, hover.as_ref(), timings);
        marks.iter().for_each(|&tile| Stage::mark(scene, sandbox, tile, ORANGE.mixed(WHITE, 0.2)));

        let (camera, editor) = (sandbox.camera(), sandbox.editor());
        let (drawn, map) = match drawn {
            Drawn::CloseUp(items) => (Some(items), Value::Null),
            Drawn::Map { is_new } => {
                let ((corner, cell), size) = (stage.map().placement(camera), stage.map().size());
                (None, json!({ "corner": corner, "cell": cell, "size": size, "isNew": is_new }))
            }
        };
        let card = hover
            .map(|it| json!({ "title": it.title, "rows": it.rows, "isStuck": it.cause.is_some() }));
        let curve = |it: beltwork_sandbox::Curve| {
            let name = sandbox.scenario().name_of(it.kind);
            json!({ "name": name, "colour": it.colour.0, "made": it.made, "used": it.used })
        };
        to_json(json!({
            "tick": sandbox.tick(),
            "items": stage.items(sandbox),
            "drawn": drawn,
            "map": map,
            "times": {
                "tick": timings.tick.to_string(),
                "view": timings.view.to_string(),
                "frame": timings.frame.to_string(),
            },
            "speed": sandbox.clock().speed(),
            "camera": { "origin": camera.origin, "scale": camera.scale, "size": camera.size },
            "on": Vec::from_iter(SWITCHES.into_iter().filter(|&it| sandbox.is_on(it))),
            "tool": editor.tool(),
            "hand": editor.describe(sandbox.scenario()),
            "card": card,
            "notice": sandbox.notice().map(|it| json!({ "text": it.text, "isError": it.is_error })),
            "graph": sandbox.graph().map(|curves| Vec::from_iter(curves.into_iter().map(curve))),
            "edits": sandbox.edits(),
            "isFreeForm": sandbox.free().is_some(),
        }))
    }

    /// The last frame's quads, each of eight words: its centre and size as floats, its axis as
    /// signed 16-bit fractions, the corner and size of its sprite as 16-bit numbers, and its tint.
    pub fn quads(&self, sprites: &Sprites, density: f32) -> Vec<u32> {
        let words = |quad: &Quad| -> [u32; 8] {
            let [left, top, side] = sprites.0.cell(quad, density);
            let [x, y, length, width] = bytemuck::cast([quad.centre, quad.size]);
            let axis = bytemuck::cast(quad.axis.map(|it| (it * f32::from(i16::MAX)) as i16));
            let [corner, size] = bytemuck::cast([left, top, side, side]);
            [x, y, length, width, axis, corner, size, u32::from_le_bytes(quad.tint.0)]
        };
        Vec::from_iter(self.scene.quads.iter().map(words)).into_flattened()
    }

    pub fn map_pixels(&self) -> Vec<u8> {
        self.stage.map().pixels().as_flattened().to_vec()
    }
}
