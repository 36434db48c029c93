## perevorot init

init-ask-language = Язык / Language (ru, en) [ru]
init-ask-url = Address of the topic to play in, or of a whole section
init-need-url = Open the game's topic in a browser and copy its address from the address bar, as in: perevorot init 'https://forum.example.org/viewtopic.php?id=12'
init-only-a-post = This is a link to one post, and it does not show which topic it is in. Open the topic by its title and copy that address
init-ask-engine = The page does not show its engine. Which is it? ({ $engines })
init-need-engine = The engine could not be told. Its name is usually at the foot of the page; give it with --engine. Known engines: { $engines }
init-unreachable = cannot open { $url }: { $cause }. Check the address in a browser, or name the engine with --engine to write the config anyway
init-unseen = Cannot open { $url }: { $cause }. The config will go by the address alone.
init-found = Forum: { $url }, engine: { $engine }.
init-ask-http = This forum uses plain HTTP, so the password could be read on its way. Send it anyway? (yes/no) [no]
init-need-http = { $url } uses plain HTTP, so the password could be read on its way. Give an https:// address, or accept the risk with --allow-http
init-ask-username = Name of the account that will host games (register one just for this)
init-need-username = The host needs an account on the forum. Register one and give its name with --username
init-ask-moderators = Moderators' names, with commas between them (Enter for none)
init-ask-secret = { $engine ->
        [discourse] Its API key, which an admin makes under Admin → API keys
        [xenforo] Its user key, which an admin makes under Setup → API keys
       *[other] Its password
    } (not shown; Enter to keep it in an environment variable instead)
init-exists = { $file } already exists and was left as it is. Edit it, name another file with --config, or replace it with --force
init-invalid = nothing was written, since the config would not load. { $cause }
init-unwritable = cannot write { $file }: { $cause }
init-kept = The old config is kept as { $file }.
init-written = The config is in { $file }.
init-secret-saved = The password or key is in { $file }. Show that file to nobody.
init-set-variable = Put the password or API key in the environment variable { $name }.
init-next = Next, try it with `perevorot check{ $flag }`, then host games with `perevorot run{ $flag }`.

## Comments in the config that init writes

template-top =
    Settings of perevorot, the host of the card game Coup. A line that starts with # is ignored.
    After a change, try it with `perevorot check` and restart `perevorot run`.
template-database = Where games are kept. It holds everyone's cards. Paths are relative to this file.
template-language = The language of the game: "ru" or "en".
template-account =
    The host's account. Its { $engine ->
        [discourse] API key
        [xenforo] API key
       *[other] password
    } is never written here: `password_env` names an environment
    variable that holds it, or `password_file` names a file.
template-places = Where to play, by number or address. In a section, any topic can host a game.
template-moderators = Who may pause games and replace players. They are also told when something needs a person.
template-poll = How often to look for new posts.
template-timezone = The zone of deadlines and quiet hours. Without it, UTC.
template-relay = For a forum that lets no program post: a moderator pastes what `perevorot relay` prints.
template-http = The password travels unencrypted. Remove this once the forum has an https:// address.
template-rules = "forum" for the play-by-post rules, or "official" for those in the box.
template-deadline = How long a player has for each answer.
template-quiet = Hours that do not count towards deadlines.
template-listen = Serves a page for spectators.

## perevorot check

check-step-forum = Forum
check-step-login = Login
check-step-topic = Topic
check-step-section = Section
check-step-reply = Replies
check-step-edit = Edits
check-step-messages = Private messages
check-step-email = E-mail form
check-step-standing = New account's restrictions
check-step-flood = Flood interval
check-step-clock = Clock
check-step-moderators = Moderators
check-failed = { $url }: { $cause }.
check-settings = { $cause }
check-fix-unreachable = Check `url`, and that the forum opens from this machine. Behind a proxy, set HTTPS_PROXY.
check-fix-later = Try again in a few minutes. If it goes on, ask the forum's admin.
check-engine = { $url } answers, and runs { $engine }.
check-answers = { $url } answers.
check-other-engine =
    { $url } runs another engine than the config says.
    Set engine = "{ $engine }".
check-no-forum =
    there is no page at { $url }.
    Set `url` to the address of the forum's front page.
check-logged-in = the host is { $name }.
check-as-guest = there is no password, so the forum is read as a guest.
check-fix-login = { $engine ->
        [discourse] Check that `username` is { $name } exactly as on the site, and that the key in `password_env` or `password_file` was made for that user.
        [xenforo] Check the key in `password_env` or `password_file`: a user key of { $name }, with the scopes node:read, user:read, thread:read, thread:write, conversation:read and conversation:write.
       *[other] Log in as { $name } in a browser, then correct `username`, or the password in `password_env` or `password_file`. Several wrong tries can lock the account.
    }
check-topic-read = { $url } can be read; the last post is by { $name }.
check-fix-topic = Correct the number in `topics`, or let the host's group read the topic's section.
check-section-read = section { $number } can be read.
check-section-empty = section { $number } can be read, and has no topics yet.
check-fix-section = Correct the number { $number } in `sections`, or let the host's group read that section.
check-relay = relay = true, so the host writes nothing and needs no rights. `perevorot relay` prints what to paste.
check-granted = allowed at { $url }
check-untold = the forum does not say; `perevorot check --post` would try.
check-fix-reply = Open the topic if it is closed, and let the group of { $name } reply there, with links. If the forum lets no program post, set relay = true.
check-nothing-to-edit = not tried, since the host has no recent post here; `perevorot check --post` would make one.
check-no-edits =
    { $url }: { $cause }.
    Games work without edits. For a live scoreboard, let the host's group edit its own posts with no time limit.
check-fix-edit = Let the group of { $name } edit its own posts.
check-fix-messages = Cards are dealt by private message. Let the group of { $name } send and read them, and see that neither its profile nor the recipient's switches them off.
check-fix-email = Cards are dealt through the forum's e-mail form. Let the group of { $name } send e-mail, and let players' profiles accept it.
check-no-inbox = the forum has none. Cards go by its e-mail form, and an exchange is answered in the thread by number.
check-established = none apply to { $name }.
check-standing-untold = the forum shows none. If new members' posts wait for approval there or may hold no links, exempt { $name }.
check-newcomer =
    { $name } counts as a new member, whose posts may wait for approval and who may be unable to deal cards.
    { $engine ->
        [phpbb] Remove the account from the group “Newly registered users”.
        [discourse] Raise the account to trust level 2, or make it a moderator.
       *[other] Confirm or approve the account in the admin panel.
    }
check-flood-untold = { $engine ->
        [flaskbb] this engine has none.
       *[other] only posting shows it (`perevorot check --post`).
    }{ $engine ->
        [punbb] { " " }The usual one is a minute, for all tables together; an admin can set it to 0 for the host's group.
        [fluxbb] { " " }The usual one is a minute, between e-mails too; an admin can set both to 0 for the host's group.
        [phpbb] { " " }The usual one is 15 seconds; the permission “Can ignore flood limit” lifts it.
        [discourse] { " " }The usual one is 5 seconds.
       *[other] { "" }
    }
check-flood =
    about { $period } between posts, for all tables together.
    The host waits as long as it must. For faster rulings, lift the interval for its group.
check-no-flood = two posts in a row were taken.
check-clocks-agree = the forum and this machine agree that it is { $time }.
check-no-date = the forum does not tell its time, so deadlines go by this machine's clock.
check-skew =
    this machine's clock and that of { $url } differ by { $period }.
    Switch on time synchronisation (NTP) here; if this clock is right, tell the forum's admin.
check-future =
    the last post seems to be { $period } in the future.
    Set `timezone` to the zone in the host's profile on the forum.
check-no-moderators = `moderators` is empty, so nobody is told of faults or can replace a player from the thread.
check-which-topic = the config lists no topic, so name one to write in: perevorot check --post 12
check-test-post = This is a test post by the host of the game, made at { $time }. It can be deleted.
check-test-edited = This is a test post by the host of the game, edited at { $time }. It can be deleted.
check-test-second = This is a second test post, made at { $time } to find the flood interval. It can be deleted.
check-test-letter = This is a test message from the host of the game. Players will get their cards this way.
check-posted = a test post is in { $url }
check-edited = the test post was edited: { $url }
check-sent = a test message went to a moderator.
check-held =
    the test post in { $url } waits for approval, and so would every ruling.
    Let the group of { $name } post without approval.
check-no-recipient = no test message was sent, since nobody in `moderators` has lately written in the topic.
check-ready = All is ready. Host games with `perevorot run`.
check-not-ready = { $count ->
        [one] one step
       *[other] { $count } steps
    } failed. Mend what is marked ✗, in { $file } or on the forum, and check again
