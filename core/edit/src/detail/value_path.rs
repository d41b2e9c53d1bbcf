//! Parses the path of a value that a form can edit, so that no later step meets another kind.

use toscope_base::ItemKind::{
    Artifact, Capability, Input, Interface, Keyname, Node, Operation, Output, Property, Requirement,
};
use toscope_base::Segment::{Assignment, Index, Key, Named};
use toscope_base::{ItemPath, Segment};

use crate::definition::{head_keyname, is_in_type, part_kind};
use crate::refusal::Refusal;

#[derive(Clone)]
pub(super) struct ValuePath<'p> {
    /// The file, a top-level item, a relationship or a definition in a type.
    pub owner: ItemPath,
    pub member: Member<'p>,
    /// The way into the member's value: each is an index, or has a name.
    pub keys: &'p [Segment],
}

/// The members whose short and long forms the edits know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Member<'p> {
    Property {
        capability: Option<&'p str>,
        name: &'p str,
    },
    /// Such as `description`, `metadata`, `type`, `members` or `default`.
    Keyname(&'p str),
    /// A keyname of an artifact, such as `file`.
    Artifact {
        name: &'p str,
        keyname: &'p str,
    },
    /// The file or artifact that an operation runs.
    Implementation {
        interface: &'p str,
        operation: &'p str,
    },
    /// The map of the inputs of an operation, or of those that all of an interface share.
    Inputs {
        interface: &'p str,
        operation: Option<&'p str>,
    },
}

impl<'p> ValuePath<'p> {
    pub fn parse(path: &'p ItemPath) -> Result<Self, Refusal> {
        let no_value = || Refusal::new(format!("{path} is no value that can be edited"));
        if is_in_type(path) {
            return Self::in_type(path).ok_or_else(no_value);
        }
        let owner_len = match path.segments() {
            [Named(Keyname, _), ..] | [] => 0,
            [Named(Node, _), Named(Requirement, _), Assignment(_), ..] => 3,
            _ => 1,
        };
        match split_member(&path.segments()[owner_len..]) {
            Some((member, keys)) => Ok(Self { owner: path.truncated(owner_len), member, keys }),
            None => Err(no_value()),
        }
    }

    /// Each value in a type stands under a keyname of one of its definitions.
    fn in_type(path: &'p ItemPath) -> Option<Self> {
        let segments = path.segments();
        let last = segments.iter().rposition(|it| it.as_named().is_some())?;
        let (name, keys) = match (&segments[..=last], &segments[last + 1..]) {
            (_, keys) if !are_keys(keys) => return None,
            ([.., Named(Keyname, name)], keys) => (name.as_str(), keys),
            ([.., Named(Artifact, _), Named(Property, _)], _) => ("properties", &segments[last..]),
            ([.., Named(Operation, _), Named(Output, _)], _) => ("outputs", &segments[last..]),
            _ => return None,
        };
        let (owner_len, name) = match part_kind(name).filter(|_| keys.is_empty()) {
            Some(part) => (last + 1, head_keyname(part)),
            None => (last, name),
        };
        Some(Self { owner: path.truncated(owner_len), member: Member::Keyname(name), keys })
    }

    /// The list or the map that it is an entry of, and its key there.
    pub fn split_last(&self) -> Option<(Self, &'p Segment)> {
        let (key, keys) = self.keys.split_last()?;
        Some((Self { keys, ..self.clone() }, key))
    }
}

fn split_member(segments: &[Segment]) -> Option<(Member<'_>, &[Segment])> {
    let (member, keys) = match segments {
        [Named(Property, name), keys @ ..] => (Member::Property { capability: None, name }, keys),
        [Named(Capability, capability), Named(Property, name), keys @ ..] => {
            (Member::Property { capability: Some(capability), name }, keys)
        }
        [Named(Keyname, name), keys @ ..] => (Member::Keyname(name), keys),
        [Named(Artifact, name), Named(Keyname, keyname), keys @ ..] => {
            (Member::Artifact { name, keyname }, keys)
        }
        [Named(Artifact, name), Named(Property, _), keys @ ..] if are_keys(keys) => {
            return Some((Member::Artifact { name, keyname: "properties" }, &segments[1..]));
        }
        [Named(Interface, interface), Named(Operation, operation), rest @ ..] => {
            return split_operation(interface, Some(operation), rest);
        }
        [Named(Interface, interface), rest @ ..] => return split_operation(interface, None, rest),
        _ => return None,
    };
    are_keys(keys).then_some((member, keys))
}

/// `segments` lead on from the operation, or from the interface if there is none.
fn split_operation<'p>(
    interface: &'p str,
    operation: Option<&'p str>,
    segments: &'p [Segment],
) -> Option<(Member<'p>, &'p [Segment])> {
    let (first, keys) = segments.split_first().filter(|(_, keys)| are_keys(keys))?;
    match first.as_named()? {
        (Input, _) => Some((Member::Inputs { interface, operation }, segments)),
        (Keyname, "inputs") => Some((Member::Inputs { interface, operation }, keys)),
        (Keyname, "implementation") => {
            Some((Member::Implementation { interface, operation: operation? }, keys))
        }
        _ => None,
    }
}

fn are_keys(segments: &[Segment]) -> bool {
    segments.iter().all(|segment| matches!(segment, Key(_) | Index(_)))
}
