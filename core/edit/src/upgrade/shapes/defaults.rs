//! Keeps the defaults: those of normative types that have changed, and those that would be fixed.

use toscope_base::TypeKind;
use toscope_model::types::Property;
use toscope_syntax::grammar::{Assignment, PropertyDefinition};
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of};

/// Writes into a node template what it took from a normative type.
pub(super) fn run(pass: &Pass, model: &Model) {
    let (types, nodes) = (model.types, model.topology.iter().flat_map(|it| &it.nodes));
    let is_built_in = |it: &Property| it.owner.is_some_and(|it| model.is_normative(it));
    for node in nodes.filter(|it| !it.template.is_abstract() && it.template.copy.is_none()) {
        let new = model.normative_base(node.ty);
        let Some((new, site)) =
            new.filter(|it| it.kind() == TypeKind::Node).zip(pass.site_of(node.name()))
        else {
            continue;
        };
        let (own, mut pairs) = (&types[node.ty].properties, Vec::new());
        let is_unassigned =
            |name: &str| Assignment::find(&node.template.properties, name).is_none();
        for property in new.properties.iter().filter(|it| is_unassigned(it.name())) {
            let name = property.name();
            match own.get(name) {
                Some(old) if is_built_in(old) => {
                    let preset = old.preset.as_ref().filter(|it| {
                        types.graph().unit(it.span().file).is_some_and(|it| it.is_built_in())
                    });
                    let differs = preset.filter(|it| {
                        it.text() != property.preset.as_ref().and_then(|it| it.text())
                    });
                    pairs.extend(differs.map(|it| Pair::new(name, Form::copy_of(it))));
                }
                // Since 1.2, storage has to have a name.
                None if property.needs_value() && name.as_str() == "name" => {
                    pairs.push(Pair::new(name, Form::text(node.name())));
                    let problem = format!(
                        "`{}` needs a `name` in {}, and has been given that of its template",
                        new.name(),
                        pass.target.title
                    );
                    pass.note(
                        node.name().span(),
                        problem,
                        "check that the name suits your provider",
                    );
                }
                _ => {}
            }
        }
        pass.add_under(site.node, ("properties", site.entry("type")), pairs);
    }
}

/// Takes out an assignment that repeats what the target has fixed, such as `secure` of an
/// `Endpoint.Admin`. It may not be assigned there.
pub(super) fn of_fixed(pass: &Pass, model: &Model) {
    for node in model.topology.iter().flat_map(|it| &it.nodes) {
        for own in &node.template.capabilities {
            let capability = model.types[node.ty].capabilities.get(&own.name);
            let new = capability.and_then(|it| model.normative_base(it.ty));
            let values = pass.site_of(&own.name).and_then(|it| it.node.get("properties"));
            let Some((new, values)) = new.zip(values) else { continue };
            pass.remove(values, &|entry| {
                let fixed = new.properties.get(key_of(entry)).filter(|it| it.fixed);
                let fixed = fixed.and_then(|it| it.preset.as_ref()?.text());
                fixed.zip(entry.value.text()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            });
        }
    }
}

/// Alien4Cloud defines an attribute by its value alone, which is text.
pub(super) fn of_attributes(pass: &Pass, model: &Model) {
    for (id, definition) in model.own_types() {
        for attribute in definition.attributes.iter().filter(|it| it.bare) {
            let is_new = model.types[id].properties.get(&attribute.name).is_none()
                && model
                    .parent(id)
                    .is_none_or(|it| it.complete && it.attributes.get(&attribute.name).is_none());
            if let Some(value) = attribute.value.as_ref().filter(|it| is_new && !it.is_null()) {
                let pairs = vec![
                    Pair::new("type", Form::text("string")),
                    Pair::new("default", Form::kept(value)),
                ];
                pass.wrap(value, Form::Map(pairs));
            }
        }
    }
}

/// Before 1.3, the value that a type gives to a property is a default. Since then it is fixed.
pub(super) fn of_definitions(pass: &Pass, model: &Model) {
    for (_, definition) in model.own_types().filter(|_| !pass.dialect.refines) {
        let of_capabilities = definition.capabilities.iter().flat_map(|it| &it.properties);
        definition.properties.iter().chain(of_capabilities).for_each(|it| as_default(pass, it));
    }
}

pub(super) fn as_default(pass: &Pass, definition: &PropertyDefinition) {
    match (&definition.value, pass.site_of(&definition.name).and_then(|it| it.entry("value"))) {
        (Some(value), _) if definition.bare && !value.is_null() => {
            pass.wrap(value, Form::entry("default", Form::kept(value)))
        }
        (_, Some(entry)) if !pass.dialect.refines && definition.default.is_none() => {
            pass.respell(&entry.key, "default")
        }
        _ => {}
    }
}
