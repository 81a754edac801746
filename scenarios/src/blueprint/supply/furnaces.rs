//! Finding out what each furnace smelts, which a blueprint does not record.
//!
//! A furnace smelts whatever is known to reach it. Failing that, it makes what the machines
//! downstream need, or what the label at the end of its belt names. Failing that, it makes iron.

use std::collections::{BTreeMap, BTreeSet};

use super::choose::{Chooser, Need, Rank, Supplier};
use super::graph::{Spread, Way};
use super::{LONGEST_LIST, Planner};
use crate::blueprint::building::Machine;
use crate::blueprint::piece::Name;
use crate::game::{Recipe, Table, Trade};

/// Each round settles at least one stage of smelting, and no factory has this many.
const ROUNDS: usize = 8;

/// What a furnace is taken to do where nothing tells, if it can. The second is for recyclers.
const USUAL: [&str; 2] = ["iron-plate", "scrap-recycling"];

/// The recipes that a sort of furnace has, by their ingredient.
pub(super) type Menu<'a> = BTreeMap<Name, (&'a str, &'a Recipe)>;

pub(super) fn menu<'a>(furnace: &Machine, table: &'a Table) -> Menu<'a> {
    let recipes = table.recipes.iter().filter(|(_, it)| furnace.prototype.can_craft(it));
    let recipes =
        recipes.filter(|(_, it)| it.needs.len() == 1 && it.makes.len() <= LONGEST_LIST / 2);
    let by_ingredient = recipes
        .filter_map(|(name, it)| Some((it.needs.keys().next()?.as_str().into(), (&**name, it))));
    by_ingredient.collect()
}

impl Planner<'_> {
    /// `wishes` are the items that labels name at the ends of belts. Returns the ingredients of the
    /// recipes that were guessed.
    pub(super) fn settle_furnaces(&mut self, wishes: &[Need]) -> BTreeSet<Name> {
        let mut guessed = BTreeSet::new();
        for round in 1..=ROUNDS {
            self.smelt_what_arrives();
            let idle = self.idle_furnaces();
            if idle.is_empty() {
                break;
            }
            self.smelt_what_is_needed(&idle, wishes);
            if self.idle_furnaces().len() < idle.len() && round < ROUNDS {
                continue;
            }
            // One that another furnace feeds can wait to see what that one makes.
            let anything = Name::from("");
            let outlets = idle.iter().map(|&it| (self.graph.outlet(it), &anything));
            let fed = Spread::of(&self.graph, Way::Downstream, outlets);
            let mut first: Vec<_> = idle
                .iter()
                .copied()
                .filter(|&it| fed.at(self.graph.inlet(it)).is_empty())
                .collect();
            if first.is_empty() || round == ROUNDS {
                first = self.idle_furnaces();
            }
            for furnace in first {
                let menu = self.menu(furnace);
                let usual = USUAL.iter().find_map(|usual| menu.iter().find(|it| it.1.0 == *usual));
                if let Some((ingredient, &(recipe, _))) = usual.or(menu.first_key_value()) {
                    guessed.insert(ingredient.clone());
                    self.teach(furnace, recipe);
                }
            }
        }
        guessed
    }

    /// Gives each furnace the recipes for the items that reach it.
    pub(super) fn smelt_what_arrives(&mut self) {
        for _ in 0..ROUNDS {
            let mut lessons = Vec::new();
            for (furnace, machine) in self.machines(Trade::Furnace) {
                let menu = self.menu(furnace);
                let recipes = self
                    .present
                    .at(self.graph.inlet(furnace))
                    .iter()
                    .filter_map(|it| Some(menu.get(it)?.0));
                let new = recipes.filter(|&name| machine.crafts.iter().all(|it| &*it.name != name));
                lessons
                    .extend(new.take(LONGEST_LIST - machine.crafts.len()).map(|it| (furnace, it)));
            }
            if lessons.is_empty() {
                break;
            }
            lessons.into_iter().for_each(|(furnace, recipe)| self.teach(furnace, recipe));
        }
    }

    fn idle_furnaces(&self) -> Vec<usize> {
        self.machines(Trade::Furnace).filter(|it| it.1.crafts.is_empty()).map(|it| it.0).collect()
    }

    /// The furnaces that put their products on one strand all make the same.
    fn smelt_what_is_needed(&mut self, idle: &[usize], wishes: &[Need]) {
        let graph = &self.graph;
        let mut rows = BTreeMap::<_, Vec<usize>>::new();
        for &furnace in idle {
            let strand =
                graph.strand(graph.first_lane_from(furnace).unwrap_or(graph.outlet(furnace)));
            rows.entry(strand).or_default().push(furnace);
        }
        let recipe_for = |furnace, item: &Name| {
            let mut recipes = self.menu(furnace).values();
            recipes.find(|it| single_product(it.1).as_ref() == Some(item)).map(|it| it.0)
        };
        let supplier = |row: &Vec<usize>| Supplier {
            nodes: row.iter().map(|&it| graph.outlet(it)).collect(),
            only: Some(self.menu(row[0]).values().filter_map(|it| single_product(it.1)).collect()),
            ..Supplier::new(Rank::Plain)
        };
        let mut suppliers: Vec<_> = rows.values().map(supplier).collect();
        let mut needs = self.ingredients_to_bring();
        needs.extend(wishes.iter().map(|it| Need { item: it.item.clone(), ..*it }));
        let present = &mut self.present.clone();
        Chooser { layout: self.layout, graph, needs: &needs, suppliers: &mut suppliers, present }
            .choose();

        let mut lessons = Vec::new();
        for (row, supplier) in rows.values().zip(&suppliers) {
            let recipes =
                |&furnace: &usize| Some((furnace, recipe_for(furnace, supplier.items.first()?)?));
            lessons.extend(row.iter().filter_map(recipes));
        }
        lessons.into_iter().for_each(|(furnace, recipe)| self.teach(furnace, recipe));
    }
}

/// `None` for a recipe that only gives back a part of what went into its ingredient.
fn single_product(recipe: &Recipe) -> Option<Name> {
    let (item, &amount) = recipe.makes.first_key_value().filter(|_| recipe.makes.len() == 1)?;
    (amount >= 1.0 && !recipe.needs.contains_key(item)).then(|| item.as_str().into())
}
