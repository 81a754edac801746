//! Calls that the grid and a free-form world both have, on worlds that were built in Rust.

use beltwork::free::{self, Handle};
use beltwork::{Config, Curve, Port, Source, Station, Storage, World};

use super::*;

/// The save of a source, a belt and a port that has run out of credit for ore, and their handles.
fn jammed() -> (Vec<u8>, [Handle; 3]) {
    let (mut world, mut save) = (free::World::new(Config::default()).unwrap(), Vec::new());
    let source = world.place([0.0; 3], Source::new(None, ORE)).unwrap();
    let port = world.place([3.0; 3], Station::new(Port::new())).unwrap();
    let belt = free::Belt::new(Curve::line([0.0; 3], [3.0; 3]));
    let belt = world.lay(source.port(0), belt, port.port(0)).unwrap();
    world.apply(&[free::Command::Grant(port, Some(GEAR), 7)]).unwrap();
    world.step_by(300);
    world.save(&mut save);
    (save, [source, belt, port])
}

fn load(save: &[u8]) -> Box<BwFreeform> {
    // SAFETY: the save has so many bytes.
    answer(|out| unsafe { bw_freeform_load(save.as_ptr(), save.len() as u64, None, out) })
}

#[test]
fn each_handle_gets_its_cause() {
    let (save, handles) = jammed();
    let (world, handles) = (load(&save), handles.map(|it| it.0));
    // SAFETY: there are three handles.
    let causes: Vec<BwFreeformStuck> =
        list(|out| unsafe { bw_freeform_why_each_stuck(Some(&world), handles.as_ptr(), 3, out) });
    let unwanted = BwFreeformStuck { handle: handles[2], reason: BwReason::UNWANTED };
    assert_eq!(causes, [unwanted, unwanted, bytemuck::Zeroable::zeroed()]);
}

#[test]
fn a_port_tells_its_credit_by_kind() {
    let (save, [source, _, port]) = jammed();
    let (world, for_any) = (load(&save), &mut MaybeUninit::uninit());
    let by_kind: Vec<BwTally> =
        list(|out| bw_freeform_credit(Some(&world), port.0, Some(for_any), out));
    assert!(by_kind.iter().map(|it| (it.kind, it.count)).eq([(GEAR.0, 7)]));
    let none = &mut BwBuffer::over::<BwTally>(&mut []);
    let status = bw_freeform_credit(Some(&world), source.0, Some(for_any), Some(none));
    assert_eq!(status, BwStatus::NOT_FOUND);
}

#[test]
fn a_save_is_known_for_its_own_sort_of_world() {
    let mut grid = Vec::new();
    World::new(Config::default()).unwrap().save(&mut grid);
    let sorts = [grid, jammed().0, b"neither".to_vec()].map(|file| {
        // SAFETY: the file has so many bytes.
        [bw_world_is_save, bw_freeform_is_save]
            .map(|is_save| unsafe { is_save(file.as_ptr(), file.len() as u64) } == BwStatus::OK)
    });
    assert_eq!(sorts, [[true, false], [false, true], [false, false]]);
}

#[test]
fn a_vast_store_comes_back_as_a_run() {
    let (mut world, mut save) = (World::new(Config::default()).unwrap(), Vec::new());
    world.build((4, 5), Station::new(Port::new())).unwrap();
    world.apply(&vec![Command::send((4, 5), ORE, 1_000_000); 20]).unwrap();
    world
        .apply(&[Command::Reconfigure((4, 5).into(), Station::new(Storage::new(1)).into())])
        .unwrap();
    world.save(&mut save);
    // SAFETY: the save has so many bytes.
    let mut world =
        answer(|out| unsafe { bw_world_load(save.as_ptr(), save.len() as u64, None, out) });
    let tile = BwTile { x: 4, y: 5 };
    let (batch, _) = bytes_of(&sized!(BwCommand { r#type: BwCommandType::CLEAR, tile: tile }));
    let mut applied = bw_applied_new();
    ok(bw_world_apply_batch(Some(&mut world), Some(&batch), Some(&mut applied)));
    let runs: Vec<BwDisplacedRun> = list(|out| bw_applied_displaced_in_bulk(Some(&applied), out));
    assert_eq!(runs, [BwDisplacedRun { tile, item: item(ORE, 0), count: 20_000_000 }]);
}
