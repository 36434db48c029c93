//! One request and its response, apart from how they travel.

pub use ureq::http::Method;
use url::{Host, Url};

use crate::forum::Result;

/// The largest page, in bytes after decompression.
pub const PAGE_LIMIT: usize = 16 << 20;

/// Sends exactly what it is given: no redirects, cookies or retries. Any status is a response.
pub trait Transport: Send {
    fn send(&mut self, request: &Request) -> Result<Response>;
}

impl<F: FnMut(&Request) -> Result<Response> + Send> Transport for F {
    fn send(&mut self, request: &Request) -> Result<Response> {
        self(request)
    }
}

/// Not `Debug`, since it carries passwords and hands.
#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        values(&self.headers, name).next()
    }

    /// A parameter of the address.
    pub fn query(&self, name: &str) -> Option<String> {
        self.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    /// Every value of a field in a UTF-8 form body.
    pub fn fields(&self, name: &str) -> impl Iterator<Item = String> {
        url::form_urlencoded::parse(&self.body).filter(move |(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    pub fn field(&self, name: &str) -> Option<String> {
        self.fields(name).next()
    }

    pub fn cookie(&self, name: &str) -> Option<&str> {
        self.header("cookie")?.split(';').find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
    }
}

impl Response {
    pub fn new(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Response { status, headers: Vec::new(), body: body.into() }.with("content-type", content_type)
    }

    pub fn html(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self::new(status, "text/html; charset=utf-8", body)
    }

    pub fn redirect(to: &str) -> Self {
        Self::html(302, "").with("location", to)
    }

    pub fn with(mut self, header: &str, value: impl Into<String>) -> Self {
        self.headers.push((header.to_owned(), value.into()));
        self
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        values(&self.headers, name).next()
    }
}

pub fn pairs(headers: &ureq::http::HeaderMap) -> Vec<(String, String)> {
    headers.iter().map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into())).collect()
}

pub(super) fn values<'a>(headers: &'a [(String, String)], name: &str) -> impl Iterator<Item = &'a str> {
    headers.iter().filter(move |(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
