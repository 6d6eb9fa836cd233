//! Tests that hold for the duels of every game.

use super::{Game, Rival, Setup, with_duels};
use crate::engine::Difficulty::{self, Easy, Hard, Normal};
use crate::engine::clock_time;
use crate::play::{Computer, Duel, Entry, Outcome, Who};

fn setup(game: &dyn Game, seed: u32) -> Setup {
    Setup::duel(game, Rival::Computer(Normal), seed).unwrap()
}

fn between_computers(game: &dyn Game, strengths: [Difficulty; 2], seed: u32) -> Duel {
    let mut duel = setup(game, seed).start_duel().unwrap();
    let mut computers =
        Who::BOTH.map(|who| Computer::new(who, strengths[who as usize], seed, &duel));
    while duel.ending().is_none() {
        let next = computers.iter().filter_map(Computer::due).min().unwrap();
        duel.run_clock(next);
        for computer in &mut computers {
            computer.act(&mut duel);
        }
    }
    duel
}

/// `cargo test each_strength -- --nocapture` prints the figures of docs/duels.md.
#[test]
fn each_strength_beats_the_one_below_in_a_duel_of_two_to_four_minutes() {
    const DUELS: usize = 200;
    for game in with_duels() {
        for strengths in [[Normal, Easy], [Hard, Normal]] {
            let mut won = 0;
            let mut lengths = Vec::new();
            for seed in 0..DUELS as u32 {
                let duel = between_computers(game, strengths, seed);
                won += usize::from(duel.outcome() == Some(Outcome::Won));
                lengths.push(duel.time());
            }
            lengths.sort();
            let tenths = [1, 5, 9].map(|tenth| lengths[DUELS * tenth / 10]);
            let row = format!(
                "{} {strengths:?}: won {won}, {:?}",
                game.about().name,
                tenths.map(clock_time)
            );
            println!("{row}");
            assert!(won * 100 >= DUELS * 70, "{row}");
            assert!((120..=240).contains(&tenths[1].as_secs()), "{row}");
        }
    }
}

#[test]
fn both_sides_get_the_same_pieces() {
    for game in with_duels() {
        let mut duel = setup(game, 5).start_duel().unwrap();
        for _ in 0..8 {
            let step = duel.side(Who::Own).play.legal_moves().remove(0);
            for who in Who::BOTH {
                duel.side_mut(who).play.make(&step).unwrap();
                duel.settle(who);
            }
            let [own, rival] = Who::BOTH.map(|who| duel.side(who).play.state());
            assert_eq!(own, rival, "{}", game.about().name);
        }
    }
}

#[test]
fn an_attack_is_announced_cancelled_or_landed_and_never_lost() {
    for game in with_duels().filter(|game| !game.duel().unwrap().attack.is_empty()) {
        let mut landed = 0;
        let mut cancelled = 0;
        for seed in 0..10 {
            let entries = between_computers(game, [Hard, Hard], seed).take_entries();
            let mut duel = setup(game, seed).start_duel().unwrap();
            for entry in entries {
                let before = duel.side(Who::Own).incoming();
                duel.follow(&entry).unwrap();
                let side = duel.side(Who::Own);
                match entry {
                    Entry::Incoming(count) => {
                        let most = game.duel().unwrap().most_waiting;
                        assert_eq!(side.incoming(), most.min(before + count));
                    }
                    Entry::Move(text) if side.play.is_landing(&text) => {
                        let count = before - side.incoming();
                        assert!(text.ends_with(&format!(" {count}")), "{text}");
                        landed += count;
                    }
                    Entry::Move(_) => cancelled += before - side.incoming(),
                    _ => assert_eq!(side.incoming(), before),
                }
            }
        }
        assert!(landed > 0 && cancelled > 0, "{}", game.about().name);
    }
}

#[test]
fn a_record_that_drops_or_invents_an_attack_does_not_follow() {
    for game in with_duels().filter(|game| !game.duel().unwrap().attack.is_empty()) {
        let mut played = between_computers(game, [Hard, Hard], 2);
        let entries = played.take_entries();
        let lands = |entry: &Entry| matches!(entry, Entry::Move(text) if played.side(Who::Own).play.is_landing(text));
        let landing = entries.iter().position(lands).unwrap();
        let mut dropped = entries.clone();
        let attack = dropped.remove(landing);
        let invented = |entry| [vec![entry], entries.clone()].concat();
        for forged in [dropped, invented(attack), invented(Entry::Incoming(1))] {
            let mut duel = setup(game, 2).start_duel().unwrap();
            assert!(forged.iter().any(|entry| duel.follow(entry).is_err()));
        }
    }
}
