//! Counts that others have published, or computed with code that shares nothing with ours.

use tilebench_puzzle::DistanceTable;

use super::*;

#[test]
fn the_ten_reference_boards_come_out_exactly() {
    let goal = goal(&Goal::Last, "3x3");
    let rows = rows("reference/eight.csv");
    assert_eq!(rows.len(), 10);
    for row in rows {
        let (board, number): (Board, _) =
            (row[0].parse().unwrap(), |at: usize| row[at].parse::<u64>().unwrap());
        let run = |name: &str| solve(&prepare(name, &goal), &board);
        assert_eq!(counts(&run("bfs")), (number(3), number(4)), "{board}");
        assert_eq!(run("table").solution.as_ref().unwrap().moves, row[5]);
        for engine in ["auto", "simple"] {
            let path = run(&format!("idastar:manhattan:engine={engine}"));
            assert_eq!(path.solution.as_ref().unwrap().moves, row[5]);
            assert_eq!(
                (path.h0, path.counters.iterations),
                (Some(number(2) as f64), Some(number(6)))
            );
            assert_eq!(counts(&path), (number(7), number(8)), "{board}");
            let parent = run(&format!("idastar:manhattan:prune=parent:engine={engine}"));
            assert_eq!(counts(&parent), (number(9), number(10)), "{board}");
        }
        for ties in ["deepest", "fifo", "lifo"] {
            let astar = run(&format!("astar:manhattan:ties={ties}"));
            assert!((number(11)..=number(12)).contains(&astar.counters.expanded), "{board} {ties}");
        }
    }
}

#[test]
fn korfs_counts_come_out_exactly_on_his_quicker_boards() {
    let prepared = prepare("idastar:manhattan:prune=parent:order=ulrd", &goal(&Goal::First, "4x4"));
    let quick: Vec<_> = rows("korf100.csv")
        .into_iter()
        .filter(|row| row[5].parse::<u64>().unwrap() < 30_000_000)
        .collect();
    assert!(quick.len() > 30);
    for row in quick {
        let answer = solve(&prepared, &row[1].parse().unwrap());
        let (expanded, generated) = counts(&answer);
        let found =
            [answer.h0.unwrap() as u64, answer.length().unwrap().into(), expanded, generated];
        assert_eq!(found.map(|number| number.to_string()), row[2..6], "board {}", row[0]);
    }
}

#[test]
fn the_default_pattern_database_gives_all_of_korfs_lengths() {
    let prepared = prepare("idastar:pdb", &goal(&Goal::First, "4x4"));
    for row in rows("korf100.csv") {
        assert_eq!(
            solve(&prepared, &row[1].parse().unwrap()).length().unwrap().to_string(),
            row[3]
        );
    }
}

#[test]
fn columbias_bfs_and_dfs_counts_come_out_exactly() {
    let goal = goal(&Goal::First, "3x3");
    for (board, expanded) in
        [("1 2 5 3 4 0 6 7 8", [10, 181_437]), ("6 1 8 4 0 2 7 3 5", [54_094, 51_015])]
    {
        let found = ["bfs", "dfs"]
            .map(|name| solve(&prepare(name, &goal), &board.parse().unwrap()).counters.expanded);
        assert_eq!(found, expanded);
    }
}

#[test]
fn the_textbooks_bfs_row_comes_out_within_five_per_cent() {
    let goal = goal(&Goal::First, "3x3");
    let (table, bfs) =
        (DistanceTable::new(&goal).unwrap(), prepare("bfs:goal-test=generate:undo=count", &goal));
    let published =
        [128, 368, 1033, 2672, 6783, 17270, 41558, 91493, 175_921, 290_082, 395_355, 463_234];
    for (length, published) in (6..).step_by(2).zip(published) {
        let all: Vec<u64> = (0..)
            .zip(table.distances())
            .filter(|&(_, &at)| at == length)
            .map(|(index, _)| index)
            .collect();
        // A deep search is slow, and its count varies little.
        let size = if length < 20 { 150 } else { 30 };
        let sample: Vec<u64> = all.iter().step_by(all.len().div_ceil(size)).copied().collect();
        let total: u64 = sample
            .iter()
            .map(|&index| solve(&bfs, &table.index().board(index)).counters.generated)
            .sum();
        let ratio = total as f64 / sample.len() as f64 / f64::from(published);
        assert!((0.95..1.05).contains(&ratio), "length {length}: {ratio}");
    }
}

#[test]
fn bae_expands_under_half_of_what_astar_does_on_eight_of_korfs_boards() {
    let [astar, bae] = ["astar:manhattan", "bae:manhattan"].map(|name| {
        let prepared = prepare(name, &goal(&Goal::First, "4x4"));
        let answers = [2, 5, 9, 12, 13, 16, 19, 23].map(|number| solve(&prepared, &korf(number)));
        assert_eq!(
            answers.each_ref().map(|answer| answer.length().unwrap()),
            [55, 56, 46, 45, 46, 42, 46, 49]
        );
        answers.iter().map(|answer| answer.counters.expanded).sum::<u64>()
    });
    assert!(2 * bae < astar, "{bae} and {astar}");
}

/// The figures come from a separate model of these rules.
#[test]
fn the_bidirectional_options_expand_what_a_model_does_on_four_of_korfs_boards() {
    let goal = goal(&Goal::First, "4x4");
    for (name, expanded) in [
        ("bae", 687_087..=687_087),
        ("bae:cutoff=yes", 558_369..=558_369),
        ("bae:parity=yes", 384_650..=384_650),
        ("mm:epsilon=yes:cutoff=yes", 1_107_276..=1_107_276),
        ("nbs:ready=all:nip=yes:epsilon=yes:cutoff=yes", 865_000..=874_999),
    ] {
        let prepared = prepare(name, &goal);
        let total = [9, 12, 13, 19].map(|number| solve(&prepared, &korf(number)).counters.expanded);
        assert!(expanded.contains(&total.iter().sum::<u64>()), "{name}: {total:?}");
    }
}

#[test]
fn the_default_partitions_are_the_best_known() {
    let [first, last] = [Goal::First, Goal::Last].map(|named| goal(&named, "4x4"));
    let turned = |board: &Board| {
        let tiles: Vec<u8> = board.tiles().iter().rev().map(|tile| (16 - tile) % 16).collect();
        Board::new(board.size(), &tiles).unwrap()
    };
    for (name, groups, total) in [
        ("pdb-5-5-5", "1-2-3-4-5/6-7-10-11-15/8-9-12-13-14", 4231.0),
        ("pdb", "1-4-5-8-9-12/2-3-6-7-10-11/13-14-15", 4327.0),
    ] {
        let estimates = |heuristic: &str, goal: &Board, turn: &dyn Fn(&Board) -> Board| {
            let cases: Vec<_> =
                (1..=100).map(|number| unit_case(&turn(&korf(number)), goal)).collect();
            prepare(&format!("idastar:{heuristic}"), goal).0.estimates(&cases).unwrap()
        };
        let named = estimates(name, &first, &Board::clone);
        assert_eq!(named.iter().sum::<f64>(), total);
        assert_eq!(named, estimates(&format!("pdb:partition={groups}"), &first, &Board::clone));
        assert_eq!(named, estimates(name, &last, &turned));
    }
}

#[test]
fn without_the_mirror_image_the_published_partitions_estimate_what_a_model_does() {
    let first = goal(&Goal::First, "4x4");
    let cases: Vec<_> = (1..=100).map(|number| unit_case(&korf(number), &first)).collect();
    let groups = "1-2-4-5-8/3-6-7-10-11/9-12-13-14-15";
    for (reflect, total) in [("yes", 4225.0), ("no", 4173.0)] {
        let prepared =
            prepare(&format!("idastar:pdb:partition={groups}:reflect={reflect}"), &first);
        assert_eq!(prepared.0.estimates(&cases).unwrap().iter().sum::<f64>(), total);
    }
}

/// The authors' code averages a cost of 567.04 here, and the default ties 607.42.
#[test]
fn bead_with_the_authors_ties_comes_within_two_per_cent_of_their_code() {
    let first = goal(&Goal::First, "4x4");
    let cases: Vec<_> =
        (1..=100).map(|number| Case::tiles(&korf(number), &first, CostModel::Heavy)).collect();
    let solver = Registry::builtin().solver("bead:width=100:ties=deepest").unwrap();
    let prepared = solver.prepare_for(&cases[0], &STORE).unwrap();
    let cost = |case| prepared.answer(case, &Control::default()).solution.unwrap().cost;
    let mean = cases.iter().map(cost).sum::<f64>() / 100.0;
    assert!((mean / 567.04 - 1.0).abs() < 0.02, "{mean}");
}
