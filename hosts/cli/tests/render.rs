//! `beltwork render`, as a user calls it.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;
use std::process::{Command, Output};

use beltwork_art::colour::GROUND;
use tempfile::TempDir;

const MILL: &str = include_str!("../../../scenarios/files/timber-yard.toml");

/// A folder with `world.toml` in it.
struct Folder(TempDir);

#[derive(PartialEq)]
struct Picture {
    size: [usize; 2],
    pixels: Vec<[u8; 3]>,
}

impl Folder {
    fn with(world: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("world.toml"), world).unwrap();
        folder
    }

    fn call(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_beltwork"));
        command
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .args(arguments.split(' '))
            .output()
            .unwrap()
    }

    fn render(&self, arguments: &str, name: &str) -> Vec<u8> {
        let Output { status, stderr, .. } = self.call(&format!("render {arguments} -o {name}"));
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn png(&self, arguments: &str) -> Picture {
        let mut reader =
            png::Decoder::new(Cursor::new(self.render(arguments, "out.png"))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let size = [frame.width, frame.height].map(|it| it as usize);
        Picture { size, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// Each frame as it is seen, laid over those before it.
    fn gif(&self, arguments: &str) -> Vec<Picture> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder =
            options.read_info(Cursor::new(self.render(arguments, "out.GIF"))).unwrap();
        let size = [decoder.width(), decoder.height()].map(usize::from);
        let (mut pixels, mut frames) = (vec![[255, 0, 255]; size[0] * size[1]], Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!(frame.delay, 2);
            for (pixel, &[red, green, blue, alpha]) in
                pixels.iter_mut().zip(frame.buffer.as_chunks().0)
            {
                *pixel = if alpha == 0 { *pixel } else { [red, green, blue] };
            }
            frames.push(Picture { size, pixels: pixels.clone() });
        }
        frames
    }
}

impl Picture {
    /// The share of its pixels that are clearly unlike another's.
    fn differs_from(&self, other: &Self) -> f64 {
        assert_eq!(self.size, other.size);
        let pairs = self.pixels.iter().zip(&other.pixels);
        let unlike = pairs.filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 48));
        unlike.count() as f64 / self.pixels.len() as f64
    }

    fn colours(&self) -> usize {
        HashSet::<_>::from_iter(&self.pixels).len()
    }
}

#[test]
fn a_view_is_drawn_on_whole_pixels_with_the_items_where_they_are_after_the_ticks() {
    let folder = Folder::with("map = '>>>>'\nat = [{ tick = 0, put = [0, 0], item = 'plank' }]");
    let plank = |ticks: u32| {
        let picture = folder.png(&format!("world.toml --ticks {ticks} --view=-1,0,4,1 --size 503"));
        assert_eq!(picture.size, [500, 100]);
        let row = &picture.pixels[50 * 500..][..500];
        let is_pale = |pixel: &[u8; 3]| pixel[0] > 190;
        (row.iter().position(is_pale).unwrap() + row.iter().rposition(is_pale).unwrap()) / 2
    };
    assert!((145..155).contains(&plank(0)), "{}", plank(0));
    assert_eq!(plank(60) - plank(0), 200);
}

#[test]
fn a_save_gives_the_same_picture_as_the_run_that_it_continues() {
    let folder = Folder::with(MILL);
    assert!(folder.call("run world.toml --ticks 500 --save world.save").status.success());
    for name in ["out.png", "out.gif"] {
        let [run, continued] = ["world.toml --ticks 600", "world.save --ticks 100"]
            .map(|world| folder.render(&format!("{world} --size 200 --overlay"), name));
        assert!(run == continued, "{name}");
    }
}

#[test]
fn a_gifs_frames_are_the_pictures_of_their_moments() {
    let folder = Folder::with(MILL);
    let frames = folder.gif("world.toml --size 560 --frames 26");
    let stills =
        [3600, 3630].map(|ticks| folder.png(&format!("world.toml --size 560 --ticks {ticks}")));
    assert_eq!(frames.len(), 26);
    assert!(stills[0].differs_from(&stills[1]) > 0.005);
    assert!(
        frames[0].differs_from(&stills[0]) < 0.0005 && frames[25].differs_from(&stills[1]) < 0.0005
    );
}

#[test]
fn a_gif_moves_in_every_frame_even_if_ticks_are_rarer() {
    let folder = Folder::with("tick_rate = 5\nmap = '''>>v\n^<<'''\nfill = 'log'");
    let frames = folder.gif("world.toml --ticks 5 --frames 20");
    assert!(frames.windows(2).all(|pair| pair[0].differs_from(&pair[1]) > 0.005));
}

#[test]
fn the_mill_repeats_each_second_so_that_its_gif_has_no_seam() {
    let folder = Folder::with(MILL);
    let [first, next] =
        [3600, 3660].map(|ticks| folder.png(&format!("world.toml --ticks {ticks}")));
    assert_eq!(first.differs_from(&next), 0.0);
}

#[test]
fn an_empty_world_is_bare_ground() {
    let folder = Folder::with("map = '.'");
    assert!(folder.png("world.toml").colours() <= 2);
    assert_eq!(folder.gif("world.toml --frames 2").len(), 2);
}

#[test]
fn a_large_world_is_a_map_within_the_size() {
    let picture = Folder::with("").png("megabase --items 100000 --ticks 0 --size 400");
    assert!(picture.size.iter().all(|side| (100..=400).contains(side)), "{:?}", picture.size);
    assert!(picture.colours() > 50);
}

#[test]
fn tiles_at_the_ends_of_the_grid_are_both_seen() {
    let folder = Folder::with(
        "origin = [-2000000000, -2000000000]\nmap = '>'\n\
         at = [{ tick = 0, build = [2000000000, 2000000000], as = '>' }]",
    );
    for view in ["", " --view=-inf,-inf,inf,inf"] {
        let picture = folder.png(&format!("world.toml --size 200{view}"));
        let (north, south) = picture.pixels.split_at(picture.pixels.len() / 2);
        let has_speck = |half: &[[u8; 3]]| half.iter().any(|pixel| pixel[2] > GROUND.0[2] + 40);
        assert_eq!((picture.size, has_speck(north), has_speck(south)), ([200, 200], true, true));
    }
}

#[test]
fn a_blueprint_is_drawn_as_the_scenario_that_it_imports_to() {
    let belt = r#"{ "name": "transport-belt", "position": { "x": 0.5, "y": 0.5 } }"#;
    let book = format!(
        r#"{{ "blueprint_book": {{ "blueprints": [{{ "blueprint": {{ "entities": [{belt}] }} }}] }} }}"#
    );
    let folder = Folder::with(&book);
    assert!(folder.call("import world.toml --page 0 -o imported.toml").status.success());
    assert!(folder.png("world.toml --page 0") == folder.png("imported.toml"));
    let refusal = folder.call("render world.toml -o out.png").stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("choose a page with --page"));
}

#[test]
fn bad_input_is_explained_and_leaves_the_old_picture() {
    let folder = Folder::with(MILL);
    let old = folder.render("world.toml --size 64", "old.png");
    assert!(folder.call("run world.toml --ticks 1 --save save.png").status.success());
    for (arguments, expected) in [
        ("world.toml", "--output"),
        ("missing.toml -o old.png", "missing.toml: cannot be read"),
        ("world.toml -o out.jpg", "must end in .png or .gif"),
        ("world.toml -o nowhere/out.png", "-o: cannot write nowhere/out.png"),
        ("save.png -o save.png", "it is the world itself"),
        ("world.toml -o old.png --view=1,1,1,5", "has no area"),
        ("world.toml -o old.png --view=1,2,3", "four numbers"),
        ("world.toml -o old.png --size 100000", "from 16 to 8192"),
        ("world.toml -o old.png --frames 9", "a PNG has one frame"),
        ("world.toml -o old.png --page 0", "only a blueprint book has pages"),
        ("world.toml -o out.gif --view=0,0,99,99 --size 8192 --frames 3000", "too large"),
    ] {
        let Output { status, stderr, .. } = folder.call(&format!("render {arguments}"));
        let message = String::from_utf8(stderr).unwrap();
        assert!(status.code() == Some(2) && message.contains(expected), "{arguments}: {message}");
    }
    assert_eq!(fs::read(folder.0.path().join("old.png")).unwrap(), old);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}
