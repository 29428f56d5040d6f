//! What CRGE keeps track of: the Loom's answers, threads, scenes and the group's agreements.

mod agreements;
mod loom;
mod scenes;
mod tapestry;
mod threads;

pub use agreements::{AgreementHappening, VignetteAct};
pub use loom::{FirstAsked, LoomHappening, RolledTwist};
pub use scenes::{SceneHappening, SceneSetting};
pub use tapestry::TapestryHappening;
pub use threads::ThreadHappening;
