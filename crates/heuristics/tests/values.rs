//! Every heuristic on every board of the small puzzles, against the distance table.

use std::collections::{HashMap, HashSet, VecDeque};

use tilebench_heuristics::*;
use tilebench_puzzle::DistanceTable;
use tilebench_puzzle::{Board, Bytes, Goal, Move, Packed64, Packed128, State};
use tilebench_puzzle::{Heuristic, Slide};

fn board(size: &str, text: &str) -> Board {
    Board::parse(text, size.parse().ok()).unwrap()
}

fn value(heuristic: &impl Heuristic, board: &Board) -> u32 {
    heuristic.cost(&heuristic.evaluate(&Bytes::pack(board)))
}

fn goals() -> Vec<Board> {
    let sizes = ["2x2", "2x3", "3x2", "2x4", "4x2"].map(|size| size.parse().unwrap());
    let usual = sizes
        .into_iter()
        .flat_map(|size| Goal::USUAL.iter().map(move |goal| goal.board(size).unwrap()));
    let eights = ["1 2 3 4 5 6 7 8 0", "1 2 3 8 0 4 7 6 5", "5 7 2 0 1 8 4 6 3"];
    usual.chain(eights.map(|text| board("3x3", text))).collect()
}

/// Checks that it is admissible and incremental everywhere, and says whether it is consistent.
fn is_consistent<H: Heuristic>(make: impl Fn(&Board) -> H) -> bool {
    let mut consistent = true;
    for goal in goals() {
        let (table, heuristic) = (DistanceTable::new(&goal).unwrap(), make(&goal));
        let boards: Vec<Board> = table.index().boards().collect();
        let memos: Vec<_> =
            boards.iter().map(|board| heuristic.evaluate(&Packed64::pack(board))).collect();
        for ((board, memo), &distance) in boards.iter().zip(&memos).zip(table.distances()) {
            let h = heuristic.cost(memo);
            assert!(h <= distance.into(), "{board:?} to {goal:?}");
            let recalled = heuristic.recall(&Packed64::pack(board), h);
            for next in Move::ALL.iter().filter_map(|&step| board.moved(step)) {
                let (from, to) = (next.blank() as u8, board.blank() as u8);
                let slide = Slide { tile: board.tiles()[next.blank()], from, to };
                let updated =
                    heuristic.cost(&heuristic.update(&recalled, slide, &Packed64::pack(&next)));
                assert_eq!(
                    updated,
                    heuristic.cost(&memos[table.index().index(&next) as usize]),
                    "{next:?}"
                );
                assert!(
                    heuristic
                        .rises(slide)
                        .is_none_or(|rises| updated + 1 == h + 2 * u32::from(rises))
                );
                consistent &= h.abs_diff(updated) <= 1;
            }
        }
    }
    consistent
}

#[test]
fn tile_costs_are_admissible_consistent_and_incremental() {
    assert!([zero, misplaced, euclidean, manhattan].into_iter().all(is_consistent));
}

#[test]
fn gaschnig_is_admissible_consistent_and_incremental() {
    assert!(is_consistent(Gaschnig::new));
}

#[test]
fn linear_conflict_is_admissible_consistent_and_incremental() {
    assert!(is_consistent(LinearConflict::new));
}

#[test]
fn walking_distance_is_admissible_consistent_and_incremental() {
    assert!(is_consistent(|goal| WalkingDistance::new(goal).unwrap()));
}

#[test]
fn pattern_databases_are_admissible_and_incremental_but_not_consistent() {
    let store = TableStore::in_memory();
    let make = |goal: &Board| {
        PatternDatabase::new(&Patterns::for_size(goal.size()).unwrap(), goal, &store).unwrap()
    };
    assert!(!is_consistent(make));
}

/// Partitions of `goal`'s tiles into three groups: by their numbers' remainders, and in runs.
fn mixed_catalogue(goal: &Board) -> Catalogue {
    let tiles = 1..goal.size().cells();
    let partition = |group_of: fn(usize) -> usize| {
        let group = |group| {
            let members = tiles.clone().filter(|&tile| group_of(tile) == group);
            members.map(|tile| tile.to_string()).collect::<Vec<_>>().join("-")
        };
        let groups: Vec<String> = (0..3).map(group).filter(|group| !group.is_empty()).collect();
        Patterns::from_partition(&groups.join("/").parse().unwrap(), goal).unwrap()
    };
    Catalogue::new(vec![partition(|tile| tile % 3), partition(|tile| tile / 5)]).unwrap()
}

#[test]
fn zero_aware_databases_are_admissible_consistent_and_incremental() {
    let store = TableStore::in_memory();
    assert!(is_consistent(|goal| {
        ZeroAwareDatabase::new(&mixed_catalogue(goal), goal, &store).unwrap()
    }));
}

#[test]
fn a_zero_aware_database_of_all_the_tiles_is_the_true_distance() {
    let goal = board("3x3", "1 2 3 8 0 4 7 6 5");
    let (catalogue, table) =
        (Catalogue::for_size(goal.size(), 1), DistanceTable::new(&goal).unwrap());
    let database = ZeroAwareDatabase::new(&catalogue.unwrap(), &goal, &TableStore::in_memory());
    let (database, boards) = (database.unwrap(), table.index().boards());
    assert!(
        boards.map(|board| value(&database, &board) as u8).eq(table.distances().iter().copied())
    );
}

#[test]
fn the_tables_of_every_size_fit_in_four_gibibytes() {
    for size in ["2x2", "3x4", "4x4", "2x8", "3x6", "4x5", "2x10", "3x7", "2x12", "4x6", "5x5"] {
        let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
        let catalogue = Catalogue::for_size(goal.size(), usize::MAX).unwrap();
        let tables = catalogue.tables(&goal, &TableStore::in_memory());
        assert!(tables.iter().map(|table| table.bytes).sum::<u64>() < 4 << 30, "{size}");
        // Clausecker and Reinefeld count this many entries for six tiles.
        assert!(size != "5x5" || tables.iter().all(|table| table.bytes == 181_008_000));
    }
}

#[test]
fn values_worked_out_by_hand() {
    let (goal, start) = (board("3x3", "0 1 2 3 4 5 6 7 8"), board("3x3", "7 2 4 5 0 6 8 3 1"));
    // Russell and Norvig give 8 and 18 for this board. The straight lines add up to 14.54.
    assert_eq!(
        [misplaced, manhattan, euclidean].map(|make| value(&make(&goal), &start)),
        [8, 18, 15]
    );
    let goal = board("2x4", "1 2 3 4 5 6 7 0");
    for (text, extra) in [("3 1 2 4 5 6 7 0", 2), ("2 1 4 3 5 6 7 0", 4), ("4 3 2 1 5 6 7 0", 6)] {
        let start = board("2x4", text);
        assert_eq!(
            value(&LinearConflict::new(&goal), &start),
            value(&manhattan(&goal), &start) + extra
        );
    }
    assert_eq!(value(&Gaschnig::new(&goal), &board("2x4", "2 1 4 3 5 6 7 0")), 6);
}

#[test]
fn walking_distance_lies_between_manhattan_and_its_known_maximum() {
    let goal = Goal::Last.board("4x4".parse().unwrap()).unwrap();
    let turned = board("4x4", "0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1");
    assert_eq!(value(&manhattan(&goal), &turned), 58);
    assert_eq!(value(&WalkingDistance::new(&goal).unwrap(), &turned), 70);
}

/// A seeded walk from `start`: each slide, and the board after it.
fn walk(start: &Board, steps: usize) -> Vec<(Slide, Board)> {
    let (mut board, mut seed, mut walk) = (start.clone(), 1_u64, Vec::new());
    while walk.len() < steps {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let Some(next) = board.moved(Move::ALL[(seed >> 62) as usize]) else { continue };
        let (from, to) = (next.blank() as u8, board.blank() as u8);
        walk.push((Slide { tile: board.tiles()[next.blank()], from, to }, next.clone()));
        board = next;
    }
    walk
}

/// Updates along a walk from `goal`, and compares each value with `plain`'s.
fn follow<S: State>(heuristic: &impl Heuristic, goal: &Board, plain: impl Fn(&Board) -> u32) {
    let mut memo = heuristic.evaluate(&S::pack(goal));
    for (slide, board) in walk(goal, 2000) {
        memo = heuristic.update(&memo, slide, &S::pack(&board));
        assert_eq!([heuristic.cost(&memo), value(heuristic, &board)], [plain(&board); 2]);
    }
}

/// Manhattan distance, and 2 for each tile outside a longest rising run of each line.
fn plain_conflict(board: &Board, goal: &Board) -> u32 {
    let (size, homes) = (board.size(), goal.cells_by_tile());
    let (mut lines, mut total) = (HashMap::<_, Vec<(usize, u32)>>::new(), 0);
    for (cell, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let home = usize::from(homes[usize::from(tile)]);
        let (here, there) = (size.position(cell), size.position(home));
        total += size.distance(cell, home) as u32;
        for (axis, line, home_line) in [(0, here.0, there.0), (1, here.1, there.1)] {
            if line == home_line {
                let runs = lines.entry((axis, line)).or_default();
                let longest = runs.iter().filter(|run| run.0 < home).map(|run| run.1).max();
                runs.push((home, longest.unwrap_or(0) + 1));
            }
        }
    }
    let leaving =
        |runs: &Vec<(usize, u32)>| runs.len() as u32 - runs.iter().map(|run| run.1).max().unwrap();
    total + 2 * lines.values().map(leaving).sum::<u32>()
}

#[test]
fn linear_conflict_follows_its_definition_on_large_boards() {
    for size in ["4x4", "2x8", "5x5", "4x6", "6x6", "7x7", "2x16", "16x3"] {
        let goal = walk(&Goal::Last.board(size.parse().unwrap()).unwrap(), 99).pop().unwrap().1;
        let (heuristic, plain) =
            (LinearConflict::new(&goal), |at: &Board| plain_conflict(at, &goal));
        match goal.size().cells() {
            ..=16 => follow::<Packed64>(&heuristic, &goal, plain),
            17..=25 => follow::<Packed128>(&heuristic, &goal, plain),
            _ => follow::<Bytes>(&heuristic, &goal, plain),
        }
    }
}

#[test]
fn walking_distance_aimed_anew_is_the_same_both_ways() {
    for size in ["4x4", "3x5", "6x2"] {
        let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
        let heuristic = WalkingDistance::new(&goal).unwrap();
        follow::<Packed64>(&heuristic, &goal, |at| value(&heuristic.aimed_at(at).unwrap(), &goal));
    }
}

/// The fewest moves of `group`'s tiles for each placement of them, by search over whole boards.
/// A placement begins with the blank's cell if `with_blank`.
fn plain_pattern(goal: &Board, group: &[u8], with_blank: bool) -> HashMap<Vec<u8>, u32> {
    let (mut settled, mut least) = (HashSet::new(), HashMap::new());
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, cost)) = queue.pop_front() {
        if settled.insert(placement(board.tiles(), group, true)) {
            least.entry(placement(board.tiles(), group, with_blank)).or_insert(cost);
            for next in Move::ALL.iter().filter_map(|&step| board.moved(step)) {
                match group.contains(&board.tiles()[next.blank()]) {
                    true => queue.push_back((next, cost + 1)),
                    false => queue.push_front((next, cost)),
                }
            }
        }
    }
    least
}

fn placement(tiles: &[u8], group: &[u8], with_blank: bool) -> Vec<u8> {
    let cell = |&tile: &u8| tiles.iter().position(|&other| other == tile).unwrap() as u8;
    with_blank.then_some(&0).into_iter().chain(group).map(cell).collect()
}

/// Compares a 3x3 database with the greatest plain sum for each board and its transpose.
fn compare_with_plain_sums<H: Heuristic>(
    partitions: &[&str],
    with_blank: bool,
    make: impl Fn(Vec<Patterns>, &Board) -> H,
) {
    let goal = board("3x3", "0 1 2 3 4 5 6 7 8");
    let plain = |group: &str| {
        let group: Vec<u8> = group.split('-').map(|tile| tile.parse().unwrap()).collect();
        (plain_pattern(&goal, &group, with_blank), group)
    };
    let tables: Vec<Vec<_>> =
        partitions.iter().map(|text| text.split('/').map(plain).collect()).collect();
    let greatest = |tiles: &[u8]| {
        let look_up = |(table, group): &(HashMap<_, u32>, Vec<u8>)| {
            table[&placement(tiles, group, with_blank)]
        };
        tables.iter().map(|partition| partition.iter().map(look_up).sum::<u32>()).max().unwrap()
    };
    let patterns = |text: &&str| Patterns::from_partition(&text.parse().unwrap(), &goal).unwrap();
    let database = make(partitions.iter().map(patterns).collect(), &goal);
    let flip = |cell: u8| cell % 3 * 3 + cell / 3;
    for board in DistanceTable::new(&goal).unwrap().index().boards() {
        let transposed: Vec<u8> =
            (0..9).map(|cell| flip(board.tiles()[usize::from(flip(cell))])).collect();
        assert_eq!(
            value(&database, &board),
            greatest(board.tiles()).max(greatest(&transposed)),
            "{board:?}"
        );
    }
}

#[test]
fn a_database_is_the_greater_of_the_plain_sums_for_the_board_and_its_transpose() {
    compare_with_plain_sums(&["1-2-5/3-4-6-7-8"], false, |patterns, goal| {
        PatternDatabase::new(&patterns[0], goal, &TableStore::in_memory()).unwrap()
    });
}

#[test]
fn a_zero_aware_database_is_the_greatest_of_the_plain_sums_that_know_the_blank() {
    compare_with_plain_sums(&["1-2-5/3-4-6-7-8", "1-3-4/2-5-8/6-7"], true, |patterns, goal| {
        let catalogue = Catalogue::new(patterns).unwrap();
        ZeroAwareDatabase::new(&catalogue, goal, &TableStore::in_memory()).unwrap()
    });
}
