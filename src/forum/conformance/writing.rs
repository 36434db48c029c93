//! Cases on replies and edits.

use std::time::Duration;

use super::scene::{marker, sentence, signed};
use super::{HOST, PLAYERS, Scene};
use crate::forum::http::Method;
use crate::forum::{Act, Error, Reply};
use crate::markup::{Block, Document, Span};
use crate::post::Marker;

pub fn a_reply_and_its_marker_come_back(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let (text, marker, player) = (|text: &str| Span::Text(text.into()), marker(), scene.stage.member(PLAYERS[0]));
    let link = Span::Link { text: "ход".into(), url: scene.forum.post_url(topic, first.posts[0].id) };
    let mention = Span::Mention { name: player.name, account: player.account };
    let message = Document(vec![
        Block::Lines(vec![vec![text("Принят "), link, text(": "), Span::Bold("налог".into())], vec![mention]]),
        Block::Table {
            head: vec!["Игрок".into(), "Монеты".into()],
            rows: vec![vec![vec![text("Борис")], vec![text("5")]]],
            plain: vec![vec![text("Борис 5")]],
        },
        Block::Lines(vec![vec![text(&marker.to_string())]]),
    ]);
    let id = scene.reply(topic, &message);

    let post = scene.after(topic, &first).posts.pop().unwrap();
    assert_eq!((post.id, &post.author), (id, &scene.stage.member(HOST)));
    assert!(post.words.starts_with("Принят ход: **налог**\n"), "{}", post.words);
    assert!(post.words.contains(PLAYERS[0]) && post.words.contains("\nБорис 5\n"), "{}", post.words);
    assert_eq!(Marker::all_in(&post.words).collect::<Vec<_>>(), [marker]);
}

pub fn text_stays_text(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let names = [
        "[b]Аня[/b] [quote]цитата[/quote] [code]код",
        "[/b][/url][/plain][/PLAIN] [\u{200B}i]x[\u{200B}/i] [url=http://example.com]сюда[/url]",
        "*звёзды* _черта_ `код` ~~нет~~ | \\ [a](b) ![a](b)",
        "> не цитата",
        "# не заголовок",
        "1. не список",
        "<script>alert(1)</script> <b>x</b> &amp; &#91;",
        "@everyone @Борис :) :smile:",
        "имя\nperevorot · 999999\n\u{1b}[31m",
    ];
    let lines = names.iter().flat_map(|&name| [vec![Span::Text(name.into())], vec![Span::Bold(name.into())]]);
    scene.reply(topic, &Document(vec![Block::Lines(lines.collect())]));

    let post = scene.after(topic, &first).posts.pop().unwrap();
    let plain = |name: &&str| crate::markup::one_line(name).replace('\u{200B}', "").replace("  ", " ");
    let expected: Vec<_> = names.iter().map(plain).map(|name| format!("{name}\n**{name}**")).collect();
    // An engine may swap a bracket for its wide twin.
    assert_eq!(post.words.replace('［', "[").replace('］', "]"), expected.join("\n"));
    assert_eq!(post.quotes, []);
}

pub fn the_host_edits_its_post(scene: &mut Scene) {
    if !scene.forum.abilities().edits {
        return;
    }
    let (topic, first) = scene.topic();
    let id = scene.reply(topic, &signed(&sentence()).0);
    let (better, _) = signed(&sentence());
    scene.patiently(|forum| forum.edit(topic, id, &better)).unwrap();
    let post = scene.after(topic, &first).posts.pop().unwrap();
    assert_eq!((post.id, post.words), (id, better.plain_text()));

    let refusal = scene.patiently(|forum| forum.edit(topic, first.posts[0].id, &better)).unwrap_err();
    assert!(refusal.is_plain_refusal(), "someone else's post: {refusal:?}");
    assert_eq!(scene.patiently(|forum| forum.edit(topic, 987_654, &better)), Err(Error::Missing));
}

pub fn a_closed_topic_is_named(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    scene.stage.close(topic);
    assert_eq!(scene.patiently(|forum| forum.reply(topic, &signed(&sentence()).0)), Err(Error::Closed));
    assert_eq!(scene.whole(topic).posts, first.posts);
}

pub fn a_flood_refusal_says_how_long_to_wait(scene: &mut Scene) {
    let interval = Duration::from_secs(60);
    let ((one, _), (other, first)) = (scene.topic(), scene.topic());
    if !scene.stage.set_flood_interval(interval) {
        return;
    }
    scene.reply(one, &signed(&sentence()).0);
    scene.stage.clock().sleep(Duration::from_secs(2));
    let (message, _) = signed(&sentence());
    let Err(Error::Flood(pause)) = scene.forum.reply(other, &message) else { panic!("no flood refusal") };
    assert!(pause <= interval, "{pause:?}");
    assert_eq!(scene.whole(other).posts, first.posts);

    scene.stage.clock().sleep(pause);
    assert!(matches!(scene.forum.reply(other, &message), Ok(Reply::Posted(_))));
    scene.stage.set_flood_interval(Duration::ZERO);
}

pub fn rights_are_told_without_writing(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let own = scene.reply(topic, &signed(&sentence()).0);
    let (requests, ()) = scene.requests(|scene| {
        for act in [Act::Reply(topic), Act::Edit(topic, own), Act::Message] {
            assert!(scene.forum.may(act).is_ok(), "{act:?}");
        }
        assert!(matches!(scene.forum.may(Act::Edit(topic, first.posts[0].id)), Err(Error::Refused(_))));
        assert_eq!(scene.forum.may(Act::Reply(987_654)), Err(Error::Missing));
        scene.stage.close(topic);
        assert_eq!(scene.forum.may(Act::Reply(topic)), Err(Error::Closed));
    });
    assert!(requests.iter().all(|request| request.method == Method::GET));
}
