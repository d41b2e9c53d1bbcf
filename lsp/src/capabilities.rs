//! What the client can do, and what the server tells it that it does.

use serde_json::{Value, json};

use crate::positions::Encoding;

pub const FIX_ALL: &str = "source.fixAll.toscope";

#[derive(Default)]
pub struct Capabilities {
    pub encoding: Encoding,
    pub snippets: bool,
    /// It can be told not to indent the later lines of a snippet.
    pub inserts_as_is: bool,
    pub markdown_in_hover: bool,
    pub markdown_in_completion: bool,
    pub nested_symbols: bool,
    pub versioned_edits: bool,
    /// It asks for the edit of a code action only once that is chosen.
    pub resolves_edits: bool,
    pub refreshes_hints: bool,
}

impl Capabilities {
    /// One field of a wrong shape must not refuse a client, so each is read by itself.
    pub fn of(client: &Value) -> Self {
        let (text, workspace) = (&client["textDocument"], &client["workspace"]);
        let item = &text["completion"]["completionItem"];
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let has = |value: &Value, wanted: Value| list(value).contains(&wanted);
        let encodings = list(&client["general"]["positionEncodings"]);
        Self {
            encoding: Encoding::among(encodings.iter().filter_map(Value::as_str)),
            snippets: item["snippetSupport"] == true,
            inserts_as_is: has(&item["insertTextModeSupport"]["valueSet"], 1.into()),
            markdown_in_hover: has(&text["hover"]["contentFormat"], "markdown".into()),
            markdown_in_completion: has(&item["documentationFormat"], "markdown".into()),
            nested_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            versioned_edits: workspace["workspaceEdit"]["documentChanges"] == true,
            resolves_edits: has(&text["codeAction"]["resolveSupport"]["properties"], "edit".into()),
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
        }
    }

    /// The result of `initialize`.
    pub fn answer(&self) -> Value {
        json!({
            "serverInfo": { "name": "toscope", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                "completionProvider": { "triggerCharacters": ["$", ".", "/"] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "codeActionProvider": {
                    "codeActionKinds": ["quickfix", FIX_ALL],
                    "resolveProvider": true,
                },
                "documentSymbolProvider": { "label": "TOSCA" },
                "workspaceSymbolProvider": true,
                "documentLinkProvider": {},
                "inlayHintProvider": true,
                "workspace": {
                    "workspaceFolders": { "supported": true, "changeNotifications": true },
                },
            },
        })
    }
}
