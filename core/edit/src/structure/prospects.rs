//! Says of every node whether it can be the target of a gesture, and how, or else why not.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_model::topology::Relationship;
use toscope_model::types::short_name;
use toscope_model::value::EvalBudget;

use super::change::{Connection, Structure};
use super::connect::{self, Hosting, Way};
use super::lookup::{assigned, hosting, named, named_target, outermost, selected};
use super::probe::{self, Probes, Room};
use super::questions::{self, Question};
use super::read_only::why_read_only;
use super::spelling::node_type_meant;
use crate::editor::Editor;
use crate::refusal::Refusal;

/// What a target is looked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// Any requirement of this node.
    Connect {
        source: String,
    },
    Retarget {
        relationship: ItemPath,
    },
    /// Another host for this node.
    Move {
        node: String,
    },
    /// One host for all of these.
    MoveAll {
        nodes: Vec<String>,
    },
    /// The host of a new node.
    Place {
        type_name: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub node: String,
    /// Never empty, and the most special first. The error says why there is none.
    pub fits: Result<Vec<Fit>, String>,
}

/// One way to make a node the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fit {
    pub requirement: String,
    /// The short name of the relationship's type; empty if it has none.
    pub relationship: String,
    /// The target that it has now, and would lose.
    pub replaces: Option<String>,
    /// To be answered in the [`Connection`].
    pub questions: Vec<Question>,
    /// `None` for the host of a new node.
    pub change: Option<Structure>,
}

type Judge<'a> = &'a dyn Fn(usize) -> Result<Vec<Fit>, String>;

/// One for each node, in the file's order.
pub fn verdicts(analysis: &Analysis, aim: &Aim) -> Result<Vec<Verdict>, Refusal> {
    why_read_only(analysis).map_or(Ok(()), Err)?;
    let (topology, budget) = (&analysis.topology, &EvalBudget::default());
    Ok(match aim {
        Aim::Connect { source } => targets(analysis, budget, named(topology, source)?),
        Aim::Retarget { relationship } => {
            let old = selected(Editor::new(analysis, budget)?, relationship)?;
            let probes = Probes::of_relationship(analysis, old);
            of_each(analysis, &|node| Ok(vec![retargeted(analysis, budget, old, &probes, node)?]))
        }
        Aim::Move { node } => hosts(analysis, budget, named(topology, node)?),
        Aim::MoveAll { nodes } => common_hosts(analysis, budget, &outermost(topology, nodes)?),
        Aim::Place { type_name } => {
            let probes = Probes::of_types(analysis, &[node_type_meant(analysis, type_name)?]);
            let none = format!("a node of type `{}` takes no host", excerpt(type_name, 120));
            of_each(analysis, &|host| {
                let fit = |it| probes.judge(budget, it, host).map(|_| fit(analysis, &probes, it));
                gather(probes.hosting().map(fit), &none)
            })
        }
    })
}

fn of_each(analysis: &Analysis, judge: Judge) -> Vec<Verdict> {
    let names = analysis.topology.node_names().enumerate();
    names.map(|(index, name)| Verdict { node: name.into(), fits: judge(index) }).collect()
}

/// A host fits if it fits each of `nodes` that is not on it already.
fn common_hosts(analysis: &Analysis, budget: &EvalBudget, nodes: &[usize]) -> Vec<Verdict> {
    let verdicts: Vec<_> =
        nodes.iter().map(|&node| (node, hosts(analysis, budget, node))).collect();
    of_each(analysis, &|host| {
        let gravity = |(node, verdicts): &&(usize, Vec<Verdict>)| match verdicts[host].fits {
            Err(_) if analysis.topology.host_of(*node) == Some(host) => 2,
            Ok(_) => 1,
            Err(_) => 0,
        };
        let deciding = verdicts.iter().min_by_key(gravity).ok_or("no node is to be moved")?;
        deciding.1[host].fits.clone()
    })
}

fn targets(analysis: &Analysis, budget: &EvalBudget, source: usize) -> Vec<Verdict> {
    let (topology, name) = (&analysis.topology, analysis.topology.nodes[source].name());
    let requirements = probe::requirement_names(analysis, topology.nodes[source].ty);
    let assignments = requirements.iter().map(|name| probe::assignment(analysis, name)).collect();
    let probes = Probes::of_node(analysis, source, assignments, None);
    // Where there is no room for a further target, the only one can be replaced.
    let replaced = requirements.iter().map(|name| match probe::room(analysis, source, name) {
        Room::Free => Ok(None),
        Room::Open(old) => Ok(Some(old)),
        Room::Full(all) if all.len() == 1 => Ok(Some(all[0])),
        Room::Full(_) => Err(format!("there is no room for a further `{}`", excerpt(name, 120))),
    });
    let replaced =
        replaced.map(|old| Ok(old?.map(|it| (it, Probes::of_relationship(analysis, it)))));
    let replaced: Vec<Result<_, String>> = replaced.collect();
    let none = format!("`{name}` has no requirements");
    of_each(analysis, &|target| {
        let fits = probes.all().iter().zip(&replaced).map(|(probe, replaced)| match replaced {
            Ok(None) => connected(analysis, budget, &probes, probe, target),
            Ok(Some((old, probes))) => retargeted(analysis, budget, old, probes, target),
            Err(reason) => Err(reason.clone()),
        });
        gather(fits, &none)
    })
}

fn connected(
    analysis: &Analysis,
    budget: &EvalBudget,
    probes: &Probes,
    probe: &Relationship,
    target: usize,
) -> Result<Fit, String> {
    let (topology, requirement) = (&analysis.topology, probes.name(probe));
    let assigned = assigned(topology, probe.source, requirement);
    if let Some(same) = assigned.iter().find(|it| named_target(it) == Some(target)) {
        return Err(already(analysis, same, target));
    }
    probes.judge(budget, probe, target)?;
    let [source, target] = [probe.source, target].map(|node| topology.nodes[node].name());
    Ok(Fit {
        questions: questions::of(&analysis.types, &probe.members.properties),
        change: Some(Structure::Connect(Connection::new(source, requirement, target))),
        ..fit(analysis, probes, probe)
    })
}

fn retargeted(
    analysis: &Analysis,
    budget: &EvalBudget,
    old: &Relationship,
    probes: &Probes,
    target: usize,
) -> Result<Fit, String> {
    if named_target(old) == Some(target) {
        return Err(already(analysis, old, target));
    }
    connect::adaptation(budget, probes, target)?;
    let target = analysis.topology.nodes[target].name().as_str().into();
    Ok(Fit {
        replaces: analysis.topology.assignment(old).node.as_deref().map(Into::into),
        change: Some(Structure::Retarget { relationship: analysis.topology.path_of(old), target }),
        ..fit(analysis, probes, &probes.all()[0])
    })
}

fn hosts(analysis: &Analysis, budget: &EvalBudget, node: usize) -> Vec<Verdict> {
    let (topology, ways) = (&analysis.topology, Hosting::of(analysis, node));
    let old = hosting(topology, node);
    of_each(analysis, &|host| {
        if let Some(old) = old.filter(|old| named_target(old) == Some(host)) {
            return Err(already(analysis, old, host));
        }
        let way = ways.way_to(budget, host);
        let way = way.map_err(|it| it.unwrap_or_else(|| connect::takes_no_host(topology, node)));
        let requirement = match way? {
            Way::Retarget(old) => topology.assignment(old).name.as_str(),
            Way::Assign(requirement) => requirement,
        };
        let [node, host] = [node, host].map(|it| topology.nodes[it].name().as_str().to_owned());
        Ok(vec![Fit {
            requirement: requirement.into(),
            relationship: String::new(),
            replaces: old.and_then(|it| topology.assignment(it).node.as_deref()).map(Into::into),
            questions: Vec::new(),
            change: Some(Structure::Move { node, host: Some(host) }),
        }])
    })
}

fn fit(analysis: &Analysis, probes: &Probes, probe: &Relationship) -> Fit {
    let relationship = probes.topology.relationship_type_name(&analysis.types, probe);
    Fit {
        requirement: probes.name(probe).as_str().into(),
        relationship: short_name(relationship).into(),
        replaces: None,
        questions: Vec::new(),
        change: None,
    }
}

fn already(analysis: &Analysis, relationship: &Relationship, target: usize) -> String {
    let [source, target] =
        [relationship.source, target].map(|it| analysis.topology.nodes[it].name());
    let requirement = &analysis.topology.assignment(relationship).name;
    format!("`{target}` is the `{requirement}` of `{source}` already")
}

/// Those that fit, or else why the first does not, or `none` if there was nothing to try.
fn gather(
    tried: impl Iterator<Item = Result<Fit, String>>,
    none: &str,
) -> Result<Vec<Fit>, String> {
    let (mut fits, mut reason) = (Vec::new(), None);
    for result in tried {
        match result {
            Ok(fit) => fits.push(fit),
            Err(why) => _ = reason.get_or_insert(why),
        }
    }
    if fits.is_empty() { Err(reason.unwrap_or_else(|| none.into())) } else { Ok(fits) }
}
