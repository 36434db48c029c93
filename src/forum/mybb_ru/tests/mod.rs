//! The adapter on a stand-in for mybb.ru.

mod service;

pub use service::Service;

use crate::forum::Error;
use crate::forum::conformance::{PLAYERS, Scene, send, sentence, signed};
use crate::forum::http::Method;
use crate::forum::stand_in::{StandIn, engine_tests};
use crate::markup::Document;

engine_tests!(Service, super::fuzz::extract);

#[test]
fn text_outside_windows_1251_survives() {
    let mut service = StandIn::<Service>::new();
    let mut scene = Scene::new(&mut service);
    let ((topic, first), text) = (scene.topic(), "Ёж, Zoë и 名人 играют 🃏 — №1");
    let (requests, _) = scene.requests(|scene| scene.reply(topic, &Document::from_text(text)));
    assert!(String::from_utf8_lossy(&requests.last().unwrap().body).contains("req_message=%A8%E6"));
    assert_eq!(scene.after(topic, &first).posts.pop().unwrap().words, text);
}

#[test]
fn a_form_that_needs_a_script_is_sent_once_and_points_to_relay_mode() {
    let mut service = StandIn::<Service>::new();
    service.with(|_, service| service.needs_script = true);
    let mut scene = Scene::new(&mut service);
    let ((topic, _), player) = (scene.topic(), scene.stage.member(PLAYERS[0]));
    let (requests, errors) = scene.requests(|scene| {
        [scene.forum.reply(topic, &signed(&sentence()).0).unwrap_err(), send(scene, &player, "Карты").unwrap_err()]
    });
    assert_eq!(requests.iter().filter(|request| request.method == Method::POST).count(), 2);
    for error in errors {
        assert!(matches!(&error, Error::Refused(why) if why.contains("S1") && why.contains("relay = true")), "{error}");
    }
}
