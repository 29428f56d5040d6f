//! Words that differ for somebody who types lines and somebody who points at buttons and forms.

/// How a seat gives its acts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Typing,
    Pointing,
}

impl Manner {
    pub fn pointing_if(is_pointed: bool) -> Self {
        if is_pointed { Self::Pointing } else { Self::Typing }
    }
}

/// Whole sentences. Any string converts to one that reads the same for everybody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    typed: Box<str>,
    /// Where it differs: with no quoted line and no key.
    pointed: Option<Box<str>>,
}

impl Phrase {
    pub fn either(typed: impl Into<String>, pointed: impl Into<String>) -> Self {
        Self { typed: typed.into().into(), pointed: Some(pointed.into().into()) }
    }

    pub fn typed_only(typed: impl Into<String>) -> Self {
        Self::either(typed, "")
    }

    pub fn worded(&self, manner: Manner) -> &str {
        match (&self.pointed, manner) {
            (Some(pointed), Manner::Pointing) => pointed,
            _ => &self.typed,
        }
    }

    pub fn followed_by(&self, next: &Self) -> Self {
        let joined = |manner| {
            let both = format!("{} {}", self.worded(manner), next.worded(manner));
            both.trim().to_owned()
        };
        Self::either(joined(Manner::Typing), joined(Manner::Pointing))
    }
}

impl From<String> for Phrase {
    fn from(typed: String) -> Self {
        Self { typed: typed.into(), pointed: None }
    }
}

impl From<&str> for Phrase {
    fn from(typed: &str) -> Self {
        typed.to_owned().into()
    }
}
