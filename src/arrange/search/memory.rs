//! Counts that a search has already made, by the state that it was in.
//!
//! The table grows up to a cap. After that a new count pushes out the smallest of a few old ones,
//! which is likely to be the cheapest to make again. Forgetting costs time and changes no answer.

use crate::arrange::amount::Amount;
use crate::control::Control;
use std::sync::{Arc, Mutex, PoisonError};

/// Entries in a bucket: one cache line of small ones.
const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 64;
/// Threads lock one of this many parts of a shared memory.
const PARTS: usize = 64;
/// What a large entry is taken to need, with its number's digits.
const LARGE_ENTRY_BYTES: usize = 128;

#[derive(Clone)]
pub enum Memory {
    Own(Tables),
    Shared(Arc<[Mutex<Tables>]>),
}

impl Memory {
    /// A memory for so many threads. Each takes a clone.
    pub fn new(control: &Control, threads: usize) -> Memory {
        let bytes = if control.allows("memory") {
            control.table_bytes()
        } else {
            0
        };
        if threads == 1 {
            return Memory::Own(Tables::new(bytes));
        }
        Memory::Shared(
            (0..PARTS)
                .map(|_| Mutex::new(Tables::new(bytes / PARTS)))
                .collect(),
        )
    }

    /// One that forgets everything.
    pub fn none() -> Memory {
        Memory::Own(Tables::new(0))
    }

    #[inline]
    fn with<T>(&mut self, hash: u64, act: impl FnOnce(&mut Tables) -> T) -> T {
        match self {
            Memory::Own(tables) => act(tables),
            Memory::Shared(parts) => {
                let part = &parts[(hash >> 20) as usize % PARTS];
                act(&mut part.lock().unwrap_or_else(PoisonError::into_inner))
            }
        }
    }

    /// A state is any number but the greatest.
    #[inline]
    pub fn recall(&mut self, state: u128) -> Option<Amount> {
        let key = state + 1;
        self.with(hash(key), |tables| {
            let small = u64::try_from(key)
                .ok()
                .and_then(|key| tables.small.get(key));
            small
                .map(|&count| Amount::Small(count))
                .or_else(|| tables.large.get(key).cloned())
        })
    }

    #[inline]
    pub fn keep(&mut self, state: u128, count: &Amount) {
        let key = state + 1;
        self.with(hash(key), |tables| match (u64::try_from(key), count) {
            (Ok(key), Amount::Small(count)) => tables.small.put(key, *count),
            _ => tables.large.put(key, count.clone()),
        });
    }
}

#[derive(Clone)]
pub struct Tables {
    small: Table<u64, u64>,
    large: Table<u128, Amount>,
}

impl Tables {
    fn new(bytes: usize) -> Tables {
        Tables {
            small: Table::new(bytes / 2 / 16),
            large: Table::new(bytes / 2 / LARGE_ENTRY_BYTES),
        }
    }
}

#[inline]
fn hash(key: u128) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(ODD)).wrapping_mul(ODD);
    (mixed ^ mixed >> 32).wrapping_mul(ODD)
}

/// The key 0 marks an empty entry.
#[derive(Clone)]
struct Table<Key, Count> {
    buckets: Vec<[(Key, Count); WAYS]>,
    most_buckets: usize,
    entries: usize,
}

impl<Key: Copy + Default + Eq + Into<u128>, Count: Default + Ord> Table<Key, Count> {
    fn new(most_entries: usize) -> Self {
        Table {
            buckets: Vec::new(),
            most_buckets: most_entries / WAYS,
            entries: 0,
        }
    }

    #[inline]
    fn bucket_of(&self, key: Key) -> usize {
        (((hash(key.into()) >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn get(&self, key: Key) -> Option<&Count> {
        let bucket = self.buckets.get(self.bucket_of(key))?;
        bucket
            .iter()
            .find(|entry| entry.0 == key)
            .map(|entry| &entry.1)
    }

    #[inline]
    fn put(&mut self, key: Key, count: Count) {
        if self.entries >= self.buckets.len() * WAYS / 2 && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let index = self.bucket_of(key);
        let worth = |a: &&mut (Key, Count), b: &&mut (Key, Count)| {
            (a.0 != Key::default(), &a.1).cmp(&(b.0 != Key::default(), &b.1))
        };
        if let Some(entry) = self
            .buckets
            .get_mut(index)
            .and_then(|bucket| bucket.iter_mut().min_by(worth))
        {
            self.entries += usize::from(entry.0 == Key::default());
            *entry = (key, count);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = (self.buckets.len() * 4).max(FIRST_BUCKETS);
        let size = if size * 2 > self.most_buckets {
            self.most_buckets
        } else {
            size
        };
        let old = std::mem::take(&mut self.buckets);
        self.buckets.resize_with(size, Default::default);
        self.entries = 0;
        for (key, count) in old
            .into_iter()
            .flatten()
            .filter(|entry| entry.0 != Key::default())
        {
            self.put(key, count);
        }
    }
}

/// Watches whether remembering pays at one depth of a search, and shuts for good if it does not.
#[derive(Clone, Copy, Default)]
pub struct Gate {
    hits: u64,
    misses: u64,
    /// Spent below the misses.
    steps: u64,
    shut: bool,
}

impl Gate {
    pub const SHUT: Gate = Gate {
        hits: 0,
        misses: 0,
        steps: 0,
        shut: true,
    };
    /// The misses between one review and the next.
    const TRIAL: u64 = 2048;
    /// What a look in the table costs, in steps.
    const TOLL: f64 = 3.0;
    /// Hits are rare at first, so a few are taken on trust.
    const CREDIT: f64 = 16.0;

    #[inline]
    pub fn is_open(&self) -> bool {
        !self.shut
    }

    #[inline]
    pub fn hit(&mut self) {
        self.hits += 1;
    }

    #[inline]
    pub fn missed(&mut self, steps: u64) {
        self.misses += 1;
        self.steps += steps;
        if self.misses.is_multiple_of(Gate::TRIAL) {
            let saved = (self.hits as f64 + Gate::CREDIT) * self.steps as f64 / self.misses as f64;
            self.shut = saved < Gate::TOLL * (self.hits + self.misses) as f64;
        }
    }
}
