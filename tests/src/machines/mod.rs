//! Machines as plain data, and what each does in the model.
//!
//! The engine's own four are written afresh here. The other two stand for a game's, so the engine
//! and the model run the same code for them, each against its own store.

mod assembler;
mod port;
mod rogue;
mod shelf;
mod sorter;

use beltwork::{
    Direction, Exits, Inlet, Item, Lane, Machine, MachineStatus, Port, Registry, Storage,
    Transform, Transformer,
};

pub use assembler::{Assembler, Memory, Recipe};
pub use port::Credits;
pub use rogue::Rogue;
pub(crate) use shelf::Shelf;
pub use sorter::Sorter;

/// Every type of machine that a [`Program`] can be.
pub fn registry() -> Registry {
    Registry::default().with::<Sorter>().with::<Rogue>()
}

/// The little-endian words that a game's machine saved, if there are just so many.
fn words<const N: usize>(bytes: &[u8]) -> Option<[u64; N]> {
    let (words, []) = bytes.as_chunks() else { return None };
    Some(<[[u8; 8]; N]>::try_from(words).ok()?.map(u64::from_le_bytes))
}

/// See [`Inlet`], which only the engine can make.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Way {
    /// The side at which an item comes in.
    pub side: Option<Direction>,
    /// Its lane.
    pub lane: Option<Lane>,
    /// The number of the input.
    pub input: Option<u32>,
}

impl From<Inlet> for Way {
    fn from(inlet: Inlet) -> Self {
        Self { side: inlet.side(), lane: inlet.lane(), input: inlet.input() }
    }
}

/// A machine's settings and state.
#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    /// A [`Transformer`] with these transforms.
    Transformer(Vec<Transform>),
    /// A [`Storage`] of this capacity.
    Storage(u64),
    /// An assembler.
    Assembler(Assembler),
    /// A [`Port`] with this credit.
    Port(Credits),
    /// A game's machine that behaves.
    Sorter(Sorter),
    /// A game's machine that does not.
    Rogue(Rogue),
}

impl Program {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Transformer(_) => Transformer::NAME,
            Self::Storage(_) => Storage::NAME,
            Self::Assembler(_) => beltwork::Assembler::NAME,
            Self::Port(_) => Port::NAME,
            Self::Sorter(_) => Sorter::NAME,
            Self::Rogue(_) => Rogue::NAME,
        }
    }

    pub(crate) fn accepts(&self, item: Item, way: Way, store: &impl Shelf) -> bool {
        match self {
            Self::Transformer(_) => true,
            Self::Storage(capacity) => store.stored() + store.outgoing() < *capacity,
            Self::Assembler(it) => it.accepts(item, store),
            Self::Port(credits) => credits.payer(item.kind()).is_some(),
            Self::Sorter(sorter) => sorter.has_space(store),
            Self::Rogue(rogue) => rogue.fancies(item, way, store),
        }
    }

    pub(crate) fn progress(&mut self, item: Item, way: Way, tick: u64) -> Vec<Transform> {
        match self {
            Self::Transformer(transforms) => transforms.clone(),
            Self::Storage(_) | Self::Assembler(_) => vec![Transform::Store],
            Self::Port(credits) => credits.spend(item.kind()),
            Self::Sorter(sorter) => sorter.sort(item),
            Self::Rogue(rogue) => rogue.any_transforms(way, tick),
        }
    }

    pub(crate) fn update(&mut self, store: &mut impl Shelf) {
        match self {
            Self::Transformer(_) | Self::Port(_) => {}
            Self::Storage(_) => store.release_all(Exits::ANY),
            Self::Assembler(it) => it.begin_craft(store),
            Self::Sorter(sorter) => sorter.set_alarm(store),
            Self::Rogue(rogue) => rogue.meddle(store),
        }
    }

    pub(crate) fn receive(&mut self, message: &[u8], store: &mut impl Shelf) {
        if let Self::Rogue(rogue) = self {
            rogue.listen(message, store);
        }
    }

    pub(crate) fn status(&self, store: &impl Shelf) -> MachineStatus {
        match self {
            Self::Assembler(it) => it.status(store),
            Self::Storage(_) if self.accepts(Item::default(), Way::default(), store) => {
                MachineStatus::Idle
            }
            Self::Storage(_) => MachineStatus::OutputFull,
            _ if store.alarm_is_set() => MachineStatus::Working,
            _ => MachineStatus::Idle,
        }
    }

    pub(crate) fn wake(&mut self, store: &mut impl Shelf) {
        match self {
            Self::Transformer(_) | Self::Storage(_) | Self::Port(_) => {}
            Self::Assembler(it) => it.end_craft(store),
            Self::Sorter(sorter) => sorter.release_one(store),
            Self::Rogue(rogue) => rogue.stir(store),
        }
    }
}
