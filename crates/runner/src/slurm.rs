//! Writes the scripts that run a suite on a Slurm cluster.
//!
//! Paths appear only in shell commands, quoted. Slurm reads `#SBATCH` lines by rules of its own,
//! so those hold nothing but options.

mod sbatch;

use std::path::{Path, PathBuf};

use crate::{Error, Experiment, Shard};
use sbatch::Options;
use tilebench_files::units::format_bytes;

/// A word as a POSIX shell must be given it. Plain words stay as they are.
pub fn shell_quote(word: &str) -> String {
    let plain = |letter: char| letter.is_alphanumeric() || "_-+=.,:/@%".contains(letter);
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// A job array with one task for each shard of a suite, and a job that then merges them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SlurmJob {
    /// The `tilebench` program, at a path that every node can see.
    pub program: PathBuf,
    /// The suite: a file, or the name of a built-in one.
    pub suite: PathBuf,
    /// The merged results file.
    pub results: PathBuf,
    /// How many tasks share the work.
    pub shards: u32,
    /// CPUs, and so threads, for each task. The default is 1.
    pub cpus: usize,
    /// The most tasks that run at once, if there is to be a limit.
    pub max_running: Option<u32>,
    /// Options for `sbatch`, each as `--name=value` or `--name`. The merge takes those that
    /// place it, but only one CPU and little memory.
    pub options: Vec<String>,
    /// Whether a first job builds the shared tables, so that no task has to wait for them.
    pub build_tables: bool,
    /// The folder of cached tables, if not the default.
    pub cache: Option<PathBuf>,
    /// Whether the tasks redo limit rows.
    pub retry_limits: bool,
    /// Whether the tasks may run the programs that the suite names.
    pub allow_programs: bool,
    /// Whether the merge may replace `results`.
    pub overwrite: bool,
}

impl SlurmJob {
    /// A job with no options.
    pub fn new(program: PathBuf, suite: PathBuf, results: PathBuf, shards: u32) -> Self {
        Self {
            program,
            suite,
            results,
            shards,
            cpus: 1,
            max_running: None,
            options: Vec::new(),
            build_tables: false,
            cache: None,
            retry_limits: false,
            allow_programs: false,
            overwrite: false,
        }
    }

    /// Where the scripts, logs and shards go: `NAME.slurm` for `NAME.csv`.
    pub fn folder(&self) -> PathBuf {
        tilebench_results::beside(&self.results, "slurm")
    }

    /// Fails if Slurm would kill a task before a search met the experiment's own limits. Such a
    /// search leaves no row, so the task would die on it each time that it was submitted.
    pub fn check_fit(&self, experiment: &Experiment) -> Result<(), Error> {
        let options = Options::new(&self.options)?;
        let limits = experiment.limits;
        if let Some((limit, time)) = limits.time.zip(options.time())
            && limit >= time
        {
            return Err(Error::Experiment(format!(
                "a search may take {} s, but a task has only {} s: raise --time, or lower the \
                 suite's time-limit",
                limit.as_secs_f64(),
                time.as_secs()
            )));
        }
        let cpus = options.value("cpus-per-task").and_then(|cpus| cpus.parse().ok());
        let cpus = cpus.unwrap_or(self.cpus as u64);
        let tables: u64 = experiment.tables().iter().map(|table| table.bytes).sum();
        let searches = limits.memory.unwrap_or(0).saturating_mul(cpus);
        match options.memory(cpus) {
            Some(memory) if searches.saturating_add(tables) >= memory => {
                let [memory, searches, tables] = [memory, searches, tables].map(format_bytes);
                Err(Error::Experiment(format!(
                    "a task has only {memory}, but its searches may take {searches} and its tables \
                     {tables}: raise --mem, or lower --threads or the suite's memory-limit"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Writes the scripts, and returns the path of the one that submits the others.
    /// Shards that are in the folder already stay, to be resumed.
    pub fn write(&self) -> Result<PathBuf, Error> {
        if Shard::new(1, self.shards).is_none() {
            let reason = format!("the number of shards must be from 1 to {}", Shard::MAX_COUNT);
            return Err(Error::Experiment(reason));
        }
        let folder = self.folder();
        let scripts = self.scripts()?;
        let failed = |cause| Error::Create { path: folder.clone(), cause };
        std::fs::create_dir_all(folder.join("logs")).map_err(failed)?;
        for (name, text) in scripts {
            tilebench_files::write(folder.join(name), text).map_err(failed)?;
        }
        Ok(folder.join("submit.sh"))
    }

    fn scripts(&self) -> Result<Vec<(&'static str, String)>, Error> {
        let program = quoted(&self.program)?;
        let results = quoted(&self.results)?;
        let suite = match self.suite.to_str() {
            Some(name) if !self.suite.is_file() => shell_quote(name),
            _ => quoted(&self.suite)?,
        };
        let mut setup = format!("set -eu\ncd {}\n", quoted(&self.folder())?);
        if let Some(cache) = &self.cache {
            setup += &format!("export TILEBENCH_CACHE={}\n", quoted(cache)?);
        }
        let options = Options::new(&self.options)?;
        let batch = |about: &str, name: &str, cpus: usize, options: &Options, body: String| {
            let options = options.directives();
            format!(
                "#!/bin/sh\n# {about}\n\
                 #SBATCH --job-name=tilebench-{name}\n\
                 #SBATCH --open-mode=append\n\
                 #SBATCH --requeue\n\
                 #SBATCH --ntasks=1\n\
                 #SBATCH --cpus-per-task={cpus}\n\
                 {options}{setup}{body}\n"
            )
        };
        let shards = self.shards;
        let cpus = self.cpus;
        let run = format!("exec {program} run {suite} --threads \"${{SLURM_CPUS_PER_TASK:-1}}\"");
        let retry = if self.retry_limits { " --retry-limits" } else { "" };
        let allow = if self.allow_programs { " --allow-programs" } else { "" };
        let overwrite = if self.overwrite { " --overwrite" } else { "" };
        let shard = format!(
            "{run} \\\n    --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" \
             -o \"shard-$SLURM_ARRAY_TASK_ID-of-{shards}.csv\" --resume{retry}{allow}"
        );
        let merge = format!("exec {program} merge shard-*-of-{shards}.csv -o {results}{overwrite}");
        let about_shard = "Runs one shard, going on from any rows that it has.";
        let about_merge = "Joins the shards, or names what is missing.";
        let mut scripts = vec![
            ("shard.sh", batch(about_shard, "shard", cpus, &options, shard)),
            ("merge.sh", batch(about_merge, "merge", 1, &options.for_merge(), merge)),
            ("submit.sh", self.submit_script(&setup, &options)?),
        ];
        if self.build_tables {
            let about = "Builds the shared tables, once for all the shards.";
            let body = format!("{run} --tables-only");
            scripts.push(("tables.sh", batch(about, "tables", cpus, &options, body)));
        }
        Ok(scripts)
    }

    /// Jobs follow each other by `afterany`. With `afterok`, one failure would leave the merge
    /// waiting for ever instead of saying what is missing.
    fn submit_script(&self, setup: &str, options: &Options) -> Result<String, Error> {
        let folder = quoted(&self.folder().join("logs"))?;
        if folder.replace(r"'\''", "").contains('\\') {
            return Err(Error::file(self.folder(), "Slurm cannot keep logs in a path with a \\"));
        }
        // Slurm takes a % for a pattern anywhere in a log's full path, unless it is doubled.
        let logs = folder.replace('%', "%%");
        let own = options.logs()?;
        let log = |name: &str| match options.value("output") {
            Some(_) => own.clone(),
            None => format!("--output=\"$logs/{name}.log\" {own}"),
        };
        let [tables_log, shard_log, merge_log] = ["tables", "shard-%a", "merge"].map(log);
        let (tables, after_tables) = if self.build_tables {
            let lines = format!(
                "tables=$(sbatch --parsable {tables_log}tables.sh)\necho \"tables: job $tables\"\n"
            );
            (lines, "--dependency=\"afterany:${tables%%;*}\" ")
        } else {
            (String::new(), "")
        };
        let shards = self.shards;
        let throttle = self.max_running.map(|most| format!("%{most}")).unwrap_or_default();
        Ok(format!(
            r#"#!/bin/sh
# Submits the experiment. After a failure, run it again: finished rows are kept.
# To submit only some of the shards, list them: sh submit.sh 3,7-9
{setup}logs={logs}
{tables}shards=$(sbatch --parsable {shard_log}\
    --array="${{1:-1-{shards}}}{throttle}" {after_tables}shard.sh)
echo "shards: job $shards"
merge=$(sbatch --parsable {merge_log}\
    --dependency="afterany:${{shards%%;*}}" merge.sh)
echo "merge: job $merge"
"#
        ))
    }
}

fn quoted(path: &Path) -> Result<String, Error> {
    let absolute = std::path::absolute(path).map_err(|cause| Error::file(path, cause))?;
    let text = absolute.to_str().ok_or_else(|| Error::file(path, "a script needs UTF-8 paths"))?;
    Ok(shell_quote(text))
}
