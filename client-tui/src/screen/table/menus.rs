//! What each menu holds: everything that can be typed, for those who would rather choose.

use super::{
    composer::Acting,
    overlays::{Menu, MenuKind},
    own_lines::OwnLine,
    tabs::{Tabs, list::Stop},
    view::View,
};
use crate::{
    screen::{
        action::{Action, Choice, choices},
        key::Key,
        page::Page,
        paint::{Inks, Words},
    },
    seat::{Leaving, Table},
    words::KEEPS_HOSTS_SEAT,
};
use garou_protocol::{
    Card, CardRow, MapPlace, Offer, Panel, Pending, Seat, Section, VerbHelp, plain,
};

pub fn main(view: View) -> Menu {
    let table = view.table;
    let mut listed = view.all_moves();
    if !view.client.is_curtain_pending() && !view.is_reading_out() {
        listed.extend(table.status.waiting.iter().map(ways_to_settle));
    }
    listed
        .extend(table.catalogue.chunk_by(|left, right| left.group == right.group).map(verb_group));

    let seats = table.seats.iter().map(seat_choice).collect();
    let seats = Action::Submenu { title: "Seats".into(), choices: seats };
    listed.push(Choice::new("Somebody here…", "whisper, hand over, view as, remove", seats));
    let about = "look back, search, curtain, PCs, keys, quit";
    listed.push(Choice::new("This screen…", about, Action::ScreenMenu));
    Menu::new(MenuKind::Main, "What next?", listed)
}

fn ways_to_settle(pending: &Pending) -> Choice {
    let text = plain(&pending.text);
    let mut ways = choices(&pending.offers);
    ways.extend(Choice::put_away(pending));
    let submenu = Action::Submenu { title: text.clone(), choices: ways };
    Choice::new(format!("waiting: {}…", pending.kind), text, submenu)
}

fn verb_group(verbs: &[VerbHelp]) -> Choice {
    let names: Vec<&str> = verbs.iter().map(|verb| &*verb.name).collect();
    let group = &verbs[0].group;
    Choice::new(format!("{group}…"), names.join(", "), Action::Verbs(group.clone()))
}

fn seat_choice(seat: &Seat) -> Choice {
    let about = if seat.present { "here" } else { "away" };
    Choice::new(&seat.name, about, Action::ActionsOf { panel: "seat", words: seat.id.to_string() })
}

pub fn verbs(table: &Table, group: &str) -> Menu {
    let verbs = table.catalogue.iter().filter(|verb| verb.group == group);
    let listed =
        verbs.map(|verb| Choice::new(&verb.name, &verb.about, Action::Verb(verb.name.clone())));
    Menu::new(MenuKind::Submenu, group, listed.collect())
}

pub fn screen(view: View, mouse: bool) -> Menu {
    let search = "cards, problems and answers, as you type (Ctrl+F)";
    let mut listed = vec![
        Choice::new("look back", "scroll through what has happened", Action::Open(Page::Log)),
        Choice::new("search", search, Action::Press(Key::Search)),
        Choice::new("curtain", "hide or show your secrets (Ctrl+X)", Action::Press(Key::Curtain)),
    ];

    listed.extend(view.gms_screen());

    let status = &view.table.status;
    for card in Acting::playable(status) {
        if card == view.composer.acting.card {
            continue;
        }
        let pc = status.pcs.iter().find(|pc| Some(&pc.card) == card.as_ref());
        let label = format!("play {}", pc.map_or("as yourself", |pc| &pc.name));
        listed.push(Choice::new(label, "your next lines are theirs (F3)", Action::ActAs(card)));
    }

    let own = |own: OwnLine, about| Choice::new(own.line(), about, own.into());
    let forget = Action::Quit(Leaving::Forget);
    listed.extend([
        own(OwnLine::Mouse(!mouse), "off, it selects text"),
        own(OwnLine::Guide(!view.shows_guide), "the first steps"),
        own(OwnLine::Keys, "every key, on one page"),
        Choice::new("quit", "everything is saved", Action::Quit(Leaving::Keep)),
        Choice::new("quit forget", "and take your seat off this computer", forget),
    ]);
    Menu::new(MenuKind::Submenu, "This screen", listed)
}

pub fn leaving() -> Menu {
    let listed = vec![
        Choice::new("quit", "it is your own computer", Action::Leave(Leaving::Keep)),
        Choice::new("quit forget", "it is borrowed or shared", Action::Leave(Leaving::Forget)),
    ];
    Menu::new(MenuKind::Leaving, KEEPS_HOSTS_SEAT, listed)
}

/// What can be done with whatever is selected.
pub fn selection(table: &Table, tabs: &Tabs) -> Option<Menu> {
    match (tabs.selected_card(table), tabs.selected_place()) {
        (Some(_), Some(place)) => Some(place_menu(place, table, tabs)),
        (Some(card), None) => Some(card_menu(card, table, tabs)),
        (None, _) => Some(stop_menu(tabs.selected_stop()?, table, tabs)),
    }
}

/// What the map offers there, the way to every card that is there, and then its card's own actions.
fn place_menu(place: &MapPlace, table: &Table, tabs: &Tabs) -> Menu {
    let rows = tabs
        .panel()
        .into_iter()
        .flat_map(|panel| &panel.sections)
        .flat_map(|section| &section.rows);
    let own = rows.filter(|row| row.card.as_ref() == Some(&place.card));
    let mut listed = choices(own.flat_map(|row| &row.offers));
    let mut actions = tabs.card_actions(table);
    let line = |choice: &Choice| choice.offer().map(|offer| offer.line.clone());
    actions.retain(|action| listed.iter().all(|other| line(other) != line(action)));

    listed.push(Choice::new("open its card", "", Action::Card(place.card.clone())));
    for who in &place.present {
        let about = table.cards.get(&who.card).map_or("", |card| &card.about);
        listed.push(Choice::new(&who.name, about, Action::Card(who.card.clone())));
    }
    listed.extend(actions);
    listed.push(something_else());
    Menu::new(MenuKind::Selection, &place.name, listed)
}

fn card_menu(card: &Card, table: &Table, tabs: &Tabs) -> Menu {
    let line_choice = |row: &CardRow| {
        let words = format!("{}/{}", card.id, row.number);
        Choice::new(&row.number, plain(&row.text), Action::ActionsOf { panel: "line", words })
    };
    let numbered = card.rows.iter().filter(|row| !row.number.is_empty());
    let lines: Vec<Choice> = numbered.map(line_choice).collect();

    let mut listed = tabs.card_actions(table);
    if !lines.is_empty() {
        let submenu = Action::Submenu { title: card.name.clone(), choices: lines };
        listed.push(Choice::new("one of its lines…", "correct, reveal or strike it", submenu));
    }
    listed.push(read_it_all(&card.name, tabs.card_lines(card)));
    listed.push(something_else());
    Menu::new(MenuKind::Selection, &card.name, listed)
}

/// The ways to change a route. The panel's own offers follow its first group.
fn route_choices(panel: &Panel) -> Vec<Choice> {
    let mut groups = panel.sections.iter().map(route_group);
    let mut listed = groups.next().unwrap_or_default();
    listed.extend(choices(&panel.offers));
    listed.extend(groups.flatten());
    listed
}

/// Each group but "instead" is a menu of its own.
fn route_group(group: &Section) -> Vec<Choice> {
    if group.name == "instead" {
        return choices_in_full(&group.heading, group);
    }
    let ways = choices_in_full("", group);
    let labels: Vec<&str> = ways.iter().map(|way| &*way.label).collect();
    let about = labels.join("; ");
    let submenu = Action::Submenu { title: group.heading.clone(), choices: ways };
    vec![Choice::new(format!("{}…", group.heading), about, submenu)]
}

/// The offers of every row, each labelled with `opening` and its row's text as well.
fn choices_in_full(opening: &str, group: &Section) -> Vec<Choice> {
    let mut listed = Vec::new();
    for row in &group.rows {
        let text = plain(&row.text);
        for offer in &row.offers {
            let mut parts = vec![opening, &text, &offer.label];
            parts.retain(|part| !part.is_empty());
            listed.push(Choice::from(&Offer { label: parts.join(" "), ..offer.clone() }));
        }
    }
    listed
}

fn stop_menu(stop: Stop, table: &Table, tabs: &Tabs) -> Menu {
    let lines = stop.lines(Inks::of(&table.status));
    let first_line = lines.iter().take(1).flatten().map(|piece| &*piece.content);
    let mut title = String::from_iter(first_line);
    let mut listed = Vec::new();
    if let Some(panel) = tabs.step_choices() {
        title.clone_from(&panel.title);
        listed = route_choices(panel);
    }

    listed.extend(choices(stop.offers()));
    if let Some(id) = stop.card() {
        listed.push(Choice::new("open the card", "", Action::Card(id.clone())));
    }
    if !matches!(stop, Stop::Add(_)) {
        listed.push(read_it_all(tabs.panel().map_or("", |panel| &panel.title), lines));
    }
    Menu::new(MenuKind::Selection, title, listed)
}

pub fn offered(panel: &Panel) -> Menu {
    let mut listed = choices(&panel.offers);
    listed.push(something_else());
    Menu::new(MenuKind::Selection, &panel.title, listed)
}

fn read_it_all(title: &str, lines: Vec<Words>) -> Choice {
    Choice::new("read it all", "", Action::Read { title: title.into(), lines })
}

fn something_else() -> Choice {
    Choice::new("something else…", "", Action::Menu)
}
