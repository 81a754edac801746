//! The factories that are many separate belts, each from a source.

use beltwork::Direction::East;
use beltwork::{Belt, Command, Fill, Kind, Sink, Source};

use super::{Factory, SEED, random_kind};

/// How many ticks a belt takes to move a tile, at 1.875 tiles a second and 60 ticks.
const TICKS_PER_TILE: u32 = 32;

/// The ticks from one item to the next on a packed belt.
pub(super) const PACKED: u32 = TICKS_PER_TILE / 4;

/// One straight belt of a generated factory. Distances are in ticks of travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its length in tiles.
    pub tiles: u32,
    /// What it carries, by turns from the front. On a belt of one kind all three are the same.
    pub kinds: [Kind; 3],
    /// How far apart its items are, and so how often its source gives one.
    pub period: u32,
    /// How far its first item starts from its end.
    pub phase: u32,
    /// Whether it ends in a sink. Otherwise it is a dead end.
    pub has_sink: bool,
}

impl Line {
    /// How many items it starts with.
    pub fn items(self) -> u32 {
        (self.tiles * TICKS_PER_TILE - self.phase).div_ceil(self.period)
    }

    /// How many ticks its source waits before it gives the first item.
    pub fn delay(self) -> u32 {
        self.phase + self.items() * self.period - self.tiles * TICKS_PER_TILE
    }

    /// The kind of the item that is this many from the front. The source's items count on from
    /// those that it starts with.
    pub fn kind(self, index: u32) -> Kind {
        self.kinds[index as usize % self.kinds.len()]
    }

    /// Whether it carries more than one kind.
    pub fn is_mixed(self) -> bool {
        self.kinds != [self.kinds[0]; 3]
    }

    fn lay(
        self,
        x: i32,
        y: i32,
        commands: &mut Vec<Command>,
    ) -> impl Iterator<Item = Fill> + use<> {
        let tick_rate = f64::from(Factory::config().tick_rate);
        let kinds = if self.is_mixed() { self.kinds.len() as u32 } else { 1 };
        let mut source = Source::cycling(East, (0..kinds).map(|n| self.kind(self.items() + n)));
        if self.period > PACKED {
            let (period, delay) = (f64::from(self.period), f64::from(self.delay()));
            source = source.rate(tick_rate / period).delay(delay / tick_rate);
        }
        let end = x + self.tiles.cast_signed() + 1;
        commands.push(Command::build((x, y), source));
        commands.extend((x + 1..end).map(|x| Command::build((x, y), Belt::new(East))));
        commands.extend(self.has_sink.then(|| Command::build((end, y), Sink::new())));

        let tiles = |ticks| f64::from(ticks) / f64::from(TICKS_PER_TILE);
        (0..kinds).map(move |index| {
            Fill::new(self.kind(index))
                .through((x + 1, y))
                .pitch(tiles(kinds * self.period))
                .setback(tiles(self.phase + index * self.period))
        })
    }
}

pub(super) fn plan(items: u64, tiles: u32, period: u32, has_sink: bool) -> Vec<Line> {
    let mut rng = fastrand::Rng::with_seed(SEED);
    let count = (items * u64::from(period)).div_ceil((tiles * TICKS_PER_TILE).into()) as u32;
    let mut lines: Vec<Line> = (0..count)
        .map(|index| {
            let phase = if has_sink { index % period } else { 0 };
            Line { tiles, kinds: [random_kind(&mut rng); 3], period, phase, has_sink }
        })
        .collect();
    // Every phase is as common as any other, in no order that a processor could learn. The
    // library's shuffle draws a `usize`, which would differ between platforms.
    for last in (1..count).rev() {
        lines.swap(last as usize, rng.u32(..=last) as usize);
    }
    lines
}

/// Lays lines side by side, in columns that make a square, and hands `build` a column at a time.
pub(super) fn lay(lines: &[Line], mut build: impl FnMut(&[Command], u64)) {
    let width = lines.first().map_or(1, |line| line.tiles as usize + 2);
    let mut placed = 0;
    for (index, column) in lines.chunks((lines.len() * width).isqrt().max(1)).enumerate() {
        let (x, mut commands) = ((index * width) as i32, Vec::new());
        let fills: Vec<Fill> =
            column.iter().zip(0..).flat_map(|(line, y)| line.lay(x, y, &mut commands)).collect();
        commands.extend(fills.into_iter().map(Command::from));
        placed += column.iter().map(|line| u64::from(line.items())).sum::<u64>();
        build(&commands, placed);
    }
}
