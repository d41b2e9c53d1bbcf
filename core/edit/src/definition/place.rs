//! Follows a path through the text of a type, whichever short forms that has.

use toscope_base::source::Span;
use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
use toscope_model::types::{Schema, TypeId, Types};
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Keynames, valid_kinds};
use toscope_syntax::keynames::{DefinitionKind, Item, NameKind};
use toscope_syntax::keynames_of;
use toscope_yaml::patch::Path;
use toscope_yaml::{Entry, Name, Node};

use super::grammar::{head_keyname, keyname_path, member_section, part_kind, short_keyname};
use super::home::{home_of, type_at};
use super::meaning::Meaning;
use crate::refusal::Refusal;
use crate::sections;

/// A type, a member of one at any depth, or what stands under one of their keynames. It need not
/// be written.
#[derive(Clone)]
pub struct Definition<'a> {
    pub types: &'a Types,
    pub unit: &'a Unit,
    /// The type that it is or lies in.
    pub ty: TypeId,
    pub kind: DefinitionKind,
    pub meaning: Option<Meaning>,
    /// What would hold if it were not written.
    pub inherited: Option<Meaning>,
    /// The type of capability that a requirement asks for, also in its relationship.
    pub required_capability: Option<TypeId>,
    pub(crate) at: Place,
    /// The list item, where the drafts put its keynames beside its name.
    beside: Option<Place>,
    /// Its keynames are to be written out, though it has none yet.
    pub(crate) is_long: bool,
}

/// A place in the text, and what stands there.
#[derive(Clone)]
pub(crate) struct Place {
    pub path: Path,
    pub node: Option<Node>,
    pub key: Option<Span>,
}

impl Place {
    fn of(path: Path, entry: Option<&Entry>) -> Self {
        Self { path, node: entry.map(|it| it.value.clone()), key: entry.map(|it| it.key.span()) }
    }

    fn keyname(&self, name: &str) -> Self {
        Self::of(keyname_path(&self.path, name), self.node.as_ref().and_then(|it| it.entry(name)))
    }

    /// The list item of this section that has the member `name`, if the section is a list.
    fn item(&self, name: &str) -> Option<Self> {
        let items = self.node.as_ref()?.items()?;
        let index = items.iter().position(|it| first_key(it) == Some(name))?;
        Some(Self { path: self.path.index(index), node: Some(items[index].clone()), key: None })
    }

    /// A member of this section.
    fn member(&self, name: &str) -> Self {
        let holder = self.item(name).unwrap_or_else(|| self.clone());
        let path = match holder.node.as_ref().and_then(Node::items) {
            Some(items) => holder.path.index(items.len()),
            None => holder.path,
        };
        Self::of(path.key(name), holder.node.as_ref().and_then(|it| it.entry(name)))
    }

    fn names(&self) -> Vec<String> {
        let entries = self.node.iter().filter_map(Node::entries).flatten();
        let items = self.node.iter().filter_map(Node::items).flatten();
        let names = entries.filter_map(|it| it.key.text()).chain(items.filter_map(first_key));
        names.map(Into::into).collect()
    }
}

fn first_key(item: &Node) -> Option<&str> {
    item.entries()?.first()?.key.text()
}

impl<'a> Definition<'a> {
    pub fn find(types: &'a Types, path: &ItemPath) -> Result<Self, Refusal> {
        let steps = path.segments().iter().skip(1);
        steps.fold(Self::of_type(types, type_at(types, path)?), |outer, step| outer?.child(step))
    }

    pub(crate) fn of_type(types: &'a Types, ty: TypeId) -> Result<Self, Refusal> {
        let lost = || Refusal::new("this type can only be changed in the text");
        let (definition, unit) =
            types[ty].definition.as_ref().zip(home_of(types, ty)).ok_or_else(lost)?;
        let file = Place { path: Path::default(), node: unit.document.root.clone(), key: None };
        let section = file.keyname(unit.template.dialect.section_of(definition.kind));
        let node = section.node.as_ref();
        let path = sections::member(&section.path, node, &definition.name);
        let written = Place { path, ..section.member(&definition.name) };
        // A vendor may have types in sections of its own.
        let at =
            Some(written).filter(|it| it.key == Some(definition.name.span())).ok_or_else(lost)?;
        Ok(Self {
            types,
            unit,
            ty,
            kind: DefinitionKind::Type(definition.kind),
            meaning: Some(Meaning::Type(ty)),
            inherited: types[ty].parent.map(Meaning::Type),
            required_capability: None,
            at,
            beside: None,
            is_long: false,
        })
    }

    pub fn dialect(&self) -> &'static Dialect {
        self.unit.template.dialect
    }

    pub fn keynames(&self) -> Keynames<'static> {
        keynames_of(self.kind, self.dialect())
    }

    /// From its name to the end of its text. `None` unless it is written.
    pub fn span(&self) -> Option<Span> {
        let end = self.beside.as_ref().unwrap_or(&self.at).node.as_ref()?.span();
        Some(self.at.key.map_or(end, |key| key.to(end)))
    }

    pub fn is_written(&self) -> bool {
        self.at.node.is_some()
    }

    /// Whether it has no name, and stands under a keyname.
    pub fn is_part(&self) -> bool {
        use DefinitionKind::{DefinedRelationship, Implementation, Schema};
        matches!(self.kind, Schema | DefinedRelationship | Implementation)
    }

    /// The keyname that says most of it.
    pub fn head(&self) -> &'static str {
        match self.short_keyname().filter(|_| self.is_short()) {
            Some(short) => short,
            None if self.prefers_short()
                && !self.is_part()
                && self.types[self.ty].kind() == TypeKind::Interface =>
            {
                "description"
            }
            None => head_keyname(self.kind),
        }
    }

    /// What the values that it describes must be like.
    pub fn value_schema(&self) -> Schema {
        let stated = self.meaning.as_ref().and_then(|it| it.schema(self.types));
        let schema = stated.cloned().unwrap_or_default();
        match self.kind {
            DefinitionKind::Type(_) => Schema { ty: Some(self.ty), ..schema },
            _ => schema,
        }
    }

    /// The kinds of type that may be named under a keyname, the usual one first.
    pub fn kinds_under(&self, keyname: &str) -> Vec<TypeKind> {
        match self.keynames().shape(keyname, true).item {
            Item::Name(NameKind::Type(kind) | NameKind::Parent(kind)) => vec![kind],
            Item::Name(NameKind::ValidType(kind)) => valid_kinds(kind, self.dialect()).into(),
            _ => Vec::new(),
        }
    }

    /// The keynames that its text has, with the one that a short form stands for.
    pub fn written_keynames(&self) -> Vec<String> {
        let short = self.short_keyname().filter(|_| self.is_short()).map(String::from);
        let long = if self.is_short() { Vec::new() } else { self.at.names() };
        let beside = self.beside.iter().flat_map(|it| it.names().into_iter().skip(1));
        let written = long.into_iter().chain(beside).filter(|it| self.keynames().is_keyname(it));
        short.into_iter().chain(written).collect()
    }

    /// Whether it can have members of this kind, in a way that the edits know.
    pub fn takes(&self, kind: ItemKind) -> bool {
        let Some((section, _)) = member_section(kind) else { return false };
        let is_anonymous = || {
            let mut all = self.types[self.ty].definition.iter().flat_map(|it| &it.interfaces);
            all.any(|it| it.anonymous)
        };
        let lists_names = || {
            let written = self.keyname(section).node;
            written.iter().filter_map(Node::items).flatten().any(|it| it.scalar().is_some())
        };
        match (kind, self.kind) {
            _ if self.dialect().blueprint && kind != ItemKind::Property => false,
            (ItemKind::Interface, _) if is_anonymous() || lists_names() => false,
            // What they have under these keynames are values, or is edited in the text.
            (_, DefinitionKind::Artifact | DefinitionKind::DefinedRelationship) => false,
            (ItemKind::Interface, DefinitionKind::RequirementDefinition) => false,
            (ItemKind::Operation, owner) => {
                [DefinitionKind::Interface, DefinitionKind::Type(TypeKind::Interface)]
                    .contains(&owner)
            }
            _ => {
                self.dialect().has_keyname(self.kind, section)
                    || self.keynames().is_keyname(section) && self.keyname(section).node.is_some()
            }
        }
    }

    /// The members of this kind that its own text has.
    pub fn own_members(&self, kind: ItemKind) -> Vec<String> {
        let mut names = match member_section(kind).filter(|_| self.takes(kind)) {
            Some(_) if kind == ItemKind::Operation => {
                let nested = ["operations", "notifications"].map(|it| self.keyname(it).names());
                [self.direct_operations(), nested.concat()].concat()
            }
            Some((section, _)) => self.keyname(section).names(),
            None => Vec::new(),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    /// A member, or the definition under a keyname such as `entry_schema`.
    pub fn child(&self, step: &Segment) -> Result<Self, Refusal> {
        match step.as_named() {
            Some((ItemKind::Keyname, keyname)) => self.part(keyname),
            Some((kind, name)) => self.member(kind, name),
            None => None,
        }
        .ok_or_else(|| {
            let (what, dialect) = (self.keynames().what(), self.dialect().title);
            Refusal::new(format!("{step} cannot be edited in {what} of {dialect}"))
                .hint("make this change in the text")
        })
    }

    pub fn member(&self, kind: ItemKind, name: &str) -> Option<Self> {
        let (section, mut definition_kind) = member_section(kind).filter(|_| self.takes(kind))?;
        let spelt = Name::of(&Node::string(self.unit.source.span(0..0), name))?;
        let of = |outer: &Meaning| outer.member(self.types, kind, &spelt);
        let meaning = self.meaning.as_ref().and_then(of);
        let of_base = || of(&self.meaning.as_ref()?.base_type()?);
        let inherited = self.inherited.as_ref().and_then(of).or_else(of_base);
        let mut section = self.keyname(section);
        if kind == ItemKind::Operation {
            let notifies = matches!(&meaning, Some(Meaning::Operation(it)) if it.notification);
            section = self.operations(name, notifies);
            definition_kind = if notifies { DefinitionKind::Notification } else { definition_kind };
        }
        let mut at = section.member(name);
        if kind == ItemKind::Requirement && section.node.as_ref().is_none_or(Node::is_null) {
            at.path = section.path.index(0).key(name);
        }
        let has_more = |it: &Place| it.names().len() > 1;
        let beside = section.item(name).filter(has_more);
        let required_capability = meaning.as_ref().and_then(|it| it.type_under("capability"));
        let (kind, is_long) = (definition_kind, false);
        Some(Self { kind, meaning, inherited, required_capability, at, beside, is_long, ..*self })
    }

    fn part(&self, keyname: &str) -> Option<Self> {
        let kind = part_kind(keyname).filter(|_| self.keynames().is_keyname(keyname))?;
        let of = |outer: &Option<Meaning>| outer.as_ref()?.part(self.types, keyname);
        let (meaning, inherited, at) =
            (of(&self.meaning), of(&self.inherited), self.keyname(keyname));
        Some(Self { kind, meaning, inherited, at, beside: None, is_long: false, ..*self })
    }

    /// The map that has this operation, or else the one where the others stand.
    fn operations(&self, name: &str, notifies: bool) -> Place {
        let [operations, notifications] =
            ["operations", "notifications"].map(|it| self.keyname(it));
        let has_it = |section: &Place| section.member(name).node.is_some();
        let direct = self.direct_operations();
        let is_nested = operations.node.is_some()
            || direct.is_empty() && self.dialect().nests_operations()
            || self.keynames().is_keyname(name);
        match direct.iter().any(|it| it == name) {
            false if has_it(&notifications) || notifies && !has_it(&operations) => notifications,
            false if is_nested => operations,
            _ => self.at.clone(),
        }
    }

    /// Before 1.3 they stand among the keynames.
    fn direct_operations(&self) -> Vec<String> {
        let all = self.meaning.iter().flat_map(|it| it.names(self.types, ItemKind::Operation));
        let all: rustc_hash::FxHashSet<_> = all.collect();
        let mut names = self.at.names();
        names.retain(|name| all.contains(name.as_str()) && !self.keynames().is_keyname(name));
        names
    }

    /// Before 1.3 a bare value is a default.
    pub(crate) fn short_keyname(&self) -> Option<&'static str> {
        let keyname = short_keyname(self.kind)?;
        Some(if keyname == "value" && !self.dialect().refines { "default" } else { keyname })
    }

    /// Whether it is written as nothing but the value of its [short keyname](Self::short_keyname).
    pub(crate) fn is_short(&self) -> bool {
        let Some(node) = self.at.node.as_ref().filter(|it| !it.is_null()) else { return false };
        let is_bare = |it: &Meaning| match it {
            Meaning::Property(it) if it.definition.bare => {
                it.definition.value.as_ref().is_some_and(|value| value.span() == node.span())
            }
            _ => false,
        };
        node.entries().is_none() || !self.is_long && self.meaning.as_ref().is_some_and(is_bare)
    }

    /// Whether it would be written in its short form, if it is new.
    pub(crate) fn prefers_short(&self) -> bool {
        match self.kind {
            DefinitionKind::Schema => self.dialect().has_short_schemas(),
            DefinitionKind::DefinedRelationship
            | DefinitionKind::Operation
            | DefinitionKind::Notification
            | DefinitionKind::Implementation => true,
            _ => false,
        }
    }

    /// Of all its text.
    pub(crate) fn whole_path(&self) -> Path {
        self.beside.as_ref().unwrap_or(&self.at).path.clone()
    }

    pub(crate) fn has_keynames_beside(&self) -> bool {
        self.beside.is_some()
    }

    /// Where a keyname stands, or else belongs.
    pub(crate) fn keyname(&self, name: &str) -> Place {
        let is_blank = self.at.node.as_ref().is_none_or(Node::is_null);
        let is_short = self.is_short();
        if self.short_keyname() == Some(name)
            && (is_short || is_blank && self.prefers_short() && !self.is_long)
        {
            return self.at.clone();
        }
        let long = Place { node: self.at.node.clone().filter(|_| !is_short), ..self.at.clone() };
        let synonyms = self.dialect().synonyms(self.kind, name).into_iter();
        let holders = || [&long].into_iter().chain(&self.beside);
        let spellings = [name].into_iter().chain(synonyms.map(|it| -> &str { it }));
        let mut places = spellings.flat_map(|name| holders().map(move |it| it.keyname(name)));
        let found = places.find(|it| it.node.is_some());
        let place =
            found.unwrap_or_else(|| match self.beside.as_ref().filter(|_| is_short || is_blank) {
                // The name has to stay first.
                Some(item) => Place::of(item.path.key(name), None),
                None => long.keyname(name),
            });
        match (self.kind, name) {
            (DefinitionKind::Implementation, "primary") => artifact_file(&long, place),
            _ => place,
        }
    }
}

/// An implementation, or its `primary`, may be the definition of an artifact, even with a name.
fn artifact_file(implementation: &Place, primary: Place) -> Place {
    let named = match &primary.names()[..] {
        [name] => Some(primary.member(name)),
        _ => None,
    };
    let files = [implementation, &primary].into_iter().chain(&named).map(|it| it.keyname("file"));
    let file = files.into_iter().find(|it| it.node.is_some());
    file.unwrap_or(primary)
}
