//! Functions that a file defines, and calls of them (2.0, Function Definitions).

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::Entity;
use toscope_model::types::{Schema, TypeId};
use toscope_model::value::{ValueLabel, same_value};
use toscope_syntax::grammar::{Call, Function, FunctionDefinition, SchemaDefinition, Signature};
use toscope_yaml::{Name, Suggest};

use super::built_in::place;
use super::signatures::describe_counts;
use super::typing::{Argument, may_fit};
use crate::rules::arrival::Wanted;
use crate::rules::context::Context;

impl Context<'_> {
    pub(in crate::rules) fn function_definitions(&mut self) {
        let this = Some(Entity::AnyOf(TypeId::UNKNOWN));
        for definition in &self.unit.template.functions {
            for signature in definition.signatures.iter().flatten() {
                for written in signature.arguments.iter().chain(&signature.result) {
                    self.inner_schema(this, written, None, &self.types.schema(None, written));
                }
                signature.implementation.iter().for_each(|artifact| self.artifact(this, artifact));
            }
            if definition.inner && !definition.has_errors {
                self.function_refinement(definition);
            }
        }
    }

    /// Of a signature that there is already, only the implementation may change.
    fn function_refinement(&mut self, own: &FunctionDefinition) {
        let all = self.types.functions(own.name.span(), &own.name);
        let Some(outer) = all.into_iter().find(|it| !it.inner && !it.has_errors) else { return };
        for (new, old) in own
            .signatures
            .iter()
            .zip(&outer.signatures)
            .filter_map(|(a, b)| a.as_ref().zip(b.as_ref()))
        {
            let changed = ["arguments", "optional_arguments", "variadic", "result"]
                .into_iter()
                .find_map(|keyname| {
                    let entry = new.body.entry(keyname)?;
                    old.body
                        .get(keyname)
                        .is_none_or(|old| !same_value(None, old, &entry.value))
                        .then_some((keyname, entry))
                });
            if let Some((keyname, entry)) = changed {
                let message = format!(
                    "a refinement of `{}` may change the implementation of a signature, but not its `{keyname}`",
                    own.name
                );
                let error = Diagnostic::error(Rule::InvalidRefinement, entry.key.span(), message);
                self.report.push(error.hint_at(
                    outer.name.span(),
                    "new signatures come after one item, perhaps empty, for each of these",
                ));
            }
        }
    }

    pub(super) fn user_defined_call(
        &mut self,
        this: Option<Entity>,
        call: Call,
        definitions: &[&FunctionDefinition],
        arguments: &[Argument],
    ) -> Option<Schema> {
        let mut signatures: Vec<&Signature> = Vec::new();
        for inner in [false, true] {
            let own = definitions
                .iter()
                .find(|it| it.inner == inner)
                .map_or(&[][..], |it| &it.signatures);
            signatures.extend(own.iter().skip(signatures.len()).flatten().collect::<Vec<_>>());
        }
        if definitions.iter().any(|it| it.has_errors) || signatures.is_empty() {
            return None;
        }
        let fitting = signatures.iter().filter(|it| it.takes(arguments.len()));
        let (valid, invalid): (Vec<_>, Vec<_>) = fitting
            .map(|it| (it, self.argument_problems(call, it, arguments)))
            .partition(|(_, problems)| problems.is_empty());
        match (&valid[..], &signatures[..]) {
            // An argument of unknown type leaves it open which signature counts.
            ([_, _, ..], _) if arguments.iter().any(|it| it.is_call && it.result.is_none()) => {}
            ([(first, _), others @ ..], _) => {
                if others.is_empty() && invalid.is_empty() {
                    self.computed_arguments(this, call, first, arguments);
                }
                return first.result.as_ref().map(|it| self.types.schema(None, it));
            }
            ([], _) if invalid.len() == 1 => {
                self.report.extend(invalid.into_iter().flat_map(|(_, problems)| problems))
            }
            ([], [only]) => self.wrong_count(
                call,
                &describe_counts(
                    &(only.required..=if only.variadic {
                        usize::MAX
                    } else {
                        only.arguments.len()
                    }),
                ),
            ),
            ([], _) => {
                let message = format!("no signature of `{}` takes these arguments", call.name());
                let error = Diagnostic::error(Rule::InvalidArguments, call.key.span(), message);
                let all: Vec<_> = signatures.iter().take(6).map(|it| describe(it)).collect();
                self.report.push(
                    error.hint_at(
                        definitions[0].name.span(),
                        format!("it takes {}", all.join(" or ")),
                    ),
                );
            }
        }
        None
    }

    /// What would be wrong with the arguments, if this were the signature.
    fn argument_problems(
        &mut self,
        call: Call,
        signature: &Signature,
        arguments: &[Argument],
    ) -> Vec<Diagnostic> {
        let outer = std::mem::take(self.report);
        for (position, argument) in arguments.iter().enumerate() {
            let Some(written) = signature.arguments.get(position).or(signature.arguments.last())
            else {
                break;
            };
            let wanted = self.types.schema(None, written);
            if argument.result.as_ref().is_some_and(|given| !may_fit(self.types, given, &wanted)) {
                let (wanted, found) = (self.describe_type(&wanted), argument.describe(self.types));
                let message = format!(
                    "`{}` takes a value of type {wanted} here, but this is {found}",
                    call.name()
                );
                self.report.push(Diagnostic::error(
                    Rule::InvalidArguments,
                    place(argument.node),
                    message,
                ));
            } else {
                self.values().value(ValueLabel::Argument(call.name()), &wanted, argument.node);
            }
        }
        std::mem::replace(self.report, outer).into_vec()
    }

    /// What calls give to the only signature that there can be has to suit it too.
    fn computed_arguments(
        &mut self,
        this: Option<Entity>,
        call: Call,
        signature: &Signature,
        arguments: &[Argument],
    ) {
        let schemas =
            signature.arguments.iter().chain(signature.arguments.last().into_iter().cycle());
        for (argument, written) in arguments.iter().zip(schemas) {
            if Call::is_within(argument.node, self.dialect) {
                let schema = self.types.schema(None, written);
                let wanted = Wanted::new(ValueLabel::Argument(call.name()), &schema);
                self.arrive(self.report.len(), this, Some(wanted), argument.node, None);
            }
        }
    }

    /// An orchestrator may have functions that no file defines, so only a likely typo is an error.
    pub(super) fn undefined_call(&mut self, call: Call) {
        let Some(name) = Name::of(call.key).filter(|_| !self.report.is_full()) else { return };
        let defined =
            self.types.visible_units(name.span()).into_iter().flat_map(|(prefix, unit)| {
                unit.template
                    .functions
                    .iter()
                    .map(move |it| format!("${prefix}{}", it.name.as_str()))
            });
        let known: Vec<_> = defined.chain(Function::names(self.dialect).map(Into::into)).collect();
        let prefixed = || {
            known
                .iter()
                .map(String::as_str)
                .find(|it| it.ends_with(&format!(":{}", &call.name()[1..])))
        };
        let shown = excerpt(call.name(), 120);
        let problem =
            match self.closest(call.name(), known.iter().map(String::as_str)).or_else(prefixed) {
                Some(meant) => Diagnostic::error(
                    Rule::UnknownFunction,
                    name.span(),
                    format!("there is no function `{shown}`"),
                )
                .suggest(&name, meant),
                None if self.may_be_imported(&name, []) => return,
                None => {
                    let message = format!(
                        "no file defines the function `{shown}`, so the orchestrator has to have it"
                    );
                    let warning = Diagnostic::warning(Rule::UnknownFunction, name.span(), message);
                    if call.is_bare() {
                        warning
                            .hint("a string that starts with `$` is written with `$$`")
                            .replace_name(&name, &format!("${}", name.as_str()))
                    } else {
                        warning.hint("define it under `functions` to have its calls checked")
                    }
                }
            };
        self.report.push(problem);
    }
}

fn describe(signature: &Signature) -> String {
    let name = |it: &SchemaDefinition| it.type_name.as_ref().map_or("…".into(), Name::to_string);
    let names: Vec<_> = signature.arguments.iter().take(8).map(name).collect();
    format!("`[{}{}]`", names.join(", "), if signature.variadic { " …" } else { "" })
}
