//! What the commands for blueprints share: choosing a blueprint, and showing its author's words.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use beltwork_scenarios::{Blueprint, Blueprints, Contents, GameData, Omissions, Options, Page};
use indicatif::HumanCount;

use crate::args::{BlueprintArgs, FactoryArgs};
use crate::open::{input_name, start_of};

/// The name that stands for a standard stream.
pub const STREAM: &str = "-";

pub enum Chosen {
    Blueprint(Box<Blueprint>),
    Book(Vec<Page>),
}

impl Chosen {
    /// The blueprint, which must be no book.
    pub fn one(self, args: &BlueprintArgs) -> Result<Box<Blueprint>> {
        match self {
            Self::Blueprint(blueprint) => Ok(blueprint),
            Self::Book(pages) => Err(page_needed(args, &pages)),
        }
    }
}

pub fn one(args: &BlueprintArgs, factory: &FactoryArgs) -> Result<Box<Blueprint>> {
    choose(args, factory)?.one(args)
}

pub fn choose(args: &BlueprintArgs, factory: &FactoryArgs) -> Result<Chosen> {
    let path = &args.blueprint;
    let file = if path == Path::new(STREAM) {
        Blueprints::read(&name(args), io::stdin().lock())?
    } else if Blueprints::is_blueprint(path.as_os_str().as_encoded_bytes())
        && path.as_os_str().len() > 100
        && !path.exists()
    {
        bail!(
            "give the name of a file that holds the string, or - and the string on standard input"
        );
    } else {
        Blueprints::open(path)?
    };
    choose_from(&file, args, factory)
}

pub fn choose_from(
    file: &Blueprints,
    args: &BlueprintArgs,
    factory: &FactoryArgs,
) -> Result<Chosen> {
    let page = args.page.as_ref().map_or(&[][..], |it| &it.0);
    Ok(match file.pages(page) {
        Some(pages) => Chosen::Book(pages),
        None => Chosen::Blueprint(Box::new(file.blueprint_with(page, &options(factory)?)?)),
    })
}

fn options(
    FactoryArgs { research, belt_stack, feed, drain, data }: &FactoryArgs,
) -> Result<Options> {
    let mut options = Options::default();
    options.research = research.map_or(options.research, |it| it as u32);
    options.belt_stack = belt_stack.map_or(options.belt_stack, |it| it as u32);
    (options.feeds, options.drains) = (feed.clone(), drain.clone());
    options.data = data.as_ref().map(GameData::open).transpose()?;
    Ok(options)
}

pub fn is_blueprint(path: &Path) -> bool {
    Blueprints::is_blueprint(&start_of(path))
}

pub fn name(args: &BlueprintArgs) -> String {
    input_name(&args.blueprint)
}

/// The file, and the blueprint's label if it has one.
pub fn title(args: &BlueprintArgs, blueprint: &Blueprint) -> String {
    let label = blueprint.label().map(|label| format!(" ({})", shown(label)));
    name(args) + &label.unwrap_or_default()
}

/// The error for a book where a blueprint is needed, with its pages.
pub fn page_needed(args: &BlueprintArgs, pages: &[Page]) -> anyhow::Error {
    if pages.is_empty() {
        return anyhow::anyhow!("{}: this book is empty", name(args));
    }
    let mut list = Vec::new();
    write_pages(&mut list, pages).expect("a vector has room");
    let list = String::from_utf8_lossy(&list);
    anyhow::anyhow!(
        "{}: this is a book; choose a page with --page\n\n{}",
        name(args),
        list.trim_end()
    )
}

pub fn write_pages(out: &mut impl Write, pages: &[Page]) -> io::Result<()> {
    let row = |page: &Page| {
        let contents = match page.contents {
            Contents::Blueprint { entities, belts } => {
                format!(
                    "{}, {}",
                    counted(entities, "entity", "entities"),
                    counted(belts, "belt", "belts")
                )
            }
            Contents::Book(pages) => format!("book of {}", counted(pages, "page", "pages")),
            Contents::UpgradePlanner => "upgrade planner".to_owned(),
            Contents::DeconstructionPlanner => "deconstruction planner".to_owned(),
            Contents::Unreadable => "unreadable".to_owned(),
        };
        [page.number(), contents, page.label.as_deref().map(shown).unwrap_or_default()]
    };
    let heading = ["page", "contents", "label"].map(str::to_owned);
    let rows: Vec<_> = [heading].into_iter().chain(pages.iter().map(row)).collect();
    let [first, second] = [0, 1].map(|at| rows.iter().map(|it| it[at].len()).max().unwrap_or(0));
    rows.iter().try_for_each(|[number, contents, label]| {
        writeln!(out, "{}", format!("  {number:first$}  {contents:second$}  {label}").trim_end())
    })
}

pub fn write_omissions(out: &mut impl Write, omissions: &Omissions) -> io::Result<()> {
    write_counts(out, "Not simulated", &omissions.left_out)?;
    write_counts(out, "Approximated", &omissions.approximated)?;
    if omissions.shut_ends().next().is_some() {
        writeln!(out, "\nEnds left shut")?;
    }
    for (how, tiles) in omissions.shut_ends() {
        writeln!(out, "{:>9}  {how}", HumanCount(tiles.len() as u64).to_string())?;
        for row in tiles.chunks(6) {
            let row: Vec<_> = row.iter().map(|it| format!("[{}, {}]", it.x, it.y)).collect();
            writeln!(out, "{:13}{}", "", row.join(", "))?;
        }
    }
    Ok(())
}

/// The commonest first.
pub fn write_counts(
    out: &mut impl Write,
    title: &str,
    counts: &BTreeMap<String, u64>,
) -> io::Result<()> {
    if counts.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{title}")?;
    let mut counts: Vec<_> = counts.iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().try_for_each(|(name, &count)| {
        writeln!(out, "{:>9}  {}", HumanCount(count).to_string(), shown(name))
    })
}

pub fn warn(args: &BlueprintArgs, omissions: &Omissions) {
    for warning in &omissions.warnings {
        crate::tell("warning", format_args!("{}: {warning}", name(args)));
    }
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count as u64), if count == 1 { one } else { many })
}

/// Someone's own text, cut to a line and escaped.
pub fn shown(text: &str) -> String {
    const MOST: usize = 100;
    let start: String = text.chars().take(MOST).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    crate::terminal::escaped(&start) + rest
}
