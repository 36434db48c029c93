//! Properties of the rules, over seeded random games under every mix of house rules.

use fastrand::Rng;

use super::*;

const GAMES: u64 = 400;
/// Far more than the longest random game takes.
const MOST_MOVES: usize = 3000;

struct Luck(Rng);

impl Chance for Luck {
    fn pick(&mut self, pile: &[Role]) -> usize {
        self.0.usize(..pile.len())
    }
}

fn deal(rules: Rules, players: usize, rng: &mut Rng) -> Game {
    let mut deck = Role::full_deck();
    rng.shuffle(&mut deck);
    let start = |(seat, hand): (usize, &[Role])| Start {
        hand: hand.to_vec(),
        lost: Vec::new(),
        coins: rules.starting_coins(players, seat == 0),
    };
    Game::new(rules, &deck.chunks(2).take(players).enumerate().map(start).collect::<Vec<_>>(), Seat(0)).unwrap()
}

fn random_table(rng: &mut Rng) -> Game {
    let mut rules = Rules::default();
    rules.flags().into_iter().for_each(|(_, flag)| *flag = rng.bool());
    deal(rules, rng.usize(MIN_PLAYERS..=MAX_PLAYERS), rng)
}

/// A living seat with its move, or with None for a resignation. Most answers are passes, so that games run long.
fn random_step(game: &Game, rng: &mut Rng) -> (Seat, Option<Move>) {
    if rng.usize(..60) == 0 {
        return (rng.choice(game.view().living().collect::<Vec<_>>()).unwrap(), None);
    }
    let seat = rng.choice(game.view().awaited()).expect("a game that is not over waits for somebody");
    let passes = game.check(seat, &Move::Pass).is_ok() && rng.usize(..4) > 0;
    let play =
        if passes { Move::Pass } else { rng.choice(game.legal_moves(seat)).expect("whoever is asked can answer") };
    (seat, Some(play))
}

fn take(game: &mut Game, (seat, play): &(Seat, Option<Move>), luck: &mut Luck) -> Result<Vec<Outcome>, Refusal> {
    match play {
        Some(play) => game.apply(*seat, play, luck),
        None => game.resign(*seat, luck),
    }
}

/// Calls `look` with the game before and after each step, and what the step led to.
fn in_random_games(games: u64, mut look: impl FnMut(&Game, &Game, &[Outcome])) {
    for seed in 0..games {
        let (mut rng, mut luck) = (Rng::with_seed(seed), Luck(Rng::with_seed(!seed)));
        let mut game = random_table(&mut rng);
        for _ in 0..MOST_MOVES {
            if game.view().winner().is_none() {
                let (before, step) = (game.clone(), random_step(&game, &mut rng));
                let outcomes = take(&mut game, &step, &mut luck).unwrap();
                look(&before, &game, &outcomes);
            }
        }
        assert!(game.view().winner().is_some(), "game {seed} does not end");
    }
}

#[test]
fn there_are_always_fifteen_cards() {
    in_random_games(GAMES, |_, game, _| {
        let mut cards = game.deck().to_vec();
        for seat in game.view().seats() {
            let player = game.view().player(seat);
            assert_eq!((player.cards, player.cards + player.lost.len()), (game.hand(seat).len(), 2));
            cards.extend(game.hand(seat).iter().chain(&player.lost));
        }
        cards.sort();
        assert_eq!(cards, Role::full_deck());
    });
}

#[test]
fn coins_follow_the_outcomes_and_never_go_negative() {
    in_random_games(GAMES, |before, after, outcomes| {
        let mut coins: Vec<i64> = before.view().players.iter().map(|player| player.coins.into()).collect();
        for outcome in outcomes {
            match *outcome {
                Outcome::Gained { seat, coins: count } => coins[seat.0] += i64::from(count),
                Outcome::Paid { seat, coins: count } => coins[seat.0] -= i64::from(count),
                Outcome::Stole { seat, from, coins: count } => {
                    coins[seat.0] += i64::from(count);
                    coins[from.0] -= i64::from(count);
                }
                _ => {}
            }
            assert!(coins.iter().all(|&count| count >= 0));
        }
        // A lapsed strike is refunded.
        let is_refund = outcomes.iter().any(|outcome| matches!(outcome, Outcome::Lapsed { .. }));
        for seat in after.view().living().filter(|_| !is_refund) {
            assert_eq!(i64::from(after.view().player(seat).coins), coins[seat.0]);
        }
    });
}

#[test]
fn every_game_ends_when_one_player_is_left_and_asks_only_the_living() {
    in_random_games(GAMES, |_, game, _| {
        let (view, living) = (game.view(), game.view().living().collect::<Vec<_>>());
        assert_eq!(view.winner(), Some(living[0]).filter(|_| living.len() == 1));
        assert!(view.awaited().iter().all(|seat| living.contains(seat)));
    });
}

fn every_move() -> Vec<Move> {
    let targets = || std::iter::once(None).chain((0..=MAX_PLAYERS).map(|seat| Some(Seat(seat))));
    let actions = ActionKind::ALL.into_iter().flat_map(|kind| targets().map(move |target| Action { kind, target }));
    let mut moves = vec![Move::Challenge, Move::Pass, Move::Show, Move::Concede, Move::Keep(Vec::new())];
    moves.extend(actions.map(Move::Act));
    for (index, role) in Role::ALL.into_iter().enumerate() {
        moves.extend([Move::Block(role), Move::Lose(role), Move::Keep(vec![role]), Move::Keep(vec![role; 3])]);
        moves.extend(Role::ALL[index..].iter().map(|&other| Move::Keep(vec![role, other])));
    }
    moves
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let moves = every_move();
    in_random_games(12, |_, game, _| {
        for seat in (0..=MAX_PLAYERS).map(Seat) {
            let legal = if game.view().is_alive(seat) { game.legal_moves(seat) } else { Vec::new() };
            let mut trial = game.clone();
            for play in moves.iter().filter(|play| !legal.contains(play)) {
                assert!(trial.apply(seat, play, &mut Luck(Rng::with_seed(0))).is_err(), "{play:?}");
            }
            assert!(trial == *game);
        }
    });
}

/// Two deals get the same moves, until one shows a card that the other lacks.
#[test]
fn what_is_asked_of_whom_never_depends_on_a_hidden_card() {
    let mut compared = 0;
    for seed in 0..GAMES * 5 {
        let mut rng = Rng::with_seed(seed);
        let mut game = random_table(&mut rng);
        let mut twin = deal(game.view().rules, game.view().players.len(), &mut rng);
        let mut luck = Luck(rng.fork());
        let unnamed = |game: &Game| {
            let mut view = game.view().clone();
            view.players.iter_mut().for_each(|player| player.lost.fill(Role::Duke));
            view
        };
        while game.view().winner().is_none() {
            let (seat, play) = random_step(&game, &mut rng);
            let counterpart = match &play {
                Some(Move::Lose(_) | Move::Keep(_)) => rng.choice(twin.legal_moves(seat)),
                Some(Move::Show) if twin.check(seat, &Move::Show).is_err() => break,
                play => play.clone(),
            };
            take(&mut game, &(seat, play), &mut luck).unwrap();
            take(&mut twin, &(seat, counterpart), &mut luck).unwrap();
            assert_eq!(unnamed(&game), unnamed(&twin), "game {seed}");
            compared += 1;
        }
    }
    assert!(compared > 20_000);
}

#[test]
fn a_deal_must_be_possible() {
    let start = |hand: [Role; 2]| Start { hand: hand.to_vec(), lost: Vec::new(), coins: 2 };
    let fault = |starts: &[Start]| Game::new(Rules::default(), starts, Seat(0)).err();
    let dukes = start([Role::Duke; 2]);
    assert_eq!(fault(std::slice::from_ref(&dukes)), Some(BadStart::Players(1)));
    assert_eq!(fault(&[dukes.clone(), dukes.clone()]), Some(BadStart::TooMany(Role::Duke)));
    assert_eq!(fault(&[dukes.clone(), Start { hand: vec![Role::Captain], ..dukes }]), Some(BadStart::HandSize));
}
