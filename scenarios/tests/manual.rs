//! The examples in the manual's page on scenario files, and the tutorial's code and pictures.

use beltwork_scenarios::{AnyScenario, Scenario};

const SCENARIOS: &str = include_str!("../../docs/scenarios.md");
const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

fn blocks(page: &'static str, language: &str) -> Vec<&'static str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).map(str::trim).collect()
}

#[test]
fn each_file_delivers_to_all_its_sinks_with_no_warning() {
    let files = blocks(SCENARIOS, "toml");
    assert!(!files.is_empty());
    for file in files {
        let mut scenario = AnyScenario::parse("example.toml", file.as_bytes()).unwrap();
        (0..1200).for_each(|_| scenario.step());
        let (warnings, deliveries) = match scenario {
            AnyScenario::Grid(mut it) => (it.take_warnings(), it.deliveries()),
            AnyScenario::Free(mut it) => (it.take_warnings(), it.deliveries()),
        };
        assert_eq!(warnings, [""; 0]);
        assert!(!deliveries.is_empty() && deliveries.values().all(|it| !it.is_empty()), "{file}");
    }
}

#[test]
fn a_misspelt_key_gets_the_message_that_is_shown() {
    let file = blocks(SCENARIOS, "toml")[0].replacen("facing", "facng", 1);
    let error = Scenario::parse("mill.toml", file.as_bytes()).unwrap_err();
    let (message, shown) =
        (format!("error: {error}"), blocks(SCENARIOS, "text")[0].trim_end_matches('…'));
    assert!(message.starts_with(shown), "{message}");
}

/// The lines of some Rust, without indentation, blank lines or comments.
fn code_lines(code: &str) -> Vec<&str> {
    code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect()
}

/// The example runs as a doctest of `beltwork-tests`, so this has the page's code tested too.
#[test]
fn the_tutorials_steps_add_up_to_its_example() {
    let shown = blocks(TUTORIAL, "rust");
    let program = shown[0].replace("// The steps go here.", &shown[1..].join("\n"));
    assert_eq!(code_lines(&program), code_lines(include_str!("../../engine/examples/tutorial.rs")));
}

#[test]
fn each_tutorial_picture_is_of_the_world_that_the_code_above_it_builds() {
    let commands = blocks(TUTORIAL, "sh")[0];
    for command in commands.lines() {
        let words: Vec<_> = command.split(' ').collect();
        let ["beltwork", "render", file, "--ticks", ticks, .., "-o", picture] = words[..] else {
            panic!("this does not draw a scenario: {command}");
        };
        let path = format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"));
        let mut scenario = Scenario::open(path).unwrap();
        (0..ticks.parse::<u64>().unwrap()).for_each(|_| scenario.step());
        assert_eq!(scenario.take_warnings(), [""; 0]);

        let link = format!("]({})", picture.trim_start_matches("docs/"));
        let (above, _) = TUTORIAL.rsplit_once(&link).expect("the page shows the picture");
        let (_, last_check) = above.rsplit_once("state_hash(), 0x").expect("a hash is above it");
        let asserted = last_check.split_once(')').unwrap().0.replace('_', "");
        assert_eq!(format!("{:016x}", scenario.world().state_hash()), asserted, "{picture}");
    }
    for link in TUTORIAL.split("](images/").skip(1) {
        let picture = link.split_once(')').unwrap().0;
        assert!(commands.contains(picture), "no command draws {picture}");
    }
}
