//! Pictures of the teacher's scene. Drawing is most of the server's work, and followers with the same
//! kind of terminal all need the same picture.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use ratatui::{buffer::Buffer, layout::Rect};

use super::lock::lock;
use crate::{
    app::{App, class::Broadcast},
    host::driver,
    view::theme::Theme,
};

/// Enough for the common terminals of a class. Each of the others has its pictures drawn anew.
const KEPT: usize = 32;

struct Exhibit {
    broadcast: Arc<Broadcast>,
    theme: Theme,
    picture: Arc<Buffer>,
}

#[derive(Default)]
pub struct Gallery(Mutex<VecDeque<Exhibit>>);

impl Gallery {
    pub fn picture(&self, app: &App, theme: Theme, area: Rect) -> Arc<Buffer> {
        let Some(broadcast) = app.mirrored() else {
            return driver::picture(app, theme, area);
        };
        let is_it = |exhibit: &&Exhibit| {
            Arc::ptr_eq(&exhibit.broadcast, broadcast)
                && exhibit.theme == theme
                && exhibit.picture.area == area
        };
        if let Some(exhibit) = lock(&self.0).iter().find(is_it) {
            return exhibit.picture.clone();
        }
        let picture = driver::picture(app, theme, area);
        let mut exhibits = lock(&self.0);
        exhibits.truncate(KEPT - 1);
        exhibits.push_front(Exhibit {
            broadcast: broadcast.clone(),
            theme,
            picture: picture.clone(),
        });
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{app::tests::app, view::theme::Colours};

    const THEME: Theme = Theme {
        colours: Colours::Full,
        ascii: false,
    };

    #[test]
    fn followers_share_a_picture_only_while_it_is_their_own() {
        let (gallery, broadcast) = (Gallery::default(), Arc::new(app(3).broadcast()));
        let look = |keys: &str, width| {
            let (mut student, area) = (app(5), Rect::new(0, 0, width, 24));
            student.join(broadcast.clone());
            student.type_keys(keys);
            let picture = gallery.picture(&student, THEME, area);
            assert_eq!(picture, driver::picture(&student, THEME, area), "{keys}");
            picture
        };
        let first = look("", 80);
        for keys in ["?", "g", "L", "l", "v", "p", "lf", "lh"] {
            look(keys, 80);
        }
        assert!(Arc::ptr_eq(&first, &look("", 80)) && !Arc::ptr_eq(&first, &look("", 90)));
    }
}
