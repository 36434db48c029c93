//! From the text of a transcript to its header and lines.

use super::header::{Header, period};
use super::{Line, Malformed, Transcript};
use crate::post::Quote;

pub fn parse(text: &str) -> Result<Transcript, Malformed> {
    let numbered = text.lines().enumerate().map(|(index, line)| (index + 1, line.trim()));
    let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let is_rule = |line: &str| line.len() >= 3 && line.chars().all(|c| matches!(c, '-' | '—' | '–'));
    let mut header = Header::default();
    for (line, text) in lines.by_ref().take_while(|(_, text)| !is_rule(text)) {
        header.add(line, text).map_err(|cause| Malformed { line, cause })?;
    }
    let mut transcript = header.finish()?;
    let mut names: Vec<String> = transcript.deal.players.iter().map(|player| player.member.name.clone()).collect();
    names.extend(transcript.moderators.iter().cloned());
    for (line, text) in lines {
        transcript.lines.push((line, body_line(text, &names).map_err(|cause| Malformed { line, cause })?));
    }
    Ok(transcript)
}

/// Splits off a name, which ends at one of `ends` unless it is written as a JSON string.
pub fn take_name<'a>(text: &'a str, ends: &[char]) -> (String, &'a str) {
    let text = text.trim();
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    if text.starts_with('"')
        && let Some(Ok(name)) = strings.next()
    {
        return (name, text[strings.byte_offset()..].trim_start());
    }
    let (name, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    (name.trim().to_owned(), rest)
}

/// The exact name, or else the only one that differs just in case and spacing.
pub fn find_name(name: &str, names: &[String]) -> Option<usize> {
    let folded = |name: &str| name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut alike = (0..names.len()).filter(|&index| folded(&names[index]) == folded(name));
    names.iter().position(|known| known == name).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

fn body_line(text: &str, names: &[String]) -> Result<Line, String> {
    // A listed name may hold a colon or start with a bracket.
    let listed = |name: &String| Some((name.clone(), text.strip_prefix(name.as_str())?.trim_start()));
    let starts_post = |(_, rest): &(String, &str)| rest.starts_with(':') || without_pm(rest).is_some();
    let known = names.iter().filter_map(listed).filter(starts_post).max_by_key(|(name, _)| name.len());
    if known.is_none()
        && let Some(inner) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
    {
        return bracketed(inner.trim());
    }
    let (mut name, mut rest) = known.unwrap_or_else(|| take_name(text, &[':']));
    let mut private = false;
    if let Some(after) = without_pm(rest) {
        (private, rest) = (true, after);
    } else if let Some(start) = name.rfind('[').filter(|&start| without_pm(&name[start..]) == Some("")) {
        (private, name) = (true, name[..start].trim().to_owned());
    }
    let written = rest
        .strip_prefix(':')
        .filter(|_| !name.is_empty())
        .ok_or("expected `NAME: text` or a bracketed line such as `[deadline]`")?;
    let name = find_name(&name, names).map_or(name, |index| names[index].clone());
    let (words, quotes) = split_quotes(&written.trim().replace("\\n", "\n"));
    Ok(Line::Post { name, private, words, quotes })
}

fn without_pm(text: &str) -> Option<&str> {
    text.get(..4).filter(|mark| mark.eq_ignore_ascii_case("[pm]")).map(|_| text[4..].trim_start())
}

fn bracketed(inner: &str) -> Result<Line, String> {
    let (word, argument) = inner.split_once(' ').unwrap_or((inner, ""));
    let (name, rest) = take_name(argument, &[':']);
    let value = rest.strip_prefix(':').map(str::trim);
    Ok(match (word.to_lowercase().as_str(), value) {
        ("deadline", _) if argument.is_empty() => Line::Deadline,
        ("wait", _) => Line::Wait(period(argument)?),
        ("move", Some(label)) => Line::Move { name, label: label.to_owned() },
        ("resign", None) => Line::Resign { name },
        ("remove", None) => Line::Remove { name },
        ("replace", Some(with)) => Line::Replace { name, with: take_name(with, &[]).0 },
        ("stand-in", None) => Line::StandIn { name },
        _ => {
            let known = "[deadline], [wait 3h], [move NAME: tax], [resign NAME], [remove NAME], \
                [replace NAME: NAME], [stand-in NAME]";
            return Err(format!("unknown line {:?}; the bracketed lines are {known}", format!("[{inner}]")));
        }
    })
}

/// Separates `[quote=Name]…[/quote]` blocks and `> ` lines from the author's own words.
fn split_quotes(text: &str) -> (String, Vec<Quote>) {
    let (lower, mut quotes, mut own) = (text.to_ascii_lowercase(), Vec::<Quote>::new(), String::new());
    let (mut depth, mut position) = (0_usize, 0);
    while position < text.len() {
        let rest = &lower[position..];
        let closes = rest.starts_with("[/quote]");
        let opens = ["[quote]", "[quote=", "[quote "].iter().any(|tag| rest.starts_with(tag));
        let end = if opens || closes {
            rest.find(']').map_or(rest.len(), |end| end + 1)
        } else {
            rest.chars().next().map_or(1, char::len_utf8)
        };
        let piece = &text[position..position + end];
        match (depth, quotes.last_mut()) {
            (0, _) if opens => {
                let author = piece.split_once('=').map(|(_, name)| name.trim_matches([']', '"', ' ']).to_owned());
                quotes.push(Quote { author, ..Quote::default() });
                own.push('\n');
            }
            _ if opens || closes => {}
            (0, _) => own.push_str(piece),
            (1, Some(quote)) => quote.words.push_str(piece),
            _ => {}
        }
        depth = (depth + usize::from(opens)).saturating_sub(usize::from(closes));
        position += end;
    }
    let (quoted, own): (Vec<&str>, Vec<&str>) = own.lines().map(str::trim).partition(|line| line.starts_with("> "));
    quotes.extend(quoted.iter().map(|line| Quote { words: line[2..].to_owned(), ..Quote::default() }));
    (own.join("\n").trim().to_owned(), quotes)
}
