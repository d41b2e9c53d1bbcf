//! A made-up vendor whose templates have `links`, as a proof that a reader needs only the seam.

use toscope_base::source::{FileId, SourceFile};
use toscope_yaml::Name;

use crate::dialect::{self, Dialect, Extension};
use crate::grammar::{
    Fields, Grammar, NamedEntry, Reader, ServiceTemplate, SpecialForms, Template,
};
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{TEXT, TEXT_MAP};
use crate::keynames::{ALWAYS, DefinitionKind, add, row};
use crate::registry::{dialect_named, dialects};

static ACME: Dialect =
    Dialect { names: &["acme_1"], title: "Acme DSL", extensions: &[&EXTENSION], ..dialect::V1_3 };

static EXTENSION: Extension = Extension {
    keynames: &[add(
        &[DefinitionKind::Node],
        &[
            row("links", ALWAYS, Absent, TEXT_MAP, "The nodes that this one needs."),
            row("count", ALWAYS, Absent, TEXT, "A remark on how many there are."),
            row("artifacts", ALWAYS, Absent, TEXT, "The name of a bundle of files."),
        ],
    )],
    tolerates: &[],
    hint_elsewhere: "only Acme has it",
};

struct AcmeForms;

impl SpecialForms for AcmeForms {
    /// `links` is a map from requirements to their targets.
    fn extend_template(&self, reader: &mut Reader, fields: &Fields, template: &mut Template) {
        let links: Vec<NamedEntry> = reader.map(fields.added("links"));
        template.requirements.extend(links.into_iter().map(|it| reader.requirement_assignment(it)));
    }
}

fn read(grammar: Grammar, node: &str) -> ServiceTemplate {
    let text = format!("topology_template: {{ node_templates: {{ web: {{ type: T, {node} }} }} }}");
    let file = SourceFile::new(FileId(0), "a.yaml".into(), text);
    grammar.read(&file, toscope_yaml::parse(&file).root.as_ref())
}

fn messages(template: &ServiceTemplate) -> Vec<&str> {
    template.problems.iter().map(|it| it.message.as_str()).collect()
}

fn node(template: &ServiceTemplate) -> &Template {
    &template.topology.as_ref().unwrap().nodes[0]
}

#[test]
fn a_special_form_is_lowered_to_the_standard_one_even_when_misspelt() {
    let grammar = Grammar::of(&ACME).with_forms(&[&AcmeForms]);
    let typo = ["a node template has no keyname `linsk`"];
    for (keyname, expected) in [("links", &[][..]), ("linsk", &typo[..])] {
        let template = read(grammar, &format!("{keyname}: {{ host: vm }}"));
        let [link] = &node(&template).requirements[..] else { panic!("{template:?}") };
        assert_eq!(
            (link.name.as_str(), link.node.as_ref().map(Name::as_str)),
            ("host", Some("vm"))
        );
        assert_eq!(messages(&template), expected);
    }
}

#[test]
fn the_standard_reader_does_not_see_a_keyname_that_a_vendor_replaces() {
    let template = read(Grammar::of(&ACME), "count: many, artifacts: bundle");
    assert_eq!(messages(&template), [""; 0]);
    assert!(node(&template).count.is_none());
}

#[test]
fn another_dialect_may_recognize_a_keyname_without_reading_it() {
    static RECOGNIZED: &[&Extension] = &[&EXTENSION];
    let template = read(Grammar::of(&dialect::V1_3).recognizing(RECOGNIZED), "links: { host: vm }");
    assert_eq!(messages(&template), ["a node template has no keyname `links`"]);
    assert_eq!(template.problems[0].hints[0].message, "only Acme has it");
    assert!(node(&template).requirements.is_empty());
}

#[test]
fn no_dialect_takes_the_name_of_another() {
    for dialect in dialects() {
        for name in dialect.names {
            assert_eq!(dialect_named(name).map(|it| it.title), Some(dialect.title), "{name}");
        }
    }
}
