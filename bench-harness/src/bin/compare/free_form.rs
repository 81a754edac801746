//! The free-form twin of `mesh` beside the grid's: its tick, its memory, a view and edits.

use anyhow::{Result, ensure};
use beltwork::Bounds;
use beltwork::free::{Command, Handle, World};
use beltwork_bench::free_twin;
use beltwork_bench::workload::{IN_VIEW, camera};
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::{Cell, Table, count};

/// What is timed, what it is held against, and the two figures.
type Row = (String, &'static str, f64, f64);

/// An edit of a belt, which also gets a handle that is not in use.
type Edit = fn(Handle, Handle) -> Command;

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut table = Table::new(
        "Free-form worlds",
        "Ratios on one thread, and in brackets the microseconds or bytes that are divided.",
        ["what", "against", "polylines", "splines"],
    );
    for (straight, curved) in rows(false, plan)?.into_iter().zip(rows(true, plan)?) {
        let ratios = [&straight, &curved].map(|&(.., time, base)| Cell::Ratio {
            ratio: time / base,
            time,
            base,
        });
        table.rows.push(
            [straight.0.into(), straight.1.to_owned().into()].into_iter().chain(ratios).collect(),
        );
    }
    report.table(table);
    Ok(())
}

fn rows(is_curved: bool, plan: &Plan) -> Result<Vec<Row>> {
    let mut scenario = Factory::Mesh.generate(plan.items)?;
    let grid = scenario.world_mut();
    let mut free = free_twin(grid, is_curved)?;
    let mut large = free_twin(Factory::Mesh.generate(4 * plan.items)?.world(), is_curved)?;
    plan.warm_up(|| {
        grid.step();
        free.step();
        large.step();
    });
    let [base, time] = plan.time([&mut || grid.step(), &mut || free.step()], plan.ticks);
    let [one, other] = [grid.stats(), free.stats()].map(|it| (it.consumed, it.live));
    ensure!(one == other, "the free-form twin has delivered other items");
    let mut rows = vec![("a tick".to_owned(), "the grid's", time, base)];
    let [bytes, base] =
        [free.memory_bytes(), grid.memory_bytes()].map(|it| it as f64 / one.1 as f64);
    rows.push(("memory an item".to_owned(), "the grid's", bytes, base));

    let (square, mut seen) = camera(grid, (plan.items / IN_VIEW) as usize)?;
    let [x0, y0, x1, y1] = square.edges();
    let (bounds, (mut near, mut far)) =
        (Bounds::new([x0, y0, -1.0], [x1, y1, 1.0])?, (Vec::new(), Vec::new()));
    let [base, view, view_of_large] = plan.time(
        [
            &mut || grid.view(square, 0.5, &mut seen),
            &mut || free.view(bounds, 0.5, &mut near),
            &mut || large.view(bounds, 0.5, &mut far),
        ],
        64,
    );
    // The boxes hold nearly the same number of items as the square, but not quite.
    let [view, view_of_large] = [(view, near), (view_of_large, far)]
        .map(|(time, it)| time * seen.len() as f64 / it.len() as f64);
    rows.push((
        format!("a view of {} items", count(plan.items / IN_VIEW)),
        "the grid's",
        view,
        base,
    ));
    rows.push((
        "that view, in a world four times the size".to_owned(),
        "the grid's",
        view_of_large,
        base,
    ));

    let edits: [(&str, Edit); 2] = [
        ("cutting a belt", |belt, rest| Command::Cut(belt, 1.0, rest)),
        ("removing a belt", |belt, _| Command::Remove(belt)),
    ];
    for (what, edit) in edits {
        let [mut small, mut large] =
            [&mut free, &mut large].map(|world| edit_and_undo(world, edit));
        let [base, time] = plan.time([&mut small, &mut large], 64);
        rows.push((
            format!("{what} and undoing that, in the larger world"),
            "the smaller",
            time,
            base,
        ));
    }
    Ok(rows)
}

/// Makes an edit and undoes it, at another belt each time.
fn edit_and_undo(world: &mut World, edit: Edit) -> impl FnMut() + Send {
    let belts = Vec::from_iter(world.handles().filter(|&it| world.part(it).is_none()));
    let mut scattered = (0..).map(move |nth| belts[nth * 7919 % belts.len()]);
    move || {
        let command = edit(scattered.next().expect("it never ends"), world.unused_handle());
        let applied = world.apply(&[command]).expect("every belt is over two tiles long");
        world.apply(&applied.inverse).expect("an inverse is a good batch");
    }
}
