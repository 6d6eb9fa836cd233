//! Game codes: a few characters that give anyone the same game. `docs/formats.md` has the layout.

use super::{ALL, Origin, Setup};
use crate::engine::{Day, Difficulty, Size, checksum};

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const VERSION: u64 = 1;
const DAILY: u64 = 7;
const CHECK_CHARACTERS: usize = 2;
const SHORTEST: usize = 8;
const LONGEST: usize = 13;

/// The widths in bits of version, game, mode, board and seed, from the lowest bit up.
const WIDTHS: [u32; 5] = [2, 3, 3, 12, 35];

impl Setup {
    /// `None` for a level from a file.
    pub fn code(&self) -> Option<String> {
        let game = ALL.iter().position(|&game| game == self.game)?;
        let mode = || {
            self.game
                .modes()
                .iter()
                .position(|mode| mode.name == self.mode())
                .map(|index| index as u64)
        };
        let (mode, board, seed) = match &self.origin {
            Origin::Free {
                size, difficulty, ..
            } => (
                mode()?,
                u64::from(size.width) | u64::from(size.height) << 5 | (*difficulty as u64) << 10,
                self.seed,
            ),
            Origin::BuiltIn { id } => (mode()?, level_hash(id), self.seed),
            Origin::Daily { date } => (DAILY, 0, date.number()),
            Origin::File { .. } => return None,
        };
        let fields = [VERSION, game as u64, mode, board, seed.into()];
        let mut number = fields
            .into_iter()
            .zip(WIDTHS)
            .rev()
            .fold(0, |number, (field, width)| number << width | field);
        let mut digits = Vec::new();
        while number > 0 || digits.len() < SHORTEST - CHECK_CHARACTERS {
            digits.push((number % 32) as u8);
            number /= 32;
        }
        digits.extend(check(&digits));
        let mut code: String = digits
            .iter()
            .map(|&digit| char::from(ALPHABET[usize::from(digit)]))
            .collect();
        code.insert(code.len().div_ceil(2), '-');
        Some(code)
    }

    pub fn from_code(code: &str) -> Result<Self, String> {
        let mut number = read_number(code)?;
        let [version, game, mode, board, seed] = WIDTHS.map(|width| {
            let field = number % (1 << width);
            number >>= width;
            field
        });
        let newer = || "that code is from a newer version of puzzle-arcade, or mistyped".to_owned();
        let game = *ALL
            .get(game as usize)
            .filter(|_| version == VERSION)
            .ok_or_else(newer)?;
        let seed = u32::try_from(seed).map_err(|_| newer())?;
        let setup = match game.modes().get(mode as usize) {
            _ if mode == DAILY => Self::daily(game, Day::from_number(seed).ok_or_else(newer)?),
            Some(mode) if mode.deal.is_some() => {
                let size = Size::new((board % 32) as u8, ((board >> 5) % 32) as u8);
                Self::deal(
                    game,
                    mode,
                    size,
                    *Difficulty::ALL
                        .get(board as usize >> 10)
                        .ok_or_else(newer)?,
                    seed,
                )
            }
            Some(_) => {
                let index = game
                    .levels()
                    .iter()
                    .position(|level| level_hash(level.id) == board)
                    .ok_or_else(newer)?;
                Self::built_in(game, index + 1, Some(seed))
            }
            None => return Err(newer()),
        };
        setup.map_err(|_| newer())
    }
}

fn level_hash(id: &str) -> u64 {
    u64::from(checksum(id)) % (1 << WIDTHS[3])
}

/// The digits as a base-32 number, modulo a prime: any one wrong digit, and any two swapped,
/// change it.
fn check(digits: &[u8]) -> [u8; CHECK_CHARACTERS] {
    let sum = digits
        .iter()
        .fold(1, |sum, &digit| (sum * 32 + u32::from(digit)) % 1021)
        * 1024
        % 1021;
    let rest = (1021 - sum) % 1021;
    [(rest / 32) as u8, (rest % 32) as u8]
}

fn read_number(code: &str) -> Result<u64, String> {
    let digit = |typed: char| {
        let meant = match typed.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        let found = ALPHABET
            .iter()
            .position(|&known| char::from(known) == meant);
        found.map(|digit| digit as u8).ok_or_else(|| {
            format!(
                "that code is mistyped: no code has a `{}`",
                typed.escape_debug()
            )
        })
    };
    let typed = code
        .chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '–' | '—'));
    let digits = typed
        .take(LONGEST + 1)
        .map(digit)
        .collect::<Result<Vec<u8>, _>>()?;
    if !(SHORTEST..=LONGEST).contains(&digits.len()) {
        return Err(format!(
            "that code is mistyped: a code has {SHORTEST} to {LONGEST} letters and digits"
        ));
    }
    let (body, given) = digits.split_at(digits.len() - CHECK_CHARACTERS);
    if check(body) != given {
        return Err("that code is mistyped: its check characters do not match".into());
    }
    Ok(body
        .iter()
        .rev()
        .fold(0, |number, &digit| number * 32 + u64::from(digit)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples() -> Vec<Setup> {
        let mut setups = Vec::new();
        for &game in ALL {
            setups.extend(
                (1..=game.levels().len())
                    .map(|number| Setup::built_in(game, number, None).unwrap()),
            );
            setups.push(Setup::daily(game, "2026-12-25".parse().unwrap()).unwrap());
            for mode in game.modes().iter().filter(|mode| mode.deal.is_some()) {
                for (size, seed) in [(mode.size, 0), (game.format().largest, u32::MAX)] {
                    setups.push(Setup::deal(game, mode, size, Difficulty::Hard, seed).unwrap());
                }
            }
        }
        setups
    }

    #[test]
    fn a_code_gives_the_same_game_however_it_is_typed() {
        for setup in samples() {
            let typed = setup
                .code()
                .unwrap()
                .to_lowercase()
                .replace('-', " ")
                .replace('0', "o")
                .replace('1', "l");
            let read = Setup::from_code(&typed).unwrap();
            assert_eq!(
                (read.origin, read.seed, read.text),
                (setup.origin, setup.seed, setup.text)
            );
        }
    }

    #[test]
    fn any_well_formed_code_is_a_game_or_an_error() {
        let mut random = crate::engine::Random::new(1);
        let mut games = 0;
        for _ in 0..1500 {
            let mut digits: Vec<u8> = (0..6 + random.below(6))
                .map(|_| random.below(32) as u8)
                .collect();
            digits.extend(check(&digits));
            let code: String = digits
                .iter()
                .map(|&digit| char::from(ALPHABET[usize::from(digit)]))
                .collect();
            games += usize::from(Setup::from_code(&code).is_ok());
            let _ = Setup::from_code(&String::from_utf8_lossy(&crate::engine::mangle::mangled(
                code.as_bytes(),
                &mut random,
            )));
        }
        assert!((1..500).contains(&games), "{games}");
    }

    #[test]
    fn any_wrong_character_or_swapped_pair_is_caught() {
        for setup in samples() {
            let code = setup.code().unwrap().replace('-', "").into_bytes();
            let caught = |typo: Vec<u8>| {
                typo == code || read_number(str::from_utf8(&typo).unwrap()).is_err()
            };
            for index in 0..code.len() {
                for &wrong in ALPHABET {
                    let mut typo = code.clone();
                    typo[index] = wrong;
                    assert!(caught(typo));
                }
                let mut typo = code.clone();
                typo.swap(index, index.saturating_sub(1));
                assert!(caught(typo));
            }
        }
    }
}
