//! Checks a value of a primitive type as 1.x has them, where tools convert what they can (1.3, 3.3).

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, excerpt, list_names};
use toscope_syntax::grammar::Function;
use toscope_yaml::{Name, Node, ScalarStyle, ScalarType, Suggest};

use super::literal::is_plain_decimal;
use super::{Literal, ValueChecker, ValueLabel, unit};
use crate::types::Primitive;

impl ValueChecker<'_> {
    /// Whether the value can be read as `primitive`, with or without a diagnostic.
    pub(super) fn lenient_primitive(
        &mut self,
        label: ValueLabel,
        primitive: Primitive,
        node: &Node,
    ) -> bool {
        let Some(literal) = Literal::read(Some(primitive), node) else {
            if !self.is_misspelt_call(node) {
                self.report.push(self.invalid_primitive(label, primitive, node));
            }
            return false;
        };
        let mismatch = || self.mismatch(label, primitive.value_description(), node);
        let (span, text) = (node.span(), node.text().unwrap_or_default());
        let problem = match (literal, node.scalar().map(|scalar| (scalar.ty, scalar.style))) {
            (Literal::Range(low, high), _) if low > high => {
                let message = "the lower bound is greater than the upper bound";
                Diagnostic::error(Rule::WrongValueType, span, message)
            }
            _ if self.dialect.untyped_scalars => return true,
            (Literal::Text(_), Some((ty, _))) if ty != ScalarType::String => {
                let warning = mismatch().at_most(Severity::Warning).with_rule(Rule::UnquotedString);
                warning
                    .hint("quotes make it a string")
                    .fix("Put it in quotes", span, format!("\"{text}\""))
                    .safe_if(ty != ScalarType::Null)
            }
            (Literal::Boolean(meant), Some((ScalarType::String, ScalarStyle::Plain))) => {
                let warning =
                    mismatch().at_most(Severity::Warning).with_rule(Rule::NonstandardForm);
                warning.hint("only YAML 1.1 reads it as a boolean").safe_fix(
                    format!("Change to `{meant}`"),
                    span,
                    meant.to_string(),
                )
            }
            (Literal::Boolean(meant), Some((ScalarType::String, _))) => mismatch()
                .hint("the quotes make it a string")
                .safe_fix(format!("Change to `{meant}`"), span, meant.to_string()),
            (Literal::Integer(_) | Literal::Float(_), Some((ScalarType::String, _))) => mismatch()
                .hint("the quotes make it a string")
                .fix("Remove the quotes", span, text)
                .safe_if(is_plain_decimal(text)),
            (Literal::Version(version), _) if !version.standard => {
                let warning =
                    mismatch().at_most(Severity::Warning).with_rule(Rule::NonstandardForm);
                warning.hint("a version is `major.minor`, and may go on with `.fix`, `.qualifier` and `-build`")
            }
            _ => return true,
        };
        self.report.push(problem);
        true
    }

    pub(super) fn invalid_primitive(
        &self,
        label: ValueLabel,
        primitive: Primitive,
        node: &Node,
    ) -> Diagnostic {
        let error = self.mismatch(label, primitive.value_description(), node);
        if let Some(name) = node.only_entry().and_then(|entry| entry.key.text()) {
            return match Function::named(name, self.dialect) {
                Some(_) => error.hint(format!("`{name}` takes a list of arguments")),
                None if node.is_flow() => error.hint(format!(
                    "`{}` is not a function of {}",
                    excerpt(name, 60),
                    self.dialect.title
                )),
                None => error,
            };
        }
        let (Primitive::ScalarUnit(quantity), Some(text)) = (primitive, node.text()) else {
            return error;
        };
        let units = format!(
            "the units are {}",
            list_names(unit::units(quantity).iter().map(|it| it.0), "and")
        );
        match unit::parse(quantity, text) {
            Err(unit::ParseError::NoUnit) => error.hint(format!("it needs a unit; {units}")),
            Err(unit::ParseError::UnknownUnit(written)) => {
                match (unit::meant_by(quantity, written), Name::of(node)) {
                    (Some(meant), Some(name)) => error.suggest(
                        &name,
                        &format!("{}{meant}", text.trim().trim_end_matches(written)),
                    ),
                    _ => error.hint(units),
                }
            }
            _ => error,
        }
    }
}
