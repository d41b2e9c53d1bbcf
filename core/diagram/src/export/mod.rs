//! A picture for use elsewhere: SVG of a scene, and Mermaid and DOT of a diagram.

mod dot;
mod graph_language;
mod mermaid;
mod svg;
mod theme;

pub use svg::SvgOptions;
pub use theme::Theme;
