//! A huge input gives a bounded document, which says what it leaves out.

use toscope_base::limits::{DOCUMENT_BYTES, DOCUMENT_ROWS, DOCUMENT_TEXT, DOCUMENT_TYPES};

use super::reader::{Read, assert_lacks, document};

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[test]
fn many_nodes_are_cut_short_and_not_drawn() {
    let nodes = lines(DOCUMENT_ROWS + 1, |n| format!("    n{n}: {{ type: Compute }}"));
    let document =
        document(&[("a.yaml", &format!("{HEAD}topology_template:\n  node_templates:\n{nodes}"))]);
    let read = Read::of(&document);
    read.has("The picture is left out");
    read.has(&format!("n{}\t", DOCUMENT_ROWS - 1));
    read.has("Further rows are left out");
    assert_lacks(&document, &format!("n{DOCUMENT_ROWS}"));
}

#[test]
fn a_long_text_is_cut_after_its_credentials_are_gone() {
    let text = format!("{} https://me:hunter2@example.org and on", "é".repeat(DOCUMENT_TEXT - 19));
    let document = document(&[("a.yaml", &format!("{HEAD}description: {text}"))]);
    Read::of(&document).has("https://***@exampl… cut short");
    assert_lacks(&document, "hunt");
}

#[test]
fn what_types_inherit_cannot_make_it_huge() {
    let members = lines(60, |n| format!("      {}{n}: {{ type: string }}", "p".repeat(500)));
    let children = lines(DOCUMENT_TYPES, |n| format!("  t{n}: {{ derived_from: Base }}"));
    let text = format!("{HEAD}node_types:\n  Base:\n    properties:\n{members}{children}");
    let markdown = document(&[("a.yaml", &text)]).to_markdown();
    assert!(markdown.len() < DOCUMENT_BYTES * 11 / 10, "{}", markdown.len());
    for words in ["*and 10 more*", "has reached 10 MB", "Left out: 1,", "toscope found none."] {
        assert!(markdown.contains(words), "{words}");
    }
}
