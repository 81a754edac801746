//! The chains at a source, sink or station, and whose turn it is.

use std::collections::BTreeMap;

use beltwork::Lane;

use crate::part::Port;

/// Where a chain meets a part.
pub type Berth = (Port, Option<Lane>);

#[derive(Clone, Debug, Default)]
pub struct Dock {
    /// The chains that end here, in clockwise order and the left lane first.
    inputs: Vec<(Berth, usize)>,
    /// The chains that start here, in clockwise order and the left lane first.
    outputs: Vec<(Berth, usize)>,
    /// How many services there had been before the last at each berth.
    last_served: BTreeMap<Berth, u64>,
    services: u64,
}

impl Dock {
    /// Gives it its chains anew. If the berths that have one differ, their turns are forgotten.
    pub fn set_chains(&mut self, inputs: Vec<(Berth, usize)>, outputs: Vec<(Berth, usize)>) {
        for (old, new) in [(&mut self.inputs, inputs), (&mut self.outputs, outputs)] {
            if !old.iter().map(|it| it.0).eq(new.iter().map(|it| it.0)) {
                old.iter().for_each(|(berth, _)| _ = self.last_served.remove(berth));
            }
            *old = new;
        }
    }

    /// Whether it has an input that will do.
    pub fn has_input(&self, will_do: impl Fn(Berth, usize) -> bool) -> bool {
        self.inputs.iter().any(|it| will_do(it.0, it.1))
    }

    /// Whether it has an output that will do.
    pub fn has_output(&self, will_do: impl Fn(Port, usize) -> bool) -> bool {
        self.outputs.iter().any(|it| will_do(it.0.0, it.1))
    }

    /// Serves the input that was served longest ago, of those that will do, and returns it.
    pub fn serve_input(
        &mut self,
        will_do: impl Fn(Berth, usize) -> bool,
    ) -> Option<(Berth, usize)> {
        let next = self.longest_ago(self.inputs.iter().filter(|it| will_do(it.0, it.1)))?;
        Some((next.0, self.serve(next)))
    }

    /// Serves the output that was served longest ago, of those that will do, and returns it.
    pub fn serve_output(
        &mut self,
        will_do: impl Fn(Port, usize) -> bool,
    ) -> Option<(Berth, usize)> {
        let next = self.longest_ago(self.outputs.iter().filter(|it| will_do(it.0.0, it.1)))?;
        Some((next.0, self.serve(next)))
    }

    fn longest_ago<'a>(
        &self,
        it: impl Iterator<Item = &'a (Berth, usize)>,
    ) -> Option<(Berth, usize)> {
        // Never is less than any time, and of equal minima this returns the first.
        it.copied().min_by_key(|(berth, _)| self.last_served.get(berth))
    }

    fn serve(&mut self, (berth, chain): (Berth, usize)) -> usize {
        self.last_served.insert(berth, self.services);
        self.services += 1;
        chain
    }
}
