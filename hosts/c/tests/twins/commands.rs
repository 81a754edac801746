//! Every command.

use beltwork::Direction::{South, West};
use beltwork::{Crossing, Exits, Fill, Item, PowerGroup, Tile};

use super::*;

#[test]
fn each_command_is_its_twin() {
    use BwCommandType as Type;
    let (tile, ore) = (Tile::new(-4, 9), Item::new(ORE).with_payload(8));
    let of = |r#type| sized!(BwCommand { r#type: r#type });
    let at = |r#type| BwCommand { tile: tile.into(), ..of(r#type) };
    let with_ore = |command| BwCommand { item: item(ORE, 8), ..command };
    let part = &sized!(BwPart { r#type: BwPartType::CROSSING });
    for (described, twin) in [
        (BwCommand { part, ..at(Type::BUILD) }, Command::build(tile, Crossing::new())),
        (at(Type::REMOVE), Command::Remove(tile)),
        (at(Type::ROTATE), Command::Rotate(tile)),
        (
            BwCommand { part, ..at(Type::RECONFIGURE) },
            Command::Reconfigure(tile, Crossing::new().into()),
        ),
        (BwCommand { side: BwDirection::WEST, ..at(Type::CONNECT) }, Command::Connect(tile, West)),
        (
            BwCommand { side: BwDirection::SOUTH, ..at(Type::DISCONNECT) },
            Command::Disconnect(tile, South),
        ),
        (
            BwCommand { group: 7, level: 0.25, ..of(Type::SET_POWER) },
            Command::SetPower(PowerGroup(7), 0.25),
        ),
        (
            BwCommand { pitch: 1.5, setback: 0.5, ..with_ore(at(Type::FILL)) },
            Fill::new(ore).through(tile).pitch(1.5).setback(0.5).into(),
        ),
        (with_ore(of(Type::FILL_ALL)), Fill::new(ore).into()),
        (with_ore(at(Type::PUT)), Command::Put(tile, ore)),
        (at(Type::TAKE), Command::Take(tile)),
        (BwCommand { index: 2, ..at(Type::TAKE_NTH) }, Command::TakeNth(tile, 2)),
        (at(Type::CLEAR), Command::Clear(tile)),
        (BwCommand { count: -3, ..with_ore(at(Type::GRANT)) }, Command::grant(tile, ORE, -3)),
        (BwCommand { count: 6, ..at(Type::GRANT_ANY) }, Command::grant(tile, None, 6)),
        (BwCommand { count: 4, ..with_ore(at(Type::SEND)) }, Command::send(tile, ore, 4)),
        (
            BwCommand { exits: 4, ..with_ore(at(Type::SEND)) },
            Command::Send(tile, ore, 0, Exits::only(2)),
        ),
        (BwCommand { part, ..at(Type::ADJUST) }, Command::adjust(tile, Crossing::new())),
        (BwCommand { index: 3, ..with_ore(at(Type::REPLACE)) }, Command::Replace(tile, 3, ore)),
        (
            BwCommand { lane: BwLane::RIGHT, position: 0.25, ..with_ore(at(Type::PUT_AT)) },
            Command::PutAt(tile, beltwork::Lane::Right, 0.25, ore),
        ),
        (
            BwCommand { bytes: b"saw".as_ptr(), byte_count: 3, ..at(Type::MESSAGE) },
            Command::message(tile, *b"saw"),
        ),
        (at(Type::METER_ON), Command::Meter(tile, true)),
        (at(Type::METER_OFF), Command::Meter(tile, false)),
    ] {
        assert_twins(described, twin);
    }
}
