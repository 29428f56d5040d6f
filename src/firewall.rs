//! Windows asks about its firewall when a program first listens, and takes one Cancel as final.

use crate::seating::{has_screen, say};
use garou_client_tui::{Home, mdns_allowed};

pub const WAY_BACK: &str = "if Windows was once told not to let Garou in, it does not ask again. Open Windows Security, \
    Firewall & network protection, Allow an app through firewall, and tick Private and Public for garou.";

/// Says why, once, before anything listens.
pub fn explain_first() {
    if cfg!(windows)
        && has_screen()
        && mdns_allowed()
        && Home::find().is_ok_and(|home| home.is_first_time("firewall"))
    {
        say(
            "Windows may now ask whether Garou can use the network. Allow it, on private and public networks:",
        );
        say("that is how tables are found, and how friends reach yours. Press Enter to go on.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}
