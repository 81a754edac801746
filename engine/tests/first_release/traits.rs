//! The traits that a game's own derives and threads rely on.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use beltwork::*;
use bytemuck::Pod;

/// Compiles only if each of the types has the bounds, and can be printed and shared by threads.
macro_rules! have {
    ([$($bounds:tt)*] $($type:ty),*) => {
        const _: () = {
            const fn has<T: Debug + Send + Sync + $($bounds)*>() {}
            $(has::<$type>();)*
        };
    };
}

have!([Sized] Store);
have!([Clone] World);
have!([Clone + Default] Registry, Snapshot);
have!([Copy] Chain<'static>);
have!([Clone + PartialEq] Command, Fill, Part, Refusal, Stamp);
have!([Clone + PartialEq + Default] Applied, Belt, Config, Crossing, Log, Port, Sink);
have!([Clone + PartialEq + Into<Part>] Belt, Connector, Crossing, Inserter, Processor);
have!([Clone + PartialEq + Into<Part>] Sink, Source, Splitter, Station, Tunnel);
have!([Machine + PartialEq] Assembler, Port, Storage, Transformer);
have!([Copy + PartialEq] Picked, Problem, Transform, Transforms, VisibleItem, VisibleTile);
have!([Copy + Eq + Hash] Arrival, ChainEnd, ChunkSummary, Diagnostic, Displaced, Event, Exits);
have!([Copy + Eq + Hash] Fault, Figure, Kernel, Misbehaviour, Oddity, PortState, Reading);
have!([Copy + Eq + Hash] Reason, Rect, Stuck);
have!([Copy + Eq + Hash + Default] Join, Model, Sides, Stats, Topics);
have!([Copy + Ord + Hash] Direction, Half, Happening);
have!([Copy + Ord + Hash + Default] Item, Kind, Lane, PowerGroup, Tile);
have!([Pod] ChunkSummary, Kind, Sides, Tile, VisibleItem, VisibleTile);
have!([Display] Kernel, Problem, Tile);
have!([std::error::Error + Clone + PartialEq + 'static] Error, LoadError);
have!([Eq] LoadError);

/// The listing does not show which threads an `impl Iterator` may go to.
const _: fn(&World, &Log, &Store, &Connector, &Splitter, &Transformer) =
    |world, log, store, connector, splitter, transformer| {
        fn is_shared(_: impl Send + Sync) {}
        is_shared((world.chains(), log.batches(), log.at(0), store.items()));
        is_shared((connector.get_filter(), splitter.get_filter(), transformer.get_rules()));
        is_shared(Sides::default().iter());
    };
