//! Writes a completion for its place: with its colon, brackets, quotes and the file's indentation.

use toscope_base::source::SourceFile;
use toscope_yaml::Node;
use toscope_yaml::patch::quoting::quoted_if_needed;

use super::grammar_position::ValueLayout;
use super::repair::CursorWord;
use super::suggestion::{Referent, Suggestion};
use super::syntax_path::{SyntaxPath, steps_from};

/// What the word is to become.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum InsertAs {
    Key,
    Scalar,
    /// Of a list that has no brackets yet.
    FirstItem,
    /// The name of a function, in a call that has no braces yet.
    Call,
    Unit {
        needs_space: bool,
    },
}

pub(super) struct Inserter<'a> {
    cursor_word: &'a CursorWord<'a>,
    in_flow: bool,
    adds_dash: bool,
    /// From a key to the keys under it, and to the dashes under it.
    indent: usize,
    dash_indent: usize,
    /// What stands inside braces and inside square brackets: a space, or nothing.
    brace_pad: &'static str,
    bracket_pad: &'static str,
}

impl<'a> Inserter<'a> {
    pub fn new(
        file: &SourceFile,
        root: &Node,
        cursor_word: &'a CursorWord,
        syntax_path: &SyntaxPath,
        adds_dash: bool,
    ) -> Self {
        let is_block_map = |node: &Node| node.is_block_collection() && node.entries().is_some();
        let is_block_list = |node: &Node| node.is_block_collection() && node.items().is_some();
        let column = |node: &Node| file.position(node.span().start).column as usize;
        let offset = |wanted: &dyn Fn(&Node) -> bool| {
            let (key, value) = first_entry(root, wanted)?;
            column(value).checked_sub(column(key))
        };
        let line = file.line_of(syntax_path.end().span().start as usize);
        let pad = |open: &str| {
            let is_sample = |node: &Node| {
                let text = file.slice(node.span());
                node.is_flow()
                    && text.starts_with(open)
                    && text.len() > 3
                    && file.line_of(node.span().start as usize) != line
            };
            first_entry(root, &is_sample)
                .map(|(_, value)| file.slice(value.span())[1..].starts_with(' '))
        };
        let indent = offset(&is_block_map).filter(|&width| width > 0).unwrap_or(2);
        Self {
            cursor_word,
            in_flow: syntax_path.last().collection.is_flow(),
            adds_dash,
            indent,
            dash_indent: offset(&is_block_list).unwrap_or(indent),
            brace_pad: if pad("{").unwrap_or(true) { " " } else { "" },
            bracket_pad: if pad("[").unwrap_or(false) { " " } else { "" },
        }
    }

    pub fn add_dash(&mut self) {
        self.adds_dash = true;
    }

    pub fn adds_dash(&self) -> bool {
        self.adds_dash
    }

    /// What goes before the cursor and after it. `body` is the layout under it, if it is a key.
    pub fn text(
        &self,
        suggestion: &Suggestion,
        insert_as: InsertAs,
        body: &dyn Fn() -> ValueLayout,
    ) -> (String, String) {
        let (braces, brackets) = (self.brace_pad, self.bracket_pad);
        let word = self.word(suggestion, insert_as);
        let (before, after) = match insert_as {
            InsertAs::Unit { needs_space: true } => (format!(" {word}"), String::new()),
            _ if self.cursor_word.is_quoted() => return (word, String::new()),
            InsertAs::Key if self.cursor_word.has_colon() => (word, String::new()),
            InsertAs::Key => {
                let (opening, closing) = self.opening(body(), self.in_flow);
                (format!("{word}:{opening}"), closing + &self.closers())
            }
            InsertAs::Call => {
                let (opening, closing) = self.opening(body(), true);
                (format!("{{{braces}{word}:{opening}"), format!("{closing}{braces}}}"))
            }
            InsertAs::FirstItem => (format!("[{brackets}{word}"), format!("{brackets}]")),
            InsertAs::Scalar | InsertAs::Unit { .. } => (word, String::new()),
        };
        (if self.adds_dash { format!("- {before}") } else { before }, after)
    }

    /// An open brace before a key is closed with it, so that the file stays readable.
    fn closers(&self) -> String {
        let just_opened =
            self.cursor_word.before.trim_end().ends_with('{') && self.cursor_word.after.is_empty();
        let is_padded = self.cursor_word.before.ends_with(' ');
        match (just_opened && self.cursor_word.unclosed.starts_with('}'), is_padded) {
            (true, true) => " }".into(),
            (true, false) => "}".into(),
            (false, _) => String::new(),
        }
    }

    fn word(&self, suggestion: &Suggestion, insert_as: InsertAs) -> String {
        let in_flow = self.in_flow || insert_as == InsertAs::FirstItem;
        let is_literal = matches!(suggestion.referent, Referent::Literal(_));
        if is_literal || self.cursor_word.is_quoted() {
            suggestion.label.clone()
        } else {
            quoted_if_needed(&suggestion.label, in_flow)
        }
    }

    /// What follows the colon of a key, before the cursor and after it.
    fn opening(&self, body: ValueLayout, in_flow: bool) -> (String, String) {
        let (braces, brackets) = (self.brace_pad, self.bracket_pad);
        let column = self.cursor_word.before.chars().count() + if self.adds_dash { 2 } else { 0 };
        let line = |indent: usize| format!("\n{}", " ".repeat(column + indent));
        match (body, in_flow) {
            (ValueLayout::Scalar, _) => (" ".into(), String::new()),
            (ValueLayout::Brackets, _) | (ValueLayout::List, true) => {
                (format!(" [{brackets}"), format!("{brackets}]"))
            }
            (ValueLayout::Map, true) => (format!(" {{{braces}"), format!("{braces}}}")),
            (ValueLayout::Map, false) => (line(self.indent), String::new()),
            (ValueLayout::List, false) => (line(self.dash_indent) + "- ", String::new()),
        }
    }
}

/// The key and the value of the first entry, at any depth, whose value is as wanted.
fn first_entry<'n>(node: &'n Node, wanted: &dyn Fn(&Node) -> bool) -> Option<(&'n Node, &'n Node)> {
    steps_from(node).find_map(|step| match step.key {
        Some(key) if wanted(step.value) => Some((key, step.value)),
        _ => first_entry(step.value, wanted),
    })
}
