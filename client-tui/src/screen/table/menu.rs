//! Menus: everything that can be typed, for those who would rather choose.

use super::{Answer, Tab, TableScreen, answer::RECAP};
use crate::screen::{
    action::{Action, Choice},
    key::Key,
    paint::*,
};
use crate::{seat::Leaving, words::KEEPS_HOSTS_SEAT};
use garou_protocol::{Offer, Panel, plain};
use ratatui::layout::Rect;

pub struct Menu {
    title: String,
    pub choices: Vec<Choice>,
    pub selected: usize,
    top: usize,
    /// Left goes back to the main menu.
    pub has_parent: bool,
    pub is_for_leaving: bool,
    is_about_selection: bool,
}

impl Menu {
    fn new(title: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self {
            title: title.into(),
            choices,
            selected: 0,
            top: 0,
            has_parent: false,
            is_for_leaving: false,
            is_about_selection: false,
        }
    }

    pub fn for_leaving() -> Self {
        let all = vec![
            Choice::new("quit", "this computer is yours", Action::Leave(Leaving::Keep)),
            Choice::new("quit forget", "it is borrowed or shared", Action::Leave(Leaving::Forget)),
        ];
        Self { is_for_leaving: true, ..Self::new(KEEPS_HOSTS_SEAT, all) }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        // A selection's menu leaves the selection in sight.
        let most = if self.is_about_selection {
            (usize::from(area.height) / 2).max(7)
        } else {
            usize::MAX
        };
        let place = take_bottom(area, most.min(self.choices.len() + 2));
        let inside = canvas.frame(place, &[bold(&self.title)], "");
        canvas.choices(inside, &mut self.top, &self.choices, Some(self.selected));
    }
}

fn choices<'a>(offers: impl IntoIterator<Item = &'a Offer>) -> Vec<Choice> {
    offers.into_iter().map(Choice::from).collect()
}

const KEYS: [(&str, &str); 13] = [
    ("Enter", "sends the line; on an empty line, opens the menu"),
    ("Tab", "completes the line; on an empty line, opens the menu"),
    ("Esc", "closes, clears, and leads back to the input line"),
    ("← →", "change tab"),
    ("↑ ↓", "select; on the Table tab, ↑ brings back earlier lines"),
    ("PgUp PgDn", "scroll, as the wheel does"),
    ("F1", "help"),
    ("F2  Ctrl+X", "the curtain: hides every secret on your screen"),
    ("F3  Ctrl+N", "play the next PC"),
    ("F4  Ctrl+Y", "take the first offer in the bottom row"),
    ("F5  Ctrl+R", "enter a real die, under \"rule own-dice on\""),
    ("Ctrl+F", "search as you type"),
    ("Ctrl+C", "quit"),
];

pub fn key_lines() -> Vec<Words> {
    KEYS.iter().map(|(key, does)| vec![command(format!("{key:<12}")), normal(does)]).collect()
}

impl TableScreen {
    /// The next sensible moves, likeliest first. The everyday ones stay off the other tabs, where
    /// they would be taken for the selection's own.
    pub(super) fn moves(&self) -> Vec<Choice> {
        if self.is_veiled() {
            return Vec::new();
        }
        let status = &self.table().status;
        let knocking = self.knock_offers();
        let page = self.page_name().and_then(|name| self.panels.get(&name));
        let step = status
            .step
            .iter()
            .filter(|_| self.shows_steps && self.tab == Tab::Log)
            .flat_map(|step| &step.offers);
        let mut offers: Vec<&Offer> = Vec::new();
        let all = (knocking.iter().chain(step).chain(&self.offers))
            .chain(page.into_iter().flat_map(|page| &page.offers))
            .chain(status.offers.iter().filter(|offer| offer.ready || self.tab == Tab::Log));

        for offer in all {
            let is_shown =
                offer.line == RECAP && self.answer.as_ref().is_some_and(Answer::is_recap);
            if !is_shown && offers.iter().all(|known| known.line != offer.line) {
                offers.push(offer);
            }
        }
        choices(offers)
    }

    pub(super) fn knock_offers(&self) -> Vec<Offer> {
        self.table().knocks().into_iter().flat_map(|knock| knock.offers).collect()
    }

    /// Who can be played next, in order. `None` is the seat itself.
    pub(super) fn playable(&self) -> Vec<Option<String>> {
        let pcs = &self.table().status.pcs;
        let own = pcs.iter().find(|pc| pc.mine).map(|pc| &pc.card);
        let others = pcs.iter().filter(|pc| pc.playable && Some(&pc.card) != own);
        std::iter::once(None).chain(others.map(|pc| Some(pc.card.clone()))).collect()
    }

    pub(super) fn main_menu(&self) -> Menu {
        let mut all = self.moves();
        let catalogue = &self.table().catalogue;
        for verbs in catalogue.chunk_by(|left, right| left.group == right.group) {
            let names: Vec<&str> = verbs.iter().map(|verb| &*verb.name).collect();
            let group = &verbs[0].group;
            all.push(Choice::new(
                format!("{group}…"),
                names.join(", "),
                Action::Verbs(group.clone()),
            ));
        }
        all.push(Choice::new(
            "This screen…",
            "look back, search, curtain, PCs, keys, quit",
            Action::ScreenMenu,
        ));
        Menu::new("What next?", all)
    }

    pub(super) fn verbs_menu(&self, group: &str) -> Menu {
        let verbs = self.table().catalogue.iter().filter(|verb| verb.group == group);
        let all =
            verbs.map(|verb| Choice::new(&verb.name, &verb.about, Action::Verb(verb.name.clone())));
        Menu { has_parent: true, ..Menu::new(group, all.collect()) }
    }

    pub(super) fn screen_menu(&self) -> Menu {
        let mut all = vec![
            Choice::new("look back", "scroll through what has happened", Action::LookBack),
            Choice::new(
                "search",
                "cards, problems and answers, as you type (Ctrl+F)",
                Action::Press(Key::Search),
            ),
            Choice::new("curtain", "hide or show your secrets (F2)", Action::Press(Key::Curtain)),
        ];
        for card in self.playable().into_iter().filter(|card| *card != self.acting) {
            let pc = self.table().status.pcs.iter().find(|pc| Some(&pc.card) == card.as_ref());
            let label = format!("play {}", pc.map_or("as yourself", |pc| &pc.name));
            all.push(Choice::new(label, "your next lines are theirs (F3)", Action::ActAs(card)));
        }
        let switch = |on| if on { "off" } else { "on" };
        all.extend([
            Choice::new(
                format!("mouse {}", switch(self.look.mouse)),
                "off, it selects text",
                Action::Mouse,
            ),
            Choice::new(
                format!("guide {}", switch(self.shows_steps)),
                "the first steps",
                Action::Steps,
            ),
            Choice::new("keys", "every key, on one page", Action::Read("Keys".into(), key_lines())),
            Choice::new("quit", "everything is saved", Action::Quit(Leaving::Keep)),
            Choice::new(
                "quit forget",
                "and take your seat off this computer",
                Action::Quit(Leaving::Forget),
            ),
        ]);
        Menu { has_parent: true, ..Menu::new("This screen", all) }
    }

    /// The card whose actions Enter would offer.
    pub(super) fn card_in_hand(&self) -> Option<String> {
        match self.page_name() {
            Some(name) => self.pages.get(&name)?.place.clone(),
            None if self.tab == Tab::Cards => {
                Some(self.cards.open(&self.table().cards)?.id.clone())
            }
            None => None,
        }
    }

    pub(super) fn card_actions(&self) -> Vec<Choice> {
        let panel = self.card_in_hand().and_then(|id| self.panels.about("card", &id));
        choices(panel.into_iter().flat_map(|panel| &panel.offers))
    }

    /// What can be done with whatever is selected.
    pub(super) fn selection_menu(&self) -> Option<Menu> {
        if let Some(card) = self.card_in_hand().and_then(|id| self.table().cards.get(&id)) {
            let mut all = self.card_actions();
            let whole = Action::Read(card.name.clone(), self.cards.card_rows(card, usize::MAX));
            all.push(Choice::new("read it all", "", whole));
            all.push(Choice::new("something else…", "", Action::Menu));
            return Some(Menu { is_about_selection: true, ..Menu::new(&card.name, all) });
        }
        let name = self.page_name()?;
        let panel: &Panel = self.panels.get(&name)?;
        let row = self.pages.get(&name)?.row(panel)?;
        let mut all = choices(&row.offers);
        all.extend(row.card.clone().map(|id| Choice::new("open the card", "", Action::Card(id))));
        let lines = std::iter::once(&row.text).chain(&row.details).map(|line| styled(line));
        all.push(Choice::new(
            "read it all",
            "",
            Action::Read(panel.title.clone(), lines.collect()),
        ));
        Some(Menu { is_about_selection: true, ..Menu::new(plain(&row.text), all) })
    }
}
