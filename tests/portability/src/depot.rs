//! A case with what a scenario file cannot say: payloads, ports, meters and unread events.
//!
//! ```text
//!     B
//! A>>>>M>P>>S>>Y
//!          iS>>Z
//!          H
//! ```

use anyhow::Result;
use beltwork::Direction::{East, South};
use beltwork::Transform::{Deliver, Wait};
use beltwork::{Belt, Command, Config, Exits, Fill, Half, Inserter, Item, Kind, Log, Port};
use beltwork::{PowerGroup, Processor, Sink, Source, Splitter, Station, Storage, Tile, Topics};
use beltwork::{Transformer, World};

use crate::play::Case;

const ORE: Kind = Kind(0);
const CRATE: Kind = Kind(u16::MAX);
const MAINS: PowerGroup = PowerGroup(u32::MAX);

/// The tile at a place in the map, whose middle is where four chunks meet.
fn at(x: i32, y: i32) -> Tile {
    Tile::new(x - 6, y - 2)
}

/// The world starts empty, so that even the hosts that only replay it build all of it.
pub(crate) fn case(lanes: u32) -> Result<Case> {
    let mut config = Config::default();
    config.lanes = lanes;
    config.speed = 2.7;
    let mut start = World::new(config)?;
    start.subscribe(Topics::ALL);

    let mut log = Log::default();
    log.record(0, 0, layout());
    for (command, n) in edits().into_iter().zip(1..) {
        log.record(u64::from(n) * 47, n % 3, [command]);
    }
    Ok(Case { start, log })
}

fn layout() -> Vec<Command> {
    // Each is cut short by a 32-bit `usize`, or by a double.
    let ores = [1 << 32, (1 << 53) + 1, u64::MAX].map(|it| Item::new(ORE).with_payload(it));
    let weigh = Processor::new(East, Transformer::new([Wait(0.06)])).power(MAINS);
    let port = Station::new(Port::new().with_credit(CRATE, 1 << 40)).facing(East);
    let belts = [1, 2, 3, 4, 6, 8, 9, 11, 12].map(|x| at(x, 1)).into_iter();
    let belts = belts.chain([at(11, 2), at(12, 2)]);
    let parts = [
        Command::build(at(0, 1), Source::cycling(East, ores).count(u64::MAX >> 8)),
        Command::build(at(4, 0), Source::new(South, CRATE).rate(1.3)),
        Command::build(at(5, 1), weigh),
        Command::build(at(7, 1), port),
        Command::build(at(10, 1), Splitter::new(East).filter(CRATE, Half::Right)),
        Command::build(at(13, 1), Sink::new().rate(2.2)),
        Command::build(at(13, 2), Processor::new(East, Transformer::new([Deliver]))),
        Command::build(at(9, 2), Inserter::new(South).rate(0.8).power(MAINS)),
        Command::build(at(9, 3), Station::new(Storage::new(1 << 33))),
    ];
    belts.map(|tile| Command::build(tile, Belt::new(East))).chain(parts).collect()
}

fn edits() -> Vec<Command> {
    let (port, sealed) = (at(7, 1), Item::new(CRATE).with_payload(0x0123_4567_89ab_cdef));
    vec![
        Command::Meter(at(3, 1), true),
        Command::grant(port, ORE, 9),
        Command::Send(port, sealed, 25, Exits::only(0)),
        Fill::new(Item::new(ORE).with_payload(7)).through(at(12, 1)).pitch(0.37).into(),
        Command::SetPower(MAINS, 0.615),
        Command::Take(at(2, 1)),
        Command::Rotate(at(3, 1)),
        Command::send(port, Item::new(ORE).with_payload(1 << 63), 40),
        Command::build(at(3, 1), Belt::new(East).speed(5.3)),
        Command::grant(port, None, i64::MAX),
        Command::TakeNth(at(1, 1), 1),
        Command::Clear(at(11, 2)),
        Command::Put(at(11, 2), sealed),
        Command::Reconfigure(at(13, 1), Sink::new().rate(0.45).into()),
        Command::Remove(at(4, 0)),
        Command::SetPower(MAINS, 1.0),
    ]
}
