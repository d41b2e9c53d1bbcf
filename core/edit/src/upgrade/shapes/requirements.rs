//! Spells out in a requirement definition what its dialect implies.

use toscope_base::TypeKind;
use toscope_model::types::{Requirement, TypeId};
use toscope_syntax::grammar::RequirementDefinition;
use toscope_yaml::Entry;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of, written_entries};
use crate::upgrade::sites::Site;

pub(super) fn run(pass: &Pass, model: &Model) {
    let types = model.types;
    let root = types.built_in(TypeKind::Relationship, "tosca.relationships.Root");
    let mut relationships = types.defined().filter(|it| it.1.kind == TypeKind::Relationship);
    let root = root.filter(|&root| {
        model.is_normative(root) && relationships.all(|it| types.may_derive(it.0, root))
    });
    for (id, owner) in model.own_types() {
        for definition in &owner.requirements {
            let (Some(site), Some(requirement)) =
                (pass.site_of(&definition.name), types[id].requirements.get(&definition.name))
            else {
                continue;
            };
            let is_new = model
                .parent(id)
                .is_none_or(|it| it.complete && it.requirements.get(&definition.name).is_none());
            // The Simple Profile for 2.0 no longer limits what that of 1.x limits to one.
            let inherited = model.parent(id).and_then(|it| it.requirements.get(&definition.name));
            let home = inherited.and_then(|it| types.graph().unit(it.name.span().file));
            let refines_normative = home.is_some_and(|it| it.is_built_in());
            let is_draft =
                |it: &Entry| matches!(key_of(it), "type" | "lower_bound" | "upper_bound");
            let is_for_node = definition.node_or_capability.as_ref().is_some_and(|it| {
                types.lookup(TypeKind::Capability, it).is_none()
                    && types.lookup(TypeKind::Node, it).is_some()
            });
            if is_for_node || !site.siblings().is_empty() || site.entries().iter().any(is_draft) {
                standard_form(pass, model, site, (definition, requirement), is_for_node);
            } else if (is_new || refines_normative) && pass.target.counts_relationships() {
                add(pass, site, implied(model, definition, requirement, root));
            }
        }
    }
}

/// 2.0 asks for a `relationship`, and allows any number of them where 1.x allows just one.
fn implied(
    model: &Model,
    definition: &RequirementDefinition,
    requirement: &Requirement,
    root: Option<TypeId>,
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    // A requirement called `host` that has no type of relationship hosts in both versions.
    if let Some(root) =
        root.filter(|_| requirement.relationship.is_none() && definition.name.as_str() != "host")
    {
        pairs.push(Pair::new("relationship", Form::text(model.types[root].name())));
    }
    if requirement.occurrences.is_none() {
        pairs.push(occurrences(1, Some(1)));
    }
    pairs
}

fn add(pass: &Pass, site: &Site, mut pairs: Vec<Pair>) {
    pairs.retain(|it| !matches!(it, Pair::New(Form::Text(key), _) if site.node.get(key).is_some()));
    if site.node.is_string() && !pairs.is_empty() {
        pairs.insert(0, Pair::new("capability", Form::kept(site.node)));
        pass.wrap(site.node, Form::Map(pairs));
    } else if site.entry("relationship_type").is_none() {
        pass.add(site.node, None, pairs);
    }
}

/// The drafts name a node type or a capability type without saying which, and have keynames beside
/// the name.
fn standard_form(
    pass: &Pass,
    model: &Model,
    site: &Site,
    (definition, requirement): (&RequirementDefinition, &Requirement),
    is_for_node: bool,
) {
    let (Some(item), Some(key), Some(named)) =
        (site.item, site.key, &definition.node_or_capability)
    else {
        return;
    };
    let body: Vec<_> = written_entries(site.node).iter().chain(site.siblings()).collect();
    let has =
        |keyname| body.iter().any(|it| key_of(it) == keyname && !it.value.is_same(named.node()));
    let mut pairs = Vec::new();
    if is_for_node {
        let written =
            body.iter().find(|it| key_of(it) == "capability").and_then(|it| it.value.text());
        pairs.push(Pair::new("capability", Form::text(capability_of(model, requirement, written))));
        pairs.extend((!has("node")).then(|| Pair::new("node", Form::kept(named.node()))));
    } else {
        pairs.push(Pair::new("capability", Form::kept(named.node())));
    }
    for entry in &body {
        match key_of(entry) {
            _ if entry.value.is_same(named.node()) => {}
            "lower_bound" | "upper_bound" => {}
            "type" if !has("relationship") && !has("relationship_type") => {
                pairs.push(Pair::new("relationship", Form::kept(&entry.value)))
            }
            "type" => return,
            "capability" if is_for_node => {}
            "capability" => pairs.push(Pair::new("capability_name", Form::kept(&entry.value))),
            _ => pairs.push(Pair::Kept((*entry).clone())),
        }
    }
    pairs.extend(
        definition
            .occurrences
            .filter(|_| !has("occurrences"))
            .map(|it| occurrences(it.min, it.max)),
    );
    pass.replace(item, Form::Map(vec![Pair::New(Form::kept(key), Form::Map(pairs))]));
}

/// The type of the capability that a requirement for a type of node ends at.
fn capability_of<'a>(
    model: &Model<'a>,
    requirement: &Requirement,
    written: Option<&str>,
) -> &'a str {
    let types = model.types;
    let offered = &types[requirement.node.unwrap_or(TypeId::UNKNOWN)].capabilities;
    let valid = requirement
        .relationship
        .and_then(|it| types[it].valid_types.as_deref())
        .unwrap_or_default();
    let named = written.and_then(|name| {
        offered.iter().find(|it| it.name.as_str() == name || types[it.ty].name() == name)
    });
    let fitting = || offered.iter().find(|it| valid.iter().any(|&ty| types.derives(it.ty, ty)));
    let found = named.or_else(|| offered.get(&requirement.name)).or_else(fitting);
    found.map_or("tosca.capabilities.Node", |it| types[it.ty].name())
}

fn occurrences(min: u64, max: Option<u64>) -> Pair {
    let max = max.map_or(Form::text("UNBOUNDED"), |it| Form::Plain(it.to_string()));
    Pair::new("occurrences", Form::Row(vec![Form::Plain(min.to_string()), max]))
}
