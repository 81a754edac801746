//! All sprites in one texture, for a graphics card.

use crate::scene::Quad;
use crate::sprites::Sprite;

/// Each sprite is drawn at 4 pixels, and at so many sizes in all, each twice the last.
const LEVELS: usize = 7;

/// The sprites at several sizes, packed in rows.
#[derive(Clone, Debug)]
pub struct Atlas {
    bytes: Vec<u8>,
    /// By level and then by sprite.
    cells: Vec<[u16; 3]>,
}

impl Atlas {
    /// The width of its image in pixels.
    pub const WIDTH: usize = 2048;

    /// Draws every sprite.
    pub fn draw() -> Self {
        let (mut bytes, mut cells, stride) = (Vec::new(), Vec::new(), 4 * Self::WIDTH);
        for side in (0..LEVELS).map(side) {
            let whole = (side + 2 * Sprite::MARGIN) as usize;
            for row in Sprite::ALL.chunks(Self::WIDTH / whole) {
                let top = bytes.len() / stride;
                bytes.resize((top + whole) * stride, 0);
                for (column, sprite) in row.iter().enumerate() {
                    for (y, line) in sprite.pixels(side).chunks(4 * whole).enumerate() {
                        bytes[(top + y) * stride + 4 * column * whole..][..line.len()]
                            .copy_from_slice(line);
                    }
                    let [x, y] = [column * whole, top].map(|it| it as u32 + Sprite::MARGIN);
                    cells.push([x, y, side].map(|it| it as u16));
                }
            }
        }
        Self { bytes, cells }
    }

    /// The height of its image.
    pub fn height(&self) -> usize {
        self.bytes.len() / (4 * Self::WIDTH)
    }

    /// Its premultiplied RGBA bytes, in reading order.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The left, the top and the side of the square that has a quad's sprite, on a display with
    /// `density` pixels to each of the scene's. It is the least that is no smaller than the quad,
    /// so nothing shimmers and no sprite bleeds into the next.
    pub fn cell(&self, quad: &Quad, density: f32) -> [u16; 3] {
        let pixels = ((quad.size[0] * density) as u32).clamp(4, side(LEVELS - 1));
        let level = (pixels.next_power_of_two() / 4).ilog2() as usize;
        self.cells[level * Sprite::ALL.len() + quad.sprite as usize]
    }
}

const fn side(level: usize) -> u32 {
    4 << level
}
