//! `hanoi --help` lists the commands by who needs them. clap alone has one heading for all.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("For students", &["check", "replay"]),
    ("For teachers", &["serve", "quiz", "figure", "grade"]),
    (
        "For answer keys and scripts",
        &["move", "state", "earl", "dave", "locate", "moves", "solve"],
    ),
    ("For setting up", &["completions", "man"]),
];

/// The same command line, with its commands in groups in the help.
pub fn grouped(cli: Command) -> Command {
    let styles = cli.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    // Writing to a `String` cannot fail.
    for (heading, names) in GROUPS {
        _ = writeln!(template, "\n{header}{heading}:{header:#}");
        // A build without `serve` simply lacks that row.
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let name = command.get_name();
            let about = command.get_about().cloned().unwrap_or_default();
            _ = writeln!(template, "  {literal}{name:13}{literal:#}{about}");
        }
    }
    _ = write!(
        template,
        "\n{header}Options for the screen:{header:#}\n{{options}}{{after-help}}"
    );
    cli.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::args::Cli;

    #[test]
    fn the_help_names_every_command_once_within_80_columns() {
        let help = grouped(Cli::command()).render_help().to_string();
        for command in Cli::command().get_subcommands() {
            let start = format!("  {} ", command.get_name());
            let rows: Vec<_> = help.lines().filter(|row| row.starts_with(&start)).collect();
            assert!(rows.len() == 1 && rows[0].len() <= 80, "{start}\n{help}");
        }
    }
}
