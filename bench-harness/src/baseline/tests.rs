use beltwork::{Command, Part};

use super::*;

const ITEMS: u64 = 3000;

#[test]
fn each_delivers_what_the_engine_does_whenever_it_is_up_to_date() {
    for factory in
        [Factory::Lines, Factory::Sparse, Factory::Short, Factory::Jammed, Factory::Mixed]
    {
        let mut engine = factory.generate(ITEMS).unwrap();
        let mut baselines = Method::ALL.map(|it| it.build(&factory.lines(ITEMS).unwrap()));
        for tick in 1..=2000 {
            engine.step();
            for (method, baseline) in Method::ALL.iter().zip(&mut baselines) {
                baseline.step();
                let is_due = *method != Method::SlotRing || tick % 8 == 0;
                assert_eq!(baseline.is_up_to_date(), is_due, "{method:?} at tick {tick}");
                assert!(!is_due || baseline.agrees_with(&engine), "{method:?}, {factory}, {tick}");
            }
        }
        assert_eq!(engine.world().stats().consumed > 2 * ITEMS, factory != Factory::Jammed);
    }
}

#[test]
fn one_that_is_a_tick_behind_disagrees() {
    let mut engine = Factory::Lines.generate(ITEMS).unwrap();
    engine.step();
    for method in Method::ALL {
        assert!(!method.build(&Factory::Lines.lines(ITEMS).unwrap()).agrees_with(&engine));
    }
}

#[test]
fn without_sinks_each_backs_up_as_the_engine_does() {
    let mut world = Factory::Sparse.generate(ITEMS).unwrap().world().clone();
    let sinks = world.parts().into_iter().filter(|(_, part)| matches!(part, Part::Sink(_)));
    world.apply(&sinks.map(|(tile, _)| Command::Remove(tile)).collect::<Vec<_>>()).unwrap();
    let mut lines = Factory::Sparse.lines(ITEMS).unwrap();
    lines.iter_mut().for_each(|line| line.has_sink = false);

    let mut baselines = Method::ALL.map(|method| method.build(&lines));
    let mut on_belts = 0;
    for tick in (40..=6400).step_by(40) {
        world.step_by(40);
        let items = world.chains().flat_map(|chain| chain.items());
        on_belts = items.filter(|&(distance, _)| distance > 0).count();
        for (method, baseline) in Method::ALL.iter().zip(&mut baselines) {
            (0..40).for_each(|_| baseline.step());
            assert_eq!(baseline.carried(), on_belts, "{method:?} at tick {tick}");
        }
    }
    assert_eq!(on_belts, 100 * lines.len());
}
