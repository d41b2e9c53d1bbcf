//! Imports: their names, the ways of finding a file that are one tool's, and those that are missing.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use toscope_model::workspace::{ImportTarget, Unit, location};
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::Form;

use crate::upgrade::import_list::add_imports;
use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of};

pub(super) fn plain_forms(pass: &Pass, model: &Model) {
    // Before 1.2 each import has a name, which means nothing.
    for site in pass.sites_of(Kind::Import) {
        let is_name = |key| pass.keynames(site).history(key).is_none();
        if let Some(named) =
            site.node.only_entry().filter(|it| is_name(key_of(it)) && !it.value.is_null())
        {
            pass.replace(site.node, Form::kept(&named.value));
        }
    }
    for (import, target) in model.unit.imports() {
        let (Some(name), ImportTarget::Unit(index)) = (&import.file, target) else { continue };
        let unit = &model.types.graph().units[index];
        let namespace = unit.document.root.as_ref().and_then(|it| it.get("namespace")?.text());
        let is_by_namespace = pass.target.has_namespaces() && namespace == Some(name.as_str());
        let is_by_archive = name.contains(':')
            && !location::is_url(name)
            && !unit.source.path().ends_with(name.as_str());
        // Yorc's own files stand in angle brackets.
        if (is_by_namespace || is_by_archive || name.starts_with('<'))
            && !unit.is_from_profile()
            && import.repository.is_none()
        {
            pass.respell(name.node(), &address(model, unit));
        }
    }
}

/// A file of 2.0 sees only what it imports, where one of 1.x sees all that is loaded.
pub(super) fn missing(pass: &Pass, model: &Model) {
    let (graph, visible) = (model.types.graph(), model.types.visible_units(pass.file.span(0..0)));
    let visible: FxHashSet<_> = visible.iter().map(|it| it.1.source.id()).collect();
    let homes = model.type_uses().into_iter().filter(|it| !model.is_normative(it.1));
    let homes =
        homes.filter_map(|(_, ty)| Some(model.types[ty].definition.as_ref()?.name.span().file));
    let homes: IndexSet<_> = homes.filter(|it| !visible.contains(it)).collect();
    let addresses = homes.iter().filter_map(|it| graph.unit(*it)).map(|it| address(model, it));
    // One that was added and does not lead to its file is an error in the end.
    let is_new =
        |it: &String| !model.unit.imports().any(|(import, _)| import.file.as_deref() == Some(it));
    add_imports(pass, addresses.filter(is_new).map(Form::Text).collect());
}

/// How the file of `model` imports `unit`.
fn address(model: &Model, unit: &Unit) -> String {
    let path = location::normalize(unit.source.path());
    if unit.is_from_profile() {
        return location::file_name(&path).into();
    } else if location::is_url(&path) {
        return path;
    }
    // A library is found where it was before, wherever the project is moved.
    let mut import_paths =
        model.context.import_paths.iter().filter(|it| location::is_inside(&path, it));
    let own = location::folder_of(&location::normalize(model.unit.source.path()));
    let folder = import_paths.next().filter(|_| !(model.context.is_own)(unit.source.id()));
    location::encode(&location::relative(folder.unwrap_or(&own), &path))
}
