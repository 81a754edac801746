//! Machines: the logic that runs inside a processor or a station.
//!
//! A game implements [`Machine`], or uses one of the four built-in machines. The engine keeps a
//! machine's items for it in a [`Store`]. [`MachineState`] holds the machine, its store and its
//! current job together, and the nodes in [`sim`](crate::sim) drive that during a tick.

mod adjustment;
mod assembler;
mod countdown;
mod erased;
mod inlet;
mod lots;
mod misbehaviour;
mod port;
mod program;
mod queue;
mod recipe;
mod registry;
mod state;
mod status;
mod storage;
mod store;
mod tally;
mod transform;
mod transformer;

use crate::base::item::Item;

pub use adjustment::Adjustment;
pub use assembler::Assembler;
pub(crate) use countdown::MACHINE_TIME;
pub(crate) use erased::Prototype;
pub use inlet::Inlet;
pub use misbehaviour::Misbehaviour;
pub use port::Port;
pub(crate) use program::SharedPrograms;
pub use recipe::Recipe;
pub use registry::Registry;
pub(crate) use registry::{MachineTable, MachineTableWriter};
pub(crate) use state::{Feed, JobOutcome, MachineState};
pub use status::{Activity, MachineStatus};
pub use storage::Storage;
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

    /// Says what is to happen to an item. This is asked once for each. By default the item moves
    /// on.
    fn progress(&mut self, item: Item) -> Transforms {
        let _ = item;
        Transforms::default()
    }

    /// [`Machine::progress`], for a machine that cares where the item came in or in which tick. The
    /// engine calls only this one, which by default calls that.
    fn progress_from(&mut self, item: Item, inlet: Inlet, tick: u64) -> Transforms {
        let _ = (inlet, tick);
        self.progress(item)
    }

    /// Whether it will take an item now. One that it refuses waits, and is offered again whenever
    /// the machine or its store has changed. This may be asked any number of times, and
    /// [`World::why_stuck`](crate::World::why_stuck) also asks it with an empty store.
    fn accepts(&self, item: Item, store: &Store) -> bool {
        let _ = (item, store);
        true
    }

    /// Likewise [`Machine::accepts`], for a machine that cares where the item would come in. It is
    /// not told the tick, since it is not asked again just because time has passed.
    fn accepts_from(&self, item: Item, inlet: Inlet, store: &Store) -> bool {
        let _ = inlet;
        self.accepts(item, store)
    }

    /// Is called in its first tick, after each item that is stored or that leaves, after
    /// [`Machine::wake`], and in the tick after a command changed it or its items. What it does to
    /// the store itself does not call it again.
    fn update(&mut self, store: &mut Store) {
        let _ = store;
    }

    /// Is called at the time that it asked for with [`Store::wake_in`].
    fn wake(&mut self, store: &mut Store) {
        let _ = store;
    }

    /// Is given the bytes of a [`Command::Message`](crate::Command::Message), which mean whatever
    /// the game likes. Use it to change the machine's state, say to replace a saw blade. A peer may
    /// send any bytes, so ignore those that make no sense.
    fn receive(&mut self, message: &[u8], store: &mut Store) {
        let _ = (message, store);
    }

    /// Takes on the settings of a [`Command::Adjust`](crate::Command::Adjust). By default it
    /// becomes a copy of `settings`, and keeps its items and its alarm. A machine that has state of
    /// its own should copy only the settings, and hand back the items that no longer fit.
    fn adjust(&mut self, settings: &Self, store: &mut Adjustment) {
        let _ = store;
        self.clone_from(settings);
    }

    /// Its status, for [`World::activity`](crate::World::activity). This is asked only while it has
    /// power, no job and no item that has moved on. By default it is working if its alarm is set.
    fn status(&self, store: &Store) -> MachineStatus {
        if store.alarm_is_set() { MachineStatus::Working } else { MachineStatus::Idle }
    }

    /// The seconds that its alarm was set for. The engine works out its
    /// [progress](Activity::progress) from this.
    fn alarm_seconds(&self) -> Option<f64> {
        None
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
