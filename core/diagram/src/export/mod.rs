//! A picture for use elsewhere: SVG of a scene, and Mermaid and DOT of a diagram.

mod aspect;
mod dot;
mod graph_language;
mod mermaid;
mod mermaid_classes;
mod mermaid_text;
mod svg;
mod theme;

pub use aspect::AspectRatio;
pub use svg::SvgOptions;
pub use theme::Theme;
