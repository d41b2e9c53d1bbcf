//! The listings of the template's imports, repositories and substitution mappings, and what their
//! pickers offer.

use toscope_base::TypeKind;
use toscope_base::diagnostic::without_credentials;
use toscope_base::sort::LeanSort;
use toscope_check::Analysis;
use toscope_edit::{
    Detail, ImportName, MappedMember, TemplateChange, WrittenMapping, mappable_members,
    mapping_targets, writable_type_names, written_mappings,
};
use toscope_model::types::short_name;
use toscope_model::workspace::{ImportTarget, location};
use toscope_syntax::dialect::SIMPLE_2_0_NAMES;
use toscope_syntax::grammar::{Import, Repository};
use toscope_syntax::keynames::DefinitionKind;

use crate::data::{Listing, NameLink, PickerKind, PickerOption, Row, RowAction, TemplatePick};
use crate::importable::importable_files;
use crate::inspector::Inspector;

const MAPPED: [&str; 5] =
    ["properties", "attributes", "capabilities", "requirements", "interfaces"];

impl Inspector<'_> {
    pub(super) fn imports(self) -> Listing {
        let rows = self.types.graph().entry().imports();
        let rows = rows.filter_map(|(import, target)| self.import_row(import, target));
        let pick = TemplatePick::Import { files: Vec::new() };
        Listing::with_add_button("Imports", rows.collect(), PickerKind::Template(pick))
    }

    fn import_row(self, read: &Import, target: ImportTarget) -> Option<Row> {
        let (import, entry) = (ImportName::of(read)?, self.types.graph().entry());
        let detail = match target {
            ImportTarget::Missing => Some("not at hand"),
            _ => read.is_profile.then_some("profile"),
        };
        let prefix = read.prefix.as_ref().map(|it| format!("with the prefix `{it}`"));
        let repository = read.repository.as_ref().map(|it| format!("from `{it}`"));
        let note = repository.into_iter().chain(prefix).collect::<Vec<_>>().join(", ");
        let mut row = Row::new(
            NameLink::plain(&without_credentials(&import.location)),
            detail.map(NameLink::plain),
        );

        let set_prefix =
            |prefix| Detail::Template(TemplateChange::SetPrefix { import: import.clone(), prefix });
        if !entry.template.dialect.blueprint {
            let old = import.prefix.clone().unwrap_or_default();
            row.actions.push(RowAction::ask(
                "Set the prefix…",
                "Prefix",
                &old,
                set_prefix(Some(old.clone())),
            ));
            row.actions.extend(
                read.prefix
                    .as_ref()
                    .map(|_| RowAction::make("Remove the prefix", set_prefix(None))),
            );
        }
        if !read.is_profile && !entry.template.repositories.is_empty() {
            let pick = PickerKind::Template(TemplatePick::RepositoryOf(import.clone()));
            row.actions.push(RowAction::pick("Choose a repository…", pick));
        }
        if read.repository.is_some() {
            let change =
                TemplateChange::SetImportRepository { import: import.clone(), repository: None };
            row.actions.push(RowAction::make("Use no repository", Detail::Template(change)));
        }
        Some(
            row.with_note(Some(note))
                .removed_by(Detail::Template(TemplateChange::RemoveImport(import))),
        )
    }

    /// `None` in a dialect that has none.
    pub(super) fn repositories(self) -> Option<Listing> {
        let row = |Repository { name, url, .. }: &Repository| {
            let (name, url) = (name.as_str().to_owned(), url.as_deref().unwrap_or_default());
            let change = TemplateChange::SetRepositoryUrl { name: name.clone(), url: url.into() };
            Row::new(NameLink::plain(&name), Some(NameLink::plain(&without_credentials(url))))
                .with_action(RowAction::ask(
                    "Change the URL…",
                    "URL",
                    url,
                    Detail::Template(change),
                ))
                .removed_by(Detail::Template(TemplateChange::RemoveRepository { name }))
        };
        let rows = self.types.graph().entry().template.repositories.iter().map(row);
        let pick = PickerKind::Template(TemplatePick::Repository);
        let is_offered = self.topology.dialect.has_keyname(DefinitionKind::File, "repositories");
        is_offered.then(|| Listing::with_add_button("Repositories", rows.collect(), pick))
    }

    /// The substituted type, and then each kind of member that it has or that is mapped.
    pub(super) fn substitution(self, analysis: &Analysis) -> Vec<Listing> {
        const CAPTION: &str = "Substitution mappings";
        let pick = PickerKind::Template(TemplatePick::NodeType);
        let mappings = self.topology.template.substitution_mappings.as_ref();
        let node_type = mappings.and_then(|it| it.node_type.as_ref());
        let Some(name) = self.named_type_link(TypeKind::Node, node_type) else {
            let is_offered = !self.topology.dialect.blueprint;
            return Vec::from_iter(
                is_offered.then(|| Listing::with_add_button(CAPTION, Vec::new(), pick)),
            );
        };
        let row = Row::new(name, Some(NameLink::plain("node type")))
            .with_action(RowAction::pick("Change…", pick))
            .removed_by(Detail::Template(TemplateChange::RemoveMappings));
        let (written, members) = (written_mappings(analysis), mappable_members(analysis));
        let sections = MAPPED.into_iter().filter_map(|section| {
            let rows = written.iter().filter(|it| it.section == section).map(mapping_row).collect();
            let caption = format!("Mapped {section}");
            match members.iter().any(|it| it.section() == section) {
                true => {
                    let pick =
                        PickerKind::Template(TemplatePick::Mapping { section: section.into() });
                    Some(Listing::with_add_button(&caption, rows, pick))
                }
                false => Listing::of(&caption, rows),
            }
        });
        Listing::of(CAPTION, vec![row]).into_iter().chain(sections).collect()
    }
}

fn mapping_row(WrittenMapping { key, member, to, .. }: &WrittenMapping) -> Row {
    let to = if to.is_empty() { "see the text".into() } else { format!("→ {}", to.join(".")) };
    let row = Row::new(NameLink::plain(key), Some(NameLink::plain(&to)));
    let Some(member) = member else { return row };
    row.with_action(RowAction::pick(
        "Change…",
        PickerKind::Template(TemplatePick::TargetOf(member.clone())),
    ))
    .removed_by(Detail::Template(TemplateChange::Unmap(member.clone())))
}

pub(super) fn options(
    analysis: &Analysis,
    pick: &TemplatePick,
    answer: &str,
    search: &str,
) -> Vec<PickerOption> {
    let option =
        |label: &str, kind: &str, change| PickerOption::new(label, kind, Detail::Template(change));
    match pick {
        TemplatePick::Import { files } => import_options(analysis, files, search),
        TemplatePick::Repository => {
            let change = TemplateChange::AddRepository { name: answer.into(), url: search.into() };
            Vec::from_iter((!search.is_empty()).then(|| option(search, "URL", change)))
        }
        TemplatePick::RepositoryOf(import) => {
            let repositories = analysis.entry_unit().template.repositories.iter().map(|it| {
                let (import, repository) = (import.clone(), Some(it.name.as_str().into()));
                option(&it.name, "", TemplateChange::SetImportRepository { import, repository })
            });
            repositories.collect()
        }
        TemplatePick::NodeType => {
            let mut named = writable_type_names(analysis, TypeKind::Node);
            named.lean_sort_by_key(|(ty, _)| analysis.types[*ty].built_in);
            let substitute = |name: &String| TemplateChange::Substitute { node_type: name.clone() };
            named.iter().map(|(_, name)| option(name, "", substitute(name))).collect()
        }
        TemplatePick::Mapping { section } => {
            let written = written_mappings(analysis);
            let is_open =
                |it: &MappedMember| written.iter().all(|done| done.member.as_ref() != Some(it));
            let mut members = mappable_members(analysis);
            members.retain(|it| it.section() == section && is_open(it));
            // A type's own members come after those that every node has, and matter more.
            let mut all: Vec<_> =
                members.iter().rev().flat_map(|it| mapping_options(analysis, it)).collect();
            all.lean_sort_by_key(|(is_namesake, _)| !is_namesake);
            all.into_iter().map(|it| it.1).collect()
        }
        TemplatePick::TargetOf(member) => {
            mapping_options(analysis, member).into_iter().map(|it| it.1).collect()
        }
    }
}

/// Each with whether its two ends have the same name.
fn mapping_options(analysis: &Analysis, member: &MappedMember) -> Vec<(bool, PickerOption)> {
    let option = |to: &str, kind: &str, change| {
        PickerOption::new(&format!("{member} → {to}"), kind, Detail::Template(change))
    };
    let targets = mapping_targets(analysis, member).unwrap_or_default().into_iter().map(|to| {
        let kind = match (member, analysis.topology.node_named(&to[0])) {
            (MappedMember::Property(_), _) => "input",
            (MappedMember::Attribute(_), _) => "output",
            (MappedMember::Operation { .. }, _) | (_, None) => "workflow",
            (_, Some(node)) => short_name(analysis.topology.nodes[node].type_name(&analysis.types)),
        };
        let is_namesake = to.last().is_some_and(|it| it == member.name());
        (
            is_namesake,
            option(
                &to.join("."),
                kind,
                TemplateChange::Map { member: member.clone(), to: to.clone() },
            ),
        )
    });
    let new_input = match member {
        MappedMember::Property(name) if analysis.topology.inputs.get(name).is_none() => Some((
            true,
            option(name, "new input", TemplateChange::MapToNewInput { property: name.clone() }),
        )),
        _ => None,
    };
    new_input.into_iter().chain(targets).collect()
}

/// The project's files and the built-in profiles that are not imported yet, then what was typed.
fn import_options(analysis: &Analysis, files: &[String], search: &str) -> Vec<PickerOption> {
    let (entry, dialect) = (analysis.entry_unit(), analysis.topology.dialect);
    let has_profiles = dialect.has_keyname(DefinitionKind::Import, "profile");
    let add = |location: &str, is_profile| {
        let import = ImportName { location: location.into(), prefix: None };
        Detail::Template(TemplateChange::AddImport { import, is_profile, repository: None })
    };
    let kind = |location: &str, is_profile| match is_profile {
        true => "profile",
        false if location::is_url(location) => "URL",
        false => "file",
    };
    let mut known: Vec<_> =
        importable_files(entry.source.path(), files).map(|it| (it, false)).collect();
    known.extend(has_profiles.then(|| (SIMPLE_2_0_NAMES[0].into(), true)));
    known.extend(dialect.blueprint.then(|| ("cloudify/types/types.yaml".into(), false)));
    let is_typed = !search.is_empty() && known.iter().all(|it| it.0 != search);
    let imported = entry.template.imports.iter().filter_map(|it| it.file.as_deref());
    let imported: Vec<_> = imported.map(location::normalize).collect();
    known.retain(|(it, _)| !imported.contains(&location::normalize(it)));

    let known = known
        .iter()
        .map(|(it, is_profile)| PickerOption::new(it, kind(it, *is_profile), add(it, *is_profile)));
    let may_be_profile = has_profiles && !search.contains('/');
    let ways =
        [false, true].into_iter().filter(|is_profile| is_typed && (!is_profile || may_be_profile));
    known
        .chain(ways.map(|it| PickerOption::typed(search, kind(search, it), add(search, it))))
        .collect()
}
