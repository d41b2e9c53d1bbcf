//! The definitions and the occurrences that were found, and the searches in them.

use std::ops::Range;

use toscope_base::source::{FileId, Span};
use toscope_base::{ItemKind, ItemPath};
use toscope_model::types::{TypeId, Types};
use toscope_yaml::Name;

/// All definitions and occurrences in the files of one analysis. A name that leads nowhere is
/// not among them.
pub struct Symbols {
    pub(super) definitions: Vec<Definition>,
    /// Text that aliases bring to several places is here once for each of those.
    pub(super) occurrences: Vec<Occurrence>,
    /// The places that may depend on a name, and that no rename can follow: a call or a default
    /// that gives it, or a path that cannot be followed.
    pub(super) indirect_uses: Vec<(SymbolId, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub(super) usize);

pub struct Definition {
    pub kind: ItemKind,
    pub name: Name,
    /// What it is defined in, unless that is a file or its topology. The path names no file.
    pub owner: Option<ItemPath>,
    /// Of a type. Copies of one type in several files are one symbol, and this is the first.
    pub ty: Option<TypeId>,
}

pub struct Occurrence {
    pub symbol: SymbolId,
    /// The scalar that has the name in it, or an alias of that scalar.
    pub name: Name,
    /// Which bytes of its text are the name: a type may have a prefix, or an operation after it.
    pub part: Range<usize>,
    pub usage: Usage,
}

/// What a name is to the place where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Definition,
    /// The node of a requirement assignment.
    Target,
    /// The relationship template of a requirement assignment.
    Relationship,
    Copy,
    /// Of a group.
    Member,
    PolicyTarget,
    /// In a plain property of a policy or a group that lists nodes.
    Listed,
    /// Any use of an aspect, a level or a delta.
    Scaling,
    /// The node of a trigger's target filter.
    Trigger,
    /// Of a step or a precondition.
    StepTarget,
    /// Under `on_success` or `on_failure`.
    NextStep,
    /// An inlined workflow, or an input that is passed to it.
    Inline,
    /// In the substitution mappings.
    Mapping,
    /// In the path of the attribute that an output is stored in.
    Output,
    /// Of a function.
    Argument,
    /// In a vendor's own way, such as the `name` that ONAP gives a policy beside its key.
    Repeat,
    /// Any use of a type.
    Type,
    /// Of an operation, its input or an artifact in a template, in the place of the type's.
    Override,
    /// Any other use of a member.
    OfMember,
}

impl Symbols {
    pub fn definition(&self, id: SymbolId) -> &Definition {
        &self.definitions[id.0]
    }

    pub fn occurrences(&self) -> &[Occurrence] {
        &self.occurrences
    }

    /// Its definition among them.
    pub fn uses(&self, id: SymbolId) -> impl Iterator<Item = &Occurrence> + Clone {
        self.occurrences.iter().filter(move |it| it.symbol == id)
    }

    pub fn indirect_use(&self, id: SymbolId) -> Option<Span> {
        self.indirect_uses.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    /// With each refinement of a member.
    pub fn all(&self) -> impl Iterator<Item = SymbolId> + Clone + use<> {
        (0..self.definitions.len()).map(SymbolId)
    }

    /// The name that `offset` is in or touches. An anchored name counts wherever it stands.
    pub fn at(&self, file: FileId, offset: u32) -> Option<(&Occurrence, Span)> {
        let place = Span { file, start: offset, end: offset };
        let written = self.occurrences.iter().map(|it| (it, it.name.span()));
        let anchored = self.occurrences.iter().filter_map(|it| {
            let anchored = it.name.node().alias_target()?;
            Some((it, anchored.span()))
        });
        written.chain(anchored).find(|(_, span)| span.contains(place))
    }

    pub fn find(&self, types: &Types, path: &ItemPath) -> Option<SymbolId> {
        let mut peers = self.peers(types, path);
        let id = peers.find(|&id| Some(self.definition(id).name.as_str()) == path.name())?;
        // A refinement is the member that it refines.
        self.defined_at(self.definition(id).name.span(), path.kind()?).or(Some(id))
    }

    /// The symbol that the key at `place` defines.
    pub fn defined_at(&self, place: Span, kind: ItemKind) -> Option<SymbolId> {
        let is_value = |it| matches!(it, ItemKind::Property | ItemKind::Attribute);
        let definitions = self
            .occurrences
            .iter()
            .filter(|it| matches!(it.usage, Usage::Definition | Usage::Override));
        definitions.filter(|it| it.name.span() == place).map(|it| it.symbol).find(|&id| {
            let own = self.definition(id).kind;
            own == kind || is_value(own) && is_value(kind)
        })
    }

    /// All of the kind of `path` that are defined where it is looked for, the nearest first.
    pub fn peers(&self, types: &Types, path: &ItemPath) -> impl Iterator<Item = SymbolId> + Clone {
        let graph = types.graph();
        let is_peer = move |definition: &Definition| {
            let file = graph.source(definition.name.span().file).map(|file| file.path());
            let is_in_file = match (path.file(), path.top_level()) {
                (Some(wanted), _) => file == Some(wanted),
                (None, Some((ItemKind::Type(_), _))) => true,
                (None, _) => file == Some(graph.entry().source.path()),
            };
            let owner = definition.owner.as_ref().map_or(&[][..], ItemPath::segments);
            let is_in_scope = path.segments().split_last().is_some_and(|it| it.1 == owner);
            path.kind() == Some(definition.kind) && is_in_scope && is_in_file
        };
        self.all().filter(move |&id| is_peer(self.definition(id)))
    }

    /// The path under which [`find`](Self::find) finds it again.
    pub fn path(&self, types: &Types, id: SymbolId) -> ItemPath {
        let Definition { kind, name, owner, .. } = self.definition(id);
        let path = match owner {
            Some(owner) => owner.member(*kind, name),
            None => ItemPath::named(*kind, name),
        };
        match types.graph().source(name.span().file) {
            Some(file) => path.in_file(file.path()),
            None => path,
        }
    }
}
