//! One edit on a long chain, against one on a short chain.
//!
//! An engine may leave some of an edit's work to the next tick, so that tick counts too. But a long
//! chain's tick costs more than a short one's with no edit at all, so a steady tick is taken off.
//! The work differs from tick to tick, so that is the same tick of a twin, which is edited after
//! it.

use anyhow::Result;
use beltwork::{Command, World};
use beltwork_bench::cliffs::LongChain;
use beltwork_bench::microseconds;

use crate::plan::Plan;
use crate::table::{Cell, Table, count};

const SHORT_TILES: i32 = 100;

/// It is even, so that a block leaves the chain whole.
const EDITS_PER_BLOCK: usize = 16;

pub fn table(plan: &Plan) -> Result<Table> {
    let tiles = plan.items / 10;
    let mut table = Table::new(
        "One edit on a long chain",
        "Mean microseconds on one thread. The cost is the edit and the tick after it, less a \
         steady tick.",
        ["chain", "tiles", "edit", "tick after", "steady tick", "cost", "cost ÷ the short chain's"],
    );
    for (sort, name) in [
        (LongChain::Plain, "plain".to_owned()),
        (LongChain::Inserters, format!("inserters, {} on the long one", count(tiles * 3 / 10))),
        (LongChain::Speeds, "speeds that alternate each tile".to_owned()),
    ] {
        let mut chains = [Chain::new(sort, SHORT_TILES)?, Chain::new(sort, tiles as i32)?];
        for chain in &mut chains {
            chain.worlds.iter_mut().for_each(|world| plan.warm_up(|| world.step()));
        }
        let mut means = [[0.0; 3]; 2];
        // As in a race, the two take turns, and the first block is not counted.
        for block in 0..=plan.blocks {
            for (chain, means) in chains.iter_mut().zip(&mut means) {
                let edits = plan.one.install(|| [(); EDITS_PER_BLOCK].map(|()| chain.edit()));
                for times in edits.into_iter().filter(|_| block > 0) {
                    let share = |time| time / (plan.blocks * EDITS_PER_BLOCK) as f64;
                    means.iter_mut().zip(times).for_each(|(mean, time)| *mean += share(time));
                }
            }
        }
        let costs = means.map(|[edit, after, steady]| edit + after - steady);
        for (index, chain) in chains.iter().enumerate() {
            let mut cells = vec![name.clone().into(), (chain.tiles as u64).into()];
            cells.extend(means[index].into_iter().chain([costs[index]]).map(Cell::from));
            cells.push((index > 0).then(|| costs[index] / costs[0]).into());
            table.rows.push(cells);
        }
    }
    Ok(table)
}

struct Chain {
    /// The one whose edits are timed, and its twin.
    worlds: [World; 2],
    tiles: i32,
    cuts: i32,
    /// What mends the last cut, if it is still open.
    mend: Option<Vec<Command>>,
}

impl Chain {
    fn new(sort: LongChain, tiles: i32) -> Result<Self> {
        Ok(Self { worlds: [sort.world(tiles)?, sort.world(tiles)?], tiles, cuts: 0, mend: None })
    }

    /// Removes a tile from the middle half of the chain, or puts the last one back. Returns the
    /// microseconds of that, of the tick after it, and of the same tick in the twin.
    fn edit(&mut self) -> [f64; 3] {
        let [world, twin] = &mut self.worlds;
        // A tick apiece, so that each is in cache when it is timed.
        twin.step();
        let steady = microseconds(|| twin.step());
        world.step();
        let mend = self.mend.take();
        let is_cut = mend.is_none();
        self.cuts += i32::from(is_cut);
        // A prime stride scatters the cuts.
        let x = self.tiles / 4 + (self.cuts % 10_000 * 7919) % (self.tiles / 2);
        let batch = mend.unwrap_or_else(|| vec![Command::Remove((x, 0).into())]);
        let edit = microseconds(|| {
            let applied = world.apply(&batch).expect("the tile is in range");
            self.mend = is_cut.then_some(applied.inverse);
        });
        let after = microseconds(|| world.step());
        twin.apply(&batch).expect("the tile is in range");
        [edit, after, steady]
    }
}
