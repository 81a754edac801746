//! Scenario files and blueprints that ask for much more than their own size.

use beltwork_scenarios::{Blueprints, Scenario};

use crate::Alone;

#[track_caller]
fn assert_refused(file: &str, expected: &str) {
    let message = Scenario::parse("a", file.as_bytes()).unwrap_err().to_string();
    assert!(message.contains(expected), "{expected:?} is not in {message:?}");
}

fn events(event: &str, count: usize) -> String {
    format!("at = [{}]", format!("{{ tick = 1, {event} }},").repeat(count))
}

#[test]
fn a_small_map_cannot_have_room_for_a_vast_number_of_items() {
    let alone = Alone::wait();
    let map = format!("{}\n", ">".repeat(200)).repeat(200);
    let file = format!("fill = 'ore'\nlanes = 2\nitems_per_tile = 256\nmap = '''\n{map}'''");
    let tunnel = "legend.U = { part = 'tunnel-in', facing = 'east', reach = 64 }";
    let builds = events("build = [0, 0], as = 'U'", 1000);
    let later = format!("map = ''\nitems_per_tile = 256\n{tunnel}\n{builds}");
    for file in [file.replace("fill = 'ore'", ""), file, later] {
        alone.within(32, || assert_refused(&file, "have room for too many items"));
    }
}

#[test]
fn a_long_list_counts_for_each_of_its_copies() {
    let alone = Alone::wait();
    let items = "'a',".repeat(10_000);
    let legend = format!("legend.A = {{ part = 'source', facing = 'east', item = [{items}] }}");
    for uses in [
        format!("map = '{}'", "A".repeat(10_000)),
        format!("map = ''\n{}", events("build = [0, 0], as = 'A'", 10_000)),
    ] {
        alone.within(100, || assert_refused(&format!("{legend}\n{uses}"), "built too often"));
    }
}

#[test]
fn events_are_limited_in_number_and_in_the_tiles_that_they_change() {
    let alone = Alone::wait();
    let start = "map = ''\nlegend.Z = { part = 'sink', size = [256, 256] }\n";
    let (build, rotate) = ("build = [0, 0], as = 'Z'", "{ tick = 2, rotate = [0, 0] },");
    let turned = events(build, 1).replace("},", &format!("}},{}", rotate.repeat(100)));
    for events in [events(build, 100), turned] {
        alone.within(4, || assert_refused(&format!("{start}{events}"), "1000000 tiles in all"));
    }
    assert_refused(&format!("{start}{}", events("take = [0, 0]", 100_001)), "100000 events");
}

#[test]
fn an_event_does_not_empty_a_vast_store() {
    let alone = Alone::wait();
    let start = "map = 'C'\nlegend.C = { part = 'storage', capacity = 1e7, stock = { a = 1e7 } }";
    for event in ["take = [0, 0]", "remove = [0, 0]", "build = [0, 0], as = '>'"] {
        let file = format!("{start}\n{}", events(event, 1));
        let mut scenario = Scenario::parse("a", file.as_bytes()).unwrap();
        alone.within(1, || scenario.step());
        assert!(scenario.take_warnings()[0].ends_with("out of machines; the limit is 1000000"));
        assert_eq!(scenario.world().stats().live, 10_000_000);
    }
}

#[test]
fn events_do_not_empty_large_stores_without_end() {
    let _alone = Alone::wait();
    let start = "map = 'C'\nlegend.C = { part = 'storage', capacity = 1e6, stock = { a = 1e6 } }";
    let file = format!("{start}\n{}", events("build = [0, 0], as = 'C'", 2000));
    let mut scenario = Scenario::parse("a", file.as_bytes()).unwrap();
    scenario.step();
    assert_eq!(scenario.world().stats().removed, 10_000_000);
    assert!(scenario.take_warnings()[0].ends_with("for all events together is 10000000"));
}

#[test]
fn a_tree_of_toml_is_measured_before_it_is_built() {
    let alone = Alone::wait();
    let keys: String = (0..10_000).map(|key| format!("{key}{} = 1\n", ".a".repeat(50))).collect();
    for tables in [keys, format!("at = [{}]", "{a={a={a=1}}},".repeat(70_000))] {
        alone.within(64, || assert_refused(&tables, "at most 200000 tables and dots in keys"));
    }
    let lists = format!("at = [{}]", "[[[[0]]]],".repeat(80_000));
    alone.within(64, || assert_refused(&lists, "at most 300000 lists"));
    let list = format!("at = [{}]", "0,".repeat(8_000_000));
    alone.within(320, || assert_refused(&list, "at most 5000000 words and signs"));
}

#[test]
fn maps_legends_and_names_have_limits() {
    let _alone = Alone::wait();
    assert_refused(&format!("map = '{}'", ">".repeat(5_000_001)), "at most 5000000 characters");
    assert_refused(&format!("map = ''\nfill = '{}'", "x".repeat(1025)), "at most 1024 bytes");
    let legend: String = (0..=65_536).map(|key| format!("{key} = 0\n")).collect();
    assert_refused(&format!("map = ''\n[legend]\n{legend}"), "at most 65536 entries");
    assert_refused(&format!("map = {}", "[".repeat(100_000)), "at most 80 lists and tables");
    assert_refused(&format!("{}a = 1", "a.".repeat(100_000)), "not valid TOML");
}

#[test]
fn no_setting_takes_a_number_that_is_negative_infinite_or_none() {
    let _alone = Alone::wait();
    let parts = [
        "'belt', facing = 'east', speed = @",
        "'source', facing = 'east', item = 'a', rate = @",
        "'source', facing = 'east', item = 'a', count = @",
        "'source', facing = 'east', item = 'a', delay = @",
        "'sink', size = [1, @]",
        "'machine', facing = 'east', transforms = { wait = @ }",
        "'machine', facing = 'east', transforms = { sell = @ }",
        "'storage', capacity = @",
        "'storage', capacity = 1, stock = { a = @ }",
        "'assembler', makes = { a = 1 }, seconds = @",
        "'assembler', makes = { a = @ }, seconds = 1",
        "'inserter', facing = 'east', rate = @",
        "'tunnel-in', facing = 'east', reach = @",
    ];
    let parts = parts.map(|part| format!("legend.A = {{ part = {part} }}"));
    let settings = ["tick_rate = @\nspeed = 0.5", "items_per_tile = @", "speed = @", "lanes = @"]
        .map(String::from);
    for line in parts.into_iter().chain(settings).chain(["at = { tick = @, take = [0, 0] }".into()])
    {
        let file = |number| format!("map = ''\n{}", line.replace('@', number));
        assert!(Scenario::parse("a", file("1").as_bytes()).is_ok(), "{line}");
        for number in ["nan", "inf", "-inf", "-1", "1e300", "99999999999999999999999"] {
            assert_refused(&file(number), "a:2:");
        }
    }
}

#[test]
fn a_column_far_along_a_line_is_counted_in_characters() {
    let _alone = Alone::wait();
    let file = format!("# é\nmap = '{}?'", "→>".repeat(1000));
    assert_refused(&file, "a:2:2008: `?` is not in the legend");
}

#[test]
fn a_blueprints_bulky_settings_take_no_more_memory_than_their_text() {
    let alone = Alone::wait();
    let import = |key: &str| {
        let entity = format!(
            r#"{{ "name": "splitter", "position": {{ "x": 0, "y": 0 }}, "{key}": [{}0] }}"#,
            "0,".repeat(1 << 20)
        );
        let file = format!(r#"{{ "blueprint": {{ "entities": [{entity}] }} }}"#);
        alone.within(8, || Blueprints::parse("a", file.as_bytes())?.blueprint(&[])?.import())
    };
    let omissions = import("control_behavior").unwrap().omissions;
    assert_eq!(omissions.approximated["splitter: circuit condition counts as true"], 1);
    assert!(import("filter").unwrap_err().to_string().contains("`filter` is too long"));
}

#[test]
fn a_blueprint_has_limits_on_its_entities_and_a_book_on_its_pages() {
    let alone = Alone::wait();
    for (file, expected) in [
        (
            format!(r#"{{"blueprint":{{"entities":[{}0]}}}}"#, "0,".repeat(2_000_000)),
            "most 2000000",
        ),
        (
            format!(r#"{{"blueprint_book":{{"blueprints":[{}{{}}]}}}}"#, "{},".repeat(100_000)),
            "pages",
        ),
    ] {
        let read = || Blueprints::parse("a", file.as_bytes())?.blueprint(&[]);
        let message = alone.within(16, read).unwrap_err().to_string();
        assert!(message.contains("at most") && message.contains(expected), "{message}");
    }
}
