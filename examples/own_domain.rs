//! tilebench with one more domain: the Towers of Hanoi. A line of a file gives each disc's peg,
//! smallest disc first, and the goal is to have all on C.
//!
//! ```sh
//! echo AAAAAAAA > towers.txt
//! cargo run --release --example own_domain -- run towers.txt --domain hanoi
//! ```

use tilebench::core::{
    Domain, Estimate, Instance, Named, Quality, ReadError, Reading, Source, Subject,
};
use tilebench::solvers::{DomainEntry, Registry};

/// Each disc's peg as a letter, and then zeros.
type Pegs = [u8; 16];

#[derive(Clone, Copy)]
struct Hanoi {
    goal: Pegs,
}

impl Domain for Hanoi {
    type State = Pegs;
    /// The peg that a disc leaves, and the one that it goes to.
    type Action = [u8; 2];
    type Cost = u32;

    fn actions(&self, pegs: &Pegs, last: Option<[u8; 2]>) -> impl Iterator<Item = [u8; 2]> {
        let all = [*b"AB", *b"AC", *b"BA", *b"BC", *b"CA", *b"CB"].into_iter();
        all.filter(move |&[from, to]| top(pegs, from) < top(pegs, to) && last != Some([to, from]))
    }

    fn apply(&self, pegs: &Pegs, [from, to]: [u8; 2]) -> (Pegs, u32) {
        let mut after = *pegs;
        after[top(pegs, from)] = to;
        (after, 1)
    }

    fn is_goal(&self, pegs: &Pegs) -> bool {
        *pegs == self.goal
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

/// The smallest disc on a peg, or 16 if it is empty.
fn top(pegs: &Pegs, peg: u8) -> usize {
    pegs.iter().position(|&other| other == peg).unwrap_or(pegs.len())
}

/// The discs that are not on their goal peg.
impl Estimate<Hanoi> for Hanoi {
    type Memo = u32;

    fn evaluate(&self, pegs: &Pegs) -> u32 {
        pegs.iter().zip(self.goal).map(|(&peg, home)| u32::from(peg != home)).sum()
    }

    fn cost(&self, astray: &u32) -> u32 {
        *astray
    }
}

impl Subject for Hanoi {
    type Heuristic = Self;

    fn heuristic(&self, _: &str) -> Result<(Self, Quality), String> {
        Ok((*self, Quality::Consistent))
    }

    fn show(&self, pegs: &Pegs) -> String {
        String::from_utf8_lossy(&pegs[..top(pegs, 0)]).into()
    }

    fn spell(&self, action: [u8; 2]) -> String {
        String::from_utf8_lossy(&action).into()
    }

    fn size(&self) -> String {
        top(&self.goal, 0).to_string()
    }

    // These two are optional. They bring in the bidirectional searches.
    fn goal(&self) -> Option<Pegs> {
        Some(self.goal)
    }

    fn reversed(&self, start: &Pegs) -> Option<Self> {
        Some(Self { goal: *start })
    }
}

fn read(source: &Source) -> Result<Reading<Hanoi>, ReadError> {
    let mut instances = Vec::new();
    for (number, line) in source.lines() {
        if line.len() > 16 || line.contains(|peg| !"ABC".contains(peg)) {
            return Err(source.error(number, "write A, B or C for each of up to 16 discs"));
        }
        let (mut start, mut goal) = ([0; 16], [0; 16]);
        start[..line.len()].copy_from_slice(line.as_bytes());
        goal[..line.len()].fill(b'C');
        instances.push(Instance::new(instances.len() + 1, Hanoi { goal }, start));
    }
    Ok(instances.into())
}

fn registry() -> Registry {
    let astray = Named::new("astray", "Astray", "discs that are not on their goal peg");
    let mut registry = Registry::builtin();
    registry.add_domain(DomainEntry::new("hanoi", read).with_heuristics(&[astray]));
    registry
}

fn main() -> std::process::ExitCode {
    tilebench::main_with(&registry())
}

#[test]
fn every_optimal_algorithm_moves_four_discs_in_fifteen_steps() {
    let registry = registry();
    let store = tilebench::solvers::TableStore::in_memory();
    let cases = registry.domain("hanoi").unwrap().read(&Source::new("towers", "AAAA")).unwrap();
    let case = &cases.items[0].case;
    for name in ["bfs", "ucs", "astar", "idastar", "rbfs", "bibfs", "mm", "nbs", "bae", "bts"] {
        let prepared = registry.solver(name).unwrap().prepare_for(case, &store).unwrap();
        let answer = prepared.answer(case, &Default::default());
        assert_eq!((answer.solution.unwrap().length, answer.bound), (15, Some(15.0)), "{name}");
    }
}
