//! The properties of a type in a Cloudify blueprint, where a definition replaces the inherited one.

use std::sync::Arc;

use toscope_syntax::grammar::{Call, PropertyDefinition};
use toscope_yaml::Node;

use super::{Property, Schema, TypeId, Types};

impl Types {
    /// The type of `schema`, if a file defines it.
    pub fn data_type(&self, schema: &Schema) -> Option<TypeId> {
        schema.ty.filter(|ty| self[*ty].definition.is_some())
    }

    pub(super) fn blueprint_property(
        &self,
        base: Option<&Property>,
        definition: &Arc<PropertyDefinition>,
        owner: Option<TypeId>,
    ) -> Property {
        let schema = self.schema(None, &definition.schema);
        let mut preset = definition.value.clone().or_else(|| definition.default.clone());
        // A property of a data type always has a default: what its parent and its fields give.
        if owner.is_some() && self.data_type(&schema).is_some() {
            let is_data = |it: &Node| Call::of(it, self.graph().dialect_at(it)).is_none();
            let inherited =
                base.filter(|it| it.schema.ty == schema.ty).and_then(|it| it.preset.as_ref());
            preset = Some(match (preset.filter(|it| !it.is_null()), inherited) {
                (Some(own), Some(inherited)) if is_data(&own) && is_data(inherited) => {
                    own.overlaid_on(inherited)
                }
                (Some(own), _) => own,
                (None, Some(inherited)) => inherited.clone(),
                (None, None) => Node::map(definition.name.span(), [].into()),
            });
        }
        let is_understood = !definition.has_errors && schema.ty != Some(TypeId::UNKNOWN);
        Property {
            definition: definition.clone(),
            owner: base.map_or(owner, |base| base.owner),
            schema,
            description: definition.description.clone().or_else(|| base?.description.clone()),
            required: is_understood && definition.required.as_ref().is_none_or(|it| it.0),
            preset,
            fixed: false,
            mapped: false,
        }
    }
}
