//! One call of the npm package's `validate`, `graph`, `render`, `doc` or `diff`.
//! The answers are the CLI's.

use std::io::Cursor;

use serde_json::{Value, json};
use toscope_base::diagnostic::{credentials_in, displayed};
use toscope_core::{
    Analysis, Archive, Diagnostic, Diff, Fix, Hint, NewValue, Patch, Position, Project, Rule,
    SourceFile, Span, Theme, Workspace,
};
use toscope_diagram::{SvgOptions, ViewSettings};
use toscope_model::{archive, encoding, workspace};

use crate::on_demand;

pub struct Job {
    workspace: Workspace,
    entry: String,
    is_archive: bool,
    analysis: Option<Analysis>,
}

impl Job {
    /// `content` is a text in any usual encoding, or an archive. If that `is_compared`, each of its
    /// files gets a digest.
    pub fn new(entry: String, content: Vec<u8>, is_compared: bool) -> Self {
        let mut workspace = Workspace::from(workspace::Workspace::with_libraries(
            encoding::decode,
            on_demand::answer,
            on_demand::facts,
        ));
        let is_archive = Archive::looks_like(&entry, &content);
        if is_archive {
            let archive = archive::Archive::read_hashing(Cursor::new(content), is_compared);
            workspace.set_archive(&entry, archive.into());
        } else {
            workspace.set_bytes(&entry, content);
        }
        Self { workspace, entry, is_archive, analysis: None }
    }

    pub fn add_file(&mut self, path: &str, content: Vec<u8>) {
        match archive::Archive::is_image(path) {
            true => self.workspace.set_image(path, content),
            false => _ = self.workspace.set_bytes(path, content),
        }
        self.analysis = None;
    }

    pub fn give_input(&mut self, name: &str, json: String) {
        self.workspace.try_input(name, Some(NewValue::Yaml(json)));
        self.analysis = None;
    }

    /// Has the next answer made from a new analysis.
    pub fn outdate(&mut self) {
        self.analysis = None;
    }

    /// The paths and URLs of the imports that were not found. An archive must hold its own.
    pub fn missing(&mut self) -> Vec<String> {
        if self.is_archive { Vec::new() } else { self.analysis().missing().to_vec() }
    }

    pub fn validate(&mut self) -> Value {
        let analysis = self.analysis();
        let diagnostics = analysis.diagnostics().iter().map(|it| diagnostic(analysis, it));
        json!({ "diagnostics": diagnostics.collect::<Value>() })
    }

    pub fn graph(&mut self, topology: Option<&str>) -> Result<Value, String> {
        let opened = self.opened(topology)?;
        Ok(opened.as_ref().unwrap_or_else(|| self.analysis()).graph())
    }

    pub fn render(
        &mut self,
        topology: Option<&str>,
        view: Option<&str>,
        flat: bool,
        dark: bool,
    ) -> Result<String, String> {
        let opened = self.opened(topology)?;
        let analysis = opened.as_ref().unwrap_or_else(|| self.analysis());
        let mut settings = ViewSettings::called(analysis.as_ref(), view)?;
        settings.options.flat |= flat;
        toscope_diagram::check_options(analysis.as_ref(), &settings.options)?;
        let scene = settings.scene(analysis.as_ref()).map_err(|it| it.to_string())?;
        let problems = analysis.diagnostics().iter();
        let problems = problems.filter_map(|it| Some((it.subject.as_ref()?, it.severity)));
        let theme = if dark { Theme::Dark } else { Theme::Light };
        let (badges, ViewSettings { legend, title, .. }) = (scene.badges(problems), settings);
        Ok(scene.to_svg(&SvgOptions { theme, badges, legend, title, ..SvgOptions::default() }))
    }

    pub fn document(&mut self, is_markdown: bool) -> String {
        let document = self.analysis().document();
        if is_markdown { document.to_markdown() } else { document.to_html() }
    }

    /// With this as the old side. `format` is `text`, `markdown` or `json`.
    pub fn diff(&mut self, new: &mut Self, format: &str) -> String {
        let (old, new) = (self.analysis(), new.analysis());
        let (of_old, of_new) = (|it: &str| digest(old, it), |it: &str| digest(new, it));
        let diff = Diff::between_projects(
            &Project::new("", [old]).with_content(&of_old),
            &Project::new("", [new]).with_content(&of_new),
        );
        match format {
            "text" => diff.to_text(),
            "markdown" => diff.to_markdown(),
            _ => diff.to_json().to_string(),
        }
    }

    /// The analysis of the topology with this name.
    fn opened(&mut self, topology: Option<&str>) -> Result<Option<Analysis>, String> {
        let Some(name) = topology else { return Ok(None) };
        let whole = self.analysis.get_or_insert_with(|| self.workspace.analyze(&self.entry));
        self.workspace.analyze_topology(whole, name).map(Some).map_err(|it| it.to_string())
    }

    fn analysis(&mut self) -> &Analysis {
        self.analysis.get_or_insert_with(|| self.workspace.analyze(&self.entry))
    }
}

/// Of a file in the archive that was analysed.
fn digest(analysis: &Analysis, path: &str) -> Option<Vec<u8>> {
    let package = analysis.as_ref().types.graph().package.as_ref()?;
    package.archive.sha256(package.inner(path)?).map(String::into_bytes)
}

fn diagnostic(analysis: &Analysis, diagnostic: &Diagnostic) -> Value {
    let Diagnostic { span, severity, rule, message, hints, .. } = diagnostic;
    let file = analysis.file(span.file).unwrap_or(analysis.entry());
    let is_unloaded = *rule == Rule::ImportNotLoaded;
    let advice = is_unloaded.then(|| "pass its text in the option `files`".to_owned());
    at(
        file,
        *span,
        json!({
            "severity": severity,
            "code": rule.code(),
            "message": message,
            "hints": hints.iter().map(|it| hint(analysis, it)).chain(advice).collect::<Value>(),
            "fixes": diagnostic.fixes.iter().filter_map(|it| fix(analysis, it)).collect::<Value>(),
        }),
    )
}

/// `None` if its text may be a secret.
fn fix(analysis: &Analysis, Fix { label, is_safe, patches, .. }: &Fix) -> Option<Value> {
    let edits = patches.iter().map(|Patch { span, text }| {
        let file = analysis.file(span.file).filter(|it| !it.path().starts_with("<input "))?;
        credentials_in(text).is_empty().then(|| at(file, *span, json!({ "text": text })))
    });
    Some(json!({ "label": label, "safe": is_safe, "edits": edits.collect::<Option<Value>>()? }))
}

/// The fields that say where `span` is, and then `others`.
fn at(file: &SourceFile, span: Span, others: Value) -> Value {
    let (start, end) = (file.position(span.start), file.position(span.end));
    let place = json!({
        "file": displayed(file.path()),
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
    });
    [place, others]
        .iter()
        .filter_map(Value::as_object)
        .flatten()
        .map(|(k, v)| (k, v.clone()))
        .collect()
}

fn hint(analysis: &Analysis, Hint { message, span, .. }: &Hint) -> String {
    let place = span.and_then(|span| Some((analysis.file(span.file)?, span.start)));
    let Some((file, offset)) = place else { return message.clone() };
    let Position { line, column } = file.position(offset);
    format!("{message} ({}:{line}:{column})", displayed(file.path()))
}
