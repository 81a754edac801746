//! Scripts whose items can be followed one by one.

use beltwork::{Item, Transform};
use beltwork_tests::{Edit, Fill, Model, Part, Program, Script};

/// A like script in which no two items have the same payload, and machines only pass items on.
pub fn numbered(mut script: Script) -> Script {
    const PER_SOURCE: usize = 400;
    const PER_FILL: u32 = 80;
    let mut serials = 1..;
    let mut stamp = |item: &Item| item.with_payload(serials.next().unwrap());
    let spacing = 1.0 / f64::from(script.config.items_per_tile);
    let mut model = Model::new(script.config.clone());
    script = script.without_stock();
    for act in &mut script.acts {
        let (fills, edits): (Vec<_>, Vec<_>) =
            act.edits.drain(..).partition(|edit| matches!(edit, Edit::Fill(_)));
        model.apply(&edits);
        act.edits = edits;
        for edit in &mut act.edits {
            match edit {
                Edit::Put(_, item) | Edit::PutAt(.., item) | Edit::Replace(.., item) => {
                    *item = stamp(item)
                }
                Edit::Send(_, item, count, _) => (*item, *count) = (stamp(item), 1),
                Edit::Build(_, part) | Edit::Reconfigure(_, part) | Edit::Adjust(_, part) => {
                    match part {
                        Part::Source(source) => {
                            source.items = source
                                .items
                                .iter()
                                .cycle()
                                .take(PER_SOURCE)
                                .map(&mut stamp)
                                .collect();
                            // The items of a stack are all alike.
                            source.stack = 1;
                            source.first_lane = None;
                            source.count =
                                Some(source.count.unwrap_or(u64::MAX).min(PER_SOURCE as u64));
                        }
                        Part::Station(it)
                            if matches!(it.program, Program::Storage(_) | Program::Port(_)) => {}
                        Part::Station(it) => it.program = only_waits(&it.program),
                        Part::Processor(it) => it.program = only_waits(&it.program),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        // A fill lays copies. So lay single items instead, through a tile that has one chain only.
        let longest = model.chains().iter().max_by_key(|chain| chain.length());
        let plain = longest.and_then(|it| it.pieces.iter().find(|it| it.is_plain));
        for fill in fills {
            let (Edit::Fill(fill), Some(piece)) = (fill, plain) else { continue };
            // Every tile has both lanes, so there only a put lays a single item.
            if piece.lane.is_some() {
                let tiles = longest.iter().flat_map(|it| &it.pieces).flat_map(|it| [it.tile; 2]);
                let tiles = tiles.take(PER_FILL as usize);
                act.edits.extend(tiles.map(|tile| Edit::Put(tile, stamp(&fill.item))));
                continue;
            }
            for index in 0..PER_FILL {
                let setback = fill.setback + f64::from(index) * fill.pitch.unwrap_or(spacing);
                let (item, through) = (stamp(&fill.item), Some(piece.tile));
                act.edits.push(Edit::Fill(Fill { item, through, pitch: Some(1e6), setback }));
            }
        }
    }
    script
}

fn only_waits(program: &Program) -> Program {
    let mut list = if let Program::Transformer(list) = program { list.clone() } else { Vec::new() };
    list.retain(|transform| matches!(transform, Transform::Wait(_) | Transform::MoveOn(_)));
    Program::Transformer(list)
}
