//! One analysis, with its answers put in the editor's terms.

use toscope_core::{Analysis, Diagnostic, Intent, Patch, Position, Rule, Selection, Span};

use super::binding::place_in_trial;
use super::offsets::Offsets;
use crate::protocol::{
    Change, Explanation, Fix, Focus, Hint, Inspection, Problem, Proposal, Range, Refusal, Report,
};

pub struct Analyzed {
    analysis: Analysis,
    offsets: Offsets,
    outline: Vec<Item>,
}

/// A node or relationship in the text.
struct Item {
    selection: Selection,
    range: Range,
    /// With the indentation before it, and the comment after it.
    lines: Range,
}

impl Analyzed {
    pub fn new(analysis: Analysis) -> Self {
        let offsets = Offsets::new(analysis.entry().text());
        let mut this = Self { analysis, offsets, outline: Vec::new() };
        let items = this.analysis.outline().into_iter().filter_map(|item| {
            let range = this.range(item.span)?;
            let lines = this.range(widened(this.analysis.entry().text(), item.span))?;
            Some(Item { selection: item.selection, range, lines })
        });
        this.outline = items.collect();
        this
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn name(&self) -> &str {
        self.analysis.entry().path()
    }

    pub fn report(&self) -> Report {
        let analysis = &self.analysis;
        let is_broken = |rule: &&Rule| analysis.diagnostics().iter().any(|it| it.rule == **rule);
        let outputs = analysis.outputs().into_iter().map(|output| {
            let range = self.range(output.span);
            (output, range)
        });
        Report {
            dialect: analysis.is_tosca().then(|| analysis.dialect_title().to_owned()),
            is_readable: analysis.is_readable(),
            problems: analysis.diagnostics().iter().map(|it| self.problem(it)).collect(),
            diagnostics: analysis.diagnostics().to_vec(),
            explanations: Rule::ALL.iter().filter(is_broken).copied().map(explanation).collect(),
            inputs: analysis.inputs(),
            outputs: outputs.collect(),
            order: analysis.order(),
        }
    }

    pub fn inspect(&self, focus: Focus) -> Option<Box<Inspection>> {
        let at_cursor = focus.cursor.and_then(|cursor| self.item_at(cursor));
        let selection = at_cursor.map(|item| &item.selection).or(focus.selection.as_ref())?;
        let item = self.outline.iter().find(|item| item.selection == *selection);
        let form = self.analysis.form(selection)?;
        Some(Box::new(Inspection { form, range: item.map(|item| item.range) }))
    }

    pub fn edit(&self, intent: &Intent) -> Result<Proposal, Refusal> {
        let edit = (self.analysis.edit(intent))
            .map_err(|refusal| Refusal { message: refusal.message, hint: refusal.hint })?;
        let changes = self.changes(&edit.patches).ok_or_else(|| Refusal {
            message: "this would change a file that is not open".into(),
            hint: None,
        })?;
        Ok(Proposal { changes, caution: edit.caution })
    }

    /// The innermost item there. A relationship with no properties gives way to its node, since
    /// there would be nothing to edit.
    fn item_at(&self, cursor: u32) -> Option<&Item> {
        let is_node = |item: &Item| matches!(item.selection, Selection::Node { .. });
        let has_fields = |item: &Item| {
            let form = self.analysis.form(&item.selection);
            form.is_some_and(|form| form.sections.iter().any(|it| !it.fields.is_empty()))
        };
        (self.outline.iter().rev())
            .filter(|item| (item.lines.from..=item.lines.to).contains(&cursor))
            .find(|item| is_node(item) || has_fields(item))
    }

    fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let start = (Range { from: 0, to: 0 }, Position { line: 1, column: 1 });
        let (range, position) = self.place(diagnostic.span).unwrap_or(start);
        let hints = diagnostic.hints.iter().map(|hint| Hint {
            message: hint.message.clone(),
            place: hint.span.and_then(|span| self.place(span)),
        });
        let fixes = diagnostic.fixes.iter().filter_map(|fix| {
            Some(Fix { label: fix.label.clone(), changes: self.changes(&fix.patches)? })
        });
        Problem {
            rule: diagnostic.rule,
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            range,
            position,
            in_trial: place_in_trial(&self.analysis, diagnostic.span),
            hints: hints.collect(),
            fixes: fixes.collect(),
            subject: diagnostic.subject.clone(),
        }
    }

    /// `None` if any of them is in another file.
    pub fn changes(&self, patches: &[Patch]) -> Option<Vec<Change>> {
        let change = |patch: &Patch| {
            let Range { from, to } = self.range(patch.span)?;
            Some(Change { from, to, insert: patch.text.clone() })
        };
        patches.iter().map(change).collect()
    }

    fn place(&self, span: Span) -> Option<(Range, Position)> {
        Some((self.range(span)?, self.analysis.entry().position(span.start)))
    }

    pub fn range(&self, span: Span) -> Option<Range> {
        let file = self.analysis.entry();
        let units = |byte| self.offsets.units(file.text(), byte);
        (span.file == file.id()).then(|| Range { from: units(span.start), to: units(span.end) })
    }
}

fn explanation(rule: Rule) -> Explanation {
    let (title, text, section) = (rule.title(), rule.explanation(), rule.section());
    Explanation { rule, title: title.into(), text: text.into(), section: section.into() }
}

fn widened(text: &str, span: Span) -> Span {
    let before = text.get(..span.start as usize).unwrap_or_default();
    let after = text.get(span.end as usize..).unwrap_or_default().trim_start_matches(' ');
    let rest = match after.strip_prefix('#') {
        Some(comment) => comment.trim_start_matches(|c| c != '\r' && c != '\n'),
        None => after,
    };
    let start = before.trim_end_matches([' ', '-']).len();
    Span { start: start as u32, end: (text.len() - rest.len()) as u32, ..span }
}
