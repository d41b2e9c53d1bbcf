//! The names under which some files define types.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_syntax::grammar::ServiceTemplate;

#[derive(Default)]
pub(super) struct TypeNames([FxHashSet<Box<str>>; 8]);

impl TypeNames {
    pub fn of<'t>(templates: impl IntoIterator<Item = &'t ServiceTemplate>) -> Self {
        let mut names = Self::default();
        templates.into_iter().for_each(|template| names.add(template));
        names
    }

    pub fn add(&mut self, template: &ServiceTemplate) {
        for ty in &template.types {
            let names = ty.other_names().chain([ty.name.as_str()]);
            self.0[ty.kind as usize].extend(names.map(Into::into));
        }
    }

    pub fn has(&self, kind: TypeKind, name: &str) -> bool {
        self.0[kind as usize].contains(name)
    }
}
