//! Runs the app for one terminal without doing I/O: bytes and time go in, and bytes, effects and
//! the next deadline come out.

use std::{cell::RefCell, time::Duration};

use ratatui::{buffer::Buffer, layout::Size};

use super::{
    keys::{Decoded, Keys},
    output,
    pacer::Pacer,
};
use crate::{
    app::{
        App, Effect, Event,
        input::{Gesture, Input},
    },
    stage::action::TerminalAction,
    view::{self, theme::Theme},
};

/// What running typed code costs, in keys.
const RUN_COST: u32 = 100;
/// How long leaving waits for receipts that are on their way.
const EXIT_DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

thread_local! {
    /// A server draws for hundreds of students in turn. One buffer for them all stays in the
    /// processor's cache.
    static NEXT_FRAME: RefCell<Buffer> = RefCell::default();
}

/// What differs from one kind of terminal to another.
#[derive(Clone, Copy)]
pub struct Link {
    /// A larger window is drawn at this size, since every cell costs memory.
    pub largest: Size,
    /// Bytes a second of animation for a terminal that sends no receipts.
    pub silent_rate: u32,
}

/// Why the picture may have changed, least urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    Motion,
    User,
}

pub struct Driver {
    app: App,
    /// How many of the app's runs of code have been paid for.
    paid_runs: u64,
    theme: Theme,
    link: Link,
    keys: Keys,
    pacer: Pacer,
    size: Size,
    /// What the terminal shows, if we know.
    shown: Option<Buffer>,
    is_capturing_mouse: bool,
    change: Change,
    /// Time that the app has not heard of yet.
    unreported: Duration,
    effects: Vec<Effect>,
    /// An action that gives the terminal back, and how long it may still be held back.
    leaving: Option<(TerminalAction, Duration)>,
}

impl Driver {
    pub fn new(app: App, theme: Theme, size: Size, link: Link) -> Self {
        let mut driver = Self {
            paid_runs: app.runs,
            app,
            theme,
            link,
            keys: Keys::default(),
            pacer: Pacer::new(link.silent_rate),
            size,
            shown: None,
            is_capturing_mouse: false,
            change: Change::User,
            unreported: Duration::ZERO,
            effects: Vec::new(),
            leaving: None,
        };
        driver.resize(size);
        driver
    }

    pub const fn app(&self) -> &App {
        &self.app
    }

    /// Sets the size, and repaints everything.
    pub fn resize(&mut self, size: Size) {
        let largest = self.link.largest;
        self.size = Size::new(
            size.width.min(largest.width),
            size.height.min(largest.height),
        );
        self.app.has_room_for_all = view::has_room_for_all(self.size);
        self.shown = None;
        self.change = Change::User;
    }

    /// Takes bytes from the terminal.
    pub fn input(&mut self, bytes: &[u8]) {
        self.input_within(bytes, |_| true);
    }

    /// Drops each input whose cost, in keys, `can_afford` refuses. Dropping bytes instead would cut
    /// the end off a paste, and turn the rest of a mouse event into keys.
    pub fn input_within(&mut self, bytes: &[u8], mut can_afford: impl FnMut(u32) -> bool) {
        for input in self.keys.feed(bytes) {
            let cost = match input {
                Decoded::Receipt => 0,
                Decoded::Key(_) | Decoded::Paste(_) => 1,
                // The whole screen is drawn to find what lies under the pointer.
                Decoded::Mouse(..) => 10,
            };
            // Only afterwards is it known that a key ran code, so the next key pays for that.
            let runs = self.app.runs;
            let owed = if cost > 0 && runs > self.paid_runs {
                RUN_COST
            } else {
                0
            };
            if can_afford(cost + owed) {
                if owed > 0 {
                    self.paid_runs = runs;
                }
                self.accept(input);
            }
        }
    }

    /// Takes the time since the last call. Call it before passing on whatever ended the wait.
    pub fn elapse(&mut self, elapsed: Duration) {
        self.pacer.elapse(elapsed);
        if let Some((_, patience)) = &mut self.leaving {
            *patience = patience.saturating_sub(elapsed);
        }
        // Receipts wake the host between frames, and must not add to the frame rate.
        if let Some(tick) = self.app.next_tick() {
            self.unreported += elapsed;
            if self.unreported >= tick {
                self.report_time();
            }
        }
        self.keys.elapse(elapsed);
    }

    /// Leaves as if the user had quit.
    pub fn quit(&mut self) {
        self.leaving = Some((TerminalAction::Quit, EXIT_DRAIN_TIMEOUT));
    }

    /// When to call [`Self::elapse`] if nothing else happens first.
    pub fn deadline(&self) -> Option<Duration> {
        if let Some((_, patience)) = self.leaving {
            return Some(patience.min(self.pacer.linger()));
        }
        let tick = self
            .app
            .next_tick()
            .map(|tick| tick.saturating_sub(self.unreported));
        let held_frame =
            (self.change != Change::None).then(|| self.pacer.hold(self.is_animation()));
        [tick, held_frame, self.keys.deadline()]
            .into_iter()
            .flatten()
            .min()
    }

    /// What the host has to do now. Call it after passing on all input, which may end a sequence
    /// that would otherwise be given up.
    pub fn effects(&mut self) -> Vec<Effect> {
        if let Some(input) = self.keys.give_up() {
            self.accept(input);
        }
        let ready = self
            .leaving
            .take_if(|(_, patience)| patience.is_zero() || self.pacer.linger().is_zero());
        self.effects
            .drain(..)
            .chain(ready.map(|(action, _)| Effect::Terminal(action)))
            .collect()
    }

    /// Whether [`Self::frame`] would draw.
    pub fn is_frame_due(&self) -> bool {
        self.change != Change::None
            && self.leaving.is_none()
            && self.pacer.hold(self.is_animation()).is_zero()
    }

    /// The bytes that bring the terminal up to date, which must all be sent. There are none if
    /// nothing has changed, or while the link is behind.
    pub fn frame(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if !self.is_frame_due() {
            return bytes;
        }
        let is_animation = self.is_animation();
        self.change = Change::None;
        // After a suspension the modes are lost together with the picture.
        let captures_mouse = self.app.captures_mouse();
        if captures_mouse != self.is_capturing_mouse || captures_mouse && self.shown.is_none() {
            if captures_mouse {
                bytes.extend(output::CAPTURE_MOUSE.as_bytes());
            } else {
                bytes.extend(output::release_mouse().as_bytes());
            }
            self.is_capturing_mouse = captures_mouse;
        }
        NEXT_FRAME.with_borrow_mut(|next| {
            view::draw_on(next, &self.app, self.theme, self.size);
            output::write_changes(&mut self.shown, next, &mut bytes);
        });
        self.pacer.track(&mut bytes, is_animation);
        bytes
    }

    fn is_animation(&self) -> bool {
        self.change == Change::Motion && self.app.scene.stage.next_change().is_some()
    }

    fn accept(&mut self, input: Decoded) {
        let input = match input {
            Decoded::Receipt => return self.pacer.receive(),
            _ if matches!(self.leaving, Some((TerminalAction::Quit, _))) => return,
            Decoded::Key(key) => Input::Key(key),
            Decoded::Paste(text) => Input::Paste(text),
            Decoded::Mouse(..) if !self.app.captures_mouse() => return,
            Decoded::Mouse(wheel @ Gesture::Wheel(_), _) => Input::Mouse(wheel, None),
            Decoded::Mouse(gesture, at) => Input::Mouse(
                gesture,
                view::target_at(&self.app, self.theme, self.size, at),
            ),
        };
        self.report_time();
        self.update(Event::Input(input));
        self.change = Change::User;
    }

    fn report_time(&mut self) {
        let elapsed = std::mem::take(&mut self.unreported);
        self.update(Event::Elapsed(elapsed));
    }

    /// Passes an event to the app.
    pub fn update(&mut self, event: Event) {
        self.change = self.change.max(Change::Motion);
        for effect in self.app.update(event) {
            match effect {
                Effect::Terminal(action) => self.act_on_terminal(action),
                Effect::HandIn(_) | Effect::Save { .. } => self.effects.push(effect),
            }
        }
    }

    fn act_on_terminal(&mut self, action: TerminalAction) {
        match action {
            TerminalAction::Redraw => self.shown = None,
            TerminalAction::ToggleAscii => {
                self.theme.ascii = !self.theme.ascii;
                // A terminal that could not show the shapes has left pieces of them everywhere.
                self.shown = None;
            }
            TerminalAction::Quit | TerminalAction::Suspend => {
                self.leaving = Some((action, EXIT_DRAIN_TIMEOUT))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Overlay, tests::app};

    const TICK: Duration = Duration::from_millis(1);

    fn driver(keys: &[u8]) -> Driver {
        let link = Link {
            largest: Size::new(200, 50),
            silent_rate: 8000,
        };
        let mut driver = Driver::new(app(20), Theme::COLOUR, Size::new(80, 24), link);
        driver.input(keys);
        driver
    }

    /// Plays at top speed for five seconds over a link of `rate` bytes a second. Gives the number
    /// of frames, and the most bytes that were ever queued.
    fn play(driver: &mut Driver, rate: usize, answers: bool, held_key: &[u8]) -> (usize, usize) {
        let (mut queue, mut frames, mut most) = (std::collections::VecDeque::new(), 0, 0);
        for millis in 0..5000 {
            driver.elapse(TICK);
            driver.input(if millis > 1000 && millis % 30 == 0 {
                held_key
            } else {
                b""
            });
            let frame = driver.frame();
            frames += usize::from(!frame.is_empty());
            let length = frame.len();
            queue.extend((1..=length).map(|at| at == length && frame.ends_with(b"\x1b[6n")));
            most = most.max(queue.len());
            for asks in queue.drain(..queue.len().min(rate / 1000)) {
                driver.input(if asks && answers { b"\x1b[1;1R" } else { b"" });
            }
        }
        (frames, most)
    }

    const TOP_SPEED: &[u8] = b"++++++++++++++++++++ ";

    #[test]
    fn a_fast_link_gets_up_to_thirty_frames_a_second() {
        let (frames, _) = play(&mut driver(TOP_SPEED), 10_000_000, true, b"");
        assert!((140..=150).contains(&frames), "{frames}");
    }

    #[test]
    fn a_slow_link_is_never_a_second_behind() {
        for (answers, held_key) in [(true, &b""[..]), (true, b"+"), (false, b"")] {
            let (frames, most) = play(&mut driver(TOP_SPEED), 10_000, answers, held_key);
            assert!(
                frames > 10 && most < 10_000,
                "{frames} frames, {most} bytes"
            );
        }
    }

    #[test]
    fn quitting_waits_for_receipts_but_not_for_long() {
        let mut driver = driver(TOP_SPEED);
        play(&mut driver, 10_000, true, b"");
        driver.input(b"q");
        assert_eq!(driver.effects(), []);
        driver.elapse(driver.deadline().unwrap());
        assert_eq!(driver.effects(), [Effect::Terminal(TerminalAction::Quit)]);
    }

    #[test]
    fn a_busy_host_neither_splits_a_key_nor_holds_back_an_escape() {
        let mut driver = driver(b"?\x1b");
        driver.elapse(Duration::from_secs(1));
        driver.input(b"[B\x1b");
        driver.effects();
        assert_eq!(driver.app().overlay, Some(Overlay::Help { scroll: 1 }));
        for _ in 0..5 {
            driver.elapse(Duration::from_millis(30));
            driver.input(b"");
            driver.effects();
        }
        assert_eq!(driver.app().overlay, None);
    }

    #[test]
    fn an_arrow_that_arrives_in_parts_leaves_the_attempt_open() {
        for (first, pause, rest) in [("\x1b", 50, "[D"), ("\x1b[", 500, "D")] {
            let mut driver = driver(b"pac");
            driver.input(first.as_bytes());
            driver.elapse(Duration::from_millis(pause));
            driver.effects();
            driver.input(rest.as_bytes());
            let attempt = driver.app().scene.stage.attempt().unwrap();
            assert!(attempt.moves == 1 && attempt.pointer.is_some(), "{first:?}");
        }
    }

    #[test]
    fn ctrl_l_paints_everything_again_and_t_paints_it_in_ascii() {
        let mut driver = driver(b"");
        let first = driver.frame();
        driver.input(b"\x0c");
        assert!(first.starts_with(&driver.frame()));
        driver.input(b"t");
        let plain = driver.frame();
        assert!(!first.is_ascii() && plain.is_ascii() && plain.len() > 1000);
    }

    #[test]
    fn a_click_finds_what_is_drawn_under_it() {
        let mut driver = driver(b"");
        let header = driver.app().screen();
        let column = header.split("Digits").next().unwrap().chars().count() + 1;
        driver.input(format!("\x1b[<0;{column};1M").as_bytes());
        assert_eq!(driver.app().scene.view.name(), "digits");
    }

    #[test]
    fn paused_it_has_no_deadline_and_writes_nothing() {
        let mut driver = driver(b"g5\r");
        driver.frame();
        assert_eq!(driver.deadline(), None);
        driver.elapse(Duration::from_secs(60));
        driver.input(b"h");
        driver.input(b"l");
        driver.elapse(Duration::from_secs(1));
        assert_eq!(driver.frame(), b"");
    }

    #[test]
    fn running_code_is_paid_for() {
        let mut app = app(3);
        app.type_keys("L3");
        let mut driver = Driver::new(
            app,
            Theme::COLOUR,
            Size::new(80, 24),
            crate::terminal::local::LINK,
        );
        let mut keys: u32 = 1000;
        driver.input_within(&[0x12; 500], |cost| {
            keys.checked_sub(cost).map(|left| keys = left).is_some()
        });
        assert_eq!(driver.app().runs, 10);
    }
}
