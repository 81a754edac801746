//! Opening a world, whatever it comes from.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use beltwork::{World, free};
use beltwork_scenarios::{AnyScenario, Basis, Blueprint, Factory};

use crate::args::{BlueprintArgs, FactoryArgs, WorldOptions};
use crate::blueprints::{self, counted};
use crate::progress::Progress;

/// Opens a scenario file, a save, a blueprint or a generated factory. A blueprint's warnings go to
/// standard error.
///
/// # Errors
/// If it is none of these, or an option does not suit it.
pub fn open(world: &Path, options: &WorldOptions) -> Result<AnyScenario> {
    let Some((blueprint, from)) = open_blueprint(world, options)? else {
        return Ok(load(world, options.items)?);
    };
    let import = blueprint.import()?;
    blueprints::warn(&from, &import.omissions);
    let guesses = import.supplies.iter().filter(|it| it.basis == Basis::Guessed).count();
    if guesses > 0 {
        let (name, guesses) = (blueprints::name(&from), counted(guesses, "input is", "inputs are"));
        crate::tell(
            "warning",
            format_args!("{name}: {guesses} guessed; `beltwork measure` says which"),
        );
    }
    Ok(import.scenario.into())
}

/// `None` if it is some other world, which the options suit.
pub(crate) fn open_blueprint(
    world: &Path,
    options: &WorldOptions,
) -> Result<Option<(Box<Blueprint>, BlueprintArgs)>> {
    let name = crate::terminal::name(world);
    if is_factory(world) || !blueprints::is_blueprint(world) {
        // That it cannot be opened at all is the more useful message.
        let is_there = is_factory(world) || world.exists();
        ensure!(
            options.page.is_none() || !is_there,
            "{name}: only a blueprint book has pages; leave out --page"
        );
        ensure!(
            options.factory == FactoryArgs::default() || !is_there,
            "{name}: only a blueprint takes --research, --belt-stack, --feed, --drain and --data"
        );
        return Ok(None);
    }
    ensure!(
        options.items.is_none(),
        "{name}: only a generated factory can be scaled; leave out --items"
    );
    let from = BlueprintArgs { blueprint: world.to_owned(), page: options.page.clone() };
    Ok(Some((blueprints::one(&from, &options.factory)?, from)))
}

/// Whether it names a generated factory, which goes before any file of that name.
pub fn is_factory(world: &Path) -> bool {
    world.to_string_lossy().parse::<Factory>().is_ok()
}

/// Whether it is a file that starts as a save does.
pub fn is_save(path: &Path) -> bool {
    let start = start_of(path);
    World::is_save(&start) || free::World::is_save(&start)
}

/// Enough of a file to tell its sort. A pipe is not looked into, as opening it a second time could
/// wait for ever.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).ok();
    }
    start
}

/// [`AnyScenario::load`], with a progress bar.
pub fn load(world: &Path, items: Option<u64>) -> Result<AnyScenario, beltwork_scenarios::Error> {
    let mut progress = Progress::new("building", "items");
    AnyScenario::load(world, items, |placed, items| progress.update(placed, items, Instant::now()))
}

pub fn warn(scenario: &mut AnyScenario) {
    crate::either!(scenario, it => it.take_warnings())
        .iter()
        .for_each(|warning| crate::tell("warning", warning));
}
