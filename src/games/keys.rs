//! A level's keys as JSON, for bots: every key that its game knows, set or not.

use serde_json::{Value, json};
use toml_edit::Item;

use super::Setup;
use crate::engine::level::{COMMON_FIELDS, Draft, Field, FieldKind};
use crate::engine::plain;

impl Setup {
    pub fn keys(&self) -> Value {
        let draft = self.draft();
        let format = self.game.format();
        let defaults = self.start().defaults();
        let value = |key: &str, field: &Field| match (draft.get(key), defaults.get(key)) {
            (Some(item), _) => to_json(item),
            (None, Some(default)) => default.clone(),
            (None, None) if field.kind == FieldKind::Flag => json!(false),
            (None, None) => Value::Null,
        };
        let mut keys = json!({ "game": self.game.about().name });
        for field in COMMON_FIELDS.iter().chain(format.fields) {
            let place = field
                .key
                .split('.')
                .fold(&mut keys, |it, step| &mut it[step]);
            *place = value(field.key, field);
        }
        if let Some(paths) = &format.paths {
            let table = |index: usize| {
                let entry = |field: &Field| {
                    let name = field.key.rsplit('.').next().unwrap_or_default();
                    (
                        name,
                        value(&format!("{}.{index}.{name}", paths.table), field),
                    )
                };
                paths.fields.iter().map(entry).collect::<Value>()
            };
            keys[paths.table] = (0..draft.count(paths.table)).map(table).collect();
        }
        keys["name"] = json!(self.name);
        keys["tip"] = json!(self.level().tip);
        // A duel's seed would tell what is coming.
        keys["seed"] = match self.rival() {
            Some(_) => Value::Null,
            None => json!(self.seed),
        };
        keys["board"] = json!(draft.rows());
        keys
    }

    pub fn draft(&self) -> Draft {
        Draft::parse(&self.text).expect("a setup's level was checked when it was made")
    }
}

/// Texts come as the loader reads them: in lower case, with single spaces.
fn to_json(item: &Item) -> Value {
    if let Some(table) = item.as_table_like() {
        let entry = |(key, item): (&str, &Item)| (key.to_lowercase(), to_json(item));
        return table.iter().map(entry).collect();
    }
    if let Some(text) = item.as_str() {
        return json!(plain(text));
    }
    match (item.as_integer(), item.as_bool()) {
        (Some(number), _) => json!(number),
        (_, Some(flag)) => json!(flag),
        _ => (0..)
            .map_while(|index| item.get(index))
            .map(to_json)
            .collect(),
    }
}
