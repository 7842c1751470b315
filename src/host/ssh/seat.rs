//! Who is in the room.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc};

use super::{
    limits,
    room::{Room, lock},
};
use crate::{
    app::{
        class::{Activity, Entry, Roster, Standing},
        practice::Practice,
    },
    text::{figure::counted, safe::printable},
};

#[derive(Default)]
pub struct Seats {
    /// By name in lower case, so that the roster is in order and `Ann` is told from `ann`.
    entries: BTreeMap<String, Entry>,
    pub present: usize,
    joins: u64,
    pub trouble: Option<String>,
}

impl Seats {
    pub fn roster(&self) -> Roster {
        Roster { entries: self.entries.values().cloned().collect(), trouble: self.trouble.clone() }
    }

    fn free_name(&self, user: &str) -> String {
        let name = printable(&user.trim().chars().take(limits::NAME_CHARS).collect::<String>());
        let name = if name.is_empty() { "student".to_owned() } else { name };
        let mut numbered =
            (1u64..).map(|nth| if nth == 1 { name.clone() } else { format!("{name} ({nth})") });
        numbered.find(|name| !self.entries.contains_key(&name.to_lowercase())).unwrap_or_default()
    }
}

/// One student's place. Dropping it frees the place, however the connection ended.
pub struct Seat {
    room: Arc<Room>,
    pub name: String,
    /// The order of joining, which tells apart two visits under one name.
    number: u64,
}

impl Seat {
    /// None if the class is full.
    pub fn take(room: &Arc<Room>, user: &str, address: IpAddr) -> Option<Self> {
        let mut taken = None;
        room.seats.send_if_modified(|seats| {
            if seats.present < room.capacity {
                let name = seats.free_name(user);
                seats
                    .entries
                    .insert(name.to_lowercase(), Entry { name: name.clone(), standing: Standing::default() });
                (seats.present, seats.joins) = (seats.present + 1, seats.joins + 1);
                room.log(&format!("{name} joined from {address} ({} here)", seats.present));
                taken = Some(Self { room: room.clone(), name, number: seats.joins });
            }
            taken.is_some()
        });
        taken
    }

    pub fn report(&self, standing: Standing) {
        self.room.seats.send_modify(|seats| {
            seats.entries.entry(self.name.to_lowercase()).and_modify(|entry| entry.standing = standing);
        });
    }

    /// Returns once the attempt is on disk, so that no student sees "Solved" for a lost result.
    pub async fn hand_in(&self, attempt: Box<Practice>) {
        let (room, name, number) = (self.room.clone(), self.name.clone(), self.number);
        room.log(&format!("{name} solved {} in {}", attempt.start.disks(), counted(attempt.moves, "move")));
        let write = move || {
            if let Some(results) = &room.results {
                room.set_trouble(lock(results).append(&name, number, &attempt).err().map(|error| error.0));
            }
        };
        _ = tokio::task::spawn_blocking(write).await;
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.room.seats.send_modify(|seats| {
            seats.present -= 1;
            self.room.log(&format!("{} left ({} here)", self.name, seats.present));
            // Whoever finished the challenge stays on the roster, as long as that stays bounded.
            let has_room = seats.entries.len() - seats.present <= self.room.capacity;
            let key = self.name.to_lowercase();
            match seats.entries.get_mut(&key).map(|entry| &mut entry.standing) {
                Some(standing)
                    if has_room && standing.score.as_ref().is_some_and(|score| score.left.is_zero()) =>
                {
                    standing.activity = Activity::Away;
                }
                _ => _ = seats.entries.remove(&key),
            }
        });
    }
}
