//! Problems as people read them, with the faulty text underlined.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use toscope_base::diagnostic::displayed;
use toscope_check::repository::fold;
use toscope_core::{Diagnostic, Severity};

use super::excerpt::harmless;
use super::problem::{Location, Problem};
use super::tally::{Tally, counted};
use crate::load::Template;
use crate::outcome::Failure;

/// Wider than any excerpt, which is cut already.
const WIDTH: usize = 1000;
/// A message may quote the user's text, which can be of any length.
const MAX_MESSAGE: usize = 1000;
/// How many repeats of a problem are named by their place.
const FOLDED_PLACES: usize = 3;
/// About as many entries with their excerpts fill a screen.
const FULL_ENTRIES: usize = 4;

/// For standard output, as are the next two.
pub fn write_all(out: &mut dyn Write, problems: &[Problem]) -> io::Result<()> {
    write_problems(out, &renderer(&io::stdout()), problems)
}

/// The repeats of a problem take one entry. Where a folder `is_searched`, many entries take a line each.
pub fn write_folded(
    out: &mut dyn Write,
    problems: &[Problem],
    is_searched: bool,
) -> io::Result<()> {
    let renderer = renderer(&io::stdout());
    let entries = fold(problems, |it| (it.severity, it.code, &it.message));
    if is_searched && entries.len() > FULL_ENTRIES {
        entries.iter().try_for_each(|entry| write_line(out, entry[0], entry.len() - 1))?;
        return writeln!(out, "\n`--no-fold` shows every problem with its text and its hints.");
    }
    for entry in &entries {
        writeln!(out, "{}\n", render(&renderer, entry[0], &entry[1..]))?;
    }
    if entries.len() < problems.len() {
        writeln!(out, "Repeats are folded; `--no-fold` lists them all.")?;
    }
    Ok(())
}

pub fn write_summary(out: &mut dyn Write, problems: &[Problem], files: usize) -> io::Result<()> {
    writeln!(out, "{} in {}", Tally::of(problems), counted((files, "file")))
}

/// Shows the `wanted` problems on standard error. When that is closed, there is nobody to tell.
pub fn tell_problems(template: &Template, wanted: impl Fn(&Diagnostic) -> bool) {
    tell_all(&Problem::all(template, wanted));
}

pub fn tell_all(problems: &[Problem]) {
    let mut out = BufWriter::new(io::stderr().lock());
    let _ = write_problems(&mut out, &renderer(&io::stderr()), problems);
}

pub fn tell_failure(Failure(message): &Failure) {
    tell(Severity::Error, message, None);
}

/// Shows a line about the run on standard error.
pub fn tell_plainly(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Shows a message that has no place on standard error.
pub fn tell(severity: Severity, message: &str, hint: Option<&str>) {
    let title = level(severity).primary_title(one_line(message));
    let group = title.elements(hint.map(|hint| hint_level().message(one_line(hint))));
    let _ = writeln!(io::stderr(), "{}", renderer(&io::stderr()).render(&[group]));
}

fn write_line(out: &mut dyn Write, problem: &Problem, repeats: usize) -> io::Result<()> {
    let Problem { place: Location { file, start, .. }, code, message, .. } = problem;
    let severity = match problem.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    };
    let (file, message) = (one_line(file), one_line(message));
    write!(out, "{file}:{}:{}: {severity}[{code}]: {message}", start.line, start.column)?;
    if repeats > 0 { writeln!(out, " (and {repeats} more like it)") } else { writeln!(out) }
}

fn write_problems(
    out: &mut dyn Write,
    renderer: &Renderer,
    problems: &[Problem],
) -> io::Result<()> {
    problems.iter().try_for_each(|problem| writeln!(out, "{}\n", render(renderer, problem, &[])))
}

fn render(renderer: &Renderer, problem: &Problem, repeats: &[&Problem]) -> String {
    let hinted = problem.hints.iter().filter_map(|hint| hint.place.as_ref());
    let places = std::iter::once(&problem.place).chain(hinted);
    // The renderer counts a column in the excerpt, which may lack the start of the line.
    places.fold(
        renderer.render(&groups(problem, repeats)),
        |text, Location { start, excerpt, .. }| {
            let counted = excerpt.text[..excerpt.marked.start].chars().count() + 1;
            let origin = |column| format!(":{}:{column}\n", start.line);
            text.replacen(&origin(counted), &origin(start.column as usize), 1)
        },
    )
}

fn groups<'a>(problem: &'a Problem, repeats: &[&Problem]) -> Vec<Group<'a>> {
    let title = level(problem.severity).primary_title(one_line(&problem.message)).id(problem.code);
    let plain = problem.hints.iter().filter(|hint| hint.place.is_none());
    let plain = plain.map(|hint| hint_level().message(one_line(&hint.message)));
    let placed = problem.hints.iter().filter_map(|hint| {
        let title = hint_level().secondary_title(one_line(&hint.message));
        Some(at(Group::with_title(title), hint.place.as_ref()?))
    });
    let main = at(Group::with_title(title), &problem.place).elements(plain);
    let note = (!repeats.is_empty()).then(|| Level::NOTE.message(describe_repeats(repeats)));
    std::iter::once(main.elements(note)).chain(placed).collect()
}

fn describe_repeats(repeats: &[&Problem]) -> String {
    let places = repeats.iter().take(FOLDED_PLACES).map(|Problem { place, .. }| {
        one_line(&format!("{}:{}:{}", place.file, place.start.line, place.start.column))
    });
    let rest = repeats.len().saturating_sub(FOLDED_PLACES);
    let rest = (rest > 0).then(|| format!("and {rest} more"));
    let first = format!("there are {} like this; the others are at", repeats.len() + 1);
    Vec::from_iter(std::iter::once(first).chain(places).chain(rest)).join("\n")
}

fn at<'a>(group: Group<'a>, place: &'a Location) -> Group<'a> {
    let mark = AnnotationKind::Primary.span(place.excerpt.marked.clone());
    let snippet = Snippet::source(&place.excerpt.text).path(one_line(&place.file));
    group.element(snippet.line_start(place.start.line as usize).annotation(mark))
}

pub fn has_color(stream: &impl IsTerminal) -> bool {
    let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|term| term == "dumb");
    stream.is_terminal() && !declined
}

fn renderer(stream: &impl IsTerminal) -> Renderer {
    if has_color(stream) { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH)
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    }
}

fn hint_level() -> Level<'static> {
    Level::HELP.with_name("hint")
}

fn one_line(text: &str) -> String {
    let text = displayed(text);
    let mut chars = text.chars().map(harmless);
    let line: String = chars.by_ref().take(MAX_MESSAGE).collect();
    if chars.next().is_some() { line + "…" } else { line }
}
