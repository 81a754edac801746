//! The whole program of `docs/tutorial.md`, which explains each step.

use beltwork::Direction::{East, South};
use beltwork::*;

const LOG: Kind = Kind(0);
const PLANK: Kind = Kind(1);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Step 1. A belt with a source and a sink.
    let mut world = World::new(Config::default())?;

    let mut batch = vec![Command::build((0, 0), Source::new(East, LOG).rate(3.0))];
    batch.extend((1..8).map(|x| Command::build((x, 0), Belt::new(East))));
    batch.push(Command::build((8, 0), Sink::new()));
    world.apply(&batch)?;

    world.step_by(600);
    assert_eq!(world.delivered((8, 0)), Some(vec![(LOG, 20)]));
    assert_eq!(world.stats().live, 10);
    assert_eq!(world.state_hash(), 0xf77a_c4fb_3144_21b9);

    // Step 2. A queue.
    world.build((8, 0), Sink::new().rate(1.0))?;
    world.step_by(900);

    assert_eq!(world.items_on((1, 0)).len(), 5);
    let cause = world.why_stuck((1, 0)).expect("the queue reaches the source");
    assert_eq!((cause.tile, cause.reason), (Tile::new(8, 0), Reason::Busy));
    assert_eq!(world.state_hash(), 0x3d50_8a60_615e_f2ff);

    // Step 3. A splitter.
    let mut batch = vec![Command::build((3, 0), Splitter::new(East))];
    batch.extend((4..8).map(|x| Command::build((x, 1), Belt::new(East))));
    batch.push(Command::build((8, 1), Sink::new()));
    world.apply(&batch)?;
    world.step_by(600);

    assert_eq!(world.delivered((8, 1)), Some(vec![(LOG, 22)]));
    assert_eq!(world.state_hash(), 0x94b0_3400_1709_a020);

    // Step 4. A machine served by inserters.
    let saw = Assembler::new(1.0).needs(LOG, 1).makes(PLANK, 2);
    world.apply(&[
        Command::build((4, 2), Inserter::new(South).swing(0.9)),
        Command::build((3, 3), Station::sized(2, 2, saw)),
        Command::build((5, 3), Inserter::new(East).swing(0.9).hand(2)),
        Command::build((6, 3), Belt::new(East)),
        Command::build((7, 3), Belt::new(East)),
        Command::build((8, 3), Sink::new()),
    ])?;
    world.step_by(600);

    assert_eq!(world.delivered((8, 3)), Some(vec![(PLANK, 16)]));
    assert_eq!(world.state_hash(), 0xc450_c5cb_f5fa_4b46);

    // Step 5. Drawing a frame.
    let camera = Rect::new(5.0, 0.0, 9.0, 4.0)?;
    let (mut tiles, mut items) = (Vec::new(), Vec::new());
    world.view_tiles(camera, &mut tiles);
    world.view(camera, 1.0, &mut items);

    for tile in &tiles {
        println!("draw {:?} on {:?}", tile.figure(), tile.tile);
    }
    for item in &items {
        let [x, y] = item.position();
        println!("draw {:?} at {x:.2}, {y:.2}", item.kind);
    }
    assert_eq!(items.len(), 16);

    let mut ticks_owed: f32 = 0.0;
    for _frame in 0..120 {
        let frame_seconds = 1.0 / 120.0;
        ticks_owed += frame_seconds * 60.0;
        world.step_by(ticks_owed as u64);
        ticks_owed = ticks_owed.fract();
        world.view(camera, ticks_owed, &mut items);
    }
    assert_eq!(world.tick(), 2760);

    // Step 6. Editing while it runs, and undo.
    let cut = world.remove((2, 0))?;
    assert_eq!(cut.displaced.len(), 3);
    world.step_by(300);

    let cause = world.why_stuck((1, 0)).expect("the belt is cut");
    assert_eq!(cause.reason, Reason::DeadEnd);
    assert_eq!(world.state_hash(), 0x5e4e_596d_902e_5f20);

    world.apply(&cut.inverse)?;
    world.step_by(60);

    assert!(world.part((2, 0)).is_some());
    assert_eq!(world.state_hash(), 0xfe91_db30_d857_f8b5);

    // Step 7. Saving.
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    let mut loaded = World::load(&bytes, &Registry::default())?;

    world.step_by(600);
    loaded.step_by(600);
    assert_eq!(loaded.state_hash(), world.state_hash());
    assert_eq!(loaded.delivered((8, 3)), Some(vec![(PLANK, 40)]));
    assert_eq!(loaded.state_hash(), 0x46c2_98d0_b84d_4b0f);

    Ok(())
}
