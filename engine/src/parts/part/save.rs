//! Serialises parts for saves and logs.
//!
//! A part is written as a tag and then its settings, unrounded, as the game gave them. A
//! processor's or station's machine is written as an index into the file's [`MachineTable`].

use super::{
    Belt, Connector, Crossing, Half, Inserter, Join, Part, PowerGroup, Processor, Sink, Source,
    Splitter, Station, Tunnel,
};
use crate::base::error::LoadError;
use crate::base::item::Kind;
use crate::base::wire::{Read, Reader, Wire, put_list, wire_fields, wire_variants};
use crate::parts::machine::{MachineTable, MachineTableWriter};

wire_fields!(PowerGroup { 0 });
wire_variants!(Join, "a way of joining" { 0 => Fair, 1 => SideLoad, });
wire_fields!(Belt { power, facing, speed, join });
wire_fields!(Connector { power, outputs, speed, prefer_in, prefer_out, filter });
wire_fields!(Source { power, facing, items, rate, count, delay, lane });
wire_fields!(Sink { power, size, rate, lane });
wire_variants!(Half, "a half" { 0 => Left, 1 => Right, });
wire_fields!(Splitter { power, facing, speed, prefer_in, prefer_out, filter });
wire_fields!(Tunnel { power, facing, speed, is_exit, reach });
wire_fields!(Crossing { power, speed });
wire_fields!(Inserter { power, facing, rate, only, reach });

impl<T: Wire + Copy> Wire for std::collections::BTreeMap<Kind, T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_list(self.iter().map(|(&kind, &side)| (kind, side)), bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        reader.get::<Vec<_>>().map(Self::from_iter)
    }
}

fn tagged(tag: u8, fields: &impl Wire, bytes: &mut Vec<u8>) {
    tag.put(bytes);
    fields.put(bytes);
}

impl Part {
    pub(crate) fn save(&self, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        match self {
            Self::Belt(it) => tagged(0, it, bytes),
            Self::Connector(it) => tagged(1, it, bytes),
            Self::Source(it) => tagged(2, it, bytes),
            Self::Sink(it) => tagged(3, it, bytes),
            Self::Splitter(it) => tagged(6, it, bytes),
            Self::Tunnel(it) => tagged(7, it, bytes),
            Self::Crossing(it) => tagged(8, it, bytes),
            Self::Inserter(it) => tagged(9, it, bytes),
            Self::Processor(Processor { power, facing, speed, machine }) => {
                tagged(4, power, bytes);
                (*facing, *speed).put(bytes);
                machines.write_index(&*machine.0, bytes);
            }
            Self::Station(Station { power, size, exits, stock, machine }) => {
                tagged(5, power, bytes);
                size.put(bytes);
                exits.put(bytes);
                stock.put(bytes);
                machines.write_index(&*machine.0, bytes);
            }
        }
    }

    pub(crate) fn load(reader: &mut Reader, machines: &MachineTable) -> Read<Self> {
        Ok(match reader.get::<u8>()? {
            0 => Self::Belt(reader.get()?),
            1 => Self::Connector(reader.get()?),
            2 => Self::Source(reader.get()?),
            3 => Self::Sink(reader.get()?),
            4 => Self::Processor(Processor {
                power: reader.get()?,
                facing: reader.get()?,
                speed: reader.get()?,
                machine: machines.look_up(reader)?,
            }),
            5 => Self::Station(Station {
                power: reader.get()?,
                size: reader.get()?,
                exits: reader.get()?,
                stock: reader.get()?,
                machine: machines.look_up(reader)?,
            }),
            6 => Self::Splitter(reader.get()?),
            7 => Self::Tunnel(reader.get()?),
            8 => Self::Crossing(reader.get()?),
            9 => Self::Inserter(reader.get()?),
            _ => return Err(LoadError::Invalid("a sort of part")),
        })
    }
}
