//! Tells which item a command line means by a bare name.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;

use crate::refusal::Refusal;
use crate::symbols::Symbols;

/// The node template of this name, or else the only aspect, level or delta that has it. Those can
/// also be written `aspect:NAME`, `level:NAME` and `delta:ASPECT:NAME`.
pub fn item_called(analysis: &Analysis, name: &str) -> Result<ItemPath, Refusal> {
    if analysis.topology.node_named(name).is_some() {
        return Ok(ItemPath::node(name));
    }
    let symbols = Symbols::new(&analysis.types);
    let all = symbols.defined_in(analysis.entry().id()).map(|id| symbols.path(&analysis.types, id));
    let all = all.filter_map(|path| Some((spelling(&path)?, path)));
    let mut meant: Vec<_> =
        all.filter(|(full, path)| full == name || path.name() == Some(name)).collect();
    if meant.len() > 1 {
        let choices = list_names(meant.iter().map(|it| it.0.as_str()), "or");
        let message = format!("several items are called `{}`", excerpt(name, 120));
        return Err(Refusal::new(message).hint(format!("write {choices}")));
    }
    Ok(meant.pop().map_or_else(|| ItemPath::node(name), |it| it.1))
}

/// What tells it from its namesakes.
fn spelling(path: &ItemPath) -> Option<String> {
    let name = path.name()?;
    Some(match path.kind()? {
        ItemKind::Aspect => format!("aspect:{name}"),
        ItemKind::Level => format!("level:{name}"),
        ItemKind::Delta => format!("delta:{}:{name}", path.top_level()?.1),
        _ => return None,
    })
}
