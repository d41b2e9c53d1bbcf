//! Infers the type of an artifact from the name of its file.

use toscope_base::TypeKind;
use toscope_check::Analysis;
use toscope_model::types::{TypeId, short_name};

use crate::structure::writable_type_names;

/// The artifact type that claims the extension of `file`, or else that of any file.
pub fn artifact_type_for(analysis: &Analysis, file: &str) -> Option<String> {
    let (types, extension) = (&analysis.types, file.rsplit_once('.').map(|(_, it)| it));
    let claims = |ty: TypeId| {
        let listed = types[ty].definition.as_ref()?.body.get("file_ext")?.items()?;
        Some(listed.iter().any(|it| it.text() == extension))
    };
    let all = writable_type_names(analysis, TypeKind::Artifact);
    let called = |name: &str| all.iter().find(|(ty, _)| short_name(types[*ty].name()) == name);
    let claimed = all.iter().find(|(ty, _)| claims(*ty) == Some(true));
    claimed.or_else(|| called("File")).or_else(|| called("Root")).map(|(_, name)| name.clone())
}
