//! 2.0 has no `range`. A list of two integers has the same values, but for `UNBOUNDED`.

use toscope_base::TypeKind;
use toscope_model::types::Primitive;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Name, Node};

use crate::upgrade::model::{Context, Model};
use crate::upgrade::pass::{Pass, key_of, written_entries};

pub(super) fn run(pass: &Pass, model: &Model, is_unbounded: bool) {
    let is_range = |node: &Node| {
        Name::of(node).and_then(|it| model.types.lookup(TypeKind::Data, &it))
            == Some(Primitive::Range.id())
    };
    for site in &pass.sites {
        let keyname = match site.kind {
            Kind::Property | Kind::Attribute | Kind::Parameter | Kind::Schema => "type",
            Kind::Type(TypeKind::Data) => "derived_from",
            _ => continue,
        };
        let constraints = site.entry("constraints").map(|it| it.value.items());
        if !is_range(site.node.get(keyname).unwrap_or(site.node))
            || matches!(constraints, Some(None))
        {
            continue;
        }
        // Of a range, `in_range` asks that both bounds lie within.
        let constraints = constraints.flatten().unwrap_or_default().iter();
        let (of_bounds, others): (Vec<_>, Vec<_>) =
            constraints.partition(|it| it.get("in_range").is_some());
        let mut bounds = vec![Pair::new("type", Form::text("integer"))];
        if !of_bounds.is_empty() {
            bounds.push(Pair::new(
                "constraints",
                Form::List(of_bounds.into_iter().map(Form::kept).collect()),
            ));
        }
        let mut own = vec![Form::entry("length", Form::Plain("2".into()))];
        own.extend(others.into_iter().map(Form::kept));
        let mut pairs = vec![Pair::new(keyname, Form::text("list"))];
        let rest = written_entries(site.node)
            .iter()
            .filter(|it| ![keyname, "constraints", "entry_schema"].contains(&key_of(it)));
        pairs.extend(Pair::kept(rest));
        pairs.extend(
            (bounds.len() > 1 || !is_unbounded)
                .then(|| Pair::new("entry_schema", Form::Map(bounds))),
        );
        pairs.push(Pair::new("constraints", Form::List(own)));
        match site.node.entries() {
            Some(_) => pass.replace(site.node, Form::Map(pairs)),
            None => pass.wrap(site.node, Form::Map(pairs)),
        }
    }
}

/// Whether a value may be a range without an upper bound. No range then says that it has integers.
pub(super) fn is_any_unbounded(context: &Context) -> bool {
    context.models().any(|it| it.unit.document.root.as_ref().is_some_and(has_unbounded))
}

fn has_unbounded(node: &Node) -> bool {
    let values = node
        .entries()
        .into_iter()
        .flatten()
        .filter(|it| !["occurrences", "in_range"].contains(&key_of(it)));
    matches!(node.items(), Some([_, high]) if high.text() == Some("UNBOUNDED"))
        || node.items().into_iter().flatten().chain(values.map(|it| &it.value)).any(has_unbounded)
}
