//! Hover, definition, links, symbols, inlay hints and the files of a diagram.

use expect_test::expect;
use serde_json::{Value, json};

use crate::client::{Client, MANIFEST, SHOP, TYPES, document, with};

fn shop(capabilities: Value) -> Client {
    let files = [("shop.yaml", SHOP), ("types.yaml", TYPES), ("pod.yaml", MANIFEST), ("a.png", "")];
    let mut client = Client::with(&files, capabilities, true);
    client.open("shop.yaml");
    client
}

fn each(list: &Value, line: impl Fn(&Value) -> String) -> Vec<String> {
    list.as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_hover_is_markdown_in_which_the_users_text_stays_text() {
    let mut client =
        shop(json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } }));
    let hover = client.ask("textDocument/hover", client.at("shop.yaml", "my.|Web"));
    expect![[r#"
        **my.Web** (node type)

        Serves \<b\>pages\</b\>.

        - Derived from: `tosca.nodes.Root`
        - Needs: `port`
        - Requirements: `dependency`
        - Capabilities: `feature`"#]]
    .assert_eq(hover["contents"]["value"].as_str().unwrap());
}

#[test]
fn definition_leads_into_other_files_and_on_through_built_in_ones() {
    let mut client = shop(json!({}));
    let definition = |client: &mut Client, name: &str, marked| {
        client.ask("textDocument/definition", client.at(name, marked))
    };
    let found = definition(&mut client, "shop.yaml", "my.|Web");
    assert_eq!(client.quote(&found), "types.yaml:2 my.Web");
    client.open("types.yaml");
    let root = definition(&mut client, "types.yaml", "nodes.|Root");
    assert!(
        client.quote(&root).starts_with("/built-in/")
            && client.quote(&root).ends_with(" tosca.nodes.Root")
    );
    let built_in = root["uri"].as_str().unwrap();
    client.open(built_in);
    let node = definition(&mut client, built_in, "derived_from: tosca.nodes.|Root");
    assert!(client.quote(&node).ends_with(" tosca.nodes.Root"));
    assert_eq!(client.diagnostics(), []);
}

#[test]
fn an_import_links_to_its_file() {
    let mut client = shop(json!({}));
    let links = client.ask("textDocument/documentLink", document("shop.yaml"));
    let place = json!({ "uri": "file:///w/shop.yaml", "range": links[0]["range"] });
    assert_eq!(client.quote(&place), "shop.yaml:1 types.yaml");
    assert_eq!(each(&links, |it| it["target"].to_string()), ["\"file:///w/types.yaml\""]);
}

#[test]
fn symbols_are_nested_for_a_document_and_ranked_for_the_workspace() {
    let nested = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let mut client = shop(json!({ "textDocument": nested }));
    client.open("types.yaml");
    let line =
        |it: &Value| format!("{} {} {}", it["name"], it["detail"], it["range"]["end"]["line"]);
    let of_shop = client.ask("textDocument/documentSymbol", document("shop.yaml"));
    assert_eq!(each(&of_shop, line), [r#""number" "integer" 4"#, r#""web" "my.Web" 9"#]);
    let of_types = client.ask("textDocument/documentSymbol", document("types.yaml"));
    assert_eq!(
        each(&of_types[0]["children"], line),
        [r#""port" "integer" 6"#, r#""password" "string" 7"#]
    );

    let mut client = Client::new(&[("shop.yaml", SHOP), ("types.yaml", TYPES)]);
    let found = client.ask("workspace/symbol", json!({ "query": "WB" }));
    assert_eq!(
        each(&found, |it| client.quote(&it["location"])),
        ["shop.yaml:6 web", "types.yaml:2 my.Web"]
    );
}

#[test]
fn inlay_hints_give_the_values_of_calls_and_no_secret() {
    let mut client = shop(json!({}));
    let more = "
        password: { concat: [hunter, 2] }
  outputs:
    url: { value: { concat: ['http://a:', { get_property: [web, port] }] } }
    copy: { value: { get_property: [web, password] } }
    api_token: { value: { concat: [a, b] } }
    address: { value: { get_attribute: [web, tosca_id] } }
";
    client.replace("shop.yaml", "number }\n", &format!("number }}{more}"));
    let mut hints = |from: u32, to: u32| {
        let range = json!({ "start": { "line": from, "character": 0 }, "end": { "line": to, "character": 0 } });
        let hints =
            client.ask("textDocument/inlayHint", with(document("shop.yaml"), "range", range));
        each(&hints, |it| {
            format!("{}:{} {}", it["position"]["line"], it["position"]["character"], it["label"])
        })
    };
    assert_eq!(hints(0, 99), [r#"9:35 "= 80""#, r#"12:74 "= http://a:80""#]);
    assert_eq!(hints(11, 99).len(), 1);
}

#[test]
fn a_diagram_gets_the_tosca_of_its_folder_and_hears_of_the_disk() {
    let mut client = shop(json!({}));
    client.open("pod.yaml");
    let of = |name| document(name)["textDocument"].clone();
    assert_eq!(
        ["shop.yaml", "pod.yaml"].map(|it| client.ask("toscope/isTosca", of(it))),
        [true, false]
    );
    let project = client.ask("toscope/project", of("shop.yaml"));
    assert_eq!([&project["base"], &project["entry"]], ["file:///w", "shop.yaml"]);
    let files = each(&project["files"], |it| format!("{} {}", it["path"], it["text"].is_string()));
    assert_eq!(files, [r#""a.png" false"#, r#""shop.yaml" true"#, r#""types.yaml" true"#]);

    client.settle();
    client.heard.clear();
    client.write("types.yaml", Some(&TYPES.replace("Serves", "Sends")));
    client.settle();
    assert!(format!("{:?}", client.heard).contains("toscope/filesChanged"));
}

#[test]
fn hints_are_asked_for_again_when_another_document_changes() {
    let mut client = shop(json!({ "workspace": { "inlayHint": { "refreshSupport": true } } }));
    client.open("types.yaml");
    client.settle();
    client.heard.clear();
    client.replace("types.yaml", "required: false", "default: a");
    client.settle();
    assert!(format!("{:?}", client.heard).contains("workspace/inlayHint/refresh"));
}
