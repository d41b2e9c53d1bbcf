//! An artifact of 2.0 has no short form, so the type that its file implied is written out.

use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::detail::artifact_type_for;
use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;

pub(super) fn run(pass: &Pass, model: &Model) {
    let mut by_ending = rustc_hash::FxHashMap::default();
    for site in pass.sites_of(Kind::Artifact).filter(|it| it.siblings().is_empty()) {
        let file = site.node.get("file").unwrap_or(site.node);
        let Some(name) =
            file.text().filter(|_| file.is_string() && site.node.get("type").is_none())
        else {
            continue;
        };
        let ending = name.rsplit_once('.').map(|it| it.1);
        let ty = by_ending
            .entry(ending)
            .or_insert_with(|| artifact_type_for(model.context.analysis, name));
        let Some(ty) = ty.as_ref().map(|it| Pair::new("type", Form::text(it))) else { continue };
        match site.node.entries() {
            Some(_) => pass.add(site.node, None, vec![ty]),
            None => pass.wrap(file, Form::Map(vec![ty, Pair::new("file", Form::kept(file))])),
        }
    }
}
