// A tree that grows: which nodes are there yet, which are folded, and the column of each.
// Nothing here recurses, because a tree may be thousands of levels deep.

import { countWhile } from "../shared/numbers.js";

const UNFOLDED = 60; // A tree of at most this many nodes starts unfolded,
const SMALL = 20; // and one of at most this many is always shown whole.

export class Tree {
  known = 1; // The nodes with lower numbers than this are on show.
  path = new Set([0]);
  /** @type {Map<number, boolean>} The nodes that were folded or unfolded one by one. */
  byHand = new Map();

  /**
   * Nodes are numbered in the order of their making, and node 0 is the root.
   * @param {number[]} parent
   * @param {ArrayLike<number>} born The step at which each node is made.
   * @param {(node: number) => boolean} isSolved
   */
  constructor(parent, born, isSolved) {
    const count = parent.length;
    const numbers = () => new Int32Array(count);
    this.parent = parent;
    this.born = born;
    this.count = count;
    this.allOpen = count <= UNFOLDED;
    this.isSmall = count <= SMALL;
    this.children = Array.from(parent, () => []);
    this.depth = numbers();
    for (let node = 1; node < count; node++) {
      this.children[parent[node]].push(node);
      this.depth[node] = this.depth[parent[node]] + 1;
    }
    // For each node, the step at which a solution below it is first found.
    this.winStep = parent.map((_, node) => (isSolved(node) ? born[node] : Infinity));
    for (let node = count - 1; node > 0; node--) {
      this.winStep[parent[node]] = Math.min(this.winStep[parent[node]], this.winStep[node]);
    }
    this.leaves = this.children.filter((below) => !below.length).length;
    this.levels = this.depth.reduce((most, depth) => Math.max(most, depth)) + 1;
    this.size = numbers().fill(1);
    // The layout, in columns and rows. It holds for the nodes whose parents are all open.
    this.left = numbers();
    this.width = numbers();
    this.height = numbers();
    this.layOut();
  }

  pathTo(node) {
    const path = [node];
    while (node > 0) path.push(node = this.parent[node]);
    return path.reverse();
  }

  sibling(node, direction) {
    const row = node ? this.children[this.parent[node]] : [];
    return row[row.indexOf(node) + direction];
  }

  childrenOnShow(node) {
    const all = this.children[node];
    return all.at(-1) < this.known ? all : all.filter((child) => child < this.known);
  }

  isOpen(node) {
    return this.size[node] > 1 && (this.byHand.get(node) ?? (this.allOpen || this.path.has(node)));
  }

  unfoldAll(open) {
    this.allOpen = open;
    this.byHand.clear();
    this.layOut();
  }

  toggle(node) {
    if (this.size[node] > 1) this.byHand.set(node, !this.isOpen(node));
    this.layOut();
  }

  /**
   * Show the nodes that are made by step `horizon`, and open the way to one of them.
   * What was open only for the way to the last one folds again.
   */
  visit(node, horizon) {
    const path = this.pathTo(node);
    const inTheWay = path.slice(0, -1).filter((above) => this.byHand.get(above) === false);
    inTheWay.forEach((above) => this.byHand.delete(above));
    this.path = new Set(path);
    const known = countWhile(this.count, (other) => this.born[other] <= horizon);
    const grew = known !== this.known;
    if (grew) this.addUp(this.known = known);
    if (grew || !this.allOpen || inTheWay.length) this.layOut();
  }

  addUp(known) {
    this.size.fill(1);
    for (let node = known - 1; node > 0; node--) this.size[this.parent[node]] += this.size[node];
  }

  /** Give each leaf and each folded node a column, and each open node those of its children. */
  layOut() {
    const { left, width, height } = this;
    const order = [0];
    for (const node of order) {
      const open = this.isOpen(node);
      width[node] = open ? 0 : 1;
      height[node] = 0;
      if (open) this.childrenOnShow(node).forEach((child) => order.push(child));
    }
    for (let n = order.length - 1; n > 0; n--) {
      const [node, parent] = [order[n], this.parent[order[n]]];
      width[parent] += width[node];
      height[parent] = Math.max(height[parent], height[node] + 1);
    }
    for (let n = 1; n < order.length; n++) {
      const [node, before] = [order[n], order[n - 1]];
      const follows = n > 1 && this.parent[before] === this.parent[node];
      left[node] = follows ? left[before] + width[before] : left[this.parent[node]];
    }
  }
}
