//! A record for each student. Connections come and go, and the record stays.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc, time::Duration};

use super::liveness::Liveness;
use crate::{
    app::{
        App, Event,
        class::{Activity, Effort, Entry, QuestionId, Reply, Role, Student},
    },
    serve::{files::Task, limits},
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
struct Record {
    name: String,
    seat: u64,
    /// The number of their latest visit, and where it came from.
    visit: u64,
    address: Option<IpAddr>,
    /// None once they have left.
    connection: Option<Arc<Liveness>>,
    /// The student's app, as their connection last reported it.
    app: Option<App>,
    /// The last answer that came in time.
    reply: Option<Reply>,
    right_answers: u64,
    /// When they last took up the challenge or got nearer its goal.
    last_progress: Duration,
}

/// Why a name cannot be had.
pub enum Refusal {
    Full,
    Held(Arc<Liveness>),
}

/// What follows from a report.
#[derive(Default)]
pub struct News {
    /// For the gradebook: each task, and whether they were right.
    pub marks: Vec<(Task, bool)>,
    /// For the student, if their answer came after its question had closed.
    pub refusal: Option<Event>,
}

#[derive(Default)]
pub struct Records {
    /// By [`cell_key`], so that a record is one row of the gradebook. It also puts the roster in order.
    by_name: BTreeMap<String, Record>,
    connected: usize,
    seats: u64,
    visits: u64,
    /// The room, and no one screen, decides whether an answer came in time.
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

    fn named(&self, name: &str) -> Option<&Record> {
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
            Record {
                name: name.to_owned(),
                seat: self.seats,
                ..Record::default()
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

    fn claimed(&mut self, claim: &Claim) -> Option<&mut Record> {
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

    /// Takes a student's app as it is `now`. None if the claim has lapsed.
    pub fn report(&mut self, claim: &Claim, app: &App, now: Duration) -> Option<News> {
        let open_question = self.open_question;
        let record = self.claimed(claim)?;
        let mut news = News::default();
        let student = app.role.student();
        let standing = record.reply.as_ref();
        if let Some(reply) = student.and_then(|it| it.reply.clone())
            && Some(&reply) != standing
        {
            let is_first = standing.is_none_or(|first| first.question != reply.question);
            if is_first && open_question == Some(reply.question) {
                record.right_answers += u64::from(reply.is_right);
                news.marks
                    .push((Task::Question(reply.question), reply.is_right));
                record.reply = Some(reply);
            } else {
                let standing = standing.cloned();
                news.refusal = Some(Event::AnswerRefused { standing });
            }
        }
        if let Some(effort) = student.and_then(|it| it.effort.as_ref()) {
            let earlier = record
                .effort()
                .filter(|it| it.challenge == effort.challenge);
            if effort.is_tried() && !earlier.is_some_and(Effort::is_tried) {
                news.marks.push((Task::Challenge(effort.challenge), false));
            }
            let is_no_nearer = earlier.is_some_and(|it| it.nearest() == effort.nearest());
            if !is_no_nearer || record.activity() != Activity::Solving {
                record.last_progress = now;
            }
        }
        if matches!(app.role, Role::Guest) {
            let known = record.app.as_ref().map(|it| it.library.finished());
            for lesson in app.library.finished() {
                if !known.as_ref().is_some_and(|known| known.contains(&lesson)) {
                    news.marks.push((Task::Lesson(lesson), true));
                }
            }
        }
        record.app = Some(app.clone());
        Some(news)
    }

    pub fn app_of(&self, name: &str) -> Option<&App> {
        self.named(name)?.app.as_ref()
    }

    pub fn entries(&self, now: Duration) -> Vec<Entry> {
        let records = self.by_name.values();
        records.map(|record| record.entry(now)).collect()
    }
}

impl Record {
    fn student(&self) -> Option<&Student> {
        self.app.as_ref()?.role.student()
    }

    fn effort(&self) -> Option<&Effort> {
        self.student()?.effort.as_ref()
    }

    fn has_marks(&self) -> bool {
        self.reply.is_some() || self.effort().is_some_and(Effort::is_tried)
    }

    fn activity(&self) -> Activity {
        if !self.connection.as_ref().is_some_and(|it| it.is_answering()) {
            return Activity::Gone;
        }
        self.app.as_ref().map_or(Activity::Following, App::activity)
    }

    fn entry(&self, now: Duration) -> Entry {
        let activity = self.activity();
        let has_stalled = now.saturating_sub(self.last_progress) >= limits::STUCK_AFTER;
        let unfinished = self.effort().filter(|effort| !effort.is_done());
        Entry {
            name: self.name.clone(),
            activity,
            score: self.effort().map(|it| (it.challenge, it.score())),
            is_stuck: activity == Activity::Solving
                && unfinished.is_some_and(|effort| has_stalled || effort.is_going_in_circles()),
            reply: self.reply.clone(),
            page_try: self.student().and_then(|it| it.page_try.clone()),
            right_answers: self.right_answers,
        }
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

    fn is_held(records: &mut Records, name: &str) -> bool {
        matches!(records.enter(name, HERE, CAPACITY), Err(Refusal::Held(_)))
    }

    #[test]
    fn whoever_comes_back_is_counted_once_and_finds_their_work() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("C").student_types("aci");
        records.report(&ann, &class.student, NOW);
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
        assert!(records.report(&ann, &Class::new(1).student, NOW).is_none());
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
        let mut report = |open| {
            records.open_question = open;
            let news = records.report(&ann, &class.student, NOW).unwrap();
            (news.marks, news.refusal.is_some())
        };
        assert_eq!(report(None), (vec![], true));
        assert_eq!(report(Some(QuestionId(2))), (vec![], true));
        let mark = (Task::Question(QuestionId(1)), true);
        assert_eq!(report(Some(QuestionId(1))), (vec![mark], false));
        assert_eq!(report(Some(QuestionId(1))), (vec![], false));
        assert_eq!(records.entries(NOW)[0].right_answers, 1);
    }

    #[test]
    fn the_first_move_is_a_try_and_a_minute_with_no_progress_is_stuck() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("C");
        let mut play = |keys, seconds| {
            let now = Duration::from_secs(seconds);
            let app = &class.student_types(keys).student;
            let marks = records.report(&ann, app, now).unwrap().marks;
            (!marks.is_empty(), records.entries(now)[0].is_stuck)
        };
        assert_eq!(play("", 100), (false, false));
        assert_eq!(play("ab", 159), (true, false));
        assert_eq!(play("", 160), (false, true));
        assert_eq!(play("bc", 161), (false, false));
        assert_eq!(play("cbbccbbccbbc", 162), (false, true));
    }

    #[test]
    fn absent_students_are_bounded_and_those_with_marks_are_kept_longest() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("C").student_types("ac");
        records.report(&ann, &class.student, NOW);
        records.leave(&ann);
        for visitor in 0..limits::ABSENT_RECORDS + 5 {
            let claim = enter(&mut records, &visitor.to_string());
            records.leave(&claim);
        }
        assert_eq!(records.entries(NOW).len(), limits::ABSENT_RECORDS);
        assert!(records.app_of("Ann Lee").is_some());
    }
}
