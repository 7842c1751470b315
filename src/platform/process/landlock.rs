//! Linux's Landlock, by which a process gives up files, the network and signals for good.

use std::{env, ffi::OsString, io, path::Path};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

/// An older kernel enforces the part of this that it knows.
const NEWEST: ABI = ABI::V10;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// Why this machine cannot keep a program to its folder, if it cannot.
pub fn why_unconfined() -> Option<&'static str> {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = required.handle_access(AccessFs::from_all(ABI::V1));
    if ruleset.and_then(Ruleset::create).is_err() {
        Some("this kernel has no Landlock, which came with Linux 5.13")
    } else if env::current_exe().is_err() {
        Some("/proc is not mounted")
    } else {
        None
    }
}

/// Does nothing on a kernel without Landlock.
pub fn restrict_paths(home: &Path, readable: &[OsString]) -> io::Result<()> {
    let status = restrict(home, readable).map_err(io::Error::other)?;
    if status != RulesetStatus::NotEnforced {
        // Root could still raise its limits, and read the teacher's variables in `/proc`.
        let none = CapabilitySets {
            effective: CapabilitySet::empty(),
            permitted: CapabilitySet::empty(),
            inheritable: CapabilitySet::empty(),
        };
        set_capabilities(None, none)?;
    }
    Ok(())
}

fn restrict(home: &Path, readable: &[OsString]) -> Result<RulesetStatus, RulesetError> {
    let read_and_write = AccessFs::ReadFile | AccessFs::WriteFile;
    let restricted = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules([home], AccessFs::from_all(NEWEST)))?
        .add_rules(path_beneath_rules(DEVICES, read_and_write))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .restrict_self()?;
    Ok(restricted.ruleset)
}
