//! `beltwork import`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use beltwork_scenarios::{Import, Origin};

use crate::Written;
use crate::args::ImportArgs;
use crate::blueprints::{self, Chosen, STREAM, counted};
use crate::destination::Destination;

pub fn import(ImportArgs { from, output, factory }: &ImportArgs) -> Result<Written> {
    let (blueprint, output) = match (blueprints::choose(from, factory)?, output) {
        (Chosen::Blueprint(blueprint), Some(output)) => (blueprint, output),
        (Chosen::Blueprint(_), None) => {
            bail!("name the scenario to write with -o FILE, or print it with -o -")
        }
        (Chosen::Book(pages), Some(_)) => return Err(blueprints::page_needed(from, &pages)),
        (Chosen::Book(pages), None) => {
            return Ok(crate::print(|out| blueprints::write_pages(out, &pages)));
        }
    };
    let destination = (output != Path::new(STREAM))
        .then(|| Destination::for_import(output, &from.blueprint))
        .transpose()
        .context("-o")?;
    let import = blueprint.import()?;
    blueprints::warn(from, &import.omissions);
    if import.inputs.is_empty() && import.supplies.is_empty() {
        let name = blueprints::name(from);
        crate::tell("warning", format_args!("{name}: it has no open input, so nothing will move"));
    }

    let title = blueprints::title(from, &blueprint);
    Ok(match destination {
        Some(destination) => {
            destination.replace(import.text.as_bytes()).context("-o").and_then(|()| {
                let title = format!("{title} is now {}", crate::terminal::name(output));
                crate::print(|out| write_summary(out, &title, &import))
            })
        }
        None => {
            write_summary(&mut io::stderr(), &title, &import).ok();
            crate::print(|out| out.write_all(import.text.as_bytes()))
        }
    })
}

fn write_summary(out: &mut impl Write, title: &str, import: &Import) -> io::Result<()> {
    let off_belts = import.supplies.iter().filter(|it| it.origin != Origin::Belt).count();
    let inputs = counted(import.inputs.len() + off_belts, "input", "inputs");
    let outputs = counted(import.outputs.len().max(import.drains.len()), "output", "outputs");
    writeln!(out, "{title}: {inputs}, {outputs}")?;
    crate::supplies::write(out, import)?;
    blueprints::write_counts(out, "Simulated", &import.simulated)?;
    blueprints::write_omissions(out, &import.omissions)
}
