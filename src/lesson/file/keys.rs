//! The keys of a lesson file, as TOML has them.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

/// Read first and alone, so that a newer file is refused for its version and not for its new keys.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: Option<Spanned<Value>>,
    pub page: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "version")]
    _version: Value,
    pub title: Spanned<String>,
    pub pegs: Option<Spanned<Value>>,
    #[serde(default)]
    pub page: Vec<Spanned<FilePage>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FilePage {
    pub text: Spanned<String>,
    pub disks: Option<Spanned<Value>>,
    pub step: Option<Spanned<Value>>,
    pub solver: Option<Spanned<Value>>,
    pub mode: Option<Spanned<Value>>,
    pub view: Option<Spanned<Value>>,
    pub task: Option<Spanned<String>>,
    pub goal: Option<Spanned<Value>>,
    pub hint: Option<Spanned<String>>,
    pub explain: Option<Spanned<String>>,
    pub code: Option<Spanned<String>>,
    pub answer: Option<Spanned<String>>,
    pub given: Option<Spanned<String>>,
    pub run: Option<Spanned<String>>,
    pub save: Option<Spanned<Value>>,
    pub position: Option<Spanned<Value>>,
    pub pressed: Option<Spanned<Value>>,
    pub then: Option<Spanned<Value>>,
    pub rules: Option<Spanned<Value>>,
    pub limit: Option<Spanned<Value>>,
    pub choices: Option<Spanned<Value>>,
    pub hide: Option<Spanned<Value>>,
    pub omit: Option<Spanned<Value>>,
    #[serde(default)]
    pub replies: BTreeMap<String, Spanned<String>>,
}
