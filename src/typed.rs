//! Files that people type, in whatever encoding their editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};
use unicode_normalization::UnicodeNormalization;

/// The text with `\n` line ends, no byte-order mark, ordinary spaces and composed letters.
pub fn decode(bytes: &[u8]) -> String {
    let zeros_at = |parity| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        // Without a mark, UTF-16 shows by the zero halves of its spaces and line ends.
        None if zeros_at(1) > bytes.len() / 40 && zeros_at(1) > zeros_at(0) => UTF_16LE,
        None if zeros_at(0) > bytes.len() / 40 => UTF_16BE,
        None if is_mostly_utf8(bytes) => UTF_8,
        None => WINDOWS_1251,
    };
    let text = encoding.decode(bytes).0.replace("\r\n", "\n");
    let tidy = |c| match c {
        '\r' => Some('\n'),
        '\u{A0}' => Some(' '),
        '\u{FEFF}' | '\u{1A}' => None,
        c => Some(c),
    };
    text.chars().filter_map(tidy).nfc().collect()
}

/// One damaged byte must not turn a whole UTF-8 file into windows-1251.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    bad <= good
}

pub fn read(path: &std::path::Path) -> std::io::Result<String> {
    std::fs::read(path).map(|bytes| decode(&bytes))
}

/// A period such as `24h`, `90 min` or `2 дня`.
pub fn period(text: &str) -> Option<std::time::Duration> {
    let text = text.trim().to_lowercase();
    let unit_starts = text.find(|c: char| c.is_alphabetic())?;
    let (number, unit) = text.split_at(unit_starts);
    let russian = [("мс", "ms"), ("сут", "d"), ("с", "s"), ("мин", "m"), ("ч", "h"), ("д", "d"), ("нед", "w")];
    let is_one_word = unit.chars().all(char::is_alphabetic);
    let unit = russian
        .into_iter()
        .find(|(start, _)| is_one_word && unit.starts_with(start))
        .map_or(unit, |(_, english)| english);
    humantime::parse_duration(&format!("{}{unit}", number.trim())).ok()
}

/// The known word that `word` was probably meant to be.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.into_iter().map(|candidate| (strsim::damerau_levenshtein(word, candidate), candidate));
    scored.filter(|(distance, _)| *distance <= 2).min().map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let text = "players: Аня, Ёж\n---\nАня: налог\n";
        let windows = text.replace('\n', "\r\n");
        let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [
            [b"\xEF\xBB\xBF", windows.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            WINDOWS_1251.encode(&windows).0.into_owned(),
            text.replace('\n', "\r").replace(' ', "\u{A0}").nfd().collect::<String>().into_bytes(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn periods_are_read_in_either_language() {
        for (text, seconds) in [
            ("24h", 86_400),
            (" 12 H", 43_200),
            ("1h 30m", 5400),
            ("2 дня", 172_800),
            ("90 мин", 5400),
            ("2 суток", 172_800),
        ] {
            assert_eq!(period(text), Some(Duration::from_secs(seconds)), "{text}");
        }
        assert_eq!((period("24"), period("1 час 30 минут"), period("1 месяц")), (None, None, None));
    }
}
