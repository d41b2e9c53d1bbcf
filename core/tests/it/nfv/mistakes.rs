//! Makes mistakes in descriptors that have none. `UPDATE_EXPECT=1` rewrites what is said of them.
//!
//! A case of `mistakes.txt` is `=== descriptor: title`, its changes as `old → new` (`⏎` ends a
//! line), and perhaps `input NAME=VALUE`. The lines that start with `>>>` are the result.

use std::fmt::Write;

use toscope_core::{Analysis, NewValue, Severity, Span, Workspace};

pub(super) fn descriptor(name: &str) -> &'static str {
    match name {
        "vnf" => include_str!("vnf.yaml"),
        "service" => include_str!("service.yaml"),
        "legacy" => include_str!("legacy.yaml"),
        other => panic!("there is no descriptor {other}"),
    }
}

/// Further files start at `# file:`.
pub(super) fn analyze(workspace: &mut Workspace, text: &str) -> Analysis {
    for (index, part) in text.split("# file: ").enumerate() {
        let (path, text) =
            if index == 0 { ("main.yaml", part) } else { part.split_once('\n').unwrap() };
        workspace.set_file(path, text.into());
    }
    workspace.analyze("main.yaml")
}

#[test]
fn each_mistake_gets_one_message_at_its_place() {
    let mut results = String::new();
    for case in include_str!("mistakes.txt").split("=== ").skip(1) {
        let (title, body) = case.split_once('\n').unwrap();
        let (mut text, mut workspace) =
            (descriptor(title.split(':').next().unwrap()).to_owned(), Workspace::new());
        writeln!(results, "=== {title}").unwrap();
        for line in body.lines().filter(|it| !it.starts_with(">>>")) {
            writeln!(results, "{line}").unwrap();
            if let Some((name, value)) =
                line.strip_prefix("input ").and_then(|it| it.split_once('='))
            {
                workspace.try_input(name, Some(NewValue::Yaml(value.into())));
                continue;
            }
            let line = line.replace('⏎', "\n");
            let (old, new) = line.split_once(" →").unwrap();
            assert_eq!(text.matches(old).count(), 1, "{title}: {old}");
            text = text.replace(old, new.strip_prefix(' ').unwrap_or(new));
        }
        let analysis = analyze(&mut workspace, &text);
        results += &told(&analysis);
        if let Some(fix) = analysis.diagnostics().iter().find_map(|it| it.fixes.first()) {
            let file = analysis.file(fix.patches[0].span.file).unwrap();
            workspace.set_file(file.path(), file.patched(&fix.patches));
            assert_eq!(told(&workspace.analyze("main.yaml")), "", "{title}: after its fix");
        }
    }
    expect_test::expect_file!["mistakes.txt"].assert_eq(&results);
}

fn told(analysis: &Analysis) -> String {
    let place = |span: Span| {
        let file = analysis.file(span.file).unwrap();
        let name = if span.file == analysis.entry().id() { "" } else { file.path() };
        format!("{name}:{} {}", file.position(span.start).line, &file.text()[span.range()])
    };
    let mut out = String::new();
    for it in analysis.diagnostics().iter().filter(|it| it.severity != Severity::Info) {
        let (code, at) = (it.rule.code(), place(it.span));
        writeln!(out, ">>> {:?} {code} at {at}: {}", it.severity, it.message).unwrap();
        for hint in &it.hints {
            let at = hint.span.map(|it| format!(" at {}", place(it))).unwrap_or_default();
            writeln!(out, ">>>   hint{at}: {}", hint.message).unwrap();
        }
        it.fixes.iter().for_each(|fix| writeln!(out, ">>>   fix: {}", fix.label).unwrap());
    }
    out
}
