//! How well a topology suits a node as its substitute, whether or not the node has a directive.

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Mapping, SubstitutionMappings};
use toscope_yaml::Node;

use super::facts::{Facts, Purpose};
use super::filter::FilterFailure;
use super::nfv::{DESCRIPTOR_ID, FLAVOUR_ID};
use super::substitution::SubstitutionMismatch;
use super::{Entity, Topology, full_type_name, named_type};
use crate::types::{TypeId, Types};
use crate::value::EvalBudget;
use crate::workspace::Unit;
use crate::workspace::nfv::is_generic_type;

/// What a topology with substitution mappings stands in for.
pub struct Offer {
    ty: TypeId,
    /// The full name of that type, and then those of its ancestors.
    pub type_names: Vec<String>,
    pub flavour: Option<String>,
    descriptor: Option<String>,
}

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suitability {
    /// It asks something of the node, and the node has it.
    Selected,
    /// It asks nothing, or what only a deployment can tell.
    Open,
    /// It lacks a mapping that the node needs, or its descriptor's id is not the node's.
    Flawed,
    /// It is a flavour of the node's descriptor, but the node names another.
    OtherFlavour,
}

impl Offer {
    /// What all flavours of one descriptor share: the name of its type, and its id. `None` if that
    /// does not tell it from other descriptors.
    pub fn descriptor(&self) -> Option<(&str, Option<&str>)> {
        let (name, id) = (self.type_names.first()?, self.descriptor.as_deref());
        (id.is_some() || !is_generic_type(name)).then_some((name, id))
    }
}

impl Topology {
    pub fn offer(&self, types: &Types) -> Option<Offer> {
        let mappings = self.template.substitution_mappings.as_ref()?;
        let ty = named_type(types, TypeKind::Node, mappings.node_type.as_ref());
        let ancestors = types.ancestors(ty).skip(1).filter(|&it| it != TypeId::UNKNOWN);
        let names = [self.offered_type_name(types)?].into_iter();
        let of_type = || types[ty].properties.get(DESCRIPTOR_ID)?.preset.as_ref()?.text();
        Some(Offer {
            ty,
            type_names: names.chain(ancestors.map(|it| types[it].name())).map(Into::into).collect(),
            flavour: self.flavour_id(types),
            descriptor: self.own_id(types, DESCRIPTOR_ID).or_else(|| of_type().map(Into::into)),
        })
    }

    pub(super) fn offered_type_name<'a>(&'a self, types: &'a Types) -> Option<&'a str> {
        let name = self.template.substitution_mappings.as_ref()?.node_type.as_ref()?;
        Some(full_type_name(types, types.resolve(TypeKind::Node, name), Some(name)))
    }

    /// Whether `node` may have a substitute. `own` is this topology's offer.
    pub fn is_substitutable(
        &self,
        types: &Types,
        budget: &EvalBudget,
        node: usize,
        own: Option<&Offer>,
    ) -> bool {
        let it = &self.nodes[node];
        // A flavour has a node of the type that it maps, which is the VNF itself and no part of it.
        let is_itself = |own: &Offer| {
            let descriptor = self.id_of(types, budget, node, DESCRIPTOR_ID);
            let is_another = descriptor.is_some() && descriptor != own.descriptor;
            let name = it.type_name(types);
            own.type_names[0] == name && !(is_generic_type(name) && is_another)
        };
        // One template for `Compute` is not meant for every machine of a package.
        let is_normative = types[it.ty].built_in && !is_generic_type(it.type_name(types));
        it.template.is_substituted() || !(is_normative || own.is_some_and(is_itself))
    }

    /// `None` if `other`, the topology of `unit`, cannot stand in for `node`.
    pub fn suitability(
        &self,
        types: &Types,
        budget: &EvalBudget,
        node: usize,
        (unit, other, offer): (&Unit, &Topology, &Offer),
    ) -> Option<Suitability> {
        let mappings = other.template.substitution_mappings.as_ref()?;
        let (it, name) = (&self.nodes[node], self.nodes[node].type_name(types));
        let is_related =
            types.derives(offer.ty, it.ty) || [offer.ty, it.ty] == [TypeId::UNKNOWN; 2];
        let is_exact = offer.type_names[0] == name;
        let agrees = |property, offered: &Option<String>| {
            let offered = offered.as_ref()?;
            Some(self.id_of(types, budget, node, property)? == *offered)
        };
        let descriptor = agrees(DESCRIPTOR_ID, &offer.descriptor);
        let is_bound_to_id = is_generic_type(name) || other.demanded_id(DESCRIPTOR_ID).is_some();
        if !is_related || is_bound_to_id && descriptor == Some(false) {
            return None;
        }
        let verdict =
            it.template.is_substituted().then(|| self.verdict_on(types, budget, node, unit));
        let verdict = verdict.flatten();
        if !is_exact && descriptor != Some(true) && !matches!(verdict, Some(Ok(()))) {
            return None;
        }
        let flavour = agrees(FLAVOUR_ID, &offer.flavour);
        if flavour == Some(false) {
            return Some(Suitability::OtherFlavour);
        }
        let asked = self.meets_demands(types, budget, node, (other, mappings, offer))?;
        let lacks_mapping = matches!(
            verdict,
            Some(Err(SubstitutionMismatch::Unmapped(..) | SubstitutionMismatch::UnmappedInput(_)))
        );
        Some(match flavour {
            _ if lacks_mapping || descriptor == Some(false) => Suitability::Flawed,
            Some(true) => Suitability::Selected,
            _ if offer.flavour.is_some() => Suitability::Open,
            _ => asked,
        })
    }

    /// By the filter and the constants of `mappings`.
    fn meets_demands(
        &self,
        types: &Types,
        budget: &EvalBudget,
        node: usize,
        (other, mappings, offer): (&Topology, &SubstitutionMappings, &Offer),
    ) -> Option<Suitability> {
        let (mut is_asked, mut is_open) = (mappings.filter.is_some(), false);
        let (facts, this) = (
            Facts { types, budget, topology: self, purpose: Purpose::Substitution },
            Entity::Node(node),
        );
        match mappings.filter.as_ref().map(|filter| facts.passes(filter, node, this, this)) {
            None | Some(Ok(())) => {}
            Some(Err(FilterFailure::Undecided)) => is_open = true,
            // A VNF's flavour is often left to whoever deploys it.
            Some(Err(FilterFailure::Unset(_) | FilterFailure::NeverTrue(_)))
                if offer.flavour.is_some() => {}
            Some(Err(_)) => return None,
        }
        // The other constants of a flavour describe it, and choose nothing.
        for mapping in mappings.properties.iter().filter(|_| offer.flavour.is_none()) {
            let Some(constant) = other.constant_of(mapping) else { continue };
            let value = self.public_value(types, budget, node, None, &mapping.name);
            match value.and_then(|it| it.datum?.scalar_text()) {
                Some(value) if Some(&*value) == constant.text() => is_asked = true,
                Some(_) => return None,
                None => is_open = true,
            }
        }
        Some(if is_asked && !is_open { Suitability::Selected } else { Suitability::Open })
    }

    /// The scalar that a property's mapping gives, unless that is the name of an input (3.8.8.3).
    pub(super) fn constant_of<'a>(&self, mapping: &'a Mapping) -> Option<&'a Node> {
        let value = mapping.value.as_ref().filter(|it| !it.is_null())?;
        let is_input = self.inputs.get(value.text()?).is_some();
        (mapping.is_constant || !is_input).then_some(value)
    }
}
