//! Decides what a document says, a part to a file.

mod context;
mod file_names;
mod front;
mod nfv;
mod nodes;
mod operations;
mod parameters;
mod pictures;
mod policies;
mod problems;
mod topologies;
mod types;
mod values;
mod workflows;

use toscope_check::Analysis;

use super::content::Content;
use context::Context;

pub(super) fn content(analysis: &Analysis) -> Content {
    let context = &Context::new(analysis);
    // These come last in the document, but must not be what a limit leaves out.
    let problems = problems::section(context);
    let (title, front) = front::title_and_blocks(context);
    let mut sections = topologies::sections(context);
    sections.extend(types::sections(context));
    sections.push(problems);
    Content { title, front, sections }
}
