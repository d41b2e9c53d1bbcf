//! Lets an on-demand profile stand in for those of its files that are imported and not at hand.
//!
//! One release serves the whole analysis, and what any file uses bears on it. So such an import
//! waits as [`ImportTarget::BuiltIn`] until the other files are loaded.

use std::cmp::Reverse;
use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::sort::LeanSort;
use toscope_syntax::on_demand::{Facts, OnDemandProfile, Releases, Request};

use super::loader::Loader;
use super::waiting::{Replaced, Waiting};
use crate::workspace::load_cache::Step;
use crate::workspace::on_demand::{ReleaseBasis, StandIn};
use crate::workspace::release_fit::ReleaseFit;
use crate::workspace::{ImportTarget, Unit, UnitOrigin, location};

/// One of the profile's files that is at hand.
#[derive(Clone)]
struct AtHand {
    unit: usize,
    request: Request,
}

/// What some units have to do with a profile.
#[derive(Clone, Default)]
struct Uses {
    waiting: Vec<Waiting>,
    at_hand: Vec<AtHand>,
}

impl Loader<'_> {
    /// Adds the files of `profile` that its `file` imports, and that lie where `file` should be.
    pub fn add_files_beside(&mut self, profile: &OnDemandProfile, file: usize, wanted: &str) {
        let folder = location::folder_of(wanted);
        for &other in profile.files[file].imports {
            if let Ok(id) = self.open(&location::join(&folder, profile.files[other].name)) {
                self.add(id, UnitOrigin::Imported, None);
            }
        }
    }

    pub fn add_stand_ins(&mut self) {
        // Each import that waits has asked for a file in vain.
        if self.graph.missing.is_empty() {
            return;
        }
        for profile in toscope_syntax::on_demand_profiles() {
            let uses = self.uses_of(profile);
            if uses.waiting.is_empty() {
                continue;
            }
            match self.workspace.facts.of(profile) {
                Some(facts) => self.stand_in(&facts, &uses),
                None => self.give_up(profile, &uses.waiting),
            }
        }
    }

    fn uses_of(&self, profile: &'static OnDemandProfile) -> Uses {
        let find = |units: &mut dyn Iterator<Item = (usize, &Unit)>| {
            let mut uses = Uses::default();
            for (index, unit) in units.filter(|(_, unit)| !unit.is_from_profile()) {
                uses.at_hand
                    .extend(file_of(profile, unit).map(|request| AtHand { unit: index, request }));
                uses.waiting.extend(self.waiting_in(profile, index, unit));
            }
            uses
        };
        let units = &self.graph.units;
        let mut uses = find(&mut units.iter().enumerate().take(1));
        let others: Arc<Uses> =
            units.remember(profile.id, || find(&mut units.iter().enumerate().skip(1)));
        uses.waiting.extend_from_slice(&others.waiting);
        uses.at_hand.extend_from_slice(&others.at_hand);
        uses
    }

    fn waiting_in(&self, profile: &OnDemandProfile, index: usize, unit: &Unit) -> Vec<Waiting> {
        let imports = unit.imports().enumerate().filter(|(_, it)| it.1 == ImportTarget::BuiltIn);
        let waiting = imports.filter_map(|(import, (written, _))| {
            let file = written.file.as_ref()?;
            let wanted = self.graph.wanted.get(&file.span())?;
            let request = (profile.recognize)(address(file, wanted))?;
            Some(Waiting { unit: index, import, span: file.span(), request })
        });
        waiting.collect()
    }

    fn stand_in(&mut self, facts: &Facts, uses: &Uses) {
        let earlier = self.graph.stand_ins.iter().find(|it| it.profile == facts.profile).cloned();
        let stand_in = earlier.unwrap_or_else(|| self.choose_release(facts, uses));
        // The entry file's imports are part of the key, since a step may not read that file.
        let of_entry = uses.waiting.iter().filter(|it| it.unit == 0).map(|it| it.request.clone());
        let is_entry = uses.at_hand.iter().find(|it| it.unit == 0).map(|it| it.request.clone());
        let step = Step::StandIn(stand_in.folder(), of_entry.collect(), is_entry);
        self.step(step, |loader| {
            let lacking = uses.waiting.iter().filter(|it| uses.file_at_hand(&it.request).is_none());
            let mut files: Vec<_> = lacking.map(|it| it.request.file).collect();
            // Of two that define one name the first wins, and that is the one that imports more.
            files.lean_sort_by_key(|&it| Reverse(facts.profile.files[it].imports.len()));
            for file in files {
                loader.add_built_in(facts, &stand_in, file);
            }
            loader.follow_built_in_imports(facts, &stand_in, uses);
            for waiting in uses.waiting.iter().filter(|it| it.unit != 0) {
                let target = loader.replacement(facts, &stand_in, uses, waiting).unit();
                loader.set_target(waiting, ImportTarget::Unit(target));
            }
        });
        let mut replaced = Vec::new();
        for waiting in &uses.waiting {
            let by = self.replacement(facts, &stand_in, uses, waiting);
            if waiting.unit == 0 {
                self.set_target(waiting, ImportTarget::Unit(by.unit()));
            }
            replaced.push((waiting, by));
        }
        let is_used = replaced.iter().any(|it| matches!(it.1, Replaced::BuiltIn(_)));
        let is_new = is_used && self.graph.stand_ins.iter().all(|it| it.profile != facts.profile);
        self.tell_of_stand_in(&stand_in, &replaced, is_new);
        self.graph.stand_ins.extend(is_new.then_some(stand_in));
    }

    fn choose_release(&self, facts: &Facts, uses: &Uses) -> StandIn {
        let profile = facts.profile;
        let named = || uses.waiting.iter().filter_map(|it| it.request.release.as_deref());
        let of_files = uses.at_hand.iter().filter_map(|it| it.request.release.as_deref());
        let known = |name: &str| profile.release_named(name).map(Releases::only);
        let nearest = |name| Releases::only(profile.release_nearest(name));
        // A copy may have a version of its own, such as 1.0, which is before all releases.
        let is_release = |name: &&str| known(name).is_some() || profile.release_nearest(name) > 0;
        let options: [(Releases, _); 3] = [
            (named().filter_map(known).collect(), ReleaseBasis::Named),
            (named().map(nearest).collect(), ReleaseBasis::Nearest),
            (of_files.filter(is_release).map(nearest).collect(), ReleaseBasis::FileAtHand),
        ];
        let (candidates, basis) = (options.into_iter().find(|it| !it.0.is_empty()))
            .unwrap_or((profile.all_releases(), ReleaseBasis::Usage));
        let is_users = |unit: &&Unit| !unit.is_from_profile() && file_of(profile, unit).is_none();
        let units = self.graph.units.iter().filter(is_users);
        let templates: Vec<_> = units.map(|unit| &*unit.template).collect();
        let mut fit = ReleaseFit::new(facts, &templates);
        for file in 0..profile.files.len() {
            if uses.waiting.iter().any(|it| it.request.file == file) {
                fit.import(file);
            }
        }
        fit.version(self.graph.units[uses.waiting[0].unit].template.dialect);
        StandIn { profile, release: fit.best_of(candidates), basis }
    }

    /// Gives its index, which it may have had before.
    fn add_built_in(&mut self, facts: &Facts, stand_in: &StandIn, file: usize) -> usize {
        let dialect = facts.profile.releases[stand_in.release].dialect;
        let id = self.workspace.stand_in_file(facts, stand_in, file);
        self.use_profile(dialect.profile);
        self.add_unchecked(id, dialect, UnitOrigin::Profile)
    }

    /// Each file comes before those that it imports, so one pass reaches all.
    fn follow_built_in_imports(&mut self, facts: &Facts, stand_in: &StandIn, uses: &Uses) {
        for (file, row) in facts.profile.files.iter().enumerate() {
            let id = self.workspace.stand_in_file(facts, stand_in, file);
            let Some(unit) = self.graph.index_of(id) else { continue };
            let targets = row.imports.iter().map(|&file| {
                let at_hand = uses.file_at_hand(&Request { file, release: None });
                ImportTarget::Unit(
                    at_hand.unwrap_or_else(|| self.add_built_in(facts, stand_in, file)),
                )
            });
            let targets = targets.collect();
            self.graph.units[unit].targets = targets;
        }
    }

    fn replacement(&mut self, facts: &Facts, of: &StandIn, uses: &Uses, it: &Waiting) -> Replaced {
        match uses.file_at_hand(&it.request) {
            Some(unit) => Replaced::AtHand(unit),
            None => Replaced::BuiltIn(self.add_built_in(facts, of, it.request.file)),
        }
    }

    fn set_target(&mut self, waiting: &Waiting, target: ImportTarget) {
        self.graph.units[waiting.unit].targets[waiting.import] = target;
    }

    fn give_up(&mut self, profile: &OnDemandProfile, waiting: &[Waiting]) {
        waiting.iter().for_each(|it| self.set_target(it, ImportTarget::Missing));
        let message = format!("the built-in types of {} could not be loaded", profile.title);
        let error = Diagnostic::error(Rule::ImportNotLoaded, waiting[0].span, message)
            .hint("the types that this file would bring are not checked")
            .hint("check the connection, since the next change tries again; or supply the file");
        self.report.push(error);
    }
}

impl Uses {
    /// The unit that is this file, unless the two are of different releases.
    fn file_at_hand(&self, wanted: &Request) -> Option<usize> {
        let fits = |it: &Request| match (&it.release, &wanted.release) {
            (Some(one), Some(other)) => one == other,
            _ => true,
        };
        let mut same = self.at_hand.iter().filter(|it| it.request.file == wanted.file);
        same.find(|it| fits(&it.request)).map(|it| it.unit)
    }
}

/// What tells of the release. The folders around the importer do not, unless it came by URL.
pub(super) fn address<'a>(written: &'a str, wanted: &'a str) -> &'a str {
    if location::is_url(wanted) { wanted } else { written }
}

/// Which of the profile's files `unit` is, by its name, and of which release.
fn file_of(profile: &OnDemandProfile, unit: &Unit) -> Option<Request> {
    let path = unit.source.path();
    let request = (profile.recognize)(address(location::file_name(path), path))?;
    let metadata = unit.document.root.as_ref().and_then(|root| root.get("metadata"));
    let declared = metadata.and_then(|it| it.get("template_version")?.text());
    Some(Request { release: declared.map(Into::into).or(request.release), ..request })
}
