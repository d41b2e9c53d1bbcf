//! Rewrites each constraint where it stands, so that an anchor on one is still on its clause.

use toscope_syntax::grammar::{clause, constraints_of_1_3};
use toscope_syntax::keynames::V2Status;
use toscope_yaml::patch::reshape::Form;

use crate::upgrade::pass::{Pass, written};

pub(super) fn run(pass: &Pass) {
    for site in &pass.sites {
        let has_them =
            matches!(pass.keynames(site).history("constraints"), Some((_, V2Status::Reshaped)));
        let items = site.entry("constraints").filter(|_| has_them).and_then(|it| it.value.items());
        for item in items.into_iter().flatten().map(written) {
            let constraints = constraints_of_1_3(pass.file, item);
            let clauses =
                constraints.and_then(|it| clause::of_constraints(&Form::text("$value"), &it));
            match clauses.and_then(|it| clause::joined("and", it)) {
                Some(clause) => pass.replace(item, clause),
                None => pass.note(
                    item.span(),
                    format!("{} has no function that checks this constraint", pass.target.title),
                    "declare one under `functions` and call it with `$value`, or remove the constraint",
                ),
            }
        }
    }
}
