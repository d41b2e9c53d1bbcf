//! Gives each interface the name that it is inherited by, and a type where it is first defined.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_model::types::{Interface, Members, TypeId};
use toscope_syntax::grammar::{InterfaceDefinition, OperationDefinition};
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Name, Node};

use super::missing_types::add_types;
use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, written_entries};

pub(super) fn run(pass: &Pass, model: &Model) {
    let (types, none, mut new_types) = (model.types, Members::default(), Vec::new());
    for (id, definition) in model.own_types() {
        let parent = model.parent(id);
        let inherited = parent.map_or(&none, |it| &it.interfaces);
        for interface in without_base(pass, model, inherited, &definition.interfaces) {
            if parent.is_none_or(|it| it.complete) {
                new_types.extend(give_type(pass, model, &definition.name, interface));
            }
        }
        for interface in &definition.interfaces {
            new_types.extend(widen_type(pass, model, &definition.name, inherited, interface));
        }
        for requirement in &definition.requirements {
            let relationship =
                types[id].requirements.get(&requirement.name).and_then(|it| it.relationship);
            relationship.inspect(|it| {
                _ = without_base(pass, model, &types[*it].interfaces, &requirement.interfaces)
            });
        }
    }
    add_types(pass, TypeKind::Interface, new_types);
    for (ty, interfaces) in model.interface_assignments() {
        without_base(pass, model, &types[ty].interfaces, interfaces);
        for interface in interfaces.iter().filter(|_| pass.target.must_narrow()) {
            let written =
                interface.type_name.as_ref().and_then(|it| types.lookup(TypeKind::Interface, it));
            let inherited = types[ty].interfaces.get(&interface.name).map(|it| it.ty);
            if let Some(site) =
                pass.site_of(&interface.name).filter(|_| written.is_some() && written == inherited)
            {
                pass.remove_key(site.node, "type");
            }
        }
    }
}

/// Renames those of `own` that go by their type, and gives those that are new and have none.
fn without_base<'d>(
    pass: &Pass,
    model: &Model,
    inherited: &Members<Interface>,
    own: &'d [Arc<InterfaceDefinition>],
) -> Vec<&'d InterfaceDefinition> {
    let mut new = Vec::new();
    for interface in own.iter().filter(|it| !it.anonymous) {
        match model.types.find_interface(inherited, &interface.name) {
            Some(base) if own.iter().all(|it| it.name != base.name) => {
                pass.respell(interface.name.node(), &base.name)
            }
            None if interface.type_name.is_none() => new.push(&**interface),
            _ => {}
        }
    }
    new
}

/// Gives the definition of the type, if there was none.
fn give_type(
    pass: &Pass,
    model: &Model,
    owner: &str,
    interface: &InterfaceDefinition,
) -> Option<Pair> {
    let site = pass.site_of(&interface.name)?;
    let is_type = model
        .types
        .lookup(TypeKind::Interface, &interface.name)
        .is_some_and(|it| it != TypeId::UNKNOWN);
    let name = if is_type {
        interface.name.as_str().into()
    } else {
        format!("{owner}.{}", interface.name.as_str())
    };
    let as_name = Name::of(&Node::string(interface.name.span(), &name))?;
    let is_defined = model.types.lookup(TypeKind::Interface, &as_name).is_some();
    if is_defined {
        set_type(pass, site.node, name);
        return None;
    }
    let operations =
        interface.operations.iter().map(|it| Pair::new(&it.name, Form::Map(Vec::new())));
    Some(Pair::new(&name, Form::entry("operations", Form::Map(operations.collect()))))
}

/// A type may add operations to an interface only through a derived interface type.
/// Gives the definition of that, if there was none.
fn widen_type(
    pass: &Pass,
    model: &Model,
    owner: &str,
    inherited: &Members<Interface>,
    interface: &InterfaceDefinition,
) -> Option<Pair> {
    let (types, base) = (model.types, inherited.get(&interface.name));
    let site = pass.site_of(&interface.name).filter(|_| pass.target.must_narrow())?;
    let written = interface.type_name.as_ref().and_then(|it| types.lookup(TypeKind::Interface, it));
    if let Some(base) = base.filter(|it| it.ty != TypeId::UNKNOWN) {
        let is_pending = |it: &Arc<OperationDefinition>| {
            !it.notification
                && !has_operation(model, base.ty, &it.name)
                && (model.context.is_own)(it.name.span().file)
        };
        // An ancestor gets its derived type first, and one that is restated would widen that.
        let mut operations = base.operations.iter().filter_map(|it| it.definition.as_ref());
        if operations.any(is_pending) {
            return None;
        } else if written.is_some_and(|it| it != base.ty && types.derives(base.ty, it)) {
            pass.remove_key(site.node, "type");
            return None;
        }
    }
    let ty = if interface.type_name.is_some() { written? } else { base?.ty };
    let parent = Some(&types[ty]).filter(|it| it.complete && ty != TypeId::UNKNOWN)?;
    let is_new = |it: &&Arc<OperationDefinition>| {
        let inherited = base.and_then(|base| base.operations.get(&it.name)?.definition.as_ref());
        let is_inherited = inherited.is_some_and(|it| !is_built_in(model, it));
        !it.notification && !is_inherited && !has_operation(model, ty, &it.name)
    };
    let added: Vec<_> = interface
        .operations
        .iter()
        .filter(is_new)
        .map(|it| Pair::new(&it.name, Form::Map(Vec::new())))
        .collect();
    let name = format!("{owner}.{}", interface.name.as_str());
    if added.is_empty() || parent.name() == name {
        return None;
    } else if model
        .types
        .lookup(TypeKind::Interface, &Name::of(&Node::string(interface.name.span(), &name))?)
        .is_some()
    {
        set_type(pass, site.node, name);
        return None;
    }
    let body = vec![
        Pair::new("derived_from", Form::text(parent.name())),
        Pair::new("operations", Form::Map(added)),
    ];
    Some(Pair::new(&name, Form::Map(body)))
}

/// Whether the interface type `ty` will have it in the target.
fn has_operation(model: &Model, ty: TypeId, name: &str) -> bool {
    model.types[ty].operations.get(name).is_some_and(|operation| {
        let is_normative = operation.definition.as_ref().is_some_and(|it| is_built_in(model, it));
        !is_normative || model.normative_base(ty).is_none_or(|it| it.operations.get(name).is_some())
    })
}

fn is_built_in(model: &Model, operation: &OperationDefinition) -> bool {
    model.types.graph().unit(operation.name.span().file).is_some_and(|it| it.is_built_in())
}

fn set_type(pass: &Pass, interface: &Node, name: String) {
    if let Some(old) = interface.get("type").filter(|it| it.is_string()) {
        return pass.respell(old, &name);
    }
    let pairs = [vec![Pair::new("type", Form::Text(name))], Pair::kept(written_entries(interface))];
    pass.replace(interface, Form::Map(pairs.concat()));
}
