//! Writes a diff for a terminal.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};

use super::outline::{self, Group, INCOMPLETE};
use crate::diff::change::{Change, ChangeKind, Gap};
use crate::document::text::Text;

const HEADING: Style = Style::new().bold();
const PLACE: Style = Style::new().dimmed();
const BREAKING: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub(in crate::diff) fn write(changes: &[Change], gaps: &[Gap], has_color: bool) -> String {
    fmt::from_fn(|out| Writer { out, has_color }.report(changes, gaps)).to_string()
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    has_color: bool,
}

impl Writer<'_> {
    /// The gaps and the summary come last, where a terminal leaves them in sight.
    fn report(&mut self, changes: &[Change], gaps: &[Gap]) -> fmt::Result {
        for Group { title, changes } in outline::groups(changes) {
            writeln!(self.out, "{}", self.styled(HEADING, &title))?;
            changes.into_iter().try_for_each(|change| self.change(change))?;
            writeln!(self.out)?;
        }
        if !gaps.is_empty() {
            writeln!(self.out, "{}", self.styled(WARNING, INCOMPLETE))?;
            for gap in gaps {
                writeln!(self.out, "  ! {}", one_line(&outline::gap(gap)))?;
            }
            writeln!(self.out)?;
        }
        writeln!(self.out, "{}", self.styled(HEADING, &outline::summary(changes, gaps)))
    }

    fn change(&mut self, change: &Change) -> fmt::Result {
        let (sign, color) = match change.kind {
            ChangeKind::Added => ("+", AnsiColor::Green),
            ChangeKind::Removed => ("-", AnsiColor::Red),
            ChangeKind::Changed => ("~", AnsiColor::Yellow),
            ChangeKind::Renamed => (">", AnsiColor::Cyan),
        };
        let sign = self.styled(color.on_default().bold(), sign);
        writeln!(self.out, "  {sign} {}", one_line(&change.message))?;
        if change.breaking {
            let reason = change.reason.as_ref().map(|it| format!(": {}", one_line(it)));
            let label = self.styled(BREAKING, "breaking");
            writeln!(self.out, "      {label}{}", reason.unwrap_or_default())?;
        }
        if let Some(reach) = outline::reach(change) {
            writeln!(self.out, "      reaches {}", one_line(&reach))?;
        }
        let Some(place) = outline::place(change) else { return Ok(()) };
        writeln!(self.out, "      {}", self.styled(PLACE, &format!("at {place}")))
    }

    fn styled(&self, style: Style, text: &str) -> impl Display + use<> {
        let style = if self.has_color { style } else { Style::new() };
        format!("{style}{}{style:#}", one_line(text))
    }
}

/// The user's text can neither steer the terminal nor pass for a line of the report.
fn one_line(text: &str) -> String {
    Text::plain(text).words().replace('\n', "\\n")
}
