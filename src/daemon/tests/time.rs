//! Deadlines count only the time in which a player could have answered.

use jiff::SignedDuration;

use super::*;

#[test]
fn one_reminder_comes_and_then_the_deadline() {
    for mut room in [Room::playing(), section_room().dealt()] {
        let before = room.wait(Duration::from_mins(59));
        assert!(before.matches("Напоминание").count() == 1 && room.game().history.is_empty());
        assert_has(&room.answer(), "Время вышло");
    }
}

#[test]
fn the_clock_starts_when_the_ruling_is_visible() {
    let mut room = Room::playing();
    room.board.set_needs_approval(room.host, true);
    room.moves("доход");
    assert_eq!(room.wait(2 * HOUR), "");
    assert!(room.table(TOPIC).due().is_none() && room.alerts().len() == 1);
    room.board.approve_held();
    room.round();
    assert!(room.minutes_left() == 59 && room.alerts().is_empty());
}

#[test]
fn a_post_made_in_time_counts_though_it_is_read_late() {
    let mut room = Room::playing();
    room.wait(Duration::from_mins(58));
    room.moves("налог");
    room.stop();
    room.clock.sleep(72 * HOUR);
    assert_has(&room.answer(), "собирает налог");
    assert_eq!((room.game().history.len(), room.minutes_left()), (1, 59));
}

#[test]
fn time_is_given_back_after_every_kind_of_outage_or_jump() {
    const DAY: SignedDuration = SignedDuration::from_hours(24);
    let outages: [fn(&mut Room); 8] = [
        |room| {
            room.stop();
            room.clock.sleep(24 * HOUR);
        },
        // The process is frozen.
        |room| room.clock.sleep(24 * HOUR),
        |room| {
            room.cut_wire();
            room.wait(3 * HOUR);
            room.mend_wire();
        },
        |room| room.clock.jump(DAY),
        |room| room.clock.jump(-DAY),
        |room| room.machine.error.jump(DAY),
        |room| room.machine.error.jump(-DAY),
        |room| {
            room.stop();
            room.clock.jump(-DAY);
        },
    ];
    for (index, outage) in outages.into_iter().enumerate() {
        let mut room = Room::playing();
        room.wait(Duration::from_mins(19));
        outage(&mut room);
        assert_eq!(room.answers_in(2), "");
        assert!((38..=39).contains(&room.minutes_left()), "{index}: {}", room.minutes_left());
    }
}

#[test]
fn deadlines_still_come_when_every_request_is_slow() {
    let mut room = Room::playing();
    let clock = room.clock.clone();
    room.set_wire(move |request, board| {
        clock.sleep(Duration::from_mins(3));
        Ok(board.respond(request))
    });
    assert_has(&room.wait(2 * HOUR), "Время вышло");
}

#[test]
fn an_exchange_does_not_time_out_while_the_inbox_cannot_be_read() {
    let mut room = Room::playing();
    room.say(room.awaited(), "замена");
    (0..2).for_each(|_| _ = room.say(room.awaited(), "пас"));
    room.tamper("pmpage=inbox", foreign_page);
    assert!(!room.wait(2 * HOUR).contains("Время вышло"));
    room.mend_wire();
    room.wait(Duration::from_mins(16));
    assert!(room.minutes_left() >= 44);
}
