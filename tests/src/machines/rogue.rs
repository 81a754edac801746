//! A game's machine that does anything at all.

use beltwork::{Exits, Inlet, Item, Kind, Machine, Store, Transform, Transforms};

use super::{Shelf, Way, words};
use crate::random::Dice;

/// Rolls dice for every answer, and some of its answers are faults.
///
/// Every call but `accepts` moves the dice on, so a call out of place changes all that follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Rogue {
    /// Its whole state.
    pub dice: Dice,
    /// The seconds in a tick, which its waits are measured by.
    pub tick: f64,
    /// Whether it asks to be woken at once, every time that it is woken.
    pub is_restless: bool,
}

impl Rogue {
    pub(super) fn fancies(&self, item: Item, way: Way, store: &impl Shelf) -> bool {
        let mood =
            Dice::new(self.dice.clone().bits() ^ u64::from(item.kind().0) ^ salt(way)).percent(80);
        // Only an alarm is sure to change its mood.
        (mood || !store.alarm_is_set()) && store.stored() + store.outgoing() < 12
    }

    pub(super) fn any_transforms(&mut self, way: Way, tick: u64) -> Vec<Transform> {
        self.dice = Dice::new(self.dice.bits() ^ salt(way) ^ tick);
        let length = self.dice.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 8, 9]);
        (0..length).map(|_| self.any_transform()).collect()
    }

    pub(super) fn meddle(&mut self, store: &mut impl Shelf) {
        let (item, exits, time) = (self.any_item(), self.any_exits(), self.any_time());
        match self.dice.below(10) {
            0 => drop(store.consume(item.kind())),
            1 => drop(store.release(item.kind(), exits)),
            2 => store.release_all(exits),
            3 if store.outgoing() < 3 => store.make(item, self.dice.pick(&[0, 1, 1, 3]), exits),
            4..=6 => store.wake_in(time),
            _ => {}
        }
    }

    pub(super) fn listen(&mut self, message: &[u8], store: &mut impl Shelf) {
        for &byte in message {
            self.dice = Dice::new(self.dice.bits() ^ u64::from(byte));
            self.meddle(store);
        }
    }

    pub(super) fn stir(&mut self, store: &mut impl Shelf) {
        self.meddle(store);
        if self.is_restless {
            store.wake_in(0.0);
        }
    }

    fn any_transform(&mut self) -> Transform {
        match self.dice.below(13) {
            0 | 1 => Transform::MoveOn(self.any_exits()),
            2..=5 => Transform::Wait(self.any_time()),
            6 | 7 => Transform::Become(self.any_item()),
            8 | 9 => Transform::Store,
            10 => Transform::Sell(self.dice.below(1000) as u64),
            11 => Transform::Deliver,
            _ => Transform::Destroy,
        }
    }

    fn any_item(&mut self) -> Item {
        Item::new(Kind(self.dice.pick(&[0, 1]))).with_payload(self.dice.pick(&[0, 0, 7]))
    }

    fn any_exits(&mut self) -> Exits {
        let [one, other] = [(); 2].map(|()| Exits::only(self.dice.pick(&[0, 0, 0, 1, 2, 63, 64])));
        self.dice.pick(&[Exits::ANY, Exits::ANY, Exits::ANY, one, one | other])
    }

    fn any_time(&mut self) -> f64 {
        if self.dice.percent(5) {
            return self.dice.pick(&[-1.0, f64::NAN, f64::INFINITY, 1e6 + 1.0]);
        }
        self.tick * self.dice.pick(&[0.0, 0.3, 1.0, 2.0, 2.5, 7.1])
    }
}

/// A number that differs for each way in.
fn salt(Way { side, lane, input }: Way) -> u64 {
    let parts = [side.map(|it| it as u64), lane.map(|it| it as u64), input.map(u64::from)];
    parts.into_iter().fold(0, |salt, part| (salt + part.map_or(0, |it| it + 1)) << 16)
}

impl Machine for Rogue {
    const NAME: &str = "tests/rogue";

    fn accepts_from(&self, item: Item, inlet: Inlet, store: &Store) -> bool {
        self.fancies(item, inlet.into(), store)
    }

    fn progress_from(&mut self, _: Item, inlet: Inlet, tick: u64) -> Transforms {
        self.any_transforms(inlet.into(), tick).into_iter().collect()
    }

    fn receive(&mut self, message: &[u8], store: &mut Store) {
        self.listen(message, store);
    }

    fn update(&mut self, store: &mut Store) {
        self.meddle(store);
    }

    fn wake(&mut self, store: &mut Store) {
        self.stir(store);
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        let words = [self.dice.seed(), self.tick.to_bits(), self.is_restless.into()];
        bytes.extend(words.into_iter().flat_map(u64::to_le_bytes));
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        let [seed, tick, restless] = words(bytes)?;
        Some(Self { dice: Dice::new(seed), tick: f64::from_bits(tick), is_restless: restless != 0 })
    }
}
