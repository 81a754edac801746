//! The density of items, for a camera that is too far away to show them.

use std::collections::HashMap;

use beltwork::{ChunkSummary, Rect, Tile, VisibleTile, World};

use crate::camera::Camera;
use crate::colour::{Colour, GROUND};

const SIDE: i64 = ChunkSummary::SIDE as i64;

/// Cells up to this many tiles across show the layout. This bounds the tiles that a map visits.
const LAYOUT_CELL: i64 = 4;

/// From empty to packed.
const RAMP: [u32; 7] = [0x5a6fb5, 0x4585d6, 0x35b5b8, 0x9ad66a, 0xf5d04c, 0xf59a45, 0xf2664f];

/// A chunk's built tiles, a row of bits at a time.
type Layout = [u16; SIDE as usize];

/// An image of part of a world, with a pixel for each square *cell* of tiles.
///
/// A chunk's colour comes from [`World::summarise`], and its built tiles stand out in that colour.
/// It remembers those, so make a new map when the layout changes.
#[derive(Debug, Default)]
pub struct Map {
    /// In tiles, and a power of two.
    cell: i64,
    /// The north-west cell, counted from the world's origin.
    first: [i64; 2],
    size: [usize; 2],
    pixels: Vec<[u8; 4]>,
    chunks: Vec<ChunkSummary>,
    tiles: Vec<VisibleTile>,
    layouts: HashMap<Tile, Layout>,
}

impl Map {
    /// The colour of ground that has this share of the items that it would if it were all packed
    /// belt.
    pub fn colour(density: f32) -> Colour {
        let place = density.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
        let step = (place as usize).min(RAMP.len() - 2);
        Colour::hex(RAMP[step]).mixed(Colour::hex(RAMP[step + 1]), place - step as f32)
    }

    /// How many tiles across a cell is for a camera: enough to fill a pixel, and where a chunk is
    /// a speck, enough for a lone one to be seen.
    pub fn cell_for(camera: &Camera) -> i64 {
        let cell = |pixels: f64| ((pixels / camera.scale).ceil() as u64).next_power_of_two() as i64;
        if cell(1.0) < SIDE { cell(1.0) } else { cell(4.0) }
    }

    /// Draws the map anew, of the chunks in a rectangle. Time and memory follow the chunks and the
    /// cells there.
    pub fn survey(&mut self, world: &World, rect: Rect, cell: i64) {
        world.summarise(rect, &mut self.chunks);
        self.frame(cell);
        let capacity = (world.config().items_per_tile * world.config().lanes) as f32;
        // A cell of several chunks shows the fullest.
        let (mut fullest, unit) = (HashMap::<[i64; 2], u32>::new(), cell.max(SIDE));
        for ChunkSummary { corner, items, .. } in &self.chunks {
            let most =
                fullest.entry([corner.x, corner.y].map(|it| i64::from(it) & -unit)).or_default();
            *most = (*most).max(*items);
        }
        for (corner, items) in fullest {
            let layout = (cell <= LAYOUT_CELL).then(|| self.layout(world, corner));
            let density = items as f32 / (capacity * (SIDE * SIDE) as f32);
            self.paint(corner, Self::colour(density), layout.as_ref());
        }
    }

    /// Its width and height in cells, which are 0 if it shows nothing.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Its opaque RGBA pixels, in reading order.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Where a camera has its top left corner, and how many pixels across it has each cell.
    pub fn placement(&self, camera: &Camera) -> ([f32; 2], f32) {
        let corner = self.first.map(|cells| (cells * self.cell) as f64);
        (camera.pixel(corner), (self.cell as f64 * camera.scale) as f32)
    }

    /// Makes the image blank, and just large enough for the chunks.
    fn frame(&mut self, cell: i64) {
        self.cell = cell;
        for axis in 0..2 {
            let starts = self.chunks.iter().map(|it| i64::from([it.corner.x, it.corner.y][axis]));
            let first = starts.clone().min().map_or(0, |start| start.div_euclid(cell));
            let end = starts.max().map_or(0, |start| (start + SIDE - 1).div_euclid(cell) + 1);
            (self.first[axis], self.size[axis]) = (first, (end - first) as usize);
        }
        self.pixels.clear();
        self.pixels.resize(self.size[0] * self.size[1], GROUND.0);
    }

    fn layout(&mut self, world: &World, [x, y]: [i64; 2]) -> Layout {
        let corner = Tile::new(x as i32, y as i32);
        *self.layouts.entry(corner).or_insert_with(|| {
            let [x0, y0, x1, y1] = [x, y, x + SIDE, y + SIDE].map(|it| it as f64);
            world.view_tiles(Rect::new(x0, y0, x1, y1).expect("they are numbers"), &mut self.tiles);
            let mut rows = Layout::default();
            for VisibleTile { tile, .. } in &self.tiles {
                rows[(tile.y - corner.y) as usize] |= 1 << (tile.x - corner.x);
            }
            rows
        })
    }

    /// Fills the cells of a chunk, or the one cell of several.
    fn paint(&mut self, corner: [i64; 2], colour: Colour, layout: Option<&Layout>) {
        let [left, top] = [0, 1].map(|axis| (corner[axis] / self.cell - self.first[axis]) as usize);
        let (cell, cells) = (self.cell as usize, (SIDE / self.cell).max(1) as usize);
        for (row, column) in (0..cells).flat_map(|row| (0..cells).map(move |it| (row, it))) {
            let strength = layout.map_or(0.85, |rows| {
                let mask = ((1 << cell) - 1) << (column * cell);
                let built: u32 =
                    rows[row * cell..][..cell].iter().map(|it| (it & mask).count_ones()).sum();
                0.14 + 0.86 * (built as f32).sqrt() / cell as f32
            });
            self.pixels[(top + row) * self.size[0] + left + column] =
                GROUND.mixed(colour, strength).0;
        }
    }
}
