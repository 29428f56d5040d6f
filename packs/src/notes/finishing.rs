//! Settling whom each card and line is for, and tying the cards together.

use super::Notes;
use super::report::Trouble;
use super::town::{Gathered, LOOSE, NoteCard, NoteLine, Tie, Tied};
use garou_play::language::dice::one_sum;
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Causes, Kind};
use garou_rules::pack::start::{Audience, Index, Start, StartingLine, StartingLink};
use garou_wording::words::{Manner, bad_ranges};
use std::collections::{HashMap, HashSet};

/// A list is hidden whole or not at all, since a missing item would change its odds.
fn settle_list(town: &mut Gathered, index: Index) {
    let list = &mut town.cards[index];
    let lines = list.lines.iter().map(|line| line.audience);
    list.audience = lines.max().unwrap_or(list.audience).max(list.audience);
    let called = format!("{} ({}", list.card.name, list.origin);
    match Odds::of(list.lines.iter().map(|line| &*line.text), one_sum).map(|odds| odds.first_gap())
    {
        Ok(None) => {}
        Ok(Some(total)) => town
            .report
            .add(Trouble::ShortList, format!("{called}: no item has the number {total})")),
        Err(flaw) => {
            let cause = bad_ranges(flaw).cause;
            let cause = cause.worded(Manner::Typing).trim_end_matches('.');
            town.report.add(Trouble::BadList, format!("{called}: {cause})"));
            list.is_sealed = true;
        }
    }
}

fn settle_card(card: &mut NoteCard) {
    if card.lines.iter().any(|line| line.is_facing) {
        for line in card.lines.iter_mut().filter(|line| !line.is_facing) {
            line.audience = Audience::Secret;
        }
    }
    // A line cannot be on the table without its card.
    let has_a_public_line = card.lines.iter().any(|line| line.audience == Audience::Public);
    if card.audience == Audience::Unmarked && has_a_public_line {
        card.audience = Audience::Public;
    }
}

/// Of two lines with the same words one is kept, and a mark on either holds.
fn without_twins(lines: Vec<NoteLine>) -> Vec<NoteLine> {
    let mut kept = Vec::<NoteLine>::new();
    let mut places = HashMap::new();
    for line in lines {
        let place = *places.entry((line.text.clone(), line.time, line.at)).or_insert(kept.len());
        match kept.get_mut(place) {
            Some(twin) if twin.audience == Audience::Unmarked => twin.audience = line.audience,
            Some(twin) if line.audience == Audience::Secret => twin.audience = line.audience,
            Some(_) => {}
            None => kept.push(line),
        }
    }
    kept
}

fn tie_up(town: &mut Gathered, start: &mut Start) {
    let mut ties = std::mem::take(&mut town.ties);
    let mut linked = HashSet::new();
    // Two cards have one link, and the one for the widest audience wins.
    ties.sort_by_key(|tied| tied.audience);
    for Tied { card, tie, other: name, audience } in ties {
        let other = town.called(&name).filter(|other| *other != card);
        let other_kind = other.map(|other| town.cards[other].card.kind);
        let is_a_place = other_kind == Some(Kind::Place);
        let own = &mut town.cards[card];
        let audience = audience.max(own.audience);
        let can_be_there = Kind::MOVERS.contains(&own.card.kind)
            && (is_a_place
                || (own.card.kind == Kind::Thing
                    && other_kind.is_some_and(|kind| Kind::HOLDERS.contains(&kind))));
        match (tie, other) {
            (Tie::Link(how), Some(to)) if linked.insert((card.min(to), card.max(to))) => {
                if audience == Audience::Unmarked {
                    start.unmarked.links.insert((card, own.card.links.len()));
                }
                own.card.links.push(StartingLink { how, to, secret: audience != Audience::Public });
            }
            // Where a card is can be no more hidden than the card.
            (Tie::At, Some(_)) if can_be_there && audience <= own.audience => own.card.at = other,
            (Tie::At, _) => town.line(card, &format!("At {name}"), None, audience),
            (Tie::HappensAt(line), _) if is_a_place => {
                if let Some(line) = own.lines.get_mut(line) {
                    line.at = other;
                }
            }
            (Tie::Lies(direction), Some(of)) if is_a_place => own.card.lies = Some((direction, of)),
            (Tie::Road(minutes), Some(to)) if is_a_place && card < to => {
                start.roads.push((card, to, minutes))
            }
            (Tie::Is, Some(person)) if own.card.kind == Kind::Wolf => {
                own.card.one_of = vec![person]
            }
            _ => {}
        }
    }
}

fn add_card(start: &mut Start, NoteCard { mut card, lines, audience, .. }: NoteCard) {
    let index = start.cards.len();
    let is_a_list = card.list.is_some();
    // A list may well have the same item twice.
    for line in if is_a_list { lines } else { without_twins(lines) } {
        let own = if is_a_list { audience } else { line.audience.max(audience) };
        if own == Audience::Unmarked {
            start.unmarked.lines.insert((index, card.lines.len()));
        }
        card.lines.push(StartingLine {
            text: line.text,
            secret: own != Audience::Public,
            happens: line.time.map(|time| (time, line.at)),
            causes: Causes::default(),
        });
    }
    card.hidden = audience != Audience::Public;
    if audience == Audience::Unmarked {
        start.unmarked.cards.insert(index);
    }
    start.cards.push(card);
}

/// The error says why nothing at all could be read.
pub fn finish(mut town: Gathered) -> Result<Notes, String> {
    town.is_facing = false;
    for index in 0..town.cards.len() {
        if town.is_a_list(index) {
            settle_list(&mut town, index);
        } else {
            settle_card(&mut town.cards[index]);
        }
        if town.cards[index].is_sealed {
            town.cards[index].audience = Audience::Secret;
        }
    }
    let faced = |card: &NoteCard| card.lines.iter().any(|line| line.is_facing);
    let has_facing = Vec::from_iter(town.cards.iter().map(faced));
    for tied in town.ties.iter_mut().filter(|tied| has_facing[tied.card]) {
        tied.audience = Audience::Secret;
    }
    let mut start = Start::default();
    tie_up(&mut town, &mut start);

    let loose = town.called(LOOSE).map(|card| match town.cards[card].lines.len() {
        1 => format!("One line fits on no card, and is kept on the secret card {LOOSE}."),
        count => format!("{count} lines fit on no card, and are kept on the secret card {LOOSE}."),
    });
    let mut remarks = town.report.lines();
    if town.cards.is_empty() {
        remarks.push(
            "There are no notes in that. Name a Markdown or CSV file, or a folder of them.".into(),
        );
        return Err(remarks.join("\n"));
    }
    remarks.extend(loose);
    for card in town.cards {
        add_card(&mut start, card);
    }
    Ok(Notes { start, are_for_solo_play: false, remarks })
}
