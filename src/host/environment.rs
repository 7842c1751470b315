//! What a terminal's environment says that it can show.

use crate::view::theme::{Colours, Theme};

/// The variables that [`theme`] reads.
pub const VARIABLES: [&str; 5] = ["TERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

/// The values of [`VARIABLES`], in order. An empty one counts as unset.
pub type Environment = [String; 5];

pub fn of_this_process() -> Environment {
    VARIABLES.map(|name| {
        std::env::var_os(name)
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    })
}

/// `colour` overrules the environment when it is set.
pub fn theme(environment: &Environment, colour: Option<bool>) -> Theme {
    let [term, no_color, locales @ ..] = environment;
    let is_hardware = term == "dumb"
        || term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(char::is_numeric));
    let is_console = term == "linux" || term.starts_with("linux-");
    let colours = if !colour.unwrap_or(no_color.is_empty() && !is_hardware) {
        Colours::None
    } else if is_console || is_hardware || term == "ansi" || term.ends_with("-16color") {
        Colours::Basic
    } else {
        Colours::Full
    };
    // A locale that names no character set says nothing: `ssh` and containers often leave it unset.
    let charset = locales
        .iter()
        .find(|locale| !locale.is_empty())
        .and_then(|locale| locale.split_once('.'));
    let is_legacy = charset.is_some_and(|(_, name)| {
        !name
            .to_ascii_lowercase()
            .replace('-', "")
            .starts_with("utf8")
    });
    Theme {
        colours,
        ascii: is_legacy || is_console || is_hardware,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theme_follows_the_terminal_and_the_locale() {
        for (environment, colour, colours, ascii) in [
            (["xterm", "", "", "", ""], None, Colours::Full, false),
            (["xterm", "1", "", "", "C"], None, Colours::None, false),
            (
                ["xterm", "1", "", "", "de_DE.utf8"],
                Some(true),
                Colours::Full,
                false,
            ),
            (
                ["xterm", "", "de_DE.ISO-8859-1", "", "C.UTF-8"],
                Some(false),
                Colours::None,
                true,
            ),
            (["linux", "", "", "", "C.UTF-8"], None, Colours::Basic, true),
            (["vt100", "", "", "", ""], None, Colours::None, true),
        ] {
            assert_eq!(
                theme(&environment.map(String::from), colour),
                Theme { colours, ascii }
            );
        }
    }
}
