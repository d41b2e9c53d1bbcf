//! Text that is not YAML at all, or has something in it that no YAML has.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::SourceFile;

use super::diagnosis::{Diagnosis, error, replace};
use super::line::{Line, LineKind, all_lines};
use super::window::first_error;

/// How many lines tell what kind of text a file is.
const SAMPLE: usize = 400;

pub(super) fn binary(file: &SourceFile) -> Option<Diagnosis> {
    let text = file.text();
    let sample = &text[..text.floor_char_boundary(4096)];
    let controls = sample.chars().filter(|&c| is_forbidden(c)).count();
    let (message, hint) = if text.starts_with("PK\u{3}\u{4}") {
        (
            "this is a zip archive, not YAML text",
            "open it as an archive, with a name that ends in `.csar` or `.zip`",
        )
    } else if text.starts_with("%PDF-") || (controls > 2 && controls * 25 > sample.len()) {
        ("this is binary data, not YAML text", "open a YAML file or a CSAR archive")
    } else {
        return None;
    };
    let problem = Diagnostic::error(Rule::NotYaml, file.span(0..0), message).hint(hint);
    Some(Diagnosis::unreadable(file, problem))
}

pub(super) fn other_language(file: &SourceFile) -> Option<Diagnosis> {
    let said = all_lines(file).take(SAMPLE).filter(|line| line.kind != LineKind::Blank);
    let lines: Vec<_> = said.filter(|line| line.text != "---").collect();
    let first = lines.first()?;
    let is_yaml = |line: &&Line| line.is_entry() || line.content().starts_with(['{', '[', '"']);
    let judged = lines.iter().filter(|line| line.kind == LineKind::Start || line.indent_end == 0);
    let keys = judged.clone().filter(is_yaml).count();
    let (message, hint) = if first.content().starts_with('<') && !first.is_entry() {
        (
            "this is XML or HTML, not YAML",
            "toscope reads TOSCA in YAML; if you saved a web page, save the raw file instead",
        )
    } else if keys * 3 < judged.count() && !first.content().starts_with(['{', '[']) {
        (
            "this text is not YAML",
            "a template is made of `key: value` lines, and starts with `tosca_definitions_version:`",
        )
    } else {
        return None;
    };
    let span = first.span(first.indent_end..first.text.len());
    Some(Diagnosis::unreadable(file, Diagnostic::error(Rule::NotYaml, span, message).hint(hint)))
}

/// A control character in the token at `stop`, or before it.
pub(super) fn control_character(file: &SourceFile, stop: usize) -> Option<Diagnosis> {
    let text = file.text();
    let mut found =
        text.match_indices(is_forbidden).map(|(at, c)| file.span(at..at + c.len())).peekable();
    let first = *found.peek()?;
    // The parser names the start of the text that holds the character.
    let rest = &text[stop.min(first.start as usize)..first.start as usize];
    if rest.contains('\n')
        && first_error(&text[..first.start as usize]).is_some_and(|at| at <= stop)
        && !rest.starts_with(['"', '\''])
    {
        return None;
    }
    let code = u32::from(file.slice(first).chars().next()?);
    let repair: Vec<_> = found.map(|span| replace(span, "")).collect();
    let problem = error(first, format!("YAML does not allow the control character U+{code:04X}"))
        .hint("most editors do not show it; it may have come with text copied from a terminal");
    let label = match repair.len() {
        1 => "Remove it".into(),
        count => format!("Remove all {count} control characters"),
    };
    Some(Diagnosis::fixed(problem, label, repair))
}

/// Outside the character set of YAML 1.2, section 5.1.
fn is_forbidden(c: char) -> bool {
    (c.is_control() && !"\t\n\r\u{85}".contains(c)) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// The markers that Git and its kin leave around both sides of a conflict.
pub(super) fn merge_conflict(file: &SourceFile) -> Option<Diagnosis> {
    let text = file.text();
    if !text.contains("<<<<<<<") && !text.contains(">>>>>>>") && !text.contains("\n=======") {
        return None;
    }
    let (mut first, mut side, mut whole) = (None, b'>', true);
    let (mut keep_upper, mut keep_lower) = (Vec::new(), Vec::new());
    for number in 0..file.line_count() {
        let range = file.line_range(number);
        let line = &text[range.clone()];
        let word = line.split(' ').next().unwrap_or_default();
        let is_marker = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].contains(&word);
        if is_marker {
            first.get_or_insert(range.clone());
            let marker = word.as_bytes()[0];
            whole &= matches!(&[side, marker], b"><" | b"<|" | b"<=" | b"|=" | b"=>");
            side = marker;
        }
        let removal = || replace(file.span(range.start..file.line_range(number + 1).start), "");
        keep_upper.extend((is_marker || (whole && b"|=".contains(&side))).then(removal));
        keep_lower.extend((is_marker || b"<|".contains(&side)).then(removal));
    }
    let span = file.span(first?);
    let mut problem =
        Diagnostic::error(Rule::MergeConflict, span, "a merge conflict is not resolved here").hint(
            "keep the lines that you want, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines",
        );
    if whole && side == b'>' {
        problem = problem
            .fix_with("Keep the upper side of each conflict", keep_upper.clone())
            .fix_with("Keep the lower side of each conflict", keep_lower);
    }
    Some(Diagnosis { diagnostic: problem, repair: keep_upper })
}
