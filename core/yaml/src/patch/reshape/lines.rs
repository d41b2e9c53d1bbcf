//! Lines of new and of kept text, and the patches that they come to.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile};

use super::comments::Loose;

pub(super) enum Piece {
    New(String),
    Kept(Range<usize>),
}

/// A kept part of several lines counts as one.
#[derive(Default)]
pub(super) struct Line {
    pub indent: usize,
    pub above: Vec<Loose>,
    pub below: Vec<Loose>,
    pub pieces: Vec<Piece>,
    /// Each with the blanks before it. All but the first get a line of their own.
    pub beside: Vec<String>,
    /// It may end in a block scalar, which would take a comment for its text.
    pub is_open: bool,
}

/// The first of `lines` goes on with the line on which `region` starts.
pub(super) fn patches(file: &SourceFile, region: Range<usize>, lines: Vec<Line>) -> Vec<Patch> {
    let pieces = pieces(file.newline(), lines);
    // A kept part stays where it is, unless one from further up is written after it.
    let mut limit = region.end;
    let mut stays = vec![false; pieces.len()];
    for (index, piece) in pieces.iter().enumerate().rev() {
        if let Piece::Kept(range) = piece
            && range.end <= limit
        {
            (stays[index], limit) = (true, range.start);
        }
    }
    let (mut patches, mut done, mut text) = (Vec::new(), region.start, String::new());
    let mut replace = |range: Range<usize>, text: String| {
        if file.text()[range.clone()] != text {
            patches.push(Patch { span: file.span(range), text });
        }
    };
    for (piece, stays) in pieces.into_iter().zip(stays) {
        match piece {
            Piece::New(new) => text += &new,
            Piece::Kept(range) if stays => {
                replace(done..range.start, std::mem::take(&mut text));
                done = range.end;
            }
            Piece::Kept(range) => text += &file.text()[range],
        }
    }
    replace(done..region.end, text);
    patches
}

fn pieces(newline: &str, lines: Vec<Line>) -> Vec<Piece> {
    let mut all = Vec::new();
    for (index, mut line) in lines.into_iter().enumerate() {
        let own_line = |it: &Loose| {
            let indent =
                if it.is_blank() { 0 } else { line.indent.saturating_add_signed(it.offset) };
            Piece::New(format!("{newline}{:indent$}{}", "", it.text))
        };
        if index == 0 {
            let comments = line.above.iter().filter(|it| !it.is_blank());
            line.beside.extend(comments.map(|it| format!(" {}", it.text)));
        } else {
            all.extend(line.above.iter().map(own_line));
            all.push(Piece::New(format!("{newline}{:1$}", "", line.indent)));
        }
        all.extend(line.pieces);
        let mut comments = line.beside.into_iter();
        if !line.is_open {
            all.extend(comments.next().map(Piece::New));
        }
        let others = comments.map(|it| Loose { offset: 0, text: it.trim_start().into() });
        all.extend(others.chain(line.below).filter(|it| !it.is_blank()).map(|it| own_line(&it)));
    }
    all
}
