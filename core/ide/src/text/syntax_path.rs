//! The way from the top of a file to one of its scalars, as it is written.

use toscope_yaml::Node;

#[derive(Clone)]
pub(super) struct SyntaxPath<'a> {
    pub steps: Vec<SyntaxStep<'a>>,
    /// It ends at the key of its last step, and not at the value.
    pub at_key: bool,
}

/// From a collection into one of its entries or items.
#[derive(Clone, Copy)]
pub(super) struct SyntaxStep<'a> {
    pub collection: &'a Node,
    pub index: usize,
    /// `None` in a list.
    pub key: Option<&'a Node>,
    pub value: &'a Node,
}

impl<'a> SyntaxPath<'a> {
    /// To the scalar or the alias that `offset` is in or touches.
    pub fn to(root: &'a Node, offset: u32) -> Option<Self> {
        let touches = |node: &Node| (node.span().start..=node.span().end).contains(&offset);
        let (mut steps, mut node) = (Vec::new(), root);
        while node.scalar().is_none() && node.alias_target().is_none() {
            let step =
                steps_from(node).find(|it| it.key.is_some_and(touches) || touches(it.value))?;
            steps.push(step);
            if step.key.is_some_and(touches) {
                return Some(Self { steps, at_key: true });
            }
            node = step.value;
        }
        (!steps.is_empty()).then_some(Self { steps, at_key: false })
    }

    /// To each scalar that says `text`.
    pub fn to_all(root: &'a Node, text: &str) -> Vec<Self> {
        let mut found = Vec::new();
        search(root, text, &mut Vec::new(), &mut found);
        found
    }

    pub fn last(&self) -> SyntaxStep<'a> {
        self.steps[self.steps.len() - 1]
    }

    /// The steps before the last.
    pub fn above(&self) -> &[SyntaxStep<'a>] {
        &self.steps[..self.steps.len() - 1]
    }

    pub fn end(&self) -> &'a Node {
        let last = self.last();
        last.key.filter(|_| self.at_key).unwrap_or(last.value)
    }
}

pub(super) fn steps_from(collection: &Node) -> impl Iterator<Item = SyntaxStep<'_>> {
    let items =
        collection.items().filter(|_| collection.alias_target().is_none()).unwrap_or_default();
    let entries = collection.written_entries().unwrap_or_default();
    let items = items.iter().map(|item| (None, item));
    let entries = entries.iter().map(|entry| (Some(&entry.key), &entry.value));
    items.chain(entries).enumerate().map(move |(index, (key, value))| SyntaxStep {
        collection,
        index,
        key,
        value,
    })
}

fn search<'a>(
    node: &'a Node,
    text: &str,
    above: &mut Vec<SyntaxStep<'a>>,
    found: &mut Vec<SyntaxPath<'a>>,
) {
    for step in steps_from(node) {
        above.push(step);
        for (end, at_key) in [(step.key, true), (Some(step.value), false)] {
            if end.and_then(Node::text) == Some(text) {
                found.push(SyntaxPath { steps: above.clone(), at_key });
            }
        }
        search(step.value, text, above, found);
        above.pop();
    }
}
