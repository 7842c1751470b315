//! The join code, and the words that tell a class how to join.

use std::net::{IpAddr, SocketAddr};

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
        own_address().unwrap_or_else(|| "THIS-MACHINE".into())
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

/// The first address that another machine might reach. Container bridges come later in the list.
fn own_address() -> Option<String> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces
        .iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    usable
        .map(if_addrs::Interface::ip)
        .min_by_key(IpAddr::is_ipv6)
        .map(|address| address.to_string())
}

#[cfg(test)]
mod tests {
    use russh::keys::ssh_key::private::Ed25519Keypair;

    use super::*;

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
