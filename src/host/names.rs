//! Flags whose value is one of a few names.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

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
