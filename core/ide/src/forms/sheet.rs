//! The sheets of what cannot be selected: the template itself, an input and an output.

use toscope_base::{ItemKind, ItemPath};
use toscope_edit::{Detail, is_in_entry_file};
use toscope_model::types::Primitive;
use toscope_model::value::is_secret;

use crate::data::{Listing, Sheet, Wanted, Widget};
use crate::inspector::Explainer;

impl Explainer<'_> {
    pub(super) fn sheet(self, holder: &ItemPath) -> Option<Sheet> {
        let dialect = self.topology.dialect;
        if holder.segments().is_empty() {
            return is_in_entry_file(self.types, holder).then(|| self.template_sheet());
        }
        let parameter = self.finder().parameter(holder)?;
        let is_input = holder.kind() == Some(ItemKind::Input);
        let primitive = self.types.primitive(&parameter.schema);
        let has_entries = matches!(primitive, Some(Primitive::List | Primitive::Map));
        let keynames = [
            ("value", !is_input),
            ("type", true),
            ("entry_schema", has_entries),
            ("description", true),
            ("default", is_input),
            ("required", is_input),
            ("constraints", is_input && !dialect.has_expressions()),
            ("validation", is_input && dialect.has_expressions()),
        ];
        let mut fields = self.keynames(holder, &keynames);
        let name = parameter.name().as_str();
        let is_hidden = if is_input {
            self.topology.secret_inputs(self.types).contains(name)
        } else {
            is_secret(name)
        };
        for field in &mut fields {
            match field.name.as_str() {
                "required" => field.default = Some("true".into()),
                "default" | "value" if is_hidden => {
                    field.secrecy.value |= field.widget == Widget::Text;
                    field.secrecy.evaluated = true;
                }
                _ => {}
            }
        }
        Some(Sheet { fields, listings: Vec::new() })
    }

    fn template_sheet(self) -> Sheet {
        let template = &self.topology.template;
        let removal = |item| Detail::Remove { item };
        let groups = template
            .groups
            .iter()
            .map(|it| self.target_row(&it.name).removed_by(removal(ItemPath::group(&it.name))));
        let policies = template
            .policies
            .iter()
            .map(|it| self.policy_row(it).removed_by(removal(ItemPath::policy(&it.name))));
        Sheet {
            fields: self
                .keynames(&ItemPath::entry_file(), &[("description", true), ("metadata", true)]),
            listings: vec![
                Listing::growing("Groups", groups.collect(), Wanted::Group),
                Listing::growing("Policies", policies.collect(), Wanted::Policy),
            ],
        }
    }
}
