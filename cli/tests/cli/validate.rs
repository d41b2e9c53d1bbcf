//! `toscope validate`, in each format.

use expect_test::expect;
use serde_json::json;

use crate::sandbox::{SHOP, Sandbox};

#[test]
fn a_valid_file_passes() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("validate shop.yaml").exits(0).stdout, "No problems in 1 file\n");
    assert_eq!(sandbox.run("validate shop.yaml --format json").json(), json!({"diagnostics": []}));
    assert_eq!(sandbox.run("validate shop.yaml --format github").exits(0).stdout, "");
}

#[test]
fn text_underlines_the_fault() {
    let run = Sandbox::new().run("validate shop.yaml typo.yaml").exits(1);
    expect![[r#"
        error[unknown-property]: `tosca.nodes.DBMS` has no property `prot`
          --> typo.yaml:26:9
           |
        26 |         prot: 5432 # keep in step with the firewall
           |         ^^^^
           |
           = hint: did you mean `port`?

        1 error in 2 files
    "#]]
    .assert_eq(&run.stdout);
}

#[test]
fn text_shows_the_second_place_of_a_hint() {
    let text = SHOP.replace("num_cpus: 2", "num_cpus: 2\n            num_cpus: 4");
    expect![[r#"
        error[duplicate-key]: `num_cpus` appears twice
          --> <stdin>:10:13
           |
        10 |             num_cpus: 4
           |             ^^^^^^^^
           |
        hint: the one on line 9 is lost
          --> <stdin>:9:13
           |
         9 |             num_cpus: 2
           |             ^^^^^^^^

        1 error in 1 file
    "#]]
    .assert_eq(&Sandbox::new().pipe(text, "validate -").stdout);
}

#[test]
fn json_follows_the_contract() {
    let run = Sandbox::new().run("validate typo.yaml --format json").exits(1);
    expect![[r#"
        {
          "diagnostics": [
            {
              "file": "typo.yaml",
              "line": 26,
              "column": 9,
              "end_line": 26,
              "end_column": 13,
              "severity": "error",
              "code": "unknown-property",
              "message": "`tosca.nodes.DBMS` has no property `prot`",
              "hints": [
                "did you mean `port`?"
              ],
              "fixes": [
                {
                  "label": "Change to `port`",
                  "safe": false,
                  "edits": [
                    {
                      "file": "typo.yaml",
                      "line": 26,
                      "column": 9,
                      "end_line": 26,
                      "end_column": 13,
                      "text": "port"
                    }
                  ]
                }
              ]
            }
          ]
        }
    "#]]
    .assert_eq(&run.stdout);
}

#[test]
fn columns_count_characters_after_a_bom_and_crlf() {
    let text = SHOP.replace("name: data,", "name: 🙂é, x: 1, y: 2,").replace('\n', "\r\n");
    let report = Sandbox::new().pipe(format!("\u{feff}{text}"), "validate - --format json").json();
    let found = report["diagnostics"].as_array().unwrap().iter();
    let found = found.map(|it| json!([it["file"], it["line"], it["column"], it["end_column"]]));
    let expected = [json!(["<stdin>", 31, 31, 32]), json!(["<stdin>", 31, 37, 38])];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn github_gets_one_line_for_each_problem_whatever_the_names_hold() {
    let sandbox = Sandbox::new();
    sandbox.write("a,b.yaml", SHOP.replace("port: 5432", "port%: 1"));
    let run = sandbox.run("validate typo.yaml a,b.yaml --format github").exits(1);
    expect![[r#"
        ::error file=typo.yaml,line=26,endLine=26,col=9,endColumn=13,title=unknown-property::`tosca.nodes.DBMS` has no property `prot`%0Ahint: did you mean `port`?
        ::error file=a%2Cb.yaml,line=26,endLine=26,col=9,endColumn=14,title=unknown-property::`tosca.nodes.DBMS` has no property `port%25`%0Ahint: did you mean `port`?
    "#]].assert_eq(&run.stdout);
}

#[test]
fn sarif_has_a_rule_and_a_region_for_each_result() {
    let sandbox = Sandbox::new();
    sandbox.write("ä#.yaml", sandbox.read("typo.yaml"));
    let log = sandbox.run("validate ä#.yaml --format sarif").exits(1).json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    let [rule] = &run["tool"]["driver"]["rules"].as_array().unwrap()[..] else { panic!("{run}") };
    assert_eq!(rule["id"], "unknown-property");
    assert_eq!(rule["shortDescription"]["text"], "Unknown property");
    assert_eq!(rule["fullDescription"]["text"], toscope_core::Rule::UnknownProperty.explanation());
    assert!(rule["help"]["text"].as_str().unwrap().contains("TOSCA 1.3, section"), "{rule}");
    assert_eq!([&result["ruleId"], &result["level"]], ["unknown-property", "error"]);
    let place = json!({
        "artifactLocation": {"uri": "%C3%A4%23.yaml"},
        "region": {"startLine": 26, "startColumn": 9, "endLine": 26, "endColumn": 13},
    });
    assert_eq!(result["locations"][0]["physicalLocation"], place);
}

#[test]
fn warnings_fail_only_when_denied() {
    let (sandbox, text) = (Sandbox::new(), SHOP.replace("name: data", "name: 7"));
    assert!(sandbox.pipe(&text, "validate -").exits(0).stdout.ends_with("1 warning in 1 file\n"));
    sandbox.pipe(&text, "validate - --deny-warnings").exits(1);
}

#[test]
fn a_missing_file_hides_no_other() {
    let run = Sandbox::new().run("validate gone.yaml typo.yaml --format json").exits(2);
    assert!(run.stderr.starts_with("error: cannot read `gone.yaml`: "), "{run:?}");
    assert_eq!(run.json()["diagnostics"][0]["file"], "typo.yaml");
}

#[test]
fn text_is_short_and_harmless_whatever_the_line_holds() {
    let long = "x".repeat(100_000);
    let line = format!(r#"name: {long}, "\e[2J": 1, {}: 1,"#, &long[..900]);
    let run = Sandbox::new().pipe(SHOP.replace("name: data,", &line), "validate -").exits(1);
    assert!(run.stdout.contains("<stdin>:31:100029"), "{run:?}");
    assert!(run.stdout.len() < 4000 && !run.stdout.contains('\u{1b}'), "{run:?}");
}
