## perevorot explain. Square brackets hold sections of the vocabulary.

explain-text = Text: { $text }
explain-bold = The bold words alone, which outrank the rest:
explain-mood = { $mood ->
        [before-question] said in earnest, but a question follows
        [hedged] a musing or an opinion, not a move
        [subordinate] an aside, not a move
        [question] a question, not a move
        [conditional] a condition or a threat, not a move
        [past] about the past
        [future] about the future
       *[reported] somebody else's words
    }
explain-negated = negated
explain-misspelt = misspelt
explain-cue = looks like { $cue }: { $points } where { $needed } is needed, by the frame "{ $frame }"
explain-unknown = Unknown words: { $words }. If they are local slang or nicknames, add them to the config, under [reading.slang] or [reading.nicknames].
explain-opinion = By the frames: { $framed }. Second opinion, from similar posts: { $verdict }, { $percent }% sure.
explain-reading = Read as: { $reading }
explain-silence = The host stays silent.
explain-answer = The host answers:
unread-hint = perevorot explain "TEXT" shows why a post was not understood.
