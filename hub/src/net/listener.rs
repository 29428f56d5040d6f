//! The listening socket, and the addresses at which it can be reached.

use super::handle::HubHandle;
use super::http::Site;
use super::neighbours;
use super::refusal::Refusals;
use super::slots::Slots;
use crate::error::Failure;
use crate::{Error, limits};
use garou_protocol::DEFAULT_PORT;
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;

fn bound_at(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // A restarted hub gets its port back at once. On Windows this would let two hubs share one.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket)
}

/// It takes no connections until it listens.
pub fn bound_everywhere(port: u16) -> io::Result<Socket> {
    match bound_at((Ipv6Addr::UNSPECIFIED, port).into()) {
        Err(cause) if cause.kind() != io::ErrorKind::AddrInUse => {
            bound_at((Ipv4Addr::UNSPECIFIED, port).into())
        }
        bound => bound,
    }
}

pub fn bind(address: Option<SocketAddr>) -> Result<TcpListener, Error> {
    let listening =
        |socket: Socket| socket.listen(limits::CONNECTIONS as i32).map(|()| socket.into());
    let everywhere = |port: u16| bound_everywhere(port).and_then(listening);
    let bound = match address {
        Some(address) => bound_at(address).and_then(listening),
        None => (DEFAULT_PORT..DEFAULT_PORT + 32)
            .find_map(|port| everywhere(port).ok())
            .map_or_else(|| everywhere(0), Ok),
    };
    let at = address.map_or("any port".into(), |address| address.to_string());
    bound.map_err(|source| Failure::CannotListen { at, source }.error())
}

/// This machine's address on its default route. Connecting a UDP socket sends nothing.
fn routed_address() -> io::Result<IpAddr> {
    const FOR_DOCUMENTATION: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect((FOR_DOCUMENTATION, DEFAULT_PORT))?;
    Ok(socket.local_addr()?.ip())
}

fn is_virtual(interface: &if_addrs::Interface) -> bool {
    const VIRTUAL: [&str; 16] = [
        "docker",
        "podman",
        "lxc",
        "lxd",
        "cni",
        "br-",
        "veth",
        "virbr",
        "vmnet",
        "vbox",
        "tun",
        "tap",
        "utun",
        "wg",
        "zt",
        "tailscale",
    ];
    // On Windows an adapter has whatever name its maker or its user gave it.
    const IN_A_VIRTUAL_NAME: [&str; 9] = [
        "vpn",
        "virtual",
        "vmware",
        "vethernet",
        "wireguard",
        "zerotier",
        "hamachi",
        "nordlynx",
        "tunnel",
    ];
    let name = interface.name.to_lowercase();
    // Whatever it is called, a tunnel has no neighbours, or an address that carriers and VPNs share out.
    let is_a_tunnel = |own: &if_addrs::Ifv4Addr| {
        own.prefixlen >= 30
            || matches!(own.ip.octets(), [100, 64..128, ..] | [198, 18 | 19, ..] | [25 | 26, ..])
    };
    interface.is_p2p()
        || matches!(&interface.addr, if_addrs::IfAddr::V4(own) if is_a_tunnel(own))
        || VIRTUAL.iter().any(|prefix| name.starts_with(prefix))
        || IN_A_VIRTUAL_NAME.iter().any(|word| name.contains(word))
}

/// The likeliest first: the network with the router, then any other real one, and last a VPN's or
/// a container's.
pub fn addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    // A link-local IPv6 address needs a scope that only the other machine knows.
    interfaces.retain(|interface| {
        let is_usable_ipv6 = bound.is_ipv6() && !interface.is_link_local();
        !interface.is_loopback() && (interface.ip().is_ipv4() || is_usable_ipv6)
    });
    interfaces.retain(|interface| !is_for_translation(interface.ip()));
    if interfaces.is_empty() {
        return vec![(Ipv4Addr::LOCALHOST, bound.port()).into()];
    }

    let routed = routed_address().ok();
    interfaces.sort_by_key(|interface| drawbacks(interface, routed));
    interfaces.iter().map(|interface| SocketAddr::new(interface.ip(), bound.port())).collect()
}

/// On an iPhone's hotspot, a Mac's 192.0.0.2 is only for translating to IPv6.
fn is_for_translation(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(own) if matches!(own.octets(), [192, 0, 0, ..8]))
}

/// What speaks against an interface as the way in, the worst first.
fn drawbacks(interface: &if_addrs::Interface, routed: Option<IpAddr>) -> [bool; 7] {
    let name = interface.name.to_lowercase();
    let is_wifi = cfg!(windows) && ["wi-fi", "wifi", "wlan"].iter().any(|word| name.contains(word));
    let is_home = matches!(interface.ip(), IpAddr::V4(address) if address.is_private());
    let is_routed = Some(interface.ip()) == routed;
    [
        !interface.is_oper_up(),
        is_virtual(interface),
        interface.is_link_local(),
        interface.ip().is_ipv6(),
        !is_wifi,
        !is_routed,
        !is_home,
    ]
}

pub async fn accept(listener: tokio::net::TcpListener, handle: HubHandle, site: Site) {
    // A displaced connection takes a moment to close, and its successor waits here for that.
    let mut slots = Slots::default();
    let served = Arc::new(Semaphore::new(limits::CONNECTIONS));
    let refusals = Refusals::new();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of descriptors, most likely. Spinning would not free any.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let peer = peer.ip().to_canonical();
        if !site.is_for_anybody && !neighbours::is_local(peer) {
            refusals.for_being_far_away(stream);
            continue;
        }
        let mut handle = handle.clone();
        handle.slot = slots.enter(peer);
        if handle.slot.is_none() {
            refusals.for_want_of_room(stream);
            continue;
        }
        let site = site.clone();
        let served = served.clone();
        tokio::spawn(async move {
            let serve = async {
                let Ok(permit) = served.acquire_owned().await else { return };
                super::http::serve(stream, peer, &site, handle.clone(), permit).await;
            };
            tokio::select! {
                () = serve => {}
                () = handle.displaced() => {}
            }
        });
    }
}
