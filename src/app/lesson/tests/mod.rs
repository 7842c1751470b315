//! Lesson files, as a teacher writes them.

mod files;

use super::read;
