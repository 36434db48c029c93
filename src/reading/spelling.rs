//! The ways in which one word gets written: other letters, another keyboard, by ear, with a slip.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub fn is_cyrillic(letter: char) -> bool {
    ('\u{400}'..='\u{4ff}').contains(&letter)
}

pub fn is_vowel(letter: char) -> bool {
    matches!(letter, 'а' | 'е' | 'и' | 'о' | 'у' | 'ы' | 'э' | 'ю' | 'я' | 'a' | 'e' | 'i' | 'o' | 'u' | 'y')
}

const LATIN_TWINS: &str = "aeopcxykmthbu";
const CYRILLIC_TWINS: &str = "аеорсхукмтнви";
const LATIN_KEYS: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`{}:\"<>/?&";
const CYRILLIC_KEYS: &str = "йцукенгшщзхъфывапролджэячсмитьбюехъжэбю.,?";

fn swap(letter: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find(|&(known, _)| known == letter).map(|(_, twin)| twin)
}

/// Lower case, е for ё, one alphabet, and no letter held down.
pub fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    let (mut latin, mut cyrillic, mut last, mut repeats) = (0, 0, ' ', 0);
    for letter in word.chars() {
        let letter = match letter {
            'ё' | 'Ё' => 'е',
            'а'..='я' | 'a'..='z' => letter,
            'А'..='Я' | 'A'..='Z' => char::from_u32(letter as u32 + 32).unwrap_or(letter),
            _ if letter.is_alphanumeric() => letter.to_lowercase().next().unwrap_or(letter),
            _ => continue,
        };
        repeats = if letter == last { repeats + 1 } else { 0 };
        last = letter;
        if repeats == 2 && (is_cyrillic(letter) || letter != 's') {
            folded.pop();
        } else if repeats < 2 {
            folded.push(letter);
        }
        latin += usize::from(letter.is_ascii_alphabetic());
        cyrillic += usize::from(is_cyrillic(letter));
    }
    if latin == 0 || cyrillic == 0 {
        return folded;
    }
    let into = |from, to, is_foreign: fn(char) -> bool| -> Option<String> {
        folded.chars().map(|letter| if is_foreign(letter) { swap(letter, from, to) } else { Some(letter) }).collect()
    };
    let russian = into(LATIN_TWINS, CYRILLIC_TWINS, |letter| letter.is_ascii_alphabetic());
    let english = into(CYRILLIC_TWINS, LATIN_TWINS, is_cyrillic);
    let is_mostly_latin = latin > cyrillic * 3;
    if is_mostly_latin { english.or(russian) } else { russian.or(english) }.unwrap_or(folded)
}

/// The text as it would have come out with the other keyboard layout.
pub fn other_layout(text: &str) -> String {
    static KEYS: LazyLock<[FxHashMap<char, char>; 2]> = LazyLock::new(|| {
        let keys =
            |(from, to): (&str, &str)| from.chars().filter_map(|key| Some((key, swap(key, from, to)?))).collect();
        [(LATIN_KEYS, CYRILLIC_KEYS), (CYRILLIC_KEYS, LATIN_KEYS)].map(keys)
    });
    let keys = &KEYS[usize::from(text.contains(is_cyrillic))];
    let mut retyped = String::with_capacity(2 * text.len());
    for key in text.chars() {
        match keys.get(&key) {
            Some(&other) => retyped.push(other),
            None => retyped.extend(key.to_lowercase().map(|key| keys.get(&key).copied().unwrap_or(key))),
        }
    }
    retyped
}

#[rustfmt::skip]
const TRANSLITERATION: &[(&str, &str)] = &[
    ("shch", "щ"), ("sch", "щ"), ("sh", "ш"), ("ch", "ч"), ("zh", "ж"), ("kh", "х"), ("ts", "ц"), ("yu", "ю"),
    ("ju", "ю"), ("iu", "ю"), ("ya", "я"), ("ja", "я"), ("yo", "е"), ("jo", "е"), ("ye", "е"), ("ck", "к"),
    ("ay", "ай"), ("ey", "ей"), ("oy", "ой"), ("iy", "ий"), ("yy", "ый"), ("a", "а"), ("b", "б"), ("c", "ц"),
    ("d", "д"), ("e", "е"), ("f", "ф"), ("g", "г"), ("h", "х"), ("i", "и"), ("j", "й"), ("k", "к"), ("l", "л"),
    ("m", "м"), ("n", "н"), ("o", "о"), ("p", "п"), ("q", "к"), ("r", "р"), ("s", "с"), ("t", "т"), ("u", "у"),
    ("v", "в"), ("w", "в"), ("x", "кс"), ("y", "ы"), ("z", "з"),
];

#[rustfmt::skip]
const ENGLISH_SOUNDS: &[(&str, &str)] = &[
    ("tion", "шн"), ("ight", "айт"), ("alk", "ок"), ("tch", "ч"), ("sh", "ш"), ("ch", "ч"), ("th", "т"), ("ph", "ф"),
    ("wh", "в"), ("kn", "н"), ("gh", "г"), ("qu", "кв"), ("ck", "к"), ("ee", "и"), ("ea", "и"), ("oo", "у"),
    ("ow", "оу"), ("ou", "ау"), ("aw", "о"), ("ay", "ей"), ("ey", "и"), ("ce", "се"), ("ci", "си"), ("cy", "си"), ("c", "к"), ("j", "дж"),
    ("y", "и"), ("u", "а"),
];

fn respell(word: &str, tables: &[&[(&str, &str)]]) -> String {
    let (mut spelt, mut rest) = (String::with_capacity(word.len() * 2), word);
    while let Some(next) = rest.chars().next() {
        // In «beryu» and «ubivayu» the y belongs to the vowel after it.
        let fits = |latin: &str| {
            rest.strip_prefix(latin)
                .is_some_and(|after| latin.len() == 1 || !latin.ends_with('y') || !after.starts_with(['a', 'u', 'o']))
        };
        let mut rules = tables.iter().copied().flatten();
        match rules.find(|(latin, _)| latin.as_bytes()[0] == rest.as_bytes()[0] && fits(latin)) {
            Some((latin, cyrillic)) => {
                spelt.push_str(cyrillic);
                rest = &rest[latin.len()..];
            }
            None => {
                spelt.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    spelt
}

/// A Russian word written in Latin letters, back in its own.
pub fn transliterated(word: &str) -> String {
    respell(word, &[TRANSLITERATION])
}

/// An English word as a Russian would write it by ear.
pub fn by_ear(word: &str) -> String {
    let mut stem = word.strip_suffix('e').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned();
    // The silent e of "dice" changes the sounds before it.
    if stem.len() < word.len() && stem.is_ascii() {
        stem = stem.strip_suffix('c').map_or(stem.clone(), |start| format!("{start}s"));
        if stem.len() <= 4 && stem[..stem.len() - 1].ends_with('i') {
            stem.replace_range(stem.len() - 2..stem.len() - 1, "ай");
        }
    }
    respell(&stem, &[ENGLISH_SOUNDS, TRANSLITERATION])
}

/// A key shared by spellings that sound alike. A final vowel is kept, since it carries the grammar.
pub fn sound(word: &str) -> String {
    let mut key = String::with_capacity(word.len());
    let mut letters = word.chars().filter(|letter| !matches!(letter, 'ь' | 'ъ')).peekable();
    while let Some(letter) = letters.next() {
        let is_last = letters.peek().is_none();
        let heard = match letter {
            'ы' | 'й' => 'и',
            'щ' => 'ш',
            'о' if !is_last => 'а',
            'е' | 'э' if !is_last => 'и',
            'д' if is_last => 'т',
            'г' if is_last => 'к',
            'e' if is_last => continue,
            'т' if letters.next_if_eq(&'с').is_some() => 'ц',
            _ => letter,
        };
        if key.chars().next_back().is_none_or(|last| last != heard) {
            key.push(heard);
        }
    }
    key
}

/// The consonants of a Russian word, which survive most ways of writing a foreign name: with «в» and without.
pub fn skeletons(word: &str) -> impl Iterator<Item = String> {
    let is_consonant = |letter: &char| !is_vowel(*letter) && !matches!(letter, 'ь' | 'ъ' | 'й');
    let consonants =
        word.chars().filter(is_consonant).map(|letter| if matches!(letter, 'з' | 'ц') { 'с' } else { letter });
    let mut consonants: Vec<char> = consonants.collect();
    consonants.dedup();
    let whole: String = consonants.into_iter().collect();
    let without_v = whole.contains('в').then(|| whole.replace('в', ""));
    std::iter::once(whole).chain(without_v).filter(|skeleton| skeleton.chars().count() >= 3)
}

const KEY_ROWS: [&str; 6] = ["qwertyuiop", "asdfghjkl", "zxcvbnm", "йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"];

const KEY_COLUMNS: [&str; 9] = ["йфя", "цыч", "увс", "кам", "епи", "нрт", "гоь", "шлб", "щдю"];

pub fn are_neighbours(one: char, other: char) -> bool {
    are_in_line(&KEY_ROWS, one, other)
}

fn are_in_line(lines: &[&str], one: char, other: char) -> bool {
    let touch =
        |row: &&str| row.chars().zip(row.chars().skip(1)).any(|pair| pair == (one, other) || pair == (other, one));
    lines.iter().any(touch)
}

/// Whether `written` is `meant` with one slip of the fingers. Short words differ by a letter too
/// often for every slip to count.
pub fn is_slip(written: &[char], meant: &[char]) -> bool {
    let same = written.iter().zip(meant).take_while(|(one, other)| one == other).count();
    let is_long = meant.len() >= 7;
    match (&written[same..], &meant[same..]) {
        ([a, b, rest @ ..], [c, d, tail @ ..]) if a == d && b == c && rest == tail => true,
        ([a, rest @ ..], [b, tail @ ..]) if rest == tail => {
            are_neighbours(*a, *b)
                || (meant.len() > 4 && are_in_line(&KEY_COLUMNS, *a, *b))
                || (is_long && (meant.len() > 8 || is_vowel(*a) == is_vowel(*b)))
        }
        (rest, [_, tail @ ..]) if rest == tail => true,
        ([extra, rest @ ..], tail) if rest == tail => {
            is_long || written[same.saturating_sub(1)..].iter().take(3).any(|key| are_neighbours(*key, *extra))
        }
        _ => false,
    }
}

#[rustfmt::skip]
const PERSONS: &[(&str, &str)] = &[
    ("ется", "юсь"), ("ется", "усь"), ("ится", "юсь"), ("ет", "ю"), ("ет", "у"), ("ит", "ю"), ("ит", "лю"),
    ("дит", "жу"), ("сит", "шу"), ("тит", "чу"), ("ies", "y"), ("es", ""), ("s", ""),
];

/// `str::strip_suffix`, with a glance at the last byte first: every word of a post is tried with dozens of endings.
pub fn without_ending<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
    let may_fit = ending.as_bytes().last().is_none_or(|last| word.as_bytes().last() == Some(last));
    if may_fit { word.strip_suffix(ending) } else { None }
}

/// What the word may be in the first person, if it is a verb in the third.
pub fn first_persons(word: &str) -> impl Iterator<Item = String> {
    let stem = |ending| without_ending(word, ending).filter(|stem: &&str| stem.len() > 3);
    PERSONS.iter().filter_map(move |(third, first)| Some(format!("{}{first}", stem(third)?)))
}

/// Laughter, or a letter out of a smiley.
pub fn is_noise(word: &str) -> bool {
    let is_breath = |letter| matches!(letter, 'х' | 'h');
    let is_laughter =
        word.matches(is_breath).count() > 1 && word.chars().all(|letter| is_breath(letter) || is_vowel(letter));
    is_laughter || (word.chars().count() == 1 && word.starts_with(char::is_alphabetic))
}
