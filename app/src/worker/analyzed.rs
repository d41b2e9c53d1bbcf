//! One analysis, with its answers put in the editor's terms.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{FileId, Patch, Position, SourceFile, Span};
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;
use toscope_edit::{Intent, Rename};

use super::input_binding::override_origin;
use super::offsets::Ranges;
use crate::protocol::queries::text::TextPosition;
use crate::protocol::{
    Explanation, Fix, Hint, InspectTarget, Inspection, Location, Problem, Range, Refusal,
    RenameTarget, Renamed, Report, TextEdit, WorkspaceEdit,
};

pub struct Analyzed {
    whole: toscope_core::Analysis,
    ranges: Ranges,
    outline: Vec<ItemRange>,
}

/// A node or relationship in the text.
struct ItemRange {
    selection: ItemPath,
    range: Range,
    /// With the indentation before it, and the comment after it.
    lines: Range,
}

impl Analyzed {
    pub(super) fn new(analysis: Analysis) -> Self {
        let mut this =
            Self { whole: analysis.into(), ranges: Ranges::default(), outline: Vec::new() };
        let items = this.analysis().outline().into_iter().filter_map(|item| {
            let range = this.range(item.span)?;
            let lines =
                this.range(with_indent_and_comment(this.analysis().entry().text(), item.span))?;
            Some(ItemRange { selection: item.path, range, lines })
        });
        this.outline = items.collect();
        this
    }

    pub fn analysis(&self) -> &Analysis {
        self.whole.as_ref()
    }

    /// As the facade takes it.
    pub fn whole(&self) -> &toscope_core::Analysis {
        &self.whole
    }

    pub fn name(&self) -> &str {
        self.analysis().entry().path()
    }

    pub(super) fn report(&self, project_entry: Option<String>) -> Report {
        let analysis = self.analysis();
        let is_broken = |rule: &&Rule| analysis.diagnostics().iter().any(|it| it.rule == **rule);
        let mut report = Report {
            drawn: self.name().to_owned(),
            project_entry,
            starter: format!("tosca_definitions_version: {}\n", analysis.dialect()),
            missing: analysis.missing().to_vec(),
            dialect: analysis.is_tosca().then(|| analysis.dialect_title().to_owned()),
            profiles: analysis.types.graph().stand_ins.iter().map(|it| it.title()).collect(),
            is_readable: true,
            problems: analysis.diagnostics().iter().map(|it| self.problem(it)).collect(),
            explanations: Rule::ALL.iter().filter(is_broken).copied().map(explanation).collect(),
            ..Report::default()
        };
        self.describe_opened(&mut report);
        report
    }

    /// Makes this the opened file of `report`.
    pub(super) fn describe_opened(&self, report: &mut Report) {
        report.entry = self.name().to_owned();
        report.is_readable &= self.analysis().is_readable();
        report.is_structure_fixed = toscope_edit::why_structure_is_fixed(self.analysis()).is_some();
    }

    /// Adds what the inspector's other panels list.
    pub(super) fn add_panels(&self, report: &mut Report) {
        let outputs = toscope_ide::outputs(self.analysis()).into_iter().map(|output| {
            let range = self.range(output.span);
            (output, range)
        });
        report.outputs = outputs.collect();
        report.inputs = toscope_ide::inputs(self.analysis());
    }

    pub(super) fn inspect(&self, focus: InspectTarget) -> Option<Box<Inspection>> {
        let has_fields = |selection: &ItemPath| {
            let form = toscope_ide::form(self.analysis(), selection);
            form.is_some_and(|form| form.sections.iter().any(|it| !it.fields.is_empty()))
        };
        let mut inspection = self.locate(focus, &has_fields)?;
        let form = toscope_ide::form(self.analysis(), &inspection.selection)?;
        inspection.selection = form.path.clone();
        inspection.dependents = form.dependents.clone();
        inspection.form = Some(form);
        Some(inspection)
    }

    pub(super) fn summarize(&self, focus: InspectTarget) -> Option<Box<Inspection>> {
        let mut inspection = self.locate(focus, &|_| true)?;
        let mut summary = toscope_ide::summary(self.analysis(), &inspection.selection)?;
        inspection.dependents = std::mem::take(&mut summary.dependents);
        inspection.summary = Some(summary);
        Some(inspection)
    }

    /// The innermost item at the cursor, or else the selection. A relationship gives way to its
    /// node unless it `has_fields`, since there would be nothing to edit.
    fn locate(
        &self,
        InspectTarget { cursor, selection }: InspectTarget,
        has_fields: &dyn Fn(&ItemPath) -> bool,
    ) -> Option<Box<Inspection>> {
        let in_import = cursor.as_ref().and_then(|(path, at)| self.imported_type_at(path, *at));
        let cursor = cursor.filter(|(path, _)| path == self.name()).map(|(_, at)| at);
        let at_cursor = (self.outline.iter().rev())
            .filter(|item| cursor.is_some_and(|at| (item.lines.from..=item.lines.to).contains(&at)))
            .map(|item| &item.selection)
            .find(|it| it.as_relationship().is_none() || has_fields(it));
        let selection = at_cursor.cloned().or(in_import).or(selection)?;
        let range = self.outline.iter().find(|it| it.selection == selection).map(|it| it.range);
        Some(Box::new(Inspection {
            selection,
            range,
            dependents: Vec::new(),
            form: None,
            summary: None,
        }))
    }

    /// The type whose text in another file has this offset of the editor.
    fn imported_type_at(&self, path: &str, offset: u32) -> Option<ItemPath> {
        let file = self.analysis().file_at(path).filter(|_| path != self.name())?;
        let (unit, at) =
            (self.analysis().types.graph().unit(file.id())?, self.ranges.byte(file, offset));
        let ty = unit.template.types.iter().find(|it| {
            let lines = with_indent_and_comment(file.text(), it.name.span().to(it.body.span()));
            (lines.start..=lines.end).contains(&at)
        })?;
        // The path of a type means the first of its name.
        let types = &self.analysis().types;
        let meant = types[types.all_named(ty.kind, &ty.name).next()?].definition.as_ref()?;
        (meant.name.span() == ty.name.span()).then(|| ItemPath::type_definition(ty.kind, &ty.name))
    }

    pub fn edit(&self, intent: &Intent) -> Result<WorkspaceEdit, Refusal> {
        let edit = toscope_edit::edit(self.analysis(), intent)?;
        let changes = self.ranges.changes(&edit.patches, &|file| self.analysis().file(file))?;
        let renames = match intent {
            Intent::Rename(rename) if !changes.is_empty() => Vec::from_iter(self.renamed(rename)),
            _ => Vec::new(),
        };
        Ok(WorkspaceEdit { changes, warning: edit.caution, renames, ..WorkspaceEdit::default() })
    }

    pub(super) fn renamed(&self, Rename { item, new_name, .. }: &Rename) -> Option<Renamed> {
        let kind = item.kind()?;
        let workflow = item.parent()?.name().map(str::to_owned);
        let file = item.file().filter(|_| !matches!(kind, ItemKind::Type(_)));
        let what = RenameTarget::Item { kind, workflow, file: file.unwrap_or(self.name()).into() };
        Some(Renamed { what, from: item.name()?.into(), to: new_name.clone() })
    }

    pub(super) fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let start = (Range { from: 0, to: 0 }, Position { line: 1, column: 1 });
        let place = self.location(diagnostic.span);
        let (range, position) = place.as_ref().map_or(start, |it| (it.range, it.position));
        let hints = diagnostic.hints.iter().map(|hint| Hint {
            message: hint.message.clone(),
            place: hint.span.and_then(|span| self.location(span)),
        });
        let fixes = diagnostic.fixes.iter().filter_map(|fix| {
            let is_bulk = toscope_check::bulk_fix(self.analysis(), diagnostic) == Some(fix);
            let (label, changes) = (fix.label.clone(), self.changes(&fix.patches)?);
            Some(Fix { label, changes, is_safe: fix.is_safe, is_bulk })
        });
        Problem {
            rule: diagnostic.rule,
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            path: place.map(|it| it.path),
            range,
            position,
            override_origin: override_origin(self.analysis(), diagnostic.span),
            hints: hints.collect(),
            fixes: fixes.collect(),
            missing: self.analysis().wanted_by(diagnostic).map(str::to_owned),
            unloaded: self.unloaded_name(diagnostic),
            subject: diagnostic.subject.clone(),
        }
    }

    fn unloaded_name(&self, diagnostic: &Diagnostic) -> Option<String> {
        let unloaded = &self.analysis().types.graph().unloaded;
        let is_of_import = diagnostic.rule == Rule::ImportNotLoaded;
        let import =
            is_of_import.then(|| unloaded.iter().find(|it| it.span == diagnostic.span))??;
        Some(import.name.clone())
    }

    /// `None` if any of them is in a file that cannot be changed.
    pub fn changes(&self, patches: &[Patch]) -> Option<Vec<TextEdit>> {
        patches.iter().try_for_each(|patch| self.file(patch.span.file).map(drop))?;
        self.ranges.changes(patches, &|file| self.analysis().file(file)).ok()
    }

    /// `None` in what no tab can show, such as an input override.
    pub fn location(&self, span: Span) -> Option<Location> {
        let file = self.file(span.file)?;
        let (range, position) = (self.ranges.range(file, span), file.position(span.start));
        Some(Location { path: file.path().to_owned(), range, position })
    }

    /// `None` outside the file that was analysed.
    pub fn range(&self, span: Span) -> Option<Range> {
        let file = self.analysis().entry();
        (span.file == file.id()).then(|| self.ranges.range(file, span))
    }

    /// In whichever file `span` is.
    pub fn range_in(&self, span: Span) -> Option<Range> {
        Some(self.ranges.range(self.file(span.file)?, span))
    }

    /// The core's terms for a position of the editor.
    pub fn offset(&self, at: &TextPosition) -> Option<(FileId, u32)> {
        let file = self.analysis().file_at(&at.path)?;
        Some((file.id(), self.ranges.byte(file, at.offset)))
    }

    /// The paths of what is no file stand in angle brackets.
    fn file(&self, id: FileId) -> Option<&SourceFile> {
        self.analysis().file(id).filter(|file| !file.path().starts_with('<'))
    }
}

pub(super) fn explanation(rule: Rule) -> Explanation {
    let (title, text, section) = (rule.title(), rule.explanation(), rule.section());
    Explanation { rule, title: title.into(), text: text.into(), section: section.into() }
}

fn with_indent_and_comment(text: &str, span: Span) -> Span {
    let before = text.get(..span.start as usize).unwrap_or_default();
    let after = text.get(span.end as usize..).unwrap_or_default().trim_start_matches(' ');
    let rest = match after.strip_prefix('#') {
        Some(comment) => comment.trim_start_matches(|c| c != '\r' && c != '\n'),
        None => after,
    };
    let start = before.trim_end_matches([' ', '-']).len();
    Span { start: start as u32, end: (text.len() - rest.len()) as u32, ..span }
}
