//! What a community changes in its config.

use super::*;

fn listing(key: &str, word: &str) -> BTreeMap<String, Vec<String>> {
    BTreeMap::from([(key.to_owned(), vec![word.to_owned()])])
}

fn speaking(dialect: &Dialect, setting: &'static str) -> Table {
    Table::new(Language::Ru, &RUSSIANS, setting, dialect)
}

#[test]
fn slang_is_declined_and_judged_like_any_word() {
    ru("turn").reads("беру мзду => talk");
    let slang = BTreeMap::from_iter([listing("tax", "барщина"), listing("rob", "щиплю перья")].into_iter().flatten());
    speaking(&Dialect { slang, ..Dialect::default() }, "turn").reads(
        "барщина | Беру барщину | беру баршину => tax
        щиплю перья у Бориса => steal Борис
        барщину не беру | может, барщина? => talk",
    );
}

#[test]
fn slang_for_a_card_works_wherever_the_card_does() {
    let dialect = Dialect { slang: listing("duke", "барин"), ..Dialect::default() };
    speaking(&dialect, "aid").reads("блокирую барином | У меня барин => block duke");
    speaking(&dialect, "losing").reads("сбрасываю барина => lose duke");
}

#[test]
fn a_nickname_is_declined() {
    let dialect = Dialect { nicknames: listing("борис", "Шеф"), ..Dialect::default() };
    speaking(&dialect, "turn").reads("краду у Шефа | краду у шефа | краду у Бори => steal Борис");
}

#[test]
fn a_bad_dialect_names_its_fault() {
    let fault = |dialect: Dialect| Reader::new(Language::Ru, &dialect).err().unwrap().to_string();
    assert!(fault(Dialect { slang: listing("taxes", "оброк"), ..Dialect::default() }).contains("`taxes`"));
    assert!(fault(Dialect { slang: listing("tax", "обро(к"), ..Dialect::default() }).contains("not closed"));
    assert!(fault(Dialect { nicknames: listing("Борис", "!!!"), ..Dialect::default() }).contains("no letters"));
}

#[test]
fn bold_can_be_required_of_moves_alone() {
    let dialect = Dialect { require_bold: true, ..Dialect::default() };
    speaking(&dialect, "turn").reads(
        "**налог** | Беру **налог** | [b]Налог[/b] => tax
        **Краду** у Бориса => steal Борис
        беру налог | **Всем привет!** Беру налог => ask needs_bold: tax
        статус => status",
    );
    speaking(&dialect, "losing").reads("оставляю Герцога => ask needs_bold");
    speaking(&dialect, "exchanging").reads("оставляю свои => keep captain duke");
}

#[test]
fn bold_outranks_the_text_around_it() {
    ru("turn").reads(
        "Беру доход. **Налог** => tax
        ~~Беру доход~~ налог | [s]Переворот на Бориса[/s] Налог => tax
        Я не беру **налог** | Борис пишет: **налог** | **Налог**. Шучу | `налог` => talk",
    );
}
