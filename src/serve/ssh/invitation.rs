//! The join code, and the words that tell a class how to join.

use std::net::{IpAddr, SocketAddr};

use if_addrs::Interface;
use russh::keys::{HashAlg, PrivateKey};

use crate::app::class::Invitation;

/// No two of these are mistaken for each other on a projector.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const CODE_LENGTH: u32 = 8;

pub fn random_code() -> Result<String, getrandom::Error> {
    let (random, base) = (getrandom::u64()?, ALPHABET.len() as u64);
    Ok((0..CODE_LENGTH)
        .map(|place| char::from(ALPHABET[(random / base.pow(place) % base) as usize]))
        .collect())
}

pub fn write(address: SocketAddr, code: Option<String>, key: &PrivateKey) -> Invitation {
    let port = address.port();
    let host = if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        own_address(&interfaces, address.ip()).map_or("THIS-MACHINE".into(), |own| own.to_string())
    } else {
        address.ip().to_string()
    };
    let command = if port == 22 {
        format!("ssh NAME@{host}")
    } else {
        format!("ssh -p {port} NAME@{host}")
    };
    let mut lines = vec![
        format!("Students run:  {command}  (with their own name)"),
        code.as_ref().map_or_else(
            || "Join code:     none, the class is open".into(),
            |code| format!("Join code:     {code}  (ssh asks for it as the password)"),
        ),
        format!("Host key:      {}", key.fingerprint(HashAlg::Sha256)),
    ];
    if address.ip().is_loopback() {
        lines.push(format!(
            "Only this machine can join. For the room, use --listen 0.0.0.0:{port}"
        ));
    }
    Invitation {
        command,
        code,
        lines,
    }
}

/// The address by which the room is most likely to reach a server that listens on `wildcard`.
/// A VPN's tunnel is the last choice. Among equals the first wins: container bridges come later.
fn own_address(interfaces: &[Interface], wildcard: IpAddr) -> Option<IpAddr> {
    interfaces
        .iter()
        .filter(|interface| interface.is_oper_up())
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        // `0.0.0.0` takes no IPv6 connections, and `[::]` takes both kinds.
        .filter(|interface| interface.ip().is_ipv4() || wildcard.is_ipv6())
        .min_by_key(|interface| (interface.is_p2p(), interface.ip().is_ipv6()))
        .map(Interface::ip)
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr};
    use russh::keys::ssh_key::private::Ed25519Keypair;

    use super::*;

    #[test]
    fn the_address_is_that_of_an_interface_that_is_up() {
        // The fields differ by system, so the machine's own first interface is the template.
        let template = if_addrs::get_if_addrs().unwrap().remove(0);
        let interface = |ip: [u8; 4], oper_status, is_p2p| Interface {
            addr: IfAddr::V4(Ifv4Addr {
                ip: ip.into(),
                netmask: Ipv4Addr::BROADCAST,
                prefixlen: 32,
                broadcast: None,
            }),
            oper_status,
            is_p2p,
            ..template.clone()
        };
        let interfaces = [
            interface([127, 0, 0, 1], IfOperStatus::Up, false),
            interface([192, 0, 2, 1], IfOperStatus::Down, false),
            interface([192, 0, 2, 2], IfOperStatus::Up, true),
            interface([192, 0, 2, 3], IfOperStatus::Up, false),
        ];
        let among_first = |count| own_address(&interfaces[..count], Ipv4Addr::UNSPECIFIED.into());
        assert_eq!(among_first(2), None);
        assert_eq!(among_first(3), Some([192, 0, 2, 2].into()));
        assert_eq!(among_first(4), Some([192, 0, 2, 3].into()));
    }

    #[test]
    fn an_invitation_for_every_interface_names_one_address() {
        let invitation = write(
            ([0, 0, 0, 0], 22).into(),
            None,
            &Ed25519Keypair::from_seed(&[1; 32]).into(),
        );
        assert!(
            invitation.command.starts_with("ssh NAME@")
                && !invitation.lines.concat().contains("0.0.0.0")
        );
    }
}
