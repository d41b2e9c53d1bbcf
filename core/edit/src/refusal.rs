//! Words the reasons for which an edit is not made.

use serde::{Deserialize, Serialize};
use toscope_base::diagnostic::{closest, displayed, excerpt, list_names};
use toscope_yaml::patch::PatchError;

/// Why an intent cannot be carried out. Names stand in backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}

impl Refusal {
    /// One without a hint.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: displayed(&message.into()).into(), hint: None }
    }

    /// The same, with what to do instead.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(displayed(&hint.into()).into()), ..self }
    }

    /// `lack` is followed by the name, as in "there is no node template".
    pub(super) fn unknown<'a>(
        lack: &str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let refusal = Self::new(format!("{lack} `{}`", excerpt(name, 120)));
        match closest(name, known.clone()) {
            Some(meant) => refusal.hint(format!("did you mean `{}`?", excerpt(meant, 120))),
            None if known.clone().next().is_none() => refusal,
            None => refusal.hint(format!("choose {}", list_names(known, "or"))),
        }
    }
}

impl From<PatchError> for Refusal {
    fn from(obstacle: PatchError) -> Self {
        match obstacle {
            PatchError::InTheWay { path, found } => {
                Self::new(format!("`{path}` is {found}, so the value has no place there"))
                    .hint("fix that in the text first")
            }
            PatchError::AnchorInUse(name) => {
                let name = excerpt(&name, 120);
                Self::new(format!("the anchor `&{name}` would go, and `*{name}` is used as a key"))
                    .hint("write that key out first")
            }
            PatchError::ReadBack => {
                Self::new("this edit cannot be made without changing something else")
                    .hint("make it in the text")
            }
        }
    }
}
