//! The bytes that a file is to hold.

use std::fs::File;
use std::io::{self, Seek, Write};

pub enum Content {
    Bytes(Vec<u8>),
    /// For what may not fit in memory.
    File(File),
}

impl Content {
    /// Gives how many bytes it has.
    pub fn write_to(&self, out: &mut File) -> io::Result<u64> {
        match self {
            Self::Bytes(bytes) => out.write_all(bytes).map(|()| bytes.len() as u64),
            Self::File(file) => (&*file).rewind().and_then(|()| io::copy(&mut &*file, out)),
        }
    }
}
