//! Runs the cases of `workflows.txt` and `template.txt`.
//!
//! A case is `=== title`, a file, and then any number of edits. Each is a line that starts with
//! `>>>`, followed by the lines that it takes out and puts in. A line that starts with `!!!` is a
//! caution or a refusal, and one that starts with `???` a problem that the edit brings.

use toscope_core::{
    Analysis, Detail, ImportName, Intent, ItemPath, Lifecycle, MappedMember, NewActivity, NewStep,
    Rename, StepTarget, TemplateChange, WorkflowChange, Workspace,
};

use crate::support::oracle::{carry_out, read};

const LIBRARY: &str = "
node_types:
  App:
    properties:
      port: { type: integer, required: false }
      tags: { type: list, entry_schema: { type: string }, default: [] }
    attributes:
      url: { type: string }
    capabilities:
      api: { type: Api }
    requirements:
      - store: { capability: Store, relationship: Uses }
    interfaces:
      Admin: { type: Admin }
  Db:
    capabilities:
      data: { type: Store }
capability_types:
  Api: {}
  Store: {}
relationship_types:
  Uses: {}
interface_types:
  Admin:
    operations:
      back_up: {}
";

#[test]
fn workflows() {
    expect_test::expect_file!["workflows.txt"].assert_eq(&run(include_str!("workflows.txt")));
}

#[test]
fn imports_repositories_and_mappings() {
    expect_test::expect_file!["template.txt"].assert_eq(&run(include_str!("template.txt")));
}

/// Beside a `lib/types.yaml` of the same major version.
pub fn analyze(text: &str) -> Analysis {
    let version = if text.contains("tosca_2_0") { "tosca_2_0" } else { "tosca_simple_yaml_1_3" };
    let mut workspace = Workspace::new();
    workspace.set_file("lib/types.yaml", format!("tosca_definitions_version: {version}{LIBRARY}"));
    workspace.set_file("service.yaml", text.into());
    workspace.analyze("service.yaml")
}

fn run(cases: &str) -> String {
    let mut found = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let mut parts = rest.split(">>> ");
        let mut analysis = analyze(parts.next().unwrap());
        found += &format!("=== {title}\n{}", analysis.entry().text());
        for command in parts.filter_map(|part| part.lines().next()) {
            found += &format!(">>> {command}\n");
            match carry_out(&analysis, &intent(command)) {
                Ok((text, edit)) => {
                    read(&text).unwrap();
                    found += &difference(analysis.entry().text(), &text);
                    found.extend(edit.caution.map(|caution| format!("!!! {caution}\n")));
                    let old = std::mem::replace(&mut analysis, analyze(&text));
                    let new = analysis.diagnostics().iter().map(|it| &it.message);
                    let new =
                        new.filter(|it| old.diagnostics().iter().all(|old| old.message != **it));
                    found.extend(new.map(|message| format!("??? {message}\n")));
                }
                Err(refusal) => {
                    let hint = refusal.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                    found += &format!("!!! {}{hint}\n", refusal.message);
                }
            }
        }
    }
    found
}

/// The lines that go, after `-`, and those that come, after `+`.
fn difference(old: &str, new: &str) -> String {
    let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
    let mut common = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        let skipping = common[i + 1][j].max(common[i][j + 1]);
        common[i][j] = if old[i] == new[j] { common[i + 1][j + 1] + 1 } else { skipping };
    }
    let (mut i, mut j, mut text) = (0, 0, String::new());
    while i < old.len() || j < new.len() {
        if old.get(i) == new.get(j) {
            (i, j) = (i + 1, j + 1);
        } else if j == new.len() || i < old.len() && common[i + 1][j] >= common[i][j + 1] {
            text += &format!("-{}\n", old[i]);
            i += 1;
        } else {
            text += &format!("+{}\n", new[j]);
            j += 1;
        }
    }
    text
}

fn intent(command: &str) -> Intent {
    let words: Vec<_> = command.split(' ').collect();
    let detail = match words[..] {
        ["rename", item, to] => return Intent::Rename(Rename::new(path(item), to)),
        ["remove", item] => Detail::Remove { item: path(item) },
        ["unset", at] => Detail::Unset { at: path(at) },
        ["up" | "down", at] => Detail::Move { at: path(at), up: words[0] == "up" },
        ["link", at, next] => Detail::Join { item: path(at), name: next.into() },
        _ => match workflow_change(&words) {
            Some(change) => Detail::Workflow(change),
            None => Detail::Template(template_change(&words)),
        },
    };
    Intent::Detail(detail)
}

fn workflow_change(words: &[&str]) -> Option<WorkflowChange> {
    let target = |text: &str| {
        let mut parts = text.split('.').map(String::from);
        StepTarget { name: parts.next().unwrap(), requirement: parts.next() }
    };
    let activity = |text: &&str| match text.split_once('=') {
        Some(("state", name)) => NewActivity::SetState(name.into()),
        Some(("inline", name)) => NewActivity::Inline(name.into()),
        Some((_, name)) => NewActivity::Delegate(name.into()),
        None => NewActivity::CallOperation(text.to_string()),
    };
    Some(match *words {
        ["workflow", name] => WorkflowChange::Add { name: name.into() },
        ["deploy", name] => {
            WorkflowChange::Generate { name: name.into(), lifecycle: Lifecycle::Deploy }
        }
        ["undeploy", name] => {
            WorkflowChange::Generate { name: name.into(), lifecycle: Lifecycle::Undeploy }
        }
        ["step", at, name, on, ref all @ ..] => WorkflowChange::AddStep(NewStep::new(
            path(at),
            name,
            target(on),
            all.iter().map(activity).collect(),
        )),
        ["target", step, on] => WorkflowChange::SetTarget { step: path(step), target: target(on) },
        ["host", step, host] => WorkflowChange::SetHost { step: path(step), host: host.into() },
        ["do", step, what] => {
            WorkflowChange::AddActivity { step: path(step), activity: activity(&what) }
        }
        ["change", at, what] => {
            WorkflowChange::SetActivity { at: path(at), activity: activity(&what) }
        }
        _ => return None,
    })
}

fn template_change(words: &[&str]) -> TemplateChange {
    // `prefix=location`, or just the location.
    let import = |text: &str| match text.split_once('=') {
        Some((prefix, location)) => {
            ImportName { location: location.into(), prefix: Some(prefix.into()) }
        }
        None => ImportName { location: text.into(), prefix: None },
    };
    let member = |kind, name: &str| match (kind, name.split_once('.')) {
        (_, Some((interface, name))) => {
            MappedMember::Operation { interface: interface.into(), name: name.into() }
        }
        ("property", _) => MappedMember::Property(name.into()),
        ("attribute", _) => MappedMember::Attribute(name.into()),
        ("capability", _) => MappedMember::Capability(name.into()),
        _ => MappedMember::Requirement(name.into()),
    };
    let third = words.get(2).map(|it| it.to_string());
    match *words {
        ["import" | "profile", it, ..] => TemplateChange::AddImport {
            import: import(it),
            is_profile: words[0] == "profile",
            repository: third,
        },
        ["unimport", it] => TemplateChange::RemoveImport(import(it)),
        ["prefix", it, ..] => TemplateChange::SetPrefix { import: import(it), prefix: third },
        ["from", it, ..] => {
            TemplateChange::SetImportRepository { import: import(it), repository: third }
        }
        ["repository", name, url] => {
            TemplateChange::AddRepository { name: name.into(), url: url.into() }
        }
        ["url", name, url] => {
            TemplateChange::SetRepositoryUrl { name: name.into(), url: url.into() }
        }
        ["unrepository", name] => TemplateChange::RemoveRepository { name: name.into() },
        ["substitute", name] => TemplateChange::Substitute { node_type: name.into() },
        ["unsubstitute"] => TemplateChange::RemoveMappings,
        ["input", name] => TemplateChange::MapToNewInput { property: name.into() },
        ["map", kind, name, ref to @ ..] => TemplateChange::Map {
            member: member(kind, name),
            to: to.iter().map(|it| it.to_string()).collect(),
        },
        ["unmap", kind, name] => TemplateChange::Unmap(member(kind, name)),
        _ => panic!("unknown command {words:?}"),
    }
}

/// `workflow/step/keyname/next step or index`, as far as it goes.
fn path(text: &str) -> ItemPath {
    let mut parts = text.split('/');
    let workflow = ItemPath::workflow(parts.next().unwrap());
    parts.enumerate().fold(workflow, |path, (depth, part)| match (depth, part.parse()) {
        (0, _) => path.step(part),
        (1, _) => path.keyname(part),
        (_, Ok(index)) => path.index(index),
        _ => path.key(part),
    })
}
