//! A balancer's verdicts and flows, for people to read.

use std::io::{self, Write};

use beltwork_scenarios::{Balance, Port, Trial, Verdict};
use indicatif::HumanCount;

use crate::blueprints::{self, counted};

pub fn write(out: &mut impl Write, title: &str, balance: &Balance) -> io::Result<()> {
    let Balance { inputs, outputs, all, .. } = balance;
    let [belts_in, belts_out] = balance.belts();
    let belts_in = counted(belts_in, "input", "inputs");
    writeln!(out, "{title}: {belts_in}, {}\n", counted(belts_out, "output", "outputs"))?;

    let scopes = [String::new(), String::new(), String::new(), scope(balance)];
    for (Verdict { name, against, .. }, scope) in balance.verdicts().into_iter().zip(scopes) {
        let verdict = name.replace('_', " ");
        let answer = against.map_or(format!("yes{scope}"), |(_, why)| format!("no: {why}"));
        writeln!(out, "  {verdict:<22}{answer}")?;
    }

    writeln!(out, "\nItems a second at each output, with all drained")?;
    let rows =
        inputs.iter().map(Port::to_string).zip(&balance.each_input).chain([("all".into(), all)]);
    table(out, "fed", outputs, rows.map(|(name, it)| (name, it, &it.carried[..])).collect())?;
    writeln!(out, "\nItems a second at each input, with all fed")?;
    let rows =
        outputs.iter().map(Port::to_string).zip(&balance.each_output).chain([("all".into(), all)]);
    table(out, "drained", inputs, rows.map(|(name, it)| (name, it, &it.drawn[..])).collect())?;
    blueprints::write_omissions(out, &balance.omissions)
}

fn scope(balance: &Balance) -> String {
    let run = HumanCount(balance.choices_run);
    match balance.choices {
        _ if !balance.is_sampled() => String::new(),
        all @ ..1e12 => format!(", in a sample of {run} of the {} choices", HumanCount(all as u64)),
        all => format!(", in a sample of {run} of the {all:.1e} choices"),
    }
}

fn table(
    out: &mut impl Write,
    corner: &str,
    columns: &[Port],
    rows: Vec<(String, &Trial, &[f64])>,
) -> io::Result<()> {
    let headings: Vec<_> =
        columns.iter().map(Port::to_string).chain(["total".to_owned()]).collect();
    let first = rows.iter().map(|(name, ..)| name.len()).fold(corner.len(), usize::max);
    let width = |heading: &String| heading.len().max("1000.00".len()) + 2;
    write!(out, "  {corner:first$}")?;
    headings.iter().try_for_each(|it| write!(out, "{it:>0$}", width(it)))?;
    writeln!(out)?;
    for (name, trial, flows) in rows {
        write!(out, "  {name:first$}")?;
        let cells = flows.iter().copied().chain([flows.iter().sum()]);
        cells.zip(&headings).try_for_each(|(flow, it)| write!(out, "{flow:>0$.2}", width(it)))?;
        writeln!(out, "{}", if trial.is_steady { "" } else { "  never steady" })?;
    }
    Ok(())
}
