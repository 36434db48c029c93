//! Cases on reading topics and sections.

use std::collections::HashMap;

use jiff::Timestamp;

use super::scene::{sentence, tail};
use super::{PLAYERS, Scene, Syntax};
use crate::forum::http::Method;
use crate::forum::{Error, Listing, Settings, Since};
use crate::markup::Document;

pub fn new_posts_come_across_pages(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let few = scene.chat(topic, 3);
    let second = scene.after(topic, &first);
    assert_eq!(tail(&second, 3), few);
    let authors: Vec<_> = second.posts[second.posts.len() - 3..].iter().map(|post| post.author.clone()).collect();
    assert_eq!(authors, PLAYERS.map(|name| scene.stage.member(name)));

    let many = scene.chat(topic, scene.stage.many_posts());
    scene.restart();
    let third = scene.after(topic, &second);
    assert_eq!(tail(&third, many.len()), many);

    // By whichever route a post comes, it is the same post.
    let (idle, whole) = (scene.after(topic, &third), scene.whole(topic));
    assert_eq!(whole.posts.len(), 1 + few.len() + many.len());
    for post in [first, second, third, idle].iter().flat_map(|window| &window.posts) {
        assert!(whole.posts.contains(post), "{post:?} reads differently in the whole topic");
    }
}

pub fn an_idle_topic_costs_one_request(scene: &mut Scene) {
    let (topic, mut window) = scene.topic();
    // Full pages of 10, 20 and 25 are where a reader is tempted to look for one more.
    for more in [0, 9, 10, 5, 1] {
        scene.chat(topic, more);
        window = scene.after(topic, &window);
        let (requests, idle) = scene.requests(|scene| scene.after(topic, &window));
        assert_eq!(requests.len(), 1);
        assert!(idle.posts.iter().all(|post| post.id <= window.posts.last().unwrap().id));
    }
}

pub fn first_sight_goes_back_to_the_given_time(scene: &mut Scene) {
    let (topic, _) = scene.topic();
    scene.tick();
    let recent = scene.chat(topic, 27);
    let since = scene.whole(topic).posts[1].time;
    let window = scene.forum.read_topic(topic, Since::Time(since)).unwrap();
    assert_eq!(tail(&window, recent.len()), recent);

    let tomorrow = since + jiff::SignedDuration::from_hours(24);
    let window = scene.forum.read_topic(topic, Since::Time(tomorrow)).unwrap();
    assert_eq!(tail(&window, 1), recent[26..]);
}

pub fn deletions_that_shift_pages_lose_nothing(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let old = scene.chat(topic, 30);
    let mut window = scene.after(topic, &first);
    // First the last page goes altogether, then it fills again with the new posts a page back.
    for (doomed, added) in [(&old[..12], 2), (&old[12..18], 12)] {
        doomed.iter().for_each(|(post, _)| scene.stage.delete(topic, *post));
        let new = scene.chat(topic, added);
        window = scene.after(topic, &window);
        assert_eq!(tail(&window, added), new);
        assert!(window.posts.iter().all(|post| doomed.iter().all(|(id, _)| *id != post.id)));
    }
}

pub fn a_reused_id_is_a_new_post(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let doomed = scene.chat(topic, 1)[0].0;
    let before = scene.after(topic, &first);
    scene.stage.delete(topic, doomed);
    scene.tick();
    let new = scene.chat(topic, 1);
    let after = scene.after(topic, &before);
    assert_eq!(tail(&after, 1), new);
    assert_ne!(after.posts.last().unwrap().time, before.posts.last().unwrap().time);

    // The same, when the reused id is the first of many.
    scene.stage.delete(topic, new[0].0);
    scene.tick();
    let new = scene.chat(topic, 20);
    assert_eq!(tail(&scene.after(topic, &after), 20), new);
}

pub fn a_late_post_with_a_lower_id_is_seen(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    scene.chat(topic, 8);
    let text = sentence();
    let Some(late) = scene.stage.post_for_approval(topic, PLAYERS[1], &text) else { return };
    scene.chat(topic, 3);
    let before = scene.after(topic, &first);
    assert!(before.posts.iter().all(|post| post.id != late));
    scene.stage.approve(topic, late);
    let after = scene.after(topic, &before);
    assert!(after.posts.iter().any(|post| post.id == late && post.words == text), "{after:#?}");
    assert!(after.posts.is_sorted_by_key(|post| post.id));
}

pub fn only_own_words_are_read(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let source = match scene.stage.syntax() {
        Syntax::BbCode => {
            "[quote=Аня][quote=Вера]Беру доход[/quote]У меня Герцог[/quote]\nНе верю, [b]проверяю[/b] тебя\n\
             [code]Переворот против Веры[/code]\nИ <i>точка</i> & всё"
        }
        Syntax::Markdown => {
            "> > Беру доход\n>\n> У меня Герцог\n\nНе верю, **проверяю** ~~пас~~ тебя\n\n\
             ```\nПереворот против Веры\n```\n\nИ \\<i\\>точка\\</i\\> & всё"
        }
    };
    scene.stage.post(topic, PLAYERS[1], source);
    let post = scene.after(topic, &first).posts.pop().unwrap();
    assert_eq!(post.words, "Не верю, **проверяю** тебя\nИ <i>точка</i> & всё");
    assert_eq!(post.quotes.iter().map(|quote| quote.words.as_str()).collect::<Vec<_>>(), ["У меня Герцог"]);
}

pub fn an_edit_changes_the_words_and_nothing_else(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let edited = scene.chat(topic, 2)[0].0;
    let before = scene.after(topic, &first);
    scene.tick();
    let words = sentence();
    scene.stage.edit(topic, edited, &words);
    let after = scene.after(topic, &before);
    let [old, new] = [before, after].map(|window| window.posts.into_iter().find(|post| post.id == edited).unwrap());
    assert_eq!(new, crate::post::Post { words, ..old });
}

pub fn a_guest_reads_without_logging_in(scene: &mut Scene) {
    let (topic, as_host) = scene.topic();
    let settings = Settings { secret: "".into(), ..scene.stage.settings() };
    let (requests, _) = scene.requests(|scene| {
        // An engine whose API admits no guests says so at once.
        let mut guest = scene.connect(&settings);
        match guest.log_in() {
            Err(Error::Settings(_)) => return,
            entered => assert!(entered.unwrap().is_guest()),
        }
        assert_eq!(guest.read_topic(topic, Since::Time(Timestamp::UNIX_EPOCH)).unwrap().posts, as_host.posts);
        assert!(guest.reply(topic, &Document::from_text(&sentence())).unwrap_err().is_plain_refusal());
    });
    assert!(requests.iter().all(|request| request.method == Method::GET));
}

pub fn a_section_shows_which_topics_changed(scene: &mut Scene) {
    let topics: Vec<_> = (0..33).map(|_| scene.stage.open_topic(PLAYERS[0], &sentence())).collect();
    let section = scene.stage.section();
    let all = scene.patiently(|forum| forum.read_section(section, &|_| false)).unwrap();
    let stamps: HashMap<_, _> = all.into_iter().map(|listing| (listing.topic, listing.stamp)).collect();
    assert!(topics.iter().all(|topic| stamps.contains_key(topic)));

    scene.tick();
    let known = |listing: &Listing| stamps.get(&listing.topic) == Some(&listing.stamp);
    let (requests, idle) = scene.requests(|scene| scene.forum.read_section(section, &known).unwrap());
    assert_eq!(requests.len(), 1);
    assert!(idle.iter().all(known));

    scene.chat(topics[0], 1);
    let listings = scene.forum.read_section(section, &known).unwrap();
    let changed: Vec<_> = listings.iter().filter(|listing| !known(listing)).map(|listing| listing.topic).collect();
    assert_eq!(changed, [topics[0]]);
}
