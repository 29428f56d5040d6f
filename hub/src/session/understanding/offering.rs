//! Offering the readings of a line that is not acted on.

use super::{Leads, Typed, Understood};
use garou_play::language::parse::ParsedLine;
use garou_play::language::sentence::{self, Reading};
use garou_play::language::{Field, parse};
use garou_play::verbs::Played;
use garou_protocol::{Offer, plain};
use garou_rules::model::Layer;
use garou_wording::words::{Call, Phrase, Refusal, excerpt, refusal};

pub const NARRATE: &str = "narrate it";
const MOST_OFFERED: usize = 3;
/// Trying each reading of a longer line would hold the table up.
const LONG_LINE_BYTES: usize = 1_000;
const LABEL_CHARS: usize = 44;
/// A reading that costs this much more than narration does not say why the line is refused.
const NARRATION_MARGIN: u32 = 5;

/// A reading that would be accepted.
struct Offered<'r> {
    reading: &'r Reading,
    offer: Offer,
}

impl Typed<'_> {
    /// What an act does, as an offer's label.
    pub fn label(self, act: &ParsedLine, played: Option<&Played>) -> String {
        let logged =
            |played: &Played| played.entries.first().map(|(_, entry)| plain(&entry.text()));
        let told = |played: &Played| played.reply.intent.clone().or_else(|| logged(played));
        let label = if act.is_only_narration() {
            NARRATE.into()
        } else {
            played.and_then(told).unwrap_or_else(|| act.to_line(self.viewer.pack))
        };

        // A pipe prints the label in brackets, so it has none of its own.
        let label = label.split(" (").next().unwrap_or_default().trim_end_matches('.');
        let is_secret = played.is_some_and(|played| played.layer == Layer::Screen);
        let secret = if is_secret { "in secret: " } else { "" };
        match label.char_indices().nth(LABEL_CHARS) {
            Some((end, _)) => format!("{secret}{}…", &label[..end]),
            None => format!("{secret}{label}"),
        }
    }

    /// A reading as its short form, unless that would be refused.
    pub(super) fn as_an_offer(self, reading: &Reading) -> Option<Offer> {
        let Self { viewer, id, .. } = self;
        let act = &reading.act;
        let call = act.to_call(viewer.pack);
        let is_open =
            act.verb.is_open_to(viewer.pack, viewer.table.public(), viewer.connections.seat_of(id));
        let lacks_its_time = act.verb.foretells && !act.fields.contains_key(Field::TIME.name);
        if is_open && act.then.is_empty() && (act.missing_field().is_some() || lacks_its_time) {
            return Some(call.partial(format!("fill in: {}", act.verb.name_in(viewer.pack))));
        }

        // The line must say what the reading does, which a colon or a key in its words would spoil.
        let line = act.to_line(viewer.pack);
        let (parsed, _) = viewer.parse(id, &line, None).ok()?;
        if parsed != *act {
            return None;
        }
        let played = self.preview(&parsed);
        let works = match &played {
            Some(played) => self.would_work(played),
            None => self.is_accepted(&parsed),
        };
        if !works {
            return None;
        }

        // Whoever takes an offer has chosen, and a slash spares them a second question.
        let is_in_doubt = line.len() > LONG_LINE_BYTES
            || !Typed { line: &line, ..self }.rivals(&parsed, &mut Leads::default()).is_empty();
        let line =
            if is_in_doubt && act.then.is_empty() { call.verbatim(true).line() } else { line };
        let needs_a_second_thought =
            !act.verbs().any(|verb| verb.discloses) && self.would_tell(reading);
        let offer = act.to_offer(viewer.pack, self.label(act, played.as_ref()));
        Some(Offer { line, ready: !needs_a_second_thought, ..offer })
    }

    fn offered(self, reading: &Reading) -> Option<Offered<'_>> {
        Some(Offered { reading, offer: self.as_an_offer(reading)? })
    }

    /// A refusal that offers each reading which would be accepted. `short` is what the line's own
    /// verb, if it has one, made of it.
    pub(super) fn refuse_and_offer(
        self,
        readings: Vec<Reading>,
        short: Refusal,
        has_a_verb: bool,
    ) -> Refusal {
        let line = self.line.trim();
        let has_several_words = line.contains(' ');

        let (narrations, readings): (Vec<_>, Vec<_>) =
            readings.into_iter().partition(|reading| reading.act.is_only_narration());
        let offered = self.likeliest_that_work(&readings);
        let narration = match narrations.first() {
            Some(narration) if has_several_words || line.ends_with(['.', '!']) => {
                self.offered(narration)
            }
            _ => None,
        };
        let narration_cost =
            narration.as_ref().map_or(u32::MAX, |narration| narration.reading.cost);
        let likelier_count =
            offered.partition_point(|offered| offered.reading.cost <= narration_cost);
        let (likelier, less_likely) = offered.split_at(likelier_count);

        let cost_to_beat = match likelier.first() {
            Some(first) => first.reading.cost,
            None => narration_cost.saturating_add(NARRATION_MARGIN),
        };
        let nearest = readings.first().filter(|nearest| nearest.cost < cost_to_beat);
        let mut refusal =
            if let Some(refusal) = nearest.and_then(|nearest| self.own_refusal(nearest)) {
                refusal
            } else if let Some(first) = likelier.first() {
                why_not_acted_on(first, likelier)
            } else if has_a_verb || !short.offers.is_empty() || narration.is_none() {
                short
            } else {
                not_understood(line)
            };

        let ways_out = std::mem::take(&mut refusal.offers);
        refusal.offers.extend(likelier.iter().map(|offered| offered.offer.clone()));
        refusal.offers.extend(ways_out);
        refusal
            .offers
            .extend(narration.iter().chain(less_likely).map(|offered| offered.offer.clone()));
        if !has_a_verb && narration.is_some_and(|narration| !narration.reading.is_delicate) {
            refusal.offers.push(Call::to("say").text(line).partial("say it aloud"));
        }
        refusal
    }

    fn likeliest_that_work(self, readings: &[Reading]) -> Vec<Offered<'_>> {
        let is_long = self.line.len() > LONG_LINE_BYTES;
        let most_tried = if is_long { 2 } else { usize::MAX };
        let most_offered = if is_long { 1 } else { MOST_OFFERED };
        let tried = readings.iter().take(most_tried);
        tried.filter_map(|reading| self.offered(reading)).take(most_offered).collect()
    }

    /// Why a reading that accounts for the whole line would be refused.
    fn own_refusal(self, reading: &Reading) -> Option<Refusal> {
        if reading.unread.is_some() || !(reading.starts_with_a_verb || reading.is_sure()) {
            return None;
        }
        self.preview(&reading.act)?.ruling.err()
    }

    /// Those that make sense of a line whose first word is near to a verb, and is no word itself.
    pub(super) fn corrections_of_the_verb(self, offers: Vec<Offer>) -> Vec<Offer> {
        let (first_word, _) = parse::first_word(self.line, 0);
        let before_any_colon = &self.line[..parse::colon(self.line).unwrap_or(self.line.len())];
        let is_prose = before_any_colon.split(' ').count() > 6;
        if is_prose || sentence::is_a_common_word(first_word, self.viewer.viewpoint(self.id)) {
            return Vec::new();
        }
        offers.into_iter().filter_map(|offer| self.if_it_makes_sense(offer)).collect()
    }
    fn if_it_makes_sense(self, offer: Offer) -> Option<Offer> {
        if let Ok((act, _)) = self.viewer.parse(self.id, &offer.line, None)
            && (parse::colon(&offer.line).is_some() || self.verb_can_read(&act).is_ok())
        {
            return Some(offer);
        }
        let corrected = Typed { line: &offer.line, ..self };
        let readings = corrected.readings(&mut Leads::default());
        let likeliest =
            readings.first().filter(|first| first.is_sure() && first.starts_with_a_verb)?;
        corrected.as_an_offer(likeliest)
    }
}

fn did_you_mean(line: &str) -> String {
    format!("Did you mean \"{}\"?", excerpt(line))
}

/// Why the likeliest reading that would work is only offered.
fn why_not_acted_on(first: &Offered, offered: &[Offered]) -> Refusal {
    let Offered { reading, offer } = first;
    let tied = offered.iter().filter(|other| other.reading.cost == reading.cost).count();
    if let Some(unread) = &reading.unread {
        refusal!("\"{unread}\" was not all understood, so nobody saw this line.")
            .typed_remedy(did_you_mean(&offer.line))
    } else if tied > 1 {
        refusal!("That could mean more than one thing, so nobody saw this line.")
            .remedy("Choose one.")
    } else if reading.is_sure() {
        refusal!("That may tell a secret, so nobody saw this line.")
            .typed_remedy(format!("If it is meant to, send \"{}\".", excerpt(&offer.line)))
    } else {
        refusal!("That is not certain, so nobody saw this line.")
            .typed_remedy(did_you_mean(&offer.line))
    }
}

fn not_understood(line: &str) -> Refusal {
    refusal!("\"{}\" was not understood, so nobody saw this line.", excerpt(line)).remedy(
        Phrase::either(
            "It can be narrated as it is; \"help\" shows what else to say.",
            "It can be narrated as it is.",
        ),
    )
}

impl Understood {
    /// Both readings of a short line that has a likelier one. A leading slash takes it as it stands.
    pub fn choice(&self, typed: Typed) -> Option<Refusal> {
        let rival = self.rival.clone()?;
        let label = typed.label(&self.act, typed.preview(&self.act).as_ref());
        let as_typed = self.act.to_call(typed.viewer.pack).verbatim(true).complete(label);
        let cause = refusal!("That could mean two things, so nobody saw this line.");
        Some(cause.remedy("Choose one.").offering([rival, as_typed]))
    }
}
