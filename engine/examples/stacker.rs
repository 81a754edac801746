//! A machine with two inputs that mean different things: it stacks one shape on top of another.
//!
//! A shape is a payload with one byte for each layer, from the bottom up.

use beltwork::Direction::{East, North, South, West};
use beltwork::Transform::{Become, Destroy, Wait};
use beltwork::{Command, Config, Inlet, Item, Kind, Machine, Source, Station, Storage};
use beltwork::{Store, Transforms, World};

const SHAPE: Kind = Kind(0);

/// The numbers of its inputs, which stay the same however the station is turned.
const BOTTOM: u32 = 0;
const TOP: u32 = 1;

#[derive(Clone, Default)]
struct Stacker {
    /// The shape that waits for its top, or 0.
    bottom: u64,
}

impl Machine for Stacker {
    const NAME: &str = "example/stacker";

    fn accepts_from(&self, _: Item, inlet: Inlet, _: &Store) -> bool {
        inlet.input() == Some(if self.bottom == 0 { BOTTOM } else { TOP })
    }

    fn progress_from(&mut self, shape: Item, inlet: Inlet, _tick: u64) -> Transforms {
        if inlet.input() == Some(BOTTOM) {
            self.bottom = shape.payload();
            return [Destroy].into();
        }
        let bottom = std::mem::take(&mut self.bottom);
        let height = (u64::BITS - bottom.leading_zeros()).next_multiple_of(8);
        let stacked = shape.payload().checked_shl(height).unwrap_or(0) | bottom;
        [Wait(0.5), Become(shape.with_payload(stacked))].into()
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.bottom.to_le_bytes());
    }

    fn load(bytes: &[u8], _version: u32) -> Option<Self> {
        Some(Self { bottom: u64::from_le_bytes(bytes.try_into().ok()?) })
    }
}

fn main() -> Result<(), beltwork::Error> {
    let [circle, star] = [0xc1, 0x57].map(|layer| Item::new(SHAPE).with_payload(layer));
    let stacker = Station::new(Stacker::default()).fed_from(West).fed_from(North).facing(East);

    //  B
    // ASH
    let mut world = World::new(Config::default())?;
    world.apply(&[
        Command::build((0, 1), Source::new(East, circle).count(5)),
        Command::build((1, 0), Source::new(South, star)),
        Command::build((1, 1), stacker),
        Command::build((2, 1), Station::new(Storage::new(100))),
    ])?;
    world.step_by(600);

    let made = world.items_on((2, 1));
    assert_eq!(made, [Item::new(SHAPE).with_payload(0x57c1); 5]);
    println!("It put a star on each of {} circles.", made.len());
    Ok(())
}

#[test]
fn it_stacks_the_shapes() {
    main().unwrap();
}
