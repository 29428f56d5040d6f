//! What the monsters are like, and what the PCs have found out.

use crate::language::{Field, Input, Reply, Rules, Takes, Verb, choose_named};
use garou_rules::act::Command;
use garou_rules::loop_garou::lore::{AddLore, LaidOutAlready, LayOutLore, Research};
use garou_rules::model::{Layer, Named};
use garou_rules::pack::LoreWay;
use garou_rules::queries::LORE_CARD;
use garou_wording::happening::mystery::MysteryHappening;
use garou_wording::words::{Call, Mention, Ruling, refusal};

pub const LORE: Verb = Verb::new("lore", lore)
    .about("Lays out a hidden card named Lore: the standard model, or questions to settle")
    .example("lore standard")
    .fields(&[Field::subject("standard|straight|confound", "Lore", Takes::Choice(LoreWay::NAMES))])
    .only(LayOutLore::WHO)
    .behind_any_screen()
    .or_secretly()
    .at_night()
    .says(&["[use] {subject} (lore / $monster)"]);

pub const HISTORY: Verb = Verb::new("history", history)
    .about("Writes recent history on the Lore card: legends, rumours, the last attack")
    .example("history two shepherds vanished last month")
    .fields(&[Field::text("TEXT", "What happened")])
    .only(AddLore::WHO)
    .behind_any_screen()
    .or_secretly()
    .at_night();

pub const RESEARCH: Verb = Verb::new("research", research)
    .about("Records what study found; it is known in every later iteration")
    .example("research they will not cross the abbey wall")
    .fields(&[Field::text("TEXT", "What was found")])
    .at_night()
    .says(&["we learn|discover|research that {text}"])
    .or_as_a_clause()
    .may_mean(&["@gm ({anybody} / you) (learn|discover / find out) [that] {text}"]);

fn lore(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let way: LoreWay = choose_named(input.subject(), "a way to choose lore")?;
    let card = rules.run_or(LayOutLore { way }, |LaidOutAlready(known)| {
        refusal!("The {} lore is laid out already.", known.name())
            .typed_remedy("\"edit\" changes a point, and \"strike Lore\" clears it.")
    })?;

    reply.tell(MysteryHappening::LoreLaidOut {
        way: way.name().into(),
        card: Mention { id: card, name: LORE_CARD.into() },
        points: input.pack.lore.points(way).len(),
    });
    if way == LoreWay::Confound {
        let monsters = input.pack.words.monsters.clone();
        reply.tell_in(Some(Layer::Table), MysteryHappening::TableWarned { monsters });
    }
    reply.offers.push(Call::to("show").subject(LORE_CARD).complete("read it"));
    reply.offers.push(Call::to("history").text("").partial("add recent history"));
    Ok(())
}

fn history(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(MysteryHappening::HistorySettled { history: input.text().into() });
    rules.run(AddLore { text: format!("Recent history: {}", input.text()) })
}

fn research(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(MysteryHappening::Researched { finding: input.text().into() });
    rules.run(Research { text: input.text().into() })
}
