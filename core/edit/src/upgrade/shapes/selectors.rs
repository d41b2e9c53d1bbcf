//! Brings node filters and triggers into the one form that the stage of clauses reads.

use toscope_base::TypeKind;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::Name;
use toscope_yaml::patch::reshape::Form;

use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;

/// A path names a capability, where a filter may name its type.
pub(super) fn filters(pass: &Pass, model: &Model) {
    let types = model.types;
    for site in pass.sites_of(Kind::NodeFilter) {
        if let Some(inner) = site.node.only_entry().and(site.node.get("node_filter")) {
            pass.replace(site.node, Form::kept(inner));
        }
    }
    let mut names = rustc_hash::FxHashMap::default();
    for name in pass.sites_of(Kind::CapabilityFilter).filter_map(|it| Name::of(it.key?)) {
        let is_name = model.context.capability_names.contains(name.as_str());
        let Some(ty) = types.lookup(TypeKind::Capability, &name).filter(|_| !is_name) else {
            continue;
        };
        // Only where all node types agree on what to call it.
        let called = names.entry(ty).or_insert_with(|| {
            let all = types
                .graph()
                .units
                .iter()
                .flat_map(|it| &it.template.types)
                .flat_map(|it| &it.capabilities);
            let is_of_type = |name: &Name| {
                types.lookup(TypeKind::Capability, name).is_some_and(|it| types.derives(it, ty))
            };
            let mut called =
                all.filter(|it| it.type_name.as_ref().is_some_and(is_of_type)).map(|it| &it.name);
            called.next().filter(|first| called.all(|it| it == *first))
        });
        called.inspect(|it| pass.respell(name.node(), it));
    }
}

pub(super) fn triggers(pass: &Pass) {
    for site in pass.sites_of(Kind::Trigger) {
        if let Some(event) = site.entry("event_type").filter(|_| site.node.get("event").is_none()) {
            pass.respell(&event.key, "event");
        }
        // The grammar of 1.1 and 1.2 has `type` under it.
        if let Some(event) = site.entry("event").filter(|it| it.value.only_entry().is_some()) {
            event.value.get("type").inspect(|it| pass.replace(&event.value, Form::kept(it)));
        }
        let condition = site.entry("condition").filter(|it| it.value.only_entry().is_some());
        if let Some(long) = condition.filter(|_| pass.target.has_expressions()) {
            long.value
                .get("constraint")
                .filter(|it| it.scalar().is_none())
                .inspect(|it| pass.replace(&long.value, Form::kept(it)));
        }
    }
}

/// A target filter that names the only target of its policy says nothing new.
pub(super) fn target_filters(pass: &Pass) {
    for site in pass.sites_of(Kind::Trigger) {
        let filter = site.node.get("target_filter").filter(|it| it.only_entry().is_some());
        let targets = pass.parent(site).and_then(|it| it.node.get("targets")?.items());
        if let (Some(node), Some([target])) = (filter.and_then(|it| it.get("node")), targets)
            && node.text() == target.text()
        {
            pass.remove_key(site.node, "target_filter");
        }
    }
}
