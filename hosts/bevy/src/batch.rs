//! Applies the game's batches of commands, and answers each one.

use beltwork::{Command, Error, World, free};
use bevy_ecs::message::{Message, MessageWriter, Messages};
use bevy_ecs::system::ResMut;

use crate::{BeltWorld, Simulation};

/// A message that asks for some commands to be applied, all or none.
///
/// Write it with a `MessageWriter` or with `Commands::write_message`. The plugin applies batches in
/// the order in which they were written, before the next step, and also while the game is paused.
/// It consumes the message, and gives the batch back in a [`BatchOutcome`].
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Batch<W: Simulation = World> {
    /// The commands, in order.
    pub commands: Vec<W::Command>,
    /// The game's own number, by which it can recognise the outcome. It is 0 unless set.
    pub id: u64,
}

impl Batch {
    /// A batch for a world on a grid.
    pub fn new(commands: impl IntoIterator<Item = Command>) -> Self {
        Self { commands: Vec::from_iter(commands), id: 0 }
    }
}

impl Batch<free::World> {
    /// A batch for a free-form world.
    pub fn free(commands: impl IntoIterator<Item = free::Command>) -> Self {
        Self { commands: Vec::from_iter(commands), id: 0 }
    }
}

impl<W: Simulation> Batch<W> {
    /// Sets its [`id`](Self::id), such as the number of the player who sent it.
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }
}

/// A message that says what became of a [`Batch`]. Each batch gets exactly one, in order.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct BatchOutcome<W: Simulation = World> {
    /// The batch as it was sent.
    pub batch: Batch<W>,
    /// How many ticks the world had run. Record the batch at this tick in a [`beltwork::Log`].
    pub tick: u64,
    /// The undo and the items that were handed back, or why the batch was refused. A refused batch
    /// changes nothing. If there is no [`BeltWorld`], every batch is refused, at tick 0.
    pub result: Result<W::Applied, Error>,
}

pub(crate) fn apply_batches<W: Simulation>(
    mut world: Option<ResMut<BeltWorld<W>>>,
    mut batches: ResMut<Messages<Batch<W>>>,
    mut outcomes: MessageWriter<BatchOutcome<W>>,
) {
    // This system is in two schedules. With a `MessageReader`, each copy would apply every batch.
    for batch in batches.drain() {
        let (tick, result) = match &mut world {
            Some(world) => ((W::METHODS.tick)(world), (W::METHODS.apply)(world, &batch.commands)),
            None => {
                (0, Err(Error::invalid("BeltWorld", "must be inserted before a batch is sent")))
            }
        };
        outcomes.write(BatchOutcome { batch, tick, result });
    }
}
