//! Reads a path such as `virtual_compute.virtual_memory.virtual_mem_size` or `routes[0].port`.
//!
//! Names may have dots in them, so a path cannot be split without the types and the text: each
//! step is the longest name that is defined or written there.

use toscope_base::diagnostic::{closest, excerpt};
use toscope_base::limits::NESTING;
use toscope_base::{ItemPath, Segment};
use toscope_check::Analysis;
use toscope_model::NewValue;
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Schema};
use toscope_model::value::EvalBudget;
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

use crate::detail::{Detail, FoundValue, ValueFinder, ValueKind};
use crate::editor::Editor;
use crate::intent::Intent;
use crate::owner::{Owner, Part};
use crate::refusal::Refusal;

/// The intent that sets the value at `path`, or with no `value` unsets it. `owner` is a node
/// template, a capability or a relationship, as in [`Intent::SetProperty`].
pub fn intent_at(
    analysis: &Analysis,
    owner: &ItemPath,
    path: &str,
    value: Option<NewValue>,
) -> Result<Intent, Refusal> {
    let budget = &EvalBudget::default();
    let reader = PathReader { editor: Editor::new(analysis, budget)?, path };
    let start = reader.editor.owner(owner)?;
    let item = match start.part {
        Part::Relationship(relationship) => analysis.topology.path_of(relationship),
        _ => owner.clone(),
    };
    let at = match reader.first_step(&start, &item) {
        Some((property, rest)) => match reader.descend(property, rest) {
            Err(_) if reader.is_near_dotted_name(&start) => None,
            at => Some(at?),
        },
        None => reader.through_section(&start, &item)?,
    };
    let (owner, property) = (owner.clone(), path.to_owned());
    Ok(match (at.filter(|at| *at != item.property(path)), value) {
        (Some(at), Some(value)) => Intent::Detail(Detail::Set { at, value }),
        (Some(at), None) => Intent::Detail(Detail::Unset { at }),
        (None, Some(value)) => Intent::SetProperty { owner, property, value },
        (None, None) => Intent::UnsetProperty { owner, property },
    })
}

/// Where `rest`, which is the end of `path`, leads from the value at `at`.
pub(crate) fn inside_value(
    analysis: &Analysis,
    at: ItemPath,
    path: &str,
    rest: &str,
) -> Result<ItemPath, Refusal> {
    let budget = &EvalBudget::default();
    PathReader { editor: Editor::new(analysis, budget)?, path }.descend(at, rest)
}

#[derive(Clone, Copy)]
struct PathReader<'a> {
    editor: Editor<'a>,
    /// What is left to read of it is always its end.
    path: &'a str,
}

impl<'a> PathReader<'a> {
    fn finder(self) -> ValueFinder<'a> {
        ValueFinder { types: self.editor.types, topology: self.editor.topology }
    }

    /// The property that the path starts with, and the rest.
    fn first_step(self, owner: &Owner<'a>, item: &ItemPath) -> Option<(ItemPath, &'a str)> {
        let (name, rest) = longest(self.path, self.properties(owner).into_iter())?;
        let property = item.property(name);
        // A type that is not fully known may have a property of the whole name.
        let is_plausible = rest.is_empty()
            || self.editor.types[owner.ty].complete
            || self.finder().find(&property).is_ok_and(|found| self.has_parts(&found));
        is_plausible.then_some((property, rest))
    }

    /// Whether the whole path is a misspelling of the name of one property.
    fn is_near_dotted_name(self, owner: &Owner<'a>) -> bool {
        let dotted = self.properties(owner).into_iter().filter(|name| name.contains('.'));
        closest(self.path, dotted).is_some()
    }

    /// Those that are defined, then those that are only assigned.
    fn properties(self, owner: &Owner<'a>) -> Vec<&'a str> {
        let (this, capability) = match owner.part {
            Part::Whole => (Entity::Node(owner.node), None),
            Part::Capability(name) => (Entity::Node(owner.node), Some(name)),
            Part::Relationship(relationship) => (Entity::Relationship(relationship), None),
        };
        let (_, defined, assigned) = self.finder().properties(this, capability);
        let assigned = assigned.into_iter().map(|it| it.name.as_str());
        defined.names().chain(assigned.filter(|it| defined.get(it).is_none())).collect()
    }

    /// Of a node; a capability or a relationship has none.
    fn capabilities(self, owner: &Owner<'a>) -> Vec<&'a str> {
        let (Part::Whole, node) = (owner.part, &self.editor.topology.nodes[owner.node]) else {
            return Vec::new();
        };
        let defined = &self.editor.types[node.ty].capabilities;
        if self.editor.topology.dialect.blueprint {
            return vec!["scalable"];
        }
        let assigned = node.template.capabilities.iter().map(|it| it.name.as_str());
        defined.names().chain(assigned.filter(|it| defined.get(it).is_none())).collect()
    }

    /// For a path that starts with a capability, or spells out `properties` or `capabilities`.
    /// `None` leaves it to be the name of one property.
    fn through_section(
        self,
        owner: &Owner<'a>,
        item: &ItemPath,
    ) -> Result<Option<ItemPath>, Refusal> {
        let capabilities = self.capabilities(owner);
        let spelt_out = self.path.strip_prefix("capabilities.");
        let spelt_out = spelt_out.filter(|_| matches!(owner.part, Part::Whole));
        let is_known = self.editor.types[owner.ty].complete;
        let capability = match spelt_out {
            Some(rest) => longest(rest, capabilities.iter().copied()).or(Some(step(rest))),
            None => longest(self.path, capabilities.iter().copied()).filter(|it| !it.1.is_empty()),
        };
        if let Some((name, rest)) = capability {
            let owner = self.editor.owner_in(item, Some(name))?;
            return self.in_properties(&owner, &item.capability(name), rest).map(Some);
        } else if self.path.starts_with("properties.") {
            return self.in_properties(owner, item, self.path).map(Some);
        }
        let ((first, rest), properties) = (step(self.path), self.properties(owner));
        let names = properties.iter().chain(&capabilities).copied();
        let is_typo = is_known
            && !rest.is_empty()
            && !self.is_near_dotted_name(owner)
            && closest(first, names.clone()).is_some();
        match is_typo {
            true => Err(self.no_property(owner, first, names)),
            false => Ok(None),
        }
    }

    fn in_properties(
        self,
        owner: &Owner<'a>,
        item: &ItemPath,
        rest: &'a str,
    ) -> Result<ItemPath, Refusal> {
        let names = self.properties(owner);
        let rest = rest.strip_prefix('.').unwrap_or(rest);
        let known = longest(rest, names.iter().copied());
        let rest = rest.strip_prefix("properties.").filter(|_| known.is_none()).unwrap_or(rest);
        let (name, rest) = known.or(longest(rest, names.iter().copied())).unwrap_or(step(rest));
        if name.is_empty() {
            return Err(self.unfinished());
        } else if !names.contains(&name) && self.editor.types[owner.ty].complete {
            return Err(self.no_property(owner, name, names.into_iter()));
        }
        self.descend(item.property(name), rest)
    }

    fn descend(self, mut at: ItemPath, mut rest: &'a str) -> Result<ItemPath, Refusal> {
        let mut found = self.finder().find(&at)?;
        for _ in 0..NESTING {
            if rest.is_empty() {
                return Ok(at);
            }
            let (key, after) = self.next_step(&found, rest)?;
            found = found.child(self.editor.types, &key);
            (at, rest) = (at.child(key), after);
        }
        Err(Refusal::new(format!("the path has more than {NESTING} steps")))
    }

    fn next_step(
        self,
        found: &FoundValue<'a>,
        rest: &'a str,
    ) -> Result<(Segment, &'a str), Refusal> {
        let (types, value) = (self.editor.types, found.effective());
        let here = excerpt(&self.path[..self.path.len() - rest.len()], 120);
        let is_call = |it: &Node| Call::of(it, types.graph().dialect_at(it)).is_some();
        if found.value_kind != ValueKind::Clause && value.is_some_and(is_call) {
            return Err(Refusal::new(format!("`{here}` is a function call, which has no parts"))
                .hint("give it a plain value first"));
        } else if !self.has_parts(found) {
            return Err(Refusal::new(format!("`{here}` is a single value, which has no parts"))
                .hint(format!("to change it, end the path at `{here}`")));
        }
        let rest = rest.strip_prefix('.').unwrap_or(rest);
        let entries = value.and_then(Node::entries).unwrap_or_default();
        let written = entries.iter().filter_map(|entry| entry.key.text());
        if let Some((name, after)) = longest(rest, found.members.names().chain(written)) {
            return Ok((Segment::Key(name.into()), after));
        }
        let (name, after) = step(rest);
        if name.is_empty() {
            return Err(self.unfinished());
        }
        let (primitive, items) = (types.primitive(&found.schema), value.and_then(Node::items));
        let is_record = primitive.is_none() && !found.members.is_empty();
        let is_list = match primitive {
            Some(primitive) => primitive != Primitive::Map,
            None if value.is_none() => !is_record && name == "0",
            None => items.is_some(),
        };
        if is_list {
            let index = index(&here, name, items.map_or(0, <[_]>::len))?;
            return Ok((Segment::Index(index), after));
        }
        let ty = found.schema.ty.map(|ty| &types[ty]).filter(|ty| is_record && ty.complete);
        let is_written = value.is_some_and(|it| it.get(name).is_some());
        if let Some(ty) = ty.filter(|_| found.members.get(name).is_none() && !is_written) {
            let lack =
                format!("`{here}`, of the type `{}`, has no property", excerpt(ty.name(), 120));
            return Err(Refusal::unknown(&lack, name, found.members.names()));
        }
        // Where an entry can have no parts, dots can only be in its key.
        let is_last = types.entry_schema(&found.schema).is_some_and(|it| self.is_single(it));
        Ok(match is_last && !rest.starts_with('[') {
            true => (Segment::Key(rest.into()), ""),
            false => (Segment::Key(name.into()), after),
        })
    }

    fn has_parts(self, found: &FoundValue) -> bool {
        let is_scalar = found.effective().is_some_and(|it| it.scalar().is_some());
        !self.is_single(&found.schema) && !is_scalar
    }

    fn is_single(self, schema: &Schema) -> bool {
        let primitive = self.editor.types.primitive(schema);
        primitive
            .is_some_and(|it| !matches!(it, Primitive::List | Primitive::Map | Primitive::Range))
    }

    fn no_property<'n>(
        self,
        owner: &Owner,
        name: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Refusal {
        let ty = excerpt(self.editor.types[owner.ty].name(), 120);
        Refusal::unknown(&format!("`{ty}` has no property"), name, known)
    }

    fn unfinished(self) -> Refusal {
        Refusal::new(format!("the path `{}` lacks a name", excerpt(self.path, 120)))
            .hint("write a name after each dot, and close each bracket, as in `routes[0].port`")
    }
}

/// The longest of `names` that `rest` starts with as whole steps, and what follows it.
pub(crate) fn longest<'n, 'r>(
    rest: &'r str,
    names: impl Iterator<Item = &'n str>,
) -> Option<(&'r str, &'r str)> {
    let ends_step = |name: &&str| {
        rest.strip_prefix(name).is_some_and(|it| it.is_empty() || it.starts_with(['.', '[']))
    };
    names.filter(ends_step).map(str::len).max().map(|length| rest.split_at(length))
}

/// Up to the next dot or bracket, or else all that stands in brackets, without its quotes.
pub(crate) fn step(rest: &str) -> (&str, &str) {
    let Some(inside) = rest.strip_prefix('[') else {
        return rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
    };
    let quoted = [("\"", "\"]"), ("'", "']")]
        .into_iter()
        .find_map(|(open, close)| inside.strip_prefix(open)?.split_once(close));
    quoted.or(inside.split_once(']')).unwrap_or_default()
}

/// Of an item of the list `list`, or of the place after its last.
fn index(list: &str, step: &str, count: usize) -> Result<usize, Refusal> {
    step.parse().ok().filter(|index| *index <= count).ok_or_else(|| {
        let hint = match count {
            0 => "it is empty; `0` adds the first item".into(),
            1 => "its only item is `0`, and `1` adds another".into(),
            _ => format!("its items are `0` to `{}`, and `{count}` adds another", count - 1),
        };
        Refusal::new(format!("the list `{list}` has no item `{}`", excerpt(step, 120))).hint(hint)
    })
}
