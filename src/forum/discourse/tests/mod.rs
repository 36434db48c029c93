//! The adapter on a stand-in for Discourse.

mod site;

pub use site::Site;

use super::api;
use crate::forum::Error;
use crate::forum::conformance::{PLAYERS, Scene, send, sentence, signed};
use crate::forum::stand_in::{StandIn, State, engine_tests, id_of};
use crate::markup::Document;
use crate::post::{Marker, Member, Quote};

engine_tests!(Site, super::fuzz::extract);

#[test]
fn whispers_and_deleted_stubs_are_no_posts() {
    let mut site = StandIn::<Site>::new();
    let twin = site.twin();
    let mut scene = Scene::new(&mut site);
    let (topic, first) = scene.topic();
    twin.with(|world, _| [State::Whisper, State::Stub].map(|state| world.add(topic, 3, &sentence()).state = state));
    assert_eq!(scene.after(topic, &first).posts, first.posts);
}

#[test]
fn a_short_ruling_is_long_enough_and_reads_the_same() {
    let mut site = StandIn::<Site>::new();
    let mut scene = Scene::new(&mut site);
    let (topic, first) = scene.topic();
    scene.reply(topic, &Document::from_text("Ход Ани"));
    assert_eq!(scene.after(topic, &first).posts.pop().unwrap().words, "Ход Ани");
}

#[test]
fn a_fourth_reply_in_a_row_joins_the_third_and_survives_its_edit() {
    let mut site = StandIn::<Site>::new();
    let mut scene = Scene::new(&mut site);
    let (topic, first) = scene.topic();
    let rulings = [(); 5].map(|()| signed(&sentence()));
    assert_eq!(rulings.each_ref().map(|(ruling, _)| scene.reply(topic, ruling)), [2, 3, 4, 4, 4]);

    let scoreboard = Document::from_text(&format!("Новый счёт\n{}", rulings[2].1));
    scene.forum.edit(topic, 4, &scoreboard).unwrap();
    let posts = scene.after(topic, &first).posts;
    let markers: Vec<_> = posts.iter().flat_map(|post| Marker::all_in(&post.words)).collect();
    assert_eq!(markers, rulings.map(|(_, marker)| marker));
    assert!(posts[3].words.starts_with("Новый счёт"));
}

#[test]
fn cards_never_go_to_a_conversation_that_others_can_read() {
    let mut site = StandIn::<Site>::new();
    let twin = site.twin();
    let mut scene = Scene::new(&mut site);
    let (player, rival) = (scene.stage.member(PLAYERS[0]), id_of(PLAYERS[1]).unwrap());
    let lengths_after_a_hand = |scene: &mut Scene| {
        send(scene, &player, &sentence()).unwrap();
        twin.with(|world, _| world.threads.values().map(|thread| thread.notes.len()).collect::<Vec<_>>())
    };
    lengths_after_a_hand(&mut scene);
    scene.restart();
    assert_eq!(lengths_after_a_hand(&mut scene), [2]);
    twin.with(|world, _| world.threads.get_mut(&1).unwrap().members.push(rival));
    assert_eq!(lengths_after_a_hand(&mut scene), [2, 1]);
    twin.with(|_, site| site.with_groups.insert(2));
    assert_eq!(lengths_after_a_hand(&mut scene), [2, 1, 1]);
    // Staff can make a private topic public.
    twin.with(|world, _| world.threads.get_mut(&3).unwrap().members.clear());
    assert_eq!(lengths_after_a_hand(&mut scene), [2, 1, 1, 1]);
}

#[test]
fn cards_never_go_to_the_new_owner_of_a_name() {
    let mut site = StandIn::<Site>::new();
    let mut scene = Scene::new(&mut site);
    let renamed = Member::new(id_of(PLAYERS[0]).unwrap(), PLAYERS[1]);
    assert!(matches!(send(&mut scene, &renamed, &sentence()), Err(Error::Undeliverable(_))));
    assert_eq!(scene.stage.take_private(PLAYERS[1]), [""; 0]);
}

#[test]
fn past_the_daily_cap_a_hand_goes_to_the_players_own_conversation() {
    let mut site = StandIn::<Site>::new();
    site.with(|_, site| site.private_topics = 20);
    let mut scene = Scene::new(&mut site);
    let player = scene.stage.member(PLAYERS[0]);
    assert!(matches!(send(&mut scene, &player, &sentence()), Err(Error::Undeliverable(_))));
    scene.stage.send_private(PLAYERS[0], &sentence());
    send(&mut scene, &player, &sentence()).unwrap();
    assert_eq!(scene.stage.take_private(PLAYERS[0]).len(), 1);
}

#[test]
fn an_inbox_that_takes_more_requests_than_a_minute_allows_is_read_to_the_end() {
    let mut site = StandIn::<Site>::new();
    site.with(|_, site| site.rate_limit = Some(60));
    let mut scene = Scene::new(&mut site);
    let cursor = scene.forum.read_inbox(None).unwrap().cursor;
    (0..100).for_each(|_| scene.stage.send_private(PLAYERS[0], &sentence()));
    assert!(matches!(scene.forum.read_inbox(Some(&cursor)), Err(Error::RateLimited(_))));
    assert_eq!(scene.patiently(|forum| forum.read_inbox(Some(&cursor))).unwrap().messages.len(), 100);
}

#[test]
fn cooked_quotes_spoilers_and_emoji() {
    let words = api::words(
        r#"<aside class="quote" data-username="anna" data-post="7" data-topic="1"><div class="title">anna:</div>
           <blockquote><p>Налог</p></blockquote></aside>
           <aside class="quote" data-post="3" data-topic="9"><div class="title"><a href="/t/old/9/3">Old</a></div>
           <blockquote><p>Доход</p></blockquote></aside>
           <p><a class="mention">@anna</a> не верю <span class="spoiler">пас</span><img class="emoji" alt=":eyes:"></p>
           <aside class="onebox"><blockquote>Чужая страница</blockquote></aside>"#,
    );
    assert_eq!(words.own, "@anna не верю :eyes:");
    let ours = Quote { author: Some("anna".into()), post: Some(7), words: "Налог".into() };
    assert_eq!(words.quotes, [ours, Quote { words: "Доход".into(), ..Quote::default() }]);
}
