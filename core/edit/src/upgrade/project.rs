//! Sorts the files that the entries read into those to upgrade and those to leave alone.

use std::collections::{BTreeMap, BTreeSet};

use toscope_base::diagnostic::{Rule, without_credentials};
use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_model::workspace::{ImportTarget, Unit, UnitOrigin, Workspace};
use toscope_syntax::dialect::Dialect;

use super::profile::Profile;
use super::request::{RefusedFile, Upgrade, UpgradeHost};
use super::text::Text;

pub(super) struct Project {
    pub texts: BTreeMap<FileId, Text>,
    pub roots: Vec<Root>,
    /// With all but the patches and the manual steps.
    pub result: Upgrade,
}

pub(super) struct Root {
    pub entry: String,
    pub before: Analysis,
    /// Those that are upgraded in its analysis. Each file has one such root.
    pub files: Vec<FileId>,
}

impl Project {
    pub fn survey(
        workspace: &mut Workspace,
        entries: &[String],
        (target, profile): (&'static Dialect, &Profile),
        host: &mut dyn UpgradeHost,
    ) -> Self {
        // A file that one template has the host load may give another its types.
        let mut roots = loop {
            let at_hand = workspace.sources().count();
            let root = |entry: &String| Root {
                entry: entry.clone(),
                before: host.analyze(workspace, entry),
                files: Vec::new(),
            };
            let roots: Vec<_> = entries.iter().map(root).collect();
            if entries.len() == 1 || workspace.sources().count() == at_hand {
                break roots;
            }
        };
        // The analysis that reads the most knows the most about each of its files.
        roots.sort_by_key(|it| std::cmp::Reverse(it.before.types.graph().units.len()));
        let subjects: BTreeSet<_> = roots.iter().map(|it| it.before.entry().id()).collect();
        let (mut texts, mut result, mut seen) =
            (BTreeMap::new(), Upgrade::default(), BTreeSet::new());
        for root in &mut roots {
            let graph = root.before.types.graph();
            let needs_prefix = profile.clashes_with(&root.before);
            for unit in graph.units.iter().filter(|it| !it.is_from_profile()) {
                let (id, path) = (unit.source.id(), unit.source.path());
                let is_subject = subjects.contains(&id);
                // Only its own analysis has the topology of a fragment or a parent in full.
                let waits = is_subject
                    && unit.origin != UnitOrigin::Entry
                    && unit.template.topology.is_some();
                if !waits && seen.insert(id) {
                    if graph.is_library(id) && !is_subject || !host.may_change(path) {
                        result.libraries.push(without_credentials(path).into());
                    } else if let Some(reason) = why_refused(&root.before, unit, target) {
                        result.refused.push(RefusedFile { path: path.into(), reason });
                    } else if is_at(unit, target) {
                        result.up_to_date.push(path.into());
                    } else {
                        texts.insert(id, Text::new(unit.source.clone(), unit.template.dialect));
                        root.files.push(id);
                    }
                }
                texts.entry(id).and_modify(|it: &mut Text| it.needs_prefix |= needs_prefix);
                let is_stood_in = |to| matches!(to, ImportTarget::Unit(it) if graph.stand_in_of(graph.units[it].source.id()).is_some());
                let stood_in = unit
                    .imports()
                    .filter(|it| is_stood_in(it.1))
                    .filter_map(|it| it.0.file.as_ref());
                result.libraries.extend(stood_in.map(|it| without_credentials(it).into()));
            }
        }
        result.libraries.sort();
        result.libraries.dedup();
        result.up_to_date.sort();
        Self { texts, roots, result }
    }
}

fn is_at(unit: &Unit, target: &Dialect) -> bool {
    unit.document.root.is_none() || unit.template.dialect.declares(target) && has_version(unit)
}

fn has_version(unit: &Unit) -> bool {
    unit.document.root.as_ref().is_some_and(|it| it.get("tosca_definitions_version").is_some())
}

fn why_refused(analysis: &Analysis, unit: &Unit, target: &Dialect) -> Option<String> {
    let (dialect, file) = (unit.template.dialect, unit.source.id());
    let cause = || {
        let first = analysis.diagnostics().iter().find(|it| it.span.file == file);
        first.map_or("it is no TOSCA".into(), |it| it.message.clone())
    };
    let has_unknown_version = || {
        analysis
            .diagnostics()
            .iter()
            .any(|it| it.span.file == file && it.rule == Rule::UnknownVersion)
    };
    Some(if !unit.document.readable {
        let cause = unit.document.diagnostics.first()?;
        format!(
            "it cannot be read at line {}: {}",
            unit.source.position(cause.span.start).line,
            cause.message
        )
    } else if unit.document.root.is_none() && unit.origin != UnitOrigin::Entry {
        return None;
    } else if !dialect.is_upgradable() {
        format!(
            "{} is a language of its own, whose tools do not read {}",
            dialect.title, target.title
        )
    } else if !unit.is_tosca
        || !unit.checked
        || unit.document.root.is_none()
        || has_unknown_version()
    {
        cause()
    } else if dialect.is_later_than(target) {
        format!("it is {} already, and toscope does not downgrade", dialect.title)
    } else {
        return None;
    })
}
