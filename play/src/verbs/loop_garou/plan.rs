//! The list of things to fix, and each PC's unmistakable event.

use crate::language::{
    CardLookups, Field, Input, Reply, Rules, Takes, Verb, pick_by_text, unmatched,
};
use crate::verbs::show_panel;
use crate::view::{locks, panel};
use garou_rules::loop_garou::plan::{NoSuchItem, PlanFix, SetOpeningEvent, TickFix};
use garou_rules::model::Fix;
use garou_rules::queries::NightQueries;
use garou_wording::happening::night::NightHappening;
use garou_wording::happening::plans::PlanHappening;
use garou_wording::words::{PlanItem, Ruling, excerpt, refusal};

pub const PLAN: Verb = Verb::new("plan", plan)
    .about("Adds something to fix to the plan; alone, shows the plan")
    .example("plan reach the mill before ten for=Anne")
    .fields(&[
        Field::text("TEXT", "What to fix").optional(),
        Field::key("for", "PC", "Who takes it", Takes::PC),
    ])
    .at_night()
    .says(&[
        "[we] [must|should] not forget to {text}",
        "(remind us to / remember to) {text}",
        "(todo / to do / [$new] (todo|task / to do) [item]) {text}",
        "add|put {text} to|on [our|my] [todo / to do] list|plan",
        "add|put to|on [our|my] [todo / to do] list|plan {text}",
        "add|put {text} to|on [our] (todo / to do)",
        "we (need|have to / must|should) remember to {text}",
        "$showme [our] (todo / to do) [list]",
    ])
    .may_mean(&["@alone we (need|have to / must|should) {text}"])
    .takes_any_words()
    .or_as_a_clause();

pub const TICK: Verb = Verb::new("tick", tick)
    .about("Ticks an item off the plan")
    .example("tick mill")
    .fields(&[Field::object("WORDS", "Item", Takes::Fix)])
    .at_night()
    .says(&[
        "(tick|cross|check off {text} / tick|cross|check {text} off) [list|plan]",
        "{text} be done",
    ])
    .or_as_a_clause();

pub const EVENT: Verb = Verb::new("event", event)
    .about("Gives a PC the small, unmistakable event that opens every iteration")
    .example("event Anne: a glass falls from the shelf")
    .fields(&[Field::subject("PC", "PC", Takes::PC), Field::text("TEXT", "The event")])
    .at_night()
    .or_as_a_clause()
    .says(&[
        "({subject} 's / my {subject=$me}) (unmistakable event / loop|reset thing|cue|event|sign / cue) be|: {text}",
    ]);

fn plan(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    if input.text().is_empty() {
        let shown = panel::of("locks", "Plan", vec![locks::plan(reader)]);
        return show_panel(input, reply, panel::or_advice(shown, "The plan is empty."));
    }
    let fix = rules.run(PlanFix { text: input.text().into(), pc: input.id_in("for")? })?;
    reply.intent = Some(format!("Adds to the to-do list: {}", input.text()));
    reply.tell(PlanHappening::ItemAdded { item: PlanItem::of(reader, &fix) });
    Ok(())
}

fn tick(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let typed = input.text();
    let by_text = reader.open_fixes().map(|(number, fix)| (&*fix.text, (number, fix)));
    let found = pick_by_text(typed, by_text);
    let quoted = |(_, fix): &(u32, &Fix)| format!("\"{}\"", excerpt(&fix.text));
    let (number, fix) =
        unmatched(found, &excerpt(typed), "open item of the plan", "\"plan\" lists them.", quoted)?;

    rules.run_or(TickFix { number }, |NoSuchItem| {
        refusal!("That is not on the plan.").typed_remedy("\"plan\" lists what is.")
    })?;
    reply.tell(PlanHappening::ItemTicked { item: PlanItem::of(reader, fix) });
    Ok(())
}

fn event(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.subject_card()?;
    reply.tell(NightHappening::OpeningSet { pc: pc.into(), event: input.text().into() });
    rules.run(SetOpeningEvent { pc: pc.id, text: input.text().into() })
}
