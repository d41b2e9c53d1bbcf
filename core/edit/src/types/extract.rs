//! Makes a type of a node template, and leaves the topology with the meaning that it had.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::SourceFile;
use toscope_model::topology::Topology;
use toscope_model::types::{Members, Property, Type};
use toscope_model::value::is_secret;
use toscope_syntax::grammar::{Call, InterfaceDefinition};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::patch::{Draft, PatchError, Path, Removal, Value};
use toscope_yaml::{Entry, Node, is_comment_at};

use super::add;
use crate::caution;
use crate::definition::Meaning;
use crate::detail::{Entries, refinement};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::NODES;

/// Takes what can move out of the text of a node, and words it for a type.
struct Extraction<'a, 'd> {
    editor: Editor<'a>,
    draft: &'d mut Draft<'a>,
    ty: &'a Type,
    body: Path,
}

pub(super) fn extract(editor: Editor, node: &str, name: &str) -> Result<Edit, Refusal> {
    let topology = editor.topology;
    let index = topology.node_named(node).ok_or_else(|| {
        let known: Vec<_> = topology.node_names().collect();
        Refusal::unknown("there is no node template", node, known.into_iter())
    })?;
    let parent = must_stand_alone(editor, index)?;
    add::must_be_new(editor, TypeKind::Node, name)?;
    let (mut draft, body) =
        (Draft::new(editor.file, editor.root), editor.template_path(NODES, node));
    if body.find(editor.root).is_none_or(|it| it.get("type").is_none()) {
        return Err(Refusal::new("a type can be extracted from this node only in the text"));
    }
    let ty = &editor.types[topology.nodes[index].ty];
    let mut extraction = Extraction { editor, draft: &mut draft, ty, body: body.clone() };
    let mut entries = vec![("derived_from", Value::text(parent))];
    entries.extend(extraction.sections(&topology.nodes[index].template.interfaces)?);
    draft.set(&body.key("type"), Value::text(name))?;
    add::write(editor, &mut draft, TypeKind::Node, name, entries)?;
    let mut edit = caution::of_aliases(draft);
    if let Some(shared) = edit.caution {
        return Err(Refusal::new(format!("`{}` shares its text: {shared}", excerpt(node, 120)))
            .hint("write the node out first"));
    }
    let after =
        SourceFile::new(editor.file.id(), String::new(), editor.file.patched(&edit.patches));
    let root = toscope_yaml::parse(&after).root;
    if comments(&after, root.as_ref()) < comments(editor.file, Some(editor.root)) {
        edit.caution = Some("the comments on what moves into the type will be lost".into());
    }
    Ok(edit)
}

/// The name of its type, unless more than the node itself depends on that type or on its values.
fn must_stand_alone<'a>(editor: Editor<'a>, node: usize) -> Result<&'a str, Refusal> {
    let Editor { types, topology, budget, .. } = editor;
    let Topology { nodes, template, .. } = topology;
    let (own, ty) = (&template.nodes[node], nodes[node].ty);
    let mapped = template.substitution_mappings.as_ref().and_then(|it| it.node_type.as_ref());
    let mut copies = template.nodes.iter().filter(|it| it.copy.as_ref() == Some(&own.name));
    let reason = match (&own.type_name, copies.next()) {
        _ if own.copy.is_some() => "is a copy of another node".into(),
        (_, Some(copy)) => format!("is copied by `{}`", excerpt(&copy.name, 120)),
        _ if !types[ty].complete => "has a type that is not fully known".into(),
        _ if own.is_abstract()
            || topology.substitutes(types, budget, node).any(|it| it.1.is_ok()) =>
        {
            "is selected or substituted by its type".into()
        }
        _ if mapped.and_then(|it| types.lookup(TypeKind::Node, it)) == Some(ty) => {
            "has the type that this topology substitutes".into()
        }
        (Some(name), None) => return Ok(name),
        (None, None) => "has no type".into(),
    };
    let name = excerpt(&own.name, 120);
    Err(Refusal::new(format!(
        "`{name}` {reason}, so another type could change the topology's meaning"
    )))
}

impl Extraction<'_, '_> {
    fn sections(&mut self, interfaces: &[Arc<InterfaceDefinition>]) -> Result<Entries, Refusal> {
        let properties = self.defaults(&self.body.key("properties"), &self.ty.properties)?;
        let mut sections = vec![("properties", properties)];
        if !self.editor.dialect().blueprint {
            sections.push(("capabilities", self.capabilities()?));
            sections.push(("artifacts", self.artifacts()?));
            sections.push(("interfaces", self.interfaces(interfaces)?));
        }
        Ok(sections.into_iter().filter_map(|(name, all)| Some((name, map_of(all)?))).collect())
    }

    /// A secret does not belong in a type, which others will use.
    fn defaults(
        &mut self,
        section: &Path,
        definitions: &Members<Property>,
    ) -> Result<Vec<(String, Value)>, Refusal> {
        let mut moved = Vec::new();
        for (name, value) in self.own_entries(section) {
            let Some(property) = definitions.get(&name).filter(|it| !it.fixed) else { continue };
            // A blueprint lays the entries of a value over those of its default.
            let is_merged = self.editor.dialect().blueprint && value.entries().is_some();
            if !self.is_plain(&value) || value.is_null() || has_secret(&name, &value) || is_merged {
                continue;
            }
            let inherited = Meaning::Property(property.clone());
            let mut entries =
                refinement(self.editor, self.draft, DefinitionKind::Property, &inherited)?;
            entries.retain(|it| it.0 != "default");
            // In 2.0, only a required property takes its default.
            let required = entries.iter_mut().find(|it| it.0 == "required");
            if let Some((_, flag)) = required.filter(|_| self.editor.dialect().must_narrow()) {
                *flag = Value::of(self.editor.file, &Node::plain(value.span(), "true"));
            }
            let place =
                entries.iter().position(|it| it.0 == "constraints").unwrap_or(entries.len());
            entries.insert(place, ("default", self.take(&section.key(&name))?));
            moved.push((name, Value::map(entries)));
        }
        Ok(moved)
    }

    fn capabilities(&mut self) -> Result<Vec<(String, Value)>, Refusal> {
        let (section, mut moved) = (self.body.key("capabilities"), Vec::new());
        for (name, _) in self.own_entries(&section) {
            let Some(capability) = self.ty.capabilities.get(&name) else { continue };
            let defaults =
                self.defaults(&section.key(&name).key("properties"), &capability.properties)?;
            let Some(properties) = map_of(defaults) else { continue };
            let (kind, inherited) =
                (DefinitionKind::CapabilityDefinition, Meaning::Capability(capability.clone()));
            let mut entries = refinement(self.editor, self.draft, kind, &inherited)?;
            entries.push(("properties", properties));
            moved.push((name, Value::map(entries)));
        }
        Ok(moved)
    }

    fn artifacts(&mut self) -> Result<Vec<(String, Value)>, Refusal> {
        let (section, mut moved) = (self.body.key("artifacts"), Vec::new());
        for (name, value) in self.own_entries(&section) {
            // One that refines an inherited artifact does so by other rules in a type.
            let is_new = self.ty.artifacts.get(&name).is_none();
            if is_new && self.is_plain(&value) && !has_secret("", &value) {
                moved.push((name.clone(), self.take(&section.key(&name))?));
            }
        }
        Ok(moved)
    }

    /// Only what an operation runs can move, since inputs are values here and definitions there.
    fn interfaces(
        &mut self,
        assigned: &[Arc<InterfaceDefinition>],
    ) -> Result<Vec<(String, Value)>, Refusal> {
        let (section, mut moved) = (self.body.key("interfaces"), Vec::new());
        for own in assigned.iter().filter(|it| it.type_name.is_none()) {
            let Some(interface) = self.ty.interfaces.get(&own.name) else { continue };
            let is_nested = self.draft.get(&section.key(&own.name).key("operations")).is_some();
            let holder = section.key(&own.name);
            let holder = if is_nested { holder.key("operations") } else { holder };
            let mut operations = Vec::new();
            for (name, value) in self.own_entries(&holder) {
                let is_declared =
                    interface.operations.get(&name).is_some_and(|it| !it.notification);
                if let Some(run) = self.implementation(own, &name, &value).filter(|_| is_declared) {
                    let is_whole = run.is_same(&value) || value.only_entry().is_some();
                    let path = holder.key(&name);
                    let written = match is_whole {
                        true => self.take(&path)?,
                        false => Value::map([(
                            "implementation",
                            self.take(&path.key("implementation"))?,
                        )]),
                    };
                    operations.push((name, written));
                }
            }
            if operations.is_empty() {
                continue;
            }
            let inherited = Meaning::Interface(interface.clone());
            let head = refinement(self.editor, self.draft, DefinitionKind::Interface, &inherited)?;
            let mut entries: Vec<_> = head.into_iter().map(|it| (it.0.to_owned(), it.1)).collect();
            if is_nested {
                entries.extend(map_of(operations).map(|it| ("operations".to_owned(), it)));
            } else {
                entries.extend(operations);
            }
            moved.extend(map_of(entries).map(|it| (own.name.as_str().to_owned(), it)));
        }
        Ok(moved)
    }

    /// What the operation with the text `value` runs, if that can move.
    fn implementation<'n>(
        &self,
        of: &InterfaceDefinition,
        name: &str,
        value: &'n Node,
    ) -> Option<&'n Node> {
        let operation = of.operations.iter().find(|it| *it.name == *name)?;
        let run = value.get("implementation").or(value.scalar().map(|_| value))?;
        let artifacts = self.body.key("artifacts");
        let stays = |name: &str| self.draft.get(&artifacts.key(name)).is_some();
        // Before 1.3 an operation of a node replaces that of its type.
        let may_part =
            self.editor.dialect().refines || run.is_same(value) || value.only_entry().is_some();
        let is_free = !operation.implementation.iter().any(|it| stays(&it.name));
        (!run.is_null() && self.is_plain(run) && is_unshared(value) && may_part && is_free)
            .then_some(run)
    }

    /// The entries of the map at `path`, if no other text has a share in that.
    fn own_entries(&self, path: &Path) -> Vec<(String, Node)> {
        let is_own = |depth: usize| self.draft.get(&path[..depth].into()).is_some_and(is_unshared);
        let map = self.draft.get(path).filter(|_| (self.body.len()..=path.len()).all(is_own));
        let entries = map.and_then(Node::entries).unwrap_or_default().iter();
        entries.filter_map(|it| Some((it.key.text()?.into(), it.value.clone()))).collect()
    }

    /// Whether it means the same in a type: it has no call, no anchor and no alias.
    fn is_plain(&self, value: &Node) -> bool {
        !Call::is_within(value, self.editor.dialect()) && !any_part(value, &|it| !is_unshared(it))
    }

    fn take(&mut self, path: &Path) -> Result<Value, Refusal> {
        let value = self.draft.value_at(path).ok_or(PatchError::ReadBack)?;
        self.draft.remove_whole(&Removal::new(path.clone(), &self.body))?;
        Ok(value)
    }
}

fn map_of(entries: Vec<(String, Value)>) -> Option<Value> {
    (!entries.is_empty())
        .then(|| Value::map(entries.iter().map(|it| (it.0.as_str(), it.1.clone()))))
}

fn is_unshared(node: &Node) -> bool {
    let merges =
        node.written_entries().unwrap_or_default().iter().any(|it| it.key.text() == Some("<<"));
    node.anchor().is_none() && node.alias_target().is_none() && !merges
}

fn has_secret(name: &str, value: &Node) -> bool {
    let names_one = |it: &Entry| it.key.text().is_some_and(is_secret);
    is_secret(name) || any_part(value, &|it| it.entries().unwrap_or_default().iter().any(names_one))
}

fn any_part(node: &Node, holds: &dyn Fn(&Node) -> bool) -> bool {
    let values = node.entries().unwrap_or_default().iter().map(|it| &it.value);
    holds(node)
        || node.items().unwrap_or_default().iter().chain(values).any(|it| any_part(it, holds))
}

fn comments(file: &SourceFile, root: Option<&Node>) -> usize {
    file.text().match_indices('#').filter(|it| is_comment_at(file.text(), root, it.0)).count()
}
