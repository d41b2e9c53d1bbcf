//! Writes values in a file's style. Lines end in LF here.

use super::file_style::FileStyle;
use super::quoting;
use super::scanner::{BLANKS, FollowingLines};
use super::value::Value;
use crate::scalar::{ScalarStyle, ScalarType};

/// A member to be written: an entry has a key, and an item has none.
pub(super) type NewMember = (Option<Value>, Value);

/// The place of a value in a block collection.
#[derive(Clone, Copy)]
pub(super) struct BlockContext {
    pub prefix: Prefix,
    /// The column of the key or the dash.
    pub indent: usize,
    /// The column for the value's own lines, if it is to differ from the file's style.
    pub inner: Option<usize>,
    pub following: FollowingLines,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefix {
    Key,
    /// A key of a map that starts after a dash.
    KeyInItem,
    Dash,
}

/// A value in a block collection. A comment may stand between its two parts.
pub(super) struct Written {
    /// For the line of the key or the dash. Empty for a block collection.
    pub head: String,
    /// The lines below, each with a line end before it.
    pub body: String,
    pub is_collection: bool,
}

/// A collection that takes more characters than this in brackets reads better as a block.
const MAX_FLOW_LENGTH: usize = 100;
/// YAML looks no further for the colon of a key that has no `?`.
const MAX_KEY_LENGTH: usize = 1024;
/// The column at which folded text is wrapped.
const FOLD_AT: usize = 80;

pub(super) fn new_line(indent: usize) -> String {
    format!("\n{}", " ".repeat(indent))
}

impl FileStyle {
    /// The members of a block collection, each with a line end before it.
    pub fn block_members<'v>(
        &self,
        members: impl ExactSizeIterator<Item = (Option<&'v Value>, &'v Value)>,
        context: BlockContext,
    ) -> String {
        let (mut lines, count) = (String::new(), members.len());
        for (index, (key, value)) in members.enumerate() {
            let following =
                if index + 1 == count { context.following } else { FollowingLines::default() };
            let Written { head, body, .. } =
                self.block(value, BlockContext { following, ..context });
            lines += &new_line(context.indent);
            let key = key.map(|key| match self.key(key, false) {
                long if long.len() > MAX_KEY_LENGTH => {
                    format!("? {long}{}", new_line(context.indent))
                }
                short => short,
            });
            lines += &match key {
                Some(key) if head.is_empty() => format!("{key}:{body}"),
                Some(key) => format!("{key}: {head}{body}"),
                None if head.is_empty() => {
                    format!("{:1$}{2}", "-", self.dash_width, body.trim_start())
                }
                None => format!("{:1$}{head}{body}", "-", self.dash_width),
            };
        }
        lines
    }

    pub fn block(&self, value: &Value, context: BlockContext) -> Written {
        let increment = match (context.prefix, value) {
            (Prefix::Dash, _) => self.dash_width,
            (_, Value::List { .. }) => self.dash_indent,
            (Prefix::KeyInItem, _) => self.indent_in_item,
            (Prefix::Key, _) => self.indent,
        };
        let indent = context.inner.unwrap_or(context.indent + increment);
        let inside =
            |prefix| BlockContext { prefix, indent, inner: None, following: context.following };
        let collection = |body| Written { head: String::new(), body, is_collection: true };
        let inline = || Written {
            head: self.inline(value, false),
            body: String::new(),
            is_collection: false,
        };
        match value {
            Value::Tagged { tag, value } => {
                let written = self.block(value, context);
                Written { head: format!("{tag} {}", written.head).trim_end().into(), ..written }
            }
            Value::Scalar { text, ty: ScalarType::String, style } => {
                block_scalar(text, *style, indent, context).unwrap_or_else(inline)
            }
            _ if self.stays_inline(value) => inline(),
            Value::List { items, .. } => {
                let members = items.iter().map(|item| (None, item));
                collection(self.block_members(members, inside(Prefix::Dash)))
            }
            Value::Map { entries, .. } => {
                let members = entries.iter().map(|(key, value)| (Some(key), value));
                let prefix =
                    if context.prefix == Prefix::Dash { Prefix::KeyInItem } else { Prefix::Key };
                collection(self.block_members(members, inside(prefix)))
            }
            _ => inline(),
        }
    }

    fn stays_inline(&self, value: &Value) -> bool {
        let (empty, flow) = match value {
            Value::List { items, flow } => (items.is_empty(), *flow),
            Value::Map { entries, flow } => (entries.is_empty(), *flow),
            _ => return true,
        };
        empty || flow && self.inline(value, false).chars().count() <= MAX_FLOW_LENGTH
    }

    /// A member of a flow collection. `margin` is that of its line, if it has one to itself.
    pub fn flow_member(&self, key: Option<&Value>, value: &Value, margin: Option<&str>) -> String {
        let value = self.flow(value, margin);
        let Some(key) = key.map(|key| self.key(key, true)) else { return value };
        let gap = if self.tight_colons && key.ends_with('"') { "" } else { " " };
        format!("{key}:{gap}{value}")
    }

    /// A value in brackets. JSON that has a member to a line goes on that way.
    pub fn flow(&self, value: &Value, margin: Option<&str>) -> String {
        let (members, open, close): (Vec<_>, _, _) = match value {
            Value::List { items, .. } => {
                (items.iter().map(|item| (None, item)).collect(), '[', ']')
            }
            Value::Map { entries, .. } => {
                (entries.iter().map(|(key, value)| (Some(key), value)).collect(), '{', '}')
            }
            _ => return self.inline(value, true),
        };
        let inside = self.flow_members(&members, margin);
        format!("{open}{inside}{close}")
    }

    /// All that stands between the brackets of a collection.
    pub fn flow_members(
        &self,
        members: &[(Option<&Value>, &Value)],
        margin: Option<&str>,
    ) -> String {
        let Some((first_key, _)) = members.first() else { return String::new() };
        let spell = |margin| members.iter().map(move |(key, v)| self.flow_member(*key, v, margin));
        if let Some(margin) = margin.filter(|_| self.json) {
            let increment =
                if margin.starts_with('\t') { "\t".into() } else { " ".repeat(self.indent) };
            let inner = format!("{margin}{increment}");
            let lines: Vec<_> =
                spell(Some(&inner)).map(|text| format!("\n{inner}{text}")).collect();
            return format!("{}\n{margin}", lines.join(","));
        }
        let padded = if first_key.is_some() { self.padded_braces } else { self.padded_brackets };
        let pad = if padded { " " } else { "" };
        format!("{pad}{}{pad}", spell(None).collect::<Vec<_>>().join(self.comma()))
    }

    pub fn comma(&self) -> &'static str {
        if self.tight_commas { "," } else { ", " }
    }

    fn key(&self, key: &Value, in_flow: bool) -> String {
        match key {
            Value::Scalar { text, style: Some(ScalarStyle::Plain), .. } if text == "<<" => {
                text.clone()
            }
            _ => self.inline(key, in_flow),
        }
    }

    fn inline(&self, value: &Value, in_flow: bool) -> String {
        match value {
            Value::Scalar { text, ty: ScalarType::String, style } => {
                self.string(text, *style, in_flow)
            }
            Value::Scalar { text, .. } => text.clone(),
            Value::Alias { name, .. } => format!("*{name}"),
            Value::Tagged { tag, value } => format!("{tag} {}", self.inline(value, in_flow)),
            Value::List { .. } | Value::Map { .. } => self.flow(value, None),
        }
    }

    fn string(&self, text: &str, style: Option<ScalarStyle>, in_flow: bool) -> String {
        let single = match style {
            _ if self.json => false,
            Some(ScalarStyle::SingleQuoted) => true,
            Some(ScalarStyle::DoubleQuoted) => false,
            _ if quoting::can_be_plain(text, in_flow)
                && (style == Some(ScalarStyle::Plain) || !quoting::could_change_type(text)) =>
            {
                return text.into();
            }
            // The kind of quotes that spares escapes, or else the file's.
            _ => !text.contains(['\'', '\t']) && (self.single_quotes || text.contains(['"', '\\'])),
        };
        let quoted = if single { quoting::single_quoted(text) } else { None };
        quoted.unwrap_or_else(|| quoting::double_quoted(text))
    }
}

/// `None` when the text is no case for a block scalar, or cannot be one in this context.
fn block_scalar(
    text: &str,
    style: Option<ScalarStyle>,
    indent: usize,
    context: BlockContext,
) -> Option<Written> {
    let content = text.trim_end_matches('\n');
    let wanted = match style {
        Some(ScalarStyle::Literal | ScalarStyle::Folded) => true,
        Some(ScalarStyle::DoubleQuoted) => false,
        _ => text.contains('\n'),
    };
    let breaks = text.len() - content.len();
    let last_line = content.rsplit('\n').next().unwrap_or_default();
    let increment = indent - context.indent;
    let starts_indented = content.trim_start_matches('\n').starts_with(BLANKS);
    let possible = content.chars().all(|c| c == '\n' || quoting::is_printable(c))
        && !last_line.trim_matches(BLANKS).is_empty()
        && !content.split('\n').any(has_odd_margin)
        && (!starts_indented || increment <= 9)
        && indent >= context.following.least_indent
        && !(breaks > 0 && context.following.unterminated)
        && !(breaks > 1 && context.following.starts_blank);
    if !wanted || !possible {
        return None;
    }
    // Lines that start with a blank are not folded, which is more than a reader should mind.
    let folded = style == Some(ScalarStyle::Folded)
        && !content.split('\n').any(|line| line.starts_with(BLANKS));
    let width = if folded { FOLD_AT.saturating_sub(indent).max(40) } else { usize::MAX };
    let (mut body, mut after_text) = (String::new(), false);
    for line in content.split('\n') {
        // Folding takes one line break out of each run between two lines of text.
        if line.is_empty() || folded && after_text {
            body.push('\n');
        }
        if !line.is_empty() {
            body.extend(wrap(line, width).into_iter().map(|part| new_line(indent) + part));
            after_text = true;
        }
    }
    body += &"\n".repeat(breaks.saturating_sub(1));
    let indicator = if starts_indented { increment.to_string() } else { String::new() };
    let chomping = ["-", "", "+"][breaks.min(2)];
    let head = format!("{}{indicator}{chomping}", if folded { '>' } else { '|' });
    Some(Written { head, body, is_collection: false })
}

/// Whether it starts with what looks like indentation, and is none to YAML.
fn has_odd_margin(line: &str) -> bool {
    line.trim_start_matches(BLANKS).starts_with(|c| !quoting::is_visible(c))
}

/// `line` cut at single spaces into parts of at most `width` bytes, where that can be done.
fn wrap(line: &str, width: usize) -> Vec<&str> {
    let is_word = |byte: &u8| !b" \t".contains(byte);
    let gaps = line.as_bytes().windows(3).enumerate();
    let gaps = gaps.filter(|(_, near)| near[1] == b' ' && is_word(&near[0]) && is_word(&near[2]));
    let gaps = gaps.filter(|(before, _)| !has_odd_margin(&line[before + 1..]));
    let (mut parts, mut start, mut last_gap) = (Vec::new(), 0, None);
    for end in gaps.map(|(before, _)| before + 1).chain([line.len()]) {
        if let Some(gap) = last_gap.filter(|_| end - start > width) {
            parts.push(&line[start..gap]);
            start = gap + 1;
        }
        last_gap = Some(end);
    }
    parts.push(&line[start..]);
    parts
}
