//! Finds the templates that the entry file names in `metadata.parents`.

use toscope_base::diagnostic::{Diagnostic, Rule, list_names};
use toscope_base::limits;
use toscope_base::source::FileId;
use toscope_yaml::{Name, Suggest};

use super::loader::Loader;
use crate::workspace::{UnitOrigin, location};

impl Loader<'_> {
    pub fn add_parents(&mut self) {
        let entry = self.graph.entry();
        let names = if entry.checked { entry.parent_names() } else { Vec::new() };
        let (folder, dialect) = (location::folder_of(entry.source.path()), entry.template.dialect);
        if let Some(name) = names.get(limits::PARENTS) {
            let message = format!("there are more parents than the limit of {}", limits::PARENTS);
            self.report.push(Diagnostic::error(Rule::LimitExceeded, name.span(), message));
        }
        let mut parents = Vec::new();
        for name in names.iter().take(limits::PARENTS) {
            match self.find_parent(name, &folder) {
                Ok(file) => parents.push((name, file)),
                Err(problem) => self.report.push(*problem),
            }
        }
        let next = self.graph.units.len();
        for (name, file) in parents {
            let index = self.add(file, UnitOrigin::Imported, Some(dialect));
            match self.why_no_parent(name, index) {
                Some(problem) => {
                    self.report.push(problem);
                    // What is wrong with it by itself says nothing of the fragment.
                    self.graph.units[index].checked &= index < next;
                }
                None => self.graph.units[index].origin = UnitOrigin::Parent,
            }
        }
        if !names.is_empty() {
            self.follow_shared_imports(next);
        }
    }

    fn find_parent(&mut self, name: &Name, folder: &str) -> Result<FileId, Box<Diagnostic>> {
        let error = |message| Diagnostic::error(Rule::MissingImport, name.span(), message);
        let unchecked = "the nodes and inputs that the fragment takes from it are not checked";
        let mut failure = None;
        for place in location::resolve(folder, name) {
            let package = self.graph.package.as_ref();
            let package = package.filter(|it| it.inner(&location::join(folder, "_")).is_some());
            if package.is_some_and(|it| it.inner(&place).is_none())
                || location::is_url(folder) && !location::is_url(&place)
            {
                let message = format!("the parent `{name}` is out of reach, and is not read");
                return Err(error(message).hint(unchecked).into());
            }
            match self.open(&place) {
                Ok(file) => return Ok(file),
                Err(reason) => failure = failure.or(reason),
            }
        }
        let wanted = location::resolve(folder, name).next().unwrap_or_default();
        self.graph.wanted.insert(name.span(), wanted.clone());
        if !self.graph.missing.contains(&wanted) {
            self.graph.missing.push(wanted);
        }
        if let Some(reason) = failure {
            let message = format!("the parent `{name}` cannot be read: {reason}");
            return Err(error(message).hint(unchecked).into());
        }
        let files = self.workspace.own_files(|path| location::folder_of(path) == folder);
        let others = files.into_iter().filter(|file| *file != name.span().file);
        let mut beside =
            others.filter_map(|file| self.workspace.stored(file).source.path().rsplit('/').next());
        let error = error(format!("the parent `{name}` is missing"));
        Err(Box::new(match self.report.closest(name, &mut beside) {
            Some(meant) => error.suggest(name, meant),
            None => error.hint("a parent's path starts at the fragment's folder").hint(unchecked),
        }))
    }

    fn why_no_parent(&self, name: &Name, index: usize) -> Option<Diagnostic> {
        let (entry, unit) = (self.graph.entry(), &self.graph.units[index]);
        let error = |message| Diagnostic::error(Rule::InvalidParent, name.span(), message);
        let (theirs, folder) = (unit.parent_names(), location::folder_of(unit.source.path()));
        let own_path = location::normalize(entry.source.path());
        let back = theirs.iter().find(|it| location::resolve(&folder, it).any(|it| it == own_path));
        if index == 0 {
            Some(error("a fragment cannot be its own parent".into()))
        } else if let Some(back) = back {
            let error = error(format!("this file and `{name}` are each other's parents"));
            Some(error.hint_at(back.span(), format!("`{name}` names this file here")))
        } else if let Some(first) = theirs.first() {
            let list = list_names(theirs.iter().map(Name::as_str), "and");
            let error = error(format!("`{name}` is itself a fragment, and so cannot be a parent"));
            let error = error.hint("a fragment is merged into its parent, and no further");
            Some(error.hint_at(first.span(), format!("`{name}` is a fragment of {list}")))
        } else if unit.checked && unit.template.topology.is_none() {
            let error = error(format!("`{name}` has no topology that this could be merged into"));
            Some(error.hint("a file of types belongs under `imports`"))
        } else {
            None
        }
    }
}
