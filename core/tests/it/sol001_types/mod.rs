//! The built-in types of ETSI SOL001: their facts, the choice of a release, and what users see.

mod published;
mod release;
mod standing_in;

use toscope_core::{Analysis, Workspace};
use toscope_syntax::on_demand::{Facts, OnDemandProfile};

const ENTRY: &str = "service.yaml";

fn profile() -> &'static OnDemandProfile {
    toscope_syntax::on_demand_profiles().into_iter().find(|it| it.id == "sol001").unwrap()
}

fn facts() -> Facts {
    Facts::read(profile(), &toscope_syntax::built_in_facts(profile()).unwrap()).unwrap()
}

fn analyze(files: &[(&str, &str)]) -> Analysis {
    let mut workspace = Workspace::new();
    for (path, text) in files {
        workspace.set_file(path, (*text).into());
    }
    workspace.analyze(files[0].0)
}

fn release_of(analysis: &Analysis) -> Option<&'static str> {
    analysis.profiles().next().map(|it| it.release)
}

fn messages(analysis: &Analysis) -> Vec<&str> {
    analysis.diagnostics().iter().map(|it| it.message.as_str()).collect()
}
