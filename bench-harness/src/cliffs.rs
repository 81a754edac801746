//! Worlds in which an engine may be far slower than in their ordinary twins.

use anyhow::Result;
use beltwork::Direction::{East, South};
use beltwork::{
    Assembler, Belt, Command, Fill, Inserter, Kind, Part, PowerGroup, Sink, Source, Station, World,
};
use beltwork_scenarios::Factory;

use crate::extreme::{arm, line};

const GROUP: PowerGroup = PowerGroup(0);

fn built(batch: impl IntoIterator<Item = Command>) -> Result<World> {
    let mut world = World::new(Factory::config())?;
    world.apply(&batch.into_iter().collect::<Vec<_>>())?;
    Ok(world)
}

/// How a group's power level goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Supply {
    /// It is 1.
    Full,
    /// It stays at the mean of [`Supply::Changing`].
    Mean,
    /// It is drawn anew before every tick, from 0.5 to 1.
    Changing,
}

/// The `rows` factory on one power supply.
pub struct Brownout {
    world: World,
    supply: Supply,
    rng: fastrand::Rng,
}

impl Brownout {
    /// The supply powers the machines and inserters, and with `powers_belts` every other part too.
    ///
    /// # Errors
    /// If the factory cannot hold so many items.
    pub fn new(items: u64, powers_belts: bool, supply: Supply) -> Result<Self> {
        let mut world = Factory::Rows.generate(items)?.world().clone();
        let is_powered =
            |part: &Part| powers_belts || matches!(part, Part::Station(_) | Part::Inserter(_));
        let parts = world.parts().into_iter().filter(|(_, part)| is_powered(part));
        let joins = parts.map(|(tile, part)| Command::Reconfigure(tile, part.clone().power(GROUP)));
        let level = if supply == Supply::Full { 1.0 } else { 0.75 };
        world.apply(&joins.chain([Command::SetPower(GROUP, level)]).collect::<Vec<_>>())?;
        Ok(Self { world, supply, rng: fastrand::Rng::with_seed(0xb0e7) })
    }

    /// Sets the level if it changes, and runs a tick.
    pub fn step(&mut self) {
        if self.supply == Supply::Changing {
            let level = 0.5 + self.rng.f64() / 2.0;
            self.world.apply(&[Command::SetPower(GROUP, level)]).expect("the level is in range");
        }
        self.world.step();
    }
}

/// A square of small sites, `pitch` tiles from one to the next, which must be at least 12. Each is
/// a belt of 10 tiles from a source to a sink. With `has_machine`, an assembler takes from it and
/// fills a second belt.
///
/// # Errors
/// If they do not fit in a world.
pub fn sites(count: i32, pitch: i32, has_machine: bool) -> Result<World> {
    let (ore, coal, plate) = (Kind(0), Kind(1), Kind(2));
    let site = |n: i32| {
        let (west, north) = (n % count.isqrt() * pitch, n / count.isqrt() * pitch);
        let build = move |x, y, part: Part| Command::Build((west + x, north + y).into(), part);
        let belt_to_sink = move |from, y| {
            let belts = (from..11).map(move |x| build(x, y, Belt::new(East).into()));
            belts.chain([build(11, y, Sink::new().into())])
        };
        // The delays put the sites out of step.
        let source = Source::cycling(East, [ore, coal]).delay(f64::from(n % 97) / 60.0);
        let mut commands: Vec<_> = belt_to_sink(1, 0).chain([build(0, 0, source.into())]).collect();
        if has_machine {
            let furnace = Station::new(Assembler::new(1.6).needs(ore, 1).makes(plate, 1));
            commands.extend([1, 3].map(|y| build(5, y, Inserter::new(South).rate(2.4).into())));
            commands.extend(belt_to_sink(5, 4).chain([build(5, 2, furnace.into())]));
        }
        commands
    };
    built((0..count).flat_map(site))
}

/// One chain from a source to a sink, which starts a quarter full.
#[derive(Clone, Copy, Debug)]
pub enum LongChain {
    /// It is nothing but belt of one speed.
    Plain,
    /// Every ten tiles have three inserters, which load it and unload it by turns.
    Inserters,
    /// Its tiles have two speeds by turns.
    Speeds,
}

impl LongChain {
    /// A world with such a chain, which runs east from the origin.
    ///
    /// # Errors
    /// If it does not fit in a world.
    pub fn world(self, tiles: i32) -> Result<World> {
        let belt = |x| match self {
            Self::Speeds if x % 2 == 1 => Belt::new(East).speed(3.75),
            _ => Belt::new(East),
        };
        let inserters = if matches!(self, Self::Inserters) { tiles * 3 / 10 } else { 0 };
        let arms = (0..inserters).flat_map(|n| arm(n * 10 / 3, n % 2 == 0));
        built(line(tiles, belt).chain(arms).chain([Fill::new(Kind(0)).pitch(1.0).into()]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changing_level_does_about_the_work_of_its_mean_and_less_than_full_power() {
        for powers_belts in [false, true] {
            let supplies = [Supply::Full, Supply::Mean, Supply::Changing];
            let [full, mean, changing] = supplies.map(|supply| {
                let mut brownout = Brownout::new(10_000, powers_belts, supply).unwrap();
                assert!(brownout.world.stats().live > 9000);
                (0..1200).for_each(|_| brownout.step());
                brownout.world.stats().consumed
            });
            let is_as_meant = changing.abs_diff(mean) < mean / 20 && mean < full * 9 / 10;
            assert!(is_as_meant, "{full}, {mean} and {changing} items are consumed");
        }
    }

    #[test]
    fn at_full_power_a_brownout_does_the_work_of_plain_rows() {
        let mut plain = Factory::Rows.generate(10_000).unwrap().world().clone();
        plain.step_by(600);
        for powers_belts in [false, true] {
            let mut brownout = Brownout::new(10_000, powers_belts, Supply::Full).unwrap();
            (0..600).for_each(|_| brownout.step());
            assert_eq!(brownout.world.stats(), plain.stats());
        }
    }

    #[test]
    fn sites_do_the_same_work_however_far_apart_they_are() {
        let run = |pitch, has_machine| {
            let mut world = sites(20, pitch, has_machine).unwrap();
            world.step_by(1000);
            let plates = world.delivered((11, 4)).unwrap_or_default();
            (world.stats(), plates.iter().any(|&(_, count)| count > 3))
        };
        for has_machine in [false, true] {
            let (stats, makes_plates) = run(12, has_machine);
            assert!(stats.consumed > 1000 && makes_plates == has_machine, "{stats:?}");
            assert_eq!(run(1000, has_machine).0, stats);
        }
    }

    #[test]
    fn a_long_chain_is_one_chain_with_its_share_of_inserters() {
        for (sort, inserters) in
            [(LongChain::Plain, 0), (LongChain::Inserters, 300), (LongChain::Speeds, 0)]
        {
            let world = sort.world(1000).unwrap();
            let found = world.parts().iter().filter(|it| matches!(it.1, Part::Inserter(_))).count();
            assert_eq!((world.stats().chains, world.stats().live, found), (1, 1000, inserters));
        }
    }
}
