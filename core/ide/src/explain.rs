//! Works out what a template means, for the inspector and its panels.

use toscope_base::diagnostic::Diagnostic;
use toscope_base::sort::LeanSort;
use toscope_check::Analysis;
use toscope_edit::{Located, Role};
use toscope_model::topology::{
    DeploymentStage, Entity, Mismatch, Relationship, Scope, Topology, TopologyResolver,
};
use toscope_model::types::{Schema, TypeId, Types};
use toscope_model::value::{Datum, EvalBudget, Evaluator};
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

use super::forms::{draws_on_secret, is_secret, tried_field, yaml_text};
use super::{
    Deployment, Evaluated, Field, LifecycleOperation, Matching, NearMiss, Output, Substitutes,
};

/// A list in the inspector is cut short after this many.
const MOST_LISTED: usize = 50;

#[derive(Clone, Copy)]
pub(crate) struct Explainer<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub topology: &'a Topology,
}

/// What a value comes to.
pub(super) struct Evaluation {
    pub evaluated: Evaluated,
    pub is_text: bool,
    /// Whether a call in it asks for a secret, or comes to one by way of other values.
    pub is_secret: bool,
}

impl<'a> Explainer<'a> {
    pub fn new(analysis: &'a Analysis, budget: &'a EvalBudget) -> Self {
        Self { types: &analysis.types, budget, topology: &analysis.topology }
    }

    pub fn inputs(self, diagnostics: &[Diagnostic]) -> Vec<Field> {
        let secrets = self.topology.secret_inputs(self.types);
        let fields = self.topology.inputs.iter().map(|input| {
            let name = input.name();
            let given =
                self.types.graph().input_values.iter().rfind(|given| given.name == name.as_str());
            let value = self.topology.bound.get(name).or(given.map(|it| &it.as_text));
            let defined =
                Located::of_property(self.types, Role::Constant, TypeId::UNKNOWN, Some(input));
            let tried = Located { value: value.cloned(), ..defined };
            let mut field =
                tried_field(self.types, self.budget, name, &tried, secrets.contains(name.as_str()));
            let definition = self.definition_span(name);
            let own = [
                Some(definition),
                given.map(|it| it.place),
                value.map(Node::span),
                input.preset.as_ref().filter(|_| value.is_none()).map(Node::span),
            ];
            let is_own = |span| own.iter().flatten().any(|own| own.contains(span));
            // A hint that points at the definition may only be quoting its constraint.
            let flows = |span| own[1..].iter().flatten().any(|own| own.contains(span));
            let concerns = |it: &Diagnostic| {
                is_own(it.span) || it.hints.iter().filter_map(|hint| hint.span).any(flows)
            };
            field.problems = diagnostics
                .iter()
                .enumerate()
                .filter(|(_, it)| concerns(it))
                .map(|(index, _)| index)
                .collect();
            field.evaluated = value
                .or(input.preset.as_ref())
                .and_then(|it| self.call_result(None, Some(&input.schema), it))
                .map(|it| it.evaluated);
            Field { span: Some(definition), ..field }
        });
        fields.collect()
    }

    pub fn outputs(self) -> Vec<Output> {
        let outputs = self.topology.outputs.iter().map(|output| {
            let value = output.preset.as_ref();
            let result = value
                .map(|it| self.evaluate(None, Some(&output.schema), it, &|it, _| it.to_text()));
            Output {
                name: output.name().as_str().into(),
                description: output.description.as_deref().map(|it| it.trim().into()),
                expression: value.map(|it| yaml_text(self.types, it)).unwrap_or_default(),
                is_secret: is_secret(output.name())
                    || result.as_ref().is_some_and(|it| it.is_secret),
                evaluated: result.map_or(Evaluated::AtDeployment, |it| it.evaluated),
                span: self.definition_span(output.name()),
            }
        });
        outputs.collect()
    }

    /// Of the entry in `inputs` or `outputs` whose key is `name`.
    fn definition_span(self, name: &toscope_yaml::Name) -> toscope_base::source::Span {
        let root = self.types.graph().entry().document.root.as_ref();
        let topology = self.topology.template.path.iter().fold(root, |node, key| node?.get(key));
        let sections = ["inputs", "outputs"]
            .into_iter()
            .filter_map(|section| topology?.get(section)?.entry(name));
        sections
            .map(|entry| entry.span())
            .find(|span| span.contains(name.span()))
            .unwrap_or(name.span())
    }

    /// `None` for a value without a call.
    pub(super) fn call_result(
        self,
        this: Option<Entity<'a>>,
        schema: Option<&Schema>,
        node: &Node,
    ) -> Option<Evaluation> {
        Call::is_within(node, self.types.graph().dialect_at(node))
            .then(|| self.evaluate(this, schema, node, &|it, _| it.to_text()))
    }

    /// `spell` is given the result if it is known, and whether it is a secret.
    pub(super) fn evaluate(
        self,
        this: Option<Entity<'a>>,
        schema: Option<&Schema>,
        node: &Node,
        spell: &dyn Fn(&Datum, bool) -> String,
    ) -> Evaluation {
        let at = TopologyResolver {
            scope: Scope { types: self.types, topology: Some(self.topology), this },
            use_defaults: true,
        };
        let mut evaluator = Evaluator::for_check(self.types, self.budget, None);
        let value = evaluator.value(&at, schema, node);
        let is_secret = draws_on_secret(self.types, node)
            || self.topology.depends_on_secret_input(self.types, &evaluator);
        let evaluated = match value.is_known() {
            true if self.topology.depends_on_bound_input(&evaluator) => {
                Evaluated::Tried(spell(&value, is_secret))
            }
            true => Evaluated::Known(spell(&value, is_secret)),
            false if evaluator.awaits_deployment => Evaluated::AtDeployment,
            false => Evaluated::Unknown,
        };
        Evaluation { evaluated, is_text: matches!(value, Datum::Text(_)), is_secret }
    }

    pub(super) fn matching(self, relationship: &'a Relationship) -> Option<Matching> {
        let Self { types, budget, topology } = self;
        if !topology.is_matchable(relationship) {
            return None;
        }
        let (mut candidates, mut misses) = (Vec::new(), Vec::new());
        for (index, node) in topology.nodes.iter().enumerate() {
            match topology.try_target(types, budget, relationship, index) {
                Some(Ok(_)) => candidates.push(node.name().as_str().to_owned()),
                Some(Err(misfit)) if topology.is_near_miss(types, relationship, index, &misfit) => {
                    misses.push((node, misfit))
                }
                _ => {}
            }
        }
        // Those that got furthest come first.
        misses.lean_sort_by_key(|(_, misfit)| {
            matches!(misfit, Mismatch::NodeType(_) | Mismatch::Capability)
        });
        let near_miss =
            |(node, misfit): &(&toscope_model::topology::TopologyNode, Mismatch)| NearMiss {
                name: node.name().as_str().into(),
                reason: topology.describe_mismatch(types, relationship, misfit),
            };
        let near_misses = misses.iter().take(MOST_LISTED).map(near_miss).collect();
        Some(Matching {
            wanted: topology.describe_wanted(types, relationship),
            candidates,
            near_misses,
        })
    }

    pub(super) fn substitutes(self, node: usize) -> Option<Substitutes> {
        let template =
            Some(&self.topology.nodes[node].template).filter(|it| it.is_substituted())?;
        let mut found = Substitutes { candidates: Vec::new(), near_misses: Vec::new() };
        for (unit, verdict) in self.topology.substitutes(self.types, self.budget, node) {
            let name = unit.source.path().to_owned();
            match verdict {
                Ok(()) => found.candidates.push(name),
                Err(obstacle) => found
                    .near_misses
                    .push(NearMiss { name, reason: obstacle.describe(self.types, &template.name) }),
            }
        }
        Some(found)
    }

    pub fn order(self) -> Vec<Deployment> {
        let stages = self.topology.stages().into_iter();
        stages
            .flat_map(|(stage, nodes)| {
                nodes.into_iter().map(move |node| self.deployment(node, stage))
            })
            .collect()
    }

    pub(super) fn deployment(self, node: usize, stage: DeploymentStage) -> Deployment {
        let operations =
            self.topology.lifecycle(self.types, node).into_iter().map(|step| LifecycleOperation {
                name: if step.interface.is_empty() {
                    step.operation.into()
                } else {
                    format!("{}.{}", step.interface, step.operation)
                },
                implementation: step.implementation.into(),
                relationship: step.relationship.map(|it| self.topology.path_of(it)),
            });
        Deployment {
            node: self.topology.nodes[node].name().as_str().into(),
            stage,
            operations: operations.collect(),
        }
    }
}
