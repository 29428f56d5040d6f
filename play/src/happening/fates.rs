use crate::happening::wording::Wording;
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FateHappening {}

impl Wording for FateHappening {
    fn text(&self) -> Line {
        match *self {}
    }
}
