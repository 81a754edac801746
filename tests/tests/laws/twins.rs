//! Two worlds that play one script, of which one is meddled with.

use beltwork::{Topics, World};
use beltwork_tests::random::Dice;
use beltwork_tests::{Reports, Script, apply};

use crate::laws::sight::{assert_answer_alike, assert_look_alike, saved};
use crate::laws::worlds::any_topics;

/// Calls `meddle` at random moments, and panics if a game could tell. Events are read only now and
/// then, so that some are unread at those moments.
pub fn assert_unnoticed(
    script: &Script,
    mut dice: Dice,
    mut meddle: impl FnMut(&mut World, &mut Dice),
) {
    let mut twins = [(); 2].map(|()| World::new(script.config.clone()).unwrap());
    for act in &script.acts {
        let topics = dice.maybe(15, any_topics).unwrap_or(Topics::ALL);
        let [outcome, expected] = twins.each_mut().map(|world| {
            world.subscribe(topics);
            apply(world, &act.edits)
        });
        assert_eq!(outcome, expected);

        let [world, plain] = &mut twins;
        for tick in 0..=act.ticks {
            if tick > 0 {
                world.step();
                plain.step();
                if tick < 20 || dice.percent(10) {
                    assert_look_alike(world, plain, dice.pick(&[0.0, 0.4, 1.0]));
                }
            }
            if dice.percent(if tick < 3 { 30 } else { 3 }) {
                meddle(world, &mut dice);
                assert_look_alike(world, plain, 1.0);
                assert_answer_alike(world, plain);
            }
            if dice.percent(5) {
                assert_eq!(Reports::take(world), Reports::take(plain));
            }
        }
        assert_look_alike(world, plain, 1.0);
        assert_answer_alike(world, plain);
        assert!(saved(world) == saved(plain), "the saves differ at tick {}", plain.tick());
    }
    let [reports, expected] = twins.each_mut().map(Reports::take);
    assert_eq!(reports, expected);
}
