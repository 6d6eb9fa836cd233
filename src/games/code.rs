//! Game codes: a few characters that give anyone the same game. `docs/formats.md` has the layouts.

use super::{ALL, Origin, Rival, Setup, importer_of};
use crate::engine::level::{LevelError, plain_spaces};
use crate::engine::{Day, Difficulty, Size, checksum};

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CHECK_CHARACTERS: usize = 2;
const SHORTEST: usize = 8;
/// Longer than any code of today, so that a later layout is known for what it is.
const LONGEST: usize = 24;

const VERSION_BITS: u32 = 2;
const BOARD_BITS: u32 = 12;
/// For versions 1 and 2, the widths in bits of game, mode, options, board and seed, from the lowest
/// bit up. A game takes the first layout that it fits, so its code never changes.
const LAYOUTS: [[u32; 5]; 2] = [[3, 3, 0, BOARD_BITS, 32], [5, 5, 8, BOARD_BITS, 32]];

/// Stands for a duel in the place of a mode.
const DUEL: u32 = 30;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("that code is mistyped: no code has a `{}`", .0.escape_debug())]
    Character(char),
    #[error("that code is mistyped: a code has 8 to 15 letters and digits")]
    Length,
    #[error("that code is mistyped: its check characters do not match")]
    Check,
    #[error("that code is from a newer version of puzzle-arcade, or mistyped")]
    Newer,
    /// In the code of another program.
    #[error(transparent)]
    Foreign(#[from] LevelError),
}

/// What a code says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Contents {
    game: u32,
    /// `None` for a daily puzzle, which is written as the highest mode.
    mode: Option<u32>,
    /// A bit for each option of the mode that is switched on.
    options: u32,
    board: u32,
    seed: u32,
}

impl Setup {
    /// `None` for a level from a file. That of any duel gives its start, against the computer.
    pub fn code(&self) -> Option<String> {
        let game = ALL.iter().position(|&game| game == self.game)?;
        let mode = self
            .game
            .modes()
            .iter()
            .position(|mode| mode.name == self.mode());
        let (mode, board, seed) = match &self.origin {
            Origin::Free {
                size, difficulty, ..
            } => {
                let sides = u32::from(size.width) | u32::from(size.height) << 5;
                (
                    Some(mode? as u32),
                    sides | (*difficulty as u32) << 10,
                    self.seed,
                )
            }
            Origin::BuiltIn { id } => (Some(mode? as u32), level_hash(id), self.seed),
            Origin::Daily { date } => (None, 0, date.number()),
            Origin::File { .. } => return None,
            Origin::Duel { rival } => {
                let strength = match rival {
                    Rival::Computer(strength) => *strength,
                    Rival::Player(_) => Difficulty::Normal,
                };
                (Some(DUEL), (strength as u32) << 10, self.seed)
            }
        };
        let contents = Contents {
            game: game as u32,
            mode,
            options: 0,
            board,
            seed,
        };
        Some(write_number(contents.pack()?))
    }

    /// Takes the codes of other programs too.
    pub fn from_code(code: &str) -> Result<Self, CodeError> {
        let code = &plain_spaces(code);
        if let Some(importer) = importer_of(code)
            && importer.is_code
        {
            let draft = (importer.read)(code)?.swap_remove(0).draft;
            let origin = Origin::File { id: draft.slug() };
            return Ok(Self::new(origin, draft.to_string(), None)?);
        }
        let contents = Contents::unpack(read_number(code)?);
        let setup = contents.and_then(Contents::setup).ok_or(CodeError::Newer)?;
        Ok(setup.chosen(true))
    }
}

impl Contents {
    fn pack(self) -> Option<u128> {
        (1..).zip(LAYOUTS).find_map(|(version, widths)| {
            let daily = highest(widths[1]);
            if self.mode.is_some_and(|mode| mode >= daily) {
                return None;
            }
            let fields = [
                self.game,
                self.mode.unwrap_or(daily),
                self.options,
                self.board,
                self.seed,
            ];
            let mut number = 0;
            for (field, width) in fields.into_iter().zip(widths).rev() {
                if field > highest(width) {
                    return None;
                }
                number = number << width | u128::from(field);
            }
            Some(number << VERSION_BITS | version)
        })
    }

    fn unpack(mut number: u128) -> Option<Self> {
        let mut take = |width| {
            let field = number as u32 & highest(width);
            number >>= width;
            field
        };
        let version = take(VERSION_BITS) as usize;
        let widths = LAYOUTS.get(version.checked_sub(1)?)?;
        let [game, mode, options, board, seed] = widths.map(take);
        if number != 0 {
            return None;
        }
        let mode = if mode == highest(widths[1]) {
            None
        } else {
            Some(mode)
        };
        Some(Self {
            game,
            mode,
            options,
            board,
            seed,
        })
    }

    /// `None` if it names a game, mode, option or level that this version lacks.
    fn setup(self) -> Option<Setup> {
        let game = *ALL.get(self.game as usize)?;
        if self.options != 0 {
            return None;
        }
        let Some(mode) = self.mode else {
            return Setup::daily(game, Day::from_number(self.seed)?).ok();
        };
        let difficulty = Difficulty::ALL.get(self.board as usize >> 10).copied();
        if mode == DUEL {
            return Setup::duel(game, Rival::Computer(difficulty?), self.seed).ok();
        }
        let mode = game.modes().get(mode as usize)?;
        if mode.deal.is_none() {
            let index = game
                .levels()
                .iter()
                .position(|level| level_hash(level.id) == self.board)?;
            return Setup::built_in(game, index + 1, Some(self.seed)).ok();
        }
        let size = Size::new((self.board % 32) as u8, ((self.board >> 5) % 32) as u8);
        Setup::deal(game, mode, size, difficulty?, self.seed).ok()
    }
}

/// The highest number of this many bits.
fn highest(width: u32) -> u32 {
    ((1_u64 << width) - 1) as u32
}

fn level_hash(id: &str) -> u32 {
    checksum(id) & highest(BOARD_BITS)
}

/// The digits as a base-32 number, modulo a prime: any one wrong digit, and any two swapped,
/// change it.
fn check(digits: &[u8]) -> [u8; CHECK_CHARACTERS] {
    let number = digits
        .iter()
        .fold(1, |sum, &digit| (sum * 32 + u32::from(digit)) % 1021);
    let rest = (1021 - number * 1024 % 1021) % 1021;
    [(rest / 32) as u8, (rest % 32) as u8]
}

fn write_number(mut number: u128) -> String {
    let mut digits = Vec::new();
    while number > 0 || digits.len() < SHORTEST - CHECK_CHARACTERS {
        digits.push((number % 32) as u8);
        number /= 32;
    }
    digits.extend(check(&digits));
    let letter = |&digit: &u8| char::from(ALPHABET[usize::from(digit)]);
    let mut code: String = digits.iter().map(letter).collect();
    code.insert(code.len().div_ceil(2), '-');
    code
}

fn read_number(code: &str) -> Result<u128, CodeError> {
    let typed = code
        .chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '–' | '—'));
    let digits: Vec<u8> = typed
        .take(LONGEST + 1)
        .map(read_digit)
        .collect::<Result<_, _>>()?;
    if !(SHORTEST..=LONGEST).contains(&digits.len()) {
        return Err(CodeError::Length);
    }
    let (body, given) = digits.split_at(digits.len() - CHECK_CHARACTERS);
    if check(body) != given {
        return Err(CodeError::Check);
    }
    Ok(body
        .iter()
        .rev()
        .fold(0, |number, &digit| number * 32 + u128::from(digit)))
}

fn read_digit(typed: char) -> Result<u8, CodeError> {
    let meant = match typed.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    match ALPHABET
        .iter()
        .position(|&known| char::from(known) == meant)
    {
        Some(digit) => Ok(digit as u8),
        None => Err(CodeError::Character(typed)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::testing::{damaged, damages, seeded};

    fn samples() -> Vec<Setup> {
        let mut setups = Vec::new();
        for &game in ALL {
            for number in 1..=game.levels().len() {
                setups.push(Setup::built_in(game, number, None).unwrap());
            }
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

    #[test]
    fn a_later_mode_option_or_layout_is_said_to_be_newer() {
        let classic = Contents {
            game: 0,
            mode: Some(0),
            options: 0,
            board: 4 | 4 << 5,
            seed: 1,
        };
        assert!(classic.setup().is_some());
        let later_mode = Contents {
            mode: Some(7),
            ..classic
        };
        let later_option = Contents {
            options: 1,
            ..classic
        };
        for number in [
            later_mode.pack().unwrap(),
            later_option.pack().unwrap(),
            1 << 100 | 3,
        ] {
            assert_eq!(
                Setup::from_code(&write_number(number)).err(),
                Some(CodeError::Newer)
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn there_is_room_for_32_games_of_30_modes_with_8_options(
            game in 0..32_u32,
            mode in prop::option::of(0..31_u32),
            options in prop_oneof![Just(0), 0..256_u32],
            board in 0..4096_u32,
            seed: u32,
        ) {
            let contents = Contents { game, mode, options, board, seed };
            let code = write_number(contents.pack().unwrap());
            prop_assert!(code.replace('-', "").len() <= 15);
            prop_assert_eq!(Contents::unpack(read_number(&code).unwrap()), Some(contents));
        }

        #[test]
        fn any_code_is_a_game_or_an_error(number in 0..1_u128 << 52, damages in damages()) {
            let code = write_number(number);
            match Setup::from_code(&code) {
                Ok(setup) => prop_assert!(setup.code().is_some()),
                Err(error) => prop_assert_eq!(error, CodeError::Newer),
            }
            if let Err(error) = Setup::from_code(&String::from_utf8_lossy(&damaged(&code, &damages))) {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}
