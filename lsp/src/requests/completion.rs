//! Completion. What an item inserts may span lines, and has a place for the cursor.

use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionItemTextEdit, Documentation,
    InsertTextFormat, InsertTextMode, TextDocumentPositionParams, TextEdit,
};
use toscope_ide::CompletionItemKind;

use super::context::Context;
use crate::capabilities::Capabilities;
use crate::markup::Markup;
use crate::project::Served;

pub fn complete(
    context: &mut Context,
    at: TextDocumentPositionParams,
) -> Option<Vec<CompletionItem>> {
    let (served, offset) = context.serve_at(&at)?;
    let files = importable(context, &served)?;
    let list = toscope_ide::completion(&served.analysis, served.file, offset, &files)?;
    let (source, client) = (served.analysis.file(served.file)?, &context.editor.capabilities);
    let line = &source.text()[source.line_range(source.line_of(offset as usize))];
    let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let range = context.translator(&served).range(list.span);
    let items = list.items.into_iter().enumerate().map(|(rank, item)| {
        let is_snippet = client.snippets && (!item.after.is_empty() || item.before.contains('\n'));
        let text = match is_snippet {
            true => format!("{}$0{}", escaped(&item.before), escaped(&item.after)),
            false => item.before + &item.after,
        };
        // A client indents the later lines of a snippet like the first, unless it can be told not to.
        let text = match is_snippet && !client.inserts_as_is {
            true => text.replace(&format!("\n{indentation}"), "\n"),
            false => text,
        };
        let new_text = if is_snippet { text } else { text.replace('\n', source.newline()) };
        CompletionItem {
            kind: Some(kind(item.kind)),
            detail: item.detail,
            documentation: item.description.map(|it| documentation(client, &it)),
            sort_text: Some(format!("{rank:06}")),
            insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
            insert_text_mode: client.inserts_as_is.then_some(InsertTextMode::AsIs),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text })),
            label: item.label,
            ..CompletionItem::default()
        }
    });
    Some(items.collect())
}

/// The paths that an import could name.
fn importable(context: &mut Context, served: &Served) -> Option<Vec<String>> {
    let folder = context.project.folders.get_mut(&served.top)?;
    let mut names: Vec<_> = folder.files.loaded.iter().cloned().collect();
    if let Some(own) = folder.top.parent().filter(|it| folder.is_lone_file && !it.is_nowhere()) {
        names.extend(folder.search.names_in(context.editor, &folder.files, &own));
    }
    names.sort();
    names.dedup();
    Some(names)
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}")
}

fn documentation(client: &Capabilities, description: &str) -> Documentation {
    let mut markup = Markup::new(client.markdown_in_completion);
    markup.text(description);
    Documentation::MarkupContent(markup.finish())
}

fn kind(kind: CompletionItemKind) -> Kind {
    match kind {
        CompletionItemKind::Keyname => Kind::Keyword,
        CompletionItemKind::Type => Kind::Class,
        CompletionItemKind::Property => Kind::Property,
        CompletionItemKind::Capability => Kind::Interface,
        CompletionItemKind::Requirement => Kind::Field,
        CompletionItemKind::Operation => Kind::Method,
        CompletionItemKind::Template => Kind::Variable,
        CompletionItemKind::Function => Kind::Function,
        CompletionItemKind::Value => Kind::Value,
        CompletionItemKind::File => Kind::File,
    }
}
