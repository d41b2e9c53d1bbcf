//! Reads the top level of a file (1.3, section 3.10; 2.0, TOSCA File Definition).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::SourceFile;
use toscope_yaml::rearrange::{self, Section};
use toscope_yaml::{Entry, Name, Node};

use super::fields::Fields;
use super::reader::{Grammar, Reader};
use crate::grammar::ast::{ServiceTemplate, TopologyTemplate};
use crate::keynames::DefinitionKind;

impl Grammar {
    /// Reads `root`, the tree of `file`.
    pub fn read(self, file: &SourceFile, root: Option<&Node>) -> ServiceTemplate {
        let (dialect, mut reader) = (self.dialect, Reader::new(file, self));
        if let Some(special) = reader.special_forms().find_map(|it| it.file(&mut reader, root?)) {
            return special;
        }
        let path = reader.special_forms().find_map(|it| it.path_to_template(root?));
        let (mut root, mut outer_keys) = (root, Vec::new());
        for key in path.unwrap_or_default() {
            let entry = root.and_then(|it| it.entry(key)).filter(|it| !it.value.is_null());
            if let Some(entry) = entry.filter(|it| it.value.entries().is_none()) {
                reader.wrong_shape(entry, "a map");
            }
            outer_keys.extend(entry.and_then(|it| Name::of(&it.key)));
            root = entry.map(|it| &it.value);
        }
        let entries = root.and_then(Node::entries).unwrap_or_default();
        let (bare, rest): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| {
            entry.key.text().is_some_and(|key| {
                self.keynames(DefinitionKind::File).meant_by(key).is_none()
                    && self.keynames(DefinitionKind::Topology).meant_by(key).is_some()
            })
        });
        let fields = reader.fields_among(file.span(0..0), rest, DefinitionKind::File);
        reader.description(&fields);
        reader.text(fields.get("namespace"));
        let mut metadata = |name| {
            // 2.0 leaves all metadata to whoever reads it.
            let inside = fields
                .get("metadata")
                .filter(|_| !dialect.is_2_0())
                .and_then(|metadata| metadata.value.entry(name));
            reader.text(inside.filter(|entry| !entry.value.is_null()).or(fields.get(name)))
        };
        let [_, _, template_version] =
            ["template_name", "template_author", "template_version"].map(&mut metadata);
        if dialect.is_2_0() {
            reader.profile(&fields);
            reader.dsl_definitions(fields.get("dsl_definitions"));
            reader.functions(fields.get("functions"), false);
        }
        let mut types = Vec::new();
        for kind in TypeKind::ALL {
            for named in reader.map(fields.get(kind.section())) {
                types.push(reader.type_definition(kind, named).into());
            }
        }
        reader.special_forms().for_each(|it| it.extend_types(&mut reader, &fields, &mut types));
        let mut template = ServiceTemplate {
            dialect,
            template_version,
            repositories: reader.repositories(fields.get("repositories")),
            imports: reader.imports(fields.get("imports")),
            types,
            topology: root.and_then(|root| reader.any_topology(&fields, root, &bare)).map(|it| {
                Arc::new(TopologyTemplate { path: [outer_keys, it.path].concat(), ..it })
            }),
            has_errors: TypeKind::ALL.iter().any(|kind| !fields.is_map(kind.section())),
            functions: std::mem::take(&mut reader.functions),
            declarations: Default::default(),
            references: std::mem::take(&mut reader.references),
            problems: Vec::new(),
        };
        if let Some(root) = root {
            reader.special_forms().for_each(|it| it.extend_file(&mut reader, root, &mut template));
        }
        ServiceTemplate { problems: reader.problems.into_uncut(), ..template }
    }
}

impl Reader<'_> {
    fn profile(&mut self, fields: &Fields) {
        self.name(fields.get("profile"));
        if let (Some(profile), Some(template)) =
            (fields.get("profile"), fields.get("service_template"))
        {
            let message = "a file that defines a profile may not have a `service_template`";
            let error = Diagnostic::error(Rule::MisplacedKeyname, template.key.span(), message);
            self.report(error.hint_at(profile.key.span(), "this makes it a profile"));
        }
    }

    /// 2.0, DSL Definitions: each is there to be an anchor.
    fn dsl_definitions(&mut self, section: Option<&Entry>) {
        for named in self.map(section).into_iter().filter(|it| !has_anchor(&it.entry.value)) {
            let message = format!("`{}` has no anchor, so nothing can use it", named.name);
            let error = Diagnostic::error(Rule::WrongShape, named.name.span(), message);
            self.report(
                error.hint("an entry of `dsl_definitions` is written `name: &anchor value`"),
            );
        }
    }

    /// The topology, wherever it stands, so that a file in the wrong dialect still draws.
    fn any_topology(
        &mut self,
        fields: &Fields,
        root: &Node,
        bare: &[&Entry],
    ) -> Option<TopologyTemplate> {
        if let Some(first) = bare.first().filter(|_| !self.dialect.bare_topology) {
            let name = first.key.text().unwrap_or_default();
            let message = format!("`{name}` belongs under `{}`", self.dialect.topology_keyname());
            let error = Diagnostic::error(Rule::MisplacedKeyname, first.key.span(), message);
            let error = error.hint("only the drafts before TOSCA 1.0 have it at the top level");
            let section = Section { key: self.dialect.topology_keyname(), is_list: false };
            let is_bare = |entry: &Entry| bare.iter().take(20).any(|it| it.key.is_same(&entry.key));
            let patches = rearrange::move_into(self.file, root, section, &is_bare);
            self.report(error.maybe_fix(format!("Move it under `{}`", section.key), patches));
        }
        let of_2_0 = root.entry("service_template");
        let of_2_0 = fields.get("service_template").or(of_2_0.filter(|it| !it.value.is_null()));
        if let Some(entry) = fields.get("topology_template").or(of_2_0) {
            let sections = entry.value.entries().unwrap_or_default();
            let misplaced = bare
                .iter()
                .filter(|it| entry.value.get(it.key.text().unwrap_or_default()).is_none());
            let fields = match entry.value.entries() {
                Some(_) => self.fields_among(
                    entry.key.span(),
                    sections.iter().chain(misplaced.copied()),
                    DefinitionKind::Topology,
                ),
                None => self.fields(entry, DefinitionKind::Topology),
            };
            if self.dialect.is_2_0() {
                self.required(&fields, "node_templates");
            }
            return Some(self.topology(Name::of(&entry.key).into_iter().collect(), &fields));
        }
        let fields = self.fields_among(
            bare.first()?.key.span(),
            bare.iter().copied(),
            DefinitionKind::Topology,
        );
        Some(self.topology(Vec::new(), &fields))
    }
}

fn has_anchor(node: &Node) -> bool {
    let values = node.written_entries().unwrap_or_default().iter().map(|entry| &entry.value);
    let mut inner = node.items().unwrap_or_default().iter().chain(values);
    node.anchor().is_some() || node.alias_target().is_none() && inner.any(has_anchor)
}
