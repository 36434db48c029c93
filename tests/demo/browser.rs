//! `demo --play` and the spectators' page in a real browser, on a phone's screen.

use crate::process::{Process, eventually, perevorot};
use crate::webdriver::{Browser, CONTROL, ENTER, TAB};

fn sit_down(browser: &Browser) -> Process {
    let demo = Process::start(perevorot().args(["demo", "--play"]));
    browser.open(&format!("http://{}", demo.word_after("http://")));
    demo
}

/// It fits the screen, loads nothing else, and follows the colour scheme.
fn check_page(browser: &Browser) {
    let title = browser.value("document.title");
    assert_eq!(browser.value("document.documentElement.scrollWidth <= innerWidth"), true, "{title} scrolls sideways");
    let foreign = "performance.getEntriesByType('resource').filter(it => !it.name.startsWith(location.origin)).length";
    assert_eq!(browser.value(foreign), 0, "{title}");
    let red = |property| format!("+getComputedStyle(document.body).{property}.match(/\\d+/)[0]");
    for (scheme, sign) in [("dark", -1), ("light", 1)] {
        browser.prefer(scheme);
        let contrast = browser.value(&format!("({}) - ({})", red("backgroundColor"), red("color")));
        assert!(contrast.as_i64().unwrap() * sign > 150, "{title} in {scheme}: {contrast}");
    }
}

fn follow_by_keyboard(browser: &Browser, link: &str) {
    let is_reached = (0..20).any(|_| {
        browser.press(TAB);
        browser.value("document.activeElement.textContent") == link
    });
    assert!(is_reached, "Tab does not reach {link}");
    assert_ne!(browser.value("getComputedStyle(document.activeElement).outlineStyle"), "none");
    browser.press(ENTER);
    browser.wait_for("h1", link);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_newcomer_plays_a_whole_game_and_a_spectator_reads_it() {
    let browser = Browser::phone(true);
    let demo = sit_down(&browser);
    check_page(&browser);
    browser.type_into("textarea", &format!("Я играю!{CONTROL}{ENTER}"));
    browser.wait_for(".post", "Игра началась");
    browser.wait_for("#latest", "Ваши карты");

    let spectator = Browser::phone(false);
    let page = demo.word_after("зрителей: ");
    spectator.open(&page);
    check_page(&spectator);
    follow_by_keyboard(&spectator, "Партия 1");
    assert_eq!(spectator.texts(".seat .card").len(), 8);
    assert!(spectator.texts(".card:not(.back):not(.lost), .chip").is_empty());
    check_page(&spectator);

    let is_over = || browser.texts(".hints button").iter().any(|words| words == "ещё партию");
    while !is_over() {
        let last_post = || browser.texts(".post .posthead").pop();
        let before = last_post();
        eventually("the game to go on", || {
            (is_over() || browser.click(".hints button:last-child:not([value='рейтинг'])") || last_post() != before)
                .then_some(())
        });
    }
    browser.wait_for(".post", "Побеждает");
    check_page(&browser);

    spectator.open(&format!("{page}game-1.html"));
    assert_eq!(spectator.texts("#turn-1 .chip").len(), 8);
    assert!(spectator.value("document.querySelector('.chart .money').getBoundingClientRect().height > 0") == true);
    check_page(&spectator);
    follow_by_keyboard(&spectator, "Рейтинг");
    assert_eq!(spectator.texts("tbody tr").len(), 4);
    check_page(&spectator);
    spectator.open(&format!("{page}game-1.html"));
    assert!(spectator.click("#turn-1 a.post"));
    spectator.wait_for("h1", "учебная партия");
    assert_eq!(spectator.texts(".post:target").len(), 1);

    for words in ["ещё партию", "начинаем"] {
        eventually(words, || browser.click(&format!(".hints button[value='{words}']")).then_some(()));
    }
    eventually("a second game", || {
        spectator.open(&page);
        (spectator.texts(".games a") == ["Партия 2", "Партия 1"]).then_some(())
    });
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_practice_forum_and_its_private_messages_work_without_scripts() {
    let browser = Browser::phone(false);
    let _demo = sit_down(&browser);
    let reload_until = |selector: &str, text: &str| {
        let address = browser.value("location.href.split('#')[0]");
        eventually(text, || {
            browser.open(address.as_str().unwrap());
            browser.texts(selector).iter().any(|shown| shown.contains(text)).then_some(())
        });
    };
    reload_until(".hints button", "играю");
    assert!(browser.click(".hints button"));
    browser.wait_for(".post.own", "играю");
    reload_until("#latest", "Ваши карты");
    assert!(browser.click("#latest .posthead a"));
    browser.wait_for(".entry-content", "Ваши карты");
    browser.type_into("textarea", "мои карты");
    assert!(browser.click("button[name=pm_send]"));
    browser.wait_for("h1", "Отправленные");
    assert!(browser.click("header a[href$=inbox]"));
    browser.wait_for("h1", "Входящие");
    reload_until("tr:nth-child(2)", "Ведущий");
    check_page(&browser);
}
