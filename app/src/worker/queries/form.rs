//! Handles the inspector's queries.

use toscope_ide::{Offers, exchange_inputs};

use super::handler::{Context, Handler};
use crate::protocol::queries::form::{FieldAt, Order, Search, SheetOf, SwapInputNames};

impl Handler for SheetOf {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::sheet(context.analyzed.analysis(), &self.0)
    }
}

impl Handler for FieldAt {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::field(context.analyzed.analysis(), &self.0)
    }
}

impl Handler for Search {
    fn handle(self, context: Context) -> Offers {
        toscope_ide::offers(context.analyzed.analysis(), &self.wanted, &self.answer, &self.text)
    }
}

impl Handler for Order {
    fn handle(self, context: Context) -> Self::Output {
        toscope_ide::order(context.analyzed.analysis())
    }
}

impl Handler for SwapInputNames {
    fn handle(self, _: Context) -> String {
        exchange_inputs(&self.text, &self.from, &self.to)
    }
}
