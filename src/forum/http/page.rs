//! A response as text.

use std::cell::OnceCell;
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use scraper::{ElementRef, Html, Selector};
use serde::de::DeserializeOwned;
use url::Url;

use super::Response;
use crate::forum::html::{self, css};
use crate::forum::{Error, Result, remark, remark_on};
use crate::markup::one_line;

/// Elements and never words, so that a post about captchas is not taken for one.
pub(super) static CAPTCHA: LazyLock<Selector> = LazyLock::new(|| {
    css(".g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha, #challenge-form, #ddg-captcha, #anubis_challenge, \
         input[name*=captcha i], input[name=confirm_code], input[name=qa_answer], form[action*=captcha i]")
});
static REFRESH: LazyLock<Selector> = LazyLock::new(|| css("head meta[http-equiv=refresh i]"));

pub struct Page {
    /// Where it came from, after any redirects.
    pub url: Url,
    pub status: u16,
    /// The target of a redirect that was not followed.
    pub location: Option<Url>,
    pub text: String,
    pub encoding: &'static Encoding,
    overflows: bool,
    tree: OnceCell<Html>,
}

impl Page {
    pub fn new(url: Url, response: &Response) -> Self {
        let declared = response.header("content-type").and_then(|kind| encoding_after(kind, "charset="));
        let (text, encoding, _) = declared.or_else(|| sniff(&response.body)).unwrap_or(UTF_8).decode(&response.body);
        let is_redirect = matches!(response.status, 301..=303 | 307 | 308);
        let location = response.header("location").filter(|_| is_redirect).and_then(|target| url.join(target).ok());
        let (overflows, text) = (html::overflow(&text).is_some(), text.into_owned());
        Page { url, status: response.status, location, text, encoding, overflows, tree: OnceCell::new() }
    }

    #[cfg(any(test, feature = "lab"))]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Page::new("http://127.0.0.1/".parse().expect("a valid address"), &Response::new(200, "text/html", bytes))
    }

    /// The `html` element of a whole page. One that stops short is `Error::Unreachable`, since its
    /// last post may have lost its ending.
    pub fn html(&self) -> Result<ElementRef<'_>> {
        let closes = |(at, _): (usize, &str)| {
            let tag = self.text.get(at + 2..at + 7).unwrap_or_default();
            tag.eq_ignore_ascii_case("html>") || tag.eq_ignore_ascii_case("body>")
        };
        match self.text.rmatch_indices("</").any(closes) {
            true if self.overflows => Err(self.unreadable(&remark("too-many-tags"))),
            true => Ok(self.root()),
            false if self.shows_captcha() => Err(Error::Captcha(shown(&self.url))),
            false if self.status == 200 && self.text.trim_start().chars().next().is_none_or(|c| c == '<') => {
                Err(self.cut_off())
            }
            false => Err(self.unreadable(&remark("not-a-page"))),
        }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        // The parser's own message may quote a private message.
        serde_json::from_str(&self.text).map_err(|error| match error.is_eof() {
            true => self.cut_off(),
            false => self.unreadable(&format!("unexpected JSON at line {}, column {}", error.line(), error.column())),
        })
    }

    /// Where the page sends a browser next, by a header or a `meta` refresh.
    pub fn forwards_to(&self) -> Option<Url> {
        self.location.clone().or_else(|| {
            let content = self.root().select(&REFRESH).next()?.attr("content")?;
            self.url.join(content.split_once('=')?.1.trim_matches(['\'', '"', ' '])).ok()
        })
    }

    /// The error for a page that is not what was expected, unless it turns out to be a captcha.
    pub fn unreadable(&self, cause: &str) -> Error {
        let url = shown(&self.url);
        match self.status {
            _ if self.shows_captcha() => Error::Captcha(url),
            200 => Error::Unreadable { url, cause: cause.to_owned() },
            status => Error::Unreadable { url, cause: format!("{cause} (status {status})") },
        }
    }

    /// The error for a page on which a named selector finds nothing.
    pub fn lacks(&self, selector: &str) -> Error {
        self.unreadable(&remark_on("idle-selector", selector))
    }

    pub fn cut_off(&self) -> Error {
        Error::Unreachable(remark_on("cut-off", shown(&self.url)))
    }

    pub(super) fn shows_captcha(&self) -> bool {
        self.text.trim_start().starts_with('<') && self.root().select(&CAPTCHA).next().is_some()
    }

    fn root(&self) -> ElementRef<'_> {
        self.tree.get_or_init(|| html::parse(&self.text)).root_element()
    }
}

/// The charset in a `meta` tag or an XML declaration.
fn sniff(body: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&body[..body.len().min(4096)]).to_ascii_lowercase();
    let declared = start.split('<').skip(1).filter_map(|rest| rest.split('>').next()).find_map(|tag| match tag {
        _ if tag.starts_with("meta") => encoding_after(tag, "charset="),
        _ if tag.starts_with("?xml") => encoding_after(tag, "encoding="),
        _ => None,
    });
    // A page whose declaration reads as ASCII is not in UTF-16, whatever it says.
    declared.map(Encoding::output_encoding)
}

fn encoding_after(text: &str, key: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let label = text.split_once(key)?.1.trim_start_matches(['"', '\'', ' ']);
    Encoding::for_label(label.split(['"', '\'', ' ', ';', '/']).next()?.as_bytes())
}

/// An address fit for an error or a log: no login, token or session id.
pub fn shown(url: &Url) -> String {
    let is_secret = |pair: &&str| {
        let key = pair.split('=').next().unwrap_or_default().to_ascii_lowercase();
        ["token", "sid", "hash", "key", "pass"].iter().any(|part| key.contains(part))
    };
    let kept: Vec<_> = url.query().unwrap_or_default().split('&').filter(|pair| !is_secret(pair)).collect();
    let mut url = url.clone();
    let _ = (url.set_username(""), url.set_password(None));
    url.set_query(Some(kept.join("&")).filter(|query| !query.is_empty()).as_deref());
    url.set_fragment(None);
    brief(url.as_str())
}

/// The forum's words as one short line for an error.
pub fn brief(text: &str) -> String {
    const LONGEST: usize = 240;
    let mut words = one_line(text).split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = words.char_indices().nth(LONGEST) {
        words.replace_range(end.., "…");
    }
    words
}

/// A numeric parameter of an address, which may be relative.
pub fn query_number(address: &str, name: &str) -> Option<u64> {
    let query = address.split('#').next()?.split_once('?')?.1;
    query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}
