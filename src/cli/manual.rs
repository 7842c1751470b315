//! `completions` and `man`, both made from the definition of the arguments.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{
    args::Cli,
    failure::{Failure, Status},
};
use crate::platform;

pub fn completions(shell: Shell) -> Result<Status, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hanoi", &mut script);
    platform::stdout()?.write_all(&script)?;
    Ok(Status::Done)
}

/// One page, with a section for each command in place of references to pages that do not exist.
pub fn man() -> Result<Status, Failure> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let top = Man::new(cli.clone());
    let mut page = Vec::new();
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    top.render_options_section(&mut page)?;
    for command in cli.get_subcommands() {
        let man = Man::new(command.clone());
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SH \"HANOI {}\"", command.get_name().to_uppercase())?;
        let subsections = String::from_utf8_lossy(&sections).replace(".SH ", ".SS ");
        page.extend(subsections.bytes());
    }
    top.render_extra_section(&mut page)?;
    platform::stdout()?.write_all(&page)?;
    Ok(Status::Done)
}
