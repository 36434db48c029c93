## Cards, numbers, time

role-ambassador = Ambassador
role-assassin = Assassin
role-captain = Captain
role-contessa = Contessa
role-duke = Duke
action-income = income
action-aid = foreign aid
action-coup = coup
action-tax = tax
action-assassinate = assassination
action-steal = steal
action-exchange = exchange
action-at = { $action }, aimed at { $target }
coins = { $count } { $count ->
        [one] coin
       *[other] coins
    }
cards = { $count } { $count ->
        [one] card
       *[other] cards
    }
days = { $count } { $count ->
        [one] day
       *[other] days
    }
hours = { $count } { $count ->
        [one] hour
       *[other] hours
    }
minutes = { $count } min
seconds = { $count } s
moment = { $day } { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }, { $clock } ({ $zone })
either = { $first } or { $last }
stand-in-name = { $name } (bot)
host-name = Host
moderator = The moderator
moderator-named = Moderator { $name }
link-post = (post)
link-topic = The game's topic
column-player = Player
column-coins = Coins
column-cards = Cards
column-lost = Lost
column-rating = Rating
column-games = Games
column-wins = Wins
column-caught = Bluffs caught
column-got-away = Got away with

## The words that the host suggests. If you change one, add the new words to [reading.slang].

typed = “{ $words }”
typed-long = “Host, here is my answer: { $words }”
words-someone = NAME
words-income = income
words-aid = foreign aid
words-tax = tax
words-exchange = exchange
words-steal = steal from @{ $target }
words-assassinate = assassinate @{ $target }
words-coup = coup @{ $target }
words-challenge = challenge
words-pass = pass
words-block = block with the { $role }
words-show = show
words-concede = concede
words-lose = discard the { $role }
words-lose-any = discard the CARD
words-card = the { $role }
words-keep-one = keep the { $role }
words-keep-two = keep the { $role } and { $other }
words-keep-same = keep my cards
words-option = option 3
words-option-number = option { $count }
words-yes = yes
words-no = no
words-new-game = new game
words-again = play again
words-join = in
words-leave = out
words-start = start
words-add-bot = add a bot
words-status = status
words-help = help
words-rules = rules
words-options = what can I do
words-standings = standings
words-my-cards = my cards
words-my-orders = my orders
words-cancel-orders = cancel orders
words-cancel-order = cancel order 2
words-extension = extension please
words-away = away for 3 days
words-away-for = away for { $period }
words-add-bots = add { $count } { $count ->
        [one] bot
       *[other] bots
    }
words-cancel-order-number = cancel order { $count }
words-extend-by = extend by { $period }
words-back = I am back
words-resign = I resign
words-substitute = I will substitute
words-substitute-for = I will substitute for @{ $target }
words-order-pass = pass until my turn
words-order-show = if challenged, show
words-order-turn = on my turn, take income
words-order-action = on my turn, { $action }
words-order-challenge = if @{ $target } claims the { $role }, I challenge
words-order-lose = lose the { $role } first
words-order-block = block { $action ->
        [assassinate] assassinations
        [steal] steals
       *[aid] foreign aid
    } with the { $role }
words-pause = pause
words-resume = resume
words-extend = extend
words-cancel = cancel the game
words-undo = undo
words-replace = replace @{ $target }
words-replace-with-bot = replace @{ $target } with a bot
words-remove = remove @{ $target }
words-move-for = move for @{ $target }
