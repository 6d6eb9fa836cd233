//! Flags whose value is one of a few names.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use strum::{EnumMessage, VariantArray};

use crate::games::{self, Game};

/// Parses the name of a variant, or any other that it is given.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + EnumMessage + Into<&'static str> + Copy + Send + Sync,
{
    let possible = |&variant: &T| {
        let name: &'static str = variant.into();
        let aliases = variant
            .get_serializations()
            .iter()
            .filter(|&&alias| alias != name);
        let value = PossibleValue::new(name).aliases(aliases);
        match variant.get_documentation() {
            Some(help) => value.help(help),
            None => value,
        }
    };
    PossibleValuesParser::new(T::VARIANTS.iter().map(possible)).try_map(move |typed| {
        let found = T::VARIANTS
            .iter()
            .find(|variant| possible(variant).matches(&typed, true));
        found.copied().ok_or("not a possible value")
    })
}

pub fn game_name() -> impl TypedValueParser<Value = &'static dyn Game> {
    Offering {
        parser: games::find,
        names: games::ALL.iter().map(|game| game.about().name).collect(),
    }
}

/// Which game has it is checked later.
pub fn mode_name() -> impl TypedValueParser<Value = String> {
    let mut names = Vec::new();
    for mode in games::ALL.iter().flat_map(|game| game.modes()) {
        if !names.contains(&mode.name) {
            names.push(mode.name);
        }
    }
    let parser = StringValueParser::new();
    Offering { parser, names }
}

/// Gives the help and the shells names to offer, and leaves what is accepted to a kinder parser.
#[derive(Clone)]
struct Offering<P> {
    parser: P,
    names: Vec<&'static str>,
}

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
