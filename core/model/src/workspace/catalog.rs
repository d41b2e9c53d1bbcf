//! An index of files by what they hold, which follows their changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::source::FileId;
use toscope_yaml::{Name, Node};

/// What a file can be looked for by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Label {
    TemplateName(String),
    /// 1.3, section 3.6.8.2.4.
    Namespace(String),
    Profile(String),
    AnyProfile,
    /// The node type of its substitution mappings, without a prefix.
    Substitutes(String),
    AnySubstitute,
    /// The package of a Cloudify plugin.
    Plugin(String),
    Type(TypeKind, String),
    /// With the `version` of that type.
    VersionedType(TypeKind, String, String),
}

/// The labels that are read together. Only the facets that are searched are ever read.
#[derive(Clone, Copy)]
pub(super) enum Facet {
    TemplateName,
    Namespace,
    Profile,
    Substitutes,
    Plugin,
    Type,
}

/// A file under a label. They are ordered by path, so that the order of loading decides nothing.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Listing {
    pub path: String,
    pub file: FileId,
    pub details: Details,
}

/// What helps to choose among the files under one label.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Details {
    /// The version of a template or a plugin, or the name of a profile.
    pub text: String,
    /// How many types it defines, or how many imports a profile has.
    pub count: usize,
    pub has_topology: bool,
}

/// With the labels that it stands under.
type Listed = (Arc<Listing>, Vec<Label>);

#[derive(Clone, Default)]
pub(super) struct Catalog {
    /// By facet, the files that have changed since it was last searched.
    changed: [FxHashSet<FileId>; 6],
    listed: [FxHashMap<FileId, Listed>; 6],
    by_label: FxHashMap<Label, BTreeSet<Arc<Listing>>>,
}

impl Catalog {
    pub fn note_change(&mut self, file: FileId) {
        for files in &mut self.changed {
            files.insert(file);
        }
    }

    /// The files that have to be [listed](Self::list) again. Until then they are under no label.
    pub fn take_changed(&mut self, facet: Facet) -> FxHashSet<FileId> {
        let changed = std::mem::take(&mut self.changed[facet as usize]);
        for file in &changed {
            let Some((listing, labels)) = self.listed[facet as usize].remove(file) else {
                continue;
            };
            for label in labels {
                let Some(files) = self.by_label.get_mut(&label) else { continue };
                files.remove(&listing);
                if files.is_empty() {
                    self.by_label.remove(&label);
                }
            }
        }
        changed
    }

    pub fn list(&mut self, facet: Facet, file: FileId, path: String, root: &Node) {
        let Some((labels, details)) = facet.read(root) else { return };
        let listing = Arc::new(Listing { path, file, details });
        for label in &labels {
            self.by_label.entry(label.clone()).or_default().insert(listing.clone());
        }
        self.listed[facet as usize].insert(file, (listing, labels));
    }

    pub fn files(&self, label: &Label) -> Vec<Arc<Listing>> {
        self.by_label.get(label).into_iter().flatten().cloned().collect()
    }
}

impl Label {
    pub fn facet(&self) -> Facet {
        match self {
            Self::TemplateName(_) => Facet::TemplateName,
            Self::Namespace(_) => Facet::Namespace,
            Self::Profile(_) | Self::AnyProfile => Facet::Profile,
            Self::Substitutes(_) | Self::AnySubstitute => Facet::Substitutes,
            Self::Plugin(_) => Facet::Plugin,
            Self::Type(..) | Self::VersionedType(..) => Facet::Type,
        }
    }
}

impl Facet {
    pub const ALL: [Self; 6] = [
        Self::TemplateName,
        Self::Namespace,
        Self::Profile,
        Self::Substitutes,
        Self::Plugin,
        Self::Type,
    ];

    /// A file that lacks this text need not be parsed.
    pub fn telltale(self) -> &'static str {
        match self {
            Self::TemplateName => "template_name",
            Self::Namespace => "namespace",
            Self::Profile => "profile",
            Self::Substitutes => "substitution_mappings",
            Self::Plugin => "package_name",
            Self::Type => "_types",
        }
    }

    pub fn read(self, root: &Node) -> Option<(Vec<Label>, Details)> {
        let mut details = Details::default();
        let labels = match self {
            Self::TemplateName => {
                let metadata = root.get("metadata");
                let value = |key| metadata.and_then(|it| it.get(key)).or(root.get(key))?.text();
                details.text = value("template_version").unwrap_or_default().into();
                vec![Label::TemplateName(value("template_name")?.into())]
            }
            Self::Namespace => vec![Label::Namespace(root.get("namespace")?.text()?.into())],
            Self::Profile => {
                details.text = root.get("profile")?.text()?.into();
                details.count = root.get("imports").and_then(Node::items).map_or(0, <[_]>::len);
                vec![Label::Profile(details.text.clone()), Label::AnyProfile]
            }
            Self::Substitutes => {
                let topology = root.get("topology_template").or(root.get("service_template"))?;
                let offered = topology.get("substitution_mappings")?.get("node_type")?.text()?;
                vec![Label::Substitutes(offered.rsplit(':').next()?.into()), Label::AnySubstitute]
            }
            Self::Plugin => {
                let packages = || toscope_syntax::cloudify::plugin_packages(root);
                details.text = packages().find_map(|it| it.1).unwrap_or_default().into();
                packages().map(|it| Label::Plugin(it.0.into())).collect()
            }
            Self::Type => {
                let types = type_labels(root);
                details.count = types.iter().filter(|it| matches!(it, Label::Type(..))).count();
                details.has_topology = root.get("topology_template").is_some();
                types
            }
        };
        Some((labels, details))
    }
}

fn type_labels(root: &Node) -> Vec<Label> {
    let mut labels = Vec::new();
    for kind in TypeKind::ALL {
        let section = root.get(kind.section()).and_then(Node::entries).unwrap_or_default();
        // Primitives are built in, whatever a file may call its own types.
        let is_own = |name: &Name| {
            kind != TypeKind::Data
                || !name.starts_with(char::is_lowercase)
                || name.contains(['.', '_']) && !name.starts_with("scalar-unit")
        };
        for entry in section {
            let Some(name) = Name::of(&entry.key).filter(is_own) else { continue };
            let (name, version) = (name.as_str(), entry.value.get("version").and_then(Node::text));
            labels.push(Label::Type(kind, name.into()));
            labels.extend(version.map(|it| Label::VersionedType(kind, name.into(), it.into())));
        }
    }
    labels
}
