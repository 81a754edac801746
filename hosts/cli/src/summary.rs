//! A report, for people to read.

use std::io::{self, Write};

use indicatif::{HumanBytes, HumanCount};

use crate::report::{Report, TickTimes};
use crate::terminal::escaped;

/// How many sinks are listed. A save with no names has a label for every sink.
const MOST_SINKS: usize = 40;

pub fn write(out: &mut impl Write, world: &str, report: &Report) -> io::Result<()> {
    let Report { tick, items, tick_us: TickTimes { mean, p99, .. }, .. } = report;
    let seconds = *tick as f64 / f64::from(report.tick_rate);
    let ticks = if *tick == 1 { "tick" } else { "ticks" };
    write!(out, "{world}: {} {ticks}, {} s of game time", HumanCount(*tick), figure(seconds))?;
    if report.ticks_run < *tick {
        write!(out, ", continued from tick {}", HumanCount(tick - report.ticks_run))?;
    }
    writeln!(out, "\n")?;

    let mut row = |name: &str, value: String| writeln!(out, "  {name:<12}{value}");
    row("items", HumanCount(items.live).to_string())?;
    row("chains", HumanCount(report.chains).to_string())?;
    row("connectors", HumanCount(report.connectors).to_string())?;
    if items.removed > 0 {
        row("removed", format!("{} items, by edits", HumanCount(items.removed)))?;
    }
    if report.sold > 0 {
        row("sold", format!("for {} in all", HumanCount(report.sold)))?;
    }
    if *tick > 0 {
        let counts = report.sinks.values().flat_map(|counts| counts.values().copied());
        let delivered = counts.fold(0, u64::saturating_add);
        let rate = figure(delivered as f64 / seconds);
        row(
            "deliveries",
            format!("{rate} a second of game time, {} in all", HumanCount(delivered)),
        )?;
        for (sink, counts) in
            report.sinks.iter().take(MOST_SINKS).filter(|_| report.sinks.len() > 1)
        {
            let count = |(item, &n): (&String, _)| format!("{} {}", HumanCount(n), escaped(item));
            let counts: Vec<String> = counts.iter().map(count).collect();
            let counts = if counts.is_empty() { "nothing".to_owned() } else { counts.join(", ") };
            row("", format!("sink {}: {counts}", escaped(sink)))?;
        }
        if report.sinks.len() > MOST_SINKS {
            let more = HumanCount((report.sinks.len() - MOST_SINKS) as u64);
            row("", format!("and {more} more, which --json lists"))?;
        }
    }
    if report.ticks_run > 0 {
        row(
            "tick",
            format!("{} µs mean, {} µs at the 99th percentile", figure(*mean), figure(*p99)),
        )?;
        let real_time = 1e6 / f64::from(report.tick_rate) / mean.max(1e-3);
        row("speed", format!("{}× real time", figure(real_time)))?;
    }
    let mut memory = HumanBytes(report.memory_bytes as u64).to_string();
    if items.live > 0 {
        memory +=
            &format!(", {} bytes an item", figure(report.memory_bytes as f64 / items.live as f64));
    }
    row("memory", memory)?;
    row("kernel", report.kernel.clone())?;
    row("threads", threads(report))?;
    row("hash", report.hash.clone())?;

    if let Some(visible) = &report.visible {
        row("visible", HumanCount(visible.len() as u64).to_string())?;
        for item in visible {
            let z = item.z.map(|z| format!(", {z:.3}")).unwrap_or_default();
            row("", format!("{:.3}, {:.3}{z}  {}", item.x, item.y, escaped(&item.item)))?;
        }
    }
    Ok(())
}

fn threads(report: &Report) -> String {
    match (report.threads, report.parallel_ticks) {
        (1, _) => "1".to_owned(),
        (threads, 0) => format!("1 of {threads}, as no tick had work to share out"),
        (threads, ticks) => format!("{threads}, in {} of the ticks", HumanCount(ticks)),
    }
}

/// To three significant digits, or from 100 up to a whole number.
fn figure(value: f64) -> String {
    if value >= 100.0 || value.fract() == 0.0 {
        return HumanCount(value.round() as u64).to_string();
    }
    let decimals = (2.0 - value.log10().floor()) as usize;
    format!("{value:.decimals$}")
}
