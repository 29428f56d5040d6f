use crate::happening::wording::Wording;
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OracleHappening {}

impl Wording for OracleHappening {
    fn text(&self) -> Line {
        match *self {}
    }
}
