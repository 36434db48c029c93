## Refusals

refused-guest = Guests cannot play: please log in.
refused-no-game = There is no game now. To open one, post { $words }.
refused-no-lobby = No lobby is open. To open one, post { $words }.
refused-game-running = A game is under way. For a seat in the next one, post { $words }.
refused-lobby-open = The lobby is already open. To take a seat, post { $words }.
refused-lobby-full = All six seats are taken.
refused-waitlist-full = The line for the next game is full.
refused-already-in = You have a seat already.
refused-not-seated = You have no seat at this table.
refused-stand-in-plays = A bot is playing your seat. To take it back, post { $words }.
refused-too-few = It takes at least two. Wait for an opponent, or post { $words }.
refused-not-opener = That is for whoever opened the lobby, or for a moderator.
refused-bad-deadline = A deadline must be more than zero and at most 90 days.
refused-paused = The game is paused until a moderator resumes it.
refused-not-paused = The game is not paused.
refused-late = That answers a claim which is already settled, so I have not counted it. If you mean the one open now, post again without the quote.
refused-repeated = That looks like your last post again, so I have not counted it twice. If it is a new move, put it in other words.
refused-in-thread-only = Please post that in the game's topic.
refused-in-private-only = Do not name your cards in the thread. { $inbox ->
        [yes] Answer my private message, or post
       *[no] Post
    } a number from the list, such as { $words }.
refused-target-must-answer = This action is aimed at you, and you could block it. Answer it first: block, challenge or { $words }.
refused-no-such-option = The list has no such number.
refused-extension-used = You have used your one extension of this game.
refused-not-awaited = Nothing is asked of you now, so keep your extension for later.
refused-no-vacancy = No seat is free now.
refused-which-seat = Several seats are free: say whom you substitute for.
refused-saw-hand = Someone who has seen another hand in this game cannot substitute.
refused-unknown-member = I cannot tell who that is. Ask them to post in this topic first.
refused-player-out = That player is no longer in the game.
refused-no-such-order = No order has that number. For the list, post { $words }.
refused-bad-order = That order could never apply: check the card and the player.
refused-too-many-orders = You have too many orders; cancel some. For the list, post { $words }.
refused-nothing-to-undo = There is nothing to undo: before this come the deal or cards that have been seen.
refused-unread-move = I cannot tell which move to make for the player.
refused-too-long = I do not read posts of more than { $most } characters. Post your move on its own.
refused-too-fast = That is too many requests at once. For ten minutes I will take only moves from you.
illegal-game-over = The game is over.
illegal-out = You are out of the game.
illegal-not-asked = It is not your turn. You can leave a move in advance, such as { $words }.
illegal-already-passed = You have passed, and a pass is final.
illegal-wrong-kind = Another kind of answer is needed now.
illegal-must-coup = With ten coins you must coup.
illegal-too-poor = You need { $count } coins for that.
illegal-no-target = Name a target.
illegal-self-target = You cannot target yourself.
illegal-target-out = That player is out.
illegal-nothing-claimed = There is nothing to challenge: this action claims no card.
illegal-already-proven = The card has been shown, so it cannot be challenged again.
illegal-unblockable = That cannot be blocked.
illegal-only-target-blocks = Only the target may block.
illegal-wrong-blocker = That card does not block this action.
illegal-not-held = You would have to hold the { $role } for that.
illegal-wrong-count = You must keep exactly { $count ->
        [one] one card
       *[other] two cards
    }.
illegal-not-offered = There is no { $role } left for you to take.
you-can = Your choices: { $words }.
waiting-for = We are waiting for { $names }.
absence-too-long = The game cannot wait that long: you have { $period } left. You can leave standing orders, or ask a moderator for a pause.

## Questions

question-which-move = I cannot tell which move you are making.
question-which-target = Who is the target?
question-which-blocker = With which card do you block?
question-which-card = Which card do you choose?
question-which-order = I could not make that out, and have noted nothing. Put standing orders simply, one to a line, such as { $words }. For what else I understand, write { $help }.
question-believe-or-block = You believe it, but do you block?
question-confirm = Do you mean “{ $option }”? If so, say { $words }.
question-needs-bold = On this forum moves are made in bold. If that was a move, post it again in bold.
question-which-game = You are in several games. Which one is “{ $words }” for? Answer with its number:
question-game-option = { $number }) { $link }: { $names }
confirm-resignation = Do you resign? Your cards will be turned up, and there is no way back. To confirm, make your next message { $words }.
withdrawn = Very well, nothing is counted.

## Help

status = Here is how things stand.
sent-in-private = I have answered by { $email ->
        [yes] e-mail
       *[no] private message
    }.
wait-listed = You have a seat in the next game.
help = Post moves in ordinary words, such as “I have the Duke and take tax”. If I am unsure, I ask. Edits do not count.
help-lobby = **Lobby:** { $words }.
help-info = **Ask me:** { $words }.
help-orders = **Answer in advance:** { $words }.
help-time = **Short of time:** { $words }.
rules =
    Everyone has two hidden cards and two coins{ $handicap ->
        [yes] { " " }(in a duel the first player has one)
       *[no] { "" }
    }. Lose both cards and you are out; the last player wins. Take one action a turn:
    • **Income:** +1 coin.
    • **Foreign aid:** +2; any Duke blocks it.
    • **Tax** (Duke): +3.
    • **Steal** (Captain): 2 of the target's coins; they block with the Captain or the Ambassador.
    • **Exchange** (Ambassador): choose from your hand and { $draws-two ->
        [yes] two random cards
       *[no] the whole deck
    }.
    • **Assassinate** (Assassin): for 3 coins the target loses a card; they block with the Contessa, and you { $assassin-pays ->
        [yes] still pay
       *[no] keep the coins
    }.
    • **Coup:** for 7 coins the target loses a card. With 10 coins you must.
    You may claim any card, held or not. Anyone may challenge: if the card is shown the accuser loses one, otherwise the accused does. A target whose challenge fails { $late-block ->
        [yes] may still block
       *[no] can no longer block
    }.
options-turn = It is your turn. You may claim a card that you do not hold:
options-wait = You can answer in advance, for example { $words }.
options-watch = You are not in this game. For a seat in the next one, post { $words }.
effect-income = { $words } — 1 coin, and nobody can stop it
effect-aid = { $words } — 2 coins, unless a Duke blocks
effect-tax = { $words } — 3 coins; you claim the Duke
effect-exchange = { $words } — swap cards with the deck; you claim the Ambassador
effect-steal = { $words } — 2 of their coins; you claim the Captain
effect-assassinate = { $words } — they lose a card for 3 of your coins; you claim the Assassin
effect-coup = { $words } — they lose a card for 7 of your coins, and nobody can stop it
standings-none = No game has been finished yet.
standings-title = **The forum's standings** (games with bots do not change ratings)
standings-row = { $place }. { $name } — { $rating }; games: { $games }, wins: { $wins }, bluffs caught: { $caught }, got away with: { $got-away }

## Standing orders

order-taken = Noted: { $order }.
order-lapsed = Things have changed, so this order has lapsed: { $order }.
order-not-held = You hold no { $role }. Unless you cancel that order, the first of your cards goes at once when you must lose one, and everyone will see that it was a bluff.
orders-cancelled = Cancelled.
orders-none = You have no standing orders.
orders-list = Your orders (to drop all, { $all }; to drop one, { $one }):
order-pass = I pass for you until { $always ->
        [yes] you cancel
       *[no] your turn
    }, except on actions aimed at you
order-no-challenge = you do not challenge until { $always ->
        [yes] you cancel
       *[no] your turn
    }; where you could block, I will ask
order-block = you block { $action ->
        [assassinate] assassinations
        [steal] steals
       *[aid] foreign aid
    } with the { $role }
order-allow = you neither block nor challenge { $action ->
        [assassinate] assassinations
        [steal] steals
       *[aid] foreign aid
    }
order-anyone = anyone
order-challenge = if { $name } claims the { $role }, you challenge (once)
order-challenge-any = if { $name } claims any card, you challenge (once)
order-show = if challenged, you show the card or, without it, concede
order-concede = if challenged, you concede
order-lose-first = you lose the { $role } first
order-on-turn = your next move is { $action }

## Private messages

letter-subject = Coup
hand = { $count ->
        [0] You have no cards left.
        [one] Your card: **{ $cards }**.
       *[other] Your cards: **{ $cards }**.
    }
exchange =
    { $whole-deck ->
        [yes] The deck holds
       *[no] You drew
    }: { $cards }.
    Choose what to keep. { $inbox ->
        [yes] Answer me, for example { $example }, or post
       *[no] Post
    } a number in the topic, such as { $words }: the list is shuffled, so the number gives nothing away.
exchange-option = { $numbers } — { $cards }
suggest-orders = The game goes faster if you answer in advance. { $inbox ->
        [yes] Write to me
       *[no] Post in the topic
    }, for example: { $words }. An order may be a bluff.
