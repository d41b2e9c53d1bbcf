//! Tells a call of an intrinsic function from a map (1.3, section 4).

use crate::diagnostic::closest;
use crate::dialect::{Dialect, Level};
use crate::yaml::{Entry, Name, Node};

#[derive(Clone, Copy)]
pub(crate) struct Call<'n> {
    pub function: Function,
    /// Its name and its arguments.
    pub entry: &'n Entry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Concat,
    Join,
    Token,
    GetInput,
    GetProperty,
    GetAttribute,
    GetOperationOutput,
    GetNodesOfType,
    GetArtifact,
    /// One that the dialect adds.
    Extra,
}

const FUNCTIONS: [(&str, Function); 9] = [
    ("get_input", Function::GetInput),
    ("get_property", Function::GetProperty),
    ("get_attribute", Function::GetAttribute),
    ("concat", Function::Concat),
    ("join", Function::Join),
    ("token", Function::Token),
    ("get_operation_output", Function::GetOperationOutput),
    ("get_nodes_of_type", Function::GetNodesOfType),
    ("get_artifact", Function::GetArtifact),
];

impl Function {
    pub fn named(name: &str, dialect: &Dialect) -> Option<Function> {
        let standard = FUNCTIONS.iter().find(|(known, _)| *known == name).map(|(_, it)| *it);
        standard.or(dialect.extra_functions.contains(&name).then_some(Function::Extra))
    }

    /// The function that `name` is a slip for.
    fn meant_by(name: &str, dialect: &Dialect) -> Option<&'static str> {
        let standard = FUNCTIONS.iter().map(|(name, _)| *name);
        closest(name, standard.chain(dialect.extra_functions.iter().copied()))
    }

    pub fn since(self) -> Level {
        if self == Self::Join { Level::V1_2 } else { Level::V1_0 }
    }
}

impl<'n> Call<'n> {
    pub fn of(node: &'n Node, dialect: &Dialect) -> Option<Self> {
        let entry = node.only_entry()?;
        let function = Function::named(entry.key.text()?, dialect)?;
        // These are also everyday words: a credential is often just `{ token: … }`.
        let word = matches!(function, Function::Concat | Function::Join | Function::Token);
        (!word || entry.value.items().is_some()).then_some(Call { function, entry })
    }

    /// For a map that looks like a call of a misspelt function, its name and the one meant.
    pub fn slip(node: &Node, dialect: &Dialect) -> Option<(Name, &'static str)> {
        let entry = node.only_entry()?;
        let name = Name::of(&entry.key).filter(|name| Function::named(name, dialect).is_none())?;
        let meant = Function::meant_by(&name, dialect)?;
        // Data has keys such as `tokens` and `content` too, but seldom in braces before a list.
        let likely = meant.starts_with("get_") && strsim::osa_distance(&name, meant) <= 2
            || node.is_flow() && entry.value.items().is_some() && !name.ends_with('s');
        likely.then_some((name, meant))
    }

    pub fn name(&self) -> &'n str {
        self.entry.key.text().unwrap_or_default()
    }

    /// A lone argument needs no list around it.
    pub fn arguments(&self) -> &'n [Node] {
        let value = &self.entry.value;
        value.items().unwrap_or(if value.is_null() { &[] } else { std::slice::from_ref(value) })
    }
}
