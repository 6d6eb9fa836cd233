//! The flags of `serve`.

use clap::{Args, value_parser};

use crate::host::driver::{LARGEST_SCREEN, parse_screen};
use crate::ui::Extent;

#[derive(Args, Clone)]
pub struct Flags {
    /// Where to listen: 0.0.0.0 is every address, and port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    pub listen: String,
    /// Let anyone in, with or without the invite
    #[arg(long)]
    pub open: bool,
    /// What friends call this machine, for the lines that are sent to them
    #[arg(long, value_name = "NAME")]
    pub host: Option<String>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Connections in all
    #[arg(long, value_name = "COUNT", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    pub max_connections: u32,
    /// Connections from one address [default: 50, and no limit for this machine itself]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..))]
    pub max_per_address: Option<u32>,
    /// Failed logins from one address before its invites are ignored; one a minute is forgiven
    #[arg(long, value_name = "COUNT", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    pub max_failed_logins: u32,
    /// The time to log in
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    pub login_time: u32,
    /// The time without a key or a click before a player is signed out
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = value_parser!(u32).range(1..))]
    pub idle_time: u32,
    /// The most of a window that is drawn in
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "400x120", value_parser = parse_window)]
    pub max_window: Extent,
    /// Input from one player, in bytes a second; four seconds' worth may come at once
    #[arg(long, value_name = "BYTES", default_value_t = 2000, value_parser = value_parser!(u32).range(10..))]
    pub max_input_rate: u32,
}

fn parse_window(text: &str) -> Result<Extent, String> {
    const SMALLEST: Extent = Extent::new(60, 20);
    match parse_screen(text) {
        Some(extent) if SMALLEST.fits_in(extent) => Ok(extent),
        _ => Err(format!("a window is from {SMALLEST} to {LARGEST_SCREEN}")),
    }
}
