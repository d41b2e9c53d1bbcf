//! Makes cells of the values of a flavour: what each shows, where that is from, and how it is edited.

use toscope_base::diagnostic::displayed;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_model::nfv::{self, Field, Flavour, size_text};
use toscope_model::topology::Topology;
use toscope_model::types::{Primitive, Property, Types};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::Node;

use super::editing::{Editing, Notation};
use super::problems::ProblemIndex;
use super::table::{Cell, Origin, Row};

/// In the place of a value that awaits a deployment, is a secret, or cannot be worked out.
pub(super) const NOT_KNOWN: &str = "not known";
/// A cell has room for so many items of a list.
pub(super) const MOST_ITEMS: usize = 50;
/// A value that takes more on one line is left to the inspector.
const LONGEST_EDIT: usize = 1_000;

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub types: &'a Types,
    pub topology: &'a Topology,
    pub flavour: &'a Flavour,
    pub file: &'a str,
    pub problems: &'a ProblemIndex,
}

impl<'a> Cells<'a> {
    pub fn name_of(self, node: usize) -> &'a str {
        self.topology.nodes[node].name()
    }

    /// Its first cell takes those of the node's problems that none of `cells` has.
    pub fn row(self, node: usize, cells: impl IntoIterator<Item = Cell>) -> Row {
        let (mut first, cells) = (self.node(node), Vec::from_iter(cells));
        let all = first.link.iter().flat_map(|item| self.problems.about(item));
        let is_free = |index: &&usize| cells.iter().all(|cell| !cell.problems.contains(index));
        first.problems = all.filter(is_free).copied().collect();
        Row { cells: [first].into_iter().chain(cells).collect() }
    }

    pub fn node(self, node: usize) -> Cell {
        let link = Some(self.topology.nodes[node].path().in_file(self.file));
        Cell { link, ..Cell::plain(self.name_of(node)) }
    }

    /// One alone leads to its node.
    pub fn nodes(self, nodes: impl IntoIterator<Item = usize>) -> Cell {
        match Vec::from_iter(nodes)[..] {
            [only] => self.node(only),
            ref all => joined(all.iter().map(|&node| self.name_of(node)), ", "),
        }
    }

    pub fn number(self, field: &Field<u64>) -> Cell {
        self.value(field, Notation::Number, u64::to_string)
    }

    pub fn size(self, field: &Field<u64>) -> Cell {
        self.value(field, Notation::Size, |&size| size_text(size))
    }

    pub fn text(self, field: &Field<String>) -> Cell {
        self.value(field, Notation::Text, String::clone)
    }

    pub fn texts(self, field: &Field<Vec<Field<String>>>) -> Cell {
        let is_one = field.written.as_ref().is_some_and(|it| it.scalar().is_some());
        let show = |all: &Vec<Field<String>>| {
            joined(all.iter().map(|it| it.value.as_deref().unwrap_or(NOT_KNOWN)), ", ").text
        };
        let mut cell =
            self.value(field, if is_one { Notation::Text } else { Notation::List }, show);
        // As it is written, it has its brackets or its dashes, and maybe calls.
        cell.text = field.value.as_ref().map_or(cell.text, show);
        cell
    }

    fn value<T>(self, field: &Field<T>, notation: Notation, show: impl Fn(&T) -> String) -> Cell {
        let Some(written) = &field.written else {
            let editing = self.editing(field.path.clone(), None, notation);
            return Cell {
                editing: editing.filter(|_| self.defines(&field.path)),
                ..Cell::default()
            };
        };
        let problems = self.problems.within(written.span());
        if field.origin.is_computed() {
            let text = field.value.as_ref().map_or(NOT_KNOWN.into(), show);
            let (origin, editing) = self.of_call(written, &field.path, notation);
            return Cell { origin, editing, problems, ..Cell::plain(&text) };
        }
        let is_default = field.origin == nfv::Origin::TypeDefault;
        Cell {
            origin: if is_default { Origin::Default } else { Origin::Template },
            editing: self.editing(field.path.clone(), Some(written), notation),
            problems,
            ..Cell::plain(&typed(written, notation))
        }
    }

    /// `None` for a value that cannot be shown as it is on one line.
    fn editing(self, path: ItemPath, value: Option<&Node>, notation: Notation) -> Option<Editing> {
        let text = value.map(|it| typed(it, notation)).unwrap_or_default();
        let fits = text.len() < LONGEST_EDIT && !text.contains('\n') && displayed(&text) == text;
        fits.then(|| Editing { path: path.in_file(self.file), text, notation })
    }

    /// False for a property that the node's type is known not to have.
    fn defines(self, path: &ItemPath) -> bool {
        let Some(node) = path.enclosing_node().and_then(|it| self.topology.node_named(it)) else {
            return true;
        };
        let ty = &self.types[self.topology.nodes[node].ty];
        let members: Vec<_> = path.segments()[1..].iter().filter_map(Segment::as_named).collect();
        match members[..] {
            [(ItemKind::Property, name)] => !ty.complete || ty.properties.get(name).is_some(),
            [(ItemKind::Capability, capability), (_, name)] => {
                let capability = ty.capabilities.get(capability);
                !ty.complete || capability.is_some_and(|it| it.properties.get(name).is_some())
            }
            [(ItemKind::Artifact, _), (kind, _)] => kind == ItemKind::Property,
            _ => false,
        }
    }

    /// An edit never takes the place of a call. That of an input's value goes into its default.
    fn of_call(self, call: &Node, at: &ItemPath, notation: Notation) -> (Origin, Option<Editing>) {
        let Self { types, topology, .. } = self;
        let call = Call::of(call, types.graph().dialect_at(call));
        let call = call.filter(|it| it.function == Function::GetInput);
        let asked = call.and_then(|it| it.arguments().split_first());
        let input =
            asked.and_then(|(name, steps)| Some((topology.inputs.get(name.text()?)?, steps)));
        let Some((input, steps)) = input else { return (Origin::Function, None) };
        let name = input.name().as_str();
        if input.fixed || topology.is_given(name) {
            return (Origin::GivenInput(name.into()), None);
        }
        let is_secret = topology.secret_inputs(types).contains(name);
        let place = self.place_in_default(input, steps, at).filter(|_| !is_secret);
        let editing = place.and_then(|(path, value)| self.editing(path, value, notation));
        (Origin::Input(name.into()), editing)
    }

    /// Of the value at `at`, which is or lies in what `steps` lead to in `input`.
    fn place_in_default<'i>(
        self,
        input: &'i Property,
        steps: &[Node],
        at: &ItemPath,
    ) -> Option<(ItemPath, Option<&'i Node>)> {
        let path = ItemPath::topology_input(input.name()).keyname("default");
        let Some(default) = &input.preset else {
            let is_single = self
                .types
                .primitive(&input.schema)
                .is_some_and(|it| !matches!(it, Primitive::List | Primitive::Map));
            return (is_single && steps.is_empty()).then_some((path, None));
        };
        let enter = |(path, node): (ItemPath, &'i Node), step: &str| match node.items() {
            Some(items) => step.parse().ok().and_then(|at| Some((path.index(at), items.get(at)?))),
            None => Some((path.key(step), node.get(step)?)),
        };
        let asked = steps.iter().try_fold((path, default), |place, it| enter(place, it.text()?))?;
        let keys = at.segments().iter().filter_map(|segment| match segment {
            Segment::Key(key) => Some(key.clone()),
            Segment::Index(index) => Some(index.to_string()),
            _ => None,
        });
        // The call may stand for any value around this one, so the last keys lead on from there.
        let keys: Vec<_> = keys.collect();
        let places = (0..=keys.len()).rev().filter_map(|first| {
            keys[first..].iter().try_fold(asked.clone(), |place, key| enter(place, key))
        });
        let is_flat = |node: &Node| match node.items() {
            Some(items) => items.iter().all(|it| it.scalar().is_some()),
            None => node.scalar().is_some(),
        };
        places.filter(|(_, node)| is_flat(node)).map(|(path, node)| (path, Some(node))).next()
    }
}

/// One of `cells` as it is, or else the texts and the problems of all.
pub(super) fn merged(cells: impl Iterator<Item = Cell>, separator: &str) -> Cell {
    let mut cells: Vec<_> = cells.take(MOST_ITEMS + 1).collect();
    if cells.len() == 1 {
        return cells.swap_remove(0);
    }
    let problems = cells.iter().flat_map(|it| &it.problems).copied().collect();
    let texts = cells.iter().map(|it| it.text.as_str()).filter(|it| !it.is_empty());
    Cell { problems, ..joined(texts, separator) }
}

pub(super) fn joined<'t>(texts: impl Iterator<Item = &'t str>, separator: &str) -> Cell {
    let mut texts: Vec<_> = texts.take(MOST_ITEMS + 1).collect();
    _ = texts.get_mut(MOST_ITEMS).map(|beyond| *beyond = "…");
    Cell::plain(&texts.join(separator))
}

/// What a user would type for `value`.
fn typed(value: &Node, notation: Notation) -> String {
    let yaml = || value.flow_text(LONGEST_EDIT);
    match (value.text(), value.items()) {
        (Some(text), _) => text.into(),
        (_, Some(_)) if notation == Notation::List => {
            let list = yaml();
            let inside = list.strip_prefix('[').and_then(|it| it.strip_suffix(']')).map(str::trim);
            inside.filter(|it| !it.starts_with(['[', '{'])).map_or_else(yaml, Into::into)
        }
        _ => yaml(),
    }
}
