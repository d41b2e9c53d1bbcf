//! The design document: `compose` reads it from the typed views, and two writers spell it out.

mod compose;
mod content;
mod html;
pub(crate) mod markdown;
pub(crate) mod text;

use toscope_check::Analysis;

use content::Content;

/// The design document of a template, a type library or a package, as `toscope doc` writes it.
///
/// It holds no secret, date or local path, so the same files always give the same text.
///
/// ```
/// use toscope_core::Workspace;
///
/// let text = "
/// tosca_definitions_version: tosca_simple_yaml_1_3
/// metadata: { template_name: Shop }
/// topology_template:
///   node_templates:
///     vm: { type: Compute }
/// ";
/// let mut workspace = Workspace::new();
/// workspace.set_file("service.yaml", text.into());
/// let document = workspace.analyze("service.yaml").document();
/// assert!(document.to_markdown().starts_with("# Shop\n"));
/// ```
pub struct Document(Content);

impl Document {
    /// The name in the template's metadata, or else that of its network function or of its file.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// One page, which has no script and loads nothing.
    pub fn to_html(&self) -> String {
        html::write(&self.0)
    }

    /// GitHub Flavored Markdown, with the pictures in Mermaid.
    pub fn to_markdown(&self) -> String {
        markdown::write(&self.0)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl From<&Analysis> for Document {
    fn from(analysis: &Analysis) -> Self {
        Self(compose::content(analysis))
    }
}
