//! `players`: who may come in to `serve`. It works while the server runs.

use std::io::Write;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::complain;
use crate::engine::{counted, did_you_mean};
use crate::host::server::{Address, Roster};
use crate::host::{Options, today};
use crate::store::Player;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print the list as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Action {
    /// List the players, their keys and their invites (the default)
    List,
    /// Print the line for newcomers, or a one-time line that adds a key to NAME
    Invite { name: Option<Player> },
    /// Drop a player's keys, and end their connection; their games are kept
    Remove { name: Player },
    /// Replace the invite for newcomers, and print the new line; guests are shown out
    Renew,
}

pub fn run(options: &Options, arguments: Arguments, out: &mut impl Write) -> Result<()> {
    let mut roster = Roster::open(&options.folder_to_host()?)?;
    match arguments.action.unwrap_or(Action::List) {
        Action::List if arguments.json => writeln!(out, "{}", list_json(&roster)?)?,
        _ if arguments.json => bail!("--json is for `players list`"),
        Action::List => list(&roster, out)?,
        Action::Invite { name: None } => writeln!(out, "{}", line(&roster, &roster.invite()?)?)?,
        Action::Invite { name: Some(player) } => invite(&roster, &player, out)?,
        Action::Remove { name } => remove(&mut roster, &name, out)?,
        Action::Renew if roster.address()?.is_none() => {
            bail!("no server has run on this data folder; give the server's --data-dir")
        }
        Action::Renew => {
            roster.renew_invite()?;
            writeln!(out, "{}", line(&roster, &roster.invite()?)?)?;
        }
    }
    Ok(())
}

fn line(roster: &Roster, invite: &str) -> Result<String> {
    let address = roster.address()?.unwrap_or_else(|| {
        complain("No server has run on this data folder, so the line has the default address.");
        Address {
            host: "127.0.0.1".into(),
            port: 2222,
        }
    });
    Ok(address.line(invite))
}

fn invite(roster: &Roster, player: &Player, out: &mut impl Write) -> Result<()> {
    let name = player.name();
    let is_known = roster.is_taken(player, today())?;
    let (invite, last_day) = roster.invite_player(player, today())?;
    writeln!(out, "{}", line(roster, &invite)?)?;
    let whom = if is_known { "" } else { "the new name " };
    complain(&format!(
        "That line adds one key to {whom}{name}, until {last_day}."
    ));
    Ok(())
}

fn remove(roster: &mut Roster, player: &Player, out: &mut impl Write) -> Result<()> {
    let name = player.name();
    if !roster.remove(player)? {
        let names = roster.names_with_keys()?;
        if names.is_empty() {
            bail!("{name} has no key or invite here, and nor has anyone");
        }
        let fix = did_you_mean(name, names.iter().map(String::as_str));
        bail!("{name} has no key or invite here; {fix}");
    }
    writeln!(
        out,
        "{name} is removed. Their games are kept, and `players invite {name}` lets them back.\n\
         They can still join under a new name, with the invite or under --open; \
         `players renew` replaces the invite."
    )?;
    Ok(())
}

fn list(roster: &Roster, out: &mut impl Write) -> Result<()> {
    let members = roster.members(today())?;
    if members.is_empty() {
        complain("Nobody has joined yet. `players invite` prints the line to send.");
    }
    let width = members.keys().map(String::len).max().unwrap_or(0);
    for (name, member) in members {
        let mut facts = vec![counted(member.keys.len(), "key")];
        facts.extend(member.seen.map(|day| format!("last seen {day}")));
        facts.extend(
            member
                .invited_until
                .map(|day| format!("invited until {day}")),
        );
        writeln!(out, "{name:width$}  {}", facts.join(", "))?;
    }
    Ok(())
}

fn list_json(roster: &Roster) -> Result<Value> {
    let mut players = Vec::new();
    for (name, member) in roster.members(today())? {
        players.push(json!({
            "name": name,
            "keys": member.keys,
            "seen": member.seen,
            "invited_until": member.invited_until,
        }));
    }
    Ok(json!({ "players": players }))
}
