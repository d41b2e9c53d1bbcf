//! Writes results to standard output.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;
use toscope_base::diagnostic::is_bidi_control;

use crate::outcome::Failure;

/// A reader that has gone away, as `head` does, is no failure and changes no exit status.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::io("write to", Path::new("<stdout>"), &error))
        }
        _ => Ok(()),
    }
}

/// What would steer a terminal or reorder a line is escaped, so the data stays the same.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let needs_escape =
        |c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}') || is_bidi_control(c);
    print(|out| {
        for piece in serde_json::to_string_pretty(value)?.split_inclusive(needs_escape) {
            match piece.char_indices().next_back().filter(|(_, last)| needs_escape(*last)) {
                Some((at, last)) => write!(out, "{}\\u{:04x}", &piece[..at], u32::from(last))?,
                None => out.write_all(piece.as_bytes())?,
            }
        }
        writeln!(out)
    })
}
