//! What a verb reads: its line's fields, and the layers that its seat may see. It changes nothing.

use super::parse::ParsedLine;
use crate::language::{Field, Takes, Viewpoint, choose_named, parse, values};
use garou_rules::act::{Denial, Target};
use garou_rules::model::{CardId, Hours, Layer, Rule, SeatId, Stage, Time};
use garou_rules::names::Found;
use garou_rules::pack::Pack;
use garou_rules::pack::start::Start;
use garou_rules::queries::{CardQueries, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, Phrase, Refusal, Ruling, denied, excerpt, refusal};
use std::cell::RefCell;

pub struct Input<'a> {
    pub act: &'a ParsedLine,
    pub viewpoint: Viewpoint<'a>,
    pub pack: &'a Pack,
    pub seat: SeatId,
    /// Everything that the seat may read. Names are looked up here, and answers drawn from here.
    pub actor_view: Reader<'a>,
    /// What was in play when the line was meant.
    pub target: &'a Target,
    /// The PC that the client acts for when the line names none.
    pub pc: Option<&'a str>,
    /// The line is still being typed.
    pub is_preview: bool,
    /// Nobody will read what it says, only whether it is refused.
    pub is_only_tried: bool,
    /// What the seat's client has sent to be imported.
    pub notes: Option<&'a Result<Notes, String>>,
    pub(super) secretly: bool,
    /// The cards that have been looked up, for the guards.
    pub(super) named: RefCell<Vec<CardId>>,
}

impl<'a> Input<'a> {
    pub fn new(
        act: &'a ParsedLine,
        viewpoint: Viewpoint<'a>,
        actor_view: Reader<'a>,
        target: &'a Target,
    ) -> Self {
        let secretly = act.secret
            || (act.verb.is_always_secret && actor_view.gm().is_some())
            || (act.verb.may_be_secret && is_on_a_hidden_card(act, actor_view));
        let Viewpoint { pack, seat, .. } = viewpoint;
        Self {
            act,
            viewpoint,
            pack,
            seat,
            actor_view,
            target,
            pc: None,
            is_preview: false,
            is_only_tried: false,
            notes: None,
            secretly,
            named: RefCell::default(),
        }
    }

    /// Whether the line itself begins with `secret`.
    pub fn says_secret(&self) -> bool {
        self.act.secret
    }

    /// The table or the screen, as the line asks. A note, a whisper or a numbered line goes elsewhere.
    pub fn layer(&self) -> Layer {
        if self.secretly { Layer::Screen } else { Layer::Table }
    }

    /// What everybody who will see this act may read. Whatever is logged comes from here, so the
    /// GM's public acts cannot carry a secret along.
    pub fn audience_view(&self) -> Reader<'a> {
        self.actor_view.audience_of(self.layer())
    }

    pub fn named_cards(&self) -> Vec<CardId> {
        self.named.borrow().clone()
    }

    pub fn is_gm(&self) -> bool {
        self.actor_view.acts_as_gm(self.seat)
    }

    pub fn denied(&self, denial: Denial) -> Refusal {
        denied(denial, self.actor_view, self.pack, self.seat, self.act.verb.name_in(self.pack))
            .conclusive()
    }

    pub fn field(&self, name: &str) -> Option<&'a str> {
        self.act.fields.get(name).map(String::as_str)
    }

    pub fn subject(&self) -> &'a str {
        self.field(Field::SUBJECT).unwrap_or_default()
    }

    pub fn text(&self) -> &'a str {
        self.field(Field::TEXT).unwrap_or_default()
    }

    pub fn list(&self, name: &str) -> Vec<&'a str> {
        parse::list(self.field(name).unwrap_or_default())
    }

    pub fn flag(&self, name: &str) -> Ruling<bool> {
        match self.field(name).map(str::to_lowercase).as_deref() {
            Some("yes" | "y" | "true" | "on") => Ok(true),
            None | Some("no" | "n" | "false" | "off") => Ok(false),
            Some(other) => {
                let complaint = format!("takes yes or no, not \"{}\".", excerpt(other));
                Err(parse::bad_key(name, &complaint))
            }
        }
    }

    /// Whether the act lands behind the screen, as an offer that follows from it must too.
    pub fn is_secret(&self) -> bool {
        self.secretly
    }

    /// The same act with one field set.
    pub fn call_with(&self, name: &'static str, value: &str) -> Call {
        let mut act = self.act.clone();
        act.fields.insert(name, value.to_owned());
        act.to_call(self.pack)
    }

    pub fn hours(&self) -> &'a Hours {
        self.pack
            .night
            .as_ref()
            .expect("the catalogue hides the night's verbs from a pack with no night")
    }

    /// A field that names something new.
    pub fn new_name(&self, typed: &str) -> Ruling<String> {
        values::check_typed_name(typed, self.viewpoint.catalogue)?;
        Ok(typed.to_owned())
    }

    pub fn time_in(&self, field: &'static str) -> Ruling<Option<Time>> {
        self.time_from(field, self.actor_view.time(self.hours()))
    }

    /// A step such as `+15` counts from `now`.
    pub fn time_from(&self, field: &'static str, now: Time) -> Ruling<Option<Time>> {
        let Some(typed) = self.field(field) else { return Ok(None) };
        let hours = self.hours();
        let Some(time) = values::time_of_night(hours, typed, now) else {
            let remedy = "Write it like 21:30, 9pm, +15, nightfall, midnight or dawn.";
            return Err(refusal!("That is not a time.").remedy(remedy));
        };
        // A bare 8:30 means 20:30, in the night. With "am", "pm" or "midnight" it is as it was typed.
        let names_its_half_of_the_day = typed.to_lowercase().contains('m');
        if names_its_half_of_the_day {
            return Ok(Some(time));
        }
        Ok(Some(values::in_the_night(hours, time).unwrap_or(time)))
    }

    pub fn stage_in(&self, field: &str) -> Ruling<Option<Stage>> {
        let read =
            |typed: &str| choose_named(typed.to_lowercase().trim_start_matches("to "), "a stage");
        self.field(field).map(read).transpose()
    }

    /// What real dice showed, from a key such as `rolled=`.
    pub fn entered_dice(&self, key: &str) -> Ruling<Option<Vec<i64>>> {
        let Some(typed) = self.field(key) else { return Ok(None) };
        if !self.actor_view.rule(Rule::OwnDice) {
            return Err(self.denied(Denial::RuleIsOff(Rule::OwnDice)));
        }
        let parts = typed.split([',', ';', ' ']).filter(|part| !part.is_empty());
        match parts.map(str::parse).collect::<Result<Vec<i64>, _>>() {
            Ok(dice) if !dice.is_empty() => Ok(Some(dice)),
            _ => Err(Refusal::new(Phrase::either(
                format!("{key}= takes what each die showed, such as {key}=4."),
                format!("{key} takes what each die showed, such as 4."),
            ))),
        }
    }

    /// One real die, if the line has one.
    pub fn entered_die(&self, key: &str) -> Ruling<Option<i64>> {
        match self.entered_dice(key)?.as_deref() {
            None => Ok(None),
            Some([shown]) => Ok(Some(*shown)),
            Some(_) => {
                Err(refusal!("This takes one die.")
                    .typed_remedy(format!("Give {key}= one number.")))
            }
        }
    }
}

/// Whatever the GM writes on a hidden card is secret.
fn is_on_a_hidden_card(act: &ParsedLine, reader: Reader) -> bool {
    let is_hidden = |field: &str| {
        let Some(typed) = act.fields.get(field) else { return false };
        let Some(Takes::Card(kinds)) = act.verb.takes(field) else { return false };
        let found = reader.find_card(typed, kinds, false);
        matches!(found, Found::One(card) if card.layer == Layer::Screen)
    };
    reader.screen().is_some() && [Field::SUBJECT, "on"].into_iter().any(is_hidden)
}

/// Notes that have been read as cards.
pub struct Notes {
    pub start: Start,
    /// They were sent to a hub that nobody else can join.
    pub are_for_solo_play: bool,
    /// What was made of them, and what was left out. It may name secrets.
    pub remarks: Vec<String>,
}
