//! Brings closer what two dialects cannot write alike. Within one, all of this is a difference.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::types::{Primitive, TypeId};

use super::members::flag;
use super::reader::Reader;
use super::scalar::Scalar;
use super::term::{Expression, Role, Term, Value};

/// No tool acts on these keynames, and a dialect that lacks one has `metadata` for it.
const NOTES: [&str; 11] = [
    "mime_type",
    "name",
    "namespace",
    "namespace_uri",
    "status",
    "tags",
    "template_author",
    "template_name",
    "template_version",
    "tosca_default_namespace",
    "type_version",
];

impl<'a> Reader<'a> {
    /// Of `term` and all in it.
    pub fn level(&self, term: &mut Term<'a>) {
        let role = term.role;
        let has_default = matches!(role, Role::Definition(_)) && term.implied("default").is_some();
        let is_schema =
            matches!(&*term.key, "entry_schema" | "key_schema") && role == Role::Keyname;
        let is_data = matches!(
            role,
            Role::Entry | Role::Item(ItemKind::Property | ItemKind::Attribute | ItemKind::Input)
        ) || role == Role::Keyname && matches!(&*term.key, "default" | "value")
            || term.key == "metadata" && role == Role::Section;
        let entries = match &mut term.value {
            Value::Map(map) if !is_data => &mut map.entries,
            _ => return,
        };
        match role {
            Role::Definition(ItemKind::Property | ItemKind::Input | ItemKind::Output) => {
                // 2.0 has no default for what is optional, and with one it makes no difference.
                if has_default || entries.iter().any(|it| it.key == "default") {
                    entries.retain(|it| it.key != "required");
                }
                // Before 2.0, a template may override the value that its type gives an input.
                let is_input = role == Role::Definition(ItemKind::Input);
                let fixed = entries.iter_mut().filter(|it| is_input && it.key == "value");
                fixed.for_each(|it| it.key = "default".into());
            }
            // A capability of 2.0 takes any number of relationships, and needs none.
            Role::Definition(ItemKind::Capability) | Role::Item(ItemKind::Capability) => {
                entries.retain(|it| !is_unbounded(it));
            }
            Role::Item(ItemKind::Node) | Role::Relationship { .. } => level_counts(entries),
            _ => {}
        }
        self.level_range(entries);
        entries.iter_mut().for_each(|it| self.level(it));
        if role != Role::Section {
            let lacks_required = is_schema || role == Role::Definition(ItemKind::Attribute);
            self.fold_notes(
                entries,
                lacks_required,
                role == Role::Definition(ItemKind::Type(TypeKind::Artifact)),
            );
        }
    }

    /// They go under `metadata`, and count where both sides have them: some can only be comments.
    fn fold_notes(&self, entries: &mut Vec<Term<'a>>, lacks_required: bool, has_mime_type: bool) {
        let is_note = |it: &mut Term| {
            let is_off = || matches!(it.value, Value::Scalar(it) if it.as_bool() == Some(false));
            it.role == Role::Keyname
                && match &*it.key {
                    "required" => lacks_required,
                    "mime_type" => !has_mime_type,
                    "abstract" | "password" => is_off(),
                    key => NOTES.contains(&key) || key.starts_with('_') || key.starts_with("x-"),
                }
        };
        let mut notes = Vec::new();
        for note in entries.extract_if(.., is_note) {
            match note.value {
                Value::Map(tags) if note.key == "tags" => notes.extend(tags.entries),
                _ => notes.push(Term { role: Role::Entry, is_incidental: true, ..note }),
            }
        }
        let Some(span) = notes.first().map(|it| it.span) else { return };
        match entries.iter_mut().find(|it| it.key == "metadata").map(|it| &mut it.value) {
            Some(Value::Map(metadata)) => metadata.entries.extend(notes),
            _ => {
                let section = self.element(span, Value::map(notes));
                entries.push(Term { key: "metadata".into(), role: Role::Section, ..section });
            }
        }
    }

    /// 2.0 has no `range`, and a list of two integers has the same values.
    fn level_range(&self, entries: &mut Vec<Term<'a>>) {
        let is_range = |it: &&mut Term| {
            matches!(&*it.key, "type" | "derived_from")
                && matches!(it.value, Value::Name(name) if name.name == "range")
        };
        let Some(ty) = entries.iter_mut().find(is_range) else { return };
        ty.value = self.resolved(Primitive::List.id());
        let span = ty.span;
        let element = |value| self.element(span, value);
        let keyname =
            |key: &'a str, value| Term { key: key.into(), role: Role::Keyname, ..element(value) };
        let mut bounds = vec![keyname("type", self.resolved(Primitive::Integer.id()))];
        bounds.extend(entries.extract_if(.., |it| it.key == "constraints"));
        let value = element(Expression::new("value", Vec::new()).into());
        let length = element(Expression::new("length", vec![value]).into());
        let is_pair =
            Expression::new("equal", vec![length, element(Value::Scalar(Scalar::plain("2")))]);
        entries.extend([
            keyname("entry_schema", Value::map(bounds)),
            keyname("constraints", is_pair.into()),
        ]);
    }

    /// Until 1.1, `Container` has the processors and the memory that are `Compute`'s since.
    pub fn is_early_container(&self, id: TypeId) -> bool {
        let ty = &self.types()[id];
        ty.built_in && ty.name() == "tosca.capabilities.Container" && !ty.properties.is_empty()
    }
}

fn is_unbounded(term: &Term) -> bool {
    let is_written_so = || {
        matches!(term.parts(), [min, max]
        if matches!(min.value.text(), Some("0" | "1")) && max.value.text() == Some("UNBOUNDED"))
    };
    term.key == "occurrences"
        && (matches!(term.value, Value::Bounds(0 | 1, None)) || is_written_so())
}

/// 2.0 has `count` and `optional` in the place of `occurrences`.
fn level_counts(entries: &mut Vec<Term>) {
    let has_count = entries.iter().any(|it| it.key == "count");
    entries.retain(|it| !(has_count && is_unbounded(it)));
    for term in entries.iter_mut().filter(|it| it.key == "occurrences" && !has_count) {
        (term.key, term.value) = match term.value {
            Value::Bounds(0, Some(1)) => ("optional".into(), flag(true)),
            Value::Bounds(min, Some(max)) if min == max => {
                ("count".into(), Value::Text(min.to_string().into()))
            }
            _ => continue,
        };
    }
}
