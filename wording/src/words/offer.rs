//! Offers: a verb and its fields, and the one function that prints them as a line.

use crate::words::{span, words};
use easy_ext::ext;
use garou_protocol::{Line, Offer, Role, Span, plain};

/// A verb and its fields. An empty field is a blank for the user to fill, so it goes last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    verb: String,
    is_secret: bool,
    /// It is read as a short form, even where a sentence would be likelier.
    is_verbatim: bool,
    subject: Option<String>,
    text: Option<Span>,
    keys: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq)]
struct Key {
    name: &'static str,
    value: Span,
}

impl Call {
    pub fn to(verb: impl Into<String>) -> Self {
        Self { verb: verb.into(), ..Self::default() }
    }

    /// What follows the verb, up to any colon.
    pub fn subject(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// What follows the colon, or the verb itself where there is no subject.
    pub fn text(self, text: impl Into<String>) -> Self {
        self.text_in_role(span(Role::Plain, text))
    }

    pub fn text_in_role(self, text: Span) -> Self {
        Self { text: Some(text), ..self }
    }

    pub fn key(self, name: &'static str, value: impl ToString) -> Self {
        self.key_in_role(name, span(Role::Name, value.to_string()))
    }

    pub fn optional_key(self, name: &'static str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.key(name, value),
            None => self,
        }
    }

    pub fn key_in_role(mut self, name: &'static str, value: Span) -> Self {
        self.keys.push(Key { name, value });
        self
    }

    pub fn secretly(self, is_secret: bool) -> Self {
        Self { is_secret, ..self }
    }

    pub fn verbatim(self, is_verbatim: bool) -> Self {
        Self { is_verbatim, ..self }
    }

    /// The line that would be typed for it, with its verb and its names marked.
    pub fn marked(&self) -> Line {
        let subject = self.subject.as_ref().map(|subject| words![" ", span(Role::Name, subject)]);
        let joint = if subject.is_some() { ": " } else { " " };
        let text = self.text.clone().map(|text| words![joint, text]);
        let keys = self.keys.iter().flat_map(|key| words![" ", key.name, "=", key.value.clone()]);
        words![
            self.is_verbatim.then_some("/"),
            self.is_secret.then(|| span(Role::Secret, "secret ")),
            span(Role::Command, &self.verb),
            subject,
            text,
            Line::from_iter(keys)
        ]
    }

    pub fn line(&self) -> String {
        plain(&self.marked())
    }

    /// An offer that can be sent as it is.
    pub fn complete(&self, label: impl Into<String>) -> Offer {
        Offer { ready: true, ..self.partial(label) }
    }

    /// An offer that the user finishes.
    pub fn partial(&self, label: impl Into<String>) -> Offer {
        let verb = self.verb.clone();
        Offer { label: label.into(), verb, line: self.line(), ..Offer::default() }
    }
}

#[ext(Noted)]
pub impl Offer {
    /// With what it costs and risks.
    fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::Call;

    #[test]
    fn a_call_prints_as_the_line_that_would_be_typed() {
        let death = Call::to("death").subject("Anne");
        for (call, line) in [
            (Call::to("loop"), "loop"),
            (Call::to("face").subject(""), "face "),
            (Call::to("say").text("Run!"), "say Run!"),
            (death.clone().text(""), "death Anne: "),
            (death.text("shot").key("by", "Luc").secretly(true), "secret death Anne: shot by=Luc"),
            (Call::to("stops").subject("").text("Lise"), "stops : Lise"),
            (Call::to("strike").subject("Luc").key("line", "").verbatim(true), "/strike Luc line="),
        ] {
            assert_eq!(call.line(), line);
        }
    }
}
