//! Everyday hosting: whole games, first sight, sections, the scoreboard and what it all costs.

use super::*;

#[test]
fn a_whole_game_is_played_by_posts_and_private_messages() {
    let mut room = Room::playing();
    room.play(3, 500);
    assert!(room.game().view().winner().is_some());
    room.audit();
    room.audit_replay(&room.store().games().unwrap()[0]).unwrap();
}

#[test]
fn a_restart_before_every_round_changes_nothing() {
    let (mut steady, mut restarted) = (Room::playing(), Room::playing());
    for seed in 0..12 {
        steady.play(seed, 1);
        restarted.stop();
        restarted.start().unwrap();
        restarted.play(seed, 1);
    }
    assert_eq!(steady.game().view(), restarted.game().view());
    restarted.audit();
}

#[test]
fn a_new_game_follows_in_the_same_topic() {
    let mut room = Room::playing();
    room.say(room.moderator, "отменить игру");
    let players = room.members[3..].to_vec();
    room.deal(TOPIC, &players);
    assert_eq!(room.store().games().unwrap().len(), 2);
    room.audit();
}

#[test]
fn at_first_sight_an_open_lobby_is_picked_up_in_one_reply() {
    let mut room = Room::new();
    let [anya, boris, vera, ..] = room.members;
    for (member, words) in [(vera, "помощь"), (anya, "новая игра"), (boris, "играю"), (vera, "статус")]
    {
        room.post(TOPIC, member, words);
    }
    chatter(&mut room, 70);
    room.clock.sleep(6 * 24 * HOUR);
    room.post(TOPIC, vera, "играю");
    let answers = room.answers_in(3);
    assert_has(&answers, "Аня, Борис, Вера");
    assert!(room.rulings(TOPIC).len() == 1 && !answers.contains("Справка"));
}

#[test]
fn at_first_sight_no_other_backlog_is_answered() {
    let started = ["новая игра", "играю", "начинаем", "статус"];
    for (posts, age) in [(&started[..], HOUR), (&started[..2], 8 * 24 * HOUR)] {
        let mut room = Room::new();
        for (index, words) in posts.iter().enumerate() {
            room.board.post(TOPIC, room.members[index % 2], words).unwrap();
        }
        let member = room.members[0];
        room.write_to_host(member, "помощь");
        room.clock.sleep(age);
        assert_eq!(room.answers_in(3), "");
        assert_eq!(room.letters(member), [""; 0]);
        assert_has(&room.say(member, "новая игра"), "Новая партия");
    }
}

#[test]
fn a_topic_that_opens_in_a_section_is_answered_from_its_first_post() {
    let mut room = section_room();
    room.round();
    let [anya, boris, ..] = room.members;
    let topic = room.board.open_topic(Board::SECTION, anya, "Сыграем?", "новая игра").unwrap();
    room.post(topic, boris, "играю");
    room.post(topic, anya, "начинаем");
    room.round();
    assert!(room.table(topic).live().is_some() && room.rulings(topic).len() == 1);
}

#[test]
fn an_old_topic_of_a_section_is_not_read_until_it_wakes() {
    let mut room = section_room();
    (0..60).for_each(|_| _ = room.open_topic());
    room.clock.sleep(30 * 24 * HOUR);
    assert!(requests_of_a_round(&mut room) < 25);
    assert_has(&room.say(room.members[0], "помощь"), "Справка");
}

fn requests_of_a_round(room: &mut Room) -> u64 {
    room.board.clone().traffic_of(|| _ = room.round()).requests
}

#[test]
fn an_idle_topic_or_section_costs_one_request_and_the_inbox_one_more_during_games() {
    for mut room in [Room::new(), section_room()] {
        chatter(&mut room, 200);
        room.round();
        assert_eq!(requests_of_a_round(&mut room), 1);
        let mut room = room.dealt();
        room.rounds(2);
        assert_eq!(requests_of_a_round(&mut room), 2);
    }
}

#[test]
fn the_opening_post_is_kept_as_a_scoreboard() {
    let mut room = Room::playing();
    room.say(room.awaited(), "доход");
    let opening = room.rulings(TOPIC).remove(0).text;
    ["Новая партия", "Табло", "3 монеты"].iter().for_each(|part| assert_has(&opening, part));
}

#[test]
fn a_failed_edit_holds_nothing_up_and_is_made_later_even_after_a_restart() {
    let mut room = Room::playing();
    room.tamper("edit.php", |_| Ok(Response::html(500, "")));
    assert_has(&room.say(room.awaited(), "доход"), "берёт доход");
    assert!(room.table(TOPIC).due().is_some() && !room.rulings(TOPIC)[0].text.contains("3 монеты"));
    room.mend_wire();
    room.stop();
    room.round();
    assert_has(&room.rulings(TOPIC)[0].text, "3 монеты");
}

fn fatal(mut room: Room) -> String {
    room.start().unwrap().round().err().expect("the daemon stops").to_string()
}

#[test]
fn a_wrong_password_or_a_missing_topic_stops_the_daemon_and_is_named() {
    let mut room = Room::new();
    room.config.forum.secret = "не тот".into();
    let error = fatal(room);
    assert!(error.contains("пароль") && error.contains("Ведущий") && !error.contains("не тот"), "{error}");
    let mut room = Room::new();
    room.config.topics = vec![77];
    assert_has(&fatal(room), "77");
}

#[test]
fn an_unreachable_forum_is_named_and_retried_ever_more_slowly() {
    let mut room = Room::playing();
    room.cut_wire();
    let mut pauses = Vec::new();
    let log = logged(|| pauses.extend((0..6).map(|_| room.round().pause.as_secs() / 60)));
    assert_eq!(pauses, [1, 2, 4, 8, 15, 15]);
    assert_has(&log, "connection refused");
    assert_eq!(room.alerts().len(), 1);
    room.mend_wire();
    assert_eq!(room.round().pause, room.config.poll);
    assert!(room.alerts().is_empty());
}

#[test]
fn a_redirect_to_another_site_is_not_followed_and_does_not_stop_a_running_daemon() {
    let mut room = Room::playing();
    room.set_wire(|request, _| {
        assert_eq!(request.url.host_str(), Some("127.0.0.1"));
        Ok(Response::redirect("http://suspended.example/"))
    });
    assert!(!room.round().is_good);
    room.mend_wire();
    assert_has(&room.say(room.awaited(), "доход"), "берёт доход");
}

#[test]
fn the_log_says_what_was_read_and_ruled() {
    let mut room = Room::playing();
    let log = logged(|| _ = room.say(room.awaited(), "беру доход"));
    assert_has(&log, r#"read as "income""#);
    assert_has(&log, "берёт доход");
}
