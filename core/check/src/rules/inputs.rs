//! The values given for inputs, and whether computed values fit their properties.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, set_property};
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
    /// Checks each value against its input, and returns the inputs whose values are invalid.
    pub(super) fn input_values(
        &mut self,
        topology: &'a Topology,
        given: &'a [InputValue],
    ) -> FxHashSet<&'a str> {
        let mut invalid = FxHashSet::default();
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
                invalid.insert(name);
            }
        }
        invalid
    }

    pub(super) fn computed_values(&mut self, topology: &'a Topology, invalid: &FxHashSet<&str>) {
        // A value that has a message needs no second one.
        let spans = self
            .report
            .since(0)
            .iter()
            .filter(|it| it.severity != Severity::Info)
            .map(|it| it.span);
        let mut spans: Vec<_> = spans.collect();
        spans.lean_sort();
        let reported = ReportedValues { invalid, spans: &spans };
        for (index, node) in topology.nodes.iter().enumerate() {
            let (ty, this) = (&self.types[node.ty], Some(Entity::Node(index)));
            self.with_subject(
                || node.path(),
                |context| {
                    context.computed_properties(
                        &reported,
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
                        context.computed_properties(
                            &reported,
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
            self.with_subject(
                || topology.path_of(it),
                |context| {
                    context.computed_properties(
                        &reported,
                        Some(Entity::Relationship(it)),
                        None,
                        &it.members.properties,
                        assigned,
                    )
                },
            );
        }
        self.computed_properties(&reported, None, None, &topology.outputs, [].iter());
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
            self.computed_properties(
                &reported,
                Some(Entity::Other(ty, assigned)),
                None,
                &self.types[ty].properties,
                assigned.iter(),
            );
        }
    }

    /// For an input with no value yet, whose type has no value that `property` takes. 2.0 has a
    /// rule of its own for this.
    fn mismatched_input(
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

    fn computed_properties(
        &mut self,
        reported: &ReportedValues,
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
            let Some(property) = defined.get(name).filter(|_| !reported.has_problem(value.span()))
            else {
                continue;
            };
            if let Some(mut problem) = self.mismatched_input(topology, name, property, value) {
                set_property(&mut problem, capability, name);
                self.report.push(problem);
            }
            let resolver = TopologyResolver { scope: self.scope(this), use_defaults: true };
            let mut evaluator = Evaluator::for_check(self.types, self.budget, None);
            let result = evaluator.value(&resolver, Some(&property.schema), value);
            let origin = |input: &str| {
                topology.bound.get(input).or_else(|| topology.inputs.get(input)?.preset.as_ref())
            };
            let is_valid = |input: &Name| {
                !reported.invalid.contains(input.as_str())
                    && origin(input).is_none_or(|it| !reported.has_problem(it.span()))
            };
            let place = if value.is_block_collection() { name.span() } else { value.span() };
            let Some(result) = result
                .to_node(place, self.dialect.has_expressions())
                .filter(|_| evaluator.inputs.iter().all(is_valid))
            else {
                continue;
            };
            let mut found = Report::default();
            let mut checker = ValueChecker {
                types: self.types,
                budget: self.budget,
                dialect: self.dialect,
                report: &mut found,
                resolver: Box::new(resolver),
            };
            let is_secret = topology.depends_on_secret_input(self.types, &evaluator);
            checker.value(ValueLabel::Named(name).secret_if(is_secret), &property.schema, &result);
            drop(checker);
            // The conversions that tools make on the way are no mistake.
            let Some(mut problem) =
                found.into_vec().into_iter().find(|it| it.severity == Severity::Error)
            else {
                continue;
            };
            let given_input =
                evaluator.inputs.iter().find(|input| topology.bound.contains_key(input.as_str()));
            if let Some((input, origin)) =
                given_input.or(evaluator.inputs.first()).and_then(|it| Some((it, origin(it)?)))
            {
                let source =
                    if given_input.is_some() { "the value given for" } else { "the default of" };
                problem = problem
                    .hint_at(origin.span(), format!("it comes from {source} the input `{input}`"));
            }
            // No text here says what is wrong, and a deployment may still give other values.
            problem.fixes.clear();
            problem.hints.retain(|hint| hint.span.is_some());
            set_property(&mut problem, capability, name);
            self.report.push(if given_input.is_some() {
                problem
            } else {
                problem.at_most(Severity::Warning)
            });
        }
    }
}

struct ReportedValues<'f> {
    invalid: &'f FxHashSet<&'f str>,
    /// In order.
    spans: &'f [Span],
}

impl ReportedValues<'_> {
    fn has_problem(&self, span: Span) -> bool {
        let first = self.spans.partition_point(|it| (it.file, it.start) < (span.file, span.start));
        self.spans.get(first).is_some_and(|it| it.file == span.file && it.start < span.end)
    }
}
