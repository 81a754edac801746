//! What the names in `pins.txt` stand for.

use anyhow::Result;
use beltwork_scenarios::{Factory, Scenario};

use crate::depot;
use crate::play::Case;

/// Compiled in, since wasm has no files.
const FILES: [(&str, &str); 10] = [
    ("awkward-numbers", include_str!("../scenarios/awkward-numbers.toml")),
    ("edges", include_str!("../scenarios/edges.toml")),
    ("instant-inserters", include_str!("../scenarios/instant-inserters.toml")),
    ("stacks", include_str!("../scenarios/stacks.toml")),
    ("floors", include_str!("../../../scenarios/files/floors.toml")),
    ("gear-works", include_str!("../../../scenarios/files/gear-works.toml")),
    ("lumber-mill", include_str!("../../../scenarios/files/lumber-mill.toml")),
    ("roadworks", include_str!("../../../scenarios/files/roadworks.toml")),
    ("sorter", include_str!("../../../scenarios/files/sorter.toml")),
    ("sushi", include_str!("../../../scenarios/files/sushi.toml")),
];

/// Enough for a generated factory to have several shards, and to fill whole blocks of timers.
const FACTORY_ITEMS: u64 = 40_000;

impl Case {
    /// Builds a scenario on this platform, from its text or its generator. So its speeds and rates
    /// are parsed here, and rounded here.
    ///
    /// # Errors
    /// If none has this name.
    pub fn named(name: &str) -> Result<Self> {
        let scenario = match (name, FILES.iter().find(|(file, _)| *file == name)) {
            (_, Some((_, text))) => Scenario::parse(name, text.as_bytes())?,
            ("depot", None) => return depot::case(1),
            ("two-lane-depot", None) => return depot::case(2),
            (_, None) => name.parse::<Factory>()?.generate(FACTORY_ITEMS)?,
        };
        Ok(Self { start: scenario.world().clone(), log: scenario.pending_log() })
    }
}
