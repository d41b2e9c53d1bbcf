//! Makes a list of what should be one, and a map of what should be one. The drafts took either.

use toscope_syntax::dialect::Tolerance;
use toscope_syntax::keynames::{Container, DefinitionKind as Kind, Item, NameKind, Shape};
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Entry, Node};

use crate::upgrade::pass::{Pass, key_of, written, written_entries};

pub(super) fn run(pass: &Pass) {
    // The mappings of a substitution have a step of their own.
    for site in pass.sites.iter().filter(|it| it.kind != Kind::Substitution) {
        let keynames = pass.keynames(site);
        for entry in site.entries().iter().filter(|it| keynames.history(key_of(it)).is_some()) {
            let is_free_form = site.kind == Kind::Trigger && !pass.dialect.has_trigger_grammar();
            if !entry.value.is_null() && !is_free_form {
                section(pass, &entry.value, keynames.shape(key_of(entry), site.in_type));
            }
        }
    }
}

fn section(pass: &Pass, value: &Node, Shape { container, item }: Shape) {
    match (container, value.items(), value.entries()) {
        (Container::Map(names), Some(items), _) => {
            let pairs: Option<Vec<_>> =
                items.iter().map(|it| pairs_of(pass, it, names, item)).collect();
            pairs.into_iter().for_each(|it| pass.replace(value, Form::Map(it.concat())));
        }
        (Container::NamedList(_), None, Some(_)) => pass.replace(value, listed(value)),
        (Container::NamedList(_), Some(items), _)
            if item != Item::Definition(Kind::RequirementDefinition) =>
        {
            for node in items.iter().filter(|it| it.entries().is_some_and(|it| it.len() > 1)) {
                folded(pass, node, item)
                    .into_iter()
                    .for_each(|it| pass.replace(node, Form::Map(vec![it])));
            }
        }
        (Container::List, None, Some(_)) => pass.wrap(value, Form::List(vec![Form::kept(value)])),
        (Container::List, None, None) => pass.wrap(value, Form::Row(vec![Form::kept(value)])),
        _ => {}
    }
}

/// A list with an item for each entry of `map`.
pub(super) fn listed(map: &Node) -> Form {
    let entries = map.entries().unwrap_or_default().iter();
    Form::List(entries.map(|it| Form::Map(Pair::kept([it]))).collect())
}

/// What an item of a list adds to the map that the list becomes.
fn pairs_of(pass: &Pass, node: &Node, names: NameKind, item: Item) -> Option<Vec<Pair>> {
    match node.entries() {
        Some(entries @ [_]) => Some(Pair::kept(entries)),
        Some(_) => Some(vec![folded(pass, node, item)?]),
        None if names == NameKind::Interface && node.is_string() => {
            Some(vec![Pair::New(Form::kept(node), Form::Map(Vec::new()))])
        }
        None => None,
    }
}

/// The name of a list item, with the keynames that stand beside it put under it.
fn folded(pass: &Pass, node: &Node, item: Item) -> Option<Pair> {
    let (Entry { key, value }, siblings) = written_entries(node).split_first()?;
    let Item::Definition(kind) = item else { return None };
    let mut body = match kind {
        _ if !pass.dialect.tolerates(Tolerance::LooseCollections) => return None,
        _ if value.scalar().is_none() => Pair::kept(written(value).entries()?),
        _ if value.is_null() => Vec::new(),
        Kind::RequirementAssignment => vec![Pair::new("node", Form::kept(value))],
        Kind::Artifact => vec![Pair::new("file", Form::kept(value))],
        Kind::CapabilityDefinition => vec![Pair::new("type", Form::kept(value))],
        _ => return None,
    };
    body.extend(Pair::kept(siblings));
    Some(Pair::New(Form::kept(key), Form::Map(body)))
}
