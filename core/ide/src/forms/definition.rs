//! The definition forms of what cannot be selected: the template itself, an input and an output.

use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_edit::{Detail, is_in_entry_file};
use toscope_model::NewValue;
use toscope_model::types::Primitive;
use toscope_model::value::is_secret;
use toscope_syntax::dialect::{Dialect, V1_3, V2_0};
use toscope_syntax::keynames::DefinitionKind;

use crate::data::{Choice, DefinitionForm, Field, Listing, PickerKind, Widget};
use crate::inspector::Inspector;

impl Inspector<'_> {
    pub(super) fn definition_form(
        self,
        analysis: &Analysis,
        item: &ItemPath,
    ) -> Option<DefinitionForm> {
        let dialect = self.topology.dialect;
        if item.segments().is_empty() {
            return is_in_entry_file(self.types, item).then(|| self.template_definition(analysis));
        }
        let parameter = self.finder().parameter(item)?;
        let is_input = item.kind() == Some(ItemKind::Input);
        let primitive = self.types.primitive(&parameter.schema);
        let has_entries = matches!(primitive, Some(Primitive::List | Primitive::Map));
        let keynames = [
            ("value", !is_input),
            ("type", true),
            ("entry_schema", has_entries),
            ("item_type", dialect.blueprint && primitive == Some(Primitive::List)),
            ("description", true),
            ("default", is_input),
            ("required", is_input),
            ("display_label", dialect.blueprint),
            ("hidden", dialect.blueprint),
            ("constraints", is_input && !dialect.has_expressions()),
            ("validation", is_input && dialect.has_expressions()),
        ];
        let mut fields = self.keynames(item, &keynames);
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
        Some(DefinitionForm { fields, listings: Vec::new() })
    }

    /// For a text that has nothing yet.
    pub(super) fn start_form(self) -> DefinitionForm {
        let choice = |it: &Dialect| Choice {
            label: it.title.into(),
            value: NewValue::Text(it.name().into()),
        };
        let version = Field {
            name: "version".into(),
            path: Some(ItemPath::entry_file().keyname("tosca_definitions_version")),
            default: Some(self.topology.dialect.title.into()),
            widget: Widget::Choice([&V1_3, &V2_0].map(choice).into()),
            ..Field::default()
        };
        DefinitionForm { fields: vec![version], listings: Vec::from_iter(self.own_types()) }
    }

    fn template_definition(self, analysis: &Analysis) -> DefinitionForm {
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
        let dialect = self.topology.dialect;
        let (group, policy) = match dialect.blueprint {
            true => (PickerKind::FirstMember, PickerKind::ScaledGroup),
            false => (PickerKind::Group, PickerKind::Policy),
        };
        let mut listings = vec![self.imports()];
        listings.extend(self.repositories());
        listings.push(Listing::with_add_button("Groups", groups.collect(), group));
        if !dialect.blueprint || dialect.has_keyname(DefinitionKind::File, "policies") {
            listings.push(Listing::with_add_button("Policies", policies.collect(), policy));
        }
        listings.extend(self.own_types());
        listings.extend(self.workflows());
        listings.extend(self.substitution(analysis));
        DefinitionForm {
            fields: self
                .keynames(&ItemPath::entry_file(), &[("description", true), ("metadata", true)]),
            listings,
        }
    }
}
