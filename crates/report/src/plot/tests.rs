use std::fmt::Write;

use tilebench_solvers::Registry;

use super::{PlotKind, depth_histogram};
use crate::{Options, Report};

/// Results with limits, zero counts and zero times, over `decades` of effort.
fn report(solvers: usize, name: fn(usize) -> String, decades: f64, options: Options) -> Report {
    let mut csv = "instance,solver,status,length,lower_bound,generated,wall_seconds,memory_bytes\n"
        .to_owned();
    for board in 0..40 {
        for solver in 0..solvers {
            let status = if solver == 1 && board > 36 { "time-limit" } else { "solved" };
            let growth = 10_f64.powf(decades * f64::from(board) / 40.0);
            let nodes = if solver == 2 { 0.0 } else { (growth * (solver + 3) as f64).round() };
            let (length, bound, seconds) = (board / 2 + solver as u32 / 3, board / 2, nodes * 1e-7);
            let name = name(solver);
            writeln!(csv, "{board},{name},{status},{length},{bound},{nodes},{seconds},{nodes}")
                .unwrap();
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, csv).unwrap();
    Report::read(&[file.path().to_owned()], options, &Registry::builtin()).unwrap()
}

#[test]
fn no_label_is_clipped_or_covers_another() {
    let names: [fn(usize) -> String; 3] = [
        |solver| format!("astar:manhattan:weight={}", solver + 1),
        |solver| format!("{}:weight={solver}", "a long name of many words".repeat(6)),
        |solver| format!("{}{solver}:weight=2", "W".repeat(90)),
    ];
    for solvers in [1, 2, 4, 12] {
        for (name, decades) in names.into_iter().zip([0.0, 5.0, 13.0]) {
            let measures = ["generated", "time", "memory", "length"].map(String::from).into();
            let width = (solvers == 4).then_some(239);
            let options = Options { measures, width, title: Some(name(0)), ..Options::default() };
            let report = report(solvers, name, decades, options);
            for &kind in
                PlotKind::ALL.iter().filter(|&&kind| kind != PlotKind::Scatter || solvers > 1)
            {
                let plot = report.plot(kind).unwrap();
                assert_eq!(plot.scene.crowded_labels(), [""; 0], "{kind:?}, {solvers} solvers");
            }
        }
    }
    for states in [&[1][..], &[1, 2, 2, 2, 2, 2, 1], &[1, 21_841_159, 18]] {
        assert_eq!(depth_histogram(states, "3x4, goal last").scene.crowded_labels(), [""; 0]);
    }
}

fn svg(report: &Report, kind: PlotKind) -> String {
    let mut bytes = Vec::new();
    report.plot(kind).unwrap().write(crate::ImageFormat::Svg, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn zeros_and_limits_get_strips_of_their_own() {
    let report = report(3, |solver| format!("s:weight={solver}"), 4.0, Options::default());
    let scatter = svg(&report, PlotKind::Scatter);
    assert!(scatter.contains(">0</text>") && scatter.contains(">limit</text>"));
    for &kind in PlotKind::ALL {
        let svg = svg(&report, kind);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{kind:?}");
    }
}

#[test]
fn a_solver_keeps_its_colour_when_others_are_left_out() {
    let options = Options { solvers: vec!["s1".into()], ..Options::default() };
    let report = report(3, |solver| format!("s{solver}"), 4.0, options);
    for kind in [PlotKind::Nodes, PlotKind::Solved, PlotKind::Box, PlotKind::Quality] {
        let svg = svg(&report, kind);
        assert!(svg.contains("#d55e00") && !svg.contains("#0072b2"), "{kind:?}");
    }
}
