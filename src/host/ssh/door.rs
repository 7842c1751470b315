//! Connections that have not opened the screen yet.
//!
//! When there are too many, the oldest from the busiest address makes way. So connections left
//! idle cannot fill the door, and no address is ever banned: a whole class may share one.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    sync::{Arc, Mutex},
};

use tokio::sync::oneshot;

use super::lock::lock;

pub struct Door {
    capacity: usize,
    waiting: Mutex<Waiting>,
}

#[derive(Default)]
struct Waiting {
    arrivals: u64,
    /// By order of arrival. Dropping a sender evicts its connection.
    logins: BTreeMap<u64, (IpAddr, oneshot::Sender<()>)>,
}

/// A place at the door, given up when it is dropped.
pub struct Ticket {
    door: Arc<Door>,
    arrival: u64,
    pub address: IpAddr,
    pub evicted: oneshot::Receiver<()>,
}

impl Door {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            waiting: Mutex::default(),
        }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Ticket {
        if lock(&self.waiting).logins.len() >= self.capacity {
            self.evict();
        }
        let (sender, evicted) = oneshot::channel();
        let mut waiting = lock(&self.waiting);
        waiting.arrivals += 1;
        let arrival = waiting.arrivals;
        waiting.logins.insert(arrival, (address, sender));
        Ticket {
            door: self.clone(),
            arrival,
            address,
            evicted,
        }
    }

    pub fn evict(&self) {
        let logins = &mut lock(&self.waiting).logins;
        let mut counts = HashMap::<IpAddr, usize>::new();
        logins
            .values()
            .for_each(|(address, _)| *counts.entry(*address).or_default() += 1);
        let oldest_of_busiest = logins
            .iter()
            .rev()
            .max_by_key(|(_, (address, _))| counts[address]);
        if let Some((&arrival, _)) = oldest_of_busiest {
            logins.remove(&arrival);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.door.waiting).logins.remove(&self.arrival);
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot::error::TryRecvError;

    use super::*;

    #[test]
    fn the_oldest_login_of_the_busiest_address_makes_way() {
        let door = Arc::new(Door::new(3));
        let mut tickets = [1, 2, 2, 3].map(|host| door.admit([127, 0, 0, host].into()));
        let evicted = tickets
            .each_mut()
            .map(|ticket| ticket.evicted.try_recv() == Err(TryRecvError::Closed));
        assert_eq!(evicted, [false, true, false, false]);
        drop(tickets);
        assert!(lock(&door.waiting).logins.is_empty());
    }
}
