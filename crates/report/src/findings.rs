//! The main results, in a few sentences.

use tilebench_results::Status;

use crate::block::Block;
use crate::layers::{Layer, Layers};
use crate::metric::Measure;
use crate::section::Section;
use crate::table::number::{count, counted, fixed, significant, some_of, with_unit};
use crate::views::baseline::Pair;
use crate::views::moved::moved_notes;
use crate::{Kind, Report, Stat};

pub fn findings(report: &Report, section: &Section) -> Vec<String> {
    let study = Study { report, section, block: Block::of(&report.results, &section.boards) };
    let nodes = report.effort();
    let mut sentences = vec![study.coverage()];
    sentences.extend(study.block.notes(&report.results.series));
    sentences.extend(moved_notes(&report.results, section));
    sentences.extend(study.leader(Measure::TIME));
    if !nodes.is_timed() {
        sentences.extend(study.leader(nodes));
    }
    sentences.extend(study.change_of_lead());
    sentences.extend(study.quality());
    let mut recorded = vec![nodes, Measure::MEMORY, Measure::TIME];
    recorded.retain(|&measure| report.results.has(measure));
    sentences.extend(report.ranking(section).notes(&recorded));
    sentences
}

struct Study<'a> {
    report: &'a Report,
    section: &'a Section,
    block: Block<'a>,
}

impl Study<'_> {
    fn title(&self, solver: usize) -> String {
        self.report.results.series[solver].title()
    }

    fn coverage(&self) -> String {
        let block = &self.block;
        let solvers = &self.section.solvers;
        let boards = counted(block.all.len(), self.section.scope.noun);
        let solved = |solver: usize| block.endings[solver].count(Status::Solved);
        let (whole, partial): (Vec<usize>, Vec<usize>) =
            solvers.iter().partition(|&&s| solved(s) == block.all.len());
        let who = match whole.len() {
            count if count > 2 && partial.is_empty() => format!("All {count} solvers"),
            _ => some_of(&whole.iter().map(|&solver| self.title(solver)).collect::<Vec<_>>()),
        };
        if partial.is_empty() {
            return format!(
                "{who} solved {} {boards}.",
                if block.all.len() == 1 { "the" } else { "all" }
            );
        }
        let each =
            |&solver: &usize| format!("{} solved {}", self.title(solver), count(solved(solver)));
        let partial = some_of(&partial.iter().map(each).collect::<Vec<_>>());
        let whole = if whole.is_empty() { String::new() } else { format!("{who} solved all; ") };
        let averaged = counted(self.block.common.len(), self.section.scope.noun);
        format!(
            "Of {boards}, {whole}{partial}. The comparisons use the {averaged} that every \
             compared solver solved."
        )
    }

    /// Who has the least mean, and by how much over the next and the last.
    fn leader(&self, measure: Measure) -> Option<String> {
        let (report, section) = (self.report, self.section);
        let ranking = report.ranking(section);
        let ranked = section.solvers.iter().filter(|&&solver| ranking.admits(solver, measure));
        let means = ranked.filter_map(|&s| Some((s, self.block.mean(s, measure)?)));
        let mut means: Vec<(usize, f64)> = means.collect();
        means.sort_by(|a, b| a.1.total_cmp(&b.1));
        let &(best, least) = means.first()?;
        let amount = match measure.kind() {
            Kind::Seconds => with_unit(least, Kind::Seconds),
            _ => significant(least),
        };
        let (name, phrase) = (self.title(best), measure.phrase());
        let Some(&(next, second)) = means.get(1) else {
            return Some(format!("Mean {phrase} for {name}: {amount}."));
        };
        let leaders =
            ranking.leaders(measure, &means, |s| self.block.scores(s, measure, &section.scope));
        if leaders.len() > 1 {
            let level: Vec<String> =
                leaders[1..].iter().map(|&at| self.title(means[at].0)).collect();
            return Some(format!(
                "No solver is clearly the best in {phrase}: {name} has the least mean, {amount}, \
                 but does not beat {} beyond noise.",
                some_of(&level)
            ));
        }
        let claim = match measure {
            Measure::TIME => "is the fastest",
            Measure::GENERATED => "generates the fewest nodes",
            Measure::EXPANDED => "expands the fewest nodes",
            _ => "finds the shortest solutions",
        };
        let mut sentence = format!("{name} {claim}, with a mean of {amount}.");
        if least > 0.0 {
            let times = |mean: f64| format!("{}×", significant(mean / least));
            sentence += &format!(" {} needs {} that", self.title(next), times(second));
            if let [_, _, .., (last, most)] = means[..] {
                sentence += &format!(", and {} {}", self.title(last), times(most));
            }
            sentence += ".";
        }
        let pair = Pair { baseline: next, solver: best };
        let record = pair.compare(report, section, &section.boards, measure).record();
        let (rival, all) =
            (self.title(next), counted(record.iter().sum(), self.section.scope.noun));
        Some(format!("{sentence} {name} beats {rival} on {} of {all}.", count(record[0])))
    }

    /// Where the fastest solver on the hardest boards took the lead, if it was not best throughout.
    fn change_of_lead(&self) -> Option<String> {
        let (report, section, time) = (self.report, self.section, Measure::TIME);
        let (layers, ranking) = (Layers::of(&report.results, section), report.ranking(section));
        let leader = |layer: &Layer| {
            let mean = |&s: &usize| {
                Some((s, layers.figure(&report.results, layer, s, time, Stat::Mean).value?))
            };
            let ranked = section.solvers.iter().filter(|&&solver| ranking.admits(solver, time));
            let means: Vec<(usize, f64)> = ranked.filter_map(mean).collect();
            match ranking.leaders(time, &means, report.scores(section, &layer.boards, time))[..] {
                [alone] => Some((layer.depth, means[alone].0)),
                _ => None,
            }
        };
        let leaders: Vec<(f64, usize)> = layers.layers.iter().filter_map(leader).collect();
        let mut reigns = leaders.chunk_by(|a, b| a.1 == b.1).filter(|reign| reign.len() >= 3);
        let last = reigns.next_back()?;
        let earlier = reigns.rfind(|reign| reign[0].1 != last[0].1)?;
        let noun = &layers.noun;
        let span = |reign: &[(f64, usize)]| {
            let [from, to] =
                [reign[0].0, reign[reign.len() - 1].0 + layers.width].map(|d| d as f32);
            format!("{} at {noun}s {from} to {to}", self.title(reign[0].1))
        };
        Some(format!(
            "The lead changes with the {noun}: the fastest is {}, and {}.",
            span(earlier),
            span(last)
        ))
    }

    fn quality(&self) -> Option<String> {
        let (solvers, quality) = (self.section.solvers.iter(), self.section.scope.quality);
        let excesses: Vec<(usize, f64)> =
            solvers.filter_map(|&s| Some((s, self.block.excess(s, quality)?.1))).collect();
        let describe = |&(solver, excess): &(usize, f64)| {
            format!("{}% for {}", fixed(excess * 100.0, 1), self.title(solver))
        };
        let worse: Vec<String> = excesses.iter().filter(|e| e.1 != 0.0).map(describe).collect();
        let noun = quality.column();
        if !worse.is_empty() {
            return Some(format!("The mean {noun} is over the optimum by {}.", some_of(&worse)));
        }
        let mean = fixed(self.block.mean(excesses.first()?.0, quality)?, 2);
        Some(format!("Every solution compared is optimal; the mean {noun} is {mean}."))
    }
}
