//! The Fluent catalogues in `locales/`, and a community's own wording on top of them.

use std::collections::BTreeSet;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast;
use include_dir::{Dir, include_dir};

use crate::language::Language;
use crate::markup::{Line, Span, one_line};

static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// Members' text never passes through Fluent: a character from here on holds its place.
const FIRST_PLACEHOLDER: u32 = 0xF0000;

pub struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    language: Language,
}

/// A fault in a community's own wording.
#[derive(Debug, PartialEq, Eq)]
pub struct BadWording {
    pub line: usize,
    /// The id of the message that explains it, which takes `$name`.
    pub problem: &'static str,
    pub name: String,
}

/// One message on its way to being worded.
pub struct Phrase<'a> {
    catalogue: &'a Catalogue,
    id: String,
    args: FluentArgs<'static>,
    inserts: Vec<Line>,
}

impl Catalogue {
    pub fn new(language: Language) -> Self {
        let locale = language.code().parse().expect("language codes are valid identifiers");
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        bundle.set_use_isolating(false);
        for source in sources(language) {
            // A test parses every built-in catalogue, so nothing is dropped here.
            bundle.add_resource_overriding(FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, _)| rest));
        }
        Catalogue { bundle, language }
    }

    /// Replaces built-in messages with those of `source`, if all of them would work.
    pub fn reword(&mut self, source: &str) -> Result<(), BadWording> {
        let line_at = |offset: usize| source.as_bytes().iter().take(offset).filter(|&&byte| byte == b'\n').count() + 1;
        let resource = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| {
            let offset = errors.first().map_or(0, |error| error.slice.as_ref().unwrap_or(&error.pos).start);
            BadWording { line: line_at(offset), problem: "wording-syntax", name: String::new() }
        })?;
        let built_in = outlines(&sources(self.language).collect::<Vec<_>>().join("\n"));
        for own in outlines(source) {
            let line =
                source.lines().position(|line| line.split('=').next().map(str::trim) == Some(&own.id)).unwrap_or(0) + 1;
            let fault = |problem, name: &str| BadWording { line, problem, name: name.to_owned() };
            let original = built_in
                .iter()
                .find(|original| original.id == own.id)
                .ok_or_else(|| fault("wording-unknown", &own.id))?;
            let has_role = |name: &String| name.starts_with("$role");
            let is_given = |name: &&String| {
                original.uses.contains(*name)
                    || (ROLE_FORMS.contains(&name.as_str()) && original.uses.iter().any(has_role))
            };
            if let Some(name) = own.uses.iter().find(|name| !is_given(name)) {
                return Err(fault("wording-variable", name));
            }
            if let Some(name) = original.parts.difference(&own.parts).next() {
                return Err(fault("wording-part", name));
            }
        }
        self.bundle.add_resource_overriding(resource);
        Ok(())
    }

    /// `id` may name an attribute, as in `role-duke.acc`.
    pub fn phrase(&self, id: impl Into<String>) -> Phrase<'_> {
        Phrase { catalogue: self, id: id.into(), args: FluentArgs::new(), inserts: Vec::new() }
    }

    fn format(&self, id: &str, args: &FluentArgs<'_>) -> String {
        let (name, attribute) = id.split_once('.').unwrap_or((id, ""));
        let message = self.bundle.get_message(name);
        let pattern =
            message.and_then(|message| message.get_attribute(attribute).map(|form| form.value()).or(message.value()));
        let mut errors = Vec::new();
        let text = pattern.map(|pattern| self.bundle.format_pattern(pattern, Some(args), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
        text.unwrap_or_else(|| id.to_owned())
    }
}

const ROLE_FORMS: [&str; 4] = ["$role", "$role-gen", "$role-acc", "$role-ins"];

impl Phrase<'_> {
    pub fn number(mut self, name: &'static str, number: impl TryInto<i64>) -> Self {
        self.args.set(name, number.try_into().unwrap_or(i64::MAX));
        self
    }

    /// A word of the program's own, for the message to select by.
    pub fn choice(mut self, name: &'static str, key: &'static str) -> Self {
        self.args.set(name, key);
        self
    }

    pub fn flag(self, name: &'static str, on: bool) -> Self {
        self.choice(name, if on { "yes" } else { "no" })
    }

    /// Anybody's text. It stays text, on one line.
    pub fn text(self, name: &'static str, text: impl AsRef<str>) -> Self {
        self.spans(name, vec![Span::Text(one_line(text.as_ref()))])
    }

    pub fn spans(mut self, name: &'static str, spans: Line) -> Self {
        let placeholder = char::from_u32(FIRST_PLACEHOLDER + self.inserts.len() as u32).unwrap_or_default();
        self.args.set(name, placeholder.to_string());
        self.inserts.push(spans);
        self
    }

    /// The message's lines. In the catalogue, `**` marks bold.
    pub fn lines(self) -> Vec<Line> {
        let text = self.catalogue.format(&self.id, &self.args);
        text.lines().map(|line| self.fill(line)).collect()
    }

    pub fn line(self) -> Line {
        self.lines().join(&Span::Text(" ".to_owned()))
    }

    pub fn string(self) -> String {
        let lines = self.lines();
        lines.iter().map(|line| line.iter().map(Span::text).collect::<String>()).collect::<Vec<_>>().join("\n")
    }

    fn fill(&self, text: &str) -> Line {
        let mut line = Line::new();
        for (index, part) in text.split("**").enumerate() {
            for c in part.chars() {
                let insert =
                    (c as u32).checked_sub(FIRST_PLACEHOLDER).and_then(|number| self.inserts.get(number as usize));
                for span in insert.cloned().unwrap_or_else(|| vec![Span::Text(c.to_string())]) {
                    push(&mut line, span, index % 2 == 1);
                }
            }
        }
        line
    }
}

/// Joins neighbours of one kind, so that markup cannot be assembled across their border.
fn push(line: &mut Line, span: Span, bold: bool) {
    let span = match span {
        Span::Text(text) if bold => Span::Bold(text),
        span => span,
    };
    match (line.last_mut(), span) {
        (Some(Span::Text(last)), Span::Text(text)) | (Some(Span::Bold(last)), Span::Bold(text)) => last.push_str(&text),
        (_, span) => line.push(span),
    }
}

fn sources(language: Language) -> impl Iterator<Item = &'static str> {
    LOCALES.get_dir(language.code()).into_iter().flat_map(Dir::files).filter_map(|file| file.contents_utf8())
}

/// The built-in messages, for a moderator to copy from.
pub fn built_in(language: Language) -> String {
    sources(language).collect::<Vec<_>>().join("\n")
}

/// What a message has and what it needs.
struct Outline {
    id: String,
    /// `=` for its value, and its attributes.
    parts: BTreeSet<String>,
    /// Its variables, and anything else that it refers to.
    uses: BTreeSet<String>,
}

fn outlines(source: &str) -> Vec<Outline> {
    let resource = fluent_syntax::parser::parse_runtime(source).unwrap_or_else(|(rest, _)| rest);
    let outline = |entry: &ast::Entry<&str>| {
        let (id, value, attributes) = match entry {
            ast::Entry::Message(message) => (message.id.name.to_owned(), message.value.as_ref(), &message.attributes),
            ast::Entry::Term(term) => (format!("-{}", term.id.name), Some(&term.value), &term.attributes),
            _ => return None,
        };
        let mut uses = BTreeSet::new();
        for pattern in value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value)) {
            collect_uses(pattern, &mut uses);
        }
        let parts =
            attributes.iter().map(|attribute| format!(".{}", attribute.id.name)).chain(value.map(|_| "=".to_owned()));
        Some(Outline { id, parts: parts.collect(), uses })
    };
    resource.body.iter().filter_map(outline).collect()
}

fn collect_uses(pattern: &ast::Pattern<&str>, uses: &mut BTreeSet<String>) {
    use ast::InlineExpression::{FunctionReference, MessageReference, Placeable, TermReference, VariableReference};
    for element in &pattern.elements {
        let ast::PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            ast::Expression::Inline(inline) => inline,
            ast::Expression::Select { selector, variants } => {
                variants.iter().for_each(|variant| collect_uses(&variant.value, uses));
                selector
            }
        };
        uses.extend(match inline {
            VariableReference { id } => Some(format!("${}", id.name)),
            MessageReference { id, .. } | TermReference { id, .. } | FunctionReference { id, .. } => {
                Some(id.name.to_owned())
            }
            Placeable { .. } => Some("{{".to_owned()),
            _ => None,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_the_same_messages() {
        let ids = |language| {
            assert!(fluent_syntax::parser::parse(built_in(language).as_str()).is_ok());
            let mut ids: Vec<String> = outlines(&built_in(language)).into_iter().map(|outline| outline.id).collect();
            ids.sort();
            assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "a message is defined twice");
            ids
        };
        assert_eq!(ids(Language::Ru), ids(Language::En));
    }

    #[test]
    fn russian_counts_agree_with_their_numbers() {
        let catalogue = Catalogue::new(Language::Ru);
        let coins = [0, 1, 2, 5, 11, 21].map(|count| catalogue.phrase("coins").number("count", count).string());
        assert_eq!(coins, ["0 монет", "1 монета", "2 монеты", "5 монет", "11 монет", "21 монета"]);
    }

    #[test]
    fn a_name_is_neither_fluent_nor_bold_nor_a_new_line() {
        let catalogue = Catalogue::new(Language::En);
        let lines = catalogue.phrase("outcome-out").text("name", "{ $x } **b**\nperevorot · 9\u{F0000}").lines();
        assert_eq!(lines, [[Span::Text("{ $x } **b** perevorot · 9\u{F0000} is out.".to_owned())]]);
    }

    #[test]
    fn a_community_can_reword_a_message() {
        let mut catalogue = Catalogue::new(Language::En);
        catalogue.reword("outcome-out = Farewell, { $name }!").unwrap();
        assert_eq!(catalogue.phrase("outcome-out").text("name", "Ann").string(), "Farewell, Ann!");
    }

    #[test]
    fn wording_that_would_not_work_is_refused_with_its_line() {
        let fault =
            |source| Catalogue::new(Language::Ru).reword(source).map_err(|bad| (bad.line, bad.problem, bad.name));
        assert_eq!(fault("\noutcome-oot = x"), Err((2, "wording-unknown", "outcome-oot".to_owned())));
        assert_eq!(fault("outcome-out = { $nmae }"), Err((1, "wording-variable", "$nmae".to_owned())));
        assert_eq!(fault("role-duke = Губернатор"), Err((1, "wording-part", ".acc".to_owned())));
        assert_eq!(fault("# note\n\noutcome-out = { $name"), Err((3, "wording-syntax", String::new())));
    }
}
