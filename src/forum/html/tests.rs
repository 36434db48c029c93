//! Own words, selectors and dates.

use jiff::tz::TimeZone;

use super::dates::Calendar;
use super::*;
use crate::forum::Error;

fn words(html: &str) -> Words {
    let (quote, not_words) = (css("blockquote"), css(".signature"));
    let prose =
        Prose { quote: &quote, not_words: &not_words, source: |_| (None, None), smiley: |image| image.attr("alt") };
    prose.read(parse_fragment(html).root_element())
}

#[test]
fn own_words_keep_lines_and_bold_and_nothing_else() {
    for (html, expected) in [
        ("<b>один<br>два </b>три", "**один**\n**два** три"),
        ("<b>а</b> <strong><i>б</i></strong><b> </b>", "**а б**"),
        ("до<s>нет</s>после <span style='text-decoration: line-through'>нет</span>", "до после"),
        ("а<blockquote>нет</blockquote>б<code>нет</code><div class=signature>нет</div>", "а\nб"),
        ("<details><summary>нет</summary>нет</details><script>нет</script>да&nbsp; <img alt=':)'>", "да :)"),
        ("<table><tr><td>а</td><td>б</td></tr><tr><td>в</td></tr></table>", "а б\nв"),
        ("<ol start=2>\n<li></li>\n</ol><ol><li></li></ol><ul><li></li></ul><ol><li>да</li></ol>", "2\n1\n•\nда"),
        ("до\u{200B}ход\u{1b}\n ещё", "доход ещё"),
    ] {
        assert_eq!(words(html).own, expected, "{html}");
    }
}

#[test]
fn deep_nesting_hides_only_what_is_inside_it() {
    for tag in ["div", "blockquote", "b", "ul><li", "table><tr><td", "svg><g"] {
        let name = tag.split('>').next().unwrap();
        let (open, close) = (format!("<{tag}>").repeat(20_000), format!("</{name}>").repeat(20_000));
        let html = format!("до{open}внутри{close}после");
        assert_eq!(words(&html).own.split_whitespace().collect::<String>(), "допосле", "{tag}");
        assert!(parse_fragment(&html).tree.nodes().count() < 2000, "{tag}");
    }
}

#[test]
fn a_bad_override_is_named() {
    let error = |name: &str, text: &str| Selectors::new(&[("post", "div")], &[(name.into(), text.into())].into()).err();
    assert!(matches!(error("psot", "p"), Some(Error::Settings(why)) if why.contains("psot") && why.contains("post")));
    assert!(matches!(error("post", "p["), Some(Error::Settings(why)) if why.contains("p[")));
    assert_eq!(error("post", "article"), None);
}

#[test]
fn dates_are_read_in_the_forums_language_and_zone() {
    // Already the 5th in Moscow.
    let now = "2026-03-04T22:00:00Z".parse().unwrap();
    let moscow = Calendar::new(TimeZone::get("Europe/Moscow").unwrap());
    let read = |calendar: &Calendar, text| calendar.read(text, now).map(|time| time.to_string());
    for text in [
        "Вчера 15:07:00",
        "Yesterday, 3:07 pm",
        "2026-03-04 15:07",
        "04.03.2026 15:07",
        "04.03.26, 15:07",
        "Ср 4 марта 2026 г., в 15:07",
        "Wed Mar 04, 2026 3:07pm",
        "4th Mar 2026 15:07:00",
        "2026-03-04T13:07:00+01:00",
    ] {
        assert_eq!(read(&moscow, text).as_deref(), Some("2026-03-04T12:07:00Z"), "{text}");
    }
    assert_eq!(read(&moscow, "Сегодня 12:30 am").as_deref(), Some("2026-03-04T21:30:00Z"));
    assert_eq!(read(&Calendar { swapped: true, ..moscow.clone() }, "03-04-2026 15:07"), read(&moscow, "Вчера 15:07"));
    for text in ["", "2026-02-30 10:00", "Сегодня 25:00", "Heute 10:00", "99999-1-1 1:1"] {
        assert_eq!(read(&moscow, text), None, "{text}");
    }
}
