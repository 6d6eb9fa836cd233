//! `cargo bench --bench games [-- NAME]`: the speed of the rules, the solvers, the coach,
//! the saves and the results.

mod bubbles;
mod coach;
mod match3;
mod pipes;
mod results;
mod saves;
mod timing;
mod twenty48;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let suites: [(&str, fn()); 7] = [
        ("2048", twenty48::run),
        ("match3", match3::run),
        ("pipes", pipes::run),
        ("bubbles", bubbles::run),
        ("coach", coach::run),
        ("saves", saves::run),
        ("results", results::run),
    ];
    for (name, run) in suites {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
}
