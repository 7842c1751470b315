//! A record for each student. Connections come and go, and the record stays.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc, time::Duration};

use super::{liveness::Liveness, newcomer::Newcomer};
use crate::{
    app::{
        App, Event,
        class::{Activity, Effort, Entry, QuestionId, Record, Student, Work},
    },
    gradebook::{Corrections, Identity, StudentKey},
    serve::limits,
    table::ClassList,
};

/// A connection's right to write in a record. It lapses when another connection takes over.
pub struct Claim {
    /// As the class list has it, or else as the student first spelled it.
    pub name: String,
    /// The student's place in the order of joining.
    pub seat: u64,
    pub liveness: Arc<Liveness>,
    /// Whether the class list lacked them.
    pub is_unlisted: bool,
}

#[derive(Default)]
struct Attendee {
    name: String,
    identity: Arc<Identity>,
    /// They were in no class list when they first came, and nothing but a name says who they are.
    is_guest: bool,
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
    Held {
        holder: Arc<Liveness>,
        is_guest: bool,
    },
}

#[derive(Default)]
pub struct Records {
    by_seat: BTreeMap<u64, Attendee>,
    /// Each student's seat, in the roster's order.
    seat_of: BTreeMap<StudentKey, u64>,
    connected: usize,
    seats: u64,
    visits: u64,
    pub open_question: Option<QuestionId>,
}

impl Records {
    pub const fn connected(&self) -> usize {
        self.connected
    }

    fn find(&self, student: &Identity) -> Option<&Attendee> {
        self.by_seat.get(self.seat_of.get(&student.key())?)
    }

    /// Which of the guests who share a name a newcomer most likely is: the first who last came from
    /// their address. A listed student is always the first.
    pub fn recognise(&self, newcomer: &Newcomer, address: IpAddr) -> u64 {
        if !self.find(&newcomer.identity).is_some_and(|it| it.is_guest) {
            return 1;
        }
        let namesakes = (1..).map_while(|nth| self.find(&newcomer.identity(nth)));
        let from_there = namesakes
            .zip(1..)
            .find(|(it, _)| it.address == Some(address));
        from_there.map_or(1, |(_, nth)| nth)
    }

    pub fn is_shared(&self, newcomer: &Newcomer) -> bool {
        self.find(&newcomer.identity(2)).is_some()
    }

    /// Gives a student's record to a new connection. One that has it and still answers keeps it, and
    /// any other is ended.
    pub fn enter(
        &mut self,
        student: Identity,
        list: Option<&ClassList>,
        address: IpAddr,
        capacity: usize,
    ) -> Result<Claim, Refusal> {
        // Their row may have been corrected while they were asked a question.
        let row = list.and_then(|list| student.find_in(list));
        let student = row.map_or(student, Identity::of);
        let known = self.find(&student);
        match known.and_then(|it| Some((it.connection.clone()?, it.is_guest))) {
            Some((holder, is_guest)) if holder.is_answering() => {
                return Err(Refusal::Held { holder, is_guest });
            }
            Some((holder, _)) => holder.end(),
            None if self.connected == capacity => return Err(Refusal::Full),
            None => self.connected += 1,
        }
        let seat = *self.seat_of.entry(student.key()).or_insert(self.seats + 1);
        self.seats = self.seats.max(seat);
        let record = self.by_seat.entry(seat).or_insert_with(|| Attendee {
            name: student.name.clone(),
            identity: Arc::new(student),
            is_guest: row.is_none(),
            ..Attendee::default()
        });
        if let Some(row) = row {
            record.name.clone_from(&row.name);
        }
        let liveness = Arc::<Liveness>::default();
        self.visits += 1;
        record.visit = self.visits;
        record.address = Some(address);
        record.connection = Some(liveness.clone());
        let has_no_row = |list: &ClassList| row.is_none() && list.row_of(&record.name).is_none();
        Ok(Claim {
            name: record.name.clone(),
            seat,
            liveness,
            is_unlisted: list.is_some_and(has_no_row),
        })
    }

    /// Follows the students whose rows have changed. Where two turn out to be one, the later visit
    /// keeps the seat.
    pub fn correct(&mut self, corrections: &Corrections, list: &ClassList) {
        let mut corrected = Vec::new();
        for (old, new) in corrections {
            if let Some(seat) = self.seat_of.remove(old)
                && let Some(record) = self.by_seat.get_mut(&seat)
            {
                let name = new.find_in(list).map_or(&new.name, |row| &row.name);
                record.name.clone_from(name);
                record.identity = Arc::new(new.clone());
                record.is_guest &= new.ids.is_empty();
                corrected.push((new.key(), seat));
            }
        }
        for (key, seat) in corrected {
            let mut seats = Vec::from_iter(self.seat_of.get(&key).copied());
            seats.push(seat);
            seats.sort_by_key(|seat| self.by_seat.get(seat).map(|it| it.visit));
            self.seat_of.extend(seats.pop().map(|latest| (key, latest)));
            let earlier = seats.pop().and_then(|seat| self.by_seat.remove(&seat));
            if let Some(connection) = earlier.and_then(|it| it.connection) {
                connection.end();
                self.connected -= 1;
            }
        }
    }

    fn claimed(&mut self, claim: &Claim) -> Option<&mut Attendee> {
        let record = self.by_seat.get_mut(&claim.seat)?;
        Arc::ptr_eq(record.connection.as_ref()?, &claim.liveness).then_some(record)
    }

    /// Who has the claim, as the gradebook now knows them.
    pub fn identity(&mut self, claim: &Claim) -> Result<Arc<Identity>, Gone> {
        Ok(self.claimed(claim).ok_or(Gone)?.identity.clone())
    }

    /// False if the claim had lapsed.
    pub fn leave(&mut self, claim: &Claim) -> bool {
        let Some(record) = self.claimed(claim) else {
            return false;
        };
        record.connection = None;
        self.connected -= 1;
        if self.by_seat.len() - self.connected > limits::ABSENT_RECORDS {
            self.forget_one();
        }
        true
    }

    /// Keeps a server that runs for months from growing. Whoever did nothing goes first.
    fn forget_one(&mut self) {
        let absent = (self.by_seat.iter()).filter(|(_, it)| it.connection.is_none());
        let least_missed = absent.min_by_key(|(_, record)| (record.has_marks(), record.visit));
        if let Some((&seat, record)) = least_missed {
            self.seat_of.remove(&record.identity.key());
            self.by_seat.remove(&seat);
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

    pub fn app_in(&self, seat: u64) -> Option<Arc<App>> {
        self.by_seat.get(&seat)?.app.clone()
    }

    /// By the name that the roster shows.
    pub fn app_of(&self, name: &str) -> Option<Arc<App>> {
        self.by_seat
            .values()
            .find(|it| it.name == name)?
            .app
            .clone()
    }

    pub fn entries(&self, now: Duration) -> Vec<Entry> {
        let records = self.seat_of.values().filter_map(|it| self.by_seat.get(it));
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
        records
            .enter(Identity::named(name), None, HERE, CAPACITY)
            .ok()
            .unwrap()
    }

    fn report(records: &mut Records, claim: &Claim, class: &Class) -> Result<Option<Event>, Gone> {
        records.report(claim, Arc::new(class.student.clone()), &mut Vec::new(), NOW)
    }

    fn is_held(records: &mut Records, name: &str) -> bool {
        matches!(
            records.enter(Identity::named(name), None, HERE, CAPACITY),
            Err(Refusal::Held { .. })
        )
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
            records.enter(Identity::named("cy"), None, HERE, CAPACITY),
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
        assert!(
            records
                .enter(Identity::named("Ann Lee (2)"), None, there, CAPACITY)
                .is_ok()
        );
        let recognise = |address| records.recognise(&Newcomer::new("ann lee", None), address);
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
