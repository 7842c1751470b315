//! The tests of the real binary. They are one crate, so that they are linked once.

mod check;
mod class_lists;
mod classroom;
mod clockwise;
mod commands;
mod container;
mod docs;
mod figure;
mod grade;
mod host_key;
mod imports;
mod marks;
mod openssh;
mod progress;
mod quiz;
mod released;
mod screen;
mod sites;
mod support;
mod trace;
mod windows;
mod writing;
