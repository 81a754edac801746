//! Prints a built-in table of Factorio's figures. `scenarios/data/README.md` has the whole method.
//!
//! ```sh
//! cargo run --example game_table -- BASE_DUMP [EXPANSION_DUMP]
//! ```

use beltwork_scenarios::GameData;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut dumps = std::env::args_os().skip(1).map(GameData::open);
    let base = dumps.next().ok_or("usage: game_table BASE_DUMP [EXPANSION_DUMP]")??;
    print!("{}", base.to_table(dumps.next().transpose()?.as_ref()));
    Ok(())
}
