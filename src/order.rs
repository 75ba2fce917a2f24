//! One sort for every kind of item. The standard library's is copied for each, and each copy adds 2 kB to the download.

use std::cmp::Ordering;

pub trait Arrange<T> {
    /// Stable.
    fn arrange_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let keys: Vec<K> = self.iter().map(key).collect();
        for (place, other) in swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])).into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..len {
        // An item that lay at an earlier place has been swapped away.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}
