//! The order of messages, cancelling, encodings, and what goes wrong.

use lsp_server::Message;
use serde_json::{Value, json};
use toscope_lsp::Next;

use crate::client::{Client, SHOP, TYPES, document};

fn code(client: &mut Client, method: &str, params: Value) -> i32 {
    let id = client.send(method, params);
    client.answer(id).unwrap_err().code
}

#[test]
fn requests_count_between_initialize_and_shutdown() {
    let mut client = Client::unstarted(&[], false);
    assert_eq!(code(&mut client, "workspace/symbol", json!({ "query": "" })), -32002);
    client.ask("initialize", json!({ "capabilities": { "textDocument": 7 } }));
    assert_eq!(code(&mut client, "initialize", json!({})), -32600);
    assert_eq!(code(&mut client, "textDocument/formatting", json!({})), -32601);
    assert_eq!(code(&mut client, "textDocument/hover", json!({ "position": -1 })), -32602);
    client.tell("textDocument/didOpen", json!([]));
    client.replace_unopened();
    client.ask("shutdown", json!(null));
    assert_eq!(code(&mut client, "workspace/symbol", json!({ "query": "" })), -32600);
    client.tell("exit", json!(null));
    client.settle();
    assert_eq!(client.server.next(), Next::Exit { is_clean: true });
}

impl Client {
    fn replace_unopened(&mut self) {
        let document = json!({ "uri": "file:///nowhere", "version": 1 });
        let changes = json!([{ "text": "" }]);
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }
}

#[test]
fn a_burst_of_changes_is_checked_once_and_a_cancelled_request_never_runs() {
    let mut client = Client::new(&[("shop.yaml", SHOP), ("types.yaml", TYPES)]);
    client.open("shop.yaml");
    let id = client.send("textDocument/documentSymbol", document("shop.yaml"));
    client.replace("shop.yaml", "my.Web", "my.W");
    client.replace("shop.yaml", "my.W", "my.Web");
    client.tell("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.answer(id).unwrap_err().code, -32800);
    client.settle();
    let [Message::Notification(only)] = &client.heard[..] else { panic!("{:?}", client.heard) };
    assert_eq!(
        only.params,
        json!({ "uri": "file:///w/shop.yaml", "version": id + 2, "diagnostics": [] })
    );
}

#[test]
fn the_first_encoding_that_the_client_names_counts_the_characters() {
    let text = SHOP
        .replace("port: { get_input: number }", "{ password: é🙂, prot: 1 }")
        .replace('\n', "\r\n");
    for (offered, chosen, character) in [
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", 28),
        (json!(["utf-32"]), "utf-32", 24),
        (json!(null), "utf-16", 25),
    ] {
        let mut client = Client::unstarted(&[("types.yaml", TYPES)], false);
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let result = client.ask("initialize", json!({ "capabilities": capabilities }));
        assert_eq!(result["capabilities"]["positionEncoding"], chosen);
        client.open_as("shop.yaml", &text);
        let range = client.diagnostics()[0].1["range"].clone();
        assert_eq!(range["start"], json!({ "line": 9, "character": character }));
        let (document, changes) = (
            json!({ "uri": "file:///w/shop.yaml", "version": 1 }),
            json!([{ "range": range, "text": "port" }]),
        );
        client.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        assert_eq!(client.diagnostics(), []);
    }
}

#[test]
fn a_panic_ends_one_analysis_or_one_request() {
    let mut client = Client::new(&[("/x/types.yaml", TYPES)]);
    client.open_as("/x/shop.yaml", &SHOP.replace("types.yaml", "panic.yaml"));
    let message = &client.diagnostics()[0].1["message"];
    assert_eq!(message, "this could not be checked, through a fault in toscope");
    client.replace("/x/shop.yaml", "panic.yaml", "types.yaml");
    assert_eq!(client.diagnostics(), []);

    client.disk.files.borrow_mut().insert("/w/panic.yaml".into(), Vec::new());
    assert_eq!(code(&mut client, "workspace/symbol", json!({ "query": "" })), -32603);
    client.settle();
    client.replace("/x/shop.yaml", "port:", "prot:");
    assert_eq!(client.problems(), ["/x/shop.yaml unknown-property"]);
}

#[test]
fn workspace_folders_come_and_go() {
    let mut client = Client::new(&[("/v/shop.yaml", SHOP), ("/v/other.yaml", SHOP)]);
    client.open("/v/shop.yaml");
    let folders = json!([{ "uri": "file:///v", "name": "v" }]);
    let method = "workspace/didChangeWorkspaceFolders";
    client.tell(method, json!({ "event": { "added": folders, "removed": [] } }));
    assert_eq!(client.problems(), ["/v/other.yaml missing-import", "/v/shop.yaml missing-import"]);
    client.tell(method, json!({ "event": { "added": [], "removed": folders } }));
    assert_eq!(client.problems(), ["/v/shop.yaml missing-import"]);
}
