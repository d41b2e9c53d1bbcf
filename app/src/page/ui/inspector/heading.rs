//! The head of a form: its tile, its name and types, and what can be done to it as a whole.

use leptos::html;
use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::Detail;
use toscope_ide::{Form, PickerKind, TypeLabel};
use toscope_model::family::NodeFamily;

use super::actions::{Item, menu};
use super::edits::Edits;
use super::inline_prompt::{InlinePrompt, PromptKind};
use super::listing::link;
use super::navigator::FormNavigator;
use super::{focus, notes, rename};
use crate::page::ui::icon::{self, Icon, Tile};

#[component]
pub fn Heading(form: Memo<Form>) -> impl IntoView {
    let Form { title, is_editable, path, .. } = form.get_untracked();
    let root = NodeRef::<html::Div>::new();
    let prompt = InlinePrompt::new(Callback::new(move |()| focus::first(root, ".actions button")));
    let family = Memo::new(move |_| form.read().family);
    let types = Memo::new(move |_| form.read().types.clone());
    let description = Memo::new(move |_| form.read().description.clone());
    let (edits, navigator) = (Edits::current(), FormNavigator::current());
    let actions = is_editable.then(|| path.clone()).map(|item| {
        menu(title.clone(), Callback::new(move |()| items(&item, prompt, edits, navigator)))
    });
    // An ancestor with the short name of a descendant goes by its full name.
    let lineage = move || {
        let types = types.get();
        let entry = |(index, label): (usize, &TypeLabel)| {
            let is_taken = types[..index].iter().any(|it| it.short == label.short);
            let name = if is_taken { &label.full } else { &label.short };
            let to = label.path.clone().filter(|it| *it != path);
            view! { <li title=label.full.clone()>{link(name.clone(), to)}</li> }
        };
        types.iter().enumerate().map(entry).collect_view()
    };
    view! {
        <div node_ref=root class="form-heading">
            {move || tile(family.get())}
            <div>
                <h3>{title}</h3>
                <ol class="lineage" aria-label="Type and ancestors">
                    {lineage}
                </ol>
            </div>
            {actions}
        </div>
        {prompt.view()}
        {move || description.get().map(|text| notes::note("description", text))}
    }
}

fn items(
    item: &ItemPath,
    prompt: InlinePrompt,
    edits: Edits,
    navigator: FormNavigator,
) -> Vec<Item> {
    let item = StoredValue::new(item.clone());
    let rename = move |()| rename::prompt_for_name(item.get_value(), prompt);
    let retype = move |()| {
        prompt.open(PromptKind::pick(PickerKind::Type(item.read_value().keyname("type"))))
    };
    let remove = move |()| {
        navigator.hold_focus();
        edits.make_or_warn(Detail::Remove { item: item.get_value() }, || ());
    };
    let is_named = item.read_value().name().is_some();
    let is_removable = matches!(item.read_value().kind(), Some(ItemKind::Group | ItemKind::Policy));
    let items = [
        is_named.then(|| ("Rename…", Callback::new(rename))),
        Some(("Change type…", Callback::new(retype))),
        is_removable.then(|| ("Remove", Callback::new(remove))),
    ];
    items.into_iter().flatten().collect()
}

pub(super) fn tile(family: Option<NodeFamily>) -> AnyView {
    match family {
        Some(family) => view! { <Tile family /> }.into_any(),
        None => view! {
            <span class="tile">
                <Icon path=icon::ARROW />
            </span>
        }
        .into_any(),
    }
}
