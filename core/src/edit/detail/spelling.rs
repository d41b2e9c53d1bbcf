//! The names by which the entry file can call on types.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Finder;
use crate::grammar::TypeKind;
use crate::types::{TypeId, short_name};
use crate::yaml::{Name, Node};

/// Each type of this kind that is in scope, once. A built-in one goes by its full name, unless the
/// file's nodes go by short ones.
pub(crate) fn type_names(finder: Finder, kind: TypeKind) -> Vec<(String, TypeId)> {
    let Finder { types, topology } = finder;
    let place = types.graph().entry().source.span(0..0);
    let name = |text: &str| Name::of(&Node::string(place, text));
    let mut built_in = topology.nodes.iter().filter(|node| types[node.ty].built_in);
    let is_short = |written: &str| !written.contains(['.', ':']);
    let likes_short = built_in.next().and_then(|it| it.template.type_name.as_deref());
    let likes_short = likes_short.is_some_and(is_short);
    let mut best = IndexMap::<TypeId, String, FxBuildHasher>::default();
    for text in name("type").map(|it| types.visible_names(kind, &it)).unwrap_or_default() {
        let Some(ty) = name(&text).and_then(|it| types.lookup(kind, &it)) else { continue };
        let full = types[ty].name();
        let usual = if likes_short && types[ty].built_in { short_name(full) } else { full };
        let rank = |text: &str| (text != usual, text != full, text.len());
        if best.get(&ty).is_none_or(|other| rank(&text) < rank(other)) {
            best.insert(ty, text);
        }
    }
    best.into_iter().map(|(ty, text)| (text, ty)).collect()
}

/// The artifact type that claims the extension of `file`, or else that of any file.
pub(crate) fn artifact_type_for(finder: Finder, file: &str) -> Option<String> {
    let extension = file.rsplit_once('.').map(|(_, extension)| extension);
    let claims = |ty: TypeId| {
        let listed = finder.types[ty].definition.as_ref()?.body.get("file_ext")?.items()?;
        Some(listed.iter().any(|it| it.text() == extension))
    };
    let all = type_names(finder, TypeKind::Artifact);
    let called =
        |name: &str| all.iter().find(|(_, ty)| short_name(finder.types[*ty].name()) == name);
    let claimed = all.iter().find(|(_, ty)| claims(*ty) == Some(true));
    claimed.or_else(|| called("File")).or_else(|| called("Root")).map(|(name, _)| name.clone())
}
