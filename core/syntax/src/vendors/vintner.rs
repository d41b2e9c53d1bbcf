//! Variability4TOSCA, in which OpenTOSCA Vintner keeps all variants of a topology in one template.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::{Entry, Name, Node};

use super::unfurl;
use crate::dialect::{Dialect, Extension, Tolerance, profile};
use crate::grammar::{
    Assignment, Fields, Reader, RequirementAssignment, RequirementFields, SpecialForms, Template,
    TopologyTemplate,
};
use crate::keynames::Availability::Unlisted;
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{BOOLEAN, TEXT, names};
use crate::keynames::{ALWAYS, DefinitionKind as Kind, Keyname, KeynameChange, NameKind, add, row};

/// Vintner hands the chosen variant to xOpera or to Unfurl, so a template may have Unfurl's forms.
pub static DIALECT: Dialect = Dialect {
    names: &[
        "tosca_variability_1_0",
        "tosca_variability_1_0_rc_1",
        "tosca_variability_1_0_rc_2",
        "tosca_variability_1_0_rc_3",
    ],
    title: "Variability4TOSCA",
    extensions: &[&EXTENSION, &unfurl::EXTENSION],
    extra_profile: profile!["unfurl.yaml", "vintner.yaml"],
    expression_keys: &["eval", "q", "expression", "conditions", "default_alternative"],
    ..unfurl::DIALECT
};

static EXTENSION: Extension = Extension {
    keynames: KEYNAMES,
    tolerates: &[Tolerance::LooseCollections, Tolerance::Alternatives],
    hint_elsewhere: "only Variability4TOSCA has it",
};

const fn switch(name: &'static str, documentation: &'static str) -> Keyname {
    row(name, Unlisted, Absent, BOOLEAN, documentation)
}

/// What any conditional part may have.
#[rustfmt::skip]
const OF_PARTS: &[Keyname] = &[
    row("conditions", ALWAYS, Absent, TEXT, "It is part of a variant only if these hold."),
    row("implies", Unlisted, Absent, TEXT, "What has to hold in a variant that has it."),
    row("implied", Unlisted, Absent, TEXT, "Whether its conditions also force it to be there."),
    row("default_condition_mode", Unlisted, Absent, TEXT, "Which conditions Vintner adds."),
    switch("default_alternative", "With `true`, it is chosen where no namesake is."),
    switch("default_condition", "With `true`, Vintner gives it conditions if it has none."),
    switch("default_consistency_condition", "The same, for those that keep a variant well formed."),
    switch("default_semantic_condition", "The same, for those that drop what is not used."),
    switch("pruning", "With `true`, Vintner adds conditions to its own."),
    switch("consistency_pruning", "The same, for those that keep a variant well formed."),
    switch("semantic_pruning", "The same, for those that drop what is not used."),
];

#[rustfmt::skip]
const KEYNAMES: &[KeynameChange] = &[
    add(&[Kind::Topology], &[
        row("variability", ALWAYS, Absent, TEXT,
            "The inputs, presets, expressions and options that choose a variant."),
    ]),
    add(&[
        Kind::Import, Kind::Parameter, Kind::Node, Kind::RequirementAssignment, Kind::Artifact,
        Kind::Group, Kind::Policy,
    ], OF_PARTS),
    add(&[Kind::Node], &[
        switch("persistent", "With `true`, it is never pruned."),
        switch("anchor", "With `true`, it is never pruned."),
        switch("managed", "With `false`, it needs no deployment technology."),
        row("weight", Unlisted, Absent, TEXT, "What it costs when the smallest variant is sought."),
        row("technology", Unlisted, Absent, TEXT, "The tools that may deploy it."),
    ]),
    add(&[Kind::Group], &[
        row("members", ALWAYS, Absent, names(NameKind::NodeOrGroup),
            "Its nodes, and its relationships as `[node, requirement]`."),
    ]),
];

pub struct VintnerForms;

impl SpecialForms for VintnerForms {
    /// Among several alternatives, the type is not known yet.
    fn listed_types(
        &self,
        reader: &mut Reader,
        entry: &Entry,
        kind: TypeKind,
    ) -> Option<Option<Name>> {
        if entry.key.text() != Some("type") {
            return None;
        }
        let mut all: Vec<_> = reader.list(Some(entry)).into_iter().map(|it| it.name).collect();
        all.iter().for_each(|name| reader.refer(name, kind, true));
        Some(all.pop().filter(|_| all.is_empty()))
    }

    fn extend_requirement_assignment(
        &self,
        _: &mut Reader,
        fields: &RequirementFields,
        assignment: &mut RequirementAssignment,
    ) {
        assignment.is_conditional = has_conditions(&fields.own);
    }

    fn extend_template(&self, _: &mut Reader, fields: &Fields, template: &mut Template) {
        template.is_conditional = has_conditions(fields);
        unwrap_values(fields.get("properties").map(|it| &it.value), &mut template.properties);
    }

    fn extend_topology(
        &self,
        reader: &mut Reader,
        fields: &Fields,
        topology: &mut TopologyTemplate,
    ) {
        let (groups, policies) = (bodies(fields.get("groups")), bodies(fields.get("policies")));
        let mut conditional = Conditional::default();
        for group in &mut topology.groups {
            let Some(body) = groups.get(&group.name.span().start) else { continue };
            unwrap_values(body.get("properties"), &mut group.properties);
            let passes_on = body.get("conditions").is_some()
                && group.type_name.as_deref().is_some_and(|it| it.starts_with("variability."));
            for member in reader.items(body.entry("members").filter(|it| !it.value.is_null())) {
                if let Some([node, requirement]) = member.items() {
                    let pair = node.text().zip(requirement.text());
                    conditional.relationships.extend(pair.filter(|_| passes_on));
                } else {
                    conditional.nodes.extend(member.text().filter(|_| passes_on).map(Into::into));
                    group.members.extend(reader.item_name(member));
                }
            }
        }
        for policy in &mut topology.policies {
            let body = policies.get(&policy.name.span().start);
            unwrap_values(body.and_then(|it| it.get("properties")), &mut policy.properties);
        }
        conditional.mark(&mut topology.nodes);
    }
}

fn has_conditions(fields: &Fields) -> bool {
    fields.added("conditions").is_some()
        || fields.added("default_alternative").is_some_and(|it| it.value.text() == Some("true"))
}

/// The definitions in a map or a list, by where their names start.
fn bodies(section: Option<&Entry>) -> BTreeMap<u32, &Node> {
    let maps = section.map(|it| it.value.items().unwrap_or(std::slice::from_ref(&it.value)));
    let entries = maps.into_iter().flatten().filter_map(Node::entries).flatten();
    entries.map(|it| (it.key.span().start, &it.value)).collect()
}

/// In a list, a value may stand under `value`. With conditions beside it, it stays an expression.
fn unwrap_values(section: Option<&Node>, properties: &mut [Assignment]) {
    let is_list = section.is_some_and(|it| it.items().is_some());
    for Assignment { value, .. } in properties.iter_mut().filter(|_| is_list) {
        let is_certain = DIALECT.expression_keys.iter().all(|key| value.get(key).is_none());
        if let Some(inner) = value.get("value").filter(|_| is_certain).cloned() {
            *value = inner;
        }
    }
}

/// The parts that have conditions from a group.
#[derive(Default)]
struct Conditional<'n> {
    nodes: BTreeSet<String>,
    /// Each by its source, and the name or the position of its requirement.
    relationships: BTreeSet<(&'n str, &'n str)>,
}

impl Conditional<'_> {
    /// A relationship also depends on its target being there, and a node has one host at a time.
    fn mark(mut self, nodes: &mut [Arc<Template>]) {
        let own = nodes.iter().filter(|it| it.is_conditional);
        self.nodes.extend(own.map(|it| it.name.as_str().into()));
        for node in nodes.iter_mut().filter_map(Arc::get_mut) {
            node.is_conditional = self.nodes.contains(node.name.as_str());
            let hosts = node.requirements.iter().filter(|it| it.name.as_str() == "host").count();
            for (position, it) in node.requirements.iter_mut().enumerate() {
                let is_member = |key: &str| self.relationships.contains(&(&node.name, key));
                it.is_conditional |= is_member(&it.name)
                    || is_member(&position.to_string())
                    || it.node.as_deref().is_some_and(|target| self.nodes.contains(target))
                    || hosts > 1 && it.name.as_str() == "host";
            }
        }
    }
}
