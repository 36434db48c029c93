## Lobby and deal

opened = **A new game of Coup!** { $name } opens the lobby.
terms = Rules: { $preset ->
        [forum] forum
        [official] official
       *[house] house
    }. Time for a move: { $period }.
commitment = The deck's seal (SHA-256): { $hash }
joined = { $name } takes a seat.
left = { $name } gives up the seat.
lobby-expired = Time is up, and the lobby is closed.
lobby-closed = Nobody is left at the table, so the lobby is closed.
dealt = **The game begins!** Cards go out by { $email ->
        [yes] e-mail
       *[no] private message
    }, and the seats were drawn by lot. Post your moves here in ordinary words; { $words } has tips.

## Moves

move-income = { $name } takes **income**.
move-aid = { $name } asks for **foreign aid**.
move-tax = { $name } claims the Duke for **tax**.
move-exchange = { $name } claims the Ambassador to **exchange**.
move-steal = { $name } claims the Captain to **steal** from { $target }.
move-assassinate = { $name } claims the Assassin to **assassinate** { $target }.
move-coup = { $name } launches a **coup** on { $target }.
move-challenge = { $name } **challenges** { $accused } to show the { $role }.
move-pass = { $name }: pass.
move-block = { $name } **blocks** with the { $role }.
move-show = { $name } **shows** the { $role }: the challenge fails.
move-concede = { $name } **concedes**.
move-lose = { $name } **discards** the { $role }.
move-keep = { $name } completes the exchange.
move-resign = { $name } **resigns**.
move-removed = { $name } leaves the game.
cause-queue = Posted in advance: { $move }
cause-order = By standing order: { $move }
cause-deadline = Time is up: { $move }
cause-lot = By lot: { $move }
queued = { $name } moves in advance: { $action }. It will be played if nobody blocks or challenges first.
queue-lapsed = { $name }: your move in advance ({ $action }) has lapsed. Post again on your turn.

## Outcomes

outcome-gained = { $name } gains { $count } { $count ->
        [one] coin
       *[other] coins
    }.
outcome-paid = { $name } pays { $count } coins.
outcome-stole = { $count ->
        [0] { $victim } has no coins, so { $name } gets nothing.
        [one] { $name } takes 1 coin from { $victim }.
       *[other] { $name } takes { $count } coins from { $victim }.
    }
outcome-stands = Nobody objects.
outcome-blocked-aid = The aid is blocked.
outcome-blocked-steal = The steal is blocked.
outcome-blocked-assassinate = The assassination is blocked.
outcome-lapsed = The action lapses: { $action }.
outcome-lost = { $name } loses the { $role }.
outcome-replaced = The { $role } goes into the deck, and { $name } draws a card.
outcome-out = { $name } is out.
outcome-won = **{ $name } wins!**

## The table

board-player = { $name } — { $coins }, { $cards }
board-player-hurt = { $name } — { $coins }, { $cards } (lost: { $lost })
board-player-out = { $name } — out ({ $lost })
board-open-action = On the table: { $action } (by { $name }).
board-open-block = On the table: a block with the { $role } (by { $name }).
ask-action = { $names } to move: { $words }.
ask-reaction = { $names }: { $words }?
ask-proof = { $names }, your answer to the challenge: { $words }?
ask-discard = { $names }, choose a card to lose: { $words }.
ask-exchange = { $names }, choose your cards: { $words }.
how-to-exchange = { $inbox ->
        [yes] answer my private message, or post a number from its list, such as { $words }
       *[no] post a number from the list that you were sent, such as { $words }
    }
board-due = Deadline: { $time }.
board-paused = The game is paused, and the clock is stopped.
board-held = The clock waits until the cards reach { $names }.
board-vacant = The seat of { $name } needs a substitute. To take it, post { $words }.
board-lobby = At the table ({ $count } of { $most }): { $names }.
board-join = To take a seat, post { $join }. Short of players? Try { $bot }.
board-start = { $name }, post { $words } when everyone is here.
board-lobby-due = The lobby closes on { $time }.
board-empty = There is no game here now. To open one, post { $words }.
board-won = The game is over, and { $name } has won. For a rematch, post { $words }.
board-cancelled = The game was cancelled. For another, post { $words }.
scoreboard = **Scoreboard** (kept up to date)

## Deadlines and seats

reminder = **Reminder:** time is running out. { $wait ->
        [action] No answer means income or, with ten coins, a coup.
        [reaction] Silence counts as a pass.
        [proof] Without an answer I show the card if it is held, and otherwise you concede.
        [discard] Without an answer the card is drawn by lot.
        [exchange] Without an answer the hand stays as it is.
       *[lobby] Unless the game starts, the lobby will close.
    }
extended = { $name } takes their one extension: { $period } more.
away = { $name } is away until { $time }. No deadline of theirs falls before then.
back = { $name } is back.
offered = { $name }, your seat is on offer. If you are still playing, post { $words }; if nobody comes by { $time }, a bot will play it.
substituted = { $name } takes over from { $old }. The cards are on their way.
stand-in-seated = A bot now plays the seat of { $old }. A substitute can still take it.
hand-held = { $name }, your cards are not getting through. { $email ->
        [yes] Allow e-mail through the forum in your profile, and check the address
       *[no] Open your private messages, and check that they are switched on and that the box has room
    }, then post { $words }.
hand-delivered = { $name }, your cards have arrived. The clock runs again.
post-edited = { $name }: the post was edited, but it stands as first seen: “{ $words }”.
post-edit-ignored = { $name }: I do not read edits, so that move has not counted. Make it in a new post.
post-deleted = { $name }: the post was deleted, but the move stands: “{ $words }”.

## The moderator

power-pause = { $moderator } pauses the game.
power-resume = { $moderator } resumes the game.
power-extend = { $moderator } extends the deadline by { $period }.
power-replace = { $moderator } replaces { $name }.
power-remove = { $moderator } removes { $name }.
power-move-for = { $moderator } moves for { $name }.
power-cancel = { $moderator } **cancels the game**.
power-undo = { $moderator } undoes a move: { $name }, “{ $words }”.

## After the game

recap-title = **Who bluffed:**
recap-honest = Remarkably, nobody bluffed all game.
recap-bluff = Turn { $turn }: { $name } had no { $role } and { $caught ->
        [yes] was caught
       *[no] got away with it
    }.
recap-more = …and { $count } more.
recap-boldest = **The boldest bluff:** { $name } claimed the { $role } on turn { $turn }, and everyone believed it.
recap-worst = **The worst accusation:** on turn { $turn }, { $name } challenged and { $accused } showed the { $role }.
ended-seed = The deck's key, to check the deal: { $seed }
