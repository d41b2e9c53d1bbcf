//! The open problems, the gravest first, with repeats folded.

use toscope_base::diagnostic::{Diagnostic, Severity};
use toscope_base::sort::LeanSort;
use toscope_check::Analysis;
use toscope_check::repository::fold;

use super::context::Context;
use crate::document::content::{Block, Section};
use crate::document::text::Text;

/// How many places of one folded problem are named.
const PLACES: usize = 6;

const SEVERITIES: [(Severity, &str); 3] =
    [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];

pub(super) fn section(context: &Context) -> Section {
    let all = context.analysis.diagnostics();
    let mut groups = fold(all, |it| (it.severity, it.rule.code(), &it.message));
    groups.lean_sort_by_key(|group| group[0].severity);
    let mut blocks = context.table(&["Severity", "Problem", "Where"], groups, |group| {
        let severity = SEVERITIES.iter().find(|it| it.0 == group[0].severity).map_or("", |it| it.1);
        vec![vec![Text::plain(severity), problem(context, &group), places(context, &group)]]
    });
    if all.is_empty() {
        blocks.push(Block::Paragraph(Text::plain("toscope found none.")));
    }
    let (anchor, title) = (context.anchor("open problems"), Text::plain("Open problems"));
    Section { anchor, title, blocks, sections: Vec::new() }
}

/// Such as "2 errors, 1 note".
pub(super) fn summary(analysis: &Analysis) -> String {
    let counts = SEVERITIES.iter().filter_map(|(severity, noun)| {
        let count = analysis.diagnostics().iter().filter(|it| it.severity == *severity).count();
        (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
    });
    counts.reduce(|all, count| format!("{all}, {count}")).unwrap_or_else(|| "none".into())
}

fn problem(context: &Context, group: &[&Diagnostic]) -> Text {
    let Diagnostic { message, rule, .. } = group[0];
    let repeats = match group.len() {
        1 => String::new(),
        count if group.iter().all(|it| it.message == *message) => format!(", {count} times"),
        count => format!(", and {} more like it", count - 1),
    };
    let remark = Text::remark(&format!("{}{repeats}", rule.code()));
    Text::message(&context.files.in_message(message)) + "\n" + remark
}

/// A line for each file. A problem of a package as a whole has no place.
fn places(context: &Context, group: &[&Diagnostic]) -> Text {
    let places = group.iter().take(PLACES).filter_map(|it| {
        let file = context.analysis.file(it.span.file).filter(|file| !file.text().is_empty())?;
        Some((context.files.name(file.path()), file.position(it.span.start).line))
    });
    let mut places: Vec<_> = places.collect();
    places.dedup();
    let files = places.chunk_by(|a, b| a.0 == b.0).map(|same| {
        let lines: Vec<_> = same.iter().map(|(_, line)| line.to_string()).collect();
        Text::code(same[0].0) + &*format!(":{}", lines.join(", "))
    });
    Text::list(files, "\n") + if group.len() > PLACES { ", …" } else { "" }
}
