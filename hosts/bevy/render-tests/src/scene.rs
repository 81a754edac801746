//! An app that draws a world to an image.

use std::time::{Duration, Instant};

use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PipelineCache, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_beltwork::beltwork::{self, Belt, Command, Config, Direction, Kind, Tile};
use bevy_beltwork::{BeltWorld, BeltworkPlugin, TileGrid};

/// The image is this many pixels each way. A camera at the origin sees four tiles to each side.
const SIZE: u32 = 128;
pub const TILE: f32 = 16.0;

pub type Rgb = [u8; 3];

#[derive(Resource)]
struct Captured(Image);

pub struct Scene {
    pub app: App,
    target: Handle<Image>,
}

impl Scene {
    /// An empty world of 50 ticks a second, with no camera. Time stands still.
    pub fn new() -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(ImagePlugin::default_nearest())
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut config = Config::default();
        config.tick_rate = 50;

        let mut app = App::new();
        app.add_plugins((BeltworkPlugin, plugins))
            .insert_resource(BeltWorld(beltwork::World::new(config).unwrap()))
            .insert_resource(TileGrid::new(TILE))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let image = Image::new_target_texture(SIZE, SIZE, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().add_asset(image);
        Self { app, target }
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn camera(&mut self, bundle: impl Bundle) -> Entity {
        self.spawn((Camera2d, RenderTarget::from(self.target.clone()), bundle))
    }

    pub fn world(&mut self) -> Mut<'_, BeltWorld> {
        self.app.world_mut().resource_mut()
    }

    /// Puts an item at the centre of a tile, on a belt of its own.
    pub fn put(&mut self, tile: impl Into<Tile>, facing: Direction, kind: Kind) {
        let tile = tile.into();
        let batch = [Command::build(tile, Belt::new(facing)), Command::Put(tile, kind.into())];
        self.world().apply(&batch).unwrap();
    }

    pub fn advance(&mut self, milliseconds: u64) {
        let frame = TimeUpdateStrategy::ManualDuration;
        self.app.insert_resource(frame(Duration::from_millis(milliseconds))).update();
        self.app.insert_resource(frame(Duration::ZERO));
    }

    /// The picture, once the shaders have loaded.
    pub fn picture(&mut self) -> Picture {
        self.await_shaders();
        let keep = |captured: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.insert_resource(Captured(captured.image.clone()));
        };
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(keep);
        self.update_until("a capture", |app| app.world().contains_resource::<Captured>());
        let Captured(image) = self.app.world_mut().remove_resource().unwrap();
        Picture(image.data.unwrap().chunks(4).map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect())
    }

    /// Bevy loads its shaders in the background, and skips each draw whose pipeline is not ready.
    fn await_shaders(&mut self) {
        let mut idle_frames = 0;
        self.update_until("the shaders", |app| {
            let cache = app.sub_app(RenderApp).world().resource::<PipelineCache>();
            idle_frames =
                if cache.waiting_pipelines().next().is_none() { idle_frames + 1 } else { 0 };
            idle_frames > 3
        });
    }

    fn update_until(&mut self, what: &str, mut is_done: impl FnMut(&App) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !is_done(&self.app) {
            assert!(Instant::now() < deadline, "gave up waiting for {what}");
            self.app.update();
        }
    }
}

pub struct Picture(Vec<Rgb>);

impl Picture {
    pub fn at(&self, x: u32, y: u32) -> Rgb {
        self.0[(y * SIZE + x) as usize]
    }

    pub fn count(&self, color: Rgb) -> usize {
        self.0.iter().filter(|&&pixel| pixel == color).count()
    }

    /// The left, top, right and bottom edges of the pixels that have a colour.
    pub fn bounds(&self, color: Rgb) -> Option<[u32; 4]> {
        let pixels = (0..).zip(&self.0).filter(|&(_, &pixel)| pixel == color);
        let corners = pixels.map(|(index, _)| UVec2::new(index % SIZE, index / SIZE));
        let rects = corners.map(|corner| URect::from_corners(corner, corner + 1));
        rects.reduce(|a, b| a.union(b)).map(|it| [it.min.x, it.min.y, it.max.x, it.max.y])
    }
}
