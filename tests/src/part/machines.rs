//! Processors and stations.

use beltwork::{Assembler, Direction, Item, Machine, PowerGroup, Storage, Tag, Tile, Transformer};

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
    /// The tag under which its production counts.
    pub tag: Tag,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Processor {
    /// A processor with the world's speed.
    pub fn new(facing: Direction, program: Program) -> Self {
        Self { program, facing: Some(facing), speed: None, tag: Tag(0), power: None }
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
    /// Its inputs, if it lists them.
    pub inputs: Option<Vec<Port>>,
    /// How many items may wait while it goes on taking more, if its exits are independent.
    pub backlog: Option<usize>,
    /// What is in its store when it is built, and how many of each.
    pub stock: Vec<(Item, u32)>,
    /// The tag under which its production counts.
    pub tag: Tag,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Station {
    /// An empty station of one tile, with exits on these sides.
    pub fn new(sides: &[Direction], program: Program) -> Self {
        let exits = sides.iter().map(|&side| (Tile::default(), side)).collect();
        Self {
            program,
            size: (1, 1),
            exits,
            inputs: None,
            backlog: None,
            stock: Vec::new(),
            tag: Tag(0),
            power: None,
        }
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
        self.exits
            .iter_mut()
            .chain(self.inputs.iter_mut().flatten())
            .for_each(|it| *it = ((turn.tile)(it.0), (turn.side)(it.1)));
    }
}

trait Runs {
    /// The part as the engine takes it, with this machine.
    fn running(&self, machine: impl Machine) -> beltwork::Part;
}

impl Runs for Processor {
    fn running(&self, machine: impl Machine) -> beltwork::Part {
        let part = beltwork::Processor::new(self.facing, machine).tag(self.tag);
        self.speed.into_iter().fold(part, beltwork::Processor::speed).into()
    }
}

impl Runs for Station {
    fn running(&self, machine: impl Machine) -> beltwork::Part {
        let (width, height) = self.size;
        let mut part = beltwork::Station::sized(width as u32, height as u32, machine);
        part = self.exits.iter().fold(part, |part, &(tile, side)| part.exit(tile, side));
        if let Some(inputs) = &self.inputs {
            part = inputs.iter().fold(part.shut(), |part, &(tile, side)| part.input(tile, side));
        }
        part = self
            .backlog
            .into_iter()
            .fold(part.tag(self.tag), |it, n| it.independent_exits(n as u32));
        self.stock.iter().fold(part, |part, &(item, n)| part.stock(item, n)).into()
    }
}

fn with_machine(part: &impl Runs, program: &Program) -> beltwork::Part {
    match program {
        Program::Transformer(list) => part.running(Transformer::new(list.clone())),
        Program::Storage(capacity) => part.running(Storage::new(*capacity)),
        Program::Assembler(it) => {
            let mut recipes = it.recipes.iter().map(|recipe| {
                let mut made = beltwork::Recipe::new(recipe.seconds);
                made = recipe.needs.iter().fold(made, |it, &(kind, n)| it.needs(kind, n));
                made = recipe.makes.iter().fold(made, |it, &(item, n)| it.makes(item, n));
                made = recipe.carries.into_iter().fold(made, beltwork::Recipe::carries);
                recipe.chances.iter().fold(made, |it, &(item, n, p)| it.makes_by_chance(item, n, p))
            });
            let first = Assembler::from(recipes.next().expect("it has a recipe"));
            let mut machine = recipes.fold(first, Assembler::or).seed(it.seed);
            machine = machine.speed(it.speed).productivity(it.productivity);
            machine = machine.input_limit(it.limits[0] as u32).output_limit(it.limits[1] as u32);
            part.running(it.fuels.iter().fold(machine, |it, &(kind, lasts)| it.fuel(kind, lasts)))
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
