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

/// Prints each finding as it is made.
#[derive(Default)]
struct Report {
    has_a_problem: bool,
}

impl Report {
    fn add(&mut self, subject: &str, finding: Finding) -> io::Result<()> {
        self.has_a_problem |= matches!(finding, Problem(_));
        let (verdict, text) = match finding {
            Fine(text) => ("ok", text),
            Note(text) => ("note", text),
            Problem(text) => ("PROBLEM", text),
        };
        writeln!(io::stdout(), "{verdict:<8}{subject}: {}", safe(&text))
    }
}

pub async fn run(args: Args) -> Outcome {
    let mut report = Report::default();
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback() && interface.is_oper_up());
    report.add("interfaces", networks(&interfaces))?;

    let target = match &args.table {
        Some(typed) => Some((typed, Destination::find(typed).await)),
        None => None,
    };
    let stays_home = matches!(&target, Some((_, Ok(found))) if is_on_this_machine(found));
    if !mdns_allowed() {
        let text = "GAROU_NO_MDNS is set, so tables are neither announced nor looked for.";
        report.add("multicast", Note(text.into()))?;
    } else if !stays_home {
        report.add("multicast", multicast(&interfaces))?;
        try_the_tables_nearby(&mut report).await?;
    }
    match target {
        Some((typed, Ok(found))) => report.add(&safe(typed), reach(found.addresses()))?,
        Some((typed, Err(cause))) => report.add(&safe(typed), Problem(cause.to_string()))?,
        None => {}
    }

    report.add("port", port())?;
    if cfg!(windows) {
        report.add("firewall", Note(crate::firewall::WAY_BACK.into()))?;
    }
    let phones = "Android uses mobile data when the Wi-Fi has no internet. If the page does not load, turn mobile data off.";
    report.add("phones", Note(phones.into()))?;
    report.add("data folder", data_folder())?;
    report.add("terminal", terminal())?;
    Ok(if report.has_a_problem { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn is_on_this_machine(destination: &Destination) -> bool {
    destination.addresses().iter().all(|address| address.ip().is_loopback())
}

async fn try_the_tables_nearby(report: &mut Report) -> io::Result<()> {
    let tables = match tables_nearby(PATIENCE).await {
        Ok(tables) => tables,
        Err(cause) => return report.add("tables", Problem(cause.to_string())),
    };
    if tables.is_empty() {
        let text = "none is announced. If one is running, the network may block multicast or keep devices apart: try \"garou doctor ADDRESS\", with the address on the host's screen.";
        return report.add("tables", Note(text.into()));
    }
    for table in tables {
        report.add(&table.label, reach(&table.addresses))?;
    }
    Ok(())
}

fn networks(interfaces: &[Interface]) -> Finding {
    let list: Vec<String> = interfaces
        .iter()
        .map(|interface| format!("{} {}", interface.name, interface.ip()))
        .collect();
    let list = list.join(", ");
    match interfaces.iter().find(|interface| interface.is_p2p()) {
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

    let mut first_blocked = None;
    for interface in interfaces {
        let IpAddr::V4(own) = interface.ip() else { continue };
        if echo(own).is_ok() {
            return Fine(format!("this machine sends and hears it on {}.", interface.name));
        }
        first_blocked.get_or_insert(&interface.name);
    }
    match first_blocked {
        Some(name) => Problem(format!(
            "it is blocked on {name}, so tables cannot be found by name. Allow Garou or UDP port 5353 in the firewall, or join by address."
        )),
        None => Note("there is no IPv4 network to try it on.".into()),
    }
}

fn reach(addresses: &[SocketAddr]) -> Finding {
    let mut causes = Vec::new();
    for address in addresses {
        let connected = TcpStream::connect_timeout(address, CONNECT_PATIENCE);
        causes.push(match connected.map_err(|cause| cause.kind()) {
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
    match try_writing() {
        Ok(text) => Fine(text),
        Err(cause) => Problem(format!(
            "it cannot be written ({cause}). Make room, or set GAROU_HOME to another folder."
        )),
    }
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
