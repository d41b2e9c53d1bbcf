//! Answers each request from the core's queries.

mod actions;
mod completion;
mod context;
mod diagram;
mod reading;
mod symbols;
mod usages;

use lsp_server::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use context::Answer;
pub use context::{Context, error};
pub use diagram::{FILES_CHANGED, PROJECT};

pub fn answer(context: &mut Context, method: &str, params: &Value) -> Answer<Value> {
    match method {
        "textDocument/completion" => run(completion::complete, context, params),
        "textDocument/hover" => run(reading::hover, context, params),
        "textDocument/definition" => run(reading::definition, context, params),
        "textDocument/documentLink" => run(reading::links, context, params),
        "textDocument/inlayHint" => run(reading::inlay_hints, context, params),
        "textDocument/references" => run(usages::references, context, params),
        "textDocument/prepareRename" => run(usages::prepare_rename, context, params),
        "textDocument/rename" => run(usages::rename, context, params),
        "textDocument/codeAction" => run(actions::list, context, params),
        "codeAction/resolve" => run(actions::resolve, context, params),
        "textDocument/documentSymbol" => run(symbols::of_document, context, params),
        "workspace/symbol" => run(symbols::of_workspace, context, params),
        diagram::IS_TOSCA => run(diagram::is_tosca, context, params),
        PROJECT => run(diagram::project, context, params),
        _ => Err(error(ErrorCode::MethodNotFound, &format!("there is no method `{method}`"))),
    }
}

/// What a handler gives: `None` is an answer too, where there is nothing to say.
trait Outcome {
    fn into_answer(self) -> Answer<Value>;
}

impl<T: Serialize> Outcome for Option<T> {
    fn into_answer(self) -> Answer<Value> {
        serde_json::to_value(self).map_err(|it| error(ErrorCode::InternalError, &it.to_string()))
    }
}

impl<T: Serialize> Outcome for Answer<T> {
    fn into_answer(self) -> Answer<Value> {
        Some(self?).into_answer()
    }
}

fn run<P: DeserializeOwned, O: Outcome>(
    handler: fn(&mut Context, P) -> O,
    context: &mut Context,
    params: &Value,
) -> Answer<Value> {
    let params = P::deserialize(params);
    let params = params.map_err(|it| error(ErrorCode::InvalidParams, &it.to_string()))?;
    handler(context, params).into_answer()
}
