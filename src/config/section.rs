//! Reading one TOML table kindly: any letter case, and faults that name the line and the fix.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::language::Language;
use crate::typed;
use crate::voice::Catalogue;

pub type Parsed<T> = Result<T, Fault>;
type Value<'a> = &'a Spanned<DeValue<'a>>;

pub struct Fault {
    offset: usize,
    /// A message that may use `$key` and `$detail`.
    id: &'static str,
    key: String,
    detail: String,
}

impl Fault {
    pub fn syntax(error: &toml::de::Error) -> Self {
        // The line itself is not shown, since someone may have typed a password there.
        let offset = error.span().map_or(0, |span| span.start);
        Fault { offset, id: "config-syntax", key: String::new(), detail: error.message().to_owned() }
    }

    pub fn worded(&self, text: &str, path: &Path, language: Language) -> String {
        let line = text.bytes().take(self.offset).filter(|&byte| byte == b'\n').count() + 1;
        let catalogue = Catalogue::new(language);
        let message = catalogue.phrase(self.id).text("key", &self.key).text("detail", &self.detail).string();
        format!("{}:{line}: {message}", path.display())
    }
}

/// A table of the config. One that is absent reads as empty.
pub struct Section<'a> {
    offset: usize,
    values: BTreeMap<String, Value<'a>>,
}

impl<'a> Section<'a> {
    pub fn top(table: &'a DeTable<'a>, known: &[&str]) -> Parsed<Self> {
        let mut values = BTreeMap::new();
        for (key, value) in table {
            let name = key.get_ref().trim().to_lowercase().replace('-', "_");
            let fault =
                |id, detail: String| Fault { offset: key.span().start, id, key: key.get_ref().to_string(), detail };
            if !known.contains(&name.as_str()) {
                return Err(match typed::nearest(&name, known.iter().copied()) {
                    _ if ["password", "api_key", "key"].contains(&name.as_str()) => {
                        fault("config-password", String::new())
                    }
                    Some(meant) => fault("config-misspelt", meant.to_owned()),
                    None => fault("config-unknown", known.join(", ")),
                });
            }
            if values.insert(name, value).is_some() {
                return Err(fault("config-twice", String::new()));
            }
        }
        Ok(Section { offset: 0, values })
    }

    pub fn section(&self, key: &str, known: &[&str]) -> Parsed<Section<'a>> {
        match self.table(key)? {
            Some(table) => Ok(Section { offset: self.values[key].span().start, ..Section::top(table, known)? }),
            None => Ok(Section { offset: self.offset, values: BTreeMap::new() }),
        }
    }

    fn table(&self, key: &str) -> Parsed<Option<&'a DeTable<'a>>> {
        self.values
            .get(key)
            .map(|value| value.get_ref().as_table().ok_or_else(|| self.fault(key, "config-table", "")))
            .transpose()
    }

    /// A table whose keys are the moderator's own.
    pub fn map<T>(&self, key: &str, read: impl Fn(&Section<'a>, &str) -> Parsed<T>) -> Parsed<BTreeMap<String, T>> {
        let entries =
            self.table(key)?.into_iter().flatten().map(|(name, value)| (name.get_ref().trim().to_owned(), value));
        let section = Section { offset: self.offset, values: entries.collect() };
        section.values.keys().map(|name| Ok((name.clone(), read(&section, name)?))).collect()
    }

    /// A fault at `key`, or at the section's start if the key is absent.
    pub fn fault(&self, key: &str, id: &'static str, detail: impl Into<String>) -> Fault {
        let offset = self.values.get(key).map_or(self.offset, |value| value.span().start);
        Fault { offset, id, key: key.to_owned(), detail: detail.into() }
    }

    pub fn required<T>(&self, key: &str, example: &str, value: Option<T>) -> Parsed<T> {
        value.ok_or_else(|| self.fault(key, "config-missing", example))
    }

    /// A string, or a number as it was written.
    pub fn text(&self, key: &str) -> Parsed<Option<&'a str>> {
        self.values.get(key).map(|value| scalar(value).ok_or_else(|| self.fault(key, "config-text", ""))).transpose()
    }

    /// `id` words the fault, with the value as `$detail`.
    pub fn parsed<T>(&self, key: &str, id: &'static str, read: impl Fn(&str) -> Option<T>) -> Parsed<Option<T>> {
        self.text(key)?.map(|text| read(text).ok_or_else(|| self.fault(key, id, text))).transpose()
    }

    pub fn one_of<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Parsed<Option<T>> {
        let folded = |text: &str| text.to_lowercase().replace(['-', '_', '.', ' '], "");
        let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        let find = |text| choices.iter().find(|(name, _)| folded(name) == folded(text)).map(|(_, value)| *value);
        self.text(key)?.map(|text| find(text).ok_or_else(|| self.fault(key, "config-choice", names()))).transpose()
    }

    pub fn flag(&self, key: &str) -> Parsed<Option<bool>> {
        match self.values.get(key).and_then(|value| value.get_ref().as_bool()) {
            Some(flag) => Ok(Some(flag)),
            None => self.one_of(key, &[("true", true), ("false", false)]),
        }
    }

    /// A list, or a single value that stands for a list of one.
    pub fn list<T>(&self, key: &str, id: &'static str, read: impl Fn(&str) -> Option<T>) -> Parsed<Vec<T>> {
        let Some(&value) = self.values.get(key) else { return Ok(Vec::new()) };
        let items = value.get_ref().as_array().map_or_else(|| vec![value], |array| array.iter().collect());
        let item = |item: Value<'_>| {
            let date = item.get_ref().as_datetime().map(ToString::to_string);
            let text = scalar(item).or(date.as_deref()).unwrap_or_default();
            read(text).ok_or_else(|| Fault { offset: item.span().start, ..self.fault(key, id, text) })
        };
        items.into_iter().map(item).collect()
    }

    pub fn list_of_text(&self, key: &str) -> Parsed<Vec<String>> {
        self.list(key, "config-list", |text| (!text.is_empty()).then(|| text.to_owned()))
    }
}

fn scalar(value: Value<'_>) -> Option<&str> {
    let value = value.get_ref();
    value
        .as_str()
        .map(str::trim)
        .or(value.as_integer().filter(|number| number.radix() == 10).map(|number| number.as_str()))
}
