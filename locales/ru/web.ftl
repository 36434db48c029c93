## Страница для зрителей

web-language = ru
web-name = Переворот
web-skip = К содержимому
web-footer = Партии ведёт perevorot. Автор игры Coup — Рикки Тахта; этот проект неофициальный.
web-home = К списку партий
web-missing = Такой страницы нет
web-failed = Страница сейчас недоступна
web-date = { $day }.{ $month }.{ $year }
web-games = Партии
web-no-games = Партий пока не было. Чтобы открыть набор, напишите в игровой теме { $words }.
web-live = Идут сейчас
web-lobbies = Открыт набор
web-finished = Сыграны
web-archive = Все партии
web-archive-page = Партии { $first }–{ $last }
web-game = Партия { $number }
web-cancelled = отменена
web-paused = пауза
web-stand-ins = с ботами
web-topic = Тема { $number }
web-lobby = Собираем игроков
web-won = Побеждает { $name }
web-no-winner = Партия не доиграна
web-waiting = { $wait ->
        [action] Ходит { $names }
        [reaction] Ждём ответа: { $names }
        [proof] { $names } отвечает на обвинение
        [discard] { $names } выбирает, какую карту потерять
       *[exchange] { $names } меняет карты
    }
web-due = Срок — { $time }
web-table = Стол
web-seat-winner = победа
web-seat-out = вне игры
web-seat-vacant = нужна замена
web-seat-awaited = ждём ответа
web-card-hidden = закрытая карта
web-card-lost = в сбросе
web-recap = Разбор партии
web-chart = Монеты и карты
web-chart-legend = Столбики — монеты после каждого хода, полоски под ними — оставшиеся карты. Внизу — номера ходов.
web-chart-table = То же числами: монеты / карты
web-chart-turn = Ход
web-history = Ход за ходом
web-history-hands = Партия окончена, поэтому видно, какие карты были у каждого в начале хода.
web-turn = Ход { $number }
web-bluff = блеф
web-standings = Рейтинг
web-no-standings = Рейтинг появится после первой доигранной партии.
web-rating-note = Новичок начинает с 1000. Партии с ботами идут в счёт партий и побед, но рейтинг не меняют. Отменённые не учитываются.
web-unrated = Последние партии вне рейтинга

## Для модератора

web-listening = Страница для зрителей: { $url }
web-listen-failed = не удаётся открыть страницу для зрителей на { $address }: { $cause }. Укажите другой порт в `listen` под [web]
web-folder-failed = не удаётся записать страницу для зрителей в { $folder }: { $cause }. Проверьте `folder` под [web]
web-folder-taken = в { $folder } уже лежит чужой index.html, и я его не трогаю. Укажите в `folder` под [web] отдельную папку
