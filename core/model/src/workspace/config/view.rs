//! A way of drawing a template, as `[views.NAME]` states it.

use toscope_base::source::{Patch, Span};

/// Stands between the names in the key of a box. Keys are part of the stored formats.
pub const KEY_SEPARATOR: &str = " › ";

/// A node goes by its key: its name, after those of the substituted nodes around it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedView {
    pub name: String,
    pub title: Option<String>,
    /// The path of the only file that it is for.
    pub template: Option<String>,
    /// One of [`KINDS`](Self::KINDS), or `workflow:NAME`.
    pub kind: Option<String>,
    /// The substitutes that are shown in their nodes.
    pub topologies: Vec<String>,
    pub focus: Option<String>,
    pub hidden: Vec<String>,
    /// The full names of their types.
    pub hidden_relationships: Vec<String>,
    /// Whether all hosts are collapsed or none. `None` goes by the size, as it does for bundles.
    pub collapse: Option<bool>,
    pub collapsed: Vec<String>,
    pub expanded: Vec<String>,
    pub bundle: Option<bool>,
    pub layers: Vec<Layer>,
    pub runs_right: bool,
    pub flat: bool,
    pub no_mappings: bool,
    pub real_names: bool,
    pub types: Vec<String>,
    /// Whether `types` come on top of the usual ones, and not in their place.
    pub usual_types: bool,
    pub all_types: bool,
    /// The width of the pane that it was laid out for, at a height of 100.
    pub layout_aspect: Option<u16>,
    /// The top left corner of each box, from that of its host.
    pub positions: Vec<(String, [i32; 2])>,
}

impl NamedView {
    /// No view can have one of these as its name, nor one that starts with `workflow:`.
    pub const KINDS: [&str; 4] = ["topology", "network", "types", "order"];

    pub fn is_kind(text: &str) -> bool {
        Self::KINDS.contains(&text) || text.starts_with("workflow:")
    }
}

/// What can be drawn on top of a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Groups,
    Policies,
    Values,
    Legend,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Groups, Self::Policies, Self::Values, Self::Legend];

    pub fn name(self) -> &'static str {
        ["groups", "policies", "values", "legend"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }
}

/// A string or a key of a view that has to follow a rename.
#[derive(Clone, Debug)]
pub struct Mention {
    /// An index into the config's views.
    pub view: usize,
    pub of: Mentioned,
    pub text: String,
    /// With its quotes.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mentioned {
    /// The key of a node.
    Node,
    /// The key of a node, or the name of a type or a step, by the view's kind.
    Box,
    Type,
    /// The view's kind, which may name a workflow.
    Kind,
    /// From the config's folder.
    File,
}

impl Mention {
    pub fn replaced_by(&self, text: &str) -> Patch {
        let is_bare = self.span.range().len() == self.text.len();
        let can_be_bare = text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        Patch {
            span: self.span,
            text: if is_bare && can_be_bare { text.into() } else { quoted(text) },
        }
    }
}

/// TOML's basic strings have the escapes of JSON's.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
