//! After any changes, a server that has followed them shows what a new one does.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;
use toscope_lsp::Next;

use crate::client::{Client, MANIFEST, SHOP, TYPES, uri};

const NAMES: [&str; 9] = [
    "shop.yaml",
    "types.yaml",
    "a/shop.yaml",
    "a/types.yaml",
    "/x/types.yaml",
    "/x/shop.yaml",
    "toscope.toml",
    ".gitignore",
    "a/TOSCA.meta",
];

fn text(name: &str, variant: usize) -> String {
    let texts: Vec<String> = match name {
        "toscope.toml" => [
            "",
            "exclude = ['a/**']",
            "import-paths = ['a']",
            "[rules",
            "libraries = ['types.yaml']",
        ]
        .map(Into::into)
        .into(),
        ".gitignore" => ["", "a", "types.yaml"].map(Into::into).into(),
        "a/TOSCA.meta" => ["shop", "gone"]
            .map(|it| format!("CSAR-Version: 1.1\nCreated-By: a\nEntry-Definitions: {it}.yaml\n"))
            .into(),
        _ => vec![
            SHOP.into(),
            TYPES.into(),
            SHOP.replace("imports: [types.yaml]\n", ""),
            SHOP.replace("types.yaml", "../x/types.yaml"),
            SHOP.replace("types.yaml", "a/types.yaml"),
            TYPES.replace("integer", "boolean"),
            TYPES.replace("string", "Text"),
            TYPES.replace("my.Web", "my.Site"),
            TYPES.split_once('\n').unwrap().1.into(),
            MANIFEST.into(),
        ],
    };
    texts[variant % texts.len()].clone() + "\n"
}

#[test]
fn a_used_server_agrees_with_a_new_one() {
    let cases = if std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some() { 5_000 } else { 60 };
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let steps = prop::collection::vec((0..5, 0..NAMES.len(), 0..30usize, 0..3usize), 1..12);
    let outcome = runner.run(&(steps, any::<bool>()), |(steps, is_slow)| {
        let mut used =
            Client::with(&[("shop.yaml", SHOP), ("types.yaml", TYPES)], json!({}), is_slow);
        // It has the folder searched from the start.
        used.open_as("first.yaml", &SHOP.replace("imports: [types.yaml]\n", ""));
        for (action, name, variant, patience) in steps {
            let (name, text) = (NAMES[name], text(NAMES[name], variant));
            let is_open = used.open.contains_key(&uri(name));
            match action {
                0 | 1 if is_open => used.replace(name, &used.text(name), &text),
                2 if is_open => used.close(name),
                0..=2 if name != ".gitignore" => used.open_as(name, &text),
                3 => used.write(name, None),
                _ => used.write(name, Some(&text)),
            }
            used.work_while(|next| [Next::Urgent, Next::Background][..patience].contains(&next));
        }
        let mut new = Client::new(&[]);
        new.disk.files.replace(used.disk.files.borrow().clone());
        used.open.iter().for_each(|(uri, text)| new.open_as(uri, text));
        let brief = |client: &mut Client| {
            let all = client.diagnostics().into_iter();
            Vec::from_iter(
                all.map(|(name, it)| format!("{name} {} {}", it["severity"], it["message"])),
            )
        };
        prop_assert_eq!(brief(&mut used), brief(&mut new));
        prop_assert_eq!(used.diagnostics(), new.diagnostics());
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
