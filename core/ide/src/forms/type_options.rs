//! What the pickers of a type's form offer: the types that are legal in a place, and what to add.

use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
use toscope_check::Analysis;
use toscope_edit::{
    Definition, Detail, Meaning, can_name, free_name, nameable_types, why_types_are_fixed,
};
use toscope_model::NewValue;
use toscope_model::family::{NodeFamily, family};
use toscope_model::types::{Primitive, TypeId, Types};
use toscope_model::workspace::{Unit, location};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::Operator;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::{Name, Node};

use crate::data::{ParentType, PickerOption, constraint_words};

/// The kinds that are most often defined come first.
const KINDS: [TypeKind; 8] = [
    TypeKind::Node,
    TypeKind::Data,
    TypeKind::Capability,
    TypeKind::Relationship,
    TypeKind::Interface,
    TypeKind::Artifact,
    TypeKind::Policy,
    TypeKind::Group,
];

/// A type, if it is loaded, and its name in some file.
type Named = (Option<TypeId>, String);

/// All that a new type may derive from, kind by kind, each kind starting with no parent at all.
pub fn parent_types(analysis: &Analysis) -> Vec<ParentType> {
    let (types, entry) = (&analysis.types, analysis.entry_unit());
    let of_kind = |kind: TypeKind| {
        let named = ranked(types, nameable_types(analysis, entry, kind));
        [(None, String::new())].into_iter().chain(named).map(move |(ty, name)| ParentType {
            kind,
            family: match kind {
                TypeKind::Node => family(types, ty.unwrap_or(TypeId::UNKNOWN), &name),
                _ => NodeFamily::of_kind(kind),
            },
            description: description(types, ty),
            name,
        })
    };
    KINDS.into_iter().filter(|kind| has_kind(entry, *kind)).flat_map(of_kind).collect()
}

/// The paths of the files that could define a type that derives from `parent`, the likeliest first.
pub fn type_files(analysis: &Analysis, kind: TypeKind, parent: &str) -> Vec<String> {
    let (types, entry) = (&analysis.types, analysis.entry_unit());
    let name = Name::of(&Node::string(entry.source.span(0..0), parent));
    let parent =
        name.and_then(|it| types.lookup(kind, &it)).or(types.all_named(kind, parent).next());
    let home = parent.and_then(|ty| Some(types[ty].definition.as_ref()?.name.span().file));
    let will_do = |unit: &&Unit| {
        (unit.is_tosca || unit.source.id() == entry.source.id())
            && why_types_are_fixed(types, unit).is_none()
            && has_kind(unit, kind)
            && parent.is_none_or(|ty| can_name(types, unit, ty))
    };
    let mut units: Vec<_> = types.graph().units.iter().filter(will_do).collect();
    units.lean_sort_by_key(|unit| {
        let others = unit.template.types.iter().filter(|it| it.kind == kind).count();
        (Some(unit.source.id()) != home, usize::MAX - others, unit.template.topology.is_some())
    });
    units.into_iter().map(|it| it.source.path().into()).collect()
}

fn has_kind(unit: &Unit, kind: TypeKind) -> bool {
    let dialect = unit.template.dialect;
    dialect.has_keyname(DefinitionKind::File, dialect.section_of(kind))
        && dialect.has_keyname(DefinitionKind::Type(kind), "derived_from")
}

pub(super) fn parent_options(analysis: &Analysis, name: &str) -> Vec<PickerOption> {
    let option = |parent: ParentType| PickerOption {
        label: parent.label().into(),
        kind: parent.kind.to_string(),
        action: parent.create(name, None),
        description: parent.description,
    };
    parent_types(analysis).into_iter().map(option).collect()
}

pub(super) fn file_options(
    analysis: &Analysis,
    kind: TypeKind,
    parent: &str,
    name: &str,
) -> Vec<PickerOption> {
    let option = |file: String| {
        let item = ItemPath::type_definition(kind, name).in_file(&file);
        plain_option(file, Detail::Create { item, value: NewValue::Text(parent.into()) })
    };
    type_files(analysis, kind, parent).into_iter().map(option).collect()
}

/// For the type that `at` names.
pub(super) fn legal_type_options(analysis: &Analysis, at: &ItemPath) -> Option<Vec<PickerOption>> {
    let depth = at.segments().iter().rposition(|it| it.as_named().is_some())?;
    let definition = Definition::find(&analysis.types, &at.truncated(depth)).ok()?;
    let set = |value| Detail::Set { at: at.clone(), value };
    let is_key = at.segments()[..depth].last().and_then(Segment::name) == Some("key_schema");
    Some(legal_types(analysis, &definition, at.segments()[depth].name()?, is_key, &set))
}

/// `answer` is the name of the member, or the file of an artifact.
pub(super) fn new_member_options(
    analysis: &Analysis,
    (owner, kind): (&ItemPath, ItemKind),
    answer: &str,
) -> Option<Vec<PickerOption>> {
    let types = &analysis.types;
    let definition = Definition::find(types, owner).ok()?;
    let create = |name: &str, value| Detail::Create { item: owner.member(kind, name), value };
    Some(match kind {
        ItemKind::Operation => {
            vec![plain_option(answer.into(), create(answer, NewValue::Text(String::new())))]
        }
        ItemKind::Artifact => {
            let mut parts =
                location::file_name(answer.trim_end_matches('/')).split(['.', ':', '?']);
            let stem = parts.find(|part| !part.is_empty()).unwrap_or("artifact");
            let name = free_name(stem, &|name| types[definition.ty].artifacts.get(name).is_some());
            vec![plain_option(name.clone(), create(&name, NewValue::Text(answer.into())))]
        }
        _ => {
            let member = definition.member(kind, answer)?;
            legal_types(analysis, &member, member.head(), false, &|value| create(answer, value))
        }
    })
}

/// The members that `owner` has from its type, and does not refine yet.
pub(super) fn refinement_options(
    types: &Types,
    owner: &ItemPath,
    kind: ItemKind,
) -> Option<Vec<PickerOption>> {
    let definition = Definition::find(types, owner).ok()?;
    let option = |name: &str| {
        let member = definition.member(kind, name).filter(|it| !it.is_written())?;
        let Meaning::Property(property) = member.inherited? else { return None };
        (!property.fixed).then(|| PickerOption {
            description: property.description.as_deref().map(|it| it.trim().into()),
            ..plain_option(name.into(), Detail::Refine { item: owner.member(kind, name) })
        })
    };
    Some(definition.meaning.as_ref()?.names(types, kind).into_iter().filter_map(option).collect())
}

/// Those that make sense for its type. Their operands are yet to be asked for.
pub(super) fn constraint_options(types: &Types, item: &ItemPath) -> Option<Vec<PickerOption>> {
    use Operator::*;
    let definition = Definition::find(types, item).ok()?;
    let operators: &[Operator] = match types.primitive(&definition.value_schema())? {
        Primitive::String => &[ValidValues, Pattern, MinLength, MaxLength, Length, Equal],
        Primitive::List | Primitive::Map | Primitive::Bytes => &[MinLength, MaxLength, Length],
        Primitive::Boolean | Primitive::Null | Primitive::Nil => &[Equal],
        Primitive::Range => &[InRange],
        _ => &[InRange, GreaterOrEqual, LessOrEqual, GreaterThan, LessThan, ValidValues, Equal],
    };
    // 2.0 has no function for a range, though tools do.
    let is_standard = |it: &&Operator| **it != InRange || !definition.dialect().has_expressions();
    let option = |operator: &Operator| PickerOption {
        label: constraint_words(*operator).0.into(),
        kind: operator.keyname().into(),
        description: None,
        action: Detail::Constrain {
            item: item.clone(),
            operator: operator.keyname().into(),
            operand: String::new(),
        },
    };
    Some(operators.iter().filter(is_standard).map(option).collect())
}

fn legal_types(
    analysis: &Analysis,
    definition: &Definition,
    keyname: &str,
    is_key: bool,
    action: &dyn Fn(NewValue) -> Detail,
) -> Vec<PickerOption> {
    let types = &analysis.types;
    let kinds = definition.kinds_under(keyname).into_iter();
    let mut all: Vec<_> =
        kinds.flat_map(|it| nameable_types(analysis, definition.unit, it)).collect();
    let is_text = |ty: TypeId| types[ty].primitive == Some(Primitive::String);
    all.retain(|(ty, _)| {
        is_legal(definition, keyname, *ty)
            && (!is_key || !definition.dialect().must_narrow() || ty.is_some_and(is_text))
    });
    type_options(types, all, action)
}

/// A type that is not loaded derives from none that is.
fn is_legal(definition: &Definition, keyname: &str, ty: Option<TypeId>) -> bool {
    let (types, own) = (definition.types, &definition.types[definition.ty]);
    let narrows = !definition.dialect().tolerates(Tolerance::UnrelatedRefinements);
    let inherited = definition.inherited.as_ref().and_then(|it| it.type_under(keyname));
    let inherited = inherited.filter(|_| narrows);
    let Some(ty) = ty else { return inherited.is_none() };
    let wanted = definition.required_capability;
    inherited.is_none_or(|inherited| types.may_derive(ty, inherited))
        && match (definition.kind, keyname) {
            (DefinitionKind::Type(_), "derived_from") => {
                let has_properties = own.definition.iter().any(|it| !it.properties.is_empty());
                !(types.derives(ty, definition.ty)
                    || has_properties && types[ty].primitive.is_some())
            }
            (DefinitionKind::Type(_), _) => {
                let of_parent = own.parent.and_then(|it| types[it].valid_types.as_deref());
                let is_alike =
                    |all: &&[TypeId]| all.iter().all(|it| types[*it].kind() == types[ty].kind());
                types.may_be_among(ty, of_parent.filter(is_alike))
            }
            (DefinitionKind::RequirementDefinition, "node") => wanted.is_none_or(|wanted| {
                types[ty].capabilities.any(&|it| types.may_derive(it.ty, wanted))
            }),
            (DefinitionKind::DefinedRelationship, _) => wanted
                .is_none_or(|wanted| types.may_be_among(wanted, types[ty].valid_types.as_deref())),
            _ => true,
        }
}

pub(super) fn type_options(
    types: &Types,
    named: Vec<Named>,
    action: &dyn Fn(NewValue) -> Detail,
) -> Vec<PickerOption> {
    let option = |(ty, name): Named| PickerOption {
        description: description(types, ty),
        ..plain_option(name.clone(), action(NewValue::Text(name)))
    };
    ranked(types, named).into_iter().map(option).collect()
}

/// Primitives first, then the file's own and imported types, then the built-in ones.
fn ranked(types: &Types, mut named: Vec<Named>) -> Vec<Named> {
    const COMMON: [&str; 6] = ["string", "integer", "boolean", "float", "list", "map"];
    named.lean_sort_by_key(|(ty, name)| {
        let common = COMMON.iter().position(|it| it == name).unwrap_or(COMMON.len());
        let is_defined = ty.is_none_or(|ty| types[ty].definition.is_some());
        (common, is_defined, ty.is_none_or(|ty| types[ty].built_in && !types.is_stand_in(ty)))
    });
    named
}

fn description(types: &Types, ty: Option<TypeId>) -> Option<String> {
    Some(types[ty?].definition.as_ref()?.description.as_deref()?.trim().into())
}

fn plain_option(label: String, action: Detail) -> PickerOption {
    PickerOption { label, kind: String::new(), description: None, action }
}
