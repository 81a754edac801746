//! What a game asks of a world besides its ticks: views, saves, snapshots, hashes and idle parts.

use std::hint::black_box;

use anyhow::{Result, ensure};
use beltwork::Direction::East;
use beltwork::{
    Belt, Command, Fill, Inserter, Kind, Part, Port, Rect, Registry, Sink, Snapshot, Source,
    Station, Storage, Tile, Topics, World,
};
use beltwork_bench::workload::{IN_VIEW, camera, world};
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::{Cell, Comparison, Table, count};

/// A world has a part that does nothing for every so many items: 20,000 to a million.
const ITEMS_PER_IDLER: u64 = 50;

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let factories =
        plan.factories_or(&[Factory::Rows, Factory::Lines, Factory::Megabase, Factory::Lanes]);
    let columns = factories.iter().map(|&factory| rows(factory, plan));
    let columns = columns.collect::<Result<Vec<_>>>()?;
    let mut table = Table::new(
        "Views, saves and snapshots",
        "Ratios on one thread, and in brackets the microseconds that are divided.",
        ["what", "against"],
    );
    table.columns.extend(factories.iter().map(|factory| format!("`{factory}`")));
    for (index, Comparison { what, against }) in columns.iter().take(1).flatten().enumerate() {
        let mut cells = vec![what.0.clone().into(), against.0.clone().into()];
        cells.extend(columns.iter().map(|rows| {
            let (time, base) = (rows[index].what.1, rows[index].against.1);
            Cell::Ratio { ratio: time / base, time, base }
        }));
        table.rows.push(cells);
    }
    report.table(table);
    Ok(())
}

fn rows(factory: Factory, plan: &Plan) -> Result<Vec<Comparison>> {
    let small = world(factory, plan.items)?;
    let mut rows = vec![view(&small, plan)?];
    rows.push(view_of_larger_world(&small, &world(factory, 10 * plan.items)?, plan)?);
    rows.extend(copies(&small, plan)?);
    rows.extend([idle_ports(&small, plan)?, waiting_inserters(&small, plan)?]);
    rows.push(counting_production(&small, plan));
    Ok(rows)
}

fn counting_production(world: &World, plan: &Plan) -> Comparison {
    let [mut plain, mut counting] = [world.clone(), world.clone()];
    counting.subscribe(Topics::PRODUCTION);
    let [without, with] = plan.time([&mut || plain.step(), &mut || counting.step()], plan.ticks);
    Comparison::new("a tick that counts production", with, "one that does not", without)
}

pub fn view(world: &World, plan: &Plan) -> Result<Comparison> {
    let items = plan.items / IN_VIEW;
    let (square, mut seen) = camera(world, items as usize)?;
    let (output, mut copied) = (seen.clone(), seen.clone());
    let mut copy = || black_box(&mut copied).copy_from_slice(black_box(&output));
    let [copy, view] = plan.time([&mut copy, &mut || world.view(square, 0.5, &mut seen)], 64);
    Ok(Comparison::new(
        format!("a view of {} items", count(items)),
        view,
        "a copy of its output",
        copy,
    ))
}

fn view_of_larger_world(small: &World, large: &World, plan: &Plan) -> Result<Comparison> {
    let items = (plan.items / IN_VIEW) as usize;
    let ((near, mut seen), (far, mut seen_far)) = (camera(small, items)?, camera(large, items)?);
    let mut view = || small.view(near, 0.5, &mut seen);
    let [view, view_far] = plan.time([&mut view, &mut || large.view(far, 0.5, &mut seen_far)], 64);
    // The two squares hold nearly the same number of items, but not quite.
    let view_far = view_far * seen.len() as f64 / seen_far.len() as f64;
    Ok(Comparison::new("a view in a world ten times the size", view_far, "that view", view))
}

/// A save, a load and a snapshot, and then the other calls that read a whole world.
pub fn copies(world: &World, plan: &Plan) -> Result<[Comparison; 7]> {
    let (memory, mut copied) = (vec![1u8; world.memory_bytes()], vec![2; world.memory_bytes()]);
    let (mut file, mut saved, registry) = (Vec::new(), Vec::new(), Registry::default());
    world.save(&mut file);
    let (mut taken, mut reused) = (Snapshot::default(), Snapshot::default());
    world.snapshot(&mut taken);
    let (mut loaded, mut restored, mut chunks) = (None, world.clone(), Vec::new());
    restored.step_by(10);

    let [copy, save, load, snapshot, first_snapshot, restore, hash, summary] = plan.time(
        [
            &mut || black_box(&mut copied).copy_from_slice(black_box(&memory)),
            &mut || world.save(&mut saved),
            &mut || loaded = World::load(&file, &registry).ok(),
            &mut || world.snapshot(&mut reused),
            &mut || world.snapshot(black_box(&mut Snapshot::default())),
            &mut || restored.restore(&taken).expect("the snapshot has been taken"),
            &mut || _ = black_box(world.state_hash()),
            &mut || world.summarise(Rect::EVERYWHERE, &mut chunks),
        ],
        2,
    );
    let is_same = |other: &World| other.state_hash() == world.state_hash();
    ensure!(loaded.as_ref().is_some_and(is_same), "the save loads as another world");
    ensure!(is_same(&restored), "the snapshot restores another world");

    let rows = [
        ("save", save),
        ("load", load),
        ("snapshot", snapshot),
        ("snapshot into new memory", first_snapshot),
        ("restore", restore),
        ("state hash", hash),
        ("summary of the whole world", summary),
    ];
    Ok(rows.map(|(what, time)| Comparison::new(what, time, "a copy of the world's memory", copy)))
}

/// Each port has credit, and an empty belt on either side.
fn idle_ports(world: &World, plan: &Plan) -> Result<Comparison> {
    let port = Station::new(Port::new().with_credit(None, 10)).facing(East);
    let lay = |_, [before, at, after]: [Tile; 3]| {
        let belt = |tile| Command::build(tile, Belt::new(East));
        vec![belt(before), Command::build(at, port.clone()), belt(after)]
    };
    idlers("idle ports", world, lay, plan)
}

/// A third each have nothing to take, a full machine to drop in, and a jammed belt to drop on.
fn waiting_inserters(world: &World, plan: &Plan) -> Result<Comparison> {
    const ORE: Kind = Kind(0);
    let lay = |n, [before, at, after]: [Tile; 3]| {
        let (source, belt) = (Part::from(Source::new(East, ORE)), Part::from(Belt::new(East)));
        let (from, to, fill) = match n % 3 {
            0 => (belt, Sink::new().into(), None),
            1 => (source, Station::new(Storage::new(1)).stock(ORE, 1).into(), None),
            _ => (source, belt, Some(Fill::new(ORE).through(after).into())),
        };
        let inserter = Command::build(at, Inserter::new(East));
        [Command::Build(before, from), inserter, Command::Build(after, to)]
            .into_iter()
            .chain(fill)
            .collect()
    };
    idlers("waiting inserters", world, lay, plan)
}

/// A tick with and without parts that do nothing. `lay` builds the nth, on three tiles in a row.
fn idlers(
    parts: &str,
    world: &World,
    lay: impl Fn(i32, [Tile; 3]) -> Vec<Command>,
    plan: &Plan,
) -> Result<Comparison> {
    let idlers = plan.items / ITEMS_PER_IDLER;
    let what = format!("a tick with {} {parts}", count(idlers));
    let tiles = |n: i32| [0, 1, 2].map(|x| Tile::new(n % 100 * 4 + x, -20 - n / 100));
    let mut with = world.clone();
    with.apply(&(0..idlers as i32).flat_map(|n| lay(n, tiles(n))).collect::<Vec<_>>())?;
    let stocked = with.stats().created - world.stats().created;
    // Both are fresh copies, so that neither has its memory in better order.
    let [mut without, mut with] = [world, &with].map(World::clone);
    let tick_and_read = |world: &mut World, arrivals: &mut Vec<_>| {
        world.step();
        world.take_arrivals(arrivals);
    };
    let (mut some, mut others) = (Vec::new(), Vec::new());
    let [plain, idle] = plan.time(
        [&mut || tick_and_read(&mut without, &mut some), &mut || {
            tick_and_read(&mut with, &mut others)
        }],
        plan.share_of_ticks(4),
    );
    let (with, without) = (with.stats(), without.stats());
    let is_idle = (with.created - stocked, with.consumed) == (without.created, without.consumed);
    ensure!(is_idle, "in {what}, some of them moved an item");
    Ok(Comparison::new(what, idle, "a tick without", plain))
}
