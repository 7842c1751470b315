//! Says the Recursion view: the open calls, the code, and what a program has printed.

use super::script::Script;
use crate::{
    app::{App, scene::Scene},
    lesson::is_blank,
    stage::{
        frames::{Frames, HEADINGS, State, solver::off_the_route},
        part::Part,
        timeline::Timeline,
    },
};

/// Of a deeper stack, only the newest calls are named.
const MOST_CALLS: usize = 8;
/// The latest things that the running call has done, and those that it will do.
const MOST_ITEMS: usize = 5;
const MOST_PRINTED_LINES: usize = 20;

pub fn now(scene: &Scene, script: &mut Script<'_>) {
    let Some(frames) = scene.frames() else {
        return script.say(off_the_route(scene.stage.rules()));
    };
    // In a lesson the page gives the verdict.
    if let (Some((traced, moment)), None) = (scene.stage.traced_moment(), scene.study()) {
        match traced.fault_at(moment) {
            Some(blame) => {
                script.say(&blame.words);
                script.quote(blame.quoted(&traced.recording.trace).unwrap_or_default());
            }
            None => script.say(traced.outcome()),
        }
        script.say(format!("At {}.", traced.place(traced.progress().0)));
    }
    // The narration tells what happens next, which is often what a page is asking.
    if scene.shows(Part::Status) {
        for (heading, sentence) in HEADINGS.iter().zip(frames.narration()) {
            script.say(format!("{heading}: {sentence}"));
        }
    } else {
        stack(&*frames, script);
        running_call(scene, &*frames, script);
    }
}

pub fn stack(frames: &dyn Frames, script: &mut Script<'_>) {
    let depth = frames.depth();
    let unnamed = depth.saturating_sub(MOST_CALLS);
    let mut parts = Vec::new();
    if unnamed > 0 {
        parts.push(format!("{unnamed} earlier calls wait"));
    }
    for level in unnamed + 1..=depth {
        let call = frames.words(frames.open_call(level)).text;
        let verb = if level == depth { "runs" } else { "waits" };
        parts.push(format!("{call} {verb}"));
    }
    match depth {
        0 => script.say("No call is running."),
        _ => script.say(format!("The calls: {}.", parts.join("; "))),
    }
}

/// What the tree shows of the running call or, if the tree is hidden, what the code does.
fn running_call(scene: &Scene, frames: &dyn Frames, script: &mut Script<'_>) {
    let listing = frames.listing();
    if scene.shows(Part::Plan) {
        let mut parts = Vec::new();
        for item in frames.items(frames.depth(), MOST_ITEMS) {
            let when = match item.state {
                State::Done => "Done",
                State::Next => "Next",
                _ => "Then",
            };
            parts.push(format!("{when}: {}.", frames.words(item).text));
        }
        script.say(parts.join(" "));
    } else if scene.shows(Part::Code) && frames.depth() > 0 {
        let line = listing.lines.get(listing.focus).map_or("", |it| it.trim());
        script.quote(format!(
            "With {}, the next line is: {line}",
            listing.arguments
        ));
    }
}

/// The code that is being typed or run, with its lines numbered.
pub fn code(app: &App, script: &mut Script<'_>) {
    let frames = app.scene.frames();
    let lines = match (app.scene.draft_in_hand(), &frames) {
        // The teacher's every key would be a change.
        (Some(draft), _) if app.mirrors_teacher() => draft.template.lines().into(),
        (Some(draft), _) => draft.lines().into(),
        (None, Some(frames)) => frames.listing().lines,
        (None, None) => return,
    };
    let mut text = String::new();
    for (number, line) in (1..).zip(lines.iter()) {
        match line.trim() {
            "" => {}
            blank if is_blank(blank) => {
                text += &format!("{number:<2} {}\n", line.replace(blank, "(blank)"))
            }
            _ => text += &format!("{number:<2} {line}\n"),
        }
    }
    script.quote(text);
}

/// The latest lines that a recorded program has printed.
pub fn output(scene: &Scene, script: &mut Script<'_>) {
    let Some((traced, moment)) = scene.stage.traced_moment() else {
        return;
    };
    let trace = &traced.recording.trace;
    let count = trace.printed_by(moment);
    let skipped = count.saturating_sub(MOST_PRINTED_LINES);
    script.say(match (count, skipped) {
        (0, _) => "It has printed nothing so far.".to_owned(),
        (_, 0) => "It has printed:".to_owned(),
        _ => format!("It has printed {count} lines. The last are:"),
    });
    for line in trace.printed(skipped..count) {
        script.quote(line);
    }
}
