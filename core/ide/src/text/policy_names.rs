//! The names that may stand in the properties of a policy, where its types say only "a string".

use toscope_base::ItemKind;
use toscope_model::nfv::scaling_names;
use toscope_syntax::keynames::NameKind;

use super::context::Context;
use super::suggestion::{Referent, Suggestion, Suggestions};

impl Context<'_> {
    /// What may be written in the place of the scalar that says `marker`, if that is such a name.
    pub fn names_in_policy(&self, marker: &str) -> Option<Suggestions> {
        let template = &self.topology.template;
        let mut listed = template.policies.iter().flat_map(|it| it.listed_in_properties());
        if listed.any(|it| it.as_str() == marker) {
            return Some(self.names(NameKind::NodeOrGroup));
        }
        let all = scaling_names(self.types, template, self.dialect());
        let here = all.iter().find(|it| it.name.as_str() == marker)?;
        // Either of a step and a delta may be written first.
        let is_new = here.is_definition && here.kind != ItemKind::Delta;
        let partners = all.iter().filter(|it| {
            (it.kind, &it.aspect) == (here.kind, &here.aspect)
                && it.is_definition != here.is_definition
        });
        let suggestions: Suggestions = partners
            .map(|it| {
                Suggestion::new(it.name.as_str(), Referent::Item(it.kind, it.name.clone(), None))
            })
            .collect();
        (!is_new).then_some(Suggestions { is_open: here.kind == ItemKind::Delta, ..suggestions })
    }
}
