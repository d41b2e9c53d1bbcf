//! The node types of ONAP SDC that stand for a nested template, and have the members of its nodes.
//!
//! SDC names such a member by its path, as in `vf0.server.os`. The type, the templates and the
//! mappings of one export often give it three different paths.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::diagnostic::Rule;
use toscope_model::topology::{Topology, named_type};
use toscope_model::types::{TypeId, Types};
use toscope_syntax::dialect::Tolerance;

/// In the name of a member, before that of its node.
const MAX_WORDS: usize = 8;

/// What is worked out once for each type.
#[derive(Default)]
pub(super) struct Nesting {
    /// Its capabilities or its requirements, by their names and by the last steps of those.
    members: FxHashMap<(Rule, TypeId), FxHashMap<Box<str>, Rc<str>>>,
    substituted: OnceCell<FxHashSet<TypeId>>,
    has_paths: FxHashMap<TypeId, bool>,
}

/// Whether a name that a type lacks is one that SDC gives a member.
pub(super) enum Nested {
    /// The type has it under this name.
    Declared(Rc<str>),
    Undeclared,
    No,
}

impl Nesting {
    /// `rule` tells the kind of member, and `known` are those that `ty` has.
    pub fn member<'n>(
        &mut self,
        topology: Option<&Topology>,
        (rule, ty): (Rule, TypeId),
        name: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Nested {
        let Some(topology) = topology.filter(|it| it.dialect.tolerates(Tolerance::ExportHabits))
        else {
            return Nested::No;
        };
        if !matches!(rule, Rule::UnknownCapability | Rule::UnknownRequirement) {
            return Nested::No;
        }
        let members = self.members.entry((rule, ty)).or_insert_with(|| {
            let by_end = known.clone().map(|it| (last_step(it).into(), it.into()));
            by_end.chain(known.map(|it| (it.into(), it.into()))).collect()
        });
        // A nested template offers the `os` of its `server` as `os_server`.
        let mut parts = name
            .match_indices('_')
            .take(MAX_WORDS)
            .map(|(at, _)| (members.get(&name[..at]), &name[at + 1..]));
        let of_node =
            parts.clone().find_map(|(member, node)| topology.node_named(node).and(member));
        match of_node.or_else(|| members.get(last_step(name))) {
            Some(member) => Nested::Declared(member.clone()),
            None if name.contains('.') || parts.any(|it| it.0.is_some()) => Nested::Undeclared,
            None => Nested::No,
        }
    }

    /// Whether `ty` stands for a template, which need not be at hand.
    pub fn is_nested(&mut self, types: &Types, ty: TypeId) -> bool {
        let substituted = self.substituted.get_or_init(|| {
            let topologies =
                types.graph().units.with_topology().flat_map(|it| &it.template.topology);
            let mappings = topologies.flat_map(|it| &it.substitution_mappings);
            mappings.map(|it| named_type(types, TypeKind::Node, it.node_type.as_ref())).collect()
        });
        // The meters of any machine have dots in their names too, but every node has a `feature`.
        let has_paths = || {
            let mut requirements = types[ty].requirements.names();
            let mut capabilities = types[ty].capabilities.names();
            requirements.any(|it| it.contains('.'))
                || capabilities.any(|it| it.contains('.') && it.contains("feature"))
        };
        // Early releases leave the templates that they make of Heat's servers out of the package.
        substituted.contains(&ty)
            || types[ty].name().contains(".abstract.nodes.")
                && types[ty].name().starts_with("org.openecomp.resource.vfc.")
            || *self.has_paths.entry(ty).or_insert_with(has_paths)
    }
}

fn last_step(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
