//! Calls that name an input, an operation or the value under test, and steps into a value.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Call, Function, PathStart};
use toscope_yaml::{Name, Node};

use crate::rules::context::Context;

impl Context<'_> {
    /// Checks the arguments of `get_input`, and returns the schema of what they lead to.
    pub(super) fn input(&mut self, arguments: &[Node]) -> Option<Schema> {
        // A type does not know the inputs of the topologies that use it.
        let (topology, name) = self.topology.zip(Name::of(&arguments[0]))?;
        let local = self.workflow_inputs.clone();
        match local.get(&name).or_else(|| topology.inputs.get(&name)) {
            Some(input) => {
                let before = self.report.len();
                let schema = self.value_path(&name, &input.schema, &arguments[1..]);
                if let Some(step) = arguments.get(1).filter(|_| self.report.len() == before)
                    && !self.dialect.has_input_paths()
                {
                    self.later_form(step, "a path in `get_input`", "1.1");
                }
                schema
            }
            None if topology.template.has_errors => None,
            None => {
                let known = local.names().chain(topology.inputs.names());
                let error = self
                    .unknown_name(
                        Rule::UnknownInput,
                        &name,
                        format!("there is no input `{name}`"),
                        known,
                    )
                    .at_most(self.dialect.unknown_input);
                self.report.push(if error.fixes.is_empty() {
                    error.hint("declare it under `inputs`")
                } else {
                    error
                });
                None
            }
        }
    }

    /// For a form that has one meaning, and that tools wrote before the standard had it.
    fn later_form(&mut self, place: &Node, what: &str, since: &str) {
        let message = format!("{} does not have {what}", self.dialect.title);
        let warning = Diagnostic::warning(Rule::NonstandardForm, place.span(), message);
        self.report.push(warning.hint(format!("it came with TOSCA {since}")));
    }

    /// Follows the steps of a path into a value of this schema, and returns the schema that they
    /// reach.
    pub(super) fn value_path(
        &mut self,
        name: &str,
        schema: &Schema,
        path: &[Node],
    ) -> Option<Schema> {
        let (types, mut name, mut schema, mut in_list) = (self.types, name, schema, false);
        for node in path {
            let id = schema.ty?;
            let ty = &types[id];
            let is_collection = matches!(ty.primitive, Some(Primitive::Map | Primitive::List));
            if Call::of(node, self.dialect).is_some() {
                schema = types.entry_schema(schema).filter(|_| is_collection)?;
                continue;
            }
            let step = Name::of(node)?;
            // 1.3, section 2.20.2: which of the nodes of one template this is.
            let is_keyword = self.dialect.index_keywords.contains(&step.as_str());
            let is_index = is_keyword || step.parse::<u64>().is_ok();
            if is_keyword
                && ty.primitive == Some(Primitive::List)
                && !self.dialect.has_index_keyword()
            {
                self.later_form(node, "the keyword `INDEX`", "1.3");
            }
            schema = match ty.primitive {
                // SDC may declare a list of values with the type of one.
                None if is_keyword
                    && ty.properties.get(&step).is_none()
                    && self.dialect.tolerates(Tolerance::ExportHabits) =>
                {
                    continue;
                }
                Some(Primitive::Map) => types.entry_schema(schema)?,
                Some(Primitive::List | Primitive::Range) if is_index => {
                    types.entry_schema(schema)?
                }
                Some(primitive) => {
                    let name = excerpt(name, 120);
                    let name =
                        if in_list { format!("an entry of `{name}`") } else { format!("`{name}`") };
                    let message = match primitive {
                        Primitive::List | Primitive::Range => {
                            format!("{name} is a list, so `{step}` has to be an index from 0")
                        }
                        _ => {
                            format!("{name} is of type `{}`, which has no part `{step}`", ty.name())
                        }
                    };
                    self.report.push(Diagnostic::error(
                        Rule::InvalidArguments,
                        step.span(),
                        message,
                    ));
                    return None;
                }
                None if ty.properties.is_empty() => return None,
                None => ty.properties.get(&step).map(|field| &field.schema).or_else(|| {
                    self.unknown_member(
                        Rule::UnknownProperty,
                        "property",
                        id,
                        &step,
                        ty.properties.names(),
                    );
                    None
                })?,
            };
            in_list = is_index && ty.primitive == Some(Primitive::List);
            if !in_list {
                name = node.text()?;
            }
        }
        Some(schema.clone())
    }

    pub(super) fn value_call(&mut self, call: Call) -> Option<Schema> {
        let Some(schema_of_value) = self.schema_of_value.clone() else {
            let message = "`$value` means nothing outside a validation clause";
            self.report.push(Diagnostic::error(Rule::InvalidArguments, call.key.span(), message));
            return None;
        };
        self.value_path("$value", &schema_of_value, call.arguments())
    }

    pub(super) fn index_call(&mut self, this: Option<Entity>, call: Call) -> Option<Schema> {
        let ty = this.map(|this| self.scope(None).type_of(this));
        let kind = ty.filter(|ty| *ty != TypeId::UNKNOWN).map(|ty| self.types[ty].kind());
        let outside = match (call.function, kind) {
            (Function::NodeIndex, Some(TypeKind::Group | TypeKind::Policy)) => Some("a node"),
            (Function::NodeIndex, _) => this.is_none().then_some("a node"),
            (_, Some(kind)) if kind != TypeKind::Relationship => Some("a relationship"),
            _ => this.is_none().then_some("a relationship"),
        };
        if let Some(outside) = outside {
            let message = format!("`{}` means nothing outside {outside}", call.name());
            self.report.push(Diagnostic::error(Rule::InvalidArguments, call.key.span(), message));
        }
        Some(Primitive::Integer.schema())
    }

    /// Checks the arguments of `get_operation_output`.
    pub(super) fn operation_output(&mut self, this: Option<Entity>, arguments: &[Node]) {
        let start = PathStart::of(&arguments[0], self.dialect);
        let Some(entity) = self.scope(this).start(start) else {
            return self.unknown_entity(this, &arguments[0]);
        };
        let (PathStart::This | PathStart::Named(_), Entity::Node(node), Some(topology), Some(name)) =
            (start, entity, self.topology, Name::of(&arguments[1]))
        else {
            return;
        };
        let (template, id) = (&topology.nodes[node].template, topology.nodes[node].ty);
        let interfaces = self.types.interfaces(&self.types[id].interfaces, &template.interfaces);
        let of_relationships = || {
            let root = self.types.built_in(TypeKind::Relationship, "Root");
            root.is_some_and(|it| {
                self.types.find_interface(&self.types[it].interfaces, &name).is_some()
            })
        };
        match (self.types.find_interface(&interfaces, &name), Name::of(&arguments[2])) {
            (None, _) if self.dialect.tolerates(Tolerance::ExtendedPaths) && of_relationships() => {
            }
            (None, _) => {
                let known = interfaces.names();
                self.unknown_member(Rule::UnknownInterface, "interface", id, &name, known);
            }
            (Some(it), Some(operation)) if it.operations.get(&operation).is_none() => {
                let known = it.operations.names();
                self.unknown_member(Rule::UnknownOperation, "operation", it.ty, &operation, known);
            }
            _ => {}
        }
    }
}
