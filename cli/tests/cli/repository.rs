//! `toscope validate` on a folder of many templates.

use expect_test::expect;
use serde_json::json;

use crate::archives::{META, zipped};
use crate::sandbox::{SHOP, Sandbox, faulty_types, service, types};

fn typo() -> String {
    SHOP.replace("port: 5432", "prot: 5432")
}

/// The files that have problems.
fn faulty(sandbox: &Sandbox, args: &str) -> Vec<String> {
    let problems = sandbox.check(args).problems();
    problems.iter().map(|it| it.split(' ').next().unwrap().into()).collect()
}

#[test]
fn the_working_folder_is_the_default() {
    let sandbox = Sandbox::new();
    sandbox.write("a/b/deep.YML", typo());
    sandbox.write("a/types.tosca", faulty_types());
    assert_eq!(faulty(&sandbox, ""), ["a/b/deep.YML", "a/types.tosca", "typo.yaml"]);
    assert_eq!(faulty(&sandbox, "./a/b"), ["./a/b/deep.YML"]);
    assert!(sandbox.run("validate").exits(1).stdout.ends_with("3 errors in 4 files\n"));
}

#[test]
fn other_yaml_is_passed_over_unless_it_is_named() {
    let sandbox = Sandbox::new();
    let embedded = "kind: ConfigMap\n{{- if .Values.on }}\ndata:\n  t: |\n    tosca_definitions_version: x\n{{- end }}\n";
    for (name, text) in [
        ("ci.yml", "on: push\njobs: { a: { steps: [{ run: toscope validate }] } }\n"),
        ("chart.yaml", embedded),
        ("play.yml", "- hosts: all\n  vars: { tosca_file: a }\n"),
        ("vars.yml", "service_template: generic\n"),
        ("about.yml", "description: Some TOSCA\n"),
        ("framework.yaml", "imports:\n  - { resource: a.yaml }\n"),
        ("empty.yaml", ""),
        ("shop.yaml", SHOP),
    ] {
        sandbox.write(&format!("r/{name}"), text);
    }
    assert_eq!(sandbox.run("validate r").exits(0).stdout, "No problems in 1 file\n");
    assert_eq!(sandbox.check("r/ci.yml").exits(1).problems(), ["r/ci.yml not-tosca"]);
}

#[test]
fn broken_tosca_is_not_passed_over() {
    let sandbox = Sandbox::new();
    let utf16 = SHOP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let without_version = SHOP.split_once('\n').unwrap().1;
    let texts = [
        format!("{SHOP}\t: [\n"),
        format!("\u{feff}# Ours\n{}", types().replacen(':', "", 1)),
        types().replace("tosca_definitions", "tosca_definition"),
        types().replace("tosca_simple", "tosca_simpel"),
        without_version.into(),
        format!("{without_version}\t: [\n"),
        format!("{SHOP}#{}\n", "x".repeat(20_000_000)),
    ];
    sandbox.write("r/shop.yaml", SHOP);
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        sandbox.write("r/broken.yaml", bytes);
        assert!(sandbox.check("r").exits(1).errors()[0].starts_with("r/broken.yaml "));
    }
}

#[test]
fn gitignores_hold_from_the_root_of_the_checkout_down() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "*.yaml\n");
    sandbox.write("r/.git/HEAD", "");
    sandbox.write("r/.gitignore", "*.gen.yaml\n/a/out/\n");
    sandbox.write("r/a/b/.gitignore", "!kept.gen.yaml\nold.yaml\n");
    for name in ["x.gen", "old", "out/x", "b/old", "b/kept.gen", ".cache/x"] {
        sandbox.write(&format!("r/a/{name}.yaml"), typo());
    }
    for path in ["r", "r/a"] {
        assert_eq!(faulty(&sandbox, path), ["r/a/b/kept.gen.yaml", "r/a/old.yaml"]);
    }
    assert_eq!(faulty(&sandbox, "r/a/out r/a/x.gen.yaml"), ["r/a/out/x.yaml", "r/a/x.gen.yaml"]);
}

#[test]
fn a_problem_is_listed_once() {
    let sandbox = Sandbox::new();
    sandbox.write("r/types.yaml", faulty_types());
    sandbox.write("r/a.yaml", service(&["types.yaml"]));
    sandbox.write("r/b/b.yaml", service(&["../types.yaml"]));
    assert_eq!(sandbox.check("r ./r/a.yaml r/b").problems(), ["r/types.yaml unknown-type"]);
}

#[test]
fn an_imported_file_is_judged_through_its_importer() {
    let sandbox = Sandbox::new();
    sandbox.write("r/part.yaml", "node_types:\n  my.Web:\n    derived_from: my.Base\n");
    let base = "node_types:\n  my.Base:\n    derived_from: tosca.nodes.Root\n";
    sandbox.write("r/main.yaml", service(&["part.yaml"]) + base);
    assert_eq!(sandbox.check("r").exits(0).problems(), ["r/part.yaml missing-version"]);
    assert!(sandbox.run("validate r").stdout.ends_with("1 warning in 2 files\n"));
}

#[test]
fn files_that_import_each_other_are_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("r/a.yaml", types().replace("my.Web", "my.A") + "imports: [b.yaml]\n");
    sandbox.write("r/b.yaml", faulty_types() + "imports: [a.yaml]\n");
    assert_eq!(sandbox.check("r").errors(), ["r/b.yaml unknown-type"]);
}

#[test]
fn the_folder_supplies_types_but_no_imports() {
    let sandbox = Sandbox::new();
    sandbox.write("r/types.yaml", types());
    sandbox.write("r/app/main.yaml", service(&[]));
    sandbox.check("r").exits(0);
    sandbox.write("r/app/main.yaml", service(&["types.yaml"]));
    assert_eq!(sandbox.check("r").errors(), ["r/app/main.yaml missing-import"]);
}

#[test]
fn packages_are_checked_as_packages() {
    let sandbox = Sandbox::new();
    sandbox.write("r/types.yaml", types());
    sandbox.write(&format!("r/open/{}", META.0), META.1);
    sandbox.write("r/open/defs/main.yaml", service(&[]));
    sandbox.write("r/open/unused.yaml", typo());
    sandbox.write("r/a.csar", "damaged");
    sandbox.write("r/b.zip", zipped(&[META, ("defs/main.yaml", &typo())]));
    sandbox.write("r/photos.zip", zipped(&[("index.yaml", "title: Summer\n")]));
    sandbox.write("r/cut.zip", "damaged");
    let expected = [
        "r/open/defs/main.yaml unknown-type",
        "r/a.csar invalid-archive",
        "r/b.zip/defs/main.yaml unknown-property",
    ];
    assert_eq!(sandbox.check("r").problems(), expected);
}

#[test]
fn a_manifest_beside_the_only_template_makes_a_package() {
    let sandbox = Sandbox::new();
    sandbox.write("r/p/main.yaml", SHOP);
    let manifest = format!("Source: main.yaml\nAlgorithm: SHA-256\nHash: {}\n", "0".repeat(64));
    sandbox.write("r/p/main.mf", manifest);
    for path in ["r", "r/p"] {
        assert_eq!(sandbox.check(path).errors(), ["r/p/main.mf digest-mismatch"]);
    }
}

#[cfg(unix)]
#[test]
fn links_neither_loop_nor_repeat_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("r/z/own.yaml", typo());
    sandbox.link("r/z/up", "..");
    sandbox.link("r/alias.yaml", "z/own.yaml");
    sandbox.link("r/outer.yaml", "../typo.yaml");
    sandbox.link("r/self.yaml", "self.yaml");
    assert_eq!(faulty(&sandbox, "r"), ["r/outer.yaml", "r/z/own.yaml"]);
}

#[test]
fn a_folder_with_nothing_to_check_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("r/ci.yml", "on: push\n");
    assert_eq!(sandbox.check("shop.yaml r").exits(1).problems(), ["r not-tosca"]);
    assert!(sandbox.run("validate r").exits(1).stdout.contains("no template, library or package"));
}

#[test]
fn a_value_is_for_the_templates_that_have_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("r/a.yaml", SHOP);
    sandbox.write("r/b.yaml", format!("{SHOP}  inputs: {{ cpus: {{ type: integer }} }}\n"));
    sandbox.write("values.yaml", "cpus: 2\n");
    assert!(sandbox.check("r --input cpus=2").exits(0).problems().is_empty());
    assert!(sandbox.check("r/a.yaml r/b.yaml --inputs values.yaml").exits(0).problems().is_empty());
    let said = |args| {
        let report = sandbox.check(args).exits(1).json();
        let [only] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
        (only["message"].clone(), only["hints"].as_array().unwrap().last().unwrap().clone())
    };
    let unknown = (json!("no template has an input `cpu`"), json!("did you mean `cpus`?"));
    assert_eq!(said("r --input cpu=2"), unknown);
    assert_eq!(said("r --input cpus=many").1, "it is given to `r/b.yaml`");
}

#[test]
fn repeats_fold_in_text_only() {
    let sandbox = Sandbox::new();
    (1..=6).for_each(|number| sandbox.write(&format!("r/{number}.yaml"), typo()));
    expect![[r#"
        error[unknown-property]: `tosca.nodes.DBMS` has no property `prot`
          --> r/1.yaml:26:9
           |
        26 |         prot: 5432 # keep in step with the firewall
           |         ^^^^
           |
           = hint: did you mean `port`?
           = note: there are 6 like this; the others are at
                   r/2.yaml:26:9
                   r/3.yaml:26:9
                   r/4.yaml:26:9
                   and 2 more

        Repeats are folded; `--no-fold` lists them all.
        6 errors in 6 files
    "#]]
    .assert_eq(&sandbox.run("validate r").exits(1).stdout);
    assert_eq!(sandbox.run("validate r --no-fold").stdout.matches("error[").count(), 6);
    assert_eq!(sandbox.check("r").problems().len(), 6);
    let log = sandbox.run("validate r --format sarif").json();
    assert_eq!(log["runs"][0]["results"].as_array().unwrap().len(), 6);
}

#[test]
fn a_long_list_takes_a_line_for_each_entry() {
    let sandbox = Sandbox::new();
    for (index, number) in [1, 2, 3, 4, 5, 5, 5].into_iter().enumerate() {
        sandbox.write(&format!("r/{index}.yaml"), typo().replace("prot:", &format!("x{number}:")));
    }
    expect![[r#"
        r/0.yaml:26:9: error[unknown-property]: `tosca.nodes.DBMS` has no property `x1`
        r/1.yaml:26:9: error[unknown-property]: `tosca.nodes.DBMS` has no property `x2`
        r/2.yaml:26:9: error[unknown-property]: `tosca.nodes.DBMS` has no property `x3`
        r/3.yaml:26:9: error[unknown-property]: `tosca.nodes.DBMS` has no property `x4`
        r/4.yaml:26:9: error[unknown-property]: `tosca.nodes.DBMS` has no property `x5` (and 2 more like it)

        `--no-fold` shows every problem with its text and its hints.
        7 errors in 7 files
    "#]]
    .assert_eq(&sandbox.run("validate r").exits(1).stdout);
    assert_eq!(sandbox.run("validate r --no-fold").stdout.matches("--> r/").count(), 7);
}

#[test]
fn warnings_fold_across_names_but_errors_do_not() {
    let sandbox = Sandbox::new();
    for number in 0..12 {
        let text = SHOP.replace("port:", &format!("x{number}:"));
        sandbox.write(
            &format!("r/{number}.yaml"),
            text.replace("name: data", &format!("name: {number}")),
        );
    }
    let text = sandbox.run("validate r").stdout;
    assert_eq!(["error[", "warning["].map(|it| text.matches(it).count()), [12, 1], "{text}");
}

#[test]
fn statistics_count_by_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("again.yaml", typo());
    sandbox.write("types.yaml", faulty_types());
    expect![[r#"
        2  unknown-property  2 errors
        1  unknown-type      1 error

        3 errors in 4 files
    "#]]
    .assert_eq(&sandbox.run("validate --statistics").exits(1).stdout);
    let run = sandbox.check("--statistics");
    let first =
        json!({"code": "unknown-property", "count": 2, "errors": 2, "warnings": 0, "notes": 0});
    assert_eq!((&run.json()["statistics"][0], run.problems().len()), (&first, 3));
    sandbox.run("validate --statistics --format sarif").exits(2);
}
