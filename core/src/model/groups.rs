//! Groups and policies, which both take in node templates by name.

use toscope_base::source::Span;
use toscope_base::{ItemPath, TypeKind};
use toscope_model::topology::{full_type_name, named_type};
use toscope_model::types::TypeId;
use toscope_syntax::grammar;

use super::description::description_of;
use super::place::Place;
use super::types::Type;
use super::value::{Owner, Value, assigned};

/// A group of node templates.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    place: Place<'a>,
    group: &'a grammar::Group,
    ty: TypeId,
}

/// A policy for node templates or groups.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    place: Place<'a>,
    policy: &'a grammar::Policy,
    ty: TypeId,
}

impl<'a> Group<'a> {
    pub(super) fn new(place: Place<'a>, group: &'a grammar::Group) -> Self {
        let ty = named_type(&place.analysis.types, TypeKind::Group, group.type_name.as_ref());
        Self { place, group, ty }
    }

    /// Its key under `groups`.
    pub fn name(self) -> &'a str {
        &self.group.name
    }

    /// Names it in an edit, as the subject of a diagnostic does.
    pub fn path(self) -> ItemPath {
        self.place.path(ItemPath::group(self.name()))
    }

    /// From its name to its last value.
    pub fn span(self) -> Span {
        self.place.analysis.types.graph().definition_span(&self.group.name)
    }

    /// `None` when its type is unknown.
    pub fn group_type(self) -> Option<Type<'a>> {
        Type::new(self.place.analysis, self.ty)
    }

    /// The full name of its type, or the name as written when that is unknown.
    pub fn type_name(self) -> &'a str {
        full_type_name(&self.place.analysis.types, self.ty, self.group.type_name.as_ref())
    }

    /// Its own, not its type's.
    pub fn description(self) -> Option<&'a str> {
        description_of(self.place.analysis, &self.group.name)
    }

    /// The names as they are written, whether or not they lead anywhere.
    pub fn members(self) -> impl Iterator<Item = &'a str> {
        self.group.members.iter().map(|name| name.as_str())
    }

    /// Those that are assigned, then those that have a default.
    pub fn properties(self) -> impl Iterator<Item = Value<'a>> {
        let Self { place, group, ty } = self;
        let definitions = &place.analysis.types[ty].properties;
        Value::all(place, Owner::Group(group, ty), definitions, assigned(&group.properties))
    }
}

impl<'a> Policy<'a> {
    pub(super) fn new(place: Place<'a>, policy: &'a grammar::Policy) -> Self {
        let ty = named_type(&place.analysis.types, TypeKind::Policy, policy.type_name.as_ref());
        Self { place, policy, ty }
    }

    /// Its key under `policies`.
    pub fn name(self) -> &'a str {
        &self.policy.name
    }

    /// Names it in an edit, as the subject of a diagnostic does.
    pub fn path(self) -> ItemPath {
        self.place.path(ItemPath::policy(self.name()))
    }

    /// From its name to its last value.
    pub fn span(self) -> Span {
        self.place.analysis.types.graph().definition_span(&self.policy.name)
    }

    /// `None` when its type is unknown.
    pub fn policy_type(self) -> Option<Type<'a>> {
        Type::new(self.place.analysis, self.ty)
    }

    /// The full name of its type, or the name as written when that is unknown.
    pub fn type_name(self) -> &'a str {
        full_type_name(&self.place.analysis.types, self.ty, self.policy.type_name.as_ref())
    }

    /// Its own, not its type's.
    pub fn description(self) -> Option<&'a str> {
        description_of(self.place.analysis, &self.policy.name)
    }

    /// The names of its triggers.
    pub fn triggers(self) -> impl Iterator<Item = &'a str> {
        self.policy.triggers.iter().map(|it| it.name.as_str())
    }

    /// The names of node templates and groups as they are written, whether or not they lead anywhere.
    pub fn targets(self) -> impl Iterator<Item = &'a str> {
        self.policy.targets.iter().map(|name| name.as_str())
    }

    /// Those that are assigned, then those that have a default.
    pub fn properties(self) -> impl Iterator<Item = Value<'a>> {
        let Self { place, policy, ty } = self;
        let definitions = &place.analysis.types[ty].properties;
        Value::all(place, Owner::Policy(policy, ty), definitions, assigned(&policy.properties))
    }
}
