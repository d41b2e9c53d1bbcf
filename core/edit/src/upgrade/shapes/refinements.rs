//! Makes a derived type narrow what it inherits, where there is just one way to do that.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_model::types::TypeId;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::{Context, Model};
use crate::upgrade::pass::Pass;

const NODE: &str = "tosca.capabilities.Node";

/// A property that restates an ancestor of its inherited type, such as `integer` for a `PortDef`.
pub(super) fn properties(pass: &Pass, model: &Model) {
    let types = model.types;
    for (id, definition) in model.own_types() {
        for property in &definition.properties {
            let Some(written) = &property.schema.type_name else { continue };
            // The target may be stricter than the file's own normative types.
            let of_target = || {
                let new = model.normative_base(id)?.properties.get(&property.name)?;
                types.built_in(TypeKind::Data, model.context.profile.type_of(new)?.name())
            };
            let of_parent =
                model.parent(id).and_then(|it| it.properties.get(&property.name)?.schema.ty);
            let own = types.lookup(TypeKind::Data, written).filter(|it| *it != TypeId::UNKNOWN);
            let is_narrower =
                |it: &TypeId| own.is_some_and(|own| own != *it && types.derives(*it, own));
            if let Some(old) =
                of_parent.filter(is_narrower).or_else(|| of_target().filter(is_narrower))
            {
                pass.respell(written.node(), types[old].name());
                let problem = format!(
                    "`{}` now has the type that it inherits, since {} lets no type widen that",
                    property.name, pass.target.title
                );
                pass.note(written.span(), problem, "check that its values fit that type");
            }
        }
    }
}

/// The capability types with no parent of their own that a kind of `DependsOn` ends at. That may
/// end only at a `Node`, which has no members, so they can derive from it and stay what they are.
pub(super) fn dependency_targets(context: &Context) -> FxHashSet<TypeId> {
    let types = &context.analysis.types;
    let root = types.built_in(TypeKind::Capability, "tosca.capabilities.Root");
    let depends_on = types.built_in(TypeKind::Relationship, "tosca.relationships.DependsOn");
    let mut tops = FxHashSet::default();
    let Some(node) = types.built_in(TypeKind::Capability, NODE) else { return tops };
    for (id, definition) in types.defined().filter(|it| it.1.valid_types.is_some()) {
        let is_dependency = definition.kind == TypeKind::Relationship
            && types
                .ancestors(id)
                .find(|it| types[*it].built_in)
                .is_some_and(|it| Some(it) == depends_on);
        let own = types[id].valid_types.as_deref().filter(|_| is_dependency);
        for &target in own.unwrap_or_default() {
            let is_unrelated = types[target].complete
                && types[target].kind() == TypeKind::Capability
                && !types.derives(target, node);
            let top = types.ancestors(target).take_while(|it| Some(*it) != root).last();
            tops.extend(top.filter(|_| is_unrelated));
        }
    }
    tops
}

pub(super) fn capabilities(pass: &Pass, model: &Model, targets: &FxHashSet<TypeId>) {
    for (_, definition) in model.own_types().filter(|it| targets.contains(&it.0)) {
        match &definition.derived_from {
            Some(root) => pass.respell(root.node(), NODE),
            None if definition.body.get("derived_from").is_some() => {}
            None => {
                pass.insert(&definition.body, None, Pair::new("derived_from", Form::text(NODE)))
            }
        }
    }
}
