//! The links that lead back out of a substituting template.

use leptos::prelude::*;

use super::stage::Stage;

#[component]
pub fn Breadcrumbs() -> impl IntoView {
    let stage = Stage::current();
    move || {
        let mut names = stage.substitution_path.names();
        let here = names.pop()?;
        let links = names.into_iter().enumerate().map(|(depth, name)| {
            view! {
                <li>
                    <button class="link" on:click=move |_| stage.leave_substitute(depth)>{name}</button>
                </li>
            }
        });
        Some(view! {
            <nav class="breadcrumbs" aria-label="Substitution">
                <ol>{links.collect_view()} <li aria-current="location">{here}</li></ol>
            </nav>
        })
    }
}
