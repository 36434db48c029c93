## Карты, числа, время

role-ambassador = Посол
    .gen = Посла
    .acc = Посла
    .ins = Послом
role-assassin = Убийца
    .gen = Убийцы
    .acc = Убийцу
    .ins = Убийцей
role-captain = Капитан
    .gen = Капитана
    .acc = Капитана
    .ins = Капитаном
role-contessa = Графиня
    .gen = Графини
    .acc = Графиню
    .ins = Графиней
role-duke = Герцог
    .gen = Герцога
    .acc = Герцога
    .ins = Герцогом
action-income = доход
action-aid = гуманитарная помощь
action-coup = переворот
action-tax = налог
action-assassinate = убийство
action-steal = кража
action-exchange = замена
action-at = { $action }, цель — { $target }
coins = { $count } { $count ->
        [one] монета
        [few] монеты
       *[many] монет
    }
cards = { $count } { $count ->
        [one] карта
        [few] карты
       *[many] карт
    }
days = { $count } { $count ->
        [one] день
        [few] дня
       *[many] дней
    }
hours = { $count } { $count ->
        [one] час
        [few] часа
       *[many] часов
    }
minutes = { $count } мин
seconds = { $count } с
moment = { $day } { $month ->
        [1] января
        [2] февраля
        [3] марта
        [4] апреля
        [5] мая
        [6] июня
        [7] июля
        [8] августа
        [9] сентября
        [10] октября
        [11] ноября
       *[12] декабря
    }, { $clock } ({ $zone })
either = { $first } или { $last }
stand-in-name = { $name } (бот)
host-name = Ведущий
moderator = Модератор
moderator-named = Модератор { $name }
link-post = (пост)
link-topic = Тема игры
column-player = Игрок
column-coins = Монеты
column-cards = Карты
column-lost = Потеряно
column-rating = Рейтинг
column-games = Партии
column-wins = Победы
column-caught = Раскрыто блефов
column-got-away = Удачных блефов

## Слова, которые ведущий предлагает писать. Если меняете их, добавьте новые в [reading.slang].

typed = «{ $words }»
typed-long = «Ведущий, мой ответ: { $words }»
words-someone = ИМЯ
words-income = доход
words-aid = гуманитарная помощь
words-tax = налог
words-exchange = замена
words-steal = краду у @{ $target }
words-assassinate = убиваю @{ $target }
words-coup = переворот на @{ $target }
words-challenge = не верю
words-pass = пас
words-block = блокирую { $role-ins }
words-show = показываю
words-concede = признаю блеф
words-lose = сбрасываю { $role-acc }
words-lose-any = сбрасываю КАРТУ
words-card = { $role-acc }
words-keep-one = оставляю { $role-acc }
words-keep-two = оставляю { $role-acc } и { $other }
words-keep-same = оставляю свои
words-option = вариант 3
words-option-number = вариант { $count }
words-yes = да
words-no = нет
words-new-game = новая игра
words-again = ещё партию
words-join = играю
words-leave = не играю
words-start = начинаем
words-add-bot = добавить бота
words-status = статус
words-help = помощь
words-rules = правила
words-options = что я могу
words-standings = рейтинг
words-my-cards = мои карты
words-my-orders = мои распоряжения
words-cancel-orders = отмена распоряжений
words-cancel-order = отменить распоряжение 2
words-extension = прошу продления
words-away = уезжаю на 3 дня
words-away-for = уезжаю, срок — { $period }
words-add-bots = добавить { $count } { $count ->
        [one] бота
       *[other] ботов
    }
words-cancel-order-number = отменить распоряжение { $count }
words-extend-by = продлить, ещё { $period }
words-back = я здесь
words-resign = сдаюсь
words-substitute = заменю
words-substitute-for = заменю @{ $target }
words-order-pass = пас до своего хода
words-order-show = если обвинят, показываю
words-order-turn = в свой ход беру доход
words-order-action = в свой ход { $action }
words-order-challenge = если @{ $target } заявит { $role-acc }, оспариваю
words-order-lose = первым теряю { $role-acc }
words-order-block = { $action ->
        [assassinate] убийство
        [steal] кражу
       *[aid] помощь
    } блокирую { $role-ins }
words-pause = пауза
words-resume = продолжаем
words-extend = продлить
words-cancel = отменить игру
words-undo = откатить ход
words-replace = заменить @{ $target }
words-replace-with-bot = заменить @{ $target } ботом
words-remove = исключить @{ $target }
words-move-for = ход за @{ $target }
