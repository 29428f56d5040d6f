//! How friends get in.

use crate::session::room::Room;
use crate::session::visits;
use garou_protocol::{Invitation, Line, Role, WayIn};
use garou_wording::words::{aside, name, span, words};
use qrcode::{Color, EcLevel, QrCode};
use std::net::SocketAddr;

const ADVICE: &str = "If nobody finds the table, a guest network may be keeping its devices apart, or a VPN or firewall may be in the way. Try the address, or put everybody on a phone's hotspot.";

fn qr(url: &str) -> Vec<String> {
    // The least error correction keeps it small enough for 24 rows, and a screen has no smudges.
    let Ok(code) = QrCode::with_error_correction_level(url, EcLevel::L) else { return Vec::new() };
    let row = |modules: &[Color]| modules.iter().map(|module| module.select('1', '0')).collect();
    code.to_colors().chunks(code.width()).map(row).collect()
}

impl Room {
    pub(crate) fn invitation(&self) -> Invitation {
        let code = self.ledger.credentials.code.clone();
        let fragment = code.as_ref().map(|code| format!("#code={code}")).unwrap_or_default();
        let advice = visits::advice(&self.setup.reach, self.visit);
        let way = |address: SocketAddr| {
            let url = format!("http://{address}/{fragment}");
            WayIn { address: address.to_string(), qr: qr(&url), url }
        };
        Invitation {
            title: self.setup.title.clone(),
            code,
            announced: self.setup.reach.announced,
            ways: (self.setup.reach.addresses)().into_iter().map(way).collect(),
            advice: if advice.is_empty() { ADVICE.into() } else { advice },
            fingerprint: self.setup.reach.fingerprint.clone().unwrap_or_default(),
        }
    }
}

pub fn fingerprint_line(fingerprint: &str) -> Option<Line> {
    (!fingerprint.is_empty()).then(|| words!["fingerprint: ", name(fingerprint)])
}

pub fn lines(invitation: &Invitation) -> Vec<Line> {
    if invitation.ways.is_empty() {
        return vec![words![
            "This table is played alone, and opens no socket. \"garou host FILE\" opens it to friends."
        ]];
    }
    let mut lines = vec![
        words!["table: ", name(&invitation.title)],
        words!["code: ", name(invitation.code.as_deref().unwrap_or("none is needed"))],
    ];
    if invitation.announced {
        lines.push(words!["Friends type: ", span(Role::Command, "garou join")]);
    }
    for way in &invitation.ways {
        lines.push(words![
            "By address: ",
            span(Role::Command, format!("garou join {}", way.address)),
            "  In a browser: ",
            &way.url
        ]);
    }
    lines.push(words![aside(&invitation.advice)]);
    lines.extend(fingerprint_line(&invitation.fingerprint));
    lines
}
