//! Unknown types that an on-demand profile has: the import that would bring them, or the releases.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, list_names};
use toscope_model::workspace::location;
use toscope_syntax::on_demand::{Facts, Releases};
use toscope_yaml::{Name, rearrange};

use super::context::Context;

impl Context<'_> {
    /// `error` with the way to the type `name`, if an on-demand profile has it.
    pub(super) fn with_profile_hint(
        &self,
        error: &Diagnostic,
        kind: TypeKind,
        name: &Name,
    ) -> Option<Diagnostic> {
        let graph = self.types.graph();
        // What is found in other files is kept, and so may not depend on what the host has loaded.
        let is_entry = self.unit.source.id() == graph.entry().source.id();
        let mut profiles = toscope_syntax::on_demand_profiles().into_iter();
        let profile = profiles.find(|it| is_entry && (it.may_define)(name))?;
        let facts = graph.facts_of(profile).filter(|_| !self.dialect.has_namespaces())?;
        let ty = facts.get(kind, name)?;
        let stand_in = graph.stand_ins.iter().find(|it| it.profile == profile);
        let releases = stand_in.map_or(Releases::ALL, |it| Releases::only(it.release));
        let is_loaded = |file: usize| {
            let names = graph.units.iter().map(|unit| location::file_name(unit.source.path()));
            names.filter_map(profile.recognize).any(|it| it.file == file)
        };
        let error = error.clone();
        let Some(file) = ty.file_in(releases).filter(|&file| !is_loaded(file)) else {
            // A loaded file has it, under the prefix of its import.
            self.types.all_named(kind, name).next().is_none().then_some(())?;
            let names = ty.releases().indices().map(|it| profile.releases[it].name);
            let hint = format!("{} has it in {}", profile.title, list_names(names, "and"));
            return Some(error.hint(hint));
        };
        let file = profile.files[self.widest_file(&facts, releases, file)].name;
        let place = ("imports", "tosca_definitions_version");
        let root = self.unit.document.root.as_ref()?;
        let patch = rearrange::add_scalar_item(&self.unit.source, root, place, file);
        let hint = format!("it is a type of {}; import `{file}`, which is built in", profile.title);
        Some(error.hint(hint).maybe_fix(format!("Import `{file}`"), patch.map(|it| vec![it])))
    }

    /// `file`, or one that imports it and has other types in use, so that one import serves all.
    fn widest_file(&self, facts: &Facts, releases: Releases, file: usize) -> usize {
        // A look at all references for each of them would be quadratic.
        let references = self.unit.template.references.iter().take(1_000);
        let files = references.filter_map(|it| facts.get(it.kind, &it.name)?.file_in(releases));
        files.filter(|&it| facts.profile.files[it].imports.contains(&file)).min().unwrap_or(file)
    }
}
