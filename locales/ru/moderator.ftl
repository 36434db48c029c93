## Настройки и другие файлы, которые правят вручную

config-unreadable = не удаётся прочитать { $file }: { $cause }. Создайте файл командой `perevorot init` или укажите другой через --config
file-unreadable = не удаётся прочитать { $file }: { $cause }
config-syntax = строка не по правилам TOML ({ $detail }). Пишите ключ = "значение", кавычки — прямые; в пути Windows ставьте / или одинарные кавычки
config-unknown = неизвестный ключ `{ $key }`. Здесь допустимы: { $detail }
config-misspelt = неизвестный ключ `{ $key }`; может быть, `{ $detail }`?
config-password = паролю в настройках не место. Положите его в файл и напишите password_file = "password.txt" или в переменную окружения, а её имя укажите в password_env
config-twice = ключ `{ $key }` задан дважды, оставьте один
config-missing = не хватает ключа `{ $key }`. Добавьте под [forum] строку { $key } = { $detail }
config-table = `{ $key }` — это раздел: напишите [{ $key }] отдельной строкой, а ключи под ней
config-text = значение `{ $key }` должно быть текстом в кавычках
config-list = значение `{ $key }` должно быть списком слов или имён, например ["раз", "два"]
config-choice = для `{ $key }` допустимы только значения: { $detail }
config-number = значение `{ $key }` должно быть целым числом, а не «{ $detail }»
config-url = в `url` нужен адрес форума, например "https://forum.example.org", без имени и пароля
config-two-secrets = оставьте что-то одно: `password_env` или `password_file`
config-variable = в `password_env` пишут не сам пароль, а имя переменной окружения, например "PEREVOROT_PASSWORD"
config-topic = «{ $detail }» в `topics` — не номер и не адрес темы. Напишите topics = [12]
config-section = «{ $detail }» в `sections` — не номер и не адрес раздела. Напишите sections = [3]
config-no-topics = не указано, где играть. Добавьте под [forum] строку topics = [12] или sections = [3]
config-poll = в `poll` нужен промежуток от "5s" до "1h", например "1m", а не «{ $detail }»
config-period = в `{ $key }` нужен срок до 90 дней с единицей измерения, например "24h" или "2d", а не «{ $detail }»
config-zone = в `timezone` нужно название вроде "Europe/Moscow" или смещение вроде "UTC+3", а не «{ $detail }»
config-quiet = в `quiet_hours` нужны начало и конец, например "23:00-08:00", а не «{ $detail }»
config-day = «{ $detail }» в `days_off` — не день недели вроде "воскресенье" и не дата вроде "2027-01-01"
config-no-days = в `days_off` все семь дней недели, и ни один срок не истечёт; уберите хотя бы один
config-dialect = ошибка в словах или прозвищах: { $detail }
config-listen = в `listen` нужен порт вроде 8080 или адрес вроде "0.0.0.0:8080", а не «{ $detail }»
secret-unset = переменная окружения { $name } не задана. Запишите в неё пароль или ключ API либо используйте `password_file`
secret-unreadable = не удаётся прочитать файл с паролем { $name }: { $cause }
secret-empty = файл с паролем { $name } пуст. Запишите пароль или ключ API в первую строку
wording-syntax = это не сообщение Fluent. Пишите имя = текст и закрывайте все фигурные скобки
wording-unknown = сообщения `{ $name }` не существует. Полный список выводит `perevorot messages`
wording-variable = в этом сообщении нельзя использовать `{ $name }`. Что можно, покажет `perevorot messages`
wording-part = в этом сообщении не хватает `{ $name }`; образец покажет `perevorot messages`

## База данных

store-absent = базы { $file } ещё нет. Её создаст `perevorot run`
store-locked = с базой { $file } уже работает другой perevorot. Сначала остановите его: вдвоём они отвечали бы на каждый пост дважды
store-newer = база { $file } записана более новой версией perevorot. Обновите программу; файл не тронут
store-older = база { $file } осталась от старой версии. `perevorot run` сделает копию и обновит её
store-damaged = файл { $file } повреждён или это не база perevorot ({ $cause }). Восстановите резервную копию; файл не тронут
store-failed = не удаётся работать с базой { $file }: { $cause }

## Сбои форума

fault-unreachable = нет связи с форумом ({ $detail })
fault-unavailable = форум недоступен ({ $detail })
fault-too-fast = форум просит подождать { $detail }
fault-captcha = форум показывает капчу или другую проверку на человека: { $detail }. Попросите администратора сделать для ведущего исключение или включите relay = true
fault-missing = такой страницы нет, или у ведущего нет к ней доступа
fault-closed = тема закрыта
fault-refused = форум отказал: { $detail }
fault-unreadable = страница не похожа на страницы этого движка ({ $detail }). Проверьте `engine` и `url` или задайте [forum.selectors] для своего оформления
fault-box-full = похоже, ящик переполнен
fatal-login = { $url } не пускает пользователя { $name }: { $cause }. Проверьте `username` и пароль или ключ API
fatal-settings = настройки не подходят: { $cause }
fatal-missing = на { $url } { $topics ->
        [yes] не найдена тема { $numbers }
       *[no] не найден раздел { $numbers }
    }: такой страницы нет, или у ведущего нет к ней доступа. Проверьте `topics` и `sections`
log-retry = { $url }: { $cause }. Повторю через { $period }
log-store-failed = Не удаётся записать в базу ({ $cause }). Ничего не потеряно: посты будут прочитаны заново. Не кончилось ли место на диске?
log-moderator-case = { $name } и модератор { $listed } для меня разные люди: отличается регистр букв. Если это один человек, исправьте `moderators`
log-relay = Для { $url } готов пост, его нужно вставить вручную: запустите `perevorot relay`

## Предупреждения

alert-forum = Уже некоторое время не могу прочитать { $url }: { $cause }. Время в партиях пока не идёт.
alert-inbox = Не могу прочитать свои личные сообщения на { $url }: { $cause }.
alert-section = Не могу прочитать раздел { $number } на { $url }: { $cause }.
alert-read = Не могу прочитать тему { $number }, { $url }: { $cause }. Время в ней пока не идёт.
alert-write = Не могу написать в тему { $number }, { $url }: { $cause }. Мои посты ждут отправки, время не идёт.
alert-held = Мой пост в { $url } ждёт одобрения, а с ним и вся партия. Одобрите его, а если он отклонён, запустите `perevorot moderate --topic { $topic } resend`.
alert-cards = В партии { $url } не доходят карты, получатель — { $name }: { $cause }. Время не идёт; если игрок не исправит это сам, замените его.
alert-bug = Из-за ошибки в программе я что-то пропустил в { $url }. Партия осталась как была; пожалуйста, сообщите об ошибке и приложите журнал.
alert-restored = База старше темы, и я не смог восстановить, откуда взялся мой пост { $url }. Сверьте, пожалуйста, `perevorot status` с темой{ $paused ->
        [yes] { "." } Партия на паузе: продолжите, поправьте или отмените её через `perevorot moderate`
       *[no] { "" }
    }.

## Командная строка

status-running = Ведущий запущен. Последний удачный опрос: { $time }.
status-stopped = Ведущий не запущен. Последний удачный опрос: { $time }.
status-never = ещё не было
status-no-games = Партий пока не было.
status-undelivered = Не отправлено: в темы — { $posts }, личных сообщений — { $letters }.
status-earlier = Более ранние партии ({ $count }) покажет `perevorot status --all`.
status-alerts = Требует внимания:
status-game = Партия
status-topic = Тема
status-players = Игроки (монеты/карты)
status-state = Положение
status-until = Срок
status-lobby = набор
status-paused = пауза
status-cancelled = отменена
status-won = победа: { $name }
status-with-bots = { $state }, с ботами
status-waiting = { $wait ->
        [action] ход
        [reaction] ответ
        [proof] показ карты
        [discard] сброс
       *[exchange] замена
    }: { $names }
no-such-game = партии { $number } нет. Список выводит `perevorot status`
export-unfinished = партия { $number } не окончена, а в записи были бы видны карты всех игроков
backup-exists = файл { $file } уже есть, а резервная копия ничего не затирает. Укажите новое имя
backup-failed = не удаётся записать копию в { $file }
backup-done = База скопирована в { $file }. В копии есть карты игроков, никому её не показывайте.
moderate-which = укажите стол через --game или --topic. Список выводит `perevorot status`
moderate-no-player = непонятно, кто такой «{ $name }». За столом: { $names }
moderate-queued = Принято. { $running ->
        [yes] Ведущий объявит об этом в теме при следующем опросе.
       *[no] Ведущий сейчас не запущен и объявит об этом после запуска.
    }
moderate-nothing-held = в этой теме ни один пост ведущего не ждёт одобрения
unread-none = Переспрашивать пока не приходилось.
relay-off = ручная пересылка выключена. В ней видны карты всех игроков, поэтому нужна строка relay = true под [forum]
relay-nothing = Пересылать пока нечего.
relay-ruling = Вставьте это ответом в { $url }, вместе с последней строкой:
relay-letter = Отправьте это личным сообщением (получатель — { $name }), затем запустите `perevorot relay --sent { $number }`:
relay-no-letter = личное сообщение { $number } не ждёт отправки
relay-noted = Отмечено.
verified =
    { $file }: места, раздача и все вытянутые карты ({ $draws }) сходятся с ключом.
    Осталось сверить с темой посты записи и печать { $hash }
