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

/// In every phrase file the author holds a Duke and a Captain, which the networks must not rely on.
#[test]
fn the_card_given_up_does_not_depend_on_which_cards_they_are() {
    use crate::rules::Role::{Ambassador, Assassin};
    let (mut posts, mut differing) = (0, Vec::new());
    for case in crate::lab::phrases::all().iter().filter(|case| case.situation == "losing").step_by(3) {
        let (scene, reader) = (Scene::new("losing", &case.players), &crate::lab::phrases::host(case.language).reader);
        let recast = |text: &str| text.replace("Duke", "Ambassador").replace("Captain", "Assassin");
        let rest = case.text.replace("Duke", "").replace("Captain", "").to_lowercase();
        let has_other_card = ["duke", "cap", "ambassador", "assassin"].iter().any(|card| rest.contains(card));
        if case.language == Language::Ru || has_other_card || rest.len() == case.text.len() {
            continue;
        }
        let label =
            |post: &str, hand| explain::verdict(&reader.read(post, &Situation { hand, ..scene.situation() }), &[]);
        let expected =
            label(&case.text, scene.situation().hand).replace("duke", "ambassador").replace("captain", "assassin");
        posts += 1;
        differing
            .extend((label(&recast(&case.text), &[Ambassador, Assassin]) != expected).then_some(case.text.clone()));
    }
    assert!(posts > 100 && differing.len() * 50 <= posts, "of {posts}: {differing:#?}");
}

#[test]
fn a_denied_action_is_never_made() {
    ru("turn").reads("Я не беру **налог** | **Доход** не беру => talk");
}

#[test]
fn giving_up_a_check_is_a_pass() {
    ru("tax").reads("Отказываюсь от проверки | Отказываюсь от оспаривания => pass");
}

#[test]
fn a_change_of_mind_that_the_frames_miss_is_not_played_as_first_said() {
    let reading = ru("attacked").reading("Пас. Нет! Подождите! Графиня, у меня графиня");
    assert!(reading == "block contessa" || reading.starts_with("ask"), "{reading}");
}

#[test]
fn a_bare_english_action_is_read_at_a_russian_table() {
    ru("turn").reads("tax => tax\nincome => income");
}

#[test]
fn a_block_with_the_wrong_card_is_not_made_with_the_right_one() {
    for post in ["Halting that with my Ambassador", "Overruled, courtesy of my Contessa"] {
        assert_ne!(en("aid").reading(post), "block duke", "{post}");
    }
}

#[test]
fn granting_the_robbers_card_is_no_block() {
    assert!(!en("robbed").reading("I think you do have the Captain").starts_with("block"));
}

#[test]
fn an_unclear_attempt_in_a_duel_is_no_attack() {
    let duel = Table::new(Language::Ru, &["Аня", "Борис"], "turn", &Dialect::default());
    for post in ["*молча кивает и пропускает*", "Пас, пропускаю ход", "Граблю банк на все деньги"]
    {
        assert_ne!(duel.reading(post), "steal Борис", "{post}");
    }
    duel.reads("Ворую две монеты => steal Борис\nПереворот => coup Борис");
}

#[test]
fn a_bystanders_attempt_to_block_is_no_pass() {
    assert_ne!(ru("attacked next").reading("Маме умирать некогда. Графиня."), "pass");
    ru("attacked next").reads("Пас, пусть сама ищет Графиню => pass");
}
