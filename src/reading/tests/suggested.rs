//! The very words that rulings suggest, alone and after the lead-in that long-post forums need.

use super::*;

#[track_caller]
fn reads(setting: &'static str, russian: &str, english: &str) {
    for (lead_in, table, cases) in [
        ("", ru(setting), russian),
        ("Ведущий, мой ответ: ", ru(setting), russian),
        ("", en(setting), english),
        ("Host, here is my answer: ", en(setting), english),
    ] {
        table.reads_after(lead_in, cases);
    }
}

#[test]
fn actions() {
    reads(
        "turn",
        "доход | income => income
        гуманитарная помощь | foreign aid => aid
        налог | У меня Герцог, я собирают налог => tax
        замена => exchange
        краду у Бориса | краду у @Борис | краду у Борис | steal from Борис => steal Борис
        краду у Веры | краду у Вера => steal Вера
        убиваю Веру | убиваю Вера | убиваю @Вера => assassinate Вера
        краду у Бота 2 | краду у Бот 2 | краду у @Бот 2 две монеты => steal Бот 2
        переворот на Бота 1 | переворот на @Бот 1 | Coup на Бот 1 => coup Бот 1",
        "income | доход => income
        foreign aid => aid
        tax => tax
        exchange => exchange
        steal from Robert | steal from @Robert => steal Robert
        assassinate Old Tom | assassinate @Old Tom => assassinate Old Tom
        coup Bot 2 | coup @Bot 2 => coup Bot 2",
    );
}

#[test]
fn reactions() {
    reads("tax", "не верю => challenge\nпас => pass", "challenge => challenge\npass => pass");
    reads("aid", "блокирую Герцогом | помощь блокирую Герцогом => block duke", "block with the Duke => block duke");
    reads("attacked", "блокирую Графиней => block contessa", "block with the Contessa => block contessa");
    reads(
        "robbed",
        "блокирую Капитаном | кражу блокирую Капитаном => block captain
        блокирую Послом => block ambassador
        кражу не блокирую | пас => pass",
        "block with the Captain => block captain\nblock with the Ambassador => block ambassador",
    );
}

#[test]
fn cards() {
    reads("accused", "показываю => show\nпризнаю блеф => concede", "show => show\nconcede => concede");
    reads("losing", "сбрасываю Герцога => lose duke", "discard the Duke => lose duke");
    reads(
        "exchanging",
        "оставляю Герцога и Посла => keep ambassador duke\nоставляю свои => keep captain duke\nвариант 3 => choose 3",
        "keep the Duke and the Ambassador => keep ambassador duke\nkeep my cards => keep captain duke\noption 3 => choose 3",
    );
}

#[test]
fn lobby() {
    reads(
        "empty outsider",
        "новая игра => new_game\nновая игра, 12 часов на ход, официальные правила => new_game 43200 official",
        "new game => new_game",
    );
    reads("lobby outsider", "играю => join", "in => join");
    reads(
        "lobby",
        "передумал => leave\nначинаем => start\nдобавить бота => add_stand_ins 1\nдобавь двух ботов => add_stand_ins 2",
        "out => leave\nstart => start\nadd a bot => add_stand_ins 1",
    );
    reads("finished", "ещё партию => again", "play again => again");
}

#[test]
fn commands() {
    for setting in ["turn away", "tax away", "idle private away", "losing away"] {
        reads(
            setting,
            "статус => status
            помощь => help
            правила => rules
            что я могу => options
            рейтинг => standings
            мои карты => my_cards
            мои распоряжения => list_orders
            отмена распоряжений => cancel_orders
            отменить распоряжение 2 => cancel_orders 2
            прошу продления => extension
            уезжаю на 3 дня => absent 259200
            я вернулся | я здесь => back
            сдаюсь | выхожу из игры => resign",
            "status => status
            help => help
            rules => rules
            what can I do => options
            standings => standings
            my cards => my_cards
            my orders => list_orders
            cancel orders => cancel_orders
            cancel order 2 => cancel_orders 2
            extension please => extension
            away for 3 days => absent 259200
            I am back => back
            I resign => resign",
        );
    }
    reads(
        "idle outsider vacancy",
        "заменю => substitute\nзаменю Бориса => substitute 1",
        "I will substitute => substitute",
    );
}

#[test]
fn orders() {
    for setting in ["idle", "idle private", "tax"] {
        reads(
            setting,
            "пас до своего хода => order pass own_turn
            пас до отмены | всегда пас => order pass cancelled
            не оспариваю до своего хода => order no_challenge own_turn
            убийство блокирую Графиней => order block assassinate contessa
            кражу блокирую Капитаном => order block steal captain
            помощь блокирую Герцогом => order block aid duke
            кражу не блокирую => order allow steal
            если Борис заявит Герцога, оспариваю => order challenge duke 1
            если обвинят, показываю => order show
            если обвинят, признаю блеф => order concede
            первым теряю Посла => order lose_first ambassador
            в свой ход беру доход => order on_turn income",
            "pass until my turn => order pass own_turn
            no challenges until my turn => order no_challenge own_turn
            block assassinations with the Contessa => order block assassinate contessa
            block steals with the Captain => order block steal captain
            allow steals => order allow steal
            if Robert claims the Duke, challenge => order challenge duke 1
            if challenged, show => order show
            lose the Ambassador first => order lose_first ambassador
            on my turn, take income => order on_turn income",
        );
    }
}

#[test]
fn powers() {
    for setting in ["idle outsider moderator", "turn moderator"] {
        reads(
            setting,
            "пауза => pause
            продолжаем => resume
            продлить на 12 часов => extend 43200
            заменить Бориса => replace 1 anyone
            заменить Бориса на Глеба => replace 1 named Глеба
            заменить Бориса ботом => replace 1 stand_in
            исключить Бориса => remove 1
            ход за Бориса: доход => move_for 1 доход
            отменить игру => cancel
            откатить ход => undo",
            "pause => pause
            resume => resume
            extend by 12 hours => extend 43200
            replace Robert with Sam => replace 1 named Sam
            replace Robert with a bot => replace 1 stand_in
            remove Robert => remove 1
            move for Robert: income => move_for 1 income
            cancel the game => cancel
            undo => undo",
        );
    }
}
