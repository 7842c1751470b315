//! A record for each student, as plain data. Connections come and go, and the record stays.

use std::{collections::BTreeMap, net::IpAddr, time::Duration};

use crate::{
    app::{
        App,
        class::{Activity, Effort, Entry, QuestionId, Reply, Role, Student},
        scene::ChallengeId,
    },
    serve::limits,
    table::cell_key,
};

/// One connection's stay, counted from 1 in each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Visit(u64);

/// A connection's right to write in a record. It lapses when another connection takes over.
#[derive(Clone, Debug)]
pub struct Claim {
    /// As the student first spelled it.
    pub name: String,
    /// The student's place in the order of joining.
    pub seat: u64,
    pub visit: Visit,
    key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Answering,
    /// Still connected, but giving no sign of life.
    Silent,
    Left,
}

struct Record {
    name: String,
    seat: u64,
    /// The latest, and where it came from.
    visit: Visit,
    address: IpAddr,
    presence: Presence,
    /// The student's app, as their connection last reported it.
    app: Option<App>,
    /// The last answer that came in time.
    reply: Option<Reply>,
    right_answers: u64,
    /// When they last took up the challenge or got nearer its goal.
    last_progress: Duration,
}

/// Why a name cannot be had.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Full,
    Held(Visit),
}

/// What a report has added to a record.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct News {
    /// The roster looks different.
    pub is_visible: bool,
    /// The student has made their first move in this challenge.
    pub tried: Option<ChallengeId>,
    pub answer: Option<AnswerNews>,
    /// The lessons that they have finished by themselves since the last report.
    pub finished: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum AnswerNews {
    Taken(Reply),
    /// Its question had closed, and the record keeps the answer that it had.
    Late {
        standing: Option<Reply>,
    },
}

#[derive(Default)]
pub struct Records {
    /// By [`cell_key`], so that a record is one row of the gradebook. It also puts the roster in order.
    by_name: BTreeMap<String, Record>,
    capacity: usize,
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
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            ..Self::default()
        }
    }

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
        let from_there = namesakes.zip(1..).find(|(it, _)| it.address == address);
        from_there.map_or(1, |(_, nth)| nth)
    }

    pub fn is_shared(&self, user: &str) -> bool {
        self.named(&numbered(user, 2)).is_some()
    }

    /// Gives a name's record to a new connection. One that is connected keeps it, unless it is
    /// silent or is the visit that has been found `dead`; that visit is then given too, to be ended.
    pub fn enter(
        &mut self,
        name: &str,
        dead: Option<Visit>,
        address: IpAddr,
    ) -> Result<(Claim, Option<Visit>), Refusal> {
        let key = cell_key(name);
        let holder = (self.by_name.get(&key)).filter(|record| record.presence != Presence::Left);
        let replaced = holder.map(|record| record.visit);
        match holder {
            Some(record) if record.presence == Presence::Answering && replaced != dead => {
                return Err(Refusal::Held(record.visit));
            }
            Some(_) => {}
            None if self.connected == self.capacity => return Err(Refusal::Full),
            None => self.connected += 1,
        }
        self.visits += 1;
        let visit = Visit(self.visits);
        let record = self.by_name.entry(key.clone()).or_insert_with(|| {
            self.seats += 1;
            Record::new(name, self.seats, visit, address)
        });
        record.visit = visit;
        record.address = address;
        record.presence = Presence::Answering;
        let claim = Claim {
            name: record.name.clone(),
            seat: record.seat,
            visit,
            key,
        };
        Ok((claim, replaced))
    }

    fn claimed(&mut self, claim: &Claim) -> Option<&mut Record> {
        let record = self.by_name.get_mut(&claim.key)?;
        (record.visit == claim.visit && record.presence != Presence::Left).then_some(record)
    }

    /// False if the claim had lapsed.
    pub fn leave(&mut self, claim: &Claim) -> bool {
        let Some(record) = self.claimed(claim) else {
            return false;
        };
        record.presence = Presence::Left;
        self.connected -= 1;
        if self.by_name.len() - self.connected > limits::ABSENT_RECORDS {
            self.forget_one();
        }
        true
    }

    /// Keeps a server that runs for months from growing. Whoever did nothing goes first.
    fn forget_one(&mut self) {
        let absent = (self.by_name.iter()).filter(|(_, it)| it.presence == Presence::Left);
        let least_missed = absent.min_by_key(|(_, record)| (record.has_marks(), record.visit));
        if let Some(key) = least_missed.map(|(key, _)| key.clone()) {
            self.by_name.remove(&key);
        }
    }

    /// Says whether that is a change.
    pub fn set_answering(&mut self, claim: &Claim, is_answering: bool) -> bool {
        let presence = match is_answering {
            true => Presence::Answering,
            false => Presence::Silent,
        };
        let record = self.claimed(claim);
        record.is_some_and(|record| std::mem::replace(&mut record.presence, presence) != presence)
    }

    /// Takes a student's app as it is `now`. None if the claim has lapsed.
    pub fn report(&mut self, claim: &Claim, app: &App, now: Duration) -> Option<News> {
        let open_question = self.open_question;
        let record = self.claimed(claim)?;
        let mut news = News::default();
        let before = record.entry(now);
        let student = app.role.student();
        let standing = record.reply.as_ref();
        if let Some(reply) = student.and_then(|it| it.reply.clone())
            && Some(&reply) != standing
        {
            let is_first = standing.is_none_or(|first| first.question != reply.question);
            if is_first && open_question == Some(reply.question) {
                record.right_answers += u64::from(reply.is_right);
                record.reply = Some(reply.clone());
                news.answer = Some(AnswerNews::Taken(reply));
            } else {
                let standing = standing.cloned();
                news.answer = Some(AnswerNews::Late { standing });
            }
        }
        if let Some(effort) = student.and_then(|it| it.effort.as_ref()) {
            let earlier = record
                .effort()
                .filter(|it| it.challenge == effort.challenge);
            if effort.is_tried() && !earlier.is_some_and(Effort::is_tried) {
                news.tried = Some(effort.challenge);
            }
            let is_no_nearer = earlier.is_some_and(|it| it.nearest() == effort.nearest());
            if !is_no_nearer || before.activity != Activity::Solving {
                record.last_progress = now;
            }
        }
        if matches!(app.role, Role::Guest) {
            news.finished = app.library.finished();
            if let Some(earlier) = &record.app {
                let known = earlier.library.finished();
                news.finished.retain(|name| !known.contains(name));
            }
        }
        record.app = Some(app.clone());
        news.is_visible = record.entry(now) != before;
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
    fn new(name: &str, seat: u64, visit: Visit, address: IpAddr) -> Self {
        Self {
            name: name.to_owned(),
            seat,
            visit,
            address,
            presence: Presence::Answering,
            app: None,
            reply: None,
            right_answers: 0,
            last_progress: Duration::ZERO,
        }
    }

    fn student(&self) -> Option<&Student> {
        self.app.as_ref()?.role.student()
    }

    fn effort(&self) -> Option<&Effort> {
        self.student()?.effort.as_ref()
    }

    fn has_marks(&self) -> bool {
        self.reply.is_some() || self.effort().is_some_and(Effort::is_tried)
    }

    fn entry(&self, now: Duration) -> Entry {
        let activity = match self.presence {
            Presence::Answering => self.app.as_ref().map_or(Activity::Following, App::activity),
            Presence::Silent | Presence::Left => Activity::Gone,
        };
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

    const NOW: Duration = Duration::ZERO;
    const HERE: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

    fn with_ann() -> (Records, Claim) {
        let mut records = Records::new(2);
        let (ann, _) = records.enter("Ann Lee", None, HERE).unwrap();
        (records, ann)
    }

    #[test]
    fn whoever_comes_back_is_counted_once_and_finds_their_work() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("C").student_types("aci");
        records.report(&ann, &class.student, NOW);
        records.leave(&ann);
        assert_eq!(records.entries(NOW)[0].activity, Activity::Gone);

        let (again, replaced) = records.enter("ann  lee", None, HERE).unwrap();
        assert_eq!((&*again.name, again.seat, replaced), ("Ann Lee", 1, None));
        let (_, score) = records.entries(NOW)[0].score.clone().unwrap();
        assert_eq!((score.moves, score.hints), (1, 1));
        assert_eq!((records.entries(NOW).len(), records.connected()), (1, 1));
    }

    #[test]
    fn a_name_is_taken_over_only_from_a_dead_connection_even_in_a_full_class() {
        let (mut records, ann) = with_ann();
        let (bo, _) = records.enter("bo", None, HERE).unwrap();
        assert_eq!(records.enter("cy", None, HERE).err(), Some(Refusal::Full));
        let held = Some(Refusal::Held(ann.visit));
        assert_eq!(records.enter("ANN LEE", Some(bo.visit), HERE).err(), held);

        let (_, replaced) = records.enter("ann lee", Some(ann.visit), HERE).unwrap();
        assert_eq!(replaced, Some(ann.visit));
        assert_eq!(records.report(&ann, &Class::new(1).student, NOW), None);
        assert!(!records.leave(&ann));

        records.set_answering(&bo, false);
        assert_eq!(records.enter("bo", None, HERE).unwrap().1, Some(bo.visit));
        assert_eq!(records.connected(), 2);
    }

    #[test]
    fn numbers_that_a_spreadsheet_would_merge_are_one_name_and_sort_by_size() {
        let mut records = Records::new(3);
        records.enter("010", None, HERE).unwrap();
        let (first, _) = records.enter("007", None, HERE).unwrap();
        let refusal = records.enter("7", None, HERE).err();
        assert_eq!(refusal, Some(Refusal::Held(first.visit)));
        assert_eq!(records.entries(NOW)[0].name, "007");
    }

    #[test]
    fn a_namesake_is_known_by_their_address() {
        let (mut records, _) = with_ann();
        let [there, elsewhere] = [2, 3].map(|last| IpAddr::from([127, 0, 0, last]));
        records.enter("Ann Lee (2)", None, there).unwrap();
        let recognise = |address| records.recognise("ann lee", address);
        assert_eq!([there, HERE, elsewhere].map(recognise), [2, 1, 1]);
    }

    #[test]
    fn an_answer_counts_once_and_only_while_its_question_is_open() {
        let (mut records, ann) = with_ann();
        let mut class = Class::new(3);
        class.teacher_types("A\n").student_types("a c\n");
        let reply = class.student.role.student().unwrap().reply.clone();
        let mut report = |open| {
            records.open_question = open;
            records.report(&ann, &class.student, NOW).unwrap().answer
        };
        let late = Some(AnswerNews::Late { standing: None });
        assert_eq!(report(None), late);
        assert_eq!(report(Some(QuestionId(2))), late);
        assert_eq!(report(Some(QuestionId(1))), reply.map(AnswerNews::Taken));
        assert_eq!(report(Some(QuestionId(1))), None);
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
            let tried = records.report(&ann, app, now).unwrap().tried;
            (tried.is_some(), records.entries(now)[0].is_stuck)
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
            let (claim, _) = records.enter(&visitor.to_string(), None, HERE).unwrap();
            records.leave(&claim);
        }
        assert_eq!(records.entries(NOW).len(), limits::ABSENT_RECORDS);
        assert!(records.app_of("Ann Lee").is_some());
    }
}
