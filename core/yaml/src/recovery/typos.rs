//! Finds the lines of valid YAML that look as if they were meant otherwise.

use toscope_base::source::{Patch, SourceFile};

use super::line::{Line, LineKind, all_lines, is_name, short_excerpt};
use super::regularity::{LineShape, usual_step};

/// A guess at what is wrong with a line, and what would repair it.
pub struct Typo<'a> {
    /// Counted from 0.
    pub line: usize,
    pub cause: String,
    pub label: String,
    pub patches: Vec<Patch>,
    /// The key that it puts lines under.
    pub new_parent: Option<&'a str>,
    /// Whether hardly anybody writes such a line on purpose.
    pub is_obvious: bool,
}

/// On the lines that hold these offsets and on their neighbours, the most obvious first.
pub fn typos_near<'a>(file: &'a SourceFile, places: &[usize]) -> Vec<Typo<'a>> {
    let numbers: Vec<_> = places.iter().map(|&at| file.line_of(at)).collect();
    let lines: Vec<_> = all_lines(file).filter(|line| line.kind != LineKind::Blank).collect();
    let step = usual_step(&lines.iter().filter_map(LineShape::of).collect::<Vec<_>>());
    let is_near = |at: &usize| {
        let around = &lines[at.saturating_sub(1)..lines.len().min(at + 2)];
        lines[*at].kind == LineKind::Start
            && around.iter().any(|line| numbers.contains(&line.number))
    };
    let near: Vec<_> = (0..lines.len()).filter(is_near).collect();
    let obvious = near.iter().filter_map(|&at| punctuation(&lines[at]));
    let empty = near.iter().flat_map(|&at| empty_key(&lines, at, step, &numbers));
    let own = near.iter().filter(|&&at| places.contains(&(lines[at].start() + lines[at].body)));
    obvious.chain(empty).chain(own.filter_map(|&at| last_entry(&lines, at, step))).collect()
}

fn punctuation(line: &Line) -> Option<Typo<'static>> {
    let (text, number) = (&line.text[line.body..line.value.end], line.number + 1);
    let word = text.split([':', ' ']).next()?;
    let (at, new, cause, label) = match &text.as_bytes()[word.len()..] {
        _ if word.strip_prefix('-').is_some_and(is_name) => {
            (1, " ", "a list item needs a space after its `-`", "Add the space to")
        }
        _ if line.colon.is_some() || !is_name(word) => return None,
        [b':', b'/', b'/', ..] | [] => return None,
        [b':', ..] => {
            (word.len() + 1, " ", "a key needs a space after its colon", "Add the space to")
        }
        _ => (word.len(), ":", "a key needs a colon after it", "Add the `:` to"),
    };
    Some(Typo {
        line: line.number,
        cause: format!("on line {number}, {cause}"),
        label: format!("{label} line {number}"),
        patches: vec![line.insert(line.body + at, new)],
        new_parent: None,
        is_obvious: true,
    })
}

/// A key with nothing under it is indented too far, or what follows it too little.
fn empty_key<'a>(
    lines: &[Line<'a>],
    at: usize,
    step: usize,
    with_problems: &[usize],
) -> Vec<Typo<'a>> {
    let (line, below) = (&lines[at], &lines[at + 1..]);
    let column = line.column(line.body);
    let is_empty = line.colon.is_some() && line.value.is_empty();
    let Some(next) = below.first().filter(|it| is_empty && it.indent() == column && !it.is_item())
    else {
        return Vec::new();
    };
    let (key, number) = (short_excerpt(line.key().unwrap_or_default()), line.number + 1);
    let typo = |label: String, patches| Typo {
        line: line.number,
        cause: format!("`{key}` on line {number} has nothing under it; check the indentation"),
        label,
        patches,
        new_parent: None,
        is_obvious: false,
    };
    let left = line.indent().checked_sub(step).map(|column| {
        typo(format!("Move `{key}` left by {step} spaces"), vec![line.indent_to(column)])
    });
    let inside = |it: &&Line| it.indent() + usize::from(it.is_item()) > column;
    let entry = 1 + below[1..].iter().take_while(inside).count();
    let mut counts = vec![1, entry, below.iter().take_while(|it| it.indent() >= column).count()];
    counts.dedup();
    // A new parent does not repair what is wrong deeper down; it could only hide that.
    let is_deep_problem = |it: &Line| it.indent() > column && with_problems.contains(&it.number);
    counts.retain(|&count| !below[..count].iter().any(is_deep_problem));
    let right = counts.into_iter().map(|count| {
        let patches = below[..count].iter().map(|it| it.insert(0, " ".repeat(step))).collect();
        let lines = match below[count - 1].number + 1 {
            last if count == 1 => format!("line {last}"),
            last => format!("lines {} to {last}", next.number + 1),
        };
        Typo { new_parent: line.key(), ..typo(format!("Indent {lines} under `{key}`"), patches) }
    });
    left.into_iter().chain(right).collect()
}

/// The last entry of a map, one step too far left, is an entry of the map around it.
fn last_entry<'a>(lines: &[Line<'a>], at: usize, step: usize) -> Option<Typo<'a>> {
    let (line, above) = (&lines[at], &lines[..at]);
    let inside = above.iter().rev().take_while(|it| it.indent() > line.indent()).count();
    let owner = above.get(above.len().checked_sub(inside + 1)?).filter(|_| inside > 0)?;
    let first = &above[above.len() - inside];
    let is_beside = owner.column(owner.body) == line.indent() && owner.value.is_empty();
    let fits = first.indent() == line.indent() + step && !first.is_item() && !line.is_item();
    let new_parent = owner.key();
    let (key, owner) = (short_excerpt(line.key()?), short_excerpt(new_parent?));
    (is_beside && fits && !line.value.is_empty()).then(|| Typo {
        line: line.number,
        cause: format!("`{key}` on line {} may belong under `{owner}`", line.number + 1),
        label: format!("Indent `{key}` under `{owner}`"),
        patches: vec![line.indent_to(first.indent())],
        new_parent,
        is_obvious: false,
    })
}
