//! What a game asks of its backend, on small maps: lanes, routing, inserters, ports, events, causes
//! of jams, views, files and rollback.

mod borders;
mod events;
mod files;
mod inserters;
mod lanes;
mod maps;
mod packing;
mod ports;
mod rollback;
mod routing;
mod sharing;
mod steady;
mod stuck;
mod views;
