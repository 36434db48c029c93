//! A visit to one forum: cookies, redirects, and the faults that look the same on every engine.

use std::sync::Arc;
use std::time::Duration;

use cookie_store::CookieStore;
use jiff::Timestamp;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::transport::values;
use super::{Form, Method, PAGE_LIMIT, Page, Request, Response, Transport, is_loopback, shown};
use crate::clock::Clock;
use crate::forum::{Error, Result, Settings, remark, remark_on};

const REDIRECT_LIMIT: usize = 8;
const USUAL_PAUSE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 3600);
const FORM_TYPE: &str = "application/x-www-form-urlencoded";

/// Every request goes through here, and none leaves the configured origin.
pub struct Session {
    root: Url,
    transport: Box<dyn Transport>,
    clock: Arc<dyn Clock>,
    cookies: CookieStore,
    headers: Vec<(&'static str, SecretString)>,
    time: Option<Timestamp>,
    passes_json_429: bool,
}

impl Session {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        let root = settings.url.clone();
        let is_exposed = !settings.is_guest() && !settings.allow_http && !is_loopback(&root);
        match root.scheme() {
            "http" if is_exposed => Err(Error::Settings(format!("{}: {}", shown(&root), remark("plain-http")))),
            "http" | "https" => Ok(Session {
                root,
                transport,
                clock,
                cookies: CookieStore::new(),
                headers: Vec::new(),
                time: None,
                passes_json_429: false,
            }),
            _ => Err(Error::Settings(remark_on("not-web", shown(&root)))),
        }
    }

    /// Sends a header, such as an API key, with every request.
    pub fn with_header(mut self, name: &'static str, value: SecretString) -> Self {
        self.headers.push((name, value));
        self
    }

    /// Returns a 429 in JSON as a page, for engines whose limit on one action looks like that.
    pub fn passing_json_429(mut self) -> Self {
        self.passes_json_429 = true;
        self
    }

    /// The address of a path relative to the forum's root. Write it without a leading slash, or a
    /// forum in a sub-folder breaks.
    pub fn url(&self, path: &str) -> Url {
        self.root.join(path).unwrap_or_else(|_| self.root.clone())
    }

    pub fn clock(&self) -> &dyn Clock {
        &*self.clock
    }

    /// From the `Date` header of the latest response.
    pub fn time(&self) -> Option<Timestamp> {
        self.time
    }

    /// The forum's time if it has told it, otherwise ours.
    pub fn now(&self) -> Timestamp {
        self.time.unwrap_or_else(|| self.clock.now())
    }

    pub fn forget_cookies(&mut self) {
        self.cookies.clear();
    }

    /// Follows redirects. A 4xx other than 429 is a page.
    pub fn get(&mut self, path: &str) -> Result<Page> {
        let mut page = self.peek(path)?;
        for _ in 0..REDIRECT_LIMIT {
            let Some(target) = page.location.take() else { return Ok(page) };
            page = self.peek(target.as_str())?;
        }
        Err(page.unreadable(&remark("circle")))
    }

    /// A GET that leaves a redirect in `Page::location`.
    pub fn peek(&mut self, path: &str) -> Result<Page> {
        self.exchange(Method::GET, self.url(path), Vec::new(), Vec::new())
    }

    /// Posts a form in its page's charset. A redirect is left in `Page::location`.
    pub fn submit(&mut self, form: &Form) -> Result<Page> {
        let headers = vec![("content-type", FORM_TYPE.to_owned()), ("referer", form.referer.to_string())];
        self.exchange(Method::POST, form.action.clone(), headers, form.encode().into_bytes())
    }

    /// A write to an API, urlencoded in UTF-8. A redirect is left in `Page::location`.
    pub fn send(&mut self, method: Method, path: &str, fields: &[(&str, &str)]) -> Result<Page> {
        let body = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.exchange(method, self.url(path), vec![("content-type", FORM_TYPE.to_owned())], body.into_bytes())
    }

    fn exchange(&mut self, method: Method, mut url: Url, own: Vec<(&str, String)>, body: Vec<u8>) -> Result<Page> {
        if url.origin() != self.root.origin() {
            return Err(misdirected(&url));
        }
        url.set_fragment(None);
        let cookies: Vec<_> =
            self.cookies.get_request_values(&url).map(|(name, value)| format!("{name}={value}")).collect();
        let headers = (own.into_iter())
            .chain(self.headers.iter().map(|(name, value)| (*name, value.expose_secret().to_owned())))
            .chain((!cookies.is_empty()).then(|| ("cookie", cookies.join("; "))))
            .map(|(name, value)| (name.to_owned(), value));
        let request = Request { method, url, headers: headers.collect(), body };

        let response = self.transport.send(&request)?;
        for cookie in values(&response.headers, "set-cookie") {
            // A browser also drops a cookie that is malformed or meant for another site.
            let _ = self.cookies.parse(cookie, &request.url);
        }
        self.time = response.header("date").and_then(http_date).or(self.time);
        self.screen(request, response)
    }

    fn screen(&self, request: Request, response: Response) -> Result<Page> {
        if response.body.len() > PAGE_LIMIT {
            let cause = remark("too-large");
            return Err(Error::Unreadable { url: shown(&request.url), cause });
        }
        let page = Page::new(request.url, &response);
        let is_challenge = response.header("cf-mitigated") == Some("challenge");
        if is_challenge || matches!(page.status, 403 | 429 | 503) && page.shows_captcha() {
            return Err(Error::Captcha(shown(&page.url)));
        }
        let is_json = response.header("content-type").is_some_and(|kind| kind.contains("json"));
        match (page.status, &page.location) {
            (429, _) if !(is_json && self.passes_json_429) => Err(Error::RateLimited(self.pause(&response))),
            (503, _) => Err(Error::Unavailable(remark_on("maintenance", shown(&page.url)))),
            (408 | 500.., _) => Err(Error::Unavailable(format!("HTTP {}: {}", page.status, shown(&page.url)))),
            // These ask for the body again at another address.
            (307 | 308, Some(target)) if request.method != Method::GET => Err(misdirected(target)),
            _ => Ok(page),
        }
    }

    fn pause(&self, response: &Response) -> Duration {
        let asked = response.header("retry-after").and_then(|value| match value.trim().parse() {
            Ok(seconds) => Some(Duration::from_secs(seconds)),
            Err(_) => Some(http_date(value)?.duration_since(self.now()).try_into().unwrap_or_default()),
        });
        asked.unwrap_or(USUAL_PAUSE).clamp(Duration::from_secs(1), LONGEST_PAUSE)
    }
}

fn misdirected(target: &Url) -> Error {
    Error::Settings(remark_on("misdirected", shown(target)))
}

fn http_date(text: &str) -> Option<Timestamp> {
    jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok()
}
