//! Adding to a config's text.

use toscope_model::config::with_mapping;

#[test]
fn a_mapping_is_added_in_the_style_of_the_file() {
    for (before, after) in [
        ("", "[import-map]\nNEW\n"),
        ("exclude = [] # none", "exclude = [] # none\n\n[import-map]\nNEW\n"),
        ("\u{feff}[rules]\r\n", "\u{feff}[rules]\r\n\r\n[import-map]\r\nNEW\r\n"),
        ("[import-map] # copies\n\n[rules]\n", "[import-map] # copies\nNEW\n\n[rules]\n"),
        (
            "\u{feff}[import-map]\r\n'a://b' = 'c' # old\r\n# levels\r\n[rules]",
            "\u{feff}[import-map]\r\n'a://b' = 'c' # old\r\nNEW\r\n# levels\r\n[rules]",
        ),
        ("import-map = {}", "import-map = { NEW }"),
        ("import-map = { 'a://b' = 'c' }", "import-map = { 'a://b' = 'c', NEW }"),
        ("import-map.'a://b' = 'c'\n", "import-map.'a://b' = 'c'\nimport-map.NEW\n"),
        ("[import-map]\n\"https://h.example\" = 'old' # why\n", "[import-map]\nNEW # why\n"),
    ] {
        let after = after.replace("NEW", r#""https://h.example" = "my \"copy\"""#);
        assert_eq!(with_mapping(before, "https://h.example", "my \"copy\""), after);
    }
}
