//! Writes a generated structure in a random mix of styles, with comments wherever they can stand.

use super::dice::Dice;
use super::shapes::{Kind, Shape};

pub struct Printed {
    pub text: String,
    /// Each with the keys and indices of the innermost collection that it stands in.
    pub comments: Vec<(String, Vec<String>)>,
}

/// `\n` is followed by the indentation.
const INLINE: [&str; 14] = [
    "x",
    "80",
    "1.5",
    "true",
    "~",
    "two words",
    "é🙂 漢",
    "'it''s # not a comment'",
    "\"a\\n\\\" # b\"",
    "''",
    "one\ntwo",
    "'one\n\n# two'",
    "\"one\\\ntwo\"",
    "!!str 5",
];

const BLOCK: [(&str, &str); 7] = [
    ("|", "\none\n# two"),
    ("|-", "\none\n\n  two"),
    ("|+", "\none\n"),
    (">", "\none\ntwo\n\nthree"),
    (">-", "\none "),
    ("|", "\none\n "),
    ("|", ""),
];

pub fn print(shape: &Shape, dice: &mut Dice) -> Printed {
    let (width, dash_indent) = (dice.pick(&[2, 4, 3, 1]), dice.pick(&[2, 0, 4]));
    let dash_width = dice.pick(&[2, 2, 4]);
    let (start, end) =
        (dice.pick(&["", "---", "# top"]), dice.pick(&["\n", "", "\n\n", "\n...\n"]));
    let (newline, mark) = (dice.pick(&["\n", "\r\n"]), dice.pick(&["", "", "\u{feff}"]));
    let printed = Printed { text: start.into(), comments: Vec::new() };
    let mut printer =
        Printer { dice, printed, path: Vec::new(), width, dash_indent, dash_width, open: false };
    printer.members(shape, 0, false);
    let Printed { text, comments } = printer.printed;
    // Readers disagree on a block scalar that ends in an unfinished line of blanks.
    let end = if end.is_empty() && text.ends_with([' ', '|', '\n']) { "\n" } else { end };
    Printed { text: format!("{mark}{}{end}", text.trim_start()).replace('\n', newline), comments }
}

struct Printer<'a, 'b> {
    dice: &'a mut Dice<'b>,
    printed: Printed,
    path: Vec<String>,
    width: usize,
    dash_indent: usize,
    dash_width: usize,
    /// A block scalar was the last thing written, and an indented comment would be part of it.
    open: bool,
}

impl Printer<'_, '_> {
    fn members(&mut self, shape: &Shape, indent: usize, beside_dash: bool) {
        for (index, (key, value)) in members(shape).into_iter().enumerate() {
            if index > 0 || !beside_dash {
                self.lines_between(indent);
                self.new_line(indent);
            }
            match key {
                Some(key) => self.key(key),
                None => self.write("-"),
            }
            self.block_value(
                value,
                key.map_or(index.to_string(), String::from),
                indent,
                key.is_none(),
            );
        }
    }

    fn lines_between(&mut self, indent: usize) {
        while self.is_varied() && self.dice.one_in(5) {
            let deeper = if self.open { indent } else { indent + 7 };
            let column = self.dice.pick(&[indent, 0, deeper]);
            self.new_line(column);
            if self.dice.one_in(2) {
                self.comment("");
                self.open = false;
            }
        }
    }

    fn block_value(&mut self, shape: &Shape, step: String, indent: usize, is_item: bool) {
        self.open = false;
        let inner = indent
            + match shape.kind {
                _ if is_item => self.dash_width,
                Kind::List(_) => self.dash_indent,
                _ => self.width + usize::from(self.is_varied() && self.dice.one_in(9)),
            };
        if let Some(anchor) = &shape.anchor {
            self.write(&format!(" &{anchor}"));
        }
        let in_brackets = members(shape).is_empty() || self.is_varied() && self.dice.one_in(5);
        if !in_brackets {
            let beside_dash = is_item && shape.anchor.is_none() && !self.dice.one_in(6);
            if beside_dash {
                self.write(&" ".repeat(self.dash_width - 1));
            } else {
                self.trailing_comment();
            }
            self.path.push(step);
            self.members(shape, inner, beside_dash);
            self.path.pop();
        } else if matches!(shape.kind, Kind::Scalar) && self.dice.one_in(4) {
            let (header, body) = self.dice.pick(&BLOCK);
            self.write(&format!(" {header}"));
            self.trailing_comment();
            self.write_indented(body, inner);
            self.open = true;
        } else {
            if !matches!(shape.kind, Kind::Null) || self.dice.one_in(3) {
                if self.is_varied() && self.dice.one_in(12) {
                    self.trailing_comment();
                    self.new_line(indent + 1);
                }
                self.write(" ");
                self.inline(shape, step, indent + self.width);
            }
            self.trailing_comment();
        }
    }

    fn inline(&mut self, shape: &Shape, step: String, indent: usize) {
        match &shape.kind {
            Kind::Scalar => {
                let scalar = self.dice.pick(&INLINE);
                self.write_indented(scalar, indent);
            }
            Kind::Word(word) => {
                let quote = if self.is_varied() { self.dice.pick(&["", "", "'"]) } else { "" };
                self.write(&format!("{quote}{word}{quote}"));
            }
            Kind::Null => self.write("null"),
            Kind::Alias(name) => self.write(&format!("*{name}")),
            Kind::List(_) | Kind::Map(_) => {
                self.path.push(step);
                self.brackets(shape, indent);
                self.path.pop();
            }
        }
    }

    fn brackets(&mut self, shape: &Shape, indent: usize) {
        let (open, close) =
            if matches!(shape.kind, Kind::List(_)) { ("[", "]") } else { ("{", "}") };
        // Of four gaps, how many are line breaks.
        let breaks = self.dice.pick(&[0, 0, 4, 2]);
        let pad = self.dice.pick(&[" ", ""]);
        let members = members(shape);
        self.write(open);
        for (index, (key, value)) in members.iter().enumerate() {
            self.gap(if index == 0 { pad } else { " " }, breaks, indent + self.width);
            if let Some(key) = key {
                self.key(key);
                self.gap(" ", breaks % 4 / 2, indent + self.width);
            }
            if let Some(anchor) = &value.anchor {
                self.write(&format!("&{anchor} "));
            }
            if !(key.is_some() && matches!(value.kind, Kind::Null) && self.dice.one_in(2)) {
                self.inline(
                    value,
                    key.map_or(index.to_string(), String::from),
                    indent + self.width,
                );
            }
            if index + 1 < members.len() || self.dice.one_in(4) {
                self.gap("", breaks % 4 / 2, indent + self.width);
                self.write(",");
            }
        }
        self.gap(pad, breaks, indent);
        self.write(close);
    }

    fn gap(&mut self, on_one_line: &str, breaks: usize, indent: usize) {
        if breaks == 0 || self.dice.below(4) >= breaks {
            return self.write(on_one_line);
        }
        self.trailing_comment();
        self.lines_between(indent);
        self.new_line(indent);
    }

    fn key(&mut self, key: &str) {
        let varied = self.is_varied() && key != "<<";
        let quote = if varied { self.dice.pick(&["", "", "", "", "\"", "'"]) } else { "" };
        self.write(&format!("{quote}{key}{quote}:"));
    }

    fn trailing_comment(&mut self) {
        if self.is_varied() && self.dice.one_in(3) {
            let gap = self.dice.pick(&[" ", "   "]);
            self.comment(gap);
        }
    }

    fn comment(&mut self, gap: &str) {
        let noise = self.dice.pick(&["", " a: [b, 'c}", " 🙂 # -"]);
        let comment = format!("# <{}>{noise}", self.printed.comments.len());
        self.write(&format!("{gap}{comment}"));
        self.printed.comments.push((comment, self.path.clone()));
    }

    /// No edit touches the types, so no dice are spent on them.
    fn is_varied(&self) -> bool {
        !self.path.first().is_some_and(|section| section.ends_with("_types"))
    }

    fn new_line(&mut self, indent: usize) {
        self.write_indented("\n", indent);
    }

    fn write_indented(&mut self, text: &str, indent: usize) {
        self.write(&text.replace('\n', &format!("\n{}", " ".repeat(indent))));
    }

    fn write(&mut self, text: &str) {
        self.printed.text += text;
    }
}

fn members(shape: &Shape) -> Vec<(Option<&str>, &Shape)> {
    match &shape.kind {
        Kind::List(items) => items.iter().map(|item| (None, item)).collect(),
        Kind::Map(entries) => entries.iter().map(|(key, value)| (Some(&**key), value)).collect(),
        _ => Vec::new(),
    }
}
