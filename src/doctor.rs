//! `garou doctor`: why a table cannot be found or reached.

use crate::Outcome;
use garou_client_tui::{Destination, Home, mdns_allowed, safe, tables_nearby};
use garou_protocol::DEFAULT_PORT;
use if_addrs::Interface;
use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream, UdpSocket},
    process::ExitCode,
    time::Duration,
};

const PATIENCE: Duration = Duration::from_secs(2);
/// Windows takes over two seconds to report a refused connection.
const CONNECT_PATIENCE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    /// A table to try as well, by its address or title
    table: Option<String>,
}

enum Finding {
    Fine(String),
    /// Play can go on, but it may explain something.
    Note(String),
    /// The cause, and what to do.
    Problem(String),
}
use Finding::{Fine, Note, Problem};

pub async fn run(args: Args) -> Outcome {
    let mut is_well = true;
    let mut report = |subject: &str, finding: Finding| {
        is_well &= !matches!(finding, Problem(_));
        let (verdict, text) = match finding {
            Fine(text) => ("ok", text),
            Note(text) => ("note", text),
            Problem(text) => ("PROBLEM", text),
        };
        writeln!(io::stdout(), "{verdict:<8}{subject}: {}", safe(&text))
    };
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback() && interface.is_oper_up());
    report("interfaces", networks(&interfaces))?;
    let target = match &args.table {
        Some(typed) => Some((typed, Destination::find(typed).await)),
        None => None,
    };
    let stays_home = matches!(&target, Some((_, Ok(found))) if found.addresses().iter().all(|address| address.ip().is_loopback()));
    if !mdns_allowed() {
        report(
            "multicast",
            Note("GAROU_NO_MDNS is set, so tables are neither announced nor looked for.".into()),
        )?;
    } else if !stays_home {
        report("multicast", multicast(&interfaces))?;
        match tables_nearby(PATIENCE).await {
            Ok(tables) if tables.is_empty() => report("tables", Note("none is announced. If one is running, the network may block multicast or keep devices apart: try \"garou doctor ADDRESS\", with the address on the host's screen.".into()))?,
            Ok(tables) => tables.iter().try_for_each(|table| report(&table.label, reach(&table.addresses)))?,
            Err(cause) => report("tables", Problem(cause.to_string()))?,
        }
    }
    if let Some((typed, found)) = target {
        report(
            &safe(typed),
            found.map_or_else(|cause| Problem(cause.to_string()), |found| reach(found.addresses())),
        )?;
    }
    report("port", port())?;
    if cfg!(windows) {
        report("firewall", Note(crate::firewall::WAY_BACK.into()))?;
    }
    report("phones", Note("Android uses mobile data when the Wi-Fi has no internet. If the page does not load, turn mobile data off.".into()))?;
    report("data folder", data_folder())?;
    report("terminal", terminal())?;
    Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn networks(interfaces: &[Interface]) -> Finding {
    let list: Vec<String> =
        interfaces.iter().map(|one| format!("{} {}", one.name, one.ip())).collect();
    let list = list.join(", ");
    match interfaces.iter().find(|one| one.is_p2p()) {
        _ if interfaces.is_empty() => Problem(
            "this machine is on no network. Join the room's Wi-Fi, or a phone's hotspot.".into(),
        ),
        Some(tunnel) => Note(format!(
            "{list}. {} looks like a VPN, which can hide the room: allow the local network in it, or turn it off.",
            tunnel.name
        )),
        None if interfaces.iter().all(Interface::is_link_local) => Note(format!(
            "{list}. No router gave this machine an address, so phones may not reach it."
        )),
        None => Fine(list),
    }
}

/// Sends a datagram to the mDNS group, on a port of its own, and listens for it. That finds a
/// firewall or a missing route on this machine; only another machine can test the network.
fn multicast(interfaces: &[Interface]) -> Finding {
    const GROUP: Ipv4Addr = Ipv4Addr::new(224, 0, 0, 251);
    let echo = |own: Ipv4Addr| -> io::Result<usize> {
        let ear = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        ear.join_multicast_v4(&GROUP, &own)?;
        ear.set_read_timeout(Some(PATIENCE / 4))?;
        UdpSocket::bind((own, 0))?.send_to(b"garou", (GROUP, ear.local_addr()?.port()))?;
        ear.recv(&mut [0; 8])
    };
    let tries = interfaces.iter().filter_map(|one| match one.ip() {
        IpAddr::V4(own) => Some((one, echo(own))),
        IpAddr::V6(_) => None,
    });
    let tries: Vec<_> = tries.collect();
    match (tries.iter().find(|(_, heard)| heard.is_ok()), tries.first()) {
        (Some((interface, _)), _) => {
            Fine(format!("this machine sends and hears it on {}.", interface.name))
        }
        (None, Some((interface, _))) => Problem(format!(
            "it is blocked on {}, so tables cannot be found by name. Allow Garou or UDP port 5353 in the firewall, or join by address.",
            interface.name
        )),
        (None, None) => Note("there is no IPv4 network to try it on.".into()),
    }
}

fn reach(addresses: &[SocketAddr]) -> Finding {
    let mut causes = Vec::new();
    for address in addresses {
        causes.push(match TcpStream::connect_timeout(address, CONNECT_PATIENCE).map_err(|cause| cause.kind()) {
            Ok(_) => return Fine(format!("{address} takes connections.")),
            Err(ErrorKind::ConnectionRefused) => format!("{address} is there, but no table is on that port. Check the port on the host's screen."),
            Err(ErrorKind::TimedOut) => format!("{address} does not answer. The host's firewall, or a guest network that keeps devices apart, is the usual cause: try a phone's hotspot."),
            Err(cause) => format!("{address} cannot be reached ({cause}). Check that both machines are on the same Wi-Fi."),
        });
    }
    Problem(causes.join(" "))
}

fn port() -> Finding {
    match garou_hub::Listen::try_the_default_port().map_err(|cause| cause.kind()) {
        Ok(_) => Fine(format!("{DEFAULT_PORT} is free for hosting. A firewall must let it in.")),
        Err(ErrorKind::AddrInUse) => Note(format!(
            "{DEFAULT_PORT} is taken, perhaps by a table. A new one takes the next free port, which a firewall must let in."
        )),
        Err(cause) => Problem(format!(
            "this machine will not let Garou listen ({cause}). Allow it in your security software, or let somebody else host."
        )),
    }
}

fn data_folder() -> Finding {
    let try_writing = || -> Outcome<String> {
        let tables = Home::find()?.tables()?;
        let probe = tables.join(format!("doctor-{}", std::process::id()));
        let written = std::fs::write(&probe, [0; 4096]);
        let _ = std::fs::remove_file(&probe);
        written.map_err(|cause| format!("{}: {cause}", tables.display()))?;
        Ok(format!("tables are kept in {}.", tables.display()))
    };
    try_writing().map_or_else(
        |cause| {
            Problem(format!(
                "it cannot be written ({cause}). Make room, or set GAROU_HOME to another folder."
            ))
        },
        Fine,
    )
}

fn terminal() -> Finding {
    let setting = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting).unwrap_or_default();
    match crossterm::terminal::size() {
        _ if !io::stdout().is_terminal() || setting("TERM").as_deref() == Some("dumb") => {
            Note("this is not a full terminal, so Garou will use plain lines.".into())
        }
        Ok((columns, rows)) if columns < 80 || rows < 24 => {
            Note(format!("{columns}x{rows} is small. Make the window at least 80x24."))
        }
        _ if cfg!(unix) && !locale.to_uppercase().contains("UTF") => {
            Note("its locale is not UTF-8. If borders look wrong, add --ascii.".into())
        }
        Ok((columns, rows)) => Fine(format!("{columns}x{rows}.")),
        Err(cause) => {
            Note(format!("its size cannot be read ({cause}). If the screen is wrong, add --plain."))
        }
    }
}
