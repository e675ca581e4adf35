//! Standard input, as `solve` reads it.

use std::io::{self, BufReader, Read};
use std::{cell::Cell, path::Path};

use tilebench_dataset::{BoardStream, ReadOptions, read_bytes};

use crate::support::{expand, options, spell, spell_all};

/// Gives one line for each read, as a terminal does, and counts them.
struct Typist<'a> {
    lines: std::str::SplitInclusive<'a, char>,
    typed: &'a Cell<usize>,
}

impl Read for Typist<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.typed.set(self.typed.get() + 1);
        self.lines.next().unwrap_or_default().as_bytes().read(buffer)
    }
}

/// Each answer or `error`, with how many lines had been typed when it came.
fn typed(text: &str, flags: &str) -> String {
    let (text, typed) = (expand(text), Cell::new(0));
    let typist = Typist { lines: text.split_inclusive('\n'), typed: &typed };
    let answers = BoardStream::new(BufReader::new(typist), "stdin", &options(flags)).enumerate();
    let answers = answers.map(|(at, item)| {
        format!(
            "{}@{}",
            item.map_or("error".to_owned(), |instance| spell(at, &instance)),
            typed.get()
        )
    });
    answers.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_judge_line_is_answered_before_the_next_is_read() {
    assert_eq!(typed("2  3  4  1  5  x  7  6  8\n$_B\r\n\n$,C\n", ""), "A@1 B@2 C@4");
    assert_eq!(typed("2\n$A\n$B\n0\n", ""), "A@2 B@3");
    assert_eq!(typed("# goal: first\n$A\n", ""), "A>first@2");
    assert_eq!(typed("3 2 4 1 5 0\n$A\n", "size=2x3"), "2x3[3 2 4 1 5 0]@1 error@2");
    assert_eq!(typed("1 2 3 4 5 6 7 8 x\n$A", ""), "3x3[1 2 3 4 5 6 7 8 0]@1 A@3");
    assert_eq!(typed("", ""), "");
}

#[test]
fn a_damaged_line_is_reported_at_once_and_the_rest_go_on() {
    for damaged in ["1 1 3 4 5 6 7 8 x", "2 3 4 1 5 x 7 6", "2 3 4 l 5 x 7 6 8"] {
        assert_eq!(
            typed(&format!("{damaged}\n$A\n{damaged}\n$B\n"), ""),
            "error@1 A@2 error@3 B@4"
        );
    }
    assert_eq!(typed("$A\n1 2 3\nhello\n$B\n", ""), "A@1 error@2 error@3 B@4");
    assert_eq!(typed("$A\ngoal: 0 1 2 3 4 5 6 7 8\n", ""), "A@1 error@2");
}

#[test]
fn a_judge_line_reads_the_same_whatever_came_before() {
    let lines = ["$A", "1 2 0 3", "13425786", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"];
    let piped = |text: &str| -> Vec<_> {
        let text = expand(text);
        let stream = BoardStream::new(text.as_bytes(), "stdin", &ReadOptions::default());
        stream.map(|item| item.expect(&text).board().clone()).collect()
    };
    for (first, second) in lines.iter().flat_map(|first| lines.map(|second| (first, second))) {
        let alone = [first, second].map(|line| piped(&format!("{line}\n"))).concat();
        assert_eq!(piped(&format!("{first}\n{second}\n")), alone, "{first}, {second}");
    }
    assert_eq!(typed("$A\n1 2 0 3\n$B\n", ""), "A@1 2x2[1 2 0 3]@2 B@3");
}

#[test]
fn other_layouts_wait_for_the_end() {
    assert_eq!(typed("3\n2 3 4\n1 5 0\n7 6 8\n", ""), "A@5");
    assert_eq!(typed("id,board\np,$A\n", ""), "p=A@3");
    assert_eq!(typed("$A\n0 1 2 3 4 5 6 7 8\n", "layout=pairs"), "A>first@3");
    assert!(typed("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n", "").starts_with("4x4["));
}

#[test]
fn every_sample_reads_the_same_from_a_pipe_as_from_a_file() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let (bytes, options) = (std::fs::read(&path).unwrap(), ReadOptions::default());
        let from_file =
            read_bytes(&bytes, "f", &options).map(|dataset| spell_all(&dataset.instances));
        let from_pipe: Result<Vec<_>, _> = BoardStream::new(&bytes[..], "f", &options).collect();
        assert_eq!(from_pipe.map(|all| spell_all(&all)).ok(), from_file.ok(), "{}", path.display());
    }
}

#[test]
fn lines_are_counted_alike_however_the_input_is_cut() {
    let text = expand("$A\r\n\r\n$B\r$C\r\n");
    for capacity in 1..40 {
        let input = BufReader::with_capacity(capacity, text.as_bytes());
        let stream = BoardStream::new(input, "stdin", &ReadOptions::default());
        let lines: Vec<_> = stream.map(|item| item.unwrap().place().line().unwrap()).collect();
        assert_eq!(lines, [1, 3, 4], "{capacity}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    for start in ["", "2 3 4 1 5 x 7 6 8\n"] {
        let input = BufReader::new(start.as_bytes().chain(io::repeat(b'7')));
        let last = BoardStream::new(input, "stdin", &ReadOptions::default()).last().unwrap();
        assert!(last.unwrap_err().to_string().contains("longer than the limit"));
    }
}

#[test]
fn grids_that_arrive_in_part_are_not_taken_for_lines() {
    let grid = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15";
    let text = format!("{grid}\n{grid}");
    let stream = BoardStream::new(text.as_bytes(), "stdin", &ReadOptions::default());
    let cells: Vec<_> = stream.map(|item| item.unwrap().board().size().cells()).collect();
    assert_eq!(cells, [16, 16]);
}

#[test]
fn a_judge_line_may_have_a_space_or_a_hash_for_the_blank() {
    assert_eq!(typed("23415 768\n# 1 3 4 2 5 7 8 6\n# 12\n", ""), "A@1 B@2");
    assert_eq!(typed("23415 768\n12345678 \n", ""), "A@1 3x3[1 2 3 4 5 6 7 8 0]@2");
    assert_eq!(typed("$_A\n13425786 \n", ""), "A@1 B@2");
}
