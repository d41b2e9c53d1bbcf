//! Completion, fixes, references and rename.

use serde_json::{Value, json};

use crate::client::{Client, SHOP, TYPES, applied, document, with};

fn actions(client: &mut Client, marked: &str, only: Value) -> Vec<Value> {
    let at = client.at("shop.yaml", marked)["position"].clone();
    let params = with(document("shop.yaml"), "range", json!({ "start": at, "end": at }));
    let params = with(params, "context", json!({ "diagnostics": [], "only": only }));
    client.ask("textDocument/codeAction", params).as_array().unwrap().clone()
}

#[test]
fn completion_inserts_a_snippet_as_each_client_indents_it() {
    let text = SHOP.replace(
        "      type: my.Web\n      properties:\n        port: { get_input: number }\n",
        "      type: my.Web\n      prop\n",
    );
    let inserted = |item: Value, text: &str, marked: &str, label: &str| {
        let capabilities = json!({ "textDocument": { "completion": { "completionItem": item } } });
        let mut client = Client::with(&[("types.yaml", TYPES)], capabilities, false);
        client.open_as("shop.yaml", text);
        let items = client.ask("textDocument/completion", client.at("shop.yaml", marked));
        let item = items.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap();
        applied(text, &json!([item["textEdit"]]))
    };
    let as_is = json!({ "snippetSupport": true, "insertTextModeSupport": { "valueSet": [1, 2] } });
    let plain = inserted(json!({}), &text.replace('\n', "\r\n"), "prop|", "properties");
    assert!(plain.ends_with("      properties:\r\n        \r\n"), "{plain:?}");
    let told = inserted(as_is.clone(), &text, "prop|", "properties");
    assert!(told.ends_with("      properties:\n        $0\n"), "{told:?}");
    let adjusted = inserted(json!({ "snippetSupport": true }), &text, "prop|", "properties");
    assert!(adjusted.ends_with("      properties:\n  $0\n"), "{adjusted:?}");

    let call =
        inserted(as_is, &SHOP.replace("{ get_input: number }", "get_in"), "get_in|", "get_input");
    assert!(call.ends_with("port: { get_input: $0 \\}\n"), "{call:?}");
    let import = inserted(json!({}), &SHOP.replace("types.yaml", "ty"), "[ty|", "types.yaml");
    assert_eq!(import, SHOP);
}

#[test]
fn a_quick_fix_keeps_the_line_ends() {
    let mut client = Client::new(&[("types.yaml", TYPES)]);
    let sound = SHOP.replace('\n', "\r\n");
    client.open_as("shop.yaml", &sound.replace("port:", "prot:"));
    let offered = actions(&mut client, "pr|ot", json!(null));
    assert_eq!([&offered[0]["title"], &offered[0]["kind"]], ["Change to `port`", "quickfix"]);
    assert_eq!(client.edited(&offered[0]["edit"])["shop.yaml"], sound);
    assert_eq!(actions(&mut client, "imp|orts", json!(null)).len(), 0);
    assert_eq!(actions(&mut client, "pr|ot", json!(["source.fixAll"])).len(), 0);
}

#[test]
fn fix_all_takes_the_safe_fixes_at_once_or_when_it_is_chosen() {
    let sound = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    a: { type: DBMS, properties: { port: 80 } } # stays
    b: { type: DBMS, properties: { port: 80 } }
    c: { type: Compute, properteis: {} }
";
    let resolving = json!({ "codeAction": { "resolveSupport": { "properties": ["edit"] } } });
    for capabilities in [json!({}), json!({ "textDocument": resolving })] {
        let mut client = Client::with(&[], capabilities, false);
        client.open_as("shop.yaml", &sound.replace("80", "'80'"));
        let all = actions(&mut client, "|tosca_def", json!(["source.fixAll"])).remove(0);
        let of_rule = actions(&mut client, "'8|0'", json!(["quickfix"])).pop().unwrap();
        assert!(of_rule["title"].as_str().unwrap().starts_with("Fix all `"), "{of_rule}");
        for action in [all, of_rule] {
            let action = client.ask("codeAction/resolve", action);
            assert_eq!(client.edited(&action["edit"])["shop.yaml"], sound);
        }
    }
}

/// Two workspace folders, with a closed file that has a byte order mark and is one line.
fn workspace(capabilities: Value) -> (Client, String) {
    let far = "\u{feff}{ tosca_definitions_version: tosca_simple_yaml_1_3, description: é🙂, imports: [../w/types.yaml], \
        topology_template: { node_templates: { far: { type: my.Web, properties: { port: 1 } } } } }\n";
    let mut client = Client::unstarted(
        &[("shop.yaml", SHOP), ("types.yaml", TYPES), ("/v/far.yaml", far)],
        true,
    );
    let folders = json!([{ "uri": "file:///w", "name": "w" }, { "uri": "file:///v", "name": "v" }]);
    client.ask("initialize", json!({ "workspaceFolders": folders, "capabilities": capabilities }));
    client.open("shop.yaml");
    (client, far.into())
}

#[test]
fn references_are_found_in_each_folder() {
    let (mut client, _) = workspace(json!({}));
    for (with_definition, count) in [(false, 2), (true, 3)] {
        let params = with(
            client.at("shop.yaml", "my.|Web"),
            "context",
            json!({ "includeDeclaration": with_definition }),
        );
        let found = client.ask("textDocument/references", params);
        let found: Vec<_> = found.as_array().unwrap().iter().map(|it| client.quote(it)).collect();
        assert_eq!(
            found,
            ["/v/far.yaml:0 my.Web", "shop.yaml:7 my.Web", "types.yaml:2 my.Web"][..count]
        );
    }
}

#[test]
fn a_rename_reaches_each_folder_or_is_refused() {
    let (mut client, far) = workspace(json!({}));
    let rename = |client: &mut Client, marked, name: &str| {
        let id = client.send(
            "textDocument/rename",
            with(client.at("shop.yaml", marked), "newName", name.into()),
        );
        client.answer(id)
    };
    let edit = rename(&mut client, "po|rt: {", "socket").unwrap();
    let expected = [("/v/far.yaml", &*far), ("shop.yaml", SHOP), ("types.yaml", TYPES)];
    let expected = expected.map(|(name, text)| (name.into(), text.replace("port:", "socket:")));
    assert_eq!(client.edited(&edit), expected.into());

    let refusal = rename(&mut client, "po|rt: {", "password").unwrap_err();
    assert!(refusal.code == -32803 && refusal.message.contains("`password`"), "{refusal:?}");
    assert_eq!(
        client.ask("textDocument/prepareRename", client.at("shop.yaml", "imp|orts")),
        json!(null)
    );
}

#[test]
fn an_edit_names_the_version_that_it_is_for() {
    let (mut client, _) =
        workspace(json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } }));
    let edit = client.ask(
        "textDocument/rename",
        with(client.at("shop.yaml", "my.|Web"), "newName", "my.Site".into()),
    );
    let versions =
        edit["documentChanges"].as_array().unwrap().iter().map(|it| &it["textDocument"]["version"]);
    assert_eq!(Vec::from_iter(versions), [&json!(null), &json!(0), &json!(null)]);
}
