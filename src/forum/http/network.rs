//! The transport that uses the network.

use std::io::Read;
use std::time::Duration;

use ureq::{Agent, Proxy};

use super::{Method, PAGE_LIMIT, Request, Response, Transport, brief, is_loopback, pairs};
use crate::forum::{Error, Result, remark};

const USER_AGENT: &str = concat!("perevorot/", env!("CARGO_PKG_VERSION"), " (a bot that hosts the card game Coup)");
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const TIMEOUT: Duration = Duration::from_secs(60);

struct Network {
    direct: Agent,
    proxied: Agent,
}

/// Honours `HTTPS_PROXY`, `NO_PROXY` and their kin, except for loopback.
pub fn network() -> Box<dyn Transport> {
    Box::new(Network { direct: agent(None), proxied: agent(Proxy::try_from_env()) })
}

fn agent(proxy: Option<Proxy>) -> Agent {
    Agent::config_builder()
        .proxy(proxy)
        .user_agent(USER_AGENT)
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_global(Some(TIMEOUT))
        .build()
        .new_agent()
}

impl Transport for Network {
    fn send(&mut self, request: &Request) -> Result<Response> {
        let agent = if is_loopback(&request.url) { &self.direct } else { &self.proxied };
        let mut builder = ureq::http::Request::builder().method(request.method.clone()).uri(request.url.as_str());
        for (name, value) in &request.headers {
            // As a string, a value could hold only ASCII, and an account's name often does not.
            builder = builder.header(name, value.as_bytes());
        }
        let answer = match request.method {
            Method::GET => builder.body(()).map(|request| agent.run(request)),
            _ => builder.body(request.body.as_slice()).map(|request| agent.run(request)),
        };
        let origin = request.url.origin().ascii_serialization();
        let unreachable = |cause: String| Error::Unreachable(format!("{origin}: {}", brief(&cause)));
        let (head, body) = answer
            .map_err(|_| Error::Settings(remark("unsendable")))?
            .map_err(|error| unreachable(error.to_string()))?
            .into_parts();

        // The reader's own limit counts compressed bytes. One byte over ours tells the session to refuse.
        let mut bytes = Vec::new();
        let mut reader = body.into_reader().take(PAGE_LIMIT as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(|error| unreachable(error.to_string()))?;
        Ok(Response { status: head.status.as_u16(), headers: pairs(&head.headers), body: bytes })
    }
}
