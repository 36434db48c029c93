//! The letters of a word as a set, by which most words are told from a name at a glance.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Letters(u64);

impl Letters {
    /// Letters of other alphabets share one place, so sets may be equal where the letters are not.
    pub fn of(letter: char) -> Letters {
        Letters(match letter {
            'а'..='я' => 1 << (letter as u32 - 'а' as u32),
            'a'..='z' => 1 << (letter as u32 - 'a' as u32 + 32),
            _ => 1 << 63,
        })
    }

    pub fn meets(self, other: Letters) -> bool {
        self.0 & other.0 != 0
    }

    pub fn count_outside(self, other: Letters) -> usize {
        (self.0 & !other.0).count_ones() as usize
    }

    /// The consonants that no way of writing by ear changes.
    pub fn firm(self) -> Letters {
        Letters(self.0 & Letters::from_iter(['б', 'ж', 'л', 'м', 'н', 'п', 'р', 'ф', 'х', 'ч']).0)
    }

    pub fn may_sound_like(self, other: Letters) -> bool {
        self.firm() == other.firm()
    }
}

impl FromIterator<char> for Letters {
    fn from_iter<T: IntoIterator<Item = char>>(letters: T) -> Letters {
        Letters(letters.into_iter().fold(0, |all, letter| all | Letters::of(letter).0))
    }
}
