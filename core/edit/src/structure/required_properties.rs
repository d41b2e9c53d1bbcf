//! The values that a new node or relationship needs, and the given ones as they are to be written.

use serde::{Deserialize, Serialize};
use toscope_base::diagnostic::excerpt;
use toscope_model::types::{Members, Primitive, Property, TypeId, Types, short_name};
use toscope_model::value::describe_constraint;
use toscope_syntax::grammar::Operator;
use toscope_yaml::patch::Value;

use super::change::Answer;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::typed_value;

/// A property that is required and has no default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequiredProperty {
    /// The node's capability that has the property, if it is not the node's own.
    pub capability: Option<String>,
    pub property: String,
    pub type_name: Option<String>,
    pub description: Option<String>,
    /// Each in words, such as `at least 1`.
    pub constraints: Vec<String>,
    /// The values that it allows, if they can be listed.
    pub choices: Vec<String>,
    /// Whether it is a password or the like.
    pub is_secret: bool,
}

/// For a node of type `ty`: its own properties, then those of its capabilities.
pub(super) fn of_node(types: &Types, ty: TypeId) -> Vec<RequiredProperty> {
    let mut all = of(types, &types[ty].properties);
    for capability in types[ty].capabilities.iter() {
        let name = Some(capability.name.as_str().to_owned());
        let required_properties = of(types, &capability.properties).into_iter();
        all.extend(
            required_properties
                .map(|required| RequiredProperty { capability: name.clone(), ..required }),
        );
    }
    all
}

pub(super) fn of(types: &Types, properties: &Members<Property>) -> Vec<RequiredProperty> {
    let required = |property: &Property| {
        let type_name = property.schema.ty.map(|ty| &types[ty]).map(|ty| match ty.definition {
            Some(_) => short_name(ty.name()),
            None => ty.name(),
        });
        RequiredProperty {
            capability: None,
            property: property.name().as_str().into(),
            type_name: type_name.filter(|name| !name.is_empty()).map(Into::into),
            description: property.description.as_deref().map(|it| it.trim().into()),
            constraints: types.constraints(&property.schema).map(describe_constraint).collect(),
            choices: choices(types, property),
            is_secret: toscope_model::value::is_secret(property.name()),
        }
    };
    properties.iter().filter(|it| it.needs_value()).map(|it| required(it)).collect()
}

fn choices(types: &Types, property: &Property) -> Vec<String> {
    if types.primitive(&property.schema) == Some(Primitive::Boolean) {
        return vec!["true".into(), "false".into()];
    }
    let mut constraints = types.constraints(&property.schema).filter_map(|it| it.plain());
    let listed = constraints.find(|(operator, _)| *operator == Operator::ValidValues);
    let items = listed.and_then(|(_, operand)| operand.items()).unwrap_or_default();
    items.iter().filter_map(|item| item.text()).map(Into::into).collect()
}

/// The `properties` that `answers` come to, for something of type `ty`. `None` without answers.
pub(super) fn properties<'a>(
    editor: Editor,
    (ty, definitions): (TypeId, &Members<Property>),
    answers: impl Iterator<Item = &'a Answer>,
) -> Result<Option<Value>, Refusal> {
    let (types, dialect) = (editor.types, editor.topology.dialect);
    let mut entries: Vec<(&str, Value)> = Vec::new();
    for Answer { property, value, .. } in answers {
        let definition = definitions.get(property);
        if definition.is_none() && types[ty].complete {
            let lack = format!("`{}` has no property", excerpt(types[ty].name(), 120));
            return Err(Refusal::unknown(&lack, property, definitions.names()));
        }
        let holds_text = definition.and_then(|it| types.primitive(&it.schema)).is_some_and(|it| {
            it == Primitive::String || it.is_written_as_string() && dialect.has_exact_types()
        });
        let value = typed_value::value(value, holds_text, dialect).map_err(|refusal| Refusal {
            message: format!("`{}`: {}", excerpt(property, 120), refusal.message),
            ..refusal
        })?;
        entries.retain(|(earlier, _)| earlier != property);
        entries.push((property, value));
    }
    Ok((!entries.is_empty()).then(|| Value::map(entries)))
}
