//! The app as a conversation: a line is read, and then what has changed is said. It decides nothing
//! about the puzzle, a lesson or a class.
//!
//! | File | Its job |
//! |---|---|
//! | `request` | what a line asks of the app |
//! | `words` | the words that can be typed, and the help |
//! | `facts` | all that there is to say now, in order |
//! | `board`, `calls` | the pegs and their views; a recursion and its code |
//! | `script`, `speech` | collect sentences; put words in place of symbols and keys |

mod board;
mod calls;
mod facts;
mod request;
mod script;
mod speech;
#[cfg(test)]
pub mod tests;
mod words;

use std::time::Duration;

use request::Request;
use script::Script;

use crate::{
    app::{App, Effect, Event, Overlay},
    stage::{part::Part, view::View},
};

/// Longer than any animation.
const WHOLE_ANIMATION: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub struct Conversation {
    topic: String,
    /// The facts as they last stood. One that still holds is not said again.
    said: Vec<String>,
    /// Those of the board when it last stood still.
    board: Vec<String>,
    /// The lines of code that have been typed since the last empty line.
    code: Vec<String>,
}

impl Conversation {
    pub fn is_taking_code(&self) -> bool {
        !self.code.is_empty()
    }

    /// Acts on a line. Gives what the host has to do, and the lines of the reply.
    pub fn hear(&mut self, line: &str, app: &mut App) -> (Vec<Effect>, Vec<String>) {
        let mut effects = Vec::new();
        let request = request::read(line, app, &mut self.code);
        for input in request.inputs() {
            effects.extend(app.update(Event::Input(input.clone())));
        }
        // Code that was begun for another page is dropped, unless it was the teacher who left that.
        if !request.inputs().is_empty() && facts::topic(app) != self.topic {
            self.code.clear();
        }
        if request == Request::Again {
            self.said.clear();
        } else if request.is_answer() && app.notice.is_none() {
            // Two tries may earn the same verdict.
            let mut script = Script::new(&app.scene);
            facts::verdict(app, &mut script);
            self.said.retain(|it| !script.entries.contains(it));
        }
        let mut news = self.news(app);
        let mut script = Script::new(&app.scene);
        answer(&request, app, &mut script);
        let mut reply = Vec::from_iter(lines(&script.entries));
        news.retain(|line| !reply.contains(line));
        reply.extend(news);
        if reply.is_empty() && effects.is_empty() && request != Request::Nothing {
            reply.push("Nothing has changed.".into());
        }
        (effects, reply)
    }

    /// The lines that say what has changed since anything was last said.
    pub fn news(&mut self, app: &mut App) -> Vec<String> {
        finish_animation(app);
        let topic = facts::topic(app);
        if topic != self.topic {
            self.topic = topic;
            self.said.clear();
            self.board.clear();
        }
        let notice = app.notice.take();
        let mut script = Script::new(&app.scene);
        script.say(notice.unwrap_or_default());
        let mut news = std::mem::take(&mut script.entries);
        if let Some(Overlay::Lessons { row }) = app.overlay {
            facts::menu(app, row, &mut script);
        } else {
            // While the teacher's board is moving, it is said where it stops.
            if app.scene.stage.next_change().is_none() {
                facts::board(app, &mut script);
                self.board = std::mem::take(&mut script.entries);
            }
            facts::verdict(app, &mut script);
            facts::before_board(app, &mut script);
            script.entries.extend(self.board.clone());
            facts::after_board(app, &mut script);
        }
        let facts = script.entries;
        news.extend(facts.iter().filter(|it| !self.said.contains(it)).cloned());
        self.said = facts;
        lines(&news).collect()
    }
}

fn lines(entries: &[String]) -> impl Iterator<Item = String> {
    entries.iter().flat_map(|it| it.lines()).map(str::to_owned)
}

/// Nothing can be watched here, so the board goes straight to where it would stop.
fn finish_animation(app: &mut App) {
    if app.next_tick().is_some() {
        let stage = &mut app.scene.stage;
        if stage.attempt().is_none() {
            stage.elapse(WHOLE_ANIMATION);
        }
        stage.pause();
    }
}

/// What is said because it was asked for, whether or not it has changed.
fn answer(request: &Request, app: &App, script: &mut Script<'_>) {
    let scene = &app.scene;
    match request {
        Request::Help => {
            script.say(request::how_to_type(app));
            script.quote(words::help(app).join("\n"));
        }
        Request::Board if scene.has_board() => board::pegs(scene, script),
        Request::Board => calls::output(scene, script),
        Request::Code if scene.shows(Part::Code) => calls::code(app, script),
        Request::Code => script.say("The code is hidden here."),
        Request::View(view, _) if *view == app.view_of(scene) => match (view, scene.frames()) {
            (View::Digits, _) => board::digits(scene, true, script),
            (View::Map, _) => board::map(scene, script),
            (View::Recursion, Some(frames)) => calls::stack(&*frames, script),
            _ => board::pegs(scene, script),
        },
        Request::Unknown(why) => script.say(why),
        _ => {}
    }
}
