//! The rules of the house, checked on the source.

use std::path::Path;

use syn::visit::{self, Visit};
use syn::{
    Attribute, ExprMethodCall, ImplItemFn, Item, ItemMod, ItemUse, LitStr, TraitItemFn, UseTree,
};

use crate::support::in_repository;

/// Each may import only from those after it.
const LAYERS: [&str; 8] = [
    "cli", "host", "app", "store", "games", "play", "ui", "engine",
];
/// Each part of a game, and the parts of that game which it may import.
const GAME_PARTS: [(&str, &[&str]); 10] = [
    ("rules", &[]),
    ("feats", &["rules"]),
    ("level", &["rules"]),
    ("generate", &["rules", "level"]),
    ("solve", &["rules", "level"]),
    ("coach", &["rules", "solve"]),
    ("fields", &["rules", "level"]),
    ("duel", &["rules", "generate", "solve"]),
    ("import", &["rules", "level", "solve"]),
    (
        "view",
        &["rules", "level", "solve", "fields", "duel", "import"],
    ),
];
const OPTIONAL_PARTS: [&str; 3] = ["coach", "duel", "import"];
const OUTSIDE_WORLD: [&str; 14] = [
    "std::fs",
    "std::io",
    "std::env",
    "std::os",
    "std::process",
    "std::thread",
    "std::net",
    "std::time::Instant",
    "std::time::SystemTime",
    "rand::random",
    "crossterm",
    "rustix",
    "println",
    "eprintln",
];

/// What one file names outside its tests.
#[derive(Default)]
struct Source {
    /// `crate::games::pipes::rules`.
    module: String,
    /// Paths in full, and methods as `.name`.
    paths: Vec<String>,
    texts: Vec<String>,
    submodules: Vec<String>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute
                .parse_args::<syn::Ident>()
                .is_ok_and(|name| name == "test")
    })
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

impl Source {
    fn parse(module: &str, text: &str) -> Self {
        let mut source = Self {
            module: module.into(),
            ..Self::default()
        };
        source.visit_file(&syn::parse_file(text).unwrap());
        source
    }

    fn add(&mut self, steps: &[String]) {
        let mut full: Vec<&str> = Vec::new();
        if steps
            .first()
            .is_some_and(|first| first == "super" || first == "self")
        {
            full.extend(self.module.split("::"));
        }
        for step in steps {
            match step.as_str() {
                "super" => drop(full.pop()),
                "self" => {}
                name => full.push(name),
            }
        }
        self.paths.push(full.join("::"));
    }

    fn add_tree(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add(&with(&name.ident)),
            UseTree::Rename(renamed) => self.add(&with(&renamed.ident)),
            UseTree::Glob(_) => self.add(before),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_tree(before, tree);
                }
            }
        }
    }

    fn uses(&self, outer: &str) -> bool {
        self.paths.iter().any(|path| is_within(path, outer))
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(ItemMod { attrs, .. }) | Item::Use(ItemUse { attrs, .. })
                if is_for_tests(attrs) => {}
            Item::Mod(module) if module.content.is_none() => {
                self.submodules.push(module.ident.to_string())
            }
            Item::Use(import) => self.add_tree(&[], &import.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, function: &ImplItemFn) {
        if !is_for_tests(&function.attrs) {
            visit::visit_impl_item_fn(self, function);
        }
    }

    fn visit_trait_item_fn(&mut self, function: &TraitItemFn) {
        if !is_for_tests(&function.attrs) {
            visit::visit_trait_item_fn(self, function);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let steps: Vec<String> = path
            .segments
            .iter()
            .map(|step| step.ident.to_string())
            .collect();
        if steps != ["self"] {
            self.add(&steps);
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.paths.push(format!(".{}", call.method));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_lit_str(&mut self, text: &LitStr) {
        self.texts.push(text.value());
    }
}

/// A module such as `games::pipes`, and all those within it.
fn sources(module: &str) -> Vec<Source> {
    let path = in_repository("src").join(module.replace("::", "/"));
    let file = if path.is_dir() {
        path.join("mod.rs")
    } else {
        path.with_extension("rs")
    };
    let source = Source::parse(&format!("crate::{module}"), &read(&file));
    let mut all: Vec<Source> = source
        .submodules
        .iter()
        .flat_map(|name| sources(&format!("{module}::{name}")))
        .collect();
    all.push(source);
    all
}

fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

#[track_caller]
fn assert_free_of(module: &str, banned: &[impl AsRef<str>]) {
    for source in sources(module) {
        for banned in banned.iter().map(AsRef::as_ref) {
            assert!(!source.uses(banned), "{} uses {banned}", source.module);
        }
    }
}

fn game_folders() -> Vec<String> {
    let entries = std::fs::read_dir(in_repository("src/games"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .filter(|path| path.is_dir())
        .map(|path| path.file_name().unwrap().to_string_lossy().into())
        .collect()
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let table = [
        ("use std::{fs, io};", "std::fs", true),
        ("use std::{fs, io};", "std::io", true),
        (
            "use std::{fmt, time::{Duration, Instant as Now}};",
            "std::time::Instant",
            true,
        ),
        ("use crate::{ui::*};", "crate::ui", true),
        (
            "fn f() { super::super::solve::hint(); }",
            "crate::games::a::solve",
            true,
        ),
        ("fn f() { println!(); }", "println", true),
        ("use std::fmt; // std::fs", "std::fs", false),
        ("#[cfg(test)] mod tests { use std::fs; }", "std::fs", false),
    ];
    for (code, path, is_used) in table {
        assert_eq!(
            Source::parse("crate::games::a::rules::b", code).uses(path),
            is_used,
            "{code}"
        );
    }
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let above: Vec<String> = LAYERS[..index]
            .iter()
            .map(|above| format!("crate::{above}"))
            .collect();
        assert_free_of(layer, &above);
    }
}

/// So, above all, no generator calls a hint or a solver.
#[test]
fn imports_run_one_way_within_a_game() {
    for game in game_folders() {
        for (part, allowed) in GAME_PARTS {
            let path = in_repository(&format!("src/games/{game}/{part}"));
            if OPTIONAL_PARTS.contains(&part)
                && !path.exists()
                && !path.with_extension("rs").exists()
            {
                continue;
            }
            let own = |name: &str| format!("crate::games::{game}::{name}");
            for source in sources(&format!("games::{game}::{part}")) {
                for path in source
                    .paths
                    .iter()
                    .filter(|path| is_within(path, "crate::games"))
                {
                    let is_allowed = allowed
                        .iter()
                        .chain([&part])
                        .any(|name| is_within(path, &own(name)));
                    assert!(is_allowed, "{} uses {path}", source.module);
                }
            }
        }
        assert_free_of(
            &format!("games::{game}::generate"),
            &["crate::engine::Solver", ".hint", ".solve"],
        );
    }
}

#[test]
fn only_the_hosts_and_the_store_touch_the_outside_world() {
    for layer in ["app", "games", "play", "ui", "engine"] {
        assert_free_of(layer, &OUTSIDE_WORLD);
    }
}

#[test]
fn a_connection_has_no_stream_signal_or_clock_of_its_own() {
    let banned = [
        "std::io",
        "std::env",
        "std::process",
        "rustix",
        "signal_hook",
        "Instant::now",
        "Time::now",
        ".elapsed",
    ];
    assert_free_of("host::connection", &banned);
}

#[test]
fn only_the_server_is_async() {
    for source in LAYERS.iter().flat_map(|layer| sources(layer)) {
        let is_async = source.uses("tokio") || source.uses("russh");
        assert!(
            !is_async || is_within(&source.module, "crate::host::server"),
            "{}",
            source.module
        );
    }
    assert_free_of("host::server::hub", &["russh"]);
}

#[test]
fn flags_and_script_fields_stay_out_of_the_lower_layers() {
    for layer in ["app", "store", "games", "play", "ui", "engine"] {
        assert_free_of(layer, &["clap"]);
    }
    for layer in ["ui", "engine"] {
        assert_free_of(layer, &["serde_json"]);
    }
    assert_free_of("store", &["crate::play::Fields", ".state"]);
}

#[test]
fn rules_know_nothing_of_screens_hash_order_or_platform_trigonometry() {
    let banned = [
        "crate::ui",
        "crate::play",
        "ratatui",
        "serde_json",
        "std::hash::RandomState",
        ".sin",
        ".cos",
        ".tan",
        ".powf",
    ];
    assert_free_of("engine", &banned);
    for game in game_folders() {
        for part in ["rules", "feats", "level", "generate", "solve"] {
            assert_free_of(&format!("games::{game}::{part}"), &banned);
        }
    }
}

#[test]
fn no_game_is_named_outside_its_folder_and_the_registry() {
    for game in game_folders() {
        for source in LAYERS
            .iter()
            .filter(|layer| **layer != "games")
            .flat_map(|layer| sources(layer))
        {
            let is_named =
                source.uses(&format!("crate::games::{game}")) || source.texts.contains(&game);
            assert!(!is_named, "{} names {game}", source.module);
        }
    }
}
