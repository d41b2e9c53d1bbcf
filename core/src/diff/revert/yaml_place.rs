//! Leads from the place of a change to the YAML that is written there.

use toscope_base::source::{SourceFile, Span};
use toscope_model::workspace::Unit;
use toscope_yaml::Node;
use toscope_yaml::patch::Path;

use crate::diff::change::Place;
use crate::diff::project::Project;

/// A file of one side, and the members that lead from its root to one value.
#[derive(Clone)]
pub(super) struct YamlPlace<'a> {
    pub unit: &'a Unit,
    pub root: &'a Node,
    pub steps: Vec<Step<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub parent: &'a Node,
    /// `None` in a list.
    pub key: Option<&'a Node>,
    pub index: usize,
    pub value: &'a Node,
}

impl<'a> YamlPlace<'a> {
    pub fn of(project: &Project<'a>, place: &Place) -> Option<Self> {
        let mut this = Self::of_file(project, &place.file)?;
        let mut node = this.root;
        while let Some(step) = step_towards(node, place.span) {
            this.steps.push(step);
            // An entry that starts there is the one that is meant, and not the first inside it.
            if step.key.is_some_and(|key| key.span().start == place.span.start) {
                break;
            }
            node = step.value;
        }
        (!this.steps.is_empty()).then_some(this)
    }

    pub fn of_file(project: &Project<'a>, path: &str) -> Option<Self> {
        let mut units = project.roots.iter().flat_map(|it| it.0.types.graph().units.iter());
        let unit = units.find(|it| it.source.path() == path && it.document.readable)?;
        Some(Self { unit, root: unit.document.root.as_ref()?, steps: Vec::new() })
    }

    pub fn source(&self) -> &'a SourceFile {
        &self.unit.source
    }

    pub fn value(&self) -> &'a Node {
        self.steps.last().map_or(self.root, |it| it.value)
    }

    pub fn path(&self) -> Path {
        self.steps.iter().fold(Path::default(), |path, step| match step.name() {
            Some(name) => path.key(name),
            None => path.index(step.index),
        })
    }

    /// `None` for a section of the file.
    pub fn parent(&self) -> Option<Self> {
        let (_, steps) = self.steps.split_last().filter(|it| !it.1.is_empty())?;
        Some(Self { steps: steps.to_vec(), ..*self })
    }
}

impl<'a> Step<'a> {
    pub fn name(self) -> Option<&'a str> {
        self.key?.text()
    }
}

fn step_towards(parent: &Node, span: Span) -> Option<Step<'_>> {
    if parent.alias_target().is_some() {
        return None;
    }
    let entries = parent.written_entries().unwrap_or_default().iter();
    let entries = entries.map(|it| (it.span(), Some(&it.key), &it.value));
    let items = parent.items().unwrap_or_default().iter().map(|it| (it.span(), None, it));
    let (index, (_, key, value)) =
        entries.chain(items).enumerate().find(|(_, it)| it.0.contains(span))?;
    Some(Step { parent, key, index, value })
}
