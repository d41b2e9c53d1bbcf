//! Public repositories as their makers ship them, each with a short config. The errors that are
//! expected were judged true against the types that the templates import.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect;

use crate::sandbox::Sandbox;

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn grycap_of_the_corpus_has_no_error() {
    let config = r#"
libraries = ["custom_types.yaml"]
[import-map]
"https://raw.githubusercontent.com/grycap/tosca/main" = "."
"#;
    let sandbox = copy_of("grycap", config);
    let run = sandbox.check("grycap").exits(0);
    let mut of_library = run.problems();
    of_library.retain(|it| it.contains("custom_types.yaml"));
    assert_eq!(of_library, ["grycap/custom_types.yaml library-problems"]);
    assert_eq!(sandbox.check("grycap/custom_types.yaml").exits(1).errors().len(), 8);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn indigo_of_the_corpus_has_errors_only_in_its_templates() {
    let config = r#"
libraries = ["custom_types.yaml"]
[import-map]
"https://raw.githubusercontent.com/indigo-dc/tosca-types/master" = "."
"https://raw.githubusercontent.com/indigo-dc/tosca-types/devel" = "."
"https://raw.githubusercontent.com/indigo-dc/tosca-types/add-ek" = "."
"#;
    expect![[r#"
        indigo/examples/cellar_webapp_mem_aws.yaml unknown-input 3
        indigo/examples/hadoop_cluster.yaml duplicate-key 1
        indigo/examples/helm_minio.yaml unknown-property 1
        indigo/examples/node_with_availability_zone.yaml missing-property 1
        indigo/examples/node_with_availability_zone.yaml unknown-property 1
        indigo/examples/slurm_glusterfs.yml unknown-operation 1
        indigo/examples/slurm_glusterfs.yml wrong-value-type 1
        indigo/examples/spark_mesos_cluster.yaml wrong-value-type 4
        indigo/examples/tensorflow_on_mesos_gpu.yaml wrong-target-type 1
        indigo/examples/vm_docker_deepass.yml unknown-property 2
    "#]]
    .assert_eq(&errors("indigo", config));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn micado_of_the_corpus_has_errors_only_in_its_templates() {
    let config = r#"
libraries = ["micado_types.yaml", "custom_types/**", "tags/**"]
exclude = ["node_example/**"]
[import-map]
"https://raw.githubusercontent.com/micado-scale/tosca/main" = "."
"https://raw.githubusercontent.com/micado-scale/tosca/develop" = "."
"https://raw.githubusercontent.com/micado-scale/tosca" = "tags"
"#;
    expect![[r#"
        micado/ADT/edge-fog/face-dection/fd_dummy_client.yaml later-keyname 4
        micado/ADT/edge-fog/face-dection/fd_dummy_client.yaml missing-property 6
        micado/ADT/edge-fog/face-dection/fd_dummy_client.yaml too-many-relationships 1
        micado/ADT/edge-fog/face-dection/fd_dummy_client.yaml unknown-keyname 1
        micado/ADT/edge-fog/face-dection/fd_dummy_client.yaml wrong-target-type 4
        micado/ADT/edge-fog/face-dection/fd_dummy_client.yaml wrong-value-type 2
        micado/ADT/edge-fog/face-dection/fd_ec2.yaml later-keyname 4
        micado/ADT/edge-fog/face-dection/fd_ec2.yaml missing-property 7
        micado/ADT/edge-fog/face-dection/fd_ec2.yaml too-many-relationships 2
        micado/ADT/edge-fog/face-dection/fd_ec2.yaml unknown-keyname 1
        micado/ADT/edge-fog/face-dection/fd_ec2.yaml wrong-target-type 4
        micado/ADT/edge-fog/face-dection/fd_ec2.yaml wrong-value-type 2
        micado/ADT/saker.yaml wrong-value-type 1
        micado/ADT/tests-demos/cqueue.yaml missing-property 2
        micado/ADT/tests-demos/cqueue.yaml too-many-relationships 2
        micado/ADT/tests-demos/jqueuer.yaml missing-property 3
        micado/ADT/tests-demos/jqueuer.yaml too-many-relationships 1
        micado/ADT/tests-demos/wordpress.yaml unknown-type 2
    "#]]
    .assert_eq(&errors("micado", config));
}

/// A line for each file and code, with its count.
fn errors(name: &str, config: &str) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for error in copy_of(name, config).check(name).exits(1).errors() {
        *counts.entry(error).or_default() += 1;
    }
    counts.iter().map(|(error, count)| format!("{error} {count}\n")).collect()
}

fn copy_of(name: &str, config: &str) -> Sandbox {
    let shared =
        PathBuf::from(std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set"));
    let sandbox = Sandbox::new();
    copy(&shared.join("field").join(name), &sandbox, name);
    sandbox.write(&format!("{name}/toscope.toml"), config);
    sandbox
}

fn copy(from: &Path, sandbox: &Sandbox, to: &str) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            copy(&entry.path(), sandbox, &to);
        } else {
            sandbox.write(&to, fs::read(entry.path()).unwrap());
        }
    }
}
