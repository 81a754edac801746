//! Strings, books and what is wrong with them.

use beltwork_scenarios::{Blueprints, Contents};
use serde_json::{Value, json};

use crate::factorio::drawing::{blueprint, entities, map_of, pack, sheet, string};

fn refusal(contents: &str) -> String {
    let file = Blueprints::parse("test", contents.as_bytes());
    file.and_then(|it| it.blueprint(&[])?.import()).unwrap_err().to_string()
}

fn book(label: &str, pages: Vec<Value>) -> Value {
    json!({ "blueprint_book": { "label": label, "blueprints": pages } })
}

fn belt_at(x: &str) -> String {
    format!(r#"{{ "name": "transport-belt", "position": {{ "x": {x}, "y": 0 }} }}"#)
}

#[test]
fn a_blueprint_reads_the_same_however_it_was_saved() {
    let root = sheet(entities(">>v ..>"));
    let (plain, json) = (string(&root), serde_json::to_string_pretty(&root).unwrap());
    let lines: Vec<_> = plain.as_bytes().chunks(20).map(|it| str::from_utf8(it).unwrap()).collect();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for contents in [
        plain.clone().into_bytes(),
        lines.join("\r\n  ").into_bytes(),
        format!("\u{feff}\n{plain}\n").into_bytes(),
        format!("```\n{plain}\n```").into_bytes(),
        format!("Belts: {plain}").into_bytes(),
        format!("{{WIP}} belts\n{}\n{plain}", "They turn a corner. ".repeat(200)).into_bytes(),
        format!("My belts\n{json}").into_bytes(),
        plain.trim_end_matches('=').into(),
        json.clone().into_bytes(),
        format!("```json\n{json}\n```").into_bytes(),
        json.replace("562949953421312", "5.62949953421312e14").into_bytes(),
        utf16(&plain, u16::to_le_bytes),
        utf16(&json, u16::to_be_bytes),
    ] {
        assert!(Blueprints::is_blueprint(&contents));
        let file = Blueprints::parse("test", &contents).unwrap();
        assert_eq!(map_of(&file.blueprint(&[]).unwrap().import().unwrap()), "A>>v. ...>a");
    }
}

#[test]
fn a_scenario_that_quotes_a_blueprint_is_not_taken_for_one() {
    let plain = string(&sheet(entities(">>")));
    for start in [format!("# From: {plain}"), "at = [\n{ \"tick\" = 1, take = [0, 0] }]".into()] {
        assert!(!Blueprints::is_blueprint(format!("{start}\nmap = '>'").as_bytes()), "{start}");
    }
}

#[test]
fn a_string_cut_anywhere_is_said_to_be_cut_short() {
    let whole = string(&sheet(entities(">>S> ..S>")));
    for length in 1..whole.trim_end_matches('=').len() {
        let message = refusal(&whole[..length]);
        assert!(message.contains("cut short"), "at {length}: {message}");
    }
}

#[test]
fn what_is_no_blueprint_is_refused_with_the_reason() {
    let good = string(&sheet(entities(">")));
    let listing = |list: &str| format!(r#"{{ "blueprint": {{ "entities": [{list}] }} }}"#);
    for (contents, expected) in [
        (String::new(), "this is empty"),
        (good.chars().flat_map(|it| [it, '\0']).collect(), "UTF-16 with no byte-order mark"),
        ("<html>".to_owned(), "starts with `<html>`"),
        ("0 items".to_owned(), "does not unpack"),
        (good.replacen('A', "?", 1) + "?", "has `?` in it"),
        (format!("{good}\n{good}"), "one string to a file"),
        (pack(b"[1, 2"), "no blueprint"),
        (pack(b"{}"), "has no `blueprint`"),
        (string(&json!({ "upgrade_planner": {} })), "an upgrade planner"),
        (string(&json!({ "deconstruction_planner": {} })), "a deconstruction planner"),
        (r#"{"blueprint_book":{"blueprints":["#.repeat(10_000), "nested too deep"),
        (pack(&vec![b' '; (64 << 20) + 1]), "more than 64 MiB"),
        (pack(&vec![b' '; (4 << 20) + 1]), "more than 100 times its size"),
        (listing(r#"{ "name": "splitter" }"#), "entity 1 cannot be read: missing field `position`"),
        (listing(&belt_at("1e999")), "entity 1 cannot be read: number out of range"),
        (listing(&belt_at("null")), "entity 1 cannot be read"),
        (listing(&belt_at("NaN")), "line 1, column"),
        (listing(&belt_at("1e30")), "beyond coordinate"),
        (listing(&[belt_at("-9e8"), belt_at("9e8")].join(",")), "the limit is 5000000 tiles"),
    ] {
        let message = refusal(&contents);
        assert!(message.contains(expected), "{expected:?} is not in {message:?}");
    }
}

#[test]
fn books_may_be_nested_as_deep_as_the_message_says() {
    let nested = |depth| (0..depth).fold(sheet(entities(">")), |page, _| book("", vec![page]));
    let file = Blueprints::parse("test", string(&nested(41)).as_bytes()).unwrap();
    assert_eq!(file.blueprint(&[0; 41]).unwrap().import().unwrap().inputs.len(), 1);
    assert!(refusal(&string(&nested(42))).ends_with("the limit is 41"));
}

#[test]
fn pages_count_from_zero_in_the_order_of_the_file() {
    let mut first = sheet(entities(">>M"));
    first["index"] = json!(7);
    let broken = json!({ "blueprint": { "entities": 3 } });
    let inner = book("inner", vec![json!({ "upgrade_planner": {} }), broken, sheet(entities("v"))]);
    let file = Blueprints::parse("test", string(&book("", vec![first, inner])).as_bytes()).unwrap();

    let pages = file.pages(&[]).unwrap();
    let listed: Vec<_> = pages.iter().map(|it| (it.number(), it.contents)).collect();
    let expected = [
        ("0", Contents::Blueprint { entities: 3, belts: 2 }),
        ("1", Contents::Book(3)),
        ("1/0", Contents::UpgradePlanner),
        ("1/1", Contents::Unreadable),
        ("1/2", Contents::Blueprint { entities: 1, belts: 1 }),
    ];
    assert_eq!(listed, expected.map(|(number, contents)| (number.to_owned(), contents)));
    assert_eq!(pages[1].label.as_deref(), Some("inner"));
    assert_eq!(map_of(&file.blueprint(&[1, 2]).unwrap().import().unwrap()), "A v a");

    for (path, expected) in [
        (&[2][..], "test: this book's pages run from 0 to 1, so there is no page 2"),
        (&[0, 0], "test, page 0: this is no book, so there is no page 0/0"),
        (&[1], "test, page 1: this is a book; choose one of its pages"),
        (&[1, 0], "test, page 1/0: this is an upgrade planner, and no blueprint"),
    ] {
        assert_eq!(file.blueprint(path).unwrap_err().to_string(), expected);
    }
}

#[test]
fn labels_and_names_stay_text() {
    let hostile = "a\"'''\\\n[legend]\r\u{1b}[2J\u{0}\u{7f}\u{202e}é";
    let mut all = entities(">S> .S>");
    all[1]["filter"] = json!({ "name": hostile });
    all.push(json!({ "name": format!("{hostile}belt"), "position": { "x": 9, "y": 9 } }));
    let mut root = sheet(all);
    root["blueprint"]["label"] = json!(hostile);

    let import = blueprint(&root).import().unwrap();
    assert!(!import.text.contains(|it: char| it == '\u{202e}' || it.is_control() && it != '\n'));
    assert_eq!(import.text.matches("\n[legend]").count(), 1);
    assert_eq!(import.scenario.name_of(beltwork::Kind(1)), hostile);
}

#[test]
fn a_blueprint_without_belts_is_an_empty_world() {
    for root in [json!({ "blueprint": {} }), json!({ "blueprint": { "entities": {} } })] {
        assert_eq!(blueprint(&root).import().unwrap().scenario.world().stats().chains, 0);
    }
}
