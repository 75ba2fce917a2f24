//! A set of small numbers.

#[derive(Clone, Default)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn has(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    pub fn add(&mut self, number: usize) {
        self.0.resize(self.0.len().max(number / 64 + 1), 0);
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn add_all(&mut self, other: &Bits) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    pub fn is_within(&self, other: &Bits) -> bool {
        self.0.iter().enumerate().all(|(index, word)| word & !other.0.get(index).unwrap_or(&0) == 0)
    }

    /// One more than the greatest; 0 for none.
    pub fn end(&self) -> usize {
        self.0.last().map_or(0, |word| 64 * self.0.len() - word.leading_zeros() as usize)
    }
}
