//! A world as C holds it, and the two ways in to it.

use std::sync::atomic::{AtomicBool, Ordering};

use beltwork::{Refusal, World};

use super::events::Taken;
use super::threads::Threads;
use super::views::Scratch;
use crate::boundary::{BwStatus, Failure, Outcome, guard, required};

/// A factory: its parts, the items on them, and the tick that it has come to.
pub struct BwWorld(Guarded<Host>);

/// A world of either sort, which is refused once a call on it has panicked.
pub(super) struct Guarded<H> {
    pub host: H,
    pub has_panicked: AtomicBool,
}

/// The opaque struct that C has a pointer to.
pub(super) trait Opaque {
    type Host;
    fn open(&self) -> &Guarded<Self::Host>;
    fn open_mut(&mut self) -> &mut Guarded<Self::Host>;
}

impl Opaque for BwWorld {
    type Host = Host;

    fn open(&self) -> &Guarded<Host> {
        &self.0
    }

    fn open_mut(&mut self) -> &mut Guarded<Host> {
        &mut self.0
    }
}

/// A world, with what a game in Rust would keep beside it.
pub(super) struct Host {
    pub world: World,
    pub threads: Threads,
    pub taken: Taken,
    pub refusals: Vec<Refusal>,
    pub scratch: Scratch,
}

impl BwWorld {
    pub(super) fn new(mut world: World) -> Box<Self> {
        let threads = Threads::none(world.parallel_threshold());
        world.set_parallel_threshold(threads.threshold_in_force());
        let (taken, refusals, scratch) = Default::default();
        let host = Host { world, threads, taken, refusals, scratch };
        Box::new(Self(Guarded { host, has_panicked: false.into() }))
    }
}

/// Runs the body of a call that leaves the world as it is.
pub(super) fn ask<W: Opaque>(
    world: Option<&W>,
    body: impl FnOnce(&W::Host) -> Outcome,
) -> BwStatus {
    match required(world, "world").map(W::open) {
        Ok(Guarded { host, has_panicked }) => watch(has_panicked, || body(host)),
        Err(failure) => guard(|| Err(failure)),
    }
}

/// Runs the body of a call that may change the world.
pub(super) fn change<W: Opaque>(
    world: Option<&mut W>,
    body: impl FnOnce(&mut W::Host) -> Outcome,
) -> BwStatus {
    match required(world, "world").map(W::open_mut) {
        Ok(Guarded { host, has_panicked }) => watch(has_panicked, || body(host)),
        Err(failure) => guard(|| Err(failure)),
    }
}

fn watch(has_panicked: &AtomicBool, body: impl FnOnce() -> Outcome) -> BwStatus {
    let status = guard(|| match has_panicked.load(Ordering::Relaxed) {
        true => {
            Err(Failure::new(BwStatus::PANICKED, "the world has panicked, and can only be freed"))
        }
        false => body(),
    });
    if status == BwStatus::PANICKED {
        has_panicked.store(true, Ordering::Relaxed);
    }
    status
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;
    use std::mem::MaybeUninit;

    use beltwork::Direction::East;
    use beltwork::{Config, Item, Kind, Machine, Source, Station, Transforms};

    use super::*;
    use crate::{bw_error_message, bw_world_set_threads, bw_world_step, bw_world_tick};

    /// Stands in for a bug in the engine, with a message that is too long to keep whole.
    #[derive(Clone)]
    struct Broken;

    impl Machine for Broken {
        const NAME: &str = "test/broken";

        fn progress(&mut self, _: Item) -> Transforms {
            panic!("{}", "€".repeat(200))
        }

        fn save(&self, _: &mut Vec<u8>) {}

        fn load(_: &[u8], _: u32) -> Option<Self> {
            Some(Self)
        }
    }

    fn message() -> String {
        // SAFETY: the message ends in a zero, and lasts until this thread's next failure.
        unsafe { CStr::from_ptr(bw_error_message()) }.to_str().unwrap().into()
    }

    #[test]
    fn a_panic_is_a_status_and_the_world_is_refused_from_then_on() {
        for threads in [1, 2] {
            let mut world = World::new(Config::default()).unwrap();
            world.build((0, 0), Source::new(East, Kind(0))).unwrap();
            world.build((1, 0), Station::new(Broken)).unwrap();
            let mut world = BwWorld::new(world);
            assert_eq!(bw_world_set_threads(Some(&mut world), threads), BwStatus::OK);

            assert_eq!(bw_world_step(Some(&mut world), 10), BwStatus::PANICKED);
            assert_eq!(message(), format!("the engine panicked: {}", "€".repeat(163)));

            let tick = &mut MaybeUninit::uninit();
            assert_eq!(bw_world_tick(Some(&world), Some(tick)), BwStatus::PANICKED);
            assert_eq!(bw_world_step(Some(&mut world), 0), BwStatus::PANICKED);
            assert_eq!(message(), "the world has panicked, and can only be freed");
        }
    }
}
