//! Many players at once, each a real `ssh` on the loopback address: through `serve`, and through
//! `sshd` with the manual's recipe.

use std::fs;
use std::time::{Duration, Instant};

use rustix::process::{Resource, getrlimit, setrlimit};

use crate::process::figure;
use crate::pty::Pty;
use crate::server::Server;
use crate::sshd::Sshd;
use crate::traffic::{code_of, swaps};
use crate::{ARROWS, GAMES, STILL, percentile, press, report};

const PLAYERS: usize = 200;
const MOVES_EACH: usize = 40;
const SECOND: Duration = Duration::from_secs(1);
const IDLE_PLAYERS: usize = 1000;
/// Long enough for every connection to be sent a keepalive.
const IDLE_TIME: Duration = Duration::from_secs(60);
const NEWCOMERS: usize = 20;

/// A game's code, and the keys of each move.
struct Plan {
    code: String,
    moves: Vec<String>,
}

fn plans() -> [Plan; 4] {
    let [slides, swapping, turning, shooting] =
        GAMES.map(|(choice, _)| format!("{choice} --seed 1"));
    let plan = |choice: &str, moves: &[&str]| Plan {
        code: code_of(choice),
        moves: moves
            .iter()
            .cycle()
            .take(MOVES_EACH)
            .map(|keys| keys.to_string())
            .collect(),
    };
    let swaps = swaps(&swapping, MOVES_EACH).into_iter();
    [
        plan(&slides, &ARROWS),
        Plan {
            code: code_of(&swapping),
            moves: swaps.map(|(approach, swap)| approach + &swap).collect(),
        },
        plan(&turning, &["d ", "s ", "a ", "w "]),
        plan(&shooting, &["aa\r", "dddd\r", "aa\r"]),
    ]
}

fn with_descendants(process: u32) -> Vec<u32> {
    let children =
        fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    let children = children.split_whitespace().flat_map(str::parse);
    [process]
        .into_iter()
        .chain(children.flat_map(with_descendants))
        .collect()
}

/// Of a server and all its children, as are the other figures.
fn processor_time(server: u32) -> Duration {
    let mut nanoseconds = 0;
    for process in with_descendants(server) {
        for thread in fs::read_dir(format!("/proc/{process}/task")).unwrap() {
            let counts = fs::read_to_string(thread.unwrap().path().join("schedstat"));
            nanoseconds += counts.map_or(0, |it| it.split(' ').next().unwrap().parse().unwrap());
        }
    }
    Duration::from_nanos(nanoseconds)
}

fn megabytes(server: u32) -> f64 {
    let size = |process: u32| figure(&format!("/proc/{process}/smaps_rollup"), "Pss");
    with_descendants(server).into_iter().map(size).sum::<u64>() as f64 / 1000.0
}

/// A move a second. It is timed only if the screen was still, so that the first byte is its answer.
fn play(pty: &mut Pty, moves: &[String], start: Instant) -> Vec<Duration> {
    let mut times = Vec::new();
    for (keys, turn) in moves.iter().zip(0..) {
        let due = start + SECOND * turn;
        let mut last_byte = start - SECOND;
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            if pty.read(left) > 0 {
                last_byte = Instant::now();
            }
        }
        let was_still = last_byte.elapsed() >= STILL;
        let time = press(pty, keys, SECOND);
        if was_still {
            times.extend(time);
        }
    }
    pty.drain(STILL);
    times
}

fn measure(name: &str, server: u32, mut players: Vec<(Pty, &Plan)>) {
    let start = Instant::now() + SECOND;
    let before = processor_time(server);
    let mut times: Vec<Duration> = std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for ((pty, plan), place) in players.iter_mut().zip(0..) {
            let start = start + SECOND * place / PLAYERS as u32;
            threads.push(scope.spawn(move || play(pty, &plan.moves, start)));
        }
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    let spent = processor_time(server) - before;
    let millicores = spent.as_secs_f64() * 1000.0 / (PLAYERS * MOVES_EACH) as f64;
    let median = percentile(&mut times, 50);
    let p99 = percentile(&mut times, 99);
    report(
        &format!("{name}, {PLAYERS} players: key to first byte"),
        format!(
            "median {median:.2?}  p99 {p99:.2?}  ({} moves)",
            times.len()
        ),
    );
    let memory = megabytes(server) / PLAYERS as f64;
    report(
        &format!("{name}, for each player"),
        format!("{memory:.2} MB (PSS)  {millicores:.1} millicores"),
    );
}

pub fn playing() {
    let plans = plans();
    let names: Vec<String> = (1..=PLAYERS)
        .map(|number| format!("player{number}"))
        .collect();
    let seats = || names.iter().zip(plans.iter().cycle());

    let server = Server::start("");
    let players = seats().map(|(name, plan)| (server.join(name, &plan.code), plan));
    measure("serve", server.process.id(), players.collect());
    drop(server);

    let entries = seats().map(|(name, plan)| format!("{name} --code {}", plan.code));
    let sshd = Sshd::start(&entries.collect::<Vec<_>>());
    let players = seats().map(|(name, plan)| {
        let mut pty = Pty::spawn(&mut sshd.client(name, ""));
        pty.wait_for("Esc menu");
        (pty, plan)
    });
    measure("sshd", sshd.server.id(), players.collect());
}

pub fn idle() {
    let mut files = getrlimit(Resource::Nofile);
    files.current = files.maximum;
    setrlimit(Resource::Nofile, files).unwrap();
    let plans = plans();
    let server = Server::start("");
    // A fifth stay at the menu.
    let commands = plans.iter().map(|plan| plan.code.as_str()).chain([""]);
    let join = |(number, command)| server.join(&format!("player{number}"), command);
    let _players: Vec<Pty> = (0..IDLE_PLAYERS).zip(commands.cycle()).map(join).collect();
    let process = server.process.id();
    std::thread::sleep(SECOND);
    let before = processor_time(process);
    std::thread::sleep(IDLE_TIME);
    let load = (processor_time(process) - before).div_duration_f64(IDLE_TIME);
    report(
        &format!("{IDLE_PLAYERS} idle players"),
        format!(
            "{:.2}% of a core  {:.0} MB (PSS)",
            load * 100.0,
            megabytes(process)
        ),
    );
    let first_frame = |key: String, text| {
        let mut ssh = server.ssh(&key, &server.invite, "-t");
        let start = Instant::now();
        Pty::spawn(&mut ssh).wait_for(text);
        start.elapsed()
    };
    for (who, key, text) in [
        ("a newcomer", "new", "name?"),
        ("a known player", "player", "Esc"),
    ] {
        let timed = |number| first_frame(format!("{key}{}", 5 * number), text);
        let mut times: Vec<Duration> = (0..NEWCOMERS).map(timed).collect();
        report(
            &format!("from the start of ssh to {who}'s screen"),
            format!(
                "median {:.0?}  slowest {:.0?}",
                percentile(&mut times, 50),
                percentile(&mut times, 100)
            ),
        );
    }
}
