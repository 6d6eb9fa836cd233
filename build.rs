fn main() {
    // `include_dir!` cannot tell Cargo that a level was added or changed.
    println!("cargo::rerun-if-changed=levels");
}
