//! Choosing between a line's short form and its readings as a sentence.

use super::{Leads, Typed, Understood, Wording};
use crate::limits;
use garou_play::language::parse::ParsedLine;
use garou_play::language::sentence::Reading;
use garou_play::language::{Field, implied, parse};
use garou_rules::model::SeatId;
use garou_wording::words::{Refusal, Ruling};

fn as_typed(act: ParsedLine) -> Understood {
    Understood { act, wording: Wording::Short, rival: None }
}

impl Typed<'_> {
    /// `read` says whether the line's own verb can read its short form.
    pub(super) fn understand_by(
        self,
        leads: &mut Leads,
        read: impl FnOnce(&ParsedLine) -> Ruling,
    ) -> Ruling<Understood> {
        let Self { viewer, id, line, .. } = self;
        let short = viewer.parse(id, line, None);
        leads.short = short.as_ref().ok().cloned();
        let short = short.map(|(act, _)| act);

        // An offer that is still to be finished ends so, and a watcher has no say.
        let is_a_watcher = viewer.connections.seat_of(id) == SeatId::NOBODY;
        if line.trim_end().ends_with([':', '=']) || is_a_watcher {
            return short.map(as_typed);
        }
        match short {
            Ok(act) => match read(&act) {
                Ok(()) => Ok(self.as_a_short_line(act, leads)),
                Err(refusal) => self.as_a_sentence(Some(act), refusal, leads),
            },
            Err(refusal) if refusal.is_conclusive => Err(refusal),
            Err(refusal) => self.as_a_sentence(None, refusal, leads),
        }
    }

    /// A line that its verb can read, with any fields that its words imply.
    fn as_a_short_line(self, act: ParsedLine, leads: &mut Leads) -> Understood {
        let viewpoint = self.viewer.viewpoint(self.id);
        if let Some(act) = implied::fields(&act, viewpoint, self.viewer.reader(self.id)) {
            return Understood { act, wording: Wording::VerbFirst, rival: None };
        }
        let rivals = self.rivals(&act, leads);
        let rival =
            rivals.iter().filter_map(|reading| self.as_an_offer(reading)).find(|offer| offer.ready);
        Understood { act, wording: Wording::Short, rival }
    }

    /// `short` is the line's short form, if it has one, and `refusal` is why that will not do.
    fn as_a_sentence(
        self,
        short: Option<ParsedLine>,
        refusal: Refusal,
        leads: &mut Leads,
    ) -> Ruling<Understood> {
        let (first_word, _) = parse::first_word(self.line, 0);
        let verb = self.viewer.viewpoint(self.id).catalogue.verb(first_word, self.viewer.pack);
        // Nobody says a sentence of this length, so its verb has the last word.
        if verb.is_some() && self.line.len() > limits::TEXT_CHARS {
            return short.map(as_typed).ok_or(refusal);
        }

        let mut readings = self.readings(leads);
        // After a verb, a guess that leaves words out is worth less than what that verb has to say.
        if let Some(verb) = verb {
            readings.retain(|reading| {
                reading.is_sure || reading.unread.is_none() || reading.act.verb.name == verb.name
            });
        }

        let Some(chosen) = self.choose(&readings) else {
            return match short {
                Some(short) if self.is_best_left_short(&short, &readings) => Ok(as_typed(short)),
                _ => Err(self.refuse_and_offer(readings, refusal, verb.is_some())),
            };
        };
        let Reading { act, starts_with_a_verb, .. } = readings.swap_remove(chosen);
        if let Some(short) = short
            && self.is_no_better(&act, &short, &refusal)
        {
            return Ok(as_typed(short));
        }
        let wording = if starts_with_a_verb || act.verb.reads {
            Wording::VerbFirst
        } else {
            Wording::Verbless
        };
        Ok(Understood { act, wording, rival: None })
    }

    /// The index of the one likeliest reading, if nothing speaks against it.
    fn choose(self, readings: &[Reading]) -> Option<usize> {
        let least = readings.first().filter(|first| first.is_sure)?.cost;
        let tied =
            readings.iter().take_while(|reading| reading.cost == least && reading.is_sure).count();
        let would_work = |index: &usize| {
            let act = &readings[*index].act;
            tied == 1 || act.verb.lists || self.is_accepted(act)
        };
        let chosen = match Vec::from_iter((0..tied).filter(would_work))[..] {
            [] => 0,
            [only] => only,
            _ => return None,
        };
        (!self.would_tell(&readings[chosen])).then_some(chosen)
    }

    /// Whether a sentence's act gains nothing over the short form, which got this `refusal`.
    fn is_no_better(self, read: &ParsedLine, short: &ParsedLine, refusal: &Refusal) -> bool {
        // A verb alone opens its form, whatever else the word could mean.
        if read.verb.name != short.verb.name {
            return !self.line.trim().contains(' ');
        }
        // A wrong name is no better for being read again.
        let is_refused_too = || self.preview(read).is_some_and(|played| played.ruling.is_err());
        short.missing_field().is_none()
            && (self.verb_can_read(read).is_err()
                || (!refusal.offers.is_empty() && is_refused_too()))
    }

    /// Whether a line that its verb cannot read is still best taken as one: unfinished, or with a wrong name.
    fn is_best_left_short(self, act: &ParsedLine, guesses: &[Reading]) -> bool {
        let reader = self.viewer.reader(self.id);
        let subject = act.fields.get(Field::SUBJECT);
        let is_complete = act.missing_field().is_none();
        let has_a_sure_guess = guesses.iter().any(|guess| guess.is_sure);

        let could_be_a_name =
            |typed: &String| !typed.contains(' ') || parse::could_be_a_card(reader, typed);
        if !is_complete && !has_a_sure_guess && subject.is_none_or(could_be_a_name) {
            return true;
        }

        let narration = guesses.iter().find(|guess| guess.act.verb.is_narration());
        let narration_cost = narration.map_or(u32::MAX, |narration| narration.cost);
        let mut likely = guesses.iter().take_while(|guess| guess.cost < narration_cost);
        if likely.any(|guess| guess.act.verb.name != act.verb.name) {
            return false;
        }

        let has_a_wrong_name = is_complete
            && !has_a_sure_guess
            && subject.is_none_or(|typed| typed.split(' ').count() < 3);
        let is_in_short_form =
            !self.line.trim().contains(' ') || (is_complete && parse::colon(self.line).is_some());
        has_a_wrong_name || is_in_short_form
    }
}
