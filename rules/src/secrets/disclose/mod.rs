//! The only ways out of a hidden layer. Nothing else reads the seal, or what was shown to another
//! seat, so these are the files to audit.

pub mod accusing;
pub mod clues;
pub mod events;
mod following;
pub mod night;
pub mod opening;
pub mod publish;
pub mod reveal;
pub mod seal;
pub(crate) mod truth;
pub mod witnessing;

use crate::act::{ActContext, Denial};
use crate::model::Layer;
use crate::table::Records;

fn under_the_seal<'a>(act: &ActContext<'a>) -> Result<Option<&'a Records>, Denial> {
    act.dice().map(|_| act.every_layer().layer(Layer::Sealed))
}
