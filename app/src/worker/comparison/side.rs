//! The analyses of one side of a comparison. Each is kept for as long as its files stay the same.

use toscope_core::Analysis;

use crate::worker::project::Project;

#[derive(Default)]
pub(super) struct Side {
    /// On the new side, the worker has it.
    pub drawn: Option<Analysis>,
    /// The other templates that read a file which differs, by their roots.
    others: Vec<(String, Analysis)>,
    /// What those were chosen for: the files that differ, and the drawn one.
    chosen_for: (Vec<String>, String),
}

impl Side {
    pub fn update(&mut self, project: &mut Project, differing: &[String], shown: &str) {
        let is_same_choice = self.chosen_for.0 == differing && self.chosen_for.1 == shown;
        let mut earlier = std::mem::take(&mut self.others).into_iter();
        let roots: Vec<_> = match is_same_choice {
            true => earlier.as_slice().iter().map(|(root, _)| root.clone()).collect(),
            false => project.roots_that_read(differing, shown).split_off(1),
        };
        self.chosen_for = (differing.to_vec(), shown.into());
        for root in roots {
            let is_current = |analysis: &Analysis| {
                let mut files = analysis.as_ref().files();
                files.all(|it| {
                    project.workspace.source(it.id()).is_none_or(|now| now.text() == it.text())
                })
            };
            let kept = earlier.next().map(|it| it.1).filter(|it| is_same_choice && is_current(it));
            let analysis = kept
                .unwrap_or_else(|| toscope_check::analyze(&mut project.workspace, &root).into());
            self.others.push((root, analysis));
        }
    }

    pub fn others(&self) -> impl Iterator<Item = &Analysis> {
        self.others.iter().map(|(_, analysis)| analysis)
    }

    pub fn other_roots(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|(root, _)| root.as_str())
    }
}
