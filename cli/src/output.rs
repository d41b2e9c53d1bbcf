//! Writes results to standard output.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;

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

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

pub fn print_yaml(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| out.write_all(serde_yaml::to_string(value).map_err(io::Error::other)?.as_bytes()))
}
