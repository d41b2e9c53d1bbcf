//! Where a file or a folder lies, equal for all spellings of its URI.

use percent_encoding::percent_decode_str;
use toscope_model::workspace::location;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The scheme and the authority, such as `file://` or `vscode-vfs://github`.
    origin: String,
    /// Decoded and normalized. On Windows it starts with a drive, in lower case.
    path: String,
}

impl Place {
    pub fn of_uri(uri: &str) -> Self {
        let (scheme, rest) = uri.split_once(':').unwrap_or(("file", uri));
        let (authority, path) = match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            None => ("", rest),
        };
        let scheme = scheme.to_ascii_lowercase();
        let authority = if scheme == "file" && authority == "localhost" { "" } else { authority };
        Self::new(format!("{scheme}://{authority}"), &percent_decode_str(path).decode_utf8_lossy())
    }

    /// Of an absolute path on this machine, or of one that starts with a server's name.
    pub fn of_path(path: &str) -> Self {
        match path.strip_prefix("\\\\").and_then(|it| it.split_once('\\')) {
            Some((server, path)) => Self::new(format!("file://{server}"), &format!("/{path}")),
            None => Self::new("file://".into(), path),
        }
    }

    fn new(origin: String, path: &str) -> Self {
        let on_drive = match path.trim_start_matches('/').split_once(':') {
            Some((drive, rest)) if drive.len() == 1 && !rest.starts_with(|it| !is_slash(it)) => {
                Some(format!("{}:/{rest}", drive.to_ascii_lowercase()))
            }
            _ => None,
        };
        Self { origin, path: location::normalize(on_drive.as_deref().unwrap_or(path)) }
    }

    pub fn uri(&self) -> String {
        let path = location::encode(self.path.trim_start_matches('/'));
        format!("{}/{}", self.origin, path.replacen("%3A/", ":/", usize::from(self.is_on_drive())))
    }

    /// As the system spells it. `None` for what is in no file system.
    pub fn system_path(&self) -> Option<String> {
        match self.origin.strip_prefix("file://")? {
            "" => Some(self.path.clone()),
            server => cfg!(windows).then(|| format!("//{server}{}", self.path)),
        }
    }

    /// Whether it is a text that has not been saved, and so has nothing around it.
    pub(crate) fn is_nowhere(&self) -> bool {
        !self.path.starts_with('/') && !self.is_on_drive()
    }

    fn is_on_drive(&self) -> bool {
        self.path.get(1..3) == Some(":/")
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn name(&self) -> &str {
        location::file_name(&self.path)
    }

    /// `path` may be absolute, but never leads to another origin.
    pub(crate) fn join(&self, path: &str) -> Self {
        Self::new(self.origin.clone(), &location::join(&self.path, path))
    }

    pub(crate) fn child(&self, name: &str) -> Self {
        self.join(&format!("./{name}"))
    }

    pub fn parent(&self) -> Option<Self> {
        let path = location::folder_of(&self.path);
        (path != self.path).then(|| Self { origin: self.origin.clone(), path })
    }

    /// Itself, and then each folder around it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    pub(crate) fn has_origin_of(&self, other: &Self) -> bool {
        self.origin == other.origin
    }

    /// Its path from `folder`, if it is that folder or lies in it.
    pub(crate) fn within(&self, folder: &Self) -> Option<&str> {
        let is_within = self.path == folder.path || location::is_inside(&self.path, &folder.path);
        let rest = self.path.get(folder.path.len()..).filter(|_| is_within)?;
        self.has_origin_of(folder).then(|| rest.trim_start_matches('/'))
    }
}

fn is_slash(letter: char) -> bool {
    matches!(letter, '/' | '\\')
}

#[cfg(test)]
mod tests {
    use super::Place;

    #[test]
    fn each_spelling_of_a_uri_gives_one_place() {
        for (usual, others) in [
            (
                "file:///a%20b/%C3%A9.yaml",
                &["file:/a b/é.yaml", "FILE://localhost/a%20b/%c3%a9.yaml"],
            ),
            ("file:///c:/a/b", &["file:///C%3A/a/b/", "file:///c:/x/../a/b"]),
            ("vscode-vfs://github/a", &["vscode-vfs://github/a/", "vscode-vfs://github/./a"]),
        ] {
            assert_eq!(others.map(|it| Place::of_uri(it).uri()), [usual; 2]);
        }
        assert_eq!(Place::of_path("C:\\a\\b"), Place::of_uri("file:///c%3A/a/b"));
        assert_eq!(Place::of_path("\\\\host\\a\\b"), Place::of_uri("file://host/a/b"));
    }

    #[test]
    fn a_folder_holds_what_is_below_it_at_its_origin() {
        let within =
            |file, folder| Some(Place::of_uri(file).within(&Place::of_uri(folder))?.into());
        assert_eq!(within("file:///a/b/c", "file:///a"), Some(String::from("b/c")));
        assert_eq!(within("file:///a", "file:///"), Some("a".into()));
        assert_eq!(within("file:///ab", "file:///a"), None);
        assert_eq!(within("git:///a/b", "file:///a"), None);
        assert_eq!(Place::of_uri("file:///a").join("//host/b").uri(), "file:///host/b");
    }
}
