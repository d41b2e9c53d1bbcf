//! A digest as a file writes it, and how another is written in its place.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use toscope_base::source::{Patch, SourceFile, Span};

use crate::archive::Algorithm;

pub(super) struct DeclaredDigest {
    /// Without its quotes, and without a prefix such as `sha256:`.
    pub span: Span,
    /// The error holds the name of one that toscope lacks, which is empty if none is given.
    pub algorithm: Result<Algorithm, String>,
    /// Without the line breaks that a long one may have.
    value: String,
}

impl DeclaredDigest {
    /// `None` for an empty one.
    pub fn new(file: &SourceFile, mut range: Range<usize>, name: Option<&str>) -> Option<Self> {
        let prefix = file.text()[range.clone()].split_once(':').map(|(prefix, _)| prefix);
        let prefix = prefix.filter(|it| Algorithm::named(it).is_some());
        range.start += prefix.map_or(0, |it| it.len() + 1);
        let value: String = file.text()[range.clone()].split_whitespace().collect();
        let name = prefix.or(name).unwrap_or_default();
        // The standard's own example of a name is "SHA", which leaves the size open.
        let is_vague = ["", "sha", "sha2", "sha-2"].contains(&&*name.to_ascii_lowercase());
        let by_size = || Algorithm::ALL.into_iter().find(|it| it.size() * 2 == value.len());
        let algorithm = if is_vague { by_size() } else { Algorithm::named(name) };
        let algorithm = algorithm.ok_or_else(|| name.to_owned());
        (!value.is_empty()).then(|| Self { span: file.span(range), algorithm, value })
    }

    pub fn matches(&self, digest: &str) -> bool {
        self.value.eq_ignore_ascii_case(digest) || self.value == self.spelling_of(digest)
    }

    /// Writes `digest` as this one is written: in its notation, its case and its lines.
    pub fn replaced(&self, file: &SourceFile, digest: &str) -> Patch {
        let new = self.spelling_of(digest);
        let mut letters = new.chars();
        let in_place = |old: char| if old.is_whitespace() { Some(old) } else { letters.next() };
        let text = match new.len() == self.value.chars().count() {
            true => file.slice(self.span).chars().filter_map(in_place).collect(),
            false => new,
        };
        Patch { span: self.span, text }
    }

    fn spelling_of(&self, digest: &str) -> String {
        let is_hex = self.value.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_base64 = STANDARD.decode(&self.value).is_ok_and(|it| it.len() * 2 == digest.len());
        let has = |letters: fn(&u8) -> bool| self.value.as_bytes().iter().any(letters);
        if is_base64 {
            STANDARD.encode(hex::decode(digest).unwrap_or_default())
        } else if is_hex && has(u8::is_ascii_uppercase) && !has(u8::is_ascii_lowercase) {
            digest.to_ascii_uppercase()
        } else {
            digest.to_owned()
        }
    }
}
