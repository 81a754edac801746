//! Which version of the game a blueprint is from, and what its names mean there.

use std::collections::BTreeSet;

use crate::blueprint::json::Entity;
use crate::blueprint::omissions::Omissions;
use crate::game::{GameData, Prototype, Role, Table};

/// The names that 2.0 changed, as the game changes them when it loads an older blueprint.
const RENAMED: [(&str, &str); 11] = [
    ("filter-inserter", "fast-inserter"),
    ("stack-inserter", "bulk-inserter"),
    ("stack-filter-inserter", "bulk-inserter"),
    ("logistic-chest-active-provider", "active-provider-chest"),
    ("logistic-chest-passive-provider", "passive-provider-chest"),
    ("logistic-chest-storage", "storage-chest"),
    ("logistic-chest-buffer", "buffer-chest"),
    ("logistic-chest-requester", "requester-chest"),
    ("effectivity-module", "efficiency-module"),
    ("effectivity-module-2", "efficiency-module-2"),
    ("effectivity-module-3", "efficiency-module-3"),
];

/// The major version, the minor version and the patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version(pub [u16; 3]);

impl Version {
    /// From a blueprint's `version`, or else from what only version 2 has.
    pub fn of(
        number: Option<f64>,
        entities: impl Iterator<Item = Entity>,
        omissions: &mut Omissions,
    ) -> Self {
        if let Some(number) = number.filter(|&it| it != 0.0) {
            return Self([48, 32, 16].map(|shift| (number as u64 >> shift) as u16));
        }
        let [first, second] = [false, true].map(|it| &GameData::built_in(it).0.entities);
        let (mut directions, mut is_version_2, mut has_mirrors) = (BTreeSet::new(), false, false);
        for entity in entities {
            directions.extend(entity.number("direction"));
            is_version_2 |= second.contains_key(&entity.name) && !first.contains_key(&entity.name)
                || ["quality", "recipe_quality", "use_filters"]
                    .iter()
                    .any(|it| entity.get(it).is_some());
            has_mirrors |= entity.is_set("mirror") && entity.name.ends_with("inserter");
        }
        let has = |any: &[u64]| any.iter().any(|it| directions.contains(it));
        if has_mirrors {
            return Self([2, 1, 7]);
        } else if has(&[8, 12]) || is_version_2 && !has(&[2, 6]) {
            return Self([2, 0, 0]);
        } else if has(&[4]) && !has(&[2, 6]) {
            let doubt =
                "there is no `version`, so direction 4 is taken as south; from 2.0 it is east";
            omissions.warnings.push(doubt.to_owned());
        }
        Self([1, 1, 0])
    }

    pub fn is_2(self) -> bool {
        self.0[0] >= 2
    }

    /// What a table calls an entity or a module of this version.
    pub fn name_in<'a>(self, table: &Table, name: &'a str) -> &'a str {
        let renamed = RENAMED.iter().find(|it| it.0 == name && table.is_version_2 && !self.is_2());
        renamed.map_or(name, |it| it.1)
    }
}

/// What the built-in figures have besides a version's own table. Tools that write blueprints mix
/// up the belts, inserters and chests of the versions, and mods give every tier a lane splitter.
pub(in crate::blueprint) fn also_built_in(table: &Table, name: &str) -> Option<&'static Prototype> {
    const fn lane_splitter(speed: f64) -> Prototype {
        Prototype { size: [1, 1], role: Role::LaneSplitter { speed } }
    }
    static LANE_SPLITTERS: [(&str, Prototype); 3] = [
        ("fast-lane-splitter", lane_splitter(0.0625)),
        ("express-lane-splitter", lane_splitter(0.09375)),
        ("turbo-lane-splitter", lane_splitter(0.125)),
    ];
    let other = GameData::built_in(!table.is_version_2).0.entities.get(name);
    let other = other.filter(|it| !matches!(it.role, Role::Machine(_) | Role::Beacon(_)));
    other.or_else(|| LANE_SPLITTERS.iter().find(|it| it.0 == name).map(|it| &it.1))
}
