//! The results for a blueprint as JSON, which the command line and the web package both give.
//! `docs/factorio.md` describes the keys.

mod balance;
mod measurement;

use beltwork::{Lane, Tile};
use serde::Serialize;

use crate::blueprint::Omissions;

#[derive(Serialize)]
struct Place {
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<&'static str>,
}

impl Place {
    fn new(Tile { x, y }: Tile, lane: Option<Lane>) -> Self {
        Self { x, y, lane: lane.map(|it| if it == Lane::Left { "left" } else { "right" }) }
    }
}

#[derive(Serialize)]
struct Approximation<'a> {
    what: &'a str,
    count: u64,
}

impl<'a> Approximation<'a> {
    fn list(omissions: &'a Omissions) -> Vec<Self> {
        omissions.approximated.iter().map(|(what, &count)| Self { what, count }).collect()
    }
}
