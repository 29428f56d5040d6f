//! The keys that set a scene or a sidebar.

use crate::language::{CardLookups, Input};
use garou_rules::model::Setting;
use garou_wording::words::Ruling;

/// What the line's keys say.
pub fn setting_in(input: &Input) -> Ruling<Setting> {
    Ok(Setting {
        thread: input.id_in("thread")?,
        stage: input.stage_in("stage")?,
        at: input.id_in("at")?,
        with: input.ids_in("with")?,
        without: input.ids_in("without")?,
        when: input.field("when").unwrap_or_default().into(),
    })
}
