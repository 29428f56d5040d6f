//! How far another device has got towards a seat, so that the host can help one that is stuck.

use crate::session::reach::Reach;
use std::net::IpAddr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    LoadedThePage,
    Connected,
    GaveAWrongCode,
    Seated,
}

/// The likeliest cause comes first.
pub fn advice(reach: &Reach, visit: Option<(IpAddr, Visit)>) -> String {
    const ON_THE_PHONE: &str = "Is the phone on this Wi-Fi? On Android, turn mobile data off.";
    if !reach.is_on_a_network {
        return String::new();
    }
    match visit {
        None if cfg!(windows) => format!(
            "No other device has reached this table. Let Garou through the firewall. {ON_THE_PHONE} A guest network or a VPN blocks it too."
        ),
        None => format!(
            "No other device has reached this table. {ON_THE_PHONE} Next, suspect a firewall here, a guest network or a VPN: try a hotspot."
        ),
        Some((from, Visit::LoadedThePage)) => format!(
            "{from} has loaded the page, but not connected. Reload it, with any VPN or Private Relay off."
        ),
        Some((from, Visit::Connected)) => {
            format!("{from} has reached the table, and has yet to take a seat.")
        }
        Some((from, Visit::GaveAWrongCode)) => {
            format!("{from} has reached the table, but gave a wrong code.")
        }
        Some((from, Visit::Seated)) => {
            format!("{from} got in, so the network works. If another cannot: {ON_THE_PHONE}")
        }
    }
}
