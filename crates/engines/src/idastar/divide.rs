//! Adds up a pass from subtrees, in depth-first order, whoever searched them and whenever.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use tilebench_core::Stop;
use tilebench_core::Tally;
use tilebench_puzzle::Move;

use super::probe::{Job, NodeCounts, Pass, Prober};
use super::tree::{Piece, Splittable};

/// The most subtrees that one is cut into.
const MOST_PIECES: u64 = 4096;
/// The fewest that are worth cutting for, and the number that narrowing cuts.
const FEWEST_PIECES: u64 = 12;
/// A subtree this small goes to the plain recursion when a prober cannot settle it.
const SMALL: u64 = 256;
/// About how much larger a pass is than the last.
const GROWTH: u64 = 5;

#[derive(Clone, Debug)]
struct Probed {
    result: Result<Option<Pass>, Stop>,
    tally: NodeCounts,
    bytes: usize,
}

fn probe(prober: &mut dyn Prober, job: &Job<'_>) -> Probed {
    let mut tally = NodeCounts::default();
    let result = job.clock.check().and_then(|()| prober.probe(job, &mut tally));
    Probed { result, tally, bytes: prober.bytes() }
}

pub(super) struct Divider<'a> {
    tree: &'a dyn Splittable,
    new_prober: &'a (dyn Fn() -> Box<dyn Prober + 'a> + Sync),
    prober: Box<dyn Prober + 'a>,
    last_pass: u64,
}

impl<'a> Divider<'a> {
    pub fn new(
        tree: &'a dyn Splittable,
        new_prober: &'a (dyn Fn() -> Box<dyn Prober + 'a> + Sync),
    ) -> Self {
        Self { tree, new_prober, prober: new_prober(), last_pass: 0 }
    }

    pub fn pass(&mut self, bound: u64, meter: &mut Tally<'_>) -> Result<Pass, Stop> {
        let before = meter.counts().1;
        let pass = self.search(&[], bound, self.last_pass.saturating_mul(GROWTH), meter);
        self.last_pass = meter.counts().1 - before;
        pass
    }

    /// Cuts a large subtree up front if threads want shares, or if finding the goal in it would
    /// throw all of its work away.
    fn search(
        &mut self,
        moves: &[Move],
        bound: u64,
        expected: u64,
        meter: &mut Tally<'_>,
    ) -> Result<Pass, Stop> {
        let pieces = (expected / self.prober.grain()).min(MOST_PIECES);
        let is_limited = expected > meter.allowance() / 4;
        if pieces >= FEWEST_PIECES
            && (meter.is_parallel() || is_limited || !self.prober.finds_goals())
        {
            return self.search_pieces(moves, bound, expected, pieces, meter);
        }
        let allowance = meter.allowance();
        let clock = meter.budget().clock();
        let job = Job { moves, bound, expected, allowance, memory: meter.budget().room(), clock };
        let probed = probe(&mut *self.prober, &job);
        self.settle(moves, bound, probed, meter)
    }

    /// Counts a probe's work if it is what the plain recursion would have done, or else narrows in.
    fn settle(
        &mut self,
        moves: &[Move],
        bound: u64,
        Probed { result, tally, bytes }: Probed,
        meter: &mut Tally<'_>,
    ) -> Result<Pass, Stop> {
        meter.budget().touch(bytes)?;
        match result {
            Ok(Some(pass)) if tally.generated <= meter.allowance() => {
                meter.add(tally.expanded, tally.generated).map(|()| pass)
            }
            Ok(_) if tally.generated.min(meter.allowance()) <= SMALL => {
                self.tree.plain_pass(moves, bound, meter)
            }
            Ok(_) => {
                let pieces =
                    (tally.generated / self.prober.grain()).clamp(FEWEST_PIECES, MOST_PIECES);
                self.search_pieces(moves, bound, tally.generated, pieces, meter)
            }
            Err(stop) => meter.add(tally.expanded, tally.generated).and(Err(stop)),
        }
    }

    fn search_pieces(
        &mut self,
        moves: &[Move],
        bound: u64,
        expected: u64,
        count: u64,
        meter: &mut Tally<'_>,
    ) -> Result<Pass, Stop> {
        let pieces = self.tree.split(moves, bound, count);
        let expected = expected / count;
        let is_shared = meter.is_parallel() && expected >= self.prober.grain() / 2;
        let mut ahead =
            if is_shared { self.probe_all(&pieces, bound, expected, meter) } else { vec![] };
        let mut exceeded = u64::MAX;
        for (index, piece) in pieces.iter().enumerate() {
            let pass = match piece {
                Piece::Expanded => meter.add(1, 0).map(|()| Pass::Exceeded(u64::MAX)),
                &Piece::Generated { over } => meter.add(0, 1).map(|()| Pass::Exceeded(over)),
                Piece::Subtree(moves) => match ahead.get_mut(index).and_then(OnceLock::take) {
                    Some(probed) => self.settle(moves, bound, probed, meter),
                    None => self.search(moves, bound, expected, meter),
                },
            };
            match pass? {
                Pass::Exceeded(least) => exceeded = exceeded.min(least),
                found => return Ok(found),
            }
        }
        Ok(Pass::Exceeded(exceeded))
    }

    /// Probes subtrees on every thread, first to last. One that may end the search calls off those
    /// after it, and they get no result.
    fn probe_all(
        &self,
        pieces: &[Piece],
        bound: u64,
        expected: u64,
        meter: &Tally<'_>,
    ) -> Vec<OnceLock<Probed>> {
        let allowance = meter.allowance();
        let clock = meter.budget().clock();
        let new_prober = self.new_prober;
        let memory = meter.budget().room() / rayon::current_num_threads() as u64;
        let results: Vec<OnceLock<Probed>> = pieces.iter().map(|_| OnceLock::new()).collect();
        let called_off: Vec<AtomicBool> = pieces.iter().map(|_| AtomicBool::new(false)).collect();
        let next = AtomicUsize::new(0);
        let spent = AtomicU64::new(0);
        rayon::broadcast(|_| {
            let mut prober = new_prober();
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in
                indices.take_while(|&at| at < pieces.len() && !called_off[at].load(Relaxed))
            {
                let Piece::Subtree(moves) = &pieces[index] else { continue };
                let clock = clock.or_when(&called_off[index]);
                let probed =
                    probe(&mut *prober, &Job { moves, bound, expected, allowance, memory, clock });
                let spent =
                    spent.fetch_add(probed.tally.generated, Relaxed) + probed.tally.generated;
                if spent > allowance || !matches!(probed.result, Ok(Some(Pass::Exceeded(_)))) {
                    called_off[index + 1..].iter().for_each(|flag| flag.store(true, Relaxed));
                }
                // One that outgrew a thread's share of the memory is searched again, with all of it.
                let is_outgrown = matches!(probed.result, Err(Stop::MemoryLimit));
                if !called_off[index].load(Relaxed) && !is_outgrown {
                    results[index].get_or_init(|| probed);
                }
            }
        });
        results
    }
}
