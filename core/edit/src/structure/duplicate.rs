//! Writes node templates once more, under other names.

use toscope_base::diagnostic::excerpt;
use toscope_yaml::patch::{Draft, Path};

use super::lookup::{named, named_target};
use super::{connect, naming};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::{NODES, member};

/// Each pair is a node and the name of its duplicate. Where one of the nodes requires another,
/// its duplicate requires the other's duplicate.
pub(super) fn duplicate(editor: Editor, pairs: &[(&str, &str)]) -> Result<Edit, Refusal> {
    let topology = editor.topology;
    let mut draft = Draft::new(editor.file, editor.root);
    for (at, &(original, name)) in pairs.iter().enumerate() {
        let node = named(topology, original)?;
        naming::check(topology, name)?;
        if pairs[..at].iter().any(|&(_, earlier)| earlier == name) {
            return Err(Refusal::new(format!(
                "two nodes would be called `{}`",
                excerpt(name, 120)
            )));
        }
        let section = editor.nodes_path();
        let path = match draft.get(&section) {
            Some(list) if list.items().is_some() => member(&section, Some(list), name),
            _ => section.key_after(name, &[original]),
        };
        let from = editor.template_path(NODES, original);
        draft.duplicate(&from, &path)?;
        draft.set_apart(&path[..=section.len()].into());

        for relationship in topology.relationships_of(node).iter().filter(|it| editor.is_own(it)) {
            let target = named_target(relationship).filter(|&target| target != node);
            let target = target.map(|target| topology.nodes[target].name().as_str());
            if let Some(&(_, target)) = pairs.iter().find(|(it, _)| Some(*it) == target) {
                let written = editor.own_assignment(&mut draft, relationship)?;
                let in_duplicate = [&path[..], &written.path()[from.len()..]].concat();
                connect::set_target(editor, &mut draft, &Path::from(&in_duplicate[..]), target)?;
            }
        }
    }
    Ok(caution::with_notes(draft, []))
}
