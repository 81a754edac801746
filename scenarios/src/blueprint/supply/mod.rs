//! Working out what enters a factory and what leaves it, which a blueprint does not record.
//!
//! The [`graph`] says where an item can go. On it, the planner takes these steps:
//!
//! 1. It spreads what is certain: the assemblers' products, what the player has [`told`] it, and
//!    what [`labels`] name.
//! 2. It gives the [`furnaces`] their recipes.
//! 3. It lists what machines need and nothing makes, and [`choose`]s the [`inlets`] that bring it.
//! 4. It finds the [`drains`] for the products.

mod choose;
mod drains;
mod furnaces;
pub(crate) mod graph;
mod inlets;
mod labels;
mod report;
mod told;

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Lane, Tile};

use self::choose::{Chooser, Need};
use self::furnaces::Menu;
use self::graph::{Graph, Spread, Way};
use self::inlets::Survey;
pub use self::report::{Basis, Drain, Origin, Supply};
use self::told::Told;
use super::building::Machine;
use super::ends::{Ends, Openings};
use super::layout::Layout;
use super::omissions::Omissions;
use super::options::Options;
use super::piece::{Cargo, LANES, Name};
use super::position;
use crate::error::quoted;
use crate::game::{Table, Trade};

/// The engine's limit on a machine's recipes, and on its fuels.
const LONGEST_LIST: usize = 256;

/// The belts that get sources and sinks. Chests and machines are set in the layout itself.
pub(crate) struct Plan {
    pub ends: Ends,
    /// By input. An input that is not here carries a nameless item.
    pub cargo: BTreeMap<Tile, Cargo>,
    /// By each output that has only one lane drained.
    pub drained_lanes: BTreeMap<Tile, Lane>,
    pub supplies: Vec<Supply>,
    pub drains: Vec<Drain>,
    /// `None` if there are no machines.
    pub flows: Option<Flows>,
}

/// Where items go in a factory whose supplies are settled.
#[derive(Debug)]
pub(crate) struct Flows {
    pub graph: Graph,
    pub present: Spread,
    pub products: BTreeSet<Name>,
}

impl Plan {
    pub fn new(
        layout: &mut Layout,
        table: &Table,
        options: &Options,
        omissions: &mut Omissions,
    ) -> Result<Self, String> {
        let told = Told::new(layout, table, options)?;
        if !layout.has_machines() {
            return Ok(Self::for_belts(layout, told, omissions));
        }
        omissions.assumed = assumptions(layout, options);
        let graph = Graph::new(layout);
        let (made, present) =
            (Spread::new(&graph, Way::Downstream), Spread::new(&graph, Way::Downstream));
        let mut menus = BTreeMap::new();
        for furnace in layout.buildings.iter().filter_map(|it| it.machine()) {
            if furnace.prototype.trade == Trade::Furnace
                && !menus.contains_key(&furnace.prototype.categories)
            {
                menus.insert(furnace.prototype.categories.clone(), furnaces::menu(furnace, table));
            }
        }
        Ok(Planner { layout, table, told, graph, menus, made, present }.plan(omissions))
    }

    /// With no machines to go by, every open end is in use.
    fn for_belts(layout: &mut Layout, told: Told, omissions: &mut Omissions) -> Self {
        let Ends { inputs, outputs } = Ends::of_belts(layout, omissions);
        let [labels, _] = labels::read(layout, &inputs, &outputs);
        let labelled = labels.into_iter().map(|(tile, items)| {
            (
                tile,
                ([items.first().cloned(), items.get(1).or(items.first()).cloned()], Basis::Label),
            )
        });
        let given = told.belts.into_iter().map(|(tile, cargo)| (tile, (cargo, Basis::Given)));
        let mut named: BTreeMap<_, _> = labelled.chain(given).collect();
        let mut inputs: BTreeSet<_> = inputs.into_iter().chain(named.keys().copied()).collect();
        named.retain(|tile, (cargo, _)| *cargo != [None, None] || !inputs.remove(tile));
        let outputs: BTreeSet<_> = outputs.into_iter().chain(told.drained_belts).collect();
        omissions.stubs.retain(|it| !inputs.contains(it));
        omissions.blocked_inputs.retain(|it| !inputs.contains(it));
        omissions.blocked_outputs.retain(|it| !outputs.contains(it));

        let mut supplies: Vec<_> =
            named.iter().map(|(&tile, it)| Supply::new(tile, Origin::Belt, &it.0, it.1)).collect();
        for (index, building) in layout.buildings.iter_mut().enumerate() {
            let tile = building.body.first;
            let Some(chest) = building.chest_mut() else { continue };
            chest.is_emptied |= told.drained_chests.contains(&index);
            let given = told.buildings.get(&index).inspect(|it| chest.stock.clone_from(it));
            let items: Vec<_> = chest.stock.iter().cloned().map(Some).collect();
            let basis = if given.is_some() { Basis::Given } else { Basis::Label };
            supplies.extend(
                (!items.is_empty()).then(|| Supply::new(tile, Origin::Chest, &items, basis)),
            );
        }
        supplies.sort_by_key(|it| it.tile);
        Self {
            ends: Ends {
                inputs: inputs.into_iter().collect(),
                outputs: outputs.into_iter().collect(),
            },
            cargo: named.into_iter().map(|(tile, (cargo, _))| (tile, cargo)).collect(),
            drained_lanes: BTreeMap::new(),
            supplies,
            drains: Vec::new(),
            flows: None,
        }
    }
}

fn assumptions(layout: &Layout, options: &Options) -> Vec<String> {
    let mut assumed = vec![
        "Electricity and fluids are always there, and circuit conditions count as true.".to_owned(),
        "Trains and robots are left out.".to_owned(),
        format!("Inserter capacity research is at level {} (--research).", options.research),
    ];
    if layout.arms().any(|(_, arm)| arm.stack > 1) {
        assumed.push(format!("Stacks on belts hold up to {} (--belt-stack).", options.belt_stack));
    }
    if layout
        .buildings
        .iter()
        .filter_map(|it| it.machine())
        .any(|it| it.prototype.trade == Trade::Lab)
    {
        assumed.push("Labs use up all that they get.".to_owned());
    }
    assumed
}

struct Planner<'a> {
    layout: &'a mut Layout,
    table: &'a Table,
    told: Told,
    graph: Graph,
    /// By the categories of each sort of furnace.
    menus: BTreeMap<Vec<String>, Menu<'a>>,
    /// What the factory's own assemblers and furnaces make.
    made: Spread,
    /// That, and what enters.
    present: Spread,
}

impl<'a> Planner<'a> {
    fn plan(mut self, omissions: &mut Omissions) -> Plan {
        let Openings { starts, ends } = Openings::find(self.layout);
        let tiles = |ends: &[(Tile, bool)]| ends.iter().map(|it| it.0).collect::<Vec<_>>();
        let [start_labels, end_labels] = labels::read(self.layout, &tiles(&starts), &tiles(&ends));
        (0..self.layout.buildings.len()).for_each(|it| self.spread_products(it));
        let usable = self.usable();
        let (layout, graph, table) = (&*self.layout, &self.graph, self.table);
        let mut inlets = Survey { layout, graph, table, told: &self.told, usable: &usable }
            .inlets(&starts, &start_labels);
        inlets.spread_what_is_said(graph, &mut self.present);

        let wishes = end_labels.iter().flat_map(|(&tile, items)| {
            let nodes = LANES.map(|lane| graph.lane(tile, lane));
            items.iter().flat_map(move |item| {
                nodes.map(|node| Need { node, item: item.clone(), rate: 0.0 })
            })
        });
        let guessed = self.settle_furnaces(&wishes.collect::<Vec<_>>());
        let mut needs = self.ingredients_to_bring();
        needs.extend(self.fuel_to_bring());
        let required = needs.len();
        needs.extend(self.packs_to_bring());
        let (layout, graph, present) = (&*self.layout, &self.graph, &mut self.present);
        Chooser { layout, graph, needs: &needs, suppliers: &mut inlets.suppliers, present }
            .choose();
        inlets.finish(graph, present);
        let (cargo, supplies) = inlets.apply(self.layout, table, &guessed);
        self.smelt_what_arrives();
        self.equip();
        self.warn_of_unmet(&needs[..required], omissions);

        let drains = self.drain(&ends, &end_labels, omissions);
        Plan {
            ends: Ends { inputs: cargo.keys().copied().collect(), outputs: drains.belts },
            cargo,
            drained_lanes: drains.lanes,
            supplies,
            drains: drains.report,
            flows: Some(Flows {
                graph: self.graph,
                present: self.present,
                products: drains.products,
            }),
        }
    }

    /// Each with the index of its building.
    fn all_machines(&self) -> impl Iterator<Item = (usize, &Machine)> {
        let buildings = self.layout.buildings.iter().enumerate();
        buildings.filter_map(|(index, it)| Some((index, it.machine()?)))
    }

    fn machines(&self, trade: Trade) -> impl Iterator<Item = (usize, &Machine)> {
        self.all_machines().filter(move |it| it.1.prototype.trade == trade)
    }

    fn menu(&self, furnace: usize) -> &Menu<'a> {
        let machine = self.layout.buildings[furnace].machine().expect("it is a furnace");
        &self.menus[&machine.prototype.categories]
    }

    fn teach(&mut self, building: usize, recipe: &str) {
        self.layout.buildings[building]
            .machine_mut()
            .into_iter()
            .for_each(|it| it.learn(recipe, self.table));
        self.spread_products(building);
    }

    fn spread_products(&mut self, building: usize) {
        let crafts =
            self.layout.buildings[building].machine().into_iter().flat_map(|it| &it.crafts);
        for item in crafts.flat_map(|it| it.gains()) {
            self.made.add(&self.graph, self.graph.outlet(building), item);
            self.present.add(&self.graph, self.graph.outlet(building), item);
        }
    }

    /// What machines downstream could use, by any recipe or fuel that they might have.
    fn usable(&self) -> Spread {
        let mut usable = Spread::new(&self.graph, Way::Upstream);
        for (index, machine) in self.all_machines() {
            let mut items: Vec<Name> = match machine.prototype.trade {
                Trade::Furnace => self.menu(index).keys().cloned().collect(),
                Trade::Lab => {
                    machine.prototype.categories.iter().map(|it| it.as_str().into()).collect()
                }
                _ => {
                    machine.crafts.iter().flat_map(|it| &it.needs).map(|it| it.0.clone()).collect()
                }
            };
            items.extend(self.fuels(machine).map(|it| it.0));
            items.iter().for_each(|item| usable.add(&self.graph, self.graph.inlet(index), item));
        }
        usable
    }

    fn fuels<'b>(&'b self, machine: &'b Machine) -> impl Iterator<Item = (Name, f64)> + 'b {
        let fuels = machine.prototype.burner.iter().flat_map(|it| self.table.fuels(it));
        fuels.map(|(name, seconds)| (name.into(), seconds))
    }

    /// A fuel that reaches a burner, or else coal, or else the poorest that it takes.
    fn fuel_for(&self, index: usize, machine: &Machine) -> Option<(Name, f64)> {
        let inlet = self.graph.inlet(index);
        let rank = |(fuel, _): &(Name, f64)| (!self.present.has(inlet, fuel), &**fuel != "coal");
        self.fuels(machine).min_by(|a, b| rank(a).cmp(&rank(b)).then(a.1.total_cmp(&b.1)))
    }

    fn ingredients_to_bring(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        for (index, machine) in self.all_machines() {
            let node = self.graph.inlet(index);
            for craft in &machine.crafts {
                let missing = craft.needs.iter().filter(|it| {
                    !self.made.has(node, &it.0) && craft.gains().all(|gain| *gain != it.0)
                });
                needs.extend(missing.map(|(item, amount)| Need {
                    node,
                    item: item.clone(),
                    rate: amount * machine.rate(craft),
                }));
            }
        }
        needs
    }

    fn fuel_to_bring(&self) -> Vec<Need> {
        let needs = self.all_machines().filter_map(|(index, machine)| {
            let (item, seconds) = self.fuel_for(index, machine)?;
            Some(Need { node: self.graph.inlet(index), item, rate: 1.0 / seconds })
        });
        needs.filter(|it| !self.made.has(it.node, &it.item)).collect()
    }

    /// A lab that gets no pack from the factory could use any, and the earliest ones the most.
    fn packs_to_bring(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        for (index, lab) in self.machines(Trade::Lab) {
            let node = self.graph.inlet(index);
            let packs: Vec<Name> =
                lab.prototype.categories.iter().map(|it| it.as_str().into()).collect();
            if packs.iter().all(|it| !self.made.has(node, it)) {
                needs.extend((1..).zip(packs).map(|(place, item)| Need {
                    node,
                    item,
                    rate: 0.01 / f64::from(place),
                }));
            }
        }
        needs
    }

    /// Gives each lab the packs that reach it, and each burner the fuels.
    fn equip(&mut self) {
        for index in 0..self.layout.buildings.len() {
            let Some(machine) = self.layout.buildings[index].machine() else { continue };
            let arrives = |item: &Name| self.present.has(self.graph.inlet(index), item);
            let mut fuels: Vec<_> =
                self.fuels(machine).filter(|it| arrives(&it.0)).take(LONGEST_LIST).collect();
            fuels.extend(self.fuel_for(index, machine).filter(|_| fuels.is_empty()));
            let packs = machine
                .prototype
                .categories
                .iter()
                .filter(|_| machine.prototype.trade == Trade::Lab);
            let packs: Vec<_> = packs
                .map(|it| Name::from(it.as_str()))
                .filter(arrives)
                .take(LONGEST_LIST)
                .collect();
            if let Some(machine) = self.layout.buildings[index].machine_mut() {
                fuels.iter().for_each(|(fuel, seconds)| machine.burn(fuel, *seconds));
                packs.iter().for_each(|pack| machine.learn(pack, self.table));
            }
        }
    }

    fn warn_of_unmet(&self, needs: &[Need], omissions: &mut Omissions) {
        let mut unmet = BTreeMap::new();
        for need in needs.iter().filter(|it| !self.present.has(it.node, &it.item)) {
            let graph::Spot::Inlet(building) = self.graph.spots[need.node] else { continue };
            unmet
                .entry(&need.item)
                .or_insert((self.layout.buildings[building].footprint.centre(), 0))
                .1 += 1;
        }
        let case = |(item, (tile, count)): (&Name, (Tile, usize))| {
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            format!("{} at {}{others}", quoted(item), position(tile))
        };
        omissions.warn(
            "nothing brings what some machines need",
            &unmet.into_iter().map(case).collect::<Vec<_>>(),
        );
    }
}
