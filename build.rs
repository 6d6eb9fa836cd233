use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    // `include_dir!` cannot tell Cargo that a level was added or changed.
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=start-up.ld");
    println!("cargo::rustc-check-cfg=cfg(bare_main)");
    if is_dynamic_gnu_linux() {
        link_for_a_quick_start();
        // `src/main.rs` says why.
        println!("cargo::rustc-cfg=bare_main");
    }
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn is_dynamic_gnu_linux() -> bool {
    let target = |key| setting(&format!("CARGO_CFG_TARGET_{key}"));
    target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static")
}

/// The loader takes longer than the first frame does; `docs/performance.md` has the figures.
fn link_for_a_quick_start() {
    // The unwinder from its archive, so that libc is the only library to load.
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    // At a fixed address, some 4,000 pointers need no patching.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the first frame's functions side by side, fewer pages are mapped.
    let order = format!("-T{}/start-up.ld", setting("CARGO_MANIFEST_DIR"));
    if setting("PROFILE") == "release" && linker_accepts(&order) {
        println!("cargo::rustc-link-arg-bins={order}");
    }
}

/// Links an empty program as Cargo will link ours: not every linker reads scripts.
fn linker_accepts(argument: &str) -> bool {
    let source = Path::new(&setting("OUT_DIR")).join("empty.rs");
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.arg(&source).args([
        "--out-dir",
        &setting("OUT_DIR"),
        "--target",
        &setting("TARGET"),
    ]);
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.arg(format!("-Clink-arg={argument}"));
    std::fs::write(source, "fn main() {}").is_ok()
        && rustc.output().is_ok_and(|output| output.status.success())
}
