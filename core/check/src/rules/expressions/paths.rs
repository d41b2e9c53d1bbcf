//! Paths through the topology, and what is wrong with one (1.3, sections 4.4.2 and 4.5.1; 2.0,
//! Representation Graph Query Functions).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{
    Entity, Lookup, MemberKind, MissingMember, PathEnd, PathError, PathErrorKind,
};
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node};

use super::typing::{list_of, primitive_of};
use crate::rules::context::Context;

const KEYWORDS: [&str; 5] = ["CAPABILITY", "RELATIONSHIP", "SOURCE", "TARGET", "ALL"];

/// The arguments of a call, or a mapping to an attribute.
#[derive(Clone, Copy)]
pub(in crate::rules) struct WrittenPath<'p> {
    pub this: Option<Entity<'p>>,
    pub steps: &'p [Node],
    pub end: PathEnd,
    /// It stands in square brackets, so a fix can add a step.
    pub is_flow: bool,
}

impl Context<'_> {
    /// Checks the path of a call that has one, and returns the schema of what it leads to.
    pub(in crate::rules) fn path_of_call(
        &mut self,
        this: Option<Entity>,
        call: Call,
    ) -> Option<Schema> {
        let all = call.arguments();
        let (end, steps) = match call.function {
            Function::GetProperty => (PathEnd::Property, all),
            Function::GetAttribute => (PathEnd::Attribute, all),
            Function::AvailableAllocation => (PathEnd::Allocation, all),
            Function::GetArtifact if self.dialect.has_expressions() => (PathEnd::Artifact, all),
            // A location and a flag may follow.
            Function::GetArtifact => (PathEnd::Artifact, all.get(..2)?),
            _ => return None,
        };
        self.path(WrittenPath { this, steps, end, is_flow: call.is_flow() })
    }

    /// Returns the schema of what the path leads to.
    pub(in crate::rules) fn path(&mut self, path: WrittenPath) -> Option<Schema> {
        let Some(mut lookup) = self.scope(path.this).follow(self.budget, path.steps, path.end)
        else {
            self.path_start(path);
            return None;
        };
        let is_list = matches!(lookup, Lookup::Each(_));
        while let Lookup::Each(all) = lookup {
            lookup = all.into_iter().next().map_or(Lookup::Unknown, |(first, _)| first);
        }
        let schema = match lookup {
            Lookup::Found { property, rest, .. } => {
                self.value_path(property.name(), &property.schema, rest)
            }
            Lookup::Error(error) => {
                self.path_error(error, path);
                return None;
            }
            _ => (path.end == PathEnd::Artifact).then(|| Primitive::String.schema()),
        };
        if let (PathEnd::Allocation, Some(schema), Some(name)) =
            (path.end, &schema, path.steps.last().and_then(Name::of))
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

    fn path_start(&mut self, WrittenPath { this, steps, is_flow, .. }: WrittenPath) {
        let Some(first) = steps.first() else { return };
        let title = self.dialect.title;
        let problem = match (first.text(), self.dialect.has_expressions()) {
            (Some(word @ ("SOURCE" | "TARGET")), true) => {
                let message = format!("a path does not start with `{word}` in {title}");
                let warning = Diagnostic::warning(Rule::OutdatedForm, first.span(), message);
                with_insertion(warning, "SELF", first, is_flow)
            }
            (Some("HOST"), true) => {
                let message = format!("{title} has no `HOST`");
                let error = Diagnostic::error(Rule::OutdatedForm, first.span(), message);
                error.hint("follow the requirement, as in `[SELF, RELATIONSHIP, host, TARGET, …]`")
            }
            (Some("TARGET" | "REQ_TARGET" | "R_TARGET"), _)
                if self.dialect.tolerates(Tolerance::ExtendedPaths) =>
            {
                return;
            }
            _ => return self.unknown_entity(this, first),
        };
        self.report.push(problem);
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
            // xOpera finds a policy by its type.
            _ if !self.dialect.has_expressions()
                && self.types.lookup(TypeKind::Policy, &name).is_some() =>
            {
                let message = format!("`{name}` is a policy type, and a path starts at a template");
                let warning = Diagnostic::warning(Rule::NonstandardForm, name.span(), message);
                return self
                    .report
                    .push(warning.hint("only some tools take the policy of that type"));
            }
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

    fn path_error(&mut self, error: PathError, path: WrittenPath) {
        let PathError { step, kind, depends_on_match } = error;
        // A filter is about the targets that there may be, and all else about the one that there is.
        if depends_on_match && !self.is_matched && !self.in_filter {
            return;
        }
        let problem = match kind {
            PathErrorKind::Malformed(message) => {
                Some(Diagnostic::error(Rule::InvalidArguments, step.span(), message))
            }
            PathErrorKind::NoSuchMember(mut member) => {
                member.certain &= !depends_on_match && !self.in_filter;
                self.missing_member(member, step, path)
            }
        };
        self.report.extend(problem);
    }

    fn missing_member(
        &self,
        MissingMember { kind, holder, ty, names, certain }: MissingMember,
        step: &Node,
        path: WrittenPath,
    ) -> Option<Diagnostic> {
        let (dialect, ty, name) = (self.dialect, &self.types[ty], Name::of(step)?);
        let (rule, what) = match kind {
            MemberKind::Property => (Rule::UnknownProperty, "property"),
            MemberKind::Attribute => (Rule::UnknownAttribute, "attribute"),
            MemberKind::Capability => (Rule::UnknownCapability, "capability"),
            MemberKind::Requirement => (Rule::UnknownRequirement, "requirement"),
            MemberKind::Artifact => (Rule::UnknownArtifact, "artifact"),
        };
        let owner = match (kind, holder, self.topology) {
            (MemberKind::Artifact, Entity::Node(node), Some(it)) => it.nodes[node].name().as_str(),
            _ => ty.name(),
        };
        let message = format!("`{owner}` has no {what} `{name}`");
        let plain = Diagnostic::error(rule, name.span(), message.clone());
        let is_value = matches!(kind, MemberKind::Property | MemberKind::Attribute);
        let goes_on = is_value && path.steps.last().is_some_and(|last| !last.is_same(step));
        let outdated = |member_kind: &str| {
            let message =
                format!("a path in {} says that `{name}` is a {member_kind}", dialect.title);
            Diagnostic::warning(Rule::OutdatedForm, name.span(), message)
        };
        let is_attribute = kind == MemberKind::Property
            && matches!(
                self.scope(path.this).follow(self.budget, path.steps, PathEnd::Attribute),
                Some(Lookup::Found { .. })
            );
        let capability = ty
            .capabilities
            .iter()
            .find(|it| is_value && it.properties.get(&name).or(it.attributes.get(&name)).is_some());
        let is_explicit = dialect.has_expressions();
        let problem = match capability {
            _ if dialect.tolerates(Tolerance::ExtendedPaths) && name.contains(['.', '[']) => return None,
            _ if is_attribute && dialect.tolerates(Tolerance::AttributesAsProperties) => return None,
            _ if is_explicit && goes_on && ty.capabilities.get(&name).is_some() => {
                with_insertion(outdated("capability"), "CAPABILITY", step, path.is_flow)
            }
            _ if goes_on && ty.requirements.get(&name).is_some() && is_explicit => outdated("requirement")
                .hint(format!("write `RELATIONSHIP, {name}`, and then `TARGET` or `CAPABILITY` to go on from the relationship")),
            _ if is_attribute => {
                let dollar = if is_explicit { "$" } else { "" };
                let error = plain.hint(format!("it is an attribute, which `{dollar}get_attribute` reads"));
                // Tools for 1.x read a type's `get_property` late, when attributes have their values.
                if certain || is_explicit { error } else { error.at_most(Severity::Warning) }
            }
            Some(capability) => {
                let keyword = if is_explicit { "CAPABILITY, " } else { "" };
                let error = plain.hint(format!(
                    "it belongs to the capability `{0}`; put `{keyword}{0}` before it in the list",
                    capability.name
                ));
                // Some tools for 1.x look through the capabilities unasked.
                error.at_most(if certain { dialect.unenforced_rule() } else { Severity::Warning })
            }
            None if goes_on && ty.requirements.get(&name).is_some() => {
                let error = plain.hint(format!("`{name}` is a requirement, and a path may cross only one"));
                if certain { error } else { error.at_most(Severity::Warning) }
            }
            None => {
                let keyword = self.closest(&name, KEYWORDS.into_iter());
                let known = names.iter().copied().chain(keyword.filter(|_| goes_on && is_explicit));
                let error = self.unknown_name(rule, &name, message, known);
                // What the path meets may be of a derived type, which has the member.
                match (certain || !error.fixes.is_empty(), kind) {
                    (true, _) => error,
                    // Any template may add one.
                    (false, MemberKind::Artifact) => return None,
                    (false, _) => error.at_most(Severity::Warning),
                }
            }
        };
        let is_tolerated = dialect.tolerates(Tolerance::UndeclaredPathMembers);
        Some(if is_tolerated { problem.at_most(Severity::Warning) } else { problem })
    }
}

fn with_insertion(problem: Diagnostic, word: &str, step: &Node, is_flow: bool) -> Diagnostic {
    let problem = problem.hint(format!("put `{word}` before it"));
    let start = toscope_base::source::Span { end: step.span().start, ..step.span() };
    if is_flow { problem.fix(format!("Add `{word}`"), start, format!("{word}, ")) } else { problem }
}
