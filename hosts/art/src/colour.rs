//! The palette.

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// An opaque colour, written as `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// With a share of its opacity.
    #[must_use]
    pub fn faded(self, share: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * share) as u8])
    }

    /// A share of the way to another.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let [from, to] = [self, other].map(|it| f32::from(it.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}

/// Leaves a sprite as it was drawn.
pub const WHITE: Colour = Colour::hex(0xffffff);
/// Outlines, holes and shadows.
pub const INK: Colour = Colour::hex(0x0f1318);
/// Empty tiles.
pub const GROUND: Colour = Colour::hex(0x2c3640);
/// The lines between them.
pub const GRID: Colour = Colour::hex(0x313c47);
/// A belt's surface.
pub const RUBBER: Colour = Colour::hex(0x191e25);
/// A belt's rails.
pub const RAIL: Colour = Colour::hex(0x5d6b7a);
/// Bare metal.
pub const STEEL: Colour = Colour::hex(0xc9d3dc);

/// Sources, and what is going well.
pub const GREEN: Colour = Colour::hex(0x55b87a);
/// Sinks, and what is wrong.
pub const RED: Colour = Colour::hex(0xe4645c);
/// Processors, and queues on a map.
pub const ORANGE: Colour = Colour::hex(0xee8f45);
/// Inserters, and belts of the world's own speed.
pub const YELLOW: Colour = Colour::hex(0xf0c24b);
/// Assemblers, and the fastest belts.
pub const BLUE: Colour = Colour::hex(0x4f9de0);
/// Storages.
pub const TEAL: Colour = Colour::hex(0x3fb5b0);
/// Connectors and splitters.
pub const VIOLET: Colour = Colour::hex(0x9683e6);
/// Ports, and a game's own machines.
pub const PINK: Colour = Colour::hex(0xdd78b2);

/// For things that need only be told apart.
pub const ASSORTED: [Colour; 10] =
    [GREEN, PINK, YELLOW, BLUE, ORANGE, TEAL, VIOLET, RED, Colour::hex(0xb4d455), STEEL];
