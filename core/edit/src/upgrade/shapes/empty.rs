//! Takes out what 1.x reads as absent. In 2.0 null is a value of its own.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_syntax::grammar::PropertyDefinition;
use toscope_syntax::keynames::{Container, DefinitionKind as Kind, Item, NameKind};
use toscope_yaml::Entry;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of};

pub(super) fn run(pass: &Pass, model: &Model) {
    let definitions = model.types.defined().flat_map(|it| &it.1.properties);
    let is_of_null = |it: &&Arc<PropertyDefinition>| it.schema.type_name.as_deref() == Some("null");
    let takes_null: FxHashSet<_> =
        definitions.filter(is_of_null).map(|it| it.name.as_str()).collect();
    for site in &pass.sites {
        let keynames = pass.keynames(site);
        let is_keyname = |it: &Entry| keynames.history(key_of(it)).is_some();
        let is_of_null = site.node.get("type").is_some_and(|it| it.text() == Some("null"));
        pass.remove(site.node, &|it| match key_of(it) {
            _ if !is_keyname(it) => false,
            "node_templates" | "tosca_definitions_version" => false,
            "default" | "value" | "type" if is_of_null => false,
            "constraints" | "filter" | "preconditions"
                if it.value.items().is_some_and(<[_]>::is_empty) =>
            {
                true
            }
            // 3.7.1.1 derives the roots from these.
            "derived_from" => {
                it.value.is_null() || matches!(it.value.text(), Some("None" | "tosca.entity.Root"))
            }
            _ => it.value.is_null(),
        });
        for entry in site.entries().iter().filter(|it| is_keyname(it)) {
            let shape = keynames.shape(key_of(entry), site.in_type);
            let of_members =
                matches!(shape.container, Container::Map(NameKind::Property | NameKind::Attribute));
            if of_members && shape.item == Item::Value {
                pass.remove(&entry.value, &|it| {
                    it.value.is_null() && !takes_null.contains(key_of(it))
                });
            }
        }
        let nothing = || Form::Map(Vec::new());
        match (site.kind, site.node.get("node_templates")) {
            (Kind::Topology, Some(nodes)) if nodes.is_null() => pass.replace(nodes, nothing()),
            (Kind::Topology, None) if site.node.entries().is_some() => {
                pass.add(site.node, None, vec![Pair::new("node_templates", nothing())])
            }
            (Kind::Type(kind), _) if site.node.is_null() && kind != TypeKind::Data => {
                pass.replace(site.node, nothing())
            }
            _ => {}
        }
    }
}
