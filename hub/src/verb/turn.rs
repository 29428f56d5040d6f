//! One seat's turn at one verb: what it may read, and the draft that it writes.

use super::parse::{self, Act};
use super::{Draft, Field, Needs, Refusal, Ruling, Who, help, refusal, refuse};
use crate::cards::CardRef;
use crate::dice::Seed;
use crate::pack::Pack;
use crate::secrets::{Vault, guards};
use crate::table::{Filed, Key, Layer, Part, Reader, SeatId, Shelf, Sight, Table};
use crate::words::{begun, excerpt, ready};
use garou_protocol::{Entry, Line};

/// What the hub hands to the rules.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub pack: &'a Pack,
    pub seed: &'a Seed,
    pub seat: SeatId,
    pub sight: Sight,
    /// Seconds since 1970.
    pub now: u64,
    /// The seats that are connected.
    pub present: &'a [SeatId],
    /// The PC that the client acts for when the act names none.
    pub pc: Option<&'a str>,
    /// The line is still being typed.
    pub rehearsal: bool,
}

pub struct Turn<'a> {
    pub pack: &'a Pack,
    pub seat: SeatId,
    pub occasion: Occasion<'a>,
    pub act: &'a Act,
    /// Everything that the seat may read. Names are looked up here, and answers drawn from here.
    pub mine: Reader<'a>,
    /// Where the act lands.
    pub layer: Layer,
    /// Only the ways out can open it.
    pub vault: Vault<'a>,
    pub draft: Draft,
    /// The cards that the line named and that are not on the table.
    pub hidden_cards: Vec<CardRef<'a>>,
}

impl<'a> Turn<'a> {
    /// Decides an act. The draft of a refused act is good only for its hints.
    pub fn take(table: &'a Table, occasion: Occasion<'a>, act: &'a Act) -> (Draft, Layer, Ruling) {
        let mut turn = Self {
            pack: occasion.pack,
            seat: occasion.seat,
            occasion,
            act,
            mine: table.reader(occasion.sight),
            layer: if act.secret { Layer::Screen } else { Layer::Table },
            vault: Vault::new(table),
            draft: Draft::default(),
            hidden_cards: Vec::new(),
        };
        let ruling = match turn.check().and_then(|()| (act.verb.run)(&mut turn)) {
            Ok(()) => guards::check(&mut turn).map(|()| turn.drop_secret_twins()),
            Err(stop) if stop.at_the_dice => guards::check(&mut turn),
            refused => refused,
        };
        (turn.draft, turn.layer, ruling)
    }

    /// A secret link, move or death that is then made in the open is a secret no longer.
    fn drop_secret_twins(&mut self) {
        let Some(screen) = self.mine.screen() else { return };
        let open = self.draft.writes.iter().filter(|(layer, key, record)| {
            *layer == Layer::Table
                && record.is_some()
                && matches!(key.shelf, Shelf::Link | Shelf::Whereabouts | Shelf::Death)
                && screen.has(*key)
        });
        for key in open.map(|(_, key, _)| *key).collect::<Vec<_>>() {
            self.draft.write(Layer::Screen, key, None);
        }
    }

    fn check(&mut self) -> Ruling {
        let (verb, name) = (self.act.verb, self.act.verb.name_in(self.pack));
        match if self.act.secret { Who::Screen } else { verb.who } {
            Who::Anybody => {}
            Who::Gm => self.require_gm(&format!("use \"{name}\""))?,
            Who::Screen => self.require_screen()?,
            Who::Host if self.seat == SeatId::HOST => {}
            Who::Host => refuse!("Only the host can use \"{name}\". Ask whoever runs the table."),
        }
        if let Needs::Rule(rule) = verb.needs {
            self.require_rule(rule, &format!("\"{name}\""))?;
        }
        if let Some(line) = self.with_the_forgotten_colon() {
            return Err(refusal!(
                "A colon goes after the name. Did you mean \"{}\"?",
                excerpt(&line)
            )
            .offering([ready("yes, with the colon", line)]));
        }
        if let Some(field) = self.act.missing_field() {
            let (usage, example) = (help::usage(verb, self.pack), self.pack.reword(verb.example));
            let word = self.pack.reword(field.word);
            return Err(refusal!(
                "{word} is missing. The line goes: {usage}. For example: {example}"
            )
            .offering([begun("fill it in", self.act.to_line(self.pack))]));
        }
        if self.field("as").is_some() {
            self.acting_pc()?;
        }
        Ok(())
    }

    pub fn is_gm(&self) -> bool {
        self.mine.acts_as_gm(self.seat)
    }

    /// `deed` reads on from "Only the GM can".
    pub fn require_gm(&self, deed: &str) -> Ruling {
        match self.mine.gm() {
            Some(gm) if gm != self.seat => {
                let gm =
                    Some(self.mine.seat_name(gm)).filter(|name| *name != "GM").unwrap_or("them");
                refuse!("Only the GM can {deed}. Ask {gm}.")
            }
            _ => Ok(()),
        }
    }

    fn require_screen(&self) -> Ruling {
        match self.mine.gm() {
            None => refuse!(
                "This table has no GM, so nothing is behind a screen. \"note\" keeps something to yourself."
            ),
            Some(gm) if gm != self.seat => {
                refuse!(
                    "Only the GM can do that, so nobody saw this line. \"note\" keeps something to yourself."
                )
            }
            Some(_) if self.mine.screen().is_none() && !self.act.verb.changes_sight => {
                Err(guards::behind_the_curtain())
            }
            Some(_) => Ok(()),
        }
    }

    /// Sends the act behind the screen, where the table has one.
    pub fn go_behind_any_screen(&mut self) -> Ruling {
        if self.mine.gm().is_some() {
            self.require_screen()?;
            self.layer = Layer::Screen;
        }
        Ok(())
    }

    /// What everybody who will see this act may read. Anything logged or written comes from here,
    /// so the GM's public acts cannot carry a secret along.
    pub fn see(&self) -> Reader<'a> {
        self.mine.audience_of(self.layer)
    }

    pub fn field(&self, name: &str) -> Option<&'a str> {
        self.act.fields.get(name).map(String::as_str)
    }

    pub fn subject(&self) -> &'a str {
        self.field(Field::SUBJECT).unwrap_or_default()
    }

    pub fn text(&self) -> &'a str {
        self.field(Field::TEXT).unwrap_or_default()
    }

    pub fn list(&self, name: &str) -> Vec<&'a str> {
        parse::list(self.field(name).unwrap_or_default())
    }

    pub fn flag(&self, name: &str) -> Ruling<bool> {
        match self.field(name).map(str::to_lowercase).as_deref() {
            Some("yes" | "y" | "true" | "on") => Ok(true),
            None | Some("no" | "n" | "false" | "off") => Ok(false),
            Some(other) => refuse!("{name}= takes yes or no, not \"{}\".", excerpt(other)),
        }
    }

    /// What an offered line starts with, to land where this act does.
    pub fn secrecy(&self) -> &'static str {
        if self.layer == Layer::Screen { "secret " } else { "" }
    }

    /// The same line with one field set.
    pub fn line_with(&self, name: &'static str, value: &str) -> String {
        let mut act = Act { fields: self.act.fields.clone(), ..*self.act };
        act.fields.insert(name, value.to_owned());
        act.to_line(self.pack)
    }

    pub fn put<T: Filed>(&mut self, major: T::Major, minor: T::Minor, record: T) {
        self.draft.put(self.layer, major, minor, record);
    }

    /// Changes a record of the act's layer, from what this turn has made of it so far.
    pub fn amend<T: Filed + Default>(
        &mut self,
        major: T::Major,
        minor: T::Minor,
        change: impl FnOnce(&mut T),
    ) {
        let current = match self.draft.pending(self.layer, Key::of::<T>(major, minor)) {
            Some(pending) => pending.and_then(T::peek),
            None => self.mine.layer(self.layer).and_then(|records| records.get::<T>(major, minor)),
        };
        let mut record = current.cloned().unwrap_or_default();
        change(&mut record);
        self.put(major, minor, record);
    }

    /// Notes that undoing this act, or the one that wrote this record, must reckon with the other.
    pub fn rely_on<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor) {
        let place = (layer, Key::of::<T>(major, minor));
        if !self.draft.relied.contains(&place) {
            self.draft.relied.push(place);
        }
    }

    /// The next unused number for a `T` under `major`, in the act's layer.
    pub fn next_number<T: Filed>(&mut self, major: impl Part) -> u32 {
        let key = Key::from((T::SHELF, major.pack(), 0));
        self.draft.count(self.layer, self.mine.layer(self.layer), key) as u32
    }

    /// Logs what the seat did. The text reads on from the seat's name.
    pub fn tell(&mut self, text: Line) {
        self.tell_in(self.layer, text);
    }

    pub fn tell_in(&mut self, layer: Layer, text: Line) {
        self.tell_as(self.act.verb.name, layer, text);
    }

    pub fn tell_as(&mut self, kind: &str, layer: Layer, mut text: Line) {
        if let Some(pc) = self.stand_in() {
            text.insert(0, crate::words::aside(format!("(as {pc}) ")));
        }
        let (kind, who) = (kind.into(), self.mine.seat_name(self.seat).into());
        self.draft.entries.push((layer, Entry { kind, who, text, ..Entry::default() }));
    }

    pub fn answer(&mut self, line: Line) {
        self.draft.answer.push(line);
    }

    /// Stops a rehearsal here, with what Enter would do.
    pub fn rehearse_no_further(&mut self, intent: impl FnOnce() -> String) -> Ruling {
        if !self.occasion.rehearsal {
            return Ok(());
        }
        self.draft.intent = Some(intent());
        Err(Refusal { at_the_dice: true, ..Refusal::default() })
    }
}
