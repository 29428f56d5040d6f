//! Looking for clues, and the GM's briefing on them.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::loop_garou::hard_night::begin_search;
use crate::view::screen;
use garou_rules::act::Who;
use garou_rules::crge::tapestry::Speak;
use garou_rules::names::Found;
use garou_rules::queries::{CardQueries, HardNightQueries, SeatQueries};
use garou_rules::secrets::disclose::clues::{Finding, Investigate, NoTimeForClues};
use garou_rules::table::Reader;
use garou_wording::happening::secrets::{CameToLight, Discovery, SecretHappening};
use garou_wording::happening::talk::TalkHappening;
use garou_wording::words::{Call, CardWords, Phrase, Refusal, Ruling, refusal, words};

pub const INVESTIGATE: Verb = Verb::new("investigate", investigate)
    .about("Looks into a card; with no GM, turns up the pack's next secret about it")
    .example("investigate mill")
    .fields(&[Field::CARD, Field::key("go", "yes", "Walk there first", Takes::YES)])
    .says(&[
        "$who (search|investigate|examine|inspect|explore|study|question / [take] [good|close|careful] look around|into|round|through|over / (poke|snoop|nose) around / check out) [in|at] {subject} [for clue|evidence|anything]",
        "$who (look|search|hunt|check) for clue|evidence (at|in|around|on) {subject}",
    ])
    .or_as_a_clause();

pub const BRIEFING: Verb = Verb::new("briefing", briefing)
    .about("Shows again what the pack tells the GM before play")
    .only(Who::Gm)
    .reads()
    .says(&["$showme briefing"]);

fn briefing(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.answer.extend(screen::briefing(input.actor_view));
    if reply.answer.is_empty() {
        reply.answer(words![
            "There is no briefing to show. A ready-made town has one, behind the screen."
        ]);
    }
    Ok(())
}

/// A GM can say what turns up in "the cellar", though it has no card.
fn for_the_gm_to_answer(input: &Input) -> Option<String> {
    let reader = input.actor_view;
    let what = input.subject();
    let is_like_no_card = what.split(' ').all(|word| {
        word == "the" || reader.find_card(word, &[], false) == Found::Nothing(Vec::new())
    });
    if reader.gm().is_none() || !is_like_no_card {
        return None;
    }
    Some(format!("{} looks into {what}.", input.acting_pc().ok()?.name()))
}

fn investigate(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    if let Some(words) = for_the_gm_to_answer(input) {
        rules.run(Speak { pc: None })?;
        reply.tell(TalkHappening::Narrated { paragraphs: vec![words] });
        return Ok(());
    }
    let card = input.subject_card()?;
    if reader.is_hard_night() {
        return begin_search(input, rules, reply, card);
    }
    if reader.gm().is_none() {
        reply.intent =
            Some(format!("Turns up any clue about {}. It cannot be undone.", card.name()));
    }

    let finding = rules.run_or(Investigate { card: card.id }, |why| no_time(why, reader))?;
    if matches!(finding, Finding::Clue { has_more: true, is_suspect: false, .. }) {
        reply.offers.push(Call::to("investigate").subject(card.name()).complete("look further"));
    }

    let found = match finding {
        Finding::ForTheGm => Discovery::LeftToTheGm,
        Finding::Nothing => Discovery::Nothing,
        Finding::Clue { text, has_more, came_out, .. } => {
            Discovery::Clue { text, cards: CameToLight::all(input.pack, came_out), has_more }
        }
    };
    reply.tell(SecretHappening::Investigated { card: card.into(), found });
    Ok(())
}

fn no_time(why: NoTimeForClues, reader: Reader) -> Refusal {
    match why {
        NoTimeForClues::EverybodyIsDead => {
            refusal!("Every PC is dead, and the dead find no clues.")
                .remedy("Start the night again first.")
                .offering([Call::to("loop").complete("start the night again")])
        }
        NoTimeForClues::SpentOn(suspect) => refusal!(
            "A night has time for one clue about a suspect, and tonight's was about {}.",
            reader.card_name(suspect)
        )
        .remedy(Phrase::either(
            "Try again after the loop, or \"rule one-guess off\".",
            "Try again after the loop.",
        )),
    }
}
