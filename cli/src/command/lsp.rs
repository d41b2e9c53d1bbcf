//! `toscope lsp`: runs the language server on standard input and output.

mod disk;
mod input;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::Message;
use toscope_lsp::{Next, Place, Server};

use crate::outcome::{Failure, Outcome, Status, cause};
use disk::Disk;

/// Work that nobody waits for starts once the client has been quiet for so long.
const PAUSE: Duration = Duration::from_millis(50);

/// JSON-RPC answers what it cannot read with no id, which [`Message`] cannot say.
const PARSE_ERROR: &str =
    r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the message is malformed"}}"#;

enum Event {
    Message(Message),
    Malformed,
    FileChanged(Place),
    InputEnded,
}

pub fn run() -> Outcome {
    let (sender, events) = mpsc::channel();
    let of_disk = sender.clone();
    let disk = Disk::new(move |place| drop(of_disk.send(Event::FileChanged(place))));
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Some(read) = input::read(&mut stdin) {
            _ = sender.send(read.map_or(Event::Malformed, Event::Message));
        }
        _ = sender.send(Event::InputEnded);
    });
    serve(Server::new(Box::new(disk)), &events, &mut io::stdout().lock())
        .map_err(|error| Failure(format!("cannot write to the client: {}", cause(&error))))
}

fn serve(mut server: Server, events: &Receiver<Event>, out: &mut impl Write) -> io::Result<Status> {
    let (mut quiet_at, mut has_ended) = (Instant::now(), false);
    loop {
        server.take_messages().iter().try_for_each(|message| message.write(out))?;
        let patience = match server.next() {
            Next::Exit { is_clean: true } => return Ok(Status::Success),
            Next::Exit { is_clean: false } => return Ok(Status::Rejected),
            Next::Urgent => Duration::ZERO,
            _ if has_ended => return Ok(Status::Rejected),
            Next::Background => quiet_at.saturating_duration_since(Instant::now()),
            Next::Nothing => Duration::MAX,
        };
        match events.recv_timeout(patience) {
            Ok(Event::Message(message)) => {
                quiet_at = Instant::now() + PAUSE;
                server.receive(message);
            }
            Ok(Event::Malformed) => {
                write!(out, "Content-Length: {}\r\n\r\n{PARSE_ERROR}", PARSE_ERROR.len())?;
                out.flush()?;
            }
            Ok(Event::FileChanged(place)) => {
                // A file that is written without end must not put all work off.
                if server.next() == Next::Nothing {
                    quiet_at = Instant::now() + PAUSE;
                }
                server.file_changed(&place);
            }
            Ok(Event::InputEnded) => has_ended = true,
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => server.work(),
        }
    }
}
