//! `toscope edit`.

use crate::sandbox::{SHOP, Sandbox};

#[test]
fn it_prints_the_file_with_just_that_change() {
    let cases = [
        ("set postgres port 5433", "5432 #", "5433 #"),
        ("set vm num_cpus 8 --capability host", "num_cpus: 2", "num_cpus: 8"),
        ("set vm num_cpus --capability host 8", "num_cpus: 2", "num_cpus: 8"),
        ("set vm host.num_cpus 8", "num_cpus: 2", "num_cpus: 8"),
        ("set vm location /var --requirement local_storage --target logs", "/logs", "/var"),
        ("set vm location -Xmx1g --requirement local_storage --target logs", "/logs", "-Xmx1g"),
        ("set data name -- --in-place", "name: data", "name: --in-place"),
        ("unset logs size", ", size: 1 GB", ""),
    ];
    let sandbox = Sandbox::new();
    for (change, old, new) in cases {
        let run = sandbox.run(&format!("edit shop.yaml {change}")).exits(0);
        assert_eq!((run.stdout, run.stderr), (SHOP.replace(old, new), String::new()), "{change}");
    }
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
}

#[test]
fn a_bom_and_crlf_survive() {
    let text = format!("\u{feff}# 🙂\n{SHOP}").replace('\n', "\r\n");
    let run = Sandbox::new().pipe(&text, "edit - set postgres port -1").exits(0);
    assert_eq!(run.stdout, text.replace("5432", "-1"));
}

#[test]
fn a_wrong_value_is_written_and_reported_without_the_other_problems() {
    let run = Sandbox::new().run("edit typo.yaml set vm num_cpus many --capability host").exits(0);
    assert!(run.stdout.contains("num_cpus: many"));
    assert_eq!(run.stderr.matches("error[").count(), 1, "{run:?}");
    assert!(run.stderr.contains("typo.yaml:9:23"), "{run:?}");
}

#[test]
fn a_path_leads_into_a_value_and_the_problems_there_are_reported() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("edit shop.yaml set vm endpoint.ports.web.target many").exits(0);
    assert!(run.stdout.contains("target: many"), "{run:?}");
    assert!(run.stderr.contains("error[") && run.stderr.contains("many"), "{run:?}");

    let run = sandbox.pipe(&run.stdout, "edit - unset vm endpoint.ports").exits(0);
    assert_eq!(run.stdout, SHOP);
    let run = sandbox.run("edit shop.yaml set vm endpoint.ports.web.targte 80").exits(1);
    assert!(run.stderr.contains("did you mean `target`?"), "{run:?}");
}

#[test]
fn of_two_like_relationships_only_the_edited_one_is_reported() {
    let change = "edit - set vm location [] --requirement local_storage --target logs";
    let run = Sandbox::new().pipe(SHOP.replace("/data", "[]"), change).exits(0);
    assert_eq!(run.stderr.matches("error[").count(), 1, "{run:?}");
    assert!(run.stderr.contains("<stdin>:22:27"), "{run:?}");
}

#[test]
fn editing_a_shared_value_warns() {
    let text = SHOP.replace("10 GB", "&size 10GB").replace("1 GB", "*size");
    let run = Sandbox::new().pipe(&text, "edit - set data size 20GB").exits(0);
    assert_eq!(run.stdout, text.replace("10GB", "20GB"));
    assert!(run.stderr.starts_with("warning: "), "{run:?}");
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("edit shop.yaml --in-place set postgre port 1").exits(1);
    assert!(run.stdout.is_empty() && run.stderr.contains("`postgres`"), "{run:?}");
    sandbox.run("edit shop.yaml --in-place set vm location / --requirement local_storage").exits(1);
    assert_eq!(sandbox.read("shop.yaml"), SHOP);

    let run = sandbox.pipe(format!("{SHOP}  a: [\n"), "edit - set postgres port 1").exits(1);
    assert!(run.stdout.is_empty() && run.stderr.contains("yaml-syntax"), "{run:?}");
}

#[test]
fn a_file_keeps_its_encoding() {
    let sandbox = Sandbox::new();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let before = format!("{SHOP}# café\n");
    for encode in encodings {
        let after = encode(&before.replace("name: data", "name: données"));
        sandbox.write("old.yaml", encode(&before));
        let printed = sandbox.command("edit old.yaml set data name données").output().unwrap();
        assert_eq!(printed.stdout, after);
        sandbox.run("edit old.yaml --in-place set data name données").exits(0);
        assert_eq!(sandbox.bytes("old.yaml"), after);
    }
}

#[test]
fn what_cannot_be_written_in_the_encoding_is_refused() {
    let sandbox = Sandbox::new();
    for (mark, reason) in [("", "Windows-1252, has no `数`"), ("\u{feff}", "is not valid UTF-8")] {
        let before = [mark.as_bytes(), SHOP.as_bytes(), b"# caf\xe9\n"].concat();
        sandbox.write("old.yaml", &before);
        let run = sandbox.run("edit old.yaml --in-place set data name 数据").exits(1);
        assert!(run.stderr.contains(reason), "{run:?}");
        assert_eq!(sandbox.bytes("old.yaml"), before);
    }
}

#[test]
fn in_place_may_stand_before_or_after_the_change() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("edit shop.yaml --in-place set postgres port 1").exits(0).stdout, "");
    sandbox.run("edit shop.yaml set data name disk --in-place").exits(0);
    assert_eq!(
        sandbox.read("shop.yaml"),
        SHOP.replace("5432", "1").replace("name: data", "name: disk")
    );
}

#[cfg(unix)]
#[test]
fn in_place_swaps_the_file_behind_a_link_and_keeps_its_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let (file, link) = (sandbox.path("shop.yaml"), sandbox.path("link.yaml"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("shop.yaml", &link).unwrap();
    let earlier_reader = fs::File::open(&file).unwrap();
    sandbox.run("edit link.yaml --in-place set postgres port 1").exits(0);

    assert_eq!(sandbox.read("shop.yaml"), SHOP.replace("5432", "1"));
    assert_eq!(std::io::read_to_string(earlier_reader).unwrap(), SHOP);
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 3);
}

#[test]
fn adding_connecting_and_removing_gives_back_the_file() {
    let sandbox = Sandbox::new();
    let change = |words: &str| sandbox.run(&format!("edit shop.yaml --in-place {words}")).exits(0);
    change("add orders Database --host postgres --set name=orders");
    change("add disk BlockStorage --set name=disk --set size=1GB");
    change("connect vm local_storage disk --set location=/srv");
    change("duplicate orders");
    change("connect orders_2 dependency orders");
    change("rename orders first");
    let graph = sandbox.run("graph shop.yaml").exits(0).stdout;
    let graph: serde_json::Value = serde_json::from_str(&graph).unwrap();
    let edges = graph["edges"].as_array().unwrap().iter();
    let edges: Vec<_> = edges.map(|it| format!("{} {}", it["source"], it["target"])).collect();
    for edge in [r#""first" "postgres""#, r#""vm" "disk""#, r#""orders_2" "first""#] {
        assert!(edges.iter().any(|it| it == edge), "{edges:?}");
    }
    change("disconnect vm local_storage disk");
    change("remove first orders_2 disk");
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
}

#[test]
fn a_node_moves_only_to_a_legal_host() {
    let sandbox = Sandbox::new();
    sandbox.run("edit shop.yaml --in-place add spare Compute").exits(0);
    let before = sandbox.read("shop.yaml");
    for refused in ["move postgres data", "connect postgres host spare", "add vm Compute"] {
        let run = sandbox.run(&format!("edit shop.yaml --in-place {refused}")).exits(1);
        assert!(run.stdout.is_empty() && run.stderr.starts_with("error: "), "{run:?}");
    }
    let run = sandbox.run("edit shop.yaml move postgres spare").exits(0);
    assert_eq!(run.stdout, before.replace("host: vm", "host: spare"));
}

#[test]
fn what_an_edit_leaves_to_do_is_said() {
    let run = Sandbox::new().pipe("", "edit - add orders Database").exits(0);
    assert!(run.stdout.starts_with("tosca_definitions_version: "), "{run:?}");
    assert!(run.stderr.contains("error[missing-property]"), "{run:?}");

    let text = SHOP.replace("1 GB", "{ get_property: [data, size] }");
    let run = Sandbox::new().pipe(text, "edit - remove data").exits(0);
    assert!(run.stderr.contains("a function names `data`"), "{run:?}");
}

#[test]
fn a_read_only_file_is_printed_but_not_replaced() {
    let sandbox = Sandbox::new();
    let mut permissions = sandbox.path("shop.yaml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("shop.yaml"), permissions).unwrap();
    let printed = sandbox.run("edit shop.yaml set postgres port 1").exits(0).stdout;
    assert_eq!(printed, SHOP.replace("5432", "1"));
    let refused = sandbox.run("edit shop.yaml --in-place set postgres port 1").exits(2);
    assert_eq!(refused.stderr, "error: cannot replace `shop.yaml`: it is read-only\n");
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
}

#[test]
fn rename_takes_an_aspect_a_level_or_a_delta() {
    let text = |[aspect, level, delta]: [&str; 3]| {
        format!(
            "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  policies:
    - a:
        type: tosca.policies.nfv.ScalingAspects
        properties: {{ aspects: {{ {aspect}: {{ step_deltas: [{delta}] }} }} }}
    - b:
        type: tosca.policies.nfv.InstantiationLevels
        properties: {{ levels: {{ {level}: {{ scale_info: {{ {aspect}: {{ scale_level: 0 }} }} }} }} }}
    - c:
        type: tosca.policies.nfv.VduScalingAspectDeltas
        properties: {{ aspect: {aspect}, deltas: {{ {delta}: {{ number_of_instances: 1 }} }} }}
"
        )
    };
    let rename = |old: &str| {
        Sandbox::new().pipe(text(["load", "one", "one"]), &format!("edit - rename {old} new"))
    };
    assert_eq!(rename("load").exits(0).stdout, text(["new", "one", "one"]));
    assert_eq!(rename("level:one").exits(0).stdout, text(["load", "new", "one"]));
    assert_eq!(rename("delta:load:one").exits(0).stdout, text(["load", "one", "new"]));
    let refusal = rename("one").exits(1).stderr;
    assert!(refusal.contains("write `level:one` or `delta:load:one`"), "{refusal}");
}

#[test]
fn a_port_joins_a_machine_and_a_network() {
    let text = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm:
      type: Compute
    lan:
      type: Network
";
    let port = "    eth0:
      type: Port
      properties:
        is_default: true
      requirements:
        - binding: vm
        - link: lan
";
    let sandbox = Sandbox::new();
    let run = sandbox.pipe(text, "edit - add-port vm lan eth0 --set is_default=true").exits(0);
    assert_eq!((run.stdout, run.stderr), (format!("{text}{port}"), String::new()));
    let run = sandbox.pipe(text, "edit - add-port lan vm").exits(1);
    assert!(run.stderr.contains("`vm` is not a virtual link or a network"), "{run:?}");
}

#[test]
fn a_workflow_is_generated_and_then_changed() {
    let sandbox = Sandbox::new();
    let edit = |change: &str| sandbox.run(&format!("edit shop.yaml --in-place workflow {change}"));
    edit("generate deploy").exits(0);
    assert!(sandbox.read("shop.yaml").contains("        deploy_vm:\n          target: vm\n"));
    edit("add-step deploy alarm vm Standard.stop set_state=error").exits(0);
    edit("link deploy deploy_vm alarm --on-failure").exits(0);
    assert!(sandbox.read("shop.yaml").contains("on_failure: [alarm]"));
    assert!(edit("link deploy alarm deploy_vm").exits(1).stderr.contains("a cycle"));
    sandbox.run("validate shop.yaml --deny-warnings").exits(0);
    edit("unlink deploy deploy_vm alarm --on-failure").exits(0);
    edit("remove deploy alarm").exits(0);
    assert!(!sandbox.read("shop.yaml").contains("alarm"));
    edit("remove deploy").exits(0);
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
}

#[test]
fn imports_repositories_and_mappings_are_added_and_removed() {
    let sandbox = Sandbox::new();
    let edit = |change: &str| sandbox.run(&format!("edit shop.yaml --in-place {change}")).exits(0);
    edit("repository add hub https://hub.example/");
    edit("import add types.yaml --prefix lib --repository hub");
    assert!(sandbox.read("shop.yaml").contains("repository: hub\n    namespace_prefix: lib\n"));
    edit("import remove types.yaml --prefix lib");
    edit("repository remove hub");
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
    edit("mapping type Compute");
    edit("mapping set capability host vm host");
    assert!(sandbox.read("shop.yaml").ends_with("    capabilities:\n      host: [vm, host]\n"));
    edit("mapping unset capability host");
    assert!(sandbox.read("shop.yaml").ends_with("    node_type: Compute\n"));
}
