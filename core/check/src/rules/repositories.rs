//! The credentials of repositories (1.3, section 3.6.6).

use toscope_base::TypeKind;
use toscope_model::types::Schema;
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::Assignment;

use super::context::Context;

impl Context<'_> {
    pub(super) fn credentials(&mut self) {
        let repositories = self.unit.template.repositories.iter();
        for Assignment { name, value } in repositories.filter_map(|it| it.credential.as_ref()) {
            let ty = self.types.built_in(TypeKind::Data, "tosca.datatypes.Credential");
            self.value(None, ValueLabel::Named(name), &Schema { ty, ..Schema::default() }, value);
        }
    }
}
