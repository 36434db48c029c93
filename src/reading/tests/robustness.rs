//! Whatever is posted, by whomever, gets a reading that the table can use.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::lab::scene::SITUATIONS;
use crate::transcript::AUTHOR;

/// Words of the vocabulary, marks that the reader gives a meaning to, and anything at all.
fn post() -> impl Strategy<Value = String> {
    let lines = vocabulary::lines(&["moves.txt", "commands.txt", "grammar.txt"]);
    let firsts = lines.into_iter().flat_map(|(_, line)| vocabulary::entries(line).take(3));
    let mut words: Vec<String> = firsts.filter_map(|entry| vocabulary::forms(entry).ok()?.pop()).collect();
    words.extend(RUSSIANS.iter().cycle().take(100).map(|name| name.to_string()));
    let marks =
        ["**", "*", "~~", "[s]", "[b]", "«", "»", ",", ".", "?", ":", "\n", "@", "-", "'", "1,5", "99999999999", "İ"];
    let piece = prop_oneof![
        8 => prop::sample::select(words).prop_map(|word| word + " "),
        3 => prop::sample::select(marks.map(String::from).to_vec()),
        1 => any::<String>(),
    ];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_post_is_read_and_explained(
        post in post(),
        rival in any::<String>(),
        situation in prop::sample::select(&SITUATIONS[..]),
        language in prop::sample::select(vec![Language::Ru, Language::En]),
        (moderator, is_seated, in_lobby) in any::<(bool, bool, bool)>(),
    ) {
        let scene = Scene::new(situation, &["Аня", "Борис", &rival, "Бот 1", "Бот 2"]);
        let mut situation = Situation { moderator, author: is_seated.then_some(AUTHOR), ..scene.situation() };
        if in_lobby && !is_seated {
            situation.stage = Stage::Lobby;
        }
        let reader = Reader::new(language, &Dialect::default()).unwrap();
        let reading = reader.read(&post, &situation);
        prop_assert_ne!(&reading, &Reading::Clear(Vec::new()));
        prop_assert_eq!(reader.explain(&post, &situation).reading, explain::verdict(&reading, &scene.names));
    }
}

#[test]
fn a_post_of_the_greatest_length_is_read_to_its_end() {
    let chatter = "Вчера весь день шёл дождь, и мы никуда не поехали. ".repeat(950);
    assert_eq!(ru("turn").reading(&format!("{chatter}\nСобираю налог")), "tax");
    assert_eq!(ru("turn").reading(&"налог, доход, ".repeat(3000)), "talk");
}

#[test]
fn a_name_may_begin_in_a_word_that_is_cut_in_two() {
    let table = Table::new(Language::Ru, &["Аня", "Борис", "Капитан Немо"], "idle", &Dialect::default());
    assert_eq!(table.reading("Видела вчера КапитанКапитана на берегу"), "talk");
}
