//! Picks the values that a node's box shows: CPU, memory, size, port and address range.
//!
//! They are found by their names, in the properties of the node, of its capabilities and of
//! their data types, so they are found in any profile.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use toscope_model::family::NodeFamily;
use toscope_model::family::NodeFamily::*;
use toscope_model::topology::{Entity, InputValues, Scope, Topology, TopologyResolver};
use toscope_model::types::{Members, Property, TypeId, Types};
use toscope_model::value::{EvalBudget, Evaluator};
use toscope_syntax::grammar::Assignment;

use crate::model::OVERRIDE_MARK;

struct Fact {
    names: &'static [&'static str],
    families: &'static [NodeFamily],
    prefix: &'static str,
    suffix: &'static str,
    /// The width of a usual value with its words, in pixels.
    reserved_width: u16,
}

const MACHINES: &[NodeFamily] = &[Compute, Vdu, Container];

const FACTS: [Fact; 5] = [
    Fact {
        names: &["num_cpus", "num_virtual_cpu", "num_cores", "vcpus", "cpus", "cores"],
        families: MACHINES,
        prefix: "",
        suffix: " CPU",
        reserved_width: 62,
    },
    Fact {
        names: &["mem_size", "virtual_mem_size", "memory_size", "memory", "ram"],
        families: MACHINES,
        prefix: "",
        suffix: "",
        reserved_width: 72,
    },
    Fact {
        names: &["size", "size_of_storage", "volume_size"],
        families: &[Storage],
        prefix: "",
        suffix: "",
        reserved_width: 68,
    },
    Fact {
        names: &["cidr"],
        families: &[Network, VirtualLink],
        prefix: "",
        suffix: "",
        reserved_width: 120,
    },
    Fact {
        names: &["port"],
        families: &[Software, Application, Database, LoadBalancer, Other],
        prefix: "port ",
        suffix: "",
        reserved_width: 78,
    },
];

/// How far down in data types a fact is looked for.
const MAX_DEPTH: usize = 3;
/// A longer value is no such fact.
const MAX_LENGTH: usize = 24;

/// Where nodes of one type may hold a fact.
struct FactSource<'a> {
    fact: &'static Fact,
    capability: Option<&'a str>,
    property: &'a Property,
    /// The fields that lead from the property to the fact.
    path: Vec<&'a str>,
}

pub(super) struct Facts<'a> {
    types: &'a Types,
    /// One for all nodes, which may take their values from each other.
    evaluator: RefCell<Evaluator<'a>>,
    topology: &'a Topology,
    sources: FxHashMap<TypeId, Rc<[FactSource<'a>]>>,
}

impl<'a> Facts<'a> {
    pub fn new(types: &'a Types, budget: &'a EvalBudget, topology: &'a Topology) -> Self {
        let evaluator = RefCell::new(Evaluator::new(types, budget));
        Self { types, evaluator, topology, sources: FxHashMap::default() }
    }

    /// The facts of a node, and the room that nodes of its type need for theirs.
    pub fn of(&mut self, node: usize, family: NodeFamily) -> (Vec<String>, u16) {
        let (types, ty) = (self.types, self.topology.nodes[node].ty);
        let sources = self.sources.entry(ty).or_insert_with(|| sources(types, ty, family)).clone();
        let (mut facts, mut reserved_width) = (Vec::new(), 0);
        for same in sources.chunk_by(|a, b| a.fact.names == b.fact.names) {
            let Fact { prefix, suffix, reserved_width: width, .. } = same[0].fact;
            let value = same.iter().find_map(|source| self.value(node, source));
            facts.extend(value.map(|(value, mark)| format!("{prefix}{value}{suffix}{mark}")));
            reserved_width += width;
        }
        (facts, reserved_width)
    }

    /// With the mark that follows it.
    fn value(&self, node: usize, source: &FactSource) -> Option<(String, &'static str)> {
        let template = &self.topology.nodes[node].template;
        let assigned = match source.capability {
            Some(name) => template.capability(name).map_or(&[][..], |it| &it.properties),
            None => &template.properties,
        };
        let written = Assignment::find(assigned, source.property.name()).map(|it| &it.value);
        let this = Some(Entity::Node(node));
        let scope = Scope { types: self.types, topology: Some(self.topology), this };
        let written = scope.value_of(Entity::Node(node), source.property, written)?;
        let at = TopologyResolver { scope, inputs: InputValues::GivenOrDefault };
        let schema = Some(&source.property.schema);
        let mut evaluator = self.evaluator.borrow_mut();
        let whole = evaluator.value(&at, schema, written);
        if evaluator.trace.reads_secret
            || self.topology.reads_secret_input(self.types, &evaluator.trace)
        {
            return None;
        }
        let value = source.path.iter().try_fold(&whole, |value, field| value.part(field))?;
        let text = value.scalar_text()?;
        // Profiles give `0 MB` as the default of a size that is not known.
        let is_nothing = text.is_empty() || text.split(' ').next() == Some("0");
        let mark =
            if self.topology.depends_on_bound_input(&evaluator) { OVERRIDE_MARK } else { "" };
        (!is_nothing && text.len() <= MAX_LENGTH && !text.contains('\n')).then_some((text, mark))
    }
}

/// By fact, and for each the node's own properties first.
fn sources(types: &Types, ty: TypeId, family: NodeFamily) -> Rc<[FactSource<'_>]> {
    let capabilities = types[ty].capabilities.iter();
    let owners = [(None, &types[ty].properties)]
        .into_iter()
        .chain(capabilities.map(|it| (Some(it.name.as_str()), &it.properties)));
    let facts = FACTS.iter().filter(|fact| fact.families.contains(&family));
    let sources = facts.flat_map(|fact| {
        owners.clone().filter_map(move |(capability, properties)| {
            let (property, path) = search(types, properties, fact.names, MAX_DEPTH)?;
            Some(FactSource { fact, capability, property, path })
        })
    });
    sources.collect()
}

/// The property that is, or holds, a field with one of `names`.
fn search<'a>(
    types: &'a Types,
    properties: &'a Members<Property>,
    names: &[&str],
    depth: usize,
) -> Option<(&'a Property, Vec<&'a str>)> {
    if let Some(property) = names.iter().find_map(|name| properties.get(name)) {
        return Some((property, Vec::new()));
    }
    // Real types are narrow; the bound keeps a file of wide, nested ones from taking cubic time.
    properties.iter().take(if depth > 1 { 32 } else { 0 }).find_map(|property| {
        let (field, rest) =
            search(types, &types[property.schema.ty?].properties, names, depth - 1)?;
        Some((&**property, [&[field.name().as_str()], &rest[..]].concat()))
    })
}
