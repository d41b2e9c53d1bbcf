//! Runs each search for a better fix over the problems of an analysis.

use toscope_base::diagnostic::Diagnostic;
use toscope_model::topology::Topology;
use toscope_model::types::Types;

use super::{missing_section, missing_separator, safety, yaml_typos};

/// Where a problem has another cause than its spelling, this replaces "did you mean".
pub(crate) fn improve_fixes(
    types: &Types,
    topology: &Topology,
    recheck: yaml_typos::Recheck,
    problems: &mut [Diagnostic],
) {
    missing_section::move_into_sections(types, topology, problems);
    for problem in &mut *problems {
        if let Some(unit) = types.graph().unit(problem.span.file).filter(|unit| unit.checked) {
            missing_separator::separate_key(unit, problem);
        }
    }
    let (entry, units) = (types.graph().entry(), &types.graph().units);
    if entry.checked {
        yaml_typos::fix_yaml_typos(&entry.source, units.bytes(), recheck, problems);
    }
    safety::revoke_unsafe(types.graph(), problems);
}
