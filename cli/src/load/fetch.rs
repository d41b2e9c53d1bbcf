//! `--fetch`: downloads imports. No other part of the program opens a socket.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use iri_string::types::{UriReferenceStr, UriStr};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use ureq::http::Uri;
use ureq::http::header::LOCATION;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error};

use super::proxy::Proxies;
use super::read;
use crate::outcome::cause;

const TIME_FOR_ONE: Duration = Duration::from_secs(10);
const TIME_FOR_ALL: Duration = Duration::from_secs(60);
const BYTES_FOR_ALL: usize = 200_000_000;
const REDIRECTS: u32 = 5;
const NOT_IN_A_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'^')
    .add(b'{')
    .add(b'|')
    .add(b'}');

#[derive(Clone, Debug)]
pub struct Download {
    pub bytes: Vec<u8>,
    /// Where the last redirect led, if there was one.
    pub redirected_to: Option<String>,
}

/// Asks for each URL once, however many PATHs import it.
pub struct Fetcher {
    agent: Agent,
    proxies: Proxies,
    /// It stays locked during a download, so that no thread repeats one.
    ledger: Mutex<Ledger>,
}

struct Ledger {
    done: HashMap<String, Result<Download, String>>,
    time_left: Duration,
    bytes_left: usize,
}

impl Ledger {
    fn new(time_left: Duration) -> Mutex<Self> {
        Mutex::new(Self { done: HashMap::new(), time_left, bytes_left: BYTES_FOR_ALL })
    }
}

impl Fetcher {
    pub fn new() -> Self {
        #[allow(deprecated, reason = "it only lacks post-quantum key exchange; see Cargo.toml")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            // They are followed here, since each may call for another proxy.
            .max_redirects(0)
            .user_agent(concat!("toscope/", env!("CARGO_PKG_VERSION")));
        Self {
            agent: config.build().new_agent(),
            proxies: Proxies::from_env(),
            ledger: Ledger::new(TIME_FOR_ALL),
        }
    }

    /// The error says why there is no file.
    pub fn fetch(&self, url: &str) -> Result<Download, String> {
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = ledger.done.get(url) {
            return known.clone();
        }
        let download = self.within_limits(url, &mut ledger);
        ledger.done.insert(url.into(), download.clone());
        download
    }

    fn within_limits(&self, url: &str, ledger: &mut Ledger) -> Result<Download, String> {
        if ledger.time_left.is_zero() || ledger.bytes_left == 0 {
            return Err("the downloads have reached their limit of 60 seconds or 200 MB".into());
        }
        let start = Instant::now();
        let download = self.download(url, start + ledger.time_left.min(TIME_FOR_ONE));
        ledger.time_left = ledger.time_left.saturating_sub(start.elapsed());
        let download = download?;
        ledger.bytes_left = ledger.bytes_left.saturating_sub(download.bytes.len());
        if is_web_page(&download.bytes) {
            return Err("it is a web page; use the address of the raw file".into());
        }
        Ok(download)
    }

    fn download(&self, url: &str, deadline: Instant) -> Result<Download, String> {
        let mut url = escaped(url.as_bytes());
        for redirects in 0..=REDIRECTS {
            let scheme = url.split(':').next().unwrap_or_default().to_ascii_lowercase();
            if !matches!(&*scheme, "http" | "https") {
                return Err("only `http` and `https` are fetched".into());
            }
            let uri: Uri =
                url.parse().map_err(|error| format!("it is not a valid URL: {error}"))?;
            let proxy = self.proxies.for_url(&uri)?;
            let time = deadline.saturating_duration_since(Instant::now());
            let request = self.agent.get(uri).config().proxy(proxy).timeout_global(Some(time));
            let response = request.build().call().map_err(reason)?;
            if !response.status().is_redirection() {
                let body = response.into_body().into_reader();
                let bytes = read::limited(body).map_err(|error| reason(error.into()))?;
                return Ok(Download { bytes, redirected_to: (redirects > 0).then_some(url) });
            }
            let location = response.headers().get(LOCATION);
            url = location
                .and_then(|location| resolve(&url, &escaped(location.as_bytes())))
                .ok_or("it is redirected, but not to a valid URL")?;
        }
        Err(format!("it is redirected more than {REDIRECTS} times"))
    }
}

fn escaped(url: &[u8]) -> String {
    percent_encode(url, NOT_IN_A_URL).to_string()
}

fn resolve(base: &str, reference: &str) -> Option<String> {
    let base = UriStr::new(base).ok()?.to_absolute();
    Some(UriReferenceStr::new(reference).ok()?.resolve_against(base).to_string())
}

/// By its text, since servers give YAML all sorts of content types.
fn is_web_page(bytes: &[u8]) -> bool {
    let starts_with = |tag: &[u8]| {
        bytes.trim_ascii_start().get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag))
    };
    starts_with(b"<!doctype html") || starts_with(b"<html")
}

fn reason(error: Error) -> String {
    match error {
        Error::StatusCode(status) => format!("the server answered with status {status}"),
        Error::Timeout(_) => "it took longer than the limit: 10 seconds each, 60 in all".into(),
        Error::Io(error) => cause(&error),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_silent_server_uses_up_the_time_and_no_more() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = |name| format!("http://{}/{name}", server.local_addr().unwrap());
        let fetcher = Fetcher {
            proxies: Proxies::default(),
            ledger: Ledger::new(Duration::from_millis(50)),
            ..Fetcher::new()
        };
        assert!(fetcher.fetch(&url("a.yaml")).unwrap_err().contains("took longer"));
        assert!(fetcher.fetch(&url("b.yaml")).unwrap_err().contains("reached their limit"));
    }
}
