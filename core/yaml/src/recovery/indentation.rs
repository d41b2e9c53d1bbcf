//! Guesses about lines that do not fit their neighbours: indented wrongly, or a list item among
//! keys and the reverse.

use std::ops::Range;

use toscope_base::diagnostic::Diagnostic;
use toscope_base::sort::LeanSort;

use super::diagnosis::{Diagnosis, error};
use super::line::{Line, LineKind, short_excerpt};
use super::regularity::{LineShape, irregularities, usual_step};
use super::window::{MAX_COMPARED, Window};

/// How many of the likeliest changes the parser is asked about.
const MAX_GUESSES: usize = 40;
/// Costs that differ by no more than this do not tell two changes apart.
const CLOSE: usize = 3;
/// What a problem in the file's language costs: more than an irregular indentation does.
const PROBLEM_COST: usize = 24;

pub(super) fn guesses(window: &Window) -> Vec<Diagnosis> {
    let near = window.stop.saturating_sub(400)..window.lines.len();
    let lines: Vec<_> =
        window.lines[near].iter().filter(|line| line.kind != LineKind::Blank).collect();
    let Some(stop) = lines.iter().rposition(|line| line.number <= window.stop_line().number) else {
        return Vec::new();
    };
    let shapes: Vec<_> = lines.iter().filter_map(|line| LineShape::of(line)).collect();
    let neighbourhood =
        Neighbourhood { step: usual_step(&shapes), lines, stop, complete: window.reaches_end() };
    let mut changes: Vec<_> =
        neighbourhood.suspects().into_iter().flat_map(|at| neighbourhood.changes(at)).collect();
    changes.lean_sort_by_cached_key(|change| neighbourhood.cost(change));
    changes.truncate(MAX_GUESSES.min(window.trials()));
    let guesses: Vec<_> = changes.iter().map(|change| neighbourhood.diagnosis(change)).collect();
    let valid =
        changes.iter().zip(&guesses).filter(|(_, guess)| window.is_repaired_by(&guess.repair));
    let cost = |(change, guess): (_, &Diagnosis)| {
        (neighbourhood.cost(change) + PROBLEM_COST * window.problems(&guess.repair), change)
    };
    let compared = if window.vocabulary.is_some() { MAX_COMPARED } else { 2 };
    let mut valid: Vec<_> = valid.take(compared).map(cost).collect();
    valid.lean_sort_by_key(|(cost, _)| *cost);
    let Some(&(least, best)) = valid.first() else { return guesses };
    // Where two indentations are about as likely, only the user knows which was meant.
    let matters = neighbourhood.lines[best.lines.start].is_entry();
    let runner_up = valid.get(1).filter(|(cost, _)| matters && *cost <= least + CLOSE);
    let runner_up = runner_up.map(|(_, runner_up)| neighbourhood.diagnosis(runner_up).diagnostic);
    let mut diagnosis = neighbourhood.diagnosis(best);
    if let Some(Diagnostic { message, span, fixes, .. }) = runner_up {
        let line = window.file.line_of(span.start as usize) + 1;
        diagnosis.diagnostic =
            diagnosis.diagnostic.hint_at(span, format!("or else, on line {line}, {message}"));
        diagnosis.diagnostic.fixes.extend(fixes);
    }
    vec![diagnosis]
}

/// The lines that say something.
struct Neighbourhood<'a> {
    lines: Vec<&'a Line<'a>>,
    stop: usize,
    step: usize,
    /// Whether the last line is the last of the file.
    complete: bool,
}

struct Reindent {
    lines: Range<usize>,
    /// Where the first of them goes; the others keep their distance.
    column: usize,
    dash: Dash,
}

#[derive(Clone, Copy, PartialEq)]
enum Dash {
    Kept,
    Added,
    Removed,
}

impl<'a> Neighbourhood<'a> {
    /// The lines above `at` that it could be a sibling or a child of, from the innermost out.
    /// Of several siblings there is the first and the last.
    fn open_above(&self, at: usize) -> Vec<usize> {
        let mut open: Vec<usize> = Vec::new();
        for above in (0..at).rev() {
            let line = self.lines[above];
            let level = |index: &usize| (self.lines[*index].indent(), self.lines[*index].is_item());
            let mut latest = open.iter().rev().map(level);
            match (latest.next(), latest.next()) {
                (Some(last), _) if level(&above) > last => continue,
                (Some(last), Some(other))
                    if last == other && last == (line.indent(), line.is_item()) =>
                {
                    open.pop();
                }
                _ => {}
            }
            open.push(above);
        }
        open
    }

    fn suspects(&self) -> Vec<usize> {
        let column = self.lines[self.stop].indent();
        let above = self.open_above(self.stop).into_iter().enumerate();
        let near = above.filter(|&(rank, at)| {
            rank == 0 || self.lines[at].indent().abs_diff(column) <= 2 * self.step
        });
        std::iter::once(self.stop).chain(near.map(|(_, at)| at).take(8)).collect()
    }

    fn changes(&self, at: usize) -> Vec<Reindent> {
        let line = self.lines[at];
        let indent = line.indent();
        let mut columns = Vec::new();
        let neighbours = [at + 1, self.stop].into_iter().filter(|&next| next > at);
        for other in self.open_above(at).into_iter().take(12).chain(neighbours) {
            let Some(other) = self.lines.get(other) else { continue };
            let key = other.column(other.body);
            columns.extend([other.indent(), key]);
            if other.number < line.number {
                columns.push(key + self.step);
            } else {
                columns.extend(
                    other.indent().checked_sub(self.step + line.column(line.body) - indent),
                );
            }
        }
        columns.extend((at == 0).then_some(0));
        columns.lean_sort();
        columns.dedup();
        let end = |inside: &dyn Fn(&Line) -> bool| {
            let end = (at + 1..self.lines.len()).find(|&next| !inside(self.lines[next]));
            end.or(self.complete.then_some(self.lines.len()))
        };
        let with_children =
            end(&|next| next.indent() + usize::from(next.is_item() && !line.is_item()) > indent);
        let with_siblings = end(&|next| next.indent() >= indent);
        let mut ends: Vec<_> =
            [Some(at + 1), with_children, with_siblings].into_iter().flatten().collect();
        ends.dedup();
        let mut changes = Vec::new();
        for &column in columns.iter().filter(|&&column| column != indent) {
            changes.extend(ends.iter().map(|&end| Reindent {
                lines: at..end,
                column,
                dash: Dash::Kept,
            }));
        }
        // What is under the line either stays where it is or moves with its key.
        let dash = if line.is_item() { Dash::Removed } else { Dash::Added };
        let is_prose =
            line.value().contains(' ') && !line.value().starts_with(['"', '\'', '[', '{']);
        if line.kind == LineKind::Start
            && (line.colon.is_some() || (dash == Dash::Added && !is_prose))
        {
            let key_stays = match dash {
                Dash::Removed => Some(line.column(line.body)),
                _ => indent.checked_sub(2),
            };
            changes.extend(key_stays.map(|column| Reindent { lines: at..at + 1, column, dash }));
            changes.extend(ends.iter().take(2).map(|&end| Reindent {
                lines: at..end,
                column: indent,
                dash,
            }));
        }
        changes
    }

    /// Where `change` puts the line at `at`.
    fn new_indent(&self, change: &Reindent, at: usize) -> usize {
        let (first, line) = (self.lines[change.lines.start], self.lines[at]);
        let (gained, lost) = match change.dash {
            _ if !change.lines.contains(&at) => return line.indent(),
            _ if at == change.lines.start => return change.column,
            Dash::Kept => (0, first.indent()),
            Dash::Added => (2, first.indent()),
            Dash::Removed => (0, first.column(first.body)),
        };
        (line.indent() + change.column + gained).saturating_sub(lost)
    }

    /// The lower, the likelier.
    fn cost(&self, change: &Reindent) -> usize {
        let first = change.lines.start;
        let line = self.lines[first];
        let shapes = self.lines.iter().enumerate().filter_map(|(at, line)| {
            let shape = LineShape::of(line)?;
            let dash = match change.dash {
                Dash::Added if at == first => 2,
                Dash::Removed if at == first => 0,
                _ => shape.dash,
            };
            Some(LineShape { indent: self.new_indent(change, at), dash, ..shape })
        });
        let shapes: Vec<_> = shapes.collect();
        // The same keys come back at the same depth, as `type` does in every node.
        let is_familiar = |column: usize, item: bool| {
            self.lines.iter().any(|other| {
                other.number != line.number
                    && (other.indent(), other.is_item()) == (column, item)
                    && line.key().is_some()
                    && other.key() == line.key()
            })
        };
        let item = line.is_item() == (change.dash == Dash::Kept);
        8 * irregularities(&shapes, self.step)
            + 3 * usize::from(is_familiar(line.indent(), line.is_item()))
            + 3 * usize::from(!is_familiar(change.column, item))
            + 4 * usize::from(change.lines.len() > 1)
            + 2 * usize::from(change.dash != Dash::Kept)
            + usize::from(first != self.stop)
            + change.column.abs_diff(line.indent()).saturating_sub(self.step).min(6)
    }

    fn diagnosis(&self, change: &Reindent) -> Diagnosis {
        let line = self.lines[change.lines.start];
        let (name, number) = (line.name(), line.number + 1);
        let moved =
            change.lines.clone().map(|at| self.lines[at].indent_to(self.new_indent(change, at)));
        let mut patches: Vec<_> = moved.collect();
        let span = line.span(line.head());
        let (problem, label) = match change.dash {
            Dash::Added => {
                patches[0].text += "- ";
                let message = format!("`{name}` stands among list items, but has no `-`");
                (
                    error(span, message)
                        .hint("start it with `- `, or indent it to be part of an item"),
                    format!("Add a `-` to line {number}"),
                )
            }
            Dash::Removed => {
                patches[0].span = line.span(0..line.body);
                let message = format!("`{name}` is a list item, but stands among keys");
                (
                    error(span, message)
                        .hint("remove the `-`, or give one to each of its neighbours"),
                    format!("Remove the `-` from line {number}"),
                )
            }
            Dash::Kept => {
                let (indent, column) = (line.indent(), change.column);
                let amount = spaces(indent.abs_diff(column));
                let way = if indent > column { "too far" } else { "too little" };
                let problem = error(span, format!("`{name}` is indented {amount} {way}"));
                let lines = match change.lines.len() {
                    1 => format!("line {number}"),
                    _ => {
                        format!("lines {number} to {}", self.lines[change.lines.end - 1].number + 1)
                    }
                };
                let side = if indent > column { "left" } else { "right" };
                (
                    self.with_reference_line(problem, change),
                    format!("Move {lines} {side} by {amount}"),
                )
            }
        };
        Diagnosis::fixed(problem, label, patches)
    }

    /// Adds what the line should line up with, or stand under.
    fn with_reference_line(&self, problem: Diagnostic, change: &Reindent) -> Diagnostic {
        let (at, column) = (change.lines.start, change.column);
        let line = self.lines[at];
        let above = self.lines[..at].iter().rev().find(|above| above.indent() <= column);
        let below = self.lines[change.lines.end..].iter().find(|below| below.indent() <= column);
        let beside = |other: &&&Line| {
            let start = if line.is_item() { other.indent_end } else { other.body };
            other.is_item() >= line.is_item() && other.column(start) == column
        };
        let (reference, verb) = match (above.filter(beside).or(below.filter(beside)), above) {
            (Some(sibling), _) => (sibling, "line it up with"),
            (None, Some(parent)) => (parent, "indent it under"),
            (None, None) => return problem.hint("start it at the left margin"),
        };
        let start = if line.is_item() { reference.indent_end } else { reference.body };
        let head = start..reference.head().end.max(start);
        let name = short_excerpt(&reference.text[head.clone()]);
        let hint = format!("{verb} `{name}` on line {}", reference.number + 1);
        let problem = problem.hint_at(reference.span(head), hint);
        match self.lines[..at].last() {
            Some(previous)
                if previous.colon.is_some()
                    && !previous.value.is_empty()
                    && line.is_entry()
                    && line.indent() >= previous.column(previous.body) + self.step =>
            {
                let key = short_excerpt(previous.key().unwrap_or_default());
                problem.hint(format!(
                    "`{key}` has a value on its own line, so it can have nothing under it"
                ))
            }
            _ => problem,
        }
    }
}

fn spaces(count: usize) -> String {
    if count == 1 { "1 space".into() } else { format!("{count} spaces") }
}
