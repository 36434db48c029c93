## The practice game: `perevorot demo`

demo-title = Coup: a practice game
demo-welcome =
    We are playing Coup. Everyone has two hidden cards, and whoever loses both is out. You may claim any card, held or not, so long as nobody catches you.
    Write your moves in plain words, and the Host keeps the rules. Ask it at any time: “rules”, “what can I do”, “status”.
demo-watching = The practice forum at { $url }. The host is real; the computer writes for the players.
demo-again =
    The same game again: perevorot demo --language en --seed { $seed }
    Take a seat in your browser: perevorot demo --language en --play
demo-guest = Newcomer
demo-invitation =
    The practice forum is open, with a seat for you. Open this in a browser:
    { $entry }
    {""}
    To log in from another browser: name { $name }, password { $password }
    The spectators' page: { $page }
    Press Ctrl-C to stop. Nothing is saved.
demo-port = cannot open port { $port }: { $cause }. Choose another with --port
demo-stuck = the game did not end. Please report this fault, and mention --seed { $seed }

demo-player-1 = Alice
demo-player-2 = Boris
demo-player-3 = Clara

## What the computer players write. Each line is one way to say it.

demo-new-game =
    New game! Who is with me?
    New game, gather round.
demo-join =
    I'm in!
    Count me in.
    Sign me up.
    Deal me in.
demo-invite = { $name }, there is a chair for you! Answer the Host with the buttons below, or in your own words.
demo-start =
    Everyone is here, let's start!
    Start. Good luck, all!
demo-income =
    I take income.
    Just income for me.
    Income. Slow and steady.
    I'll take one coin.
demo-aid =
    I take foreign aid.
    Foreign aid, please.
    Times are hard. Foreign aid!
demo-tax =
    I have the Duke, so I collect tax.
    Tax. The treasury thanks you.
    As an honest Duke, I take three coins.
    Collecting taxes, folks.
    I'll take tax :)
demo-exchange =
    I have the Ambassador and I exchange.
    Exchange. Time for something new.
    I claim Ambassador and swap my cards.
demo-steal =
    I steal two coins from { $target-gen }.
    I have the Captain, stealing from { $target-gen }.
    I rob { $target-acc }. Nothing personal!
demo-assassinate =
    I assassinate { $target-acc }. Sorry!
    I pay three coins and assassinate { $target-acc }.
    I have the Assassin and I kill { $target-acc }.
demo-coup =
    Coup against { $target-gen }!
    I pay seven coins and coup { $target-acc }.
    The hour has come. I launch a coup against { $target-gen }.
demo-challenge =
    Challenge!
    I don't believe you, show me the { $role }.
    I call your bluff.
    Here goes. I challenge that.
demo-pass =
    Pass.
    I believe you.
    No challenge.
    No objection.
    Fine, I pass.
    pass
demo-allow =
    Pass.
    No block from me.
    No objection.
    Go ahead.
demo-block =
    I block with the { $role }.
    I have the { $role }, blocked!
    Nice try. Blocking with my { $role }.
demo-show =
    I show the { $role }.
    I reveal my { $role }!
    Bad luck. Showing the { $role }.
demo-concede =
    I concede.
    You got me. I concede.
    All right, I was bluffing.
demo-lose =
    I discard the { $role }.
    I give up my { $role }.
    Discarding my { $role }. Ouch!
demo-talk-idle =
    Putting the kettle on.
    Everyone is suspiciously honest today.
    The cat walked over my keyboard, but no harm done.
    The plot thickens…
    There seem to be a lot of Dukes around here.
    I love this game :)
demo-talk-hurt =
    I will remember this!
    And it was all going so well.
    Still standing, just about.
demo-talk-caught =
    Ha! I had a feeling.
    It was written all over your face :)
demo-talk-out =
    Well played. Good luck, all!
    That's me done. Fetching the popcorn.
    Avenge me!
demo-talk-won =
    Thanks for the game! That was tense.
    Hooray! Thanks, everyone.
