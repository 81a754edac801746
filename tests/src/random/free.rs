//! Random edits of a free-form world.

use beltwork::free::{Belt, Command, Connector, Handle, Part, Port, Spot, World};
use beltwork::{Curve, Direction, Exits, Fill, Filter, Item, Lane};

use super::dice::Dice;
use super::palette::{KINDS, Palette};

/// Half the side of the cube that things are built in, in tiles.
const ROOM: f64 = 12.0;

impl Palette {
    /// A batch for a world as it stands. Most are good, and they build more than they remove.
    pub fn free_batch(&self, dice: &mut Dice, world: &World) -> Vec<Command> {
        let (parts, belts): (Vec<_>, Vec<_>) =
            world.handles().partition(|&it| world.part(it).is_some());
        let (new, item) =
            (world.unused_handle(), Item::new(dice.pick(&KINDS)).with_payload(dice.bits() % 3));
        let place = Command::Place(new, point(dice), self.free_part(dice));
        let (Some(part), Some(belt)) =
            (dice.choose(parts.iter().copied()), dice.choose(belts.iter().copied()))
        else {
            return vec![if parts.is_empty() {
                place
            } else {
                Command::Lay(new, self.free_belt(dice))
            }];
        };
        let (any, spot) = (dice.pick(&[part, belt]), spot_on(dice, world, belt));
        match dice.below(24) {
            0..=3 => {
                let ends = [(); 2].map(|()| Some(dice.pick(&[spot, part.into()])));
                let is_inserter = matches!(place, Command::Place(.., Part::Inserter(_)));
                [place]
                    .into_iter()
                    .chain(is_inserter.then_some(Command::Aim(new, ends[0], ends[1])))
                    .collect()
            }
            4..=10 => {
                let [from, to] = [true, false].map(|gives| free_port(dice, world, gives));
                let joints = [
                    from.map(|it| Command::connect(it, new)),
                    to.map(|it| Command::connect(new, it)),
                ];
                [Command::Lay(new, self.free_belt(dice))]
                    .into_iter()
                    .chain(joints.into_iter().flatten())
                    .collect()
            }
            11 => free_port(dice, world, true)
                .zip(free_port(dice, world, false))
                .map(|(from, to)| Command::Connect(from, to))
                .into_iter()
                .collect(),
            12 => Vec::from_iter(
                dice.choose(world.connections(any)).map(|(from, to)| Command::Disconnect(from, to)),
            ),
            13 => vec![Command::Remove(any)],
            14 => vec![Command::Cut(belt, spot.distance, new)],
            15 => world
                .splice(spot, connector(dice), [new, Handle(new.0 + 1)])
                .into_iter()
                .flatten()
                .collect(),
            16 => {
                let next = world
                    .connections(belt)
                    .last()
                    .map(|it| it.1.handle)
                    .filter(|it| belts.contains(it));
                vec![Command::Join(belt, next.unwrap_or_else(|| dice.pick(&belts)))]
            }
            17 => vec![
                Command::Drive(belt, self.own_speed(dice), self.group(dice)),
                Command::Meter(belt, dice.percent(70)),
            ],
            18 => {
                let sort = world.part(part).map(|it| std::mem::discriminant(it.1));
                let alike = (0..30)
                    .map(|_| self.free_part(dice))
                    .find(|it| Some(std::mem::discriminant(it)) == sort);
                Vec::from_iter(alike.map(|it| Command::Adjust(part, it)))
            }
            19 => vec![Command::SetPower(dice.pick(self.groups), dice.pick(&[0.0, 0.3, 1.0, 1.0]))],
            20 => vec![Command::Fill(Some(belt), Fill::new(item)), Command::TakeNth(any, 1)],
            21 => vec![
                Command::Put(spot, dice.pick(&[Lane::Left, Lane::Right]), item),
                Command::Replace(any, 0, item),
            ],
            22 => vec![
                Command::Grant(part, None, 5),
                Command::Send(part, item, 3, Exits::ANY),
                Command::Clear(any),
            ],
            _ => {
                let other = dice.pick(&belts);
                vec![Command::Aim(part, Some(spot), Some(spot_on(dice, world, other)))]
            }
        }
    }

    fn free_part(&self, dice: &mut Dice) -> Part {
        let part: crate::Part = match dice.below(9) {
            0..=2 => return connector(dice).into(),
            3 | 4 => self.source(dice, Direction::East).into(),
            5 => self.sink(dice, (1, 1)).into(),
            6 => self.station(dice, (1, 1)).into(),
            _ => self.inserter(dice, Direction::East).into(),
        };
        part.to_engine().try_into().expect("none of these is a belt")
    }

    /// A few are so long that the engine divides them.
    fn free_belt(&self, dice: &mut Dice) -> Belt {
        let points = Vec::from_iter((0..dice.roll(2..=4)).map(|_| point(dice)));
        let mut belt = Belt::new(if dice.percent(40) {
            Curve::spline(points)
        } else {
            Curve::polyline(points)
        });
        let any = 1.0 + 4.0 * dice.fraction();
        belt = dice
            .maybe(70, |dice| dice.pick(&[1.0, 2.0, any, any, any, any, 150.0]))
            .into_iter()
            .fold(belt, Belt::length);
        belt = self.own_speed(dice).into_iter().fold(belt, Belt::speed);
        self.group(dice).into_iter().fold(belt, Belt::power)
    }
}

fn point(dice: &mut Dice) -> [f64; 3] {
    [(); 3].map(|()| ROOM * (2.0 * dice.fraction() - 1.0))
}

fn connector(dice: &mut Dice) -> Connector {
    let mut ports = [0, 1, 2, 3, 4, 5, 6, 7];
    dice.shuffle(&mut ports);
    let [inputs, outputs] =
        [&ports[..2], &ports[2..4]].map(|it| it[..dice.pick(&[0, 0, 1, 2])].to_vec());
    let connector = Connector::new().input_order(inputs).output_order(outputs);
    let connector = dice
        .maybe(20, |dice| dice.pick(&KINDS))
        .into_iter()
        .fold(connector, |it, kind| it.route(ports[4], Filter::only([kind])));
    if dice.percent(15) { connector.overflow(ports[5]) } else { connector }
}

fn spot_on(dice: &mut Dice, world: &World, belt: Handle) -> Spot {
    belt.at(dice.fraction() * world.belt(belt).and_then(|it| it.get_length()).unwrap_or(0.0))
}

/// A port that has no belt, and that could give, or else take.
fn free_port(dice: &mut Dice, world: &World, gives: bool) -> Option<Port> {
    let ports = world.handles().flat_map(|handle| {
        let numbers = match (world.part(handle).map(|it| it.1), gives) {
            (None, _) => 0..1,
            (Some(Part::Connector(_)), _) => 0..Connector::PORTS,
            (Some(Part::Station(_)), _)
            | (Some(Part::Source(_)), true)
            | (Some(Part::Sink(_)), false) => 0..3,
            _ => 0..0,
        };
        let (is_belt, joints) = (world.part(handle).is_none(), world.connections(handle));
        let is_taken = move |port: &Port| {
            joints.iter().any(|&(from, to)| {
                (from == *port && (gives || !is_belt)) || (to == *port && !(gives && is_belt))
            })
        };
        numbers.map(move |number| handle.port(number)).filter(move |port| !is_taken(port))
    });
    dice.choose(ports.collect::<Vec<_>>())
}
