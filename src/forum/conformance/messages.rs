//! Cases on private messages.

use super::scene::{marker, sentence, signed};
use super::{PLAYERS, Scene};
use crate::forum::{Delivery, Error, Inbox, Result};
use crate::post::{Marker, Member};

pub fn send(scene: &mut Scene, to: &Member, text: &str) -> Result<Marker> {
    let (message, marker) = signed(text);
    let subject = format!("Партия: ваши карты {marker}");
    scene.patiently(|forum| forum.send_private(to, &subject, &message, marker)).map(|()| marker)
}

fn inbox(scene: &mut Scene, after: Option<&Inbox>) -> Inbox {
    scene.patiently(|forum| forum.read_inbox(after.map(|inbox| inbox.cursor.as_str()))).unwrap()
}

/// The inbox once whatever earlier cases left has been read and cleared.
fn settled(scene: &mut Scene) -> Inbox {
    let first = inbox(scene, None);
    inbox(scene, Some(&first))
}

fn words(inbox: &Inbox) -> Vec<&str> {
    inbox.messages.iter().map(|message| message.words.as_str()).collect()
}

pub fn a_private_message_reaches_its_recipient_alone(scene: &mut Scene) {
    PLAYERS.iter().for_each(|name| _ = scene.stage.take_private(name));
    let (recipient, text) = (scene.stage.member(PLAYERS[0]), sentence());
    let sent = send(scene, &recipient, &text).unwrap();
    scene.restart();
    let before = scene.forum.find_private(&recipient, sent).unwrap();
    assert_ne!(before, Delivery::Absent);

    let received = scene.stage.take_private(PLAYERS[0]);
    assert!(
        matches!(&received[..], [only] if only.contains(&text) && only.contains(&sent.to_string())),
        "{received:?}"
    );
    assert_eq!(scene.stage.take_private(PLAYERS[1]), [""; 0]);

    let keeps_record = before != Delivery::Unknown;
    let expected = if keeps_record { [Delivery::Delivered, Delivery::Absent] } else { [Delivery::Unknown; 2] };
    assert_eq!([sent, marker()].map(|marker| scene.forum.find_private(&recipient, marker).unwrap()), expected);
}

pub fn an_unknown_recipient_is_undeliverable(scene: &mut Scene) {
    let outcome = send(scene, &Member::new(987_654, "Никто"), "Тайные карты: Герцог и Посол");
    assert!(matches!(&outcome, Err(Error::Undeliverable(why)) if !why.contains("Герцог")), "{outcome:?}");
}

pub fn a_message_comes_back_until_its_cursor_is_passed(scene: &mut Scene) {
    if !scene.forum.abilities().inbox {
        return assert_eq!(inbox(scene, None).messages, []);
    }
    let start = settled(scene);
    let recipient = scene.stage.member(PLAYERS[0]);
    send(scene, &recipient, &sentence()).unwrap();
    let texts = [sentence(), sentence()];
    scene.stage.send_private(PLAYERS[0], &texts[0]);
    scene.tick();
    scene.stage.send_private(PLAYERS[1], &texts[1]);

    let read = inbox(scene, Some(&start));
    assert_eq!(words(&read), texts);
    assert_eq!(read.messages[1].author, scene.stage.member(PLAYERS[1]));
    assert!(scene.stage.clock().now().duration_since(read.messages[1].time).abs().as_secs() < 600);

    // The forum has marked them read, but the daemon died before it stored them.
    scene.restart();
    assert_eq!(inbox(scene, Some(&start)).messages, read.messages);

    let stored = inbox(scene, Some(&read));
    let (requests, idle) = scene.requests(|scene| inbox(scene, Some(&stored)));
    assert!(requests.len() <= 1 && idle.messages.iter().all(|message| read.messages.contains(message)));
}

pub fn a_full_outbox_destroys_nothing_unread(scene: &mut Scene) {
    let [absent, present, _] = PLAYERS.map(|name| scene.stage.member(name));
    PLAYERS.iter().for_each(|name| _ = scene.stage.take_private(name));
    let hand = sentence();
    let waiting = send(scene, &absent, &hand).unwrap();
    let (count, mut received) = (scene.stage.many_messages(), 0);
    for number in 1..=count {
        send(scene, &present, &sentence()).unwrap();
        if number % 10 == 0 || number == count {
            received += scene.stage.take_private(PLAYERS[1]).len();
        }
    }
    assert_eq!(received, count);
    assert_ne!(scene.forum.find_private(&absent, waiting), Ok(Delivery::Absent));
    assert!(matches!(&scene.stage.take_private(PLAYERS[0])[..], [only] if only.contains(&hand)));
}

pub fn a_full_inbox_loses_nothing(scene: &mut Scene) {
    if !scene.forum.abilities().inbox {
        return;
    }
    let mut last = settled(scene);
    let mut missing: Vec<_> = (0..scene.stage.many_messages()).map(|_| sentence()).collect();
    for (text, author) in missing.iter().zip(PLAYERS.iter().cycle()) {
        scene.stage.send_private(author, text);
    }
    for _ in 0..4 {
        // The first reading of each pair is never stored.
        inbox(scene, Some(&last));
        last = inbox(scene, Some(&last));
        missing.retain(|text| !words(&last).contains(&text.as_str()));
    }
    assert_eq!(missing, [""; 0]);

    let text = sentence();
    scene.stage.send_private(PLAYERS[2], &text);
    assert!(words(&inbox(scene, Some(&last))).contains(&text.as_str()));
}
