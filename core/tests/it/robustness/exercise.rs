//! Asks of a text all that a host would ask.

use toscope_core::{Analysis, Workspace};

/// Also checks that every span can be sliced.
pub fn exercise(workspace: &mut Workspace, text: String) -> Analysis {
    workspace.set_file("a.yaml", text);
    let analysis = workspace.analyze("a.yaml");
    for problem in analysis.diagnostics() {
        let patches = problem.fixes.iter().flat_map(|fix| &fix.patches).map(|patch| patch.span);
        for span in
            patches.chain(problem.hints.iter().filter_map(|hint| hint.span)).chain([problem.span])
        {
            assert!(
                analysis.file(span.file).unwrap().text().get(span.range()).is_some(),
                "{problem:?}"
            );
        }
    }
    for item in analysis.as_ref().outline().iter().take(20) {
        assert!(toscope_ide::form(analysis.as_ref(), &item.path).is_some(), "{item:?}");
    }
    analysis.diagram();
    analysis.graph();
    analysis
}
