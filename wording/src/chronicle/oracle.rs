//! Scenes and threads, with the oracle's answers woven in.

use super::composer::Voice;
use super::grammar::{as_a_question, finished, tidied, uncapitalised};
use super::naming::{Naming, quoted};
use super::{Chronicler, Dice};
use crate::happening::chance::ChanceHappening;
use crate::happening::oracle::{
    AgreementHappening, LoomHappening, SceneHappening, SceneSetting, TapestryHappening,
    ThreadHappening,
};
use crate::words::{Mention, VerdictWords, capitalised, joined, span, twist_name, words};
use garou_protocol::{Line, Role, plain};
use garou_rules::model::{AgreementKind, Verdict};

impl Chronicler<'_> {
    pub(super) fn open_scene(&mut self, title: Line) {
        self.is_between_scenes = false;
        self.page().block(Voice::Scene, title, Vec::new());
    }

    pub(super) fn scene(&mut self, scene: &SceneHappening) {
        match scene {
            SceneHappening::FadedIn { setting, .. } | SceneHappening::Changed { setting, .. } => {
                self.setting(setting)
            }
            SceneHappening::Marked { text, .. } => self.news().sentence(words![tidied(text)]),
            _ => {}
        }
    }

    /// "At the Mill, at dusk, with Hugo."
    fn setting(&mut self, setting: &SceneSetting) {
        let mut parts =
            Vec::from_iter(setting.at.iter().map(|place| words!["at ", self.reader.named(place)]));
        if !setting.when.is_empty() {
            parts.push(words![tidied(&setting.when)]);
        }
        if !setting.with.is_empty() {
            parts.push(words!["with ", self.reader.all_named(&setting.with)]);
        }
        if !parts.is_empty() {
            let heading = finished(words![quoted(&plain(&joined(parts.into_iter(), ", ")))]);
            self.page().block(Voice::Told, heading, Vec::new());
        }
    }

    pub(super) fn answer(&mut self, question: &str, answer: Line) {
        let question = capitalised(question.trim());
        let mark = if question.ends_with(char::is_alphanumeric) { "?" } else { "" };
        self.news().end_paragraph();
        self.composer
            .sentence_in(Voice::Oracle, words![quoted(&format!("{question}{mark}")), " ", answer]);
    }

    fn verdict(&self, verdict: Verdict, twist: Option<&str>) -> Line {
        let twist = twist.and_then(|twist| self.figures(format!("a twist: {}", twist_name(twist))));
        words![verdict.said(), (!verdict.is_plain()).then_some("…"), twist]
    }

    pub(super) fn loom(&mut self, loom: &LoomHappening) {
        match loom {
            LoomHappening::Answered { question, verdict, twist, .. } => {
                self.note(("asks", question.to_lowercase()));
                self.answer(
                    question,
                    self.verdict(*verdict, twist.as_ref().map(|twist| &*twist.name)),
                );
            }
            LoomHappening::Remembered { question, verdict, .. } => {
                if self.is_news(("asks", question.to_lowercase())) {
                    let answer = verdict.said().split(',').next();
                    self.answer(question, words![answer, ", as before"]);
                }
            }
            LoomHappening::ReasonAdded { to_question: Some(question), reason, .. } => {
                self.answer(question, words!["That is because ", uncapitalised(&tidied(reason))])
            }
            LoomHappening::ReasonAdded { reason, .. } => self.reason(reason),
            LoomHappening::TwistDropped { .. } => {}
        }
    }

    /// Straight after an answer, it finishes that sentence.
    pub(super) fn reason(&mut self, reason: &str) {
        let reason = uncapitalised(&tidied(reason));
        let stop = if reason.ends_with(['.', '!', '?']) { "" } else { "." };
        let last = self.composer.open_in(Voice::Oracle).and_then(|open| open.text.last_mut());
        match last {
            Some(last) if last.text == " Yes." || last.text == " No." => {
                last.text = format!("{}, because {reason}{stop}", last.text.trim_end_matches('.'));
            }
            Some(last) if last.text.ends_with('…') => last.text += &format!(" {reason}{stop}"),
            _ => self.news().sentence_in(Voice::Oracle, words!["That is because ", reason]),
        }
    }

    /// A draw or a roll is told only where somebody said what it was for.
    pub(super) fn chance(&mut self, chance: &ChanceHappening) {
        match chance {
            ChanceHappening::Drew { question: Some(question), item: Some(item), .. } => {
                self.answer(question, words![capitalised(&tidied(item))])
            }
            ChanceHappening::Rolled { dice, label: Some(label), sums, .. }
                if self.dice == Dice::Shown =>
            {
                let totals =
                    Vec::from_iter(sums.iter().map(|sum| sum.total.to_string())).join(", ");
                let figures = span(Role::Die, format!("{totals} on {dice}"));
                let text = finished(words![quoted(&format!("{}:", label.trim())), " ", figures]);
                self.news().block(Voice::Oracle, text, Vec::new());
            }
            _ => {}
        }
    }

    fn thread_called(&self, thread: &Mention) -> Line {
        let called = self.reader.card_now(thread.id).map_or(&*thread.name, |card| card.name());
        words![quoted(&as_a_question(called))]
    }

    pub(super) fn thread(&mut self, thread: &ThreadHappening) {
        match thread {
            ThreadHappening::Resolved { thread, how } => {
                self.say(
                    &["One matter is settled: {0}", "So ends another: {0}"],
                    &[self.thread_called(thread)],
                );
                if let Some(how) = how {
                    self.composer.sentence(words![tidied(how)]);
                }
            }
            ThreadHappening::Split { into, .. } => {
                let heirs = joined(into.iter().map(|heir| self.thread_called(heir)), " and ");
                self.say(&["One question has become several: {0}"], &[heirs]);
            }
            _ => {}
        }
    }

    pub(super) fn agreement(&mut self, agreement: &AgreementHappening) {
        match agreement {
            AgreementHappening::Agreed {
                kind: AgreementKind::Origin | AgreementKind::Hook,
                text,
            } => self.page().sentence(words![tidied(text)]),
            AgreementHappening::VignetteOpened { theme, .. } => {
                let voice = if self.hours.is_some() { Voice::Scene } else { Voice::Chapter(None) };
                self.is_between_scenes = false;
                self.page().block(voice, words![capitalised(theme)], Vec::new());
            }
            _ => {}
        }
    }

    pub(super) fn tapestry(&mut self, tapestry: &TapestryHappening) {
        match tapestry {
            TapestryHappening::BroughtIn { pc, .. } => self.does(pc.id, "arrive", Line::new()),
            TapestryHappening::SidebarOpened { sidebar, .. } => {
                self.say(&["Meanwhile: {0}"], &[self.thread_called(sidebar)])
            }
            TapestryHappening::Conceded { pc, cost } => self.say(
                &["{0} is ready to give way, at a price: {1}"],
                &[self.reader.named(pc), words![tidied(cost)]],
            ),
            _ => {}
        }
    }
}
