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
    /// The calls and the defaults of types that give a name, which no rename can follow.
    pub(super) indirect_uses: Vec<(SymbolId, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub(super) usize);

pub struct Definition {
    pub kind: ItemKind,
    pub name: Name,
    /// The workflow of a step or of a workflow's own input, or the aspect of a delta.
    pub owner: Option<Name>,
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
}

impl Definition {
    fn owner_kind(&self) -> ItemKind {
        if self.kind == ItemKind::Delta { ItemKind::Aspect } else { ItemKind::Workflow }
    }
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

    pub fn defined_in(&self, file: FileId) -> impl Iterator<Item = SymbolId> {
        let all = self.definitions.iter().enumerate();
        all.filter(move |(_, it)| it.name.span().file == file).map(|(index, _)| SymbolId(index))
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
        self.peers(types, path).find(|&id| Some(self.definition(id).name.as_str()) == path.name())
    }

    /// All of the kind of `path` that are defined where it is looked for, the nearest first.
    pub fn peers(&self, types: &Types, path: &ItemPath) -> impl Iterator<Item = SymbolId> + Clone {
        let graph = types.graph();
        let is_peer = move |definition: &Definition| {
            let file = graph.source(definition.name.span().file).map(|file| file.path());
            let is_in_file = match (path.file(), definition.kind) {
                (Some(wanted), _) => file == Some(wanted),
                (None, ItemKind::Type(_)) => true,
                (None, _) => file == Some(graph.entry().source.path()),
            };
            let is_in_scope = match (path.segments(), &definition.owner) {
                ([_], None) => true,
                ([outer, _], Some(own)) => outer.as_named() == Some((definition.owner_kind(), own)),
                _ => false,
            };
            path.kind() == Some(definition.kind) && is_in_scope && is_in_file
        };
        (0..self.definitions.len()).map(SymbolId).filter(move |&id| is_peer(self.definition(id)))
    }

    /// The path under which [`find`](Self::find) finds it again.
    pub fn path(&self, types: &Types, id: SymbolId) -> ItemPath {
        let definition @ Definition { kind, name, owner, .. } = self.definition(id);
        let path = match owner {
            Some(owner) => ItemPath::named(definition.owner_kind(), owner).member(*kind, name),
            None => ItemPath::named(*kind, name),
        };
        match types.graph().source(name.span().file) {
            Some(file) => path.in_file(file.path()),
            None => path,
        }
    }
}
