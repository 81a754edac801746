//! The trait through which edits, saves and queries reach a node of any sort.
//!
//! A tick does not use it, since it runs each sort's own code over that sort's table.

use smallvec::SmallVec;

use super::ports::{Border, PortList, SegmentRef};
use crate::base::digest::Digest;
use crate::base::ids::{Handle, Socket};
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader};
use crate::parts::machine::{
    Activity, Exits, Inlet, MachineState, MachineTable, MachineTableWriter,
};
use crate::sim::clocks::{Clocks, RateClockKey};
use crate::sim::segments::Segments;

/// The inserters and contacts at a source, sink or station.
pub(crate) type Watchers = SmallVec<[Handle; 4]>;

/// What can be asked of a node of any sort. `segments` are those of its own shard.
pub(crate) trait NodeState {
    /// Its inputs, and then those of its outputs that are among `exits`, in clockwise order.
    fn ports(&self, exits: Exits) -> PortList;

    /// Replaces each port, when the node or its segments change shards.
    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef);

    fn plug(&mut self, socket: Socket, port: SegmentRef);

    /// Tells a source, sink or station which sockets it has.
    fn set_border(&mut self, _: &Border) {}

    /// Acquires a clock in a shard. The level is that of the key's power group.
    fn attach(&mut self, _: &mut Segments, _: RateClockKey, _: PowerLevel) {}

    /// Releases the node's clock, and returns its key.
    fn detach(&mut self, _: &mut Segments) -> RateClockKey {
        RateClockKey::default()
    }

    /// Whether it has power. A connector always says yes, since only its belts need power.
    fn is_on(&self, _: &Clocks) -> bool {
        true
    }

    fn watchers(&self) -> &[Handle] {
        &[]
    }

    fn watchers_mut(&mut self) -> Option<&mut Watchers> {
        None
    }

    /// Its machine, and whether the machine holds its job's item itself. A station does, while a
    /// processor's item stays on the belt.
    fn machine(&self) -> Option<(&MachineState, bool)> {
        None
    }

    /// What its machine is doing.
    fn activity(&self, _: &Segments) -> Option<Activity> {
        None
    }

    /// How its machine sees an item that comes in at a socket.
    fn inlet(&self, _: Socket) -> Option<Inlet> {
        None
    }

    fn machine_mut(&mut self) -> Option<(&mut MachineState, bool)> {
        None
    }

    /// The state that decides what it does from now on.
    fn digest(&self, segments: &Segments, scratch: &mut Vec<u8>) -> Digest;

    /// Writes that state, and a sink's counts.
    fn save(&self, segments: &Segments, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>);

    /// Writes the state that format 2 adds.
    fn save_added(&self, _: &Segments, _: &mut Vec<u8>) {}

    /// Loads that, after [`Self::load`].
    fn load_added(&mut self, _: &mut Reader, _: &Segments) -> Read<()> {
        Ok(())
    }

    /// Loads a saved state into a node that has just been built.
    fn load(
        &mut self,
        reader: &mut Reader,
        segments: &Segments,
        machines: &MachineTable,
    ) -> Read<()>;
}
