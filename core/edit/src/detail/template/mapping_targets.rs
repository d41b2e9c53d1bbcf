//! Which members a substitution may map, and to what.

use toscope_base::TypeKind;
use toscope_base::diagnostic::excerpt;
use toscope_check::{Analysis, may_map_requirement, may_map_value};
use toscope_model::topology::named_type;
use toscope_model::types::{Schema, Type};
use toscope_syntax::keynames::DefinitionKind;

use super::change::MappedMember;
use crate::refusal::Refusal;

/// Those of the substituted type, as far as the dialect can map them.
pub fn mappable_members(analysis: &Analysis) -> Vec<MappedMember> {
    let Ok(ty) = substituted_type(analysis) else { return Vec::new() };
    let operations = ty.interfaces.iter().flat_map(|interface| {
        let all = interface.operations.names().zip(interface.operations.iter());
        all.filter(|(_, it)| !it.notification).map(|(name, _)| MappedMember::Operation {
            interface: interface.name.as_str().into(),
            name: name.into(),
        })
    });
    let all = (ty.properties.names().map(|it| MappedMember::Property(it.into())))
        .chain(ty.attributes.names().map(|it| MappedMember::Attribute(it.into())))
        .chain(ty.capabilities.names().map(|it| MappedMember::Capability(it.into())))
        .chain(ty.requirements.names().map(|it| MappedMember::Requirement(it.into())))
        .chain(operations);
    all.filter(|it| must_be_mappable(analysis, it).is_ok()).collect()
}

/// All that [`TemplateChange::Map`](crate::TemplateChange::Map) takes for `member`.
pub fn mapping_targets(
    analysis: &Analysis,
    member: &MappedMember,
) -> Result<Vec<Vec<String>>, Refusal> {
    must_be_mappable(analysis, member)?;
    let (types, topology, ty) = (&analysis.types, &analysis.topology, substituted_type(analysis)?);
    let lack = |what: &str, known: Vec<&str>| {
        let lack = format!("`{}` has no {what}", excerpt(ty.name(), 120));
        let name = member.to_string();
        // A type that is not fully known may have any member.
        if ty.complete { Err(Refusal::unknown(&lack, &name, known.into_iter())) } else { Ok(()) }
    };
    let (any, mut targets) = (Schema::default(), Vec::<Vec<&str>>::new());
    match member {
        MappedMember::Property(name) => {
            let outer = ty.properties.get(name).map(|it| &it.schema);
            outer.map_or_else(|| lack("property", ty.properties.names().collect()), |_| Ok(()))?;
            let fitting = topology.inputs.iter();
            let fitting =
                fitting.filter(|it| may_map_value(types, outer.unwrap_or(&any), &it.schema));
            targets.extend(fitting.map(|it| vec![it.name().as_str()]));
        }
        MappedMember::Attribute(name) => {
            let outer = ty.attributes.get(name).or(ty.properties.get(name)).map(|it| &it.schema);
            outer.map_or_else(|| lack("attribute", ty.attributes.names().collect()), |_| Ok(()))?;
            let fitting = topology.outputs.iter();
            let fitting =
                fitting.filter(|it| may_map_value(types, &it.schema, outer.unwrap_or(&any)));
            targets.extend(fitting.map(|it| vec![it.name().as_str()]));
        }
        MappedMember::Capability(name) => {
            let outer = ty.capabilities.get(name);
            outer.map_or_else(
                || lack("capability", ty.capabilities.names().collect()),
                |_| Ok(()),
            )?;
            for node in &topology.nodes {
                let all = types[node.ty].capabilities.iter();
                let fitting =
                    all.filter(|it| outer.is_none_or(|own| types.may_derive(it.ty, own.ty)));
                targets.extend(fitting.map(|it| vec![node.name().as_str(), it.name.as_str()]));
            }
        }
        MappedMember::Requirement(name) => {
            let outer = ty.requirements.get(name);
            outer.map_or_else(
                || lack("requirement", ty.requirements.names().collect()),
                |_| Ok(()),
            )?;
            for (index, node) in topology.nodes.iter().enumerate() {
                let fitting = types[node.ty].requirements.iter().filter(|it| {
                    may_map_requirement(types, topology, outer.unwrap_or(it), (index, it))
                });
                targets.extend(fitting.map(|it| vec![node.name().as_str(), it.name.as_str()]));
                // In 2.0 the target may also take the place of a node that is to be selected.
                let wanted = outer.and_then(|it| it.node);
                let is_open = topology.dialect.binds_parameters()
                    && node.template.is_selected()
                    && wanted.is_none_or(|it| {
                        types.may_derive(it, node.ty) || types.may_derive(node.ty, it)
                    });
                targets.extend(is_open.then(|| vec![node.name().as_str()]));
            }
        }
        MappedMember::Operation { interface, name } => {
            if ty.interfaces.get(interface).is_none_or(|it| it.operations.get(name).is_none()) {
                let all = mappable_members(analysis).into_iter();
                let all = all.filter(|it| it.section() == member.section());
                let known: Vec<_> = all.map(|it| it.to_string()).collect();
                lack("operation", known.iter().map(String::as_str).collect())?;
            }
            targets.extend(topology.template.workflows.iter().map(|it| vec![it.name.as_str()]));
        }
    }
    Ok(targets.into_iter().map(|names| names.into_iter().map(Into::into).collect()).collect())
}

pub(super) fn substituted_type(analysis: &Analysis) -> Result<&Type, Refusal> {
    let mappings = analysis.topology.template.substitution_mappings.as_ref();
    match mappings.and_then(|it| it.node_type.as_ref()) {
        Some(name) => Ok(&analysis.types[named_type(&analysis.types, TypeKind::Node, Some(name))]),
        None => {
            Err(Refusal::new("the topology stands in for no node type").hint("choose that first"))
        }
    }
}

fn must_be_mappable(analysis: &Analysis, member: &MappedMember) -> Result<(), Refusal> {
    let (dialect, section) = (analysis.topology.dialect, member.section());
    if dialect.has_keyname(DefinitionKind::Substitution, section) {
        return Ok(());
    }
    let refusal = Refusal::new(format!("{} has no mappings of {section}", dialect.title));
    Err(match member {
        MappedMember::Property(_) => refusal.hint("each property goes to the input of its name"),
        _ => refusal,
    })
}
