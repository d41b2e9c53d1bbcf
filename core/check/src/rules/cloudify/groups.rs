//! The groups of a blueprint, their policies, and what it takes to scale them.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Topology, named_type};
use toscope_model::types::{Members, Property};
use toscope_model::value::PropertySet;
use toscope_syntax::grammar::{Assignment, Group, GroupPolicy, PolicyTrigger};
use toscope_yaml::Name;

use super::operations::without_namespace;
use crate::rules::context::Context;

impl<'a> Context<'a> {
    pub(super) fn blueprint_groups(&mut self, topology: &'a Topology) {
        let template = &topology.template;
        let groups = || template.groups.iter().map(|it| it.name.as_str());
        for Group { name, members, .. } in &template.groups {
            if let Some(node) = topology.node_named(name) {
                let message = format!("`{name}` is the name of both a group and a node template");
                let error = Diagnostic::error(Rule::DuplicateKey, name.span(), message);
                self.report.push(
                    error.hint_at(topology.nodes[node].name().span(), "this is the node template"),
                );
            }
            let is_unknown = |it: &&Name| {
                topology.node_named(it).is_none() && topology.group_named(it).is_none()
            };
            for member in members.iter().filter(is_unknown) {
                let known = topology.node_names().chain(groups());
                self.unknown_part(Rule::UnknownTemplate, "node template or group", member, known);
            }
        }
        let (mut scaled, mut seen) = (Vec::new(), FxHashSet::default());
        for policy in &template.policies {
            policy.properties.iter().for_each(|it| self.calls(None, &it.value));
            for target in &policy.targets {
                match topology.group_named(target) {
                    Some(group) => scaled.extend(seen.insert(&group.name).then_some(group)),
                    None if topology.node_named(target).is_some() => {
                        let message =
                            format!("a policy scales groups, but `{target}` is a node template");
                        let error =
                            Diagnostic::error(Rule::WrongTargetType, target.span(), message);
                        self.report
                            .push(error.hint("a node scales by its `capabilities.scalable`"));
                    }
                    None => self.unknown_part(Rule::UnknownTemplate, "group", target, groups()),
                }
            }
        }
        self.scaling_groups(topology, &scaled);
        template.blueprint.group_policies.iter().for_each(|it| self.group_policy(it));
    }

    /// They have to form a tree, which follows that of the hosts.
    fn scaling_groups(&mut self, topology: &Topology, scaled: &[&'a Group]) {
        let mut group_of = FxHashMap::<&Name, &Name>::default();
        for (group, member) in
            scaled.iter().flat_map(|it| it.members.iter().map(|member| (&it.name, member)))
        {
            let first = *group_of.entry(member).or_insert(group);
            if first != group {
                let message =
                    format!("`{member}` is in two groups that scale, `{first}` and `{group}`");
                self.report.push(Diagnostic::error(
                    Rule::InvalidScalingGroup,
                    member.span(),
                    message,
                ));
            }
        }
        // Each group is reached in the round that started at the group with this index.
        let mut rounds = FxHashMap::default();
        for (round, group) in scaled.iter().enumerate() {
            let mut outwards =
                std::iter::successors(Some(&group.name), |it| group_of.get(it).copied());
            let met = outwards.find_map(|it| match rounds.get(it) {
                Some(earlier) => Some((it, *earlier)),
                None => rounds.insert(it, round).and(None),
            });
            if let Some((name, _)) = met.filter(|it| it.1 == round) {
                let message = format!("the group `{name}` is a member of itself");
                self.report.push(Diagnostic::error(
                    Rule::InvalidScalingGroup,
                    name.span(),
                    message,
                ));
            }
            self.shared_container(topology, group, &group_of);
        }
    }

    /// Members that are contained in different nodes can only scale together with those.
    fn shared_container(
        &mut self,
        topology: &Topology,
        group: &Group,
        group_of: &FxHashMap<&Name, &Name>,
    ) {
        let outermost = |member: &Name| {
            let hosts =
                std::iter::successors(topology.node_named(member), |it| topology.host_of(*it));
            hosts.take_while(|_| self.budget.spend(1)).last()
        };
        let members: Vec<_> =
            group.members.iter().filter_map(|it| Some((it, outermost(it)?))).collect();
        let is_unsure = |(_, root): &(_, usize)| {
            let is_known = |ty| self.types[ty].complete;
            topology.nodes[*root].template.has_errors
                || topology
                    .relationships_of(*root)
                    .iter()
                    .any(|it| it.hosts || !it.ty.is_some_and(is_known))
        };
        let stray =
            members.iter().find(|(_, root)| !group_of.contains_key(topology.nodes[*root].name()));
        if let Some((member, root)) = stray.filter(|_| !members.iter().any(is_unsure))
            && let Some((other, _)) = members.iter().find(|it| it.1 != *root)
        {
            let root = topology.nodes[*root].name();
            let message = format!(
                "`{member}` is contained in `{root}` and `{other}` is not, so they cannot scale together"
            );
            let error = Diagnostic::error(Rule::InvalidScalingGroup, member.span(), message);
            self.report.push(error.hint(format!("make `{root}` the member in its place")));
        }
    }

    fn group_policy(&mut self, GroupPolicy { policy, triggers, .. }: &'a GroupPolicy) {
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
        self.values().assignments(&owner, policy.properties.iter());
        let this = Entity::Other(ty, &policy.properties);
        policy.properties.iter().for_each(|it| self.unparsed_calls(Some(this), &it.value));
        triggers.iter().for_each(|it| self.policy_trigger(it));
    }

    /// The calls in its parameters are about the event, which only the policy engine knows.
    fn policy_trigger(&mut self, trigger: &PolicyTrigger) {
        let Some(name) = &trigger.type_name else { return };
        let units = self.types.graph().units.iter();
        let declared: Vec<_> =
            units.flat_map(|it| &it.template.declarations.policy_triggers).collect();
        let Some(declaration) =
            declared.iter().find(|it| without_namespace(&it.name) == without_namespace(name))
        else {
            let known = declared.iter().map(|it| it.name.as_str());
            if !self.may_be_imported(name, known.clone()) {
                let message = format!("there is no policy trigger `{name}`");
                self.report.push(self.unknown_name(Rule::UnknownType, name, message, known));
            }
            return;
        };
        let parameters = self.types.properties(&Members::default(), &declaration.inputs, None);
        let mut is_understood = !trigger.has_errors;
        for Assignment { name: given, value } in &trigger.parameters {
            match parameters.get(given) {
                Some(parameter) => self.values().property(given, parameter, value),
                None if declaration.has_errors => {}
                None => {
                    let message = format!("`{name}` has no parameter `{given}`");
                    self.report.push(self.unknown_name(
                        Rule::UnknownProperty,
                        given,
                        message,
                        parameters.names(),
                    ));
                    is_understood = false;
                }
            }
        }
        let is_missing = |it: &Property| {
            it.needs_value() && Assignment::find(&trigger.parameters, it.name()).is_none()
        };
        for parameter in parameters.iter().filter(|it| is_understood && is_missing(it)) {
            let message = format!(
                "the trigger `{}` lacks the required parameter `{}`",
                trigger.name,
                parameter.name()
            );
            self.report.push(Diagnostic::error(
                Rule::MissingProperty,
                trigger.name.span(),
                message,
            ));
        }
    }
}
