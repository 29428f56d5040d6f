//! What a typed line means: its short form if its verb can read it, and otherwise a sentence.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::deciding::Meant;
use crate::session::viewer::Viewer;
use garou_play::language::parse::{Act, Caret};
use garou_play::language::sentence::{self, Opening, Reading, Readings};
use garou_play::language::{Field, parse};
use garou_play::verbs::Played;
use garou_play::words::{Refusal, Ruling, begun, excerpt, ready, refusal};
use garou_protocol::{Offer, plain};
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::{Kind, Layer, SeatId};
use garou_rules::names::Found;
use garou_rules::queries::{CardQueries, CardRef};

const MOST_OFFERED: usize = 3;
/// Trying each reading of a longer line would hold the table up.
const LONG_LINE_BYTES: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    Short,
    VerbFirst,
    /// A screen shows what it stands for before Enter. A pipe cannot, so it is only offered that.
    Verbless,
}

pub struct Understood {
    pub act: Act,
    pub wording: Wording,
    /// For a short line: a reading that is likelier than the one that it has always had.
    pub rival: Option<Offer>,
}

/// A line, with whom and what it is for.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub viewer: Viewer<'a>,
    pub id: ConnectionId,
    pub line: &'a str,
    pub pc: Option<&'a str>,
    pub target: &'a Target,
}

/// What helps to complete a line, whatever it means.
#[derive(Default)]
pub struct Leads {
    pub short: Option<(Act, Option<Caret>)>,
    pub openings: Vec<Opening>,
}

impl<'a> Typed<'a> {
    pub fn meant<'b>(self, act: &'b Act) -> Meant<'b>
    where
        'a: 'b,
    {
        Meant { act, pc: self.pc, target: self.target, is_only_tried: false }
    }

    fn preview(self, act: &Act) -> Option<Played> {
        (!act.verb.lists).then(|| self.viewer.decide(self.id, self.meant(act), None))
    }

    /// A listing is only read, since drawing it may take long.
    fn is_accepted(self, act: &Act) -> bool {
        let meant = Meant { is_only_tried: true, ..self.meant(act) };
        match act.verb.lists {
            true => self.viewer.understands(self.id, meant).is_ok(),
            false => self.would_work(&self.viewer.decide(self.id, meant, None)),
        }
    }

    fn would_work(self, played: &Played) -> bool {
        played.ruling.is_ok() && self.viewer.preview_taking_back(self.id, played).is_ok()
    }

    fn me(self) -> Option<CardRef<'a>> {
        let reader = self.viewer.reader(self.id);
        let seat = self.viewer.connections.seat_of(self.id);
        match (
            self.pc.map(|pc| reader.find_card(pc, &[Kind::Pc], false)),
            &Vec::from_iter(reader.pcs_of(seat))[..],
        ) {
            (Some(Found::One(pc)), _) | (None, &[pc]) => Some(pc),
            _ => None,
        }
    }

    fn readings(self, leads: &mut Leads) -> Vec<Reading> {
        let Readings { all, openings } = sentence::read(
            self.line,
            self.viewer.viewpoint(self.id),
            self.viewer.reader(self.id),
            self.me(),
        );
        leads.openings = openings;
        all
    }

    pub fn understand(self, leads: &mut Leads) -> Ruling<Understood> {
        self.understand_by(leads, |act| self.viewer.understands(self.id, self.meant(act)))
    }

    /// Most lines are short ones that work, and deciding one shows that its verb can read it. That
    /// decision comes back too, if the line is taken as typed.
    pub fn understand_and_decide(self, dice: &dyn Dice) -> Ruling<(Understood, Option<Played>)> {
        let mut played = None;
        let understood = self.understand_by(&mut Leads::default(), |act| {
            let read = || self.viewer.understands(self.id, self.meant(act));
            played = (!act.verb.lists && act.verb.mend.is_none())
                .then(|| self.viewer.decide(self.id, self.meant(act), Some(dice)));
            let works = played.as_ref().is_some_and(|played| played.ruling.is_ok());
            debug_assert!(!works || read().is_ok(), "the hint read this line otherwise");
            if works { Ok(()) } else { read() }
        })?;
        let is_as_typed = understood.wording == Wording::Short;
        Ok((understood, played.filter(|_| is_as_typed)))
    }

    /// `read` says whether the line's own verb can read its short form.
    fn understand_by(
        self,
        leads: &mut Leads,
        read: impl FnOnce(&Act) -> Ruling,
    ) -> Ruling<Understood> {
        let Self { viewer, id, line, .. } = self;
        let as_typed = |act| Understood { act, wording: Wording::Short, rival: None };
        let short = viewer.parse(id, line, None);
        leads.short = short.as_ref().ok().cloned();
        // An offer that is still to be finished ends so, and a watcher has no say.
        if line.trim_end().ends_with([':', '=']) || viewer.connections.seat_of(id) == SeatId::NOBODY
        {
            return short.map(|(act, _)| as_typed(act));
        }
        let (act, refusal) = match short.map(|(act, _)| (read(&act), act)) {
            Ok((Ok(()), act)) => return Ok(self.second_look(act, leads)),
            Ok((Err(refusal), act)) => (Some(act), refusal),
            Err(refusal) if refusal.is_settled => return Err(refusal),
            Err(refusal) => (None, refusal),
        };
        let verb = viewer.viewpoint(id).catalogue.verb(parse::first_word(line, 0).0, viewer.pack);
        // Nobody says a sentence of this length, so its verb has the last word.
        if verb.is_some() && line.len() > limits::TEXT_CHARS {
            return act.map(as_typed).ok_or(refusal);
        }
        let mut readings = self.readings(leads);
        // After a verb, a guess that leaves words out is worth less than what that verb has to say.
        readings.retain(|one| {
            verb.is_none_or(|verb| {
                one.is_sure || one.unread.is_none() || verb.name == one.act.verb.name
            })
        });
        match (self.choose(readings), act) {
            // A wrong name is no better for being read again.
            (Ok(Understood { act: read, .. }), Some(act))
                if read.verb.name == act.verb.name
                    && act.missing_field().is_none()
                    && (viewer.understands(id, self.meant(&read)).is_err()
                        || (!refusal.offers.is_empty()
                            && self
                                .preview(&read)
                                .is_some_and(|played| played.ruling.is_err()))) =>
            {
                Ok(as_typed(act))
            }
            // A verb alone opens its form, whatever else the word could mean.
            (Ok(Understood { act: read, .. }), Some(act))
                if read.verb.name != act.verb.name && !line.trim().contains(' ') =>
            {
                Ok(as_typed(act))
            }
            (Ok(understood), _) => Ok(understood),
            (Err(guesses), Some(act)) if self.is_a_short_line(&act, &guesses) => Ok(as_typed(act)),
            (Err(guesses), _) => Err(self.offer(guesses, refusal, verb.is_some())),
        }
    }

    /// Whether a line that its verb cannot read is still best taken as one: unfinished, or with a wrong name.
    fn is_a_short_line(self, act: &Act, guesses: &[Reading]) -> bool {
        let reader = self.viewer.reader(self.id);
        let subject = act.fields.get(Field::SUBJECT);
        let is_unfinished = act.missing_field().is_some()
            && subject
                .is_none_or(|typed| !typed.contains(' ') || parse::could_be_a_card(reader, typed));
        let prose =
            guesses.iter().find(|one| one.act.verb.is_narration()).map_or(u32::MAX, |one| one.cost);
        let has_a_guess = guesses
            .iter()
            .take_while(|one| one.cost < prose)
            .any(|one| one.act.verb.name != act.verb.name);
        let is_sure = guesses.iter().any(|one| one.is_sure);
        let has_a_wrong_name = act.missing_field().is_none()
            && !is_sure
            && subject.is_none_or(|typed| typed.split(' ').count() < 3);
        let is_in_short_form = !self.line.trim().contains(' ')
            || (parse::colon(self.line).is_some() && act.missing_field().is_none());
        (is_unfinished && !is_sure) || (!has_a_guess && (is_in_short_form || has_a_wrong_name))
    }

    /// A short line that works keeps its meaning, but for the results that were plainly wrong.
    fn second_look(self, act: Act, leads: &mut Leads) -> Understood {
        let viewpoint = self.viewer.viewpoint(self.id);
        let reader = self.viewer.reader(self.id);
        if let Some(act) = act.verb.mend.and_then(|mend| mend(&act, viewpoint, reader)) {
            return Understood { act, wording: Wording::VerbFirst, rival: None };
        }
        let rivals = self.rivals(&act, leads);
        let rival = rivals.iter().find_map(|one| self.as_an_offer(one).filter(|offer| offer.ready));
        Understood { act, wording: Wording::Short, rival }
    }

    /// Readings that are likelier than what the line's own verb makes of it.
    fn rivals(self, act: &Act, leads: &mut Leads) -> Vec<Reading> {
        let is_more_than_a_name = |typed: &String| {
            typed.contains(',') || typed.split(' ').any(|word| word.starts_with(char::is_lowercase))
        };
        let is_open_to_doubt = act.verb.takes_any_words
            && act.fields.len() == 1
            && act.fields.values().all(is_more_than_a_name)
            && !self.line.trim_start().starts_with('/');
        let readings = if is_open_to_doubt { self.readings(leads) } else { Vec::new() };
        let is_another = |one: &Reading| {
            one.act.verb.name != act.verb.name || one.act.fields.len() > act.fields.len()
        };
        let likely = readings.into_iter().filter(|one| one.is_sure || one.starts_with_a_name);
        likely.take_while(is_another).take(2).collect()
    }

    /// The one likeliest reading, if nothing speaks against it.
    fn choose(self, mut readings: Vec<Reading>) -> Result<Understood, Vec<Reading>> {
        let Some(least) = readings.first().filter(|first| first.is_sure).map(|first| first.cost)
        else {
            return Err(readings);
        };
        let tied = readings.iter().take_while(|one| one.cost == least && one.is_sure).count();
        let is_accepted = |at: &usize| {
            tied == 1 || readings[*at].act.verb.lists || self.is_accepted(&readings[*at].act)
        };
        let at = match Vec::from_iter((0..tied).filter(is_accepted))[..] {
            [] => 0,
            [only] => only,
            _ => return Err(readings),
        };
        if self.would_tell(&readings[at]) {
            return Err(readings);
        }
        let Reading { act, starts_with_a_verb, .. } = readings.swap_remove(at);
        let wording = if starts_with_a_verb || act.verb.reads {
            Wording::VerbFirst
        } else {
            Wording::Verbless
        };
        Ok(Understood { act, wording, rival: None })
    }

    /// Whether it may be about a secret, and somebody else would hear of it.
    fn would_tell(self, reading: &Reading) -> bool {
        let is_heard = |played: Played| {
            let is_own = |layer: &Layer| matches!(layer, Layer::Screen | Layer::Hand(_));
            played.ruling.is_ok()
                && !(is_own(&played.layer) && played.entries.iter().all(|(layer, _)| is_own(layer)))
        };
        reading.is_delicate
            && !reading.act.verb.reads
            && self.preview(&reading.act).is_some_and(is_heard)
    }

    /// What an act does, as an offer's label.
    pub fn label(self, act: &Act, played: Option<&Played>) -> String {
        let told = played.and_then(|played| {
            played
                .reply
                .intent
                .clone()
                .or(played.entries.first().map(|(_, entry)| plain(&entry.text())))
        });
        let secret = if played.is_some_and(|played| played.layer == Layer::Screen) {
            "in secret: "
        } else {
            ""
        };
        let label = told.filter(|_| !act.verb.is_narration()).unwrap_or_else(|| {
            if act.verb.is_narration() {
                "narrate it".into()
            } else {
                act.to_line(self.viewer.pack)
            }
        });
        // A pipe prints the label in brackets, and what a log adds in its own is no part of the act.
        let label = label.split(" (").next().unwrap_or_default().trim_end_matches('.');
        let room = 44;
        let cut = label
            .char_indices()
            .nth(room)
            .map_or(label.to_owned(), |(end, _)| format!("{}…", &label[..end]));
        format!("{secret}{cut}")
    }

    fn as_an_offer(self, reading: &Reading) -> Option<Offer> {
        let act = &reading.act;
        let pack = self.viewer.pack;
        let line = act.to_line(pack);
        let is_open = act.verb.is_open_to(
            pack,
            self.viewer.table.public(),
            self.viewer.connections.seat_of(self.id),
        );
        if is_open
            && (act.missing_field().is_some()
                || (act.verb.foretells && !act.fields.contains_key(Field::TIME.name)))
        {
            return Some(begun(format!("fill in: {}", act.verb.name_in(pack)), line));
        }
        // The line must say what the reading does, which a colon or a key in its words would spoil.
        let (again, _) = self
            .viewer
            .parse(self.id, &line, None)
            .ok()
            .filter(|(again, _)| again.fields == act.fields)?;
        // Whoever takes an offer has chosen, and a slash spares them a second question.
        let is_in_doubt = line.len() > LONG_LINE_BYTES
            || !Typed { line: &line, ..self }.rivals(&again, &mut Leads::default()).is_empty();
        let line = if is_in_doubt { format!("/{line}") } else { line };
        let played = self.preview(&again);
        let offer = if reading.is_delicate && !act.verb.discloses && self.would_tell(reading) {
            begun
        } else {
            ready
        };
        played
            .as_ref()
            .map_or_else(|| self.is_accepted(&again), |played| self.would_work(played))
            .then(|| offer(self.label(act, played.as_ref()), line))
    }

    /// A refusal that offers each reading which would be accepted. `short` is what the line's own verb, if it has one, made of it.
    fn offer(self, readings: Vec<Reading>, mut short: Refusal, has_a_verb: bool) -> Refusal {
        if !has_a_verb && self.line.trim().contains(' ') {
            short.offers =
                short.offers.into_iter().filter_map(|offer| self.mended(offer)).collect();
        }
        let (prose, readings): (Vec<_>, Vec<_>) =
            readings.into_iter().partition(|one| one.act.verb.is_narration());
        let is_long = self.line.len() > LONG_LINE_BYTES;
        let offered = Vec::from_iter(
            readings
                .iter()
                .take(if is_long { 2 } else { usize::MAX })
                .filter_map(|one| Some((one, self.as_an_offer(one)?)))
                .take(if is_long { 1 } else { MOST_OFFERED }),
        );
        let prose = prose
            .first()
            .filter(|_| self.line.trim().contains(' '))
            .and_then(|one| Some((one, self.as_an_offer(one)?)));
        let (likelier, rest) = offered.split_at(offered.partition_point(|(one, _)| {
            prose.as_ref().is_none_or(|(prose, _)| one.cost < prose.cost)
        }));
        let is_refused = |one: &&Reading| {
            likelier.first().is_none_or(|(first, _)| one.cost < first.cost)
                && prose.as_ref().is_none_or(|(prose, _)| one.cost < prose.cost + 5)
        };
        if let Some(offer) = likelier.is_empty().then(|| self.offer_of_that_label()).flatten() {
            let line = excerpt(offer.line.trim());
            return refusal!("That is a button's name. Did you mean \"{line}\"?").offering([offer]);
        }
        let nearest = readings
            .first()
            .filter(is_refused)
            .filter(|one| one.unread.is_none() && (one.starts_with_a_verb || one.is_sure));
        let mut refusal = match (
            nearest.and_then(|one| self.preview(&one.act)?.ruling.err()),
            likelier,
        ) {
            (Some(refusal), _) => refusal,
            (_, [(first, offer), ..]) => {
                let short = excerpt(&offer.line);
                let tied = likelier.iter().filter(|(one, _)| one.cost == first.cost).count();
                match &first.unread {
                    Some(unread) => refusal!(
                        "\"{unread}\" was not all understood, so nobody saw this line. Did you mean \"{short}\"?"
                    ),
                    None if tied > 1 => refusal!(
                        "That could mean more than one thing, so nobody saw this line. Choose one."
                    ),
                    None if first.is_sure => refusal!(
                        "That may tell a secret, so nobody saw this line. If it is meant to, send \"{short}\"."
                    ),
                    None => refusal!(
                        "That is not certain, so nobody saw this line. Did you mean \"{short}\"?"
                    ),
                }
            }
            _ if has_a_verb || !short.offers.is_empty() || prose.is_none() => short,
            _ => refusal!(
                "\"{}\" was not understood, so nobody saw this line. It can be narrated as it is; \"help\" shows what else to say.",
                excerpt(self.line.trim())
            ),
        };
        let own = std::mem::take(&mut refusal.offers);
        let offers = |some: &[(&Reading, Offer)]| {
            Vec::from_iter(some.iter().map(|(_, offer)| offer.clone()))
        };
        let spoken = prose
            .as_ref()
            .filter(|(prose, _)| !has_a_verb && !prose.is_delicate)
            .map(|_| begun("say it aloud", format!("say {}", self.line.trim())));

        refusal
            .offering(offers(likelier))
            .offering(own)
            .offering(offers(prose.as_slice()))
            .offering(offers(rest))
            .offering(spoken)
    }

    /// People type what they see on a button.
    fn offer_of_that_label(self) -> Option<Offer> {
        let status = self.viewer.status(self.id);
        let waiting = status.waiting.into_iter().flat_map(|matter| matter.offers);
        status
            .offers
            .into_iter()
            .chain(waiting)
            .chain(status.step.into_iter().flat_map(|step| step.offers))
            .find(|offer| offer.label.eq_ignore_ascii_case(self.line.trim()))
    }

    /// A line whose first word may be a mistyped verb, if it then makes sense.
    fn mended(self, offer: Offer) -> Option<Offer> {
        let short = self.viewer.parse(self.id, &offer.line, None);
        if short.is_ok_and(|(act, _)| {
            parse::colon(&offer.line).is_some()
                || self.viewer.understands(self.id, self.meant(&act)).is_ok()
        }) {
            return Some(offer);
        }
        let typed = Typed { line: &offer.line, ..self };
        typed
            .readings(&mut Leads::default())
            .first()
            .filter(|first| first.is_sure && first.starts_with_a_verb)
            .and_then(|first| typed.as_an_offer(first))
    }
}

impl Understood {
    /// Both readings of a short line that has a likelier one. A leading slash takes it as it stands.
    pub fn choice(&self, typed: Typed) -> Option<Refusal> {
        let rival = self.rival.clone()?;
        let pack = typed.viewer.pack;
        let line = format!("/{}", self.act.to_line(pack));
        let own = ready(typed.label(&self.act, typed.preview(&self.act).as_ref()), line);
        Some(
            refusal!("That could mean two things, so nobody saw this line. Choose one.")
                .offering([rival, own]),
        )
    }
}
