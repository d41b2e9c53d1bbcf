//! Keeps the values of a workspace's inputs in step with the page's overrides.

use std::collections::BTreeMap;

use toscope_base::source::{Position, Span};
use toscope_check::Analysis;
use toscope_model::workspace::{Supply, Workspace};

use crate::protocol::InputOverrides;

/// Keeps the inputs file from taking the place of one of the project's.
const FOLDER: &str = "<inputs>/";

#[derive(Default)]
pub(super) struct InputBinding {
    bound: Vec<String>,
    file: Option<String>,
    /// For each file, the overridden inputs that its last text did not declare. The core would call
    /// them errors.
    undeclared: BTreeMap<String, Vec<String>>,
}

impl InputBinding {
    /// `whole` is the analysis in which `entry` is a substitute, whose imports it may rely on.
    pub fn analyze(
        &mut self,
        workspace: &mut Workspace,
        entry: &str,
        whole: Option<&Analysis>,
        overrides: &InputOverrides,
    ) -> Analysis {
        let path = overrides.file.as_ref().map(|file| format!("{FOLDER}{}", file.name));
        if let Some(old) = self.file.take().filter(|old| Some(old) != path.as_ref()) {
            workspace.remove_file(&old);
        }
        if let Some((path, file)) = path.as_ref().zip(overrides.file.as_ref()) {
            workspace.set_file(path, file.text.clone());
        }
        workspace.set_inputs_file(path.as_deref());
        self.file = path;

        let analyze = |workspace: &mut Workspace| {
            let within = whole.and_then(|whole| {
                toscope_check::analyze_topology(workspace, whole, entry, &mut |_| Supply::Absent)
                    .ok()
            });
            within.unwrap_or_else(|| toscope_check::analyze(workspace, entry))
        };
        let before = self.undeclared.remove(entry).unwrap_or_default();
        self.bind(workspace, overrides, &before);
        let mut analysis = analyze(workspace);
        let overridden = overrides.values.iter().map(|(name, _)| name);
        let undeclared: Vec<_> =
            overridden.filter(|name| !analysis.has_input(name)).cloned().collect();
        if undeclared != before {
            self.bind(workspace, overrides, &undeclared);
            analysis = analyze(workspace);
        }
        self.undeclared.insert(entry.into(), undeclared);
        analysis
    }

    fn bind(
        &mut self,
        workspace: &mut Workspace,
        overrides: &InputOverrides,
        undeclared: &[String],
    ) {
        self.bound.drain(..).for_each(|name| workspace.try_input(&name, None));
        for (name, value) in overrides.values.iter().filter(|it| !undeclared.contains(&it.0)) {
            workspace.try_input(name, Some(value.clone()));
            self.bound.push(name.clone());
        }
    }
}

/// What to call the place of `span`, if it is in an input override or in the inputs file.
pub(super) fn override_origin(analysis: &Analysis, span: Span) -> Option<String> {
    let file = analysis.file(span.file).filter(|it| it.id() != analysis.entry().id())?;
    match file.path().strip_prefix(FOLDER) {
        Some(name) => {
            let Position { line, column } = file.position(span.start);
            Some(format!("{name}:{line}:{column}"))
        }
        None => Some(format!("input {}", file.path().strip_prefix("<input ")?.strip_suffix('>')?)),
    }
}
