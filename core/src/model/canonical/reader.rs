//! What all parts of a file are read with: keys, sections, short forms and names.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use toscope_base::diagnostic::Rule;
use toscope_base::source::Span;
use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::{Entity, Scope, Topology};
use toscope_model::types::{Primitive, TypeId, Types};
use toscope_syntax::dialect::{Dialect, Tolerance};
use toscope_yaml::{Entry, Name, Node, ScalarType};

use super::root::Root;
use super::term::{Namespace, Reference, Role, Standing, Term, Value};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub root: &'a Root<'a>,
    pub dialect: &'static Dialect,
    /// `None` inside a type.
    pub topology: Option<&'a Topology>,
    /// What `SELF` means.
    pub this: Option<Entity<'a>>,
    /// The type of `$value`.
    pub subject: Option<TypeId>,
    /// Tells the names of this topology from those of others.
    pub scope: u32,
    /// The inputs of the workflow that is being read, and the scope of its names.
    pub workflow: Option<(&'a Node, u32)>,
    /// Within how many defaults it is reading.
    pub defaults: u8,
}

/// An entry of a map, by the key that it is read as.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub name: &'a Node,
    pub value: &'a Node,
    /// The other entries of its list item, where the drafts put its keynames.
    pub siblings: &'a [Entry],
}

impl<'a> Field<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let key = entry.key.text().unwrap_or_default();
        Self { key, name: &entry.key, value: &entry.value, siblings: &[] }
    }

    /// An item of a list, or any other value that has no key.
    pub fn bare(value: &'a Node) -> Self {
        Self { key: "", name: value, value, siblings: &[] }
    }

    pub fn called(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub fn span(&self) -> Span {
        self.name.span().to(self.siblings.last().map_or(self.value, |it| &it.value).span())
    }

    pub fn get(&self, key: &str) -> Option<&'a Node> {
        let beside = || self.siblings.iter().find(|it| it.key.text() == Some(key));
        self.value.get(key).or_else(|| Some(&beside()?.value))
    }
}

pub(super) fn scope_of(owner: impl Hash) -> u32 {
    FxBuildHasher.hash_one(owner) as u32
}

/// A lone value needs no list around it.
pub(super) fn items_of(node: &Node) -> &[Node] {
    node.items().unwrap_or(if node.is_null() { &[] } else { std::slice::from_ref(node) })
}

/// A key that is a list, as in the mappings of 2.0, or a call. Quotes make no difference to it.
fn complex_key(node: &Node) -> String {
    let entry = |it: &Entry| format!("{}: {}", complex_key(&it.key), complex_key(&it.value));
    match (node.items(), node.entries()) {
        (Some(items), _) => {
            format!("[{}]", items.iter().map(complex_key).collect::<Vec<_>>().join(", "))
        }
        (_, Some(entries)) => {
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => node.text().unwrap_or_default().into(),
    }
}

impl<'a> Reader<'a> {
    pub fn types(&self) -> &'a Types {
        self.root.types()
    }

    pub fn scope(&self) -> Scope<'a> {
        Scope { types: self.types(), topology: self.topology, this: self.this }
    }

    pub fn within(&self, this: Option<Entity<'a>>) -> Self {
        Self { this, ..*self }
    }

    /// For what is inherited from another file, which may be in another dialect.
    pub fn at(&self, node: &Node) -> Self {
        Self { dialect: self.types().graph().dialect_at(node), ..*self }
    }

    pub fn term(&self, field: Field<'a>, role: Role, value: Value<'a>) -> Term<'a> {
        let key = match field.name.scalar() {
            None if field.key.is_empty() && role != Role::Element => {
                Cow::Owned(complex_key(field.name))
            }
            _ => field.key.into(),
        };
        Term { key, role, ..self.element(field.span(), value) }
    }

    pub fn keyname(&self, field: Field<'a>, value: Value<'a>) -> Term<'a> {
        self.term(field, Role::Keyname, value)
    }

    pub fn element(&self, span: Span, value: Value<'a>) -> Term<'a> {
        self.root.count_term();
        Term {
            key: "".into(),
            namespace: None,
            defines: false,
            role: Role::Element,
            ordinal: 0,
            is_incidental: false,
            is_secret: false,
            span,
            root: self.root,
            value,
        }
    }

    pub fn elements(
        &self,
        items: &'a [Node],
        read: impl Fn(&'a Node) -> Value<'a>,
    ) -> Vec<Term<'a>> {
        let element = |(ordinal, it)| Term { ordinal, ..self.element(Node::span(it), read(it)) };
        (0..).zip(items).map(element).collect()
    }

    /// A list in no order, or its only item.
    pub fn set(&self, field: Field<'a>, read: impl Fn(&'a Node) -> Value<'a>) -> Term<'a> {
        self.keyname(field, Value::Set(self.elements(items_of(field.value), read)))
    }

    /// The keynames of a definition that say something. A short form stands under `short`.
    pub fn keynames(
        &self,
        owner: Field<'a>,
        short: &'static str,
    ) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let (root, keeps_null) = (self.root, self.dialect.has_exact_types());
        let is_short = owner.value.entries().is_none() && !owner.value.is_null();
        let short = is_short.then_some(Field { key: short, siblings: &[], ..owner });
        let entries = owner.value.entries().unwrap_or_default().iter().chain(owner.siblings);
        let fields = entries.map(Field::of).map(move |it| match root.meant.get(&it.name.span()) {
            Some(meant) => it.called(meant),
            None => it,
        });
        let says = move |it: &Field| {
            !it.value.is_null() || keeps_null && matches!(it.key, "default" | "value")
        };
        short.into_iter().chain(fields.filter(says))
    }

    /// The named things of a section, whether it is a map or a list. `None` if it is neither.
    pub fn named(&self, section: &'a Node) -> Option<Vec<Field<'a>>> {
        if let Some(entries) = section.entries() {
            return Some(entries.iter().map(Field::of).collect());
        }
        let is_loose = self.dialect.tolerates(Tolerance::LooseCollections);
        let mut fields = Vec::with_capacity(items_of(section).len());
        for item in items_of(section) {
            match item.entries()? {
                [first, siblings @ ..] if is_loose || first.value.is_null() => {
                    fields.push(Field { siblings, ..Field::of(first) });
                }
                entries => fields.extend(entries.iter().map(Field::of)),
            }
        }
        Some(fields)
    }

    /// `read` gives the term of each thing in it.
    pub fn section(&self, field: Field<'a>, read: impl FnMut(Field<'a>) -> Term<'a>) -> Term<'a> {
        self.section_of(field, |named| Value::map(named.into_iter().map(read).collect()))
    }

    /// `read` gives the value of all things in it.
    pub fn section_of(
        &self,
        field: Field<'a>,
        read: impl FnOnce(Vec<Field<'a>>) -> Value<'a>,
    ) -> Term<'a> {
        match self.named(field.value) {
            Some(named) => self.term(field, Role::Section, read(named)),
            None => self.keyname(field, self.data(field.value)),
        }
    }

    /// A keyname that means the same wherever it stands, or that has no known meaning.
    pub fn other(&self, field: Field<'a>) -> Term<'a> {
        match (field.key, field.value.text()) {
            // A block scalar ends in a line break, and any other does not.
            ("description", Some(text)) => self.keyname(field, Value::word(text.trim_end())),
            ("metadata", None) if field.value.entries().is_some() => {
                self.section(field, |it| self.term(it, Role::Entry, self.verbatim(it.value)))
            }
            ("required" | "optional" | "variadic" | "abstract", Some(_)) => {
                self.keyname(field, self.typed(field.value, Primitive::Boolean.id()))
            }
            ("status", Some(text)) if !self.root.is_across => {
                self.keyname(field, Value::Text(text.to_lowercase().into()))
            }
            ("version", Some(_)) => {
                self.keyname(field, self.typed(field.value, Primitive::Version.id()))
            }
            ("directives", _) => {
                let words = self.elements(items_of(field.value), |it| self.directive(it));
                // 2.0, 8.5.2: the order says where a target is looked for first.
                let is_ordered = words.iter().any(|it| it.value.text() == Some("external"));
                self.keyname(field, if is_ordered { Value::List(words) } else { Value::Set(words) })
            }
            ("repository", Some(name)) => {
                self.keyname(field, Value::name(Namespace::Repository, name))
            }
            ("count", _) => self.keyname(field, self.typed(field.value, Primitive::Integer.id())),
            _ if field.value.scalar_type() == Some(ScalarType::Integer) => {
                self.keyname(field, self.typed(field.value, Primitive::Integer.id()))
            }
            (_, Some(_)) => self.keyname(field, self.verbatim(field.value)),
            _ => self.keyname(field, self.data(field.value)),
        }
    }

    /// 1.3 has shortened the words of 1.0.
    fn directive(&self, node: &'a Node) -> Value<'a> {
        match node.text() {
            Some("substitutable") => Value::word("substitute"),
            Some("selectable") => Value::word("select"),
            _ => self.verbatim(node),
        }
    }

    pub fn local(&self, kind: ItemKind) -> Namespace {
        Namespace::Local(kind, self.scope)
    }

    /// The name of something in `namespace`.
    pub fn reference(&self, namespace: Namespace, node: &'a Node) -> Value<'a> {
        match self.listed(node) {
            Some(listed) => listed,
            None => {
                self.word_of(node).map_or_else(|| self.data(node), |it| Value::name(namespace, it))
            }
        }
    }

    /// The template that a string names, where a dialect or a profile gives it that meaning.
    pub fn listed(&self, node: &Node) -> Option<Value<'a>> {
        let (kind, name) = self.root.listed.get(&node.span())?;
        Some(Value::name(self.local(*kind), name))
    }

    /// The name of a node template, or else of another template that has it.
    pub fn template_name(&self, node: &'a Node) -> Value<'a> {
        let kind = self.topology.zip(node.text()).and_then(|(topology, name)| {
            let policies = &topology.template.policies;
            let others = || match () {
                _ if topology.group_named(name).is_some() => Some(ItemKind::Group),
                _ if topology.relationship_template_named(name).is_some() => {
                    Some(ItemKind::RelationshipTemplate)
                }
                _ => policies.iter().any(|it| *it.name == *name).then_some(ItemKind::Policy),
            };
            topology.node_named(name).is_none().then(others)?
        });
        self.reference(self.local(kind.unwrap_or(ItemKind::Node)), node)
    }

    /// The name of a node template, or else of a node type.
    pub fn node_or_type(&self, node: &'a Node) -> Value<'a> {
        let is_node = self.topology.zip(node.text()).and_then(|(all, it)| all.node_named(it));
        match is_node.is_none().then(|| self.lookup(&[TypeKind::Node], node)).flatten() {
            Some(ty) => self.resolved(ty),
            None => self.reference(self.local(ItemKind::Node), node),
        }
    }

    pub fn lookup(&self, kinds: &[TypeKind], node: &Node) -> Option<TypeId> {
        self.types().lookup_among(kinds, &Name::of(node)?)
    }

    /// The name of a type of one of these kinds.
    pub fn type_name(&self, kinds: &[TypeKind], node: &'a Node) -> Value<'a> {
        match (self.lookup(kinds, node), node.text().zip(kinds.first())) {
            (Some(ty), _) => self.resolved(ty),
            (None, Some((name, &kind))) => {
                let namespace = Namespace::Type(kind);
                let is_wrong = self.root.mistaken.contains(&(node.span(), Rule::UnknownType));
                let standing = if is_wrong { Standing::Wrong } else { Standing::Unresolved };
                Value::Name(Reference { namespace, name, standing })
            }
            (None, None) => self.data(node),
        }
    }

    /// `None` for the unknown type.
    pub fn known(&self, ty: Option<TypeId>) -> Option<Value<'a>> {
        Some(self.resolved(ty.filter(|it| *it != TypeId::UNKNOWN)?))
    }

    pub fn known_types(&self, all: Option<&[TypeId]>, span: Span) -> Option<Value<'a>> {
        let known = all?.iter().filter_map(|it| self.known(Some(*it)));
        Some(Value::Set(known.map(|it| self.element(span, it)).collect()))
    }

    pub fn root_type(&self, kind: TypeKind) -> Value<'a> {
        let name = self.types().built_in(kind, "Root").map_or("Root", |it| self.types()[it].name());
        Value::Name(Reference {
            namespace: Namespace::Type(kind),
            name,
            standing: Standing::BuiltIn,
        })
    }

    pub fn resolved(&self, id: TypeId) -> Value<'a> {
        let (types, ty) = (self.types(), &self.types()[id]);
        let is_compute = self.root.is_across && self.is_early_container(id);
        let (kind, name) =
            (ty.kind(), if is_compute { "tosca.capabilities.Compute" } else { ty.name() });
        let standing = match ty.definition.as_ref().filter(|_| !ty.built_in) {
            None => Standing::BuiltIn,
            Some(definition) if types.all_named(kind, name).nth(1).is_some() => {
                Standing::Namesake(definition.name.span().file)
            }
            Some(_) => Standing::Plain,
        };
        Value::Name(Reference { namespace: Namespace::Type(kind), name, standing })
    }
}
