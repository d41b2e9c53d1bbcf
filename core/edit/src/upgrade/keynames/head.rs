//! The version line, and the imports of normative types.

use toscope_syntax::dialect::SIMPLE_2_0_NAMES;
use toscope_syntax::named_profile;
use toscope_yaml::Node;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::import_list::add_imports;
use crate::upgrade::pass::{Pass, key_of, written_entries};
use crate::upgrade::profile::PROFILE_PREFIX;

const VERSION: &str = "tosca_definitions_version";

/// It has to be the first key.
pub(super) fn version(pass: &Pass) {
    let entries = written_entries(pass.root);
    match pass.root.entry(VERSION) {
        Some(own) if own.value.is_null() => {
            pass.replace(&own.value, Form::text(pass.target.name()))
        }
        Some(own) if entries.first().is_some_and(|it| key_of(it) == VERSION) => {
            pass.respell(&own.value, pass.target.name())
        }
        own => {
            let first = own.map_or_else(
                || Pair::new(VERSION, Form::text(pass.target.name())),
                |it| Pair::Kept(it.clone()),
            );
            let others = Pair::kept(entries.iter().filter(|it| key_of(it) != VERSION));
            pass.replace(pass.root, Form::Map([vec![first], others].concat()));
        }
    }
}

/// The Simple Profile takes the place of each import of built-in types.
pub(super) fn imports(pass: &Pass, profile: Option<bool>) {
    let list = pass.root.get("imports");
    let items = list.and_then(Node::items).unwrap_or_default();
    let is_gone = |it: &Node| {
        let file = it.get("file").or(it.get("url")).unwrap_or(it);
        it.is_null() || file.text().and_then(named_profile).is_some()
    };
    let has_profile = items.iter().any(|it| it.get("profile").is_some());
    if let Some(has_prefix) = profile.filter(|_| !has_profile) {
        let mut import = vec![Pair::new("profile", Form::text(SIMPLE_2_0_NAMES[0]))];
        import.extend(has_prefix.then(|| Pair::new("namespace", Form::text(PROFILE_PREFIX))));
        // Where the version is yet to come first, so is the place of the imports.
        if written_entries(pass.root).first().is_some_and(|it| key_of(it) == VERSION) {
            add_imports(pass, vec![Form::Map(import)]);
        }
    } else if let Some(list) = list.filter(|_| items.iter().any(is_gone)) {
        match items.iter().filter(|it| !is_gone(it)).map(Form::kept).collect::<Vec<_>>() {
            left if left.is_empty() => pass.remove_key(pass.root, "imports"),
            left => pass.replace(list, Form::List(left)),
        }
    }
}
