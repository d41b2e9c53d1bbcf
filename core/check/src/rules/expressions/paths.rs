//! Calls that ask about the topology, and their paths (2.0, Representation Graph Query Functions).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Lookup, PathEnd, PathError, PathErrorKind};
use toscope_model::types::{Primitive, Schema, TypeId};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node};

use super::built_in::list_of;
use super::typing::primitive_of;
use crate::rules::context::Context;

const KEYWORDS: [&str; 5] = ["CAPABILITY", "RELATIONSHIP", "SOURCE", "TARGET", "ALL"];

impl<'a> Context<'a> {
    /// Returns the schema of what the path leads to. `is_flow` says that it is written on one line.
    pub(in crate::rules) fn tosca_path(
        &mut self,
        this: Option<Entity<'a>>,
        end: PathEnd,
        path: &'a [Node],
        is_flow: bool,
    ) -> Option<Schema> {
        let Some(lookup) = self.scope(this).follow(path, end) else {
            self.path_start(this, path, is_flow);
            return None;
        };
        let (is_list, lookup) = match lookup {
            Lookup::Each(all) => (true, all.into_iter().next().unwrap_or(Lookup::Unknown)),
            one => (false, one),
        };
        let schema = match lookup {
            Lookup::Found { property, rest, .. } => {
                self.value_path(property.name(), &property.schema, rest)
            }
            Lookup::Error(error) => {
                self.path_error(this, error, path, is_flow);
                return None;
            }
            _ => (end == PathEnd::Artifact).then(|| Primitive::String.schema()),
        };
        if let (PathEnd::Allocation, Some(schema), Some(name)) =
            (end, &schema, path.last().and_then(Name::of))
        {
            self.allocatable(&name, schema);
        }
        if is_list { Some(list_of(schema)) } else { schema }
    }

    /// Whether parts of a property of this schema can be handed out, or a report that they cannot.
    pub(in crate::rules) fn allocatable(&mut self, name: &Name, schema: &Schema) -> bool {
        let fits = matches!(
            primitive_of(self.types, schema),
            None | Some(Primitive::Integer | Primitive::Float | Primitive::Scalar)
        );
        if !fits {
            let message = format!(
                "`{name}` is of type {}, and only numbers and scalars can be allocated",
                self.describe_type(schema)
            );
            self.report.push(Diagnostic::error(Rule::InvalidAllocation, name.span(), message));
        }
        fits
    }

    fn path_start(&mut self, this: Option<Entity<'a>>, path: &'a [Node], is_flow: bool) {
        let (title, first) = (self.dialect.title, &path[0]);
        let problem = match first.text() {
            Some(word @ ("SOURCE" | "TARGET")) => {
                let message = format!("a path does not start with `{word}` in {title}");
                let warning = Diagnostic::warning(Rule::OutdatedForm, first.span(), message);
                with_insertion(warning, "SELF", first, is_flow)
            }
            Some("HOST") => {
                let error = Diagnostic::error(
                    Rule::OutdatedForm,
                    first.span(),
                    format!("{title} has no `HOST`"),
                );
                error.hint("follow the requirement, as in `[SELF, RELATIONSHIP, host, TARGET, …]`")
            }
            _ => return self.unknown_entity(this, first),
        };
        self.report.push(problem);
    }

    fn path_error(
        &mut self,
        this: Option<Entity<'a>>,
        PathError { step, kind }: PathError<'a>,
        path: &'a [Node],
        is_flow: bool,
    ) {
        let (what, id, names, certain) = match kind {
            PathErrorKind::Malformed(message) => {
                return self.report.push(Diagnostic::error(
                    Rule::InvalidArguments,
                    step.span(),
                    message,
                ));
            }
            PathErrorKind::NoSuchMember { what, ty, names, certain } => (what, ty, names, certain),
        };
        let Some(name) = Name::of(step) else { return };
        let (ty, goes_on) = (&self.types[id], path.last().is_some_and(|last| !last.is_same(step)));
        let is_member = matches!(what, "property" | "attribute");
        let outdated = |member_kind: &str| {
            let message =
                format!("a path in {} says that `{name}` is a {member_kind}", self.dialect.title);
            Diagnostic::warning(Rule::OutdatedForm, name.span(), message)
        };
        let rule = match what {
            "property" => Rule::UnknownProperty,
            "attribute" => Rule::UnknownAttribute,
            "capability" => Rule::UnknownCapability,
            "requirement" => Rule::UnknownRequirement,
            _ => Rule::UnknownArtifact,
        };
        let message = format!("`{}` has no {what} `{name}`", ty.name());
        let problem = if is_member && goes_on && ty.capabilities.get(&name).is_some() {
            with_insertion(outdated("capability"), "CAPABILITY", step, is_flow)
        } else if is_member && goes_on && ty.requirements.get(&name).is_some() {
            outdated("requirement").hint(format!("write `RELATIONSHIP, {name}`, and then `TARGET` or `CAPABILITY` to go on from the relationship"))
        } else if what == "property"
            && matches!(
                self.scope(this).follow(path, PathEnd::Attribute),
                Some(Lookup::Found { .. })
            )
        {
            Diagnostic::error(rule, name.span(), message)
                .hint("it is an attribute, which `$get_attribute` reads")
        } else {
            let keyword =
                self.closest(&name, KEYWORDS.into_iter()).filter(|_| goes_on && is_member);
            let error = self.unknown_name(
                rule,
                &name,
                message,
                names.into_iter().chain(keyword).collect::<Vec<_>>().into_iter(),
            );
            // What the path meets may be of a derived type, which has the member.
            let is_uncertain = (!certain || self.in_filter) && error.fixes.is_empty();
            if is_uncertain { error.at_most(Severity::Warning) } else { error }
        };
        self.report.push(problem);
    }

    pub(super) fn value_call(&mut self, call: Call) -> Option<Schema> {
        let Some(schema_of_value) = self.schema_of_value.clone() else {
            let message = "`$value` means nothing outside a validation clause";
            self.report.push(Diagnostic::error(Rule::InvalidArguments, call.key.span(), message));
            return None;
        };
        self.value_path("$value", &schema_of_value, call.arguments())
    }

    pub(super) fn index_call(&mut self, this: Option<Entity<'a>>, call: Call) -> Option<Schema> {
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
}

fn with_insertion(problem: Diagnostic, word: &str, step: &Node, is_flow: bool) -> Diagnostic {
    let problem = problem.hint(format!("put `{word}` before it"));
    let start = toscope_base::source::Span { end: step.span().start, ..step.span() };
    if is_flow { problem.fix(format!("Add `{word}`"), start, format!("{word}, ")) } else { problem }
}
