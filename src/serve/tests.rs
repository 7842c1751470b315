//! A headless class in which anything may happen, in any order, against a plain model of its marks.

use std::{
    collections::BTreeMap,
    fs,
    net::Ipv4Addr,
    path::Path,
    sync::{Arc, mpsc},
};

use proptest::prelude::*;

use super::{
    files::{ClassFiles, Clock, Job, Settings},
    room::{Mode, Room, newcomer::Newcomer, seat::Seat},
};
use crate::{
    app::{App, tests::app},
    lesson::read_own,
    progress::ProgressFile,
};

const ANSWERS: [u32; 3] = [7, 15, 31];
/// Few, so that there are namesakes.
const NAMES: [&str; 4] = ["Wei Li", "Jon", "John", "Zoë Müller"];

#[derive(Clone, Debug)]
enum Happening {
    /// The student joins if they are not there.
    Answer {
        student: usize,
        page: usize,
        is_right: bool,
    },
    Leave(usize),
    Sort,
    Rename(usize, usize),
    /// A new student, at the top.
    Add(usize),
    /// The site's own file, with the heading that it has given our column, or without that column.
    FreshExport(bool),
    Save,
    /// With no last save, as after SIGKILL.
    Restart,
}

fn happening() -> impl Strategy<Value = Happening> {
    let (student, name) = (0..6usize, 0..NAMES.len());
    let answer = |(student, page, is_right)| Happening::Answer {
        student,
        page,
        is_right,
    };
    prop_oneof![
        8 => (student.clone(), 0..ANSWERS.len(), prop::bool::weighted(0.7)).prop_map(answer),
        1 => student.clone().prop_map(Happening::Leave),
        1 => Just(Happening::Sort),
        2 => (student, name.clone()).prop_map(|(student, name)| Happening::Rename(student, name)),
        1 => name.prop_map(Happening::Add),
        1 => any::<bool>().prop_map(Happening::FreshExport),
        3 => Just(Happening::Save),
        1 => Just(Happening::Restart),
    ]
}

#[derive(Default)]
struct Model {
    name: &'static str,
    first_tries: BTreeMap<usize, bool>,
    has_finished: bool,
}

/// What `serve` puts together, with no thread for the files.
struct Server {
    room: Arc<Room>,
    files: ClassFiles,
    jobs: mpsc::Receiver<Job>,
    seats: BTreeMap<usize, (Seat, App)>,
}

impl Server {
    fn start(gradebook: &Path) -> Self {
        let mut lesson = "version = 2\ntitle = 'Sums'\n".to_owned();
        for answer in ANSWERS {
            lesson += &format!("[[page]]\ntext = 'Count.'\ntask = '?'\ngoal.number = {answer}\n");
        }
        let mut app = app(3);
        app.start_lesson(Arc::new(read_own(&lesson).unwrap()));
        let (queue, jobs) = mpsc::channel();
        let (path, sender) = (gradebook.with_extension("json"), queue.clone());
        let on_marks = move |student, marks| _ = sender.send(Job::Progress(student, marks));
        let progress = ProgressFile::open_for_class(path, &app.library, drop, on_marks).unwrap();
        let settings = Settings {
            results: None,
            gradebook: Some(gradebook),
            wants_bom: false,
            recalled: progress.marks(),
            clock: Clock {
                sleep: drop,
                ..Clock::SYSTEM
            },
        };
        let mode = Mode::Headless(mpsc::sync_channel(0).0);
        let mut server = Self {
            room: Arc::new(Room::new(app, None, 100, queue, mode, Some(progress))),
            files: ClassFiles::open(&settings).unwrap(),
            jobs,
            seats: BTreeMap::new(),
        };
        server.save();
        server
    }

    fn save(&mut self) {
        self.jobs.try_iter().for_each(|job| self.files.take(job));
        let report = self.files.save();
        assert_eq!(report.troubles, [""; 0]);
        self.room.note_save(report);
    }

    /// Gives whether the student has now finished.
    async fn answer(&mut self, student: usize, page: usize, answer: u32) -> bool {
        if !self.seats.contains_key(&student) {
            let newcomer = Newcomer::new(&id(student), self.room.state().list.clone());
            let seat = Seat::take(&self.room, &newcomer, Ipv4Addr::LOCALHOST.into()).await;
            let seat = seat.ok().unwrap();
            let app = seat.app().ok().unwrap();
            self.seats.insert(student, (seat, app));
        }
        let (seat, app) = self.seats.get_mut(&student).unwrap();
        // By way of the neighbouring page, so that a page that is done asks again.
        let way = if page == 0 {
            "[[][".to_owned()
        } else {
            "[[".to_owned() + &"]".repeat(page)
        };
        app.type_keys(&format!("{way}{answer}\n"));
        assert!(seat.report(app, Vec::new()).await.is_ok());
        app.library.courses.last().unwrap().is_finished()
    }
}

fn id(student: usize) -> String {
    (2000 + student).to_string()
}

async fn play(happenings: Vec<Happening>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.csv");
    let read = || Vec::from_iter(fs::read_to_string(&path).unwrap().lines().map(String::from));
    let new = |name| Model {
        name,
        ..Model::default()
    };
    let mut class = vec![new(NAMES[0]), new(NAMES[1])];
    fs::write(&path, "id,name\n2000,Wei Li\n2001,Jon\n").unwrap();
    let mut server = Server::start(&path);
    for happening in happenings {
        let (mut lines, count) = (read(), class.len());
        match happening {
            Happening::Answer {
                student,
                page,
                is_right,
            } => {
                let (student, answer) = (student % count, if is_right { ANSWERS[page] } else { 0 });
                class[student].first_tries.entry(page).or_insert(is_right);
                class[student].has_finished |= server.answer(student, page, answer).await;
            }
            Happening::Leave(student) => _ = server.seats.remove(&(student % count)),
            Happening::Sort => lines[1..].reverse(),
            Happening::Rename(student, name) => {
                let (id, model) = (id(student % count), &mut class[student % count]);
                let line = lines.iter_mut().find(|it| it.starts_with(&id)).unwrap();
                *line = line.replacen(model.name, NAMES[name], 1);
                model.name = NAMES[name];
            }
            Happening::Add(name) => {
                lines.insert(1, format!("{},{}", id(count), NAMES[name]));
                class.push(new(NAMES[name]));
            }
            Happening::FreshExport(has_column) => {
                lines = vec![format!(
                    "id,name{}",
                    if has_column {
                        ",Sums finished (777)"
                    } else {
                        ""
                    }
                )];
                lines.extend((0..count).map(|it| format!("{},{}", id(it), class[it].name)));
            }
            Happening::Save | Happening::Restart => {}
        }
        if lines != read() {
            fs::write(&path, lines.join("\n") + "\n").unwrap();
        }
        match happening {
            // A new student can join once the server has seen their row.
            Happening::Save | Happening::Add(_) => server.save(),
            Happening::Restart => {
                drop(server);
                server = Server::start(&path);
            }
            _ => {}
        }
    }
    server.save();

    let lines = read();
    let rows = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(rows.len(), 1 + class.len(), "{lines:?}");
    assert!(rows[0].len() <= 4, "{lines:?}");
    for (student, model) in class.iter().enumerate() {
        let row = rows.iter().find(|row| row[0] == id(student)).unwrap();
        let cell = |title| {
            let column = rows[0].iter().position(|it| it.starts_with(title))?;
            row.get(column)?.parse::<usize>().ok()
        };
        let right = model.first_tries.values().filter(|&&it| it).count();
        let right = (!model.first_tries.is_empty()).then_some(right);
        assert_eq!(
            (row[1], cell("Sums finished"), cell("Sums right")),
            (model.name, model.has_finished.then_some(1), right),
            "{lines:?}"
        );
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn every_mark_is_in_its_students_row_once(
        happenings in prop::collection::vec(happening(), 20..60)
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
        runtime.unwrap().block_on(play(happenings));
    }
}
