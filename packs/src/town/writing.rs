//! Writing a town down as an ordinary pack.

use super::Luck;
use super::folk::TownDraft;
use super::parts::Parts;
use super::sheet::{Sheet, fill};
use garou_wording::words::listed;

impl TownDraft<'_> {
    pub fn written(self, parts: &Parts, luck: &mut Luck, command: &str) -> Result<String, String> {
        let town = luck.one(&parts.towns, "towns")?;
        let start = self.place(0);
        let mut pack = Sheet(parts.pack.clone());
        let scene = format!(
            "{} {}",
            luck.one(&parts.cut_off, "cut-off")?,
            luck.one(&parts.occasions, "occasions")?
        );
        pack.set("name", town);
        pack.set(
            "opening",
            [scene, parts.invitation.clone()]
                .map(|text| fill(&text, &[("town", town), ("start", start)])),
        );
        let haunts = self
            .monsters
            .iter()
            .map(|monster| format!("{} at {}", monster.part.name, self.place(monster.haunt)));
        pack.add("briefing", format!("Every suspect has an alibi for one attack, and something to hide. The clues are secret lines: reveal one a night from any card that the players look into. The signs of each creature lie at its haunt: {}.", listed(haunts, "and")));
        for line in &self.briefing {
            pack.add("briefing", line);
        }
        pack.add("briefing", "Move the clock, and each attack is told to you as it falls due. Garou works out who lives.");
        pack.set_in("rules", "hard-night", true);
        pack.set_in("night", "start", start);

        // The order of the cards must not tell who is in danger when.
        let mut suspects = Vec::from_iter(self.people.into_iter().map(|person| person.sheet));
        let mut others = suspects.split_off(self.suspects);
        others.sort_by(|sheet, other| sheet.name().cmp(other.name()));
        let lists = [
            ("place", self.places.into_iter().map(|place| place.sheet).collect()),
            ("npc", suspects.into_iter().chain(others).collect()),
            ("monster", luck.shuffled(self.monsters.into_iter().map(|monster| monster.sheet))),
            ("thing", luck.shuffled(self.things)),
            ("problem", self.problems),
            ("sign", self.signs),
            ("clue", self.clues),
        ];
        for (key, sheets) in lists {
            pack.set(key, Vec::from_iter(sheets.into_iter().map(|sheet| sheet.0)));
        }
        Ok(format!(
            "# Made by \"{command}\".\n# Reading on spoils it: the answers are all here.\n{}",
            pack.0
        ))
    }
}
