//! The model to diagnostics, one family of rules to a file.
//!
//! One mistake gives one message: what a check needs and does not know, it lets pass.

mod activities;
mod allocation;
mod artifacts;
mod counts;
mod data_types;
mod expressions;
mod filters;
mod fixes;
mod functions;
mod inputs;
mod interfaces;
mod mappings;
mod meaning;
mod members;
mod namespaces;
mod policies;
mod properties;
mod requirements;
mod restrictions;
mod scalars;
mod substitution;
mod targets;
mod templates;
mod type_names;
mod types;
mod workflows;

use indexmap::IndexSet;
use toscope_model::value::EvalBudget;
use toscope_yaml::Suggest;

pub(crate) use fixes::improve_fixes;

use toscope_base::TypeKind;
use toscope_base::diagnostic::Diagnostic;
use toscope_base::diagnostic::Report;
use toscope_base::diagnostic::Rule;
use toscope_base::diagnostic::Severity;
use toscope_base::diagnostic::list_names;
use toscope_base::selection::Selection;
use toscope_model::topology::Entity;
use toscope_model::topology::Scope;
use toscope_model::topology::Topology;
use toscope_model::topology::TopologyResolver;
use toscope_model::types::Members;
use toscope_model::types::Property;
use toscope_model::types::Schema;
use toscope_model::types::TypeId;
use toscope_model::types::Types;
use toscope_model::value::ValueChecker;
use toscope_model::value::ValueLabel;
use toscope_model::workspace::InputValue;
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::Dialect;
use toscope_yaml::Name;
use toscope_yaml::Node;

/// Checks the types that the files define.
pub(crate) fn check_types(types: &Types, budget: &EvalBudget, report: &mut Report) {
    for unit in types.graph().units.iter().filter(|unit| unit.checked) {
        let mut context = Context::new(types, budget, unit, None, report);
        context.type_references();
        context.template_version();
        context.function_definitions();
        context.clashing_names();
    }
    let mut redefining = None;
    for (id, definition) in types.defined() {
        if let Some(unit) =
            types.graph().unit(definition.name.span().file).filter(|unit| unit.checked)
        {
            let mut context = Context::new(types, budget, unit, None, report);
            context.namesake(id, definition, &mut redefining);
            context.type_definition(id, definition);
        }
    }
}

/// Checks the topology of `unit`.
pub(crate) fn check_topology(
    types: &Types,
    budget: &EvalBudget,
    unit: &Unit,
    topology: &Topology,
    report: &mut Report,
) {
    let mut context = Context::new(types, budget, unit, Some(topology), report);
    context.parameters(topology);
    context.templates(topology);
    context.groups(topology);
    context.policies(topology);
    context.workflows(topology);
    context.substitution(topology);
}

/// Checks it again, now that its inputs have the `given` values and its requirements are matched.
pub(crate) fn check_meaning(
    types: &Types,
    budget: &EvalBudget,
    unit: &Unit,
    topology: &Topology,
    given: &[InputValue],
    report: &mut Report,
) {
    let mut context = Context::new(types, budget, unit, Some(topology), report);
    context.open_ends(topology);
    context.cycles(topology);
    let faulty = context.given_values(topology, given);
    context.flows(topology, &faulty);
}

struct Context<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    unit: &'a Unit,
    dialect: &'static Dialect,
    /// `None` while types are checked.
    topology: Option<&'a Topology>,
    /// Those of the workflow that is being checked.
    workflow_inputs: Members<Property>,
    /// What `$value` means, inside a validation clause.
    subject: Option<Schema>,
    /// Inside a filter, whose candidates may have more members than their types here.
    in_filter: bool,
    report: &'a mut Report,
}

impl<'a> Context<'a> {
    fn new(
        types: &'a Types,
        budget: &'a EvalBudget,
        unit: &'a Unit,
        topology: Option<&'a Topology>,
        report: &'a mut Report,
    ) -> Self {
        let (dialect, workflow_inputs) = (unit.template.dialect, Members::default());
        Self {
            types,
            budget,
            unit,
            dialect,
            topology,
            workflow_inputs,
            subject: None,
            in_filter: false,
            report,
        }
    }

    fn values(&mut self) -> ValueChecker<'_> {
        self.values_of(None)
    }

    fn values_of(&mut self, this: Option<Entity<'a>>) -> ValueChecker<'_> {
        let resolver = Box::new(self.resolver(this));
        ValueChecker {
            types: self.types,
            budget: self.budget,
            dialect: self.dialect,
            report: self.report,
            resolver,
        }
    }

    /// Checks a value, and the calls in it.
    fn value(
        &mut self,
        this: Option<Entity<'a>>,
        label: ValueLabel,
        schema: &Schema,
        node: &'a Node,
    ) {
        self.values_of(this).value(label, schema, node);
        self.calls_for(this, Some((label, schema)), node);
    }

    fn resolver(&self, this: Option<Entity<'a>>) -> TopologyResolver<'a> {
        TopologyResolver { scope: self.scope(this), use_defaults: false }
    }

    fn scope(&self, this: Option<Entity<'a>>) -> Scope<'a> {
        Scope { types: self.types, topology: self.topology, this }
    }

    fn name_of(&self, ty: TypeId) -> &'a str {
        self.types[ty].name()
    }

    /// "`a` or `b`".
    fn names_of(&self, all: Option<&[TypeId]>) -> String {
        list_names(all.unwrap_or_default().iter().map(|&it| self.name_of(it)), "or")
    }

    /// The severity of a refinement that does not narrow what it refines.
    fn widening(&self) -> Severity {
        if self.dialect.must_narrow() { Severity::Error } else { Severity::Warning }
    }

    /// Runs `check`, and marks what it reports as being about `subject`.
    fn about(&mut self, subject: impl Fn() -> Selection, check: impl FnOnce(&mut Self)) {
        let before = self.report.len();
        check(self);
        for problem in self.report.since(before) {
            problem.subject.get_or_insert_with(&subject);
        }
    }

    /// Runs `check`, whose errors about `name` are only warnings unless it looks like a slip.
    fn doubtful(&mut self, name: &Name, check: impl FnOnce(&mut Self)) {
        let before = self.report.len();
        check(self);
        for problem in self.report.since(before) {
            let meant = problem.fixes.first().and_then(|fix| fix.patches.first());
            // A number or a word added to a known name is no slip.
            if meant.is_none_or(|meant| {
                name.len() > meant.text.len() + 1 && name.starts_with(&meant.text)
            }) {
                problem.severity = problem.severity.max(Severity::Warning);
            }
        }
    }

    fn closest<'n>(&self, name: &str, mut known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
        self.report.closest(name, &mut known)
    }

    /// The names of types to choose a suggestion from; `None` when they are too many to search.
    fn type_names(&self, kind: TypeKind, place: &Name) -> Option<Vec<String>> {
        let names = self.report.may_search().then(|| self.types.visible_names(kind, place))?;
        // Each is spelled out and sorted.
        self.report.searched(4 * names.len());
        Some(names)
    }

    /// An error for a name that is not among `known`, with the nearest of them or else a list.
    fn unknown<'n>(
        &self,
        rule: Rule,
        name: &Name,
        message: String,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Diagnostic {
        let error = Diagnostic::error(rule, name.span(), message);
        match self.closest(name, known.clone()) {
            Some(meant) => error.suggest(name, meant),
            None => {
                let known: IndexSet<_> = known.take(40).collect();
                match known.len() {
                    1 => error.hint(format!("there is only {}", list_names(known, "and"))),
                    2..=24 => error.hint(format!("the choices are {}", list_names(known, "and"))),
                    _ => error,
                }
            }
        }
    }

    /// Reports that a type has no member of this name, if all its members are known.
    fn unknown_member<'n>(
        &mut self,
        rule: Rule,
        what: &str,
        ty: TypeId,
        name: &Name,
        known: impl Iterator<Item = &'n str> + Clone,
    ) {
        if self.types[ty].complete {
            let message = format!("`{}` has no {what} `{name}`", self.name_of(ty));
            self.report.push(self.unknown(rule, name, message, known));
        }
    }

    /// The index of a node template, or a report that there is none of this name.
    fn node(&mut self, topology: &Topology, name: &Name) -> Option<usize> {
        let node = topology.node_named(name);
        if node.is_none() && !topology.template.has_errors {
            let message = format!("there is no node template `{name}`");
            self.report.push(self.unknown(
                Rule::UnknownTemplate,
                name,
                message,
                topology.node_names(),
            ));
        }
        node
    }
}
