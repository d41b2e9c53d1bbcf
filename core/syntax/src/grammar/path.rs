//! Lowers the path in a function's arguments to one form for all dialects (1.3, sections 4.1, 4.4.2
//! and 4.5.1; 2.0, TOSCA Path).
//!
//! A path of 2.0 says what each of its names is, and so has one reading. In 1.x a name may be a
//! capability, a requirement or a property, so a path has several, and the types choose among them.

use toscope_yaml::Node;

use super::call::Call;
use crate::dialect::Dialect;

/// What the first argument says.
#[derive(Clone, Copy, PartialEq)]
pub enum PathStart<'n> {
    This,
    Source,
    Target,
    /// Each host of this node, the nearest first.
    Hosts,
    /// A template, a group or a policy.
    Named(&'n str),
    /// A function gives it.
    Computed,
}

/// What the steps of a path start from.
#[derive(Clone, Copy, PartialEq)]
pub enum PathOrigin {
    Node,
    /// All the nodes that are made from one template.
    Template,
    Relationship,
}

/// One reading of the arguments that follow the start.
pub struct Path<'n> {
    pub steps: Vec<PathStep<'n>>,
    /// The name of a property, an attribute or an artifact, and then the way into its value.
    pub member: &'n [Node],
}

#[derive(Clone, Copy)]
pub enum PathStep<'n> {
    /// From a template to its nodes.
    Nodes(PathIndex<'n>),
    /// From a node to its capability of this name.
    Capability(&'n Node),
    /// From a node to the relationships of its requirement of this name.
    Outgoing(&'n Node, PathIndex<'n>),
    /// From a capability to the relationships that end at it.
    Incoming(PathIndex<'n>),
    Source,
    Target,
    /// From a relationship to the capability that it ends at.
    TargetCapability,
    /// The path cannot go on from this argument, for this reason.
    Malformed(&'n Node, &'static str),
}

#[derive(Clone, Copy)]
pub enum PathIndex<'n> {
    /// With the argument that says so, which for the first may be left out.
    At(u64, Option<&'n Node>),
    /// The first that has what the path asks for.
    Any,
    All,
    /// A function gives it.
    Computed,
}

impl<'n> PathStart<'n> {
    pub fn of(first: &'n Node, dialect: &Dialect) -> Self {
        match path_word(first, dialect) {
            None => Self::Computed,
            Some("SELF") => Self::This,
            Some(name) if dialect.has_expressions() => Self::Named(name),
            Some("SOURCE") => Self::Source,
            Some("TARGET") => Self::Target,
            Some("HOST") => Self::Hosts,
            Some(name) => Self::Named(name),
        }
    }
}

/// The text of an argument, unless a function gives it.
pub fn path_word<'n>(argument: &'n Node, dialect: &Dialect) -> Option<&'n str> {
    argument.text().filter(|_| Call::of(argument, dialect).is_none())
}

impl<'n> Path<'n> {
    /// What `arguments` may mean, the reading that takes precedence first.
    pub fn readings(
        start: PathStart,
        origin: PathOrigin,
        arguments: &'n [Node],
        dialect: &Dialect,
    ) -> Vec<Self> {
        if dialect.has_expressions() {
            return vec![Self::explicit(origin, arguments, dialect)];
        }
        let lead: &[_] = match start {
            PathStart::Source => &[PathStep::Source],
            PathStart::Target => &[PathStep::Target],
            _ => &[],
        };
        let mut readings = Vec::new();
        if origin != PathOrigin::Relationship || !lead.is_empty() {
            if let [name, member @ ..] = arguments
                && !member.is_empty()
            {
                readings.push(Self::new(lead, &[PathStep::Capability(name)], member));
            }
            readings.extend(Self::through_requirement(lead, arguments));
        }
        readings.push(Self::new(lead, &[], arguments));
        if start == PathStart::Target {
            readings.push(Self::new(&[], &[PathStep::TargetCapability], arguments));
        }
        readings
    }

    /// The readings of 1.x in which the first of `arguments` is a requirement of where `lead` ends.
    pub fn through_requirement(lead: &[PathStep<'n>], arguments: &'n [Node]) -> Vec<Self> {
        use PathStep::{Capability, Outgoing, Target, TargetCapability};
        let [name, second, after @ ..] = arguments else { return Vec::new() };
        // Puccini lets an index choose among the assignments.
        let (outgoing, member) = match second.text().and_then(|it| it.parse().ok()) {
            Some(at) if !after.is_empty() => {
                (Outgoing(name, PathIndex::At(at, Some(second))), after)
            }
            _ => (Outgoing(name, PathIndex::Any), &arguments[1..]),
        };
        let named = member.split_first().filter(|(_, rest)| !rest.is_empty());
        let named =
            named.map(|(name, rest)| Self::new(lead, &[outgoing, Target, Capability(name)], rest));
        let ends: [&[_]; 3] = [&[outgoing, TargetCapability], &[outgoing, Target], &[outgoing]];
        named.into_iter().chain(ends.map(|steps| Self::new(lead, steps, member))).collect()
    }

    fn new(lead: &[PathStep<'n>], steps: &[PathStep<'n>], member: &'n [Node]) -> Self {
        Self { steps: [lead, steps].concat(), member }
    }

    fn explicit(origin: PathOrigin, mut rest: &'n [Node], dialect: &Dialect) -> Self {
        use PathStep::*;
        let mut steps = Vec::new();
        if origin == PathOrigin::Template {
            steps.push(Nodes(take_index(&mut rest, dialect)));
        }
        // The last argument is always a name.
        while let [keyword, next, ..] = rest {
            let at_capability = matches!(steps.last(), Some(Capability(_) | TargetCapability));
            let at_relationship = steps.last().map_or(origin == PathOrigin::Relationship, |last| {
                matches!(last, Outgoing(..) | Incoming(_))
            });
            let (step, taken) = match path_word(keyword, dialect) {
                Some("RELATIONSHIP") if at_capability => (Incoming(PathIndex::Any), 1),
                _ if at_capability => break,
                Some("SOURCE") if at_relationship => (Source, 1),
                Some("TARGET") if at_relationship => (Target, 1),
                Some("CAPABILITY") if at_relationship => (TargetCapability, 1),
                Some("RELATIONSHIP") if at_relationship => {
                    let reason = "a relationship leads on to `SOURCE`, `TARGET` or `CAPABILITY`";
                    (Malformed(keyword, reason), rest.len())
                }
                Some("SOURCE" | "TARGET") => {
                    let reason = "only a relationship has a `SOURCE` and a `TARGET`";
                    (Malformed(keyword, reason), rest.len())
                }
                Some("CAPABILITY") => (Capability(next), 2),
                Some("RELATIONSHIP") => (Outgoing(next, PathIndex::Any), 2),
                _ => break,
            };
            rest = &rest[taken..];
            steps.push(match step {
                Incoming(_) => Incoming(take_index(&mut rest, dialect)),
                Outgoing(name, _) => Outgoing(name, take_index(&mut rest, dialect)),
                step => step,
            });
            if rest.is_empty() && matches!(step, Capability(_) | Outgoing(..)) {
                let reason = "the path needs the name of a property or an attribute after this";
                steps.push(Malformed(next, reason));
            }
        }
        Self { steps, member: rest }
    }
}

fn take_index<'n>(arguments: &mut &'n [Node], dialect: &Dialect) -> PathIndex<'n> {
    let first = PathIndex::At(0, None);
    let [argument, _, ..] = *arguments else { return first };
    let index = match path_word(argument, dialect).map(|word| (word, word.parse())) {
        None => PathIndex::Computed,
        Some(("ALL", _)) => PathIndex::All,
        Some((_, Ok(at))) => PathIndex::At(at, Some(argument)),
        Some((_, Err(_))) => return first,
    };
    *arguments = &arguments[1..];
    index
}
