//! Reads the functions that a file defines (2.0, Function Definitions).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Node, Suggest};

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{FunctionDefinition, Signature};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn functions(&mut self, section: Option<&Entry>, inner: bool) {
        for named in self.map(section) {
            let definition = self.function(named, inner);
            self.functions.push(definition);
        }
    }

    fn function(
        &mut self,
        NamedEntry { name, entry, .. }: NamedEntry,
        inner: bool,
    ) -> FunctionDefinition {
        let before = self.problems.len();
        if name.contains('$') {
            let error = Diagnostic::error(
                Rule::ReservedName,
                name.span(),
                "a function's name may not have a `$`",
            );
            let plain =
                name.strip_prefix('$').filter(|rest| !rest.is_empty() && !rest.contains('$'));
            self.report(error.hint("only its calls start with one").maybe_suggest(&name, plain));
        }
        let fields = self.fields(entry, DefinitionKind::Function);
        self.description(&fields);
        let section = self.required(&fields, "signatures");
        if let Some(empty) = section.filter(|it| it.value.items().is_some_and(<[_]>::is_empty)) {
            let message = "a function needs at least one signature";
            self.report(Diagnostic::error(Rule::WrongShape, empty.error_span(), message));
        }
        let items = self.items(section).iter();
        let signatures =
            items.map(|it| (!inner || !it.is_null()).then(|| self.signature(it))).collect();
        FunctionDefinition { name, signatures, inner, has_errors: self.problems.len() > before }
    }

    fn signature(&mut self, body: &Node) -> Signature {
        let fields = self.fields_of(body.span(), body, DefinitionKind::Signature);
        let mut schemas = |keyname| {
            let items = self.items(fields.get(keyname)).iter();
            items.map(|item| self.schema_of(item, item)).collect::<Vec<_>>()
        };
        let mut arguments = schemas("arguments");
        let required = arguments.len();
        arguments.extend(schemas("optional_arguments"));
        Signature {
            body: body.clone(),
            arguments,
            required,
            variadic: self.boolean(fields.get("variadic")).unwrap_or(false),
            result: fields.get("result").map(|it| self.schema_of(&it.key, &it.value)),
            implementation: self.implementation(fields.get("implementation")),
        }
    }
}
