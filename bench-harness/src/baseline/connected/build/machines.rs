//! Copies an assembler's recipe and stock.

use anyhow::{Result, bail, ensure};
use beltwork::{Assembler, Item, Station};

use super::kind;
use crate::baseline::connected::machines::{Ingredient, MAX_INGREDIENTS, Machine, TICK};

pub fn machine(station: &Station, assembler: &Assembler, tick_rate: u32) -> Result<Machine> {
    /// Two crafts' worth of so many fits in half a byte's range, which leaves room for full hands.
    const MOST_ITEMS: u32 = 63;
    let (needs, stock) = (assembler.get_needs(), station.get_stock());
    let &[(product, count)] = assembler.get_makes() else { bail!("a recipe has not one product") };
    let in_stock = |kind| stock.iter().filter(|it| it.0.kind() == kind).map(|it| it.1).sum::<u32>();
    let counts = needs.iter().flat_map(|&(kind, needed)| [needed, in_stock(kind)]);
    let is_small = counts.chain([count, in_stock(product.kind())]).all(|it| it <= MOST_ITEMS);
    ensure!(is_small && needs.len() <= MAX_INGREDIENTS, "a recipe or a stock is too large");

    let is_needed = |item: Item| needs.iter().any(|need| need.0 == item.kind());
    let is_known = stock.iter().all(|it| is_needed(it.0) || it.0.kind() == product.kind());
    ensure!(is_known, "a machine's stock has an item that is not in its recipe");
    let craft_time = (assembler.get_seconds() * 1e9).round() as u64 * u64::from(tick_rate);
    ensure!((TICK..TICK << 30).contains(&craft_time), "a craft is very short or very long");

    let mut machine = Machine {
        craft_time,
        product: kind(product)?,
        products_per_craft: count as u8,
        outgoing: if is_needed(product) { 0 } else { in_stock(product.kind()) as u16 },
        ..Machine::default()
    };
    for (ingredient, &(it, needed)) in machine.ingredients.iter_mut().zip(needs) {
        *ingredient =
            Ingredient { kind: kind(it)?, needed: needed as u8, stored: in_stock(it) as u8 };
    }
    Ok(machine)
}
