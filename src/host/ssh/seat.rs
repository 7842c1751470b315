//! Who is in the room.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc};

use unicode_width::UnicodeWidthChar;

use super::{limits, lock::lock, room::Room};
use crate::{
    app::{
        class::{Activity, Entry, Finish, Roster, Standing},
        scene::ChallengeId,
    },
    text::{numeral::counted, safe::printable},
};

#[derive(Default)]
pub struct Seats {
    /// By [`likeness`], which also puts the roster in order.
    entries: BTreeMap<String, Entry>,
    pub present: usize,
    joins: u64,
    challenge: Option<ChallengeId>,
    pub disk_fault: Option<String>,
    pub bug: Option<String>,
}

impl Seats {
    pub fn roster(&self) -> Roster {
        let troubles = self.disk_fault.iter().chain(&self.bug).cloned().collect();
        Roster {
            entries: self.entries.values().cloned().collect(),
            troubles,
        }
    }

    /// A new challenge clears away those who finished the last one and left. Says if it was new.
    pub fn turn_to(&mut self, challenge: Option<ChallengeId>) -> bool {
        let is_new = std::mem::replace(&mut self.challenge, challenge) != challenge;
        if is_new {
            self.entries
                .retain(|_, entry| entry.standing.activity != Activity::Away);
        }
        is_new
    }

    fn free_name(&self, user: &str) -> String {
        let (mut name, mut columns) = (printable(user.trim()), 0);
        name.retain(|c| {
            columns += c.width().unwrap_or(0).max(1);
            columns <= limits::NAME_COLUMNS
        });
        let name = if likeness(&name).is_empty() {
            "student".to_owned()
        } else {
            name
        };
        let mut numbered = (1u64..).map(|nth| {
            if nth == 1 {
                name.clone()
            } else {
                format!("{name} ({nth})")
            }
        });
        numbered
            .find(|name| !self.entries.contains_key(&likeness(name)))
            .unwrap_or_default()
    }
}

/// What names share if they differ only in case, or in characters that take no room.
fn likeness(name: &str) -> String {
    name.replace(|c: char| c.width() == Some(0), "")
        .trim()
        .to_lowercase()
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
                seats.entries.insert(
                    likeness(&name),
                    Entry {
                        name: name.clone(),
                        standing: Standing::default(),
                    },
                );
                (seats.present, seats.joins) = (seats.present + 1, seats.joins + 1);
                room.log(&format!(
                    "{name} joined from {address} ({} here)",
                    seats.present
                ));
                taken = Some(Self {
                    room: room.clone(),
                    name,
                    number: seats.joins,
                });
            }
            taken.is_some()
        });
        taken
    }

    pub fn report(&self, standing: Standing) {
        self.room.seats.send_modify(|seats| {
            seats
                .entries
                .entry(likeness(&self.name))
                .and_modify(|entry| entry.standing = standing);
        });
    }

    /// Returns once the attempt is on disk, so that no student sees "Solved" for a lost result.
    pub async fn hand_in(&self, finish: Box<Finish>) {
        let (room, name, number) = (self.room.clone(), self.name.clone(), self.number);
        room.log(&format!(
            "{name} solved {} in {}",
            finish.attempt.start.disks(),
            counted(finish.attempt.moves, "move")
        ));
        let write = move || {
            if let Some(results) = &room.results {
                room.note_disk_fault(
                    lock(results)
                        .append(&name, number, &finish)
                        .err()
                        .map(|error| error.0),
                );
            }
        };
        self.room.note_bug(
            "the writing of a result",
            tokio::task::spawn_blocking(write).await.err(),
        );
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.room.seats.send_modify(|seats| {
            seats.present -= 1;
            self.room
                .log(&format!("{} left ({} here)", self.name, seats.present));
            // Whoever finished the challenge stays on the roster, as long as that stays bounded.
            let has_room = seats.entries.len() - seats.present <= self.room.capacity;
            let key = likeness(&self.name);
            match seats.entries.get_mut(&key).map(|entry| &mut entry.standing) {
                Some(standing)
                    if has_room
                        && standing
                            .score
                            .as_ref()
                            .is_some_and(|score| score.left.is_zero()) =>
                {
                    standing.activity = Activity::Away;
                }
                _ => _ = seats.entries.remove(&key),
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        app::{class::Score, tests::app},
        puzzle::Step,
    };

    #[test]
    fn names_that_look_alike_are_numbered_until_their_owner_is_gone() {
        let room = Arc::new(Room::new(app(3), None, 9, None, None));
        let take = |user: &str| Seat::take(&room, user, [127, 0, 0, 1].into()).unwrap();
        let [ann, others @ ..] =
            ["ann", "Ann", "ann\u{200b}", "\u{200b}", &"山".repeat(40)].map(take);
        let names = others.each_ref().map(|seat| seat.name.as_str());
        assert_eq!(
            names,
            ["Ann (2)", "ann\u{200b} (3)", "student", &"山".repeat(15)]
        );

        let score = Some(Score {
            challenge: None,
            moves: 7,
            left: Step::ZERO,
            hints: 0,
        });
        ann.report(Standing {
            activity: Activity::Challenge,
            score,
        });
        drop(ann);
        assert_eq!(take("ann").name, "ann (4)");
        room.seats
            .send_if_modified(|seats| seats.turn_to(Some(ChallengeId(2))));
        assert_eq!(take("ann").name, "ann");
    }
}
