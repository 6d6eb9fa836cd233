use super::*;
use crate::engine::level::Level;
use crate::engine::{Difficulty, Hue, Random, Rules, Size, Status};
use crate::games::bubbles::rules::Special;
use crate::games::bubbles::rules::properties::random_game;
use crate::games::bubbles::rules::tests::game;
use crate::play::Fields;

fn hint(state: &Bubbles) -> Move {
    state.hint(Effort::Normal, &Cancel::default()).unwrap()
}

fn wins(mut state: Bubbles, line: &[Move]) -> bool {
    line.iter().all(|step| state.apply(step).is_ok()) && state.tally.status == Status::Won
}

#[test]
fn the_hint_is_legal_sees_no_secrets_and_never_switches_back() {
    for seed in 0..16 {
        let mut state = random_game(seed);
        let mut other = Bubbles {
            random: Random::new(seed + 99),
            ..state.clone()
        };
        (other.shooter.queue, other.shooter.next.named) = (vec![Hue::White; 5], true);
        let quick_hint = |state: &Bubbles| state.hint(Effort::Fast, &Cancel::default()).unwrap();
        let step = quick_hint(&state);
        assert_eq!(step, quick_hint(&other), "{seed}");
        state.apply(&step).unwrap();
        assert!(
            step != Move::Switch || quick_hint(&state) != Move::Switch,
            "{seed}"
        );
    }
}

#[test]
fn the_hint_prefers_the_goal_to_points() {
    let mut state = game(
        "boss = 3\nqueue = 'r r'",
        "r r r r . r^ r^ . g^\nr r r . . . . .\nb b b . . . . . .",
    );
    state.apply(&hint(&state)).unwrap();
    assert_eq!(state.details()["boss"], 1);
}

#[test]
fn the_hint_switches_and_uses_a_special_shot_to_win() {
    assert_eq!(
        hint(&game("queue = 'b r'\nmove_limit = 1", "r r . . .")),
        Move::Switch
    );
    let charged = Bubbles {
        power: 20,
        ..game("queue = 'w w'\nmove_limit = 1", ". r g b .")
    };
    assert!(matches!(hint(&charged), Move::Fire(shot) if shot.special == Some(Special::Blast)));
}

#[test]
fn the_solver_tells_winnable_impossible_and_unknown_apart() {
    let verdict = |keys: &str, board, nodes| game(keys, board).solve(&mut Budget::new(nodes));
    let (keys, board) = ("move_limit = 4", "r . . . g");
    let keys = &format!("{keys}\nqueue = 'r g r g'");
    assert!(
        matches!(verdict(keys, board, 100_000), Verdict::Winnable(line) if wins(game(keys, board), &line))
    );
    assert_eq!(verdict(keys, board, 5), Verdict::Unknown);
    assert_eq!(
        verdict("move_limit = 3", board, 100_000),
        Verdict::Impossible
    );
    assert_eq!(
        verdict("boss = 3", "r^ r^ . . g", 100_000),
        Verdict::Impossible
    );
}

#[test]
fn the_solver_agrees_with_trying_every_move() {
    fn can_win(state: &Bubbles, has_switched: bool) -> bool {
        let mut tried: Vec<Bubbles> = Vec::new();
        state
            .legal_moves()
            .into_iter()
            .filter(|&step| step != Move::Switch || !has_switched)
            .any(|step| {
                let mut next = state.clone();
                next.apply(&step).unwrap();
                let is_new = !tried.contains(&next);
                tried.extend(is_new.then(|| next.clone()));
                is_new && (next.tally.status == Status::Won || can_win(&next, step == Move::Switch))
            })
    }
    let mut winnable = 0;
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let row: Vec<&str> = (0..4)
            .filter_map(|_| random.pick(&["r", "r", "g", "g", "+", "."]))
            .collect();
        let state = game("rows = 4\nmove_limit = 2", &format!("r {}", row.join(" ")));
        match state.solve(&mut Budget::new(100_000)) {
            Verdict::Winnable(line) => winnable += usize::from(wins(state, &line)),
            verdict => assert!(
                verdict == Verdict::Impossible && !can_win(&state, false),
                "{row:?}"
            ),
        }
    }
    assert!(
        (4..20).contains(&winnable),
        "{winnable} of 24 were winnable"
    );
}

#[test]
fn generated_levels_are_won_by_their_solutions_with_three_stars() {
    let sizes = [(5, 4), (20, 4), (5, 24), (6, 5), (11, 10), (14, 12)];
    for (seed, (width, height)) in (0..).zip(sizes) {
        for difficulty in Difficulty::ALL {
            let request = Request {
                mode: "levels",
                size: Size::new(width, height),
                difficulty,
                seed,
            };
            let level = Level::parse(&Bubbles::generate(&request).to_string()).unwrap();
            let mut state: Bubbles = level.start(level.seed).unwrap();
            for word in &level.solution {
                state.apply(&word.text.parse().unwrap()).unwrap();
            }
            assert_eq!(state.tally.status, Status::Won, "{request:?}");
            assert!(state.tally.score >= level.stars.unwrap()[1], "{request:?}");
        }
    }
}
