//! Pictures, and their exports.

use serde::{Deserialize, Serialize};
use toscope_diagram::{AspectRatio, Theme, View};
use toscope_layout::LayoutError;

/// What a view shows, before anything has a place. Two equal diagrams give the same scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diagram(pub(crate) toscope_diagram::Diagram);

/// A diagram in which everything has its place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The view that it shows.
    pub view: View,
    /// In CSS pixels. It takes in a margin on all sides, so it is never 0 after a layout.
    pub width: f64,
    /// In CSS pixels, with the same margin.
    pub height: f64,
    shapes: toscope_diagram::Scene,
}

/// How a scene is written as SVG. Start from the default, and set what is wanted.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SvgOptions {
    /// Light or dark colours.
    pub theme: Theme,
    /// Whether a legend stands under the picture.
    pub legend: bool,
    /// Stands above the picture.
    pub title: Option<String>,
    /// The picture gets margins that give it this shape, such as `"16:9".parse()`.
    pub aspect: Option<AspectRatio>,
    /// Leaves the background out.
    pub transparent: bool,
}

impl Diagram {
    /// Gives everything its place: nodes inside their hosts, and other relationships as labelled
    /// arrows that mostly point one way.
    pub fn layout(&self) -> Result<Scene, LayoutError> {
        let shapes = self.0.layout()?;
        Ok(Scene { view: shapes.view.clone(), width: shapes.width, height: shapes.height, shapes })
    }

    /// As Graphviz reads it. A host is a cluster, with a node of its own inside for edges to end at.
    pub fn to_dot(&self) -> String {
        self.0.to_dot()
    }

    /// As a Mermaid flowchart, in which a host is a subgraph; for the types view, as a class diagram.
    pub fn to_mermaid(&self) -> String {
        self.0.to_mermaid()
    }
}

impl Scene {
    /// The picture. It needs no script, font file or other resource.
    pub fn to_svg(&self, options: &SvgOptions) -> String {
        let SvgOptions { theme, legend, title, aspect, transparent } = options.clone();
        let options = toscope_diagram::SvgOptions {
            theme,
            legend,
            title,
            aspect,
            transparent,
            ..Default::default()
        };
        self.shapes.to_svg(&options)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl From<Diagram> for toscope_diagram::Diagram {
    fn from(diagram: Diagram) -> Self {
        diagram.0
    }
}
