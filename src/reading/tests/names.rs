//! Players' names, as they get written.

use super::*;

fn among(rivals: [&str; 4]) -> Table {
    Table::new(Language::Ru, &[&["Аня"], &rivals[..]].concat(), "turn", &Dialect::default())
}

#[test]
fn declined_fond_and_shortened() {
    among(["Павел", "Екатерина", "Тёмный Лорд", "Главный Бухгалтер"]).reads_after(
        "краду у ",
        "Павла | Паши | пашки | Павлика | Pavel => steal Павел
        Екатерины | Кати | Катюши | Екатирины | Kati => steal Екатерина
        Тёмного Лорда | лорда | Темного | Лорда Тёмного => steal Тёмный Лорд
        главбуха | бухгалтера => steal Главный Бухгалтер",
    );
}

#[test]
fn in_the_other_alphabet() {
    among(["SleepWalker", "olga1985", "Raven", "r00t"]).reads_after(
        "краду у ",
        "Слипвокера | слипа | SleepWalker'а | sleepwalker => steal SleepWalker
        Ольги | Оли | olga => steal olga1985
        Рейвена | ворона => steal Raven
        root | r00t => steal r00t",
    );
}

#[test]
fn an_exact_name_resolves_whatever_it_looks_like() {
    let names = ["Ann", "Eve", "Капитан Немо", "Пас"];
    for name in names {
        among(names).reads(&format!("assassinate {name} | убиваю @{name} => assassinate {name}"));
    }
}

#[test]
fn a_name_that_fits_two_players_or_none_is_asked_about() {
    let table = among(["Саша Белый", "Саша Чёрный", "Валя", "Олег"]);
    table.reads("убиваю Сашу => ask which_target: assassinate Саша Белый or assassinate Саша Чёрный");
    assert!(table.reading("убиваю Васю").starts_with("ask which_target"));
}

#[test]
fn the_only_rival_needs_no_name() {
    Table::new(Language::Ru, &["Аня", "Борис"], "turn", &Dialect::default())
        .reads("Переворот! => coup Борис\nкраду => steal Борис");
}

#[test]
fn a_quote_names_the_target_of_you() {
    ru("turn quoting").reads("краду у тебя | забираю у тебя две монеты => steal Вера\nкраду у Бориса => steal Борис");
}

#[test]
fn a_forum_name_that_is_itself_fond_or_adorned() {
    among(["Леночка", "irka_73", "xXDarkXx", "Любаша"]).reads_after(
        "краду у ",
        "Лены | Елены => steal Леночка
        Иры | Ирочки => steal irka_73
        дарка | Dark => steal xXDarkXx
        Любы => steal Любаша",
    );
}

#[test]
fn an_english_name_by_ear() {
    among(["Dr_House", "Hawk", "DiceQueen", "Lexa"]).reads_after(
        "краду у ",
        "Хауса => steal Dr_House\nХока => steal Hawk\nДайс => steal DiceQueen\nЛёхи => steal Lexa",
    );
}

#[test]
fn a_preposition_is_no_initial() {
    let namesakes = Table::new(Language::Ru, &["Аня", "Даша К", "Даша М"], "turn", &Dialect::default());
    namesakes.reads("Отправляю Убийцу к Даше М => assassinate Даша М");
    for post in ["Отправляю Убийцу к Даше", "Переворот Дашке"] {
        assert!(namesakes.reading(post).starts_with("ask"), "{post}");
    }
}
