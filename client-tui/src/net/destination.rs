//! From what somebody typed to the addresses to try.

use super::nearby::{Browser, NearbyTable};
use crate::{error::Error, words::folded};
use garou_protocol::DEFAULT_PORT;
use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};
use tokio::time::{Instant, timeout, timeout_at};

/// Long enough for every table to answer, so that a namesake is noticed.
const ROLL_CALL: Duration = Duration::from_millis(1300);
const SEARCH: Duration = Duration::from_secs(4);

/// Where a table is.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    pub(super) addresses: Vec<SocketAddr>,
    /// Known when the table was announced.
    pub(super) id: Option<String>,
    /// From an invitation's URL.
    pub(super) code: Option<String>,
    /// As the host's screen shows it, if the user has given it.
    pub fingerprint: Option<String>,
}

impl From<NearbyTable> for Destination {
    fn from(table: NearbyTable) -> Self {
        Self { addresses: table.addresses, id: Some(table.id), code: None, fingerprint: None }
    }
}

impl Destination {
    /// Reads a title, `HOST`, `HOST:PORT`, `[V6]:PORT` or a URL.
    pub async fn find(typed: &str) -> Result<Self, Error> {
        let typed = typed.trim();
        let address = Address::read(typed);
        if let Some(address) = address.as_ref().filter(|address| address.certain) {
            return address.resolve().await;
        }
        let unheard = match search(typed).await {
            Ok(mut tables) if tables.len() == 1 => return Ok(tables.remove(0).into()),
            Ok(tables) => return Err(several(&tables)),
            Err(unheard) => unheard,
        };
        match address {
            Some(address) => address.resolve().await.map_err(|_| unheard),
            None => Err(unheard),
        }
    }

    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.id.is_none() && self.addresses.iter().all(|address| address.ip().is_loopback())
    }
}

fn several(tables: &[NearbyTable]) -> Error {
    Error::SeveralTables(
        tables.iter().map(|table| (table.label.clone(), table.addresses[0])).collect(),
    )
}

/// At least one table. An empty title matches them all.
async fn search(title: &str) -> Result<Vec<NearbyTable>, Error> {
    let mut browser = Browser::start()?;
    let began = Instant::now();
    browser.listen_until(began + ROLL_CALL).await;
    loop {
        let found = matching(browser.tables(), title);
        if !found.is_empty() {
            return Ok(found);
        }
        if timeout_at(began + SEARCH, browser.changed()).await.is_err() {
            let nearby: Vec<_> = browser.tables().into_iter().map(|table| table.label).collect();
            if nearby.is_empty() {
                return Err(Error::NoneNearby);
            }
            return Err(Error::UnknownTitle { title: title.into(), nearby });
        }
    }
}

/// A whole title wins over part of one.
fn matching(tables: Vec<NearbyTable>, title: &str) -> Vec<NearbyTable> {
    let wanted = folded(title);
    let is_exact = |table: &NearbyTable| {
        folded(&table.title) == wanted || folded(&table.full_label()) == wanted
    };
    let (exact, mut others): (Vec<_>, Vec<_>) = tables.into_iter().partition(is_exact);
    others.retain(|table| folded(&table.full_label()).contains(&wanted));
    if exact.is_empty() { others } else { exact }
}

#[derive(Debug, PartialEq)]
struct Address<'a> {
    host: &'a str,
    port: u16,
    code: Option<&'a str>,
    /// A lone word may be a title instead.
    certain: bool,
}

impl<'a> Address<'a> {
    fn read(typed: &'a str) -> Option<Self> {
        let after_scheme = typed.split_once("://").map(|(_, rest)| rest);
        let rest = after_scheme.unwrap_or(typed);
        let authority = rest.split(['/', '#', '?']).next()?;
        if authority.is_empty() || typed.contains(char::is_whitespace) {
            return None;
        }
        let is_ip =
            |host: &str| host.split('%').next().is_some_and(|ip| ip.parse::<IpAddr>().is_ok());
        let (host, port) = match authority.rsplit_once(':') {
            Some((host, port)) if !is_ip(authority) && !authority.ends_with(']') => {
                (host, Some(port.parse().ok()?))
            }
            _ => (authority, None),
        };
        let host = host.trim_matches(['[', ']']);
        Some(Self {
            host,
            port: port.unwrap_or(DEFAULT_PORT),
            code: rest.split_once("#code=").and_then(|(_, code)| code.split('&').next()),
            certain: after_scheme.is_some() || port.is_some() || is_ip(host) || host == "localhost",
        })
    }

    async fn resolve(&self) -> Result<Destination, Error> {
        let found = timeout(SEARCH, tokio::net::lookup_host((self.host, self.port))).await;
        let addresses: Vec<_> = found.into_iter().flatten().flatten().collect();
        if addresses.is_empty() {
            return Err(Error::UnknownHost { host: self.host.into() });
        }
        Ok(Destination {
            addresses,
            id: None,
            code: self.code.map(str::to_owned),
            fingerprint: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::nearby::told_apart;

    #[test]
    fn every_form_of_address_is_read() {
        for (typed, host, port, code, certain) in [
            ("10.0.0.2", "10.0.0.2", DEFAULT_PORT, None, true),
            ("10.0.0.2:9", "10.0.0.2", 9, None, true),
            ("::1", "::1", DEFAULT_PORT, None, true),
            ("[::1]", "::1", DEFAULT_PORT, None, true),
            ("[fe80::1%2]:9", "fe80::1%2", 9, None, true),
            ("http://10.0.0.2:9/#code=ash-owl", "10.0.0.2", 9, Some("ash-owl"), true),
            ("ws://attic/", "attic", DEFAULT_PORT, None, true),
            ("attic", "attic", DEFAULT_PORT, None, false),
        ] {
            assert_eq!(Address::read(typed), Some(Address { host, port, code, certain }));
        }
        for title in ["Full moon", "Act:two", ""] {
            assert_eq!(Address::read(title), None);
        }
    }

    #[test]
    fn tables_of_one_title_are_told_apart_by_their_ids() {
        let heard =
            [("aaaa1", "Été"), ("bbbb2", "Été"), ("cccc3", "Été noir")].map(|(id, title)| {
                let addresses = vec![([10, 0, 0, 1], 1).into()];
                NearbyTable { id: id.into(), title: title.into(), label: title.into(), addresses }
            });
        let labels = |typed| -> Vec<String> {
            let found = matching(told_apart(heard.iter().cloned()), typed);
            found.into_iter().map(|table| table.label).collect()
        };
        assert_eq!(labels("ete"), ["Été #aaaa", "Été #bbbb"]);
        assert_eq!(labels("été #bbbb"), ["Été #bbbb"]);
        assert_eq!(labels("noir"), ["Été noir"]);
    }
}
