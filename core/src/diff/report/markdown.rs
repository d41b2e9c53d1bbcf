//! Writes a diff as GitHub Flavored Markdown, short enough for a comment on a pull request.

use toscope_base::limits::DIFF_MARKDOWN_BYTES;

use super::outline::{self, Group, INCOMPLETE, counted};
use crate::diff::change::{Change, Gap};
use crate::document::markdown::line;
use crate::document::text::Text;

/// The changes must have room too.
const GAP_BYTES: usize = DIFF_MARKDOWN_BYTES / 10;

pub(in crate::diff) fn write(changes: &[Change], gaps: &[Gap]) -> String {
    let mut out = format!("**{}**\n", outline::summary(changes, gaps));
    out.extend((!gaps.is_empty()).then(|| format!("\n> **{INCOMPLETE}**\n>\n")));
    let mut items = gaps.iter().map(|gap| format!("> - {}\n", words(&outline::gap(gap))));
    let shown = push_list(&mut out, "", &mut items, GAP_BYTES);
    if shown < gaps.len() {
        out += &format!("> - and {} more\n", gaps.len() - shown);
    }

    let (breaking, others): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.breaking);
    let first = Group { title: "Breaking changes".into(), changes: breaking };
    let mut left = changes.len();
    for Group { title, changes } in [first].into_iter().chain(outline::groups(others)) {
        let heading = format!("\n### {}\n\n", words(&title));
        let mut items = changes.iter().map(|change| item(change));
        let shown = push_list(&mut out, &heading, &mut items, DIFF_MARKDOWN_BYTES);
        left -= shown;
        if shown < changes.len() {
            let breaking = changes[shown..].iter().filter(|it| it.breaking).count();
            let left = counted(left, "more change");
            out += &format!("\n*No room for {left}, {breaking} of them breaking.*\n");
            break;
        }
    }
    out
}

/// Adds items while `out` stays within `limit`, and gives their number.
fn push_list(
    out: &mut String,
    heading: &str,
    items: &mut dyn Iterator<Item = String>,
    limit: usize,
) -> usize {
    let mut count = 0;
    for item in items {
        let heading = if count == 0 { heading } else { "" };
        if out.len() + heading.len() + item.len() > limit {
            break;
        }
        out.extend([heading, &item]);
        count += 1;
    }
    count
}

fn item(change: &Change) -> String {
    let place = outline::place(change).map(|it| format!(" ({})", line(&Text::code(&it))));
    let mut item = format!("- {}{}\n", words(&change.message), place.unwrap_or_default());
    item.extend(change.reason.as_ref().map(|it| format!("  - Why it breaks: {}\n", words(it))));
    item.extend(outline::reach(change).map(|it| format!("  - It reaches {}\n", words(&it))));
    item
}

fn words(message: &str) -> String {
    line(&Text::message(message))
}
