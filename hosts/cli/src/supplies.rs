//! Telling a player which inputs and outputs a blueprint was given, and what else was assumed.

use std::io::{self, Write};

use beltwork::Tile;
use beltwork_scenarios::{Basis, Import, Origin, Supply};

use crate::blueprints::{counted, shown};

/// How many inputs, and outputs, are listed. Guesses come first.
const MOST: usize = 40;

pub fn write(out: &mut impl Write, import: &Import) -> io::Result<()> {
    let mut supplies: Vec<_> = import.supplies.iter().collect();
    supplies.sort_by_key(|it| it.basis != Basis::Guessed);
    let inputs = supplies.iter().map(|it| (it.tile, format!("{}  ({})", items(it), reason(it))));
    write_list(out, "Inputs", inputs)?;
    let outputs = import.drains.iter().map(|it| (it.tile, shown(&it.items.join(", "))));
    write_list(out, "Outputs", outputs)?;
    if !import.omissions.assumed.is_empty() {
        writeln!(out, "\nAssumed")?;
    }
    import.omissions.assumed.iter().try_for_each(|line| writeln!(out, "  {line}"))
}

fn write_list(
    out: &mut impl Write,
    title: &str,
    rows: impl ExactSizeIterator<Item = (Tile, String)>,
) -> io::Result<()> {
    let count = rows.len();
    let rows: Vec<_> =
        rows.take(MOST).map(|(it, text)| (format!("[{}, {}]", it.x, it.y), text)).collect();
    let Some(width) = rows.iter().map(|it| it.0.len()).max() else { return Ok(()) };
    writeln!(out, "\n{title}")?;
    rows.iter().try_for_each(|(tile, text)| writeln!(out, "  {tile:width$}  {text}"))?;
    if count > MOST {
        writeln!(out, "  and {} more, which `measure --json` lists", count - MOST)?;
    }
    Ok(())
}

fn items(supply: &Supply) -> String {
    let all = || shown(&supply.cargo().replace(',', ", "));
    match (supply.origin, &supply.items[..]) {
        (Origin::Belt, [left, right]) if left != right => {
            let lane = |item: &Option<String>, side| {
                item.as_ref().map(|it| format!("{} on the {side}", shown(it)))
            };
            [lane(left, "left"), lane(right, "right")]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", ")
        }
        (Origin::Chest, _) => format!("{}, from a chest that never runs out", all()),
        (Origin::Drills(count), _) => {
            format!("{}, from {}", all(), counted(count, "drill", "drills"))
        }
        _ => all(),
    }
}

fn reason(supply: &Supply) -> String {
    match (supply.basis, supply.origin) {
        (Basis::Given, _) => "as given".to_owned(),
        (Basis::Label, Origin::Chest) => "as it is set".to_owned(),
        (Basis::Label, _) => "as labelled".to_owned(),
        (Basis::Needed, _) => "as the machines need".to_owned(),
        _ => {
            let Tile { x, y } = supply.tile;
            format!(
                "a guess; to settle it, use --feed {x},{y}={} or other items",
                shown(&supply.cargo())
            )
        }
    }
}
