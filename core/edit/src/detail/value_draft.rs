//! Gives a path text of its own in a draft, so that it can be changed there.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, Segment};
use toscope_model::topology::Entity;
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Value};

use super::artifact_type::artifact_type_for;
use super::finder::finder;
use super::found::{FoundValue, ValueKind};
use super::in_type;
use super::inherited::overrides;
use super::route::{self, Route, YamlCursor};
use super::value_path::{Member, ValuePath};
use crate::assignment::WrittenAssignment;
use crate::caution::{self, Changed};
use crate::definition::is_in_type;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::owner::Owner;
use crate::property;
use crate::refusal::Refusal;

/// A draft in which a value can be set or removed at `path`.
pub(super) struct ValueDraft<'a> {
    editor: Editor<'a>,
    at: &'a ValuePath<'a>,
    pub draft: Draft<'a>,
    pub path: Path,
    /// A removal takes along the parents that it leaves empty, up to this one.
    kept: Path,
    short_forms: Vec<(Path, &'static str)>,
    assignment: Option<WrittenAssignment>,
    /// For a property of a node, a capability or a relationship.
    property: Option<(Owner<'a>, Changed)>,
}

impl<'a> Editor<'a> {
    /// The owner and the name, if `at` is or lies in a property of a node or a relationship.
    pub(super) fn property_at(
        self,
        at: &ValuePath<'a>,
    ) -> Result<Option<(Owner<'a>, &'a str)>, Refusal> {
        match at.member {
            Member::Property { capability, name } if at.owner.enclosing_node().is_some() => {
                Ok(Some((self.owner_in(&at.owner, capability)?, name)))
            }
            _ => Ok(None),
        }
    }
}

impl<'a> ValueDraft<'a> {
    pub fn open(editor: Editor<'a>, at: &'a ValuePath<'a>) -> Result<Self, Refusal> {
        let found = finder(editor).value(&ValuePath { keys: &[], ..at.clone() })?;
        let body = route::body(editor.topology, editor.root, &at.owner).path;
        let mut this = ValueDraft {
            editor,
            at,
            draft: Draft::new(editor.file, editor.root),
            path: body.clone(),
            kept: body,
            short_forms: Vec::new(),
            assignment: None,
            property: None,
        };
        if let Member::Property { name, .. } = at.member {
            must_be_known(editor, at, &found, name)?;
        }
        match (editor.property_at(at)?, at.member) {
            (Some((owner, name)), _) => this.enter_property(owner, name)?,
            (None, Member::Keyname(name)) if is_in_type(&at.owner) => {
                this.enter_definition(name)?
            }
            (None, _) => this.enter_member(&found)?,
        }
        this.descend(found)?;
        Ok(this)
    }

    fn enter_property(&mut self, owner: Owner<'a>, name: &str) -> Result<(), Refusal> {
        let prepared = property::prepare_place(self.editor, &mut self.draft, &owner, name)?;
        (self.path, self.kept, self.assignment) =
            (prepared.path, prepared.owner_path, prepared.assignment);
        self.property = Some((owner, prepared.changed));
        Ok(())
    }

    fn enter_definition(&mut self, keyname: &str) -> Result<(), Refusal> {
        let next = Segment::Named(ItemKind::Keyname, keyname.into());
        let opened = in_type::open(self.editor, &mut self.draft, &self.at.owner, &next)?;
        self.path = opened.definition.keyname(keyname).path;
        (self.kept, self.short_forms) = (opened.kept, opened.short_forms);
        Ok(())
    }

    fn enter_member(&mut self, found: &FoundValue<'a>) -> Result<(), Refusal> {
        let (editor, &ValuePath { ref owner, member, .. }) = (self.editor, self.at);
        let names_type = member == Member::Keyname("type");
        match found.this {
            Some(Entity::Relationship(it)) if it.template.is_some() => {
                self.path = finder(editor).relationship_body(editor.root, it).path;
                self.kept = self.path.clone();
            }
            Some(Entity::Relationship(it)) => {
                let written = editor.own_assignment(&mut self.draft, it)?;
                self.path = written.expand_for_relationship(&mut self.draft)?;
                self.kept = written.path().clone();
                self.assignment = Some(written);
                if names_type && !self.here().is_map() {
                    return Ok(());
                }
                self.draft.expand(&self.path, "type")?;
            }
            Some(Entity::Node(_)) => self.write_copied_part(found)?,
            _ => self.expand_bare_parameter()?,
        }
        let Route { end, short_forms } =
            route::route(&self.here(), owner, member, editor.topology.dialect);
        for (path, keyname) in &short_forms {
            self.expand(path, keyname)?;
        }
        (self.path, self.short_forms) = (end.path, short_forms);
        Ok(())
    }

    fn here(&self) -> YamlCursor {
        YamlCursor::new(self.path.clone(), self.draft.get(&self.path))
    }

    /// An artifact or an interface of its own hides the whole of the one that it has by `copy`.
    fn write_copied_part(&mut self, found: &FoundValue<'a>) -> Result<(), Refusal> {
        let &ValuePath { ref owner, member, .. } = self.at;
        let Some(part) = route::copied_part(member) else { return Ok(()) };
        let own = route::part(&self.here(), part);
        let source = route::part(&finder(self.editor).body(owner, found.this, member), part);
        if let (None, Some(copied)) = (own.node, source.node) {
            self.draft.set(&own.path, self.editor.copy_of(&copied))?;
            self.kept = own.path;
        }
        Ok(())
    }

    /// An input or an output may be nothing but its value.
    fn expand_bare_parameter(&mut self) -> Result<(), Refusal> {
        let parameter = finder(self.editor).parameter(&self.at.owner);
        let bare = parameter.filter(|it| it.definition.bare);
        if let Some(value) = bare.and_then(|it| it.definition.value.as_ref()) {
            // In two steps, or a call in brackets would lend them to the new map.
            let long = Value::map([("value", self.editor.copy_of(value))]);
            self.draft.set(&self.path, Value::text(""))?;
            self.draft.set(&self.path, long)?;
        }
        Ok(())
    }

    fn expand(&mut self, path: &Path, keyname: &str) -> Result<(), Refusal> {
        let short = self.draft.get(path).filter(|it| !it.is_null()).and_then(Node::text);
        // The long form of an artifact has to name the type that the short one implies.
        let file = short.filter(|_| keyname == "file");
        let implied = file.and_then(|file| artifact_type_for(self.editor.analysis, file));
        self.draft.expand(path, keyname)?;
        if let Some(type_name) = implied {
            self.draft.set(&path.key_after("type", &[]), Value::text(&type_name))?;
        }
        Ok(())
    }

    /// A value that comes from a default or from another template is written out first, since
    /// its changed part alone would take the place of the whole.
    fn descend(&mut self, mut found: FoundValue<'a>) -> Result<(), Refusal> {
        let (types, mut is_entry) = (self.editor.types, false);
        for key in self.at.keys {
            let effective = found.effective();
            if found.value_kind != ValueKind::Clause
                && effective.is_some_and(|it| Call::of(it, self.editor.dialect()).is_some())
            {
                return Err(Refusal::new("the value is a function call, which has no entries")
                    .hint("give it a plain value first"));
            }
            let is_written = self.draft.get(&self.path).is_some_and(|it| !it.is_null());
            if let Some(value) = effective.filter(|_| !is_written) {
                self.draft.set(&self.path, self.editor.copy_of(value))?;
            }
            let is_needed = found.property.as_ref().is_some_and(|it| it.required);
            // Were it to go, another value would come to light, or a needed one be missing.
            if is_entry || is_needed || found.preset.is_some() || self.may_uncover(&found) {
                self.kept = self.path.clone();
            }
            found = found.child(types, key);
            is_entry = found.property.is_none();
            self.path = YamlCursor::new(self.path.clone(), None).step(key).path;
        }
        Ok(())
    }

    fn may_uncover(&self, found: &FoundValue) -> bool {
        match (found.this, &self.property) {
            (Some(Entity::Node(node)), Some(_)) => {
                self.editor.topology.nodes[node].template.copy.is_some()
            }
            (Some(Entity::Relationship(it)), Some((_, Changed::Node))) => it.template.is_some(),
            _ => false,
        }
    }

    /// Removes the value, with what that leaves empty, and shortens what it leaves bare.
    pub fn remove(&mut self) -> Result<(), Refusal> {
        self.draft.remove(&self.path, &self.kept)?;
        // `$and` takes two clauses or more.
        let list = self.path.parent();
        if self.at.member == Member::Keyname("validation")
            && list.last().and_then(|it| it.name()) == Some("$and")
            && self.draft.get(&list).and_then(Node::items).is_some_and(|it| it.len() == 1)
            && let Some(only) = self.draft.value_at(&list.index(0))
        {
            self.draft.set(&list.parent(), only)?;
        }
        for (path, keyname) in self.short_forms.iter().filter(|(_, keyname)| *keyname != "file") {
            self.draft.collapse(path, keyname)?;
        }
        if let Some(assignment) = &self.assignment {
            assignment.collapse(&mut self.draft)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Edit {
        let ValueDraft { editor, at, draft, property, .. } = self;
        let this = finder(editor).entity(&at.owner).ok().flatten();
        match (property, at.member, this) {
            (Some((owner, changed)), Member::Property { name, .. }, _) => {
                caution::finish(editor, draft, &owner, name, &[changed])
            }
            (_, member, Some(Entity::Node(node))) => {
                caution::of_node(editor, draft, node, &|copy| overrides(copy, member))
            }
            (_, _, Some(Entity::Relationship(it))) => caution::of_relationship(editor, draft, it),
            _ => caution::of_aliases(draft),
        }
    }
}

fn must_be_known(
    editor: Editor,
    at: &ValuePath,
    found: &FoundValue,
    name: &str,
) -> Result<(), Refusal> {
    let ty = &editor.types[found.owner];
    match (found.this, at.member) {
        _ if found.property.is_some() || found.value.is_some() => Ok(()),
        (None, _) => Err(Refusal::new("only templates, groups and policies have properties")),
        _ if !ty.complete => Ok(()),
        _ => {
            let lack = format!("`{}` has no property", excerpt(ty.name(), 120));
            Err(Refusal::unknown(&lack, name, ty.properties.names()))
        }
    }
}
