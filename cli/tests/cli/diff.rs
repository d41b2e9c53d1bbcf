//! `toscope diff` of two paths.

use expect_test::expect;

use crate::sandbox::{PORT, SHOP, Sandbox, service, shop_with_port, types};

/// `v1` and `v2`, in which a default has changed and a property is gone.
fn two_versions() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("v1/types.yaml", types() + "      title: { type: string, required: false }\n");
    sandbox.write("v2/types.yaml", types().replace("80", "8080"));
    for folder in ["v1", "v2"] {
        sandbox.write(&format!("{folder}/service.yaml"), service(&["types.yaml"]));
    }
    sandbox
}

#[test]
fn the_reports_say_what_breaks_and_where() {
    let sandbox = two_versions();
    expect![[r#"
        Types
          ~ changed the default of property `port` of node type `my.Web` from `80` to `8080`
              reaches 1 node: `web`
              at v2/types.yaml:6:30
          - removed property `title` of node type `my.Web`, of type `string`
              breaking: what uses the property no longer finds it
              at v1/types.yaml:7:7

        2 changes: 1 changed, 1 removed. 1 is breaking.
    "#]]
    .assert_eq(&sandbox.run("diff v1 v2").exits(0).stdout);
    expect![[r#"
        **2 changes: 1 changed, 1 removed. 1 is breaking.**

        ### Breaking changes

        - removed property `title` of node type `my.Web`, of type `string` (`v1/types.yaml:7:7`)
          - Why it breaks: what uses the property no longer finds it

        ### Types

        - changed the default of property `port` of node type `my.Web` from `80` to `8080` (`v2/types.yaml:6:30`)
          - It reaches 1 node: `web`
    "#]].assert_eq(&sandbox.run("diff v1 v2 --format markdown").exits(0).stdout);
}

#[test]
fn the_flags_choose_the_status() {
    let sandbox = two_versions();
    sandbox.write("new.yaml", shop_with_port(1));
    let same = sandbox.run("diff shop.yaml shop.yaml --exit-code --deny-breaking").exits(0);
    assert_eq!(same.stdout, "No changes.\n");
    sandbox.run("diff shop.yaml new.yaml --exit-code").exits(1);
    sandbox.run("diff shop.yaml new.yaml --deny-breaking").exits(0);
    sandbox.run("diff v1 v2 --deny-breaking").exits(1);
    for wrong in ["shop.yaml", "shop.yaml none.yaml", "- -", "--rev HEAD shop.yaml new.yaml"] {
        assert_eq!(sandbox.run(&format!("diff {wrong}")).exits(2).stdout, "");
    }
}

#[test]
fn any_kind_of_side_meets_any_other() {
    let sandbox = Sandbox::new();
    for (name, port) in [("old", 1), ("new", 2)] {
        sandbox.write(&format!("{name}/main.yaml"), shop_with_port(port));
        sandbox.run(&format!("pack {name} -o {name}.csar")).exits(0);
    }
    for old in ["old", "old/main.yaml", "old.csar", "-"] {
        for new in ["new", "new/main.yaml", "new.csar"] {
            let input = if old == "-" { shop_with_port(1) } else { String::new() };
            let run = sandbox.pipe(input, &format!("diff {old} {new} --format json")).exits(0);
            assert_eq!(run.changes(), [PORT], "{old} {new}");
        }
    }
}

#[test]
fn a_script_is_compared_by_its_content_wherever_it_lies() {
    let sandbox = Sandbox::new();
    let operation = "      interfaces: { Standard: { operations: { create: run.sh } } }\n";
    for (name, script) in [("a", "one"), ("b", "two")] {
        sandbox.write(&format!("{name}/main.yaml"), format!("{SHOP}{operation}"));
        sandbox.write(&format!("{name}/run.sh"), script);
        sandbox.write(&format!("packed-{name}/notes.txt"), "");
        sandbox.run(&format!("pack {name} -o packed-{name}/p.csar")).exits(0);
    }
    sandbox.run("diff a packed-a/p.csar --exit-code").exits(0);
    for sides in ["a b", "a packed-b/p.csar", "packed-a packed-b"] {
        assert_eq!(
            sandbox.run(&format!("diff {sides} --format json")).changes().len(),
            1,
            "{sides}"
        );
    }
}

#[test]
fn each_side_has_its_own_config() {
    let sandbox = Sandbox::new();
    for (name, port) in [("a", "80"), ("b", "81")] {
        sandbox.write(&format!("{name}/toscope.toml"), format!("import-paths = ['{name}']"));
        sandbox.write(&format!("{name}/{name}/types.yaml"), types().replace("80", port));
        sandbox.write(&format!("{name}/service.yaml"), service(&["types.yaml"]));
    }
    let report = sandbox.run("diff a/service.yaml b/service.yaml --format json").json();
    assert_eq!(report["gaps"], serde_json::json!([]));
    assert_eq!(report["changes"][0]["new"], 81);
    let place = serde_json::json!({ "file": "b/b/types.yaml", "line": 6, "column": 30 });
    assert_eq!(report["changes"][0]["new_place"], place);
}

#[test]
fn a_side_with_errors_is_said_in_each_format() {
    let sandbox = Sandbox::new();
    for format in ["text", "markdown", "svg"] {
        let run = sandbox.run(&format!("diff shop.yaml typo.yaml --format {format}")).exits(0);
        assert!(
            run.stdout.contains("new side") && !run.stdout.contains("old side"),
            "{}",
            run.stdout
        );
    }
    let report = sandbox.run("diff typo.yaml shop.yaml --format json").exits(0).json();
    assert_eq!(report["gaps"][0]["side"], "old");
}

#[test]
fn the_picture_marks_what_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("new.yaml", shop_with_port(1) + "    spare: { type: Compute }\n");
    let svg = sandbox.run("diff shop.yaml new.yaml --format svg").exits(0).stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let mark = |name| {
        let node = svg.descendants().find(|it| it.attribute("data-node") == Some(name));
        node.unwrap().attribute("data-change")
    };
    assert_eq!(["postgres", "spare", "logs"].map(mark), [Some("changed"), Some("added"), None]);
    assert!(sandbox.run("diff . . --format svg").exits(2).stderr.contains("name one"));
}

#[test]
fn the_users_text_stays_text() {
    let sandbox = Sandbox::new();
    let name = r#""`<img src=x>` [a](b) @all | \e[2J Title\n# More""#;
    sandbox.write("new.yaml", format!("{SHOP}    {name}: {{ type: Compute }}\n"));
    let text = sandbox.run("diff shop.yaml new.yaml").exits(0).stdout;
    assert!(text.contains("Title") && !text.contains('\x1b') && !text.contains("\n# "), "{text}");
    let markdown = sandbox.run("diff shop.yaml new.yaml --format markdown").exits(0).stdout;
    let outside_code = String::from_iter(markdown.split('`').step_by(2));
    assert!(markdown.contains("Title"), "{markdown}");
    for live in ["<img", " [a]", "@", "\n# "] {
        assert!(!outside_code.contains(live), "{markdown}");
    }
}

#[test]
fn markdown_fits_a_comment_and_counts_the_rest() {
    let sandbox = Sandbox::new();
    let nodes = (0..1000).map(|n| format!("    a_new_server_{n}: {{ type: Compute }}\n"));
    sandbox.write("new.yaml", SHOP.to_owned() + &String::from_iter(nodes));
    let markdown = sandbox.run("diff shop.yaml new.yaml --format markdown").exits(0).stdout;
    let rest = 1000 - markdown.matches("\n- ").count();
    assert!(markdown.len() < 65_536 && markdown.contains(&format!("No room for {rest} more")));
}
