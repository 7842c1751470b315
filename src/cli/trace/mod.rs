//! `trace`: a student's own program on the screen, or as text into a pipe.

mod text;
mod tracer;

pub use tracer::Tracer;

use super::{
    args::trace::Trace,
    failure::{Failure, Status},
    screen,
};
use crate::{grade::Request, stage::traced::Traced, terminal::local, text::BadInput};

pub fn run(args: &Trace) -> Result<Status, Failure> {
    let (tracer, traced) = args.start()?;
    if !local::is_available() {
        drop(tracer);
        text::print(&traced.recording)?;
        return Ok(match traced.recording.blame {
            Some(_) => Status::No,
            None => Status::Done,
        });
    }
    screen::show(args.display.trace_app(traced), &args.display, Some(tracer))
}

impl Trace {
    pub fn start(&self) -> Result<(Tracer, Traced), BadInput> {
        let request = Request {
            disks: self.disks,
            call: self.run.call.clone(),
            rules: self.rules.rules,
        };
        Tracer::start(
            &self.file,
            screen::title_of(&self.file),
            request,
            self.run.trust,
        )
    }
}
