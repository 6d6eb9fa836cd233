use std::env;

fn main() {
    // `include_dir!` cannot tell Cargo that a level was added or changed.
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rustc-check-cfg=cfg(bare_main)");
    if is_dynamic_gnu_linux() {
        link_for_a_quick_start();
        // `src/main.rs` says why.
        println!("cargo::rustc-cfg=bare_main");
    }
}

fn is_dynamic_gnu_linux() -> bool {
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static")
}

/// The loader takes longer than the first frame does; `docs/performance.md` has the figures.
fn link_for_a_quick_start() {
    // The unwinder from its archive, so that libc is the only library to load.
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    // At a fixed address, some 4,000 pointers need no patching.
    println!("cargo::rustc-link-arg-bins=-no-pie");
}
