//! Games that differ only in hidden cards look the same until a card is shown.

use fastrand::Rng;

use super::*;
use crate::rules::{Move, Role, Wait};
use crate::table::Deed;

const NAMES: [&str; 4] = ["Аня", "Борис", "Вера", "Глеб"];
const CARDS: [&str; 5] = ["Посла", "Убийцу", "Капитана", "Графиню", "Герцога"];
const IN_THREAD: &str = "доход|гуманитарная помощь|налог|замена|замена|краду у Веры|убиваю Бориса|переворот на Аню|убиваю|\
    не верю|верю|блокирую|блокирую Герцогом|блокирую Графиней|блокирую Послом|признаю блеф|сбрасываю|мои карты|статус|\
    что я могу|мои распоряжения|первым теряю Посла|кражу блокирую Капитаном|вариант 2|вариант 6|вариант 14|\
    оставляю Герцога и Посла|оставляю Графиню|меняю Герцога на Посла|оставляю свои|прошу продления|сдаюсь";
const IN_PRIVATE: &str = "мои карты|убийство блокирую Графиней|помощь блокирую Герцогом|первым теряю CARD|\
    пас до своего хода|если обвинят, показываю|в свой ход беру налог|если Аня заявит Посла, оспариваю|\
    отмена распоряжений|мои распоряжения|оставляю свои";
const BY_MODERATOR: &str = "откатить ход|продлить|ход за Аню: пас|ход за Бориса: налог|ход за Веру: оставляю Герцога";

fn random_deal(rules: &str, rng: &mut Rng) -> Thread {
    let mut deck: Vec<&str> = Role::full_deck().into_iter().map(Role::name).collect();
    rng.shuffle(&mut deck);
    let hands: Vec<String> = deck.chunks(2).take(NAMES.len()).map(|hand| hand.join(" ")).collect();
    Thread::dealt(&format!(
        "rules: {rules}\nplayers: {}\nhands: {}\ncoins: 4 3 2 2",
        NAMES.join(", "),
        hands.join(" | ")
    ))
}

fn has_shown_a_card(thread: &Thread) -> bool {
    let play = thread.play();
    play.view().players.iter().any(|player| !player.lost.is_empty())
        || play.history.iter().any(|record| record.deed == Deed::Move(Move::Show))
}

/// Does the same random thing, given the same `rng`.
fn act(thread: &mut Thread, mut rng: Rng) -> String {
    let view = thread.play().view();
    let awaited = NAMES[rng.choice(view.awaited()).unwrap().0];
    let name = if rng.u8(..4) == 0 { NAMES[rng.usize(..NAMES.len())] } else { awaited };
    let is_window = matches!(view.wait, Wait::Reaction { .. });
    let kind = rng.u8(..20);
    let mut one_of = |phrases: &'static str| rng.choice(phrases.split('|').collect::<Vec<_>>()).unwrap();
    match kind {
        0 => thread.wait(10 * HOUR),
        1 => thread.post("Модератор", one_of(BY_MODERATOR)),
        2..=4 => thread.private(name, &one_of(IN_PRIVATE).replace("CARD", CARDS[thread.hand(name)[0] as usize])),
        5..=14 if is_window => thread.post(awaited, "пас"),
        _ => thread.post(name, one_of(IN_THREAD)),
    }
}

#[test]
fn nothing_public_depends_on_a_hidden_card() {
    let mut compared = 0;
    for seed in 0..60 {
        let (mut rng, rules) = (Rng::with_seed(seed), ["forum", "official"][seed as usize % 2]);
        let mut twins = [random_deal(rules, &mut rng), random_deal(rules, &mut rng)];
        for _ in 0..150 {
            let luck = rng.fork();
            let seen =
                twins.each_mut().map(|thread| (act(thread, luck.clone()), thread.summary(), thread.table.chapters()));
            if twins.iter().any(has_shown_a_card) {
                break;
            }
            assert_eq!(seen[0].0, seen[1].0, "seed {seed}");
            assert!(seen[0] == seen[1], "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 2000, "{compared}");
}
