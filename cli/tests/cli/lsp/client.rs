//! Speaks with a running `toscope lsp`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use toscope_lsp::Place;

/// For a test that is stuck, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    messages: Receiver<Value>,
    /// The last notice of diagnostics for each URI.
    pub published: BTreeMap<String, Value>,
}

pub fn uri(path: &Path) -> String {
    Place::of_path(path.to_str().unwrap()).uri()
}

impl Client {
    /// Characters are counted as the CLI counts them.
    pub fn start(folder: Option<&Path>) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_toscope"));
        let mut process =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length =
                    header.strip_prefix("Content-Length: ").unwrap().trim().parse::<usize>();
                let mut body = vec![0; "\r\n".len() + length.unwrap()];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let mut this = Self { process, messages, published: BTreeMap::new() };
        let capabilities = json!({ "general": { "positionEncodings": ["utf-32"] } });
        this.ask("initialize", json!({ "rootUri": folder.map(uri), "capabilities": capabilities }));
        this
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    fn send(&mut self, message: Value) {
        let body = message.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        loop {
            let message = self.hear().expect("the server does not answer");
            if message["id"] == 1 {
                return message.get("result").unwrap_or_else(|| panic!("{message}")).clone();
            }
        }
    }

    pub fn hear(&mut self) -> Option<Value> {
        let message = self.messages.recv_timeout(PATIENCE).ok()?;
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.published.insert(params["uri"].as_str().unwrap().into(), params.clone());
        }
        Some(message)
    }

    pub fn open(&mut self, path: &Path, text: &str) {
        let document =
            json!({ "uri": uri(path), "languageId": "yaml", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Listens until `seen` gives what is `expected`.
    #[track_caller]
    pub fn expect<T>(&mut self, seen: impl Fn(&Self) -> Vec<String>, expected: &[T])
    where
        String: PartialEq<T>,
        T: std::fmt::Debug,
    {
        while seen(self) != expected && self.hear().is_some() {}
        assert_eq!(seen(self), expected);
    }

    /// Each with the URI of its file.
    pub fn diagnostics(&self) -> impl Iterator<Item = (&str, &Value)> {
        let lists =
            self.published.iter().map(|(uri, it)| (uri, it["diagnostics"].as_array().unwrap()));
        lists.flat_map(|(uri, all)| all.iter().map(move |it| (uri.as_str(), it)))
    }

    /// The name of the file and the code of each.
    pub fn problems(&self) -> Vec<String> {
        let line = |(uri, it): (&str, &Value)| {
            format!("{} {}", uri.rsplit('/').next().unwrap(), it["code"].as_str().unwrap())
        };
        self.diagnostics().map(line).collect()
    }
}

impl Drop for Client {
    /// Closing its input ends it.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
