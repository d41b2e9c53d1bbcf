//! Lays a form out in the style of its file.

use std::ops::Range;

use toscope_base::source::SourceFile;

use super::comments::Comments;
use super::form::{Form, Pair};
use super::lines::{Line, Piece};
use super::slots::{Lead, Slots, column, entry_extent, extent, indentation};
use crate::patch::file_style::FileStyle;
use crate::patch::quoting::{can_be_plain, double_quoted, needs_quotes, single_quoted};
use crate::scalar::ScalarStyle;
use crate::tree::Node;

pub(super) struct Layout<'a> {
    pub file: &'a SourceFile,
    pub slots: &'a Slots,
    pub style: FileStyle,
    /// What is rewritten. A kept part from elsewhere is copied by its meaning.
    pub region: Range<usize>,
    pub comments: Comments,
    pub lines: Vec<Line>,
    /// The line that is being written.
    pub line: Line,
}

impl Layout<'_> {
    pub fn finish(mut self) -> Vec<Line> {
        self.lines.push(Line { below: self.comments.last, ..self.line });
        self.lines[0].beside.splice(0..0, self.comments.first);
        self.lines
    }

    /// Writes what follows the key or the dash at `indent`. A collection in lines stands at
    /// `column`, if that is given.
    pub fn value(&mut self, form: &Form, lead: Lead, indent: usize, column: Option<usize>) {
        let is_list = match form {
            Form::Kept(node) if self.is_here(node) && !node.is_block_collection() => {
                self.put(if node.is_omitted() && extent(node).is_empty() { "" } else { " " });
                let old = self.slots.get(node).map_or(indent, |it| it.indent);
                return self.keep(extent(node), indent as isize - old as isize, is_open(node));
            }
            Form::Kept(node) if !self.is_here(node) => {
                return self.value(&Form::copy_of(node), lead, indent, column);
            }
            Form::Text(text) => return self.put(&format!(" {}", self.spelled(text, false))),
            Form::Kept(node) => node.items().is_some(),
            Form::Map(pairs) if !pairs.is_empty() => false,
            Form::List(items) if !items.is_empty() => true,
            Form::Row(items) if !items.iter().all(|it| self.fits_brackets(it)) => true,
            _ => {
                self.put(" ");
                return self.flow(form);
            }
        };
        let column = column.unwrap_or(match lead {
            Lead::Nothing => indent,
            Lead::Dash => indent + self.style.dash_width,
            Lead::Key if is_list => indent + self.style.dash_indent,
            Lead::Key => indent + self.style.indent,
        });
        match (form, lead) {
            (Form::Kept(node), _) if extent(node) != node.span().range() => self.put(" "),
            (_, Lead::Key) => self.new_line(column),
            (_, Lead::Dash) => self.put(&" ".repeat(column.saturating_sub(indent + 1))),
            (_, Lead::Nothing) => {}
        }
        self.members(form, column);
    }

    /// Writes a collection in lines, from where its first member belongs.
    pub fn members(&mut self, form: &Form, at: usize) {
        let file = self.file;
        let shift = |start: usize| at as isize - column(file, start) as isize;
        match form {
            Form::Kept(node) => {
                self.keep(extent(node), shift(node.span().start as usize), is_open(node))
            }
            Form::List(items) | Form::Row(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.new_line(at);
                    }
                    self.put("-");
                    self.value(item, Lead::Dash, at, None);
                }
            }
            Form::Map(pairs) => {
                for (index, pair) in pairs.iter().enumerate() {
                    if index > 0 {
                        self.new_line(at);
                    }
                    self.pair(pair, at);
                }
            }
            Form::Text(_) | Form::Plain(_) => self.flow(form),
        }
    }

    fn pair(&mut self, pair: &Pair, at: usize) {
        let (key, value) = match pair {
            Pair::Kept(entry) if self.is_here(&entry.key) => {
                let range = entry_extent(entry);
                let is_in_flow = self.slots.get(&entry.value).is_some_and(|it| it.in_flow);
                let old = if is_in_flow { at } else { column(self.file, range.start) };
                return self.keep(range, at as isize - old as isize, is_open(&entry.value));
            }
            Pair::Kept(entry) => (&Form::copy_of(&entry.key), &Form::copy_of(&entry.value)),
            Pair::New(key, value) => (key, value),
        };
        self.flow(key);
        self.put(":");
        self.value(value, Lead::Key, at, None);
    }

    /// Writes it as it may stand in brackets.
    pub fn flow(&mut self, form: &Form) {
        match form {
            Form::Kept(node) if self.is_here(node) && self.stays_in_brackets(node) => {
                self.keep(extent(node), 0, false)
            }
            Form::Kept(node) if self.is_here(node) => {
                self.place_comments(extent(node).start);
                if let Some(anchor) = node.anchor() {
                    self.put(&format!("{} ", self.file.slice(anchor)));
                }
                self.flow(&Form::copy_of(node));
            }
            Form::Kept(node) => self.flow(&Form::copy_of(node)),
            Form::Text(text) => self.put(&self.spelled(text, true)),
            Form::Plain(text) => self.put(text),
            Form::List(items) | Form::Row(items) => {
                let pad = if self.style.padded_brackets && !items.is_empty() { " " } else { "" };
                self.put(&format!("[{pad}"));
                for (index, item) in items.iter().enumerate() {
                    self.put(if index == 0 { "" } else { self.comma() });
                    self.flow(item);
                }
                self.put(&format!("{pad}]"));
            }
            Form::Map(pairs) => {
                let pad = if self.style.padded_braces && !pairs.is_empty() { " " } else { "" };
                self.put(&format!("{{{pad}"));
                for (index, pair) in pairs.iter().enumerate() {
                    self.flow_pair(pair, index > 0);
                }
                self.put(&format!("{pad}}}"));
            }
        }
    }

    pub fn flow_pair(&mut self, pair: &Pair, is_later: bool) {
        let (key, value) = match pair {
            Pair::Kept(entry) => (&Form::kept(&entry.key), &Form::kept(&entry.value)),
            Pair::New(key, value) => (key, value),
        };
        // A map in brackets that has a line for each entry keeps them.
        let own_line = match key {
            Form::Kept(key) if self.is_here(key) => indentation(self.file, extent(key).start),
            _ => None,
        };
        match own_line.filter(|_| is_later) {
            Some(blanks) => self.put(&format!(",{}{blanks}", self.file.newline())),
            None => self.put(if is_later { self.comma() } else { "" }),
        }
        match pair {
            Pair::Kept(entry)
                if self.is_here(&entry.key)
                    && self.slots.get(&entry.value).is_some_and(|it| it.in_flow) =>
            {
                self.keep(entry_extent(entry), 0, false)
            }
            _ => {
                self.flow(key);
                self.put(": ");
                self.flow(value);
            }
        }
    }

    fn comma(&self) -> &'static str {
        if self.style.tight_commas { "," } else { ", " }
    }

    fn spelled(&self, text: &str, in_flow: bool) -> String {
        if !self.style.json && !needs_quotes(text) && can_be_plain(text, in_flow) {
            return text.into();
        }
        let is_single = !self.style.json && (self.style.single_quotes || text.contains('\\'));
        single_quoted(text).filter(|_| is_single).unwrap_or_else(|| double_quoted(text))
    }

    fn fits_brackets(&self, form: &Form) -> bool {
        match form {
            Form::Kept(node) if !self.is_here(node) => true,
            Form::Kept(node) => !node.is_block_collection() && !is_open(node),
            Form::Text(_) | Form::Plain(_) => true,
            Form::List(items) => items.is_empty(),
            Form::Row(items) => items.iter().all(|it| self.fits_brackets(it)),
            Form::Map(pairs) => pairs.iter().all(|it| match it {
                Pair::Kept(_) => false,
                Pair::New(_, value) => self.fits_brackets(value),
            }),
        }
    }

    /// Whether its text means the same in brackets.
    fn stays_in_brackets(&self, node: &Node) -> bool {
        match node.scalar().filter(|_| node.alias_target().is_none()) {
            Some(scalar) if scalar.style == ScalarStyle::Plain && node.is_string() => {
                can_be_plain(&scalar.text, true)
            }
            Some(_) => !is_open(node) && !node.is_omitted(),
            None => !node.is_block_collection(),
        }
    }

    fn is_here(&self, node: &Node) -> bool {
        self.file.span(self.region.clone()).contains(node.span())
    }

    /// Writes a part of the old text, with its later lines moved by `shift`.
    fn keep(&mut self, range: Range<usize>, shift: isize, is_open: bool) {
        self.place_comments(range.start);
        self.line.is_open = is_open;
        let mut done = range.start;
        let later = self.file.line_of(range.start) + 1..=self.file.line_of(range.end);
        for line in later.filter(|_| shift != 0).map(|it| self.file.line_range(it)) {
            if line.is_empty() || line.start == range.end {
                continue;
            }
            let text = &self.file.text()[line.clone()];
            let blanks = text.len() - text.trim_start_matches(' ').len();
            self.line.pieces.push(Piece::Kept(done..line.start));
            self.put(&" ".repeat(shift.max(0) as usize));
            done = line.start + blanks.min(shift.min(0).unsigned_abs());
        }
        self.line.pieces.push(Piece::Kept(done..range.end));
    }

    fn place_comments(&mut self, kept: usize) {
        let mut above = self.comments.above.remove(&kept).unwrap_or_default();
        // A blank line stays above a key that has been put around the part.
        if let [_, .., outer] = &mut self.lines[..]
            && outer.indent < self.line.indent
            && outer.above.is_empty()
            && outer.pieces.iter().all(|it| matches!(it, Piece::New(_)))
        {
            let blanks = above.iter().take_while(|it| it.is_blank()).count();
            outer.above.extend(above.drain(..blanks));
        }
        self.line.above.extend(above);
        self.line.beside.extend(self.comments.beside.remove(&kept));
    }

    pub fn new_line(&mut self, indent: usize) {
        self.lines.push(std::mem::replace(&mut self.line, Line { indent, ..Line::default() }));
    }

    pub fn put(&mut self, text: &str) {
        self.line.pieces.push(Piece::New(text.into()));
    }
}

/// Whether its text ends in a block scalar.
fn is_open(node: &Node) -> bool {
    if node.alias_target().is_some() {
        return false;
    }
    let last = node.written_entries().and_then(<[_]>::last).map(|it| &it.value);
    match last.or(node.items().and_then(<[_]>::last)) {
        Some(last) => is_open(last),
        None => node
            .scalar()
            .is_some_and(|it| matches!(it.style, ScalarStyle::Literal | ScalarStyle::Folded)),
    }
}
