//! The shapes, each drawn in the square from -0.5 to 0.5 and facing east.
//!
//! One that is to be tinted is drawn in white and greys. Those that tile run on past their square,
//! so that their edges stay solid when they are filtered.

mod belts;
mod fittings;
mod items;
mod pen;

use tiny_skia::Pixmap;

pub(crate) use self::belts::{BED, STRIP};
use self::pen::Pen;

macro_rules! sprites {
    ($($(#[$doc:meta])* $name:ident = $draw:path,)*) => {
        /// A shape. Its number is its place in [`Sprite::ALL`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Sprite {
            $($(#[$doc])* $name,)*
        }

        impl Sprite {
            /// Every sprite.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn draw(self, pen: &mut Pen) {
                match self {
                    $(Self::$name => $draw(pen),)*
                }
            }
        }
    };
}

sprites! {
    /// The whole square.
    Solid = fittings::solid,
    /// A quarter of a disc about the north-west corner.
    Corner = fittings::corner,
    /// A disc.
    Disc = fittings::disc,
    /// A circle.
    Ring = fittings::ring,
    /// An arrowhead.
    Arrow = fittings::arrow,
    /// A cross.
    Cancel = fittings::cancel,
    /// A warning sign.
    Warning = fittings::warning,
    /// The sign for no power.
    Bolt = fittings::bolt,
    /// The mouth of a building, which covers the end of a belt.
    Chute = fittings::chute,
    /// The cover of a tunnel's end.
    Hood = fittings::hood,
    /// An instant inserter.
    Arm = fittings::arm,
    /// The base of a swinging inserter, with an arrowhead towards its drop.
    Turntable = fittings::turntable,
    /// The joint at which its arm turns.
    Pivot = fittings::pivot,
    /// Its arm, which is stretched to any length.
    Rod = fittings::rod,
    /// Its hand, which is open to the east.
    Claw = fittings::claw,
    /// A saw blade.
    Saw = fittings::saw,
    /// A ring with teeth.
    Cog = fittings::cog,
    /// A coin.
    Coin = fittings::coin,
    /// An arrow into a tray.
    Tray = fittings::tray,
    /// A belt from west to east.
    Straight = belts::straight,
    /// Just its east end.
    Stub = belts::stub,
    /// A belt from west to south.
    Curve = belts::curve,
    /// Belt that is open on all sides.
    Deck = belts::deck,
    /// The rail that shuts the east side of a belt.
    Rail = belts::rail,
    /// The rail across the east end of a straight belt.
    End = belts::end,
    /// A strip from west to east, of which free-form belts are made.
    Strip = belts::strip,
    /// The mark that moves with a belt.
    Chevron = belts::chevron,
    /// The surface of a curve.
    Bend = belts::bend,
    /// Its inner lane.
    InnerBend = belts::inner_bend,
    /// Its outer lane.
    OuterBend = belts::outer_bend,
    /// A log.
    Log = items::log,
    /// A plank.
    Plank = items::plank,
    /// A nail.
    Nail = items::nail,
    /// A chair.
    Chair = items::chair,
    /// A crate.
    Crate = items::a_crate,
    /// A gear wheel.
    Gear = items::gear,
    /// A bar of metal.
    Ingot = items::ingot,
    /// A lump of rock.
    Lump = items::lump,
    /// A coil of wire.
    Coil = items::coil,
    /// A circuit board.
    Chip = items::chip,
    /// A ball.
    Ball = items::ball,
    /// A cut stone.
    Gem = items::gem,
}

impl Sprite {
    /// How many pixels lie round the square in [`Sprite::pixels`], for filtering to read.
    pub const MARGIN: u32 = 2;

    /// Its premultiplied RGBA bytes, with a square of `side` pixels inside the margin.
    pub fn pixels(self, side: u32) -> Vec<u8> {
        self.pixmap(side).take()
    }

    pub(crate) fn pixmap(self, side: u32) -> Pixmap {
        let mut pen = Pen::new(side, Self::MARGIN);
        self.draw(&mut pen);
        pen.finish()
    }
}
