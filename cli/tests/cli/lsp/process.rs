//! Standard input and output, and the real disk.

use std::fs;

use serde_json::json;
use toscope_lsp::Place;

use super::client::{Client, uri};
use crate::sandbox::{SHOP, Sandbox, faulty_types, service, types};

#[test]
fn it_goes_on_after_each_kind_of_malformed_message() {
    let mut client = Client::start(None);
    for malformed in [
        &b"Content-Length: 9\r\n\r\n{not json"[..],
        b"Content-Length: 2\r\n\r\n[]",
        b"Content-Length: 2\r\n\r\n\xff\xfe",
        b"Content-Length: 3\r\n\r\n{\"longer\": \"than it says\"}",
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: 999999999999999\r\n\r\n{}",
        b"Content-Length: 2\r\nno header\r\n\r\n{}",
    ] {
        client.write(malformed);
        assert_eq!(client.hear().unwrap()["error"]["code"], -32700);
        client.write("stray words\n");
        assert_eq!(client.ask("workspace/symbol", json!({ "query": "" })), json!([]));
    }
    client.ask("shutdown", json!(null));
    client.tell("exit", json!(null));
    assert_eq!(client.process.wait().unwrap().code(), Some(0));
}

#[test]
fn it_ends_with_its_input() {
    assert_eq!(Sandbox::new().run("lsp --stdio").exits(1).stdout, "");
}

#[test]
fn it_watches_the_disk_by_itself_also_outside_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("w/main.yaml", service(&["../lib/deep/types.yaml"]));
    let mut client = Client::start(Some(&sandbox.path("w")));
    client.open(&sandbox.path("w/main.yaml"), &sandbox.read("w/main.yaml"));
    client.expect(Client::problems, &["main.yaml missing-import"]);
    sandbox.write("lib/deep/types.yaml", faulty_types());
    client.expect(Client::problems, &["types.yaml unknown-type"]);
    sandbox.write("lib/deep/saved", types());
    fs::rename(sandbox.path("lib/deep/saved"), sandbox.path("lib/deep/types.yaml")).unwrap();
    client.expect::<&str>(Client::problems, &[]);
    for _ in 0..2 {
        sandbox.write("w/a/b/new.yaml", sandbox.read("typo.yaml"));
        client.expect(Client::problems, &["new.yaml unknown-property"]);
        fs::remove_dir_all(sandbox.path("w/a")).unwrap();
        client.expect::<&str>(Client::problems, &[]);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_behind_a_link_keeps_the_clients_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("real/types.yaml", faulty_types());
    sandbox.link("link", "real");
    sandbox.link("real/again.yaml", "types.yaml");
    let mut client = Client::start(Some(&sandbox.path("link")));
    client.open(&sandbox.path("link/main.yaml"), &service(&["types.yaml", "again.yaml"]));
    let uris = |it: &Client| it.diagnostics().map(|it| it.0.into()).collect();
    client.expect(uris, &[uri(&sandbox.path("link/types.yaml"))]);
}

#[test]
fn a_built_in_type_is_a_read_only_file_while_the_server_runs() {
    let (sandbox, mut client) = (Sandbox::new(), Client::start(None));
    client.open(&sandbox.path("shop.yaml"), SHOP);
    let document = json!({ "uri": uri(&sandbox.path("shop.yaml")) });
    let position = json!({ "line": 4, "character": 20 });
    let found = client
        .ask("textDocument/definition", json!({ "textDocument": document, "position": position }));
    let path = Place::of_uri(found["uri"].as_str().unwrap()).system_path().unwrap();
    let line = found["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert_eq!(
        fs::read_to_string(&path).unwrap().lines().nth(line),
        Some("  tosca.nodes.Compute:")
    );
    assert!(fs::metadata(&path).unwrap().permissions().readonly());
    drop(client);
    assert!(!fs::exists(path).unwrap());
}
