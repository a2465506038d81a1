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
const LARGE_ENTRY_BYTES: usize = 96;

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
            let tiny = || Some(u64::from(*tables.tiny.get(key.try_into().ok()?)?));
            let small = || tables.small.get(key.try_into().ok()?).copied();
            tiny()
                .or_else(small)
                .map(Amount::Small)
                .or_else(|| tables.large.get(key).cloned())
        })
    }

    #[inline]
    pub fn keep(&mut self, state: u128, count: &Amount) {
        let key = state + 1;
        self.with(hash(key), |tables| match (u64::try_from(key), count) {
            (Ok(key), &Amount::Small(count)) => match (u32::try_from(key), u32::try_from(count)) {
                (Ok(key), Ok(count)) => tables.tiny.put(key, count, &mut tables.room),
                _ => tables.small.put(key, count, &mut tables.room),
            },
            _ => tables.large.put(key, count.clone(), &mut tables.room),
        });
    }
}

/// Each entry goes in the narrowest table that holds it, since speed is mostly a matter of cache.
#[derive(Clone)]
pub struct Tables {
    tiny: Table<u32, u32>,
    small: Table<u64, u64>,
    large: Table<u128, Amount>,
    /// The bytes by which they may still grow.
    room: usize,
}

impl Tables {
    fn new(room: usize) -> Tables {
        Tables {
            tiny: Table::new(8),
            small: Table::new(16),
            large: Table::new(LARGE_ENTRY_BYTES),
            room,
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
    bucket_bytes: usize,
    entries: usize,
}

impl<Key: Copy + Default + Eq + Into<u128>, Count: Default + Ord> Table<Key, Count> {
    fn new(entry_bytes: usize) -> Self {
        Table {
            buckets: Vec::new(),
            bucket_bytes: WAYS * entry_bytes,
            entries: 0,
        }
    }

    #[inline]
    fn bucket_of(&self, key: Key) -> usize {
        (((hash(key.into()) >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn get(&self, key: Key) -> Option<&Count> {
        if self.buckets.is_empty() {
            return None;
        }
        let bucket = &self.buckets[self.bucket_of(key)];
        bucket
            .iter()
            .find(|entry| entry.0 == key)
            .map(|entry| &entry.1)
    }

    /// The new table and the old must both fit while it grows, which also leaves room for the others.
    #[inline]
    fn put(&mut self, key: Key, count: Count, room: &mut usize) {
        if self.entries >= self.buckets.len() * WAYS / 2 {
            let size = (self.buckets.len() * 3)
                .max(FIRST_BUCKETS)
                .min(*room / self.bucket_bytes);
            if size > self.buckets.len() {
                *room -= (size - self.buckets.len()) * self.bucket_bytes;
                self.grow(size);
            }
        }
        self.insert(key, count);
    }

    #[inline]
    fn insert(&mut self, key: Key, count: Count) {
        let index = self.bucket_of(key);
        let Some(bucket) = self.buckets.get_mut(index) else {
            return;
        };
        let empty = bucket.iter().position(|entry| entry.0 == Key::default());
        let way = empty.or_else(|| (0..WAYS).min_by_key(|&way| &bucket[way].1));
        self.entries += usize::from(empty.is_some());
        bucket[way.unwrap_or(0)] = (key, count);
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        let old = std::mem::take(&mut self.buckets);
        self.buckets.resize_with(size, Default::default);
        self.entries = 0;
        for (key, count) in old
            .into_iter()
            .flatten()
            .filter(|entry| entry.0 != Key::default())
        {
            self.insert(key, count);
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
    const TRIAL: u64 = 256;
    /// With fewer steps than this below a depth, no deeper one can be worth remembering.
    const LITTLE: u64 = 64;
    /// What a look in the table costs, in steps.
    const TOLL: f64 = 3.0;
    /// Hits are rare at first, so a few are taken on trust.
    const CREDIT: f64 = 8.0;

    #[inline]
    pub fn is_open(&self) -> bool {
        !self.shut
    }

    /// Whether it has shut with so few hits, on such small counts, that deeper ones may as well.
    pub fn had_little_below(&self) -> bool {
        self.steps < Gate::LITTLE * self.misses && 8 * self.hits < self.misses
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
