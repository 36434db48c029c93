//! A post cut into folded words, each with the punctuation that follows it.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::spelling::{fold, is_cyrillic};

/// What separates a word from the next, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Space,
    /// A colon or a dash.
    Colon,
    Comma,
    Stop,
    Question,
}

#[derive(Clone, Debug, Default)]
pub struct Word {
    pub text: String,
    pub span: Range<usize>,
    pub gap: Gap,
    pub bold: bool,
    pub quoted: bool,
    /// Between single asterisks, where role-players say what they do.
    pub staged: bool,
    /// Written after `@`.
    pub mention: bool,
    pub capitalised: bool,
    /// Capitalised although no sentence begins with it.
    pub proper: bool,
    /// A capital letter with a full stop.
    pub is_initial: bool,
}

/// The word that stands for any web address.
const LINK: &str = "http";

const HIDDEN: [(&str, &str); 9] = [
    ("~~", "~~"),
    ("```", "```"),
    ("`", "`"),
    ("[s]", "[/s]"),
    ("[del]", "[/del]"),
    ("[strike]", "[/strike]"),
    ("[code", "[/code]"),
    ("[spoiler", "[/spoiler]"),
    ("[quote", "[/quote]"),
];
const BOLD: [&str; 2] = ["[b]", "[/b]"];
const STYLES: [&str; 9] = ["[i]", "[/i]", "[u]", "[/u]", "[color", "[/color]", "[size", "[/size]", "[/url]"];

fn begins(text: &str, tag: &str) -> bool {
    text.as_bytes().get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
}

/// The text without what is struck out, code or spoiler, and with bold written as `**`.
pub fn visible(post: &str) -> String {
    let is_plain = post.chars().all(|letter| letter < '\u{300}' || matches!(letter, 'Ё'..='ё' | '‐'..='…'));
    let post = if is_plain || is_nfc(post) { post.to_owned() } else { post.nfc().collect() };
    if !post.contains(['[', '~', '`']) {
        return post;
    }
    let (mut shown, mut rest) = (String::new(), post.as_str());
    // A mark with no end is not searched for twice, which keeps the time linear.
    let mut unclosed = [false; HIDDEN.len()];
    while let Some(next) = rest.chars().next() {
        let mut skip = 0;
        if let Some(kind) = HIDDEN.iter().position(|(open, _)| begins(rest, open)).filter(|&kind| !unclosed[kind]) {
            let (open, close) = HIDDEN[kind];
            match rest.char_indices().find(|&(at, _)| at >= open.len() && begins(&rest[at..], close)) {
                Some((at, _)) => skip = at + close.len(),
                None if open.starts_with('[') => skip = rest.len(),
                None => unclosed[kind] = true,
            }
            shown.push(' ');
        } else if let Some(tag) = BOLD.iter().find(|tag| begins(rest, tag)) {
            shown.push_str("**");
            skip = tag.len();
        } else if STYLES.iter().any(|tag| begins(rest, tag)) {
            skip = rest.bytes().take(32).position(|byte| byte == b']').map_or(0, |at| at + 1);
        }
        if skip == 0 {
            shown.push(next);
            skip = next.len_utf8();
        }
        rest = &rest[skip..];
    }
    shown
}

/// A line of a story's dialogue opens with a dash. So does «-7 монет», but with no letter after it.
pub fn is_dialogue(text: &str) -> bool {
    let is_dash = |mark: char| matches!(mark, '-' | '—' | '–');
    text.trim_start().starts_with(is_dash)
        && text.trim_start_matches(|mark: char| is_dash(mark) || mark.is_whitespace()).starts_with(is_letter)
}

/// A post that is all somebody's speech in a story: after a dash, or a whole sentence in quotation marks.
pub fn is_speech(text: &str) -> bool {
    let quoted =
        text.trim().strip_prefix(['«', '"', '„', '“']).and_then(|rest| rest.strip_suffix(['»', '"', '“', '”']));
    is_dialogue(text)
        || quoted.is_some_and(|quoted| quoted.ends_with(['.', '!', '?', '…']) && !quoted.contains(['»', '"']))
}

pub fn has_link(words: &[Word]) -> bool {
    words.iter().any(|word| word.text == LINK)
}

pub fn words(text: &str) -> Vec<Word> {
    let mut cutter = Cutter {
        text,
        words: Vec::with_capacity(text.len() / 8),
        bold: false,
        quoted: false,
        staged: false,
        has_plus: text.contains('+'),
    };
    let mut at = 0;
    while let Some(next) = text[at..].chars().next() {
        at += if is_letter_or_digit(next) { cutter.word(at, next) } else { cutter.mark(at, next) };
    }
    cutter.gap(Gap::Stop);
    cutter.words
}

struct Cutter<'a> {
    text: &'a str,
    words: Vec<Word>,
    bold: bool,
    quoted: bool,
    staged: bool,
    has_plus: bool,
}

/// The standard test searches a table for every Russian letter.
fn is_letter(letter: char) -> bool {
    matches!(letter, 'А'..='я' | 'ё') || !matches!(letter, '«' | '»' | '‐'..='…') && letter.is_alphabetic()
}

pub fn is_letter_or_digit(letter: char) -> bool {
    is_letter(letter) || letter.is_numeric()
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’')
}

/// Stress marks and invisible characters, which do not end a word.
fn is_silent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}'..='\u{200d}')
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !belongs(letter)).unwrap_or(text.len())
}

impl Cutter<'_> {
    /// Takes the word at `at`, and returns its length.
    fn word(&mut self, at: usize, first: char) -> usize {
        let (before, rest) = self.text.split_at(at);
        if begins(rest, "http://") || begins(rest, "https://") {
            let length = run(rest, |letter| !letter.is_whitespace());
            self.push(LINK.to_owned(), at..at + length);
            return length;
        }
        if !is_letter(first) {
            let length = run(rest, |letter| letter.is_numeric() && !is_letter(letter));
            let is_emotion = before.ends_with("!!") || (&rest[..length] == "8" && rest[length..].starts_with(')'));
            if !is_emotion {
                self.push(rest[..length].to_owned(), at..at + length);
            }
            let after = rest[length..].strip_prefix([',', '.']).and_then(|after| after.strip_prefix('5'));
            if after.is_some_and(|after| !after.starts_with(char::is_numeric)) {
                self.push("½".to_owned(), at + length..at + length + 2);
                return length + 2;
            }
            return length;
        }
        let mut length = run(rest, |letter| is_letter(letter) || is_silent(letter));
        let mut kept = length;
        if let Some(tail) =
            rest[length..].strip_prefix(is_apostrophe).filter(|tail| tail.starts_with(char::is_alphabetic))
        {
            length = rest.len() - tail.len() + run(tail, char::is_alphabetic);
            // A Russian ending on a Latin name is dropped; an English contraction is one word.
            if is_cyrillic(first) || !tail.starts_with(is_cyrillic) {
                kept = length;
            }
        }
        self.push(fold(&rest[..kept]), at..at + length);
        length
    }

    /// Takes the punctuation at `at`, and returns its length.
    fn mark(&mut self, at: usize, mark: char) -> usize {
        if mark == ' ' {
            return 1;
        }
        let (before, rest) = (&self.text[..at], &self.text[at + mark.len_utf8()..]);
        let after_word = before.ends_with(is_letter_or_digit);
        let before_word = rest.starts_with(is_letter_or_digit);
        let mut extra = 0;
        match mark {
            '*' if rest.starts_with('*') => (self.bold, extra) = (!self.bold, 1),
            '«' | '„' => self.quoted = true,
            '»' | '”' => self.quoted = false,
            '"' | '“' => self.quoted = !self.quoted && !after_word,
            '\'' | '‘' | '’' if before_word && !after_word => self.quoted = true,
            '\'' | '’' if !before_word => self.quoted = false,
            '-' | '=' if rest.starts_with('>') => {
                self.push("→".to_owned(), at..at + 2);
                extra = 1;
            }
            '+' | '&' | '→' => self.push(mark.to_string(), at..at + mark.len_utf8()),
            '/' if after_word => self.push("&".to_owned(), at..at + 1),
            '*' if self.staged || (before_word && !after_word) => {
                self.staged = !self.staged;
                self.gap(Gap::Stop);
            }
            '-' | '−' if !after_word && (rest.starts_with(char::is_numeric) || self.is_last_sign(rest)) => {
                self.push("-".to_owned(), at..at + mark.len_utf8());
            }
            // «-герцог +посол».
            '-' | '−' if !after_word && before_word && self.has_plus => {
                self.push("-".to_owned(), at..at + mark.len_utf8());
            }
            '-' if after_word && before_word => {}
            ':' | ';' | '=' if smiley(rest, after_word) > 0 => {
                extra = smiley(rest, after_word);
                self.gap(Gap::Stop);
            }
            ':' | '-' | '—' | '–' | '=' => self.gap(Gap::Colon),
            ',' | ';' | '(' | '[' | ']' | '|' | '*' => self.gap(Gap::Comma),
            '?' => self.gap(Gap::Question),
            '\n' => {
                (self.quoted, self.staged) = (false, false);
                self.gap(Gap::Stop);
            }
            '.' | '!' | '…' | ')' | '\u{2600}'..='\u{27bf}' | '\u{1f000}'.. => self.gap(Gap::Stop),
            _ => {}
        }
        mark.len_utf8() + extra
    }

    fn is_last_sign(&self, rest: &str) -> bool {
        rest.len() < 3 && rest.trim().is_empty() && self.words.last().is_none_or(|word| word.gap == Gap::Colon)
    }

    fn push(&mut self, text: String, span: Range<usize>) {
        let mut letters = self.text[span.clone()].chars();
        let capitalised = letters.next().is_some_and(|first| !matches!(first, 'а'..='я') && first.is_uppercase())
            && letters.next().is_some_and(|next| matches!(next, 'а'..='я') || next.is_lowercase());
        let proper = capitalised && self.words.last().is_some_and(|word| word.gap < Gap::Stop);
        let mention = self.text[..span.start].ends_with('@');
        let Cutter { bold, quoted, staged, .. } = *self;
        let after = &self.text[span.end..];
        let is_initial = after.starts_with('.')
            && !after.starts_with("..")
            && matches!(self.text[span.clone()].parse(), Ok('А'..='Ю'));
        let gap = Gap::Space;
        self.words.push(Word { text, span, gap, bold, quoted, staged, mention, capitalised, proper, is_initial });
    }

    fn gap(&mut self, gap: Gap) {
        if let Some(word) = self.words.last_mut() {
            word.gap = word.gap.max(gap);
        }
    }
}

/// The length of what makes a smiley of the colon before `rest`: `:)`, `:-D`, `:lol:`.
fn smiley(rest: &str, after_word: bool) -> usize {
    let face = rest.strip_prefix(['-', '\'']).unwrap_or(rest);
    let letters = run(face, |letter| letter.is_ascii_alphabetic() || letter == '_');
    let length = match face.as_bytes().get(letters) {
        Some(b')' | b'(') if letters == 0 => 1,
        Some(b':') if letters > 0 && !after_word => letters + 1,
        _ if letters == 1 && face.starts_with(['D', 'P', 'p', 'O', 'o']) => 1,
        _ if !after_word && matches!(face.trim_end(), "Р" | "р" | "3") => face.trim_end().len(),
        _ => return 0,
    };
    rest.len() - face.len() + length
}
