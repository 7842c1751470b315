//! All that there is to say of the app at one moment, the most important first.

use super::{board, calls, script::Script};
use crate::{
    app::{
        App, Overlay,
        scene::{Guide, Scene},
    },
    lesson::{Goal, Study, is_blank},
    puzzle::Rules,
    stage::{labels::PegLabels, part::Part, view::View},
    wording::{class, lessons, puzzle},
};

/// What the user is busy with. When that changes, everything is said afresh.
pub fn topic(app: &App) -> String {
    match (&app.overlay, &app.scene.guide) {
        (Some(Overlay::Lessons { .. }), _) => "the menu".into(),
        (_, Guide::Lesson(study)) => study.title(),
        (_, Guide::Challenge(id)) => format!("challenge {}", id.0),
        (_, Guide::Question(asked)) => asked.ask.wording().to_owned(),
        (_, Guide::Free) => format!(
            "{} {}",
            app.scene.stage.disks(),
            app.scene.stage.attempt().is_some()
        ),
    }
}

pub fn menu(app: &App, chosen: usize, script: &mut Script<'_>) {
    for (number, course) in (1..).zip(app.library.courses.iter()) {
        let title = course.lesson.title.as_str();
        let (part, (progress, _)) = (lessons::part(&course.lesson), lessons::progress(course));
        let mut words = vec![title, part, &progress];
        words.retain(|it| !it.is_empty());
        script.say(format!("{number}. {}.", words.join("; ")));
    }
    let chosen = chosen + 1;
    script.say(format!(
        "Type a lesson's number, or leave. An empty line opens lesson {chosen}."
    ));
}

/// What came of the last answer.
pub fn verdict(app: &App, script: &mut Script<'_>) {
    if let Some((status, _)) = class::own_answer(app) {
        script.say(status);
    }
    if let Some(feedback) = app.scene.study().and_then(Study::feedback)
        && !feedback.verdict.is_empty()
    {
        script.say(format!("{} {}", feedback.verdict, feedback.reason));
    }
}

/// What the scene is about.
pub fn before_board(app: &App, script: &mut Script<'_>) {
    let scene = &app.scene;
    if app.is_class_answering() {
        script.say("The teacher asks the class a question. You have one answer.");
    }
    match &scene.guide {
        Guide::Lesson(study) => {
            page(study, script);
            if app.view_of(scene) == View::Recursion && scene.shows(Part::Code) {
                calls::code(app, script);
            }
        }
        Guide::Question(asked) if asked.is_revealed => {
            script.say(class::answer(&asked.ask));
            script.say(asked.ask.why());
        }
        Guide::Question(_) => {}
        Guide::Challenge(_) => script.say(format!("The teacher's challenge. {}", task(scene))),
        Guide::Free => match scene.stage.traced() {
            Some(traced) => script.quote(format!("Hanoi runs {}.", traced.title)),
            None => script.say(format!("Hanoi. {}", task(scene))),
        },
    }
    if let Some((poll, tally)) = app.shown_tally() {
        let counts = class::counts(poll, tally);
        let counts = Vec::from_iter(
            counts
                .iter()
                .map(|(count, it)| format!("{count} said {it}")),
        );
        script.say(format!("{}: {}.", class::share(tally), counts.join("; ")));
        script.say(class::discussion(app, poll, tally).unwrap_or_default());
    }
}

fn task(scene: &Scene) -> String {
    let (disks, task) = (scene.stage.disks(), puzzle::task(scene));
    format!("{disks}. {task}{}", puzzle::RULES)
}

fn page(study: &Study, script: &mut Script<'_>) {
    let (page, lesson) = (study.page(), &study.lesson);
    let (number, pages) = (study.index() + 1, lesson.pages.len());
    script.say(format!("{}, page {number} of {pages}.", lesson.title));
    script.say(study.named(&page.text));
    match page.has_program() {
        true => script.quote(study.named(&study.code().join("\n"))),
        // A table or an outline, which has the prose's symbols.
        false => script.say(page.code.join("\n")),
    }
}

/// The board and the view. A page that is only to be read needs neither.
pub fn board(app: &App, script: &mut Script<'_>) {
    let (scene, view) = (&app.scene, app.view_of(&app.scene));
    if scene.study().is_some_and(|it| it.page().goal.is_none()) && view == View::Towers {
        return;
    }
    // Typed code has calls worth hearing only where it goes wrong, or is stepped through.
    let has_ended = scene
        .frames()
        .is_some_and(|it| it.is_stopped() && it.depth() == 0);
    if scene.draft_in_hand().is_some() || (scene.has_draft() && has_ended) {
        return;
    }
    if scene.stage.attempt().is_some() && scene.stage.rules() != Rules::Any {
        let [rule, _] = puzzle::rule(&PegLabels::new(scene.names()), scene.stage.rules());
        script.say(format!("The rule: {rule}."));
    }
    board::status(scene, script);
    match view {
        View::Recursion => calls::now(scene, script),
        View::Digits => board::digits(scene, false, script),
        View::Map => board::map(scene, script),
        View::Towers | View::All => {}
    }
    // Whoever only watches the solvers hears their moves, and can ask for the board.
    let is_watching = scene.guide == Guide::Free && scene.stage.attempt().is_none();
    if scene.has_board() && scene.shows(Part::Position) && !is_watching {
        board::pegs(scene, script);
    }
}

/// What is asked, and what to type. It comes last, since the answer follows it.
pub fn after_board(app: &App, script: &mut Script<'_>) {
    let scene = &app.scene;
    if let Some(study) = scene.study().filter(|it| !it.is_done()) {
        if study.is_open() {
            script.say(study.so_far().unwrap_or_default());
        }
        if study.is_open() || study.is_worked() {
            script.say(study.task());
        }
        script.say(study.choices().join("\n"));
    } else if let Some(asked) = scene.asked().filter(|it| !it.is_revealed) {
        script.say(asked.ask.wording());
    }
    // With no verdict it is a part of the page, such as the next step of a worked example.
    if let Some(feedback) = scene.study().and_then(Study::feedback)
        && feedback.verdict.is_empty()
    {
        script.say(feedback.reason);
    }
    script.say(way_on(app));
}

fn way_on(app: &App) -> String {
    let scene = &app.scene;
    let is_solving = scene.stage.attempt().is_some_and(|it| !it.is_solved());
    if let Some(line) = app.open_question() {
        return format!("{} ({}):", line.label, line.form);
    }
    if let Some((name, _)) = app.program_to_save() {
        return format!("Press Enter to save it as {name}, or type skip.");
    }
    let is_waiting = app.is_following() && !app.is_class_answering();
    if let (Some(draft), false) = (app.open_draft(), is_waiting) {
        let what = match draft.template.lines().iter().any(|line| is_blank(line)) {
            true => "a line for each blank, or the whole function",
            false => "the whole function",
        };
        return match draft.is_running {
            true => format!(
                "To try again, type {what}, and then an empty line. back and step go through the run."
            ),
            false => format!("Type {what}. An empty line runs it."),
        };
    }
    match scene.study() {
        _ if app.is_following() => "You are following the teacher. help lists the words.".into(),
        Some(study) if !study.is_open() => "Press Enter to go on.".into(),
        _ if is_solving => {
            let [from, _, to] = PegLabels::new(scene.names()).keys();
            format!(
                "Type a move as two pegs, like {from} {to}. There are also hint, undo and board."
            )
        }
        Some(study) if matches!(study.page().goal, Some(Goal::Solve { .. })) => String::new(),
        Some(_) => "An empty line does the same.".into(),
        None if scene.stage.traced().is_some() => "Type step, back, code or help.".into(),
        None if scene.stage.attempt().is_some() => "Type leave, or help.".into(),
        None => "Type next, try, lessons or help.".into(),
    }
}
