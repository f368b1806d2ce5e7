//! The order of the hubs, by *sampled greedy path cover*, after Delling, Goldberg, Pajor and Werneck.
//!
//! Labels are short if the first hubs lie on many routes, as the gates of a town do. In a tree of shortest routes, a corner
//! lies on as many as it has descendants. So each round grows some trees of the routes that pass no hub yet. It then takes the
//! corner with the most descendants in them all, cuts those off, and goes on until too little is left to judge by.

use std::collections::BinaryHeap;

use gridbreak_core::guard;

use super::pruned::{Labelling, TreeNode};

/// A round grows trees until they have so many nodes for each corner.
const NODES_FOR_A_CORNER: usize = 4;
/// It ends when only one in so many of those is left. On maps of games, 12 nodes and one in 4 make labels a tenth
/// shorter, with twice the sampling.
const SHRINKAGE: usize = 6;
/// A corner near a root has many descendants in that one tree, however few routes it lies on. So in its best tree they count
/// only once, and in the others so many times. That makes labels 25 to 40% shorter.
const WEIGHT_OF_OTHER_TREES: u64 = 8;

/// With so few trees, a sample cannot show less progress than this.
const LEAST_SHARE_DONE: f64 = 0.1;

/// The end of a list.
const END: u32 = u32::MAX;

/// Makes every corner a hub. It is `None` as soon as the labels have, or are on course for, over `most_entries`; or if one does not fit.
pub(super) fn add_all_hubs(labelling: &mut Labelling<'_>, most_entries: usize) -> Option<()> {
    let corners = labelling.labels.len();
    guard::require_memory::<u32>(corners);
    let mut waiting = Vec::from_iter(0..corners as u32);
    // *Fibonacci hashing* spreads the roots evenly over the map, and the same way on every run.
    waiting.sort_unstable_by_key(|&corner| corner.wrapping_mul(0x9E37_79B9));
    let mut is_hub = guard::filled(corners, false);
    let mut largest_mean_tree = 0.0_f64;
    while !waiting.is_empty() {
        let mut forest = Forest::new(corners);
        let mut roots = 0;
        while roots < waiting.len() && forest.size < NODES_FOR_A_CORNER * corners {
            forest.plant(labelling.uncovered_tree(waiting[roots])?);
            roots += 1;
        }
        // The hubs cut the map into pieces, and the entries still to come go by the side of a piece: the root of its size.
        let mean_tree = forest.size as f64 / roots as f64;
        largest_mean_tree = largest_mean_tree.max(mean_tree);
        let share_done = 1.0 - (mean_tree / largest_mean_tree).sqrt();
        if labelling.entries as f64 / share_done.max(LEAST_SHARE_DONE) > most_entries as f64 {
            return None;
        }

        // With a tree from every corner it is no sample, and stays true to the end.
        let least_size = if roots == waiting.len() { 0 } else { forest.size / SHRINKAGE };
        guard::require_memory::<(u64, u32)>(waiting.len());
        let at_most =
            |&corner: &u32| (WEIGHT_OF_OTHER_TREES * forest.descendants[corner as usize], corner);
        let mut candidates = BinaryHeap::from_iter(waiting.iter().map(at_most));
        while let Some((old_score, corner)) = candidates.pop().filter(|_| forest.size >= least_size)
        {
            // Scores only fall, so one that is too high can wait until it comes to the top: this is *lazy greedy*.
            let score = forest.score(corner);
            if score < old_score {
                candidates.push((score, corner));
                continue;
            }
            labelling.add_hub(corner).filter(|()| labelling.entries <= most_entries)?;
            is_hub[corner as usize] = true;
            forest.cut(corner);
        }
        waiting.rotate_left(roots);
        waiting.retain(|&corner| !is_hub[corner as usize]);
    }
    Some(())
}

/// The sample trees of one round.
struct Forest {
    nodes: Vec<ForestNode>,
    /// For each corner, the first of its nodes.
    first_node: Vec<u32>,
    /// For each corner, the sum of its nodes' sizes.
    descendants: Vec<u64>,
    /// The nodes that have not been cut off.
    size: usize,
}

#[derive(Clone, Copy)]
struct ForestNode {
    corner: u32,
    /// It and its descendants; or 0 once it is cut off.
    size: u32,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    /// The same corner's node in another tree.
    next_of_corner: u32,
}

impl Forest {
    fn new(corners: usize) -> Self {
        Self {
            nodes: Vec::new(),
            first_node: guard::filled(corners, END),
            descendants: guard::filled(corners, 0),
            size: 0,
        }
    }

    fn plant(&mut self, tree: &[TreeNode]) {
        let root = self.nodes.len();
        guard::reserve(&mut self.nodes, tree.len());
        for (index, &TreeNode { corner, parent, .. }) in (root as u32..).zip(tree) {
            let parent = if index == root as u32 { END } else { root as u32 + parent };
            let next_sibling = self
                .nodes
                .get_mut(parent as usize)
                .map_or(END, |it| std::mem::replace(&mut it.first_child, index));
            let next_of_corner = std::mem::replace(&mut self.first_node[corner as usize], index);
            self.nodes.push(ForestNode {
                corner,
                size: 1,
                parent,
                first_child: END,
                next_sibling,
                next_of_corner,
            });
        }
        for index in (root..self.nodes.len()).rev() {
            let ForestNode { corner, size, parent, .. } = self.nodes[index];
            self.descendants[corner as usize] += u64::from(size);
            if let Some(parent) = self.nodes.get_mut(parent as usize) {
                parent.size += size;
            }
        }
        self.size += tree.len();
    }

    fn score(&self, corner: u32) -> u64 {
        let node = |index: u32| self.nodes.get(index as usize);
        let nodes = std::iter::successors(node(self.first_node[corner as usize]), |it| {
            node(it.next_of_corner)
        });
        let most = u64::from(nodes.map(|it| it.size).max().unwrap_or(0));
        most + WEIGHT_OF_OTHER_TREES * (self.descendants[corner as usize] - most)
    }

    /// Cuts off every node of a `corner`, with its descendants.
    fn cut(&mut self, corner: u32) {
        let mut stack = Vec::new();
        let mut index = self.first_node[corner as usize];
        while let Some(&node) = self.nodes.get(index as usize) {
            if node.size > 0 {
                self.size -= node.size as usize;
                let mut ancestor = node.parent;
                while ancestor != END {
                    ancestor = self.shrink(ancestor, node.size).parent;
                }
                stack.push(index);
            }
            while let Some(top) = stack.pop() {
                let mut child = self.shrink(top, self.nodes[top as usize].size).first_child;
                while let Some(node) = self.nodes.get(child as usize) {
                    guard::reserve(&mut stack, 1);
                    stack.extend((node.size > 0).then_some(child));
                    child = node.next_sibling;
                }
            }
            index = node.next_of_corner;
        }
    }

    fn shrink(&mut self, index: u32, by: u32) -> ForestNode {
        let node = &mut self.nodes[index as usize];
        node.size -= by;
        self.descendants[node.corner as usize] -= u64::from(by);
        *node
    }
}
