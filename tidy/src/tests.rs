//! Each check, on small made-up crates.

use expect_test::{Expect, expect};

use crate::modules::ModuleTree;
use crate::workspace::Workspace;
use crate::{circles, imports, layers};

/// The first file is the crate's root.
fn load(files: &[(&str, &str)]) -> Result<ModuleTree, String> {
    let read = |name: &str| {
        let (_, text) = files.iter().find(|(file, _)| name == format!("src/{file}"))?;
        Some((*text).to_owned())
    };
    ModuleTree::load(&format!("src/{}", files[0].0), &read)
}

fn check_circles(files: &[(&str, &str)], expected: Expect) {
    let circles = circles::find(&imports::between_files(&load(files).unwrap()));
    expected.assert_eq(&circles.iter().map(ToString::to_string).collect::<String>());
}

/// The items that `a.rs` imports, in a crate whose root re-exports those of `b.rs`.
fn imported_by(a: &str) -> Vec<String> {
    let tree = load(&[
        ("lib.rs", "mod a; mod b; pub use b::{B, b, Made, Foreign};"),
        ("a.rs", a),
        ("b.rs", "pub use other::Foreign; pub struct B; pub fn b() {} make!(Made);"),
    ]);
    let imports = imports::between_files(&tree.unwrap());
    assert!(imports.iter().all(|it| it.from.file == "src/a.rs" && it.to.file == "src/b.rs"));
    imports.into_iter().map(|import| import.item).collect()
}

#[test]
fn a_path_leads_to_the_file_that_defines_its_item() {
    for (code, item) in [
        ("use crate::B;", "B"),
        ("use super::b::{self as c}; fn f() { c::B::new(); }", "B"),
        ("fn f() { crate::b(); }", "b"),
        ("fn f(_: Vec<super::B>) {}", "B"),
        ("fn f() { use crate::B as _; }", "B"),
        ("use crate::*; fn f(_: B) {}", "B"),
        ("fn f() { view! { <p>{crate::b::b()}</p> } }", "b"),
        ("mod inner { use super::super::B; }", "B"),
        ("use crate::Made;", "Made"),
        ("pub use crate::B; fn f(_: B) {}", "B"),
    ] {
        assert!(imported_by(code).contains(&item.to_owned()), "{code}");
    }
}

#[test]
fn tests_reexports_and_variables_import_nothing() {
    for code in [
        "pub use crate::B;",
        "use crate::Foreign;",
        "#[cfg(test)] mod tests { use crate::B; }",
        "#[cfg(test)] mod tests;",
        "#[cfg(test)] use crate::B;",
        "pub use crate::b; fn f(b: u8) -> u8 { b }",
        "pub use crate::b; fn f() { view! { <p b=1>{x.b()}</p> } }",
    ] {
        assert_eq!(imported_by(code), [""; 0], "{code}");
    }
}

#[test]
fn files_in_a_circle() {
    check_circles(
        &[
            ("lib.rs", "mod a; mod b; mod c; mod d;"),
            ("a.rs", "use crate::{b::B, d::D}; pub struct A;"),
            ("b.rs", "use crate::c::C; pub struct B;"),
            ("c.rs", "pub struct C(crate::a::A);"),
            ("d.rs", "pub struct D;"),
        ],
        expect![[r#"
            circle: a, b, c
              a -> b
                src/a.rs:1 uses B of src/b.rs
              b -> c
                src/b.rs:1 uses C of src/c.rs
              c -> a
                src/c.rs:1 uses A of src/a.rs
        "#]],
    );
}

#[test]
fn folders_in_a_circle_that_their_files_are_not_in() {
    check_circles(
        &[
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "pub mod high; pub mod low;"),
            ("a/high.rs", "use crate::b::B;"),
            ("a/low.rs", "pub struct Low;"),
            ("b.rs", "pub struct B(crate::a::low::Low);"),
        ],
        expect![[r#"
            circle: a, b
              a -> b
                src/a/high.rs:1 uses B of src/b.rs
              b -> a
                src/b.rs:1 uses Low of src/a/low.rs
        "#]],
    );
}

#[test]
fn a_parent_in_a_circle_with_its_child() {
    check_circles(
        &[
            ("lib.rs", "mod a;"),
            ("a.rs", "mod child; pub struct A; fn f() { child::g(); }"),
            ("a/child.rs", "use super::A; pub fn g() {}"),
        ],
        expect![[r#"
            circle: child, src/a.rs
              child -> src/a.rs
                src/a/child.rs:1 uses A of src/a.rs
              src/a.rs -> child
                src/a.rs:1 uses g of src/a/child.rs
        "#]],
    );
}

#[test]
fn a_parent_that_only_reexports_is_in_no_circle() {
    check_circles(
        &[
            ("lib.rs", "mod a; mod b; pub use {a::A, b::B};"),
            ("a.rs", "pub struct A(crate::B);"),
            ("b.rs", "pub struct B;"),
        ],
        expect![""],
    );
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let tree = load(&[
        ("lib.rs", "mod base; mod protocol; mod ui; mod worker;"),
        ("base.rs", "pub struct Base;"),
        ("protocol.rs", "pub struct Message;"),
        ("ui.rs", "use crate::{base::Base, protocol::Message};\nuse crate::worker::handle;"),
        ("worker.rs", "use crate::base::Base; pub fn handle() {}"),
    ]);
    let edges = layers::module_edges(&imports::between_files(&tree.unwrap()));
    assert_eq!(
        layers::violations(&[("protocol", &["base"]), ("ui", &["protocol"])], &edges),
        ["src/ui.rs:2: `ui` may not use `worker`", "src/worker.rs:1: `worker` may not use `base`"]
    );
}

#[test]
fn only_normal_dependencies_on_members_are_edges() {
    let workspace: Workspace = serde_json::from_str(
        r#"{"workspace_root": "/", "packages": [
            {"name": "a", "targets": [], "dependencies": [{"name": "b"}, {"name": "serde"}]},
            {"name": "b", "targets": [], "dependencies": [{"name": "a", "kind": "dev"}]}
        ]}"#,
    )
    .unwrap();
    let violations = layers::violations(&[], &workspace.crate_edges());
    assert_eq!(violations, ["Cargo.toml: `a` may not use `b`"]);
}

#[test]
fn glob_reexports_and_hidden_items_are_found() {
    let text = "use a::*;\npub(crate) use b::{B, c::*};\n#[doc(hidden)]\npub use d::D;\n\
        impl D {\n#[doc(hidden)] pub fn f() {} }";
    assert_eq!(
        load(&[("lib.rs", text)]).unwrap().unlisted_exports(),
        [
            "src/lib.rs:2: a glob re-export",
            "src/lib.rs:3: #[doc(hidden)]",
            "src/lib.rs:6: #[doc(hidden)]"
        ]
    );
}

#[test]
fn a_file_that_cannot_be_read_is_an_error() {
    let error = |text| load(&[("lib.rs", text)]).err().unwrap();
    assert_eq!(error("mod a;"), "cannot read src/a.rs or src/a/mod.rs");
    assert!(error("\nfn 1() {}").starts_with("src/lib.rs:2: "));
}
