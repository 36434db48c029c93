//! Rendering and escaping.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;
use crate::markup::{Block, Document, Span};

fn sample() -> Document {
    let name = Span::Mention { name: "[b]А|я".into(), account: "4".into() };
    let link = |url: &str| Span::Link { text: "ход".into(), url: url.into() };
    Document(vec![
        Block::Lines(vec![vec![link("https://f.invalid/?a[]=(1)"), Span::Text(" ".into()), link("javascript:x")]]),
        Block::Table { head: vec!["Кто".into()], rows: vec![vec![vec![name.clone()]]], plain: vec![vec![name]] },
    ])
}

#[test]
fn bbcode_uses_what_its_dialect_has() {
    let link = "[url=https://f.invalid/?a%5B%5D=%281%29]ход[/url] ход\n\n";
    assert_eq!(BbCode::BASIC.render(&sample()), format!("{link}[b]［b］А|я[/b]"));
    let rich = BbCode { tables: true, mention: |_, account| Some(format!("[user={account}]")), ..BbCode::BASIC };
    let table = "[table][tr][td][b]Кто[/b][/td][/tr][tr][td][user=4][/td][/tr][/table]";
    assert_eq!(rich.render(&sample()), format!("{link}{table}"));
}

#[test]
fn plain_text_spells_out_links() {
    assert!(plain(&sample()).starts_with("ход: https://f.invalid/?a[]=(1) "));
}

#[test]
fn markdown_has_links_and_tables() {
    let rendered = Markdown { mention: |_, _| None }.render(&sample()).replace('\u{2060}', "");
    assert_eq!(rendered, "[ход](https://f.invalid/?a%5B%5D=%281%29) ход\n\n| Кто |\n| --- |\n| **\\[b\\]А\\|я** |");
}

#[test]
fn any_text_stays_text_in_markdown() {
    let alphabet: Vec<char> = "*_`~[]()<>!#-+=|\\&;:@.1 яa«»".chars().collect();
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let span = |_| {
            let text = (0..random.usize(..5)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            if random.bool() { Span::Bold(text) } else { Span::Text(text) }
        };
        let document = Document(vec![Block::Lines(vec![(0..4).map(span).collect()])]);
        let (source, mut shown) = (Markdown { mention: |_, _| None }.render(&document), String::new());
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
            match event {
                Event::Text(text) => shown.push_str(&text),
                Event::Start(Tag::Paragraph | Tag::Strong) | Event::End(_) => {}
                other => panic!("{source:?} holds {other:?}"),
            }
        }
        assert_eq!(shown.replace('\u{2060}', "").trim(), document.plain_text().trim(), "{source:?}");
    }
}
