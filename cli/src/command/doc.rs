//! `toscope doc`: writes the design document of a template, a library or a package.

use std::path::Path;

use toscope_core::Severity;

use super::destination::Destination;
use crate::args::{Doc, DocFormat};
use crate::load::{Loader, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::report;

pub fn run(args: &Doc) -> Outcome {
    let format = args.format.map_or_else(|| format_of(args.output.as_deref()), Ok)?;
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let template = loader.open(&args.path)?.with_icons();
    let destination = Destination::of(args.output.as_deref());
    destination.spare_sources("document", &template, &args.path, &args.inputs)?;
    let document = template.analysis.document();
    destination.write(match format {
        DocFormat::Html => document.to_html(),
        DocFormat::Markdown => document.to_markdown(),
    })?;
    report::tell_problems(&template, |diagnostic| diagnostic.severity == Severity::Error);
    Ok(Status::of(template.analysis.diagnostics(), Severity::Error))
}

fn format_of(output: Option<&Path>) -> Result<DocFormat, Failure> {
    let Some(path) = output.filter(|it| !is_stdio(it)) else { return Ok(DocFormat::Markdown) };
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Ok(DocFormat::Html),
        Some("md" | "markdown") => Ok(DocFormat::Markdown),
        Some("pdf") => {
            Err(Failure("for a PDF, write a `.html` file and print it from a browser".into()))
        }
        _ => Err(Failure(format!(
            "`{}` must end in `.html` or `.md`, which chooses the format",
            path.display()
        ))),
    }
}
