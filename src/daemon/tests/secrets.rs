//! Nothing public depends on a hidden card.

use fastrand::Rng;

use super::*;
use crate::lab::club::member_id;
use crate::lab::players::random_move;
use crate::rules::{Move, Role, Wait};

const ASIDES: [&str; 5] = ["мои карты", "статус", "что я могу", "мои распоряжения", "показываю"];
const ORDERS: [&str; 4] =
    ["убийство блокирую Графиней", "кражу блокирую Капитаном", "первым теряю Посла", "оставляю двух Герцогов"];

/// One thing that the players do, chosen by public facts alone. False once a card must be shown.
fn act(room: &mut Room, rng: &mut Rng) -> bool {
    let (game, member) = (room.game(), room.members[rng.usize(..3)]);
    let (view, mut own_rng) = (game.view(), rng.fork());
    let seat = view.awaited()[0];
    let awaited = member_id(&game.player(seat).member.account);
    match (&view.wait, rng.u8(..12)) {
        (Wait::Proof { .. } | Wait::Discard { .. }, _) => return false,
        (Wait::Exchange, 0..5) => _ = room.post(TOPIC, awaited, &format!("вариант {}", rng.u8(1..30))),
        (Wait::Exchange, 5) => _ = room.post(TOPIC, awaited, "оставляю Герцога и Посла"),
        (Wait::Exchange, 6..11) => {
            let keep = room.next_utterance(TOPIC, &mut own_rng).unwrap();
            room.utter(TOPIC, &keep);
        }
        (_, 0) => _ = room.post(TOPIC, member, ASIDES[rng.usize(..ASIDES.len())]),
        (_, 1) => room.write_to_host(member, ORDERS[rng.usize(..ORDERS.len())]),
        (_, 11) => _ = room.wait(Duration::from_mins(3)),
        (Wait::Action, 2..5) => _ = room.post(TOPIC, awaited, "замена"),
        _ => {
            let play = random_move(game, seat, &mut own_rng).unwrap();
            let play = if play == Move::Challenge && rng.u8(..8) > 0 { Move::Pass } else { play };
            let summary = room.table(TOPIC).summary(&room.config.calendar, room.clock.now());
            let words = room.voice.at(&summary).words(&play);
            room.post(TOPIC, awaited, &words);
        }
    }
    room.round();
    true
}

fn dealt(seed: u64) -> Room {
    let mut room = Room::seeded(seed);
    room.config.terms.deadlines.set_all(Duration::from_mins(3));
    room.dealt()
}

/// Posts, what `status` is made from, and the log.
fn all_that_is_public(deal: u64, script: u64) -> Vec<String> {
    let (mut public, mut rng, mut seal) = (Vec::new(), Rng::with_seed(script), String::new());
    let log = logged(|| {
        let mut room = dealt(deal);
        seal = room.rulings(TOPIC)[1].text.split_whitespace().find(|word| word.len() == 64).unwrap().to_owned();
        while public.len() < 25 && act(&mut room, &mut rng) {
            let status = room.store().table(TOPIC).unwrap().summary(&room.config.calendar, room.clock.now());
            let undelivered = room.store().undelivered(TOPIC).unwrap().len();
            public.push(format!("{status:?} {undelivered} {:?} {:?}", room.alerts(), room.rulings(TOPIC)[0].source));
        }
        public.extend(room.rulings(TOPIC).into_iter().map(|post| format!("{} {}", post.time, post.source)));
    });
    assert_has(&log, "read as");
    assert!(!log.contains("тайный-пароль"));
    // Another deal takes another seed, whose hash is public and says nothing of the cards.
    public.into_iter().chain(log.lines().map(str::to_owned)).map(|text| text.replace(&seal, "")).collect()
}

#[test]
fn games_that_differ_only_in_hidden_cards_look_the_same_until_one_is_shown() {
    let hands = |room: &Room| -> Vec<Vec<Role>> {
        room.game().view().seats().map(|seat| room.game().game.hand(seat).to_vec()).collect()
    };
    let rooms: Vec<Room> = (0..16).map(dealt).collect();
    let mut pairs = 0;
    for (one, room) in rooms.iter().enumerate() {
        let is_twin = |other: &usize| rooms[*other].game().names() == room.game().names();
        let Some(other) = (one + 1..rooms.len()).find(is_twin) else { continue };
        assert_ne!(hands(room), hands(&rooms[other]));
        let [first, second] = [one, other].map(|deal| all_that_is_public(deal as u64, one as u64));
        first.iter().zip(&second).for_each(|(first, second)| assert_eq!(first, second, "deals {one} and {other}"));
        assert_eq!(first.len(), second.len());
        pairs += 1;
    }
    assert!(pairs >= 10);
}
