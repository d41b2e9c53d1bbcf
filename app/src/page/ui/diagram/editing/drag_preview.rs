//! Follows the pointer while a target is looked for: the line so far, and what letting go would do.

use leptos::prelude::*;
use toscope_edit::{Candidate, StepLink, Structure, TargetQuery};
use toscope_layout::Point;

use super::lists::MOST_NAMED;
use super::state::{DragItem, Editing};
use super::target_picking::best;
use crate::page::ui::message_text::MessageText;

#[component]
pub fn DragPreview() -> impl IntoView {
    let editing = Editing::current();
    let in_pane = move |point| editing.stage.camera.view.get().in_pane(point);
    let candidate = Memo::new(move |_| {
        let nodes = editing.nodes_at(&editing.target_query()?, editing.pointer.get()?);
        best(&editing.candidates.get()?, &nodes).cloned()
    });
    let message =
        Memo::new(move |_| message(editing, &editing.target_query()?, candidate.read().as_ref()));
    let is_refused = move || candidate.read().as_ref().is_some_and(|it| it.options.is_err());
    let tip = Memo::new(move |_| editing.pointer.get().map(in_pane));
    let line = move || {
        let (from, to) = (
            in_pane(start(editing, &editing.target_query()?, editing.pointer.get()?)?),
            tip.get()?,
        );
        Some(format!("M{} {}L{} {}", from.x, from.y, to.x, to.y))
    };
    view! {
        <svg class="drag-preview-line" class:is-refused=is_refused aria-hidden="true">
            <path d=line />
        </svg>
        <p
            class="drag-preview sentence"
            class:is-refused=is_refused
            hidden=move || tip.read().is_none() || message.read().is_none()
            style:--x=move || format!("{}px", tip.get().unwrap_or_default().x)
            style:--y=move || format!("{}px", tip.get().unwrap_or_default().y)
        >
            {move || message.get().map(|text| view! { <MessageText text /> })}
        </p>
    }
}

/// Where in the scene the line starts: on the border of its source, towards the pointer.
fn start(editing: Editing, target_query: &TargetQuery, pointer: Point) -> Option<Point> {
    let source = match target_query {
        TargetQuery::Connect { source } | TargetQuery::Link { source } => source,
        TargetQuery::Retarget { relationship } => relationship.enclosing_node()?,
        TargetQuery::NextStep { at } => at.segments().get(1)?.name()?,
        _ => return None,
    };
    let picture = editing.stage.picture.read();
    let at = editing.stage.shape_near(&editing.id_of(source))?;
    let frame = picture.shape(at).landmark()?;
    let centre = frame.center();
    let (dx, dy) = (pointer.x - centre.x, pointer.y - centre.y);
    let share = (frame.width / 2.0 / dx.abs()).min(frame.height / 2.0 / dy.abs()).min(1.0);
    Some(Point { x: centre.x + dx * share, y: centre.y + dy * share })
}

fn message(
    editing: Editing,
    target_query: &TargetQuery,
    candidate: Option<&Candidate>,
) -> Option<String> {
    let new = match &*editing.dragged.read() {
        Some(DragItem::Type(item)) => Some(item.short_name.clone()),
        _ => None,
    };
    let Some(Candidate { node, options, .. }) = candidate else {
        return new.map(|name| format!("Add `{name}`"));
    };
    Some(match (options, new) {
        (Err(reason), _) => reason.clone(),
        (Ok(_), Some(name)) => format!("Add `{name}` on `{node}`"),
        (Ok(_), None) if let TargetQuery::NextStep { at } = target_query => {
            let on_failure = StepLink::of(at).is_some_and(|it| it.on_failure);
            format!("Go on to `{node}` on {}", if on_failure { "failure" } else { "success" })
        }
        (Ok(_), None) if matches!(target_query, TargetQuery::Move { .. }) => {
            format!("Move onto `{node}`")
        }
        (Ok(options), None)
            if let [only] = &options[..]
                && let Some(Structure::AddPort(_)) = only.change =>
        {
            format!("Add the port `{}` on `{node}`", only.requirement)
        }
        (Ok(options), None) if options.len() > MOST_NAMED => {
            format!("Connect to `{node}` in one of {} ways", options.len())
        }
        (Ok(options), None) => {
            let names: Vec<_> =
                options.iter().map(|option| format!("`{}`", option.requirement)).collect();
            format!("Connect as {}", names.join(" or "))
        }
    })
}
