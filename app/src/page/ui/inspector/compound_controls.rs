//! The controls of values with two parts: a number and its unit, a range, and a timestamp.
//!
//! Each also takes a whole value, or a function call, in its first input.

use leptos::html;
use leptos::prelude::*;
use toscope_ide::{Widget, split_amount};
use web_sys::{Event, KeyboardEvent};

use super::field_state::FieldState;
use super::focus::{self, CONTROL};
use super::text_input::{TextInput, placeholder};
use super::tool_button::{self, ToolButton};

const UNBOUNDED: &str = "UNBOUNDED";

/// The input for the number, and the choice of units.
pub fn amount(text_input: TextInput) -> (AnyView, Option<AnyView>) {
    let state = text_input.state;
    let offered = Memo::new(move |_| match state.field.get().widget {
        Widget::Amount { units, usual } => (units, usual),
        _ => Default::default(),
    });
    // A unit that was chosen before there was a number.
    let chosen = RwSignal::new(None::<String>);
    let unit = Memo::new(move |_| match (state.half(1), state.half(0).is_empty()) {
        (unit, true) if unit.is_empty() => chosen.get().unwrap_or_else(|| offered.get().1),
        (unit, _) => unit,
    });
    // A unit that is typed after the number wins, and the choice shows that.
    let shown = Memo::new(move |_| match split_unit(&state.half(0)) {
        Some((_, typed)) => typed.to_owned(),
        None => unit.get(),
    });
    let join = move |number: String, unit: String| {
        let is_bare = number.trim().parse::<f64>().is_ok() && !unit.is_empty();
        let whole = if is_bare { format!("{} {unit}", number.trim()) } else { number.clone() };
        state.type_halves([number, unit], whole);
    };
    let choose = move |event: Event| {
        let (typed, unit) = (state.half(0), event_target_value(&event));
        let number = split_unit(&typed).map_or(typed.as_str(), |(number, _)| number).to_owned();
        chosen.set(Some(unit.clone()));
        if !number.is_empty() {
            join(number, unit);
            state.commit();
        }
    };
    // A unit that is not among them is shown too, and is never changed in passing.
    let options = move || {
        let (mut units, now) = (offered.get().0, shown.get());
        if !units.contains(&now) {
            units.push(now.clone());
        }
        let option = |it: String| view! { <option prop:selected=it == now>{it.clone()}</option> };
        units.into_iter().map(option).collect_view()
    };
    let units = view! {
        <select
            class="half unit"
            class:is-unset=move || state.value().is_none()
            aria-label=move || format!("Unit of {}", state.field.read().name)
            disabled=move || state.is_locked()
            on:change=choose
            on:blur=move |event| text_input.blur(&event)
        >
            {options}
        </select>
    };
    let number = Callback::new(move |number| join(number, unit.get_untracked()));
    (half(text_input, 0, number), Some(units.into_any()))
}

/// `None` unless it has both a number and a unit.
fn split_unit(text: &str) -> Option<(&str, &str)> {
    Some(split_amount(text))
        .filter(|(number, unit)| number.parse::<f64>().is_ok() && !unit.is_empty())
}

/// The input for the lower bound, and all that follows it.
pub fn range(text_input: TextInput) -> (AnyView, Option<AnyView>) {
    let state = text_input.state;
    let join = move |low: String, high: String| {
        let whole = match (low.trim(), high.trim()) {
            ("", "") => String::new(),
            (whole, _) if whole.starts_with(['[', '{', '$']) => whole.into(),
            (low, "") => format!("[{low}, {UNBOUNDED}]"),
            ("", high) => format!("[0, {high}]"),
            (low, high) => format!("[{low}, {high}]"),
        };
        state.type_halves([low, high], whole);
    };
    // A whole range that was typed into the first input gives up its upper bound.
    let set_high = move |high: String| {
        let typed = state.half(0);
        let low = typed.trim().strip_prefix('[').and_then(|it| it.split([',', ']']).next());
        join(low.map_or(typed.as_str(), str::trim).into(), high);
    };
    let unbound = move || {
        set_high(UNBOUNDED.into());
        state.commit();
        focus::first(text_input.frame, CONTROL);
    };
    let name = move || state.field.read().name.clone();
    let high = half(text_input, 1, Callback::new(set_high))
        .attr("aria-label", move || format!("Upper bound of {}", name()))
        .attr("readonly", move || state.is_locked());
    let rest = view! {
        <span class="between" aria-hidden="true">
            "to"
        </span>
        {high}
        <ToolButton
            icon=tool_button::INFINITY
            label=Signal::derive(move || format!("Make {} unbounded", name()))
            hidden=Signal::derive(move || state.is_locked() || state.half(1) == UNBOUNDED)
            action=unbound
        />
    };
    (half(text_input, 0, Callback::new(move |low| join(low, state.half(1)))), Some(rest.into_any()))
}

fn half(text_input: TextInput, which: usize, typed: Callback<String>) -> AnyView {
    let state = text_input.state;
    let key_down = move |event: KeyboardEvent| match stepped(&event, &state.half(which), false) {
        Some(next) => {
            event.prevent_default();
            typed.run(next);
        }
        None => text_input.key_down(&event),
    };
    view! {
        <input
            type="text"
            class=if which == 0 { "control half" } else { "half" }
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            placeholder=move || half_placeholder(state, which)
            prop:value=move || state.half(which)
            on:input=move |event| typed.run(event_target_value(&event))
            on:keydown=key_down
            on:blur=move |event| text_input.blur(&event)
        />
    }
    .into_any()
}

/// An empty bound says what will be written for it.
fn half_placeholder(state: FieldState, which: usize) -> String {
    let is_range = state.field.read().widget == Widget::Range;
    match (which, is_range && !state.half(1 - which).is_empty()) {
        (0, true) => "0".into(),
        (0, false) => placeholder(state),
        (_, true) => UNBOUNDED.into(),
        (_, false) => String::new(),
    }
}

/// For a timestamp, a button that opens the browser's calendar. The zone stays as it is.
pub fn calendar(text_input: TextInput) -> AnyView {
    let state = text_input.state;
    let is_timestamp = Memo::new(move |_| state.field.read().widget == Widget::Timestamp);
    let parts = move || {
        let input = NodeRef::<html::Input>::new();
        let local = move || state.field.get().parts.map(|[local, _]| local).unwrap_or_default();
        let picked = move |event: Event| {
            let local = event_target_value(&event);
            let seconds = if local.matches(':').count() == 1 { ":00" } else { "" };
            let zone = state.field.get().parts.map_or("Z".into(), |[_, zone]| zone);
            if !local.is_empty() {
                focus::first(text_input.frame, CONTROL);
                state.type_in(format!("{local}{seconds}{zone}"));
            }
        };
        view! {
            <input
                node_ref=input
                type="datetime-local"
                class="calendar"
                step="1"
                tabindex="-1"
                aria-hidden="true"
                prop:value=local
                on:change=picked
            />
            <ToolButton
                icon=tool_button::CALENDAR
                label=format!("Pick a date for {}", state.field.read_untracked().name)
                hidden=Signal::derive(move || state.is_locked())
                action=move || _ = input.get().map(|input| input.show_picker())
            />
        }
    };
    (move || is_timestamp.get().then(parts)).into_any()
}

/// What an arrow key makes of a whole number, or of the last number of a version.
pub fn stepped(event: &KeyboardEvent, text: &str, is_version: bool) -> Option<String> {
    let by = match event.key().as_str() {
        _ if event.alt_key() || event_target::<web_sys::HtmlInputElement>(event).read_only() => {
            return None;
        }
        "ArrowUp" => 1,
        "ArrowDown" => -1,
        _ => return None,
    };
    let start = text.rfind('.').filter(|_| is_version).map_or(0, |dot| dot + 1);
    let next = text[start..].trim().parse::<i64>().ok()?.saturating_add(by);
    (next >= 0 || !is_version).then(|| format!("{}{next}", &text[..start]))
}
