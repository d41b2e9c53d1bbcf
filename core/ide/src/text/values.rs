//! What may be written as a value: allowed values, booleans, units, fields and functions.

use toscope_base::source::Span;
use toscope_model::types::Primitive;
use toscope_model::value::{NoTopology, unit_names, violated_constraint};
use toscope_syntax::grammar::{Function, Operator};
use toscope_yaml::Node;

use super::context::Context;
use super::names::{assignable, words};
use super::suggestion::{Referent, Suggestion, Suggestions};

impl Context<'_> {
    pub fn values(&self) -> Suggestions {
        let (types, schema) = (self.types, &self.schema);
        let mut constraints = types.constraints(schema).filter_map(|it| it.plain());
        let listed =
            constraints.find(|it| it.0 == Operator::ValidValues).and_then(|it| it.1.items());
        let suggestion = |node: &Node| {
            let is_text = node.is_string() || types.primitive(schema) == Some(Primitive::String);
            let referent = if is_text { Referent::Text } else { Referent::Literal(None) };
            let is_allowed =
                violated_constraint(types, self.budget, &NoTopology, schema, node).is_none();
            Some(Suggestion::new(node.text().filter(|_| is_allowed)?, referent))
        };
        match (listed, types.primitive(schema)) {
            (Some(listed), _) => listed.iter().filter_map(suggestion).collect(),
            (_, Some(Primitive::Boolean)) => words(&["true", "false"]),
            _ => Suggestions::default().open(),
        }
    }

    /// Empty unless the value is a number with a unit.
    pub fn units(&self) -> Suggestions {
        let scale = self.schema.ty.and_then(|ty| self.types[ty].scale.as_ref());
        let names = match (scale, self.types.primitive(&self.schema)) {
            (Some(scale), _) => scale.names(),
            (_, Some(Primitive::ScalarUnit(quantity))) => {
                unit_names(quantity).map(Into::into).collect()
            }
            _ => Vec::new(),
        };
        names
            .into_iter()
            .map(|unit| Suggestion::new(unit, Referent::Literal(Some("unit"))))
            .collect()
    }

    /// The keys of a value of a data type. A map may have any.
    pub fn fields(&self) -> Suggestions {
        let fields = self.schema.ty.map(|ty| assignable(&self.types[ty].properties, "property"));
        fields.filter(|it| !it.all.is_empty()).unwrap_or_else(|| Suggestions::default().open())
    }

    pub fn functions(&self) -> Suggestions {
        let dialect = self.dialect();
        let exists = |name: &&str| {
            Function::named(name, dialect).is_some_and(|it| dialect.has_function(it))
                && dialect.later_release_of(name).is_none()
        };
        let mut names: Vec<_> = Function::names(dialect).filter(exists).map(String::from).collect();
        if dialect.has_expressions() {
            for (prefix, unit) in self.types.visible_units(self.unit.source.span(0..0)) {
                let own = unit.template.functions.iter();
                names.extend(own.map(|it| format!("${prefix}{}", it.name.as_str())));
            }
        }
        names.into_iter().map(|name| Suggestion::new(name, Referent::Function)).collect()
    }

    /// The calls that are written as nothing but their name.
    pub fn bare_calls(&self) -> Suggestions {
        let names = ["$value", "$node_index", "$relationship_index"].into_iter();
        names
            .filter(|_| self.dialect().has_expressions())
            .map(|it| Suggestion::new(it, Referent::Function))
            .collect()
    }

    /// Where a file defines the function that is called as `name`.
    pub fn function_definition(&self, name: &str) -> Option<Span> {
        let definitions =
            self.types.functions(self.unit.source.span(0..0), name.strip_prefix('$')?);
        Some(definitions.first()?.name.span())
    }
}
