//! The engine and the model, side by side.

use beltwork::{Config, Port, Tag, Tile, Topics, World};

use crate::machines::Program;
use crate::model::{FULL_POWER, Layout, Model};
use crate::reports::Reports;
use crate::script::{Edit, Outcome, apply};
use crate::snapshot::Snapshot;

/// An engine and a model that get the same edits and ticks. It panics as soon as they differ.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The engine.
    pub world: World,
    /// The model.
    pub model: Model,
    /// The events and arrivals that both have reported so far, and their meters.
    pub reports: Reports,
}

impl Pair {
    /// Two empty worlds, which record every event.
    pub fn new(config: &Config) -> Self {
        let world = World::new(config.clone()).expect("the settings are valid");
        let mut pair =
            Self { world, model: Model::new(config.clone()), reports: Reports::default() };
        pair.subscribe(Topics::ALL);
        pair
    }

    /// Chooses the events that both record.
    pub fn subscribe(&mut self, topics: Topics) {
        self.world.subscribe(topics);
        self.model.subscribe(topics);
    }

    /// Applies a batch, and compares.
    #[track_caller]
    pub fn apply(&mut self, edits: &[Edit]) -> Outcome {
        let outcome = apply(&mut self.world, edits);
        assert_eq!(outcome, self.model.apply(edits), "the outcomes of a batch differ");
        self.compare();
        outcome
    }

    /// Runs some ticks, and compares after each.
    #[track_caller]
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.step();
            self.model.step();
            self.compare();
        }
    }

    #[track_caller]
    fn compare(&mut self) {
        let Self { world, model, reports } = self;
        let tick = model.tick();
        for (tile, lane) in model.machines() {
            let (items, expected) = (world.items_on(tile), model.items_on(tile));
            assert_eq!(items, expected, "the machine at {tile:?} differs at tick {tick}");
            let activity = world.activity_on(tile, lane).expect("it has a machine");
            let (status, progress) = model.activity((tile, lane));
            assert_eq!(activity.status, status, "at {tile:?}, tick {tick}");
            assert!(
                (f64::from(activity.progress) - progress).abs() < 1e-6,
                "{activity:?} is not at {progress}"
            );
            if let Some(Program::Port(credits)) = model.program((tile, lane)) {
                let port = world.machine_on::<Port>(tile, lane).expect("it is a port");
                for (&kind, &credit) in &credits.0 {
                    assert_eq!(port.credit(kind), credit, "the credit at {tile:?}, tick {tick}");
                }
            }
        }
        assert_eq!(world.validate(), Ok(()), "at tick {tick}");
        Snapshot::of_engine(world).assert_is(&Snapshot::of_model(model));
        for tile in model.sinks() {
            let (counts, expected) = (world.delivered(tile), model.delivered(tile));
            assert_eq!(counts, expected, "the sink at {tile:?} differs at tick {tick}");
        }
        let faults = world.faults().into_iter().map(|it| (it.tile, it.machine, it.first, it.count));
        assert_eq!(faults.collect::<Vec<_>>(), model.faults(), "the faults differ at tick {tick}");

        let mut production = Vec::new();
        for tag in [None, Some(Tag(7))] {
            world.production(tag, &mut production);
            let counts = Vec::from_iter(production.iter().map(|it| (it.kind, [it.made, it.used])));
            assert_eq!(counts, model.production(tag), "the production of {tag:?} at tick {tick}");
        }

        let fresh = Reports::take(world);
        assert_eq!(fresh, model.take_reports(), "the reports differ at tick {tick}");
        reports.events.extend(fresh.events);
        reports.arrivals.extend(fresh.arrivals);
        (reports.meters, reports.lanes) = (fresh.meters, fresh.lanes);
    }
}

/// Panics unless the engine has a layout's parts, links and power levels, on its tiles and others.
#[track_caller]
pub fn assert_has_layout(world: &World, layout: &Layout, others: impl IntoIterator<Item = Tile>) {
    for tile in layout.tiles().chain(others) {
        // The engine's parts are equal only if they share one machine, so compare text.
        let part = world.part(tile).map(|(at, part)| (at, format!("{part:?}")));
        let expected = layout.part(tile).map(|(at, it)| (at, format!("{:?}", it.to_engine())));
        assert_eq!(part, expected, "the part on {tile:?} differs");

        let relatives = [world.parents(tile), world.children(tile)];
        assert_eq!(relatives, layout.relatives(tile), "the parents and children of {tile:?}");

        if let Some(group) = layout.part(tile).and_then(|(_, part)| part.power()) {
            assert_eq!(world.power(group), layout.level(Some(group)) as f64 / FULL_POWER as f64);
        }
    }
}
