//! The title, and what stands under it: the description and the facts of the entry file.

use toscope_base::diagnostic::excerpt;
use toscope_model::workspace::location;

use super::context::Context;
use super::{problems, values};
use crate::document::content::Block;
use crate::document::text::Text;

const TITLE_LENGTH: usize = 120;

pub(super) fn title(context: &Context) -> String {
    let file = location::file_name(context.analysis.entry().path());
    let name = context.analysis.entry_file().name().unwrap_or(file);
    Text::plain(&excerpt(name, TITLE_LENGTH)).words()
}

pub(super) fn blocks(context: &Context) -> Vec<Block> {
    let (analysis, entry) = (context.analysis, context.analysis.entry_file());
    let mut blocks = values::description(entry.description());
    if !analysis.is_tosca() {
        blocks.push(Context::note("There is no TOSCA template here. The open problems say why."));
    } else if !analysis.is_readable() {
        let warning =
            "The file is not valid YAML, so this document is a best guess at its meaning.";
        blocks.push(Context::note(warning));
    }
    let dialect =
        Text::plain(analysis.0.dialect_title()) + " (" + Text::code(analysis.dialect()) + ")";
    let profiles: Vec<_> = analysis.profiles().map(|it| [it.name, it.release].join(" ")).collect();
    let facts = [
        ("Version", Text::prose(entry.version())),
        ("Author", Text::prose(entry.author())),
        ("Dialect", if analysis.is_tosca() { dialect } else { Text::default() }),
        ("File", Text::code(context.files.name(analysis.entry().path()))),
        ("Imports", Text::names(entry.imports())),
        ("Built-in types", Text::plain(&profiles.join(", "))),
        ("Problems", Text::plain(&problems::summary(analysis))),
    ];
    blocks.extend(Block::facts(facts.map(|(label, text)| (Text::plain(label), text))));
    blocks.extend(context.table(&["Metadata", "Value"], entry.metadata(), |part| {
        vec![vec![Text::code(&part.path), values::part_as(Text::plain, &part)]]
    }));
    blocks
}
