//! `--fetch`, against a server on the loopback interface.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use crate::sandbox::{Sandbox, faulty_types, service};

struct Server {
    url: String,
    requests: Receiver<String>,
}

impl Server {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (log, requests) = channel();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let path = requested_path(&stream);
                log.send(path.clone()).unwrap();
                // The client is free to hang up.
                let _ = answer(stream, &path);
            }
        });
        Self { url, requests }
    }

    fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}

fn requested_path(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    head.concat().split(' ').nth(1).unwrap_or_default().into()
}

fn answer(mut stream: TcpStream, path: &str) -> io::Result<()> {
    let (status, body) = match path {
        "/a/all.yaml" => ("200 OK", "imports: [../moved.yaml]".into()),
        "/moved.yaml" => ("302 Found\r\nLocation: /web.yaml", String::new()),
        "/web.yaml" => ("200 OK", faulty_types()),
        "/circle.yaml" => ("302 Found\r\nLocation: /circle.yaml", String::new()),
        "/page.yaml" => ("200 OK", "\n<!DOCTYPE html><p>Sign in".into()),
        "/endless.yaml" => ("200 OK", String::new()),
        _ => ("404 Not Found", String::new()),
    };
    write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n\r\n{body}")?;
    if path == "/endless.yaml" {
        io::copy(&mut io::repeat(b'#'), &mut stream)?;
    }
    Ok(())
}

#[test]
fn nothing_is_fetched_unasked_or_when_it_is_mapped() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    sandbox.write("main.yaml", service(&[&format!("{}/web.yaml", server.url)]));
    assert_eq!(sandbox.check("main.yaml").exits(0).problems(), ["main.yaml import-not-loaded"]);
    sandbox.check(&format!("main.yaml --fetch --map-import {}=.", server.url)).exits(0);
    assert_eq!(server.requests(), [""; 0]);
}

#[test]
fn imports_and_their_imports_are_fetched_once() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    for name in ["a.yaml", "b.yaml"] {
        sandbox.write(name, service(&[&format!("{}/a/all.yaml", server.url)]));
    }
    let run = sandbox.check("a.yaml b.yaml --fetch");
    assert_eq!(run.errors(), [format!("{}/moved.yaml unknown-type", server.url)]);
    assert_eq!(server.requests(), ["/a/all.yaml", "/moved.yaml", "/web.yaml"]);
}

#[test]
fn a_download_that_fails_says_why() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    let url = &server.url;
    for (import, reason, status) in [
        (format!("{url}/not here.yaml"), "status 404", 0),
        (format!("{url}/circle.yaml"), "more than 5 times", 0),
        (format!("{url}/page.yaml"), "a web page", 0),
        (format!("{}/web.yaml", url.replace("http", "ftp")), "only `http` and `https`", 0),
        (format!("{url}/endless.yaml"), "limit of 20 MB", 1),
    ] {
        sandbox.write("main.yaml", service(&[&import]));
        let run = sandbox.check("main.yaml --fetch").exits(status);
        assert!(run.problems().len() == 1 && run.stdout.contains(reason), "{run:?}");
        assert!(!run.stdout.contains("--fetch"), "{run:?}");
    }
}

#[test]
fn https_does_not_take_a_plain_answer() {
    let (sandbox, listener) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("https://{}/web.yaml", listener.local_addr().unwrap());
    thread::spawn(move || answer(listener.accept()?.0, "/web.yaml"));
    sandbox.write("main.yaml", service(&[&url]));
    let run = sandbox.check("main.yaml --fetch").exits(0);
    assert!(run.stdout.contains("could not be loaded"), "{run:?}");
}
