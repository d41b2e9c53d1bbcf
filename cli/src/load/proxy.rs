//! Chooses the proxy for a URL by the environment's variables, as curl does.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

/// ureq's own reading of the variables takes the first that is set, whatever the URL's scheme.
#[derive(Default)]
pub struct Proxies {
    http: Option<Variable>,
    https: Option<Variable>,
    exceptions: String,
}

struct Variable {
    name: String,
    value: String,
}

impl Proxies {
    pub fn from_env() -> Self {
        Self {
            http: variable("http_proxy").or_else(|| variable("all_proxy")),
            https: variable("https_proxy").or_else(|| variable("all_proxy")),
            exceptions: variable("no_proxy").map(|it| it.value).unwrap_or_default(),
        }
    }

    /// A proxy that cannot be used is an error, and is not gone around.
    pub fn for_url(&self, url: &Uri) -> Result<Option<Proxy>, String> {
        let variable = if url.scheme_str() == Some("https") { &self.https } else { &self.http };
        let host = url.host().unwrap_or_default();
        let Some(Variable { name, value }) = variable.as_ref().filter(|_| !self.excepts(host))
        else {
            return Ok(None);
        };
        match Proxy::new(value) {
            Ok(it) if matches!(it.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
                Ok(Some(it))
            }
            _ => Err(format!("`{name}` is not the address of an HTTP or HTTPS proxy")),
        }
    }

    fn excepts(&self, host: &str) -> bool {
        let bare = |name: &str| name.trim_matches(['[', ']', '.']).to_ascii_lowercase();
        let host = bare(host);
        let covers = |entry: &str| match host.parse::<IpAddr>() {
            Ok(address) => {
                entry.parse() == Ok(address)
                    || entry.parse().is_ok_and(|network: IpNet| network.contains(&address))
            }
            Err(_) => {
                let domain = entry.trim_start_matches("*.");
                host.strip_suffix(domain).is_some_and(|it| it.is_empty() || it.ends_with('.'))
            }
        };
        self.exceptions.split([',', ' ']).any(|entry| entry == "*" || covers(&bare(entry)))
    }
}

/// In lower case, or else in upper case. An empty one counts as not set.
fn variable(name: &str) -> Option<Variable> {
    [name.to_owned(), name.to_ascii_uppercase()].into_iter().find_map(|name| {
        let value = std::env::var(&name).ok().filter(|it| !it.is_empty())?;
        Some(Variable { name, value })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exception_covers_a_domain_or_a_network() {
        let exceptions = "Example.org, .a.example,*.b.example,10.0.0.0/8,::1,0.2.1,".into();
        let proxies = Proxies { exceptions, ..Proxies::default() };
        for host in
            ["example.org", "x.example.org.", "a.example", "x.b.example", "10.1.2.3", "[::1]"]
        {
            assert!(proxies.excepts(host), "{host}");
        }
        for host in ["myexample.org", "example.org.uk", "example", "192.0.2.1"] {
            assert!(!proxies.excepts(host), "{host}");
        }
    }
}
