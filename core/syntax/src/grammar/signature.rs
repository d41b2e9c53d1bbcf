//! The functions that a file defines (2.0, Function Definitions).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node, Suggest};

use super::artifact::ArtifactDefinition;
use super::keynames::{Keynames, key, keynames};
use super::property::SchemaDefinition;
use super::reader::{NamedEntry, Reader};

#[derive(Debug)]
pub struct FunctionDefinition {
    pub name: Name,
    /// `None` stands for one that a refinement leaves as it is.
    pub signatures: Vec<Option<Signature>>,
    /// It stands in the service template, where it may refine one of its name.
    pub inner: bool,
    /// Part of it was not understood, so it may take other arguments than these.
    pub has_errors: bool,
}

#[derive(Debug)]
pub struct Signature {
    /// The list item that it is written as.
    pub body: Node,
    /// The optional ones last.
    pub arguments: Vec<SchemaDefinition>,
    /// How many of them have to be given.
    pub required: usize,
    pub variadic: bool,
    pub result: Option<SchemaDefinition>,
    pub implementation: Vec<ArtifactDefinition>,
}

pub(super) const FUNCTION: Keynames =
    keynames("a function definition", &[key("signatures"), key("description"), key("metadata")]);
pub(super) const SIGNATURE: Keynames = keynames(
    "a signature",
    &[
        key("arguments"),
        key("optional_arguments"),
        key("variadic"),
        key("result"),
        key("implementation"),
    ],
);

impl Signature {
    pub fn takes(&self, count: usize) -> bool {
        count >= self.required && (self.variadic || count <= self.arguments.len())
    }
}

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
        let fields = self.fields(entry, &FUNCTION);
        self.description(&fields);
        let section = self.required(&fields, "signatures");
        if let Some(empty) = section.filter(|it| it.value.items().is_some_and(<[_]>::is_empty)) {
            let message = "a function needs at least one signature";
            self.report(Diagnostic::error(Rule::WrongShape, empty.place(), message));
        }
        let items = self.items(section).iter();
        let signatures =
            items.map(|it| (!inner || !it.is_null()).then(|| self.signature(it))).collect();
        FunctionDefinition { name, signatures, inner, has_errors: self.problems.len() > before }
    }

    fn signature(&mut self, body: &Node) -> Signature {
        let fields = self.fields_of(body.span(), body, &SIGNATURE);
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
