//! Edmonds' blossom algorithm: a largest matching in any graph.
//!
//! A greedy pass that serves vertices with one neighbour first (Karp and Sipser) leaves few
//! vertices unmatched. Each later round grows an alternating tree from all of them at once,
//! shrinks odd cycles with a union-find, and augments wherever two trees meet. The round that
//! finds nothing leaves the Gallai-Edmonds decomposition in its labels, which shows why the
//! matching cannot be larger.

use crate::control::{Control, Halt};
use crate::model::partners::Rows;

/// The mate of an unmatched vertex.
pub const NONE: u32 = u32::MAX;

/// The part that a vertex plays in the largest matchings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Always matched, and to another settled vertex.
    Settled,
    /// Left out of some largest matching.
    Needy,
    /// Always matched to a needy vertex: there are too few of these to go round.
    Scarce,
}

/// Each vertex's mate in a largest matching, and its role.
pub fn largest(graph: &Rows, control: &Control) -> Result<(Vec<u32>, Vec<Role>), Halt> {
    let mut forest = Forest::new(graph, greedy(graph));
    while forest.grow(control)? {}
    Ok((forest.mate, forest.role))
}

fn greedy(graph: &Rows) -> Vec<u32> {
    let mut mate = vec![NONE; graph.len()];
    let mut degree: Vec<u32> = graph.iter().map(|row| row.len() as u32).collect();
    let vertices = 0..graph.len() as u32;
    let mut urgent: Vec<u32> = vertices
        .clone()
        .filter(|&v| degree[v as usize] == 1)
        .collect();
    let mut rest = vertices;
    while let Some(vertex) = urgent.pop().or_else(|| rest.next()) {
        if mate[vertex as usize] != NONE {
            continue;
        }
        let free = graph
            .row(vertex)
            .iter()
            .filter(|&&other| mate[other as usize] == NONE);
        let Some(&partner) = free.min_by_key(|&&other| degree[other as usize]) else {
            continue;
        };
        mate[vertex as usize] = partner;
        mate[partner as usize] = vertex;
        for &other in graph.row(vertex).iter().chain(graph.row(partner)) {
            degree[other as usize] -= 1;
            if degree[other as usize] == 1 && mate[other as usize] == NONE {
                urgent.push(other);
            }
        }
    }
    mate
}

/// Alternating trees. Needy vertices are the even ones, scarce vertices the odd ones.
struct Forest<'a> {
    graph: &'a Rows,
    mate: Vec<u32>,
    role: Vec<Role>,
    /// The next vertex on the way to the root, for a vertex that is left by an unmatched edge.
    link: Vec<u32>,
    root: Vec<u32>,
    /// Union-find: leads to the base of the vertex's blossom.
    base: Vec<u32>,
    /// The last search for a common ancestor that passed each base.
    visit: Vec<u32>,
    visits: u32,
    queue: Vec<u32>,
}

impl<'a> Forest<'a> {
    fn new(graph: &'a Rows, mate: Vec<u32>) -> Self {
        let size = graph.len();
        Self {
            graph,
            mate,
            role: vec![Role::Settled; size],
            link: vec![0; size],
            root: vec![0; size],
            base: vec![0; size],
            visit: vec![0; size],
            visits: 0,
            queue: Vec::new(),
        }
    }

    /// One round. Says whether the matching grew.
    fn grow(&mut self, control: &Control) -> Result<bool, Halt> {
        self.role.fill(Role::Settled);
        self.queue.clear();
        for vertex in 0..self.graph.len() as u32 {
            if self.mate[vertex as usize] == NONE {
                self.plant(vertex, vertex, Role::Needy);
            }
        }
        let (mut trees, mut meter) = (self.queue.len(), control.meter());
        let (mut next, mut grew) = (0, false);
        while next < self.queue.len() && (trees > 1 || !grew) {
            meter.spend(1)?;
            let vertex = self.queue[next];
            next += 1;
            if self.is_growing(vertex) && self.scan(vertex) {
                grew = true;
                trees -= 2;
            }
        }
        Ok(grew)
    }

    fn plant(&mut self, vertex: u32, root: u32, role: Role) {
        self.role[vertex as usize] = role;
        self.root[vertex as usize] = root;
        self.base[vertex as usize] = vertex;
        if role == Role::Needy {
            self.queue.push(vertex);
        }
    }

    fn is_growing(&self, vertex: u32) -> bool {
        self.mate[self.root[vertex as usize] as usize] == NONE
    }

    /// Follows the edges of an even vertex. Says whether one led to another tree.
    fn scan(&mut self, vertex: u32) -> bool {
        let root = self.root[vertex as usize];
        for &other in self.graph.row(vertex) {
            match self.role[other as usize] {
                Role::Scarce => {}
                Role::Settled => {
                    self.link[other as usize] = vertex;
                    self.plant(other, root, Role::Scarce);
                    self.plant(self.mate[other as usize], root, Role::Needy);
                }
                Role::Needy if self.root[other as usize] == root => self.shrink(vertex, other),
                Role::Needy if self.is_growing(other) => {
                    self.rematch(vertex, other);
                    self.rematch(other, vertex);
                    return true;
                }
                Role::Needy => {}
            }
        }
        false
    }

    /// Gives `vertex` a new mate and flips the path from it to its root.
    fn rematch(&mut self, vertex: u32, partner: u32) {
        let mut freed = std::mem::replace(&mut self.mate[vertex as usize], partner);
        while freed != NONE {
            let above = self.link[freed as usize];
            self.mate[freed as usize] = above;
            freed = std::mem::replace(&mut self.mate[above as usize], freed);
        }
    }

    fn find(&mut self, mut vertex: u32) -> u32 {
        while self.base[vertex as usize] != vertex {
            let above = self.base[self.base[vertex as usize] as usize];
            self.base[vertex as usize] = above;
            vertex = above;
        }
        vertex
    }

    fn shrink(&mut self, one: u32, other: u32) {
        if self.find(one) != self.find(other) {
            let top = self.common_base(one, other);
            self.absorb(one, other, top);
            self.absorb(other, one, top);
        }
    }

    fn common_base(&mut self, mut one: u32, mut other: u32) -> u32 {
        self.visits += 1;
        loop {
            if one != NONE {
                one = self.find(one);
                if std::mem::replace(&mut self.visit[one as usize], self.visits) == self.visits {
                    return one;
                }
                one = match self.mate[one as usize] {
                    NONE => NONE,
                    odd => self.link[odd as usize],
                };
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Joins the path from `vertex` up to `top` to the blossom, linking it the other way round.
    fn absorb(&mut self, mut vertex: u32, mut across: u32, top: u32) {
        while self.find(vertex) != top {
            self.link[vertex as usize] = across;
            across = self.mate[vertex as usize];
            if self.role[across as usize] == Role::Scarce {
                self.role[across as usize] = Role::Needy;
                self.queue.push(across);
            }
            for end in [vertex, across] {
                if self.base[end as usize] == end {
                    self.base[end as usize] = top;
                }
            }
            vertex = self.link[across as usize];
        }
    }
}
