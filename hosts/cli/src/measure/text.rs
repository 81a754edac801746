//! A measurement, for a player to read.

use std::io::{self, Write};

use beltwork_scenarios::{Bottleneck, Cause, Measurement, Rates};
use indicatif::HumanCount;

use crate::blueprints::{self, counted, shown};
use crate::supplies;

/// How many causes are listed, and how many recipes for each. The JSON has all.
const MOST_CAUSES: usize = 12;
const MOST_RECIPES: usize = 4;

pub fn write(
    out: &mut impl Write,
    title: &str,
    measurement: &Measurement,
    seconds: f64,
) -> io::Result<()> {
    let game_seconds = measurement.game_seconds();
    writeln!(
        out,
        "{title}: {} after {}, run at {} times real time",
        if measurement.is_steady { "steady" } else { "not steady" },
        counted((game_seconds / 60.0).round() as usize, "minute", "minutes"),
        HumanCount((game_seconds / seconds) as u64),
    )?;
    write_rates(out, measurement)?;
    write_causes(out, measurement)?;
    supplies::write(out, &measurement.import)?;
    blueprints::write_omissions(out, &measurement.import.omissions)
}

/// The products come first, then what is made and used inside, and then what is brought in.
fn write_rates(out: &mut impl Write, measurement: &Measurement) -> io::Result<()> {
    if measurement.items.is_empty() {
        return writeln!(out, "\nNo item moves.");
    }
    let mut items: Vec<_> = measurement.items.iter().map(|(name, it)| (shown(name), it)).collect();
    items.sort_by_key(|(_, it)| (it.could_make == 0.0, it.could_use > 0.0));
    const HEADING: &str = "Items a second";
    let width =
        items.iter().map(|it| it.0.chars().count() + 2).max().unwrap_or(0).max(HEADING.len());
    let row = |out: &mut dyn Write, name: &str, cells: [String; 6]| {
        let cells: String = cells.iter().map(|it| format!("{it:>11}")).collect();
        writeln!(out, "{name:width$}{}", cells.trim_end())
    };
    writeln!(out)?;
    row(out, HEADING, ["made", "could make", "used", "could use", "in", "out"].map(str::to_owned))?;
    for (name, &Rates { made, could_make, used, could_use, supplied, delivered, .. }) in items {
        let cell = |(value, bound): (f64, f64)| match value {
            _ if value == 0.0 && bound == 0.0 => String::new(),
            _ if value > 0.0 && value < 0.1 => format!("{value:.4}"),
            _ => format!("{value:.2}"),
        };
        let cells = [
            (made, could_make),
            (could_make, 0.0),
            (used, could_use),
            (could_use, 0.0),
            (supplied, 0.0),
            (delivered, 0.0),
        ];
        row(out, &format!("  {name}"), cells.map(cell))?;
    }
    Ok(())
}

fn write_causes(out: &mut impl Write, measurement: &Measurement) -> io::Result<()> {
    if measurement.machines.is_empty() {
        return writeln!(out, "\nIt has no machines that make anything.");
    }
    let (spare, faults): (Vec<_>, Vec<_>) =
        measurement.causes.iter().partition(|it| it.bottleneck == Bottleneck::Surplus);
    match faults.is_empty() {
        true => writeln!(out, "\nNothing holds it back.")?,
        false => writeln!(out, "\nWhat holds it back, worst first")?,
    }
    for (number, cause) in (1..=MOST_CAUSES).zip(&faults) {
        writeln!(out, "{number:>4}. {cause}\n      {}", loss(cause))?;
    }
    if faults.len() > MOST_CAUSES {
        writeln!(out, "      and {} more, which --json lists", faults.len() - MOST_CAUSES)?;
    }
    if !spare.is_empty() {
        let items: Vec<_> = spare.iter().map(|it| shown(&it.item)).collect();
        writeln!(out, "\nIt could make more than it uses of: {}", items.join(", "))?;
    }
    Ok(())
}

fn loss(Cause { idle_machines, recipes, .. }: &Cause) -> String {
    let named: Vec<_> = recipes.iter().take(MOST_RECIPES).map(|it| shown(it)).collect();
    let rest = if recipes.len() > MOST_RECIPES { " and others" } else { "" };
    format!("costs the work of {idle_machines:.1} machines for {}{rest}", named.join(", "))
}
