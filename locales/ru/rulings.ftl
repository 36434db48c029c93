## Набор и раздача. Ники не склоняются, а глаголы стоят в настоящем времени: так не нужно угадывать род.

opened = **Новая партия в «Переворот»!** Набор открывает { $name }.
terms = Правила: { $preset ->
        [forum] форумные
        [official] официальные
       *[house] домашние
    }. Время на ход: { $period }.
commitment = Печать колоды (SHA-256): { $hash }
joined = { $name } садится за стол.
left = { $name } отказывается от места.
lobby-expired = Время вышло, набор закрыт.
lobby-closed = За столом никого не осталось, набор закрыт.
dealt = **Игра началась!** Карты разосланы { $email ->
        [yes] по почте
       *[no] в личные сообщения
    }, места распределил жребий. Ходы пишите здесь обычными словами; подсказка — { $words }.

## Ходы

move-income = { $name } берёт **доход**.
move-aid = { $name } просит **гуманитарную помощь**.
move-tax = { $name } заявляет Герцога и собирает **налог**.
move-exchange = { $name } заявляет Посла: **замена карт**.
move-steal = { $name } заявляет Капитана: **кража**, цель — { $target }.
move-assassinate = { $name } заявляет Убийцу: **убийство**, цель — { $target }.
move-coup = { $name } устраивает **переворот**, цель — { $target }.
move-challenge = { $name } **не верит**, что { $accused } держит { $role-acc }.
move-pass = { $name } — пас.
move-block = { $name } **блокирует** { $role-ins }.
move-show = { $name } **показывает** { $role-acc }: обвинение ошибочно.
move-concede = { $name } **признаёт блеф**.
move-lose = { $name } **сбрасывает** { $role-acc }.
move-keep = { $name } завершает замену.
move-resign = { $name } **сдаётся**.
move-removed = { $name } покидает игру.
cause-queue = Ход, сделанный заранее: { $move }
cause-order = По распоряжению: { $move }
cause-deadline = Время вышло: { $move }
cause-lot = По жребию: { $move }
queued = { $name } ходит заранее: { $action }. Ход будет засчитан, если не будет ни блока, ни обвинения.
queue-lapsed = { $name }: ход, сделанный заранее ({ $action }), отменён. В свою очередь сходите заново.

## Последствия

outcome-gained = { $name } получает { $count } { $count ->
        [one] монету
        [few] монеты
       *[many] монет
    }.
outcome-paid = { $name } платит { $count } { $count ->
        [one] монету
        [few] монеты
       *[many] монет
    }.
outcome-stole = { $count ->
        [0] { $victim } без монет, так что { $name } ничего не получает.
        [one] { $victim } отдаёт { $count } монету, её забирает { $name }.
       *[few] { $victim } отдаёт { $count } монеты, их забирает { $name }.
    }
outcome-stands = Возражений нет.
outcome-blocked-aid = Помощь заблокирована.
outcome-blocked-steal = Кража заблокирована.
outcome-blocked-assassinate = Убийство заблокировано.
outcome-lapsed = Действие отменяется: { $action }.
outcome-lost = { $name } теряет { $role-acc }.
outcome-replaced = { $role } уходит в колоду, { $name } тянет карту взамен.
outcome-out = { $name } выбывает.
outcome-won = **Побеждает { $name }!**

## Стол

board-player = { $name } — { $coins }, { $cards }
board-player-hurt = { $name } — { $coins }, { $cards } (потеряно: { $lost })
board-player-out = { $name } — вне игры ({ $lost })
board-open-action = На столе: { $action } (ходит { $name }).
board-open-block = На столе: блок { $role-ins } (блокирует { $name }).
ask-action = Ходит { $names }: { $words }.
ask-reaction = { $names }: { $words }?
ask-proof = { $names }, ваш ответ на обвинение: { $words }?
ask-discard = { $names }, выберите, какую карту потерять: { $words }.
ask-exchange = { $names }, выберите карты: { $words }.
how-to-exchange = { $inbox ->
        [yes] ответьте мне в личные сообщения или напишите здесь номер из списка, например { $words }
       *[no] напишите здесь номер из присланного списка, например { $words }
    }
board-due = Срок — { $time }.
board-paused = Игра на паузе, время не идёт.
board-held = Время не идёт, пока не дошли карты: { $names }.
board-vacant = Освобождается место: { $name }. Кто готов доиграть, пишите { $words }.
board-lobby = За столом ({ $count } из { $most }): { $names }.
board-join = Чтобы сесть, напишите { $join }. Не хватает людей — { $bot }.
board-start = { $name }, когда все соберутся, напишите { $words }.
board-lobby-due = Набор закроется { $time }.
board-empty = Сейчас здесь не играют. Чтобы открыть набор, напишите { $words }.
board-won = Партия окончена, её выигрывает { $name }. Хотите реванш — пишите { $words }.
board-cancelled = Партия отменена. Чтобы сыграть снова, напишите { $words }.
scoreboard = **Табло** (обновляется по ходу игры)

## Сроки и места

reminder = **Напоминание:** время на исходе. { $wait ->
        [action] Без ответа засчитаю доход, а при десяти монетах — переворот.
        [reaction] Молчание засчитаю как пас.
        [proof] Без ответа покажу карту, если она есть, иначе засчитаю блеф.
        [discard] Без ответа карту выберет жребий.
        [exchange] Без ответа карты останутся прежними.
       *[lobby] Если игра не начнётся, набор закроется.
    }
extended = { $name } берёт продление: ещё { $period }. Оно даётся раз за партию.
away = { $name } отлучается и вернётся к { $time }. До тех пор срок ответа для этого места не истечёт.
back = { $name } снова с нами.
offered = { $name }, ваше место предложено желающим. Если вы играете, напишите { $words }; если никто не откликнется до { $time }, за вас сыграет бот.
substituted = Смена игрока: уходит { $old }, играет { $name }. Карты отправлены.
stand-in-seated = { $old } уступает место боту. Выйти на замену ещё можно.
hand-held = { $name }, ваши карты не доходят. { $email ->
        [yes] Разрешите в профиле письма через форум и проверьте адрес
       *[no] Откройте личные сообщения, проверьте, что они включены и в ящике есть место
    }, затем напишите { $words }.
hand-delivered = { $name }, карты дошли. Время снова идёт.
post-edited = { $name }: пост изменён, но в силе остаётся исходный текст: «{ $words }».
post-edit-ignored = { $name }: правки я не читаю, так что ход не засчитан. Напишите его новым постом.
post-deleted = { $name }: пост удалён, но ход остаётся в силе: «{ $words }».

## Модератор

power-pause = { $moderator } ставит игру на паузу.
power-resume = { $moderator } возобновляет игру.
power-extend = { $moderator } продлевает срок: ещё { $period }.
power-replace = { $moderator } заменяет игрока: { $name }.
power-remove = { $moderator } исключает игрока: { $name }.
power-move-for = { $moderator } делает ход за игрока: { $name }.
power-cancel = { $moderator } **отменяет партию**.
power-undo = { $moderator } откатывает ход: { $name }, «{ $words }».

## После игры

recap-title = **Кто блефовал:**
recap-honest = Удивительно, но за всю партию никто не блефовал.
recap-bluff = Ход { $turn }: { $name } без { $role-gen } — { $caught ->
        [yes] блеф раскрыт
       *[no] сошло с рук
    }.
recap-more = …и ещё { $count }.
recap-boldest = **Самый дерзкий блеф:** { $name } заявляет { $role-acc } на { $turn }-м ходу, и все верят.
recap-worst = **Самое неудачное обвинение:** на { $turn }-м ходу { $name } не верит, а { $accused } показывает { $role-acc }.
ended-seed = Ключ колоды, чтобы проверить раздачу: { $seed }
