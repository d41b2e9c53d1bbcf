//! Groups and policies (1.3, sections 3.8.5 and 3.8.6).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, list_names};
use toscope_model::family;
use toscope_model::topology::{Entity, Topology, named_type};
use toscope_model::types::TypeId;
use toscope_model::value::PropertySet;
use toscope_syntax::grammar::{Call, Policy};
use toscope_yaml::Name;

use super::context::Context;

/// Parts of the names of ETSI's, Tacker's and ONAP's policy types.
const TELECOM_POLICIES: [&str; 4] = [".nfv.", ".tacker.", "org.openecomp.", "onap."];

impl<'a> Context<'a> {
    pub(super) fn groups(&mut self, topology: &'a Topology) {
        for group in &topology.template.groups {
            let ty = named_type(self.types, TypeKind::Group, group.type_name.as_ref());
            let this = Entity::Other(ty, &group.properties);
            let who = format_args!("the group `{}`", group.name);
            let report_missing =
                (!group.has_errors).then_some((&who as _, group.name.span(), Severity::Error));
            let owner = PropertySet {
                ty,
                definitions: &self.types[ty].properties,
                report_missing,
                capability: None,
            };
            self.properties(this, &owner, group.properties.iter());
            self.attributes(this, &owner, &self.types[ty].attributes, &group.attributes);
            self.interface_assignments(this, &group.interfaces);
            group.members.iter().for_each(|member| self.member(topology, ty, member, "members"));
        }
    }

    pub(super) fn policies(&mut self, topology: &'a Topology) {
        let mut seen = rustc_hash::FxHashMap::default();
        for policy in &topology.template.policies {
            if let Some(first) = seen.insert(&policy.name, policy.name.span()) {
                let message = format!("there are two policies called `{}`", policy.name);
                // They are a list, so neither is lost, and 1.3 (3.1.3.1) does not name them.
                let severity = self.dialect.unenforced_rule();
                let problem =
                    Diagnostic::new(Rule::DuplicateKey, severity, policy.name.span(), message);
                self.report.push(problem.hint_at(first, "this is the first"));
            }
            let ty = named_type(self.types, TypeKind::Policy, policy.type_name.as_ref());
            let who = format_args!("the policy `{}`", policy.name);
            let report_missing =
                (!policy.has_errors).then_some((&who as _, policy.name.span(), Severity::Error));
            let owner = PropertySet {
                ty,
                definitions: &self.types[ty].properties,
                report_missing,
                capability: None,
            };
            self.properties(
                Entity::Other(ty, &policy.properties),
                &owner,
                policy.properties.iter(),
            );
            policy.targets.iter().for_each(|target| self.member(topology, ty, target, "targets"));
            self.listed_nodes(topology, policy, ty);
            if !policy.triggers.is_empty() {
                let targets = self.subjects(topology, &policy.targets);
                self.triggers(Entity::Other(ty, &policy.properties), targets, &policy.triggers);
            }
        }
    }

    /// What a policy lists in a property `targets` or `members` are nodes if its type is of the
    /// telecom world. Another's may be anything, so a name there must show that it is meant as one.
    fn listed_nodes(&mut self, topology: &Topology, policy: &Policy, ty: TypeId) {
        let exists =
            |it: &Name| topology.node_named(it).is_some() || topology.group_named(it).is_some();
        let (found, unknown): (Vec<_>, Vec<_>) = policy.listed_in_properties().partition(exists);
        if unknown.is_empty() || topology.nodes.is_empty() {
            return;
        }
        let written = policy.type_name.as_deref().unwrap_or_default();
        let is_telecom = family::names(self.types, ty, written)
            .any(|name| TELECOM_POLICIES.iter().any(|it| name.contains(it)));
        for name in unknown.iter().filter(|it| !Call::is_meant(it.node(), self.dialect)) {
            let is_address = name.contains([':', '/', '@', '.', '*', ' ']);
            let is_typo = || self.closest(name, topology.node_names()).is_some();
            if is_telecom || !is_address && (!found.is_empty() || is_typo()) {
                self.node_or_group(topology, name);
            }
        }
    }

    /// The type of the node template or group of this name, or a report that there is none.
    pub(super) fn node_or_group(&mut self, topology: &Topology, name: &Name) -> Option<TypeId> {
        let groups = topology.template.groups.iter();
        let group = || {
            topology
                .group_named(name)
                .map(|it| named_type(self.types, TypeKind::Group, it.type_name.as_ref()))
        };
        let ty = topology.node_named(name).map(|node| topology.nodes[node].ty).or_else(group);
        if ty.is_none() && !topology.template.has_errors {
            let known = topology.node_names().chain(groups.map(|group| group.name.as_str()));
            let message = format!("there is no node template or group `{name}`");
            self.report.push(self.unknown_name(Rule::UnknownTemplate, name, message, known));
        }
        ty
    }

    fn member(&mut self, topology: &Topology, owner: TypeId, name: &Name, keyname: &str) {
        let Some(ty) = self.node_or_group(topology, name) else { return };
        let valid = self.types[owner].valid_types.as_deref();
        let is_valid = |ty| self.types.may_be_among(ty, valid);
        // A group stands for its members.
        let members = topology.group_named(name).map(|it| &it.members);
        let all_valid = |members: &Vec<Name>| {
            members
                .iter()
                .filter_map(|it| topology.node_named(it))
                .all(|it| is_valid(topology.nodes[it].ty))
        };
        if !is_valid(ty)
            && !self.types[ty]
                .capabilities
                .iter()
                .any(|it| !self.dialect.must_narrow() && is_valid(it.ty))
            && !members.is_some_and(all_valid)
        {
            let valid =
                list_names(valid.unwrap_or_default().iter().map(|&it| self.name_of(it)), "or");
            let message = format!(
                "the {keyname} of `{}` are of type {valid}, but `{name}` is of type `{}`",
                self.name_of(owner),
                self.name_of(ty)
            );
            self.report.push(Diagnostic::error(Rule::WrongTargetType, name.span(), message));
        }
    }
}
