//! Runs the app for one terminal without doing I/O: bytes and time go in, and bytes, effects and
//! the next deadline come out.

use std::{sync::Arc, time::Duration};

use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::{
    keys::{Input, Keys},
    pacer::Pacer,
};
use crate::{
    app::{App, Effect, Event},
    view::{self, theme::Theme},
};

/// The alternate screen, with no cursor and no wrapping at the edge.
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l";
/// Undoes [`ENTER`].
pub const LEAVE: &[u8] = b"\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";
/// How long leaving waits for receipts that are on their way.
const LONGEST_GOODBYE: Duration = Duration::from_secs(1);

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
    theme: Theme,
    link: Link,
    keys: Keys,
    pacer: Pacer,
    area: Rect,
    /// What the terminal shows, if we know.
    shown: Option<Arc<Buffer>>,
    change: Change,
    /// Time that the app has not heard of yet.
    unreported: Duration,
    effects: Vec<Effect>,
    /// An effect that gives the terminal back, and how long it may still be held back.
    leaving: Option<(Effect, Duration)>,
}

pub fn picture(app: &App, theme: Theme, area: Rect) -> Arc<Buffer> {
    let mut buffer = Buffer::empty(area);
    view::draw(app, theme, &mut buffer);
    Arc::new(buffer)
}

impl Driver {
    pub fn new(app: App, theme: Theme, size: Size, link: Link) -> Self {
        // crossterm would obey this process's NO_COLOR for every terminal, and drop bold with it.
        crossterm::style::force_color_output(true);
        let mut driver = Self {
            app,
            theme,
            link,
            keys: Keys::default(),
            pacer: Pacer::new(link.silent_rate),
            area: Rect::ZERO,
            shown: None,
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
        self.area = Rect::new(
            0,
            0,
            size.width.min(largest.width),
            size.height.min(largest.height),
        );
        (self.shown, self.change) = (None, Change::User);
    }

    /// Takes bytes from the terminal.
    pub fn input(&mut self, bytes: &[u8]) {
        for input in self.keys.feed(bytes) {
            self.accept(input);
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
        self.leaving = Some((Effect::Quit, LONGEST_GOODBYE));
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
            .chain(ready.map(|(effect, _)| effect))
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
        self.frame_from(picture)
    }

    /// As [`Self::frame`], for a host that may have the [`picture`] already.
    pub fn frame_from(
        &mut self,
        picture: impl FnOnce(&App, Theme, Rect) -> Arc<Buffer>,
    ) -> Vec<u8> {
        let is_animation = self.is_animation();
        if !self.is_frame_due() {
            return Vec::new();
        }
        self.change = Change::None;
        let next = picture(&self.app, self.theme, self.area);

        let mut bytes = Vec::new();
        let shown = self.shown.take().unwrap_or_else(|| {
            bytes.extend(CLEAR);
            Arc::new(Buffer::empty(self.area))
        });
        let mut changes = shown.diff_iter(&next).peekable();
        if changes.peek().is_some() {
            // Only `draw` is used, as the backend's other methods measure this process's terminal.
            // Writing to a `Vec` cannot fail.
            _ = CrosstermBackend::new(&mut bytes).draw(changes);
        }
        self.shown = Some(next);
        self.pacer.track(&mut bytes, is_animation);
        bytes
    }

    fn is_animation(&self) -> bool {
        self.change == Change::Motion && self.app.scene.stage.playback().next_change().is_some()
    }

    fn accept(&mut self, input: Input) {
        match input {
            Input::Receipt => self.pacer.receive(),
            Input::Key(_) if matches!(self.leaving, Some((Effect::Quit, _))) => {}
            Input::Key(key) => {
                self.report_time();
                self.update(Event::Key(key));
                self.change = Change::User;
            }
        }
    }

    fn report_time(&mut self) {
        let elapsed = std::mem::take(&mut self.unreported);
        self.update(Event::Elapsed(elapsed));
    }

    /// Passes an event to the app.
    pub fn update(&mut self, event: Event) {
        self.change = self.change.max(Change::Motion);
        match self.app.update(event) {
            Some(effect @ (Effect::Quit | Effect::Suspend)) => {
                self.leaving = Some((effect, LONGEST_GOODBYE))
            }
            effect => self.effects.extend(effect),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        app::{Overlay, tests::app},
        view::theme::Colours,
    };

    const TICK: Duration = Duration::from_millis(1);

    fn driver(keys: &[u8]) -> Driver {
        let link = Link {
            largest: Size::new(200, 50),
            silent_rate: 8000,
        };
        let mut driver = Driver::new(
            app(20),
            Theme {
                colours: Colours::Full,
                ascii: false,
            },
            Size::new(80, 24),
            link,
        );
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
        assert_eq!(driver.effects(), [Effect::Quit]);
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
    fn paused_it_has_no_deadline_and_writes_nothing() {
        let mut driver = driver(b"g5\r");
        driver.frame();
        assert_eq!(driver.deadline(), None);
        driver.elapse(Duration::from_secs(60));
        driver.input(b"z");
        assert_eq!(driver.frame(), b"");
    }
}
