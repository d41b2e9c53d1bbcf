//! Writes `docs/rules.md` from the rules' pages.

use toscope_core::Rule;

const PREFACE: &str = "\
<!-- Generated from core/base/rules/ by `UPDATE_EXPECT=1 cargo test -p toscope-core --test it rules::`. -->

# Rules

Each problem that toscope reports has a code, such as `unknown-property`, and a severity:

- An **error** means that the file breaks the standard of its own dialect, or that a local import is
  missing.
- A **warning** marks what is legal but probably wrong, a deprecated form, a habit of real tools that
  has one clear meaning, or an import that is not loaded.
- A **note** (`info`) marks what is left to the orchestrator, or is not checked.

A problem is an error unless its rule says otherwise. \"TOSCA 1.3\" is the OASIS standard *TOSCA
Simple Profile in YAML Version 1.3*; other versions number their sections differently. \"TOSCA 2.0\" is *TOSCA Version 2.0*,
whose sections go by their titles. In the
examples, `# file:` starts a file, and `# archive:` says that the files are packed in an archive.

| Code | Name | Source |
|---|---|---|
";

/// An index, then each page under its code, which is thereby its anchor.
pub fn write(page: impl Fn(Rule) -> Option<String>) -> String {
    let (mut index, mut sections) = (String::new(), String::new());
    for &rule in Rule::ALL {
        let Some(page) = page(rule) else { continue };
        let (code, title, section) = (rule.code(), rule.title(), rule.section());
        index += &format!("| [`{code}`](#{code}) | {title} | {section} |\n");
        // The page's own line breaks keep the manual readable as text.
        let body = page.split_once(section).map_or("", |(_, body)| body).trim();
        let body = body.replace("\n## Bad\n", "\nBad:\n").replace("\n## Good\n", "\nGood:\n");
        sections += &format!("\n## {code}\n\n**{title}** ({section})\n\n{body}\n");
    }
    format!("{PREFACE}{index}{sections}")
}
