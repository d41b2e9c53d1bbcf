//! Adds to the imports of a file.

use toscope_yaml::patch::reshape::{Form, Pair};

use super::pass::{Pass, key_of, written_entries};

/// What comes before `imports` in most files.
const HEAD: [&str; 9] = [
    "tosca_definitions_version",
    "tosca_default_namespace",
    "namespace",
    "description",
    "metadata",
    "template_name",
    "template_author",
    "template_version",
    "repositories",
];

/// They come before those that it has.
pub(super) fn add_imports(pass: &Pass, mut imports: Vec<Form>) {
    if imports.is_empty() {
        return;
    }
    match pass.root.get("imports") {
        Some(list) if list.items().is_some() || list.is_null() => {
            imports.extend(list.items().into_iter().flatten().map(Form::kept));
            pass.replace(list, Form::List(imports));
        }
        Some(_) => {}
        None => {
            let head =
                written_entries(pass.root).iter().take_while(|it| HEAD.contains(&key_of(it)));
            pass.insert(pass.root, head.last(), Pair::new("imports", Form::List(imports)));
        }
    }
}
