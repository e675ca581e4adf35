//! The arithmetic of jobs: their numbers, their turns and their shards.

use crate::Shard;

/// The most rows in an experiment. They would fill about 150 GB.
const MAX_JOBS: u64 = 1_000_000_000;
/// How many boards one solver searches before the next takes over.
const ROUND: usize = 32;

/// One search. Each part counts from 0, and the board and the solver are those of the dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    /// The dataset.
    pub dataset: usize,
    /// The instance.
    pub board: usize,
    /// The solver.
    pub solver: usize,
    /// The repeat.
    pub repeat: usize,
}

/// For each dataset, its boards × its solvers × repeats.
#[derive(Clone, Debug)]
pub struct Jobs {
    parts: Vec<Part>,
    boards: usize,
    repeats: usize,
    len: usize,
}

#[derive(Clone, Copy, Debug)]
struct Part {
    boards: usize,
    solvers: usize,
    first_board: usize,
    first_job: usize,
}

impl Jobs {
    /// `shapes` has each dataset's number of boards and of solvers.
    pub fn new(shapes: &[(u64, usize)], repeats: u32) -> Result<Self, String> {
        let count = |&(boards, solvers): &(u64, usize)| {
            boards.saturating_mul(solvers as u64).saturating_mul(repeats.into())
        };
        let len = shapes.iter().map(count).fold(0, u64::saturating_add);
        if len == 0 || shapes.iter().any(|&(boards, solvers)| boards > 0 && solvers == 0) {
            return Err("an experiment needs at least one board, one solver and one repeat".into());
        }
        if len > MAX_JOBS {
            return Err(format!("{len} searches are too many: the most is {MAX_JOBS}"));
        }
        let mut jobs = Self { parts: Vec::new(), boards: 0, repeats: repeats as usize, len: 0 };
        for shape in shapes {
            let boards = shape.0 as usize;
            let solvers = shape.1;
            jobs.parts.push(Part {
                boards,
                solvers,
                first_board: jobs.boards,
                first_job: jobs.len,
            });
            jobs.boards += boards;
            jobs.len += count(shape) as usize;
        }
        Ok(jobs)
    }

    /// How many there are, which is at least one.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The place of the job's row in the whole file, from 0.
    pub fn number(&self, job: Job) -> usize {
        let part = &self.parts[job.dataset];
        part.first_job + (job.board * part.solvers + job.solver) * self.repeats + job.repeat
    }

    /// The dataset of a job or a turn, and how far into it that lies.
    fn locate(&self, number: usize) -> (usize, &Part, usize) {
        let dataset = self.parts.partition_point(|part| part.first_job <= number) - 1;
        (dataset, &self.parts[dataset], number - self.parts[dataset].first_job)
    }

    /// The inverse of [`number`](Self::number).
    pub fn job(&self, number: usize) -> Job {
        let (dataset, part, at) = self.locate(number);
        let pair = at / self.repeats;
        let repeat = at % self.repeats;
        Job { dataset, board: pair / part.solvers, solver: pair % part.solvers, repeat }
    }

    /// The job that starts in this turn.
    ///
    /// A search that follows a like one on the same board finds the caches and the branch predictor
    /// trained for it. So each solver takes a whole round of boards before the next does. Rounds
    /// are short, so that a machine that drifts slows all alike, and each has another solver lead.
    pub fn job_in_turn(&self, turn: usize) -> Job {
        let (dataset, part, at) = self.locate(turn);
        let per_round = ROUND.saturating_mul(part.solvers * self.repeats);
        let round = at / per_round;
        let at = at % per_round;
        let boards = ROUND.min(part.boards - round * ROUND);
        let pass = at / boards;
        let board = round * ROUND + at % boards;
        let repeat = pass / part.solvers;
        Job { dataset, board, solver: (pass + round) % part.solvers, repeat }
    }

    /// The job's place in the deal. Each solver's boards are dealt out like cards, the deal going
    /// on from where the last solver's ended. Dealing rows in file order could give one shard all
    /// of the slowest solver.
    fn card(&self, part: &Part, solver: usize, board: usize) -> u64 {
        solver as u64 * self.boards as u64 + (part.first_board + board) as u64
    }

    /// Which of `count` shards has the job, from 1.
    pub fn shard_number(&self, job: Job, count: u32) -> u32 {
        (self.card(&self.parts[job.dataset], job.solver, job.board) % u64::from(count)) as u32 + 1
    }

    /// Whether the job belongs to the shard. With no shard, all do.
    pub fn holds(&self, shard: Option<Shard>, job: Job) -> bool {
        shard.is_none_or(|shard| self.shard_number(job, shard.count()) == shard.number())
    }

    /// How many jobs belong to the shard.
    pub fn share(&self, shard: Option<Shard>) -> usize {
        let of_dataset = |(dataset, part): (usize, &Part)| -> usize {
            (0..part.solvers).map(|solver| self.share_of(shard, dataset, solver)).sum()
        };
        self.parts.iter().enumerate().map(of_dataset).sum()
    }

    /// How many of those are of one solver on one dataset.
    pub fn share_of(&self, shard: Option<Shard>, dataset: usize, solver: usize) -> usize {
        let part = &self.parts[dataset];
        let dealt = |board| {
            let cards = self.card(part, solver, board);
            shard.map_or(cards, |shard| shard.share_of(cards))
        };
        (dealt(part.boards) - dealt(0)) as usize * self.repeats
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_has_one_turn_and_none_follows_another_on_its_board() {
        let jobs = Jobs::new(&[(70, 2), (0, 1), (5, 3)], 2).unwrap();
        let turns: Vec<Job> = (0..jobs.len()).map(|turn| jobs.job_in_turn(turn)).collect();
        assert!(turns.windows(2).all(|pair| pair[0].board != pair[1].board));
        assert_eq!([0, 128, 256].map(|turn| turns[turn].solver), [0, 1, 0]);
        let mut numbers: Vec<_> = turns.iter().map(|&job| jobs.number(job)).collect();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(0..310));
        assert!(turns.iter().all(|&job| jobs.job(jobs.number(job)) == job));
    }

    #[test]
    fn shards_are_even_in_all_and_for_each_solver() {
        for (boards, solvers, count) in [(100, 4, 4), (1, 24, 5), (2, 2, 4), (7, 3, 6), (1, 1, 3)] {
            let jobs = Jobs::new(&[(boards, solvers), (3, solvers)], 1).unwrap();
            let mut shares = vec![vec![0; count as usize]; solvers + 1];
            for job in (0..jobs.len()).map(|number| jobs.job(number)) {
                let shard = jobs.shard_number(job, count) as usize - 1;
                shares[job.solver][shard] += 1;
                shares[solvers][shard] += 1;
            }
            for share in &shares {
                assert!(share.iter().max().unwrap() - share.iter().min().unwrap() <= 1);
            }
            let computed: Vec<_> = (1..=count).map(|n| jobs.share(Shard::new(n, count))).collect();
            assert_eq!(computed, shares[solvers]);
        }
    }
}
