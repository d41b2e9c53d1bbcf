//! Names that are taken already in their namespace (2.0, Namespaces and TOSCA Built-In Types).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::types::TypeId;
use toscope_syntax::grammar::{ServiceTemplate, TypeDefinition};
use toscope_yaml::Name;

use super::context::Context;

/// How many files can be looked through in one step of the budget.
const FILES_PER_STEP: usize = 8;

impl Context<'_> {
    pub(super) fn clashing_type(
        &mut self,
        id: TypeId,
        TypeDefinition { kind, name, .. }: &TypeDefinition,
    ) {
        let types = self.types;
        if *kind == TypeKind::Data
            && types.lookup(*kind, name).is_some_and(|ty| types[ty].definition.is_none())
        {
            let message = format!("`{name}` is the name of a built-in type");
            return self.report.push(Diagnostic::error(Rule::ReservedName, name.span(), message));
        }
        let others = types
            .all_named(*kind, name)
            .filter(|other| *other != id)
            .filter_map(|it| types[it].definition.as_ref());
        // The built-in profile has a few types that the published one lacks.
        let is_supplied = |it: &TypeDefinition| {
            it.body.get("metadata").is_some_and(|it| it.get("supplied").is_some())
        };
        let others = others.filter(|it| {
            !is_supplied(it) || types.graph().unit(it.name.span().file).is_some_and(|it| it.checked)
        });
        self.clash(Rule::RedefinedType, &kind.to_string(), name, others.map(|it| &it.name));
    }

    pub(super) fn clashing_names(&mut self) {
        type Names = fn(&ServiceTemplate) -> Vec<&Name>;
        let repositories: Names = |file| file.repositories.iter().map(|it| &it.name).collect();
        let functions: Names =
            |file| file.functions.iter().filter(|it| !it.inner).map(|it| &it.name).collect();
        let (own, types) = (self.unit, self.types);
        for (what, names) in [("repository", repositories), ("function", functions)] {
            let defined =
                if self.dialect.has_namespaces() { names(&own.template) } else { Vec::new() };
            for name in defined {
                let units = types.declaring_units(name).map(|(_, unit)| unit);
                let elsewhere = units.filter(|it| it.source.id() != own.source.id());
                let others = elsewhere.flat_map(|it| names(&it.template));
                self.clash(Rule::DuplicateKey, what, name, others.filter(|it| *it == name));
            }
        }
    }

    fn clash<'n>(
        &mut self,
        rule: Rule,
        what: &str,
        name: &Name,
        others: impl Iterator<Item = &'n Name>,
    ) {
        let (graph, mut others) = (self.types.graph(), others.peekable());
        if others.peek().is_none() {
            return;
        }
        if !self.budget.spend(graph.units.len() / FILES_PER_STEP) {
            return self.budget.attribute_to(name.span());
        }
        let unit_of = |name: &Name| graph.index_of(name.span().file).unwrap_or_default();
        let (clashing, searched) = self.types.clashing_units(unit_of(name));
        self.budget.spend(searched / FILES_PER_STEP);
        self.budget.attribute_to(name.span());
        let Some(other) = others.find(|other| clashing[unit_of(other)]) else { return };
        let path = self.types.graph().unit(other.span().file).map_or("", |unit| unit.source.path());
        let error = Diagnostic::error(
            rule,
            name.span(),
            format!("this namespace has another {what} `{name}`"),
        );
        self.report.push(
            error
                .hint_at(other.span(), format!("it is in `{path}`"))
                .hint("give its import a `namespace`, or rename one of them"),
        );
    }
}
