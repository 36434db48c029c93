//! Whether a clause is said in earnest, here and now, or only looks like a move.

use super::clauses::Clause;
use super::meaning::Meaning::*;
use super::meaning::{ACTIONS, Meanings, PLAYERS, ROLES, VERBS};
use super::terms::Term;
use super::text::Gap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Plain,
    /// Said plainly, but its sentence goes on to ask something.
    BeforeQuestion,
    Hedged,
    Subordinate,
    Question,
    Conditional,
    Past,
    Future,
    Reported,
}

impl Mood {
    pub fn name(self) -> &'static str {
        match self {
            Mood::Plain => "plain",
            Mood::BeforeQuestion => "before-question",
            Mood::Hedged => "hedged",
            Mood::Subordinate => "subordinate",
            Mood::Question => "question",
            Mood::Conditional => "conditional",
            Mood::Past => "past",
            Mood::Future => "future",
            Mood::Reported => "reported",
        }
    }

    pub fn can_move(self) -> bool {
        matches!(self, Mood::Plain | Mood::BeforeQuestion)
    }
}

/// Words in quotation marks are somebody else's, unless their sentence says nothing more.
pub fn silence_quotations(terms: &mut [Term]) {
    for sentence in terms.split_inclusive_mut(|term| term.gap >= Gap::Stop && !term.quoted) {
        let outside = |is: &dyn Fn(&Term) -> bool| sentence.iter().any(|term| !term.quoted && is(term));
        let is_declared = outside(&|term| term.is(Play | Answer) && !term.is(Infinitive));
        if outside(&|term| term.is(Not | Or) || !is_declared && (term.is_stray() || term.is(Name))) {
            // The name of a card or an action may stand in quotation marks as any title does.
            let is_title = sentence.iter().filter(|term| term.quoted).all(|term| term.is(ROLES | ACTIONS));
            for term in sentence.iter_mut().filter(|term| term.quoted && !is_title && !term.is(PLAYERS)) {
                term.meanings = Meanings::new();
            }
        }
    }
}

pub fn judge(clauses: &mut [Clause]) {
    let is_polite = clauses.iter().any(|clause| clause.has(Please));
    for sentence in clauses.chunk_by_mut(|one, next| one.sentence == next.sentence) {
        // A condition, a time or a speaker governs its stretch of the sentence, up to a «но» or a «поэтому».
        let goes_on = |_: &Clause, next: &Clause| !next.terms[0].is(But | So);
        for stretch in sentence.chunk_by_mut(goes_on) {
            judge_stretch(stretch);
        }
        mark_question(sentence, is_polite);
    }
}

fn judge_stretch(stretch: &mut [Clause]) {
    // «…, и если…» does not reach back.
    let is_afterthought = |at: usize| at > 0 && stretch[at - 1].is_only(And);
    let condition = stretch.iter().position(|clause| clause.find(If).is_some_and(|word| !word.is(First)));
    let conditional_from = condition.map(|at| {
        // One that comes last reaches back over one clause that says something.
        let governed = stretch[..at].iter().rposition(|clause| !clause.is_only(PLAYERS)).unwrap_or(0);
        if is_afterthought(at) { at } else { governed }
    });
    // «Кто заблокирует, тот выдаст себя».
    let correlative =
        stretch.windows(2).position(|pair| pair[0].has(Aside) && pair[0].has(Link) && pair[1].terms[0].is(Then));
    // «Отдам Герцога — обеднею, отдам Капитана — ограбят».
    let weighs =
        |clause: &Clause| clause.gap() == Gap::Colon && clause.has(VERBS | Play) && clause.has(ROLES | ACTIONS);
    let is_weighing = stretch.iter().filter(|clause| weighs(clause)).count() > 1;
    let conditional_from = conditional_from.or(correlative).or(stretch.iter().position(weighs).filter(|_| is_weighing));
    // «Тронешь меня — убью», "Do that again and I coup you".
    let is_threat = |pair: &[Clause]| {
        let is_reply = pair[1].has(Block | Defend | Challenge | Check | Believe | Demand | Pass | Show | Lose | Have);
        (pair[0].gap() == Gap::Colon && !pair[0].has(Imperative) || pair[1].terms[0].is(And)) && !is_reply
    };
    let provocation =
        stretch.iter().position(|clause| clause.has(Provoke | SecondPerson | Imperative) && !clause.has(Liar));
    let threat = provocation.and_then(|from| Some(from + 1 + stretch[from..].windows(2).position(is_threat)?));
    let conditional_from = conditional_from.or(threat);
    let (mut governing, mut previous) = (None, Mood::Plain);
    for (at, clause) in stretch.iter_mut().enumerate() {
        if conditional_from.is_some_and(|from| at >= from) {
            clause.mood = Mood::Conditional;
            continue;
        }
        let own = own_mood(clause);
        if clause.terms[0].is(And) && clause.has(Me) {
            governing = None;
        }
        // «…, что это третий налог и ни одной проверки».
        let goes_on =
            previous == Mood::Subordinate && clause.terms[0].is(And) && !clause.has_own_verb() && clause.is_negated();
        let own = if goes_on && own == Mood::Plain { previous } else { own };
        previous = own;
        clause.mood = governing.filter(|_| own == Mood::Plain).unwrap_or(own);
        let sets_scene = !clause.has(VERBS | LooksPast | Past) || clause.gap() <= Gap::Colon;
        if (own == Mood::Reported
            && !clause.has(Aside | Not | Link)
            && !clause.find(Said).is_some_and(|verb| verb.is(Infinitive)))
            || (clause.has(Earlier | Later | NextTurn) && sets_scene)
            || (clause.has(Hedge) && clause.is_only(Hedge))
        {
            governing = Some(own);
        } else if !clause.is_only(PLAYERS) && governing != Some(Mood::Reported) {
            governing = None;
        }
    }
}

fn own_mood(clause: &Clause) -> Mood {
    let first = &clause.terms[0];
    // «Проверять не буду страшно» gives the fear as its reason.
    let is_refusal = clause.has(Not) && clause.has(Intend) && clause.has(Check | Challenge | Block) && !first.is(Hedge);
    // "Tom is one turn from a coup".
    let is_about_player =
        clause.terms.windows(2).any(|pair| pair[0].is(Name) && pair[1].is(Is) && pair[0].gap == Gap::Space)
            && clause.has(ACTIONS)
            && !clause.has(Me | My | Target | Suffer | Take);
    let is_confession = clause.has(Me) && clause.has(Bluff) && clause.is_only(Bluff | Past);
    let is_about_author = clause.terms.windows(2).any(|pair| pair[0].is(At) && pair[1].is(Me) && !pair[1].english);
    // "The Contessa says not today".
    let is_card_speaking = clause.has(ROLES) && clause.has(Rebuff | No) && !clause.has(Name | Others);
    if (clause.has(Said) && !is_card_speaking)
        || is_about_player
        || (is_about_author && clause.has(Name) && clause.has(ThirdPerson))
    {
        Mood::Reported
    } else if clause.has(Would) || (clause.has(Provoke) && clause.has(SecondPerson)) {
        Mood::Conditional
    } else if clause.has(Earlier)
        || (clause.has(Past) && !is_confession)
        || (clause.has(LooksPast) && !has_present_verb(clause))
    {
        Mood::Past
    } else if clause.has(Later | NextTurn) {
        Mood::Future
    } else if first.is(Aside) || (first.is(That) && !first.is(Filler)) {
        Mood::Subordinate
    } else if clause.has(Asks)
        || (clause.has(Or) && clause.has(Not) && first.is(At))
        || (clause.has(Link) && clause.has(Infinitive) && !clause.has(Intend | Me | ROLES))
    {
        Mood::Question
    } else if (clause.has(Hedge) && !is_refusal)
        || (clause.has(ACTIONS) && (first.is(Or) || clause.has(Or) && clause.has(That)))
        || (clause.has(May) && !clause.has(Me | Please | Permit | You | Not | Behold | Leaves))
    {
        Mood::Hedged
    } else {
        Mood::Plain
    }
}

/// With such a verb beside it, a word that ends like a past tense is a noun or a participle: «кинжал», "is blocked".
fn has_present_verb(clause: &Clause) -> bool {
    clause.terms.iter().any(|term| match term.english {
        true => term.is(Goes | ThirdPerson) || (term.is(VERBS | Play) && clause.has(Me) && !term.is(Lack)),
        false => {
            term.is(VERBS | Play | Goes | ThirdPerson)
                && !term.is(Noun | Infinitive | Caught | Lack | Accept | LooksPast)
        }
    })
}

fn mark_question(sentence: &mut [Clause], is_polite: bool) {
    // English asks by the order of words, with or without the mark.
    let is_inverted = sentence[0].terms[0].english && sentence[0].terms[0].is(May) && sentence[0].terms[0].words > 1;
    if !is_inverted && sentence.last().is_none_or(|clause| clause.gap() != Gap::Question) {
        return;
    }
    let has = |meanings: Meanings| sentence.iter().any(|clause| clause.has(meanings));
    let is_wish = |clause: &Clause| {
        let is_russian_wish = clause.has(Me) && !clause.terms[0].english && !clause.has(Infinitive);
        clause.has(May) && clause.is_clean() && (is_polite || is_russian_wish)
    };
    // «…, ладно?» asks for consent to a move that is made all the same.
    let is_tag = |last: &Clause| {
        let is_alone = sentence.len() > 1 && last.has(Tag) && last.terms.len() <= 2;
        is_alone
            || (last.has_own_verb() || last.has(Me))
                && last.terms.last().is_some_and(|term| term.is(Tag) && term.is(Yes))
    };
    let is_tagged = sentence.last().is_some_and(is_tag);
    if !has(Or | Asks) && (is_tagged || sentence.iter().any(is_wish)) {
        return;
    }
    // The question is the last clause that says anything; «…, да?» turns what it follows into one.
    let last = sentence.iter().rposition(|clause| !clause.is_only(PLAYERS | No | Aside)).unwrap_or(0);
    let opener = sentence.iter().position(|clause| clause.has(Asks | May));
    let from = if has(Or.into()) { 0 } else { opener.unwrap_or(last).min(last) };
    for (at, clause) in sentence.iter_mut().enumerate().filter(|(_, clause)| clause.mood == Mood::Plain) {
        clause.mood = if at >= from { Mood::Question } else { Mood::BeforeQuestion };
    }
}
