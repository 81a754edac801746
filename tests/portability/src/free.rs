//! A free-form world, whose splines are measured on this platform.

use anyhow::{Result, bail, ensure};
use beltwork::Registry;
use beltwork::free::World;
use beltwork_scenarios::AnyScenario;

const SPIRAL: &str = include_str!("../../../scenarios/files/spiral.toml");

/// Its hash after 2,400 ticks.
const PINNED: u64 = 0xfa6d_a4bc_b505_c078;

/// Builds the spiral, and runs it to its pinned hash by way of a save.
///
/// # Errors
/// If it comes to another hash.
pub fn play_free_form() -> Result<()> {
    let AnyScenario::Free(mut scenario) = AnyScenario::parse("spiral", SPIRAL.as_bytes())? else {
        bail!("the spiral has a grid");
    };
    let mut save = Vec::new();
    scenario.world_mut().step_by(1200);
    scenario.save(&mut save);
    let mut world = World::load(&save, &Registry::default())?;
    world.step_by(1200);
    let hash = world.state_hash();
    ensure!(hash == PINNED, "the spiral's hash is {hash:016x}, and {PINNED:016x} is pinned");
    Ok(())
}
