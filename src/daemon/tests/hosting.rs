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
