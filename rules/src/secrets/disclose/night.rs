//! Two things that a night lets out by itself: the minute at which the clock stops for a secret
//! danger, and at dawn the names of those who died in secret.

use super::truth::Truth;
use super::under_the_seal;
use crate::act::{ActContext, hours};
use crate::model::{CardId, Identity, Layer, Possibility, Source, Tick, Time};
use crate::queries::{
    Assumptions, CardQueries, Danger, NightQueries, SeatQueries, assuming, dead_by, first_danger,
};
use crate::table::{Reader, Sight};

/// The GM's side. A drawn curtain hides it from a preview, but must not change what happens.
fn gm_s_side<'a>(act: &ActContext<'a>) -> Reader<'a> {
    let is_the_gm_s_act = act.actor_view.gm() == Some(act.seat) && act.dice().is_ok();
    if is_the_gm_s_act { act.every_layer().reader(Sight::SCREEN) } else { act.actor_view }
}

/// The first danger that the table's clock would pass on its way to `until`, secret or not.
pub(crate) fn danger_before(
    act: &ActContext,
    assumed: &Assumptions,
    until: Time,
) -> Option<Danger> {
    let hours = hours(act).ok()?;
    let first_in = |reader: Reader| {
        let span = [reader.time(hours), until];
        if assumed.beats.is_empty() {
            return first_danger(reader, reader.course(), hours, span, None);
        }
        first_danger(reader, &assuming(reader, assumed), hours, span, None)
    };
    let seal = under_the_seal(act).ok().flatten();
    let has_sealed_events = seal.is_some_and(|seal| seal.all::<Possibility>().next().is_some());
    if has_sealed_events && act.actor_view.gm().is_none() {
        return first_in(Truth::of(act).ok()?.view());
    }
    first_in(gm_s_side(act))
}

/// The public cards that are dead by dawn, unknown to the table.
pub(crate) fn names_for_dawn(act: &ActContext) -> Vec<CardId> {
    secretly_dead(gm_s_side(act))
}

/// The same, as far as a reader knows. A name that would give a werewolf away is left out.
pub fn secretly_dead(reader: Reader) -> Vec<CardId> {
    let public = reader.audience_of(Layer::Table);
    let course = reader.course();
    let is_masked_human = |card: CardId| {
        reader.all::<Identity>().any(|(layer, .., one)| layer != Layer::Table && one.person == card)
    };
    let is_news = |card: &CardId| {
        public.card(*card).is_some()
            && !public.course().deaths.contains_key(card)
            && !matches!(course.deaths[card].source, Source::OtherHalf(_))
            && !is_masked_human(*card)
    };
    dead_by(course, Tick::END).filter(is_news).collect()
}
