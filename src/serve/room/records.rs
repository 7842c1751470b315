//! A record for each student. Connections come and go, and the record stays.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc, time::Duration};

use super::liveness::Liveness;
use crate::{
    app::{
        App, Event,
        class::{Activity, Effort, Entry, QuestionId, Record, Student, Work},
    },
    serve::limits,
    table::cell_key,
};

/// A connection's right to write in a record. It lapses when another connection takes over.
pub struct Claim {
    /// As the student first spelled it.
    pub name: String,
    /// The student's place in the order of joining.
    pub seat: u64,
    pub liveness: Arc<Liveness>,
    key: String,
}

#[derive(Default)]
struct Attendee {
    name: String,
    seat: u64,
    /// The number of their latest visit, and where it came from.
    visit: u64,
    address: Option<IpAddr>,
    /// None once they have left.
    connection: Option<Arc<Liveness>>,
    /// A copy of the student's app, for the teacher to look at and for them to come back to.
    app: Option<Arc<App>>,
    record: Record,
}

/// The client has gone, has stopped reading, or has lost its name to a newer connection.
pub struct Gone;

/// Why a name cannot be had.
pub enum Refusal {
    Full,
    Held(Arc<Liveness>),
}

#[derive(Default)]
pub struct Records {
    /// By [`cell_key`], so that a record is one row of the gradebook. It also puts the roster in order.
    by_name: BTreeMap<String, Attendee>,
    connected: usize,
    seats: u64,
    visits: u64,
    pub open_question: Option<QuestionId>,
}

/// What a name is shown as, the `nth` time that it is in use at once.
pub fn numbered(name: &str, nth: u64) -> String {
    match nth {
        1 => name.to_owned(),
        _ => format!("{name} ({nth})"),
    }
}

impl Records {
    pub const fn connected(&self) -> usize {
        self.connected
    }

    fn named(&self, name: &str) -> Option<&Attendee> {
        self.by_name.get(&cell_key(name))
    }

    /// Which of those who share a name a newcomer most likely is: the first who last came from
    /// their address.
    pub fn recognise(&self, name: &str, address: IpAddr) -> u64 {
        let namesakes = (1..).map_while(|nth| self.named(&numbered(name, nth)));
        let from_there = namesakes
            .zip(1..)
            .find(|(it, _)| it.address == Some(address));
        from_there.map_or(1, |(_, nth)| nth)
    }

    pub fn is_shared(&self, user: &str) -> bool {
        self.named(&numbered(user, 2)).is_some()
    }

    /// Gives a name's record to a new connection. One that has it and still answers keeps it, and
    /// any other is ended.
    pub fn enter(
        &mut self,
        name: &str,
        address: IpAddr,
        capacity: usize,
    ) -> Result<Claim, Refusal> {
        match self
            .named(name)
            .and_then(|record| record.connection.as_ref())
        {
            Some(holder) if holder.is_answering() => return Err(Refusal::Held(holder.clone())),
            Some(holder) => holder.end(),
            None if self.connected == capacity => return Err(Refusal::Full),
            None => self.connected += 1,
        }
        let key = cell_key(name);
        let record = self.by_name.entry(key.clone()).or_insert_with(|| {
            self.seats += 1;
            Attendee {
                name: name.to_owned(),
                seat: self.seats,
                ..Attendee::default()
            }
        });
        let liveness = Arc::<Liveness>::default();
        self.visits += 1;
        record.visit = self.visits;
        record.address = Some(address);
        record.connection = Some(liveness.clone());
        Ok(Claim {
            name: record.name.clone(),
            seat: record.seat,
            liveness,
            key,
        })
    }

    fn claimed(&mut self, claim: &Claim) -> Option<&mut Attendee> {
        let record = self.by_name.get_mut(&claim.key)?;
        Arc::ptr_eq(record.connection.as_ref()?, &claim.liveness).then_some(record)
    }

    /// False if the claim had lapsed.
    pub fn leave(&mut self, claim: &Claim) -> bool {
        let Some(record) = self.claimed(claim) else {
            return false;
        };
        record.connection = None;
        self.connected -= 1;
        if self.by_name.len() - self.connected > limits::ABSENT_RECORDS {
            self.forget_one();
        }
        true
    }

    /// Keeps a server that runs for months from growing. Whoever did nothing goes first.
    fn forget_one(&mut self) {
        let absent = (self.by_name.iter()).filter(|(_, it)| it.connection.is_none());
        let least_missed = absent.min_by_key(|(_, record)| (record.has_marks(), record.visit));
        if let Some(key) = least_missed.map(|(key, _)| key.clone()) {
            self.by_name.remove(&key);
        }
    }

    /// Keeps the student's app, and leaves in `work` only what counts. Gives what they have to hear
    /// in return.
    pub fn report(
        &mut self,
        claim: &Claim,
        app: Arc<App>,
        work: &mut Vec<Work>,
        now: Duration,
    ) -> Result<Option<Event>, Gone> {
        let open = self.open_question;
        let attendee = self.claimed(claim).ok_or(Gone)?;
        attendee.app = Some(app);
        let handed_in = work.len();
        work.retain(|work| attendee.record.accept(work, open, now));
        Ok((work.len() < handed_in).then(|| Event::AnswerRefused {
            standing: attendee.record.reply.clone(),
        }))
    }

    pub fn app_of(&self, name: &str) -> Option<Arc<App>> {
        self.named(name)?.app.clone()
    }

    pub fn entries(&self, now: Duration) -> Vec<Entry> {
        let records = self.by_name.values();
        records.map(|record| record.entry(now)).collect()
    }
}

impl Attendee {
    fn student(&self) -> Option<&Student> {
        self.app.as_ref()?.role.student()
    }

    fn has_marks(&self) -> bool {
        let effort = self.student().and_then(|it| it.effort.as_ref());
        self.record.reply.is_some() || effort.is_some_and(Effort::is_tried)
    }

    fn entry(&self, now: Duration) -> Entry {
        let activity = match (&self.connection, &self.app) {
            (Some(connection), app) if connection.is_answering() => {
                app.as_deref().map_or(Activity::Following, App::activity)
            }
            _ => Activity::Gone,
        };
        (self.record).entry(self.name.clone(), self.student(), activity, now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::class::tests::Class;

    const CAPACITY: usize = 2;
    const NOW: Duration = Duration::ZERO;
    const HERE: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

    fn with_ann() -> (Records, Claim) {
        let mut records = Records::default();
        let ann = enter(&mut records, "Ann Lee");
        (records, ann)
    }

    fn enter(records: &mut Records, name: &str) -> Claim {
        records.enter(name, HERE, CAPACITY).ok().unwrap()
    }

    fn report(records: &mut Records, claim: &Claim, class: &Class) -> Result<Option<Event>, Gone> {
        records.report(claim, Arc::new(class.student.clone()), &mut Vec::new(), NOW)
    }

    fn is_held(records: &mut Records, name: &str) -> bool {
        matches!(records.enter(name, HERE, CAPACITY), Err(Refusal::Held(_)))
    }

    #[test]
    fn whoever_comes_back_is_counted_once_and_finds_their_work() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("C").student_types("aci");
        assert!(report(&mut records, &ann, &class).is_ok());
        records.leave(&ann);
        assert_eq!(records.entries(NOW)[0].activity, Activity::Gone);

        let again = enter(&mut records, "ann  lee");
        assert_eq!((&*again.name, again.seat), ("Ann Lee", 1));
        let (_, score) = records.entries(NOW)[0].score.clone().unwrap();
        assert_eq!((score.moves, score.hints), (1, 1));
        assert_eq!((records.entries(NOW).len(), records.connected()), (1, 1));
    }

    #[test]
    fn a_name_is_taken_over_only_from_a_dead_connection_even_in_a_full_class() {
        let (mut records, ann) = with_ann();
        enter(&mut records, "bo");
        assert!(matches!(
            records.enter("cy", HERE, CAPACITY),
            Err(Refusal::Full)
        ));
        assert!(is_held(&mut records, "ANN LEE"));

        ann.liveness.end();
        enter(&mut records, "ann lee");
        assert!(report(&mut records, &ann, &Class::new(1)).is_err());
        assert!(!records.leave(&ann));
        assert_eq!(records.connected(), 2);
    }

    #[test]
    fn numbers_that_a_spreadsheet_would_merge_are_one_name_and_sort_by_size() {
        let mut records = Records::default();
        enter(&mut records, "010");
        enter(&mut records, "007");
        assert!(is_held(&mut records, "7"));
        assert_eq!(records.entries(NOW)[0].name, "007");
    }

    #[test]
    fn a_namesake_is_known_by_their_address() {
        let (mut records, _) = with_ann();
        let [there, elsewhere] = [2, 3].map(|last| IpAddr::from([127, 0, 0, last]));
        assert!(records.enter("Ann Lee (2)", there, CAPACITY).is_ok());
        let recognise = |address| records.recognise("ann lee", address);
        assert_eq!([there, HERE, elsewhere].map(recognise), [2, 1, 1]);
    }

    #[test]
    fn an_answer_counts_once_and_only_while_its_question_is_open() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("A\n").student_types("a c\n");
        let reply = class.student.role.student().unwrap().reply.clone().unwrap();
        let mut hand_in = |open| {
            records.open_question = open;
            let (app, mut work) = (class.student.clone(), vec![Work::Answered(reply.clone())]);
            let refusal = records.report(&ann, Arc::new(app), &mut work, NOW);
            (work.len(), refusal.is_ok_and(|it| it.is_some()))
        };
        assert_eq!(hand_in(None), (0, true));
        assert_eq!(hand_in(Some(QuestionId(2))), (0, true));
        assert_eq!(hand_in(Some(QuestionId(1))), (1, false));
        assert_eq!(hand_in(Some(QuestionId(1))), (0, true));
        assert_eq!(records.entries(NOW)[0].right_answers, 1);
    }

    #[test]
    fn absent_students_are_bounded_and_those_with_marks_are_kept_longest() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("C").student_types("ac");
        assert!(report(&mut records, &ann, &class).is_ok());
        records.leave(&ann);
        for visitor in 0..limits::ABSENT_RECORDS + 5 {
            let claim = enter(&mut records, &visitor.to_string());
            records.leave(&claim);
        }
        assert_eq!(records.entries(NOW).len(), limits::ABSENT_RECORDS);
        assert!(records.app_of("Ann Lee").is_some());
    }
}
