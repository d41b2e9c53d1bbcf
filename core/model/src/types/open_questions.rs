//! What imported files have looked for in vain, and an entry file might have.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::closest;
use toscope_syntax::grammar::{ServiceTemplate, TypeDefinition};

use super::short_name;

/// With more pairs of names than this, it is cheaper to take one of them for a typo.
const MAX_COMPARISONS: usize = 50_000;

/// What a rule may look for in all files, besides a type of some name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sought {
    Repository,
    ArtifactOfType,
    CapabilityOfType,
}

#[derive(Default)]
pub(super) struct OpenQuestions {
    /// By kind, the names that no type has as they are written. They may have a prefix.
    pub undefined: [FxHashSet<Box<str>>; 8],
    /// Those of them that lead to no type at all.
    pub unknown: [FxHashSet<Box<str>>; 8],
    pub sought: FxHashSet<Sought>,
}

impl OpenQuestions {
    /// Whether `entry` may hold an answer to one of them, if only as a suggestion.
    pub fn concern(&self, entry: &ServiceTemplate) -> bool {
        let may_have = |sought: &Sought| match sought {
            Sought::Repository => !entry.repositories.is_empty(),
            Sought::ArtifactOfType => entry.types.iter().any(|it| !it.artifacts.is_empty()),
            Sought::CapabilityOfType => entry.types.iter().any(|it| !it.capabilities.is_empty()),
        };
        let unknown: usize = self.unknown.iter().map(FxHashSet::len).sum();
        self.sought.iter().any(may_have)
            || unknown.saturating_mul(entry.types.len()) > MAX_COMPARISONS
            || entry.types.iter().any(|it| self.may_mean(it))
    }

    fn may_mean(&self, TypeDefinition { kind, name, .. }: &TypeDefinition) -> bool {
        let is_like = |unknown: &str| {
            short_name(unknown).eq_ignore_ascii_case(short_name(name))
                || closest(unknown, [name.as_str()]).is_some()
        };
        self.undefined[*kind as usize].contains(name.as_str())
            || self.unknown[*kind as usize].iter().any(|it| is_like(it))
    }

    pub fn note_type(&mut self, kind: TypeKind, name: &str, is_known: bool) {
        self.undefined[kind as usize].insert(name.into());
        self.unknown[kind as usize].extend((!is_known).then(|| name.into()));
    }
}
