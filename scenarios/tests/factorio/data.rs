//! Reading a dump of the game's data.

use beltwork_scenarios::GameData;
use serde_json::{Value, json};

use crate::factorio::works::{Works, assert_near, endless};

/// A small mod, with a press that has productivity of its own and burns oil cakes.
fn dump() -> Value {
    let size = json!([[-1.2, -1.2], [1.2, 1.2]]);
    json!({
        "quality": { "normal": { "level": 0 } },
        "item": {
            "seed": { "stack_size": 50 },
            "cake": { "stack_size": 50, "fuel_value": "2MJ", "fuel_category": "oily" },
        },
        "recipe": { "press": {
            "category": "pressing",
            "energy_required": 2,
            "ingredients": [{ "type": "item", "name": "seed", "amount": 3 }, { "type": "fluid", "name": "water", "amount": 9 }],
            "results": [{ "type": "item", "name": "meal", "amount_min": 1, "amount_max": 3, "probability": 0.5 }],
        } },
        "assembling-machine": { "press": {
            "collision_box": size,
            "crafting_speed": 4,
            "crafting_categories": ["pressing"],
            "effect_receiver": { "base_effect": { "productivity": 0.5 } },
            "energy_usage": "500kW",
            "energy_source": { "type": "burner", "fuel_categories": ["oily"] },
        } },
        "inserter": { "fast-inserter": { "rotation_speed": 0.1, "pickup_position": [0, -1], "insert_position": { "x": 0, "y": 1.2 } } },
        "container": { "wooden-chest": { "inventory_size": 16 } },
        "infinity-container": { "infinity-chest": {} },
        "font": {},
        "sound": [],
    })
}

fn parse(contents: &[u8]) -> Result<GameData, String> {
    GameData::parse("dump.json", contents).map_err(|it| it.to_string())
}

#[test]
fn a_mods_machine_runs_by_the_figures_of_its_dump() {
    let press = json!({ "name": "press", "recipe": "press" });
    let mut works =
        Works::new("....... 1→.0.→# ....... ...↑... ...#...", &[press, endless("seed")]);
    works.options.data = Some(parse(dump().to_string().as_bytes()).unwrap());
    assert_eq!(works.inputs(), ["0,1=seed", "3,4=cake"]);
    let items = works.measure().items;
    assert_near(items["meal"].made, 3.0, 0.01);
    assert_near(items["seed"].used, 6.0, 0.01);
    assert_near(items["cake"].used, 0.25, 0.02);
}

#[test]
fn the_forms_of_1_1_and_2_1_give_the_same_recipe() {
    let table = |recipe: Value| {
        let dump = json!({ "item": {}, "recipe": { "r": recipe } });
        parse(dump.to_string().as_bytes()).unwrap()
    };
    let newest = table(json!({
        "categories": ["crafting"],
        "ingredients": [{ "name": "a", "amount": 2 }],
        "results": [{ "name": "b", "amount": 6, "shared_probability": { "min": 0.5, "max": 1 } }],
    }));
    let oldest = json!({ "ingredients": [["a", 2]], "result": "b", "result_count": 3 });
    assert_eq!(table(json!({ "normal": oldest, "expensive": { "result": "c" } })), newest);
}

#[test]
fn a_dump_may_be_saved_in_any_usual_way() {
    let text = serde_json::to_string_pretty(&dump()).unwrap();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), wide] {
        assert_eq!(parse(&saved), parse(text.as_bytes()));
    }
}

#[test]
fn a_damaged_dump_is_refused_with_the_place() {
    let whole = dump().to_string();
    let changed = |pointer: &str, value: Value| {
        let mut dump = dump();
        *dump.pointer_mut(pointer).unwrap() = value;
        dump.to_string()
    };
    let crowded =
        format!(r#"{{"recipe":{{}},"item":{{{}"":{{}}}}}}"#, r#""a":{},"#.repeat(200_000));
    for (contents, expected) in [
        (String::new(), "empty or cut short"),
        (whole[..whole.len() / 2].to_owned(), "empty or cut short"),
        ("0eNqrVkrKKU0tKMrMK1Gyqq6tBQA".to_owned(), "this is no game data"),
        (r#"{ "blueprint": {} }"#.to_owned(), "--dump-data"),
        (
            changed("/assembling-machine/press/crafting_speed", json!("fast")),
            "at `press`, `crafting_speed` cannot be",
        ),
        (
            changed("/assembling-machine/press/crafting_speed", json!(-1)),
            "`crafting_speed` cannot be",
        ),
        (
            changed("/assembling-machine/press/energy_usage", json!("5éW")),
            "`energy_usage` cannot be",
        ),
        (changed("/assembling-machine/press/collision_box/0/0", json!(null)), "is no box"),
        (changed("/recipe/press/ingredients/0", json!({})), "an ingredient has no name"),
        (changed("/recipe/press", json!(7)), "it is no table"),
        (crowded, "may have 200000 entries"),
    ] {
        let message = parse(contents.as_bytes()).unwrap_err();
        assert!(message.starts_with("dump.json: ") && message.contains(expected), "{message}");
    }
}

#[test]
fn an_oversized_dump_is_refused_unread() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("oversized-dump.json");
    std::fs::File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    let message = GameData::open(&path).unwrap_err().to_string();
    std::fs::remove_file(path).unwrap();
    assert!(message.ends_with("game data may take 256 MiB"), "{message}");
}
