//! A pair of terms with the way to them, and the paths that name them.

use toscope_base::ItemPath;
use toscope_base::diagnostic::without_credentials;

use super::change::{Place, Side};
use crate::model::canonical::{Role, Term};

#[derive(Clone, Copy)]
pub(super) struct Step<'s, 'a> {
    pub parent: Option<&'s Step<'s, 'a>>,
    pub old: Option<&'s Term<'a>>,
    pub new: Option<&'s Term<'a>>,
    /// The new one, or else the old one.
    pub term: &'s Term<'a>,
    /// The side that does not write it, and has it by default or by inheritance.
    pub implied: Option<Side>,
}

impl<'s, 'a> Step<'s, 'a> {
    pub fn of(
        parent: Option<&'s Step<'s, 'a>>,
        [old, new]: [Option<&'s Term<'a>>; 2],
    ) -> Option<Self> {
        Some(Self { parent, old, new, term: new.or(old)?, implied: None })
    }

    pub fn on(&self, side: Side) -> Option<&'s Term<'a>> {
        if side == Side::Old { self.old } else { self.new }
    }

    /// From itself outwards.
    pub fn ancestors(&self) -> impl Iterator<Item = &Step<'s, 'a>> {
        std::iter::successors(Some(self), |it| it.parent)
    }

    /// From the outermost inwards. What lies in a file starts within that.
    pub fn way(&self) -> Vec<&Step<'s, 'a>> {
        let is_own = |it: &&Step| it.term.role != Role::File || std::ptr::addr_eq(*it, self);
        let mut way: Vec<_> = self.ancestors().take_while(is_own).collect();
        way.reverse();
        way
    }

    /// The file that it lies in, unless that is an entry file which is compared alone.
    pub fn file(&self) -> Option<String> {
        let file = self.ancestors().find(|it| it.term.role == Role::File)?;
        (!file.term.key.is_empty()).then(|| without_credentials(&file.term.key).into())
    }
}

pub(super) fn path(way: &[&Step]) -> Vec<String> {
    let mut path = Vec::with_capacity(way.len());
    for Step { term, .. } in way {
        if term.role != Role::Element {
            path.push(without_credentials(&term.key).into());
        }
        if term.role == Role::Element || term.ordinal > 0 {
            path.push(term.ordinal.to_string());
        }
    }
    path
}

/// What a side does not write has the place of what it would stand in.
pub(super) fn place(way: &[&Step], side: Side) -> Option<Place> {
    let last = way.last()?.on(side)?;
    let (analysis, mut item) = (last.root.analysis, ItemPath::entry_file());
    let source = analysis.file(last.span.file)?;
    for (at, step) in way.iter().enumerate() {
        let (term, inner) = (step.on(side)?, way.get(at + 1).map(|it| it.term.role));
        item = match term.role {
            Role::Definition(kind) | Role::Item(kind) => item.member(kind, &term.key),
            Role::Relationship { .. } => item.requirement(&term.key).assignment(term.ordinal),
            Role::File => item,
            Role::Section if at == 0 && term.key == "topology" => item,
            Role::Section
                if matches!(
                    inner,
                    Some(
                        Role::Definition(_)
                            | Role::Item(_)
                            | Role::Relationship { .. }
                            | Role::File
                    )
                ) =>
            {
                item
            }
            Role::Section | Role::Keyname | Role::Path => item.keyname(&term.key),
            Role::Named(_) | Role::Entry => item.key(&without_credentials(&term.key)),
            Role::Element => item.index(term.ordinal as usize),
        };
    }
    if source.id() != analysis.entry().id() {
        item = item.in_file(&without_credentials(source.path()));
    }
    Some(Place::new(item, source, last.span))
}
