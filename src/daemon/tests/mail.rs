//! Private messages, both ways.

use super::*;
use crate::forum::http::Method;
use crate::practice::MemberId;

#[test]
fn a_refused_hand_stops_the_clock_and_the_player_is_told_what_to_mend() {
    let room = Room::new();
    let boris = room.members[1];
    room.board.set_takes_mail(boris, false);
    let mut room = room.dealt();
    room.wait(2 * HOUR);
    let thread: String = room.rulings(TOPIC).into_iter().map(|post| post.text).collect();
    assert_eq!(thread.matches("Борис, ваши карты не доходят").count(), 1);
    assert!(room.table(TOPIC).due().is_none() && room.game().history.is_empty() && room.alerts().len() == 1);
    room.board.set_takes_mail(boris, true);
    assert_has(&room.say(boris, "мои карты"), "карты дошли");
    assert!(room.minutes_left() == 59 && room.alerts().is_empty());
    room.audit();
}

#[test]
fn replacing_a_player_who_gets_no_mail_lets_the_game_go_on() {
    let room = Room::new();
    room.board.set_takes_mail(room.members[1], false);
    let mut room = room.dealt();
    room.say(room.members[3], "Всем привет!");
    room.say(room.moderator, "заменить Бориса на Глеба");
    room.wait(Duration::from_mins(5));
    assert!(room.table(TOPIC).due().is_some() && room.alerts().is_empty());
}

#[test]
fn a_full_inbox_that_the_forum_keeps_quiet_about_is_noticed_when_its_owner_posts() {
    for words in ["Что-то у меня пусто.", "мои карты"] {
        let mut room = Room::new();
        let [anya, boris, vera, gleb, ..] = room.members;
        (0..100).for_each(|_| room.board.send_private(gleb, boris, "Привет", "Привет").unwrap());
        room.board.inbox(boris);
        room.round();
        for (member, words) in [(anya, "новая игра"), (boris, "играю"), (vera, "играю"), (anya, "начинаем")]
        {
            room.board.post(TOPIC, member, words).unwrap();
        }
        room.round();
        room.board.post(TOPIC, boris, words).unwrap();
        assert_has(&room.answer(), "Борис, ваши карты не доходят");
        assert!(room.table(TOPIC).due().is_none());
        assert_has(&room.say(boris, "Теперь место есть."), "карты дошли");
        assert!(room.table(TOPIC).due().is_some());
    }
}

#[test]
fn the_hosts_boxes_never_fill_and_no_unread_hand_is_destroyed() {
    let mut room = Room::playing();
    let [anya, boris, absent, ..] = room.members;
    room.say(room.moderator, "пауза");
    for _ in 0..14 {
        for member in [anya, boris].repeat(5) {
            room.write_to_host(member, "пас до своего хода");
        }
        room.rounds(2);
    }
    assert!(room.board.inbox(room.host).len() < 30 && room.alerts().is_empty());
    assert_has(&room.letters(absent)[0], "Ваши карты");
    room.audit();
    assert!(room.mail[&anya].len() + room.mail[&boris].len() > 120);
}

#[test]
fn a_hand_whose_receipt_was_lost_is_not_sent_twice() {
    let mut room = Room::playing();
    room.set_wire(|request, board| match board.respond(request) {
        _ if request.method == Method::POST => Err(forum::Error::Unreachable("timed out".to_owned())),
        response => Ok(response),
    });
    room.say(room.members[0], "мои карты");
    room.rounds(5);
    room.audit();
}

#[test]
fn one_refusal_does_not_lose_a_letter_that_holds_no_game_up() {
    let mut room = Room::playing();
    let boris = room.members[1];
    room.letters(boris);
    room.board.set_takes_mail(boris, false);
    room.say(room.moderator, "исключить Бориса");
    room.board.set_takes_mail(boris, true);
    room.rounds(2);
    assert_has(&room.letters(boris).join(""), "Карт у вас не осталось");
}

fn player_of_two_games() -> (Room, u64, MemberId) {
    let mut room = Room::new();
    let other = room.open_topic();
    room.config.topics.push(other);
    let [anya, .., dasha, egor] = room.members;
    let mut room = room.dealt();
    room.deal(other, &[anya, dasha, egor]);
    room.letters(anya);
    (room, other, anya)
}

fn ask(room: &mut Room, member: MemberId, words: &str) -> String {
    room.write_to_host(member, words);
    room.round();
    room.letters(member).join("\n")
}

#[test]
fn a_player_in_two_games_is_asked_which_one_a_message_is_for() {
    let (mut room, other, anya) = player_of_two_games();
    assert_has(&ask(&mut room, anya, "убийство блокирую Графиней"), "в нескольких партиях");
    room.stop();
    assert_has(&ask(&mut room, anya, "во второй"), "Принято");
    let orders = |topic| {
        let outbox = room.store().whole_outbox(topic).unwrap();
        outbox.iter().filter(|letter| letter.message.body.plain_text().contains("Принято")).count()
    };
    assert_eq!((orders(TOPIC), orders(other)), (0, 1));
    assert_eq!(ask(&mut room, anya, "мои карты").matches("Ваши карты").count(), 2);
}

#[test]
fn questions_that_a_player_never_answered_do_not_silence_them_for_good() {
    let (mut room, _, anya) = player_of_two_games();
    (0..12).for_each(|_| _ = ask(&mut room, anya, "пас до своего хода"));
    room.clock.sleep(49 * HOUR);
    assert_has(&ask(&mut room, anya, "пас до своего хода"), "в нескольких партиях");
}

#[test]
fn help_is_given_in_private_even_with_no_game() {
    let mut room = Room::new();
    room.round();
    let member = room.members[0];
    room.write_to_host(member, "помощь");
    room.wait(Duration::from_mins(11));
    assert_has(&room.letters(member).join(""), "Справка");
}
