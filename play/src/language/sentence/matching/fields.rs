//! Filling a verb's fields from the slots of a phrasing.

use super::progress::{Filled, Progress};
use super::{Expected, Matcher, Onward, SlotAt};

use crate::language::sentence::phrasing::Narrow;
use crate::language::sentence::{cost, slots};
use crate::language::{Field, Takes};
use garou_rules::model::Kind;
use garou_rules::queries::{CardQueries, NightQueries, SeatQueries};

const VAGUE: [&str; 6] = ["he", "she", "they", "someone", "somebody", "something"];

impl<'a, 'b> Matcher<'a, 'b> {
    /// A field is filled once, but for a rule's, which takes its name and then "on", and a link's "how".
    pub(super) fn fill(&mut self, filled: Filled, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let adds = self.grammar.verb.takes(filled.field) == Some(Takes::Rule)
            || filled.field == "how" && filled.from == filled.to;
        if adds || self.fields.iter().all(|earlier| earlier.field != filled.field) {
            self.fields.push(filled);
            onward(self, progress);
            self.fields.pop();
        }
    }

    /// Returns whether the slot could also start further on.
    pub(super) fn slot(
        &mut self,
        name: &'static str,
        narrow: Narrow,
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) -> bool {
        let line = self.line;
        let at = progress.at;
        let other = name.get(1..).and_then(|name| name.split_once('.'));
        let (verb, field_name) = match other {
            Some((verb, field)) => {
                (line.viewpoint.catalogue.verb(verb, line.viewpoint.pack), field)
            }
            None => (Some(self.grammar.verb), name),
        };
        let Some(verb) = verb else { return false };
        let Some(field) = verb.field(field_name) else {
            self.somebody(name, progress, onward);
            return true;
        };
        let takes_free_words = matches!(field.takes, Takes::Text | Takes::Name | Takes::Conditions);
        if !takes_free_words && other.is_none() {
            self.expect(field, progress);
        }

        let cached = self.cached_fillings.entry(SlotAt { field: name, narrow, at });
        let fillings =
            cached.or_insert_with(|| slots::fillings(line, verb, field, narrow, at).into()).clone();
        for filling in fillings.iter() {
            let is_free = filling.is_free;
            let is_a_second_doubt = progress.is_doubtful && !filling.is_sure && !is_free;
            // One guess is enough: another makes no card, unless the phrasing says that a name stands here.
            let is_guessing = self.is_lenient
                || (progress.is_a_guess && !matches!(narrow, Narrow::New | Narrow::Elsewhere));
            if (is_a_second_doubt && !progress.is_a_guess && progress.told_from.is_none())
                || (is_guessing && filling.extras.newcomer.is_some())
            {
                continue;
            }
            let filled = Filled {
                field: if other.is_some() { name } else { filling.field },
                value: filling.value.clone(),
                from: at,
                to: filling.end,
                is_free,
                extras: filling.extras.clone(),
            };
            let later = Progress {
                follows_text: is_free,
                follows_prose: is_free && (field.takes == Takes::Text || field.list),
                ..progress.moved_to(filling.end, filling.cost).doubtful_if(!filling.is_sure)
            };
            self.fill(filled, later, onward);
        }
        if fillings.is_empty() {
            self.unknown_name(field, progress, onward);
        }

        !takes_free_words
            || matches!(narrow, Narrow::Noun | Narrow::Role | Narrow::Described | Narrow::Mark)
            || line.is_a_mark(at)
            || (field.takes == Takes::Name && line.word(at) == "new")
    }

    /// Notes a field for completion, if it starts among the last words of a line that has been understood so far.
    fn expect(&mut self, field: &'static Field, progress: Progress) {
        let is_under_way = progress.first_word.is_some() || !self.fields.is_empty();
        if progress.at + 3 >= self.line.tokens.len() && progress.unread.is_none() && is_under_way {
            let cost = progress.cost + u32::from(progress.is_doubtful);
            self.expected.push(Expected { cost, verb: self.grammar.verb, field, at: progress.at });
        }
    }

    /// Takes a few words for a name that the table lacks. The verb then looks it up by the starts of
    /// its words, or says that nothing is called that.
    fn unknown_name(
        &mut self,
        field: &'static Field,
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) {
        let line = self.line;
        let from = progress.at;
        let may_be_one = self.is_lenient
            && field.takes.is_a_known_name()
            && progress.first_word == Some(0)
            && progress.unread.is_none()
            && !progress.is_doubtful
            && !line.is_noise(from);
        if !may_be_one {
            return;
        }

        let first_verb = line.viewpoint.catalogue.verb(line.word(0), line.viewpoint.pack);
        let starts_with_its_verb =
            first_verb.is_some_and(|verb| verb.name == self.grammar.verb.name);
        let is_doubtful = !starts_with_its_verb || field.takes == Takes::Problem;
        let ends = from + 1..=line.tokens.len().min(from + 5);
        for to in ends.take_while(|end| !line.is_a_mark(end - 1) && !line.is_a_hedge(end - 1)) {
            let filled = Filled { field: field.name, from, to, is_free: true, ..Filled::default() };
            let later = progress.moved_to(to, (to - from) as u32 * cost::UNKNOWN);
            self.fill(filled, Progress { is_doubtful, follows_text: true, ..later }, onward);
        }
    }

    /// `who`, `anybody` or `anywhere`. Only another PC as `who` fills a field, which is `as=`.
    fn somebody(&mut self, slot: &str, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let line = self.line;
        let at = progress.at;
        let progress = Progress { follows_text: false, ..progress };
        let is_the_actor = slot == "who";

        if let Some(end) = slots::first_person(line, at) {
            return onward(self, progress.moved_to(end, 0));
        }
        if is_the_actor && ["we", "us", "everyone", "everybody"].contains(&line.word(at)) {
            return self.the_party(progress, onward);
        }
        let is_vague = VAGUE.contains(&line.word(at)) || line.is_the_monster(at);
        if is_vague && !is_the_actor {
            return onward(self, progress.moved_to(at + 1, 0));
        }

        let kinds = match slot {
            "who" => &[Kind::Pc],
            "anywhere" => &[Kind::Place],
            _ => Kind::MORTALS,
        };
        for card in slots::cards(line, at, kinds) {
            let is_another_pc = is_the_actor
                && line.me.is_none_or(|me| me.name() != card.what)
                && self.grammar.verb.field(Field::AS.name).is_some();
            let field = if is_another_pc { Field::AS.name } else { "" };
            let filled =
                Filled { field, value: card.what, from: at, to: card.end, ..Filled::default() };
            let later = progress.moved_to(card.end, cost::of(card.fit));
            self.fill(filled, later.doubtful_if(!card.fit.is_sure()), onward);
        }
    }

    /// Of the PCs that the seat may act for, "we" take along those who are with us, and "we all" every one.
    fn the_party(&mut self, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let line = self.line;
        let reader = line.reader;
        let at = progress.at;
        let says_all = ["all", "both"].contains(&line.word(at + 1));
        let is_everybody = says_all || line.word(at).starts_with("every");
        let mut filled =
            Filled { from: at, to: at + 1 + usize::from(says_all), ..Filled::default() };
        if let Some(me) = line.me
            && self.grammar.verb.field("with").is_some()
        {
            let others = reader.pcs().map(|(pc, _)| pc).filter(|pc| {
                *pc != me
                    && !reader.is_dead(pc.id)
                    && reader.may_act_for(line.viewpoint.seat, pc.id)
            });
            let along = others
                .filter(|pc| is_everybody || reader.place_of(pc.id) == reader.place_of(me.id));
            filled
                .extras
                .fields
                .push(("with", Vec::from_iter(along.map(|pc| pc.name())).join("; ")));
        }
        let later = progress.moved_to(filled.to, 0);
        self.fill(filled, later, onward);
    }
}
