//! Takes each rule's prose from its page in `rules/`, so that the examples stay out of the binary.

#[path = "rules/page.rs"]
mod page;

use std::path::Path;
use std::{env, fs, io};

use page::Page;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let mut rows = Vec::new();
    for entry in fs::read_dir("rules")? {
        let entry = entry?;
        if let Some(code) = entry.file_name().to_string_lossy().strip_suffix(".md") {
            let Page { title, section, explanation } =
                Page::read(&fs::read_to_string(entry.path())?);
            rows.push(format!(
                "Prose {{ code: {code:?}, title: {title:?}, section: {section:?}, \
                 explanation: {explanation:?} }},\n"
            ));
        }
    }
    // The order of a folder's entries differs between machines, and the binary should not.
    rows.sort();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("rules.rs"), format!("&[\n{}]", rows.concat()))
}
