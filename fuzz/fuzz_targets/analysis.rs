//! Any bytes give an analysis, and every query about it an answer.

#![no_main]

use toscope_core::{Analysis, Direction, ItemPath, SvgOptions, View, ViewOptions};
use toscope_fuzz::{Dice, analyze, check_diagnostics, check_span};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (analysis, mut dice) = (analyze(data), Dice::new(data));
    check_diagnostics(&analysis);
    analysis.graph();
    // One kind of query for each input, so that many more inputs are tried.
    match dice.below(3) {
        0 => draw(&analysis, &mut dice),
        1 => inspect(&analysis, &mut dice),
        _ => (0..3).for_each(|_| point(&analysis, &mut dice)),
    }
});

fn draw(analysis: &Analysis, dice: &mut Dice) {
    let mut views = vec![View::Topology, View::Topology, View::Types, View::Order, View::Network];
    views.extend(
        toscope_diagram::views(analysis.as_ref()).workflows.into_iter().map(View::Workflow),
    );
    let mut options = ViewOptions::default();
    options.view = dice.pick(&views);
    options.flat = dice.below(3) == 0;
    options.direction = [Direction::Down, Direction::Right][dice.below(2)];
    let diagram = analysis.diagram_with(&options);
    diagram.to_dot();
    diagram.to_mermaid();
    let svg = diagram.layout().expect("a layout").to_svg(&SvgOptions::default());
    roxmltree::Document::parse(&svg).expect("well-formed SVG");
}

fn inspect(analysis: &Analysis, dice: &mut Dice) {
    let outline = analysis.as_ref().outline();
    outline.iter().for_each(|item| check_span(analysis, item.span));
    for item in (0..3).filter_map(|_| dice.pick(&outline)) {
        assert!(toscope_ide::form(analysis.as_ref(), &item.path).is_some(), "{item:?} has no form");
    }
    toscope_ide::definition_form(analysis.as_ref(), &ItemPath::entry_file());
    toscope_ide::inputs(analysis.as_ref());
    toscope_ide::outputs(analysis.as_ref());
    toscope_ide::order(analysis.as_ref());
}

fn point(analysis: &Analysis, dice: &mut Dice) {
    let (file, text) = (analysis.entry().id(), analysis.entry().text());
    let offset = text.floor_char_boundary(dice.below(text.len() + 1)) as u32;
    toscope_ide::completion(analysis.as_ref(), file, offset, &["types.yaml".into()]);
    toscope_ide::hover(analysis.as_ref(), file, offset);
    toscope_ide::references(analysis.as_ref(), file, offset);
    toscope_ide::definition(analysis.as_ref(), file, offset)
        .into_iter()
        .for_each(|span| check_span(analysis, span));
}
