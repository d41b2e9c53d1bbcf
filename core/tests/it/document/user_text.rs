//! The user's text stays text, and their secrets stay out.

use toscope_core::{Document, NewValue, Workspace};

use super::reader::{Read, assert_lacks, document};

const HOSTILE: [&str; 24] = [
    "<script>alert(1)</script>",
    "</style></title><img src=x onerror=alert(1)>",
    "a | b",
    "a \\| b \\",
    "`one` ``two`` ```",
    "```mermaid",
    "[link](https://example.org) ![image](x) [^note]",
    "<https://example.org> www.example.org @me :smile:",
    "*a* **b** _c_ __d__ ~~e~~ $f$",
    "&amp; &#60; &",
    "# heading #",
    "heading {#id}",
    "- item",
    "+ item",
    "12. item",
    "> quote",
    "---",
    "[ ] task",
    "[label]: /target",
    "<!-- comment",
    "one\n\n===\n    code\n| a |\n|---|",
    "a  b",
    "数据库 שלום é",
    "\"quoted\" 'too'",
];

/// With `text` as every kind of name, value and description.
fn with_everywhere(text: &str) -> Document {
    let template = "\
tosca_definitions_version: tosca_simple_yaml_1_3
description: TEXT
metadata: { template_name: TEXT, template_author: TEXT, TEXT: TEXT }
node_types:
  TEXT:
    derived_from: tosca.nodes.Root
    description: TEXT
    properties: { TEXT: { type: string, description: TEXT } }
topology_template:
  inputs: { TEXT: { type: string, default: TEXT } }
  node_templates:
    TEXT: { type: TEXT, properties: { TEXT: TEXT } }
    other: { type: Compute, requirements: [dependency: TEXT], properties: { TEXT: 1 } }
";
    let quoted = serde_json::Value::from(text).to_string();
    document(&[("a.yaml", &template.replace("TEXT", &quoted))])
}

#[test]
fn markup_is_read_back_as_it_was_written() {
    for text in HOSTILE {
        let read = Read::of(&with_everywhere(text));
        read.has(&format!("\n{text}\nAuthor: {text}\n"));
        read.has(&format!("\n{text}\tstring\tyes\t{text}\t\n"));
        read.has(&format!("\n{text}\t{text}\t{text}\t\n"));
        read.has(&format!("\nother\tdependency\t{text}\ttosca.relationships.DependsOn\t\n"));
    }
}

#[test]
fn words_that_a_site_would_link_stand_in_code() {
    let markdown = with_everywhere("see https://example.org, www.example.org or @me").to_markdown();
    assert!(markdown.contains("\nsee `https://example.org,` `www.example.org` or `@me`\n"));
}

#[test]
fn controls_are_marked_where_they_stood() {
    let document = with_everywhere("a\u{202e}b\u{1b}c\u{0}d");
    Read::of(&document).has("Author: a\u{fffd}b\u{fffd}c\u{fffd}d\n");
    for control in ["\u{202e}", "\u{1b}", "\u{0}"] {
        assert_lacks(&document, control);
    }
}

const SECRETS: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
description: From https://me:hunter2@example.org/a?token=hunter2
metadata: { api_key: hunter2 }
imports: [https://me:hunter2@example.org/types.yaml]
node_types:
  Service:
    derived_from: tosca.nodes.SoftwareComponent
    metadata: { secret: hunter2 }
    properties:
      password: { type: string, default: hunter2, constraints: [valid_values: [hunter2], min_length: 4] }
      login: { type: map, default: { user: me, token: hunter2 } }
      ask_password: { type: boolean, default: true }
      url: { type: string }
      port: { type: string, required: false }
topology_template:
  inputs:
    admin_pw: { type: string, default: hunter2 }
    word: { type: string, default: hunter2, constraints: [equal: hunter2] }
    given_token: { type: string }
    tried: { type: string, default: old }
  node_templates:
    a:
      type: Service
      properties:
        password: { get_input: word }
        url: { concat: [db/, { get_input: admin_pw }] }
        port: { get_input: admin_pw }
        admin_credential: { user: me, token: { concat: [hunt, er2] } }
    b:
      type: Service
      properties:
        url: { concat: ['https://me:', hunter2, '@example.org'] }
        login: { get_property: [a, login] }
      artifacts:
        code: { type: tosca.artifacts.File, file: 'https://me:hunter2@example.org/code' }
  outputs:
    copied: { value: { get_property: [b, password] } }
    twice: { value: { get_property: [a, url] } }
    part: { value: { get_property: [b, login, token] } }
    given: { value: { get_input: given_token } }
";

#[test]
fn secrets_and_credentials_are_hidden() {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", SECRETS.into());
    workspace.try_input("given_token", Some(NewValue::Yaml("hunter2".into())));
    workspace.try_input("tried", Some(NewValue::Yaml("new".into())));
    let document = workspace.analyze("a.yaml").document();
    assert_lacks(&document, "hunt");
    let read = Read::of(&document);
    read.has("password\thidden ← get_input: word\t");
    read.has("login\t{ user: me, token: *** } ← get_property: [a, login]\t");
    read.has("ask_password\ttrue default\t");
    read.has("Must be of length 4 or more.");
    read.has("https://***@example.org/code");
    read.has("tried\tstring\tyes\tnew given, not the default\t");
}
