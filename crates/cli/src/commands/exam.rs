//! `tilebench assign --domain graph`, which sets homework to do by hand

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use tilebench_course::exam::{Estimates, Graphs, Homework, Question, Shape};
use tilebench_course::{ClassList, Seed};
use tilebench_files::words::{counted, excerpt, printable};
use tilebench_solvers::{Registry, Settings};

use crate::course::blame;
use crate::failure::{OrBadInput, bad_input, note};
use crate::{outputs, suites};

/// The flags that only homework takes.
#[derive(clap::Args)]
#[group(id = "homework", conflicts_with = "length")]
#[command(next_help_heading = "Homework to do by hand (--domain graph, without --length)")]
pub struct Args {
    /// Options for every solver [default: ties=name:duplicates=expanded]
    #[arg(long, value_name = "OPTIONS")]
    rules: Option<String>,

    /// What the homework is worth [default: 1 for each answer]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    points: Option<u16>,
}

/// The flags that homework shares with other assignments.
pub struct Shared<'a> {
    pub class_list: &'a Path,
    pub column: Option<&'a str>,
    /// The teacher's own graph.
    pub graph: Option<&'a Path>,
    pub solvers: &'a [String],
    pub seed: Option<u64>,
    pub folder: &'a Path,
    pub overwrite: bool,
    /// The flags that describe instances.
    pub settings: Settings,
}

pub fn is_homework(folder: &Path) -> bool {
    folder.join(Homework::FILE).exists()
}

pub fn assign(args: &Args, shared: &Shared, registry: &Registry) -> anyhow::Result<ExitCode> {
    let Shared { folder, settings, .. } = shared;
    let class = ClassList::read(shared.class_list, shared.column).map_err(blame)?;
    let mut files = Vec::new();
    let graphs = match shared.graph {
        Some(graph) => own_graph(graph, settings, registry)?,
        None => {
            let seed = shared.seed.map(Seed).or(Seed::of_folder(folder).map_err(blame)?);
            let seed = seed.map_or_else(Seed::draw, Ok).map_err(blame)?;
            files.push((Seed::FILE.into(), seed.text().into_bytes()));
            Graphs::Dealt(shape(settings)?, seed)
        }
    };
    let solvers = match shared.solvers {
        [] => Question::USUAL.to_owned(),
        solvers => solvers.join(","),
    };
    let rules = args.rules.as_deref().unwrap_or_default();
    let questions =
        solvers.split_terminator(',').map(|solver| Question::new(solver, rules, registry));
    let mut questions = questions.collect::<Result<Vec<_>, _>>().map_err(blame)?;
    if let (Graphs::Own(case), []) = (&graphs, shared.solvers) {
        let has_estimates = registry.solver("astar:given")?.for_case(case).is_ok();
        questions.retain(|question| has_estimates || !question.is_informed());
    }
    if questions.is_empty() {
        return Err(bad_input("--solver names no solver"));
    }

    let earlier = (is_homework(folder) && !shared.overwrite).then(|| Homework::open(folder));
    let earlier = earlier.transpose().map_err(blame)?;
    let points = args.points.map(f64::from).or(earlier.as_ref().map(|earlier| earlier.points));
    let points = points.unwrap_or(2.0 * questions.len() as f64);
    let homework = Homework::deal(&class, &questions, &graphs, points, registry).map_err(blame)?;
    if let Some(name) = earlier.as_ref().and_then(|earlier| homework.changes(earlier)) {
        return Err(bad_input(format!(
            "{} has a sheet for `{}` that this would change or drop: add --overwrite to deal again",
            printable(&folder.to_string_lossy()),
            excerpt(name, 60)
        )));
    }
    files.extend(homework.files(&title(folder), registry).map_err(blame)?);
    let (list, students) = class.file();
    files.push((list.into(), students));

    let inputs = [shared.graph, settings.get("estimates").map(Path::new)];
    let inputs = inputs.into_iter().flatten().chain([shared.class_list]);
    for (name, _) in &files {
        let may_replace = shared.overwrite || earlier.is_some() || name == Path::new(Seed::FILE);
        outputs::check(&folder.join(name), may_replace, inputs.clone())?;
    }
    files.iter().try_for_each(|(name, contents)| outputs::save(&folder.join(name), contents))?;

    let students = counted(class.names().len(), "student");
    writeln!(
        io::stdout(),
        "{students}, {}, {points} points.",
        counted(questions.len(), "question")
    )?;
    note!(
        "In {}, print sheets.html or hand out the files in sheets. The rest gives the answers away.",
        printable(&folder.to_string_lossy())
    );
    if shared.seed.is_some_and(|seed| seed < super::assign::GUESSABLE) {
        note!(
            "warning: a student can guess this seed. Without --seed, a new folder gets a secret one."
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// What sheets and gradebooks call the homework: its folder's name.
pub fn title(folder: &Path) -> String {
    let folder = folder.canonicalize().or(std::path::absolute(folder)).unwrap_or_default();
    folder.file_name().map_or("homework".into(), |name| name.to_string_lossy().into_owned())
}

fn own_graph(graph: &Path, settings: &Settings, registry: &Registry) -> anyhow::Result<Graphs> {
    if settings.get("start").is_none() {
        return Err(bad_input("homework on your own graph needs --start NODE"));
    }
    let workload = suites::catalog(registry).load(graph, settings);
    let workload = workload.or_bad_input()?;
    suites::warn(std::slice::from_ref(&workload));
    Ok(Graphs::Own(workload.case(0)))
}

fn shape(settings: &Settings) -> anyhow::Result<Shape> {
    let known = ["domain", "size", "directed", "estimates"];
    if let Some((flag, _)) = settings.iter().find(|(flag, _)| !known.contains(flag)) {
        return Err(bad_input(format!(
            "a dealt graph takes no --{}; to set your own, name its file with --on",
            printable(flag)
        )));
    }
    let nodes = settings.get("size").map_or(Some(8), |size| size.parse().ok());
    let nodes = nodes.filter(|nodes| Shape::NODES.contains(nodes)).ok_or_else(|| {
        let (least, most) = Shape::NODES.into_inner();
        bad_input(format!("--size of a dealt graph is its number of nodes, from {least} to {most}"))
    })?;
    let estimates = match settings.get("estimates") {
        None | Some("consistent") => Estimates::Consistent,
        Some("admissible") => Estimates::Admissible,
        Some("neither") => Estimates::Neither,
        Some(_) => {
            return Err(bad_input(
                "--estimates of a dealt graph are consistent, admissible or neither; a file of them goes with --on",
            ));
        }
    };
    Ok(Shape { nodes, is_directed: settings.get("directed").is_some(), estimates })
}
