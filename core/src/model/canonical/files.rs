//! Reads the top level of a file, and its topology.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::workspace::Unit;
use toscope_yaml::Node;

use super::members::Defined;
use super::reader::{Field, Reader};
use super::term::{Namespace, Role, Term, Value};

/// What one file says, but for its types and its imports.
#[derive(Default)]
pub(super) struct FileTerms<'a> {
    /// What it says of itself.
    pub header: Vec<Term<'a>>,
    pub topology: Vec<Term<'a>>,
    /// These two are seen from other files too.
    pub functions: Vec<Term<'a>>,
    pub repositories: Vec<Term<'a>>,
}

impl<'a> Reader<'a> {
    pub fn file(&self, unit: &'a Unit) -> FileTerms<'a> {
        let mut terms = FileTerms::default();
        if let Some(root) = unit.document.root.as_ref().filter(|_| unit.is_tosca) {
            let path = unit.template.topology.as_ref().map_or(&[][..], |it| &it.path);
            let path: Vec<_> = path.iter().map(|it| it.as_str()).collect();
            self.top_level(root, &path, &mut terms);
        }
        terms
    }

    /// `path` has the keys that lead on to the topology.
    fn top_level(&self, node: &'a Node, path: &[&str], terms: &mut FileTerms<'a>) {
        let mut metadata = Vec::new();
        for it in self.keynames(Field::bare(node), "text") {
            let is_of_types =
                TypeKind::ALL.iter().any(|kind| self.dialect.section_of(*kind) == it.key);
            let named = self.named(it.value);
            match (it.key, named) {
                ("topology_template" | "service_template", Some(_))
                    if path.len() < 2 && it.get("topology_template").is_none() =>
                {
                    self.topology_sections(it, terms);
                }
                (key, _) if path.first() == Some(&key) => {
                    self.top_level(it.value, &path[1..], terms)
                }
                // The model has what these bring, and an anchor counts where its aliases stand.
                ("imports" | "dsl_definitions" | "annotation_types", _) => {}
                (_, Some(_)) if is_of_types => {}
                ("functions", Some(named)) => {
                    terms.functions.extend(named.into_iter().map(|it| self.function(it)))
                }
                ("repositories", Some(named)) => {
                    terms.repositories.extend(named.into_iter().map(|it| self.repository(it)));
                }
                // The drafts have these at the top level.
                ("template_name" | "template_author" | "template_version", _) => {
                    metadata.push(self.term(it, Role::Entry, self.verbatim(it.value)));
                }
                ("metadata", Some(named)) if it.value.entries().is_some() => {
                    metadata.extend(
                        named
                            .into_iter()
                            .map(|it| self.term(it, Role::Entry, self.verbatim(it.value))),
                    );
                }
                ("tosca_definitions_version" | "description" | "profile" | "namespace", _) => {
                    terms.header.push(self.other(it));
                }
                _ => match self.topology_section(it) {
                    Some(section) => terms.topology.push(section),
                    None => terms.header.push(self.other(it)),
                },
            }
        }
        if let Some(first) = metadata.first() {
            let span = node.entry("metadata").map_or(first.span, |it| it.span());
            let section = self.element(span, Value::map(metadata));
            terms.header.push(Term { key: "metadata".into(), role: Role::Section, ..section });
        }
    }

    fn topology_sections(&self, field: Field<'a>, terms: &mut FileTerms<'a>) {
        let mut others = Vec::new();
        for it in self.keynames(field, "text") {
            match (self.topology_section(it), self.named(it.value)) {
                (Some(section), _) => terms.topology.push(section),
                (None, Some(named)) if it.key == "functions" => {
                    terms.functions.extend(named.into_iter().map(|it| self.function(it)));
                }
                (None, _) => others.push(self.other(it)),
            }
        }
        if !others.is_empty() {
            terms.topology.push(self.term(
                field.called("topology"),
                Role::Section,
                Value::map(others),
            ));
        }
    }

    /// `None` for a key that is no such section.
    fn topology_section(&self, field: Field<'a>) -> Option<Term<'a>> {
        let is_blueprint = self.dialect.blueprint;
        Some(match field.key {
            "node_templates" => self.section_of(field.called("nodes"), |named| {
                let touched = named.into_iter().filter(|it| !self.is_untouched(it));
                Value::map(touched.map(|it| self.node(it, field.value)).collect())
            }),
            "relationship_templates" => {
                self.section(field, |it| self.relationship_template(it, field.value))
            }
            "inputs" => self.topology_inputs(field),
            "outputs" => {
                let outputs = self.topology.map(|it| &it.outputs);
                self.definitions(
                    field,
                    Defined::new(ItemKind::Output, self.local(ItemKind::Output), outputs),
                )
            }
            // Outputs that other deployments read.
            "capabilities" if is_blueprint => {
                let namespace = self.local(ItemKind::Capability);
                self.definitions(field, Defined::new(ItemKind::Output, namespace, None))
            }
            "groups" => self.section(field, |it| self.group(it)),
            "policies" => self.section(field, |it| self.policy(it)),
            "workflows" => self.section(field, |it| self.workflow(it)),
            "substitution_mappings" => self.substitution_mappings(field),
            "plugins" | "policy_triggers" | "labels" | "blueprint_labels" if is_blueprint => {
                self.section(field, |it| self.term(it, Role::Entry, self.data(it.value)))
            }
            _ => return None,
        })
    }

    fn is_untouched(&self, node: &Field) -> bool {
        let analysis = self.root.analysis;
        let index = analysis.topology.node_named(node.key);
        let index =
            index.filter(|&it| analysis.topology.nodes[it].name().span() == node.name.span());
        node.siblings.is_empty()
            && index.is_some_and(|it| self.root.untouched.get(it) == Some(&true))
    }

    fn topology_inputs(&self, field: Field<'a>) -> Term<'a> {
        let inputs = self.topology.map(|it| &it.inputs);
        let defined = Defined::new(ItemKind::Input, self.local(ItemKind::Input), inputs);
        let mut section = self.definitions(field, defined);
        if let (Some(topology), Value::Map(map)) = (self.topology, &mut section.value) {
            let secrets = topology.secret_inputs(self.types());
            map.entries.iter_mut().for_each(|it| it.is_secret |= secrets.contains(&*it.key));
        }
        section
    }

    fn repository(&self, field: Field<'a>) -> Term<'a> {
        let value = Value::map(self.keynames(field, "url").map(|it| self.other(it)).collect());
        self.term(field, Role::Named("repository"), value).defining(Namespace::Repository)
    }
}
