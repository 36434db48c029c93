//! The BBCode that PunBB knows. Any other tag stays text.

use std::fmt::Write;

use maud::Escaper;

use super::Refusal;

const LONGEST: usize = 65_535;
const DEEPEST_QUOTE: usize = 3;

/// A message in the three forms that the board shows.
pub struct Text {
    pub source: String,
    pub html: String,
    pub plain: String,
}

#[derive(Default)]
struct Writer {
    html: String,
    plain: String,
    /// Each open tag, with the HTML that closes it.
    open: Vec<(String, &'static str)>,
    quotes: usize,
}

impl Text {
    pub fn parse(source: &str) -> Result<Text, Refusal> {
        // PunBB strips these first, so they do not disarm a tag.
        let source = source.replace(['\r', '\u{200B}'], "").trim().to_owned();
        match source.len() {
            0 => return Err(Refusal::Empty),
            length if length > LONGEST => return Err(Refusal::TooLong),
            _ => {}
        }
        let mut writer = Writer::default();
        let mut pieces = source.split('[');
        writer.text(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.split_once(']') {
                Some((tag, rest)) if writer.tag(tag)? => {
                    writer.text(if writer.is_between_blocks() { rest.trim_start_matches('\n') } else { rest });
                }
                _ => writer.text(&format!("[{piece}")),
            }
        }
        match writer.open.pop() {
            Some((name, _)) => Err(Refusal::Markup(name)),
            None => Ok(Text { html: writer.html, plain: writer.plain.trim_end().to_owned(), source }),
        }
    }
}

impl Writer {
    fn text(&mut self, text: &str) {
        if self.quotes > DEEPEST_QUOTE {
            return;
        }
        for (number, line) in text.split('\n').enumerate() {
            if number > 0 {
                self.html.push_str("<br>");
                self.plain.push('\n');
            }
            if !line.is_empty() && self.is_at_line_start() {
                self.plain.push_str(&"> ".repeat(self.quotes));
            }
            self.html.push_str(&escaped(line));
            self.plain.push_str(line);
        }
    }

    /// Whether this is a tag, rather than text in brackets.
    fn tag(&mut self, tag: &str) -> Result<bool, Refusal> {
        let (name, argument) = tag.split_once('=').unwrap_or((tag, ""));
        let name = name.to_ascii_lowercase();
        let innermost = self.open.last().map(|(name, _)| name.as_str());
        if innermost == Some("code") && name != "/code" {
            return Ok(false);
        }
        let bare = name.strip_prefix('/').unwrap_or(&name);
        let Some((start, end)) = html_for(bare, argument.trim_matches(['"', '\''])) else { return Ok(false) };
        let is_closing = bare != name;
        let is_inside_line = innermost.is_some_and(|name| !is_block(name));
        if is_closing && innermost != Some(bare) || !is_closing && is_block(bare) && is_inside_line {
            return Err(Refusal::Markup(bare.to_owned()));
        }
        if is_block(bare) && !self.is_at_line_start() {
            self.plain.push('\n');
        }
        if is_closing {
            let end = self.open.pop().map_or("", |(_, end)| end);
            self.html.push_str(end);
            self.quotes -= usize::from(bare == "quote");
        } else {
            self.quotes += usize::from(bare == "quote");
            let is_shown = self.quotes <= DEEPEST_QUOTE;
            self.html.push_str(if is_shown { &start } else { "" });
            self.open.push((name, if is_shown { end } else { "" }));
        }
        Ok(true)
    }

    fn is_at_line_start(&self) -> bool {
        self.plain.is_empty() || self.plain.ends_with('\n')
    }

    fn is_between_blocks(&self) -> bool {
        ["</div>", "<blockquote>", "<ul>", "</ul>", "</li>", "</h5>"].iter().any(|tag| self.html.ends_with(tag))
    }
}

fn is_block(name: &str) -> bool {
    matches!(name, "quote" | "code" | "list" | "*" | "h")
}

fn html_for(name: &str, argument: &str) -> Option<(String, &'static str)> {
    let is_web = argument.starts_with("http://") || argument.starts_with("https://");
    let (start, end) = match name {
        "b" => ("<strong>".into(), "</strong>"),
        "i" => ("<em>".into(), "</em>"),
        "u" => ("<u>".into(), "</u>"),
        "h" => ("<h5>".into(), "</h5>"),
        "list" => ("<ul>".into(), "</ul>"),
        "*" => ("<li>".into(), "</li>"),
        "code" => (r#"<div class="codebox"><pre><code>"#.into(), "</code></pre></div>"),
        "url" if is_web => (format!(r#"<a href="{}">"#, escaped(argument)), "</a>"),
        "url" | "color" | "email" | "img" => ("<span>".into(), "</span>"),
        "quote" => {
            let caption =
                if argument.is_empty() { String::new() } else { format!("<cite>{} ✎</cite>", escaped(argument)) };
            (format!(r#"<div class="quotebox">{caption}<blockquote>"#), "</blockquote></div>")
        }
        _ => return None,
    };
    Some((start, end))
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    let _ = Escaper::new(&mut html).write_str(text);
    html
}
