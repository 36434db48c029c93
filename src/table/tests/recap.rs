//! What is told once a game is over.

use super::*;

fn finished(header: &str) -> (Thread, String) {
    let hands = "players: Аня, Борис\nhands: duke captain | assassin contessa\ndraws: ambassador";
    let mut thread = Thread::dealt(&format!("{hands}\n{header}"));
    thread.posts("Аня: доход\nБорис: налог\nАня: пас\nАня: собираю налог\nБорис: не верю\nАня: показываю");
    thread.posts("Борис: сбрасываю Убийцу\nБорис: краду у Ани\nАня: не верю");
    assert!(thread.table.chapters().iter().all(|chapter| chapter.hands.is_none()));
    let closing = thread.post("Борис", "признаю блеф");
    (thread, closing)
}

#[test]
fn the_closing_post_tells_the_bluffs_and_the_worst_accusation() {
    let (thread, closing) = finished("");
    says!(
        closing,
        "Ход 2: Борис без Герцога — сошло с рук",
        "Ход 4: Борис без Капитана — блеф раскрыт",
        "Самый дерзкий блеф: Борис заявляет Герцога на 2-м ходу",
        "на 3-м ходу Борис не верит, а Аня показывает Герцога",
    );
    let tallies: Vec<_> =
        thread.table.tallies().iter().map(|tally| (tally.place, tally.caught, tally.got_away)).collect();
    assert_eq!(tallies, [(1, 1, 0), (2, 0, 1)]);
    assert!(thread.table.chapters().iter().all(|chapter| chapter.hands.is_some()));
}

#[test]
fn a_community_can_turn_the_reveal_off() {
    let (thread, closing) = finished("reveal: false");
    assert!(closing.contains("Побеждает Аня") && !closing.contains("сошло с рук"));
    assert!(thread.table.chapters().iter().all(|chapter| chapter.hands.is_none()));
}
