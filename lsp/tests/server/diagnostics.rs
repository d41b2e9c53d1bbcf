//! Which problems are published, for which files, and when.

use serde_json::json;

use crate::client::{Client, MANIFEST, SHOP, TYPES};

const NONE: [&str; 0] = [];

fn shop() -> Client {
    let mut client = Client::new(&[("shop.yaml", SHOP), ("types.yaml", TYPES)]);
    client.open("shop.yaml");
    assert_eq!(client.problems(), NONE);
    client
}

#[test]
fn a_problem_has_its_place_its_code_and_its_hints() {
    let mut client = shop();
    client.replace("shop.yaml", "port:", "prot:");
    let (_, problem) = client.diagnostics().remove(0);
    let range =
        json!({ "start": { "line": 9, "character": 8 }, "end": { "line": 9, "character": 12 } });
    let location = json!({ "uri": "file:///w/shop.yaml", "range": range });
    let expected = json!({
        "range": range,
        "severity": 1,
        "code": "unknown-property",
        "source": "toscope",
        "message": "`my.Web` has no property `prot`",
        "relatedInformation": [{ "location": location, "message": "did you mean `port`?" }],
    });
    assert_eq!(problem, expected);
    client.replace("shop.yaml", "prot:", "port:");
    assert_eq!(client.problems(), NONE);
}

#[test]
fn an_unsaved_library_reaches_its_importers_until_it_is_closed() {
    let mut client = Client::new(&[("shop.yaml", SHOP), ("types.yaml", TYPES)]);
    client.open("types.yaml");
    client.replace("types.yaml", "port:", "size:");
    assert_eq!(client.problems(), ["shop.yaml missing-property", "shop.yaml unknown-property"]);
    client.close("types.yaml");
    assert_eq!(client.problems(), NONE);
}

#[test]
fn files_that_come_change_and_go_on_disk_are_followed() {
    let mut client = shop();
    client.write("types.yaml", None);
    assert_eq!(client.problems(), ["shop.yaml missing-import"]);
    client.write("types.yaml", Some(&TYPES.replace("type: string", "type: Text")));
    assert_eq!(client.problems(), ["types.yaml unknown-type"]);
    client.write("types.yaml", Some(TYPES));
    client.write("a/b/new.yaml", Some(SHOP));
    assert_eq!(client.problems(), ["a/b/new.yaml missing-import"]);
    client.write("a", None);
    assert_eq!(client.problems(), NONE);
}

#[test]
fn a_file_outside_the_workspace_is_checked_with_what_it_imports() {
    let mut client = Client::new(&[("/x/shop.yaml", SHOP), ("/x/other.yaml", SHOP)]);
    client.open("/x/shop.yaml");
    assert_eq!(client.problems(), ["/x/shop.yaml missing-import"]);
    client.write("/x/types.yaml", Some(&TYPES.replace("type: string", "type: Text")));
    assert_eq!(client.problems(), ["/x/types.yaml unknown-type"]);
    client.close("/x/shop.yaml");
    assert_eq!(client.problems(), NONE);
}

#[test]
fn a_text_that_was_never_saved_reads_nothing() {
    let mut client = Client::new(&[("types.yaml", TYPES)]);
    client.open_as("untitled:Untitled-1", SHOP);
    assert_eq!(client.problems(), ["untitled:Untitled-1 missing-import"]);
    assert_eq!(client.disk.asked.borrow().len(), 0);
}

#[test]
fn other_yaml_gets_no_word_and_starts_no_search() {
    let deployment = "imports: [{ path: vm.jinja }]\nresources: []\n";
    let mut client = Client::new(&[("shop.yaml", SHOP), ("pod.yaml", MANIFEST)]);
    client.open("pod.yaml");
    client.settle();
    assert_eq!(client.disk.asked.borrow().len(), 0);
    client.open_as("google.yaml", deployment);
    client.open_as("empty.yaml", "");
    assert_eq!(client.problems(), ["shop.yaml missing-import"]);
    assert_eq!(client.heard.len(), 1);
    assert_eq!(client.ask("textDocument/hover", client.at("pod.yaml", "ki|nd")), json!(null));
}

#[test]
fn a_document_may_become_tosca_and_stop_being_it() {
    let mut client = shop();
    client.open_as("new.yaml", "a: b\n");
    client.replace("new.yaml", "a: b\n", &SHOP.replace("my.Web", "my.Wbe"));
    assert_eq!(client.problems(), ["new.yaml unknown-type"]);
    client.replace("new.yaml", &client.text("new.yaml"), MANIFEST);
    assert_eq!(client.problems(), NONE);
}

#[test]
fn the_config_counts_as_it_is_typed() {
    let faulty = SHOP.replace("port:", "prot:");
    let files = [("a/shop.yaml", &*faulty), ("vendor/types.yaml", TYPES), (".gitignore", "vendor")];
    let mut client = Client::new(&files);
    client.open("a/shop.yaml");
    assert_eq!(client.problems(), ["a/shop.yaml missing-import"]);
    client.write("toscope.toml", Some("import-paths = ['vendor']\n"));
    assert_eq!(client.problems(), ["a/shop.yaml unknown-property"]);
    client.open("toscope.toml");
    client.replace("toscope.toml", "\n", "\n[rules]\nunknown-property = 'of'\n");
    assert_eq!(client.problems(), ["a/shop.yaml unknown-property", "toscope.toml invalid-config"]);
    client.replace("toscope.toml", "[rules]\nunknown-property = 'of'", "exclude = ['a/**']");
    assert_eq!(client.problems(), NONE);
    assert_ne!(client.ask("textDocument/hover", client.at("a/shop.yaml", "my.|Web")), json!(null));
}

#[test]
fn a_config_above_the_workspace_counts() {
    let mut client = Client::new(&[("shop.yaml", SHOP), ("/lib/types.yaml", TYPES)]);
    client.open("shop.yaml");
    assert_eq!(client.problems(), ["shop.yaml missing-import"]);
    client.write("/toscope.toml", Some("import-paths = ['lib']\n"));
    assert_eq!(client.problems(), NONE);
}

#[test]
fn an_unpacked_package_is_checked_as_one_with_its_unsaved_texts() {
    let meta = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: a\nEntry-Definitions: d/shop.yaml\n";
    for top in ["", "p/"] {
        let [meta_path, shop, types] = ["TOSCA-Metadata/TOSCA.meta", "d/shop.yaml", "d/types.yaml"]
            .map(|it| format!("{top}{it}"));
        let mut client = Client::new(&[(&meta_path, meta), (&shop, SHOP), (&types, TYPES)]);
        client.open(&types);
        assert_eq!(client.problems(), NONE);
        client.replace(&types, "type: integer", "type: boolean");
        assert_eq!(client.problems(), [format!("{shop} wrong-value-type")]);
        client.write(&format!("{top}logo.png"), Some(""));
        assert_eq!(client.problems(), [format!("{shop} wrong-value-type")]);
        client.write(&meta_path, Some(&meta.replace("shop", "gone")));
        assert_eq!(client.problems(), [format!("{meta_path} invalid-tosca-meta")]);
    }
}

#[test]
fn a_problem_of_a_library_that_many_read_is_listed_once() {
    let (names, types) =
        (Vec::from_iter((0..40).map(|it| format!("{it}.yaml"))), TYPES.replace("string", "Text"));
    let files = names.iter().map(|name| (name.as_str(), SHOP)).chain([("types.yaml", &*types)]);
    let mut client = Client::new(&Vec::from_iter(files));
    client.open("0.yaml");
    assert_eq!(client.problems(), ["types.yaml unknown-type"]);
    assert_eq!(client.heard.len(), 2);
}

#[test]
fn a_template_past_the_limit_is_refused_and_other_yaml_is_not() {
    let (mut client, filling) = (Client::new(&[]), "#".repeat(20_000_000));
    client.open_as("pod.yaml", &format!("{MANIFEST}{filling}"));
    client.open_as("shop.yaml", &format!("{SHOP}{filling}"));
    assert_eq!(client.problems(), ["shop.yaml limit-exceeded"]);
}

#[test]
fn a_file_without_a_version_is_checked_if_it_has_types_or_names_the_language() {
    let mut client = Client::new(&[]);
    client.open_as("a.yaml", "description: Some settings\n");
    client.open_as("b.yaml", "description: A TOSCA template\n");
    client.open_as("c.yaml", "node_types: { my.Web: {} }\n");
    assert_eq!(client.problems(), ["b.yaml missing-version", "c.yaml missing-version"]);
}
