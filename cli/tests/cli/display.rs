//! What no output may hold: the credentials of a URL, and characters that reorder a line.

use crate::sandbox::{SHOP, Sandbox, faulty_types, service};

const COMMANDS: [&str; 10] = [
    "validate main.yaml",
    "validate main.yaml --format json",
    "validate main.yaml --format github",
    "validate main.yaml --format sarif",
    "graph main.yaml",
    "graph main.yaml --format yaml",
    "graph main.yaml --format dot",
    "graph main.yaml --format mermaid",
    "render main.yaml --legend --groups --view order",
    "render main.yaml --legend --groups",
];

fn outputs(sandbox: &Sandbox, options: &str) -> String {
    let runs = COMMANDS.map(|command| sandbox.run(&format!("{command} {options}")));
    runs.map(|run| run.stdout + &run.stderr).concat()
}

#[test]
fn the_credentials_of_an_import_are_never_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("vendor/web.yaml", faulty_types());
    let long = "hunter2".repeat(40);
    let repository = "repositories:\n  r: https://me:hunter2@h.example\n";
    for text in [
        service(&["https://me:hunter2@h.example/web.yaml"]),
        service(&["https://hunter2@h.example/web.yaml?access_token=hunter2"]),
        service(&[&format!("https://me:{long}@h.example/web.yaml"), "missing.yaml"]),
        service(&["https://me:hunter2/hunter2@h.example/web.yaml"]),
        service(&[]).replace("[]", "[{ file: web.yaml, repository: r }]") + repository,
        service(&["https://me:hunter2@h.example/web.yaml"]).replace("\"]", "]"),
        service(&[]).replace("[]", &format!("https://me:{long}@h.example/web.yaml")),
    ] {
        sandbox.write("main.yaml", &text);
        for options in ["", "--map-import https://me:hunter2@h.example=vendor"] {
            let printed = outputs(&sandbox, options);
            assert!(!printed.contains("hunter"), "{printed}");
            assert!(printed.contains("https://***@") || !options.is_empty(), "{printed}");
        }
    }
    let usage =
        sandbox.run("validate main.yaml --map-import https://me:hunter2@h.example").exits(2);
    assert!(usage.stderr.contains("https://***@h.example"), "{usage:?}");
}

#[test]
fn the_marks_stay_under_their_text_and_the_advice_is_still_given() {
    let text = service(&["https://me:hunter2@h.example/web.yaml"]);
    expect_test::expect![[r#"
        error[import-not-loaded]: `https://***@h.example/web.yaml` is not loaded, so `my.Web` cannot be checked
         --> <stdin>:2:11
          |
        2 | imports: ["https://***@h.example/web.yaml"]
          |           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          |
          = hint: supply the file, or import a copy of it by its path
          = hint: download it with `--fetch`, or read a copy with `--map-import URL_PREFIX=DIR`

        1 error in 1 file
    "#]]
    .assert_eq(&Sandbox::new().pipe(text, "validate -").exits(1).stdout);
}

#[test]
fn no_bidi_control_is_printed_and_data_keeps_them_as_escapes() {
    let controls = "\u{202e}\u{202d}\u{202a}\u{2067}\u{2069}\u{200f}\u{200e}\u{61c}";
    let (sandbox, name) = (Sandbox::new(), format!("a{controls}b"));
    let text = SHOP.replace("postgres", &name).replace("port:", &format!("{name}:"));
    let groups = format!("  groups:\n    g{name}: {{ type: t{name}, members: [vm] }}\n");
    sandbox.write("main.yaml", text.replace("/logs", &format!("\"{name}\\n\\u009b\"")) + &groups);
    let printed = outputs(&sandbox, "") + &sandbox.run("edit main.yaml set nobody a 1").stderr;
    assert!(!printed.contains(|c| controls.contains(c) || c == '\u{9b}'), "{printed}");

    assert_eq!(sandbox.run("graph main.yaml").json()["nodes"][1]["name"], name);
    let svg = sandbox.run("render main.yaml").stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|it| it.attribute("data-node") == Some(&name)));
}
