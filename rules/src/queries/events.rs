//! Events as they are filed, before any night is worked out from them.

use crate::model::{CardId, EventId, Iteration, Layer, Possibility, Town};
use crate::table::Reader;

pub(super) fn filed_event(reader: Reader<'_>, id: EventId) -> Option<&Possibility> {
    reader.layer(id.layer)?.get::<Possibility>(id.card, id.number)
}

/// The public line that a secret event was revealed as, while that is still there.
pub(super) fn shown_as(reader: Reader, card: CardId, event: &Possibility) -> Option<u32> {
    event.shown_as.filter(|number| reader.table.get::<Possibility>(card, *number).is_some())
}

/// Whether a secret killing has since been told in the open, as the same doer's killing of the same
/// victim: at its own minute, or on a later night and earlier. Stopping that one then saves them.
pub(super) fn is_superseded(
    reader: Reader,
    id: EventId,
    secret: &Possibility,
    night: Iteration,
) -> bool {
    let [victim] = secret.causes.kills[..] else { return false };
    let Some(Town { hours, .. }) = reader.table.get::<Town>((), ()) else { return false };
    let tells_it = |open: &Possibility| {
        let is_by_the_same = secret.causes.by.is_none() || secret.causes.by == open.causes.by;
        let is_brought_forward = open.since > secret.since
            && secret.causes.by.is_some()
            && hours.minutes(open.time, secret.time) > 0;
        open.said.is_some()
            && open.looms_in(night)
            && open.causes.kills == [victim]
            && is_by_the_same
            && (open.time == secret.time || is_brought_forward)
            && !is_typed_since(secret, open)
    };
    id.layer == Layer::Screen
        && secret.causes.names.is_empty()
        && secret.causes.conditions().next().is_none()
        && reader.table.under::<Possibility>(victim).any(|(_, open)| tells_it(open))
}

/// Whether a secret event has been typed as it happened since an open one was last told.
fn is_typed_since(secret: &Possibility, open: &Possibility) -> bool {
    let Some(typed) = secret.telling else { return false };
    match open.telling {
        Some(told) => typed.is_later_than(told),
        None => open.since <= typed.night,
    }
}
