## perevorot explain. В квадратных скобках — разделы словаря.

explain-text = Текст: { $text }
explain-bold = Жирные слова отдельно (они важнее остальных):
explain-mood = { $mood ->
        [before-question] сказано всерьёз, но дальше вопрос
        [hedged] это раздумье или оценка, а не ход
        [subordinate] это пояснение, а не ход
        [question] это вопрос, а не ход
        [conditional] это условие или угроза, а не ход
        [past] это о прошлом
        [future] это о будущем
       *[reported] это чужие слова
    }
explain-negated = с отрицанием
explain-misspelt = опечатка
explain-cue = похоже на { $cue }: { $points } при нужных { $needed }, по образцу «{ $frame }»
explain-unknown = Незнакомые слова: { $words }. Если это местный жаргон или прозвища, добавьте их в настройки: [reading.slang] или [reading.nicknames].
explain-opinion = По образцам: { $framed }. Второе мнение, по похожим постам: { $verdict }, уверенность { $percent }%.
explain-reading = Прочитано: { $reading }
explain-silence = Ведущий промолчит.
explain-answer = Ведущий ответит:
unread-hint = Почему пост не понят, покажет perevorot explain "ТЕКСТ".
