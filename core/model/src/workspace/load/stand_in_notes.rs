//! Tells the user what stands in for the files of a profile, and where that will not do.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule};

use super::loader::Loader;
use super::waiting::{Replaced, Waiting};
use crate::workspace::location;
use crate::workspace::on_demand::{ReleaseBasis, StandIn};

impl Loader<'_> {
    /// Each warning is given once. With `is_new`, a note names the release if no warning has.
    pub fn tell_of_stand_in(
        &mut self,
        stand_in: &StandIn,
        replaced: &[(&Waiting, Replaced)],
        is_new: bool,
    ) {
        let mut told = FxHashSet::default();
        let (mut is_named, mut first) = (!is_new, None);
        for (waiting, by) in replaced.iter().filter(|it| self.graph.units[it.0.unit].checked) {
            let problem = match by {
                Replaced::AtHand(unit) => Some(self.other_copy(waiting, *unit)),
                Replaced::BuiltIn(_) => {
                    first = first.or(Some(waiting.span));
                    let warning = other_release(stand_in, waiting)
                        .or_else(|| self.lacking_in_package(stand_in, waiting));
                    is_named |= warning.is_some();
                    warning
                }
            };
            self.report.extend(problem.filter(|it| told.insert(it.message.clone())));
        }
        if let (Some(span), false) = (first, is_named) {
            let message = format!("the types of {} are built in", stand_in.title());
            let note = Diagnostic::info(Rule::BuiltInImport, span, message);
            self.report.push(with_basis(note, stand_in));
        }
    }

    fn wanted(&self, waiting: &Waiting) -> &str {
        self.graph.wanted.get(&waiting.span).map_or("", String::as_str)
    }

    /// Its path in the package, if the import leads there.
    fn path_in_package(&self, waiting: &Waiting) -> Option<&str> {
        let wanted = Some(self.wanted(waiting)).filter(|it| !location::is_url(it))?;
        self.graph.package.as_ref()?.inner(wanted)
    }

    fn lacking_in_package(&self, stand_in: &StandIn, waiting: &Waiting) -> Option<Diagnostic> {
        let (path, title) = (self.path_in_package(waiting)?, stand_in.title());
        let message =
            format!("the package lacks `{path}`, so the built-in types of {title} stand in");
        let warning = Diagnostic::warning(Rule::BuiltInImport, waiting.span, message)
            .hint("add the file before the package is shipped: an orchestrator will look for it");
        Some(with_basis(warning, stand_in))
    }

    fn other_copy(&self, waiting: &Waiting, unit: usize) -> Diagnostic {
        let importer = location::folder_of(self.graph.units[waiting.unit].source.path());
        let path = self.graph.units[unit].source.path();
        let copy =
            if location::is_url(path) { path.into() } else { location::relative(&importer, path) };
        match self.path_in_package(waiting) {
            Some(lacking) => {
                let message = format!("the package lacks `{lacking}`, so `{copy}` stands in");
                Diagnostic::warning(Rule::BuiltInImport, waiting.span, message)
                    .hint("an orchestrator will look for the file where the import says")
            }
            None => {
                let message = format!("this file is not at hand, so `{copy}` stands in");
                Diagnostic::info(Rule::BuiltInImport, waiting.span, message)
            }
        }
    }
}

fn other_release(stand_in: &StandIn, waiting: &Waiting) -> Option<Diagnostic> {
    let (profile, used) = (stand_in.profile, stand_in.release_name());
    let asked = waiting.request.release.as_ref().filter(|it| *it != used)?;
    let cause = match profile.release_named(asked) {
        Some(_) => "differs from the release of another import",
        None => "is not built in",
    };
    let message = format!("{} {asked} {cause}, so {used} stands in", profile.title);
    let warning = Diagnostic::warning(Rule::BuiltInImport, waiting.span, message)
        .hint("where the two differ, a problem may be false or may be missed")
        .hint("fetch or supply the file to check against it");
    Some(warning)
}

fn with_basis(problem: Diagnostic, stand_in: &StandIn) -> Diagnostic {
    match stand_in.basis {
        ReleaseBasis::Named | ReleaseBasis::Nearest => problem,
        ReleaseBasis::FileAtHand => {
            problem.hint("the release follows from its other files, which are at hand")
        }
        ReleaseBasis::Usage => problem.hint(
            "that is the oldest release that fits what is used; import by URL to choose another",
        ),
    }
}
