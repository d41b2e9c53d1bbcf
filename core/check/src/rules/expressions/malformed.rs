//! What is meant as a call, or will be taken for one, and is none.

use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node, Suggest};

use crate::rules::context::Context;

impl Context<'_> {
    /// Whether `node` is such a thing, which is then reported.
    pub(super) fn malformed_call(&mut self, node: &Node) -> bool {
        if !self.dialect.has_expressions() {
            return self.misspelt_call(node);
        }
        let escape = |problem: Diagnostic, node: &Node| match Name::of(node) {
            Some(name) => problem
                .hint("a string that starts with `$` is written with `$$`")
                .replace_name(&name, &format!("${}", name.as_str())),
            None => problem,
        };
        let problem = if let Some(name) =
            Call::outdated(node, self.dialect).and_then(|it| Name::of(it.key))
        {
            let (meant, title) = (format!("${name}"), self.dialect.title);
            let error = |message| Diagnostic::error(Rule::OutdatedForm, name.span(), message);
            match Function::named(&meant, self.dialect) {
                Some(_) => error(format!("a call starts with `$` in {title}")).suggest(&name, &meant),
                None => error(format!("{title} has no function `{name}`")).hint("map an operation's output to an attribute, and read that with `$get_attribute`"),
            }
        } else if let Some(key) = Call::malformed(node) {
            let message = format!(
                "`{}` calls a function, so it has to be the only key of its map",
                excerpt(key.text().unwrap_or_default(), 120)
            );
            let error = Diagnostic::error(Rule::MalformedFunction, key.span(), message);
            if key.text().and_then(|it| Function::named(it, self.dialect)).is_some() {
                error
            } else {
                escape(error, key)
            }
        } else if node.text().is_some_and(|it| it.starts_with('$') && !it.starts_with("$$")) {
            let message = "this starts with `$` as a call does, but names no function";
            escape(Diagnostic::warning(Rule::MalformedFunction, node.span(), message), node)
        } else {
            return false;
        };
        self.report.push(problem);
        true
    }

    /// Where calls have no `$`, only a likeness tells a misspelt one from data.
    fn misspelt_call(&mut self, node: &Node) -> bool {
        let Some((name, meant)) = Call::misspelt(node, self.dialect) else { return false };
        let message = format!("there is no function `{name}`");
        let error = Diagnostic::error(Rule::UnknownFunction, name.span(), message);
        let error = error.suggest(&name, meant);
        let has_dollar = name.starts_with('$');
        self.report.push(if has_dollar {
            error.hint("the `$` came with TOSCA 2.0")
        } else {
            error
        });
        true
    }
}
