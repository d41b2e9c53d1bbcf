//! The topology template, and node and relationship templates (1.3, 3.8.3, 3.8.4 and 3.9).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node, rearrange};

use super::artifact::ArtifactDefinition;
use super::capability::CapabilityAssignment;
use super::fields::Fields;
use super::filter::NodeFilter;
use super::interface::{InterfaceDefinition, InterfaceOwner};
use super::keynames::{Keynames, draft, habit_before, key, keynames, since};
use super::policy::{Group, Policy};
use super::property::{Assignment, PropertyDefinition};
use super::reader::{NamedEntry, Reader};
use super::requirement::RequirementAssignment;
use super::substitution::SubstitutionMappings;
use super::workflow::Workflow;
use crate::dialect::StandardVersion::{V1_1, V2_0};

#[derive(Debug, Default)]
pub struct TopologyTemplate {
    /// The keys that lead from the top of the file to the map of these sections, as written.
    pub path: Vec<Name>,
    pub inputs: Vec<Arc<PropertyDefinition>>,
    pub nodes: Vec<Arc<Template>>,
    pub relationships: Vec<Arc<Template>>,
    pub groups: Vec<Group>,
    pub policies: Vec<Policy>,
    pub outputs: Vec<Arc<PropertyDefinition>>,
    pub substitution_mappings: Option<SubstitutionMappings>,
    pub workflows: Vec<Workflow>,
    /// Part of it was not understood, so it may have more inputs and templates than these.
    pub has_errors: bool,
}

/// A node template, or a relationship template, which has fewer of these.
#[derive(Clone, Debug)]
pub struct Template {
    pub name: Name,
    /// From its name to the end of its value.
    pub span: Span,
    /// About how many values it holds.
    pub weight: usize,
    pub type_name: Option<Name>,
    pub copy: Option<Name>,
    pub description: Option<Name>,
    pub directives: Vec<Name>,
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub capabilities: Vec<CapabilityAssignment>,
    pub requirements: Vec<RequirementAssignment>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub artifacts: Vec<Arc<ArtifactDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    /// How many nodes are made from it, if not one.
    pub count: Option<Node>,
    /// Part of it was not understood, so what seems to be missing may not be.
    pub has_errors: bool,
}

impl Template {
    /// Whether an orchestrator is to find or substitute it, and so supplies what it leaves out.
    pub fn is_abstract(&self) -> bool {
        let directs = |it: &Name| it.starts_with("select") || it.starts_with("substitut");
        self.node_filter.is_some() || self.directives.iter().any(directs)
    }

    pub fn is_selected(&self) -> bool {
        self.directives.iter().any(|it| it.starts_with("select"))
    }

    pub fn is_substituted(&self) -> bool {
        self.directives.iter().any(|it| it.starts_with("substitut"))
    }

    pub fn capability(&self, name: &str) -> Option<&CapabilityAssignment> {
        self.capabilities.iter().find(|capability| capability.name.as_str() == name)
    }
}

pub(super) const TOPOLOGY: Keynames = keynames(
    "a topology template",
    &[
        key("description"),
        key("inputs"),
        key("node_templates"),
        key("relationship_templates"),
        key("groups"),
        key("policies"),
        key("outputs"),
        key("substitution_mappings"),
        habit_before(V1_1, "workflows"),
        since(V2_0, "functions"),
        draft("tags"),
        draft("input_artifacts"),
    ],
)
.called_in_2_0("a service template");

pub(super) const NODE: Keynames = keynames(
    "a node template",
    &[
        key("type"),
        key("description"),
        habit_before(V1_1, "metadata"),
        key("directives"),
        key("properties"),
        key("attributes"),
        key("requirements"),
        key("capabilities"),
        key("interfaces"),
        key("artifacts"),
        key("node_filter"),
        key("copy"),
        since(V2_0, "count"),
        draft("tags"),
    ],
);

pub(super) const RELATIONSHIP: Keynames = keynames(
    "a relationship template",
    &[
        key("type"),
        key("description"),
        habit_before(V1_1, "metadata"),
        key("properties"),
        key("attributes"),
        key("interfaces"),
        key("copy"),
    ],
);

impl Reader<'_> {
    pub fn topology(&mut self, path: Vec<Name>, fields: &Fields) -> TopologyTemplate {
        self.description(fields);
        self.functions(fields.get("functions"), true);
        let exact = self.dialect.has_exact_types();
        let lost = |name| {
            !fields.is_map(name)
                && (exact || fields.get(name).is_some_and(|it: &Entry| it.value.scalar().is_some()))
        };
        TopologyTemplate {
            path,
            has_errors: fields.has_errors || lost("inputs") || lost("node_templates"),
            inputs: self.parameters(fields.get("inputs")),
            nodes: self.templates(fields.get("node_templates"), TypeKind::Node, &NODE),
            relationships: self.templates(
                fields.get("relationship_templates"),
                TypeKind::Relationship,
                &RELATIONSHIP,
            ),
            groups: self.groups(fields.get("groups")),
            policies: self.policies(fields.get("policies")),
            outputs: self.parameters(fields.get("outputs")),
            substitution_mappings: self.substitution_mappings(fields.get("substitution_mappings")),
            workflows: self.workflows(fields.get("workflows")),
        }
    }

    fn templates(
        &mut self,
        section: Option<&Entry>,
        kind: TypeKind,
        keynames: &'static Keynames,
    ) -> Vec<Arc<Template>> {
        let mut templates = Vec::<Arc<Template>>::new();
        let mut last: Option<&Entry> = None;
        for named in self.map(section) {
            let above = last.replace(named.entry);
            let keys = named.body().filter_map(|entry| entry.key.text());
            let typed = || {
                keys.into_iter().any(|key| {
                    matches!(keynames.meant_by(key, self.dialect), Some("type" | "copy"))
                })
            };
            let misplaced = keynames.has(&named.name, self.dialect) && !typed();
            let name = &named.name;
            match templates.last_mut().and_then(Arc::get_mut) {
                Some(before) if misplaced => {
                    let message =
                        format!("`{name}` stands where the name of {} belongs", keynames.what);
                    let error = Diagnostic::error(Rule::MisplacedKeyname, name.span(), message);
                    let error = error.hint(format!("indent it under `{}`", before.name));
                    // A template that holds this keyname already is not the one that lost it.
                    let above =
                        above.filter(|it| it.value.get(name).is_none() && !before.has_errors);
                    let above = above.filter(|_| !self.problems.is_full());
                    let patches =
                        above.and_then(|it| rearrange::indent_under(self.file, named.entry, it));
                    self.report(
                        error.maybe_fix(format!("Indent it under `{}`", before.name), patches),
                    );
                    before.has_errors = true;
                    // It is drawn as the template that YAML says it is, with nothing more said of it.
                    let problems = std::mem::take(&mut self.problems);
                    let name_alone =
                        Entry { value: named.entry.key.clone(), ..named.entry.clone() };
                    templates.push(
                        self.template(NamedEntry { entry: &name_alone, ..named }, kind, keynames)
                            .into(),
                    );
                    self.problems = problems;
                }
                _ => templates.push(self.template(named, kind, keynames).into()),
            }
        }
        templates
    }

    fn template(
        &mut self,
        named: NamedEntry,
        kind: TypeKind,
        keynames: &'static Keynames,
    ) -> Template {
        let fields = self.fields(named.entry, keynames);
        let copy = self.name(fields.get("copy"));
        if copy.is_none() && fields.written("type").is_none() && !fields.has_errors {
            let message = format!("`{}` needs a `type`", named.name);
            self.report(Diagnostic::error(Rule::MissingKeyname, named.name.span(), message));
        }
        let type_name = if copy.is_some() || fields.written("type").is_none() {
            fields.get("type")
        } else {
            self.required(&fields, "type")
        };
        Template {
            span: named.span(),
            weight: named.entry.value.weight(),
            name: named.name,
            type_name: self.type_name(type_name, kind),
            copy,
            description: self.description(&fields),
            directives: self.names(fields.get("directives")),
            properties: self.assignments(fields.get("properties")),
            attributes: self.attribute_assignments(fields.get("attributes")),
            capabilities: self.capability_assignments(fields.get("capabilities")),
            requirements: self.requirement_assignments(fields.get("requirements")),
            interfaces: self.interfaces(fields.get("interfaces"), InterfaceOwner::Template),
            artifacts: self.artifacts(fields.get("artifacts")),
            node_filter: self.node_filter(fields.get("node_filter"), "SELF"),
            count: fields.value("count"),
            has_errors: fields.has_errors || !fields.is_map("properties"),
        }
    }
}
