//! Reads the topology template, and node and relationship templates (1.3, 3.8.3, 3.8.4 and 3.9).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, rearrange};

use super::fields::Fields;
use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{InterfaceOwner, Template, TopologyTemplate};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn topology(&mut self, path: Vec<Name>, fields: &Fields) -> TopologyTemplate {
        self.description(fields);
        self.functions(fields.get("functions"), true);
        let exact = self.dialect.has_exact_types();
        let is_unreadable = |name| {
            !fields.is_map(name)
                && (exact || fields.get(name).is_some_and(|it: &Entry| it.value.scalar().is_some()))
        };
        let mut topology = TopologyTemplate {
            path,
            has_errors: fields.has_errors
                || is_unreadable("inputs")
                || is_unreadable("node_templates"),
            inputs: self.parameters(fields.get("inputs")),
            nodes: self.templates(
                fields.get("node_templates"),
                TypeKind::Node,
                DefinitionKind::Node,
            ),
            relationships: self.templates(
                fields.get("relationship_templates"),
                TypeKind::Relationship,
                DefinitionKind::RelationshipTemplate,
            ),
            groups: self.groups(fields.get("groups")),
            policies: self.policies(fields.get("policies")),
            outputs: self.parameters(fields.get("outputs")),
            substitution_mappings: self.substitution_mappings(fields.get("substitution_mappings")),
            workflows: self.workflows(fields.get("workflows")),
            ..TopologyTemplate::default()
        };
        self.special_forms().for_each(|it| it.extend_topology(self, fields, &mut topology));
        topology
    }

    fn templates(
        &mut self,
        section: Option<&Entry>,
        kind: TypeKind,
        definition_kind: DefinitionKind,
    ) -> Vec<Arc<Template>> {
        let mut templates = Vec::<Arc<Template>>::new();
        let mut last: Option<&Entry> = None;
        for named in self.map(section) {
            let above = last.replace(named.entry);
            let keys = named.body().filter_map(|entry| entry.key.text());
            let typed = || {
                keys.into_iter().any(|key| {
                    matches!(self.keynames(definition_kind).meant_by(key), Some("type" | "copy"))
                })
            };
            let misplaced = !typed() && self.keynames(definition_kind).has(&named.name);
            let name = &named.name;
            match templates.last_mut().and_then(Arc::get_mut) {
                Some(before) if misplaced => {
                    let message = format!(
                        "`{name}` stands where the name of {} belongs",
                        definition_kind.table().what
                    );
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
                    // It is drawn as the template that YAML says it is, with nothing more said of
                    // it.
                    let problems = std::mem::take(&mut self.problems);
                    let name_alone =
                        Entry { value: named.entry.key.clone(), ..named.entry.clone() };
                    templates.push(
                        self.template(
                            NamedEntry { entry: &name_alone, ..named },
                            kind,
                            definition_kind,
                        )
                        .into(),
                    );
                    self.problems = problems;
                }
                _ => templates.push(self.template(named, kind, definition_kind).into()),
            }
        }
        templates
    }

    fn template(
        &mut self,
        named: NamedEntry,
        kind: TypeKind,
        definition_kind: DefinitionKind,
    ) -> Template {
        let fields = self.fields(named.entry, definition_kind);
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
        let mut template = Template {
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
            count: fields.value(self.dialect.node_count_keyname()),
            occurrences: self.occurrences(&fields),
            is_conditional: false,
            has_errors: fields.has_errors || !fields.is_map("properties"),
        };
        self.special_forms().for_each(|it| it.extend_template(self, &fields, &mut template));
        template
    }
}
