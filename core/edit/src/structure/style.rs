//! How the file writes its nodes and their requirements, so that new ones can look the same.

use toscope_syntax::dialect::Tolerance;
use toscope_yaml::patch::{Path, Value, quoting};
use toscope_yaml::{Name, Node, ScalarStyle, ScalarType};

use crate::editor::Editor;
use crate::sections::NODE_ORDER;

pub(super) struct NodeStyle<'a> {
    editor: Editor<'a>,
    /// The value of each node template.
    nodes: Vec<&'a Node>,
}

impl<'a> NodeStyle<'a> {
    pub fn of(editor: Editor<'a>) -> Self {
        let section = editor.nodes_path().find(editor.root);
        let maps = section.map(|it| it.items().unwrap_or(std::slice::from_ref(it)));
        let entries = maps.unwrap_or_default().iter().filter_map(Node::entries).flatten();
        let nodes = entries.map(|entry| &entry.value).filter(|it| it.written_entries().is_some());
        Self { editor, nodes: nodes.collect() }
    }

    /// A node template with these keynames.
    pub fn node(&self, entries: Vec<(&str, Value)>) -> Value {
        let mut ordered: Vec<(&str, Value)> = Vec::new();
        for (key, value) in entries {
            let earlier = self.keynames_before(key);
            let last = ordered.iter().rposition(|(other, _)| earlier.contains(other));
            ordered.insert(last.map_or(0, |index| index + 1), (key, value));
        }
        in_brackets(Value::map(ordered), most(self.nodes.iter().map(|node| node.is_flow())))
    }

    /// The keyname `name` of the node template at `node`.
    pub fn keyname(&self, node: &Path, name: &str) -> Path {
        node.key_after(name, &self.keynames_before(name))
    }

    pub fn type_name(&self, name: &str) -> Value {
        let nodes = self.editor.topology.template.nodes.iter();
        quoted_like(name, &mut nodes.filter_map(|node| node.type_name.as_ref()))
    }

    pub fn target(&self, name: &str) -> Value {
        let nodes = &self.editor.topology.template.nodes;
        let targets = nodes.iter().flat_map(|it| &it.requirements).flat_map(|it| &it.node);
        let types = nodes.iter().flat_map(|it| &it.type_name);
        match targets.clone().next() {
            Some(_) => quoted_like(name, &mut targets.clone()),
            None => quoted_like(name, &mut types.clone()),
        }
    }

    /// The `requirements` of a node that has just this one.
    pub fn requirements(&self, name: &str, assignment: Value) -> Value {
        self.requirement_list(vec![(name, assignment)])
    }

    /// The `requirements` of a node that has these, no two of one name.
    pub fn requirement_list(&self, assignments: Vec<(&str, Value)>) -> Value {
        let sections = || self.filled("requirements");
        let drafts = self.editor.topology.dialect.tolerates(Tolerance::LooseCollections);
        let section = if drafts && most(sections().map(|it| it.entries().is_some())) {
            Value::map(assignments)
        } else {
            let items = assignments.into_iter().map(|(name, it)| self.requirement(name, it, &[]));
            Value::List { items: items.collect(), flow: false }
        };
        in_brackets(section, most(sections().map(Node::is_flow)))
    }

    /// An item for a list of requirements that has the items `others`.
    pub fn requirement(&self, name: &str, assignment: Value, others: &[Node]) -> Value {
        self.item("requirements", Value::map([(name, assignment)]), others)
    }

    /// The `relationships` of a blueprint's node that has just this one.
    pub fn relationship_list(&self, item: Value) -> Value {
        self.section("relationships", Value::List { items: vec![item], flow: false })
    }

    /// Whether most relationships of a blueprint name their target before their type.
    pub fn has_target_first(&self) -> bool {
        let items = self.filled("relationships").filter_map(Node::items).flatten();
        most(items.filter_map(|it| Some(it.entries()?.first()?.key.text() == Some("target"))))
    }

    /// `map` as an item of the list under the keyname `list`, which has the items `others`.
    pub fn item(&self, list: &str, map: Value, others: &[Node]) -> Value {
        let lists = self.filled(list).filter(|it| !it.is_flow());
        let flow = match others {
            [] => most(lists.filter_map(Node::items).flatten().map(Node::is_flow)),
            _ => most(others.iter().map(Node::is_flow)),
        };
        in_brackets(map, flow)
    }

    /// The collection under the keyname `name` of a new node.
    pub fn section(&self, name: &str, map: Value) -> Value {
        in_brackets(map, most(self.filled(name).map(Node::is_flow)))
    }

    /// The sections of this name that hold something, and are not in brackets just because their
    /// node is.
    fn filled(&self, name: &str) -> impl Iterator<Item = &'a Node> {
        let sections = self.nodes.iter().filter(|it| !it.is_flow()).filter_map(|it| it.get(name));
        sections.filter(|section| {
            let count = section.items().map(<[_]>::len).or(section.entries().map(<[_]>::len));
            section.alias_target().is_none() && count.is_some_and(|count| count > 0)
        })
    }

    fn keynames_before(&self, name: &str) -> Vec<&'static str> {
        let usually: Vec<_> = NODE_ORDER.into_iter().take_while(|it| *it != name).collect();
        let is_before = |other: &&str| {
            let place = |node: &Node, key| Some(node.entry(key)?.key.span().start);
            let seen =
                self.nodes.iter().filter_map(|it| Some(place(it, other)? < place(it, name)?));
            let lead: i64 = seen.map(|before| if before { 1 } else { -1 }).sum();
            lead > 0 || lead == 0 && usually.contains(other)
        };
        let others = NODE_ORDER.into_iter().chain(["artifacts", "interfaces"]);
        others.filter(|it| *it != name).filter(is_before).collect()
    }
}

/// Whether more than half say yes.
fn most(votes: impl Iterator<Item = bool>) -> bool {
    votes.map(|yes| if yes { 1 } else { -1 }).sum::<i64>() > 0
}

fn in_brackets(mut collection: Value, wanted: bool) -> Value {
    if let Value::Map { flow, .. } | Value::List { flow, .. } = &mut collection {
        *flow = wanted;
    }
    collection
}

/// In quotes, if most of the `others` have quotes that they do not need.
fn quoted_like(text: &str, others: &mut dyn Iterator<Item = &Name>) -> Value {
    let free = others.filter(|name| !quoting::needs_quotes(name));
    let styles: Vec<_> = free.filter_map(|name| Some(name.node().scalar()?.style)).collect();
    let mut quotes = [ScalarStyle::SingleQuoted, ScalarStyle::DoubleQuoted].into_iter();
    let style = quotes.find(|quotes| most(styles.iter().map(|style| style == quotes)));
    Value::Scalar { text: text.into(), ty: ScalarType::String, style }
}
