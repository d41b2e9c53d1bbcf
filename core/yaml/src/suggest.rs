//! Hints and fixes that rewrite one name or scalar of a document.

use toscope_base::diagnostic::Diagnostic;

use crate::name::Name;
use crate::tree::Node;

pub trait Suggest {
    /// Adds "did you mean", and the fix that goes with it.
    fn suggest(self, name: &Name, meant: &str) -> Self;

    fn maybe_suggest(self, name: &Name, meant: Option<&str>) -> Self;

    /// Adds the fix that makes a string of a number, a boolean or null.
    fn quote(self, node: &Node) -> Self;

    /// Adds a fix that writes `new` for `name`, in the same kind of quotes.
    fn replace_name(self, name: &Name, new: &str) -> Self;
}

impl Suggest for Diagnostic {
    fn suggest(self, name: &Name, meant: &str) -> Self {
        self.hint(format!("did you mean `{meant}`?")).replace_name(name, meant)
    }

    fn maybe_suggest(self, name: &Name, meant: Option<&str>) -> Self {
        match meant {
            Some(meant) => self.suggest(name, meant),
            None => self,
        }
    }

    fn quote(self, node: &Node) -> Self {
        match node
            .text()
            .filter(|text| !text.is_empty() && !node.is_string() && node.tag().is_none())
        {
            Some(text) => self.hint("quotes make it a string").fix(
                "Put it in quotes",
                node.span(),
                format!("\"{text}\""),
            ),
            None => self,
        }
    }

    fn replace_name(self, name: &Name, new: &str) -> Self {
        self.fix(format!("Change to `{new}`"), name.span(), name.spelling_of(new))
    }
}
