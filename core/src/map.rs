//! Maps and sets with one copy of the hash table.
//!
//! A hash table or a B-tree is compiled anew for every type of entry, at several KiB each. These
//! keep their entries in a vector, and share one table of places. So nothing that they give depends
//! on hash values.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, Equivalent, HashTable};

use crate::order::Ordered;

/// The place of each entry, with its hash.
#[derive(Clone, Debug, Default)]
struct Places {
    table: HashTable<[u32; 2]>,
    hasher: DefaultHashBuilder,
}

/// A stored half of a hash, spread over the bits that the table looks at.
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Places {
    #[inline(never)]
    fn new() -> Self {
        Self::default()
    }

    #[inline(never)]
    fn insert(&mut self, place: usize, hash: u32) {
        self.table.insert_unique(spread(hash), [place as u32, hash], |&[_, hash]| spread(hash));
    }

    #[inline(never)]
    fn remove(&mut self, place: usize, hash: u32) {
        if let Ok(entry) = self.table.find_entry(spread(hash), |it| it[0] as usize == place) {
            entry.remove();
        }
    }
}

/// Entries stay in the order of their insertion, until one is removed.
#[derive(Clone, Debug)]
pub(crate) struct Map<K, V> {
    entries: Vec<(K, V)>,
    places: Places,
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Places::new() }
    }
}

impl<K: Hash + Eq, V> Map<K, V> {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.places.table.clear();
    }

    /// The key's hash, and its place if it has one.
    #[inline(never)]
    fn find<Q: Hash + Equivalent<K> + ?Sized>(&self, key: &Q) -> (u32, Option<usize>) {
        let hash = self.places.hasher.hash_one(key) as u32;
        let is_it =
            |it: &[u32; 2]| it[1] == hash && key.equivalent(&self.entries[it[0] as usize].0);
        (hash, self.places.table.find(spread(hash), is_it).map(|it| it[0] as usize))
    }

    fn push(&mut self, hash: u32, key: K, value: V) -> usize {
        self.places.insert(self.len(), hash);
        self.entries.push((key, value));
        self.len() - 1
    }

    pub(crate) fn get<Q: Hash + Equivalent<K> + ?Sized>(&self, key: &Q) -> Option<&V> {
        Some(&self.entries.get(self.find(key).1?)?.1)
    }

    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let place = self.find(key).1?;
        Some(&mut self.entries.get_mut(place)?.1)
    }

    pub(crate) fn contains_key(&self, key: &K) -> bool {
        self.find(key).1.is_some()
    }

    /// The value for `key`, which `make` gives if there is none yet.
    pub(crate) fn get_or(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let (hash, place) = self.find(&key);
        let place = place.unwrap_or_else(|| self.push(hash, key, make()));
        &mut self.entries[place].1
    }

    /// Says whether the key is new.
    pub(crate) fn insert(&mut self, key: K, value: V) -> bool {
        let (hash, place) = self.find(&key);
        match place {
            Some(place) => self.entries[place].1 = value,
            None => _ = self.push(hash, key, value),
        }
        place.is_none()
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        let (hash, place) = self.find(key);
        let (place, last) = (place?, self.len() - 1);
        self.places.remove(place, hash);
        if place < last {
            let hash = self.find(&self.entries[last].0).0;
            self.places.remove(last, hash);
            self.places.insert(place, hash);
        }
        Some(self.entries.swap_remove(place).1)
    }

    pub(crate) fn entries(&self) -> &[(K, V)] {
        &self.entries
    }

    pub(crate) fn into_entries(self) -> impl Iterator<Item = (K, V)> {
        self.entries.into_iter()
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.entries.iter().map(|(_, value)| value)
    }

    /// The entries in the order of their keys.
    pub(crate) fn in_order(&self) -> Vec<&(K, V)>
    where
        K: Ord,
    {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.order_by(|a, b| a.0.cmp(&b.0));
        entries
    }
}

impl<K: Hash + Eq, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        entries.into_iter().for_each(|(key, value)| _ = map.insert(key, value));
        map
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Set<K>(Map<K, ()>);

impl<K: Hash + Eq> Set<K> {
    pub(crate) fn new() -> Self {
        Self(Map::new())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn contains(&self, key: &K) -> bool {
        self.0.contains_key(key)
    }

    /// Says whether the key is new.
    pub(crate) fn insert(&mut self, key: K) -> bool {
        self.0.insert(key, ())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &K> {
        self.0.entries.iter().map(|(key, ())| key)
    }
}

impl<K: Hash + Eq> FromIterator<K> for Set<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        Self(keys.into_iter().map(|key| (key, ())).collect())
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_tree() {
        let (mut map, mut tree) = (Map::new(), BTreeMap::new());
        let mut random = fastrand::Rng::with_seed(1);
        for value in 0..5000 {
            let key = random.u8(..100);
            match random.u8(..3) {
                0 => assert_eq!(map.insert(key, value), tree.insert(key, value).is_none()),
                1 => assert_eq!(map.get_or(key, || value), tree.entry(key).or_insert(value)),
                _ => assert_eq!(map.remove(&key), tree.remove(&key)),
            }
            assert!(map.in_order().into_iter().map(|(key, value)| (key, value)).eq(&tree));
        }
    }
}
