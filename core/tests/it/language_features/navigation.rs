//! Hover, definition and references. A case's answer is all that they say at its cursor.

use toscope_core::{Analysis, Span};

use super::fixture::{Case, at_cursor, cases, check_all};

#[test]
fn a_word_is_explained_and_leads_to_its_definition_and_its_uses() {
    let mut cases = cases(include_str!("navigation.txt"));
    let files = cases.remove(0).files;
    check_all(cases, |case| {
        let marked = |text: &str| text.replacen(&case.title.replace('‸', ""), &case.title, 1);
        let files = files.iter().map(|(path, text)| (path.clone(), marked(text))).collect();
        let (analysis, file, offset) = at_cursor(&Case { files, ..case.clone() });
        let mut said = Vec::new();
        if let Some(hover) = toscope_ide::hover(analysis.as_ref(), file, offset) {
            said.push(format!("{}: {}", hover.title, hover.what));
            said.extend(hover.description);
            said.extend(hover.rows.iter().map(|row| format!("{}: {}", row.label, row.text)));
        }
        said.extend(
            toscope_ide::definition(analysis.as_ref(), file, offset)
                .map(|span| format!("defined at {}", place(&analysis, span))),
        );
        let references = toscope_ide::references(analysis.as_ref(), file, offset).into_iter();
        let uses: Vec<_> =
            references.filter(|it| !it.is_definition).map(|it| place(&analysis, it.span)).collect();
        said.extend((!uses.is_empty()).then(|| format!("used at {}", uses.join(", "))));
        if said == case.expected { Ok(()) } else { Err(format!(">>> {}", said.join("\n>>> "))) }
    });
}

/// The lines of the built-in files are left out, as they move.
fn place(analysis: &Analysis, span: Span) -> String {
    let file = analysis.file(span.file).unwrap();
    let at = file.position(span.start);
    match file.path() {
        path if path.starts_with("built-in:") => {
            format!("built-in `{}`", &file.text()[span.range()])
        }
        super::fixture::ENTRY => format!("{}:{}", at.line, at.column),
        path => format!("{path}:{}:{}", at.line, at.column),
    }
}
