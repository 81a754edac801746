//! Shows the score, the instructions, the toolbar and the part under the pointer.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_beltwork::beltwork::Tile;
use bevy_beltwork::{BeltWorld, TileGrid};

use crate::art::{Art, Cell, GOLD};
use crate::board::{TILE, rotation};
use crate::controls::Pointer;
use crate::editor::Editor;
use crate::level::{GEAR, IRON_BAR, IRON_ORE, Tool, is_open};
use crate::score::{Score, TARGET, price};

/// The `z` of the display, which is above the board.
const Z: f32 = 10.0;

/// The toolbar has a button of this many tiles for each tool, in the row below the map.
const BUTTON_WIDTH: i32 = 5;
const TOOLBAR_ROW: i32 = 11;

const TOOL_LABELS: [&str; 4] = [
    "1 Belt\ndrag to lay",
    "2 Splitter\none in, two out",
    "3 Furnace\nore to bar",
    "4 Workshop\nboth bars to a gear",
];
const HELP: &str = "Click: build, again to rotate   Right-click: remove   R: rotate   Z: undo   \
    Space: pause   N: new game";

#[derive(Component)]
pub struct ScoreText;

#[derive(Component)]
pub struct Banner;

/// The sprites that follow the chosen tool.
#[derive(Component)]
pub enum ToolMarker {
    Highlight,
    Preview,
    PreviewArrow,
}

/// The tool whose button is on a tile.
pub fn tool_at(tile: Tile) -> Option<Tool> {
    let index = usize::try_from(tile.x.div_euclid(BUTTON_WIDTH)).ok()?;
    Tool::ALL.get(index).copied().filter(|_| tile.y == TOOLBAR_ROW)
}

pub fn spawn(mut commands: Commands, art: Res<Art>, grid: Res<TileGrid>) {
    let at = |x, y| Transform::from_translation(grid.to_world([x, y]).extend(Z));
    let text = |words: &str, size: f32| (Text2d::new(words), TextFont::from_font_size(size));

    let goal = format!(
        "Earn {TARGET} coins at the depot. Ore pays {}, a bar {}, a gear {}.",
        price(IRON_ORE),
        price(IRON_BAR),
        price(GEAR),
    );
    commands.spawn((text(&goal, 16.0), Anchor::CENTER_LEFT, at(0.25, -0.5)));
    commands.spawn((
        ScoreText,
        text("", 22.0),
        TextColor(GOLD),
        Anchor::CENTER_RIGHT,
        at(19.75, -0.5),
    ));
    commands.spawn((text(HELP, 14.0), TextColor(Color::srgb_u8(170, 178, 192)), at(10.0, 12.6)));

    for (tool, label) in Tool::ALL.into_iter().zip(TOOL_LABELS) {
        let [x, y] = button_center(tool);
        commands.spawn((art.sprite(tool.into()), at(x - 1.9, y).with_scale(Vec3::splat(0.75))));
        commands.spawn((text(label, 14.0), Anchor::CENTER_LEFT, at(x - 1.35, y)));
    }
    let button = Vec2::new(BUTTON_WIDTH as f32 - 0.2, 0.95) * TILE;
    commands.spawn((ToolMarker::Highlight, Sprite::from_color(Color::srgb_u8(58, 68, 90), button)));
    commands.spawn((ToolMarker::Preview, Sprite::default()));
    commands.spawn((ToolMarker::PreviewArrow, art.sprite(Cell::Arrow)));

    let panel = Sprite::from_color(Color::BLACK.with_alpha(0.9), Vec2::new(11.0, 2.5) * TILE);
    commands.spawn((
        Banner,
        text("", 30.0),
        TextLayout::justify(Justify::Center),
        at(10.0, 5.5),
        children![(panel, Transform::from_xyz(0.0, 0.0, -1.0))],
    ));
}

fn button_center(tool: Tool) -> [f64; 2] {
    [(f64::from(tool as u8) + 0.5) * f64::from(BUTTON_WIDTH), f64::from(TOOLBAR_ROW) + 0.6]
}

fn seconds(world: &BeltWorld) -> u64 {
    world.tick() / u64::from(world.config().tick_rate)
}

pub fn show_score(
    mut text: Single<&mut Text2d, With<ScoreText>>,
    mut window: Single<&mut Window>,
    score: Res<Score>,
    world: Res<BeltWorld>,
    time: Res<Time<Virtual>>,
) {
    let clock = if time.is_paused() { "paused".into() } else { format!("{} s", seconds(&world)) };
    let words = format!("{} / {TARGET} coins  {clock}", score.coins);
    if text.0 != words {
        text.0 = words;
    }
    if score.is_changed() {
        let state = if score.is_won() { "won with " } else { "" };
        window.title = format!("Gearworks: {state}{} coins", score.coins);
    }
}

pub fn show_banner(
    banner: Single<(&mut Text2d, &mut Visibility), With<Banner>>,
    score: Res<Score>,
    world: Res<BeltWorld>,
) {
    let (mut text, mut visibility) = banner.into_inner();
    *visibility = if score.is_won() { Visibility::Visible } else { Visibility::Hidden };
    if score.is_won() {
        text.0 = format!("You won in {} seconds!\nPress N to play again", seconds(&world));
    }
}

pub fn show_tool(
    mut markers: Query<(&ToolMarker, &mut Sprite, &mut Transform, &mut Visibility)>,
    editor: Res<Editor>,
    pointer: Res<Pointer>,
    world: Res<BeltWorld>,
    art: Res<Art>,
    grid: Res<TileGrid>,
) {
    let is_free = is_open(pointer.tile) && world.part(pointer.tile).is_none();
    for (marker, mut sprite, mut transform, mut visibility) in &mut markers {
        let (point, z) = match marker {
            ToolMarker::Highlight => (grid.to_world(button_center(editor.tool)), Z - 1.0),
            ToolMarker::Preview => (grid.center(pointer.tile), Z - 3.0),
            ToolMarker::PreviewArrow => (grid.center(pointer.tile), Z - 2.0),
        };
        *transform = Transform::from_translation(point.extend(z));
        if matches!(marker, ToolMarker::Highlight) {
            continue;
        }
        *visibility = if is_free { Visibility::Visible } else { Visibility::Hidden };
        if matches!(marker, ToolMarker::Preview) {
            *sprite =
                Sprite { color: Color::WHITE.with_alpha(0.5), ..art.sprite(editor.tool.into()) };
        }
        if matches!(marker, ToolMarker::PreviewArrow) || editor.tool == Tool::Belt {
            transform.rotation = rotation(editor.facing);
        }
    }
}
