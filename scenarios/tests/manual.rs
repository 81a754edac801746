//! The examples in the manual's page on scenario files.

use beltwork_scenarios::Scenario;

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = include_str!("../../docs/scenarios.md").split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).map(str::trim).collect()
}

#[test]
fn each_file_delivers_to_all_its_sinks_with_no_warning() {
    let files = blocks("toml");
    assert!(!files.is_empty());
    for file in files {
        let mut scenario = Scenario::parse("example.toml", file.as_bytes()).unwrap();
        (0..1200).for_each(|_| scenario.step());
        assert_eq!(scenario.take_warnings(), [""; 0]);
        let deliveries = scenario.deliveries();
        assert!(!deliveries.is_empty() && deliveries.values().all(|it| !it.is_empty()), "{file}");
    }
}

#[test]
fn a_misspelt_key_gets_the_message_that_is_shown() {
    let file = blocks("toml")[0].replacen("facing", "facng", 1);
    let error = Scenario::parse("mill.toml", file.as_bytes()).unwrap_err();
    let (message, shown) = (format!("error: {error}"), blocks("text")[0].trim_end_matches('…'));
    assert!(message.starts_with(shown), "{message}");
}
