//! How far another device has got towards a seat, so that the host can help one that is stuck.

use crate::session::broadcast::tell_of_status;
use crate::session::invitation::Reach;
use crate::session::room::Room;
use garou_rules::model::SeatId;
use std::net::IpAddr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    LoadedThePage,
    Connected,
    GaveAWrongCode,
    Seated,
}

/// The hub's own machine proves nothing about the network.
pub fn note(room: &mut Room, from: Option<IpAddr>, visit: Visit) {
    let Some(from) = from else { return };
    let reach = &room.setup.reach;
    if !reach.is_on_a_network || from.is_loopback() || reach.own.contains(&from) {
        return;
    }
    if room.visit.replace((from, visit)) != room.visit {
        tell_of_status(room, SeatId::HOST);
    }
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
