//! Works out what an orchestrator would do: matching, substitution and the order of deployment.

use toscope_base::sort::LeanSort;
use toscope_model::topology::{DeploymentStage, Mismatch, Relationship};

use crate::data::{Deployment, LifecycleOperation, Matching, NearMiss, Substitutes};
use crate::inspector::Inspector;

/// A list in the inspector is cut short after this many.
const MOST_LISTED: usize = 50;

impl<'a> Inspector<'a> {
    pub(super) fn matching(self, relationship: &'a Relationship) -> Option<Matching> {
        let Self { types, budget, topology } = self;
        if !topology.is_matchable(relationship) {
            return None;
        }
        let (mut candidates, mut misses) = (Vec::new(), Vec::new());
        for (index, node) in topology.nodes.iter().enumerate() {
            match topology.try_target(types, budget, relationship, index) {
                Some(Ok(_)) => candidates.push(node.name().as_str().to_owned()),
                Some(Err(mismatch))
                    if topology.is_near_miss(types, relationship, index, &mismatch) =>
                {
                    misses.push((node, mismatch))
                }
                _ => {}
            }
        }
        // Those that got furthest come first.
        misses.lean_sort_by_key(|(_, mismatch)| {
            matches!(mismatch, Mismatch::NodeType(_) | Mismatch::Capability)
        });
        let near_miss =
            |(node, mismatch): &(&toscope_model::topology::TopologyNode, Mismatch)| NearMiss {
                name: node.name().as_str().into(),
                reason: topology.describe_mismatch(types, relationship, mismatch),
            };
        let near_misses = misses.iter().take(MOST_LISTED).map(near_miss).collect();
        Some(Matching {
            wanted: topology.describe_wanted(types, relationship),
            candidates,
            near_misses,
        })
    }

    pub(super) fn substitutes(self, node: usize) -> Option<Substitutes> {
        let template =
            Some(&self.topology.nodes[node].template).filter(|it| it.is_substituted())?;
        let mut found = Substitutes { candidates: Vec::new(), near_misses: Vec::new() };
        for (unit, outcome) in self.topology.substitutes(self.types, self.budget, node) {
            let name = unit.source.path().to_owned();
            match outcome {
                Ok(()) => found.candidates.push(name),
                Err(mismatch) => found
                    .near_misses
                    .push(NearMiss { name, reason: mismatch.describe(self.types, &template.name) }),
            }
        }
        Some(found)
    }

    pub(super) fn order(self) -> Vec<Deployment> {
        let stages = self.topology.stages().into_iter();
        stages
            .flat_map(|(stage, nodes)| {
                nodes.into_iter().map(move |node| self.deployment(node, stage))
            })
            .collect()
    }

    pub(super) fn deployment(self, node: usize, stage: DeploymentStage) -> Deployment {
        let operations =
            self.topology.lifecycle(self.types, node).into_iter().map(|step| LifecycleOperation {
                name: if step.interface.is_empty() {
                    step.operation.into()
                } else if self.topology.dialect.blueprint {
                    // They are all of the lifecycle, whose name is long.
                    let end =
                        step.interface.split_once(':').map(|(end, _)| format!(" on the {end}"));
                    format!("{}{}", step.operation, end.unwrap_or_default())
                } else {
                    format!("{}.{}", step.interface, step.operation)
                },
                implementation: step.implementation.into(),
                relationship: step.relationship.map(|it| self.topology.path_of(it)),
            });
        Deployment {
            node: self.topology.nodes[node].name().as_str().into(),
            stage,
            operations: operations.collect(),
        }
    }
}
