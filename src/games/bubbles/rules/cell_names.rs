//! Stores a list of cells as their names: `"b3 c3 d3"`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::engine::{Pos, spaced};

pub fn serialize<S: Serializer>(cells: &[Pos], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&spaced(cells))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Pos>, D::Error> {
    let names = String::deserialize(deserializer)?;
    names
        .split_whitespace()
        .map(|name| name.parse().map_err(D::Error::custom))
        .collect()
}
