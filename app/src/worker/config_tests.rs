//! Drives the worker with a project that has a `toscope.toml`.

use toscope_base::diagnostic::Rule;

use super::tests::report_on;
use super::*;
use crate::protocol::{Report, TextFile};

const OFF: &str = "[rules]\r\nunknown-keyname = 'off'\r\n";

fn config(text: &str) -> TextFile {
    TextFile { name: "toscope.toml".into(), text: text.into() }
}

fn template() -> TextFile {
    let text = "tosca_definitions_version: tosca_simple_yaml_1_3\nowner: me\n";
    TextFile { name: "main.yaml".into(), text: text.into() }
}

fn report(worker: &mut Worker, update: ProjectUpdate) -> Report {
    let target = AnalysisTarget { tab: Some("toscope.toml".into()), ..AnalysisTarget::default() };
    report_on(worker, update, target, InputOverrides::default())
}

fn rules(report: &Report) -> Vec<Rule> {
    report.problems.iter().map(|it| it.rule).collect()
}

#[test]
fn the_config_is_read_again_as_it_is_edited_and_goes_with_its_file() {
    let mut worker = Worker::default();
    assert_eq!(
        rules(&report(&mut worker, ProjectUpdate::whole(vec![template(), config(OFF)]))),
        []
    );

    let texts = vec![config(&OFF.replace("keyname", "keynam"))];
    let edited = report(&mut worker, ProjectUpdate { texts, ..ProjectUpdate::default() });
    assert_eq!(rules(&edited), [Rule::UnknownKeyname, Rule::InvalidConfig]);
    let mistake = &edited.problems[1];
    assert_eq!((mistake.path.as_deref(), mistake.range.from), (Some("toscope.toml"), 8));
    assert_eq!(mistake.fixes[0].changes[0].path, "toscope.toml");

    let removal = ProjectUpdate { is_whole: false, ..ProjectUpdate::whole(vec![template()]) };
    assert_eq!(rules(&report(&mut worker, removal)), [Rule::UnknownKeyname]);
}

#[test]
fn the_config_of_a_packed_archive_is_not_read() {
    let mut update = ProjectUpdate::whole(vec![template(), config(OFF)]);
    update.listing.as_mut().unwrap().is_packed = true;
    let found = rules(&report(&mut Worker::default(), update));
    assert_eq!(found, [Rule::InvalidConfig, Rule::UnknownKeyname]);
}
