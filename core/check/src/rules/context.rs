//! What every rule has at hand, and the ways of reporting that several share.

use indexmap::IndexSet;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, list_names, property_path};
use toscope_base::{ItemPath, TypeKind};
use toscope_model::topology::{Entity, InputValues, Scope, Topology, TopologyResolver};
use toscope_model::types::{Members, Property, Schema, TypeId, Types};
use toscope_model::value::{EvalBudget, ValueChecker};
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::Dialect;
use toscope_yaml::{Name, Suggest};

use super::arrival::Arrival;
use super::nesting::{Nested, Nesting};

/// Each other file of this folder gives it the methods for one family of rules.
pub(super) struct Context<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub unit: &'a Unit,
    pub dialect: &'static Dialect,
    /// `None` while types are checked.
    pub topology: Option<&'a Topology>,
    /// Those of the workflow that is being checked.
    pub workflow_inputs: Members<Property>,
    /// What `$value` means, inside a validation clause.
    pub schema_of_value: Option<Schema>,
    /// Inside a filter, whose candidates may have more members than their types here.
    pub in_filter: bool,
    /// Among the inputs that a type defines for an operation.
    pub in_operation_of_type: bool,
    /// Inside the arguments of a call.
    pub in_call: bool,
    /// The inputs have their values, and the requirements their targets.
    pub is_matched: bool,
    /// What the rules may count on for an input.
    pub inputs: InputValues,
    /// The values that are still to be evaluated.
    pub arrivals: Vec<Arrival>,
    pub nesting: Nesting,
    pub report: &'a mut Report,
}

impl<'a> Context<'a> {
    pub fn new(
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
            schema_of_value: None,
            in_filter: false,
            in_call: false,
            is_matched: false,
            inputs: InputValues::Unknown,
            in_operation_of_type: false,
            arrivals: Vec::new(),
            nesting: Nesting::default(),
            report,
        }
    }

    pub fn values(&mut self) -> ValueChecker<'_> {
        self.values_of(None)
    }

    pub fn values_of<'s>(&'s mut self, this: Option<Entity<'s>>) -> ValueChecker<'s> {
        let resolver = Box::new(self.resolver(this));
        ValueChecker {
            types: self.types,
            budget: self.budget,
            dialect: self.dialect,
            report: self.report,
            resolver,
        }
    }

    pub fn resolver<'s>(&self, this: Option<Entity<'s>>) -> TopologyResolver<'s>
    where
        'a: 's,
    {
        TopologyResolver { scope: self.scope(this), inputs: self.inputs }
    }

    pub fn scope<'s>(&self, this: Option<Entity<'s>>) -> Scope<'s>
    where
        'a: 's,
    {
        Scope { types: self.types, topology: self.topology, this }
    }

    pub fn name_of(&self, ty: TypeId) -> &'a str {
        self.types[ty].name()
    }

    /// "`a` or `b`".
    pub fn names_of(&self, all: Option<&[TypeId]>) -> String {
        list_names(all.unwrap_or_default().iter().map(|&it| self.name_of(it)), "or")
    }

    /// The severity of a refinement that does not narrow what it refines.
    pub fn widening_severity(&self) -> Severity {
        if self.dialect.must_narrow() { Severity::Error } else { Severity::Warning }
    }

    /// Runs `check`, and marks what it reports as being about `subject`.
    pub fn with_subject(&mut self, subject: impl Fn() -> ItemPath, check: impl FnOnce(&mut Self)) {
        let (before, arrivals) = (self.report.len(), self.arrivals.len());
        check(self);
        let problems = self.report.since(before).iter_mut().map(|it| &mut it.subject);
        for marked in problems.chain(self.arrivals[arrivals..].iter_mut().map(|it| &mut it.subject))
        {
            marked.get_or_insert_with(&subject);
        }
    }

    /// The same for a property of the subject, or of its capability.
    pub fn with_property(
        &mut self,
        capability: Option<&str>,
        name: &str,
        check: impl FnOnce(&mut Self),
    ) {
        let (before, arrivals) = (self.report.len(), self.arrivals.len());
        check(self);
        let problems = self.report.since(before).iter_mut().map(|it| &mut it.property);
        for marked in
            problems.chain(self.arrivals[arrivals..].iter_mut().map(|it| &mut it.property))
        {
            *marked = Some(property_path(capability, name));
        }
    }

    /// Runs `check`, whose problems are no worse than `severity`.
    pub fn at_most(&mut self, severity: Severity, check: impl FnOnce(&mut Self)) {
        let before = self.report.len();
        check(self);
        for problem in self.report.since(before) {
            problem.severity = problem.severity.max(severity);
        }
    }

    /// Runs `check`, whose errors about `name` are only warnings unless it looks like a typo.
    pub fn warn_unless_typo(&mut self, name: &Name, check: impl FnOnce(&mut Self)) {
        let before = self.report.len();
        check(self);
        for problem in self.report.since(before) {
            let meant = problem.fixes.first().and_then(|fix| fix.patches.first());
            // A number or a word added to a known name is no typo.
            if meant.is_none_or(|meant| {
                name.len() > meant.text.len() + 1 && name.starts_with(&meant.text)
            }) {
                problem.severity = problem.severity.max(Severity::Warning);
            }
        }
    }

    pub fn closest<'n>(
        &self,
        name: &str,
        mut known: impl Iterator<Item = &'n str>,
    ) -> Option<&'n str> {
        self.report.closest(name, &mut known)
    }

    /// The names of types to choose a suggestion from; `None` when they are too many to search.
    pub fn type_names(&self, kind: TypeKind, place: &Name) -> Option<Vec<String>> {
        let names = self.report.may_search().then(|| self.types.visible_names(kind, place))?;
        // Each is spelled out and sorted.
        self.report.searched(4 * names.len());
        Some(names)
    }

    /// An error for a name that is not among `known`, with the nearest of them or else a list.
    pub fn unknown_name<'n>(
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
    pub fn unknown_member<'n>(
        &mut self,
        rule: Rule,
        what: &str,
        ty: TypeId,
        name: &Name,
        known: impl Iterator<Item = &'n str> + Clone,
    ) {
        if !self.types[ty].complete {
            return;
        }
        let message = format!("`{}` has no {what} `{name}`", self.name_of(ty));
        match self.nesting.member(self.topology, (rule, ty), name, known.clone()) {
            Nested::Declared(_) => {}
            Nested::Undeclared => {
                let hint = "SDC names the members of nested templates so, and may not declare them";
                self.report.push(Diagnostic::warning(rule, name.span(), message).hint(hint));
            }
            Nested::No => self.report.push(self.unknown_name(rule, name, message, known)),
        }
    }

    /// The index of a node template, or a report that there is none of this name.
    pub fn node(&mut self, topology: &Topology, name: &Name) -> Option<usize> {
        let node = topology.node_named(name);
        if node.is_none() && !topology.template.has_errors {
            let message = format!("there is no node template `{name}`");
            self.report.push(self.unknown_name(
                Rule::UnknownTemplate,
                name,
                message,
                topology.node_names(),
            ));
        }
        node
    }
}
