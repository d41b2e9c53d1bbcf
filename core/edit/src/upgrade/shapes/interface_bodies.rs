//! An interface type of 2.0 neither implements an operation nor maps its outputs. Both go to the
//! types that have the interface: they are copied first, and taken out in a later pass.

use toscope_base::TypeKind;
use toscope_model::types::TypeId;
use toscope_syntax::grammar::OperationDefinition;
use toscope_yaml::Node;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;

pub(super) fn run(pass: &Pass, model: &Model) {
    let mut users = None;
    for (id, definition) in model.own_types() {
        for operation in definition.interface.iter().flat_map(|it| &it.operations) {
            let Some(body) = pass.site_of(&operation.name).map(|it| it.node) else { continue };
            let outputs = body
                .get("outputs")
                .filter(|_| operation.outputs.iter().all(|it| it.value.items().is_some()));
            let implementation =
                body.get("implementation").or(Some(body).filter(|it| it.is_string()));
            let parts = [("implementation", implementation), ("outputs", outputs)];
            for (keyname, part) in parts.into_iter().filter_map(|(key, it)| Some((key, it?))) {
                let users = users.get_or_insert_with(|| interfaces_by_type(pass, model));
                // The path of a script starts at its file.
                let Some(Some(users)) = users.get(&id) else { continue };
                let lacking =
                    users.iter().filter(|it| !ensure(pass, it, operation, (keyname, part)));
                match (lacking.count(), body.is_string()) {
                    (0, true) => pass.wrap(body, Form::Map(Vec::new())),
                    (0, false) => pass.remove_key(body, keyname),
                    _ => {}
                }
            }
        }
    }
}

/// The interfaces that name each type; `None` if one is in another file, or a type derives from it.
fn interfaces_by_type<'a>(
    pass: &Pass<'a>,
    model: &Model,
) -> rustc_hash::FxHashMap<TypeId, Option<Vec<&'a Node>>> {
    let (types, mut all) = (model.types, rustc_hash::FxHashMap::<_, Option<Vec<_>>>::default());
    for (id, definition) in types.defined() {
        if let Some(parent) = types[id].parent.filter(|_| definition.kind == TypeKind::Interface) {
            all.insert(parent, None);
        }
        for interface in &definition.interfaces {
            let Some(ty) =
                interface.type_name.as_ref().and_then(|it| types.lookup(TypeKind::Interface, it))
            else {
                continue;
            };
            match (all.entry(ty).or_insert(Some(Vec::new())), pass.site_of(&interface.name)) {
                (Some(users), Some(site)) => users.push(site.node),
                (users, _) => *users = None,
            }
        }
    }
    all
}

/// Gives whether `interface` has such a part already, and adds it if not.
fn ensure(
    pass: &Pass,
    interface: &Node,
    operation: &OperationDefinition,
    (keyname, part): (&str, &Node),
) -> bool {
    let section = if operation.notification { "notifications" } else { "operations" };
    let (path, mut map) = ([section, operation.name.as_str(), keyname], interface);
    for (depth, key) in path.iter().enumerate() {
        match map.get(key) {
            Some(inner) => map = inner,
            None if map.is_string() && keyname == "implementation" => return true,
            None if map.is_string() => {
                pass.wrap(map, Form::entry("implementation", Form::kept(map)));
                return false;
            }
            // Its operations are about to be nested.
            None if depth == 0 && map.get(&operation.name).is_some() => return false,
            None => {
                let value = path[depth + 1..]
                    .iter()
                    .rfold(Form::copy_of(part), |it, key| Form::entry(key, it));
                pass.add(map, None, vec![Pair::new(key, value)]);
                return false;
            }
        }
    }
    true
}
