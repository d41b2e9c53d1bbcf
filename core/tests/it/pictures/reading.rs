//! Draws a template, and reads the picture as a person would.

use roxmltree::{Document, Node};
use toscope_core::{Analysis, SvgOptions, ViewOptions};

pub const V1_3: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

pub fn svg(analysis: &Analysis, set: impl FnOnce(&mut ViewOptions)) -> String {
    let mut options = ViewOptions::default();
    set(&mut options);
    analysis.diagram_with(&options).layout().unwrap().to_svg(&SvgOptions::default())
}

/// The value of `attribute`, wherever an element has it.
pub fn values(svg: &str, attribute: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document.descendants().filter_map(|it| it.attribute(attribute)).map(Into::into).collect()
}

/// A line for each shape that has one of `hooks`, with its name or its ends, and its texts.
pub fn shapes(svg: &str, hooks: &[&str]) -> String {
    let document = Document::parse(svg).unwrap();
    let line = |shape: Node| {
        let name = hooks.iter().find_map(|&hook| shape.attribute(hook))?;
        let ends = shape.attribute("data-source").zip(shape.attribute("data-target"));
        let name = ends.map_or(name.into(), |(source, target)| format!("{source} -> {target}"));
        let texts = shape.descendants().filter(|it| it.has_tag_name("text"));
        let texts: Vec<_> = texts.filter_map(|it| it.text()).collect();
        Some(
            format!("{name}: {}", texts.join(" | ")).trim_end_matches([':', ' ']).to_owned() + "\n",
        )
    };
    document.descendants().filter_map(line).collect()
}
