//! Problems as people read them, with the faulty text underlined.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use toscope_base::diagnostic::displayed;
use toscope_core::{Diagnostic, Severity};

use super::excerpt::harmless;
use super::problem::{Location, Problem};
use crate::load::Template;
use crate::outcome::Failure;

/// Wider than any excerpt, which is cut already.
const WIDTH: usize = 1000;
/// A message may quote the user's text, which can be of any length.
const MAX_MESSAGE: usize = 1000;

/// For standard output: each problem, and a line that counts them.
pub fn write_report(out: &mut dyn Write, problems: &[Problem], files: usize) -> io::Result<()> {
    write_problems(out, &renderer(&io::stdout()), problems)?;
    let count = |severity| problems.iter().filter(|it| it.severity == severity).count();
    let kinds =
        [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
    let counts = kinds.map(|(severity, word)| (count(severity), word));
    let counts: Vec<_> = counts.into_iter().filter(|it| it.0 > 0).map(counted).collect();
    let found = if counts.is_empty() { "No problems".into() } else { counts.join(", ") };
    writeln!(out, "{found} in {}", counted((files, "file")))
}

/// Shows the `wanted` problems on standard error. When that is closed, there is nobody to tell.
pub fn tell_problems(template: &Template, wanted: impl Fn(&Diagnostic) -> bool) {
    let mut out = BufWriter::new(io::stderr().lock());
    let _ = write_problems(&mut out, &renderer(&io::stderr()), &Problem::all(template, wanted));
}

pub fn tell_failure(Failure(message): &Failure) {
    tell(Severity::Error, message, None);
}

/// Shows a message that has no place on standard error.
pub fn tell(severity: Severity, message: &str, hint: Option<&str>) {
    let title = level(severity).primary_title(one_line(message));
    let group = title.elements(hint.map(|hint| hint_level().message(one_line(hint))));
    let _ = writeln!(io::stderr(), "{}", renderer(&io::stderr()).render(&[group]));
}

fn write_problems(
    out: &mut dyn Write,
    renderer: &Renderer,
    problems: &[Problem],
) -> io::Result<()> {
    problems.iter().try_for_each(|problem| writeln!(out, "{}\n", render(renderer, problem)))
}

fn render(renderer: &Renderer, problem: &Problem) -> String {
    let hinted = problem.hints.iter().filter_map(|hint| hint.place.as_ref());
    let places = std::iter::once(&problem.place).chain(hinted);
    // The renderer counts a column in the excerpt, which may lack the start of the line.
    places.fold(renderer.render(&groups(problem)), |text, Location { start, excerpt, .. }| {
        let counted = excerpt.text[..excerpt.marked.start].chars().count() + 1;
        let origin = |column| format!(":{}:{column}\n", start.line);
        text.replacen(&origin(counted), &origin(start.column as usize), 1)
    })
}

fn groups(problem: &Problem) -> Vec<Group<'_>> {
    let title = level(problem.severity).primary_title(one_line(&problem.message)).id(problem.code);
    let plain = problem.hints.iter().filter(|hint| hint.place.is_none());
    let plain = plain.map(|hint| hint_level().message(one_line(&hint.message)));
    let placed = problem.hints.iter().filter_map(|hint| {
        let title = hint_level().secondary_title(one_line(&hint.message));
        Some(at(Group::with_title(title), hint.place.as_ref()?))
    });
    let main = at(Group::with_title(title), &problem.place).elements(plain);
    std::iter::once(main).chain(placed).collect()
}

fn at<'a>(group: Group<'a>, place: &'a Location) -> Group<'a> {
    let mark = AnnotationKind::Primary.span(place.excerpt.marked.clone());
    let snippet = Snippet::source(&place.excerpt.text).path(one_line(&place.file));
    group.element(snippet.line_start(place.start.line as usize).annotation(mark))
}

fn renderer(stream: &impl IsTerminal) -> Renderer {
    let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|term| term == "dumb");
    let has_color = stream.is_terminal() && !declined;
    if has_color { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH)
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

fn counted((count, word): (usize, &str)) -> String {
    format!("{count} {word}{}", if count == 1 { "" } else { "s" })
}
