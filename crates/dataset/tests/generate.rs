//! Generated boards, checked against the whole distance table and against plain counting.

use std::collections::{HashMap, HashSet};

use tilebench_dataset::{Dataset, GenerateError, Generator, Lengths, Method, Recipe};
use tilebench_puzzle::DistanceTable;
use tilebench_puzzle::{Board, Goal, Move};

fn goal(size: &str, goal: &Goal) -> Board {
    goal.board(size.parse().unwrap()).unwrap()
}

fn lengths(text: &str) -> Method {
    Method::Lengths(text.parse().unwrap())
}

fn make(generator: &Generator<'_>, method: Method, count: usize, seed: u64) -> Dataset {
    generator.generate("g", &Recipe::new(method, count, seed)).unwrap()
}

fn boards(dataset: &Dataset) -> Vec<Board> {
    dataset.instances.iter().map(|instance| instance.board().clone()).collect()
}

/// The optimal length by a plain IDA* with Manhattan distance.
fn plain_length(board: &Board, goal: &Board) -> u32 {
    fn within(board: &Board, home: &[u8; 256], undo: Option<Move>, left: usize) -> bool {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let away = |(cell, &tile): (usize, &u8)| {
            board.size().distance(cell, home[usize::from(tile)].into())
        };
        let h: usize = tiles.map(away).sum();
        let next = |step: Move| {
            board.moved(step).is_some_and(|b| within(&b, home, Some(step.opposite()), left - 1))
        };
        h == 0 || h <= left && Move::ALL.into_iter().filter(|&step| Some(step) != undo).any(next)
    }
    (0..).find(|&bound| within(board, &goal.cells_by_tile(), None, bound as usize)).unwrap()
}

#[test]
fn stated_lengths_are_optimal_for_every_goal() {
    for (size, named) in ["2x3", "4x2", "3x3"].into_iter().zip(Goal::USUAL) {
        let goal = goal(size, named);
        let dataset = make(&Generator::new(goal.clone()), lengths("0..18"), 3, 5);
        for instance in &dataset.instances {
            assert_eq!(instance.stated_length(), Some(plain_length(instance.board(), &goal)));
        }
    }
}

#[test]
fn asking_for_more_than_there_are_gives_each_board_of_the_length_once() {
    let dataset = make(&Generator::new(goal("3x3", &Goal::Last)), lengths("29..32"), 1000, 1);
    assert_eq!(boards(&dataset).iter().collect::<HashSet<_>>().len(), 760 + 221 + 2);
    assert_eq!(dataset.instances.len(), 760 + 221 + 2);
    assert!(
        dataset.warnings[0]
            .contains("760 of length 29, 221 of length 30, 2 of length 31, 0 of length 32")
    );

    // The first layers of 3x4, from OEIS A090166.
    let dataset = make(&Generator::new(goal("3x4", &Goal::Last)), lengths("0..9"), 1000, 1);
    assert_eq!(dataset.instances.len(), 1 + 2 + 4 + 9 + 20 + 37 + 63 + 122 + 232 + 431);
}

#[test]
fn the_provers_lengths_are_used_past_the_layers_that_can_be_listed() {
    let goal = goal("4x4", &Goal::First);
    let generator =
        Generator::new(goal.clone()).with_prover(|board| Ok(plain_length(board, &goal)));
    let dataset = make(&generator, lengths("6,21"), 4, 1);
    let found: Vec<_> = boards(&dataset).iter().map(|board| plain_length(board, &goal)).collect();
    assert_eq!(found, [6, 6, 6, 6, 21, 21, 21, 21]);
    let impossible = generator.generate("g", &Recipe::new(lengths("81"), 1, 1));
    assert!(matches!(impossible, Err(GenerateError::NoBoards { .. })));
}

#[test]
fn draws_are_uniform() {
    // Pearson's statistic stays under its 99.9th percentile: 31.3 for 12 boards, 43.8 for 20.
    let cases = [("2x2", Method::Uniform, 12, 31.3), ("3x3", lengths("5"), 20, 43.8)];
    for (size, method, kinds, limit) in cases {
        let (generator, mut counts) = (Generator::new(goal(size, &Goal::Last)), HashMap::new());
        for seed in 0..kinds * 15 {
            for board in boards(&make(&generator, method.clone(), 2, seed)) {
                *counts.entry(board).or_insert(0.0) += 1.0;
            }
        }
        assert_eq!(counts.len() as u64, kinds);
        assert!(
            counts.values().map(|count: &f64| (count - 30.0).powi(2) / 30.0).sum::<f64>() < limit
        );
    }
}

#[test]
fn random_boards_and_walks_are_solvable_and_distinct() {
    for size in ["2x5", "4x4", "5x5", "16x16"] {
        let goal = goal(size, &Goal::Snail);
        for method in [Method::Uniform, Method::Walk(31)] {
            let boards = boards(&make(&Generator::new(goal.clone()), method, 50, 3));
            assert!(boards.iter().all(|board| board.can_reach(&goal)));
            assert_eq!(boards.iter().collect::<HashSet<_>>().len(), 50);
        }
    }
}

#[test]
fn a_walk_is_no_shorter_than_its_boards_distance_and_never_steps_back() {
    let goal = goal("3x3", &Goal::Last);
    let (table, generator) = (DistanceTable::new(&goal).unwrap(), Generator::new(goal));
    let distances = |moves| {
        boards(&make(&generator, Method::Walk(moves), 100, 1))
            .into_iter()
            .map(|b| table.distance(&b).unwrap())
    };
    assert!(distances(20).all(|distance| distance <= 20 && distance % 2 == 0));
    assert_eq!(distances(4).collect::<Vec<_>>(), [4; 16]);
}

#[test]
fn all_is_every_solvable_board() {
    let goal = goal("2x4", &Goal::First);
    let all = boards(&make(&Generator::new(goal.clone()), Method::All, 0, 0));
    assert_eq!(
        all.iter().filter(|board| board.can_reach(&goal)).collect::<HashSet<_>>().len(),
        20_160
    );
    assert_eq!(all.len(), 20_160);
}

#[test]
fn more_boards_or_lengths_leave_the_earlier_ones_as_they_were() {
    let generator = Generator::new(goal("3x3", &Goal::Last));
    let few = boards(&make(&generator, lengths("20"), 3, 9));
    assert_eq!(boards(&make(&generator, lengths("19..21"), 5, 9))[5..8], few);
    assert_ne!(boards(&make(&generator, lengths("20"), 3, 10)), few);
}

/// These were recorded from the first version. A change here changes every user's seeded files.
#[test]
fn a_seed_gives_the_boards_that_it_always_gave() {
    let cases = [
        ("3x3", Method::Uniform, "2 0 8 1 3 7 5 6 4"),
        (
            "5x5",
            Method::Uniform,
            "18 4 17 24 15 0 13 3 7 2 16 6 19 5 14 12 20 9 11 22 8 23 10 1 21",
        ),
        ("4x4", Method::Walk(50), "1 6 3 4 13 2 12 8 7 5 0 15 10 9 14 11"),
    ];
    for (size, method, board) in cases {
        let dataset = make(&Generator::new(goal(size, &Goal::Last)), method, 1, 7);
        assert_eq!(dataset.instances[0].board().to_string(), board);
    }
}

#[test]
fn lengths_are_a_number_a_range_or_a_list() {
    assert_eq!("6, 2..4,3-5,9..=9".parse::<Lengths>().unwrap().to_vec(), [2, 3, 4, 5, 6, 9]);
    for bad in ["", "5..2", "-1", "2..", "1,,2", "10001"] {
        assert!(bad.parse::<Lengths>().is_err(), "{bad}");
    }
}
