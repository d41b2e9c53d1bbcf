//! Reads the units of a scalar type (2.0, scalar).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, float_value};

use super::fields::Fields;
use super::reader::Reader;
use crate::grammar::ast::{Multiplier, Multipliers, ScalarDefinition};

impl Reader<'_> {
    pub fn scalar_definition(&mut self, fields: &Fields) -> Option<ScalarDefinition> {
        let entries = ["units", "prefixes", "data_type", "canonical_unit"].map(|it| fields.get(it));
        let first = entries.iter().flatten().min_by_key(|entry| entry.key.span().start)?;
        let [units, prefixes, data_type, canonical_unit] = entries;
        let before = self.problems.len();
        Some(ScalarDefinition {
            keyname: Name::of(&first.key)?,
            data_type: self.type_name(data_type, TypeKind::Data),
            units: units.map(|entry| self.multipliers(entry, false)),
            prefixes: prefixes.map(|entry| self.multipliers(entry, true)),
            canonical_unit: self.name(canonical_unit),
            has_errors: fields.has_errors || self.problems.len() > before,
        })
    }

    fn multipliers(&mut self, section: &Entry, may_be_empty: bool) -> Multipliers {
        if section.value.entries().is_none() {
            self.wrong_shape(section, "a map from names to multipliers");
        }
        let entries = section.value.entries().unwrap_or_default().iter();
        let entries = entries.filter_map(|entry| self.multiplier(entry, may_be_empty)).collect();
        Multipliers { keyname: section.key.clone(), entries }
    }

    fn multiplier(&mut self, entry: &Entry, may_be_empty: bool) -> Option<Multiplier> {
        let is_empty = entry.key.is_string() && entry.key.text() == Some("");
        let name =
            if may_be_empty && is_empty { Name::of(&entry.key) } else { self.key_name(entry) }?;
        if name.contains(char::is_whitespace) {
            let message = format!("`{name}` has white space, which a unit may not have");
            self.report(Diagnostic::error(Rule::InvalidScalarType, name.span(), message));
        }
        let factor = entry.value.text().filter(|_| !entry.value.is_string()).and_then(float_value);
        if factor.is_none() {
            self.wrong_shape(entry, "a number");
        }
        Some(Multiplier { name, factor: factor?, written: entry.value.clone() })
    }
}
