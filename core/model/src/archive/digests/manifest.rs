//! Reads the blocks of a manifest or of `TOSCA.meta` that each describe one file, and takes such
//! blocks out.

use std::collections::BTreeSet;
use std::ops::Range;

use toscope_base::source::{Patch, SourceFile};

use super::declared::DeclaredDigest;
use super::reference::{FileReference, ReferenceKind};
use crate::archive::Algorithm;
use crate::archive::meta::{trimmed, unquoted, unwrapped};

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Source,
    Algorithm,
    Hash,
    /// `SHA-256: …`, as in TOSCA 1.0.
    Digest(Algorithm),
    Signature,
    Certificate,
    ContentType,
}

struct Field {
    key: Key,
    value: Range<usize>,
    lines: Range<usize>,
    /// Counts the empty lines before it.
    paragraph: usize,
}

/// In `TOSCA.meta` a block may start with `Name` as well as with `Source`.
pub(super) fn references(file: &SourceFile, is_meta: bool) -> Vec<FileReference> {
    let (fields, mut references) = fields(file, is_meta);
    let mut blocks: Vec<Vec<&Field>> = Vec::new();
    for paragraph in fields.chunk_by(|a, b| a.paragraph == b.paragraph) {
        let is_source = |field: &Field| field.key == Key::Source;
        // The fields of a block may come in any order, and may have empty lines between them.
        let Some(first) = paragraph.iter().position(is_source) else {
            blocks.last_mut().into_iter().for_each(|block| block.extend(paragraph));
            continue;
        };
        for (index, field) in paragraph.iter().enumerate() {
            match blocks.last_mut().filter(|_| index > 0 && (index == first || !is_source(field))) {
                Some(block) => block.push(field),
                None => blocks.push(vec![field]),
            }
        }
    }
    references.extend(blocks.iter().flat_map(|block| block_references(file, block)));
    references
}

pub(super) fn is_signed(file: &SourceFile) -> bool {
    ["-----BEGIN CMS-----", "-----BEGIN PKCS7-----"].iter().any(|it| file.text().contains(it))
}

fn block_references(file: &SourceFile, block: &[&Field]) -> Vec<FileReference> {
    let values = |key| block.iter().filter(move |it| it.key == key).map(|it| it.value.clone());
    let mut algorithms = values(Key::Algorithm).map(|name| &file.text()[name]);
    let digests = block.iter().filter_map(|field| match field.key {
        Key::Hash => DeclaredDigest::new(file, field.value.clone(), algorithms.next()),
        Key::Digest(algorithm) => {
            DeclaredDigest::new(file, field.value.clone(), Some(algorithm.name()))
        }
        _ => None,
    });
    let digests = digests.collect();
    let mut references: Vec<_> = [Key::Source, Key::Signature, Key::Certificate]
        .into_iter()
        .flat_map(values)
        .map(|name| {
            FileReference::new(
                ReferenceKind::Block,
                file.span(name.clone()),
                unwrapped(&file.text()[name]),
            )
        })
        .collect();
    let signature = values(Key::Signature).next().map(|name| unwrapped(&file.text()[name]));
    if let Some(source) = references.first_mut() {
        source.lines = block.iter().flat_map(|field| field.lines.clone()).collect();
        (source.digests, source.signature) = (digests, signature);
    }
    references
}

/// The fields that blocks are made of, and the lines in the form of OVF.
fn fields(file: &SourceFile, is_meta: bool) -> (Vec<Field>, Vec<FileReference>) {
    let (mut fields, mut of_ovf) = (Vec::<Field>::new(), Vec::new());
    let (mut paragraph, mut in_signature) = (0, false);
    for number in 0..file.line_count() {
        let range = content(file, number);
        let line = &file.text()[range.clone()];
        if in_signature || line.starts_with("-----BEGIN") {
            in_signature = !line.starts_with("-----END");
        } else if line.is_empty() {
            paragraph += 1;
        } else if line.starts_with('#') {
            continue;
        } else if let Some(reference) = ovf_reference(file, range.clone()) {
            of_ovf.push(FileReference { lines: vec![number], ..reference });
        } else if let Some((name, _)) = line.split_once(':') {
            let value = unquoted(file.text(), range.start + name.len() + 1..range.end);
            let field = |key| Field { key, value, lines: number..number + 1, paragraph };
            fields.extend(key(name.trim_end(), is_meta).map(field));
        } else if let Some(last) = fields.last_mut().filter(|last| last.lines.end == number)
            && indentation(file, number) > indentation(file, last.lines.start)
        {
            last.value = trimmed(file.text(), last.value.start..range.end);
            last.lines.end += 1;
        }
    }
    (fields, of_ovf)
}

fn key(name: &str, is_meta: bool) -> Option<Key> {
    Some(match &*name.to_ascii_lowercase() {
        "source" => Key::Source,
        "name" if is_meta => Key::Source,
        "algorithm" => Key::Algorithm,
        "hash" => Key::Hash,
        "signature" => Key::Signature,
        "certificate" => Key::Certificate,
        "content-type" => Key::ContentType,
        _ => Key::Digest(Algorithm::named(name)?),
    })
}

/// `SHA256(disk.vmdk)= …`, from the manifest that comes with an image.
fn ovf_reference(file: &SourceFile, line: Range<usize>) -> Option<FileReference> {
    let (left, _) = file.text()[line.clone()].rsplit_once('=')?;
    let (algorithm, name) = left.trim_end().strip_suffix(')')?.split_once('(')?;
    Algorithm::named(algorithm)?;
    let start = line.start + algorithm.len() + 1;
    let value = trimmed(file.text(), line.start + left.len() + 1..line.end);
    let reference =
        FileReference::new(ReferenceKind::Ovf, file.span(start..start + name.len()), name.into());
    Some(FileReference {
        digests: Vec::from_iter(DeclaredDigest::new(file, value, Some(algorithm))),
        ..reference
    })
}

/// Takes out `lines`, the headings that have nothing else under them, and for each paragraph that
/// goes, one empty line.
pub(super) fn without(file: &SourceFile, mut lines: BTreeSet<usize>) -> Vec<Patch> {
    if lines.is_empty() {
        return Vec::new();
    }
    let is_empty = |number: usize| content(file, number).is_empty();
    // For each heading that is still open: its line, and whether a line under it goes or stays.
    let mut open: Vec<(usize, bool, bool)> = Vec::new();
    let numbers = (0..file.line_count()).filter(|&number| !is_empty(number));
    for number in numbers.map(Some).chain([None]) {
        let ends =
            |heading| number.is_none_or(|it| indentation(file, it) <= indentation(file, heading));
        while let Some((heading, loses, keeps)) = open.pop_if(|(heading, ..)| ends(*heading)) {
            let goes = loses && !keeps;
            lines.extend(goes.then_some(heading));
            if let Some(outer) = open.last_mut() {
                *(if goes { &mut outer.1 } else { &mut outer.2 }) = true;
            }
        }
        let Some(number) = number else { break };
        if file.text()[content(file, number)].ends_with(':') {
            open.push((number, false, false));
        } else if let Some(outer) = open.last_mut() {
            *(if lines.contains(&number) { &mut outer.1 } else { &mut outer.2 }) = true;
        }
    }
    let all: Vec<_> = (0..file.line_count()).collect();
    let mut is_first = true;
    for paragraph in all.split(|&number| is_empty(number)).filter(|it| !it.is_empty()) {
        if paragraph.iter().all(|number| lines.contains(number)) {
            lines.insert(if is_first {
                paragraph[paragraph.len() - 1] + 1
            } else {
                paragraph[0] - 1
            });
        } else {
            is_first = false;
        }
    }
    let start = |number| match number < file.line_count() {
        true => without_bom(file, number).start,
        false => file.text().len(),
    };
    let patch =
        |number| Patch { span: file.span(start(number)..start(number + 1)), text: String::new() };
    lines.into_iter().map(patch).collect()
}

/// A line without the byte order mark.
fn without_bom(file: &SourceFile, number: usize) -> Range<usize> {
    let range = file.line_range(number);
    range.end - file.text()[range.clone()].trim_start_matches('\u{feff}').len()..range.end
}

fn content(file: &SourceFile, number: usize) -> Range<usize> {
    trimmed(file.text(), without_bom(file, number))
}

fn indentation(file: &SourceFile, number: usize) -> usize {
    let blanks = file.text()[without_bom(file, number)].chars().take_while(|c| c.is_whitespace());
    blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum()
}
