//! Between the rules and the hub: what a line means, and what a seat is shown.
//!
//! A line is read (`language`) into a command (`verbs`), which `garou-rules` decides. What came of
//! it is drawn for each seat from its own layers (`view`). Nothing here touches a file, a socket, a
//! clock or the dice, and nothing can reach a layer that its seat may not read.

pub mod language;
pub mod limits;
pub mod verbs;
pub mod view;
