//! `--fetch`, against a server on the loopback interface.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use crate::sandbox::{Sandbox, faulty_types, service, types};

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
    // A proxy is asked for a whole URL.
    let path =
        path.strip_prefix("http://").and_then(|it| Some(&it[it.find('/')?..])).unwrap_or(path);
    let secure = format!("302 Found\r\nLocation: https://{}/web.yaml", stream.local_addr()?);
    let (status, body) = match path {
        "/latest/all.yaml" => ("302 Found\r\nLocation: ../v2/all.yaml?key=a/b", String::new()),
        "/v2/all.yaml?key=a/b" => ("200 OK", "imports: [web.yaml]".into()),
        "/v2/web.yaml" => ("200 OK", types()),
        "/secure.yaml" => (&*secure, String::new()),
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
    assert_eq!(sandbox.check("main.yaml").exits(1).problems(), ["main.yaml import-not-loaded"]);
    sandbox.check(&format!("main.yaml --fetch --map-import {}=.", server.url)).exits(1);
    sandbox.write("toscope.toml", format!("import-map.'{}' = '.'", server.url));
    sandbox.check("main.yaml --fetch").exits(1);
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
fn the_imports_of_a_redirected_file_start_from_where_it_came_from() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    sandbox.write("main.yaml", service(&[&format!("{}/latest/all.yaml", server.url)]));
    sandbox.check("main.yaml --fetch").exits(0);
    assert_eq!(server.requests(), ["/latest/all.yaml", "/v2/all.yaml?key=a/b", "/v2/web.yaml"]);
}

#[test]
fn a_file_that_is_reached_with_and_without_a_redirect_is_one_file() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    let [moved, web] = ["moved", "web"].map(|name| format!("{}/{name}.yaml", server.url));
    for imports in [[&*moved, &*web], [&*web, &*moved]] {
        sandbox.write("main.yaml", service(&imports));
        let run = sandbox.check("main.yaml --fetch");
        assert_eq!(run.problems(), [format!("{} unknown-type", imports[0])]);
    }
}

#[test]
fn the_proxy_goes_by_the_scheme_of_each_request() {
    let (sandbox, [origin, one, two]) = (Sandbox::new(), [(); 3].map(|()| Server::start()));
    let (web, secure) = (format!("{}/web.yaml", origin.url), format!("{}/secure.yaml", origin.url));
    let (a, b) = (one.url.as_str(), two.url.as_str());
    for (import, variables, expected) in [
        (&web, &[("HTTPS_PROXY", a)][..], [1, 0, 0]),
        (&web, &[("HTTPS_PROXY", a), ("HTTP_PROXY", b)], [0, 0, 1]),
        (&web, &[("http_proxy", a), ("ALL_PROXY", b)], [0, 1, 0]),
        (&web, &[("http_proxy", ""), ("ALL_PROXY", b)], [0, 0, 1]),
        (&web, &[("http_proxy", a), ("NO_PROXY", "127.0.0.0/8")], [1, 0, 0]),
        (&web, &[("ALL_PROXY", &a.replace("http", "socks5"))], [0, 0, 0]),
        (&secure, &[("https_proxy", a), ("ALL_PROXY", b)], [0, 1, 1]),
    ] {
        sandbox.write("main.yaml", service(&[import]));
        let mut command = sandbox.command("validate main.yaml --fetch");
        for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        let run = Sandbox::finish(command.envs(variables.iter().copied()), b"").exits(1);
        let requests = [&origin, &one, &two].map(|server| server.requests().len());
        assert_eq!(requests, expected, "{variables:?} {run:?}");
        let is_loaded = *import == web && expected.contains(&1);
        assert_eq!(run.stdout.contains("unknown-type"), is_loaded, "{variables:?} {run:?}");
    }
}

#[test]
fn a_download_that_fails_says_why() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    let url = &server.url;
    for (import, reason) in [
        (format!("{url}/not here.yaml"), "status 404"),
        (format!("{url}/circle.yaml"), "more than 5 times"),
        (format!("{url}/page.yaml"), "a web page"),
        (format!("{}/web.yaml", url.replace("http", "ftp")), "only `http` and `https`"),
        (format!("{url}/endless.yaml"), "limit of 20 MB"),
    ] {
        sandbox.write("main.yaml", service(&[&import]));
        let run = sandbox.check("main.yaml --fetch").exits(1);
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
    let run = sandbox.check("main.yaml --fetch").exits(1);
    assert!(run.stdout.contains("could not be loaded"), "{run:?}");
}
