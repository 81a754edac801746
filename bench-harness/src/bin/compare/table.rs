//! Tables, which print as Markdown and keep their numbers for JSON.

use std::fmt;

use beltwork_bench::Timing;
use beltwork_scenarios::Factory;
use serde::Serialize;

#[derive(Serialize)]
pub struct Table {
    title: &'static str,
    caption: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell {
    Blank,
    Text(String),
    Count(u64),
    Number(f64),
    Timing(Timing),
    Ratio {
        ratio: f64,
        time: f64,
        base: f64,
    },
    /// A figure, and how many times a smaller world's it is.
    Growth(f64, f64),
}

/// Two things that were timed in one race, each with its mean microseconds.
pub struct Comparison {
    pub what: (String, f64),
    pub against: (String, f64),
}

impl Comparison {
    pub fn new(what: impl Into<String>, time: f64, against: impl Into<String>, base: f64) -> Self {
        Self { what: (what.into(), time), against: (against.into(), base) }
    }
}

impl Table {
    pub fn of_comparisons(title: &'static str, rows: impl IntoIterator<Item = Comparison>) -> Self {
        let columns = ["what", "µs", "against", "µs", "ratio"];
        let mut table = Self::new(title, "Mean microseconds on one thread.", columns);
        table.rows.extend(rows.into_iter().map(|Comparison { what, against }| {
            let ratio = what.1 / against.1;
            vec![what.0.into(), what.1.into(), against.0.into(), against.1.into(), ratio.into()]
        }));
        table
    }

    pub fn new<'a>(
        title: &'static str,
        caption: impl Into<String>,
        columns: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let columns = columns.into_iter().map(str::to_owned).collect();
        Self { title, caption: caption.into(), columns, rows: Vec::new() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "### {}\n\n{}\n", self.title, self.caption)?;
        writeln!(f, "| {} |", self.columns.join(" | "))?;
        for column in 0..self.columns.len() {
            let is_text = self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)));
            f.write_str(if is_text { "|---" } else { "|--:" })?;
        }
        f.write_str("|")?;
        self.rows.iter().try_for_each(|row| {
            f.write_str("\n|")?;
            row.iter().try_for_each(|cell| write!(f, " {cell} |"))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Blank => Ok(()),
            Self::Text(ref text) => f.write_str(text),
            Self::Count(n) => f.write_str(&count(n)),
            Self::Number(n) => f.write_str(&figure(n)),
            Self::Timing(Timing { mean, p99 }) => write!(f, "{} ({})", figure(mean), figure(p99)),
            Self::Growth(n, times) => write!(f, "{} ({times:.1}×)", figure(n)),
            Self::Ratio { ratio, time, base } => {
                write!(f, "{} ({} ÷ {})", figure(ratio), figure(time), figure(base))
            }
        }
    }
}

macro_rules! cells_from {
    ($($from:ty => $make:expr,)*) => {$(
        impl From<$from> for Cell {
            fn from(value: $from) -> Self {
                $make(value)
            }
        }
    )*};
}

cells_from! {
    String => Self::Text,
    &str => |text: &str| Self::Text(text.to_owned()),
    Factory => |factory| Self::Text(format!("`{factory}`")),
    u64 => Self::Count,
    f64 => Self::Number,
    Timing => Self::Timing,
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

/// With commas between the thousands.
pub fn count(n: u64) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", count(n / 1000), n % 1000) }
}

/// To about three digits, which is more than the noise allows.
pub fn figure(n: f64) -> String {
    match n.abs() {
        ..0.1 => format!("{n:.3}"),
        ..10.0 => format!("{n:.2}"),
        ..100.0 => format!("{n:.1}"),
        _ if n > 0.0 => count(n.round() as u64),
        _ => format!("{n:.0}"),
    }
}

#[cfg(test)]
#[test]
fn a_table_prints_as_markdown_and_keeps_its_numbers_in_json() {
    let mut table = Table::new("Title", "Caption.", ["a", "b", "c"]);
    let timing = Timing { mean: 1.234, p99: 1002.6 };
    table.rows.push(vec![Factory::Lines.into(), timing.into(), Cell::Blank]);
    let markdown = "| a | b | c |\n|---|--:|--:|\n| `lines` | 1.23 (1,003) |  |";
    assert_eq!(table.to_string(), format!("### Title\n\nCaption.\n\n{markdown}"));
    let json = r#"[["`lines`",{"mean":1.234,"p99":1002.6},null]]"#;
    assert_eq!(serde_json::to_string(&table.rows).unwrap(), json);
}
