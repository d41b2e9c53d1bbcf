//! The files that are missing or cannot be read, and the names that each of them might define.

use toscope_base::source::{FileId, Span};
use toscope_yaml::Name;

use crate::workspace::{ImportTarget, Unit};

pub struct Gaps {
    /// Some file has an error that hides its types, and so might define any name.
    pub has_unreadable_file: bool,
    /// Of each import that leads to no file: where it names the file, and its prefix.
    imports: Vec<(Span, Option<Name>)>,
}

impl Gaps {
    pub(super) fn of<'u>(units: impl IntoIterator<Item = &'u Unit> + Clone) -> Self {
        let imports = units.clone().into_iter().flat_map(|unit| {
            let missing = unit.imports().filter(|(_, target)| *target == ImportTarget::Missing);
            missing.map(|(import, _)| {
                let span = import.file.as_ref().map_or(unit.source.span(0..0), Name::span);
                (span, import.prefix.clone())
            })
        });
        Self {
            has_unreadable_file: units.into_iter().any(Unit::hides_types),
            imports: imports.collect(),
        }
    }

    pub(super) fn followed_by(mut self, later: &Gaps) -> Self {
        self.has_unreadable_file |= later.has_unreadable_file;
        self.imports.extend_from_slice(&later.imports);
        self
    }

    /// The imports that might bring `name`, of those in the files that `is_visible` takes.
    /// Where its prefix is that of an import, those without a prefix are not meant.
    pub fn imports_behind(&self, name: &str, is_visible: impl Fn(FileId) -> bool) -> Vec<Span> {
        let find = |fits: &dyn Fn(Option<&str>) -> bool| -> Vec<_> {
            let all = self.imports.iter().filter(|(_, prefix)| fits(prefix.as_deref()));
            all.map(|(span, _)| *span).filter(|span| is_visible(span.file)).collect()
        };
        let prefixed = find(&|prefix| {
            prefix.is_some_and(|prefix| {
                name.split(':').any(|part| part == prefix) || without_prefix(name, prefix).is_some()
            })
        });
        // Cloudify's own names take no namespace.
        let is_global = name.starts_with("cloudify.");
        if prefixed.is_empty() { find(&|prefix| prefix.is_none() || is_global) } else { prefixed }
    }
}

/// OpenStack's parser joins prefix and name with a dot, and Cloudify with two dashes.
pub(super) fn without_prefix<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let rest = name.strip_prefix(prefix)?;
    rest.strip_prefix([':', '.']).or(rest.strip_prefix("--"))
}
