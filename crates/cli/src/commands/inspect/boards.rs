//! What `inspect` says of sliding tiles.

use std::collections::{BTreeMap, HashMap};

use tilebench_core::{Control, Limits};
use tilebench_dataset::{Dataset, Instance};
use tilebench_puzzle::DistanceTable;
use tilebench_puzzle::{Board, Goal};
use tilebench_solvers::{Case, CostModel, Registry};

use super::checks::{Fact, progress, tally};

/// Up to this many cells, every board's length is found.
const SMALL_CELLS: usize = 9;
/// The nodes that checking the stated lengths of larger boards may take: for each, and in all.
const NODES: (u64, u64) = (20_000_000, 200_000_000);

/// The facts, and a warning for each stated length that is wrong.
pub fn examine(dataset: &Dataset, registry: &Registry) -> anyhow::Result<(Vec<Fact>, Vec<String>)> {
    let proven = prove_lengths(dataset, registry)?;
    let wrong = proven.iter().filter_map(|&(instance, length)| instance.length_mismatch(length));
    let wrong: Vec<String> = wrong.collect();
    Ok((summary(dataset, &proven, wrong.len()), wrong))
}

/// An instance and its optimal length, which is `None` if it is unsolvable.
type Proven<'a> = (&'a Instance, Option<u32>);

/// The lengths of all small boards, and of as many larger ones with a stated length as is quick.
fn prove_lengths<'a>(dataset: &'a Dataset, registry: &Registry) -> anyhow::Result<Vec<Proven<'a>>> {
    let mut by_goal: BTreeMap<&Board, Vec<(usize, &Instance)>> = BTreeMap::new();
    let mut proven = Vec::new();
    for (position, instance) in dataset.instances.iter().enumerate() {
        if !instance.board().can_reach(instance.goal()) {
            proven.push((position, (instance, None)));
        } else if instance.board().size().cells() <= SMALL_CELLS
            || instance.stated_length().is_some()
        {
            by_goal.entry(instance.goal()).or_default().push((position, instance));
        }
    }
    let few_goals = by_goal.len() <= 2;
    let mut nodes_left = NODES.1;
    let mut show_progress = progress("lengths", by_goal.values().map(Vec::len).sum());
    let unsolvable = proven.len();
    for (goal, mut group) in by_goal {
        show_progress(proven.len() - unsolvable);
        let size = goal.size();
        let small = goal.size().cells() <= SMALL_CELLS;
        if small && group.len() > 100 {
            let table = DistanceTable::new(goal)?;
            proven.extend(group.into_iter().map(|(at, i)| (at, (i, table.distance(i.board())))));
            continue;
        }
        // A look at a file should not build tables for each of many goals, nor large ones.
        let case = |board| Case::tiles(board, goal, CostModel::Unit);
        let solver = if small || few_goals && size.cells() <= 16 {
            registry.best_for(&case(goal))
        } else {
            registry.solver("idastar:manhattan")?
        };
        let prepared = solver.prepare_for(&case(goal), &crate::tables::store())?;
        group.sort_by_key(|(_, instance)| instance.stated_length());
        for (position, instance) in group {
            show_progress(proven.len() - unsolvable);
            let mut limits = Limits::default();
            limits.nodes = (!small).then_some(NODES.0.min(nodes_left).max(1));
            let answer = prepared.answer(&case(instance.board()), &Control::from(limits));
            nodes_left =
                nodes_left.saturating_sub(if small { 0 } else { answer.counters.generated });
            match answer.length() {
                Some(length) => proven.push((position, (instance, Some(length)))),
                None if size.cells() > 16 || nodes_left == 0 => break,
                None => {}
            }
        }
    }
    proven.sort_unstable_by_key(|&(position, _)| position);
    Ok(proven.into_iter().map(|(_, proven)| proven).collect())
}

fn summary(dataset: &Dataset, proven: &[Proven<'_>], wrong: usize) -> Vec<Fact> {
    let instances = &dataset.instances;
    let first = &dataset.instances[0];
    let default = if dataset.goal_stated { "" } else { ", the default" };
    let mut facts = vec![
        ("dataset", dataset.name.clone()),
        ("layout", dataset.layout.clone()),
        ("size", dataset.describe_sizes()),
        ("goal", format!("{}{default}", dataset.describe_goals())),
        ("boards", instances.len().to_string()),
        ("first", format!("instance {}\n{}", first.label(), first.board().drawn())),
        ("duplicates", duplicates(instances)),
        ("solvable", solvability(instances)),
    ];
    let stated = instances.iter().filter(|instance| instance.stated_length().is_some()).count();
    if stated > 0 {
        let checked =
            proven.iter().filter(|(instance, _)| instance.stated_length().is_some()).count();
        facts.push(tally("lengths", stated, checked, wrong));
    }
    if instances.iter().all(|instance| instance.board().size().cells() <= SMALL_CELLS) {
        facts.extend(spread(proven).map(|spread| ("lengths", spread)));
    }
    facts
}

fn duplicates(instances: &[Instance]) -> String {
    let mut seen = HashMap::with_capacity(instances.len());
    let mut repeats = instances.iter().filter_map(|instance| {
        let first: &Instance = seen.entry((instance.board(), instance.goal())).or_insert(instance);
        (!std::ptr::eq(first, instance)).then_some((instance.label(), first.label()))
    });
    let named: Vec<_> =
        repeats.by_ref().take(3).map(|(copy, first)| format!("{copy} repeats {first}")).collect();
    match (named.len(), repeats.count()) {
        (0, _) => "none".to_owned(),
        (count, 0) => format!("{count} (instance {})", named.join(", ")),
        (count, more) => format!("{} (instance {}, …)", count + more, named.join(", ")),
    }
}

fn solvability(instances: &[Instance]) -> String {
    let own =
        instances.iter().filter(|instance| instance.board().can_reach(instance.goal())).count();
    let reaching = |goal: &Goal| {
        let runs = instances.chunk_by(|a, b| a.board().size() == b.board().size());
        let count = |run: &[Instance]| {
            let goal = goal.board(run[0].board().size());
            goal.map_or(0, |goal| {
                run.iter().filter(|instance| instance.board().can_reach(&goal)).count()
            })
        };
        format!("{goal} {}", runs.map(count).sum::<usize>())
    };
    let usual: Vec<_> = Goal::USUAL.iter().map(reaching).collect();
    format!("{own} of {}; for each usual goal: {}", instances.len(), usual.join(", "))
}

/// The optimal lengths as a line of figures and a bar for each.
fn spread(proven: &[Proven<'_>]) -> Option<String> {
    const WIDTH: usize = 40;
    let mut counts = BTreeMap::new();
    proven
        .iter()
        .filter_map(|&(_, length)| length)
        .for_each(|length| *counts.entry(length).or_insert(0usize) += 1);
    let least = counts.keys().min()?;
    let most = counts.keys().max()?;
    let tallest = *counts.values().max()?;
    let moves: f64 = counts.iter().map(|(&length, &count)| f64::from(length) * count as f64).sum();
    let mean = moves / counts.values().sum::<usize>() as f64;
    let digits = tallest.to_string().len();
    let bar = |(length, &count): (&u32, &usize)| {
        format!(
            "{length:>2}: {count:>digits$} {}\n",
            "#".repeat((count * WIDTH.min(tallest)).div_ceil(tallest))
        )
    };
    Some(format!(
        "{least} to {most}, mean {mean:.2}\n{}",
        counts.iter().map(bar).collect::<String>()
    ))
}
