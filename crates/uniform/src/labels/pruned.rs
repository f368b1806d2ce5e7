//! *Pruned labelling*, by Akiba, Iwata and Yoshida.
//!
//! Every corner becomes a hub in its turn. Dijkstra's search from it gives each corner an entry for that hub, but skips
//! any corner whose distance the labels already give, and goes no further there. The first hubs reach the whole map. The
//! later ones are hemmed in by those, and reach only a few corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::guard;
use prefetch_index::prefetch_index;

use super::entry::{Entry, LONGEST, Link};
use super::graph::Graph;

/// So many corners take about a millisecond.
const CORNERS_BETWEEN_CHECKPOINTS: usize = 1 << 13;

/// One corner in a tree of shortest routes.
#[derive(Clone, Copy, Debug)]
pub(super) struct TreeNode {
    pub(super) corner: u32,
    /// Its parent's index in the tree, which is below its own. The root is its own parent.
    pub(super) parent: u32,
    length: u64,
}

/// The labels so far.
pub(super) struct Labelling<'a> {
    graph: &'a Graph,
    /// For each corner, its distances to its hubs, which are numbered in the order in which they were added.
    pub(super) labels: Vec<Vec<Entry>>,
    /// For each of those entries, the same hub's entry at the next corner toward it.
    pub(super) links: Vec<Vec<Link>>,
    hubs: u32,
    pub(super) entries: usize,

    /// The label of the search's root, spread out by hub.
    root_label: Vec<Entry>,
    /// For each corner, the shortest way so far, with the index in the tree of the corner before.
    best: Vec<Entry>,
    reached: Vec<u32>,
    queue: BinaryHeap<Reverse<Entry>>,
    tree: Vec<TreeNode>,
    settled: usize,
}

impl<'a> Labelling<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let corners = graph.corners();
        let (mut reached, mut tree) = (Vec::new(), Vec::new());
        guard::reserve_exact(&mut reached, corners);
        guard::reserve_exact(&mut tree, corners);
        Self {
            graph,
            labels: guard::filled(corners, Vec::new()),
            links: guard::filled(corners, Vec::new()),
            hubs: 0,
            entries: 0,
            root_label: guard::filled(corners, Entry::NONE),
            best: guard::filled(corners, Entry::NONE),
            reached,
            queue: BinaryHeap::new(),
            tree,
            settled: 0,
        }
    }

    /// The tree of the shortest routes from a `root` that pass no hub yet, or `None` if one is too long for an entry.
    pub(super) fn uncovered_tree(&mut self, root: u32) -> Option<&[TreeNode]> {
        let Self { graph, labels, root_label, best, reached, queue, tree, .. } = self;
        labels[root as usize].iter().for_each(|&entry| root_label[entry.number()] = entry);
        tree.clear();
        reached.push(root);
        best[root as usize] = Entry::new(0, 0);
        queue.push(Reverse(Entry::new(0, root)));
        while let Some(Reverse(next)) = queue.pop() {
            let (corner, length) = (next.number(), next.length());
            // The latest hubs are the nearest, and so the most likely to lie on the way.
            let is_covered = || {
                labels[corner]
                    .iter()
                    .rev()
                    .any(|&entry| entry.plus(root_label[entry.number()]).length() <= length)
            };
            if length > best[corner].length() || is_covered() {
                continue;
            } else if length >= LONGEST {
                return None;
            }
            self.settled += 1;
            if self.settled.is_multiple_of(CORNERS_BETWEEN_CHECKPOINTS) {
                guard::checkpoint();
            }
            let index = tree.len() as u32;
            tree.push(TreeNode {
                corner: corner as u32,
                parent: best[corner].number() as u32,
                length,
            });
            for way in graph.edges(corner as u32).iter().map(|edge| edge.plus(next)) {
                let (other, known) = (way.number(), &mut best[way.number()]);
                if way.length() < known.length() {
                    if *known == Entry::NONE {
                        reached.push(other as u32);
                        // These two are read when it is taken, and are seldom in the cache.
                        let label = &labels[other];
                        [1, 9, 17]
                            .into_iter()
                            .for_each(|back| prefetch_index(label, label.len().wrapping_sub(back)));
                        [0, 8]
                            .into_iter()
                            .for_each(|index| prefetch_index(graph.edges(other as u32), index));
                    }
                    *known = Entry::new(way.length(), index);
                    if queue.len() == queue.capacity() {
                        guard::require_memory::<Entry>(2 * queue.len());
                    }
                    queue.push(Reverse(way));
                }
            }
        }
        reached.drain(..).for_each(|corner| best[corner as usize] = Entry::NONE);
        labels[root as usize].iter().for_each(|entry| root_label[entry.number()] = Entry::NONE);
        Some(tree)
    }

    /// Makes a `corner` the next hub. It is `None` if a route or a label is too long for an entry.
    pub(super) fn add_hub(&mut self, corner: u32) -> Option<()> {
        self.uncovered_tree(corner)?;
        for node in &self.tree {
            let (label, links) =
                (&mut self.labels[node.corner as usize], &mut self.links[node.corner as usize]);
            if label.len() == Link::MOST_ENTRIES {
                return None;
            }
            guard::reserve(label, 1);
            guard::reserve(links, 1);
            label.push(Entry::new(node.length, self.hubs));
            let parent = self.tree[node.parent as usize].corner;
            links.push(Link::new(parent, self.labels[parent as usize].len() - 1));
        }
        // Every route through it is covered now. With a way of no length, no search will queue it again.
        self.best[corner as usize] = Entry::new(0, 0);
        self.hubs += 1;
        self.entries += self.tree.len();
        Some(())
    }
}
