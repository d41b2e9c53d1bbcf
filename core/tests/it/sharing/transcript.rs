//! An analysis as text, with paths in the place of the numbers that a workspace gives its files.

use std::fmt::Write;

use toscope_base::source::Span;
use toscope_core::Analysis;

pub fn transcript(analysis: &Analysis) -> String {
    let (inner, mut out) = (analysis.as_ref(), String::new());
    let place =
        |span: Span| format!("{}:{:?}", inner.file(span.file).unwrap().path(), span.range());
    let files: Vec<_> = inner.files().map(|file| file.path()).collect();
    writeln!(out, "files {files:?}\nmissing {:?}", inner.missing()).unwrap();
    for it in analysis.diagnostics() {
        let (at, code, wanted) = (place(it.span), it.rule.code(), inner.wanted_by(it));
        writeln!(out, "{at} {:?} {code} {} {:?} {wanted:?}", it.severity, it.message, it.subject)
            .unwrap();
        for hint in &it.hints {
            writeln!(out, "  hint {} {:?}", hint.message, hint.span.map(place)).unwrap();
        }
        for patch in it.fixes.iter().flat_map(|fix| &fix.patches) {
            writeln!(out, "  patch {} {}", place(patch.span), patch.text).unwrap();
        }
    }
    let types = &inner.types;
    for (id, _) in types.defined() {
        let line = types.ancestors(id).filter_map(|it| types[it].definition.as_ref());
        let line: Vec<_> = line.map(|it| place(it.name.span())).collect();
        let properties: Vec<_> = types[id].properties.names().collect();
        writeln!(out, "type {} {line:?} {properties:?}", types[id].name()).unwrap();
    }
    out + &analysis.graph().to_string()
}
