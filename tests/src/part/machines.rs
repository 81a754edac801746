//! Processors and stations.

use beltwork::{Assembler, Direction, Item, Machine, PowerGroup, Storage, Tile, Transformer};

use super::plain::{Plain, Port, Turn, sides};
use crate::machines::Program;

/// See [`beltwork::Processor`].
#[derive(Clone, Debug, PartialEq)]
pub struct Processor {
    /// Its machine.
    pub program: Program,
    /// Its declared output.
    pub facing: Option<Direction>,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Processor {
    /// A processor with the world's speed.
    pub fn new(facing: Direction, program: Program) -> Self {
        Self { program, facing: Some(facing), speed: None, power: None }
    }
}

impl Plain for Processor {
    fn to_engine(&self) -> beltwork::Part {
        with_machine(self, &self.program)
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }

    fn declared(&self) -> Vec<Port> {
        sides(self.facing)
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = self.facing.map(turn.side);
    }
}

/// See [`beltwork::Station`].
#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    /// Its machine.
    pub program: Program,
    /// Its width and height.
    pub size: (i32, i32),
    /// Its declared exits, with tiles counted from its north-west one.
    pub exits: Vec<Port>,
    /// What is in its store when it is built, and how many of each.
    pub stock: Vec<(Item, u32)>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Station {
    /// An empty station of one tile, with exits on these sides.
    pub fn new(sides: &[Direction], program: Program) -> Self {
        let exits = sides.iter().map(|&side| (Tile::default(), side)).collect();
        Self { program, size: (1, 1), exits, stock: Vec::new(), power: None }
    }
}

impl Plain for Station {
    fn to_engine(&self) -> beltwork::Part {
        with_machine(self, &self.program)
    }

    fn size(&self) -> (i32, i32) {
        self.size
    }

    fn declared(&self) -> Vec<Port> {
        self.exits.clone()
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.size = turn.size(self.size);
        self.exits.iter_mut().for_each(|it| *it = ((turn.tile)(it.0), (turn.side)(it.1)));
    }
}

trait Runs {
    /// The part as the engine takes it, with this machine.
    fn running(&self, machine: impl Machine) -> beltwork::Part;
}

impl Runs for Processor {
    fn running(&self, machine: impl Machine) -> beltwork::Part {
        let part = beltwork::Processor::new(self.facing, machine);
        self.speed.into_iter().fold(part, beltwork::Processor::speed).into()
    }
}

impl Runs for Station {
    fn running(&self, machine: impl Machine) -> beltwork::Part {
        let (width, height) = self.size;
        let mut part = beltwork::Station::sized(width as u32, height as u32, machine);
        part = self.exits.iter().fold(part, |part, &(tile, side)| part.exit(tile, side));
        self.stock.iter().fold(part, |part, &(item, n)| part.stock(item, n)).into()
    }
}

fn with_machine(part: &impl Runs, program: &Program) -> beltwork::Part {
    match program {
        Program::Transformer(list) => part.running(Transformer::new(list.clone())),
        Program::Storage(capacity) => part.running(Storage::new(*capacity)),
        Program::Assembler(recipe) => {
            let mut machine = Assembler::new(recipe.seconds);
            machine = recipe.needs.iter().fold(machine, |it, &(kind, n)| it.needs(kind, n));
            part.running(recipe.makes.iter().fold(machine, |it, &(item, n)| it.makes(item, n)))
        }
        Program::Port(credits) => {
            let credits = credits.0.iter();
            part.running(
                credits.fold(beltwork::Port::new(), |it, (&kind, &n)| it.with_credit(kind, n)),
            )
        }
        Program::Sorter(sorter) => part.running(sorter.clone()),
        Program::Rogue(rogue) => part.running(rogue.clone()),
    }
}
