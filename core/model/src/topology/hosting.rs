//! Tells which relationships host, and finds each node's host.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, describe_cycle};

use super::{Relationship, Topology};
use crate::types::{TypeId, Types, short_name};

/// What profiles call the relationship of a node to the one that it is in.
const HOSTING_NAMES: [&str; 6] =
    ["HostedOn", "RunsOn", "DeployedOn", "InstalledOn", "ContainedBy", "ContainedIn"];

impl Topology {
    pub(super) fn hosts(&self, types: &Types, relationship: &Relationship) -> bool {
        if self.dialect.blueprint {
            let written = self.assignment(relationship).relationship.as_deref();
            return is_containment(types, relationship.ty.unwrap_or(TypeId::UNKNOWN), written);
        }
        let written = &self.assignment(relationship).name;
        let is_called_host =
            relationship.definition.as_ref().map_or(written, |it| &it.name).as_str() == "host";
        let Some(ty) = relationship.ty else { return is_called_host };
        if self.dialect.hosts_by_name() {
            let says_so = |ty: TypeId| {
                let letters = short_name(types[ty].name()).bytes().filter(|it| !b"_-".contains(it));
                let letters = letters.map(|it| it.to_ascii_lowercase());
                let is = |name: &&str| {
                    letters.clone().eq(name.bytes().map(|it| it.to_ascii_lowercase()))
                };
                HOSTING_NAMES.iter().any(is)
            };
            return is_called_host || types.ancestors(ty).any(says_so);
        }
        // Where the type does not tell, the customary name does.
        types.is_a(ty, TypeKind::Relationship, "HostedOn") || !types[ty].complete && is_called_host
    }

    /// A node's host is the target of its first hosting relationship that every variant has, unless
    /// that closes a cycle.
    pub(super) fn assign_hosts(&mut self, report: &mut Report) {
        for node in &mut self.nodes {
            let hosts = |&at: &usize| {
                let it = &self.relationships[at];
                it.hosts
                    && it.target.node().is_some()
                    && !node.template.requirements[it.position].is_conditional
            };
            node.hosting = node.relationships.clone().find(hosts);
        }
        let mut visited = vec![false; self.nodes.len()];
        for start in 0..self.nodes.len() {
            let mut path = Vec::new();
            let mut next = Some(start);
            while let Some(node) = next.filter(|&node| !std::mem::replace(&mut visited[node], true))
            {
                path.push(node);
                next = self.host_of(node);
            }
            let Some(cycle) =
                path.iter().position(|&node| Some(node) == next).map(|at| &mut path[at..])
            else {
                continue;
            };
            cycle.rotate_right(1);
            let Some(closing) =
                self.nodes[cycle[0]].hosting.take().map(|at| &self.relationships[at])
            else {
                continue;
            };
            let names: Vec<_> =
                cycle.iter().map(|&node| self.nodes[node].name().as_str()).collect();
            let assignment = self.assignment(closing);
            let span = assignment.node.as_ref().unwrap_or(&assignment.name).span();
            let mut error = Diagnostic::error(
                Rule::HostingCycle,
                span,
                format!("`{}` is hosted on itself", self.nodes[cycle[0]].name()),
            );
            error.subject = Some(self.path_of(closing));
            report.push(if names.len() > 1 { error.hint(describe_cycle(&names)) } else { error });
        }
    }
}

/// Whether a relationship type of a blueprint derives from `contained_in`. Where its ancestors are
/// not all at hand, the first name that is not tells.
pub fn is_containment(types: &Types, ty: TypeId, written: Option<&str>) -> bool {
    let mut unknown = written;
    for definition in types.ancestors(ty).filter_map(|it| types[it].definition.as_ref()) {
        let vendor = definition.name.strip_suffix(".relationships.contained_in");
        if matches!(vendor, Some("cloudify" | "nativeedge")) {
            return true;
        }
        unknown = definition.derived_from.as_deref();
    }
    unknown.is_some_and(|it| it.contains("contained_in"))
}
