//! Goes through a value by its schema.

use toscope_model::topology::{Entity, Scope};
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::grammar::{Call, escape};
use toscope_yaml::patch::reshape::Form;
use toscope_yaml::{Entry, Node};

use super::literals::literal;
use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of};

/// How many templates are asked what a path in their type means.
const MAX_INSTANCES: usize = 16;

/// What `SELF` means.
pub(super) type This<'a> = Option<Entity<'a>>;

pub(super) struct Values<'a> {
    pub pass: &'a Pass<'a>,
    pub model: &'a Model<'a>,
    pub has_copies: bool,
}

impl<'a> Values<'a> {
    pub fn new(pass: &'a Pass<'a>, model: &'a Model<'a>) -> Self {
        let mut nodes = model.topology.iter().flat_map(|it| &it.nodes);
        Self { pass, model, has_copies: nodes.any(|it| it.template.copy.is_some()) }
    }

    /// For a call in a type, its scope in some of the nodes or relationships of that type.
    pub fn instances(&self, this: This<'a>) -> Vec<Scope<'a>> {
        let (types, context) = (self.model.types, self.model.context);
        let topology = &context.analysis.topology;
        let Some(Entity::AnyOf(ty)) = this else { return Vec::new() };
        if !context.budget.spend(topology.nodes.len() + topology.relationships.len()) {
            return Vec::new();
        }
        let scope = Scope { types, topology: Some(topology), this };
        let all = (0..topology.nodes.len())
            .map(Entity::Node)
            .chain(topology.relationships.iter().map(Entity::Relationship));
        let of_type = all.filter(|it| types.derives(scope.type_of(*it), ty));
        of_type.take(MAX_INSTANCES).map(|it| Scope { this: Some(it), ..scope }).collect()
    }

    pub fn scope(&self, this: This<'a>) -> Scope<'a> {
        let in_type = matches!(this, Some(Entity::AnyOf(_) | Entity::Requirement(..)));
        Scope { types: self.model.types, topology: self.model.topology.filter(|_| !in_type), this }
    }

    pub fn value(&self, this: This<'a>, node: &'a Node, schema: Option<&Schema>) {
        let (pass, types) = (self.pass, self.model.types);
        let primitive = schema.and_then(|it| types.primitive(it));
        // A map that its type describes is data, whatever its one key is called.
        let is_field = |it: &Entry| {
            schema
                .and_then(|it| it.ty)
                .is_some_and(|ty| types[ty].properties.get(key_of(it)).is_some())
        };
        if node.span().file != pass.file.id() {
            return;
        } else if let Some(call) =
            Call::of(node, pass.dialect).filter(|_| !node.only_entry().is_some_and(is_field))
        {
            let name =
                self.template_name(this, call).map(|it| Form::text(&escape(it, pass.target)));
            return match name.or_else(|| self.node_names(this, call, schema)) {
                Some(result) => {
                    pass.restating(|| pass.claim_change(node, pass.shape.replace(node, &result)))
                }
                None => self.call(this, call),
            };
        } else if node.scalar().is_some() {
            return literal(pass, node, primitive);
        }
        for item in node.items().unwrap_or_default() {
            self.value(this, item, schema.and_then(|it| types.entry_schema(it)));
        }
        for entry in node.entries().unwrap_or_default() {
            let keys =
                schema.and_then(|it| types.key_schema(it)).and_then(|it| types.primitive(it));
            literal(
                pass,
                &entry.key,
                keys.or(primitive.filter(|it| *it == Primitive::Map).map(|_| Primitive::String)),
            );
            if entry.key.scalar().is_none() {
                self.value(this, &entry.key, None);
            }
            self.value(
                this,
                &entry.value,
                schema.and_then(|it| types.part_schema(it, key_of(entry))),
            );
        }
    }
}
