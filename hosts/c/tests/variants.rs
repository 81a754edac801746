//! All that the engine can hand back has a form in C. Its enums are `#[non_exhaustive]`, so the
//! compiler cannot say so, and the listing of its API is held against this crate's source.

use std::fs;
use std::path::Path;

const LISTING: &str = include_str!("../../../tests/api/beltwork.txt");
const HEADER: &str = include_str!("../include/beltwork.h");

/// Any new error has a status that stands for the rest, a figure or a phase is copied as a number,
/// and a part is found by its keyword.
const UNCONVERTED: [&str; 5] = ["LoadError", "Problem", "Figure", "ArmPhase", "Part"];

fn source_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_in(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

fn source() -> String {
    source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

fn listed(prefix: &str) -> Vec<&'static str> {
    let rests = Vec::from_iter(LISTING.lines().filter_map(|line| line.strip_prefix(prefix)));
    assert!(!rests.is_empty(), "the listing has no line that starts with {prefix:?}");
    rests
}

/// Such as `Part::Belt`, and for a field of a variant, `Happening::Sold::price`.
fn paths(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
    words.map(|word| word.trim_end_matches(':')).filter(|word| word.contains("::"))
}

/// The paths that are turned into C: by the pattern of a match's arm, or by a table of codes.
fn converted(source: &str) -> Vec<&str> {
    let patterns = source.lines().filter_map(|line| Some(line.split_once(" => ")?.0));
    let tables = source.split("\ncodes!(").skip(1).filter_map(|rest| rest.split("});").next());
    patterns.chain(tables).flat_map(paths).collect()
}

#[test]
fn every_variant_and_topic_is_converted() {
    let mut owners = listed("#[non_exhaustive] pub enum ");
    owners.retain(|owner| !UNCONVERTED.contains(owner));
    let variants = LISTING.lines().filter_map(|line| {
        let declared = line.trim_start_matches("#[non_exhaustive] ").strip_prefix("pub ")?;
        let (owner, _) = declared.split_once("::")?;
        let path = paths(declared).next().filter(|path| path.matches("::").count() == 1)?;
        (owners.contains(&owner) || owner == "const Topics").then_some(path)
    });

    let source = source();
    let known = [converted(&source), vec!["Topics::ALL", "Topics::NONE"]].concat();
    let (found, missing): (Vec<_>, Vec<_>) = variants.partition(|path| known.contains(path));
    assert!(missing.is_empty(), "these have no form in C: {missing:?}");
    assert!(found.len() >= 59, "the listing was not read: {}", found.len());
}

#[test]
fn every_figure_and_phase_has_its_number() {
    let header = HEADER.replace('_', "");
    for owner in ["Figure", "ArmPhase"] {
        for variant in listed(&format!("pub {owner}::")) {
            let constant = format!("BW{owner}{}\n", variant.replace(" = ", " ")).to_uppercase();
            assert!(header.contains(&format!("#define {constant}")), "C lacks {owner}::{variant}");
        }
    }
}

#[test]
fn every_built_in_machine_is_described() {
    let source = source();
    for machine in listed("impl Machine for ") {
        assert!(source.contains(&format!("part.machine::<{machine}>")), "C lacks {machine}");
    }
}

#[test]
fn every_sort_of_part_has_a_type() {
    let source = source();
    assert!(beltwork::Part::BLANKS.len() >= listed("pub Part::").len());
    for (keyword, blank) in beltwork::Part::BLANKS {
        assert_eq!(blank().keyword(), *keyword);
        assert!(source.contains(&format!(", \"{keyword}\"),")), "C lacks {keyword}");
    }
}
