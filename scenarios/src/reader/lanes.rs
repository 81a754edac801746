//! Keys that have no effect with the scenario's number of lanes.

use beltwork::{Config, Join};

use super::value::{Fields, Value};
use crate::error::Error;

/// A warning for each such key, in a scenario that has been read without an error. `parts` is the
/// key of the table that describes its parts.
pub(super) fn warnings(
    scenario: &Fields,
    parts: &str,
    config: &Config,
) -> Result<Vec<String>, Error> {
    let mut idle = Vec::from_iter(idle_key(scenario, config));
    for entry in scenario.optional(parts, Value::entries)?.unwrap_or_default() {
        idle.extend(idle_key(&entry.fields("a legend entry")?, config));
    }
    idle.sort_by_key(|(key, _)| key.key_at);
    Ok(idle.into_iter().map(|(key, why)| key.key_error(why).to_string()).collect())
}

fn idle_key<'a>(fields: &Fields<'a>, config: &Config) -> Option<(Value<'a>, &'static str)> {
    if config.lanes == 1 {
        let lane = fields.get("lane").map(|it| (it, "`lane` has no effect without `lanes = 2`"));
        lane.or_else(|| {
            Some((fields.get("first_lane")?, "`first_lane` has no effect without `lanes = 2`"))
        })
    } else {
        let fair = fields.get("join").filter(|join| join.join() == Ok(Join::Fair))?;
        Some((fair, "two lanes always side-load; use a splitter to merge fairly"))
    }
}
