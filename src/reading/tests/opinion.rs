//! What the network may and may not change.

use super::*;

fn explained(table: &Table, post: &str) -> Explanation {
    table.reader.explain(post, &table.situation())
}

#[test]
fn a_plain_post_and_an_onlookers_post_get_no_second_opinion() {
    assert!(explained(&ru("turn"), "Беру налог").opinion.is_none());
    assert!(explained(&ru("idle"), "Чай остыл, беру налог").opinion.is_none());
    assert_eq!(explained(&ru("turn"), "Чай остыл, беру налог").opinion.unwrap().verdict, "tax");
}

#[test]
fn an_action_or_a_reaction_is_judged_without_the_hand() {
    use crate::rules::Role::{Ambassador, Contessa};
    let names_own_card = |situation| ["accused", "losing", "exchanging"].contains(&situation);
    for case in crate::lab::phrases::all().iter().step_by(7).filter(|case| !names_own_card(case.situation)) {
        let (scene, reader) =
            (Scene::new(case.situation, &case.players), &crate::lab::phrases::host(case.language).reader);
        let opinion =
            |situation| reader.explain(&case.text, &situation).opinion.map(|note| (note.verdict, note.percent));
        let other_hand = Situation { hand: &[Ambassador, Contessa], ..scene.situation() };
        assert_eq!(opinion(scene.situation()), opinion(other_hand), "{}", case.text);
    }
}

#[test]
fn any_card_can_be_given_up_among_chatter() {
    ru("losing").reads(
        "Чай остыл, эх. Сбрасываю Посла => lose ambassador
        Чай остыл, эх. Сбрасываю Графиню => lose contessa
        Чай остыл, эх. Сбрасываю Убийцу => lose assassin",
    );
}

#[test]
fn a_targets_bare_belief_is_still_asked_about() {
    assert!(ru("robbed").reading("Ох и жулик же ты, Борис. Верю").starts_with("ask believe_or_block"));
}
