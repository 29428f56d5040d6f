//! Deaths, injuries and bites. People record them; the hub never works one out from a die.

use super::clock::Moment;
use super::{Beat, Happened, Iteration, Time};
use crate::cards::{CardRef, Kind, keep_latest};
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::words::{aside, words};
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Death {
    pub how: String,
    pub by: Option<CardId>,
    pub at: Option<CardId>,
    pub time: Time,
}

impl Death {
    pub fn worded(&self, see: Reader, iteration: Iteration) -> Line {
        let by = self.by.map(|killer| words![", by ", see.card_span(killer)]);
        let at = self.at.map(|place| words![", at ", see.card_span(place)]);
        words![&self.how, by, at, aside(format!(" ({iteration}, {})", self.time))]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Harm {
    /// The latest. The night's beats have them all.
    pub hurts: Vec<String>,
    pub earlier_hurts: usize,
    pub bitten: bool,
}

impl<'a> Reader<'a> {
    /// As far as the table knows.
    pub fn is_dead(self, card: CardId) -> bool {
        [Iteration::PROLOGUE, self.iteration()]
            .iter()
            .any(|when| self.table.get::<Death>(card, *when).is_some())
    }

    pub fn first_death(self, card: CardId) -> Option<(Iteration, &'a Death)> {
        self.table.under::<Death>(card).next()
    }
}

const MORTAL: Field =
    Field::subject("CARD", "Who", Takes::Card(&[Kind::Pc, Kind::Npc, Kind::Wolf, Kind::Family]));

pub const DEATH: Verb = Verb::new("death", death)
    .aliases(&["die", "kill"])
    .about("Records a death; the first is kept apart on the card")
    .example("death Anne: dragged into the millrace by=torn")
    .fields(&[
        MORTAL,
        Field::text("HOW", "How"),
        Field::key("by", "CARD", "Killed by", Takes::CARD),
        Field::AT,
        Field::TIME,
    ])
    .or_secretly()
    .at_night();

pub const HURT: Verb = Verb::new("hurt", hurt)
    .about("Records an injury, which heals when the night starts over")
    .example("hurt Anne: a twisted ankle")
    .fields(&[MORTAL, Field::text("HOW", "How"), Field::TIME])
    .or_secretly()
    .at_night();

pub const BITTEN: Verb = Verb::new("bitten", bitten)
    .about("Records a bite from a {monster}")
    .example("bitten Anne")
    .fields(&[MORTAL, Field::TIME])
    .or_secretly()
    .at_night();

fn living<'a>(turn: &mut Turn<'a>) -> Ruling<(CardRef<'a>, Moment)> {
    let (card, moment) = (turn.subject_card()?, turn.moment()?);
    if card.kind() == Kind::Pc {
        turn.require_playable(card)?;
    }
    let see = turn.see();
    if [Iteration::PROLOGUE, see.iteration()]
        .iter()
        .any(|when| see.get::<Death>(card.id, *when).is_some())
    {
        refuse!("{} is dead already. Undo that death if it was a slip.", card.name());
    }
    Ok((card, moment))
}

fn death(turn: &mut Turn) -> Ruling {
    let (card, moment) = living(turn)?;
    if card.kind() == Kind::Pc
        && (moment.iteration == Iteration::PROLOGUE || turn.layer != Layer::Table)
    {
        refuse!(
            "A PC dies at night and in plain sight: a death before nightfall would be for good. Use \"hurt\", or move the clock."
        );
    }
    let (by, at) =
        (turn.card_in("by")?.map(|killer| killer.id), turn.card_in("at")?.map(|place| place.id));
    let at = at.or(turn.see().place_of(card.id));
    let death = Death { how: turn.text().to_owned(), by, at, time: moment.time };
    let first = turn.see().first_death(card.id).is_none().then(|| aside(" A first death."));
    turn.tell(words![
        "records that ",
        card.span(),
        " dies: ",
        death.worded(turn.see(), moment.iteration),
        first.map(|first| words![".", first])
    ]);
    turn.die(card, moment.iteration, death);
    Ok(())
}

pub fn correct_first_death(turn: &mut Turn, card: CardRef) -> Ruling {
    let (see, how) = (turn.see(), turn.text());
    let Some((iteration, death)) = see.first_death(card.id).filter(|_| turn.layer == Layer::Table)
    else {
        refuse!("{} has no death on the table to correct. \"death\" records one.", card.name());
    };
    if card.kind() == Kind::Pc {
        turn.require_playable(card)?;
    }
    turn.put(card.id, iteration, Death { how: how.to_owned(), ..death.clone() });
    for (number, beat) in see.table.under::<Beat>(iteration) {
        if beat.who == card.id && matches!(beat.what, Happened::Died(_)) {
            turn.put(
                iteration,
                number,
                Beat { what: Happened::Died(how.to_owned()), ..beat.clone() },
            );
        }
    }
    turn.tell(words![
        "corrects the first death of ",
        card.span(),
        ": ",
        how,
        aside(format!(" (was: {})", death.how))
    ]);
    Ok(())
}

fn hurt(turn: &mut Turn) -> Ruling {
    let (card, moment) = living(turn)?;
    turn.harm(card.id, moment, Happened::Hurt(turn.text().to_owned()));
    turn.tell(words!["records that ", card.span(), " is hurt: ", turn.text()]);
    Ok(())
}

fn bitten(turn: &mut Turn) -> Ruling {
    let (card, moment) = living(turn)?;
    turn.harm(card.id, moment, Happened::Bitten);
    turn.tell(words!["records that ", card.span(), " is bitten"]);
    Ok(())
}

impl Turn<'_> {
    pub(super) fn harm(&mut self, card: CardId, moment: Moment, what: Happened) {
        self.amend::<Harm>(moment.iteration, card, |harm| match &what {
            Happened::Hurt(how) => harm.earlier_hurts += keep_latest(&mut harm.hurts, how.clone()),
            _ => harm.bitten = true,
        });
        self.beat(moment, card, None, what);
    }

    pub(super) fn die(&mut self, card: CardRef, iteration: Iteration, death: Death) {
        self.beat(
            Moment { iteration, time: death.time },
            card.id,
            death.at,
            Happened::Died(death.how.clone()),
        );
        self.put(card.id, iteration, death);
        let see = self.see();
        if card.kind() == Kind::Pc && see.pcs().all(|(pc, _)| pc == card || see.is_dead(pc.id)) {
            self.offer_the_reset("Every PC is dead.");
        }
    }
}
