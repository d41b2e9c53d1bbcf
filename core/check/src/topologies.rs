//! The topologies of a package, their names, and which of them stand in for a node.

use std::fmt;

use toscope_base::diagnostic::list_names;
use toscope_base::limits;
use toscope_model::topology::{Suitability, Topology};
use toscope_model::value::EvalBudget;
use toscope_model::workspace::{Unit, location};

use crate::analysis::Analysis;
use crate::topology_list::{Listed, TopologyList, address};

/// What the values may take that choose the substitute of one node.
const STEPS_PER_NODE: usize = 20_000;

/// The topology of one file of an analysis.
#[derive(Clone, Copy)]
pub struct NamedTopology<'a> {
    /// The id of its flavour, or its `path` if it has none or shares it. No two have the same.
    pub name: &'a str,
    /// Of its file, in the workspace.
    pub file: &'a str,
    /// Of its file, from the root of the package, or else from the folder of the entry file.
    pub path: &'a str,
    pub flavour: Option<&'a str>,
    pub topology: &'a Topology,
    pub unit: &'a Unit,
}

/// The topologies that may stand in for a node, with or without a directive.
#[derive(Default)]
pub struct Substitutes<'a> {
    /// In the order of their files. All flavours of the node's descriptor are among them.
    pub candidates: Vec<NamedTopology<'a>>,
    /// The one that the node's values choose.
    pub decided: Option<usize>,
    /// That one, or else the first of those that suit best.
    pub likeliest: usize,
}

/// A name that no topology has, or that several flavours have.
#[derive(Debug)]
pub struct UnknownTopology(String);

impl Analysis {
    /// The entry file's first, even if it is empty, and then those of the other files.
    pub fn topologies(&self) -> impl Iterator<Item = NamedTopology<'_>> + Clone {
        self.topologies.all.iter().map(|it| self.named(it))
    }

    pub fn entry_topology(&self) -> NamedTopology<'_> {
        self.named(&self.topologies.all[0])
    }

    /// By the id of its flavour, or by the path of its file in the package or in the workspace.
    pub fn topology_named(&self, name: &str) -> Result<NamedTopology<'_>, UnknownTopology> {
        let path = location::normalize(name);
        let by_path = || self.topologies().find(|it| it.path == path || it.file == name);
        if let Some(found) = self.topologies().find(|it| it.name == name).or_else(by_path) {
            return Ok(found);
        }
        let namesakes = self.topologies().filter(|it| it.flavour == Some(name));
        Err(UnknownTopology(match namesakes.clone().next() {
            Some(_) => {
                let files = list_names(namesakes.map(|it| it.path), "or");
                format!("several flavours are called `{name}`; choose one by its file: {files}")
            }
            None => {
                let names: Vec<_> = self.topologies().map(|it| it.name).collect();
                let verb = if names.len() == 1 { "there is only" } else { "the choices are" };
                format!("there is no topology `{name}`; {verb} `{}`", names.join("`, `"))
            }
        }))
    }

    /// For a node of one of the [topologies](Self::topologies), or of a copy with passed values.
    pub fn substitutes(&self, of: &Topology, node: usize) -> Substitutes<'_> {
        let (types, TopologyList { all, by_type, by_template }) = (&self.types, &self.topologies);
        let Some(offered) = by_type.get(of.nodes[node].type_name(types)) else {
            return Substitutes::default();
        };
        let own = by_template.get(&address(of)).copied();
        let budget = &EvalBudget::with_steps(STEPS_PER_NODE);
        if !of.is_substitutable(types, budget, node, own.and_then(|it| all[it].offer.as_ref())) {
            return Substitutes::default();
        }
        let others = offered.iter().filter(|&&it| Some(it) != own).take(limits::SUBSTITUTES);
        let suited = others.filter_map(|&index| {
            let (named, offer) = (self.named(&all[index]), all[index].offer.as_ref()?);
            Some((named, of.suitability(types, budget, node, (named.unit, named.topology, offer))?))
        });
        let (candidates, ranks): (Vec<_>, Vec<_>) = suited.unzip();
        let Some((likeliest, &best)) = ranks.iter().enumerate().min_by_key(|it| it.1) else {
            return Substitutes::default();
        };
        let is_alone = ranks.iter().filter(|&&it| it == best).count() == 1;
        let decided = (is_alone && best <= Suitability::Open).then_some(likeliest);
        Substitutes { candidates, decided, likeliest }
    }

    fn named<'a>(&'a self, listed: &'a Listed) -> NamedTopology<'a> {
        let unit = &self.types.graph().units[listed.unit];
        NamedTopology {
            name: &listed.name,
            file: unit.source.path(),
            path: &listed.path,
            flavour: listed.offer.as_ref().and_then(|it| it.flavour.as_deref()),
            topology: listed.topology.as_ref().unwrap_or(&self.topology),
            unit,
        }
    }
}

impl fmt::Display for UnknownTopology {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for UnknownTopology {}
