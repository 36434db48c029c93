//! Forms, sent back as they were served.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use scraper::{ElementRef, Selector};
use url::Url;

use super::page::CAPTCHA;
use super::{Page, shown};
use crate::forum::html::css;
use crate::forum::{Error, Result};

static CONTROLS: LazyLock<Selector> = LazyLock::new(|| css("input[name], textarea[name], select[name], button[name]"));
static OPTIONS: LazyLock<Selector> = LazyLock::new(|| css("option"));

/// What a browser would send if nothing were typed and no button pressed.
#[derive(Clone)]
pub struct Form {
    pub action: Url,
    pub(super) referer: Url,
    encoding: &'static Encoding,
    fields: Vec<(String, String)>,
    buttons: Vec<(String, String)>,
}

impl Form {
    /// The first form that matches `selector` or holds an element that does. A form with a captcha
    /// is `Error::Captcha`.
    pub fn find(page: &Page, selector: &Selector) -> Result<Option<Form>> {
        let form = page.html()?.select(selector).find_map(|found| {
            let mut outwards = std::iter::once(found).chain(found.ancestors().filter_map(ElementRef::wrap));
            outwards.find(|element| element.value().name() == "form")
        });
        let Some(element) = form else { return Ok(None) };
        if element.select(&CAPTCHA).next().is_some() {
            return Err(Error::Captcha(shown(&page.url)));
        }
        let action = page.url.join(element.attr("action").unwrap_or_default());
        let mut form = Form {
            action: action.map_err(|_| page.unreadable("the form has a malformed address"))?,
            referer: page.url.clone(),
            encoding: element
                .attr("accept-charset")
                .and_then(|label| Encoding::for_label(label.as_bytes()))
                .unwrap_or(page.encoding),
            fields: Vec::new(),
            buttons: Vec::new(),
        };
        element.select(&CONTROLS).filter(|control| control.attr("disabled").is_none()).for_each(|it| form.take(it));
        Ok(Some(form))
    }

    fn take(&mut self, control: ElementRef<'_>) {
        let name = control.attr("name").unwrap_or_default();
        let value = control.attr("value");
        let kind = control.attr("type").unwrap_or_default().to_ascii_lowercase();
        match (control.value().name(), kind.as_str()) {
            ("button", _) | (_, "submit") => self.buttons.push((name.into(), value.unwrap_or_default().into())),
            (_, "button" | "reset" | "image" | "file") => {}
            (_, "checkbox" | "radio") if control.attr("checked").is_none() => {}
            (_, "checkbox" | "radio") => _ = self.add(name, value.unwrap_or("on")),
            ("textarea", _) => _ = self.add(name, &control.text().collect::<String>()),
            ("select", _) => {
                let selected = control.select(&OPTIONS).find(|option| option.attr("selected").is_some());
                if let Some(option) = selected.or_else(|| control.select(&OPTIONS).next()) {
                    self.add(name, &option.attr("value").map_or_else(|| option.text().collect(), str::to_owned));
                }
            }
            _ => _ = self.add(name, value.unwrap_or_default()),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: &str) -> &mut Self {
        self.remove(name).add(name, value)
    }

    /// Adds a value beside any others of that name.
    pub fn add(&mut self, name: &str, value: &str) -> &mut Self {
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn remove(&mut self, name: &str) -> &mut Self {
        self.fields.retain(|(key, _)| key != name);
        self
    }

    /// Sends a button with its label as served, or with "1" if the page has no such button.
    pub fn press(&mut self, name: &str) -> &mut Self {
        let label = self.buttons.iter().find(|(key, _)| key == name).map_or("1", |(_, label)| label).to_owned();
        self.set(name, &label)
    }

    /// As in a browser, a character that the charset lacks goes as `&#NNNN;`.
    pub(super) fn encode(&self) -> String {
        let encode =
            |text: &str| url::form_urlencoded::byte_serialize(&self.encoding.encode(text).0).collect::<String>();
        let pairs = self.fields.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value)));
        pairs.collect::<Vec<_>>().join("&")
    }
}
