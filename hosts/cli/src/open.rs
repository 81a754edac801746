//! Opening a world, whatever it comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use beltwork::{World, free};
use beltwork_scenarios::{AnyScenario, Basis, Blueprint, Blueprints, Factory};

use crate::args::{BlueprintArgs, FactoryArgs, WorldOptions};
use crate::blueprints::{self, STREAM, counted};
use crate::progress::Progress;

/// Enough of a file to tell its sort.
const START_BYTES: u64 = Blueprints::START_BYTES as u64;

/// What a file or a stream has turned out to hold.
pub(crate) enum Opened {
    World(AnyScenario),
    Blueprint(Blueprints),
}

/// Opens a scenario file, a save, a blueprint or a generated factory. A blueprint's warnings go to
/// standard error.
///
/// # Errors
/// If it is none of these, or an option does not suit it.
pub fn open(world: &Path, options: &WorldOptions) -> Result<AnyScenario> {
    match read_with(world, options)? {
        Opened::World(scenario) => Ok(scenario),
        Opened::Blueprint(file) => {
            let (blueprint, from) = chosen(&file, world, options)?;
            import(&blueprint, &from)
        }
    }
}

pub(crate) fn import(blueprint: &Blueprint, from: &BlueprintArgs) -> Result<AnyScenario> {
    let import = blueprint.import()?;
    blueprints::warn(from, &import.omissions);
    let guesses = import.supplies.iter().filter(|it| it.basis == Basis::Guessed).count();
    if guesses > 0 {
        let (name, guesses) = (blueprints::name(from), counted(guesses, "input is", "inputs are"));
        crate::tell(
            "warning",
            format_args!("{name}: {guesses} guessed; `beltwork measure` says which"),
        );
    }
    Ok(import.scenario.into())
}

/// The blueprint that the options choose from a file.
pub(crate) fn chosen(
    file: &Blueprints,
    world: &Path,
    options: &WorldOptions,
) -> Result<(Box<Blueprint>, BlueprintArgs)> {
    let from = BlueprintArgs { blueprint: world.to_owned(), page: options.page.clone() };
    Ok((blueprints::choose_from(file, &from, &options.factory)?.one(&from)?, from))
}

/// As [`read`], and refuses the options that do not suit what it finds.
pub(crate) fn read_with(world: &Path, options: &WorldOptions) -> Result<Opened> {
    let name = input_name(world);
    let check = || {
        ensure!(
            options.page.is_none(),
            "{name}: only a blueprint book has pages; leave out --page"
        );
        ensure!(
            options.factory == FactoryArgs::default(),
            "{name}: only a blueprint takes --research, --belt-stack, --feed, --drain and --data"
        );
        Ok(())
    };
    // A factory may take long to generate.
    if is_factory(world) {
        check()?;
    }
    let opened = read(world, options.items)?;
    matches!(opened, Opened::World(_)).then(check).transpose()?;
    Ok(opened)
}

/// Generates a factory, or reads a file or standard input. It reads only once, so a pipe serves
/// too.
pub(crate) fn read(world: &Path, items: Option<u64>) -> Result<Opened> {
    let (name, is_stream) = (input_name(world), world == Path::new(STREAM));
    if is_factory(world) || !(is_stream || world.exists()) {
        let mut progress = Progress::new("building", "items");
        let update = |placed, items| progress.update(placed, items, Instant::now());
        return Ok(Opened::World(AnyScenario::load(world, items, update)?));
    }
    ensure!(items.is_none(), "{name}: only a generated factory can be scaled; leave out --items");
    let (mut start, unreadable) = (Vec::new(), || format!("{name}: cannot be read"));
    let mut stream: Box<dyn Read> = match is_stream {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(world).with_context(unreadable)?),
    };
    stream.by_ref().take(START_BYTES).read_to_end(&mut start).with_context(unreadable)?;
    let whole = start.as_slice().chain(stream);
    Ok(match Blueprints::is_blueprint(&start) {
        true => Opened::Blueprint(Blueprints::read(&name, whole)?),
        false => Opened::World(AnyScenario::read(&name, whole)?),
    })
}

/// What messages call a file that is read.
pub(crate) fn input_name(path: &Path) -> String {
    if path == Path::new(STREAM) {
        "standard input".to_owned()
    } else {
        crate::terminal::name(path)
    }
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

/// The first bytes of a file. A pipe is not looked into, as opening it a second time could
/// wait for ever.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).ok();
    }
    start
}

pub fn warn(scenario: &mut AnyScenario) {
    crate::either!(scenario, it => it.take_warnings())
        .iter()
        .for_each(|warning| crate::tell("warning", warning));
}
