//! Runs the cases of `types.txt`: files, edits of their types, and the exact texts after them.
//!
//! A case is `=== title` and its files, each after a line `--- path`; the first is the entry file.
//! Then come edits, each a line that starts with `>>>`, and after `!!!` its refusal or its caution.
//! `show` gives the files that have changed, and the problems; `options` what a picker offers.

use toscope_base::TypeKind;
use toscope_core::{Analysis, Intent, ItemPath, NewValue, Refusal, Severity, Workspace};
use toscope_edit::{Detail, type_intent_at};
use toscope_ide::{Field, PickerKind};

#[test]
fn types() {
    let mut found = String::new();
    for case in include_str!("types.txt").split("=== ").skip(1) {
        let mut parts = case.split(">>> ");
        let head = parts.next().unwrap();
        found += &format!("=== {head}");
        let files = head.split("--- ").skip(1).map(|file| file.split_once('\n').unwrap());
        let mut files: Vec<_> = files.map(|(path, text)| (path, text.to_owned())).collect();
        let (mut shown, mut workspace) = (files.clone(), Workspace::new());
        for command in parts.filter_map(|part| part.lines().next()) {
            files.iter().for_each(|(path, text)| _ = workspace.set_file(path, text.clone()));
            let analysis = workspace.analyze(files[0].0);
            found += &format!(">>> {command}\n");
            match command.split(' ').collect::<Vec<_>>()[..] {
                ["show"] => {
                    let changed = files.iter().filter(|it| !shown.contains(it));
                    found.extend(changed.map(|(path, text)| format!("--- {path}\n{text}")));
                    let problems =
                        analysis.diagnostics().iter().filter(|it| it.severity != Severity::Info);
                    found.extend(problems.map(|it| format!("!!! {}\n", it.message)));
                    shown = files.clone();
                }
                ["form", ty] => found += &form(&analysis, &item(ty)),
                ["options", ty, path] => found += &options(&analysis, &item(ty), path),
                _ => match intent(&analysis, command).and_then(|it| analysis.edit(&it)) {
                    Ok(edit) => {
                        for (path, text) in &mut files {
                            let file = analysis.as_ref().file_at(path);
                            *text = file.map_or(text.clone(), |it| it.patched(&edit.patches));
                        }
                        found.extend(edit.caution.map(|caution| format!("!!! {caution}\n")));
                    }
                    Err(refusal) => found += &format!("!!! {}\n", refusal.message),
                },
            }
        }
    }
    expect_test::expect_file!["types.txt"].assert_eq(&found);
}

/// `kind:name`, and perhaps `@file`.
fn item(text: &str) -> ItemPath {
    let (kind, rest) = text.split_once(':').unwrap();
    let kind = TypeKind::ALL.into_iter().find(|it| it.section().starts_with(kind)).unwrap();
    match rest.split_once('@') {
        Some((name, file)) => ItemPath::type_definition(kind, name).in_file(file),
        None => ItemPath::type_definition(kind, rest),
    }
}

fn intent(analysis: &Analysis, command: &str) -> Result<Intent, Refusal> {
    let words: Vec<_> = command.splitn(4, ' ').collect();
    let at = |value| type_intent_at(analysis.as_ref(), &item(words[1]), words[2], value);
    Ok(Intent::Detail(match words[..] {
        ["add", ty, ..] => {
            let parent = words.get(2).copied().unwrap_or_default();
            Detail::Create { item: item(ty), value: NewValue::Text(parent.into()) }
        }
        ["remove", ty] => Detail::Remove { item: item(ty) },
        ["extract", node, name] => Detail::ExtractType { node: node.into(), name: name.into() },
        ["refine", ..] => match at(None)? {
            Intent::Detail(Detail::Remove { item }) => Detail::Refine { item },
            other => panic!("{other:?}"),
        },
        ["set", ..] => {
            return at(Some(NewValue::Yaml(words.get(3).copied().unwrap_or_default().into())));
        }
        _ => return at(None),
    }))
}

fn options(analysis: &Analysis, ty: &ItemPath, path: &str) -> String {
    let Ok(Intent::Detail(Detail::Unset { at })) =
        type_intent_at(analysis.as_ref(), ty, path, None)
    else {
        panic!("{path} is no value");
    };
    let all = toscope_ide::picker_options(analysis.as_ref(), &PickerKind::Type(at), "", "").best;
    all.iter().map(|it| &*it.label).collect::<Vec<_>>().join(", ") + "\n"
}

/// Of the fields in a member, only those with a value or a problem.
fn form(analysis: &Analysis, ty: &ItemPath) -> String {
    fn lines(analysis: &Analysis, field: &Field, depth: usize) -> String {
        let value = field.value.as_ref().map(|it| format!(" = {}", it.replace('\n', " ")));
        let problems = field.problems.iter().map(|it| &analysis.diagnostics()[*it].message);
        let problems: String = problems.map(|it| format!(" ! {it}")).collect();
        let shown = field.children.iter().filter(|it| it.value.is_some() || it.has_problem());
        let inside: String = shown.map(|it| lines(analysis, it, depth + 1)).collect();
        format!(
            "{}{}{}{problems}\n{inside}",
            "  ".repeat(depth),
            field.name,
            value.unwrap_or_default()
        )
    }
    let form = toscope_ide::form(analysis.as_ref(), ty).unwrap();
    let mut text = String::from_iter(form.note.map(|it| it + "\n"));
    for section in form.sections.iter().filter(|it| it.fields.len() + it.inherited.len() > 0) {
        text += &format!("{:?}\n", section.kind);
        text.extend(section.fields.iter().map(|it| lines(analysis, it, 1)));
        let refinable = section.inherited.iter().filter(|it| it.refinement.is_some());
        text.extend(refinable.map(|it| format!("  refine {}\n", it.name.text)));
    }
    text
}
