//! What `ItemSprites` draws. Tile (0, 0) covers the pixels from 64 to 80 each way, unless a test
//! moves the camera.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, Hdr, Viewport};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_beltwork::beltwork::Direction::{East, South};
use bevy_beltwork::beltwork::{Belt, Command, Curve, Fill, Kind, Link, Source, free};
use bevy_beltwork::{BeltWorld, BeltworkPlugin, ItemSprites, Look, TileGrid};

use crate::scene::{Rgb, Scene, TILE};

const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];
const WHITE: Rgb = [255; 3];
const BLACK: Rgb = [0; 3];

fn color([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// A square of 8 pixels.
fn square(rgb: Rgb) -> Look {
    Look::from_color(color(rgb)).with_size([0.5; 2])
}

fn red_items() -> ItemSprites {
    ItemSprites::default().with_fallback(square(RED))
}

/// A scene with one red item at the centre of a tile, and the entity that draws it.
fn scene_with_an_item(tile: (i32, i32)) -> (Scene, Entity) {
    let mut scene = Scene::new();
    scene.put(tile, East, Kind(0));
    let sprites = scene.spawn(red_items());
    (scene, sprites)
}

#[test]
fn each_kind_has_its_look_and_south_is_down() {
    let mut scene = Scene::new();
    scene.camera(());
    scene.put((0, 0), East, Kind(0));
    scene.put((-3, 2), East, Kind(300));
    scene.put((2, -3), East, Kind(u16::MAX));
    let looks = ItemSprites::default().with_look(Kind(0), square(RED));
    let sprites = scene.spawn(looks.clone().with_look(Kind(300), square(GREEN)));

    let picture = scene.picture();
    assert_eq!(picture.bounds(RED), Some([68, 68, 76, 76]));
    assert_eq!(picture.bounds(GREEN), Some([20, 100, 28, 108]));
    assert_eq!(picture.bounds(WHITE), Some([102, 22, 106, 26]));

    scene.insert(sprites, looks.with_look(Kind(u16::MAX), square(BLUE)));
    let picture = scene.picture();
    assert_eq!(picture.bounds(WHITE), Some([22, 102, 26, 106]));
    assert_eq!(picture.bounds(BLUE), Some([100, 20, 108, 28]));
}

#[test]
fn a_cell_is_upright_and_tinted_and_can_turn_with_the_belt() {
    let mut scene = Scene::new();
    scene.camera(());
    // The second cell has a colour in each corner.
    let pixels = [BLACK, BLACK, RED, GREEN, BLACK, BLACK, BLUE, WHITE];
    let image = Image::new(
        Extent3d { width: 4, height: 2, ..default() },
        TextureDimension::D2,
        pixels.into_iter().flat_map(|[red, green, blue]| [red, green, blue, 255]).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    let layout = TextureAtlasLayout::from_grid(UVec2::splat(2), 2, 1, None, None);
    let world = scene.app.world_mut();
    let atlas = ItemSprites::from_atlas(world.add_asset(image), world.add_asset(layout));

    let cell = Look::from_cell(1).with_size([1.0; 2]);
    let missing = Look::from_cell(9).with_size([1.0; 2]).with_color(color(BLUE));
    let looks = [cell, cell.rotating(), cell.with_color(color(GREEN)), missing];
    let sprites = (0..).zip(looks).fold(atlas, |sprites, (index, look)| {
        scene.put((index.into(), 0), South, Kind(index));
        sprites.with_look(Kind(index), look)
    });
    scene.spawn(sprites);

    let picture = scene.picture();
    let corners =
        |left: u32| [(4, 68), (12, 68), (4, 76), (12, 76)].map(|(x, y)| picture.at(left + x, y));
    assert_eq!(corners(64), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(corners(80), [BLUE, RED, WHITE, GREEN]);
    assert_eq!(corners(96), [BLACK, GREEN, BLACK, GREEN]);
    assert_eq!(corners(112), [BLUE; 4]);
}

#[test]
fn a_camera_can_move_zoom_and_turn() {
    let (mut scene, _) = scene_with_an_item((100, 50));
    let item = Vec3::new(100.5, -50.5, 0.0) * TILE;
    let camera = scene.camera(());
    assert_eq!(scene.picture().bounds(RED), None);

    // The item's centre is two pixels beyond the edge of the picture.
    scene.insert(camera, Transform::from_translation(item - 66.0 * Vec3::X));
    assert_eq!(scene.picture().bounds(RED), Some([126, 60, 128, 68]));

    let west = Transform::from_translation(item - 100.0 * Vec3::X);
    let zoomed_out = OrthographicProjection { scale: 2.0, ..OrthographicProjection::default_2d() };
    scene.insert(camera, (west, Projection::from(zoomed_out)));
    assert_eq!(scene.picture().bounds(RED), Some([112, 62, 116, 66]));

    scene.insert(camera, west.with_rotation(Quat::from_rotation_z(FRAC_PI_2)));
    assert_eq!(scene.picture().bounds(RED), Some([62, 112, 66, 116]));

    // The item is in a corner, further away than the camera would see if it were not turned.
    let far_west = Transform::from_translation(item - 160.0 * Vec3::X);
    scene.insert(camera, far_west.with_rotation(Quat::from_rotation_z(FRAC_PI_4)));
    assert_eq!(scene.picture().at(120, 120), RED);
}

#[test]
fn each_camera_draws_its_own_view() {
    let (mut scene, _) = scene_with_an_item((0, 0));
    scene.put((40, 0), East, Kind(0));
    scene.put((40, 2), East, Kind(0));
    for (half, x) in [(0, 0.0), (1, 40.0 * TILE)] {
        let viewport = Viewport {
            physical_position: UVec2::new(64 * half, 0),
            physical_size: UVec2::new(64, 128),
            ..default()
        };
        let camera = Camera { viewport: Some(viewport), order: half as isize, ..default() };
        scene.camera((camera, Transform::from_xyz(x, 0.0, 0.0)));
    }
    let picture = scene.picture();
    assert_eq!([(40, 72), (104, 72), (104, 104)].map(|(x, y)| picture.at(x, y)), [RED; 3]);
    assert_eq!(picture.count(RED), 3 * 64);
}

#[test]
fn items_lie_between_the_sprites_below_and_above_them() {
    let (mut scene, sprites) = scene_with_an_item((0, 0));
    scene.camera(());
    // These two share an image, so Bevy would draw them together if nothing lay between.
    let sprite = |rgb, size| Sprite::from_color(color(rgb), Vec2::splat(size));
    scene.spawn((sprite(GREEN, 16.0), Transform::from_xyz(8.0, -8.0, 1.0)));
    scene.spawn((sprite(BLUE, 4.0), Transform::from_xyz(8.0, -8.0, 3.0)));

    for (z, expected) in [(0.0, [240, 0, 16]), (2.0, [192, 48, 16]), (4.0, [192, 64, 0])] {
        scene.insert(sprites, Transform::from_xyz(0.0, 0.0, z));
        let picture = scene.picture();
        assert_eq!([GREEN, RED, BLUE].map(|rgb| picture.count(rgb)), expected, "z = {z}");
    }
}

#[test]
fn an_item_has_a_sprites_colour_whatever_the_cameras_settings() {
    let (mut scene, sprites) = scene_with_an_item((0, 0));
    let tint = Color::srgba(0.9, 0.5, 0.2, 0.7);
    scene.insert(sprites, ItemSprites::default().with_fallback(Look::from_color(tint)));
    scene.spawn(Sprite::from_color(tint, Vec2::splat(4.0)));
    let camera = scene.camera(());

    let mut check = |name, change: fn(&mut EntityWorldMut)| {
        change(&mut scene.app.world_mut().entity_mut(camera));
        let picture = scene.picture();
        assert_ne!(picture.at(64, 64), BLACK, "{name}");
        assert_eq!(picture.at(72, 72), picture.at(64, 64), "{name}");
    };
    check("no multisampling", |camera| _ = camera.insert(Msaa::Off));
    check("tone mapping", |camera| _ = camera.insert(Tonemapping::Reinhard));
    check("sRGB", |camera| _ = camera.insert(CompositingSpace::Srgb));
    check("Oklab", |camera| _ = camera.insert(CompositingSpace::Oklab));
    check("HDR", |camera| _ = camera.insert((CompositingSpace::Linear, Hdr)));
}

#[test]
fn items_move_between_ticks() {
    let mut scene = Scene::new();
    // A tick moves the item by 8 pixels.
    let belts = (0..4).map(|x| Command::build((x, 0), Belt::new(East).speed(25.0)));
    let put = Command::Put((0, 0).into(), Kind(0).into());
    scene.world().apply(&Vec::from_iter(belts.chain([put]))).unwrap();
    scene.spawn(red_items());
    scene.camera(());
    assert_eq!(scene.picture().bounds(RED).unwrap()[0], 68);

    for (milliseconds, left) in [(25, 70), (10, 74), (10, 78)] {
        scene.advance(milliseconds);
        assert_eq!(scene.picture().bounds(RED), Some([left, 68, left + 8, 76]));
    }
}

#[test]
fn the_grids_origin_and_the_entitys_transform_place_the_items() {
    let (mut scene, sprites) = scene_with_an_item((1_000_000_001, -1_000_000_000));
    scene.app.insert_resource(TileGrid::new(32.0).with_origin((1_000_000_000, -1_000_000_000)));
    scene.camera(());
    assert_eq!(scene.picture().bounds(RED), Some([104, 72, 120, 88]));

    scene.insert(sprites, Transform::from_xyz(-40.0, 0.0, 0.0).with_scale(Vec3::splat(0.5)));
    assert_eq!(scene.picture().bounds(RED), Some([44, 68, 52, 76]));
}

#[test]
fn a_bridge_carries_its_items_over_those_on_the_ground() {
    let mut scene = Scene::new();
    let arch = Curve::spline([[0.0, 0.0, 0.0], [2.0, 0.0, 1.0], [4.0, 0.0, 0.0]]);
    let mut world = scene.world();
    world.build((-3, 0), Source::new(East, Kind(1))).unwrap();
    world.build((-2, 0), Link::entrance(East, (4, 0)).length(5.0).path(arch)).unwrap();
    world.build((2, 0), Link::exit(East, (-4, 0))).unwrap();
    world.step_by(500);
    scene.put((0, 0), South, Kind(0));
    let tall = square(RED).with_size([0.5, 1.0]);
    scene.spawn(red_items().with_fallback(tall).with_look(Kind(1), square(GREEN)));
    scene.camera(());

    let picture = scene.picture();
    assert_eq!([66, 72, 78].map(|y| picture.at(72, y)), [RED, GREEN, RED]);
}

#[test]
fn a_free_form_world_is_drawn_from_above() {
    let mut world = free::World::new(default()).unwrap();
    // Two full belts cross at Bevy's origin, and the one that runs south is the higher.
    let belts =
        [([9e4, -2.0, 5.0], [9e4, 2.0, 5.0]), ([9e4 - 2.0, 0.0, -5.0], [9e4 + 2.0, 0.0, -5.0])];
    for (kind, (start, end)) in (0..).zip(belts) {
        let belt = world.lay(None, free::Belt::new(Curve::line(start, end)), None).unwrap();
        world.apply(&[free::Command::Fill(Some(belt), Fill::new(Kind(kind)))]).unwrap();
    }
    let mut scene = Scene::new();
    scene.app.world_mut().remove_resource::<BeltWorld>();
    scene.app.insert_resource(BeltWorld(world));
    scene.app.insert_resource(TileGrid::new(TILE).with_origin((90_000, 0)));
    // Each item is as long as its place on the belt, and twice as wide.
    let slat = |rgb| square(rgb).with_size([0.25, 0.5]).rotating();
    scene.spawn(red_items().with_look(Kind(0), slat(GREEN)).with_look(Kind(1), slat(BLUE)));
    scene.camera(());

    let picture = scene.picture();
    assert_eq!(picture.bounds(GREEN), Some([60, 32, 68, 96]));
    assert_eq!(picture.bounds(BLUE), Some([32, 60, 96, 68]));
    assert_eq!(picture.at(64, 64), GREEN);
}

#[test]
fn visibility_layers_and_a_missing_world_hide_the_items() {
    let (mut scene, sprites) = scene_with_an_item((0, 0));
    let camera = scene.camera(());
    assert_eq!(scene.picture().count(RED), 64);
    scene.insert(sprites, Visibility::Hidden);
    assert_eq!(scene.picture().count(RED), 0);
    scene.insert(sprites, (Visibility::Inherited, RenderLayers::layer(1)));
    assert_eq!(scene.picture().count(RED), 0);
    scene.insert(camera, RenderLayers::layer(1));
    assert_eq!(scene.picture().count(RED), 64);
    scene.app.world_mut().remove_resource::<BeltWorld>();
    assert_eq!(scene.picture().count(RED), 0);
}

#[test]
fn thousands_of_items_add_no_entity() {
    let mut scene = Scene::new();
    // Each item covers one pixel of every fourth row.
    scene.app.insert_resource(TileGrid::new(4.0));
    let dot = Look::from_color(color(RED)).with_size([0.25; 2]);
    let sprites = ItemSprites::default().with_fallback(dot);
    scene.spawn((sprites, Transform::from_xyz(0.25, 0.25, 0.0)));
    scene.camera(Msaa::Off);
    assert_eq!(scene.picture().count(RED), 0);
    let entities = |scene: &mut Scene| {
        (0..3).for_each(|_| scene.app.update());
        scene.app.world().entity_count()
    };
    let before = entities(&mut scene);

    let tiles = (-15..15).flat_map(|y| (-15..15).map(move |x| (x, y)));
    let belts = tiles.map(|tile| Command::build(tile, Belt::new(East)));
    scene.world().apply(&Vec::from_iter(belts.chain([Fill::new(Kind(0)).into()]))).unwrap();
    assert_eq!(scene.picture().count(RED), 30 * 30 * 4);
    assert_eq!(entities(&mut scene), before);
}

#[test]
fn an_app_with_no_renderer_still_steps() {
    let world = bevy_beltwork::beltwork::World::new(default()).unwrap();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, BeltworkPlugin))
        .insert_resource(BeltWorld(world))
        .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1));
    app.world_mut().spawn(red_items());
    app.finish();
    (0..4).for_each(|_| app.update());
    assert!(app.world().resource::<BeltWorld>().tick() > 0);
}
