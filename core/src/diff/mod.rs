//! Compares two versions of a template, a library or a project by what they mean.

mod breaking;
mod change;
mod comparison;
mod contents;
mod doubts;
mod matching;
mod narrowing;
mod picture;
mod project;
mod renames;
mod report;
mod revert;
mod sentence;
mod shown;
mod step;
mod walk;

use serde::{Deserialize, Serialize};
use toscope_diagram::{SvgOptions, Theme, ViewOptions};
use toscope_layout::LayoutError;

use crate::analysis::Analysis;
pub use change::{Change, ChangeKind, Gap, Place, Side};
pub use project::Project;
pub use revert::Revert;

/// What has changed in meaning from one version to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diff {
    /// By section, and then in the order of the text.
    pub changes: Vec<Change>,
    /// Empty if both sides were read in full and have no errors.
    pub gaps: Vec<Gap>,
}

impl Diff {
    /// Compares two entry files, with all that they import.
    pub fn between(old: &Analysis, new: &Analysis) -> Self {
        Self::between_projects(&Project::new("", [old]), &Project::new("", [new]))
    }

    /// Compares two sets of templates. A type that several of them share is compared once.
    pub fn between_projects(old: &Project, new: &Project) -> Self {
        let (changes, gaps) = comparison::compare(old, new);
        Self { changes, gaps }
    }

    /// What `toscope diff --format json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        report::json(&self.changes, &self.gaps)
    }

    /// The report that `toscope diff` prints.
    pub fn to_text(&self) -> String {
        report::text(&self.changes, &self.gaps, false)
    }

    /// The same with a terminal's colours.
    pub fn to_colored_text(&self) -> String {
        report::text(&self.changes, &self.gaps, true)
    }

    /// GitHub Flavored Markdown, with the breaking changes first. Those that a comment on a pull
    /// request has no room for are counted.
    pub fn to_markdown(&self) -> String {
        report::markdown(&self.changes, &self.gaps)
    }

    /// The [`diagram`](Self::diagram) as a still picture, with its legend and a summary.
    pub fn to_svg(
        &self,
        old: &Analysis,
        new: &Analysis,
        options: &ViewOptions,
        theme: Theme,
    ) -> Result<String, LayoutError> {
        let scene = self.diagram(old, new, options).0.layout()?;
        let options = SvgOptions { theme, legend: true, ..SvgOptions::default() };
        Ok(scene.to_svg_with_notes(&options, &report::captions(&self.changes, &self.gaps)))
    }

    /// Whether any change can break those who use the library or the service.
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(|it| it.breaking)
    }
}
