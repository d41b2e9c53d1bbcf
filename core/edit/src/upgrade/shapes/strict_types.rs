//! What 2.0 asks of a type, and 1.x lets pass.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::source::Span;
use toscope_model::topology::named_type;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::{Context, Model};
use crate::upgrade::pass::Pass;

/// A data type has a parent or a property (2.0, Data Type). `map` would not do for a parent, since
/// the types that derive from this one could then have no properties.
pub(super) fn without_members(pass: &Pass, model: &Model) {
    for (id, definition) in model.own_types().filter(|it| it.1.kind == TypeKind::Data) {
        let (body, ty) = (&definition.body, &model.types[id]);
        match body.get("properties") {
            Some(empty) if definition.properties.is_empty() && empty.entries().is_some() => {
                pass.remove_key(body, "properties")
            }
            None if body.get("derived_from").is_none() && ty.primitive.is_none() => {
                let placeholder = vec![
                    Pair::new("type", Form::text("string")),
                    Pair::new(
                        "description",
                        Form::text("A data type needs at least one property."),
                    ),
                    Pair::new("required", Form::Plain("false".into())),
                ];
                let properties = Form::entry("unused", Form::Map(placeholder));
                pass.add(body, None, vec![Pair::new("properties", properties)]);
            }
            _ => {}
        }
    }
}

/// The required properties of artifact types that an artifact does without, by the places of their
/// names. Before 1.3 an artifact had no place for values, and tools still do not ask for them.
pub(super) fn unassigned_in_artifacts(context: &Context) -> FxHashSet<Span> {
    let (types, mut places) = (&context.analysis.types, FxHashSet::default());
    for model in context.models() {
        let of_types = model.unit.template.types.iter().flat_map(|it| &it.artifacts);
        let of_nodes =
            model.topology.iter().flat_map(|it| &it.nodes).flat_map(|it| &it.template.artifacts);
        for artifact in of_types.chain(of_nodes).filter(|it| it.properties.is_empty()) {
            let ty = &types[named_type(types, TypeKind::Artifact, artifact.type_name.as_ref())];
            let missing = ty.properties.iter().filter(|it| it.needs_value());
            places.extend(missing.map(|it| it.name().span()));
        }
    }
    places
}

pub(super) fn of_artifacts(pass: &Pass, model: &Model, unassigned: &FxHashSet<Span>) {
    let properties = model.unit.template.types.iter().flat_map(|it| &it.properties);
    for property in properties.filter(|it| unassigned.contains(&it.name.span())) {
        let (Some(site), no) = (pass.site_of(&property.name), Form::Plain("false".into())) else {
            continue;
        };
        match site.entry("required") {
            Some(required) => pass.wrap(&required.value, no),
            None => pass.add(site.node, site.entry("type"), vec![Pair::new("required", no)]),
        }
        let problem = format!(
            "an artifact has no value for `{}`, so that is no longer required",
            property.name
        );
        pass.note(
            property.name.span(),
            problem,
            "give the value in each artifact, if it should be required",
        );
    }
}
