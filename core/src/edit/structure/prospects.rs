//! Says of every node whether it can be the target of a gesture, and how, or else why not.

use serde::{Deserialize, Serialize};

use super::connect::{self, Hosting, Way};
use super::probe::{self, Probes, Room};
use super::{Connection, Question, Structure, named, named_target, outermost, questions, selected};
use crate::analysis::Analysis;
use crate::diagnostic::excerpt;
use crate::edit::Refusal;
use crate::selection::Selection;
use crate::topology::Relationship;
use crate::types::short_name;

/// What a target is looked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// Any requirement of this node.
    Connect {
        source: String,
    },
    Retarget {
        relationship: Selection,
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
#[non_exhaustive]
pub struct Verdict {
    pub node: String,
    /// Never empty, and the most special first. The error says why there is none.
    pub fits: Result<Vec<Fit>, String>,
}

/// One way to make a node the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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

#[doc(hidden)]
impl Analysis {
    /// One for each node, in the file's order.
    pub fn verdicts(&self, aim: &Aim) -> Result<Vec<Verdict>, Refusal> {
        self.why_read_only().map_or(Ok(()), Err)?;
        let topology = &self.topology;
        Ok(match aim {
            Aim::Connect { source } => self.targets(named(topology, source)?),
            Aim::Retarget { relationship } => {
                let old = selected(topology, relationship)?;
                let probes = Probes::of_relationship(self, old);
                self.of_each(&|node| Ok(vec![self.retargeted(old, &probes, node)?]))
            }
            Aim::Move { node } => self.hosts(named(topology, node)?),
            Aim::MoveAll { nodes } => self.common_hosts(&outermost(topology, nodes)?),
            Aim::Place { type_name } => {
                let probes = Probes::of_types(self, &[self.node_type_meant(type_name)?]);
                let none = format!("a node of type `{}` takes no host", excerpt(type_name, 120));
                self.of_each(&|host| {
                    let fit = |it| probes.judge(it, host).map(|_| self.fit(&probes, it));
                    gather(probes.hosting().map(fit), &none)
                })
            }
        })
    }

    fn of_each(&self, judge: Judge) -> Vec<Verdict> {
        let names = self.topology.node_names().enumerate();
        names.map(|(index, name)| Verdict { node: name.into(), fits: judge(index) }).collect()
    }

    /// A host fits if it fits each of `nodes` that is not on it already.
    fn common_hosts(&self, nodes: &[usize]) -> Vec<Verdict> {
        let verdicts: Vec<_> = nodes.iter().map(|&node| (node, self.hosts(node))).collect();
        self.of_each(&|host| {
            let gravity = |(node, verdicts): &&(usize, Vec<Verdict>)| match verdicts[host].fits {
                Err(_) if self.topology.host_of(*node) == Some(host) => 2,
                Ok(_) => 1,
                Err(_) => 0,
            };
            let deciding = verdicts.iter().min_by_key(gravity).ok_or("no node is to be moved")?;
            deciding.1[host].fits.clone()
        })
    }

    fn targets(&self, source: usize) -> Vec<Verdict> {
        let (topology, name) = (&self.topology, self.topology.nodes[source].name());
        let requirements = probe::requirement_names(self, topology.nodes[source].ty);
        let assignments = requirements.iter().map(|name| probe::assignment(self, name)).collect();
        let probes = Probes::of_node(self, source, assignments, None);
        // Where there is no room for a further target, the only one can be replaced.
        let replaced = requirements.iter().map(|name| match probe::room(self, source, name) {
            Room::Free => Ok(None),
            Room::Open(old) => Ok(Some(old)),
            Room::Full(all) if all.len() == 1 => Ok(Some(all[0])),
            Room::Full(_) => {
                Err(format!("there is no room for a further `{}`", excerpt(name, 120)))
            }
        });
        let replaced =
            replaced.map(|old| Ok(old?.map(|it| (it, Probes::of_relationship(self, it)))));
        let replaced: Vec<Result<_, String>> = replaced.collect();
        let none = format!("`{name}` has no requirements");
        self.of_each(&|target| {
            let fits = probes.all().iter().zip(&replaced).map(|(probe, replaced)| match replaced {
                Ok(None) => self.connected(&probes, probe, target),
                Ok(Some((old, probes))) => self.retargeted(old, probes, target),
                Err(reason) => Err(reason.clone()),
            });
            gather(fits, &none)
        })
    }

    fn connected(
        &self,
        probes: &Probes,
        probe: &Relationship,
        target: usize,
    ) -> Result<Fit, String> {
        let (topology, requirement) = (&self.topology, probes.name(probe));
        let assigned = probe::assigned(topology, probe.source, requirement);
        if let Some(same) = assigned.iter().find(|it| named_target(it) == Some(target)) {
            return Err(self.already(same, target));
        }
        probes.judge(probe, target)?;
        let [source, target] = [probe.source, target].map(|node| topology.nodes[node].name());
        Ok(Fit {
            questions: questions::of(&self.types, &probe.members.properties),
            change: Some(Structure::Connect(Connection::new(source, requirement, target))),
            ..self.fit(probes, probe)
        })
    }

    fn retargeted(
        &self,
        old: &Relationship,
        probes: &Probes,
        target: usize,
    ) -> Result<Fit, String> {
        if named_target(old) == Some(target) {
            return Err(self.already(old, target));
        }
        connect::adaptation(probes, target)?;
        let target = self.topology.nodes[target].name().as_str().into();
        Ok(Fit {
            replaces: self.topology.assignment(old).node.as_deref().map(Into::into),
            change: Some(Structure::Retarget {
                relationship: self.topology.selection(old),
                target,
            }),
            ..self.fit(probes, &probes.all()[0])
        })
    }

    fn hosts(&self, node: usize) -> Vec<Verdict> {
        let (topology, ways) = (&self.topology, Hosting::of(self, node));
        let old = connect::hosting(topology, node);
        self.of_each(&|host| {
            if let Some(old) = old.filter(|old| named_target(old) == Some(host)) {
                return Err(self.already(old, host));
            }
            let way = ways.way_to(host);
            let way =
                way.map_err(|it| it.unwrap_or_else(|| connect::takes_no_host(topology, node)));
            let requirement = match way? {
                Way::Retarget(old) => topology.assignment(old).name.as_str(),
                Way::Assign(requirement) => requirement,
            };
            let [node, host] = [node, host].map(|it| topology.nodes[it].name().as_str().to_owned());
            Ok(vec![Fit {
                requirement: requirement.into(),
                relationship: String::new(),
                replaces: old
                    .and_then(|it| topology.assignment(it).node.as_deref())
                    .map(Into::into),
                questions: Vec::new(),
                change: Some(Structure::Move { node, host: Some(host) }),
            }])
        })
    }

    fn fit(&self, probes: &Probes, probe: &Relationship) -> Fit {
        let relationship = probes.topology.relationship_type_name(&self.types, probe);
        Fit {
            requirement: probes.name(probe).as_str().into(),
            relationship: short_name(relationship).into(),
            replaces: None,
            questions: Vec::new(),
            change: None,
        }
    }

    fn already(&self, relationship: &Relationship, target: usize) -> String {
        let [source, target] =
            [relationship.source, target].map(|it| self.topology.nodes[it].name());
        let requirement = &self.topology.assignment(relationship).name;
        format!("`{target}` is the `{requirement}` of `{source}` already")
    }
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
