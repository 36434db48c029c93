## The spectators' page

web-language = en
web-name = Coup
web-skip = Skip to content
web-footer = Hosted by perevorot. Coup is Rikki Tahta's game; this project is unofficial.
web-home = To the list of games
web-missing = There is no such page
web-failed = The page cannot be shown just now
web-date = { $year }-{ $month }-{ $day }
web-games = Games
web-no-games = No game has been played yet. To open one, write { $words } in a game topic.
web-live = In play
web-lobbies = Taking players
web-finished = Finished
web-archive = All games
web-archive-page = Games { $first }–{ $last }
web-game = Game { $number }
web-cancelled = cancelled
web-paused = paused
web-stand-ins = with bots
web-topic = Topic { $number }
web-lobby = Gathering players
web-won = { $name } wins
web-no-winner = The game was not finished
web-waiting = { $wait ->
        [action] { $names } to move
        [reaction] Waiting for { $names }
        [proof] { $names } must answer a challenge
        [discard] { $names } is choosing a card to lose
       *[exchange] { $names } is exchanging cards
    }
web-due = Due { $time }
web-table = The table
web-seat-winner = winner
web-seat-out = out
web-seat-vacant = substitute wanted
web-seat-awaited = awaited
web-card-hidden = a hidden card
web-card-lost = lost
web-recap = After the game
web-chart = Coins and cards
web-chart-legend = Bars are coins after each turn, and the stripes under them are the cards left. Turns are numbered below.
web-chart-table = The same in numbers: coins / cards
web-chart-turn = Turn
web-history = Turn by turn
web-history-hands = The game is over, so each turn shows the cards that everyone held as it began.
web-turn = Turn { $number }
web-bluff = bluff
web-standings = Standings
web-no-standings = Standings appear once a game has been won.
web-rating-note = A newcomer starts at 1000. Games with bots count as games and wins, but change no rating. Cancelled games do not count.
web-unrated = Latest unrated games

## For the moderator

web-listening = The spectators' page is at { $url }
web-listen-failed = cannot serve the spectators' page on { $address }: { $cause }. Give `listen` under [web] another port
web-folder-failed = cannot write the spectators' page to { $folder }: { $cause }. Check `folder` under [web]
web-folder-taken = { $folder } holds somebody else's index.html, which is left alone. Give `folder` under [web] a folder of its own
