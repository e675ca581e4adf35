//! Sorting a stack of pancakes by flipping the top few.

mod gap;
mod generate;
mod read;
mod stack;

use tilebench_core::{Domain, Named, Quality, Source, Subject};

pub use gap::Gap;
pub use generate::generate;
pub use read::{Stacks, read};
pub use stack::{Short, Stack, Tall};

/// The names that [`Subject::heuristic`] takes.
pub const HEURISTICS: &[Named] = &[
    Named::new("gap", "Gap", "neighbours that are not next in size, the plate included"),
    Named::new("gap-K", "Gap-K", "the same, but for gaps next to the K smallest pancakes"),
];

/// The built-in datasets.
pub fn datasets() -> Vec<(Named, Source<'static>)> {
    let named = Named::new("pancake16", "16 pancakes", "100 random stacks of 16 pancakes");
    vec![(named, Source::new(named.name, include_str!("../../data/pancake16.txt")))]
}

/// Stacks of one height, and the one that is wanted. An action is the number of pancakes to flip.
#[derive(Clone, Debug)]
pub struct Pancakes<S> {
    height: u8,
    goal: S,
}

impl<S: Stack> Domain for Pancakes<S> {
    type State = S;
    type Action = u8;
    type Cost = u32;

    #[inline(always)]
    fn actions(&self, _: &S, last: Option<u8>) -> impl Iterator<Item = u8> {
        // Those from the last flip on move up by one, which spares a branch.
        let undo = u32::from(last.unwrap_or(self.height + 1));
        let end = u32::from(self.height) + u32::from(last.is_none());
        (2..end).map(move |count| (count + u32::from(count >= undo)) as u8)
    }

    #[inline(always)]
    fn apply(&self, stack: &S, count: u8) -> (S, u32) {
        (stack.flipped(count), 1)
    }

    #[inline(always)]
    fn is_goal(&self, stack: &S) -> bool {
        *stack == self.goal
    }

    fn is_solvable(&self, _: &S) -> Option<bool> {
        Some(true)
    }

    /// Flips of 2 and of 3 in turn, three times.
    fn shortest_cycle(&self) -> usize {
        6
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline(always)]
    fn key(&self, stack: &S) -> u64 {
        stack.key()
    }
}

impl<S: Stack> Subject for Pancakes<S> {
    type Heuristic = Gap;

    fn heuristic(&self, name: &str) -> Result<(Gap, Quality), String> {
        let ignored = match name.strip_prefix("gap-") {
            Some(count) => count.parse().ok(),
            None => (name == "gap").then_some(0),
        };
        let ignored = ignored.ok_or_else(|| format!("pancakes have no heuristic `{name}`"))?;
        Ok((Gap::new(&self.goal, self.height, ignored), Quality::Consistent))
    }

    fn show(&self, stack: &S) -> String {
        let sizes: Vec<_> = (0..self.height).map(|at| (stack.at(at) + 1).to_string()).collect();
        sizes.join(" ")
    }

    fn spell(&self, count: u8) -> String {
        count.to_string()
    }

    fn size(&self) -> String {
        self.height.to_string()
    }

    fn goal(&self) -> Option<S> {
        Some(self.goal)
    }

    fn reversed(&self, start: &S) -> Option<Self> {
        Some(Self { height: self.height, goal: *start })
    }
}
