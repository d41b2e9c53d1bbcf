//! Handles the inspector's queries.

use toscope_ide::{PickerOptions, swap_input_names};

use super::handler::{Context, Handler};
use crate::protocol::queries::form::{
    DefinitionFormOf, FieldAt, MatchingFields, Order, Search, SwapInputNames,
};

impl Handler for DefinitionFormOf {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::definition_form(context.analyzed.analysis(), &self.0)
    }
}

impl Handler for FieldAt {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::field(context.analyzed.analysis(), &self.0)
    }
}

impl Handler for MatchingFields {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::matching_fields(context.analyzed.analysis(), &self.item, &self.text)
    }
}

impl Handler for Search {
    fn handle(self, context: Context) -> PickerOptions {
        toscope_ide::picker_options(
            context.analyzed.analysis(),
            &self.picker_kind,
            &self.answer,
            &self.text,
        )
    }
}

impl Handler for Order {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::order(context.analyzed.analysis())
    }
}

impl Handler for SwapInputNames {
    fn handle(self, _: Context) -> String {
        swap_input_names(&self.text, &self.from, &self.to)
    }
}
