//! The names of types: the target's for a normative one, and for any other the one that 2.0 finds.

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_model::types::TypeId;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::{Name, Node};

use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;
use crate::upgrade::profile::PROFILE_PREFIX;

/// Gives whether one of them has to be imported with the Simple Profile.
pub(super) fn run(pass: &Pass, model: &Model, needs_prefix: bool) -> bool {
    let (types, mut needs_profile) = (model.types, false);
    let mut prefixes = FxHashMap::<_, Vec<_>>::default();
    for (prefix, unit) in types.visible_units(pass.file.span(0..0)) {
        prefixes.entry(unit.source.id()).or_default().push(prefix);
    }
    for (name, ty) in model.type_uses() {
        let new = if !model.is_normative(ty) {
            let Some(own) = types[ty].definition.as_ref().map(|it| &it.name) else { continue };
            let prefixes = prefixes.get(&own.span().file).map_or(&[][..], Vec::as_slice);
            // OpenStack's parser has a dot after a prefix.
            let written = name.strip_suffix(own.as_str()).map(|it| it.replace('.', ":"));
            let prefix = prefixes
                .iter()
                .find(|it| Some(it.replace('.', ":")) == written)
                .or(prefixes.first());
            let own = own_name(model, ty).unwrap_or(own.as_str().into());
            format!("{}{own}", prefix.map_or("", String::as_str))
        } else if let Some(new) = model.successor(ty) {
            let is_imported = pass.target.has_namespaces() && new.definition.is_some();
            let is_meant = model
                .context
                .profile
                .named(new.kind(), name)
                .is_some_and(|it| std::ptr::eq(it, new));
            needs_profile |= is_imported;
            match new.name() {
                own if is_imported && needs_prefix => format!("{PROFILE_PREFIX}:{own}"),
                _ if is_meant => name.as_str().into(),
                own => own.into(),
            }
        } else {
            continue;
        };
        match own_name(model, ty) {
            Some(_) => pass.restating(|| pass.respell(name.node(), &new)),
            None => pass.respell(name.node(), &new),
        }
    }
    for (id, definition) in model.own_types() {
        own_name(model, id).inspect(|it| pass.respell(definition.name.node(), it));
    }
    if pass.target.has_namespaces() {
        valid_targets(pass, model);
    }
    needs_profile
}

/// A type that extends a normative one under that one's name needs another, where the target has
/// that name too.
fn own_name(model: &Model, id: TypeId) -> Option<String> {
    let (ty, parent) = (&model.types[id], model.parent(id)?);
    let is_taken =
        ty.name() == parent.name() && model.context.profile.named(ty.kind(), ty.name()).is_some();
    Some(format!("legacy.{}", ty.name().strip_prefix("tosca.").filter(|_| is_taken)?))
}

/// Many files list types of node where 1.x asks for types of capability. 2.0 has a keyname for that.
fn valid_targets(pass: &Pass, model: &Model) {
    let is_node = |name: &Name| {
        let is = |kind| model.types.lookup(kind, name).is_some();
        is(TypeKind::Node) && !is(TypeKind::Capability)
    };
    for (_, definition) in model.own_types() {
        let names = definition.valid_types.as_deref().unwrap_or_default();
        let entry = definition.body.entry("valid_target_types");
        if let Some(entry) = entry.filter(|_| !names.is_empty() && names.iter().all(is_node)) {
            pass.respell(&entry.key, "valid_target_node_types");
        }
    }
}

/// A workflow may call an operation by the type of its interface.
pub(super) fn called_operations(pass: &Pass, model: &Model) {
    let called = |node: &Node| {
        let (interface, operation) = node.text()?.rsplit_once('.')?;
        let interface = model.interface_name(&Name::of(&Node::string(node.span(), interface))?);
        Some(format!("{interface}.{operation}"))
    };
    for site in pass.sites_of(Kind::OperationCall) {
        let node = site.node.get("operation").unwrap_or(site.node);
        called(node).inspect(|it| pass.respell(node, it));
    }
}
