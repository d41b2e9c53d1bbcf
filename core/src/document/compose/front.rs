//! The title, and what stands under it: the description and the facts of the entry file.

use toscope_base::diagnostic::excerpt;
use toscope_model::workspace::location;

use super::context::Context;
use super::{nfv, problems, values};
use crate::document::content::Block;
use crate::document::text::Text;
use crate::model::EntryFile;

const TITLE_LENGTH: usize = 120;

pub(super) fn title_and_blocks(context: &Context) -> (String, Vec<Block>) {
    let (entry, (product, version)) = (EntryFile(context.analysis), nfv::product(context));
    let file = location::file_name(context.analysis.entry().path());
    let name = excerpt(entry.name().or(product.as_deref()).unwrap_or(file), TITLE_LENGTH);
    (Text::plain(&name).words(), blocks(context, entry.version().or(version.as_deref())))
}

fn blocks(context: &Context, version: Option<&str>) -> Vec<Block> {
    let (analysis, entry) = (context.analysis, EntryFile(context.analysis));
    let mut blocks = values::description(entry.description());
    if !analysis.is_tosca() {
        blocks.push(Context::note("There is no TOSCA template here. The open problems say why."));
    } else if !analysis.is_readable() {
        let warning =
            "The file is not valid YAML, so this document is a best guess at its meaning.";
        blocks.push(Context::note(warning));
    }
    let dialect =
        Text::plain(analysis.dialect_title()) + " (" + Text::code(analysis.dialect()) + ")";
    let facts = [
        ("Version", Text::prose(version)),
        ("Author", Text::prose(entry.author())),
        ("Dialect", if analysis.is_tosca() { dialect } else { Text::default() }),
        ("Profile", Text::list(entry.releases().iter().map(|it| Text::plain(it)), ", ")),
        ("File", Text::code(context.files.name(analysis.entry().path()))),
        ("Imports", Text::names(entry.imports())),
        ("Problems", Text::plain(&problems::summary(analysis))),
    ];
    blocks.extend(Block::facts(facts.map(|(label, text)| (Text::plain(label), text))));
    blocks.extend(context.table(&["Metadata", "Value"], entry.metadata(), |part| {
        vec![vec![Text::code(&part.path), values::part_as(Text::plain, &part)]]
    }));
    blocks
}
