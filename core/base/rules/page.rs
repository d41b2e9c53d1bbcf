//! The form of a rule's page, `core/base/rules/CODE.md`. The build script and the tests both read it.

/// What a page says about its rule. Each part is one line.
pub struct Page {
    pub title: String,
    pub section: String,
    pub explanation: String,
}

impl Page {
    /// Reads what comes before the examples. A part that is not there is empty.
    pub fn read(text: &str) -> Self {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
        let mut after = |prefix: &str| {
            let line = lines.next_if(|line| line.starts_with(prefix));
            line.map_or_else(String::new, |line| line[prefix.len()..].to_owned())
        };
        let (title, section) = (after("# "), after("Section: "));
        let explanation: Vec<_> = lines.take_while(|line| !line.starts_with("## ")).collect();
        Self { title, section, explanation: explanation.join(" ") }
    }
}
