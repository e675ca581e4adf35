//! The commands that the docs and `--help` show.
//!
//! In a `console` block, each `$` line is run, and must print the lines below it, in that order and
//! perhaps among others. There, `…` stands for any text, such as a time. A `sh` block is for what
//! takes hours or needs a cluster: its `tilebench` lines are only parsed.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Sandbox, finish};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let folders = ["docs", "docs/guides", "docs/reference"].map(|it| Path::new(ROOT).join(it));
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.chain([Path::new(ROOT).join("README.md")]).collect()
}

/// The lines of a page's blocks in `language`, with continued lines joined.
fn lines_in(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace("\\\n", " ");
    let blocks = text.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.flat_map(str::lines).map(|line| line.trim().to_owned()).collect()
}

/// All that a command prints.
fn bash(sandbox: &Sandbox, line: &str) -> String {
    let program = PathBuf::from(crate::support::program());
    let path =
        format!("{}:{}", program.parent().unwrap().display(), crate::support::PATH.display());
    let mut command = Command::new("bash");
    command
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(sandbox.path(""))
        .env("PATH", path);
    command.env("TILEBENCH_CACHE", sandbox.path(".cache"));
    let done = finish(command, b"");
    assert_eq!(done.code, Some(0), "{line}\n{}{}", done.stdout, done.stderr);
    done.stdout
}

/// Whether `printed` is what `shown` shows, however it is spaced.
fn is_shown_by(shown: &str, printed: &str) -> bool {
    let [shown, printed] = [shown, printed].map(|line| line.split_whitespace().collect::<String>());
    let Some((first, rest)) = shown.split_once('…') else { return shown == printed };
    let (middle, last) = rest.rsplit_once('…').unwrap_or(("", rest));
    let between = printed.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.split('…').fold(between, |rest, part| Some(rest?.split_once(part)?.1)).is_some()
}

/// Has the program check the arguments of `line`, without doing what they say.
fn parse(sandbox: &Sandbox, line: &str) {
    let ends = [" <", " >", " |", " -- ", " #", ";"].iter().filter_map(|end| line.find(end));
    bash(sandbox, &format!("{} --help", line[..ends.min().unwrap_or(line.len())].replace('$', "")));
}

#[test]
fn every_command_in_the_docs_works_and_prints_what_is_shown() {
    let (mut count, mut untrue) = (0, Vec::new());
    for page in pages() {
        let sandbox = Sandbox::new();
        bash(&sandbox, &format!("cp -R '{ROOT}/examples' ."));
        for sample in lines_in(&page, "console").chunk_by(|_, next| !next.starts_with("$ ")) {
            let output = bash(&sandbox, sample[0].strip_prefix("$ ").unwrap());
            let mut printed = output.lines();
            let mut shown = sample[1..].iter().filter(|line| !line.is_empty());
            if let Some(line) =
                shown.find(|line| !printed.any(|printed| is_shown_by(line, printed)))
            {
                untrue.push(format!(
                    "{}: {}\ndoes not print\n{line}\nbut\n{output}",
                    page.display(),
                    sample[0]
                ));
            }
            count += 1;
        }
        let lines = lines_in(&page, "sh").into_iter();
        lines.filter(|line| line.starts_with("tilebench ")).for_each(|line| parse(&sandbox, &line));
    }
    assert!(count > 30 && untrue.is_empty(), "{}", untrue.join("\n"));
}

#[test]
fn the_readmes_first_command_gives_the_counts_in_its_table() {
    let readme = Path::new(ROOT).join("README.md");
    let command = lines_in(&readme, "sh")[0].replace("cargo run --release --", "tilebench");
    let output = bash(&Sandbox::new(), &command).replace('*', "");
    let text = fs::read_to_string(readme).unwrap().replace(['*', '\\'], "");
    let table = text.lines().skip_while(|line| !line.starts_with("| Solver")).skip(2);
    let rows: Vec<_> = table.take_while(|line| line.starts_with('|')).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        // The later cells are times and memory.
        let counts = row.split('|').take(6).collect::<String>() + "…";
        assert!(output.lines().any(|line| is_shown_by(&counts, line)), "{row}\n{output}");
    }
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_local = !link.is_empty() && !link.contains("://");
            assert!(!is_local || page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_help_has_examples_that_parse() {
    let sandbox = Sandbox::new();
    for command in &crate::help::commands() {
        let help = sandbox.run(&[command, "--help"]).expect_code(0).stdout.replace("\\\n", " ");
        let examples =
            help.split("Examples:").nth(1).unwrap_or_else(|| panic!("{command} has no example"));
        let lines: Vec<&str> =
            examples.lines().map(str::trim).filter(|line| line.starts_with("tilebench ")).collect();
        assert!(!lines.is_empty(), "{command}");
        lines.iter().for_each(|line| parse(&sandbox, line));
    }
}
