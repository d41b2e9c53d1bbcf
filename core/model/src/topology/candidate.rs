//! Checks a candidate target for a requirement assignment that is not written yet.

use std::sync::Arc;

use toscope_base::diagnostic::Report;
use toscope_syntax::grammar::{Restriction, Template, TopologyTemplate};

use super::filter::FilterFailure;
use super::{Mismatch, Relationship, Target, Topology};
use crate::types::{Capability, TypeId, Types};
use crate::value::EvalBudget;

impl Topology {
    /// The topology as it would be with these node templates. No requirement is matched in it.
    pub fn with_nodes(&self, types: &Types, nodes: Vec<Arc<Template>>) -> Topology {
        let template = TopologyTemplate {
            nodes,
            inputs: self.template.inputs.clone(),
            relationships: self.template.relationships.clone(),
            ..TopologyTemplate::default()
        };
        let mut candidate =
            Topology::new(template.into(), self.dialect, types, &mut Report::default());
        candidate.bound = self.bound.clone();
        candidate
    }

    /// The capability at which `open` would end if it named `node`, or else why that would be an
    /// error, in words that follow the node's name. What is not known counts in its favour.
    pub fn check_target(
        &self,
        types: &Types,
        budget: &EvalBudget,
        open: &Relationship,
        node: usize,
    ) -> Result<Option<Arc<Capability>>, String> {
        let Some(fit) = self.try_target(types, budget, open, node) else {
            return Err("cannot be its own target".into());
        };
        let mut hosts = std::iter::successors(Some(node), |&it| self.host_of(it));
        let mismatch = fit.err().filter(|mismatch| self.is_certain(types, open, node, mismatch));
        let hosted_on_source = || {
            (open.hosts && hosts.any(|it| it == open.source)).then_some(Mismatch::HostedOnSource)
        };
        if let Some(mismatch) = mismatch.or_else(hosted_on_source) {
            return Err(self.describe_mismatch(types, open, &mismatch));
        }
        let candidate = Relationship { target: Target::Node(node), ..open.clone() };
        let Some(capability) = self.choose_capability(types, &candidate, self.assignment(open))
        else {
            return Ok(None);
        };
        if open.ty.is_some_and(|ty| !self.may_join(types, ty, &candidate, &capability)) {
            return Err(self.describe_mismatch(types, open, &Mismatch::Restricted));
        }
        if let Some(most) = capability.occurrences.and_then(|it| it.max) {
            let ending = self.relationships_to(node).into_iter().flat_map(|it| &it.capability);
            if ending.filter(|it| it.name == capability.name).count() as u64 >= most {
                return Err(format!("has no room left in its capability `{}`", capability.name));
            }
        }
        Ok(Some(capability))
    }

    /// Matching takes only what is sure to fit. A user may choose whatever is not sure to fail.
    fn is_certain(
        &self,
        types: &Types,
        open: &Relationship,
        node: usize,
        mismatch: &Mismatch,
    ) -> bool {
        let ty = self.nodes[node].ty;
        match mismatch {
            Mismatch::NodeType(wanted) => !types.may_derive(ty, *wanted),
            Mismatch::Capability => {
                let required = open.definition.as_ref().and_then(|it| it.capability);
                types[ty].complete
                    && types[ty].capabilities.iter().all(|it| types[it.ty].complete)
                    && required != Some(TypeId::UNKNOWN)
            }
            Mismatch::Filter(FilterFailure::NeverTrue(_)) => false,
            _ => !mismatch.is_undecided(),
        }
    }

    /// Whether the relationship type `ty` allows these two ends.
    fn may_join(
        &self,
        types: &Types,
        ty: TypeId,
        candidate: &Relationship,
        capability: &Capability,
    ) -> bool {
        let takes = |offered| types.may_be_among(offered, types[ty].valid_types.as_deref());
        if self.dialect.must_narrow() {
            let sources = types[ty].restriction(Restriction::SourceNodes);
            return takes(capability.ty)
                && types.may_be_among(self.nodes[candidate.source].ty, sources);
        }
        let target = candidate.target.node().map_or(TypeId::UNKNOWN, |node| self.nodes[node].ty);
        !types[target].complete
            || takes(target)
            || types[target].capabilities.iter().any(|it| takes(it.ty))
    }
}
