//! Machines as plain data, and what each does in the model.
//!
//! The engine's own three are written afresh here. The other two stand for a game's, so the engine
//! and the model run the same code for them, each against its own store.

mod assembler;
mod rogue;
mod shelf;
mod sorter;

use beltwork::{Assembler, Exits, Item, Machine, Storage, Transform, Transformer};

pub use assembler::Recipe;
pub use rogue::Rogue;
pub(crate) use shelf::Shelf;
pub use sorter::Sorter;

/// A machine's settings and state.
#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    /// A [`Transformer`] with these transforms.
    Transformer(Vec<Transform>),
    /// A [`Storage`] of this capacity.
    Storage(u64),
    /// An [`Assembler`] with this recipe.
    Assembler(Recipe),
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
            Self::Assembler(_) => Assembler::NAME,
            Self::Sorter(_) => Sorter::NAME,
            Self::Rogue(_) => Rogue::NAME,
        }
    }

    pub(crate) fn accepts(&self, item: Item, store: &impl Shelf) -> bool {
        match self {
            Self::Transformer(_) => true,
            Self::Storage(capacity) => store.stored() + store.outgoing() < *capacity,
            Self::Assembler(recipe) => recipe.accepts(item, store),
            Self::Sorter(sorter) => sorter.has_space(store),
            Self::Rogue(rogue) => rogue.fancies(item, store),
        }
    }

    pub(crate) fn progress(&mut self, item: Item) -> Vec<Transform> {
        match self {
            Self::Transformer(transforms) => transforms.clone(),
            Self::Storage(_) | Self::Assembler(_) => vec![Transform::Store],
            Self::Sorter(sorter) => sorter.sort(item),
            Self::Rogue(rogue) => rogue.any_transforms(),
        }
    }

    pub(crate) fn update(&mut self, store: &mut impl Shelf) {
        match self {
            Self::Transformer(_) => {}
            Self::Storage(_) => store.release_all(Exits::ANY),
            Self::Assembler(recipe) => recipe.begin_craft(store),
            Self::Sorter(sorter) => sorter.set_alarm(store),
            Self::Rogue(rogue) => rogue.meddle(store),
        }
    }

    pub(crate) fn wake(&mut self, store: &mut impl Shelf) {
        match self {
            Self::Transformer(_) | Self::Storage(_) => {}
            Self::Assembler(recipe) => recipe.end_craft(store),
            Self::Sorter(sorter) => sorter.release_one(store),
            Self::Rogue(rogue) => rogue.stir(store),
        }
    }
}
