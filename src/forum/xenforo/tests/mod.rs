//! The adapter on a stand-in for XenForo.

mod community;

pub use community::Community;

use super::markup::{self, BBCODE};
use crate::forum::conformance::{PLAYERS, Scene, send, sentence, signed};
use crate::forum::stand_in::{StandIn, engine_tests, id_of};
use crate::forum::{Error, Reply};
use crate::markup::{Block, Document, Span};
use crate::post::Quote;

engine_tests!(Community, super::fuzz::extract);

#[test]
fn cards_never_go_to_a_conversation_that_has_gained_a_member() {
    let mut community = StandIn::<Community>::new();
    let twin = community.twin();
    let mut scene = Scene::new(&mut community);
    let player = scene.stage.member(PLAYERS[0]);
    (0..2).for_each(|_| _ = send(&mut scene, &player, &sentence()).unwrap());
    twin.with(|world, _| world.threads.get_mut(&1).unwrap().members.push(id_of(PLAYERS[1]).unwrap()));
    send(&mut scene, &player, &sentence()).unwrap();
    assert_eq!(twin.with(|world, _| world.threads.values().map(|it| it.notes.len()).collect::<Vec<_>>()), [2, 1]);
}

#[test]
fn a_key_that_belongs_to_no_member_is_refused() {
    let mut community = StandIn::<Community>::new();
    let mut scene = Scene::new(&mut community);
    scene.rewrite(|me| me.replace("\"user_id\":2", "\"user_id\":0"));
    assert!(matches!(scene.forum.log_in(), Err(Error::Login(why)) if why.contains("user key")));
}

#[test]
fn a_queued_ruling_is_held_and_unseen() {
    let mut community = StandIn::<Community>::new();
    community.with(|world, _| world.is_newcomer = true);
    let mut scene = Scene::new(&mut community);
    let (topic, first) = scene.topic();
    assert_eq!(scene.forum.reply(topic, &signed(&sentence()).0), Ok(Reply::Held));
    assert_eq!(scene.after(topic, &first).posts, first.posts);
}

#[test]
fn only_own_words_are_read_from_bbcode() {
    let cases = [
        ("[USER=3]@Аня[/USER], [COLOR=rgb(1, 2, 3)][B]не верю[/B][/COLOR]", "@Аня, **не верю**"),
        ("[SPOILER=\"x\"]пас[/SPOILER]да [ISPOILER]нет[/ISPOILER][S]нет[/S][ICODE]нет[/ICODE]", "да"),
        ("[CODE lang=\"rust\"][/quote]доход[/code]налог", "налог"),
        ("[PLAIN][quote]а[/quote][/PLAIN] [ход] [b", "[quote]а[/quote] [ход] [b"),
        ("да[QUOTE]не закрыта\nцитата", "да"),
        ("[QUOTE][B]а[/QUOTE][/B][QUOTE][/SPOILER]б[/QUOTE]в", "в"),
        ("[IMG]https://example.org/1.png[/IMG]<b>&amp;", "<b>&amp;"),
    ];
    for (source, words) in cases {
        assert_eq!(markup::read(source).own, words, "{source}");
    }
    let quotes = markup::read("[QUOTE=\"[clan] Аня, post: 12, member: 3\"]\nНалог\n[/QUOTE]").quotes;
    assert_eq!(quotes, [Quote { author: Some("[clan] Аня".into()), post: Some(12), words: "Налог".into() }]);
}

#[test]
fn only_a_mention_notifies() {
    let mention = |name: &str| Span::Mention { name: name.into(), account: "3".into() };
    let lines = vec![vec![mention("Аня")], vec![mention("a@b")], vec![Span::Text("@Борис".into())]];
    let written = BBCODE.render(&Document(vec![Block::Lines(lines)]));
    assert_eq!(written, "@Аня\n[b][PLAIN]a@b[/PLAIN][/b]\n[PLAIN]@Борис[/PLAIN]");
}
