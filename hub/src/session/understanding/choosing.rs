//! Choosing between a line's short form and its readings as a sentence.

use super::offering::NARRATE;
use super::{Leads, Typed, Understood, Wording};
use crate::limits;
use garou_play::language::parse::ParsedLine;
use garou_play::language::sentence::{Certainty, Reading};
use garou_play::language::{Field, implied, parse};
use garou_rules::model::SeatId;
use garou_wording::words::{Refusal, Ruling};

fn as_typed(act: ParsedLine) -> Understood {
    Understood::worded(act, Wording::Short)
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
            return Understood::worded(act, Wording::VerbFirst);
        }
        // "Say what happens" is a button, and not something to say.
        let takes_its_words = act.verb.takes_any_words || act.verb.quotes;
        let button = if takes_its_words && !act.fields.is_empty() { self.button() } else { None };
        if let Some(guess) =
            button.filter(|button| button.act != act).and_then(|button| button.guess)
        {
            return Understood {
                rival: guess.for_a_pipe.offers.into_iter().next(),
                ..as_typed(act)
            };
        }
        let rivals = self.rivals(&act, leads);
        let rival =
            rivals.iter().filter_map(|reading| self.as_an_offer(reading)).find(|offer| offer.ready);
        Understood { rival, ..as_typed(act) }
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

        let is_a_bare_verb = verb.is_some() && !self.line.trim().contains(' ');
        if !is_a_bare_verb && let Some(button) = self.button() {
            return Ok(button);
        }

        let mut readings = self.readings(leads);
        // A short form with a wrong name in it is put right, and makes no card.
        let is_a_whole_list = |act: &ParsedLine| matches!(act.verb.fields, [only] if only.list);
        let is_a_short_form =
            short.as_ref().is_some_and(|act| act.fields.len() > 1 || is_a_whole_list(act))
                || self.line.trim().split(' ').count() < 3;
        if let Some(verb) = verb
            && is_a_short_form
        {
            let makes_another_card =
                |act: &ParsedLine| act.verb.makes.is_some() && act.verb.name != verb.name;
            readings.retain(|Reading { act, .. }| act.then.is_empty() && !makes_another_card(act));
        }
        // After a verb, a guess that leaves words out is worth less than what that verb has to say.
        if let Some(verb) = verb {
            readings
                .retain(|reading| reading.unread.is_none() || reading.act.verb.name == verb.name);
        }

        let cause = self.set_aside_what_fails(&mut readings);
        let Some(chosen) = self.choose(&readings) else {
            return match short {
                Some(short) if self.is_best_left_short(&short, &readings) => Ok(as_typed(short)),
                _ => self.guess_or_refuse(readings, refusal, cause, verb.is_some()),
            };
        };
        let Reading { act, starts_with_a_verb, .. } = readings.swap_remove(chosen);
        if let Some(short) = short
            && self.is_no_better(&act, &short, &refusal)
        {
            return Ok(as_typed(short));
        }
        let is_verb_first = starts_with_a_verb || act.verb.reads;
        Ok(Understood::worded(
            act,
            if is_verb_first { Wording::VerbFirst } else { Wording::Verbless },
        ))
    }

    /// For a line with no sure reading. `cause` is why a likelier one than these would be refused.
    fn guess_or_refuse(
        self,
        mut readings: Vec<Reading>,
        mut short: Refusal,
        cause: Option<Refusal>,
        has_a_verb: bool,
    ) -> Ruling<Understood> {
        let line = self.line.trim();
        let word_count = line.split(' ').count();
        if !has_a_verb && word_count > 1 {
            short.offers = self.corrections_of_the_verb(short.offers);
            if !short.offers.is_empty() {
                readings.retain(|Reading { act, .. }| {
                    act.is_only_narration() || (act.then.is_empty() && act.moves() > 0)
                });
                return Err(self.refuse_and_offer(readings, short, has_a_verb));
            }
        }

        let chosen = |reading: &Reading| (reading.act.clone(), reading.certainty);
        let is_a_guess = |first: &&Reading| {
            matches!(first.certainty, Certainty::Prose | Certainty::Guess)
                && first.act.missing_field().is_none()
        };
        let first = readings.first().filter(is_a_guess).map(chosen);
        let narration = readings.iter().find(|reading| reading.act.is_only_narration()).map(chosen);
        let has_a_sure_reading = readings.first().is_some_and(Reading::is_sure);
        let refusal = self.refuse_and_offer(readings, short, has_a_verb);
        let narrates_first =
            refusal.offers.first().is_some_and(|offer| offer.label.ends_with(NARRATE));
        let fallback = if narrates_first && !has_a_sure_reading { narration } else { None };
        let Some((act, mut certainty)) = first.or(fallback) else { return Err(refusal) };

        if act.is_only_narration() {
            let fewest_words = if has_a_verb { 5 } else { 2 };
            let is_an_order = word_count < fewest_words || line.starts_with(['/', '[']);
            if is_an_order && !line.ends_with(['.', '!', '?', '"']) && cause.is_none() {
                return Err(refusal);
            }
        }
        if has_a_verb && act.is_only_narration() {
            certainty = Certainty::Guess;
        }
        Ok(self.as_a_guess(act, certainty, cause, refusal))
    }

    /// The index of the one likeliest reading, if nothing speaks against it.
    fn choose(self, readings: &[Reading]) -> Option<usize> {
        let least = readings.first().filter(|first| first.is_sure())?.cost;
        let tied = readings
            .iter()
            .take_while(|reading| reading.cost == least && reading.is_sure())
            .count();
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
        if read.verb.name != short.verb.name || !read.then.is_empty() {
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
        let has_a_sure_guess = guesses.iter().any(Reading::is_sure);

        let could_be_a_name =
            |typed: &String| !typed.contains(' ') || parse::could_be_a_card(reader, typed);
        if !is_complete && !has_a_sure_guess && subject.is_none_or(could_be_a_name) {
            return true;
        }

        let narration = guesses.iter().find(|guess| guess.act.is_only_narration());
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
