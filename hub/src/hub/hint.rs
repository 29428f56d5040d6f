//! What Enter would do, found by rehearsing the real verb as far as its dice.

use super::{ConnectionId, Hub};
use crate::cards;
use crate::table::{Layer, SeatId};
use crate::verb::complete::Completer;
use crate::verb::parse::{self, Act};
use crate::verb::{Errand, Occasion, help};
use garou_protocol::{Hint, Typing, plain};

impl Hub {
    pub(super) fn hint(&self, id: ConnectionId, typing: &Typing) -> Hint {
        let pc = typing.pc.as_deref().map(parse::checked_name).transpose();
        let (line, pc) = match (parse::checked(&typing.line), pc) {
            (Ok(line), Ok(pc)) => (line, pc),
            (Err(refusal), _) | (_, Err(refusal)) => {
                return Hint {
                    count: typing.count,
                    text: refusal.text,
                    refused: true,
                    ..Hint::default()
                };
            }
        };
        let occasion = Occasion { pc: pc.as_deref(), rehearsal: true, ..self.occasion(id) };
        let parsed = self.parse(id, &line, typing.act.as_ref());
        let completer = Completer {
            pack: &self.pack,
            see: self.table.reader(occasion.sight),
            seat: occasion.seat,
        };
        let completions = match (&typing.act, &parsed) {
            _ if occasion.seat == SeatId::NOBODY => Vec::new(),
            (None, parsed) => completer.line(&line, parsed.as_ref().ok()),
            (Some(form), Ok((act, _))) => {
                (typing.field.as_deref().and_then(|name| act.verb.field(name)))
                    .map(|field| {
                        completer.field(
                            act,
                            field,
                            &parse::clean(form.fields.get(field.name).map_or("", String::as_str)),
                        )
                    })
                    .unwrap_or_default()
            }
            (Some(_), Err(_)) => Vec::new(),
        };
        let mut hint = Hint { count: typing.count, completions, refused: true, ..Hint::default() };
        match parsed {
            Ok((act, _)) if typing.act.is_none() => {
                let act = cards::with_the_card_in_its_field(act, completer.see);
                self.rehearse(id, occasion, &act, &mut hint)
            }
            Ok((act, _)) => self.rehearse(id, occasion, &act, &mut hint),
            // Half a verb is not a mistake yet.
            Err(_) if !hint.completions.is_empty() => {}
            Err(refusal) => (hint.text, hint.offers) = (refusal.text, refusal.offers),
        }
        hint
    }

    fn rehearse(&self, id: ConnectionId, occasion: Occasion, act: &Act, hint: &mut Hint) {
        let (verb, pack) = (act.verb, &self.pack);
        (hint.act, hint.line) = (Some(act.to_form(pack)), act.to_line(pack));
        let is_open = help::is_open_to(verb, pack, self.table.public(), occasion.seat);
        if act.missing_field().is_some() && is_open {
            // A refusal with a whole line to offer has found what is missing, so no form is needed.
            if let (_, _, Err(refusal)) = self.decide(id, occasion, act)
                && refusal.offers.iter().any(|offer| offer.ready)
            {
                (hint.text, hint.offers) = (refusal.text, refusal.offers);
                return;
            }
            (hint.incomplete, hint.secret) = (true, act.secret || verb.is_secret_itself());
            hint.text = format!("{}: {}", pack.reword(verb.about), help::usage(verb, pack));
            return;
        }
        let about = || format!("{}.", pack.reword(verb.about));
        if verb.lists && is_open {
            (hint.refused, hint.text, hint.seen_by) = (false, about(), "only you".into());
            return;
        }
        let (mut draft, mut layer, mut ruling) = self.decide(id, occasion, act);
        let taking_back = match draft.errand.as_ref().filter(|_| ruling.is_ok()) {
            Some(Errand::Undo(whose)) => Some(self.plan_undo(id, *whose)),
            Some(Errand::Retract(whose)) => Some(self.plan_retraction(id, *whose)),
            Some(Errand::Refuse(seat)) => self.require_somebody_to_refuse(*seat).err().map(Err),
            _ => None,
        };
        if let Some(planned) = taking_back {
            ruling = planned.map(|(_, undoing)| draft = undoing);
            layer = draft.entries.iter().map(|(layer, _)| *layer).min().unwrap_or(layer);
        }
        (hint.memory_title, hint.memory) =
            if draft.memory.1.is_empty() { Default::default() } else { draft.memory };
        hint.offers = draft.alternatives;
        if let Err(refusal) = ruling {
            hint.text = refusal.text;
            hint.offers.extend(
                refusal
                    .offers
                    .into_iter()
                    .filter(|offer| !hint.offers.contains(offer))
                    .collect::<Vec<_>>(),
            );
            return;
        }
        let only_answers = verb.reads || (draft.entries.is_empty() && !draft.answer.is_empty());
        let logged =
            draft.entries.first().map(|(_, entry)| format!("{} {}", entry.who, plain(&entry.text)));
        (hint.refused, hint.warnings) = (false, draft.warnings);
        hint.text = draft.intent.or(logged).or_else(|| verb.reads.then(about)).unwrap_or_default();
        hint.secret = layer != Layer::Table;
        let with = |seat| format!("you and {}", self.table.public().seat_name(seat));
        hint.seen_by = match layer {
            _ if only_answers => "only you".into(),
            Layer::Table => "everyone".into(),
            Layer::Shown(seat) => with(seat),
            Layer::Between(one, other) => with(if one == occasion.seat { other } else { one }),
            Layer::Screen if draft.entries.iter().any(|(layer, _)| *layer == Layer::Table) => {
                "you; everyone is warned".into()
            }
            Layer::Screen | Layer::Sealed | Layer::Hand(_) => "only you".into(),
        };
    }
}
