//! Notices that the name of an input is being changed by typing.

use toscope_ide::Field;

use super::{EditLog, Versioned};

/// The inputs as they were last seen.
#[derive(Default)]
pub struct InputRenameDetector(Versioned<Vec<Field>>);

impl InputRenameDetector {
    /// Takes the inputs of the next readable text. Gives the old and the new name, if nothing but
    /// typing has happened and one name is all that differs.
    pub fn update(
        &mut self,
        inputs: Versioned<Vec<Field>>,
        log: &EditLog,
    ) -> Option<(String, String)> {
        let is_typed = log.has_only_typing(self.0.revision);
        let was_there = |new: &Field| self.0.value.iter().any(|old| old.name == new.name);
        // For a moment, the name may be empty or that of another input.
        let lacks_one = inputs.value.len() + 1 == self.0.value.len();
        if is_typed && lacks_one && inputs.value.iter().all(was_there) {
            return None;
        }
        let (earlier, now) = (std::mem::replace(&mut self.0, inputs).value, &self.0.value);
        let mut changed = earlier.iter().zip(now).filter(|(old, new)| old.name != new.name);
        let (old, new) = changed.next()?;
        let is_same = (&old.type_name, &old.default, &old.description)
            == (&new.type_name, &new.default, &new.description);
        (is_typed && is_same && changed.next().is_none() && earlier.len() == now.len())
            .then(|| (old.name.clone(), new.name.clone()))
    }
}
