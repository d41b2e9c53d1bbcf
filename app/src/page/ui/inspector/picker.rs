//! A search box over what the core offers for one place.

use leptos::prelude::*;
use toscope_edit::Detail;
use toscope_ide::{PickerKind, PickerOption, PickerOptions, TemplatePick};

use crate::page::session::Session;
use crate::page::ui::combobox::{Choice, Choices, Combobox, Listed};
use crate::protocol::queries::form::Search;

/// `answer` is what was typed before it opened, such as the name of what is being added.
#[component]
pub fn Picker(picker_kind: PickerKind, answer: String, picked: Callback<Detail>) -> impl IntoView {
    let session = Session::current();
    let (placeholder, advice) = (picker_kind.placeholder(), picker_kind.advice());
    let mut picker_kind = picker_kind;
    if let PickerKind::Template(TemplatePick::Import { files }) = &mut picker_kind {
        files.extend(session.contents.read_untracked().files.iter().map(|it| it.path.clone()));
    }
    let label =
        if answer.is_empty() { placeholder.into() } else { format!("{placeholder} for {answer}") };
    let text = RwSignal::new(String::new());
    // With the text that they were found for.
    let found = RwSignal::new(None::<(String, PickerOptions)>);
    let may_skip = StoredValue::new(picker_kind.takes_only_option());
    Effect::new(move || {
        session.report.track();
        let query_text = text.get();
        let search = Search {
            picker_kind: picker_kind.clone(),
            answer: answer.clone(),
            text: query_text.clone(),
        };
        session.query(search, move |result| {
            let is_newest = text.try_get_untracked().as_ref() == Some(&query_text);
            if let Some(picker_options) = result.ok().filter(|_| is_newest) {
                match &picker_options.best[..] {
                    [only] if may_skip.get_value() => picked.run(only.action.clone()),
                    _ => found.set(Some((query_text, picker_options))),
                }
                may_skip.try_set_value(false);
            }
        });
    });
    let listed = Memo::new(move |_| match &*found.read() {
        Some((query_text, picker_options)) => {
            Listed { count: picker_options.best.len(), is_current: text.read() == *query_text }
        }
        None => Listed::default(),
    });
    let picker_options =
        move || found.get().map(|(_, picker_options)| picker_options.best).unwrap_or_default();
    let pick = move |place| {
        _ = untrack(picker_options).into_iter().nth(place).map(|it| picked.run(it.action))
    };
    let combobox = Combobox::new(text, listed, Callback::new(pick));
    let choice = move |(place, PickerOption { label, kind, description, .. })| {
        view! {
            <Choice combobox place>
                <span>{label}</span>
                <small>{kind}</small>
                {description.map(|text| view! { <p>{text.replace('`', "")}</p> })}
            </Choice>
        }
    };
    let remark = move || match found.read().as_ref().map(|(_, it)| (it.best.len(), it.count))? {
        (0, _) if text.read().is_empty() => Some(advice.to_owned()),
        (0, _) => Some("Nothing matches.".to_owned()),
        (shown, all) => (shown < all).then(|| format!("{shown} of {all}. Type to see others.")),
    };
    view! {
        <label>
            <span>{label.clone()}</span>
            {combobox.input(label.clone(), "")}
        </label>
        <Choices combobox label=placeholder class="offers">
            {move || picker_options().into_iter().enumerate().map(choice).collect_view()}
        </Choices>
        <p class="field-note" aria-live="polite">
            {remark}
        </p>
    }
}
