//! Adds, changes and removes a `[views.NAME]`. All other text stays, as do the comments in it.

use rustc_hash::FxHashSet;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};
use toscope_base::diagnostic::excerpt;
use toscope_base::limits;
use toscope_model::config::{FILE_NAME, NamedView};
use toscope_model::workspace::location;

use crate::refusal::Refusal;

/// No view can be called so.
const PLACE_HOLDER: &str = "workflow:removed-view";

/// `text` is that of a config in `folder`.
pub fn with_view(text: &str, folder: &str, view: &NamedView) -> Result<String, Refusal> {
    if view.name.trim().is_empty() {
        return Err(Refusal::new("a view needs a name"));
    } else if NamedView::is_kind(&view.name) {
        let message = format!("`{}` is the name of a kind of view", excerpt(&view.name, 120));
        return Err(Refusal::new(message).hint("choose another name"));
    }
    let text = with_views(text, |views| {
        let table = table_in(views, &view.name)?;
        settings(view, folder).into_iter().for_each(|(key, value)| set(table, key, value));
        if view.positions.is_empty() {
            table.remove("positions");
            return Some(());
        }
        let positions = table_in(table, "positions")?;
        let wanted: FxHashSet<_> = view.positions.iter().map(|it| &*it.0).collect();
        let keys = positions.iter().map(|it| it.0).filter(|it| !wanted.contains(it));
        Vec::from_iter(keys.map(str::to_owned)).iter().for_each(|key| _ = positions.remove(key));
        for (key, at) in &view.positions {
            set(positions, key, Some(Array::from_iter(at.map(i64::from)).into()));
        }
        Some(())
    })?;
    if text.len() > limits::CONFIG_BYTES {
        let message = format!("`{FILE_NAME}` would be larger than its limit of 100 KB");
        return Err(Refusal::new(message).hint("save the view without its positions"));
    }
    Ok(text)
}

pub fn without_view(text: &str, name: &str) -> Result<String, Refusal> {
    with_views(text, |views| {
        // The library counts all comments above a header as the table's. Only those right above are.
        let table = views.get(name).and_then(Item::as_table);
        let above = table.and_then(|it| it.decor().prefix()?.as_str()?.rsplit_once("\n\n"));
        let others = above.map(|it| format!("{}\n", it.0)).filter(|it| it.contains('#'));
        let position = table.and_then(Table::position);
        views.remove(name);
        if let Some(comments) = others {
            // An empty table holds their place.
            let mut holder = Table::new();
            holder.decor_mut().set_prefix(comments);
            holder.set_position(position);
            views.insert(PLACE_HOLDER, Item::Table(holder));
        }
        Some(())
    })
    .map(|text| text.split_inclusive('\n').filter(|line| !line.contains(PLACE_HOLDER)).collect())
}

/// `change` gives `None` if it meets a value where a table has to be.
fn with_views(
    text: &str,
    change: impl FnOnce(&mut dyn TableLike) -> Option<()>,
) -> Result<String, Refusal> {
    let broken =
        || Refusal::new(format!("`{FILE_NAME}` has a mistake")).hint("fix that file first");
    let (mark, body) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    let mut document: DocumentMut = body.replace("\r\n", "\n").parse().map_err(|_| broken())?;
    let before = document.to_string();
    let trailing = document.trailing().as_str().unwrap_or_default().to_owned();
    table_in(document.as_table_mut(), "views").and_then(change).ok_or_else(broken)?;
    let after = document.to_string();
    // The comments at the end would come to stand below a new table, and seem to be about it.
    let kept = before.strip_suffix(&trailing).unwrap_or(&before);
    let added = after.strip_prefix(kept).and_then(|it| it.strip_suffix(&trailing));
    let new = match added.filter(|it| it.trim_start().starts_with('[') && !trailing.is_empty()) {
        Some(table) => format!("{}\n\n{}", before.trim_end(), table.trim_start()),
        None => after,
    };
    Ok(format!("{mark}{}", if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new }))
}

fn table_in<'t>(outer: &'t mut dyn TableLike, key: &str) -> Option<&'t mut dyn TableLike> {
    if !outer.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(key == "views");
        outer.insert(key, Item::Table(table));
    }
    outer.get_mut(key)?.as_table_like_mut()
}

/// A value that says the same keeps its spelling, and another keeps the comment after it.
fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (_, None) => _ = table.remove(key),
        (Some(old), Some(new)) if is_same(old, &new) => {}
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => _ = table.insert(key, Item::Value(new)),
    }
}

fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => {
            (old.as_str(), old.as_integer()) == (new.as_str(), new.as_integer())
                && (old.as_bool(), old.as_float()) == (new.as_bool(), new.as_float())
                && old.type_name() == new.type_name()
        }
    }
}

/// `None` for each that says what holds anyway.
fn settings(view: &NamedView, folder: &str) -> Vec<(&'static str, Option<Value>)> {
    let text = |text: &Option<String>| text.as_ref().map(Value::from);
    let list = |names: &[String]| (!names.is_empty()).then(|| Array::from_iter(names).into());
    let flag = |is_on: bool| is_on.then(|| true.into());
    let layers: Vec<String> = view.layers.iter().map(|it| it.name().into()).collect();
    let topology = match &view.topologies[..] {
        [only] => Some(only.into()),
        all => list(all),
    };
    vec![
        ("title", text(&view.title)),
        ("template", view.template.as_ref().map(|it| location::relative(folder, it).into())),
        ("kind", text(&view.kind)),
        ("topology", topology),
        ("focus", text(&view.focus)),
        ("hidden", list(&view.hidden)),
        ("hidden-relationships", list(&view.hidden_relationships)),
        ("collapse", view.collapse.map(Value::from)),
        ("collapsed", list(&view.collapsed)),
        ("expanded", list(&view.expanded)),
        ("bundle", view.bundle.map(Value::from)),
        ("layers", list(&layers)),
        ("direction", view.runs_right.then(|| "right".into())),
        ("flat", flag(view.flat)),
        ("no-mappings", flag(view.no_mappings)),
        ("real-names", flag(view.real_names)),
        ("types", list(&view.types)),
        ("usual-types", flag(view.usual_types)),
        ("all-types", flag(view.all_types)),
        ("layout-aspect", view.layout_aspect.map(|it| (f64::from(it) / 100.0).into())),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view() -> NamedView {
        NamedView {
            name: "a b".into(),
            template: Some("top/service.yaml".into()),
            focus: Some("db".into()),
            positions: vec![("vm › db".into(), [4, -8])],
            ..NamedView::default()
        }
    }

    const TABLES: &str = "[views.\"a b\"]\ntemplate = \"service.yaml\"\nfocus = \"db\"\n\n\
                          [views.\"a b\".positions]\n\"vm › db\" = [4, -8]\n";

    #[test]
    fn a_new_view_comes_after_all_that_is_there_and_can_be_taken_out() {
        assert_eq!(with_view("", "top", &view()).unwrap(), TABLES);
        let before = "\u{feff}# ours\r\n[rules]\r\nx = 'off'\r\n# y = 'off'\r\n";
        let after = with_view(before, "top", &view()).unwrap();
        assert_eq!(after, format!("{before}\r\n{}", TABLES.replace('\n', "\r\n")));
        assert_eq!(without_view(&after, "a b").unwrap(), before);
    }

    #[test]
    fn a_view_that_is_saved_again_keeps_its_comments_and_its_spelling() {
        let before =
            "# why\n[views.'a b']\ntemplate = 'service.yaml'\nfocus  = 'web' # this\nflat = true\n";
        let after = with_view(before, "top", &NamedView { positions: Vec::new(), ..view() });
        assert_eq!(after.unwrap(), before.replace("'web'", "\"db\"").replace("flat = true\n", ""));
    }

    #[test]
    fn a_broken_config_and_the_name_of_a_kind_are_refused() {
        for text in ["[rules", "views = 1"] {
            assert!(with_view(text, "top", &view()).unwrap_err().message.contains("a mistake"));
        }
        assert!(with_view("", "top", &NamedView { name: "types".into(), ..view() }).is_err());
    }
}
