//! New cards, and PCs with their traits.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Run, SeatLookups, Takes, Verb};
use crate::verbs::guards;
use crate::view::card;
use garou_rules::cards::making::{MakeCard, MakePc, SetTraits, TraitsFlaw};
use garou_rules::model::{Kind, SeatId};
use garou_rules::names::{Likeness, Query};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_wording::happening::cards::CardHappening;
use garou_wording::words::{Call, Mention, PackWords, Refusal, Ruling, refusal};

const NAME_AND_FACT: &[Field] = &[Field::NAME, Field::text("FACT", "A fact").optional()];

const TRAITS_FIELD: Field = Field::object("TRAIT, TRAIT, TRAIT", "Traits", Takes::Name).list();

pub const PC: Verb = Verb::new("pc", pc)
    .about("Makes your character; a job, a relative and a hobby make good traits")
    .example("pc Anne Duval: midwife, daughter Lise, keeps bees")
    .fields(&[
        Field::NAME,
        TRAITS_FIELD.optional(),
        Field::key("for", "SEAT", "Played by", Takes::Seat),
    ])
    .says(&[
        "@unmade (my * is! / mine be) [$called] {subject:proper} [{text:traits}]",
        "i be {subject:proper} ,|:|. {text}",
        "@unmade (i be / i [$intend] (play [as] / be) / [my] pc|character|char ['s name] [be] [$called] / my name be / call me) {subject:new} {text:traits}",
        "@unmade (i be / i [$intend] (play [as] / be) / [my] pc|character|char ['s name] [be] [$called] / my name be / call me) {subject:proper}",
        "@unmade (i [$intend] play [as] / [my] pc|character|char ['s name] be|: [$called] / my name be) {subject:new}",
        "($new / $new my) [player] pc!|character! [$called] {subject} [(:|,|. / who / with) [[his|her|my] trait [be]] {text}]",
        "my pc|character ['s name] be [$called] {subject} [(:|,|. / who / with) [[his|her|my] trait [be]] {text}]",
        "(i [$intend] play [as] / my name be / call me) {subject} [(:|,|. / who / with) [[his|her|my] trait [be]] {text}]",
    ])
    .takes_any_words()
    .makes(Kind::Pc)
    .may_mean(&[
        "@unmade @alone {subject:proper}",
        "@unmade ? ((name be / $called) {subject:proper}) ...",
        "@unmade {subject:new} {text:traits}",
        "@unmade i be {subject:new} ,|:|. {text}",
    ]);

pub const TRAITS: Verb = Verb::new("traits", traits)
    .about("Sets a PC's traits")
    .example("traits Anne: midwife, daughter Lise, a steady hand")
    .fields(&[Field::subject("PC", "PC", Takes::PC), TRAITS_FIELD])
    .says(&[
        "@traitless for [my] trait {subject=$me} {text:traits}",
        "@traitless [my|his|her] trait [be] {subject=$me} {text:traits}",
        "{subject} 's trait be {text}",
        "my trait be {subject=$me} {text}",
    ])
    .or_as_a_clause()
    .may_mean(&["@traitless {subject=$me} {text:traits}"]);

const fn maker(verb: &'static str, run: Run) -> Verb {
    Verb::new(verb, run).fields(NAME_AND_FACT).or_secretly()
}

pub const NPC: Verb = maker("npc", |input, rules, reply| make(input, rules, reply, Kind::Npc))
    .about("Adds a person")
    .example("npc Father Hugo: rings the bell himself")
    .says(&[
        "@town {subject:new} ,|: {text:described}",
        "$introduction",
        "@listing {subject:proper} , {text:described}",
        "npcs!|people!|villagers! : {subject:new}",
        "npc {subject:proper} {text:described}",
        "i [will] call him|her {subject:proper}",
        "($new guy|woman|man|person|character|face|villager / there be someone|somebody new) [in town] $naming {subject}",
        "$new guy|woman|man|girl|boy|lady|fellow $called {subject} [, [he|she be|'s] {text}]",
        "$new [$card] (npc|person|villager|townsperson|townsman|townswoman|man|woman|boy|girl|child|someone|somebody|local|resident / non player character) [card [for]] [in town] [$called] [a|an] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "add|make|create [a|an] {subject} [as] (npc|person|villager|townsperson|townsman|townswoman|man|woman|boy|girl|child|someone|somebody|local|resident / non player character)",
        "{subject} be new (npc|person|villager|townsperson|townsman|townswoman|man|woman|boy|girl|child|someone|somebody|local|resident / non player character)",
        "add|create|introduce {subject} ,|. he|she be {text}",
    ])
    .may_mean(&[
        "@gm {subject:titled} {text}",
        "? {subject:titled} ...",
        "? ((meet|encounter / run|bump into) {subject:proper}) ...",
        "@gm {subject:proper} {text:stative}",
        "@gm $thereis {subject:noun}",
        "@town {subject:noun} {text:stative}",
        "add|create|introduce|meet [$card] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "$new character [$called] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
    ])
    .takes_any_words()
    .makes(Kind::Npc);

pub const FAMILY: Verb =
    maker("family", |input, rules, reply| make(input, rules, reply, Kind::Family))
        .about("Adds a family, or any group")
        .example("family The Allards: many, and ruled by Gustave")
    .says(&[
        "$introduction",
        "$new [$card] family|group|household|clan [card [for]] [in town] [$called] [a|an] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "add|make|create [a|an] {subject} [as] family|group|household|clan",
        "{subject} be new family|group|household|clan",
    ])
    .takes_any_words()
    .makes(Kind::Family)
    .may_mean(&[
        "@gm ? {subject:noun} {text:all}",
    ]);

pub const PLACE: Verb =
    maker("place", |input, rules, reply| make(input, rules, reply, Kind::Place))
        .about("Adds a place")
        .example("place The Mill: its wheel never stops")
    .says(&[
        "$introduction",
        "$furnishing",
        "places!|locations! [be] : ({subject:noun} / {subject:new})",
        "@listing {subject:new}",
        "village|town|city|hamlet|island of {subject:proper} {text}",
        "(we get|have|need / $new) place|spot|location [on map] $naming {subject}",
        "(we get|have|need / $new) place|spot|location [on map] [go by [name of] / $called] {subject}",
        "$new [$card] place|location|building|area|site [card [for]] [in town] [$called] [a|an] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "add|make|create [a|an] {subject} [as] place|location|building|area|site",
        "{subject} be new place|location|building|area|site",
    ])
    .may_mean(&[
        "? {subject:titled} ...",
        "@gm {subject:noun} [stand|lie|sit] {text:tail}",
        "$thereis {subject:noun}",
        "@gm @alone {subject:noun} {text:stative}",
        "[there be] {subject} make it|that place|spot|location",
        "(add|create / make $card) {subject} [to|on map] [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
    ])
    .takes_any_words()
    .makes(Kind::Place);

pub const THING: Verb =
    maker("thing", |input, rules, reply| make(input, rules, reply, Kind::Thing))
        .about("Adds an object")
        .example("thing Shotgun: two cartridges left")
        .synonyms(&["item", "weapon"])
    .says(&[
        "$introduction",
        "$furnishing",
        "(we get|have|need / $new) thing|item|object $naming {subject}",
        "(we get|have|need / $new) thing|item|object [on map] [go by [name of] / $called] {subject}",
        "$new [$card] thing|item|object|weapon|tool|prop [card [for]] [in town] [$called] [a|an] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "add|make|create [a|an] {subject} [as] thing|item|object|weapon|tool|prop",
        "{subject} be new thing|item|object|weapon|tool|prop",
    ])
    .may_mean(&[
        "[there be] {subject} make it|that thing|item|object",
        "(add|create / make $card) a|an {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "(add|create / make $card) {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
    ])
    .takes_any_words()
    .makes(Kind::Thing);

pub const WOLF: Verb = maker("wolf", wolf)
    .makes(Kind::Wolf)
    .about("Adds a {monster}, named for a mark that tells it apart")
    .example("{wolf} Torn-Ear: limps on the left")
    .at_night()
    .says(&[
        "(we get|have|need / $new) $monster $naming {subject}",
        "[$thereis] {text:role} [be] $called {subject:new}",
        "(we get|have|need / $new) $monster [on map] [go by [name of] / $called] {subject}",
        "$new [$card] $monster [card [for]] [in town] [$called] [a|an] {subject} [(:|,|. / who|which) [[who|he|she|it|they|which] be] {text}]",
        "add|make|create [a|an] {subject} [as] $monster",
        "{subject} be new $monster",
    ])
    .takes_any_words()
    .may_mean(&[
        "[there be] {subject} make it|that $monster",
        "@gm ? (call it|that [one] {subject:proper}) {text:all}",
        "@teller ? $monster ? ((call it|him|her|this [one / $monster] / $called / name be) {subject:new}) [? ($at {+move.text:place})] {text:all}",
        "@teller ? $monster ? {subject:mark} [? ($at {+move.text:place})] {text:all}",
    ]);

/// Makes the card that the line names, with its first fact.
pub fn make(input: &Input, rules: &mut Rules, reply: &mut Reply, kind: Kind) -> Ruling {
    let called = input.subject();
    let fact = input.field(Field::TEXT).map(str::to_owned);
    if !rules.is_probing() {
        offer_similar_cards(input, reply, called);
    }
    let id = rules.run(MakeCard { name: input.new_name(called)?, kind, fact: fact.clone() })?;
    reply.tell(CardHappening::CardMade {
        card: Mention { id, name: called.into() },
        kind,
        kind_word: input.pack.kind_word(kind).into(),
        fact,
    });
    Ok(())
}

/// The game asks everybody to reuse before inventing.
fn offer_similar_cards(input: &Input, reply: &mut Reply, name: &str) {
    if !input.is_preview || name.chars().count() < 3 {
        return;
    }
    let reader = input.actor_view;
    let query = Query::new(name);
    let similar = reader.cards_like(&query, Likeness::Similar, &[]).map(|(_, card)| card);
    let cards: Vec<CardRef> = similar.take(4).collect();
    if !cards.is_empty() {
        let described = cards.iter().map(|card| card::title(reader, input.pack, *card));
        reply.memory = ("Reuse one of these?".into(), described.collect());
        for card in cards {
            reply.alternatives.push(Call::to("show").subject(card.name()).complete(card.name()));
        }
    }
}

fn wolf(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    make(input, rules, reply, Kind::Wolf)?;
    guards::warn_of_namesake(input, reply, input.subject());
    if input.actor_view.gm() == Some(input.seat) {
        let identity = Call::to("identity").subject(input.subject()).text("");
        reply.offers.push(identity.partial("say who it is, in secret"));
    }
    Ok(())
}

fn bad_traits(flaw: TraitsFlaw, pack: &Pack) -> Refusal {
    match flaw {
        TraitsFlaw::Count(count) => {
            refusal!("A PC has {} traits, and that is {count}.", pack.traits)
                .remedy("Put commas between them, or semicolons if a trait has a comma in it.")
        }
        TraitsFlaw::Twice(repeated) => {
            refusal!("\"{repeated}\" is there twice.").remedy("Each trait must be different.")
        }
        TraitsFlaw::Spent(spent) => {
            refusal!("\"{spent}\" has been spent tonight, so it stays until the next iteration.")
                .remedy("Keep it in the list.")
        }
    }
}

fn listed_traits(input: &Input) -> Vec<String> {
    input.list(Field::TEXT).into_iter().map(str::to_owned).collect()
}

/// With no colon, a PC's traits would all become part of its name.
fn check_for_the_colon(input: &Input) -> Ruling {
    let has_traits_in_its_name = input.text().is_empty() && input.list(Field::SUBJECT).len() > 2;
    if has_traits_in_its_name && let Some((called, traits)) = input.subject().split_once(' ') {
        let meant = Call::to("pc").subject(called.trim_end_matches([',', ';'])).text(traits);
        return Err(refusal!("A colon goes between the name and the traits.")
            .typed_remedy(format!("Did you mean \"{}\"?", meant.line()))
            .offering([meant.partial("with the colon")]));
    }
    Ok(())
}

/// The seat that `for=` names, or else the one that acts.
fn player_of_new_pc(input: &Input) -> Ruling<SeatId> {
    let Some(typed) = input.field("for") else { return Ok(input.seat) };
    input.seat_called(typed).map_err(|unknown| {
        Refusal::new(unknown.cause)
            .remedy(unknown.remedy)
            .typed_remedy("For somebody with no seat, leave out for= and act for them with as=.")
    })
}

fn pc(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    check_for_the_colon(input)?;
    let player = player_of_new_pc(input)?;
    let called = input.subject();
    offer_similar_cards(input, reply, called);

    let traits = listed_traits(input);
    let command = MakePc { name: input.new_name(called)?, traits: traits.clone(), player };
    let id = rules.run_or(command, |flaw| bad_traits(flaw, input.pack))?;

    let for_seat = (player != input.seat).then(|| input.actor_view.seat_name(player).into());
    reply.tell(CardHappening::PcMade { pc: Mention { id, name: called.into() }, for_seat, traits });
    Ok(())
}

fn traits(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.subject_card()?;
    let traits = listed_traits(input);
    reply.tell(CardHappening::TraitsSet { pc: pc.into(), traits: traits.clone() });
    rules.run_or(SetTraits { pc: pc.id, traits }, |flaw| bad_traits(flaw, input.pack))
}
