//! The fields of a type that may be changed: its own keynames, and its members with theirs.

use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
use toscope_edit::{Definition, Detail, Meaning, free_name};
use toscope_model::types::{Primitive, TypeId, short_name};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::keynames::DefinitionKind;

use crate::data::{
    AddButton, Field, PickerKind, Row, Section, SectionKind, Widget, constraint_words,
};
use crate::inspector::Inspector;

/// Of one kind in one definition. Any more are only listed.
const MOST_MEMBERS: usize = 200;

/// Each with the keyname of its section.
const MEMBER_KINDS: [(ItemKind, &str); 8] = [
    (ItemKind::Property, "properties"),
    (ItemKind::Attribute, "attributes"),
    (ItemKind::Capability, "capabilities"),
    (ItemKind::Requirement, "requirements"),
    (ItemKind::Interface, "interfaces"),
    (ItemKind::Operation, "operations"),
    (ItemKind::Input, "inputs"),
    (ItemKind::Artifact, "artifacts"),
];

/// They have a field only where the text has them.
const SELDOM_USED: [&str; 14] = [
    "status",
    "external-schema",
    "mapping",
    "node_filter",
    "triggers",
    "outputs",
    "checksum",
    "checksum_algorithm",
    "artifact_version",
    "tags",
    "properties",
    "attributes",
    "interfaces",
    "notifications",
];

impl Inspector<'_> {
    /// Its own keynames, and below them the constraints of a data type.
    pub(super) fn own_section(self, ty: &Definition, item: &ItemPath) -> Section {
        Section {
            kind: SectionKind::OfType("Definition".into()),
            fields: self.keyname_fields(ty, item, None),
            add_button: constraint_button(ty, item),
            inherited: Vec::new(),
        }
    }

    /// `rows` are all its members of this kind, as a type that cannot be changed would list them.
    pub(super) fn member_section(
        self,
        (ty, item): (&Definition, &ItemPath),
        (kind, caption): (ItemKind, &str),
        mut rows: Vec<Row>,
    ) -> Section {
        let mut fields = Vec::new();
        for name in ty.own_members(kind).iter().take(MOST_MEMBERS) {
            let Some(member) = ty.member(kind, name) else { continue };
            // An interface may be written by the name of its type.
            let known = match &member.meaning {
                Some(Meaning::Interface(it)) => it.name.as_str(),
                _ => name,
            };
            let row = rows.iter().position(|it| it.name.text == known).map(|at| rows.remove(at));
            let Some(mut field) = self.member_field(&member, item.member(kind, name), name) else {
                continue;
            };
            if let Some(Row { origins, note, detail, .. }) = row {
                let first = origins.into_iter().next().filter(|_| member.inherited.is_some());
                // Its control does not say what a list or a map holds.
                let whole = detail.filter(|_| member.value_schema().entry.is_some());
                let refined = first.map(|it| format!("refined from {}", it.text));
                field.type_name = refined.or(whole.map(|it| it.text));
                field.description = note;
            }
            fields.push(field);
        }
        // The rows of operations, which follow their interface, are no members of the type.
        let may_refine = |name: &str| {
            let member = ty.member(kind, name).filter(|it| it.meaning.is_some())?;
            let is_fixed = matches!(&member.inherited, Some(Meaning::Property(it)) if it.fixed);
            Some(!is_fixed && !member.is_written())
        };
        let inherited = rows.into_iter().filter_map(|row| {
            let refine = Detail::Refine { item: item.member(kind, &row.name.text) };
            Some(Row { refinement: may_refine(&row.name.text)?.then_some(refine), ..row })
        });
        Section {
            kind: SectionKind::OfType(caption.into()),
            fields,
            add_button: Some(AddButton::new(PickerKind::NewMember(item.clone(), kind))),
            inherited: inherited.collect(),
        }
    }

    /// The field of what says most of it, with all else inside.
    fn member_field(self, member: &Definition, item: ItemPath, label: &str) -> Option<Field> {
        let head = member.head();
        let own = self.keyname_field(member, &item, head)?;
        let mut children = self.keyname_fields(member, &item, Some(head));
        let mut add_buttons = Vec::from_iter(constraint_button(member, &item));
        for (kind, _) in MEMBER_KINDS.into_iter().filter(|it| member.takes(it.0)) {
            children.extend(self.inner_members(member, &item, kind));
            add_buttons.extend(self.inner_button(member, &item, kind));
        }
        let is_written = member.is_written();
        Some(Field {
            name: label.into(),
            type_name: None,
            span: member.span(),
            children: [own.children.clone(), children].concat(),
            add_buttons,
            removal: is_written.then(|| Detail::Remove { item: item.clone() }),
            definition: Some(item),
            ..own
        })
    }

    /// An interface has a field for each operation, so that typing a file implements it.
    fn inner_members(self, owner: &Definition, item: &ItemPath, kind: ItemKind) -> Vec<Field> {
        let all = owner.meaning.as_ref().filter(|_| kind == ItemKind::Operation);
        let names = match all {
            Some(all) => all.names(self.types, kind).into_iter().map(Into::into).collect(),
            None => owner.own_members(kind),
        };
        let field = |name: &String| {
            let label = if all.is_some() { name.clone() } else { format!("{kind} {name}") };
            self.member_field(&owner.member(kind, name)?, item.member(kind, name), &label)
        };
        names.iter().take(MOST_MEMBERS).filter_map(field).collect()
    }

    fn inner_button(
        self,
        owner: &Definition,
        item: &ItemPath,
        kind: ItemKind,
    ) -> Option<AddButton> {
        let is_typed = owner.meaning.as_ref().and_then(|it| it.type_under("type")).is_some();
        let is_open = !is_typed || owner.dialect().tolerates(Tolerance::UndeclaredOperations);
        Some(AddButton::new(match kind {
            ItemKind::Operation if !is_open => return None,
            ItemKind::Operation | ItemKind::Input => PickerKind::NewMember(item.clone(), kind),
            _ if owner.meaning.as_ref()?.names(self.types, kind).is_empty() => return None,
            _ => PickerKind::Refinement(item.clone(), kind),
        }))
    }

    /// Those that it has or could well have, but for `head` and the sections of its members.
    fn keyname_fields(self, of: &Definition, item: &ItemPath, head: Option<&str>) -> Vec<Field> {
        let (offered, written) = (of.keynames().offered(), of.written_keynames());
        let is_written = |name: &str| written.iter().any(|it| it == name);
        let offered = offered.into_iter().filter(|it| is_written(it) || self.is_usual(of, it));
        let mut names: Vec<&str> = offered.collect();
        for name in &written {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        let is_section = |name: &str| {
            let name = if name == "notifications" { "operations" } else { name };
            MEMBER_KINDS.iter().any(|it| it.1 == name && of.takes(it.0))
        };
        let constraints = self.constraint_fields(of, item);
        let is_listed = |name: &str| constraints.is_some() && name == of.constraints_keyname();
        names.retain(|it| Some(*it) != head && !is_section(it) && !is_listed(it));
        // What a list or a map holds is a part of its type.
        names.sort_by_key(|it| *it != "derived_from" && !it.ends_with("_schema"));
        let fields = names.into_iter().filter_map(|name| self.keyname_field(of, item, name));
        fields.chain(constraints.into_iter().flatten()).collect()
    }

    fn is_usual(self, of: &Definition, keyname: &str) -> bool {
        let primitive = self.types.primitive(&of.value_schema());
        let is_type = matches!(of.kind, DefinitionKind::Type(_));
        match keyname {
            "entry_schema" => matches!(primitive, Some(Primitive::List | Primitive::Map)),
            "key_schema" => primitive == Some(Primitive::Map),
            "data_type" | "units" | "canonical_unit" | "prefixes" => {
                primitive == Some(Primitive::Scalar)
            }
            "metadata" | "version" | "valid_relationship_types" => is_type,
            "value" => of.kind == DefinitionKind::Parameter,
            "implementation" => self.types[of.ty].kind() != TypeKind::Interface,
            "description" => !of.is_part(),
            _ => !SELDOM_USED.contains(&keyname) && of.kind != DefinitionKind::Implementation,
        }
    }

    fn keyname_field(self, of: &Definition, item: &ItemPath, keyname: &str) -> Option<Field> {
        let at = item.keyname(keyname);
        if let Ok(part) = of.child(&Segment::Named(ItemKind::Keyname, keyname.into())) {
            return self.part_field(&part, &at, keyname);
        }
        // The name of the property says whether its default is a secret.
        let is_value = matches!(keyname, "default" | "value");
        let name = item.name().filter(|_| is_value).unwrap_or(keyname);
        let mut field = Field { name: keyname.into(), ..self.field_at(name, at.clone())? };
        let inherited = of.inherited.as_ref();
        match (keyname, inherited) {
            ("required", Some(Meaning::Property(it))) => {
                field.default = Some(it.required.to_string())
            }
            ("required", _) => field.default = Some("true".into()),
            _ if field.widget == Widget::Type && field.value.is_none() => {
                let name = |ty: TypeId| short_name(self.types[ty].name()).into();
                field.default = inherited.and_then(|it| it.type_under(keyname)).map(name);
            }
            _ if field.widget == Widget::Type && !matches!(keyname, "type" | "capability") => {
                field.removal = Some(Detail::Unset { at });
            }
            _ => {}
        }
        Some(field)
    }

    /// Of a schema, of the relationship of a requirement, or of an implementation.
    fn part_field(self, part: &Definition, at: &ItemPath, keyname: &str) -> Option<Field> {
        let mut field = self.keyname_field(part, at, part.head())?;
        if part.is_written() {
            field.span = part.span();
            field.children = self.keyname_fields(part, at, Some(part.head()));
            field.add_buttons.extend(constraint_button(part, at));
        }
        let unset =
            field.path.clone().filter(|_| field.widget == Widget::Type && part.is_written());
        let removal = unset.map(|at| Detail::Unset { at });
        let inherited = match &part.inherited {
            Some(Meaning::Operation(it)) => it.definition.as_ref().and_then(|it| it.mapping()),
            _ => None,
        };
        let default = inherited.map(|file| file.as_str().into()).or(field.default.take());
        Some(Field { name: keyname.into(), removal, default, ..field })
    }

    /// `None` if its text cannot be shown as one field for each.
    fn constraint_fields(self, of: &Definition, item: &ItemPath) -> Option<Vec<Field>> {
        let (all, mut fields) = (item.keyname(of.constraints_keyname()), Vec::<Field>::new());
        for constraint in of.constraints()?.into_iter().take(MOST_MEMBERS) {
            let (words, keys) = match &constraint.operand {
                Some((operator, keys)) => (constraint_words(*operator).0, keys),
                None => ("constraint", &constraint.keys),
            };
            let name = free_name(words, &|name| fields.iter().any(|it| it.name == name));
            let (at, whole) = (all.join(keys), all.join(&constraint.keys));
            let span = self.finder().find(&whole).ok()?.value.map(|it| it.span());
            let removal = Some(Detail::Unset { at: at.clone() });
            let field = self.field_at(words, at)?;
            fields.push(Field {
                name,
                span,
                removal,
                type_name: None,
                constraints: Vec::new(),
                ..field
            });
        }
        Some(fields)
    }
}

fn constraint_button(of: &Definition, item: &ItemPath) -> Option<AddButton> {
    let has_them = of.dialect().has_keyname(of.kind, of.constraints_keyname());
    let is_simple = of.types.primitive(&of.value_schema()).is_some();
    (has_them && is_simple && of.constraints().is_some())
        .then(|| AddButton::new(PickerKind::Constraint(item.clone())))
}
