//! The reference of the user's own types: a section for each kind, and in it one for each type.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::limits::DOCUMENT_TYPES;
use toscope_base::{ItemKind, TypeKind};
use toscope_diagram::View;

use super::context::Context;
use super::{operations, parameters, pictures, values};
use crate::document::content::{Block, Rows, Section};
use crate::document::text::Text;
use crate::model::{Occurrences, Topology, Type, TypeName};

/// The likeliest to be looked up first, each with its title and the label of its valid types.
const KINDS: [(TypeKind, &str, &str); 8] = [
    (TypeKind::Node, "Node types", ""),
    (TypeKind::Relationship, "Relationship types", "Valid targets"),
    (TypeKind::Capability, "Capability types", "Valid sources"),
    (TypeKind::Interface, "Interface types", ""),
    (TypeKind::Data, "Data types", ""),
    (TypeKind::Artifact, "Artifact types", ""),
    (TypeKind::Group, "Group types", "Valid members"),
    (TypeKind::Policy, "Policy types", "Valid targets"),
];

const MEMBERS: [(ItemKind, &str); 7] = [
    (ItemKind::Property, "Properties"),
    (ItemKind::Attribute, "Attributes"),
    (ItemKind::Capability, "Capabilities"),
    (ItemKind::Requirement, "Requirements"),
    (ItemKind::Interface, "Interfaces"),
    (ItemKind::Operation, "Operations"),
    (ItemKind::Artifact, "Artifacts"),
];

/// How many ancestors of a type are named, with what it inherits from each.
const ANCESTORS: usize = 16;

pub(super) fn sections(context: &Context) -> Vec<Section> {
    let mut children = FxHashMap::<_, Vec<_>>::default();
    for &ty in &context.types {
        children.entry(ty.parent().and_then(Type::span)).or_default().push(ty);
    }
    let mut sections = Vec::from_iter(hierarchy(context));
    for (kind, title, valid) in KINDS {
        let all: Vec<_> = context.types.iter().filter(|ty| ty.kind() == kind).collect();
        let described = all.iter().filter_map(|&&ty| {
            let anchor = context.type_anchor(ty)?.into();
            let children = children.get(&ty.span()).map_or(&[][..], Vec::as_slice);
            // It keeps its section, since links lead there.
            let blocks = match context.is_full() {
                true => vec![Context::no_room("It is")],
                false => blocks(context, ty, children, valid),
            };
            Some(Section { anchor, title: Text::code(ty.name()), blocks, sections: Vec::new() })
        });
        let inner: Vec<_> = described.collect();
        let more = all.len() - inner.len();
        let note =
            format!("Left out: {more}, since a document has at most {DOCUMENT_TYPES} types.");
        let blocks = Vec::from_iter((more > 0).then(|| Context::note(&note)));
        sections.extend((!all.is_empty()).then(|| Section {
            anchor: context.anchor(title),
            title: Text::plain(title),
            blocks,
            sections: inner,
        }));
    }
    sections
}

/// The picture of a library, which has no other.
fn hierarchy(context: &Context) -> Option<Section> {
    let entry = Topology::new(context.analysis, context.analysis.entry_topology());
    if context.types.is_empty() || entry.nodes().next().is_some() {
        return None;
    }
    let picture = pictures::picture(context, entry, Some(View::Types));
    context.section("", "Type hierarchy", Vec::from_iter(picture))
}

fn blocks<'a>(
    context: &Context<'a>,
    ty: Type<'a>,
    children: &[Type<'a>],
    valid: &str,
) -> Vec<Block> {
    let links = |all: &mut dyn Iterator<Item = TypeName<'a>>, separator| {
        Text::list(all.map(|it| context.type_link(Some(it))), separator)
    };
    let ancestors: Vec<_> =
        std::iter::successors(ty.parent(), |it| it.parent()).take(ANCESTORS).collect();
    let mut parents =
        [ty].into_iter().chain(ancestors.iter().copied()).filter_map(Type::parent_name);
    let file = ty.span().and_then(|span| context.analysis.file(span.file));
    let file = file.filter(|file| file.id() != context.analysis.entry().id());
    let mut facts = vec![
        ("Derived from", links(&mut parents, " → ")),
        ("Derived types", links(&mut children.iter().map(|&it| it.into()), ", ")),
        (valid, links(&mut ty.valid_types().into_iter(), ", ")),
        ("Entries", links(&mut ty.entry_type_names().into_iter(), " of ")),
        ("Values", parameters::must_be(ty.constraints())),
    ];
    let keynames = ty.plain_keynames();
    facts.extend(keynames.iter().map(|(label, parts)| (*label, values::whole(parts))));
    facts.push(("File", Text::code(file.map_or("", |file| context.files.name(file.path())))));
    let mut blocks = values::description(ty.description());
    blocks.extend(Block::facts(facts.into_iter().map(|(label, text)| (Text::plain(label), text))));
    blocks.extend(members(context, ty));
    blocks.extend(inherited(context, ty, &ancestors));
    if ancestors.get(ANCESTORS - 1).is_some_and(|last| last.parent().is_some()) {
        blocks.push(Context::note(&format!("Ancestors past the first {ANCESTORS} are left out.")));
    } else if !ty.is_complete() {
        blocks.push(Context::note("It may have more members: it or an ancestor has a problem."));
    }
    context.take_room(blocks.iter().map(bytes_outside_tables).sum());
    blocks
}

fn bytes_outside_tables(block: &Block) -> usize {
    match block {
        Block::Paragraph(text) | Block::Note(text) => text.words().len(),
        Block::Facts(facts) => facts.iter().map(|(_, text)| text.words().len()).sum(),
        Block::Table(_) | Block::Picture(_) => 0,
    }
}

/// A table for each kind of member that the type itself defines or refines.
fn members<'a>(context: &Context<'a>, ty: Type<'a>) -> Vec<Block> {
    let link = |name| context.type_link(name);
    let marked = |kind, name: &str, mut row: Vec<Text>| -> Rows {
        if ty.parent().is_some_and(|parent| parent.has_member(kind, name)) {
            row[0] = row[0].clone() + " " + Text::remark("refined");
        }
        vec![row]
    };
    let headings = ["Property", "Type", "Required", "Default", "Description"];
    let mut blocks = context.table(&headings, ty.own_properties(ItemKind::Property), |it| {
        marked(ItemKind::Property, it.name(), parameters::property(context, &it))
    });
    let headings = ["Attribute", "Type", "Default", "Description"];
    blocks.extend(context.table(&headings, ty.own_properties(ItemKind::Attribute), |it| {
        let mut row = parameters::property(context, &it);
        row.remove(2);
        marked(ItemKind::Attribute, it.name(), row)
    }));
    let headings = ["Capability", "Type", "Occurrences", "Defaults", "Description"];
    blocks.extend(context.table(&headings, ty.own_capabilities(), |it| {
        let defaults = it.refined.iter().filter_map(|property| {
            let default = values::whole(&property.default_parts());
            (!default.is_empty()).then(|| vec![Text::code(property.name()), default])
        });
        let (count, defaults) = (occurrences(it.occurrences), values::lines(defaults.collect()));
        let row =
            vec![Text::code(it.name), link(it.ty), count, defaults, Text::prose(it.description)];
        marked(ItemKind::Capability, it.name, row)
    }));
    let headings =
        ["Requirement", "Capability", "Node", "Relationship", "Occurrences", "Description"];
    blocks.extend(context.table(&headings, ty.own_requirements(), |it| {
        let mut row = vec![Text::code(it.name), link(it.capability), link(it.node)];
        row.extend([
            link(it.relationship),
            occurrences(it.occurrences),
            Text::prose(it.description),
        ]);
        marked(ItemKind::Requirement, it.name, row)
    }));
    blocks.extend(context.table(
        &["Interface", "Type"],
        ty.own_interfaces(),
        |(name, interface)| {
            marked(ItemKind::Interface, name, vec![Text::code(name), link(interface)])
        },
    ));
    blocks.extend(context.table(&operations::OPERATION_HEADINGS, ty.own_operations(), |it| {
        vec![operations::operation(&it)]
    }));
    blocks.extend(context.table(&operations::ARTIFACT_HEADINGS, ty.own_artifacts(), |it| {
        vec![operations::artifact(context, &it)]
    }));
    blocks
}

/// Each member by name, at the nearest ancestor that defines or refines it.
fn inherited<'a>(context: &Context<'a>, ty: Type<'a>, ancestors: &[Type<'a>]) -> Vec<Block> {
    let own = |&(kind, _): &(ItemKind, _)| FxHashSet::from_iter(ty.own_names(kind));
    let mut seen: Vec<_> = MEMBERS.iter().map(own).collect();
    context.table(&["Inherited from", "Members"], ancestors, |&ancestor| {
        let kinds = MEMBERS.iter().zip(&mut seen).map(|(&(kind, label), seen)| {
            let names =
                Text::names(ancestor.own_names(kind).into_iter().filter(|it| seen.insert(it)));
            if names.is_empty() { names } else { Text::remark(label) + " " + names }
        });
        let members = Text::list(kinds, "\n");
        if members.is_empty() {
            Vec::new()
        } else {
            vec![vec![context.type_link(Some(ancestor.into())), members]]
        }
    })
}

fn occurrences(occurrences: Option<Occurrences>) -> Text {
    Text::plain(&match occurrences {
        None => String::new(),
        Some(Occurrences { min, max: None }) => format!("{min} or more"),
        Some(Occurrences { min, max: Some(max) }) if min == max => min.to_string(),
        Some(Occurrences { min, max: Some(max) }) => format!("{min} to {max}"),
    })
}
