//! What an evaluation has met on the way to its result.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use toscope_base::diagnostic::Diagnostic;
use toscope_yaml::Name;

#[derive(Clone, Default)]
pub struct Trace {
    /// The inputs that it asked for, however indirectly.
    pub inputs: IndexSet<Name, FxBuildHasher>,
    /// It has met a call that only a deployment can answer.
    pub awaits_deployment: bool,
    /// It has read something whose name is that of a secret.
    pub reads_secret: bool,
    /// The first call in the value's own text that cannot succeed with the arguments that it has.
    pub failure: Option<Diagnostic>,
    /// The first optional property that such a call reads, and that has no value.
    pub unset: Option<Name>,
}

impl Trace {
    /// Takes over what a value that this one uses has met. Its mistakes are its own.
    pub(super) fn absorb(&mut self, used: &Trace) {
        self.inputs.extend(used.inputs.iter().cloned());
        self.awaits_deployment |= used.awaits_deployment;
        self.reads_secret |= used.reads_secret;
    }
}
