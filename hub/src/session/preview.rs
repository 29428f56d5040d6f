//! What Enter would do, found by running the real verb with no dice.

use crate::session::ConnectionId;
use crate::session::admission::Admission;
use crate::session::deciding::Meant;
use crate::session::understanding::{Leads, Typed, Wording};
use crate::session::viewer::Viewer;
use garou_play::language::complete::Completer;
use garou_play::language::parse::Act;
use garou_play::language::{Field, HubOperation, Viewpoint, parse, usage};

use garou_play::verbs::Played;
use garou_play::view::targets;
use garou_play::words::{Manner, PackWords, Refusal, Ruling};
use garou_protocol::{Hint, Typing, plain};
use garou_rules::act::Target;
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::Reader;

pub fn hint(viewer: Viewer, admission: &Admission, id: ConnectionId, typing: &Typing) -> Hint {
    let mut hint = Hint { count: typing.count, refused: true, ..Hint::default() };
    let pc = typing.pc.as_deref().map(parse::checked_name).transpose();
    let (line, pc) = match (parse::checked(&typing.line), pc) {
        (Ok(line), Ok(pc)) => (line, pc),
        (Err(refusal), _) | (_, Err(refusal)) => return Hint { text: refusal.text(), ..hint },
    };
    let Viewpoint { pack, catalogue, seat, .. } = viewer.viewpoint(id);
    let reader = viewer.reader(id);
    let completer = Completer { pack, catalogue, reader, seat };
    let target =
        targets::decode(&typing.target).map_or_else(|| Target::in_play(reader), |aim| aim.target);
    let typed = Typed { viewer, id, line: &line, pc: pc.as_deref(), target: &target };
    let act = match &typing.act {
        Some(form) => viewer.parse(id, &line, Some(form)).map(|(act, _)| {
            let field = typing.field.as_deref().and_then(|name| act.verb.field(name));
            let typed = |field: &Field| {
                parse::clean(form.fields.get(field.name).map_or("", String::as_str))
            };
            hint.completions =
                field.map(|field| completer.field(&act, field, &typed(field))).unwrap_or_default();
            act
        }),
        None => read(typed, &completer, &mut hint),
    };
    match act {
        Ok(act) => preview(viewer, admission, id, (typed.meant(&act), typing.pointed), &mut hint),
        // Half a word is not a mistake yet.
        Err(_) if !hint.completions.is_empty() && !line.trim().contains(' ') => {}
        Err(refusal) => offer(typed, refusal, Manner::pointing_if(typing.pointed), &mut hint),
    }
    if hint.refused {
        typed.vouch_for(&mut hint.offers);
    }

    hint
}

/// The act that a line stands for. The hint gets its completions, and how a sentence was read.
fn read(typed: Typed, completer: &Completer, hint: &mut Hint) -> Ruling<Act> {
    let mut leads = Leads::default();
    let reader = completer.reader;
    let understood = typed.understand(&mut leads);
    if completer.seat != SeatId::NOBODY {
        hint.completions = completer.line(typed.line, leads.short.as_ref());
    }
    if hint.completions.is_empty() {
        hint.completions = completer.sentence(typed.line, &leads.openings);
    }
    let understood = understood?;
    understood.choice(typed).map_or(Ok(()), Err)?;
    if understood.wording == Wording::Short {
        return Ok(parse::with_the_card_in_its_field(understood.act, reader));
    }
    hint.reading = understood.act.to_call(completer.pack).marked();
    Ok(understood.act)
}

/// Where the likeliest reading is an act to fill in, Enter opens its form.
fn offer(typed: Typed, refusal: Refusal, manner: Manner, hint: &mut Hint) {
    let first = refusal.offers.first().filter(|offer| !offer.ready);
    let form = first.and_then(|offer| typed.viewer.parse(typed.id, &offer.line, None).ok()).filter(
        |(act, _)| {
            act.verb.foretells && act.fields.keys().any(|key| ["if", "unless"].contains(key))
        },
    );
    if let Some((act, _)) = form {
        let pack = typed.viewer.pack;
        hint.incomplete = true;
        hint.secret = act.secret;
        hint.reading = act.to_call(pack).marked();
        hint.act = Some(act.to_form(pack));
        hint.line = act.to_line(pack);
        hint.text = pack.reword(act.verb.about);
        return;
    }
    hint.text = refusal.phrase().worded(manner).into();
    hint.offers = refusal.offers;
}

fn preview(
    viewer: Viewer,
    admission: &Admission,
    id: ConnectionId,
    (meant, is_pointed): (Meant, bool),
    hint: &mut Hint,
) {
    let manner = Manner::pointing_if(is_pointed);
    let act = meant.act;
    let verb = meant.act.verb;
    let pack = viewer.pack;
    let seat = viewer.connections.seat_of(id);
    hint.act = Some(act.to_form(pack));
    hint.line = act.to_line(pack);
    let is_open = verb.is_open_to(pack, viewer.table.public(), seat);
    if act.missing_field().is_some() && is_open {
        // A refusal with a whole line to offer has found what is missing, so no form is needed.
        match viewer.decide(id, meant, None).ruling {
            Err(refusal) if refusal.offers.iter().any(|offer| offer.ready) => {
                hint.text = refusal.phrase().worded(manner).into();
                hint.offers = refusal.offers;
            }
            _ => {
                hint.incomplete = true;
                hint.secret = act.secret || verb.is_secret_itself();
                let about = pack.reword(verb.about);
                hint.text =
                    if is_pointed { about } else { format!("{about}: {}", usage(verb, pack)) };
            }
        }
        return;
    }
    let about = || format!("{}.", pack.reword(verb.about_for(manner)));
    if verb.lists && is_open {
        hint.refused = false;
        hint.text = about();
        hint.seen_by = "only you".into();
        return;
    }
    let mut played = viewer.decide(id, meant, None);
    if played.ruling.is_ok() {
        played.ruling = match played.reply.question.take() {
            Some(question) => Err(question),
            None => preview_operation(viewer, admission, id, &mut played),
        };
    }
    hint.seen_by = audience(viewer.table.public(), seat, act, &played);
    let Played { layer, entries, reply, ruling, .. } = played;
    (hint.memory_title, hint.memory) =
        Some(reply.memory).filter(|(_, lines)| !lines.is_empty()).unwrap_or_default();
    hint.offers = reply.alternatives;
    if let Err(mut refusal) = ruling {
        refusal.offers.retain(|offer| !hint.offers.contains(offer));
        hint.text = refusal.phrase().worded(manner).into();
        hint.offers.extend(refusal.offers);
        hint.seen_by = String::new();
        return;
    }
    hint.dice = reply.dice;
    let logged =
        entries.first().map(|(_, entry)| format!("{} {}", entry.who, plain(&entry.text())));
    hint.refused = false;
    hint.warnings = reply.warnings.iter().map(|warning| warning.worded(manner).into()).collect();
    hint.secret = layer != Layer::Table;
    hint.text = reply.intent.or(logged).or_else(|| verb.reads.then(about)).unwrap_or_default();
    if reply.are_ripples_bad {
        hint.warnings.push(reply.ripples);
    } else if !reply.ripples.is_empty() {
        hint.text = format!("{}. {}", hint.text.trim_end_matches('.'), reply.ripples);
    }
}

fn preview_operation(
    viewer: Viewer,
    admission: &Admission,
    id: ConnectionId,
    played: &mut Played,
) -> Ruling {
    if let Some(HubOperation::Refuse(seat)) = played.reply.operation {
        return admission.require_somebody_to_refuse(viewer, seat);
    }
    let Some((undoing, quote)) = viewer.preview_taking_back(id, played)? else { return Ok(()) };
    played.reply.intent =
        quote.map(|quote| format!("Takes off every screen, log and export: {quote}"));
    played.layer = undoing.entries.iter().map(|(layer, _)| *layer).min().unwrap_or(played.layer);
    played.entries = undoing.entries;
    Ok(())
}

fn audience(reader: Reader, own: SeatId, act: &Act, played: &Played) -> String {
    let with = |seat| format!("you and {}", reader.seat_name(seat));
    match played.layer {
        _ if played.only_answers(act) => "only you".into(),
        Layer::Table => "everyone".into(),
        Layer::Shown(seat) => with(seat),
        Layer::Between(one, other) => with(if one == own { other } else { one }),
        Layer::Screen if played.entries.iter().any(|(layer, _)| *layer == Layer::Table) => {
            "you; everyone is warned".into()
        }
        Layer::Screen | Layer::Sealed | Layer::Hand(_) => "only you".into(),
    }
}
