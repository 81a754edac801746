//! From a host's description of a part to the engine's.

use std::mem::take;

use beltwork::{
    Belt, Connector, Crossing, Direction, Inserter, Kind, Part, PowerGroup, Processor, Sink,
    Source, Splitter, Station, Tunnel,
};

use super::{BwExit, BwFilter, BwHalf, BwHas, BwPart, BwPartType};
use crate::boundary::{Code, Failure, Outcome, read};
use crate::describe::machine::{BuiltIn, with_machine};
use crate::describe::{BwDirection, BwItem, BwStack, With, none_left, take_given, take_list};

impl BwPart {
    /// # Safety
    /// `from` is null or points to a part, whose own pointers are null or as their counts say.
    pub(crate) unsafe fn parse(from: *const Self) -> Outcome<Part> {
        // SAFETY: as the caller promises.
        let mut it = unsafe { read(from, "part") }?;
        // SAFETY: each call here follows a pointer of the part's, for which the caller vouches.
        let part: Part = unsafe {
            match it.r#type {
                BwPartType::BELT => it.belt()?.into(),
                BwPartType::CONNECTOR => {
                    let filters = take_list(&mut it.filters, &mut it.filter_count, "filters")?;
                    it.connector(filters)?.into()
                }
                BwPartType::SOURCE => {
                    let items = take_list(&mut it.items, &mut it.item_count, "items")?;
                    it.source(items)?.into()
                }
                BwPartType::SINK => it.sink()?.into(),
                BwPartType::PROCESSOR => {
                    let machine = read(take(&mut it.machine), "machine")?.parse()?;
                    it.processor(machine)?.into()
                }
                BwPartType::STATION => {
                    let machine = read(take(&mut it.machine), "machine")?.parse()?;
                    let exits = take_list(&mut it.exits, &mut it.exit_count, "exits")?;
                    let stock = take_list(&mut it.stock, &mut it.stock_count, "stock")?;
                    it.station(machine, exits, stock)?.into()
                }
                BwPartType::SPLITTER => {
                    let filters = take_list(&mut it.filters, &mut it.filter_count, "filters")?;
                    it.splitter(filters)?.into()
                }
                BwPartType::TUNNEL_ENTRANCE => it.tunnel(Tunnel::entrance)?.into(),
                BwPartType::TUNNEL_EXIT => it.tunnel(Tunnel::exit)?.into(),
                BwPartType::CROSSING => it.crossing().into(),
                BwPartType::INSERTER => it.inserter()?.into(),
                other => return Err(Failure::unknown("type", other)),
            }
        };
        let power = it.has.take(BwHas::POWER, &mut it.power, "power")?.map(PowerGroup);
        none_left!(it, BwPart {
            facing, outputs, width, height, join, lane, prefer_in, prefer_out, reach, has, power,
            only, reserved, machine, items, filters, exits, stock, item_count, filter_count,
            exit_count, stock_count, speed, rate, delay, count
        } but size, r#type)?;
        Ok(part.with(power, Part::power))
    }

    fn belt(&mut self) -> Outcome<Belt> {
        Ok(take(&mut self.facing)
            .value("facing")?
            .map_or_else(Belt::default, Belt::new)
            .with(take_given(&mut self.speed), Belt::speed)
            .with(take(&mut self.join).value("join")?, Belt::join))
    }

    fn connector(&mut self, filters: &[BwFilter]) -> Outcome<Connector> {
        let outputs = take(&mut self.outputs);
        let sides = (0..u32::BITS).map(|bit| outputs & 1 << bit).filter(|&side| side != 0);
        let sides = sides.map(|side| BwDirection(side).needed("outputs"));
        let connector = Connector::new(sides.collect::<Outcome<Vec<Direction>>>()?)
            .with(take_given(&mut self.speed), Connector::speed)
            .with(BwDirection(take(&mut self.prefer_in)).value("prefer_in")?, Connector::prefer_in)
            .with(
                BwDirection(take(&mut self.prefer_out)).value("prefer_out")?,
                Connector::prefer_out,
            );
        filters.iter().try_fold(connector, |connector, it| {
            Ok(connector.filter(Kind(it.kind), BwDirection(it.output).needed("output")?))
        })
    }

    fn splitter(&mut self, filters: &[BwFilter]) -> Outcome<Splitter> {
        let splitter = Splitter::new(take(&mut self.facing).needed("facing")?)
            .with(take_given(&mut self.speed), Splitter::speed)
            .with(BwHalf(take(&mut self.prefer_in)).value("prefer_in")?, Splitter::prefer_in)
            .with(BwHalf(take(&mut self.prefer_out)).value("prefer_out")?, Splitter::prefer_out);
        filters.iter().try_fold(splitter, |splitter, it| {
            Ok(splitter.filter(Kind(it.kind), BwHalf(it.output).needed("output")?))
        })
    }

    fn source(&mut self, items: &[BwItem]) -> Outcome<Source> {
        Ok(Source::cycling(take(&mut self.facing).value("facing")?, items.iter().copied())
            .with(take_given(&mut self.rate), Source::rate)
            .with(take(&mut self.lane).value("lane")?, Source::lane)
            .with(self.has.take(BwHas::COUNT, &mut self.count, "count")?, Source::count)
            .delay(take(&mut self.delay)))
    }

    fn sink(&mut self) -> Outcome<Sink> {
        let (width, height) = self.take_size();
        Ok(Sink::new()
            .size(width, height)
            .with(take_given(&mut self.rate), Sink::rate)
            .with(take(&mut self.lane).value("lane")?, Sink::lane))
    }

    fn processor(&mut self, machine: BuiltIn) -> Outcome<Processor> {
        let facing = take(&mut self.facing).value("facing")?;
        let processor = with_machine!(machine, |it| Processor::new(facing, it));
        Ok(processor.with(take_given(&mut self.speed), Processor::speed))
    }

    fn station(
        &mut self,
        machine: BuiltIn,
        exits: &[BwExit],
        stock: &[BwStack],
    ) -> Outcome<Station> {
        let (width, height) = self.take_size();
        let mut station = with_machine!(machine, |it| Station::sized(width, height, it))
            .with(take(&mut self.facing).value("facing")?, Station::facing);
        for exit in exits {
            station = station.exit(exit.tile, exit.side.needed("side")?);
        }
        for stack in stock {
            let (item, count) = stack.parse("stock")?;
            station = station.stock(item, count);
        }
        Ok(station)
    }

    fn tunnel(&mut self, end: fn(Direction) -> Tunnel) -> Outcome<Tunnel> {
        Ok(end(take(&mut self.facing).needed("facing")?)
            .with(take_given(&mut self.speed), Tunnel::speed)
            .with(take_given(&mut self.reach), Tunnel::reach))
    }

    fn crossing(&mut self) -> Crossing {
        Crossing::new().with(take_given(&mut self.speed), Crossing::speed)
    }

    fn inserter(&mut self) -> Outcome<Inserter> {
        Ok(Inserter::new(take(&mut self.facing).needed("facing")?)
            .with(take_given(&mut self.rate), Inserter::rate)
            .with(self.has.take(BwHas::ONLY, &mut self.only, "only")?.map(Kind), Inserter::only)
            .with(take_given(&mut self.reach), Inserter::reach))
    }

    fn take_size(&mut self) -> (u32, u32) {
        (take_given(&mut self.width).unwrap_or(1), take_given(&mut self.height).unwrap_or(1))
    }
}

impl BwHas {
    /// Takes one of its flags, and the field that the flag speaks for.
    fn take<T>(&mut self, flag: Self, field: &mut T, name: &str) -> Outcome<Option<T>>
    where
        T: Default + PartialEq + Copy,
    {
        let is_given = self.0 & flag.0 != 0;
        self.0 &= !flag.0;
        match take_given(field) {
            Some(_) if !is_given => {
                Err(Failure::invalid(name, "is set, but `has` does not say so"))
            }
            value => Ok(is_given.then(|| value.unwrap_or_default())),
        }
    }
}
