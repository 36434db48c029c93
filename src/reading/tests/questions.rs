//! Questions back, and the bare answers that complete a move.

use super::*;

/// The table once `post` has drawn a question.
fn asked(mut table: Table, post: &str) -> Table {
    let Reading::Unclear(question) = table.reader.read(post, &table.situation()) else {
        panic!("{post} drew no question")
    };
    table.question = Some(question);
    table
}

#[test]
fn a_question_names_the_readings_that_fit() {
    ru("turn").reads(
        "краду у бота => ask which_target: steal Бот 1 or steal Бот 2
        атакую Бориса => ask which_move: assassinate Борис or coup Борис
        беру доход и меняю карты => ask which_move: income or exchange",
    );
}

#[test]
fn a_name_or_a_number_completes_an_action() {
    asked(ru("turn"), "Переворот!").reads(
        "Бориса | Борис | на Борю | @Борис, конечно | первое | 1 | Ой, забыла. Бориса! => coup Борис
        второе | Веру | вариант 2 => coup Вера
        нет | отмена => withdraw
        доход | Лучше возьму доход => income
        Бориса или Веру? | Борис, не подсказывай | Сейчас подумаю | 9 => talk
        бота => ask which_target: coup Бот 1 or coup Бот 2",
    );
    asked(en("turn"), "I steal")
        .reads("Bob | from Robert please | the first one => steal Robert\nTom => steal Old Tom");
}

#[test]
fn a_card_completes_a_block() {
    asked(ru("robbed"), "Блокирую").reads(
        "Послом | посол | послом, конечно => block ambassador
        Капитаном => block captain
        не верю => challenge",
    );
}

#[test]
fn an_action_or_its_card_settles_an_attack() {
    asked(ru("turn"), "атакую Бориса").reads(
        "переворот | второе => coup Борис
        убийство | Убийцей | первое => assassinate Борис",
    );
}

#[test]
fn believing_is_not_yet_giving_up_the_block() {
    ru("attacked").reads("верю => ask believe_or_block: pass or block contessa\nверю, не блокирую => pass");
    asked(ru("attacked"), "верю")
        .reads("первое | пас | не блокирую => pass\nвторое | блокирую | Графиня => block contessa");
    ru("tax").reads("верю => pass");
}

#[test]
fn yes_confirms_the_only_reading() {
    let table = asked(ru("tax"), "Не верю Вере");
    assert_eq!(table.question.as_ref().unwrap().doubt, Doubt::Confirm);
    table.reads("да | Да, именно | ага => challenge\nнет => withdraw\nДа кто его знает | да? => talk");
}

#[test]
fn a_bare_answer_needs_a_question() {
    ru("turn").reads("Бориса | да | второе | нет => talk");
}

#[test]
fn a_question_in_the_thread_lists_no_card_of_the_hand() {
    ru("losing").reads("сбрасываю любую | левую | сбрасываю герцога и капитана => ask which_card");
}
