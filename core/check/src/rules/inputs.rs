//! The values given for inputs, and whether what functions give suits the properties that take it.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, PropertyPath, Report, Rule, Severity};
use toscope_base::sort::LeanSort;
use toscope_base::source::Span;
use toscope_model::topology::{Entity, Topology, TopologyResolver, named_type};
use toscope_model::types::{Members, Primitive, Property};
use toscope_model::value::{Evaluator, ValueChecker, ValueLabel};
use toscope_model::workspace::InputValue;
use toscope_syntax::grammar::{Assignment, Call, Function};
use toscope_yaml::{Name, Node};

use super::context::Context;

impl<'a> Context<'a> {
    /// Checks each value against its input, and returns the inputs whose values are at fault.
    pub(super) fn given_values(
        &mut self,
        topology: &'a Topology,
        given: &'a [InputValue],
    ) -> FxHashSet<&'a str> {
        let mut faulty = FxHashSet::default();
        for given in given {
            let (name, before) = (given.name.as_str(), self.report.len());
            let is_secret = topology.secret_inputs(self.types).contains(name);
            match (topology.inputs.get(name), topology.bound.get(name)) {
                (None, _) if topology.template.has_errors => {}
                (None, _) => {
                    let error = Diagnostic::error(
                        Rule::UnknownInput,
                        given.place,
                        format!(
                            "the template has no input `{}`",
                            toscope_base::diagnostic::excerpt(name, 120)
                        ),
                    );
                    let meant = self.closest(name, topology.inputs.names());
                    self.report.push(
                        meant
                            .into_iter()
                            .fold(error, |error, it| error.hint(format!("did you mean `{it}`?"))),
                    );
                }
                (Some(input), Some(value)) if value.span().file == given.place.file => {
                    let label = ValueLabel::Named(input.name());
                    match is_secret && !input.fixed {
                        true => {
                            self.values().value(ValueLabel::Secret(&label), &input.schema, value)
                        }
                        false => self.values().property(input.name(), input, value),
                    }
                }
                // What the YAML reader says may quote any part of it.
                (Some(_), _) if is_secret && given.as_yaml.is_err() => {
                    let message = format!("the value for `{name}` is not valid YAML");
                    self.report.push(Diagnostic::error(Rule::YamlSyntax, given.place, message))
                }
                (Some(_), _) => {
                    self.report.extend(given.as_yaml.as_ref().err().map(|it| (**it).clone()))
                }
            }
            if self.report.since(before).iter().any(|problem| problem.severity == Severity::Error) {
                faulty.insert(name);
            }
        }
        faulty
    }

    pub(super) fn flows(&mut self, topology: &'a Topology, faulty: &FxHashSet<&str>) {
        // A value that has a message needs no second one.
        let blamed = self
            .report
            .since(0)
            .iter()
            .filter(|it| it.severity != Severity::Info)
            .map(|it| it.span);
        let mut blamed: Vec<_> = blamed.collect();
        blamed.lean_sort();
        let flow = Flow { faulty, blamed: &blamed };
        for (index, node) in topology.nodes.iter().enumerate() {
            let (ty, this) = (&self.types[node.ty], Some(Entity::Node(index)));
            self.about(
                || node.selection(),
                |context| {
                    context.flow(
                        &flow,
                        this,
                        None,
                        &ty.properties,
                        node.template.properties.iter(),
                    );
                    for capability in ty.capabilities.iter() {
                        let assigned = node
                            .template
                            .capability(&capability.name)
                            .map_or(&[][..], |it| &it.properties);
                        context.flow(
                            &flow,
                            this,
                            Some(&capability.name),
                            &capability.properties,
                            assigned.iter(),
                        );
                    }
                },
            );
        }
        for it in &topology.relationships {
            let assigned = topology.relationship_properties(it);
            self.about(
                || topology.selection(it),
                |context| {
                    context.flow(
                        &flow,
                        Some(Entity::Relationship(it)),
                        None,
                        &it.members.properties,
                        assigned,
                    )
                },
            );
        }
        self.flow(&flow, None, None, &topology.outputs, [].iter());
        let groups = topology
            .template
            .groups
            .iter()
            .map(|it| (TypeKind::Group, &it.type_name, &it.properties));
        let policies = topology
            .template
            .policies
            .iter()
            .map(|it| (TypeKind::Policy, &it.type_name, &it.properties));
        for (kind, type_name, assigned) in groups.chain(policies) {
            let ty = named_type(self.types, kind, type_name.as_ref());
            self.flow(
                &flow,
                Some(Entity::Other(ty, assigned)),
                None,
                &self.types[ty].properties,
                assigned.iter(),
            );
        }
    }

    /// For an input with no value yet, whose type has no value that `property` takes. 2.0 has a rule
    /// of its own for this.
    fn unfit_input(
        &self,
        topology: &Topology,
        name: &Name,
        property: &Property,
        value: &Node,
    ) -> Option<Diagnostic> {
        use Primitive::{Float, Integer, ScalarUnit, String, Timestamp, Version};
        let call = Call::of(value, self.dialect)
            .filter(|it| it.function == Function::GetInput && !self.dialect.has_expressions())?;
        let [input] = call.arguments() else { return None };
        let input = topology
            .inputs
            .get(input.text()?)
            .filter(|it| it.preset.is_none() && !topology.bound.contains_key(it.name()))?;
        let (given, wanted) =
            (self.types.primitive(&input.schema)?, self.types.primitive(&property.schema)?);
        let converts = matches!(
            (given, wanted),
            (_, String)
                | (Integer | Float, Float | Version)
                | (String, Version | Timestamp | ScalarUnit(_))
        );
        if given == wanted || converts || self.dialect.untyped_scalars {
            return None;
        }
        let message = format!(
            "`{name}` takes {}, but the input `{}` is of type `{}`",
            wanted.value_description(),
            input.name(),
            given.name()
        );
        Some(
            Diagnostic::warning(Rule::WrongValueType, value.span(), message)
                .hint_at(input.name().span(), "the input is declared here"),
        )
    }

    fn flow(
        &mut self,
        flow: &Flow,
        this: Option<Entity<'a>>,
        capability: Option<&str>,
        defined: &Members<Property>,
        assigned: impl Iterator<Item = &'a Assignment> + Clone,
    ) {
        let Some(topology) = self.topology else { return };
        // A default may be a call too.
        let unset = defined
            .iter()
            .filter(|it| it.preset.is_some() && assigned.clone().all(|own| own.name != *it.name()));
        let presets = unset.filter_map(|it| Some((it.name(), it.preset.as_ref()?)));
        let values = assigned.clone().map(|it| (&it.name, &it.value)).chain(presets);
        for (name, value) in values.filter(|(_, value)| Call::is_within(value, self.dialect)) {
            let Some(property) = defined.get(name).filter(|_| !flow.is_blamed(value.span())) else {
                continue;
            };
            if let Some(problem) = self.unfit_input(topology, name, property, value) {
                let property =
                    Some(PropertyPath::new(capability.map(Into::into), name.as_str().into()));
                self.report.push(problem.with_property(property));
            }
            let at = TopologyResolver { scope: self.scope(this), use_defaults: true };
            let mut evaluator = Evaluator::for_check(self.types, self.budget, None);
            let result = evaluator.value(&at, Some(&property.schema), value);
            let origin = |input: &str| {
                topology.bound.get(input).or_else(|| topology.inputs.get(input)?.preset.as_ref())
            };
            let is_sound = |input: &Name| {
                !flow.faulty.contains(input.as_str())
                    && origin(input).is_none_or(|it| !flow.is_blamed(it.span()))
            };
            let place = if value.is_block_collection() { name.span() } else { value.span() };
            let Some(result) = result
                .to_node(place, self.dialect.has_expressions())
                .filter(|_| evaluator.inputs.iter().all(is_sound))
            else {
                continue;
            };
            let mut found = Report::default();
            let mut checker = ValueChecker {
                types: self.types,
                budget: self.budget,
                dialect: self.dialect,
                report: &mut found,
                resolver: Box::new(at),
            };
            let is_secret = topology.depends_on_secret_input(self.types, &evaluator);
            checker.value(ValueLabel::Named(name).secret_if(is_secret), &property.schema, &result);
            drop(checker);
            // The conversions that tools make on the way are no fault.
            let Some(mut problem) =
                found.into_vec().into_iter().find(|it| it.severity == Severity::Error)
            else {
                continue;
            };
            let tried =
                evaluator.inputs.iter().find(|input| topology.bound.contains_key(input.as_str()));
            if let Some((input, origin)) =
                tried.or(evaluator.inputs.first()).and_then(|it| Some((it, origin(it)?)))
            {
                let source = if tried.is_some() { "the value given for" } else { "the default of" };
                problem = problem
                    .hint_at(origin.span(), format!("it comes from {source} the input `{input}`"));
            }
            // No text here says what is wrong, and a deployment may still give other values.
            problem.fixes.clear();
            problem.hints.retain(|hint| hint.span.is_some());
            problem.property =
                Some(PropertyPath::new(capability.map(Into::into), name.as_str().into()));
            self.report.push(if tried.is_some() {
                problem
            } else {
                problem.at_most(Severity::Warning)
            });
        }
    }
}

struct Flow<'f> {
    faulty: &'f FxHashSet<&'f str>,
    /// In order.
    blamed: &'f [Span],
}

impl Flow<'_> {
    fn is_blamed(&self, span: Span) -> bool {
        let first = self.blamed.partition_point(|it| (it.file, it.start) < (span.file, span.start));
        self.blamed.get(first).is_some_and(|it| it.file == span.file && it.start < span.end)
    }
}
