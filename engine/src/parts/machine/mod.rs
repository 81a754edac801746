//! Machines: the logic that runs inside a processor or a station.
//!
//! A game implements [`Machine`], or uses one of the four built-in machines. The engine keeps a
//! machine's items for it in a [`Store`]. [`MachineState`] holds the machine, its store and its
//! current job together, and the nodes in [`sim`](crate::sim) drive that during a tick.

mod builtin;
mod countdown;
mod erased;
mod lots;
mod misbehaviour;
mod port;
mod program;
mod queue;
mod registry;
mod state;
mod store;
mod tally;
mod transform;
mod transformer;

use crate::base::item::Item;

pub use builtin::{Assembler, Storage};
pub(crate) use countdown::MACHINE_TIME;
pub(crate) use erased::Prototype;
pub use misbehaviour::Misbehaviour;
pub use port::Port;
pub(crate) use program::SharedPrograms;
pub use registry::Registry;
pub(crate) use registry::{MachineTable, MachineTableWriter};
pub(crate) use state::{JobOutcome, MachineState};
pub use store::Store;
pub use transform::{Exits, Transform, Transforms};
pub use transformer::Transformer;

/// What a [`Processor`](crate::Processor) or a [`Station`](crate::Station) does with items.
///
/// A machine sees only its own state, its store and the item, so it may be called on any thread.
/// For worlds to agree, its answers must depend on nothing else.
///
/// Whatever a later release adds to this trait comes with a default.
///
/// ```
/// use beltwork::{Item, Machine, Transform, Transforms};
///
/// /// Stamps a serial number on each item, in half a second.
/// #[derive(Clone)]
/// struct Stamper(u64);
///
/// impl Machine for Stamper {
///     const NAME: &str = "example/stamper";
///
///     fn progress(&mut self, item: Item) -> Transforms {
///         self.0 += 1;
///         [Transform::Wait(0.5), Transform::Become(item.with_payload(self.0))].into()
///     }
///
///     fn save(&self, bytes: &mut Vec<u8>) {
///         bytes.extend(self.0.to_le_bytes());
///     }
///
///     fn load(bytes: &[u8], _version: u32) -> Option<Self> {
///         Some(Self(u64::from_le_bytes(bytes.try_into().ok()?)))
///     }
/// }
/// ```
pub trait Machine: Clone + Send + Sync + 'static {
    /// Identifies this type of machine in saves, so it must be unique and never change. Start it
    /// with the game's own name: `beltwork/` is kept for the built-in machines, and no other can be
    /// built with it.
    const NAME: &'static str;

    /// To be raised when the bytes that [`Machine::save`] writes change their meaning.
    const VERSION: u32 = 1;

    /// Says what is to happen to an item. This is asked once for each.
    fn progress(&mut self, item: Item) -> Transforms;

    /// Whether it will take an item now. One that it refuses waits, and is offered again whenever
    /// the machine or its store has changed. This may be asked any number of times, and
    /// [`World::why_stuck`](crate::World::why_stuck) also asks it with an empty store.
    fn accepts(&self, item: Item, store: &Store) -> bool {
        let _ = (item, store);
        true
    }

    /// Is called in its first tick, after each item that is stored or that leaves, after
    /// [`Machine::wake`], and in the tick after a command took any of its items. What it does to
    /// the store itself does not call it again.
    fn update(&mut self, store: &mut Store) {
        let _ = store;
    }

    /// Is called at the time that it asked for with [`Store::wake_in`].
    fn wake(&mut self, store: &mut Store) {
        let _ = store;
    }

    /// Appends its settings and state, alike on every platform. They are part of the world's hash.
    fn save(&self, bytes: &mut Vec<u8>);

    /// Reads what [`Machine::save`] wrote, in this [version](Machine::VERSION) or an earlier one.
    /// Bytes that make no sense give `None`, and the whole file is then refused. Leave bad settings
    /// to [`Machine::check`], since a [`Log`](crate::Log) also holds batches that were refused.
    fn load(bytes: &[u8], version: u32) -> Option<Self>;

    /// Says whether its settings make sense, before it is built.
    ///
    /// # Errors
    /// What is wrong. The command that would build it is then refused.
    fn check(&self) -> Result<(), crate::Error> {
        Ok(())
    }
}
