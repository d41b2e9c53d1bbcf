//! Finds the nodes that two topologies write alike. Most are, and those need no canonical form.

use toscope_check::Analysis;
use toscope_model::topology::{Relationship, TopologyNode};
use toscope_yaml::{Entry, Node};

/// For each side, whether each node of its entry file is such. With `needs_files`, none is that
/// may name a file.
pub(crate) fn untouched_nodes(sides: [&Analysis; 2], needs_files: bool) -> [Vec<bool>; 2] {
    let [old, new] = sides;
    let mut untouched = sides.map(|it| vec![false; it.topology.nodes.len()]);
    if old.topology.dialect != new.topology.dialect || sides.into_iter().any(has_namesakes) {
        return untouched;
    }
    for (at, node) in old.topology.nodes.iter().enumerate() {
        let Some(other) = new.topology.node_named(node.name()) else { continue };
        let [Some(before), Some(after)] =
            [(old, at), (new, other)].map(|it| Written::of(it.0, it.1))
        else {
            continue;
        };
        if !(needs_files && may_name_files(node))
            && same_text(before.body, after.body)
            && before.type_names().eq(after.type_names())
        {
            (untouched[0][at], untouched[1][other]) = (true, true);
        }
    }
    untouched
}

/// A node whose meaning follows from its own text, and from the types that this names.
struct Written<'a> {
    analysis: &'a Analysis,
    node: &'a TopologyNode,
    relationships: &'a [Relationship],
    body: &'a Node,
}

impl<'a> Written<'a> {
    fn of(analysis: &'a Analysis, index: usize) -> Option<Self> {
        let (node, relationships) =
            (&analysis.topology.nodes[index], analysis.topology.relationships_of(index));
        let is_own =
            node.name().span().file == analysis.entry().id() && node.template.copy.is_none();
        let body = analysis.entry_unit().definition(node.name()).filter(|_| is_own)?;
        relationships.iter().all(|it| !it.matched).then_some(Self {
            analysis,
            node,
            relationships,
            body,
        })
    }

    fn type_names(&self) -> impl Iterator<Item = &'a str> {
        let (types, of_relationships) =
            (&self.analysis.types, self.relationships.iter().filter_map(|it| it.ty));
        [self.node.ty].into_iter().chain(of_relationships).map(|it| types[it].name())
    }
}

/// Then one name of a type may mean another definition on each side.
fn has_namesakes(analysis: &Analysis) -> bool {
    let types = &analysis.types;
    types.defined().any(|(_, it)| types.all_named(it.kind, &it.name).nth(1).is_some())
}

fn may_name_files(node: &TopologyNode) -> bool {
    let it = &node.template;
    !(it.artifacts.is_empty()
        && it.interfaces.is_empty()
        && it.requirements.iter().all(|it| it.interfaces.is_empty()))
}

fn same_text(old: &Node, new: &Node) -> bool {
    let same_entry = |(old, new): (&Entry, &Entry)| {
        same_text(&old.key, &new.key) && same_text(&old.value, &new.value)
    };
    if let Some((old, new)) = old.entries().zip(new.entries()) {
        old.len() == new.len() && old.iter().zip(new).all(same_entry)
    } else if let Some((old, new)) = old.items().zip(new.items()) {
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same_text(old, new))
    } else {
        old.scalar()
            .zip(new.scalar())
            .is_some_and(|(old, new)| old.text == new.text && old.ty == new.ty)
    }
}
