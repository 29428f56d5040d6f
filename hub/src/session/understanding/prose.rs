//! Lines that are no sure move: prose, which is narration, and the likely guesses that a screen asks about.

use super::{Guess, Typed, Understood, Wording};
use garou_play::language::Field;
use garou_play::language::parse::ParsedLine;
use garou_play::language::sentence::{Certainty, Reading};
use garou_rules::queries::SeatQueries;
use garou_wording::words::{Phrase, Refusal};

/// Each costs a preview.
const MOST_SET_ASIDE: usize = 5;

impl Typed<'_> {
    /// Why an act would be refused, unless that only asks for a choice, such as of a die.
    fn obstacle_to(self, act: &ParsedLine) -> Option<Refusal> {
        let refusal = self.preview(act)?.ruling.err()?;
        let is_a_choice = |verb: &str| act.verbs().any(|own| own.name == verb);
        let has_a_way_on =
            refusal.offers.iter().any(|offer| offer.ready && is_a_choice(&offer.verb));
        (!has_a_way_on).then_some(refusal)
    }

    /// The act less the steps that would be refused, where its narration still has their words.
    fn mended(self, act: &ParsedLine) -> Option<ParsedLine> {
        if !act.verb.is_narration() && act.verb.name != "outcome" {
            return None;
        }
        let mut kept = Vec::<ParsedLine>::new();
        for step in act.steps() {
            kept.push(step);
            if self.obstacle_to(&ParsedLine::of_steps(kept.clone())?).is_some() {
                kept.pop();
                // A card that was made only for that step goes with it.
                kept.pop_if(|last| {
                    last.verb.makes.is_some() && !last.fields.contains_key(Field::TEXT)
                });
            }
        }
        ParsedLine::of_steps(kept).filter(|mended| !mended.then.is_empty())
    }

    /// Takes away the likeliest readings for as long as they would be refused, since words with no
    /// verb may then be only prose. Returns why the first that was no mere guess would be.
    pub(super) fn set_aside_what_fails(self, readings: &mut Vec<Reading>) -> Option<Refusal> {
        let mut cause = None;
        for _ in 0..MOST_SET_ASIDE {
            let [first, second, ..] = &readings[..] else { break };
            let is_tied = first.is_sure() && second.is_sure() && first.cost == second.cost;
            let is_unfinished = first.act.then.is_empty()
                && (first.starts_with_a_verb || first.is_sure() || first.act.verb.foretells)
                && (first.act.missing_field().is_some() || first.act.verb.foretells);
            let is_wordy = self.line.split(' ').count() > 5 && !self.line.contains(':');
            let is_an_order =
                first.starts_with_a_verb && !first.is_tentative && (first.is_sure() || !is_wordy);
            if is_an_order
                || first.act.verb.reads
                || is_tied
                || is_unfinished
                || first.act.is_only_narration()
            {
                break;
            }
            let Some(obstacle) = self.obstacle_to(&first.act) else { break };
            if cause.is_none() && matches!(first.certainty, Certainty::Sure | Certainty::Prose) {
                cause = Some(obstacle);
            }
            let has_a_fallback = second
                .act
                .verbs()
                .map(|verb| verb.name)
                .eq(first.act.verbs().map(|verb| verb.name));
            match if has_a_fallback { None } else { self.mended(&first.act) } {
                Some(act) => {
                    readings[0].act = act;
                    readings[0].certainty = Certainty::Guess;
                    break;
                }
                None => _ = readings.remove(0),
            }
        }
        cause
    }

    /// Goes by the first reading. `cause` is why a likelier one has been set aside.
    pub(super) fn as_a_guess(
        self,
        act: ParsedLine,
        certainty: Certainty,
        cause: Option<Refusal>,
        mut for_a_pipe: Refusal,
    ) -> Understood {
        let is_gm =
            self.viewer.table.public().gm() == Some(self.viewer.connections.seat_of(self.id));
        let question = match (act.is_only_narration(), act.secret) {
            (true, true) => "That may be a secret. Write it behind the screen?",
            (true, false) if is_gm => "Tell that to everybody?",
            (true, false) => "Tell it as narration?",
            (false, true) => "Do it as it was read, behind the screen?",
            (false, false) => "Do it as it was read, for everybody?",
        };
        let asks = is_gm || certainty != Certainty::Prose || cause.is_some();
        let mut question = Phrase::from(question);
        if let Some(cause) = cause {
            question = cause.cause.followed_by(&question);
            let offers = [cause.offers.clone(), for_a_pipe.offers].concat();
            for_a_pipe = Refusal { offers, ..cause };
        }
        let guess = Guess { question: asks.then_some(question), for_a_pipe };
        Understood { guess: Some(guess), ..Understood::worded(act, Wording::Verbless) }
    }

    /// People type what they see on a button.
    pub(super) fn button(self) -> Option<Understood> {
        let status = self.viewer.connections.all.get(&self.id)?.status.as_ref()?;
        let typed = self.line.trim().trim_end_matches(['.', '!']);
        let waiting = status.waiting.iter().flat_map(|matter| &matter.offers);
        let of_the_step = status.step.iter().flat_map(|step| &step.offers);
        let mut offers = status.offers.iter().chain(waiting).chain(of_the_step);
        let offer = offers.find(|offer| offer.label.eq_ignore_ascii_case(typed))?;
        let (act, _) = self.viewer.parse(self.id, &offer.line, None).ok()?;

        // What a button would have let somebody look over first is asked about.
        let asks = act.verbs().any(|verb| verb.discloses)
            || (!offer.ready && act.missing_field().is_none());
        let question = asks.then(|| format!("Press \"{}\"?", offer.label).into());
        let for_a_pipe = Refusal::new("That is a button's name.")
            .typed_remedy(format!("Its line is \"{}\".", offer.line.trim()))
            .offering([offer.clone()]);
        Some(Understood {
            guess: Some(Guess { question, for_a_pipe }),
            ..Understood::worded(act, Wording::Verbless)
        })
    }
}
