//! The names by which a file may reach members, functions and repositories without assigning them.

use rustc_hash::FxHashSet;
use toscope_yaml::{Entry, Node};

/// Under these, any key may be the name of a member.
const SELECTORS: [&str; 5] =
    ["substitution_mappings", "node_filter", "workflows", "triggers", "allocation"];
/// The values of these are names.
const REFERENCES: [&str; 4] = ["capability", "requirement", "target_relationship", "repository"];
/// Nothing in these is a name.
const PROSE: [&str; 3] = ["metadata", "description", "valid_values"];

/// It takes any step of a path for a mention, whatever the path leads to. That errs on the side of
/// listing a problem.
#[derive(Default)]
pub(super) struct Mentions<'a>(FxHashSet<&'a str>);

impl<'a> Mentions<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn add(&mut self, name: &'a str) {
        self.0.insert(name);
        // Without the `$` of a function, and without the prefix of a namespace.
        self.0.extend(name.rsplit([':', '$']).next());
    }

    pub fn add_file(&mut self, root: &'a Node) {
        self.add_within(root, false);
    }

    fn add_within(&mut self, node: &'a Node, has_members_as_keys: bool) {
        for item in node.items().unwrap_or_default() {
            item.text().into_iter().for_each(|step| self.add(step));
            self.add_within(item, has_members_as_keys);
        }
        for Entry { key, value } in node.entries().unwrap_or_default() {
            let key = key.text().unwrap_or_default();
            if has_members_as_keys || key.starts_with('$') {
                self.add(key);
            }
            let is_name = |text: &&str| REFERENCES.contains(&key) || text.starts_with('$');
            value.text().filter(is_name).into_iter().for_each(|name| self.add(name));
            if !PROSE.contains(&key) {
                self.add_within(value, has_members_as_keys || SELECTORS.contains(&key));
            }
        }
    }
}
