//! Names that lead to what they name, and the rows and listings that are made of them.

use toscope_base::{ItemPath, TypeKind};
use toscope_edit::Detail;
use toscope_model::topology::named_type;
use toscope_model::types::{TypeId, short_name};
use toscope_yaml::Name;

use crate::data::{
    AddButton, Listing, NameLink, PickerKind, Row, RowAction, RowActionKind, TypeLabel,
};
use crate::inspector::Inspector;

impl NameLink {
    pub(super) fn plain(text: &str) -> Self {
        Self { text: text.into(), path: None }
    }

    pub(super) fn of(text: &str, path: ItemPath) -> Self {
        Self { text: text.into(), path: Some(path) }
    }
}

impl Row {
    pub(super) fn new(name: NameLink, detail: Option<NameLink>) -> Self {
        Self {
            name,
            detail,
            origins: Vec::new(),
            note: None,
            removal: None,
            refinement: None,
            actions: Vec::new(),
        }
    }

    pub(super) fn with_note(self, note: Option<String>) -> Self {
        Self { note: note.filter(|note| !note.is_empty()), ..self }
    }

    pub(super) fn removed_by(self, removal: Detail) -> Self {
        Self { removal: Some(removal), ..self }
    }

    pub(super) fn with_action(mut self, action: RowAction) -> Self {
        self.actions.push(action);
        self
    }
}

impl RowAction {
    pub(super) fn make(label: &str, action: Detail) -> Self {
        Self { label: label.into(), kind: RowActionKind::Make(action) }
    }

    pub(super) fn pick(label: &str, kind: PickerKind) -> Self {
        Self { label: label.into(), kind: RowActionKind::Pick(kind) }
    }

    pub(super) fn ask(label: &str, prompt: &str, suggested: &str, action: Detail) -> Self {
        let kind =
            RowActionKind::Ask { prompt: prompt.into(), suggested: suggested.into(), action };
        Self { label: label.into(), kind }
    }
}

impl Listing {
    /// `None` when there are no rows.
    pub(super) fn of(caption: &str, rows: Vec<Row>) -> Option<Self> {
        (!rows.is_empty()).then(|| Self { caption: caption.into(), rows, add_button: None })
    }

    pub(super) fn with_add_button(caption: &str, rows: Vec<Row>, kind: PickerKind) -> Self {
        Self { caption: caption.into(), rows, add_button: Some(AddButton::new(kind)) }
    }
}

impl Inspector<'_> {
    pub(super) fn lineage(self, ty: TypeId, written: &str) -> Vec<TypeLabel> {
        let ancestors = self.types.ancestors(ty).skip(1).map(|ty| (ty, self.types[ty].name()));
        let named = [(ty, written)].into_iter().chain(ancestors).filter(|it| !it.1.is_empty());
        let label = |(ty, name): (TypeId, &str)| TypeLabel {
            full: name.into(),
            short: short_name(name).into(),
            path: self.type_path(ty),
        };
        named.map(label).collect()
    }

    /// `own`, or else that of the type.
    pub(super) fn description(self, own: Option<&str>, ty: TypeId) -> Option<String> {
        let of_type = || self.types[ty].definition.as_ref()?.description.as_deref();
        own.or_else(of_type).map(|text| text.trim().into())
    }

    pub(super) fn type_path(self, ty: TypeId) -> Option<ItemPath> {
        let definition = self.types[ty].definition.as_ref()?;
        Some(ItemPath::type_definition(definition.kind, &definition.name))
    }

    /// `None` for the unknown type.
    pub(super) fn type_link(self, ty: TypeId) -> Option<NameLink> {
        let (name, path) = (self.types[ty].name(), self.type_path(ty));
        let text = if path.is_some() { short_name(name) } else { name };
        (!text.is_empty()).then(|| NameLink { text: text.into(), path })
    }

    /// Of a type as a template names it, whether it is known or not.
    pub(super) fn named_type_link(self, kind: TypeKind, name: Option<&Name>) -> Option<NameLink> {
        let known = self.type_link(named_type(self.types, kind, name));
        known.or_else(|| name.map(|name| NameLink::plain(short_name(name))))
    }

    /// Of the node template or the group of this name, with its type.
    pub(super) fn target_row(self, name: &str) -> Row {
        let topology = self.topology;
        if let Some(node) = topology.node_named(name).map(|node| &topology.nodes[node]) {
            let ty = self.named_type_link(TypeKind::Node, node.template.type_name.as_ref());
            return Row::new(NameLink::of(name, node.path()), ty);
        }
        match topology.template.groups.iter().find(|group| *group.name == *name) {
            Some(group) => Row::new(
                NameLink::of(name, ItemPath::group(name)),
                self.named_type_link(TypeKind::Group, group.type_name.as_ref()),
            ),
            None => Row::new(NameLink::plain(name), Some(NameLink::plain("not found"))),
        }
    }
}
