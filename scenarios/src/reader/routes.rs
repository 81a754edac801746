//! The keys by which a connector or a splitter sorts items: `filter` and `routes`.
//!
//! An item that `filter` gives one output is bound to it. One that has several becomes part of a
//! route to each, so the engine's routes come from both keys.

use std::collections::BTreeMap;

use beltwork::{Filter, Kind};

use super::settings::Reader;
use super::value::Value;
use crate::error::Error;

impl Reader<'_, '_> {
    /// The entries of a `filter` that have one output. `output` reads a side or a half.
    pub fn bindings<T>(
        &mut self,
        filter: Value,
        output: fn(&Self, Value) -> Result<T, Error>,
    ) -> Result<BTreeMap<Kind, T>, Error> {
        let mut bound = BTreeMap::new();
        for entry in filter.entries()? {
            match entry.list()[..] {
                [] => return Err(entry.must_be("an output or a list of outputs")),
                [only] => {
                    let to = output(self, only)?;
                    bound.insert(self.words.wanted_key(entry)?, to);
                }
                _ => {}
            }
        }
        Ok(bound)
    }

    /// The other entries of `filter`, as one route for each output, and then those of `routes`.
    pub fn routes<T: Copy + PartialEq>(
        &mut self,
        output: fn(&Self, Value) -> Result<T, Error>,
    ) -> Result<Vec<(T, Filter)>, Error> {
        let mut shared: Vec<(T, Vec<Kind>)> = Vec::new();
        for entry in self.fields.table("filter")?.into_iter().filter(|it| it.list().len() > 1) {
            let kind = self.words.wanted_key(entry)?;
            for to in entry.list() {
                let to = output(self, to)?;
                match shared.iter_mut().find(|it| it.0 == to) {
                    Some((_, kinds)) => kinds.push(kind),
                    None => shared.push((to, vec![kind])),
                }
            }
        }
        let mut routes = Vec::from_iter(shared.into_iter().map(|it| (it.0, Filter::only(it.1))));
        for route in self.fields.get("routes").map(Value::list).unwrap_or_default() {
            let fields = route.fields("a route")?;
            fields.allow(&["to", "only", "except", "payloads", "mask"])?;
            let mut filter = Filter::any();
            if fields.get("only").or(fields.get("except")).is_some() {
                filter = match fields.one_of(&["only", "except"], "keep one")? {
                    ("only", names) => Filter::only(self.kinds(names)?),
                    (_, names) => Filter::except(self.kinds(names)?),
                };
            }
            if let Some(range) = fields.get("payloads") {
                let (least, most) = range.pair(0..=u64::MAX, "[least, most]")?;
                filter = filter.payloads(least..=most);
            }
            if let Some(bits) = fields.get("mask") {
                filter = filter.mask(bits.whole(0..=u64::MAX)?);
            }
            routes.push((output(self, fields.require("to")?)?, filter));
        }
        Ok(routes)
    }
}
