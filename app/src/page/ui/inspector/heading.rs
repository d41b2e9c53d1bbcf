//! The head of a form: its tile, its name and types, and what can be done to it as a whole.

use leptos::html;
use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::{Detail, Intent};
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
    let note = Memo::new(move |_| form.read().note.clone());
    let is_type = matches!(path.kind(), Some(ItemKind::Type(_)));
    let actions = (is_editable || is_type).then(|| path.clone()).map(|item| {
        let all = move |()| {
            let is_editable = form.read().is_editable;
            let own = is_editable.then(|| items(&item, prompt, edits, navigator));
            derivation(&item, prompt).into_iter().chain(own.into_iter().flatten()).collect()
        };
        menu(title.clone(), Callback::new(all))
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
        {move || note.get().map(|text| notes::note("field-note sentence", text))}
        {move || description.get().map(|text| notes::note("description", text))}
    }
}

/// Even a type that cannot be changed can be derived from.
fn derivation(item: &ItemPath, prompt: InlinePrompt) -> Option<Item> {
    let (ItemKind::Type(kind), parent) = item.as_top_level()? else { return None };
    let picker_kind = PickerKind::TypeFile(kind, parent.into());
    let derive = move |()| {
        let picker_kind = picker_kind.clone();
        prompt.open(PromptKind::name(
            "Name of the new type".into(),
            String::new(),
            move |answer| {
                prompt.open(PromptKind::Pick { picker_kind: picker_kind.clone(), answer });
            },
        ));
    };
    Some(("Derive a type…", Callback::new(derive)))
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
    let is_named = item.read_value().kind().is_some();
    let is_of_workflow = item.read_value().lies_in(ItemKind::Workflow);
    let kind = item.read_value().kind();
    let is_type = matches!(kind, Some(ItemKind::Type(_)));
    let is_removable =
        is_type || is_of_workflow || matches!(kind, Some(ItemKind::Group | ItemKind::Policy));
    let extract = move |()| {
        let node = item.read_value().name().unwrap_or_default().to_owned();
        prompt.open(PromptKind::name("Name of the type".into(), String::new(), move |name| {
            prompt.submit(Intent::Detail(Detail::ExtractType { node: node.clone(), name }), || ());
        }));
    };
    let items = [
        is_named.then(|| ("Rename…", Callback::new(rename))),
        (!is_type && !is_of_workflow).then(|| ("Change type…", Callback::new(retype))),
        (kind == Some(ItemKind::Node)).then(|| ("Extract a type…", Callback::new(extract))),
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
