//! What the inspector asks beyond its form.

use serde::{Deserialize, Serialize};
use toscope_core::{Address, Deployment, Field, Holder, Offers, Sheet, Wanted, exchange_inputs};

use super::{Context, Query};

super::topic!(Form: SheetOf, FieldAt, Search, Order, SwapInputNames);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetOf(pub Holder);

impl Query for SheetOf {
    type Output = Option<Sheet>;

    fn answer(self, context: Context) -> Self::Output {
        context.analyzed.analysis().sheet(&self.0)
    }
}

/// For a value that is not in the text yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldAt(pub Address);

impl Query for FieldAt {
    type Output = Option<Field>;

    fn answer(self, context: Context) -> Self::Output {
        context.analyzed.analysis().field(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub wanted: Wanted,
    /// To the prompt that came before the picker.
    pub answer: String,
    pub text: String,
}

impl Query for Search {
    type Output = Offers;

    fn answer(self, context: Context) -> Offers {
        context.analyzed.analysis().offers(&self.wanted, &self.answer, &self.text)
    }
}

/// Every node, wave by wave. It is costly, so it is worked out only while its panel is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order;

impl Query for Order {
    type Output = Vec<Deployment>;

    fn answer(self, context: Context) -> Self::Output {
        context.analyzed.analysis().order()
    }
}

/// The text of an inputs file after one of the inputs has been renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SwapInputNames {
    pub text: String,
    pub from: String,
    pub to: String,
}

impl Query for SwapInputNames {
    type Output = String;

    fn answer(self, _: Context) -> String {
        exchange_inputs(&self.text, &self.from, &self.to)
    }
}
