//! The factory that is rows of machines and inserters.
//!
//! It is many separate *blocks*. A block is two rows of machines that take ingredients from outer
//! belts, and each drop their product on one lane of a belt between them:
//!
//! ```text
//! A>>>>>>>>>     an outer belt, from a source to a dead end
//! ..v..v..v.     inserters
//! .MMMNNNPPP     machines, three tiles deep
//! ..v..v..v.
//! .>>>>>>>>>Z    the product's belt, to a sink
//! ..^..^..^.
//! .QQQRRRSSS
//! ..^..^..^.
//! A>>>>>>>>>
//! ```
//!
//! A [`Design`] may add a second outer belt, a middle belt beside the product's, and a second
//! machine behind each of the first. Long inserters reach over the belts that are in the way.

mod designs;

use beltwork::Direction::{self, East, North, South};
use beltwork::{Belt, Command, Fill, Inserter, Item, Kind, Part, Sink, Source, Tile};
use fastrand::Rng;

use self::designs::{Catalogue, Design, MACHINE_SIZE};
use super::shelves::Shelves;
use super::{Factory, SEED};

/// The speed of the belts, in tiles a second.
pub(super) const SPEED: f64 = 5.625;

/// The tiles from one item to the next on a packed lane.
const PACKED: f64 = 0.25;

/// The most items a second that a row is laid out to drop on its lane, which could carry 22.5.
const MOST_PRODUCTS: f64 = 19.0;

/// The items a second that an instant inserter moves, and the cycles of a swinging one.
const INSERTER_RATE: f64 = 2.4;

/// How many payloads a source goes through, so that no two neighbours are alike.
const PAYLOADS: u64 = 7;

/// The rows that a machine and the inserters on one side of it cover.
const STAGE_DEPTH: i32 = MACHINE_SIZE + 1;

/// Lays blocks in a square, and hands `build` one at a time. `factory` is `Rows` or a variant.
pub(super) fn lay(items: u64, factory: Factory, mut build: impl FnMut(&[Command], u64)) {
    let (mut rng, mut shelves) = (Rng::with_seed(SEED), Shelves::new(items));
    let (mut placed, mut catalogue) = (0.0, Catalogue::new());
    while placed < items as f64 {
        let mut block = Block::new(rng.fork(), factory);
        // The last block is cut short, so that the factory holds about what was asked for.
        let wanted = ((items as f64 - placed) / block.items_per_column()).ceil();
        block.columns = block.columns.min(wanted as i32);
        block.lay(&mut shelves, &mut catalogue);
        placed += block.items;
        block.commands.append(&mut block.fills);
        build(&block.commands, placed as u64);
    }
}

/// What holds a block back, if anything does.
#[derive(Clone, Copy, PartialEq)]
enum Limit {
    /// Every machine works all the time.
    None,
    /// The first ingredient comes at this share of the rate that the machines could use.
    Starved(f64),
    /// The sink takes this share of what the machines could make.
    BackedUp(f64),
    /// The product's belt has no sink, so everything stops.
    Stopped,
}

struct Block {
    rng: Rng,
    design: &'static Design,
    limit: Limit,
    /// How many machines stand side by side in each row.
    columns: i32,
    /// How many items its inserters carry, or `None` if they are instant.
    hand: Option<u32>,
    has_payloads: bool,
    /// The x of its sources.
    west: i32,
    commands: Vec<Command>,
    /// These wait for the end of the block, when the chains are whole.
    fills: Vec<Command>,
    items: f64,
}

impl Block {
    fn new(mut rng: Rng, factory: Factory) -> Self {
        let design = Design::random(&mut rng);
        let share = f64::from(rng.u8(3..=8)) / 10.0;
        let limit = match rng.u8(..100) {
            0..62 => Limit::None,
            62..82 => Limit::Starved(share),
            82..96 => Limit::BackedUp(share),
            _ => Limit::Stopped,
        };
        let longest = MOST_PRODUCTS * design.seconds / f64::from(design.last_stage().makes.1);
        let columns = rng.i32(6..=longest as i32);
        let (commands, fills) = (Vec::new(), Vec::new());
        // It is not drawn, so that all variants have the same blocks.
        let hand = (factory == Factory::Arms).then_some(1 + columns.cast_unsigned() % 3);
        let has_payloads = factory == Factory::Payloads;
        Self {
            rng,
            design,
            limit,
            columns,
            hand,
            has_payloads,
            west: 0,
            commands,
            fills,
            items: 0.0,
        }
    }

    /// What a column adds if the belts of ingredients are packed.
    fn items_per_column(&self) -> f64 {
        let belts = 2 * self.design.outer_belts + usize::from(self.design.has_middle_belt);
        belts as f64 * 2.0 * f64::from(MACHINE_SIZE) / PACKED
    }

    /// The tiles of each belt.
    fn length(&self) -> i32 {
        self.columns * MACHINE_SIZE
    }

    /// The crafts a second that one row could make.
    fn craft_rate(&self) -> f64 {
        f64::from(self.columns) / self.design.seconds
    }

    fn lay(&mut self, shelves: &mut Shelves, catalogue: &mut Catalogue) {
        let design = self.design;
        let middle_belts = i32::from(design.has_middle_belt);
        let depth = 1 + design.stages.len() as i32 * STAGE_DEPTH + design.outer_belts as i32;
        let corner = shelves.place(self.length() + 2, 2 * depth + 1 + middle_belts);
        self.west = corner.x;

        let y = corner.y + depth;
        self.product_belt(y);
        if let Some(&(kind, _)) = design.last_stage().needs.last().filter(|_| middle_belts > 0) {
            self.ingredient_belt(y + 1, kind, None);
        }
        // The middle belt lies south of the product's, so each row has one of them to reach over.
        self.row(y - 1, North, [1, 2], catalogue);
        self.row(y + 1 + middle_belts, South, [1 + middle_belts.cast_unsigned(), 1], catalogue);
    }

    /// Lays one row, from its innermost inserters at `y` outwards. `reaches` are the tiles from
    /// there to the product's belt and to the middle belt.
    fn row(&mut self, y: i32, out: Direction, reaches: [u32; 2], catalogue: &mut Catalogue) {
        let (design, inwards) = (self.design, out.opposite());
        let y_at = |depth: i32| y + depth * out.offset().1;
        self.inserters(1, y, inwards, reaches[0]);
        if design.has_middle_belt {
            self.inserters(0, y, out, reaches[1]);
        }
        let mut depth = 0;
        for recipe in design.stages.iter().rev() {
            let lacks = matches!(self.limit, Limit::Starved(_)).then_some(recipe.needs[0].0);
            let north = y_at(depth + 1).min(y_at(depth + MACHINE_SIZE));
            for column in 0..self.columns {
                let machine = recipe.machine(
                    design.seconds,
                    lacks,
                    self.has_payloads,
                    &mut self.rng,
                    catalogue,
                );
                // Its products soon leave, so they do not count.
                let stock = machine.get_stock().iter().filter(|it| it.0.kind() != recipe.makes.0);
                self.items += stock.map(|it| f64::from(it.1)).sum::<f64>();
                self.build(1 + column * MACHINE_SIZE, north, machine);
            }
            depth += STAGE_DEPTH;
            self.inserters(1, y_at(depth), inwards, 1);
        }
        for (&(kind, count), belt) in design.stages[0].needs[..design.outer_belts].iter().zip(1..) {
            let supply = match self.limit {
                Limit::Starved(share) if belt == 1 => Some((share, count)),
                _ => None,
            };
            self.ingredient_belt(y_at(depth + belt), kind, supply);
        }
        if design.outer_belts > 1 {
            self.inserters(2, y_at(depth), inwards, 2);
        }
    }

    /// Lays an inserter for each machine, `offset` tiles from the machine's west edge.
    fn inserters(&mut self, offset: i32, y: i32, facing: Direction, reach: u32) {
        for column in 0..self.columns {
            let inserter = Inserter::new(facing).reach(reach);
            let inserter = match self.hand {
                Some(hand) => inserter.swing(1.0 / INSERTER_RATE).hand(hand),
                None => inserter.rate(INSERTER_RATE),
            };
            self.build(1 + column * MACHINE_SIZE + offset, y, inserter);
        }
    }

    /// A belt is packed, unless `shortage` gives the share of the demand that it meets, and how
    /// many items a craft needs.
    fn ingredient_belt(&mut self, y: i32, kind: Kind, shortage: Option<(f64, u32)>) {
        let payloads = if self.has_payloads { 1..=PAYLOADS } else { 0..=0 };
        let items = payloads.map(|nth| Item::new(kind).with_payload(nth << 32 | nth));
        let (mut source, mut pitch) = (Source::cycling(East, items), PACKED);
        if let Some((share, count)) = shortage {
            let rate = share * self.craft_rate() * f64::from(count);
            source = source.rate(rate);
            // The flow is split over two lanes, and falls to nothing `share` of the way along.
            pitch = SPEED / (rate / 2.0 * share / 2.0);
        }
        self.build(0, y, source);
        self.belt(y, kind, pitch);
    }

    fn product_belt(&mut self, y: i32) {
        let (kind, count) = self.design.last_stage().makes;
        let lane_rate = self.craft_rate() * f64::from(count);
        // A free lane gains items all along its length, so on average it carries half its flow.
        let (sink, pitch) = match self.limit {
            Limit::None => (Some(Sink::new()), SPEED / (lane_rate / 2.0)),
            Limit::Starved(share) => {
                (Some(Sink::new()), SPEED / (lane_rate * share * (1.0 - share / 2.0)))
            }
            Limit::BackedUp(share) => (Some(Sink::new().rate(2.0 * lane_rate * share)), PACKED),
            Limit::Stopped => (None, PACKED),
        };
        self.belt(y, kind, pitch);
        if let Some(sink) = sink {
            self.build(self.length() + 1, y, sink);
        }
    }

    /// Lays a belt along the block, with items `pitch` tiles apart on both lanes.
    fn belt(&mut self, y: i32, kind: Kind, pitch: f64) {
        (1..=self.length()).for_each(|x| self.build(x, y, Belt::new(East)));
        let setback = pitch * f64::from(self.rng.u8(..8)) / 8.0;
        let item = Item::new(kind).with_payload(self.has_payloads.into());
        let fill = Fill::new(item).through((self.west + 1, y)).pitch(pitch).setback(setback);
        self.fills.push(fill.into());
        self.items += 2.0 * f64::from(self.length()) / pitch;
    }

    fn build(&mut self, x: i32, y: i32, part: impl Into<Part>) {
        self.commands.push(Command::build(Tile::new(self.west + x, y), part));
    }
}
