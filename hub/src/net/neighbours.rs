//! Who counts as being on this machine's own network.

use if_addrs::IfAddr;
use std::net::IpAddr;

/// A router may lease an IPv6 address alone, though its neighbours share this many bits of it.
const IPV6_LINK_BITS: u8 = 64;

/// The interfaces are asked for afresh, since they come and go.
pub fn is_local(peer: IpAddr) -> bool {
    let interfaces = || if_addrs::get_if_addrs().unwrap_or_default();
    is_never_on_the_internet(peer) || interfaces().iter().any(|own| is_on_link(peer, &own.addr))
}

fn is_never_on_the_internet(peer: IpAddr) -> bool {
    match peer {
        IpAddr::V4(peer) => peer.is_loopback() || peer.is_private() || peer.is_link_local(),
        IpAddr::V6(peer) => {
            peer.is_loopback() || peer.is_unique_local() || peer.is_unicast_link_local()
        }
    }
}

fn is_on_link(peer: IpAddr, own: &IfAddr) -> bool {
    let (shared_bits, link_bits) = match (peer, own) {
        (IpAddr::V4(peer), IfAddr::V4(own)) => {
            ((peer.to_bits() ^ own.ip.to_bits()).leading_zeros(), own.prefixlen)
        }
        (IpAddr::V6(peer), IfAddr::V6(own)) => {
            ((peer.to_bits() ^ own.ip.to_bits()).leading_zeros(), own.prefixlen.min(IPV6_LINK_BITS))
        }
        _ => return false,
    };
    // Some tunnels report no mask, which would make neighbours of everybody.
    link_bits > 0 && shared_bits >= link_bits.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use if_addrs::{Ifv4Addr, Ifv6Addr};

    fn interface(own: &str) -> IfAddr {
        let (ip, bits) = own.split_once('/').unwrap();
        let prefixlen = bits.parse().unwrap();
        match ip.parse().unwrap() {
            IpAddr::V4(ip) => IfAddr::V4(Ifv4Addr { ip, netmask: ip, prefixlen, broadcast: None }),
            IpAddr::V6(ip) => IfAddr::V6(Ifv6Addr { ip, netmask: ip, prefixlen, broadcast: None }),
        }
    }

    #[test]
    fn loopback_private_and_link_local_addresses_are_local_on_any_machine() {
        let is_always_local = |peer: &str| is_never_on_the_internet(peer.parse().unwrap());
        for peer in ["127.0.0.9", "10.1.2.3", "172.31.0.1", "192.168.1.7", "169.254.3.4"] {
            assert!(is_always_local(peer), "{peer}");
        }
        for peer in ["::1", "fd12::1", "fe80::1"] {
            assert!(is_always_local(peer), "{peer}");
        }
        for peer in ["172.32.0.1", "100.64.0.1", "203.0.113.5", "2001:db8::1"] {
            assert!(!is_always_local(peer), "{peer}");
        }
    }

    #[test]
    fn any_other_address_is_local_only_on_the_network_of_an_interface() {
        for (peer, own, is_neighbour) in [
            ("203.0.113.5", "203.0.113.200/24", true),
            ("203.0.113.5", "203.0.113.200/25", false),
            ("203.0.113.5", "198.51.100.1/0", false),
            ("203.0.113.5", "2001:db8::1/64", false),
            ("2001:db8:0:1::5", "2001:db8:0:1:aa::1/64", true),
            ("2001:db8:0:1::5", "2001:db8:0:1:aa::1/128", true),
            ("2001:db8:0:2::5", "2001:db8:0:3::1/64", false),
        ] {
            let verdict = is_on_link(peer.parse().unwrap(), &interface(own));
            assert_eq!(verdict, is_neighbour, "{peer} from {own}");
        }
    }
}
