//! What Enter would do, found by running the real verb with no dice.

use crate::session::ConnectionId;
use crate::session::admission::Admission;
use crate::session::trying::TakingBack;
use crate::session::understanding::{Leads, Typed, Wording};
use crate::session::viewer::Viewer;
use garou_play::language::complete::Completer;
use garou_play::language::parse::ParsedLine;
use garou_play::language::{HubOperation, Viewpoint, parse, usage};
use garou_play::verbs::Played;
use garou_play::view::targets;
use garou_protocol::{Hint, Offer, Typing, plain};
use garou_rules::act::Target;
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_wording::words::{Manner, PackWords, Refusal, Ruling};

pub fn hint(viewer: Viewer, admission: &Admission, id: ConnectionId, typing: &Typing) -> Hint {
    let hint = Hint { count: typing.count, refused: true, ..Hint::default() };
    let pc = typing.pc.as_deref().map(parse::checked_name).transpose();
    let (line, pc) = match (parse::checked(&typing.line), pc) {
        (Ok(line), Ok(pc)) => (line, pc),
        (Err(refusal), _) | (_, Err(refusal)) => return Hint { text: refusal.text(), ..hint },
    };
    let target = match targets::decode(&typing.target) {
        Some(aim) => aim.target,
        None => Target::in_play(viewer.reader(id)),
    };
    let typed = Typed { viewer, id, line: &line, pc: pc.as_deref(), target: &target };

    let mut preview = Preview {
        typed,
        admission,
        manner: Manner::pointing_if(typing.pointed),
        hint,
        others: Vec::new(),
    };
    let act = match &typing.act {
        Some(form) => preview.read_the_form(form, typing.field.as_deref()),
        None => preview.read_the_line(),
    };
    match act {
        Ok(act) => preview.describe(&act),
        // Half a word is not a mistake yet.
        Err(_) if !preview.hint.completions.is_empty() && !line.trim().contains(' ') => {}
        Err(refusal) => preview.describe_unread(refusal),
    }
    preview.others.retain(|offer| !preview.hint.offers.contains(offer));
    preview.hint.offers.append(&mut preview.others);
    viewer.gate(id, typed.pc).check(&mut preview.hint.offers);
    preview.hint
}

/// A hint, as it is filled in.
struct Preview<'a> {
    typed: Typed<'a>,
    admission: &'a Admission,
    manner: Manner,
    hint: Hint,
    /// What else a sentence could mean.
    others: Vec<Offer>,
}

impl<'a> Preview<'a> {
    fn completer(&self) -> Completer<'a> {
        let Typed { viewer, id, .. } = self.typed;
        let Viewpoint { pack, catalogue, seat, .. } = viewer.viewpoint(id);
        Completer { pack, catalogue, reader: viewer.reader(id), seat }
    }

    /// The act that a form stands for. The hint gets the completions of the field in focus.
    fn read_the_form(
        &mut self,
        form: &garou_protocol::Act,
        focus: Option<&str>,
    ) -> Ruling<ParsedLine> {
        let Typed { viewer, id, line, .. } = self.typed;
        let (act, _) = viewer.parse(id, line, Some(form))?;
        if let Some(field) = focus.and_then(|name| act.verb.field(name)) {
            let so_far = parse::clean(form.fields.get(field.name).map_or("", String::as_str));
            self.hint.completions = self.completer().field(&act, field, &so_far);
        }
        Ok(act)
    }

    /// The act that a line stands for. The hint gets its completions, and how a sentence was read.
    fn read_the_line(&mut self) -> Ruling<ParsedLine> {
        let completer = self.completer();
        let line = self.typed.line;
        let mut leads = Leads::default();
        let understood = self.typed.understand(&mut leads);
        if completer.seat != SeatId::NOBODY {
            self.hint.completions = completer.line(line, leads.short.as_ref());
        }
        if self.hint.completions.is_empty() {
            self.hint.completions = completer.sentence(line, &leads.openings);
        }

        let understood = understood?;
        if let Some(choice) = understood.choice(self.typed) {
            return Err(choice);
        }
        if understood.wording == Wording::Short {
            return Ok(parse::with_the_card_in_its_field(understood.act, completer.reader));
        }
        self.hint.reading = understood.act.marked(completer.pack);
        let line_meant = plain(&self.hint.reading);
        let others = understood.guess.into_iter().flat_map(|guess| guess.for_a_pipe.offers);
        self.others =
            others.filter(|offer| offer.line.trim_start_matches('/') != line_meant).collect();
        Ok(understood.act)
    }

    fn show_the_act(&mut self, act: &ParsedLine) {
        let pack = self.typed.viewer.pack;
        // A form holds one verb.
        self.hint.act = act.then.is_empty().then(|| act.to_form(pack));
        self.hint.line = act.to_line(pack);
    }

    fn show_the_refusal(&mut self, mut refusal: Refusal) {
        self.hint.text = refusal.phrase().worded(self.manner).into();
        refusal.offers.retain(|offer| !self.hint.offers.contains(offer));
        self.hint.offers.extend(refusal.offers);
    }

    /// Where the likeliest reading is an event that lacks its time, Enter opens its form.
    fn describe_unread(&mut self, refusal: Refusal) {
        let Typed { viewer, id, .. } = self.typed;
        let unfinished = refusal.offers.first().filter(|offer| !offer.ready);
        let parsed = unfinished.and_then(|offer| viewer.parse(id, &offer.line, None).ok());
        let has_conditions =
            |act: &ParsedLine| act.fields.keys().any(|key| ["if", "unless"].contains(key));
        match parsed {
            Some((act, _)) if act.verb.foretells && has_conditions(&act) => {
                self.show_the_act(&act);
                self.hint.incomplete = true;
                self.hint.secret = act.secret;
                self.hint.reading = act.to_call(viewer.pack).marked();
                self.hint.text = viewer.pack.reword(act.verb.about);
            }
            _ => self.show_the_refusal(refusal),
        }
    }

    fn describe(&mut self, act: &ParsedLine) {
        let Typed { viewer, id, .. } = self.typed;
        self.show_the_act(act);
        let seat = viewer.connections.seat_of(id);
        let is_open = act.verb.is_open_to(viewer.pack, viewer.table.public(), seat);
        if !act.then.is_empty() {
            self.describe_the_outcome(act);
        } else if is_open && act.missing_field().is_some() {
            self.describe_unfinished(act);
        } else if is_open && act.verb.lists {
            self.hint.refused = false;
            self.hint.text = self.about(act);
            self.hint.seen_by = "only you".into();
        } else {
            self.describe_the_outcome(act);
        }
    }

    fn about(&self, act: &ParsedLine) -> String {
        format!("{}.", self.typed.viewer.pack.reword(act.verb.about_for(self.manner)))
    }

    fn describe_unfinished(&mut self, act: &ParsedLine) {
        let Typed { viewer, id, .. } = self.typed;
        // A refusal with a whole line to offer has found what is missing, so no form is needed.
        if let Err(refusal) = viewer.decide(id, self.typed.meant(act), None).ruling
            && refusal.offers.iter().any(|offer| offer.ready)
        {
            return self.show_the_refusal(refusal);
        }
        self.hint.incomplete = true;
        self.hint.secret = act.secret || act.verb.is_secret_itself();
        let about = viewer.pack.reword(act.verb.about_for(self.manner));
        self.hint.text = match self.manner {
            Manner::Pointing => about,
            Manner::Typing => format!("{about}: {}", usage(act.verb, viewer.pack)),
        };
    }

    fn describe_the_outcome(&mut self, act: &ParsedLine) {
        let Typed { viewer, id, .. } = self.typed;
        let mut played = viewer.decide(id, self.typed.meant(act), None);
        if played.ruling.is_ok() {
            played.ruling = match played.reply.question.take() {
                Some(question) => Err(question),
                None => self.try_the_operation(&mut played),
            };
        }
        let audience = self.audience(act, &played);
        let Played { layer, entries, reply, ruling, .. } = played;
        let (memory_title, memory) = reply.memory;
        if !memory.is_empty() {
            self.hint.memory_title = memory_title;
            self.hint.memory = memory;
        }
        self.hint.offers = reply.alternatives;
        if let Err(refusal) = ruling {
            return self.show_the_refusal(refusal);
        }

        let logged =
            entries.first().map(|(_, entry)| format!("{} {}", entry.who, plain(&entry.text())));
        let about = act.verb.reads.then(|| self.about(act));
        let hint = &mut self.hint;
        hint.refused = false;
        hint.seen_by = audience;
        hint.dice = reply.dice;
        hint.secret = layer != Layer::Table;
        hint.text = reply.intent.or(logged).or(about).unwrap_or_default();
        hint.warnings =
            reply.warnings.iter().map(|warning| warning.worded(self.manner).into()).collect();
        if reply.are_ripples_bad {
            hint.warnings.push(reply.ripples);
        } else if !reply.ripples.is_empty() {
            hint.text = format!("{}. {}", hint.text.trim_end_matches('.'), reply.ripples);
        }
    }

    /// For what the rules alone cannot judge: refusing a knock, an undo or a retraction.
    fn try_the_operation(&self, played: &mut Played) -> Ruling {
        let Typed { viewer, id, .. } = self.typed;
        if let Some(HubOperation::Refuse(seat)) = played.reply.operation {
            return self.admission.require_somebody_to_refuse(viewer, seat);
        }
        if let Some(TakingBack { enactment, quote }) = viewer.preview_taking_back(id, played)? {
            played.reply.intent =
                quote.map(|quote| format!("Takes off every screen, log and export: {quote}"));
            let widest = enactment.entries.iter().map(|(layer, _)| *layer).min();
            played.layer = widest.unwrap_or(played.layer);
            played.entries = enactment.entries;
        }
        Ok(())
    }

    /// Who would see the act.
    fn audience(&self, act: &ParsedLine, played: &Played) -> String {
        let Typed { viewer, id, .. } = self.typed;
        let own = viewer.connections.seat_of(id);
        let with = |seat| format!("you and {}", viewer.table.public().seat_name(seat));
        let warns_everyone = played.entries.iter().any(|(layer, _)| *layer == Layer::Table);
        match played.layer {
            _ if played.only_answers(act) => "only you".into(),
            Layer::Table => "everyone".into(),
            Layer::Shown(seat) => with(seat),
            Layer::Between(one, other) => with(if one == own { other } else { one }),
            Layer::Screen if warns_everyone => "you; everyone is warned".into(),
            Layer::Screen | Layer::Sealed | Layer::Hand(_) => "only you".into(),
        }
    }
}
