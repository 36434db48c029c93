//! Exactly once, one fault at a time. `lab::faults` mixes them.

use super::*;

#[test]
fn a_kill_at_any_step_of_the_deal_loses_and_doubles_nothing() {
    for steps in 1.. {
        let mut room = Room::new();
        let [anya, boris, ..] = room.members;
        room.post(TOPIC, anya, "новая игра");
        room.say(boris, "играю");
        room.post(TOPIC, anya, "начинаем");
        room.machine.kill_after(steps);
        if room.attempt(|daemon| daemon.round()).unwrap().is_some() {
            assert!(steps > 30);
            break;
        }
        room.rounds(4);
        room.audit();
        assert!(room.table(TOPIC).due().is_some() && room.mail[&anya].len() == 1, "killed at step {steps}");
    }
}

#[test]
fn a_daemon_that_never_lives_long_still_sends_what_was_lost() {
    let mut room = Room::playing();
    room.tamper("post.php", |_| Err(forum::Error::Unreachable("timed out".to_owned())));
    assert_eq!(room.say(room.awaited(), "доход"), "");
    room.mend_wire();
    for _ in 0..3 {
        room.stop();
        room.round();
    }
    room.audit();
}

#[test]
fn a_ruling_that_is_approved_after_many_posts_is_found() {
    let mut room = Room::playing();
    room.board.set_needs_approval(room.host, true);
    room.say(room.awaited(), "доход");
    for _ in 0..8 {
        chatter(&mut room, 10);
        room.round();
    }
    room.board.approve_held();
    room.round();
    room.audit();
}

#[test]
fn under_a_flood_limit_tables_take_turns_and_waiting_rulings_go_as_one_post() {
    let mut room = Room::new();
    let topics = [TOPIC, room.open_topic(), room.open_topic()];
    room.config.topics = topics.to_vec();
    room.round();
    room.board.set_flood_interval(Duration::from_mins(1));
    for minute in 0..9 {
        for topic in topics {
            let newcomer = room.board.add_member(&format!("Гость {minute}-{topic}"), "");
            room.post(topic, newcomer, "помощь");
        }
        room.round();
    }
    assert_eq!(topics.map(|topic| room.rulings(topic).len()), [3, 3, 3]);
    room.rounds(3);
    topics.into_iter().for_each(|topic| room.audit_thread(topic).unwrap());
}

#[test]
fn a_table_with_more_to_say_than_one_post_holds_does_not_keep_the_others_waiting() {
    let mut room = Room::new();
    let other = room.open_topic();
    room.config.topics.push(other);
    room.round();
    room.board.set_flood_interval(Duration::from_mins(1));
    for (number, topic) in std::iter::repeat_n(TOPIC, 100).chain([other]).enumerate() {
        let newcomer = room.board.add_member(&format!("Гость {number}"), "");
        room.post(topic, newcomer, "помощь");
    }
    room.rounds(2);
    assert_eq!([TOPIC, other].map(|topic| room.rulings(topic).len()), [1, 1]);
    assert!(!room.store().undelivered(TOPIC).unwrap().is_empty());
}

#[test]
fn a_full_disk_is_named_and_nothing_is_said_that_is_not_stored() {
    let mut room = Room::playing();
    room.store().limit_growth(Some(0)).unwrap();
    let member = room.members[5];
    room.post(TOPIC, member, &"Длинная история. ".repeat(1000));
    room.moves("доход");
    assert_has(&logged(|| assert_eq!(room.answers_in(3), "")), "на диске");
    room.store().limit_growth(None).unwrap();
    assert_has(&room.answer(), "берёт доход");
    room.audit();
}
