//! The files of one example on a rule's page, and what toscope says about them.

use std::fmt;
use std::io::{Cursor, Write};

use toscope_core::{Analysis, Archive, Diagnostic, Patch, Rule, Severity, Workspace};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A file of this name is given as the inputs file.
const INPUTS: &str = "inputs.yaml";

pub struct Example {
    /// The name of the archive that holds the files, if one does.
    archive: Option<String>,
    /// Paths and texts, the entry file first.
    files: Vec<(String, String)>,
}

pub struct Outcome(Analysis);

impl Example {
    /// The first fenced block under a heading of `page`.
    pub fn under(heading: &str, page: &str) -> Option<Self> {
        let part = page.split("\n## ").find(|part| part.lines().next() == Some(heading))?;
        let is_fence = |line: &&str| line.trim_start().starts_with("```");
        let mut lines = part.lines().skip_while(|line| !is_fence(line));
        // As in Markdown, the fence's indentation is not part of the text. It keeps Git from
        // taking an example's conflict markers for real ones.
        let indent = lines.next()?.split('`').next()?;
        let (mut archive, mut files) = (None, Vec::new());
        for line in lines.take_while(|line| !is_fence(line)) {
            let line = line.strip_prefix(indent).unwrap_or(line);
            if let Some(name) = line.strip_prefix("# archive: ") {
                archive = Some(name.to_owned());
            } else if let Some(path) = line.strip_prefix("# file: ") {
                files.push((path.to_owned(), String::new()));
            } else if let Some((_, text)) = files.last_mut() {
                text.extend([line, "\n"]);
            } else {
                files.push(("service.yaml".to_owned(), format!("{line}\n")));
            }
        }
        (!files.is_empty()).then_some(Self { archive, files })
    }

    pub fn analyze(&self) -> Outcome {
        let mut workspace = Workspace::new();
        if let Some(name) = &self.archive {
            workspace.set_archive(name, self.packed());
            return Outcome(workspace.analyze(name));
        }
        for (path, text) in &self.files {
            workspace.set_file(path, text.clone());
        }
        workspace
            .set_inputs_file(self.files.iter().map(|it| it.0.as_str()).find(|it| *it == INPUTS));
        Outcome(workspace.analyze(&self.files[0].0))
    }

    fn packed(&self) -> Archive {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in &self.files {
            zip.start_file(path, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        Archive::read(zip.finish().unwrap())
    }

    /// The example after `patches`, which `outcome` offered.
    pub fn patched(&self, outcome: &Outcome, patches: &[Patch]) -> Self {
        let mut files = self.files.clone();
        for source in patches.iter().map(|patch| outcome.0.file(patch.span.file).unwrap()) {
            let file = files.iter_mut().find(|(path, _)| source.path().ends_with(path.as_str()));
            file.expect("a fix patches only the example's files").1 = source.patched(patches);
        }
        Self { archive: self.archive.clone(), files }
    }
}

impl Outcome {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.0.diagnostics()
    }

    pub fn of(&self, rule: Rule) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().iter().filter(move |problem| problem.rule == rule)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().iter().filter(|problem| problem.severity == Severity::Error)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Diagnostic { rule, severity, message, span, hints, fixes, .. } in self.diagnostics() {
            let file = self.0.file(span.file).unwrap();
            let (line, text) = (file.position(span.start).line, &file.text()[span.range()]);
            writeln!(out, "{severity:?}[{}]: {message}", rule.code())?;
            writeln!(out, "  at {}:{line}: {text:?}", file.path())?;
            hints.iter().try_for_each(|hint| writeln!(out, "  hint: {}", hint.message))?;
            fixes.iter().try_for_each(|fix| writeln!(out, "  fix: {}", fix.label))?;
        }
        Ok(())
    }
}
