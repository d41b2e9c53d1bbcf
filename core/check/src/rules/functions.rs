//! Calls of intrinsic functions: their arguments, and what those refer to (1.3, section 4).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, excerpt};
use toscope_model::topology::{Entity, Lookup, PathEnd};
use toscope_model::types::{Primitive, Schema, TypeId};
use toscope_model::value::ValueLabel;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node, ScalarType, Suggest};

use super::context::Context;

impl<'a> Context<'a> {
    /// Checks every call in `node`, however deep. `this` is what `SELF` means there.
    pub(super) fn calls(&mut self, this: Option<Entity<'a>>, node: &'a Node) {
        self.calls_for(this, None, node);
    }

    /// The same for a value that has to fit a schema, where the dialect gives calls a type.
    pub(super) fn calls_for(
        &mut self,
        this: Option<Entity<'a>>,
        wanted: Option<(ValueLabel, &Schema)>,
        node: &'a Node,
    ) {
        if self.dialect.has_expressions() {
            self.expression(this, wanted, node);
            return;
        } else if node.scalar().is_some() {
            return;
        }
        if let Some(call) = Call::of(node, self.dialect) {
            self.call(this, call);
        } else if let Some((name, meant)) = Call::misspelt(node, self.dialect) {
            let error = Diagnostic::error(
                Rule::UnknownFunction,
                name.span(),
                format!("there is no function `{name}`"),
            );
            let error = error.suggest(&name, meant);
            self.report.push(if name.starts_with('$') {
                error.hint("the `$` came with TOSCA 2.0")
            } else {
                error
            });
        }
        let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
        node.items()
            .unwrap_or_default()
            .iter()
            .chain(values)
            .for_each(|inner| self.calls(this, inner));
    }

    fn call(&mut self, this: Option<Entity<'a>>, call: Call<'a>) {
        let (name, arguments) = (call.name(), call.arguments());
        if !self.dialect.has_function(call.function) {
            let message = format!("{} has no function `{name}`", self.dialect.title);
            let warning = Diagnostic::warning(Rule::LaterKeyname, call.key.span(), message);
            self.report
                .push(warning.hint(format!("it came with {}", call.function.since().title())));
        }
        let nested_inputs = self.dialect.has_input_paths();
        let (counts, signature) = match call.function {
            Function::GetInput if nested_inputs => {
                (1..=usize::MAX, "the name of an input, or a list that starts with one")
            }
            Function::GetInput => (1..=1, "the name of one input"),
            Function::GetProperty => (2..=usize::MAX, "a list such as `[SELF, property]`"),
            Function::GetAttribute => (2..=usize::MAX, "a list such as `[SELF, attribute]`"),
            Function::GetOperationOutput => {
                (4..=4, "a list such as `[SELF, interface, operation, output]`")
            }
            Function::GetArtifact => {
                (2..=4, "a list such as `[SELF, artifact]`, then perhaps a location and a boolean")
            }
            Function::GetNodesOfType => (1..=1, "the name of a node type"),
            Function::Concat => (1..=usize::MAX, "a list of one or more strings"),
            Function::Join => (1..=2, "a list of strings, then perhaps a delimiter"),
            Function::Token => (3..=3, "a string, its separators and an index"),
            _ => return,
        };
        if !counts.contains(&arguments.len()) {
            let count = match arguments.len() {
                0 => "no argument".to_owned(),
                1 => "one argument".to_owned(),
                count => format!("{count} arguments"),
            };
            let message = format!("`{name}` takes {signature}, but here it has {count}");
            return self.report.push(Diagnostic::error(
                Rule::InvalidArguments,
                call.key.span(),
                message,
            ));
        }
        if !self.argument_types(call) {
            return;
        }
        match call.function {
            Function::GetInput => _ = self.input(arguments),
            Function::GetProperty => self.path(
                this,
                arguments,
                self.dialect.tolerates(Tolerance::AttributesAsProperties),
                "property",
            ),
            Function::GetAttribute => self.path(this, arguments, true, "attribute"),
            Function::GetOperationOutput | Function::GetArtifact => {
                self.operation_or_artifact(this, call)
            }
            Function::GetNodesOfType => Name::of(&arguments[0])
                .iter()
                .for_each(|it| self.type_reference(&[TypeKind::Node], it)),
            _ => {}
        }
    }

    fn argument_types(&mut self, call: Call) -> bool {
        let before = self.report.len();
        for (position, argument) in call.arguments().iter().enumerate() {
            let is_index = argument.text().is_some_and(|text| text.parse::<u64>().is_ok());
            let expected = match (call.function, position) {
                _ if Call::of(argument, self.dialect).is_some()
                    || Call::misspelt(argument, self.dialect).is_some() =>
                {
                    continue;
                }
                (Function::Join, 0) if argument.items().is_some() => continue,
                (Function::Join, 0) => "a list",
                (Function::Token, 2) if !is_index => "an index from 0",
                (Function::Token, 1) if argument.scalar_type() != Some(ScalarType::String) => {
                    "a string of separators"
                }
                (Function::GetArtifact, 3)
                    if argument.scalar().and_then(|it| it.as_loose_bool()).is_none() =>
                {
                    "`true` or `false`"
                }
                _ if argument.scalar().is_some() => continue,
                (Function::Concat | Function::Join | Function::Token, _) => "a string",
                _ => "a name",
            };
            let message = format!(
                "`{}` takes {expected} here, but this is {}",
                call.name(),
                argument.describe()
            );
            self.report.push(Diagnostic::error(Rule::InvalidArguments, argument.span(), message));
        }
        self.report.len() == before
    }

    /// Checks the arguments of `get_input`, and returns the schema of what they lead to.
    pub(super) fn input(&mut self, arguments: &'a [Node]) -> Option<Schema> {
        // A type does not know the inputs of the topologies that use it.
        let (topology, name) = self.topology.zip(Name::of(&arguments[0]))?;
        let local = self.workflow_inputs.clone();
        match local.get(&name).or_else(|| topology.inputs.get(&name)) {
            Some(input) => self.value_path(&name, &input.schema, &arguments[1..]),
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

    pub(super) fn mapped_attribute(&mut self, this: Option<Entity<'a>>, path: &'a [Node]) {
        let before = self.report.len();
        if self.dialect.has_expressions() {
            self.tosca_path(this, PathEnd::Attribute, path, false);
        } else {
            self.path(this, path, true, "attribute");
        }
        // Whatever a derived type adds, this operation writes to the type that has it.
        for problem in
            self.report.since(before).iter_mut().filter(|it| it.rule == Rule::UnknownAttribute)
        {
            problem.severity = Severity::Error;
        }
    }

    fn path(
        &mut self,
        this: Option<Entity<'a>>,
        arguments: &'a [Node],
        attributes: bool,
        what: &str,
    ) {
        let scope = self.scope(this);
        match scope.lookup(arguments, attributes) {
            // Alien4Cloud has paths of its own: `[TARGET, requirement, …]` in a node, and `a.b[0]`.
            None if self.dialect.tolerates(Tolerance::ExtendedPaths)
                && arguments[0].text() == Some("TARGET") => {}
            Some(Lookup::Missing { step, .. })
                if self.dialect.tolerates(Tolerance::ExtendedPaths)
                    && step.text().is_some_and(|it| it.contains(['.', '['])) => {}
            None => self.unknown_entity(this, &arguments[0]),
            Some(Lookup::Found { property, rest, .. }) => {
                self.value_path(property.name(), &property.schema, rest);
            }
            Some(Lookup::Unknown | Lookup::Error(_) | Lookup::Each(_)) => {}
            Some(Lookup::Missing { step, ty, names }) => {
                let Some(name) = Name::of(step) else { return };
                let rule =
                    if what == "property" { Rule::UnknownProperty } else { Rule::UnknownAttribute };
                let message = format!("`{}` has no {what} `{name}`", self.name_of(ty));
                let capability = self.types[ty]
                    .capabilities
                    .iter()
                    .find(|it| it.properties.get(&name).or(it.attributes.get(&name)).is_some());
                let plain = Diagnostic::error(rule, name.span(), message.clone());
                let error = if !attributes
                    && matches!(scope.lookup(arguments, true), Some(Lookup::Found { .. }))
                {
                    plain.hint("it is an attribute, which `get_attribute` reads")
                } else if let Some(capability) = capability {
                    // Some tools look through the capabilities unasked.
                    plain
                        .hint(format!(
                            "it belongs to the capability `{0}`; put `{0}` before it in the list",
                            capability.name
                        ))
                        .at_most(Severity::Warning)
                } else if self.types[ty].requirements.get(&name).is_some()
                    && arguments.last().is_some_and(|last| !last.is_same(step))
                {
                    plain.hint(format!("`{name}` is a requirement, and a path may cross only one"))
                } else {
                    self.unknown_name(rule, &name, message, names.into_iter())
                };
                // In a type, the member may come with a type derived from it.
                let certain = self.topology.is_some() || !error.fixes.is_empty();
                self.report.push(
                    if certain && !self.dialect.tolerates(Tolerance::UndeclaredPathMembers) {
                        error
                    } else {
                        error.at_most(Severity::Warning)
                    },
                );
            }
        }
    }

    pub(super) fn unknown_entity(&mut self, this: Option<Entity>, word: &Node) {
        let Some(name) = Name::of(word) else { return };
        let message = match (name.as_str(), this) {
            ("SELF", _) => "`SELF` means nothing outside a node or a relationship".to_owned(),
            ("SOURCE" | "TARGET", _) => format!("`{name}` means nothing outside a relationship"),
            ("HOST", Some(Entity::Node(_))) => {
                "`HOST` means nothing in a node that is not hosted on another".to_owned()
            }
            ("HOST", _) => "`HOST` means nothing outside a node".to_owned(),
            _ => {
                let Some(topology) = self.topology.filter(|it| !it.template.has_errors) else {
                    return;
                };
                let keywords = ["SELF", "SOURCE", "TARGET", "HOST"]
                    .into_iter()
                    .filter(|it| self.closest(&name, [*it].into_iter()).is_some());
                let keywords: Vec<_> = keywords.collect();
                let known = topology.node_names().chain(keywords.iter().copied());
                let message = format!("there is no node template `{name}`");
                return self.report.push(self.unknown_name(
                    Rule::UnknownTemplate,
                    &name,
                    message,
                    known,
                ));
            }
        };
        self.report.push(Diagnostic::error(Rule::InvalidArguments, name.span(), message));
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
            if self.dialect.has_expressions() && Call::of(node, self.dialect).is_some() {
                schema = types.entry_schema(schema).filter(|_| is_collection)?;
                continue;
            }
            let step = Name::of(node)?;
            // 1.3, section 2.20.2: which of the nodes of one template this is.
            let is_index = step.parse::<u64>().is_ok()
                || step.as_str() == "INDEX" && self.dialect.has_index_keyword();
            schema = match ty.primitive {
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

    fn operation_or_artifact(&mut self, this: Option<Entity<'a>>, call: Call<'a>) {
        let (scope, arguments) = (self.scope(this), call.arguments());
        if scope.lookup(&arguments[..1], true).is_none() {
            return self.unknown_entity(this, &arguments[0]);
        }
        let entity = arguments[0]
            .text()
            .and_then(|word| if word == "SELF" { this } else { scope.named(word) });
        let (Some(Entity::Node(node)), Some(topology), Some(name)) =
            (entity, self.topology, Name::of(&arguments[1]))
        else {
            return;
        };
        let (template, id) = (&topology.nodes[node].template, topology.nodes[node].ty);
        let ty = &self.types[id];
        if call.function == Function::GetArtifact {
            let known =
                template.artifacts.iter().map(|it| it.name.as_str()).chain(ty.artifacts.names());
            if ty.complete && !template.has_errors && known.clone().all(|it| it != name.as_str()) {
                let message = format!("`{}` has no artifact `{name}`", template.name);
                self.report.push(self.unknown_name(Rule::UnknownArtifact, &name, message, known));
            }
            return;
        }
        let interfaces = self.types.interfaces(&ty.interfaces, &template.interfaces);
        match (self.types.find_interface(&interfaces, &name), Name::of(&arguments[2])) {
            (None, _) => self.unknown_member(
                Rule::UnknownInterface,
                "interface",
                id,
                &name,
                interfaces.names(),
            ),
            (Some(interface), Some(operation))
                if interface.ty != TypeId::UNKNOWN
                    && interface.operations.get(&operation).is_none() =>
            {
                self.unknown_member(
                    Rule::UnknownOperation,
                    "operation",
                    interface.ty,
                    &operation,
                    interface.operations.names(),
                );
            }
            _ => {}
        }
    }
}
