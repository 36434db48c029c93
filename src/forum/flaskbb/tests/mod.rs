//! The adapter on a real FlaskBB.

mod stage;

pub use stage::RealFlaskBb;

use crate::forum::conformance::{PLAYERS, Scene, conformance, mutation};
use crate::forum::{Reply, Since};
use crate::markup::Document;

#[test]
#[ignore = "starts the FlaskBB in ../shared"]
fn conforms() {
    let mut stage = RealFlaskBb::start();
    mutation::mutate(&mutation::pages_of(&mut stage), 10, super::fuzz::extract);
    conformance!(in_turn: &mut stage);
}

#[test]
#[ignore = "starts the FlaskBB in ../shared"]
fn an_answer_inside_the_hosts_conversation_is_read_even_after_the_host_cleared_it() {
    let mut stage = RealFlaskBb::start();
    let mut forum = Scene::new(&mut stage).forum;
    let player = crate::post::Member::new(PLAYERS[0], PLAYERS[0]);
    let mut inbox = forum.read_inbox(None).unwrap();
    for number in 0..25 {
        forum.send_private(&player, "Карты", &Document::from_text("Герцог"), crate::post::Marker(number)).unwrap();
        inbox = forum.read_inbox(Some(&inbox.cursor)).unwrap();
        assert_eq!(inbox.messages, []);
    }
    // The host's copy of the first is gone by now.
    let conversations = stage.conversations(PLAYERS[0]);
    for (conversation, text) in [(conversations[0], "Оставляю Посла"), (conversations[24], "Оставляю Герцога")]
    {
        stage.submit(PLAYERS[0], &format!("conversations/{conversation}/view"), &[("message", text)]);
        inbox = forum.read_inbox(Some(&inbox.cursor)).unwrap();
        let read: Vec<_> = inbox.messages.iter().map(|message| (&message.author, message.words.as_str())).collect();
        assert_eq!(read, [(&player, text)]);
    }

    // The first post of a topic has an edit form of its own.
    let topic = crate::forum::conformance::Stage::open_topic(&mut stage, crate::forum::conformance::HOST, "Начало");
    let first = forum.read_topic(topic, Since::Time(jiff::Timestamp::UNIX_EPOCH)).unwrap();
    forum.edit(topic, first.posts[0].id, &Document::from_text("Счёт")).unwrap();
    assert!(matches!(forum.reply(topic, &Document::from_text("Ход")), Ok(Reply::Posted(_))));
    assert_eq!(forum.read_topic(topic, Since::Cursor(&first.cursor)).unwrap().posts[0].words, "Счёт");
}

#[test]
fn damaged_pages_cause_no_panic() {
    let page = r#"<html><body><nav><div class="btn-group"><a href="/user/a">a</a></div><a href="/auth/logout">x</a></nav>
        <ul class="pagination"><a class="page-link">1</a></ul>
        <div class="post-row" id="1"><div class="author-name"><a href="/user/b">b</a></div>
        <div class="post-meta"><time datetime="2026-01-05T10:00:00+00:00"></time></div>
        <div class="post-content"><blockquote><p>да</p></blockquote><p><strong>нет</strong></p></div></div>
        <div class="forum-row"><div class="topic-name"><a href="/topic/1-t">t</a></div><div class="topic-stats">1</div></div>
        <div class="conversation-row" id="mid1"><div class="conversation-subject"><a href="/conversations/1/view">s</a></div>
        <div class="conversation-meta"><time datetime="2026-01-05T10:00:00+00:00"></time></div></div></body></html>"#;
    mutation::mutate(&[page.into()], 300, super::fuzz::extract);
}
