use std::collections::VecDeque;

use super::*;
use crate::digest::Digest;
use crate::item::Item;

const SPACING: i32 = 10;

fn item(kind: u16) -> Item {
    Item::new(Kind(kind))
}

fn contents(pool: &Pool, ring: &Ring) -> Vec<(i32, Item)> {
    let mut all = Vec::new();
    pool.visit(ring, 0..ring.len(), |_, it| all.extend(it.stored.iter().copied().zip(it.items())));
    all
}

#[test]
fn a_ring_keeps_its_order_across_the_wrap() {
    let mut pool = Pool::new(SPACING);
    let mut ring = pool.allocate(4);
    for kind in [0, 1, 2] {
        pool.push_back(&mut ring, 0, item(kind));
    }
    assert_eq!([pool.pop_front(&mut ring).0, pool.pop_front(&mut ring).0], [item(0), item(1)]);
    pool.push_back(&mut ring, 0, item(4));
    pool.push_back(&mut ring, 0, item(5));
    pool.insert(&mut ring, 1, 0, item(3));
    assert_eq!([(); 4].map(|()| pool.pop_front(&mut ring).0), [2, 3, 4, 5].map(item));
}

#[test]
fn payloads_take_memory_only_once_there_is_one() {
    let mut pool = Pool::new(SPACING);
    let mut ring = pool.allocate(4);
    pool.push_back(&mut ring, 0, item(1));
    assert_eq!(pool.payloads.capacity(), 0);
    pool.push_back(&mut ring, -SPACING, item(1).with_payload(9));
    assert_eq!(contents(&pool, &ring), [(0, item(1)), (-SPACING, item(1).with_payload(9))]);
}

#[test]
fn a_released_ring_is_used_again() {
    let mut pool = Pool::new(SPACING);
    let _first = pool.allocate(8);
    let ring = pool.allocate(100);
    pool.release(ring);
    assert_eq!(pool.allocate(99).cell(0), ring.cell(0));
}

#[test]
fn a_ring_holds_the_same_items_as_it_is_packed_and_unpacked() {
    let mut pool = Pool::new(SPACING);
    let (mut ring, mut queue) = (pool.allocate(80), VecDeque::new());
    // The distances wrap on the way.
    let (mut stored, mut dice, mut repacked) = (i32::MIN + 5000, Digest::default(), 0);
    for _ in 0..20_000 {
        dice = dice.and(1u8);
        let (gap, next) = match u64::from(dice) % 500 {
            0 => (1, item(7)),
            1 => (0, item(8)),
            2 => (0, item(7).with_payload(1)),
            _ => (0, item(7)),
        };
        stored = stored.wrapping_sub(SPACING + gap);
        pool.push_back(&mut ring, stored, next);
        queue.push_back((stored, next));
        if queue.len() > 70 {
            let (was_packed, (_, first)) = (ring.is_packed, queue.pop_front().unwrap());
            assert_eq!(pool.pop_front(&mut ring), (first, Some(queue[0].0)));
            repacked += u32::from(ring.is_packed && !was_packed);
        }
        assert_eq!(queue, contents(&pool, &ring));
    }
    assert!(repacked > 20, "{repacked}");
}
