//! The types that a new relationship may have, and the one that a user means by a name.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_check::Analysis;
use toscope_model::topology::is_containment;
use toscope_model::types::TypeId;

use crate::refusal::Refusal;
use crate::structure::dry_run::synthetic_name;
use crate::structure::type_names::writable_type_names;

/// Every blueprint has these, whether its imports are at hand or not.
const BASE: [&str; 3] = ["connected_to", "depends_on", "contained_in"];

#[derive(Clone)]
pub struct RelationshipType {
    /// As the file would write it.
    pub name: String,
    pub ty: TypeId,
    pub hosts: bool,
}

impl RelationshipType {
    fn named(analysis: &Analysis, name: &str) -> Self {
        let ty = lookup(analysis, name).unwrap_or(TypeId::UNKNOWN);
        Self { name: name.into(), ty, hosts: is_containment(&analysis.types, ty, Some(name)) }
    }

    pub fn contained_in(analysis: &Analysis) -> Self {
        Self::named(analysis, &base_name(analysis, "contained_in"))
    }

    /// The base types, then those that the blueprint uses, then the others that are loaded.
    pub fn all(analysis: &Analysis) -> Vec<Self> {
        let (topology, file) = (&analysis.topology, analysis.entry().id());
        let used =
            topology.relationships.iter().flat_map(|it| &topology.assignment(it).relationship);
        let used = used.filter(|it| {
            it.span().file == file
                && (lookup(analysis, it).is_some() || analysis.types.may_be_missing(file, it))
        });
        let mut names =
            IndexSet::<_, FxBuildHasher>::from_iter(BASE.map(|it| base_name(analysis, it)));
        names.extend(used.map(|it| it.as_str().to_owned()));
        names.extend(
            writable_type_names(analysis, TypeKind::Relationship).into_iter().map(|it| it.1),
        );
        names.iter().map(|name| Self::named(analysis, name)).collect()
    }

    /// `given` is its full name, or the last part of that.
    pub fn meant_by(analysis: &Analysis, given: &str) -> Result<Self, Refusal> {
        let all = Self::all(analysis);
        if let Some(exact) = all.iter().find(|it| it.name == given) {
            return Ok(exact.clone());
        }
        let alike: Vec<_> = all.iter().filter(|it| it.short_name() == given).collect();
        let may_be_imported =
            given.contains('.') && analysis.types.may_be_missing(analysis.entry().id(), given);
        match alike[..] {
            [first, ..] if alike.len() == 1 || BASE.contains(&given) => Ok(first.clone()),
            [] if may_be_imported || lookup(analysis, given).is_some() => {
                Ok(Self::named(analysis, given))
            }
            [] => {
                let known = all
                    .iter()
                    .map(|it| if given.contains('.') { &*it.name } else { it.short_name() });
                Err(Refusal::unknown("there is no relationship type", given, known))
            }
            _ => {
                let message =
                    format!("several relationship types end in `{}`", excerpt(given, 120));
                let names = list_names(alike.iter().map(|it| &*it.name), "or");
                Err(Refusal::new(message).hint(format!("write {names}")))
            }
        }
    }

    /// What a relationship of this type goes by.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

fn lookup(analysis: &Analysis, name: &str) -> Option<TypeId> {
    analysis.types.lookup(TypeKind::Relationship, &synthetic_name(analysis, name))
}

/// NativeEdge has the base types under its own name, and may have them under Cloudify's.
fn base_name(analysis: &Analysis, last: &str) -> String {
    let vendor = analysis.topology.dialect.name().split('_').next().unwrap_or_default();
    let [own, of_cloudify] = [vendor, "cloudify"].map(|it| format!("{it}.relationships.{last}"));
    let is_known = |name: &str| lookup(analysis, name).is_some();
    if !is_known(&own) && is_known(&of_cloudify) { of_cloudify } else { own }
}
