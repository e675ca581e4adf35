//! Follows all that stands between the boards of a text: directives, captions and lone numbers.

use compact_str::CompactString;
use tilebench_puzzle::{Goal, Size};

use super::check;
use super::claims::{self, Number, StatedLength};
use super::collect::{Collector, Entry, READINGS};
use super::line::Line;
use super::note::Note;
use super::tiles::Tiles;
use super::token::Token;
use super::words::{self, LOOSE, Role};
use crate::write::VERSION;
use crate::{GoalSpec, Instance, Layout};
use tilebench_files::words::printable;

#[derive(Default)]
pub struct Margin {
    /// Whether the file is in the clean form, in which `# length:` holds until the next.
    signed: bool,
    length: Option<u32>,
    label: Option<CompactString>,
    /// Whether the next board has been announced as a goal.
    pub goal_follows: bool,
    /// Whether goals come before their boards in this file.
    goal_first: bool,
    /// Once a start and its goal have stood side by side: whether the goal is on the left.
    pub paired: Option<bool>,
    /// The first instance that a goal after its boards would apply to.
    unbound: usize,
    /// How many instances came before the last goal directive.
    directive_at: Option<usize>,
    /// The size that two bare numbers have given since the last board.
    bare_size: Option<Size>,
    /// The last line of text since the last board, and its number if it stands among the boards.
    caption: Option<(CompactString, Option<u32>)>,
    /// The caption of each instance, for as long as each has one.
    captions: Vec<CompactString>,
    lengths: Vec<StatedLength>,
    numbers: Vec<Number>,
}

impl Margin {
    /// Takes a line that holds no board, be it a comment, a ruled line or text.
    pub fn text(&mut self, line: &Line<'_>, out: &mut Collector) {
        let notes = Note::of(line);
        let in_comment = line.is_decoration();
        let text = line.text.trim_matches(|c: char| c.is_whitespace() || ":,;=[-*".contains(c));
        if matches!(notes[..], [] | [Note::UnreadGoal]) && !in_comment {
            self.pass_caption(false, out);
            let unread = !out.instances.is_empty() && !text.eq_ignore_ascii_case("end");
            self.caption = Some((text.into(), unread.then_some(line.number)));
        }
        for note in &notes {
            self.note(note, line.number, in_comment, out);
        }
        // `Easy (4 moves)` is a caption as well as a length.
        if let ([Note::Length(_, LOOSE..)], false) = (&notes[..], in_comment) {
            self.caption.get_or_insert((text.into(), None));
        }
    }

    /// Lets go of the last line of text. Among boards it is reported, unless it `heads` a board or
    /// has no number in it, and all boards turn out to have a caption.
    fn pass_caption(&mut self, heads: bool, out: &mut Collector) -> Option<CompactString> {
        let (text, unread) = self.caption.take()?;
        if let Some(line) = unread {
            let harmless = heads || !text.contains(char::is_numeric);
            skipped(if harmless { "text" } else { "stray" }, &text, line, out);
        }
        Some(text)
    }

    fn note(&mut self, note: &Note<'_>, line: u32, in_comment: bool, out: &mut Collector) {
        match *note {
            Note::Version(version) if version.parse().is_ok_and(|v: u32| v <= VERSION) => {
                self.signed = true;
                self.length = None;
                out.settled = true;
            }
            Note::Version(_) => {
                out.faults.error(line, "this format is from a newer tilebench: upgrade");
            }
            Note::Size(Ok(size)) => out.size = Some(size),
            Note::Size(Err(ref error)) => out.faults.error(line, error),
            Note::Goal(goal) => {
                self.goal_first |= !in_comment && out.instances.is_empty();
                self.goal_directive(goal, line, out);
            }
            Note::Follows { goal } => self.goal_follows = goal,
            Note::Pair { goal_on_left } => self.paired = Some(goal_on_left),
            Note::Label(label) => self.label = Some(label.into()),
            Note::Lengths(length) if self.signed => self.length = length,
            Note::Length(moves, rank) if !self.signed => {
                let index = out.instances.len();
                let captioned = self.caption.is_some();
                self.lengths.push(StatedLength { line, moves, rank, index, captioned });
            }
            Note::Positions(plainly) if !in_comment => {
                // This heading is Burns's, and the two numbers above it are width, then height.
                out.size =
                    self.bare_size.take().filter(|_| plainly).map(check::turned).or(out.size);
                out.positions_heading(Some(plainly), line);
            }
            Note::Positions(true) => out.positions_heading(Some(false), line),
            Note::Positions(false) if !out.settled => {
                out.faults.warn("positions", line, format_args!("{READINGS}; read row by row"));
            }
            Note::UnreadGoal if !self.signed => unread_goal(line, out),
            _ => {}
        }
    }

    fn goal_directive(&mut self, text: &str, line: u32, out: &mut Collector) {
        // In `first (0 1 2 …)` the name is the goal, and the rest explains it.
        let name = text.split(['(', ',', ';']).next().unwrap_or_default().trim();
        let cell = Line::cell(text, line);
        out.goal = match (Goal::named(name), cell.whole()) {
            (Some(goal), _) => Some(goal.into()),
            (None, Ok(tiles)) => out.goal_of(&tiles),
            _ if cell.filled().count() > 1 && !self.signed => return unread_goal(line, out),
            _ => return out.faults.error(line, GoalSpec::unknown(text)),
        };
        self.directive_at = Some(out.instances.len());
    }

    /// Takes a size that is written as two bare numbers.
    pub fn size(&mut self, size: Size, out: &mut Collector) {
        out.size = Some(size);
        self.bare_size = Some(size);
    }

    /// Takes a line of a few numbers that is no part of a board.
    pub fn numbers(&mut self, line: &Line<'_>, out: &mut Collector) {
        let values = line.filled().map(Token::tile);
        let index = out.instances.len();
        let number = |value: u32| Number { line: line.number, value: value as usize, index };
        match values.collect::<Option<Vec<u32>>>() {
            Some(values) if values.len() <= 2 => {
                self.numbers.extend(values.into_iter().map(number))
            }
            _ => skipped("numbers", line.text.trim(), line.number, out),
        }
    }

    /// Takes a board, which the text before it may have announced as a goal.
    pub fn board(&mut self, mut entry: Entry<'_>, out: &mut Collector) {
        let spot = entry.tiles.spots[0];
        let before = out.instances.len();
        let announced = std::mem::take(&mut self.goal_follows);
        let caption = self.pass_caption(true, out);
        let label = entry.label.as_str();
        self.bare_size = None;
        if !label.is_empty() && words::names_start(label) {
            entry.label.clear();
        } else if announced || is_goal_label(label, spot.text) {
            if before == 0 || self.goal_first {
                out.goal = out.goal_of(&entry.tiles);
                self.goal_first = true;
            } else {
                out.add_goal_of(std::mem::replace(&mut self.unbound, before), &entry.tiles);
            }
            return;
        } else if before == 0 && words::mentions_goal(label) {
            unread_goal(spot.line, out);
        }
        entry.label = self.label.take().unwrap_or(entry.label);
        entry.length = entry.length.or(self.length);
        out.add(entry);
        if self.captions.len() == before && out.instances.len() > before {
            self.captions.extend(caption);
        }
    }

    /// Takes boards that stand side by side. Two are a start and its goal if a heading or an arrow
    /// has `paired` them, and are otherwise in doubt unless the layout is given as `plain`.
    pub fn boards<'a>(
        &mut self,
        mut first: Entry<'a>,
        mut rest: impl Iterator<Item = Tiles<'a>>,
        plain: Layout,
        out: &mut Collector,
    ) {
        let spot = first.tiles.spots[0];
        let layout = out.options.layout;
        match (rest.next(), rest.next()) {
            (None, _) => self.board(first, out),
            (Some(mut goal), None) if layout != Some(plain) => {
                if self.paired.is_none() && layout != Some(Layout::Pairs) {
                    let message = format_args!(
                        "two boards on one line: give --layout pairs for a start and its goal, \
                         --layout {plain} to solve both{}",
                        if plain == Layout::Lines { ", or --column to pick one" } else { "" }
                    );
                    return out.faults.ambiguous(spot.line, message);
                }
                if *self.paired.get_or_insert(false) {
                    std::mem::swap(&mut first.tiles, &mut goal);
                }
                let before = out.instances.len();
                self.board(first, out);
                out.add_goal_of(before, &goal);
            }
            (second, third) => {
                let all = [Some(first.tiles), second, third].into_iter().flatten().chain(rest);
                all.for_each(|tiles| self.board(tiles.into(), out));
            }
        }
    }

    /// Settles what could only be judged at the end of the file.
    pub fn finish(mut self, out: &mut Collector) {
        let count = out.instances.len();
        if let Some(goal) = out.goal.clone().filter(|_| self.directive_at == Some(count)) {
            let own = out.instances.iter().rposition(|instance| out.has_own_goal(instance));
            out.set_goal(own.map_or(0, |last| last + 1), &goal);
        }
        self.pass_caption(false, out);
        // A file that holds a goal and no more, as one for `--goal` does, holds that board.
        let lone_goal =
            out.goal.as_ref().and_then(GoalSpec::shown).filter(|_| count == 0 && self.goal_first);
        out.instances
            .extend(lone_goal.map(|it| Instance::new("", it.clone(), it.clone().into(), None)));
        if out.faults.any() || count == 0 {
            return;
        }
        claims::attach_lengths(self.lengths, out);
        if count > 1 && self.captions.len() == count {
            out.faults.forget("text");
        } else {
            self.captions = claims::take_labels(&mut self.numbers, out);
        }
        for (instance, caption) in out.instances.iter_mut().zip(&self.captions) {
            if instance.label.is_empty() {
                instance.label = printable(caption).trim().into();
            }
        }
        claims::check_numbers(&self.numbers, out);
    }
}

/// Whether the label on this line of `text` makes its board the goal.
pub fn is_goal_label(label: &str, text: &str) -> bool {
    !label.is_empty()
        && (words::role(label) == Some(Role::Goal)
            || text.contains('=') && words::names_solved(label))
}

fn skipped(kind: &'static str, text: &str, line: u32, out: &mut Collector) {
    out.faults.warn(
        kind,
        line,
        format_args!("skipped `{:.40}`, which is no board", printable(text)),
    );
}

fn unread_goal(line: u32, out: &mut Collector) {
    if out.options.goal.is_none() {
        let message =
            "this speaks of a goal but does not set one: write `# goal: …`, or give --goal";
        out.faults.warn("unread goal", line, message);
    }
}
