//! Which paths the `.gitignore` files of a tree leave out, as gitignore(5) describes.

use fast_glob::glob_match;
use rustc_hash::FxHashMap;

pub const GITIGNORE: &str = ".gitignore";

/// The patterns of each folder. All paths are normalized, and start from the same place.
#[derive(Default)]
pub struct Gitignores(FxHashMap<String, Vec<Pattern>>);

struct Pattern {
    glob: String,
    is_negated: bool,
    is_for_folders: bool,
}

impl Gitignores {
    pub fn add(&mut self, folder: &str, text: &str) {
        let patterns = text.trim_start_matches('\u{feff}').lines().filter_map(Pattern::parse);
        self.0.insert(folder.trim_end_matches('/').into(), patterns.collect());
    }

    /// Whether a pattern names `path` itself. The caller asks about the folders above it first.
    pub fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let folders = path.rmatch_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
        let top = (!path.starts_with('/')).then_some(("", path));
        // The nearest file decides, and in that the last line.
        let decisive = folders.chain(top).find_map(|(folder, below)| {
            self.0.get(folder)?.iter().rfind(|pattern| {
                (is_folder || !pattern.is_for_folders) && glob_match(&pattern.glob, below)
            })
        });
        decisive.is_some_and(|pattern| !pattern.is_negated)
    }
}

impl Pattern {
    fn parse(line: &str) -> Option<Self> {
        let trimmed = line.trim_end_matches(' ');
        let escaped_space = usize::from(trimmed.ends_with('\\'));
        let line = line.get(..trimmed.len() + escaped_space).filter(|it| !it.starts_with('#'))?;
        let (is_negated, line) = line.strip_prefix('!').map_or((false, line), |it| (true, it));
        let (is_for_folders, line) = line.strip_suffix('/').map_or((false, line), |it| (true, it));
        let mut glob = String::from(if line.contains('/') { "" } else { "**/" });
        let mut chars = line.strip_prefix('/').unwrap_or(line).chars();
        while let Some(c) = chars.next() {
            match c {
                '\\' => glob.extend([c, chars.next()?]),
                // To git these are plain characters.
                '{' | '}' => glob.extend(['\\', c]),
                '!' if glob.is_empty() => glob.extend(['\\', c]),
                _ => glob.push(c),
            }
        }
        (!line.is_empty()).then_some(Self { glob, is_negated, is_for_folders })
    }
}

#[cfg(test)]
mod tests {
    use super::Gitignores;

    /// A path that ends in `/` is a folder.
    #[test]
    fn patterns_mean_what_they_do_to_git() {
        for (text, ignored, kept) in [
            ("*.yml", "a.yml b/a.yml", "a.yaml"),
            ("/a", "a a/", "b/a"),
            ("a/b", "a/b", "c/a/b"),
            ("out/", "out/ a/out/", "out"),
            ("a/*", "a/b a/b/", "a/ a/b/c"),
            ("a/**", "a/b a/b/c", "a/"),
            ("a/**/b", "a/b a/c/d/b", "a/cb"),
            ("*\n!*/\n!keep", "a a/b", "a/ a/keep"),
            ("!a\na", "a", "b"),
            ("\u{feff}a  \r\n# b\r\n\r\n\\#c\r\n\\!d\r\n/!e", "a #c !d !e", "b d e"),
            ("{a,b}\nv[0-9]\nw[!0-9]", "{a,b} v1 wx", "a vx w1"),
            ("[\na\\\n/\n!", "", "a [ b/"),
        ] {
            let mut gitignores = Gitignores::default();
            gitignores.add("", text);
            let ignores =
                |it: &str| gitignores.ignores(it.trim_end_matches('/'), it.ends_with('/'));
            let paths = ignored.split_whitespace().chain(kept.split_whitespace());
            assert_eq!(Vec::from_iter(paths.filter(|it| ignores(it))).join(" "), ignored, "{text}");
        }
    }
}
