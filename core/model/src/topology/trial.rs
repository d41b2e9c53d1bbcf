//! Tries out requirement assignments that are not written yet, and says why a target is illegal.

use std::sync::Arc;

use toscope_base::diagnostic::Report;
use toscope_syntax::grammar::{Restriction, Template, TopologyTemplate};

use super::filter::Failure;
use super::{Misfit, Relationship, Target, Topology};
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
        let mut tried = Topology::new(template.into(), self.dialect, types, &mut Report::default());
        tried.bound = self.bound.clone();
        tried
    }

    /// The capability at which `open` would end if it named `node`, or else why that would be an
    /// error, in words that follow the node's name. What is not known counts in its favour.
    pub fn judge(
        &self,
        types: &Types,
        budget: &EvalBudget,
        open: &Relationship,
        node: usize,
    ) -> Result<Option<Arc<Capability>>, String> {
        let Some(fit) = self.fit(types, budget, open, node) else {
            return Err("cannot be its own target".into());
        };
        let mut hosts = std::iter::successors(Some(node), |&it| self.host_of(it));
        let misfit = fit.err().filter(|misfit| self.is_certain(types, open, node, misfit));
        let guest = || (open.hosts && hosts.any(|it| it == open.source)).then_some(Misfit::Guest);
        if let Some(misfit) = misfit.or_else(guest) {
            return Err(self.misfit_in_words(types, open, &misfit));
        }
        let tried = Relationship { target: Target::Node(node), ..open.clone() };
        let Some(capability) = self.choose_capability(types, &tried, self.assignment(open)) else {
            return Ok(None);
        };
        if open.ty.is_some_and(|ty| !self.may_join(types, ty, &tried, &capability)) {
            return Err(self.misfit_in_words(types, open, &Misfit::Restricted));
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
    fn is_certain(&self, types: &Types, open: &Relationship, node: usize, misfit: &Misfit) -> bool {
        let ty = self.nodes[node].ty;
        match misfit {
            Misfit::NodeType(wanted) => !types.may_derive(ty, *wanted),
            Misfit::Capability => {
                let required = open.definition.as_ref().and_then(|it| it.capability);
                types[ty].complete
                    && types[ty].capabilities.iter().all(|it| types[it.ty].complete)
                    && required != Some(TypeId::UNKNOWN)
            }
            Misfit::Filter(Failure::Undecided) => false,
            _ => true,
        }
    }

    /// Whether the relationship type `ty` allows these two ends.
    fn may_join(
        &self,
        types: &Types,
        ty: TypeId,
        tried: &Relationship,
        capability: &Capability,
    ) -> bool {
        let takes = |offered| types.may_be_among(offered, types[ty].valid_types.as_deref());
        if self.dialect.must_narrow() {
            let sources = types[ty].restriction(Restriction::SourceNodes);
            return takes(capability.ty)
                && types.may_be_among(self.nodes[tried.source].ty, sources);
        }
        let target = tried.target.node().map_or(TypeId::UNKNOWN, |node| self.nodes[node].ty);
        !types[target].complete
            || takes(target)
            || types[target].capabilities.iter().any(|it| takes(it.ty))
    }
}
