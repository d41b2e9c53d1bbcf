//! Finds the file of the project that an import's URL may be a published copy of.

use toscope_model::workspace::location;

use super::Contents;
use crate::protocol::is_url;

/// More files than this that fit alike share a common name, and say nothing of the import.
const MAX_CHOICES: usize = 3;

/// An entry of the configuration's `import-map` that leads a URL to `file`.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportMapping {
    pub prefix: String,
    pub folder: String,
    pub file: String,
}

/// For the files that share the longest tail with `url`, but for the one that imports it.
pub fn mappings(contents: &Contents, url: &str, importer: Option<&str>) -> Vec<ImportMapping> {
    if !is_url(url) || url.contains(['?', '#']) {
        return Vec::new();
    }
    let segments: Vec<_> = url.split('/').collect();
    // After the scheme, the empty part and the host.
    let names = segments[3..].iter().rev().map(|it| location::decode(it).unwrap_or((*it).into()));
    let names: Vec<_> = names.collect();
    let shared = |path: &str| path.rsplit('/').zip(&names).take_while(|(a, b)| a == b).count();
    let texts = contents.files.iter().filter(|it| it.size.is_none()).map(|it| it.path.as_str());
    let own = texts.filter(|it| !is_url(it) && !it.starts_with("../") && Some(*it) != importer);
    let longest = own.clone().map(shared).max().unwrap_or_default();
    let files: Vec<_> = own.filter(|path| shared(path) == longest).collect();
    if longest == 0 || files.len() > MAX_CHOICES {
        return Vec::new();
    }
    let mapping = |file: &str| ImportMapping {
        prefix: segments[..segments.len() - longest].join("/"),
        folder: file.rsplitn(longest + 1, '/').nth(longest).unwrap_or(".").into(),
        file: file.into(),
    };
    files.into_iter().map(mapping).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(paths: &[&str], url: &str) -> Vec<String> {
        let found = mappings(&Contents::of(paths), url, Some("app/types.yaml")).into_iter();
        found.map(|it| format!("{} = {}", it.prefix, it.folder)).collect()
    }

    #[test]
    fn the_longest_tail_wins() {
        let paths = ["other/db.yaml", "vendor/my types/db.yaml"];
        let url = "https://h.example/v1/my%20types/db.yaml";
        assert_eq!(offered(&paths, url), ["https://h.example/v1 = vendor"]);
        assert_eq!(offered(&["db.yaml"], "https://h.example/db.yaml"), ["https://h.example = ."]);
    }

    #[test]
    fn a_file_is_no_copy_of_what_it_imports_and_a_common_name_says_nothing() {
        let url = "https://h.example/types.yaml";
        assert!(offered(&["app/types.yaml", "mytypes.yaml"], url).is_empty());
        let paths = ["a/types.yaml", "b/types.yaml", "c/types.yaml", "d/types.yaml"];
        assert_eq!(offered(&paths[..2], url).len(), 2);
        assert!(offered(&paths, url).is_empty());
        assert!(offered(&["h.example"], "https://h.example").is_empty());
    }
}
