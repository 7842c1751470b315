//! Connections that have not opened the screen yet.
//!
//! When there are too many, the oldest from the busiest address makes way. So connections left
//! idle cannot keep students out, and no address is ever banned: a whole class may share one.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    sync::{Arc, Mutex},
};

use tokio::sync::oneshot;

use crate::lock::lock;

pub struct Logins {
    capacity: usize,
    waiting: Mutex<Waiting>,
}

#[derive(Default)]
struct Waiting {
    arrivals: u64,
    /// Dropping a sender evicts its connection.
    by_arrival: BTreeMap<u64, (IpAddr, oneshot::Sender<()>)>,
}

/// A place among them, given up when it is dropped.
pub struct Place {
    logins: Arc<Logins>,
    arrival: u64,
    pub address: IpAddr,
    pub evicted: oneshot::Receiver<()>,
}

impl Logins {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            waiting: Mutex::default(),
        }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Place {
        if lock(&self.waiting).by_arrival.len() >= self.capacity {
            self.evict();
        }
        let (sender, evicted) = oneshot::channel();
        let mut waiting = lock(&self.waiting);
        waiting.arrivals += 1;
        let arrival = waiting.arrivals;
        waiting.by_arrival.insert(arrival, (address, sender));
        Place {
            logins: self.clone(),
            arrival,
            address,
            evicted,
        }
    }

    pub fn evict(&self) {
        let logins = &mut lock(&self.waiting).by_arrival;
        let mut counts = HashMap::<IpAddr, usize>::new();
        for (address, _) in logins.values() {
            *counts.entry(*address).or_default() += 1;
        }
        let oldest_of_busiest = logins
            .iter()
            .rev()
            .max_by_key(|(_, (address, _))| counts[address]);
        if let Some((&arrival, _)) = oldest_of_busiest {
            logins.remove(&arrival);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.logins.waiting).by_arrival.remove(&self.arrival);
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot::error::TryRecvError;

    use super::*;

    #[test]
    fn the_oldest_login_of_the_busiest_address_makes_way() {
        let logins = Arc::new(Logins::new(3));
        let mut places = [1, 2, 2, 3].map(|host| logins.admit([127, 0, 0, host].into()));
        let evicted = places
            .each_mut()
            .map(|place| place.evicted.try_recv() == Err(TryRecvError::Closed));
        assert_eq!(evicted, [false, true, false, false]);
        drop(places);
        assert!(lock(&logins.waiting).by_arrival.is_empty());
    }
}
