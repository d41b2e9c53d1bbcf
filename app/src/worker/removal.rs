//! Says who in the project's other templates would miss a type or a member that is removed.

use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_edit::{Definition, still_used, users_of};

use super::project::Project;

impl Project {
    /// Leaves out the users that `known` has, since its own edit names them.
    pub fn other_users(&mut self, known: &Analysis, item: &ItemPath) -> Option<String> {
        let home = Definition::find(&known.types, item).ok()?.unit.source.path().to_owned();
        let (item, mut users) = (item.clone().in_file(&home), users_of(known, item));
        let named = users.len();
        for root in self.roots_that_read(&[home], known.entry().path()).iter().skip(1) {
            let found = users_of(&toscope_check::analyze(&mut self.workspace, root), &item);
            let new: Vec<_> = found.into_iter().filter(|it| !users.contains(it)).collect();
            users.extend(new);
        }
        still_used(&item, &users[named..])
    }
}
