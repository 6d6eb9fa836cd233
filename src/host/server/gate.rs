//! Counts connections and failed logins, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::flags::Limits;
use super::locked;
use crate::host::allowance::Allowance;

/// An office behind one router is one address.
const USUAL_PER_ADDRESS: u32 = 50;
const FAILURES_FORGIVEN_A_SECOND: f64 = 1.0 / 60.0;

pub struct Gate {
    limits: Limits,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    in_all: u32,
    open: HashMap<IpAddr, u32>,
    failures: HashMap<IpAddr, Allowance>,
}

/// Counts as a connection for as long as it lasts.
pub struct Ticket {
    gate: Arc<Gate>,
    network: IpAddr,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Crowded {
    #[error("The arcade is full: its limit is {0} connections. Try again later.")]
    InAll(u32),
    #[error("Too many connections from your address: the limit is {0}.")]
    FromAddress(u32),
}

/// Whoever has one IPv6 address has all that share its first half.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        other => other,
    }
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            counts: Mutex::default(),
        }
    }

    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Ticket, Crowded> {
        let network = network_of(address);
        let most = match self.limits.max_per_address {
            Some(most) => most,
            // Behind a tunnel or a proxy, everyone comes from this machine.
            None if network.is_loopback() => u32::MAX,
            None => USUAL_PER_ADDRESS,
        };
        let mut counts = locked(&self.counts);
        if counts.in_all >= self.limits.max_connections {
            return Err(Crowded::InAll(self.limits.max_connections));
        }
        let open = counts.open.entry(network).or_default();
        if *open >= most {
            return Err(Crowded::FromAddress(most));
        }
        *open += 1;
        counts.in_all += 1;
        Ok(Ticket {
            gate: self.clone(),
            network,
        })
    }

    pub fn note_failure(&self, address: IpAddr, now: Instant) {
        let most = self.limits.max_failed_logins.into();
        let failures = &mut locked(&self.counts).failures;
        failures.retain(|_, allowance| !allowance.is_whole(now));
        failures
            .entry(network_of(address))
            .or_insert(Allowance::new(most, FAILURES_FORGIVEN_A_SECOND))
            .take(1.0, now);
    }

    /// Whether the address has failed too often to guess at an invite again.
    pub fn is_locked_out(&self, address: IpAddr, now: Instant) -> bool {
        let counts = locked(&self.counts);
        let failures = counts.failures.get(&network_of(address));
        failures.is_some_and(|allowance| !allowance.has(1.0, now))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = locked(&self.gate.counts);
        counts.in_all -= 1;
        if let Some(open @ 2..) = counts.open.remove(&self.network) {
            counts.open.insert(self.network, open - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::host::server::tests::flags;

    fn gate(limits: &str) -> Arc<Gate> {
        Arc::new(Gate::new(flags(limits).limits))
    }

    fn address(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn addresses_of_one_owner_share_a_limit() {
        let table = [
            ("192.0.2.1", "192.0.2.1", true),
            ("192.0.2.1", "192.0.2.2", false),
            ("192.0.2.1", "::ffff:192.0.2.1", true),
            ("2001:db8::1", "2001:db8::ffff:2", true),
            ("2001:db8::1", "2001:db8:0:1::1", false),
        ];
        for (first, second, is_shared) in table {
            let gate = gate("--max-per-address 1");
            let ticket = gate.enter(address(first)).unwrap();
            assert_eq!(gate.enter(address(second)).is_err(), is_shared, "{second}");
            drop(ticket);
            assert!(gate.enter(address(second)).is_ok());
        }
    }

    #[test]
    fn only_this_machine_is_spared_the_usual_limit() {
        for (from, expected) in [
            ("192.0.2.1", Crowded::FromAddress(50)),
            ("127.0.0.1", Crowded::InAll(2000)),
            ("::1", Crowded::InAll(2000)),
        ] {
            let gate = gate("");
            let entries: Vec<_> = (0..2001).map(|_| gate.enter(address(from))).collect();
            assert_eq!(entries[2000].as_ref().err(), Some(&expected));
        }
    }

    #[test]
    fn failed_logins_are_forgiven_one_a_minute() {
        let gate = gate("--max-failed-logins 3");
        let guesser = address("192.0.2.1");
        let start = Instant::now();
        for _ in 0..3 {
            assert!(!gate.is_locked_out(guesser, start));
            gate.note_failure(guesser, start);
        }
        assert!(gate.is_locked_out(guesser, start + Duration::from_secs(59)));
        assert!(!gate.is_locked_out(guesser, start + Duration::from_secs(61)));
        assert!(!gate.is_locked_out(address("192.0.2.2"), start));
    }
}
