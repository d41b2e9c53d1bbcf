//! Asks for what a new node or relationship needs, so that it is written in one step.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::{
    Answer, Candidate, Connection, Detail, Intent, NewNode, NewPort, PaletteItem, RequiredProperty,
    Structure, TargetQuery,
};
use toscope_model::NewValue;
use web_sys::SubmitEvent;

use super::state::{Editing, refusal_text};
use crate::page::ui::dialog::Dialog;
use crate::page::ui::icon::Tile;
use crate::page::ui::message_text::MessageText;
use crate::protocol::queries::structure::Candidates;

/// Each required property, and what has been typed for it.
type FormFields = Vec<(RequiredProperty, RwSignal<String>)>;

#[component]
pub fn AddForm(item: Arc<PaletteItem>, host: Option<String>) -> impl IntoView {
    let name = RwSignal::new(item.suggested_name.clone());
    let host = RwSignal::new(host);
    let fields = form_fields(item.required_properties.clone());
    let change = {
        let (type_name, fields) = (item.type_name.clone(), fields.clone());
        Callback::new(move |()| {
            let mut node = NewNode::new(name.read_untracked().trim(), &type_name);
            (node.host, node.answers) = (host.get_untracked(), answers(&fields));
            Intent::Structure(Structure::Add(node))
        })
    };
    let input = NodeRef::<html::Input>::new();
    input.on_load(|input| input.select());
    let PaletteItem { family, type_name, description, takes_host, .. } = (*item).clone();
    view! {
        <Form title="Add a node" action="Add" change fields>
            <div class="new-node-type">
                <Tile family />
                <code>{type_name.clone()}</code>
                <p>{description}</p>
            </div>
            <label>
                <span>"Name"</span>
                <input
                    node_ref=input
                    type="text"
                    autocomplete="off"
                    spellcheck="false"
                    value=name.get_untracked()
                    on:input=move |event| name.set(event_target_value(&event))
                />
            </label>
            {takes_host.then(|| view! { <HostField type_name host /> })}
        </Form>
    }
}

#[component]
fn HostField(type_name: String, host: RwSignal<Option<String>>) -> impl IntoView {
    let hosts = RwSignal::new(Vec::from_iter(host.get_untracked()));
    let on_result = move |candidates: Vec<Candidate>| {
        let legal = candidates.into_iter().filter(|candidate| candidate.options.is_ok());
        hosts.try_set(legal.map(|candidate| candidate.node).collect());
    };
    Editing::current().query(Candidates(TargetQuery::Place { type_name }), Box::new(on_result));
    let option = move |name: String| {
        let is_chosen = host.read_untracked().as_ref() == Some(&name);
        view! { <option value=name.clone() prop:selected=is_chosen>{name.clone()}</option> }
    };
    let choose =
        move |event| host.set(Some(event_target_value(&event)).filter(|it| !it.is_empty()));
    view! {
        <label>
            <span>"Host"</span>
            <select on:change=choose>
                <option value="">
                    {move || if hosts.read().is_empty() { "None fits yet" } else { "None" }}
                </option>
                {move || hosts.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

#[component]
pub fn ConnectionForm(
    connection: Connection,
    required_properties: Vec<RequiredProperty>,
) -> impl IntoView {
    let Connection { source, requirement, target, .. } = &connection;
    let text = format!("`{source}` gets `{target}` as its `{requirement}`.");
    let fields = form_fields(required_properties);
    let change = {
        let fields = fields.clone();
        Callback::new(move |()| {
            let mut connection = connection.clone();
            connection.answers = answers(&fields);
            Intent::Structure(Structure::Connect(connection))
        })
    };
    view! {
        <Form title="Add a relationship" action="Connect" change fields>
            <p><MessageText text /></p>
        </Form>
    }
}

#[component]
pub fn PortForm(port: NewPort, required_properties: Vec<RequiredProperty>) -> impl IntoView {
    let text = format!("`{}` gets a port on `{}`.", port.machine, port.link);
    let fields = form_fields(required_properties);
    let change = {
        let fields = fields.clone();
        Callback::new(move |()| {
            let mut port = port.clone();
            port.answers = answers(&fields);
            Intent::Structure(Structure::AddPort(port))
        })
    };
    view! {
        <Form title="Add a port" action="Add" change fields>
            <p><MessageText text /></p>
        </Form>
    }
}

/// It stays open until the edit is made, so that a refusal loses nothing that was typed.
#[component]
pub fn Form(
    title: &'static str,
    action: &'static str,
    change: Callback<(), Intent>,
    fields: FormFields,
    children: Children,
) -> impl IntoView {
    let editing = Editing::current();
    let (refusal, is_sent) = (RwSignal::new(None::<String>), StoredValue::new(false));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if std::mem::replace(&mut *is_sent.write_value(), true) {
            return;
        }
        let intent = change.run(());
        let made = intent.clone();
        let done = move |outcome| match (outcome, made) {
            (Err(why), _) => {
                is_sent.try_set_value(false);
                refusal.try_set(Some(refusal_text(&why)));
            }
            (Ok(true), Intent::Structure(Structure::Add(node))) => {
                editing.finish_at_nodes(vec![node.name])
            }
            (Ok(true), Intent::Structure(change)) => editing.show_ends(&change),
            (Ok(true), Intent::Detail(Detail::Create { item, .. })) => {
                editing.cancel();
                editing.stage.session.select(Some(ItemPath::entry_file().join(item.segments())));
            }
            _ => editing.cancel(),
        };
        editing.edit(intent, Box::new(done));
    };
    let has_questions = !fields.is_empty();
    let inputs =
        fields.into_iter().map(|(required, text)| view! { <RequiredField required text /> });
    view! {
        <Dialog title is_open=true on_cancel=move || editing.cancel()>
            <form class="structure-form" on:submit=submit>
                {children()}
                <h3 class="caption" hidden=!has_questions>"Required properties"</h3>
                {inputs.collect_view()}
                <p class="refusal sentence" role="alert">
                    {move || refusal.get().map(|text| view! { <MessageText text /> })}
                </p>
                <div class="dialog-actions">
                    <button type="button" class="button" on:click=move |_| editing.cancel()>
                        "Cancel"
                    </button>
                    <button class="button is-primary">{action}</button>
                </div>
            </form>
        </Dialog>
    }
}

#[component]
fn RequiredField(required: RequiredProperty, text: RwSignal<String>) -> impl IntoView {
    let RequiredProperty {
        capability, property, type_name, description, constraints, choices, ..
    } = required;
    let name = capability.map_or_else(|| property.clone(), |it| format!("{property} of {it}"));
    let limits = choices.is_empty().then(|| constraints.join("; "));
    let help = description.into_iter().chain(limits).collect::<Vec<_>>().join(" ");
    let enter = move |event| text.set(event_target_value(&event));
    let control = if choices.is_empty() {
        let kind = if required.is_secret { "password" } else { "text" };
        view! { <input type=kind autocomplete="off" spellcheck="false" on:input=enter /> }
            .into_any()
    } else {
        let option =
            |choice: String| view! { <option value=choice.clone()>{choice.clone()}</option> };
        view! {
            <select on:input=enter>
                <option value="">"Not set"</option>
                {choices.into_iter().map(option).collect_view()}
            </select>
        }
        .into_any()
    };
    view! {
        <label>
            <span>{name} <small>{type_name}</small></span>
            {control}
            <small class="sentence"><MessageText text=help /></small>
        </label>
    }
}

fn form_fields(required_properties: Vec<RequiredProperty>) -> FormFields {
    required_properties.into_iter().map(|required| (required, RwSignal::default())).collect()
}

/// A property may be left for later. It then shows as a problem.
fn answers(fields: &FormFields) -> Vec<Answer> {
    let answer = |(required, text): &(RequiredProperty, RwSignal<String>)| {
        let text = Some(text.get_untracked()).filter(|text| !text.trim().is_empty())?;
        Some(Answer::new(required.capability.clone(), &required.property, NewValue::Yaml(text)))
    };
    fields.iter().filter_map(answer).collect()
}
