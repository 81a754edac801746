//! Why machines wait, in a player's words.

use std::fmt;

use beltwork::{Lane, Tile};

use crate::blueprint::lane_position;
use crate::blueprint::omissions::first_few;
use crate::error::printable;

/// One reason why a factory makes less than its machines could.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cause {
    /// What is wrong.
    pub bottleneck: Bottleneck,
    /// The item whose flow it limits.
    pub item: String,
    /// Where, in reading order. A full lane has its side too.
    pub places: Vec<(Tile, Option<Lane>)>,
    /// How many machines' worth of time is lost to it. Four that wait half of the time make 2.
    pub idle_machines: f64,
    /// The recipes of those machines, by name.
    pub recipes: Vec<String>,
}

/// What a [`Cause`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bottleneck {
    /// Inputs bring all that their belts can carry, and it is not enough.
    InputShort,
    /// Lanes carry all that they can.
    LaneFull,
    /// Inserters hardly ever wait.
    InserterTooSlow,
    /// The machines that make the item never wait, and those that use it want more.
    TooFewMachines,
    /// No belt or inserter can bring the item to these machines.
    NothingBrings,
    /// The item has no way from these machines to a use or an output.
    NothingTakes,
    /// These machines wait, though nothing on the item's way is at its limit. A lane may be clogged
    /// with another item, or a splitter may send the item elsewhere.
    Stuck,
    /// These machines could make more than is used, which is no fault.
    Surplus,
}

impl Bottleneck {
    /// A name for programs, such as `lane-full`.
    pub fn name(self) -> &'static str {
        match self {
            Self::InputShort => "input-short",
            Self::LaneFull => "lane-full",
            Self::InserterTooSlow => "inserter-too-slow",
            Self::TooFewMachines => "too-few-machines",
            Self::NothingBrings => "nothing-brings",
            Self::NothingTakes => "nothing-takes",
            Self::Stuck => "stuck",
            Self::Surplus => "surplus",
        }
    }
}

/// As in `the inserter at [3, 4] is too slow for copper-cable`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |&(tile, lane): &_| lane_position(tile, lane);
        let at = first_few(&self.places.iter().map(place).collect::<Vec<_>>());
        let item = printable(&self.item);
        let (s, is, it) =
            if self.places.len() == 1 { ("", "is", "it") } else { ("s", "are", "they") };
        match self.bottleneck {
            Bottleneck::InputShort => {
                write!(f, "the {item} input{s} at {at} {is} short: {it} can carry no more")
            }
            Bottleneck::LaneFull => write!(f, "the lane{s} of {item} at {at} {is} full"),
            Bottleneck::InserterTooSlow => {
                write!(f, "the inserter{s} at {at} {is} too slow for {item}")
            }
            Bottleneck::TooFewMachines => write!(f, "too few machines make {item}, at {at}"),
            Bottleneck::NothingBrings => {
                write!(f, "nothing brings {item} to the machine{s} at {at}")
            }
            Bottleneck::NothingTakes => {
                write!(f, "nothing takes {item} from the machine{s} at {at}")
            }
            Bottleneck::Stuck => {
                write!(
                    f,
                    "{item} does not get through for the machine{s} at {at}, though no belt or inserter is at its limit"
                )
            }
            Bottleneck::Surplus => {
                write!(f, "the machine{s} at {at} could make more {item} than is used")
            }
        }
    }
}
