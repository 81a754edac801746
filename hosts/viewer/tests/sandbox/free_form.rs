//! Watching a free-form world.

use beltwork_sandbox::{Action, Tool};
use beltwork_scenarios::AnyScenario;
use beltwork_viewer::SaveFile;

use super::player::Player;

const CROSSING: &str = r#"
    parts.mine = { part = "source", item = "ore", at = [0, 4, 2], power = "mill" }
    belts.over = { from = "mine", to = [8, 4, 2] }
    belts.under = { from = [4, 0, 0], to = [4, 8, 0] }
"#;

#[test]
fn a_free_form_world_can_be_read_switched_off_and_saved_but_not_built_in() {
    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::named(&folder.path().join("a.save"), "a.toml".as_ref()).unwrap();
    let mut player = Player::of(AnyScenario::parse("a.toml", CROSSING.as_bytes()).unwrap(), file);
    player.waits(6);
    let titles =
        [[4.0, 4.0], [4.0, 6.0], [0.5, 4.5]].map(|at| player.points(at).0.hover().unwrap().title);
    assert_eq!(titles, ["belt over", "belt under", "source mine"]);
    assert!(
        player.0.hover().unwrap().rows.contains(&("Stuck", "belt over is a dead end".to_owned()))
    );

    player.takes(Tool::Belt);
    assert!(player.0.editor().tool().is_none() && player.0.notice().unwrap().is_error);
    player.key(Action::Power).key(Action::Save).waits(2).key(Action::Power).key(Action::Load);
    assert_eq!((player.0.tick(), player.0.is_on(Action::Power)), (361, false));
}
