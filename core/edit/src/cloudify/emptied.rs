//! Removes the groups and the policies that a removal would leave empty, which Cloudify refuses.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::list_names;
use toscope_yaml::patch::{Draft, Path, Removal};
use toscope_yaml::{Name, Node};

use crate::editor::Editor;
use crate::refusal::Refusal;

/// `removed` are the names of nodes or groups, which the caller takes out of all lists afterwards.
/// Gives the note on what goes with them.
pub fn remove_emptied(
    editor: Editor,
    draft: &mut Draft,
    removed: &[&str],
) -> Result<Option<String>, Refusal> {
    if !editor.topology.dialect.blueprint {
        return Ok(None);
    }
    let groups = emptied_groups(editor, removed);
    let gone: FxHashSet<_> = groups.iter().chain(removed).copied().collect();
    let policies = editor.topology.template.policies.iter().filter(|it| {
        is_own(editor, &it.name)
            && !it.targets.is_empty()
            && it.targets.iter().all(|target| gone.contains(target.as_str()))
    });
    let policies: Vec<_> = policies.map(|it| it.name.as_str()).collect();
    let emptied: FxHashSet<_> = groups.iter().copied().collect();
    for (section, names, list) in
        [("groups", &groups, "members"), ("policies", &policies, "targets")]
    {
        let section = Path::default().key(section);
        for name in names {
            draft.remove_whole(&Removal::new(section.key(name), &Path::default()))?;
        }
        draft.remove_all(&|root| mentions(root, &section, list, &emptied))?;
    }
    let names = list_names(groups.iter().chain(&policies).copied(), "and");
    Ok((!names.is_empty()).then(|| format!("this also removes {names}, which would be left empty")))
}

fn emptied_groups<'a>(editor: Editor<'a>, removed: &[&str]) -> Vec<&'a str> {
    let groups = &editor.topology.template.groups;
    let mut left: Vec<_> = groups.iter().map(|it| it.members.len()).collect();
    let mut groups_of = FxHashMap::<&str, Vec<usize>>::default();
    for (index, group) in groups.iter().enumerate() {
        if is_own(editor, &group.name) && !removed.contains(&group.name.as_str()) {
            group.members.iter().for_each(|it| groups_of.entry(it).or_default().push(index));
        }
    }
    let (mut pending, mut emptied) = (removed.to_vec(), Vec::new());
    while let Some(name) = pending.pop() {
        for index in groups_of.remove(name).unwrap_or_default() {
            left[index] -= 1;
            if left[index] == 0 {
                pending.push(&groups[index].name);
                emptied.push(groups[index].name.as_str());
            }
        }
    }
    emptied
}

fn is_own(editor: Editor, name: &Name) -> bool {
    name.span().file == editor.file.id()
}

/// Of `names`, in the `list` of each entry of `section`.
fn mentions(root: &Node, section: &Path, list: &str, names: &FxHashSet<&str>) -> Vec<Removal> {
    let mut found = Vec::new();
    for entry in section.find(root).and_then(Node::entries).unwrap_or_default() {
        let path = section.key(entry.key.text().unwrap_or_default()).key(list);
        let items = entry.value.get(list).and_then(Node::items).unwrap_or_default();
        let is_named = |at: &usize| items[*at].text().is_some_and(|it| names.contains(it));
        found.extend(
            (0..items.len()).filter(is_named).map(|at| Removal::new(path.index(at), &path)),
        );
    }
    found
}
