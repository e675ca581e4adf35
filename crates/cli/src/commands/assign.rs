//! `tilebench assign`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{process::ExitCode, time::Duration};

use tilebench_course::{Assignment, ClassList, Folder, Key, Plan, Runtime, Seed, Spec, Stock};
use tilebench_dataset::Lengths;
use tilebench_files::words::printable;
use tilebench_solvers::Registry;

use super::exam;
use crate::course::{blame, context};
use crate::failure::{OrBadInput, bad_input, note};
use crate::input::WorkloadArgs;
use crate::limits::LimitArgs;
use crate::outputs;

/// Give each student their own, equally hard boards, mazes or other instances, and make the answer key
///
/// It writes FOLDER/boards/NAME.txt for each name, FOLDER/key.csv with lengths, paths and node
/// counts, and FOLDER/assignment.toml, which you edit to say how programs are run and marked.
/// Each board in a handout has a hidden one in the key. All follow from a secret, which is kept in
/// FOLDER/seed.txt. Run it again with more names, and nobody else's boards change.
///
/// With --domain graph and no --length, it sets searches to do by hand, with a sheet and a worked key
/// for each student. Each gets a new graph of --size 8, whose --estimates are consistent, admissible
/// or neither, or all get the one that --on names.
#[derive(clap::Args)]
#[command(mut_arg("column", |arg| arg.help_heading(None).help(
    "The heading of the class list's column with the names [default: an id, an address or a name]"
)), after_help = "Examples:
  tilebench assign class.txt --length 8,16,24 -o week3
  tilebench assign roster.csv --column Email --length 20 --count 3 --unsolvable 1 -o week4
  tilebench assign class.txt --domain grid --size 31x21 --length 20,50 -o mazes
  tilebench assign class.txt --on roads.csv --goal Kassel --length 2,3 -o routes
  tilebench assign class.txt --domain graph --estimates admissible -o homework1")]
pub struct Args {
    /// One name a line, or a CSV with a header, such as Canvas's gradebook export
    class_list: PathBuf,

    /// The moves of the instances' cheapest paths: 20, 10..14 or 8,16,24
    #[arg(long, required_unless_present = "domain")]
    length: Option<Lengths>,

    /// Boards at each length
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,

    /// Unsolvable boards to mix in
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=1000))]
    unsolvable: u16,

    /// Deal from this seed. Whoever guesses it can deal the key [default: the folder's, or a new secret one]
    #[arg(long)]
    seed: Option<u64>,

    /// Deal the instances of this file, folder or built-in dataset [default: generated ones]
    #[arg(long, value_name = "FILE")]
    on: Option<PathBuf>,

    /// The solvers whose counts go in the key [default: those that `run` compares]
    #[arg(long, value_name = "SOLVERS")]
    solver: Vec<String>,

    /// The folder to write to
    #[arg(short, long, value_name = "FOLDER", default_value = "assignment")]
    output: PathBuf,

    /// Also write an autograder to upload to Gradescope
    #[arg(long, value_name = "FILE.zip")]
    gradescope: Option<PathBuf>,

    /// The tilebench for x86-64 Linux that the autograder carries [default: this one]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    linux_binary: Option<PathBuf>,

    /// Write the key afresh, and deal again if the lengths, the goal or the seed have changed
    #[arg(long)]
    overwrite: bool,

    #[command(flatten)]
    input: WorkloadArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    homework: exam::Args,
}

/// A seed below this can be found by trying each in turn.
pub const GUESSABLE: u64 = 1 << 40;

impl Args {
    fn for_homework(&self) -> anyhow::Result<exam::Shared<'_>> {
        let mut settings = self.input.settings();
        settings.remove("column");
        let is_for_programs = self.count != 1 || self.unsolvable > 0 || self.gradescope.is_some();
        if settings.get("domain") != Some("graph") || is_for_programs {
            return Err(bad_input("an assignment for programs needs --length"));
        }
        Ok(exam::Shared {
            class_list: &self.class_list,
            column: self.input.column.as_deref(),
            graph: self.on.as_deref(),
            solvers: &self.solver,
            seed: self.seed,
            folder: &self.output,
            overwrite: self.overwrite,
            settings,
        })
    }

    /// What the instances are taken from. `--column` is for the class list.
    fn stock(&self, registry: &Registry) -> anyhow::Result<Stock> {
        let mut input = self.input.clone();
        input.column = None;
        let instances = match &self.on {
            Some(path) => input.load(path, registry)?,
            None => input.sample(registry)?,
        };
        Ok(Stock::new(&*instances, input.settings(), self.on.as_deref()))
    }

    /// The folder's key, if it has one whose boards are to be kept.
    fn earlier_key(
        &self,
        class: &ClassList,
        plan: &Plan,
        kept_seed: Option<Seed>,
        registry: &Registry,
    ) -> anyhow::Result<Option<Key>> {
        let path = self.output.join(Key::FILE);
        if path.metadata().map_or(true, |file| file.len() == 0) {
            return Ok(None);
        }
        let refuse = |why: &str| {
            let path = path.to_string_lossy();
            Err(bad_input(format!("{} {why}: add --overwrite to replace it", printable(&path))))
        };
        let is_reseeded = self.seed.is_some() && kept_seed != Some(plan.seed);
        match Key::read(&self.output, registry) {
            Ok(key) if self.overwrite => Ok((key.follows(plan) && !is_reseeded).then_some(key)),
            Err(_) if self.overwrite => Ok(None),
            Err(error) => Err(bad_input(format!("{error}: add --overwrite to replace it"))),
            Ok(key) if !key.follows(plan) => {
                refuse("has other lengths, another goal or other instances")
            }
            Ok(_) if is_reseeded && kept_seed.is_some() => refuse("was dealt from another seed"),
            Ok(key) => match key.dropped_from(class) {
                Some(name) => refuse(&format!("has `{}`, who is not on the list", printable(name))),
                None => Ok(Some(key)),
            },
        }
    }
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    let Some(lengths) = &args.length else {
        return exam::assign(&args.homework, &args.for_homework()?, registry);
    };
    if exam::is_homework(&args.output) {
        return Err(bad_input("that folder holds homework to do by hand: choose another"));
    }
    let key_path = args.output.join(Key::FILE);
    let class = ClassList::read(&args.class_list, args.input.column.as_deref()).map_err(blame)?;
    let spec = Spec::of_folder(&args.output, registry).map_err(blame)?;
    spec.check_hidden(
        lengths.to_vec().len() * usize::from(args.count) + usize::from(args.unsolvable),
    )
    .map_err(blame)?;
    let runtime = || args.linux_binary.as_deref().map_or_else(Runtime::running, Runtime::from_file);
    let runtime = args.gradescope.is_some().then(runtime).transpose().map_err(blame)?;
    let kept_seed = Seed::of_folder(&args.output).map_err(blame)?;
    let seed = args.seed.map(Seed).or(kept_seed).map_or_else(Seed::draw, Ok).map_err(blame)?;
    let mut plan = Plan::new(args.stock(registry)?, lengths.clone(), seed);
    plan.count = args.count.into();
    plan.unsolvable = args.unsolvable.into();
    plan.solvers = match args.solver.is_empty() {
        true => registry.defaults_for(plan.stock.sample()),
        false => registry.solvers(&args.solver.join(",")).or_bad_input()?,
    };
    let context = context(registry, &args.limits, Duration::from_secs(60));
    let earlier = args.earlier_key(&class, &plan, kept_seed, registry)?;
    let assignment = Assignment::new(&class, plan, earlier.as_ref(), &context).map_err(blame)?;

    let folder = args.output.join(Assignment::HANDOUTS);
    let key = match earlier {
        Some(_) if !args.overwrite => assignment.extend_key(&key_path).map_err(blame)?,
        _ => assignment.key()?,
    };
    let (list, students) = class.file();
    let seed_path = args.output.join(Seed::FILE);
    let may_replace = |path: &Path, kept: &dyn Fn(&[u8]) -> bool| {
        outputs::check(
            path,
            args.overwrite || std::fs::read(path).is_ok_and(|old| kept(&old)),
            [&*args.class_list],
        )
    };
    outputs::check(&key_path, true, [&*args.class_list])?;
    outputs::check(&seed_path, true, [&*args.class_list])?;
    may_replace(&args.output.join(list), &|old| old.starts_with(b"Key,"))?;
    // The seed is saved first, so that a run that is cut short can be finished.
    let mut files = vec![
        (seed_path, seed.text().into_bytes()),
        (key_path.clone(), key),
        (args.output.join(list), students),
    ];
    let mut withheld = Vec::new();
    for handout in assignment.handouts(&spec).map_err(blame)? {
        let path = args.output.join(&handout.path);
        may_replace(&path, &|old| handout.may_replace(old))?;
        match handout.contents {
            Some(contents) => files.push((path, contents)),
            None => withheld.extend(Some(path).filter(|path| path.exists())),
        }
    }
    let settings = args.output.join(Spec::FILE);
    files.extend((!settings.exists()).then(|| (settings.clone(), spec.text().into())));
    if let Some(zip) = &args.gradescope {
        let others = files.iter().map(|(path, _)| &**path).chain([&*args.class_list, &settings]);
        let is_zip = std::fs::read(zip)
            .is_ok_and(|old| old.windows(14).any(|name| name == b"run_autograder"));
        outputs::check(zip, args.overwrite || is_zip, others.chain(args.linux_binary.as_deref()))?;
    }
    files.iter().try_for_each(|(path, contents)| outputs::save(path, contents))?;
    withheld.iter().try_for_each(std::fs::remove_file)?;
    if let Some((zip, runtime)) = args.gradescope.as_ref().zip(runtime) {
        outputs::save(
            zip,
            &Folder::open(&args.output, registry).map_err(blame)?.autograder(&runtime)?,
        )?;
    }

    write!(io::stdout(), "{assignment}")?;
    let folder = folder.to_string_lossy();
    let key = key_path.to_string_lossy();
    note!(
        "The students' boards are in {}, and the key is {}.",
        printable(&folder),
        printable(&key)
    );
    note!("{} says how programs are run and marked.", printable(&settings.to_string_lossy()));
    if args.seed.is_some_and(|seed| seed < GUESSABLE) {
        note!(
            "warning: a student can guess this seed and deal the key. Without --seed, a new folder gets a secret one."
        );
    }
    Ok(ExitCode::SUCCESS)
}
