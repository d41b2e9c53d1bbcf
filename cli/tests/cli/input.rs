//! What all commands do with wrong usage, broken files and broken pipes.

use std::io::{ErrorKind, Write};

use crate::sandbox::Sandbox;

#[test]
fn what_cannot_run_exits_with_2_and_prints_nothing() {
    let sandbox = Sandbox::new();
    let cases = [
        "",
        "graph",
        "validate gone.yaml",
        "validate shop.yaml --format xml",
        "validate shop.yaml --import-path gone",
        "validate shop.yaml --import-path shop.yaml",
        "validate shop.yaml --map-import https://types.example=gone",
        "validate shop.yaml --map-import https://types.example",
        "graph gone.yaml",
        "render gone.yaml",
        "edit gone.yaml unset a b",
        "edit shop.yaml set postgres port",
        "edit shop.yaml set vm a 1 --target data",
        "edit shop.yaml set vm a 1 --capability host --requirement host",
        "edit - --in-place unset postgres port",
    ];
    for args in cases {
        let run = sandbox.run(args);
        assert!(
            run.status == 2 && run.stdout.is_empty() && !run.stderr.is_empty(),
            "{args}: {run:?}"
        );
    }
}

#[test]
fn any_readable_file_gives_one_message_and_well_formed_output() {
    let sandbox = Sandbox::new();
    let files: [&[u8]; 6] = [
        b"",
        b"Dear reader, this is prose.",
        br#"{"name": "shop"}"#,
        b"apiVersion: v1\nkind: Pod\n",
        b"tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template: {\n",
        b"\x89PNG\r\n\x1a\n\0\0\xff",
    ];
    for bytes in files {
        sandbox.write("odd", bytes);
        let report = sandbox.run("validate odd --format json").exits(1).json();
        assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1, "{report}");
        assert!(sandbox.run("validate odd").exits(1).stdout.ends_with("1 error in 1 file\n"));
        assert!(sandbox.run("graph odd").exits(1).json()["nodes"].is_array());
        roxmltree::Document::parse(&sandbox.run("render odd").exits(1).stdout).unwrap();
        sandbox.run("edit odd --in-place set a b c").exits(1);
        assert_eq!(std::fs::read(sandbox.path("odd")).unwrap(), bytes);
    }
}

#[test]
fn a_file_that_cannot_be_decoded_gives_one_message_with_the_cause() {
    let sandbox = Sandbox::new();
    let files: [(&[u8], u32, &str); 2] = [
        (b"\xef\xbb\xbfa: 1\nb: caf\xe9\n", 2, "line 2 of the file is not valid UTF-8"),
        (b"a\0:\0 \x001\0", 1, "the file is UTF-16 without a byte order mark, or is binary"),
    ];
    for (bytes, line, message) in files {
        sandbox.write("odd.yaml", bytes);
        let report = sandbox.run("validate odd.yaml --format json").exits(1).json();
        let [problem] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
        assert_eq!((&problem["line"], &problem["message"]), (&line.into(), &message.into()));
    }
}

#[test]
fn input_past_the_limit_is_not_read() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("validate -").spawn().unwrap();
    let (mut stdin, megabyte) = (child.stdin.take().unwrap(), "# 🙂🙂\n".repeat(100_000));
    let error = (0..100).try_for_each(|_| stdin.write_all(megabyte.as_bytes())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BrokenPipe);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.starts_with(b"error[limit-exceeded]"));
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let sandbox = Sandbox::new();
    for (args, status) in
        [("validate -", 1), ("graph -", 1), ("render -", 1), ("edit - unset logs size", 0)]
    {
        let mut child = sandbox.command(args).spawn().unwrap();
        drop((child.stdout.take(), child.stderr.take()));
        child.stdin.take().unwrap().write_all(sandbox.read("typo.yaml").as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{args}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_or_to_itself_is_named() {
    let sandbox = Sandbox::new();
    sandbox.link("dangling.yaml", "gone.yaml");
    sandbox.link("loop.yaml", "loop.yaml");
    for name in ["dangling.yaml", "loop.yaml"] {
        let run = sandbox.run(&format!("edit {name} --in-place unset a b")).exits(2);
        assert!(run.stderr.starts_with(&format!("error: cannot read `{name}`: ")), "{run:?}");
    }
}
