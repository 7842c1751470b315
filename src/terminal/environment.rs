//! What a terminal's environment says that it can show.

use crate::view::theme::{Colours, Theme};

/// The variables that [`theme`] reads.
pub const VARIABLES: [&str; 6] = [
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LC_ALL",
    "LC_CTYPE",
    "LANG",
];

/// The values of [`VARIABLES`], in order. An empty one counts as unset.
pub type Environment = [String; 6];

pub fn of_this_process() -> Environment {
    VARIABLES.map(|name| {
        std::env::var_os(name)
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    })
}

/// Whether the terminal can only add lines.
pub fn is_dumb([term, ..]: &Environment) -> bool {
    term == "dumb"
}

/// `colour` overrules the environment when it is set.
pub fn theme(environment: &Environment, colour: Option<bool>) -> Theme {
    let [term, colour_term, no_color, locales @ ..] = environment;
    let is_hardware = term == "dumb"
        || term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(char::is_numeric));
    let is_console = term == "linux" || term.starts_with("linux-");
    let colours = if !colour.unwrap_or(no_color.is_empty() && !is_hardware) {
        Colours::None
    } else if !is_console && !is_hardware && has_256_colours(term, colour_term) {
        Colours::Full
    } else {
        Colours::Basic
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

/// Plain `xterm`, `screen` and `rxvt` promise only eight colours. Windows sets no `TERM`, and has 256.
fn has_256_colours(term: &str, colour_term: &str) -> bool {
    const SIGNS: [&str; 8] = [
        "256",
        "direct",
        "kitty",
        "alacritty",
        "foot",
        "wezterm",
        "ghostty",
        "contour",
    ];
    // GNU screen passes on the COLORTERM of the terminal outside it.
    let says_so = ["truecolor", "24bit"].contains(&colour_term)
        && !term.starts_with("screen")
        && !term.ends_with("color");
    term.is_empty() || says_so || SIGNS.iter().any(|sign| term.contains(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theme_follows_the_terminal_and_the_locale() {
        use Colours::{Basic, Full};
        for (variables, colour, colours, ascii) in [
            ("TERM=xterm-256color", None, Full, false),
            ("TERM=xterm COLORTERM=truecolor", None, Full, false),
            ("", None, Full, false),
            ("TERM=xterm", None, Basic, false),
            ("TERM=screen COLORTERM=truecolor", None, Basic, false),
            ("TERM=xterm-16color COLORTERM=truecolor", None, Basic, false),
            ("TERM=xterm NO_COLOR=1 LANG=C", None, Colours::None, false),
            (
                "TERM=foot NO_COLOR=1 LANG=de_DE.utf8",
                Some(true),
                Full,
                false,
            ),
            (
                "TERM=xterm LC_ALL=de_DE.ISO-8859-1 LANG=C.UTF-8",
                Some(false),
                Colours::None,
                true,
            ),
            ("TERM=linux LANG=C.UTF-8", None, Basic, true),
            ("TERM=vt100", None, Colours::None, true),
        ] {
            let set: Vec<_> = variables
                .split(' ')
                .filter_map(|pair| pair.split_once('='))
                .collect();
            let value = |name| {
                set.iter()
                    .find(|pair| pair.0 == name)
                    .map_or("", |pair| pair.1)
                    .to_owned()
            };
            assert_eq!(
                theme(&VARIABLES.map(value), colour),
                Theme { colours, ascii },
                "{variables}"
            );
        }
    }
}
