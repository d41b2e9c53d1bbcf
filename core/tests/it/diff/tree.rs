//! A YAML tree that a test can change and write out again, with each alias written out.

use toscope_yaml::{Node, ScalarStyle};

use crate::support::dice::Dice;

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    /// With whether it has to be written without quotes, to keep its type.
    Scalar(String, bool),
    List(Vec<Tree>),
    Map(Vec<(Tree, Tree)>),
}

impl Tree {
    pub fn of(node: &Node) -> Self {
        if let Some(scalar) = node.scalar() {
            let is_plain = scalar.style == ScalarStyle::Plain
                && (!node.is_string()
                    || node.as_yaml_1_1_bool().is_some()
                    || node.as_yaml_1_1_integer().is_some());
            return Self::Scalar(scalar.text.to_string(), is_plain);
        }
        match node.items() {
            Some(items) => Self::List(items.iter().map(Self::of).collect()),
            None => Self::Map(
                node.entries()
                    .unwrap()
                    .iter()
                    .map(|it| (Self::of(&it.key), Self::of(&it.value)))
                    .collect(),
            ),
        }
    }

    pub fn string(text: &str) -> Self {
        Self::Scalar(text.into(), false)
    }

    pub fn entry(key: &str, value: Tree) -> Self {
        Self::Map(vec![(Self::string(key), value)])
    }

    pub fn text(&self) -> &str {
        if let Self::Scalar(text, _) = self { text } else { "" }
    }

    /// Whether it is null, or a collection of nothing but such.
    pub fn is_void(&self) -> bool {
        match self {
            Self::Scalar(text, is_plain) => {
                *is_plain && matches!(&**text, "" | "~" | "null" | "Null" | "NULL")
            }
            Self::List(items) => items.iter().all(Self::is_void),
            Self::Map(entries) => entries.iter().all(|it| it.1.is_void()),
        }
    }

    /// Each with its key, which for an item of a list is `-`.
    pub fn children(&mut self) -> Vec<(&str, &mut Tree)> {
        match self {
            Self::Scalar(..) => Vec::new(),
            Self::List(items) => items.iter_mut().map(|it| ("-", it)).collect(),
            Self::Map(entries) => entries.iter_mut().map(|it| (it.0.text(), &mut it.1)).collect(),
        }
    }

    pub fn at(&mut self, indices: &[usize]) -> &mut Tree {
        indices.iter().fold(self, |tree, &at| tree.children().swap_remove(at).1)
    }

    /// Takes away the entry or the item there.
    pub fn remove(&mut self, indices: &[usize]) -> Tree {
        let (&last, outer) = indices.split_last().unwrap();
        match self.at(outer) {
            Self::List(items) => items.remove(last),
            Self::Map(entries) => entries.remove(last).1,
            Self::Scalar(..) => unreachable!(),
        }
    }

    /// The way to each value in it, by indices and by keys.
    pub fn places(&mut self) -> Vec<(Vec<usize>, Vec<String>)> {
        let mut all = Vec::new();
        for (at, (key, child)) in self.children().into_iter().enumerate() {
            for (indices, keys) in [(Vec::new(), Vec::new())].into_iter().chain(child.places()) {
                all.push(([vec![at], indices].concat(), [vec![key.to_owned()], keys].concat()));
            }
        }
        all
    }

    /// In brackets, with line breaks and comments here and there.
    pub fn write(&self, dice: &mut Dice) -> String {
        let comma = if dice.one_in(3) { ", # a comment\n " } else { ", " };
        match self {
            Self::Scalar(text, true) if text.is_empty() => "null".into(),
            Self::Scalar(text, true) => text.clone(),
            Self::Scalar(text, false) => serde_json::Value::from(&**text).to_string(),
            Self::List(items) => {
                format!(
                    "[{}]",
                    items.iter().map(|it| it.write(dice)).collect::<Vec<_>>().join(comma)
                )
            }
            Self::Map(entries) => {
                let entry = |it: &(Tree, Tree)| {
                    format!("{}: {}", it.0.write(&mut Dice(&[])), it.1.write(dice))
                };
                format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(comma))
            }
        }
    }
}
