//! Tells a call of a function from data (1.3, section 4; 2.0, Function Syntax).

use toscope_base::diagnostic::closest;
use toscope_yaml::{Entry, Name, Node};

use crate::dialect::{self, Dialect, Tolerance};
use crate::function::{BUILT_IN, Function, INTRINSIC};

#[derive(Clone, Copy)]
pub struct Call<'n> {
    pub function: Function,
    /// The scalar that names the function.
    pub key: &'n Node,
    /// `None` for a call that is nothing but its name.
    value: Option<&'n Node>,
}

impl Function {
    /// With `$` where the dialect has it.
    pub fn names(dialect: &Dialect) -> impl Iterator<Item = &'static str> + Clone {
        table(dialect).iter().map(|(name, _)| *name).chain(dialect.extra_functions.iter().copied())
    }

    pub fn named(name: &str, dialect: &Dialect) -> Option<Function> {
        let standard = table(dialect).iter().find(|(known, _)| *known == name).map(|(_, it)| *it);
        standard.or(dialect.extra_functions.contains(&name).then_some(Function::Extra))
    }
}

fn table(dialect: &Dialect) -> &'static [(&'static str, Function)] {
    match dialect.functions {
        [] if dialect.has_expressions() => BUILT_IN,
        [] => INTRINSIC,
        own => own,
    }
}

impl<'n> Call<'n> {
    pub fn of(node: &'n Node, dialect: &Dialect) -> Option<Self> {
        if dialect.has_expressions() {
            let (key, value) =
                node.only_entry().map_or((node, None), |it| (&it.key, Some(&it.value)));
            let function = Function::named(called(key.text()?)?, dialect);
            return Some(Call { function: function.unwrap_or(Function::Extra), key, value });
        }
        if !dialect.expression_keys.is_empty()
            && let Some(key) = expression_key(node, dialect)
        {
            return Some(Call { function: Function::Extra, key, value: None });
        }
        let entry = calling_entry(node, dialect)?;
        let function = Function::named(entry.key.text()?, dialect)?;
        // These are also everyday words: a credential is often just `{ token: … }`.
        let word = matches!(function, Function::Concat | Function::Join | Function::Token);
        let call = Call { function, key: &entry.key, value: Some(&entry.value) };
        (!word || dialect.blueprint || entry.value.items().is_some()).then_some(call)
    }

    /// For a map that looks like a call of a misspelt function, its name and the one meant.
    pub fn misspelt(node: &Node, dialect: &Dialect) -> Option<(Name, &'static str)> {
        let entry = calling_entry(node, dialect)?;
        let name = Name::of(&entry.key).filter(|name| Function::named(name, dialect).is_none())?;
        // In `{ get_input:x }`, all that is written is the key.
        let head =
            name.split([':', ' ']).next().filter(|_| node.is_flow() && entry.value.is_omitted());
        if let Some(meant) = Function::names(dialect).find(|known| Some(*known) == head) {
            return Some((name, meant));
        }
        let meant = closest(&name, Function::names(dialect))?;
        // Data has keys such as `tokens` and `content` too, but seldom in braces before a list.
        let distance = strsim::osa_distance(&name, meant);
        let is_usual_form = node.is_flow() || dialect.blueprint && distance == 1;
        let likely = (meant.starts_with("get_") || meant.starts_with("string_")) && distance <= 2
            || is_usual_form && entry.value.items().is_some() && !name.ends_with('s');
        likely.then_some((name, meant))
    }

    /// A call as 1.x writes it, in a dialect where that is mere data.
    pub fn outdated(node: &'n Node, dialect: &Dialect) -> Option<Self> {
        Call::of(node, &dialect::V1_3).filter(|_| dialect.has_expressions())
    }

    /// Whether `node` is a call or is meant as one, and so is not to be judged as data.
    pub fn is_meant(node: &Node, dialect: &Dialect) -> bool {
        if !dialect.has_expressions() {
            return Call::of(node, dialect).is_some() || Call::misspelt(node, dialect).is_some();
        }
        Call::of(node, dialect).or(Call::outdated(node, dialect)).is_some()
            || Call::malformed(node).is_some()
    }

    /// The key that names a function in a map that has other keys too.
    pub fn malformed(node: &Node) -> Option<&Node> {
        let mut keys = node.entries().filter(|entries| entries.len() > 1)?.iter().map(|it| &it.key);
        keys.find(|key| key.text().and_then(called).is_some())
    }

    /// Whether `node` is a call or has one inside.
    pub fn is_within(node: &Node, dialect: &Dialect) -> bool {
        let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
        Call::of(node, dialect).is_some()
            || node
                .items()
                .unwrap_or_default()
                .iter()
                .chain(values)
                .any(|it| Self::is_within(it, dialect))
    }

    /// The calls in `node`, each before those in its arguments.
    pub fn all_within(node: &'n Node, dialect: &Dialect) -> Vec<Self> {
        let (mut calls, mut open) = (Vec::new(), vec![node]);
        while let Some(node) = open.pop() {
            calls.extend(Call::of(node, dialect));
            open.extend(node.items().unwrap_or_default().iter().rev());
            open.extend(node.entries().unwrap_or_default().iter().rev().map(|it| &it.value));
        }
        calls
    }

    pub fn name(&self) -> &'n str {
        let text = self.key.text().unwrap_or_default();
        called(text).unwrap_or(text)
    }

    pub fn is_bare(&self) -> bool {
        self.value.is_none()
    }

    /// Whether its arguments stand in square brackets.
    pub fn is_flow(&self) -> bool {
        self.value.is_some_and(|value| value.is_flow() && value.items().is_some())
    }

    pub fn has_list(&self) -> bool {
        self.value.is_some_and(|value| value.items().is_some())
    }

    /// A lone argument needs no list around it.
    pub fn arguments(&self) -> &'n [Node] {
        let value = self.value.filter(|value| !value.is_null());
        value.map_or(&[], |value| value.items().unwrap_or(std::slice::from_ref(value)))
    }
}

/// What makes `node` an expression in a language of the dialect's tool: a key, or its own text.
fn expression_key<'n>(node: &'n Node, dialect: &Dialect) -> Option<&'n Node> {
    if let Some(text) = node.text() {
        let is_template = text.contains("{{") || text.contains("{%");
        return (is_template && dialect.tolerates(Tolerance::TemplateExpressions)).then_some(node);
    }
    // With a `type`, it is the definition of a property or a parameter.
    let entries = node.entries().filter(|_| node.get("type").is_none())?;
    entries.iter().map(|it| &it.key).find(|key| {
        key.text().is_some_and(|it| dialect.expression_keys.contains(&it))
            || dialect.is_merge_directive(key)
    })
}

/// The entry that would name a function. In a blueprint, the `type` of its result may stand beside.
fn calling_entry<'n>(node: &'n Node, dialect: &Dialect) -> Option<&'n Entry> {
    match node.entries() {
        Some([one, other]) if dialect.blueprint && one.key.text() == Some("type") => Some(other),
        Some([one, other]) if dialect.blueprint && other.key.text() == Some("type") => Some(one),
        _ => node.only_entry(),
    }
}

/// The function's name in `text`, with its `$` and without the suffix that tells keys apart.
fn called(text: &str) -> Option<&str> {
    let name = text.strip_prefix('$')?.split('$').next()?;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || "$_-.:".contains(c));
    is_name.then(|| &text[..=name.len()])
}

/// The string that `text` stands for: `$$` at its start is one `$`, where calls start with one.
pub fn unescape<'t>(text: &'t str, dialect: &Dialect) -> &'t str {
    if dialect.has_expressions() && text.starts_with("$$") { &text[1..] } else { text }
}

/// How a file of this dialect writes the string `text`.
pub fn escape(text: &str, dialect: &Dialect) -> String {
    if dialect.has_expressions() && text.starts_with('$') {
        format!("${text}")
    } else {
        text.into()
    }
}
