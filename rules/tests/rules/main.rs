//! The rules, by commands and their outcomes. A test's name states the rule.

mod attacks;
mod cards;
mod dawn;
mod deaths;
mod facing;
mod fixture;
mod locks;
mod loom;
mod reset;
mod roads;
mod routes;
mod scenes;
mod seal;
mod secrets;
mod tapestry;
mod threads;
mod traits;
mod undo;
