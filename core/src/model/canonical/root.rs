//! One analysis of a project, with what all terms that are read from it share.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::Rule;
use toscope_base::limits::COMPARED_VALUES;
use toscope_base::source::{FileId, Span};
use toscope_base::{ItemKind, TypeKind};
use toscope_check::Analysis;
use toscope_model::types::{TypeId, Types};
use toscope_model::value::EvalBudget;
use toscope_model::workspace::location;

pub(crate) struct Root<'a> {
    pub analysis: &'a Analysis,
    /// What the paths of its files start from.
    pub folder: String,
    /// The other side is in another dialect.
    pub is_across: bool,
    /// By index, the nodes of the entry file that both sides leave out, since they write them alike.
    pub untouched: Vec<bool>,
    keys: FxHashMap<FileId, String>,
    /// The keynames that are read in the place of misspelt ones.
    pub(super) meant: FxHashMap<Span, &'a str>,
    /// Where a call or the name of a type has been reported.
    pub(super) mistaken: FxHashSet<(Span, Rule)>,
    /// The strings in values that are known to name templates.
    pub(super) listed: FxHashMap<Span, (ItemKind, String)>,
    pub(super) paths: EvalBudget,
    terms: Cell<usize>,
}

impl<'a> Root<'a> {
    /// With `is_alone`, it is compared with one other whatever their entry files are called.
    pub fn new(analysis: &'a Analysis, folder: &str, is_alone: bool, is_across: bool) -> Self {
        let graph = analysis.types.graph();
        let folder = match &graph.package {
            Some(package) if is_alone => package.root.clone(),
            None if is_alone && folder.is_empty() => location::folder_of(analysis.entry().path()),
            _ => location::normalize(folder),
        };
        let mut root = Self {
            analysis,
            folder,
            is_across,
            untouched: Vec::new(),
            keys: FxHashMap::default(),
            meant: misspelt_keynames(analysis),
            mistaken: mistakes(analysis),
            listed: listed_names(analysis),
            paths: EvalBudget::default(),
            terms: Cell::new(0),
        };
        let files = graph.units.iter().filter(|it| !it.is_built_in()).map(|it| &it.source);
        root.keys = files.map(|it| (it.id(), root.key_of(it.path()))).collect();
        root.keys.extend(is_alone.then(|| (analysis.entry().id(), String::new())));
        root
    }

    pub fn types(&self) -> &'a Types {
        &self.analysis.types
    }

    /// The name by which both sides know a file. It is empty for an entry file that is alone.
    pub fn file_key(&self, file: FileId) -> &str {
        self.keys.get(&file).map_or("", String::as_str)
    }

    /// The same for any path or URL.
    pub fn key_of(&self, path: &str) -> String {
        let path = location::normalize(path);
        let is_remote = location::is_url(&path) && !location::is_url(&self.folder);
        if is_remote { path } else { location::relative(&self.folder, &path) }
    }

    /// The type of this full name.
    pub fn type_named(&self, kind: TypeKind, name: &str) -> Option<TypeId> {
        self.types().all_named(kind, name).next().or_else(|| self.types().built_in(kind, name))
    }

    /// False once so many terms were made that defaults and `copy` are no longer looked into.
    pub fn has_budget(&self) -> bool {
        self.terms.get() < COMPARED_VALUES
    }

    pub(super) fn count_term(&self) {
        self.terms.set(self.terms.get().saturating_add(1));
    }
}

fn misspelt_keynames(analysis: &Analysis) -> FxHashMap<Span, &str> {
    let unknown = analysis.diagnostics().iter().filter(|it| it.rule == Rule::UnknownKeyname);
    let meant = unknown.filter_map(|problem| match &problem.fixes.first()?.patches[..] {
        [patch] if patch.span == problem.span && !patch.text.is_empty() => {
            Some((problem.span, patch.text.trim_matches(['"', '\''])))
        }
        _ => None,
    });
    meant.filter(|it| it.1.chars().all(|c| c.is_ascii_lowercase() || c == '_')).collect()
}

fn mistakes(analysis: &Analysis) -> FxHashSet<(Span, Rule)> {
    let all = analysis.diagnostics().iter().map(|it| (it.span, it.rule));
    all.filter(|it| matches!(it.1, Rule::OutdatedForm | Rule::UnknownType)).collect()
}

fn listed_names(analysis: &Analysis) -> FxHashMap<Span, (ItemKind, String)> {
    let mut listed = FxHashMap::default();
    for topology in analysis.topologies().map(|it| it.topology) {
        let template = &topology.template;
        let of_groups = template.groups.iter().flat_map(|it| it.listed_in_properties());
        let of_policies = template.policies.iter().flat_map(|it| it.listed_in_properties());
        for name in of_groups.chain(of_policies) {
            let is_group = topology.group_named(&name).is_some();
            let kind = if is_group { ItemKind::Group } else { ItemKind::Node };
            listed.insert(name.span(), (kind, name.as_str().into()));
        }
        let repeated = template.repeated_names.iter();
        listed.extend(repeated.map(|it| (it.written.span(), (it.kind, it.meant.as_str().into()))));
    }
    listed
}
