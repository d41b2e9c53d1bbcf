//! Reads the client's messages, and finds the next one after one that is malformed.

use std::io::{self, BufRead, ErrorKind, Read};

use lsp_server::Message;

const HEADER: &[u8] = b"content-length:";
/// Room for a file at the core's limit, with each of its characters escaped.
const MESSAGE_LIMIT: u64 = 200_000_000;

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<io::Result<Message>> {
    let mut line = Vec::new();
    // What is left of a broken message runs into the header of the next.
    let length = loop {
        line.clear();
        input.take(MESSAGE_LIMIT).read_until(b'\n', &mut line).ok().filter(|&it| it > 0)?;
        let at = line.windows(HEADER.len()).rposition(|it| it.eq_ignore_ascii_case(HEADER));
        if let Some(at) = at {
            break String::from_utf8_lossy(&line[at + HEADER.len()..]).trim().parse::<u64>();
        }
    };
    let Some(length) = length.ok().filter(|&it| it <= MESSAGE_LIMIT) else {
        return Some(Err(ErrorKind::InvalidData.into()));
    };
    let header = format!("Content-Length: {length}\r\n");
    Message::read(&mut header.as_bytes().chain(input)).transpose()
}
