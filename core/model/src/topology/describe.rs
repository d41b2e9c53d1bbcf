//! Describes what a requirement asks for, and why a node or a substitute does not match.

use toscope_base::TypeKind;
use toscope_base::diagnostic::excerpt;

use super::allocation::Shortfall;
use super::filter::FilterFailure;
use super::fit::Mismatch;
use super::substitution::SubstitutionMismatch;
use super::{Relationship, Topology};
use crate::types::{TypeId, Types, short_name};
use crate::value::describe_constraint;

impl Topology {
    /// The most specific name of what an open requirement wants: `Compute`, `Endpoint`, or `node`.
    pub fn wanted_name<'a>(&'a self, types: &'a Types, relationship: &'a Relationship) -> &'a str {
        let assignment = self.assignment(relationship);
        let mut nodes = self
            .wanted_types(types, relationship)
            .filter(|&ty| types[ty].parent.is_some() || !types[ty].built_in);
        let node = nodes.next().map(|ty| types[ty].name()).filter(|name| !name.is_empty());
        let capability = self.wanted_capability(types, relationship).map(|ty| types[ty].name());
        let written = assignment
            .node
            .as_deref()
            .or(assignment.capability.as_deref().filter(|_| capability.is_some()));
        written.or(node).or(capability).map_or("node", short_name)
    }

    pub fn describe_wanted(&self, types: &Types, relationship: &Relationship) -> String {
        let node =
            self.wanted_types(types, relationship).next().filter(|&ty| ty != TypeId::UNKNOWN);
        let node = node.map(|ty| format!(" of type `{}`", types[ty].name())).unwrap_or_default();
        let capability = self
            .describe_capability(types, relationship)
            .map(|it| format!(" with a {it}"))
            .unwrap_or_default();
        let allocates = !self.assignment(relationship).allocation.is_empty();
        let filter = match (self.filters(relationship).next().is_some(), allocates) {
            (true, true) => " that passes its filter and has room for its allocation",
            (true, false) => " that passes its filter",
            (false, true) => " that has room for its allocation",
            (false, false) => "",
        };
        format!("a node{node}{capability}{filter}")
    }

    /// To follow the node's name.
    pub fn describe_mismatch(
        &self,
        types: &Types,
        relationship: &Relationship,
        mismatch: &Mismatch,
    ) -> String {
        match mismatch {
            Mismatch::NodeType(wanted) => format!("is not of type `{}`", types[*wanted].name()),
            Mismatch::Capability => format!(
                "has no {}",
                self.describe_capability(types, relationship)
                    .unwrap_or_else(|| "such capability".into())
            ),
            Mismatch::Restricted => format!(
                "does not take this relationship from `{}`",
                self.nodes[relationship.source].name()
            ),
            Mismatch::HostedOnSource => {
                format!("is itself hosted on `{}`", self.nodes[relationship.source].name())
            }
            Mismatch::External => "is in this template, and the directive is `external`".into(),
            Mismatch::Filter(failure) => failure.describe(),
            Mismatch::Allocation(Shortfall::Lacks { name, .. }) => {
                format!("has too little `{name}` left to allocate")
            }
            Mismatch::Allocation(Shortfall::Undecided(name)) => {
                format!("may have too little `{name}` left, which only a deployment can tell")
            }
        }
    }

    fn wanted_capability(&self, types: &Types, relationship: &Relationship) -> Option<TypeId> {
        let written = self
            .assignment(relationship)
            .capability
            .as_ref()
            .and_then(|it| types.lookup(TypeKind::Capability, it));
        written
            .or_else(|| relationship.definition.as_ref()?.capability)
            .filter(|&ty| ty != TypeId::UNKNOWN)
    }

    fn describe_capability(&self, types: &Types, relationship: &Relationship) -> Option<String> {
        let named = self
            .assignment(relationship)
            .capability
            .as_ref()
            .filter(|it| types.lookup(TypeKind::Capability, it).is_none());
        match (named, self.wanted_capability(types, relationship).map(|ty| types[ty].name())) {
            (Some(name), Some(ty)) => Some(format!("capability `{name}` of type `{ty}`")),
            (Some(name), None) => Some(format!("capability `{name}`")),
            (None, ty) => Some(format!("capability of type `{}`", ty?)),
        }
    }
}

impl FilterFailure<'_> {
    /// To follow the name of the node that was tried.
    pub fn describe(&self) -> String {
        match self {
            Self::NoCapability(name) => format!("has no capability `{name}`"),
            Self::Unset(name) => format!("has no value for `{name}`"),
            Self::Violates(name, value, constraint) => {
                format!(
                    "has `{name}` at `{}`, which is not {}",
                    excerpt(&value.to_line(), 40),
                    describe_constraint(constraint)
                )
            }
            Self::Differs(name, wanted) => {
                format!("has another `{name}` than {}", wanted.describe())
            }
            Self::False(part) | Self::NeverTrue(part) => {
                format!("does not pass `{}`", excerpt(&part.flow_text(200), 200))
            }
            Self::Undecided => {
                "has values that only a deployment can hold against the filter".into()
            }
        }
    }
}

impl SubstitutionMismatch<'_> {
    /// To follow the name of the file.
    pub fn describe(&self, types: &Types, node: &str) -> String {
        match self {
            Self::Ancestor(ty) => {
                format!("is only for `{}`, an ancestor of the type", types[*ty].name())
            }
            Self::Filter(failure) => {
                format!("is not for `{}`, which {}", excerpt(node, 120), failure.describe())
            }
            Self::Unmapped(what, name) => {
                format!("does not map the {what} `{name}`, which is in use")
            }
            Self::UnmappedInput(input) => {
                format!("needs the input `{input}`, which no property is mapped to")
            }
        }
    }
}
