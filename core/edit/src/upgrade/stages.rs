//! Takes all files of a project through the stages, and gathers the result.

use std::collections::{BTreeMap, BTreeSet};

use toscope_base::limits;
use toscope_base::source::FileId;
use toscope_model::archive::Meta;
use toscope_model::workspace::Workspace;
use toscope_syntax::dialect::Dialect;

use super::model::{Context, Model};
use super::pass::{Outcome, Pass};
use super::profile::Profile;
use super::project::{Project, Root};
use super::request::{Comparison, RefusedFile, Upgrade, UpgradeHost, UpgradeTarget};
use super::text::Text;
use super::{clauses, keynames, shapes, verify, words};
use crate::bulk_fix::FixedFile;

/// Works out the upgrade of the files at `entries`, and of all the project's own files that they
/// read. The workspace keeps its texts.
pub fn upgrade(
    workspace: &mut Workspace,
    entries: &[String],
    target: UpgradeTarget,
    host: &mut dyn UpgradeHost,
    compare: Comparison,
) -> Upgrade {
    let (target, profile) = (target.dialect(), Profile::of(target.dialect(), workspace));
    let Project { texts, roots, mut result } =
        Project::survey(workspace, entries, (target, &profile), host);
    let own = texts.keys().copied().collect();
    let mut stages =
        Stages { workspace: workspace.clone(), host, target, profile: &profile, own, texts };
    let with_files = || roots.iter().filter(|it| !it.files.is_empty());
    with_files().for_each(|it| stages.shapes(it));
    // Once a file has its new words, no analysis understands it until it has its new version.
    let outcomes: Vec<_> = with_files().flat_map(|it| stages.words(it)).collect();
    outcomes.into_iter().for_each(|(file, outcome)| _ = stages.take(file, outcome));
    stages.texts.values_mut().for_each(|it| finish(it, target));
    roots.iter().for_each(|it| stages.package(it));

    let Stages { workspace: mut upgraded, host, texts, .. } = stages;
    for text in texts.values() {
        upgraded.set_file(text.source.path(), text.rewrite.text.clone());
    }
    result.manual_steps = verify::manual_steps(&mut upgraded, roots, &texts, target, host, compare);
    for Text { source, rewrite, changes, failure, .. } in texts.into_values() {
        if let Some(reason) = failure {
            result.refused.push(RefusedFile { path: source.path().into(), reason });
        } else if changes > 0 {
            let (encoding, patches) = (workspace.encoding(source.id()), rewrite.patches(&source));
            result.files.push(FixedFile { source, encoding, patches, fixes: changes });
        }
    }
    result.files.sort_by(|a, b| a.source.path().cmp(b.source.path()));
    result.refused.sort_by(|a, b| a.path.cmp(&b.path));
    result
}

struct Stages<'a> {
    /// With the texts as the first stage has left them.
    workspace: Workspace,
    host: &'a mut dyn UpgradeHost,
    target: &'static Dialect,
    profile: &'a Profile,
    own: BTreeSet<FileId>,
    texts: BTreeMap<FileId, Text>,
}

impl Stages<'_> {
    fn shapes(&mut self, root: &Root) {
        for _ in 0..limits::UPGRADE_PASSES {
            let mut has_changed = false;
            for (file, outcome) in self.with_models(root, &|context| {
                let needs = shapes::Needs::of(context);
                Box::new(move |pass, model, _| shapes::run(pass, model, &needs))
            }) {
                has_changed |= self.take(file, outcome);
                let text = &self.texts[&file];
                self.workspace.set_file(text.source.path(), text.rewrite.text.clone());
            }
            if !has_changed {
                return;
            }
        }
        root.files.iter().for_each(|file| _ = self.texts.get_mut(file).map(Text::note_limit));
    }

    fn words(&mut self, root: &Root) -> Vec<(FileId, Outcome)> {
        self.with_models(root, &|_| {
            Box::new(|pass, model, text| {
                text.needs_profile = words::run(pass, model, text.needs_prefix)
            })
        })
    }

    /// One pass over each file of `root`, in a new analysis.
    fn with_models(
        &mut self,
        root: &Root,
        steps: &dyn Fn(&Context) -> Steps,
    ) -> Vec<(FileId, Outcome)> {
        let analysis = self.host.analyze(&mut self.workspace, &root.entry);
        let is_own = |file| self.own.contains(&file);
        let context = Context::new(
            &analysis,
            self.profile,
            &root.files,
            &is_own,
            self.workspace.import_paths(),
        );
        let (steps, mut outcomes) = (steps(&context), Vec::new());
        for model in context.models() {
            let (source, document) = (&model.unit.source, &model.unit.document);
            let Some(text) = self.texts.get_mut(&source.id()) else { continue };
            match document.root.as_ref().filter(|_| document.readable) {
                Some(root) => {
                    let pass = Pass::new(source, root, text.dialect, self.target);
                    steps(&pass, &model, text);
                    outcomes.push((source.id(), pass.finish()));
                }
                None => text
                    .give_up(document.diagnostics.first().map_or(source.span(0..0), |it| it.span)),
            }
        }
        outcomes
    }

    fn take(&mut self, file: FileId, outcome: Outcome) -> bool {
        self.texts.get_mut(&file).is_some_and(|it| it.take(outcome))
    }

    /// Gives the `TOSCA.meta` of an upgraded entry file the target's versions.
    fn package(&mut self, root: &Root) {
        let graph = root.before.types.graph();
        let meta = graph.package.as_ref().and_then(|it| it.sources.get(1));
        let is_upgraded =
            self.texts.get(&root.before.entry().id()).is_some_and(|it| it.failure.is_none());
        if let Some(meta) = meta.filter(|it| is_upgraded && self.host.may_change(it.path())) {
            let patches = Meta::with_versions(meta, self.target.archive_versions);
            let mut text = Text::new(meta.clone(), self.target);
            text.take(Outcome { changes: patches.len(), patches, ..Outcome::default() });
            self.texts.insert(meta.id(), text);
        }
    }
}

type Steps = Box<dyn Fn(&Pass, &Model, &mut Text)>;

/// The stages that need only the grammar.
fn finish(text: &mut Text, target: &'static Dialect) {
    let profile = text.needs_profile.then_some(text.needs_prefix);
    with_grammar(text, target, &clauses::run);
    let is_done = (0..limits::UPGRADE_PASSES)
        .any(|_| !with_grammar(text, target, &|it| keynames::run(it, profile)));
    if !is_done {
        text.note_limit();
    }
}

/// Gives whether the text has changed.
fn with_grammar(text: &mut Text, target: &'static Dialect, steps: &dyn Fn(&Pass)) -> bool {
    let source = text.present();
    let document = toscope_yaml::parse(&source);
    let Some(root) = document.root.as_ref().filter(|_| document.readable) else {
        text.give_up(document.diagnostics.first().map_or(source.span(0..0), |it| it.span));
        return false;
    };
    let pass = Pass::new(&source, root, text.dialect, target);
    steps(&pass);
    text.take(pass.finish())
}
