//! Handles the inspector's queries.

use toscope_core::{Offers, exchange_inputs};

use super::handler::{Context, Handler};
use crate::protocol::queries::form::{FieldAt, Order, Search, SheetOf, SwapInputNames};

impl Handler for SheetOf {
    fn handle(self, context: Context) -> Self::Output {
        context.analyzed.analysis().sheet(&self.0)
    }
}

impl Handler for FieldAt {
    fn handle(self, context: Context) -> Self::Output {
        context.analyzed.analysis().field(&self.0)
    }
}

impl Handler for Search {
    fn handle(self, context: Context) -> Offers {
        context.analyzed.analysis().offers(&self.wanted, &self.answer, &self.text)
    }
}

impl Handler for Order {
    fn handle(self, context: Context) -> Self::Output {
        context.analyzed.analysis().order()
    }
}

impl Handler for SwapInputNames {
    fn handle(self, _: Context) -> String {
        exchange_inputs(&self.text, &self.from, &self.to)
    }
}
