//! What the forms of the template and of a step offer. Each offer is an edit that can be made.

use expect_test::expect;
use toscope_core::{Analysis, Intent, ItemPath};
use toscope_edit::{TargetQuery, candidates};
use toscope_ide::{Listing, PickerKind, RowActionKind, TemplatePick, picker_options};

use super::examples::analyze;

const TEXT: &str = "\
tosca_definitions_version: tosca_2_0
repositories:
  hub: https://me:secret@hub.example/
imports:
  - { url: lib/types.yaml, namespace: lib }
service_template:
  inputs:
    number: { type: integer, default: 80 }
  node_templates:
    app: { type: lib:App }
  substitution_mappings:
    node_type: lib:App
    capabilities:
      api: [app, api]
  workflows:
    w:
      steps:
        a: { target: app, activities: [delegate: deploy], on_success: [b] }
        b: { target: app, activities: [call_operation: Admin.back_up, set_state: up] }
        c: { target: app, activities: [delegate: undeploy] }
";

fn describe(analysis: &Analysis, listings: &[Listing]) -> String {
    let can_be_made = |detail: &toscope_core::Detail| {
        analysis
            .edit(&Intent::Detail(detail.clone()))
            .unwrap_or_else(|why| panic!("{detail:?}: {why:?}"));
    };
    let offers = |kind: &PickerKind| {
        let mut kind = kind.clone();
        if let PickerKind::Template(TemplatePick::Import { files }) = &mut kind {
            files.extend(
                ["service.yaml", "lib/types.yaml", "lib/more.yaml", "a.sh"].map(Into::into),
            );
        }
        let options = picker_options(analysis.as_ref(), &kind, "new", "").best;
        options.iter().for_each(|it| can_be_made(&it.action));
        options.into_iter().map(|it| it.label).collect::<Vec<_>>().join(", ")
    };
    let mut text = String::new();
    for Listing { caption, rows, add_button } in listings {
        text += &format!("{caption}\n");
        for row in rows {
            let detail = row.detail.as_ref().map(|it| format!(" ({})", it.text));
            text += &format!("  {}{}\n", row.name.text, detail.unwrap_or_default());
            row.removal.iter().for_each(can_be_made);
            for action in &row.actions {
                text += &match &action.kind {
                    RowActionKind::Pick(kind) => format!("    {} {}\n", action.label, offers(kind)),
                    RowActionKind::Make(detail) | RowActionKind::Ask { action: detail, .. } => {
                        can_be_made(&detail.clone().with_answer("typed".into()));
                        format!("    {}\n", action.label)
                    }
                };
            }
        }
        text.extend(
            add_button.iter().map(|it| format!("  + {}: [{}]\n", it.label, offers(&it.kind))),
        );
    }
    text
}

#[test]
fn the_template_has_imports_repositories_workflows_and_mappings() {
    let analysis = analyze(TEXT);
    let mut form =
        toscope_ide::definition_form(analysis.as_ref(), &ItemPath::entry_file()).unwrap();
    form.listings.retain(|it| !["Groups", "Policies", "Types"].contains(&&*it.caption));
    expect![[r#"
        Imports
          lib/types.yaml
            Set the prefix…
            Remove the prefix
            Choose a repository… hub
          + Add import: [lib/more.yaml, org.oasis-open.tosca.simple:2.0]
        Repositories
          hub (https://***@hub.example/)
            Change the URL…
          + Add repository: []
        Workflows
          w (3 steps)
          + Add workflow: [deploy, undeploy, “untitled”]
        Substitution mappings
          App (node type)
            Change… lib:App, lib:Db
        Mapped properties
          + Add mapping: [tags → tags, port → port, port → number]
        Mapped attributes
          + Add mapping: []
        Mapped capabilities
          api (→ app.api)
            Change… api → app.api
          + Add mapping: []
        Mapped requirements
          + Add mapping: [store → app.store]
        Mapped interfaces
          + Add mapping: [Admin.back_up → w]
    "#]]
    .assert_eq(&describe(&analysis, &form.listings));
}

#[test]
fn a_step_offers_its_targets_operations_and_the_steps_that_may_follow() {
    let (analysis, step) = (analyze(TEXT), ItemPath::workflow("w").step("b"));
    let form = toscope_ide::form(analysis.as_ref(), &step).unwrap();
    expect![[r#"
        Target
          app (App)
            Change… app
        Activities
          call_operation (Admin.back_up)
            Change… Admin.back_up, deploy, undeploy
            Move down
          set_state (up)
            Change… Admin.back_up, deploy, undeploy
            Move up
          + Add activity: [Admin.back_up, deploy, undeploy]
        On success
          + Link a step: [c]
        On failure
          + Link a step: [c]
        Comes after
          a (app)
        Workflow
          w
    "#]]
    .assert_eq(&describe(&analysis, &form.listings));

    let query = TargetQuery::NextStep { at: step.keyname("on_failure") };
    let verdicts = candidates(analysis.as_ref(), &query).unwrap().into_iter();
    let verdicts: Vec<_> = verdicts.map(|it| it.options.err().unwrap_or(it.node)).collect();
    let cycle = "`a` comes before `b`, so this would be a cycle";
    assert_eq!(verdicts, [cycle, "a step cannot follow itself", "c"]);
}

#[test]
fn what_is_typed_for_an_import_comes_after_the_files_that_match() {
    let files = vec!["lib/more.yaml".into()];
    let kind = PickerKind::Template(TemplatePick::Import { files });
    let options = picker_options(analyze(TEXT).as_ref(), &kind, "", "more").best;
    let options: Vec<_> = options.iter().map(|it| format!("{} {}", it.label, it.kind)).collect();
    assert_eq!(options, ["lib/more.yaml file", "“more” file", "“more” profile"]);
}
