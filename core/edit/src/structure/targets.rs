//! Says of every node whether it can be the target of a requirement, and how, or else why not.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_model::topology::Relationship;
use toscope_model::types::short_name;
use toscope_model::value::EvalBudget;

use super::change::{Connection, NewPort, Structure};
use super::cloudify::{RelationshipType, Source};
use super::connect::{self, HostChange, HostOptions};
use super::dry_run::{self, Capacity, DryRun};
use super::lookup::{assigned, hosting, named, named_target, outermost, selected};
use super::port::Network;
use super::read_only::why_read_only;
use super::required_properties::{self, RequiredProperty};
use super::type_names::resolve_node_type;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::workflow::next_steps;

/// What a target is wanted for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetQuery {
    /// Any requirement of this node.
    Connect {
        source: String,
    },
    /// What the network view can show of this node: a link for a new port of a machine, or the
    /// target of a requirement that is more than a dependency.
    Link {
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
    /// A step, for what [`Structure::Link`] takes.
    NextStep {
        at: ItemPath,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub node: String,
    /// Never empty, and the most special first. The error says why there is none.
    pub options: Result<Vec<TargetOption>, String>,
}

/// One way to make a node the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TargetOption {
    /// For a new port, its name. In a blueprint, the last part of the name of the type.
    pub requirement: String,
    /// The short name of the type of the relationship or the port; empty if it has none. In a
    /// blueprint, the full name.
    pub relationship: String,
    /// The target that it has now, and would lose.
    pub replaces: Option<String>,
    /// To be answered in the [`Connection`] or the [`NewPort`].
    pub required_properties: Vec<RequiredProperty>,
    /// `None` for the host of a new node.
    pub change: Option<Structure>,
}

type CheckTarget<'a> = &'a dyn Fn(usize) -> Result<Vec<TargetOption>, String>;

/// One for each node, or for each step of a workflow, in the file's order.
pub fn candidates(
    analysis: &Analysis,
    target_query: &TargetQuery,
) -> Result<Vec<Candidate>, Refusal> {
    why_read_only(analysis).map_or(Ok(()), Err)?;
    let (topology, budget) = (&analysis.topology, &EvalBudget::default());
    let is_blueprint = topology.dialect.blueprint;
    Ok(match target_query {
        TargetQuery::Connect { source } | TargetQuery::Link { source } if is_blueprint => {
            blueprint_targets(analysis, named(topology, source)?)
        }
        TargetQuery::Retarget { relationship } if is_blueprint => {
            let old = selected(Editor::new(analysis, budget)?, relationship)?;
            let source = Source::new(topology, old.source);
            each_candidate(analysis, &|node| Ok(vec![redirected(analysis, &source, old, node)?]))
        }
        TargetQuery::Place { .. } if is_blueprint => {
            let option = typed_option(&RelationshipType::contained_in(analysis));
            each_candidate(analysis, &|_| Ok(vec![option.clone()]))
        }
        TargetQuery::Connect { source } => {
            targets(analysis, budget, named(topology, source)?, &|_| true)
        }
        TargetQuery::Link { source } => links(analysis, budget, named(topology, source)?),
        TargetQuery::Retarget { relationship } => {
            let old = selected(Editor::new(analysis, budget)?, relationship)?;
            let dry_run = DryRun::of_relationship(analysis, old);
            each_candidate(analysis, &|node| {
                Ok(vec![retargeted(analysis, budget, old, &dry_run, node)?])
            })
        }
        TargetQuery::NextStep { at } => steps(analysis, at)?,
        TargetQuery::Move { node } => hosts(analysis, budget, named(topology, node)?),
        TargetQuery::MoveAll { nodes } => {
            common_hosts(analysis, budget, &outermost(topology, nodes)?)
        }
        TargetQuery::Place { type_name } => {
            let dry_run = DryRun::of_types(analysis, &[resolve_node_type(analysis, type_name)?]);
            let none = format!("a node of type `{}` takes no host", excerpt(type_name, 120));
            each_candidate(analysis, &|host| {
                let option = |it| {
                    dry_run.check_target(budget, it, host).map(|_| option(analysis, &dry_run, it))
                };
                gather(dry_run.hosting().map(option), &none)
            })
        }
    })
}

fn steps(analysis: &Analysis, at: &ItemPath) -> Result<Vec<Candidate>, Refusal> {
    let candidate = |(next, verdict): (String, Result<(), String>)| {
        let option = |()| TargetOption {
            requirement: String::new(),
            relationship: String::new(),
            replaces: None,
            required_properties: Vec::new(),
            change: Some(Structure::Link { at: at.clone(), next: next.clone() }),
        };
        Candidate { options: verdict.map(option).map(|it| vec![it]), node: next }
    };
    Ok(next_steps(analysis, at)?.into_iter().map(candidate).collect())
}

fn each_candidate(analysis: &Analysis, check_target: CheckTarget) -> Vec<Candidate> {
    let names = analysis.topology.node_names().enumerate();
    names
        .map(|(index, name)| Candidate { node: name.into(), options: check_target(index) })
        .collect()
}

/// A host fits if it fits each of `nodes` that is not on it already.
fn common_hosts(analysis: &Analysis, budget: &EvalBudget, nodes: &[usize]) -> Vec<Candidate> {
    let candidates: Vec<_> =
        nodes.iter().map(|&node| (node, hosts(analysis, budget, node))).collect();
    each_candidate(analysis, &|host| {
        let priority =
            |(node, candidates): &&(usize, Vec<Candidate>)| match candidates[host].options {
                Err(_) if analysis.topology.host_of(*node) == Some(host) => 2,
                Ok(_) => 1,
                Err(_) => 0,
            };
        let deciding = candidates.iter().min_by_key(priority).ok_or("no node is to be moved")?;
        deciding.1[host].options.clone()
    })
}

fn links(analysis: &Analysis, budget: &EvalBudget, source: usize) -> Vec<Candidate> {
    let (topology, network) = (&analysis.topology, Network::of(analysis, budget));
    let name = |node: usize| topology.nodes[node].name();
    let is_wanted = |it: &str| it != "dependency" && !topology.is_mapped(source, it);
    let plain = targets(analysis, budget, source, &is_wanted);
    let mut requirements = dry_run::requirement_names(analysis, topology.nodes[source].ty);
    requirements.retain(|it| topology.is_mapped(source, it));
    let is_machine = network.is_machine(source);
    each_candidate(analysis, &|target| match (&plain[target].options, requirements.first()) {
        // Storage that no machine has yet.
        (Ok(options), _)
            if !is_machine
                || topology.relationships_to(target).is_empty() && !network.is_link(target) =>
        {
            Ok(options.clone())
        }
        _ if is_machine => {
            let plan = network.plan(budget, source, target)?;
            let mut port = NewPort::new(name(source), name(target));
            port.name = Some(plan.name.clone());
            Ok(vec![TargetOption {
                requirement: plan.name,
                relationship: short_name(&plan.type_name).into(),
                replaces: None,
                required_properties: plan.questions,
                change: Some(Structure::AddPort(port)),
            }])
        }
        (_, Some(mapped)) if network.is_link(target) => Err(format!(
            "`{}` is external: the substitution mappings expose its `{mapped}`",
            name(source)
        )),
        (options, _) => options.clone(),
    })
}

/// By those of its requirements that are wanted.
fn targets(
    analysis: &Analysis,
    budget: &EvalBudget,
    source: usize,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<Candidate> {
    let (topology, name) = (&analysis.topology, analysis.topology.nodes[source].name());
    let mut requirements = dry_run::requirement_names(analysis, topology.nodes[source].ty);
    requirements.retain(|it| is_wanted(it));
    let assignments = requirements.iter().map(|name| dry_run::assignment(analysis, name)).collect();
    let dry_run = DryRun::of_node(analysis, source, assignments, None);
    // Where a requirement can take no further target, the only one can be replaced.
    let replaced =
        requirements.iter().map(|name| match dry_run::capacity(analysis, source, name) {
            Capacity::Free => Ok(None),
            Capacity::Open(old) => Ok(Some(old)),
            Capacity::Full(all) if all.len() == 1 => Ok(Some(all[0])),
            Capacity::Full(_) => {
                Err(format!("there is no room for a further `{}`", excerpt(name, 120)))
            }
        });
    let replaced =
        replaced.map(|old| Ok(old?.map(|it| (it, DryRun::of_relationship(analysis, it)))));
    let replaced: Vec<Result<_, String>> = replaced.collect();
    let none = format!("`{name}` has no requirements");
    each_candidate(analysis, &|target| {
        let options =
            dry_run.all().iter().zip(&replaced).map(|(proposed, replaced)| match replaced {
                Ok(None) => connected(analysis, budget, &dry_run, proposed, target),
                Ok(Some((old, dry_run))) => retargeted(analysis, budget, old, dry_run, target),
                Err(reason) => Err(reason.clone()),
            });
        gather(options, &none)
    })
}

fn connected(
    analysis: &Analysis,
    budget: &EvalBudget,
    dry_run: &DryRun,
    proposed: &Relationship,
    target: usize,
) -> Result<TargetOption, String> {
    let (topology, requirement) = (&analysis.topology, dry_run.name(proposed));
    let assigned = assigned(topology, proposed.source, requirement);
    if let Some(same) = assigned.iter().find(|it| named_target(it) == Some(target)) {
        return Err(already(analysis, same, target));
    }
    dry_run.check_target(budget, proposed, target)?;
    let [source, target] = [proposed.source, target].map(|node| topology.nodes[node].name());
    Ok(TargetOption {
        required_properties: required_properties::of(&analysis.types, &proposed.members.properties),
        change: Some(Structure::Connect(Connection::new(source, requirement, target))),
        ..option(analysis, dry_run, proposed)
    })
}

fn retargeted(
    analysis: &Analysis,
    budget: &EvalBudget,
    old: &Relationship,
    dry_run: &DryRun,
    target: usize,
) -> Result<TargetOption, String> {
    if named_target(old) == Some(target) {
        return Err(already(analysis, old, target));
    }
    connect::adaptation(budget, dry_run, target)?;
    let target = analysis.topology.nodes[target].name().as_str().into();
    Ok(TargetOption {
        replaces: analysis.topology.assignment(old).node.as_deref().map(Into::into),
        change: Some(Structure::Retarget { relationship: analysis.topology.path_of(old), target }),
        ..option(analysis, dry_run, &dry_run.all()[0])
    })
}

fn hosts(analysis: &Analysis, budget: &EvalBudget, node: usize) -> Vec<Candidate> {
    if analysis.topology.dialect.blueprint {
        return blueprint_hosts(analysis, node);
    }
    let (topology, host_options) = (&analysis.topology, HostOptions::of(analysis, node));
    let old = hosting(topology, node);
    each_candidate(analysis, &|host| {
        if let Some(old) = old.filter(|old| named_target(old) == Some(host)) {
            return Err(already(analysis, old, host));
        }
        let change = host_options.change_to(budget, host);
        let change =
            change.map_err(|it| it.unwrap_or_else(|| connect::takes_no_host(topology, node)));
        let requirement = match change? {
            HostChange::Retarget(old) => topology.assignment(old).name.as_str(),
            HostChange::Assign(requirement) => requirement,
        };
        let [node, host] = [node, host].map(|it| topology.nodes[it].name().as_str().to_owned());
        Ok(vec![TargetOption {
            requirement: requirement.into(),
            relationship: String::new(),
            replaces: old.and_then(|it| topology.assignment(it).node.as_deref()).map(Into::into),
            required_properties: Vec::new(),
            change: Some(Structure::Move { node, host: Some(host) }),
        }])
    })
}

/// By each type of relationship. A node has one host, so a new one takes the place of the old.
fn blueprint_targets(analysis: &Analysis, node: usize) -> Vec<Candidate> {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let (source, host) = (Source::new(topology, node), hosting(topology, node));
    let mut all = RelationshipType::all(analysis);
    all.retain(|it| host.is_none() || !it.hosts);
    each_candidate(analysis, &|target| {
        source.check_target(target)?;
        let [from, to] = [node, target].map(|it| topology.nodes[it].name());
        let used = source.types_to(to);
        let connected = |it: &RelationshipType| TargetOption {
            required_properties: required_properties::of(types, &types[it.ty].properties),
            change: Some(Structure::Connect(Connection::new(from, &it.name, to))),
            ..typed_option(it)
        };
        let mut options: Vec<_> =
            all.iter().filter(|it| !used.contains(&&*it.name)).map(connected).collect();
        if let Some(moved) = host.and_then(|old| redirected(analysis, &source, old, target).ok()) {
            options.insert(options.len().min(2), moved);
        }
        gather(
            options.into_iter().map(Ok),
            &format!("`{from}` has each kind of relationship to `{to}`"),
        )
    })
}

fn blueprint_hosts(analysis: &Analysis, node: usize) -> Vec<Candidate> {
    let (topology, contained_in) = (&analysis.topology, RelationshipType::contained_in(analysis));
    let source = Source::new(topology, node);
    each_candidate(analysis, &|host| {
        let option = match hosting(topology, node) {
            Some(old) => redirected(analysis, &source, old, host)?,
            None => source.check_target(host).map(|()| typed_option(&contained_in))?,
        };
        let [node, host] = [node, host].map(|it| topology.nodes[it].name().as_str().to_owned());
        Ok(vec![TargetOption {
            change: Some(Structure::Move { node, host: Some(host) }),
            ..option
        }])
    })
}

/// A blueprint's relationship with another target.
fn redirected(
    analysis: &Analysis,
    source: &Source,
    old: &Relationship,
    target: usize,
) -> Result<TargetOption, String> {
    let (topology, written) = (&analysis.topology, analysis.topology.assignment(old));
    let target_name = topology.nodes[target].name();
    if old.target.node() == Some(target) {
        let source = topology.nodes[old.source].name();
        return Err(format!("`{source}` has its `{}` to `{target_name}` already", written.name));
    }
    source.check_target(target)?;
    let target = target_name.as_str().into();
    Ok(TargetOption {
        requirement: written.name.as_str().into(),
        relationship: written.relationship.as_deref().unwrap_or_default().into(),
        replaces: written.node.as_deref().map(Into::into),
        required_properties: Vec::new(),
        change: Some(Structure::Retarget { relationship: topology.path_of(old), target }),
    })
}

fn typed_option(ty: &RelationshipType) -> TargetOption {
    TargetOption {
        requirement: ty.short_name().into(),
        relationship: ty.name.clone(),
        replaces: None,
        required_properties: Vec::new(),
        change: None,
    }
}

fn option(analysis: &Analysis, dry_run: &DryRun, proposed: &Relationship) -> TargetOption {
    let relationship = dry_run.topology.relationship_type_name(&analysis.types, proposed);
    TargetOption {
        requirement: dry_run.name(proposed).as_str().into(),
        relationship: short_name(relationship).into(),
        replaces: None,
        required_properties: Vec::new(),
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
    attempts: impl Iterator<Item = Result<TargetOption, String>>,
    none: &str,
) -> Result<Vec<TargetOption>, String> {
    let (mut options, mut reason) = (Vec::new(), None);
    for result in attempts {
        match result {
            Ok(option) => options.push(option),
            Err(why) => _ = reason.get_or_insert(why),
        }
    }
    if options.is_empty() { Err(reason.unwrap_or_else(|| none.into())) } else { Ok(options) }
}
