//! One side of a comparison: the templates of a folder or a package, and the files beside them.

use crate::analysis::Analysis;

pub(super) type Content<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// One side for [`Diff::between_projects`](crate::Diff::between_projects).
#[derive(Clone)]
pub struct Project<'a> {
    pub(super) folder: &'a str,
    pub(super) roots: Vec<&'a Analysis>,
    pub(super) content: Option<Content<'a>>,
}

impl<'a> Project<'a> {
    /// The analyses of the files that no other imports. Files are paired by their paths from
    /// `folder`, which is a path in their workspace, and may be empty.
    pub fn new(folder: &'a str, roots: impl IntoIterator<Item = &'a Analysis>) -> Self {
        Self { folder, roots: roots.into_iter().collect(), content: None }
    }

    /// Has the files of artifacts and operations compared too. `content` is asked for a path in
    /// the workspace, and gives the file's bytes or a digest of them, or `None` if there is none.
    pub fn with_content(self, content: Content<'a>) -> Self {
        Self { content: Some(content), ..self }
    }
}
